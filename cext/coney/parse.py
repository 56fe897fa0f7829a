"""From a position that anyone may have written to a sound state."""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import TypeVar

from ..core import CHANCE, NOBODY
from ..errors import KibitzError, PositionError, alternatives, quoted
from ..packing import Fields, bits
from ..ruleset import seat_name
from .cards.deck import Deck, card_set
from .cards.phrases import ability_text
from .cards.vocabulary import Form
from .core.core import ConeyCore
from .core.state import (
    BURIED,
    CELLS,
    DISCARDED,
    EMPTY,
    FACE_UP,
    HAND_SIZE,
    HUTCH,
    KNOWN,
    LAST_ROUND,
    MARK,
    MARKET_SIZE,
    MAX_SLOTS,
    POOL,
    Action,
    Fault,
    Step,
)
from .position import ACTIONS, STEPS, UNKNOWN, Player, Position, Turn, is_mark, plain_slots

GAPS, HUTCHES = (".", "-", ""), ("hutch", "#")
MOST_STORED = 200
ACTION_AT = {Step.DISCARD: Action.RESTOCKING, Step.RESERVE: Action.RESTOCKING}
ACTION_AT |= dict.fromkeys((Step.TRADE, Step.CARD, Step.HUTCH_CARD, Step.CELL, Step.PAY), Action.PLAYING)
ACTION_AT |= dict.fromkeys((Step.SWAP, Step.PAY_SWAP, Step.STORE, Step.LIMIT), Action.GROWING)
FAULTS = {
    Fault.BAD_FARM: "a farm, a hand or a list of hutches is too large for this moment",
    Fault.BAD_SLOTS: "`slots` does not fit the hand and the hutches; it may be left out",
    Fault.BAD_CARDS: "`pools` and `slots` do not fit the unseen cards; they may be left out",
    Fault.BAD_ACTION: "`step`, `action`, `then`, `moved` and `floor` do not fit together",
    Fault.BAD_GOODS: "the goods that are due do not fit the step or the deck",
    Fault.BAD_CHOICE: "`chosen` or `offers` does not fit the step, the farm or the stock",
    Fault.BAD_STEP: "nothing can be done at this step",
}
E = TypeVar("E", bound=IntEnum)


def _as_set(cards: Sequence[int]) -> dict[str, int]:
    return card_set(bits(card for card in cards if card != EMPTY))


