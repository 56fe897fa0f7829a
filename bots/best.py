"""`best`: the exact solver where the rest of the game fits the limit, or else a search with the net."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..cext.ruleset import Ruleset
from ..search.exact import Exact
from ..search.params import SearchParams
from ..search.search import Search
from .analysis import Analysis
from .base import Request
from .calibration import calibrated, calibration_for
from .runner import Run
from .tuning import search_params
from .uct import Settings, UctBot, summarize

if TYPE_CHECKING:
    from ..search.net import Net
    from .weights import WeightsFile

SOLVER_SHARE = 8  # the solver's table takes one part in this many of the memory
SOLVER_MOST_BYTES = 16 << 20


class BestBot(UctBot):
    """In a game that has no net, its search is that of `uct`."""

    def __init__(
        self,
        settings: Settings,
        seed: int = 0,
        weights: str | None = None,
        parameters: Mapping[str, float] | None = None,
    ) -> None:
        super().__init__(settings, seed)
        self._solver_bytes = min((settings.hash_mb << 20) // SOLVER_SHARE, SOLVER_MOST_BYTES)
        self._parameters = parameters or {}
        self._solver: tuple[Ruleset[Any], Exact] | None = None
        self._own: WeightsFile | None = None
        if weights is not None:
            from . import weights as files

            self._own = files.WeightsFile(Path(weights))

    def _weights(self, ruleset: Ruleset[Any]) -> "WeightsFile | None":
        found = self._own
        if found is None and not ruleset.is_reference:
            from .weights import shipped

            found = shipped(ruleset)
        if found is not None:
            found.net(ruleset)  # refuses a game that the net does not know
        return found

    def _files(self, ruleset: Ruleset[Any]) -> list[str]:
        found = self._weights(ruleset)
        return [str(found.path)] if found else []

    def _remark(self, ruleset: Ruleset[Any]) -> str:
        found = self._weights(ruleset)
        if found is None or ruleset.cards_digest in found.weights.cards_digests:
            return ""
        return (
            "The bot's net was trained on other cards, and judges these by their effects. "
            "`kibitz train --from best` adapts it to them."
        )

    def close(self) -> None:
        with self._lock:
            super().close()
            self._solver = None

    def _forget(self) -> None:
        super()._forget()
        if self._solver:
            self._solver[1].forget()

    def _search(self, request: Request, moves: list[str], run: Run) -> Analysis:
        view, found = request.view, self._weights(request.view.ruleset)
        if answer := self._solve(request, moves, run):
            return answer
        if found is None:
            return super()._search(request, moves, run)
        ruleset, threads = view.ruleset, self._settings.threads
        params = search_params(ruleset.name, self._parameters)
        searches = self._kept(view, lambda memory: [_new_search(ruleset, memory, found.net(ruleset), params)])
        (search,) = searches
        search.breadth = params.breadth if request.top > 1 else 1
        self._prepare(searches, view, moves, shared=threads > 1)

        def answer_so_far() -> Analysis:
            rows = search.rows(request.top)
            if params.calibrate:
                rows = calibrated(rows, view, calibration_for(view))
            return summarize(view, searches, rows)

        return run.finish(searches * threads, answer_so_far)

    def _solve(self, request: Request, moves: list[str], run: Run) -> Analysis | None:
        view = request.view
        if view.ruleset.core.has_secrets:
            return None
        if self._solver is None or self._solver[0] is not view.ruleset:
            self._solver = view.ruleset, Exact(view.ruleset, self._solver_bytes)
        solver = self._solver[1]
        solver.prepare(view, moves, self._seed_for(view))
        return run.solve(solver, lambda: replace(summarize(view, [solver], solver.rows()), exact=True))


def _new_search(ruleset: Ruleset[Any], memory: int, net: "Net", params: SearchParams) -> Search:
    from ..search.guided import Guided
    from ..search.puct import Puct

    # The rollout policy plays to win, so it cannot serve a bot that aims at points.
    kind = Puct if ruleset.core.has_policy and not params.points else Guided
    return kind(ruleset, memory - min(memory // SOLVER_SHARE, SOLVER_MOST_BYTES), net, params)
