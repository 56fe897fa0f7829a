"""The card file: its form, and its checks. Every error names the card and the field."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from msgspec import Meta

from ...checks import CardFaults
from ...errors import KibitzError, quoted
from ...ruleset import Table
from ...toml import read_card_file
from .phrases import card_notation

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


# Each section with the most cards that the core has room for.
SECTIONS: dict[str, int] = {
    "stewards": 27,
    "diplomats": 27,
    "daimyos": 31,
    "gardens": 31,
    "yard-tiles": 31,
    "start-resources": 31,
    "start-actions": 9,
    "decrees": 31,
    "solo": 9,
}
EFFECT_FIELDS = ("boxes", "box", "places", "effect", "blue", "gold", "gain", "lantern", "actions")


@contextmanager
def blame(field: str) -> Iterator[None]:
    try:
        yield
    except KibitzError as error:
        raise KibitzError(f"{field}: {error}") from None


def require(holds: object, cause: str) -> None:
    if not holds:
        raise KibitzError(cause)


def read_cards(faults: CardFaults) -> Cards:
    """The file's cards, with every effect in the notation. `Pieces` checks the effects."""
    cards = read_card_file(faults.text, FORMAT, Cards)
    ids: set[str] = set()
    for section, most in SECTIONS.items():
        entries = getattr(cards, section.replace("-", "_"))
        with faults.at(section, subject=section):
            require(len(entries) <= most, f"there are {len(entries)} cards, and at most {most} fit")
        for name, card in entries.items():
            with faults.at(section, name, subject=f"card {quoted(name)}"):
                require(re.fullmatch(r"[A-Za-z0-9_-]+", name), "an id has only letters, digits, _ and -")
                require(name.lower() not in KEYWORDS, "the id is a keyword")
                require(name.lower() not in ids, "the id is used twice")
                ids.add(name.lower())
                _put_into_notation(card, [key for key in EFFECT_FIELDS if hasattr(card, key)])
    for name, table in (("domain", cards.domain), ("lantern", cards.lantern)):
        with faults.at(name, subject=name):
            _put_into_notation(table, table.__struct_fields__)
    with faults.at("die-tiles"):
        _put_into_notation(cards, ["die_tiles"])
    faults.finish()
    return cards


def _put_into_notation(table: Table, keys: Iterable[str]) -> None:
    for key in keys:
        value, is_rival = getattr(table, key), isinstance(table, SoloCard)
        with blame(key.replace("_", "-")):
            if isinstance(value, list):
                setattr(table, key, [card_notation(text, is_rival) for text in value])
            else:
                setattr(table, key, card_notation(value))
