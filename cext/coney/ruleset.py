from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..ruleset import Ruleset
from ..spec import Key
from ..state import State
from .cards import phrases, read_deck
from .cards.deck import Deck
from .cards.vocabulary import Card, Form
from .core.core import ConeyCore
from .core.state import MAX_CARDS
from .parse import Reader
from .position import Position, write_position
from .tokens import EFFECT_TOKENS, KEYWORDS
from .words import Narrator

if TYPE_CHECKING:
    from rich.console import RenderableType

CARDS_FILE = Path(__file__).with_name("cards.csv")
STAND_IN = (
    "The 72 cards are a stand-in of our own design, not the printed ones. "
    "The terminal can play the real deck: type it into the file from `kibitz cards coney`, "
    "and pass cards=FILE there."
)


@cache
def _stand_in_text() -> str:
    return CARDS_FILE.read_text(encoding="utf-8")


@cache
def _stand_in_cards() -> tuple[Card, ...]:
    return read_deck(_stand_in_text(), CARDS_FILE.name)


class Coney(Ruleset[Position]):
    name = "coney"
    title = "Coney"
    summary = "Build a 3 × 3 farm of choosy rabbits from a hidden hand."
    keys = (
        Key("players", "2", range(2, 5), "the number of players"),
        Key("reserve", "any", ("any", "2"), "the most cards that a reserve holds (OP-5)"),
        Key(
            "hutch",
            "neighbours",
            ("neighbours", "self"),
            "whom a hutch frees of the placement rules: also the rabbits placed beside it, or only itself",
            format_1_default="self",
        ),
    )
    categories = ("rabbits", "coupons", "logos", "stock", "reserve")
    phases = ("opening", "middlegame", "endgame")
    cards_file = CARDS_FILE
    stand_in_data = "all 72 cards"
    features_version = 2
    examples = ("", "players=3,reserve=2", "players=4,hutch=self")
    position_type = Position
    core: ConeyCore

    def __init__(self, options: Mapping[str, str], cards: str) -> None:
        super().__init__(options, cards)
        source = options.get("cards") or "the deck"
        self.deck = Deck(_stand_in_cards() if cards == _stand_in_text() else read_deck(cards, source))
        self.reserve_limit = MAX_CARDS if options["reserve"] == "any" else int(options["reserve"])
        frees = options["hutch"] == "neighbours"
        self.core = ConeyCore(int(options["players"]), self.reserve_limit, frees, self.deck.compiled())
        has_choice = any(card.asks_choice for card in self.deck.cards)
        self.decisions = (*KEYWORDS, *self.deck.ids, *EFFECT_TOKENS * has_choice)
        self.outcomes = tuple(f"*{name}" for name in self.deck.ids)
        self.cards_digest = self.deck.digest
        self.stand_in = STAND_IN if self.deck.cards == _stand_in_cards() else ""

    @classmethod
    def generated_cards(cls, seed: int, basic: bool = False) -> str:
        from .ai.decks import generate_deck

        return generate_deck(seed, basic)

    def describe(self, data: bytes, move: int) -> str:
        return Narrator(self.core, self.deck, data).describe(move)

    def prompt(self, data: bytes) -> str:
        return Narrator(self.core, self.deck, data).prompt()

    def explain_illegal(self, data: bytes, move: int) -> str:
        return Narrator(self.core, self.deck, data).explain(move)

    def render(self, data: bytes, names: Sequence[str]) -> "RenderableType":
        from .render import Board

        board = Board(Narrator(self.core, self.deck, data), self.to_position(data), names)
        return board.whole(State(self, data).scores)

    def to_position(self, data: bytes) -> Position:
        return write_position(self.core.unpack(data), self.core.players, self.deck.ids)

    def from_position(self, position: Position) -> bytes:
        return Reader(self.core, self.deck, self.reserve_limit).read(position)

    def catalogue(self) -> dict[str, Any]:
        cards = {card.id: catalogue_entry(card) for card in self.deck.cards}
        return {
            "cards": cards,
            "stores": phrases.STORES,
            "goods": {k: v[0] for k, v in phrases.GOODS.items()},
        }

    def phase(self, data: bytes) -> str:
        """By the fullest farm beside the mover's, which grows in the turn: up to two cards, five, or more."""
        state = self.core.unpack(data)
        size: int = max(seat["size"] for side, seat in enumerate(state["seats"]) if side != state["mover"])
        return self.phases[min(size // 3, 2)]

    def score_items(self, data: bytes) -> Iterator[tuple[int, str, str, int]]:
        for side, seat in enumerate(self.core.unpack(data)["seats"][: self.core.players]):
            for card, points in zip(seat["cells"], self.core.coupons(data, side), strict=False):
                if points:
                    yield side, "coupons", f"the coupon of {phrases.card_name(self.deck.cards[card])}", points

    def verdict(self, data: bytes) -> str:
        # CO-32
        state, seats = State(self, data), self.core.unpack(data)["seats"]
        tied = [seat for seat, points in enumerate(state.scores) if points == max(state.scores)]
        stocks = [sum(seats[seat]["stock"]) for seat in tied]
        if len(tied) == 1:
            return ""
        if stocks.count(max(stocks)) == 1:
            return "The larger stock breaks the tie."
        shared = sum(share > 0 for share in state.win_shares) > 1
        return (
            "Stocks and logos are tied too, so the win is shared." if shared else "Fewer logos break the tie."
        )


def _ability_entry(form: Form) -> dict[str, Any]:
    return form._asdict() | {"text": phrases.ability_text(form)}


def catalogue_entry(card: Card) -> dict[str, Any]:
    return card._asdict() | {
        "rules": [rule._asdict() | {"text": phrases.rule_text(rule)} for rule in card.rules],
        "ability": _ability_entry(card.ability),
        "second": _ability_entry(card.second),
        "powers": {when: phrases.abilities_at(card, when) for when in phrases.times_of(card)},
        "text": phrases.printed_text(card),
    }


RULESET = Coney
