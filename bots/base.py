"""What all bots have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import index
from threading import Event, RLock
from typing import Any

from ..cext.errors import KibitzError, alternatives, quoted
from ..cext.ruleset import Ruleset
from ..cext.state import View
from .analysis import Analysis, Candidate, Limits


@dataclass(frozen=True)
class Request:
    """One question to a bot."""

    view: View
    limits: Limits = field(default_factory=Limits)  # if none is set, the bot's own apply
    only: Sequence[str] = ()  # consider these first moves alone
    top: int = 1  # candidates whose values must be worth reading; the answer may hold more
    stop: Event = field(default_factory=Event)  # set it from any thread to get the answer now
    progress: Callable[[Analysis], None] | None = None  # called a few times a second

    def moves(self) -> list[str]:
        """The first moves to consider. Raises if the view's seat has no decision to make."""
        view = self.view
        if not isinstance(view, View):
            raise KibitzError("a bot takes a view, not a state: pass state.view(state.actor)")
        if view.actor is None:
            raise KibitzError("the game is over" if view.is_over else "a chance event is due, not a decision")
        if view.actor != view.seat:
            raise KibitzError(f"p{view.actor + 1} is to move, and this is not its view")
        if not self.only:
            return view.legal_moves()
        legal = view.legal_moves()
        allowed = {move.lower(): move for move in view._table_moves() if move != "?"}
        for move in self.only:
            if move.lower() not in allowed:
                raise KibitzError(f"{quoted(move)} is not legal here; {alternatives(move, legal)}")
        return list(dict.fromkeys(allowed[move.lower()] for move in self.only))


class Bot(ABC):
    """A player. One object may play several seats and several games, one decision at a time."""

    _spec = ""  # from which `make_bot` made it

    def __init__(self, seed: int = 0) -> None:
        self._seed = whole_seed(seed)
        self._lock = RLock()

    def choose(self, view: View) -> str:
        """The move for the seat whose view this is."""
        return self._ask(Request(view)).move

    def new_game(self, seed: int) -> None:
        """Forgets everything, and takes a new seed for its own choices."""
        with self._lock:
            self._seed = whole_seed(seed)
            self._forget()

    def close(self) -> None:
        """Frees what the bot holds: memory, or a child process."""
        with self._lock:
            self._forget()

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy has the spec and the seed. Searches and child processes stay with the original."""
        from .factory import make_bot

        if not self._spec:
            raise TypeError("only a bot from make_bot can be pickled or copied")
        return make_bot, (self._spec, self._seed)

    def _ask(self, request: Request) -> Analysis:
        with self._lock:
            return self._analyse(request, request.moves())

    @abstractmethod
    def _analyse(self, request: Request, moves: list[str]) -> Analysis: ...

    def _forget(self) -> None:  # noqa: B027 (a bot without memory has nothing to do)
        pass

    def _remark(self, ruleset: Ruleset[Any]) -> str:
        """What a user should be told about how the bot plays this game, if anything."""
        return ""

    def _files(self, ruleset: Ruleset[Any]) -> list[str]:
        """The files on which its play of this game depends."""
        return []

    def _seed_for(self, view: View) -> int:
        """A seed that depends only on the bot's seed and on what the seat sees."""
        return (self._seed * 0x9E3779B97F4A7C15 + view.key + view._length) % 2**64


def whole_seed(seed: int) -> int:
    """The seed as Python's own integer: NumPy's would overflow when it is mixed with a key."""
    try:
        return index(seed)
    except TypeError:
        raise KibitzError(f"a seed is a whole number, and {quoted(repr(seed))} is not") from None


def bare_answer(view: View, move: str) -> Analysis:
    """The answer of a bot that does not estimate anything: its points are the score so far."""
    assert view.actor is not None
    points = 0 if view.ruleset.core.has_secrets else view.scores[view.actor]
    return Analysis((Candidate((move,), (move,), points=points),))
