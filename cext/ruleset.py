"""The Python half of a game: its options, its words and its positions. The compiled half is a `Core`."""

from __future__ import annotations

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

import msgspec

from .core import HIDDEN, Core
from .errors import KibitzError, PositionError, field_fault, quoted
from .fields import Coercer, kind_of
from .spec import Key, format_spec

if TYPE_CHECKING:
    from rich.console import RenderableType


class Table(msgspec.Struct, kw_only=True, forbid_unknown_fields=True, rename="kebab"):
    """A position or a part of one. It is the FEN, the position file and `to_dict()` all at once.

    A field is text, a whole number, a bool, a list of those, another `Table`, a dict of those, or None
    for "left out". Its annotation `about(...)` is the comment in a position file.
    """


def about(text: str) -> msgspec.Meta:
    return msgspec.Meta(description=text)


P = TypeVar("P", bound=Table)


class Ruleset(ABC, Generic[P]):
    """One game with its options and cards fixed. It holds no seed, and never changes.

    Methods take a state as the bytes of its struct, and a move as its index in `decisions` or `outcomes`.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]  # one line for `kibitz games`
    keys: ClassVar[tuple[Key, ...]] = ()  # without `cards` and `seed`
    categories: ClassVar[tuple[str, ...]] = ("points",)  # in the order of Core.categories
    phases: ClassVar[tuple[str, ...]] = ("game",)  # the parts of a game, by which mistakes are counted
    score_bounds: ClassVar[tuple[int, int]] = (-100, 1000)  # on a score that is played for; may be loose
    cards_file: ClassVar[Path | None] = None  # the built-in card data, if `cards=FILE` can replace it
    stand_in_data: ClassVar[str] = ""  # which of the game's data is a stand-in, under any options
    is_reference: ClassVar[bool] = False  # a small game that calibrates the search
    rules_version: ClassVar[int] = 1  # rises when the legal moves or their effects change
    features_version: ClassVar[int] = 1  # rises when Core.features changes
    examples: ClassVar[tuple[str, ...]] = ("",)  # option lists that the generic tests cover

    # A subclass sets these.
    position_type: type[P]
    core: Core
    decisions: Sequence[str]  # the token of every decision
    outcomes: Sequence[str] = ()  # the token of every chance outcome, each starting with `*`
    cards_digest: str = ""  # see `digest`
    stand_in: str = ""  # what users must be told about stand-in data under these options

    def __init__(self, options: Mapping[str, str], cards: str) -> None:
        """`options` has a checked value for every key, and `cards` is the text of the card data."""
        self.options = options
        self.cards = cards

    @abstractmethod
    def describe(self, data: bytes, move: int) -> str:
        """The move, which may be HIDDEN, in plain words that start with a verb in lower case."""

    @abstractmethod
    def prompt(self, data: bytes) -> str:
        """What is being decided or revealed, as a short phrase such as "the card in row 1, column 3"."""

    @abstractmethod
    def render(self, data: bytes, names: Sequence[str]) -> RenderableType:
        """The table for a terminal 80 columns wide, readable without colour. `names` are plain text."""

    @abstractmethod
    def to_position(self, data: bytes) -> P: ...

    @abstractmethod
    def from_position(self, position: P) -> bytes:
        """Checks everything, and raises a `PositionError` with all the causes."""

    def explain_illegal(self, data: bytes, move: int) -> str:
        """Why a move of this game cannot be made now, if there is more to say than that."""
        return ""

    def catalogue(self) -> dict[str, Any]:
        """What a board needs besides the position, as JSON data: cards by id, each with a `text`."""
        return {}

    def verdict(self, data: bytes) -> str:
        """A remark for the score sheet of a finished game, such as a solo rating or a tie-break."""
        return ""

    @classmethod
    def generated_cards(cls, seed: int, basic: bool = False) -> str | None:
        """The text of a made-up card file, the same for the same seed, if the game can make one.

        With `basic` it keeps to the vocabulary that every release of Kibitz reads.
        """
        return None

    def phase(self, data: bytes) -> str:
        """Which of `phases` the game is in. It must not change between the decisions of a turn."""
        return self.phases[0]

    def score_items(self, data: bytes) -> Iterable[tuple[int, str, str, int]]:
        """The side, category, name and points of each card or place that scores, for the reasons of hints."""
        return ()

    def table_check(self) -> tuple[str, str] | None:
        """A key that `follow` confirms against the real table, once, and what is assumed without it."""
        return None

    @cached_property
    def spec(self) -> str:
        """The canonical spec: `players`, and every other key that is not at its default."""
        defaults = {key.name: key.default for key in self.keys if key.name != "players"}
        given = {key: value for key, value in self.options.items() if value != defaults.get(key, "")}
        return format_spec(self.name, given)

    @cached_property
    def codes(self) -> dict[str, int]:
        """The move for each token in lower case."""
        tables = (self.decisions, self.outcomes)
        codes = {token.lower(): code for table in tables for code, token in enumerate(table)}
        return codes | {"?": HIDDEN, "*?": HIDDEN}

    def to_dict(self, data: bytes) -> dict[str, Any]:
        position: dict[str, Any] = msgspec.to_builtins(self.to_position(data))
        return position

    def from_dict(self, fields: Mapping[str, Any]) -> bytes:
        try:
            position = msgspec.convert(fields, self.position_type, strict=False)
        except (msgspec.ValidationError, UnicodeError) as error:
            coercer = Coercer()  # it finds all the faults, and words them for a person
            coercer.coerce(fields, kind_of(self))
            raise PositionError(coercer.faults or [field_fault(error)]) from None
        return self.from_position(position)


def digest(cards: object) -> str:
    """Names parsed card data, so that saving a file in another way does not change its name."""
    return hashlib.sha256(msgspec.json.encode(cards, order="deterministic")).hexdigest()[:16]


def seat_name(seat: int) -> str:
    return f"p{seat + 1}"


def parse_seat(text: str, players: int) -> int:
    """The index of a seat that is typed as `p2` or `2`."""
    seats = [seat_name(seat) for seat in range(players)]
    name = "p" + text.strip().lower().removeprefix("p")
    if name not in seats:
        raise KibitzError(f"there is no seat {quoted(text)}; valid: {', '.join(seats)}")
    return seats.index(name)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
