"""The bots that search a tree, and `uct`, the plainest of them."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from math import sqrt
from time import perf_counter
from typing import Any

from ..cext.ruleset import Ruleset
from ..cext.state import View
from ..search.ismcts import Ismcts
from ..search.row import Row
from ..search.search import Search
from ..search.uct import Uct
from .analysis import Analysis, Candidate, Limits
from .base import Bot, Request
from .runner import Run
from .timeman import Timekeeper

DEFAULT_LIMITS = Limits(turntime=1000)
DEFAULT_HASH_MB = 16 if sys.platform == "emscripten" else 256  # a browser may be a phone's


@dataclass(frozen=True)
class Settings:
    limits: Limits = field(default_factory=Limits)
    threads: int = 1
    hash_mb: int = DEFAULT_HASH_MB


class UctBot(Bot):
    """The fixed baseline: textbook MCTS, or ISMCTS where cards are hidden."""

    def __init__(self, settings: Settings, seed: int = 0) -> None:
        super().__init__(seed)
        self._settings = settings
        self._timekeeper = Timekeeper()
        self._ruleset: Ruleset[Any] | None = None
        self._searches: dict[int | None, list[Search]] = {}

    def close(self) -> None:
        with self._lock:
            self._searches.clear()

    def _forget(self) -> None:
        self._timekeeper = Timekeeper()
        for searches in self._searches.values():
            for search in searches:
                search.forget()

    def _limits(self, request: Request) -> Limits:
        return next(each for each in (request.limits, self._settings.limits, DEFAULT_LIMITS) if each.is_set)

    def _analyse(self, request: Request, moves: list[str]) -> Analysis:
        started = perf_counter()
        limits = self._limits(request)
        allowance = self._timekeeper.allowance(request.view, limits, len(moves))
        answer = self._search(request, moves, Run(request, limits, allowance, started))
        self._timekeeper.spend(1000 * (perf_counter() - started))
        return answer

    def _search(self, request: Request, moves: list[str], run: Run) -> Analysis:
        view, threads = request.view, self._settings.threads
        kind = Ismcts if view.ruleset.core.has_secrets else Uct
        # Leduc's tree is soon complete, and a simulation hardly leaves it: threads would only queue there.
        trees = threads if kind is Ismcts and view.ruleset.is_reference else 1
        searches = self._kept(
            view, lambda memory: [kind(view.ruleset, memory // trees) for _ in range(trees)]
        )
        self._prepare(searches, view, moves, shared=threads > trees)
        return run.finish(
            searches * (threads // trees),
            lambda: summarize(view, searches, _by_visits(searches)),
        )

    def _prepare(self, searches: Sequence[Search], view: View, moves: list[str], *, shared: bool) -> None:
        for number, search in enumerate(searches):
            search.shared = shared
            search.prepare(view, moves, (self._seed_for(view) + number) % 2**64)

    def _kept(self, view: View, make: Callable[[int], list[Search]]) -> list[Search]:
        """The searches whose trees this seat may use. With secrets, no seat gets another's."""
        if view.ruleset is not self._ruleset:
            self._ruleset = view.ruleset
            self._searches.clear()
        owner = view.seat if view.ruleset.core.has_secrets else None
        if owner not in self._searches:
            memory = self._settings.hash_mb << 20
            self._searches[owner] = make(memory if owner is None else memory // view.players)
        return self._searches[owner]


def _by_visits(searches: Sequence[Search]) -> list[Row]:
    """The rows of several trees as one, the most visited move first."""
    by_move: dict[str, list[Row]] = {}
    for search in searches:
        for row in search.rows():
            by_move.setdefault(row.turn[0], []).append(row)
    return sorted(map(_pooled, by_move.values()), key=lambda row: (-row.visits, -row.win))


def _pooled(rows: list[Row]) -> Row:
    leader, visits = max(rows, key=lambda row: row.visits), sum(row.visits for row in rows)
    if visits == leader.visits:
        return leader
    return leader._replace(
        visits=visits,
        win=sum(row.visits * row.win for row in rows) / visits,
        win_error=sqrt(sum((row.visits * row.win_error) ** 2 for row in rows)) / visits,
        points=sum(row.visits * row.points for row in rows) / visits,
        wins=tuple(
            sum(row.visits * row.wins[seat] for row in rows if row.wins) / visits
            for seat in range(len(leader.wins))
        ),
    )


def summarize(view: View, searches: Sequence[Search], rows: list[Row]) -> Analysis:
    alone, depth = view.ruleset.core.sides == 1, len(rows[0].line)
    return Analysis(
        tuple(replace(Candidate(*row), win=None, wins=()) if alone else Candidate(*row) for row in rows),
        depth=depth,
        seldepth=max(depth, *(search.seldepth for search in searches)),
        hashfull=max(search.hashfull for search in searches),
    )
