"""The card file: its form, and its checks. Every error names the card and the field."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from ...errors import KibitzError, field_fault, quoted
from ...files import parse_card_file
from ...ruleset import Table

FORMAT = 1
KEYWORDS = ("rival", "taken")
Three = Annotated[list[str], Meta(min_length=3, max_length=3)]
Two = Annotated[list[str], Meta(min_length=2, max_length=2)]
Row = Annotated[list[str], Meta(min_length=6, max_length=6)]


class Steward(Table):
    boxes: Three
    diamond: bool = False


class Diplomat(Table):
    boxes: Two
    black: Literal["upper", "lower"]
    diamond: bool = False


class Daimyo(Table):
    places: Three
    extra: bool = False


class Garden(Table):
    kind: Literal["plant", "stone"]
    food: Annotated[int, Meta(ge=0, le=7)]
    points: Annotated[int, Meta(ge=0, le=30)]
    effect: str
    extra: bool = False


class YardTile(Table):
    blue: str
    gold: str
    extra: bool = False


class StartResources(Table):
    gain: str
    lantern: str
    decree: str = ""


class StartAction(Table):
    box: str
    copies: Annotated[int, Meta(ge=1, le=9)] = 1


class Decree(Table):
    lantern: str


class SoloCard(Table):
    colour: Literal["coral", "black", "white"]
    position: Literal["left", "middle", "right"]
    space: Literal["s-left", "s-middle", "s-right", "d-left", "d-right", "o-left", "o-right", "well"]
    actions: Two


class Domain(Table):
    coral: Row
    black: Row
    white: Row


class Backs(Table):
    steward: str
    diplomat: str
    action: str


class Cards(Table, kw_only=True):
    format: int = FORMAT  # a part of the cards' digest
    die_tiles: Annotated[list[str], Meta(min_length=5, max_length=5)]
    solo_is_stand_in: bool = False
    domain: Domain
    lantern: Backs
    stewards: dict[str, Steward]
    diplomats: dict[str, Diplomat]
    daimyos: dict[str, Daimyo]
    gardens: dict[str, Garden]
    yard_tiles: dict[str, YardTile]
    start_resources: dict[str, StartResources]
    start_actions: dict[str, StartAction]
    decrees: dict[str, Decree]
    solo: dict[str, SoloCard]


# Each section with its type and the most cards that the core has room for.
SECTIONS: dict[str, tuple[type[Table], int]] = {
    "stewards": (Steward, 27),
    "diplomats": (Diplomat, 27),
    "daimyos": (Daimyo, 31),
    "gardens": (Garden, 31),
    "yard-tiles": (YardTile, 31),
    "start-resources": (StartResources, 31),
    "start-actions": (StartAction, 9),
    "decrees": (Decree, 31),
    "solo": (SoloCard, 9),
}


@contextmanager
def blame(place: str) -> Iterator[None]:
    try:
        yield
    except (KibitzError, msgspec.ValidationError) as error:
        raise KibitzError(f"card file, {place}: {field_fault(error)}") from None


def require(holds: object, cause: str) -> None:
    if not holds:
        raise KibitzError(cause)


def read_cards(text: str) -> Cards:
    fields = parse_card_file(text, FORMAT)
    ids: set[str] = set()
    for section in SECTIONS:
        if isinstance(fields.get(section), dict):
            _check_section(section, fields[section], ids)
    with blame("top level"):
        return msgspec.convert(fields, Cards, strict=False)


def _check_section(section: str, cards: dict[str, Any], ids: set[str]) -> None:
    kind, most = SECTIONS[section]
    with blame(section):
        require(len(cards) <= most, f"there are {len(cards)} cards, and at most {most} fit")
    for name, card in cards.items():
        with blame(f"{section}, card {quoted(name)}"):
            require(re.fullmatch(r"[A-Za-z0-9_-]+", name), "an id has only letters, digits, _ and -")
            require(name.lower() not in KEYWORDS, "the id is a keyword")
            require(name.lower() not in ids, "the id is used twice")
            ids.add(name.lower())
            msgspec.convert(card, kind, strict=False)
