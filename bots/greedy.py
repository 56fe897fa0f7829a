from random import Random
from typing import Any

from ..cext.ruleset import Ruleset
from ..search.greedy import Greedy
from .analysis import Analysis, Candidate
from .base import Bot, Request

TABLE_BYTES = 1 << 20


class GreedyBot(Bot):
    """One turn of look-ahead on the game's hand-written evaluation. Ties are broken at random."""

    _planner: tuple[Ruleset[Any], Greedy] | None = None

    def _analyse(self, request: Request, moves: list[str]) -> Analysis:
        view, seed = request.view, self._seed_for(request.view)
        if self._planner is None or self._planner[0] is not view.ruleset:
            self._planner = view.ruleset, Greedy(view.ruleset, TABLE_BYTES)
        planner = self._planner[1]
        planner.prepare(view, moves, seed)
        plans = planner.plans()
        Random(seed).shuffle(plans)
        plans.sort(key=lambda plan: -plan[1])
        return Analysis(tuple(Candidate(turn, turn, points=score) for turn, _, score in plans))
