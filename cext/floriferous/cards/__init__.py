"""The card file: its format, its checks, and the words for each card."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta

from ...checks import CardFaults
from ...errors import KibitzError, alternatives, quoted
from ...ruleset import counted
from ...toml import read_card_file
from ..core.state import (
    BOUNTIES,
    MAX_ARRANGEMENTS,
    MAX_BOUNTIES,
    MAX_CROW_CARDS,
    MAX_DESIRES,
    MAX_GARDEN_CARDS,
)

FORMAT = 1
ATTRIBUTES = {
    "type": ("daisy", "lily", "mum", "poppy", "tulip"),
    "colour": ("white", "yellow", "orange", "pink", "purple"),
    "bug": ("bee", "beetle", "butterfly", "ladybug", "moth"),
}
SYMBOLS = tuple(symbol for values in ATTRIBUTES.values() for symbol in values)
SPELLINGS = {
    **{re.sub("y$", "ie", word) + "s": word for word in (*SYMBOLS, *ATTRIBUTES)},
    "color": "colour",
    "colors": "colour",
    "chrysanthemum": "mum",
    "ladybird": "ladybug",
}
KEYWORDS = {*SYMBOLS, "sculpture", "arrangement", "desire", "bounty", "crow1", "crow2", "-", "moves"}

T = TypeVar("T")
Points = Annotated[int, Meta(ge=0, le=50)]


class Entry(msgspec.Struct, forbid_unknown_fields=True):
    """A table of the card file."""


class Scale(Entry):
    bounty: Annotated[list[Points], Meta(min_length=3, max_length=3)]
    arrangement: Annotated[list[Points], Meta(min_length=4, max_length=4)]
    sculpture: Annotated[list[Points], Meta(min_length=4, max_length=4)]
    tea: Points


class FlowerEntry(Entry):
    type: str
    colour: str
    bug: str = ""


class DemandEntry(Entry):
    symbols: Annotated[list[str], Meta(min_length=3, max_length=3)]


class DesireEntry(Entry):
    points: Points | Annotated[list[Points], Meta(min_length=5, max_length=5)]
    each: str = ""
    same: str = ""
    different: str = ""


class CrowEntry(Entry):
    row: Annotated[int, Meta(ge=1, le=3)]
    stones: Annotated[int, Meta(ge=0, le=2)]


class CardFile(Entry):
    points: Scale
    flowers: dict[str, FlowerEntry]
    arrangements: dict[str, DemandEntry]
    sculptures: list[str]
    desires: dict[str, DesireEntry]
    bounties: dict[str, DemandEntry]
    crow: dict[str, CrowEntry]


@dataclass(frozen=True)
class Card:
    id: str
    kind: str  # flower, arrangement, sculpture, desire, bounty or crow
    symbols: tuple[str, ...] = ()  # shown by a flower, or demanded
    rule: str = ""  # of a desire: each, same or different
    attribute: str = ""  # of a same or different desire
    points: tuple[int, ...] = ()  # of a desire: for each flower, or for 1 to 5
    row: int = 0  # of a crow action, from 1
    stones: int = 0  # of a crow action

    @property
    def face(self) -> str:
        """What is printed on the card, in the fewest words. A position may name the card so."""
        if self.kind == "flower":
            return " ".join((self.symbols[1], self.symbols[0], *self.symbols[2:]))
        if self.rule == "each":
            return f"{self.points[0]} per {self.symbols[0]}"
        if self.rule:
            return f"{self.rule} {self.attribute}{'s' * (self.rule == 'different')}"
        if self.kind == "crow":
            return f"row {self.row} {counted(self.stones, 'stone') if self.stones else 'card'}"
        return " ".join(self.symbols) or self.kind

    @property
    def text(self) -> str:
        """The card in a sentence, without an article."""
        if self.kind == "flower":
            return f"{self.symbols[1]} {self.symbols[0]}" + "".join(f" with a {s}" for s in self.symbols[2:])
        if self.rule == "each":
            return f"{self.symbols[0]} desire ({self.points[0]} each)"
        if self.rule:
            return f"{self.face} desire ({'/'.join(map(str, self.points[1:]))} for 2 to 5)"
        if self.kind == "crow":
            replacement = counted(self.stones, "stone") if self.stones else "a face-down card"
            return f"crow action that turns row {self.row} into {replacement}"
        return f"{self.kind} of {', '.join(self.symbols)}" if self.symbols else self.kind


@dataclass(frozen=True)
class Cards:
    points: Scale
    garden: tuple[Card, ...]
    desires: tuple[Card, ...]
    bounties: tuple[Card, ...]
    crow: tuple[Card, ...]

    @property
    def decks(self) -> tuple[tuple[Card, ...], ...]:
        """In the order of the chance outcomes."""
        return self.garden, self.desires, self.bounties, self.crow

    def __iter__(self) -> Iterator[Card]:
        return (card for deck in self.decks for card in deck)


@lru_cache(maxsize=8)
def parse_cards(text: str) -> Cards:
    file, faults = read_card_file(text, FORMAT, CardFile), CardFaults(text)
    _check_counts(file, faults)
    ids: set[str] = set()

    def each(
        section: str, entries: Iterable[tuple[str, T]], make: Callable[[str, T], Card]
    ) -> tuple[Card, ...]:
        made = []
        for name, entry in entries:
            with faults.at(section, name, subject=f"card {quoted(name)}"):
                _check_id(name, ids)
                made.append(make(name, entry))
        return tuple(made)

    cards = Cards(
        file.points,
        each("flowers", file.flowers.items(), _flower)
        + each("arrangements", file.arrangements.items(), partial(_demand, "arrangement"))
        + each("sculptures", ((name, "sculpture") for name in file.sculptures), Card),
        each("desires", file.desires.items(), _desire),
        each("bounties", file.bounties.items(), partial(_demand, "bounty")),
        each("crow", file.crow.items(), _crow),
    )
    faults.finish()
    return cards


def _word(field: str, value: str, valid: tuple[str, ...]) -> str:
    word = value.strip().lower()
    word = SPELLINGS.get(word, word)
    if word not in valid:
        hint = alternatives(word, valid, most=len(SYMBOLS))
        raise KibitzError(f"`{field}` cannot be {quoted(value)}; {hint}")
    return word


def _flower(name: str, entry: FlowerEntry) -> Card:
    given = {"type": entry.type, "colour": entry.colour} | ({"bug": entry.bug} if entry.bug else {})
    symbols = tuple(_word(field, value, ATTRIBUTES[field]) for field, value in given.items())
    return Card(name, "flower", symbols)


def _demand(kind: str, name: str, entry: DemandEntry) -> Card:
    return Card(name, kind, tuple(_word("symbols", value, SYMBOLS) for value in entry.symbols))


def _desire(name: str, entry: DesireEntry) -> Card:
    rules = [rule for rule in ("each", "same", "different") if getattr(entry, rule)]
    if len(rules) != 1:
        raise KibitzError("a desire has one of `each`, `same` and `different`")
    if isinstance(entry.points, int) != bool(entry.each):
        expected = "one number" if entry.each else "a list of five numbers"
        raise KibitzError(f"with `{rules[0]}`, `points` is {expected}")
    if isinstance(entry.points, int):
        symbol = _word("each", entry.each, SYMBOLS)
        return Card(name, "desire", (symbol,), rule="each", points=(entry.points,))
    attribute = _word(rules[0], entry.same or entry.different, tuple(ATTRIBUTES))
    return Card(name, "desire", rule=rules[0], attribute=attribute, points=tuple(entry.points))


def _crow(name: str, entry: CrowEntry) -> Card:
    return Card(name, "crow", row=entry.row, stones=entry.stones)


def _check_id(name: str, taken: set[str]) -> None:
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,24}", name):
        raise KibitzError("an id is 1 to 24 letters, digits, `_` and `-`")
    if name.lower() in KEYWORDS:
        raise KibitzError("the id is a word with another meaning")
    if name.lower() in taken:
        raise KibitzError("the id is used twice")
    taken.add(name.lower())


def _check_counts(file: CardFile, faults: CardFaults) -> None:
    garden = len(file.flowers) + len(file.arrangements) + len(file.sculptures)
    limits = (
        ("flowers", "garden cards (flowers, arrangements and sculptures)", garden, 1, MAX_GARDEN_CARDS),
        ("arrangements", "arrangements", len(file.arrangements), 0, MAX_ARRANGEMENTS),
        ("desires", "desires", len(file.desires), 1, MAX_DESIRES),
        ("bounties", "bounties", len(file.bounties), BOUNTIES, MAX_BOUNTIES),
        ("crow", "crow actions", len(file.crow), 1, MAX_CROW_CARDS),
    )
    for section, noun, count, least, most in limits:
        with faults.at(section):
            if not least <= count <= most:
                raise KibitzError(f"there are {count} {noun}; valid: {least} to {most}")
