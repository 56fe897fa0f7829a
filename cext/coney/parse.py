"""From a position that anyone may have written to a sound state."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import TypeVar

from ..checks import MAX_NAME, Checker, Field
from ..core import CHANCE, NOBODY
from ..errors import MAX_CAUSES, KibitzError, alternatives, quoted
from ..packing import bits, padded
from ..ruleset import counted, seat_name
from .cards.deck import Deck, card_set
from .cards.phrases import ability_text, rule_text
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

GAPS, HUTCHES = (".", "-", ""), ("hutch", "#", "a hutch", "the hutch")
MOST_STORED = 200
ACTION_AT = {Step.DISCARD: Action.RESTOCKING, Step.RESERVE: Action.RESTOCKING}
ACTION_AT |= dict.fromkeys((Step.TRADE, Step.CARD, Step.HUTCH_CARD, Step.CELL, Step.PAY), Action.PLAYING)
ACTION_AT |= dict.fromkeys((Step.SWAP, Step.PAY_SWAP, Step.STORE, Step.LIMIT), Action.GROWING)
# The place and the cause for each invariant of the core.
FAULTS = {
    Fault.BAD_FARM: ("turn", "a farm, a hand or a list of hutches is too large for this moment"),
    Fault.BAD_SLOTS: ("", "the slots do not fit the hands and the hutches; they may be left out"),
    Fault.BAD_CARDS: ("pools", "the pools and the slots do not fit the unseen cards; they may be left out"),
    Fault.BAD_ACTION: ("turn", "the turn's step does not fit its action and what it has done so far"),
    Fault.BAD_GOODS: ("turn", "the goods that are due do not fit the step or the deck"),
    Fault.BAD_CHOICE: ("turn", "the chosen card or an offer does not fit the step, the farm or the stock"),
    Fault.BAD_STEP: ("turn.step", "nothing can be done at this step"),
}
E = TypeVar("E", bound=IntEnum)
Grid = dict[tuple[int, int], tuple[int, Field]]  # by row and column: the card, and where it is named


def _as_set(cards: Sequence[int]) -> dict[str, int]:
    return card_set(bits(card for card in cards if card != EMPTY))


def _is_hutch(word: str | None) -> bool:
    return (word or "").strip().lower() in HUTCHES


def _stored_letters(text: str) -> str:
    """A letter for each resource, from letters or from words such as "1 hay and 2 carrots"."""
    plain = re.sub(r"\b(STORED|AND|NOTHING)\b|[:,]", " ", text.upper())
    spelled = r"(?:\b([0-9]{1,3}) ?|\b)(HAY|CARROTS?|PELLETS?)\b"
    return "".join(re.sub(spelled, lambda match: match[2][0] * int(match[1] or 1), plain).split())


class Reader(Checker):
    """Reads one position. It gathers causes that a person can mend; the core's audit has the last word."""

    def __init__(self, core: ConeyCore, deck: Deck, reserve_limit: int) -> None:
        super().__init__()
        self.core, self.deck, self.reserve_limit = core, deck, reserve_limit
        self.game = core.unpack(core.start())
        self.places: dict[int, str] = {}  # where each card has been named
        self.slots: list[int] = []
        self.masked_slots = 0  # unseen cards that are not in the deck
        self.plain_hutches = 0  # hutches that are not listed as from a hand
        self.placing_hutch = False  # the mover has one that is not in the farm yet

    def read(self, position: Position) -> bytes:
        self.read_moment(position)
        self.read_pools(position)
        self.game["market"] = _as_set(self.claim_all(position.market, Field("market", "the market"), FACE_UP))
        discards = self.claim_all(position.discards, Field("discards", "the discards"), DISCARDED)
        self.game["discards"] = len(discards)
        for index in range(4):
            player = getattr(position, seat_name(index))
            if index < self.core.players:
                self.read_player(index, player or Player())
            elif player is not None:
                self.no_such_seat(index, self.core.players)
        if position.turn:
            self.read_turn(position.turn)
        field = Field("open-hutches", "the hutches from a reserve")
        if len(self.claim_all(position.open_hutches or [], field, BURIED)) > self.plain_hutches:
            self.refuse(field.path, "more cards are named as hutches from a reserve than the farms have")
        self.count_deck()
        self.check_market(len(position.market))
        self.read_round(position)
        self.finish()
        data = self.core.pack(self.game | {"slots": padded(self.slots, MAX_SLOTS, 0)[:MAX_SLOTS]})
        if fault := self.core.fault(data):
            self.refuse(*FAULTS[Fault(fault)])
            self.finish()
        return self.core.settled(data)

    def find(self, name: str, field: Field) -> int:
        """The card, or EMPTY if there is none."""
        if len(self.causes) >= MAX_CAUSES:
            self.finish()
        try:
            return self.deck.find(name) if self.is_short(field, name) else EMPTY
        except KibitzError as error:
            self.refuse(field.path, f"in {field.words}, {error}")
            return EMPTY

    def claim(self, name: str, field: Field, tag: int | None) -> int:
        card = self.find(name, field)
        if card in self.places:
            self.refuse(
                field.path, f"{self.deck.ids[card]} is in {self.places[card]} and again in {field.words}"
            )
        elif card != EMPTY:
            self.places[card] = field.words
            self.game["tags"][card] = self.game["tags"][card] if tag is None else tag
        return card

    def claim_all(self, names: Sequence[str], field: Field, tag: int | None) -> list[int]:
        return [self.claim(name, field.at(index), tag) for index, name in enumerate(names)]

    def member(self, word: str, words: dict[E, str], field: Field) -> E:
        valid, typed = {name: member for member, name in words.items()}, word.strip().lower()
        if typed not in valid:
            hint = alternatives(word, valid, most=20)
            self.refuse(field.path, f"{field.words} cannot be {quoted(word)}; {hint}")
        return valid.get(typed, min(words))

    def read_moment(self, position: Position) -> None:
        seats = [seat_name(index) for index in range(self.core.players)]
        mover = re.sub(r"^player ?", "p", position.mover.strip().lower())
        if mover not in seats:
            self.refuse(
                "mover", f"the mover cannot be {quoted(position.mover)}; {alternatives(mover, seats)}"
            )
        index, step = seats.index(mover) if mover in seats else 0, Step.ACTION
        if position.turn:
            step = self.member(position.turn.step, STEPS, Field("turn.step", "the step"))
            self.placing_hutch = step == Step.CELL and _is_hutch(position.turn.chosen)
        actor = NOBODY if step == Step.OVER else CHANCE if step >= Step.DEAL else index
        self.game |= {"mover": index, "step": step, "head": {"actor": actor, "turn": 0}}

    def read_round(self, position: Position) -> None:
        largest = max(seat["size"] for seat in self.game["seats"])
        self.game["round"] = position.round or 1 + 3 * largest // 2  # about the pace of a good player
        if self.game["step"] == Step.OVER and largest < CELLS and self.game["round"] < LAST_ROUND:
            self.refuse("turn.step", "the game is not over: no farm is full")

    def read_pools(self, position: Position) -> None:
        newest = self.game["newest"] = position.deck_pool or 0
        self.game["shuffles"] = position.shuffles or 0
        self.game["tags"][: len(self.deck.ids)] = [newest] * len(self.deck.ids)
        for name, card in self.find_keys(position.pools or {}, Field("pools", "the pools")).items():
            self.game["tags"][card] = (position.pools or {})[name]

    def find_keys(self, names: Iterable[str], field: Field) -> dict[str, int]:
        """The card that each key of a table names, once."""
        found: dict[str, int] = {}
        for name in names:
            card = self.find(name, field)
            if card in found.values():
                self.refuse(field.path, f"{self.deck.ids[card]} is named twice in {field.words}")
            elif card != EMPTY:
                found[name] = card
        return found

    def count_deck(self) -> None:
        unseen = [card for card in range(len(self.deck.ids)) if card not in self.places]
        size = len(unseen) - self.masked_slots
        self.game |= {"unseen": _as_set(unseen), "deck_size": size}
        cause = f"the unknown hands need {self.masked_slots} cards, and {len(unseen)} are unseen"
        self.check(size >= 0, "discards", cause)

    def check_market(self, size: int) -> None:
        short = self.game["step"] == Step.ACTION and self.game["deck_size"] + self.game["discards"] > 0
        if size > MARKET_SIZE or (short and size < MARKET_SIZE):
            self.refuse(
                "market", f"the market has {counted(size, 'card')}, and a turn starts with {MARKET_SIZE}"
            )

    def is_moving(self, index: int) -> bool:
        return bool(index == self.game["mover"] and Step.ACTION < self.game["step"] <= Step.DRAWING)

    def read_player(self, index: int, player: Player) -> None:
        seat, name = self.game["seats"][index], seat_name(index)
        self.read_farm(index, [player.row1, player.row2, player.row3])
        waiting = index >= self.game["mover"] and not self.is_moving(index) and self.game["step"] != Step.OVER
        if seat["size"] == CELLS and waiting:
            self.refuse(f"{name}.row1", f"{name}'s farm was full in the last round, so the game is over")
        for key, card in self.find_keys(player.stored, Field(f"{name}.stored", f"{name}'s stores")).items():
            self.read_stored(index, card, player.stored[key], f"{name}.stored.{key}")
        seat["stock"] = [player.hay, player.carrots, player.pellets]
        field = Field(f"{name}.reserve", f"{name}'s reserve")
        seat["reserve"] = _as_set(self.claim_all(player.reserve, field, FACE_UP))
        cause = f"{name} has {len(player.reserve)} cards in reserve; the limit is {self.reserve_limit}"
        self.check(len(player.reserve) <= self.reserve_limit, field.path, cause)
        self.read_hand(index, player)

    def read_farm(self, index: int, rows: list[list[str]]) -> None:
        seat, name = self.game["seats"][index], seat_name(index)
        grid: Grid = {}
        for row, words in enumerate(rows):
            for column, word in enumerate(map(str.strip, words)):
                field = Field(f"{name}.row{row + 1}.{column}", f"{name}'s farm")
                if word not in GAPS:
                    grid[row, column] = HUTCH if _is_hutch(word) else self.claim(word, field, FACE_UP), field
        top, left = (min((place[axis] for place in grid), default=0) for axis in (0, 1))
        for (row, column), (card, field) in grid.items():
            if column - left > 2:
                self.refuse(field.path, f"{name}'s farm is more than 3 cards wide")
            elif card != EMPTY:
                cell = 3 * (row - top) + column - left
                seat["cells"][cell] = card
                seat["occupied"] |= 1 << cell
                seat["size"] += 1
        if self.core.hutch_frees_neighbours:
            self.check_limits(grid)

    def check_limits(self, grid: Grid) -> None:
        """CO-16, CO-21: only a rabbit that was placed beside a hutch can have broken a limit."""

        def beside(row: int, column: int) -> list[tuple[int, int]]:
            places = ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
            return [place for place in places if place in grid]

        checked = {
            place: card
            for place, (card, _) in grid.items()
            if card < HUTCH and all(grid[other][0] < HUTCH for other in beside(*place))
        }
        for place, card in checked.items():
            owner, field = self.deck.cards[card], grid[place][1]
            for rule in owner.rules:
                against = self.deck.counted_by(rule, owner)
                others = [
                    checked[at] for at in beside(*place) if at in checked and against >> checked[at] & 1
                ]
                if rule.name != "min" and len(others) > rule.number:
                    ids = " and ".join(self.deck.ids[other] for other in others)
                    cause = f"in {field.words}, {ids} cannot lie beside {owner.id}, whose rule is"
                    self.refuse(
                        field.path, f"{cause} {rule_text(rule)}, unless one of them is beside a hutch"
                    )

    def read_stored(self, index: int, card: int, text: str, path: str) -> None:
        seat, label, coupon = self.game["seats"][index], self.deck.ids[card], self.deck.cards[card].store
        letters = _stored_letters(text) if len(text) <= 2 * MAX_NAME else "?"
        counts = [letters.count(kind) for kind in "HCP"]
        if card not in seat["cells"]:
            self.refuse(path, f"{seat_name(index)} stores on {label}, which is not in its farm")
        elif sum(counts) != len(letters):
            self.refuse(path, f"{label} cannot store {quoted(text)}; valid: one H, C or P for each resource")
        elif not coupon:
            self.refuse(path, f"{label} has no coupon for stored resources")
        elif (max(counts) if coupon.name == "storeset" else sum(counts)) > (coupon.number or MOST_STORED) or (
            coupon.kind in ("H", "C", "P") and letters.strip(coupon.kind)
        ):
            self.refuse(path, f"{label} cannot store {quoted(text)}: it gives {ability_text(coupon)}")
        else:
            seat["stored"][seat["cells"].index(card)] = counts

    def read_hand(self, index: int, player: Player) -> None:
        seat, name = self.game["seats"][index], seat_name(index)
        names = [UNKNOWN] * HAND_SIZE if player.hand is None else [word.strip() for word in player.hand]
        masked = UNKNOWN in names or bool(player.masked)
        tag, field = KNOWN if masked else None, Field(f"{name}.hand", f"{name}'s hand")
        hand = [
            EMPTY if word == UNKNOWN else self.claim(word, field.at(at), tag) for at, word in enumerate(names)
        ]
        if len(hand) > HAND_SIZE and not self.is_moving(index):
            self.refuse(
                field.path, f"{name} holds {len(hand)} cards, and the limit between turns is {HAND_SIZE}"
            )
        if masked and player.masked is False:
            self.refuse(f"{name}.masked", f"{name}'s hand has an unknown card, so it is masked")
        hutches = self.read_hutches(index, player.hutches or [], masked)
        self.read_seen(name, player.seen or [], hand + hutches)
        if player.slots is None:
            slots = plain_slots(hutches, hand, self.game["tags"], self.game["newest"])
        else:
            slots = self.read_slots(name, player.slots, hutches, hand, masked)
        self.slots += slots
        self.masked_slots += sum(entry >= POOL for entry in slots) * masked
        self.game["masked"] |= masked << index
        seat |= {"hand": _as_set([] if masked else hand), "hand_size": len(hand), "secrets": len(hutches)}

    def read_seen(self, name: str, words: Sequence[str], held: Sequence[int]) -> None:
        field = Field(f"{name}.seen", f"the cards that {name} was seen to take")
        for at, word in enumerate(words):
            card = self.find(word, field.at(at))
            if card != EMPTY and card not in held:
                cause = f"{name} was seen to take {self.deck.ids[card]}"
                self.refuse(field.at(at).path, f"{cause}, but has it neither in hand nor as a hutch")
            elif card != EMPTY:
                self.game["tags"][card] = KNOWN

    def read_hutches(self, index: int, names: Sequence[str], masked: bool) -> list[int]:
        """The secret ones. A hutch that is not listed, or that its owner forgot, leaves its card unseen."""
        name, built = seat_name(index), self.game["seats"][index]["cells"].count(HUTCH)
        built += index == self.game["mover"] and self.placing_hutch
        field = Field(f"{name}.hutches", f"{name}'s hutches")
        cause = f"{field.words} are named as {counted(len(names), 'card')}, and the farm has {built}"
        self.check(len(names) <= built, field.path, cause)
        self.plain_hutches += max(0, built - len(names))
        tag = BURIED if masked else None
        named = [
            self.claim(word, field.at(at), tag) for at, word in enumerate(names) if word.strip() != UNKNOWN
        ]
        return [EMPTY] * (len(names) - len(named)) if masked else named

    def read_slots(
        self, name: str, words: list[str], hutches: list[int], hand: list[int], masked: bool
    ) -> list[int]:
        slots, marks, field = [], iter(hutches), Field(f"{name}.slots", f"{name}'s slots")
        for at, word in enumerate(words):
            if _is_hutch(word):
                slots.append(MARK + next(marks, EMPTY))
            elif re.fullmatch(r"\?[0-9]{1,2}", word) and int(word[1:]) <= self.game["newest"]:
                slots.append(POOL + int(word[1:]))
            else:
                slots.append(card := self.find(word, field.at(at)))
                if masked and card not in hand and card != EMPTY:
                    self.claim(word, field.at(at), KNOWN)
        fits = len(slots) == len(hand) + 2 * len(hutches) and sum(map(is_mark, slots)) == len(hutches)
        if not fits or (masked and not set(hand) - {EMPTY} <= set(slots)):
            self.refuse(
                field.path, f"{field.words} do not fit the hand and the hutches; they may be left out"
            )
        return slots

    def read_turn(self, turn: Turn) -> None:
        game, chosen = self.game, Field("turn.chosen", "the mover's choice")
        game |= {name: getattr(turn, name) for name in ("moved", "from_deck", "draws", "gains", "floor")}
        game["action"] = ACTION_AT.get(game["step"], Action.NO_ACTION)
        if turn.action:
            game["action"] = self.member(turn.action, ACTIONS, Field("turn.action", "the action"))
        if turn.then:
            game["then"] = self.member(turn.then, STEPS, Field("turn.then", "the step after the goods"))
        if _is_hutch(turn.chosen):
            game["chosen"] = HUTCH
        elif turn.chosen and game["step"] == Step.CELL:
            game["chosen"] = self.claim(turn.chosen, chosen, FACE_UP)
        elif turn.chosen:
            game["chosen"] = self.find(turn.chosen, chosen)
        game["offers"] = self.cells_of(turn.offers, Field("turn.offers", "the offers"))
        game["second_offers"] = self.cells_of(turn.second_offers, Field("turn.second-offers", "the offers"))
        game["choices"] = self.cells_of(turn.choices, Field("turn.choices", "the choices"))

    def cells_of(self, names: Sequence[str] | None, field: Field) -> int:
        """A bit for the cell of each of these cards in the mover's farm."""
        cells, found = self.game["seats"][self.game["mover"]]["cells"], 0
        for at, name in enumerate(names or []):
            card = self.find(name, field.at(at))
            if card != EMPTY and card in cells:
                found |= 1 << cells.index(card)
            elif card != EMPTY:
                cause = f"{self.deck.ids[card]} is among {field.words}, but not in the mover's farm"
                self.refuse(field.at(at).path, cause)
        return found
