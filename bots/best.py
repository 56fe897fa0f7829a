"""`best`: the exact solver where the rest of the game fits the limit, or else the net-guided search,
blended with policy rollouts where the game has them."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..cext.ruleset import Ruleset
from ..search.exact import Exact
from ..search.search import Search
from . import blend
from .analysis import Analysis
from .base import Request
from .calibration import calibrated
from .runner import Run
from .uct import Settings, UctBot, summarize

if TYPE_CHECKING:
    from ..search.net import Net
    from .weights import Loaded

AIMS = {"win": {"lead": 0.006, "points": 0.0}, "points": {"lead": 0.0, "points": 0.03}}  # see net.pxd
TUNING = {"explore": 0.08, "softness": 0.25, "trust": 8.0, "widen": 2.0}  # see graph.pxd
# Floriferous has three moves and much luck, so breadth pays there.
TUNINGS = {"floriferous": {"explore": 0.2, "softness": 0.06, "trust": 16.0, "widen": 4.0}}
HINT_BREADTH = 2.5  # more exploration at the root, when the runners-up are wanted too
SOLVER_SHARE = 8  # the solver's table takes one part in this many of the memory
SOLVER_MOST_BYTES = 16 << 20


class BestBot(UctBot):
    """In a game that has no net, its search is that of `uct`."""

    def __init__(
        self, settings: Settings, seed: int = 0, weights: str | None = None, aim: str = "win"
    ) -> None:
        super().__init__(settings, seed)
        self._solver_bytes = min((settings.hash_mb << 20) // SOLVER_SHARE, SOLVER_MOST_BYTES)
        self._aim = AIMS[aim]
        self._solver: tuple[Ruleset[Any], Exact] | None = None
        self._own: Loaded | None = None
        if weights is not None:
            from .weights import load_net

            self._own = load_net(Path(weights))

    def _weights(self, ruleset: Ruleset[Any]) -> "Loaded | None":
        found = self._own
        if found is None and not ruleset.is_reference:
            from .weights import shipped

            found = shipped(ruleset)
        if found is not None:
            found.weights.check_fits(ruleset, found.path)
        return found

    def _files(self, ruleset: Ruleset[Any]) -> list[str]:
        found = self._weights(ruleset)
        return [str(found.path)] if found else []

    def _remark(self, ruleset: Ruleset[Any]) -> str:
        found = self._weights(ruleset)
        if found is None or ruleset.cards_digest in found.weights.cards_digests:
            return ""
        return (
            "The bot's net was trained on other cards. It judges these by their effects, which in our tests "
            "beat searching without it; `kibitz train` makes a net that knows them."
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
        from ..search.guided import Guided
        from ..search.rollouts import Rollouts

        ruleset, seat, threads = view.ruleset, view.seat or 0, self._settings.threads
        searches = self._kept(view, lambda memory: self._new_searches(ruleset, found.net, memory))
        guided, playouts = searches[0], next((each for each in searches if isinstance(each, Rollouts)), None)
        assert isinstance(guided, Guided)
        for search in searches:
            search.breadth = HINT_BREADTH if request.top > 1 else 1
        self._prepare(searches, view, moves, shared=threads > 1)

        def answer_so_far() -> Analysis:
            rows = guided.rows(request.top - 1)
            if playouts:
                rows = blend.blended(rows, playouts.estimates(), seat, self._aim["lead"])
            return summarize(view, searches, [calibrated(row, ruleset, seat) for row in rows])

        return run.finish([blend.Pair(guided, playouts) if playouts else guided] * threads, answer_so_far)

    def _new_searches(self, ruleset: Ruleset[Any], net: "Net", memory: int) -> list[Search]:
        from ..search.guided import Guided
        from ..search.rollouts import Rollouts

        memory -= memory // SOLVER_SHARE
        tuning = {**TUNINGS.get(ruleset.name, TUNING), "aim": self._aim}
        if self._aim["points"] or not ruleset.core.has_policy:
            return [Guided(ruleset, memory, net, tuning)]
        playouts = Rollouts(ruleset, memory // 2, {**blend.TUNING, "aim": self._aim})
        return [Guided(ruleset, memory // 2, net, tuning), playouts]

    def _solve(self, request: Request, moves: list[str], run: Run) -> Analysis | None:
        view = request.view
        if view.ruleset.core.has_secrets:
            return None
        if self._solver is None or self._solver[0] is not view.ruleset:
            self._solver = view.ruleset, Exact(view.ruleset, self._solver_bytes)
        solver = self._solver[1]
        solver.prepare(view, moves, self._seed_for(view))
        return run.solve(solver, lambda: replace(summarize(view, [solver], solver.rows()), exact=True))
