from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from ..core import CHANCE, HIDDEN
from ..errors import Cause, KibitzError, PositionError, quoted
from ..ruleset import Ruleset, Table, about
from ..state import State
from .core.core import LeducCore

if TYPE_CHECKING:
    from rich.text import Text

CARDS = ("Js", "Jh", "Qs", "Qh", "Ks", "Kh", "?")
NAMES = [f"the {rank} of {suit}" for rank in ("jack", "queen", "king") for suit in ("spades", "hearts")]
Words = Annotated[list[str], Meta(max_length=100)]


class Hand(Table):
    cards: Annotated[Words, about("p1's card, p2's, then the board's; ? if not seen.")]
    betting: Annotated[Words, about("Every fold, call and raise so far.")] = []  # noqa: RUF012


class Leduc(Ruleset[Hand]):
    name = "leduc"
    title = "Leduc poker"
    summary = "Bet on one hidden card and one shared card, from a deck of six."
    categories = ("chips",)
    score_bounds = (-13, 13)
    is_reference = True
    position_type = Hand
    core: LeducCore = LeducCore()
    decisions = ("fold", "call", "raise")
    outcomes = tuple(f"*{card}" for card in CARDS[:6])

    def describe(self, data: bytes, move: int) -> str:
        hand = self.core.unpack(data)
        if hand["head"]["actor"] == CHANCE:
            return f"deal {'a card' if move == HIDDEN else NAMES[move]} to {self._receiver(data)}"
        owed, step = max(hand["bets"]) - min(hand["bets"]), 4 if hand["cards"][2] < 6 else 2
        if owed:
            return (f"fold and lose {min(hand['bets'])}", f"call {owed}", f"call {owed} and raise {step}")[
                move
            ]
        return ("", "check", f"bet {step}")[move]

    def prompt(self, data: bytes) -> str:
        is_chance = self.core.unpack(data)["head"]["actor"] == CHANCE
        return f"the card for {self._receiver(data)}" if is_chance else "a bet"

    def explain_illegal(self, data: bytes, move: int) -> str:
        if self.core.unpack(data)["head"]["actor"] == CHANCE:
            return "that card is already dealt"
        return "a round has at most two raises" if move else "there is no bet to fold to"

    def render(self, data: bytes, names: Sequence[str]) -> "Text":
        from rich.text import Text

        cards, bets = [*self.to_position(data).cards, "-", "-", "-"], self.core.unpack(data)["bets"]
        seats = [f"{name}: {cards[seat]}, {bets[seat]} in the pot" for seat, name in enumerate(names)]
        return Text("   ".join([*seats, f"board: {cards[2]}"]))

    def to_position(self, data: bytes) -> Hand:
        hand = self.core.unpack(data)
        digits = [hand["betting"] >> shift & 3 for shift in range(14, -1, -2)]
        return Hand(
            cards=[CARDS[card] for card in hand["cards"] if card < len(CARDS)],
            betting=[self.decisions[digit - 1] for digit in digits if digit],
        )

    def from_position(self, position: Hand) -> bytes:
        state = State(self)
        cards = [(f"cards.{i}", text) for i, text in enumerate(position.cards)]
        while cards and cards[-1][1].strip() == "-":  # how the table shows a card that is not dealt yet
            cards.pop()
        betting = [(f"betting.{i}", text) for i, text in enumerate(position.betting)]
        while due := cards if state.is_chance else betting:
            path, text = due.pop(0)
            try:
                state.play(self._token(state, " ".join(text.lower().split())))
            except KibitzError as error:
                raise PositionError([Cause(str(error), path)]) from None
        if cards or betting:
            left = (*cards[:1], *betting[:1])
            raise PositionError(
                [Cause(f"the hand does not get as far as {quoted(text)}", path) for path, text in left]
            )
        return state._data

    def _token(self, state: State, word: str) -> str:
        """A card or a bet may be given as `describe` has it."""
        if state.is_chance:
            name = "the " + word.removeprefix("the ")
            return "*" + (CARDS[NAMES.index(name)] if name in NAMES else word)
        is_level = len(set(self.core.unpack(state._data)["bets"])) == 1
        return {"check": "call", "bet": "raise"}.get(word, word) if is_level else word

    def _receiver(self, data: bytes) -> str:
        return ("p1", "p2", "the board")[len(self.to_position(data).cards)]


RULESET = Leduc
