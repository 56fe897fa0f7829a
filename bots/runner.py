"""Runs compiled searches in short slices, on one thread or several, until a limit is reached."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf
from threading import Lock, Thread
from time import perf_counter
from typing import Protocol

from ..search.exact import Exact
from .analysis import Analysis, Limits
from .base import Request
from .timeman import Allowance

SLICE_MS = 1.0  # bounds the delay of a stop or a Ctrl-C
SHARED_SLICE_MS = 3.0  # with several threads, which must exchange their results at the end of each slice
OVERRUN = 1.2  # times its length, after which a slice is cut short
FIRST_SLICE = 4  # simulations
FIRST_REPORT_MS = 50
REPORT_EVERY_MS = 400
CLEAR_SHARE = 0.85  # of the visits, for a move that stands out
DEPTH_NODES = 2000  # a depth limit also ends after this many simulations for each move of depth

# The solver counts positions. These say how many it may try for each unit of a limit.
POSITIONS_PER_NODE = 20
POSITIONS_PER_MS = 6000
MOST_POSITIONS = 200_000_000
SOLVER_SLICE = 4000
SOLVER_TIME_SHARE = 0.6  # the rest is for the search, if the solver does not finish
SOLVER_OPTIMISM = 2  # an estimate of the tree's size ignores transpositions


class Runnable(Protocol):
    def run(self, count: int, seconds: float) -> int: ...


class Run:
    """The search for one decision."""

    def __init__(self, request: Request, limits: Limits, allowance: Allowance, started: float) -> None:
        self._request, self._limits, self._allowance, self._started = request, limits, allowance, started
        # A line ends at the first chance event, so it may never reach the depth that is asked for.
        depth_nodes = inf if limits.depth is None else limits.depth * DEPTH_NODES
        self._most_nodes = max(1, min(inf if limits.nodes is None else limits.nodes, depth_nodes))
        self._nodes = 0
        self._lock = Lock()

    @property
    def elapsed_ms(self) -> float:
        return 1000 * (perf_counter() - self._started)

    def finish(self, searches: Sequence[Runnable], summarize: Callable[[], Analysis]) -> Analysis:
        """Searches until a limit or a stop, on a thread for each entry. They pause while the tree is read."""
        next_report = FIRST_REPORT_MS if self._request.progress else inf
        while True:
            self._search_until(searches, min(self._next_check(), next_report))
            answer = replace(summarize(), nodes=self._nodes, time_ms=self.elapsed_ms)
            if self._is_done(answer):
                return answer
            if self._request.progress and answer.time_ms >= next_report:
                self._request.progress(answer)
                next_report = self.elapsed_ms + min(answer.time_ms, REPORT_EVERY_MS)

    def solve(self, solver: Exact, summarize: Callable[[], Analysis]) -> Analysis | None:
        """The exact answer, if the rest of the game fits the limits."""
        most_ms = self._allowance.most
        allowed = min(self._most_nodes * POSITIONS_PER_NODE, most_ms * POSITIONS_PER_MS, MOST_POSITIONS)
        if not solver.may_fit(SOLVER_OPTIMISM * allowed):
            return None
        positions = 0
        while not solver.is_solved:
            out_of_time = self._request.stop.is_set() or self.elapsed_ms > SOLVER_TIME_SHARE * most_ms
            if out_of_time or positions >= min(self._most_nodes * POSITIONS_PER_NODE, MOST_POSITIONS):
                return None
            solver.run(SOLVER_SLICE)
            positions += SOLVER_SLICE
        nodes = int(min(positions // POSITIONS_PER_NODE, self._most_nodes))
        answer = replace(summarize(), nodes=nodes, time_ms=self.elapsed_ms)
        if self._limits.infinite:
            if self._request.progress:
                self._request.progress(answer)
            self._request.stop.wait()
        return answer

    def _next_check(self) -> float:
        clear, most = self._allowance
        if self._limits.depth is not None:
            return min(most, 1.5 * self.elapsed_ms + SLICE_MS)
        return min(most, max(clear, 1.3 * self.elapsed_ms))

    def _is_done(self, answer: Analysis) -> bool:
        if self._request.stop.is_set() or self._nodes >= self._most_nodes:
            return True
        if self._limits.depth is not None and answer.depth >= self._limits.depth:
            return True
        visits = [candidate.visits for candidate in answer.candidates]
        stands_out = visits[0] >= CLEAR_SHARE * sum(visits)
        return answer.time_ms >= (self._allowance.clear if stands_out else self._allowance.most)

    def _search_until(self, searches: Sequence[Runnable], deadline: float) -> None:
        self._deadline = deadline
        first, *others = searches
        slice_ms = SHARED_SLICE_MS if others else SLICE_MS
        threads = [Thread(target=self._work, args=(search, slice_ms), daemon=True) for search in others]
        for thread in threads:
            thread.start()
        try:
            self._work(first, slice_ms)
        finally:
            self._deadline = -inf
            for thread in threads:
                thread.join()

    def _work(self, search: Runnable, slice_ms: float) -> None:
        wanted = 1 if self._deadline <= 0 else FIRST_SLICE
        while count := self._claim(wanted):
            before = self.elapsed_ms
            made = search.run(count, OVERRUN * slice_ms / 1000)
            if made < count:
                self._claim(made - count)  # gives back the rest
            now = self.elapsed_ms
            left = self._deadline - now  # read once, since the first thread may call the search off
            if left <= 0 or self._request.stop.is_set():
                return
            fits = made * min(slice_ms, left) / max(now - before, 1e-4)
            wanted = max(1, int(min(fits, 8 * made)))

    def _claim(self, wanted: int) -> int:
        with self._lock:
            count = int(min(wanted, self._most_nodes - self._nodes))
            self._nodes += count
            return count