class Reader:
    """Reads one position. It gathers causes that a person can mend; the core's audit has the last word."""

    def __init__(self, core: ConeyCore, deck: Deck, reserve_limit: int) -> None:
        self.core, self.deck, self.reserve_limit = core, deck, reserve_limit
        self.game = core.unpack(core.start())
        self.causes: list[str] = []
        self.places: dict[int, str] = {}  # where each card has been named
        self.slots: list[int] = []
        self.masked_slots = 0  # unseen cards that are not in the deck
        self.plain_hutches = 0  # hutches that are not listed as from a hand
        self.placing_hutch = False  # the mover has one that is not in the farm yet

    def read(self, position: Position) -> bytes:
        self.read_moment(position)
        self.read_pools(position)
        self.game["market"] = _as_set(self.claim_all(position.market, "the market", FACE_UP))
        self.game["discards"] = len(self.claim_all(position.discards, "the discards", DISCARDED))
        for index in range(4):
            player = getattr(position, seat_name(index))
            if index < self.core.players:
                self.read_player(index, player or Player())
            elif player is not None:
                self.causes.append(f"there is no {seat_name(index)} with {self.core.players} players")
        if position.turn:
            self.read_turn(position.turn)
        if len(self.claim_all(position.open_hutches or [], "`open-hutches`", BURIED)) > self.plain_hutches:
            self.causes.append("`open-hutches` has more cards than the farms have such hutches")
        self.count_deck()
        self.check_market(len(position.market))
        self.read_round(position)
        if self.causes:
            raise PositionError(self.causes)
        data = self.core.pack(self.game | {"slots": (self.slots + [0] * MAX_SLOTS)[:MAX_SLOTS]})
        if fault := self.core.fault(data):
            raise PositionError([FAULTS[Fault(fault)]])
        return self.core.settled(data)

    def find(self, name: str, where: str) -> int:
        """The card, or EMPTY if there is none."""
        try:
            return self.deck.find(name)
        except KibitzError as error:
            self.causes.append(f"in {where}, {error}")
            return EMPTY

    def claim(self, name: str, where: str, tag: int | None) -> int:
        card = self.find(name, where)
        if card in self.places:
            self.causes.append(f"{self.deck.ids[card]} is in {self.places[card]} and again in {where}")
        elif card != EMPTY:
            self.places[card] = where
            self.game["tags"][card] = self.game["tags"][card] if tag is None else tag
        return card

    def claim_all(self, names: Sequence[str], where: str, tag: int | None) -> list[int]:
        return [self.claim(name, where, tag) for name in names]

    def member(self, word: str, kind: dict[E, str], field: str) -> E:
        valid = {name: member for member, name in kind.items()}
        if word.strip().lower() not in valid:
            self.causes.append(f"`{field}` cannot be {quoted(word)}; {alternatives(word, valid, most=20)}")
        return valid.get(word.strip().lower(), min(kind))

    def read_moment(self, position: Position) -> None:
        seats, mover = (
            [seat_name(index) for index in range(self.core.players)],
            position.mover.strip().lower(),
        )
        if mover not in seats:
            self.causes.append(f"`mover` cannot be {quoted(position.mover)}; {alternatives(mover, seats)}")
        index = seats.index(mover) if mover in seats else 0
        step = self.member(position.turn.step, STEPS, "step") if position.turn else Step.ACTION
        if position.turn and step == Step.CELL:
            self.placing_hutch = (position.turn.chosen or "").lower() in HUTCHES
        actor = NOBODY if step == Step.OVER else CHANCE if step >= Step.DEAL else index
        self.game |= {"mover": index, "step": step, "head": {"actor": actor, "turn": 0}}

    def read_round(self, position: Position) -> None:
        largest = max(seat["size"] for seat in self.game["seats"])
        self.game["round"] = position.round or 1 + 3 * largest // 2  # about the pace of a good player
        if self.game["step"] == Step.OVER and largest < CELLS and self.game["round"] < LAST_ROUND:
            self.causes.append("the game is not over: no farm is full")

    def read_pools(self, position: Position) -> None:
        newest = self.game["newest"] = position.deck_pool or 0
        self.game["shuffles"] = position.shuffles or 0
        self.game["tags"][: len(self.deck.ids)] = [newest] * len(self.deck.ids)
        for name, pool in (position.pools or {}).items():
            if (card := self.find(name, "`pools`")) != EMPTY:
                self.game["tags"][card] = pool

    def count_deck(self) -> None:
        unseen = [card for card in range(len(self.deck.ids)) if card not in self.places]
        size = len(unseen) - self.masked_slots
        self.game |= {"unseen": _as_set(unseen), "deck_size": size}
        if size < 0:
            self.causes.append(
                f"the unknown hands need {self.masked_slots} cards, and {len(unseen)} are unseen"
            )

    def check_market(self, size: int) -> None:
        short = self.game["step"] == Step.ACTION and self.game["deck_size"] + self.game["discards"] > 0
        if size > MARKET_SIZE or (short and size < MARKET_SIZE):
            self.causes.append(f"the market has {size} cards, and a turn starts with {MARKET_SIZE}")

    def is_moving(self, index: int) -> bool:
        return bool(index == self.game["mover"] and Step.ACTION < self.game["step"] <= Step.DRAWING)

    def read_player(self, index: int, player: Player) -> None:
        seat, name = self.game["seats"][index], seat_name(index)
        self.read_farm(seat, name, [player.row1, player.row2, player.row3])
        waiting = index >= self.game["mover"] and not self.is_moving(index) and self.game["step"] != Step.OVER
        if seat["size"] == CELLS and waiting:
            self.causes.append(f"the farm of {name} was full in the last round, so the game is over")
        for card, letters in player.stored.items():
            self.read_stored(seat, name, card, letters)
        seat["stock"] = [player.hay, player.carrots, player.pellets]
        seat["reserve"] = _as_set(self.claim_all(player.reserve, f"the reserve of {name}", FACE_UP))
        if len(player.reserve) > self.reserve_limit:
            self.causes.append(
                f"{name} has {len(player.reserve)} cards in reserve; the limit is {self.reserve_limit}"
            )
        self.read_hand(index, player)

    def read_farm(self, seat: Fields, name: str, rows: list[list[str]]) -> None:
        grid = {
            (row, column): HUTCH
            if word.lower() in HUTCHES
            else self.claim(word, f"the farm of {name}", FACE_UP)
            for row, words in enumerate(rows)
            for column, word in enumerate(map(str.strip, words))
            if word not in GAPS
        }
        top, left = (min((place[axis] for place in grid), default=0) for axis in (0, 1))
        if any(column - left > 2 for _, column in grid):
            self.causes.append(f"the farm of {name} is more than 3 cards wide")
        for (row, column), card in grid.items():
            if column - left <= 2 and card != EMPTY:
                cell = 3 * (row - top) + column - left
                seat["cells"][cell] = card
                seat["occupied"] |= 1 << cell
                seat["size"] += 1

    def read_stored(self, seat: Fields, name: str, card_name: str, text: str) -> None:
        card, letters = self.find(card_name, f"`stored` of {name}"), "".join(text.upper().split())
        if card == EMPTY:
            return
        label, coupon = self.deck.ids[card], self.deck.cards[card].store or Form()
        counts = [letters.count(kind) for kind in "HCP"]
        held = max(counts) if coupon.name == "storeset" else sum(counts)
        if card not in seat["cells"]:
            self.causes.append(f"{name} stores on {label}, which is not in its farm")
        elif sum(counts) != len(letters):
            self.causes.append(f"{label} cannot store {quoted(text)}; valid: one H, C or P for each resource")
        elif coupon.name not in ("store", "storeset"):
            self.causes.append(f"{label} has no coupon for stored resources")
        elif held > (coupon.number or MOST_STORED) or (
            coupon.kind in ("H", "C", "P") and letters.strip(coupon.kind)
        ):
            self.causes.append(f"{label} cannot store {quoted(text)}: it gives {ability_text(coupon)}")
        else:
            seat["stored"][seat["cells"].index(card)] = counts

    def read_hand(self, index: int, player: Player) -> None:
        seat, name = self.game["seats"][index], seat_name(index)
        names = [UNKNOWN] * HAND_SIZE if player.hand is None else [word.strip() for word in player.hand]
        masked = UNKNOWN in names or bool(player.masked)
        tag, where = KNOWN if masked else None, f"the hand of {name}"
        hand = [EMPTY if word == UNKNOWN else self.claim(word, where, tag) for word in names]
        if len(hand) > HAND_SIZE and not self.is_moving(index):
            self.causes.append(f"{name} holds {len(hand)} cards, and the limit between turns is {HAND_SIZE}")
        hutches = self.read_hutches(index, player.hutches or [], masked)
        for card in (self.find(word, f"`seen` of {name}") for word in player.seen or []):
            if card != EMPTY and card in hand + hutches:
                self.game["tags"][card] = KNOWN
        if player.slots is None:
            slots = plain_slots(hutches, hand, self.game["tags"], self.game["newest"])
        else:
            slots = self.read_slots(name, player.slots, hutches, hand, masked)
        self.slots += slots
        self.masked_slots += sum(entry >= POOL for entry in slots) * masked
        self.game["masked"] |= masked << index
        seat |= {"hand": _as_set([] if masked else hand), "hand_size": len(hand), "secrets": len(hutches)}

    def read_hutches(self, index: int, names: Sequence[str], masked: bool) -> list[int]:
        """The secret ones. A hutch that is not listed, or that its owner forgot, leaves its card unseen."""
        where, built = f"the hutches of {seat_name(index)}", self.game["seats"][index]["cells"].count(HUTCH)
        built += index == self.game["mover"] and self.placing_hutch
        if len(names) > built:
            self.causes.append(f"{where} are {len(names)} cards, and its farm has {built}")
        self.plain_hutches += built - len(names)
        named = self.claim_all(
            [word for word in names if word.strip() != UNKNOWN], where, BURIED if masked else None
        )
        return [EMPTY] * (len(names) - len(named)) if masked else named

    def read_slots(
        self, name: str, words: list[str], hutches: list[int], hand: list[int], masked: bool
    ) -> list[int]:
        slots, marks, where = [], iter(hutches), f"`slots` of {name}"
        for word in words:
            if word.lower() in HUTCHES:
                slots.append(MARK + next(marks, EMPTY))
            elif re.fullmatch(r"\?[0-9]{1,2}", word) and int(word[1:]) <= self.game["newest"]:
                slots.append(POOL + int(word[1:]))
            else:
                slots.append(card := self.find(word, where))
                if masked and card not in hand and card != EMPTY:
                    self.claim(word, where, KNOWN)
        fits = len(slots) == len(hand) + 2 * len(hutches) and sum(map(is_mark, slots)) == len(hutches)
        if not fits or (masked and not set(hand) - {EMPTY} <= set(slots)):
            self.causes.append(f"{where} does not fit its hand and hutches; it may be left out")
        return slots

    def read_turn(self, turn: Turn) -> None:
        game, cells = self.game, self.game["seats"][self.game["mover"]]["cells"]
        game |= {name: getattr(turn, name) for name in ("moved", "from_deck", "draws", "gains", "floor")}
        game["action"] = ACTION_AT.get(game["step"], Action.NO_ACTION)
        if turn.action:
            game["action"] = self.member(turn.action, ACTIONS, "action")
        if turn.then:
            game["then"] = self.member(turn.then, STEPS, "then")
        if turn.chosen and turn.chosen.lower() in HUTCHES:
            game["chosen"] = HUTCH
        elif turn.chosen and game["step"] == Step.CELL:
            game["chosen"] = self.claim(turn.chosen, "`chosen`", FACE_UP)
        elif turn.chosen:
            game["chosen"] = self.find(turn.chosen, "`chosen`")
        for field in ("offers", "second_offers", "choices"):
            for card in (self.find(word, f"`{field}`") for word in getattr(turn, field) or []):
                if card in cells[:CELLS]:
                    game[field] |= 1 << cells.index(card)
                elif card != EMPTY:
                    self.causes.append(f"{self.deck.ids[card]} is in `{field}`, but not in the mover's farm")
