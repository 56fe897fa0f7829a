"""A position in the middle of the set-up, which is checked by dealing it again."""

from collections.abc import Iterator

from .position import Position
from .reader import Reader
from .vocabulary import COLOURS, ROOMS


def setup_tokens(reader: Reader, position: Position) -> list[str]:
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
    for text in position.well + [""] * (2 - len(position.well)):
        yield name("well", text, "rewards", "reward")
    for colour, bridge in zip(COLOURS, position.bridges, strict=True):
        yield name(f"{colour}.plant", bridge.plant, "gardens", "plant")
        yield name(f"{colour}.stone", bridge.stone, "gardens", "stone")
    for i, text in enumerate(position.yards + [""] * (4 - len(position.yards))):
        yield name("yards", text, "faces", ("blue", "gold")[i % 2])
    yield from ("".join(map(str, bridge.dice)) for bridge in position.bridges)
    for offer in position.offers:
        yield from offer.split("+")
