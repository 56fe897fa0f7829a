"""`level1` to `level8`. They count nodes and not time, so a level is the same on every machine."""

from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING, Any

from ..cext.ruleset import Ruleset
from .analysis import Analysis, Candidate, Limits
from .base import Request
from .best import BestBot
from .tuning import Level, tuning
from .uct import Settings

if TYPE_CHECKING:
    from ..search.net import Net

LEVELS = tuple(f"level{number}" for number in range(1, 9))
WITHOUT_NET = [Level(nodes) for nodes in (10, 30, 100, 300, 1000, 3000, 20_000, 200_000)]


class LevelBot(BestBot):
    """A high level is `best` with few nodes. A low one plays like a beginner.

    It plans its own turn and no more, judges the result mostly by rules of thumb, and confuses moves of like
    worth. Its error is bounded, so it never picks a move that it can see to be absurd.
    """

    def __init__(self, name: str, settings: Settings, seed: int = 0, weights: str | None = None) -> None:
        super().__init__(settings, seed, weights)
        self._rung = LEVELS.index(name)

    def _level(self, ruleset: Ruleset[Any]) -> Level:
        ladder = tuning(ruleset.name).levels if self._weights(ruleset) else WITHOUT_NET
        return ladder[self._rung]

    def _limits(self, request: Request) -> Limits:
        """A limit that is given can make a level weaker, never stronger."""
        given = request.limits if request.limits.is_set else self._settings.limits
        nodes = self._level(request.view.ruleset).nodes
        return replace(given, nodes=nodes if given.nodes is None else min(nodes, given.nodes))

    def _analyse(self, request: Request, moves: list[str]) -> Analysis:
        ruleset = request.view.ruleset
        level, weights = self._level(ruleset), self._weights(ruleset)
        if level.nodes or weights is None:
            return super()._analyse(request, moves)
        answer = self._as_beginner(request, moves, level, weights.net(ruleset))
        if request.limits.infinite:
            request.stop.wait()
        return answer

    def _as_beginner(self, request: Request, moves: list[str], level: Level, net: "Net") -> Analysis:
        from ..search.beginner import opinions

        view, judged = request.view, []
        rng, seat, alone = Random(self._seed_for(view)), view.actor or 0, view.ruleset.core.sides == 1
        for move, (evaluation, points, wins, lead) in zip(moves, opinions(view, moves, net), strict=True):
            worth = evaluation + level.foresight * (lead - evaluation) + level.blur * rng.uniform(-1, 1)
            win = None if alone else wins[seat]
            judged.append(
                (worth, Candidate((move,), (move,), 0, win, 0, points, () if alone else wins, lead))
            )
        # An action is passed up only where the net would pass it up too.
        foremost, declines = max(each.lead for _, each in judged), tuning(view.ruleset.name).declines
        judged.sort(key=lambda pair: (pair[1].move in declines and pair[1].lead < foremost, -pair[0]))
        return Analysis(tuple(each for _, each in judged), nodes=1)
