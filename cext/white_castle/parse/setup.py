"""A position in the middle of the set-up, which is checked by dealing it again."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...errors import KibitzError
from ...packing import padded
from ...state import State
from ..cards.vocabulary import COLOURS, ROOMS
from ..position import Position
from .lookup import Reader

if TYPE_CHECKING:
    from ..ruleset import WhiteCastle

FIXED = ("p1", "p2", "p3", "p4", "rival", "order", "o_left", "o_right", "pending", "gone", "round")


def deal_again(ruleset: "WhiteCastle", reader: Reader, position: Position) -> bytes:
    state = State(ruleset)
    try:
        for token in _setup_tokens(reader, position):
            state.play(token)
    except KibitzError as error:
        reader.causes.append(str(error))
    dealt = ruleset.to_position(state._data)
    for name in FIXED:
        given, key = getattr(position, name), name.replace("_", "-")
        reader.check(not given or given == getattr(dealt, name), f"{key} cannot change during the set-up")
    reader.check(not any(room.dice for room in position.rooms), "no die is placed during the set-up")
    fields = ruleset.core.unpack(state._data)
    fields["redeals"] = reader.number("redeals", position.redeals, 0, 0 if all(fields["rooms"]) else 255)
    reader.finish()
    return ruleset.core.pack(fields) if fields["redeals"] else state._data


def _setup_tokens(reader: Reader, position: Position) -> list[str]:
    """The chance tokens of all that is laid out, which must be the first steps of the set-up."""
    names = list(_laid_out(reader, position))
    count = [*names, ""].index("")
    reader.check(not any(names[count:]), "the set-up has a gap; see the rules page for its order")
    return [f"*{name}" for name in names[:count]]


def _laid_out(reader: Reader, position: Position) -> Iterator[str]:
    pieces = reader.pieces

    def name(place: str, text: str, family: str, *kinds: str) -> str:
        among = getattr(pieces, family)
        return str(among[reader.piece(place, text, among, *kinds)].id) if text else ""

    for place, room in zip(ROOMS, position.rooms, strict=True):
        yield name(f"{place}.card", room.card, "cards", "steward", "diplomat")
    yield name("daimyo", position.daimyo, "daimyos", "daimyo")
    yield from ("-".join(room.tiles) for room in position.rooms)
    for text in padded(position.well, 2, ""):
        yield name("well", text, "rewards", "reward")
    for colour, bridge in zip(COLOURS, position.bridges, strict=True):
        yield name(f"{colour}.plant", bridge.plant, "gardens", "plant")
        yield name(f"{colour}.stone", bridge.stone, "gardens", "stone")
    for i, text in enumerate(padded(position.yards, 4, "")):
        yield name("yards", text, "faces", ("blue", "gold")[i % 2])
    yield from ("".join(map(str, bridge.dice)) for bridge in position.bridges)
    for offer in position.offers:
        yield from offer.split("+")
