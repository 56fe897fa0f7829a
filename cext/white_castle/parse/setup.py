"""A position in the middle of the set-up, which is checked by dealing it again."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...checks import Field
from ...errors import KibitzError
from ...state import State
from ..cards.vocabulary import COLOURS, GARDENS, ROOMS
from ..position import Position, Side
from .board import BoardReader
from .lookup import plain_word

if TYPE_CHECKING:
    from ..ruleset import WhiteCastle

# What the set-up leaves as it is, by the name of its field.
UNTOUCHED = {
    **{name: f"{name} has nothing yet" for name in ("p1", "p2", "p3", "p4")},
    "rival": "the rival has only what its level starts with",
    "round": "it is round 1",
    "order": "the turn order is that of the seats",
    "track_order": "the markers lie in turn order",
    "daimyo_taken": "no courtier stands on the daimyo card",
    "o_left": "no die lies outside the walls",
    "o_right": "no die lies outside the walls",
    "gone": "no card has left the game",
    "steward_deck": "the steward deck holds every steward that is not in a room",
    "diplomat_deck": "the diplomat deck holds every diplomat that is not in a room",
    "solo_deck": "the solo deck is not yet shuffled",
    "solo_turned": "the rival has turned over no card",
    "mover": "it is nobody's turn",
    "pending": "no effect is waiting",
    "rows_used": "no domain row has been used",
}


def deal_again(ruleset: "WhiteCastle", reader: BoardReader) -> bytes:
    position, state = reader.position, State(ruleset)
    steps = list(_laid_out(reader))
    if not reader.causes:
        _deal(reader, state, steps)
    is_dealt = not reader.causes
    fields, dealt, blank = ruleset.core.unpack(state._data), ruleset.to_position(state._data), Position()
    for name, rule in UNTOUCHED.items():
        given, due = getattr(position, name), getattr(dealt, name)
        if name.endswith("order"):
            given = list(map(plain_word, given))
        if isinstance(given, Side) and due is None:
            reader.no_such_side(name)
        elif is_dealt or not name.endswith("_deck"):
            reader.check(
                given in (getattr(blank, name), due), name.replace("_", "-"), f"in the set-up, {rule}"
            )
    for name, room in zip(ROOMS, position.rooms, strict=True):
        reader.check(not room.dice, f"{name}.dice", "in the set-up, no die lies in a room")
    redeals = Field("redeals", "the number of times that the rooms were dealt again")
    fields["redeals"] = reader.number(redeals, position.redeals, 0, 0 if all(fields["rooms"]) else 255)
    reader.finish()
    return ruleset.core.pack(fields) if fields["redeals"] else state._data


def _deal(reader: BoardReader, state: State, steps: list[tuple[str, str]]) -> None:
    """Plays what is laid out, which must be the first steps of the set-up."""
    last = max((step for step, (_, name) in enumerate(steps) if name), default=-1)
    for step, (path, name) in enumerate(steps[: last + 1]):
        due = state.ruleset.prompt(state._data)
        if not reader.check(name, path, f"the set-up has got further than {due}, so enter that too"):
            return
        if not reader.check(state.to_dict()["stage"] == "setup", path, "there are too many start pairs"):
            return
        try:
            state.play(f"*{name}")
        except KibitzError:
            why = state.ruleset.explain_illegal(state._data, state.ruleset.codes[f"*{name}".lower()])
            reader.refuse(path, f"{due}: {why or 'the game has no more of that card'}")
            return
        cause = "the dark boxes of all five rooms name one action, so the rooms are dealt again"
        if step == len(ROOMS) - 1 and not reader.check(
            state.to_dict()["s-left"]["card"], path, cause
        ):  # WC-3
            return


def _laid_out(reader: BoardReader) -> Iterator[tuple[str, str]]:
    """Each step of the set-up: the path of its field, and its chance outcome or "" if it is not laid out."""
    position, pieces = reader.position, reader.pieces
    for i, room in enumerate(position.rooms):
        yield f"{ROOMS[i]}.card", room.card and pieces.cards[reader.room_card(i)].id
    yield "daimyo", position.daimyo and pieces.daimyos[reader.daimyo()].id
    for i, room in enumerate(position.rooms):
        yield (
            f"{ROOMS[i]}.tiles",
            "-".join(COLOURS[tile] for tile in (reader.room_tiles(i) if room.tiles else ())),
        )
    yield from (("well", pieces.rewards[reward].id) for reward in reader.well(is_whole=False))
    for name, garden in zip(GARDENS, reader.gardens(is_whole=False), strict=True):
        yield name.replace("-", "."), pieces.gardens[garden].id
    yield from (("yards", pieces.faces[face].id) for face in reader.yards(is_whole=False))
    for colour, name in enumerate(COLOURS):
        given, count = position.bridges[colour].dice, pieces.sides + 1
        cause = f"in the set-up, all {count} {name} dice are rolled together"
        is_rolled = given and reader.check(len(given) == count, f"{name}.dice", cause)
        yield f"{name}.dice", "".join(map(str, reader.bridge_dice(colour))) if is_rolled else ""
    for i in range(len(position.offers)):
        start, action = reader.start_pair(i)
        yield f"offers.{i}", pieces.starts[reader.start_card(i, start)].id
        yield f"offers.{i}", action and pieces.cards[reader.action_card(i, action)].id
