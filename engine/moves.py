"""Moves as people type them, and taking moves back."""

from contextlib import suppress
from operator import index

from ..cext.errors import KibitzError, quoted
from ..cext.fen import parse_fields
from ..cext.ruleset import counted
from ..cext.state import State, View
from .follow.typed_moves import read_entry


def parse_moves(position: State | View, text: str) -> list[str]:
    """The tokens that a line of tokens or words means. Nothing is played.

    Where a seed plays chance, tokens may run on past a reveal. Words stop there, unless they name it.
    """
    if not isinstance(text, str):
        raise KibitzError(f"moves are text, and {quoted(text)} is not")
    state = position._state() if isinstance(position, View) else position.copy()
    words = text.replace(",", " ").split()
    if all(word.lower() in state.ruleset.codes for word in words):
        tokens = []
        for word in words:
            length = state._length
            state.play(word)
            tokens.append(state.history[length])
        return tokens
    state._set_seed(None)
    reading = read_entry(state, text)
    if reading.complaint:
        raise KibitzError(reading.complaint)
    return reading.moves


def undo(state: State, count: int = 1, seat: int | None = None) -> State:
    """A new state from before the last `count` moves, or the last `count` decisions of one seat.

    It keeps the seed, and then the outcomes that the seed played do not count as moves.
    """
    if not isinstance(state, State):
        raise KibitzError("only a state can take moves back, and not a view")
    if not hasattr(count, "__index__") or index(count) < 0:
        raise KibitzError(f"the number of moves to take back cannot be {quoted(count)}")
    state.view(seat)  # refuses a seat that the game does not have
    seats: list[int | None] = [*range(state.players)] if seat is None else [seat]
    if seat is None and state._seed is None:
        seats.append(None)
    made = [at for at, actor in enumerate(state._actors) if actor in seats]
    if count > len(made):
        limit = f"the history holds only {counted(len(made), 'move')}"
        raise KibitzError(f"{limit} to take back" if made else "there is nothing to undo")
    return _rewound(state, made[-count] if count else state._length)


def _rewound(state: State, length: int) -> State:
    """A new state with the first `length` tokens of the history, and the same seed."""
    ruleset, (_, *fields) = state.ruleset, state._origin_fen().split()
    earlier = State(ruleset, ruleset.from_dict(parse_fields(fields)) if fields else None)
    for move in state.history[:length]:
        earlier.play(move)
    again = earlier.copy()
    with suppress(KibitzError):
        for move in state.history[length:]:
            again.play(move)
    if again.key != state.key:
        raise KibitzError("a sampled state cannot go back, since its history masks its cards")
    earlier._set_seed(state._seed)
    return earlier
