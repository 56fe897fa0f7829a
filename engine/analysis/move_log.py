"""A history told in words, turn by turn."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ...cext.state import State, View
from ..formats.record import Record, Step

# In "R01 (white female, 1 VP; growth: gain 1 hay)", all from the semicolon on.
SMALL_PRINT = re.compile(r"(\b[A-Z]+[0-9]+ \([^;:()]*);[^()]*(?:\([^()]*\)[^()]*)*\)")


@dataclass
class Turn:
    """One seat's turn with the reveals inside it, or a run of chance between two turns."""

    seat: int | None  # None for chance
    first: int  # the index of its first token in the history
    moves: list[str] = field(default_factory=list)
    phrases: list[str] = field(default_factory=list)  # one for each token

    @property
    def text(self) -> str:
        return "; ".join(self.steps)

    @property
    def by_rival(self) -> bool:
        """A solo rival's turn is a run of chance too."""
        return self.seat is None and "the rival" in self.text

    @property
    def steps(self) -> list[str]:
        """The phrases as they are told one after another."""
        return _chained(self.moves, self.phrases)


@dataclass(frozen=True)
class Reply:
    """The turn that a search expects next. Where the order of play changes, it may be the same seat's."""

    seat: int
    turn: tuple[str, ...]
    text: str


def expected_reply(view: View, line: Sequence[str]) -> Reply | None:
    """The second turn of a search's line, if the line gets that far before chance or a secret ends it."""
    state, turns_seen = view._state(), [(view.actor, view._turn)]
    moves, phrases = [], []
    for move in line:
        if (state.actor, state._turn) != turns_seen[-1]:
            turns_seen.append((state.actor, state._turn))
        if len(turns_seen) > 2 or state.actor is None or not state._knows(state.actor):
            break
        if len(turns_seen) == 2:
            moves.append(move)
            phrases.append(state.describe(move))
        state.play(move)
    return Reply(turns_seen[1][0] or 0, tuple(moves), "; ".join(_chained(moves, phrases))) if moves else None


def move_log(view: View | State, since: int = 0) -> list[Turn]:
    """The history from the token `since` on. A view's tells nothing that its seat did not see."""
    return list(turns(Record.from_state(view).steps(since), since))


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
    return "; ".join(steps_in_words(position, moves))


def steps_in_words(position: State | View, moves: Sequence[str]) -> list[str]:
    state = position._state() if isinstance(position, View) else position.copy()
    phrases = []
    for move in moves:
        phrases.append(state.describe(move))
        state.play(move)
    return _chained(moves, phrases)


def _chained(moves: Sequence[str], phrases: Sequence[str]) -> list[str]:
    """In a chain, a move that only opens a choice is told by its name, and a card without its small print."""
    if len(phrases) == 1:
        return list(phrases)
    pairs = zip(moves, phrases, strict=True)
    return [move if text.startswith(move + ":") else SMALL_PRINT.sub(r"\1)", text) for move, text in pairs]
