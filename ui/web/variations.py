"""A game that was played on from a moment of another, and how it keeps that game's deal."""

import msgspec

from ...engine.follow.history import Cursor, History
from ...engine.formats.record import Record

TRIES = 20  # at an outcome that the deal does not need later

# Those inside turns, and those between turns. Other moves change how many of the first kind come up, and
# must not shift the second kind by that.
Outcomes = tuple[list[str], list[str]]


class Origin(msgspec.Struct, frozen=True):
    game: str
    index: int  # the moment, in tokens from its start
    keeps_deal: bool = False
    outcomes: Outcomes | None = None  # what chance brought from there on; None leaves it to the seed


def outcomes_after(record: Record, index: int) -> Outcomes:
    found: Outcomes = ([], [])
    cursor = Cursor(History(record.until(index)))
    for event in cursor.advance(record):
        if isinstance(event, str) and event.startswith("*"):
            found[cursor.opens_turn].append(event)
    return found


def next_outcome(record: Record, index: int, outcomes: Outcomes, seed: int) -> str:
    """The first of the outcomes that has not come up since `index` and can now, or else one by the seed."""
    cursor, left = Cursor(History(record)), [list(each) for each in outcomes]
    for waiting, used in zip(left, outcomes_after(record, index), strict=True):
        for token in used:
            if token in waiting:
                waiting.remove(token)
    state, needed = cursor.state, {*left[0], *left[1]}
    possible = set(state.legal_moves())
    kept = (token for token in left[cursor.opens_turn] if token in possible)
    spare = (token for attempt in range(TRIES) if (token := state._dealt(seed + attempt)) not in needed)
    return next(kept, None) or next(spare, None) or state._dealt(seed)
