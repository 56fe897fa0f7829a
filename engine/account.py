"""A history told in words, turn by turn."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from ..cext.state import State, View
from .record import Record, Step


@dataclass
class Turn:
    """One seat's turn with the reveals inside it, or a run of chance between two turns."""

    seat: int | None  # None for chance
    first: int  # the index of its first token in the history
    moves: list[str] = field(default_factory=list)
    phrases: list[str] = field(default_factory=list)  # one for each token

    @property
    def text(self) -> str:
        return "; ".join(self.phrases)


def account(view: View | State, since: int = 0) -> list[Turn]:
    """The history from the token `since` on. A view's tells nothing that its seat did not see."""
    return list(turns(islice(Record.from_state(view).steps(), since, None), since))


def turns(steps: Iterable[Step], first: int = 0) -> Iterator[Turn]:
    turn, counter = None, None
    for index, (before, move, _) in enumerate(steps, first):
        if turn is None or before._turn != counter or before.actor not in (None, turn.seat):
            if turn is not None:
                yield turn
            turn, counter = Turn(before.actor, index), before._turn
        turn.moves.append(move)
        turn.phrases.append(before.describe(move))
    if turn is not None:
        yield turn


def in_words(position: State | View, moves: Sequence[str]) -> str:
    """Moves that can be played one after another from the position."""
    state = position._state() if isinstance(position, View) else position.copy()
    phrases = []
    for move in moves:
        phrases.append(state.describe(move))
        state.play(move)
    return "; ".join(phrases)
