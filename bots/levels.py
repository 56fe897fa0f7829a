"""`level1` to `level8`. They count nodes and not time, so a level is the same on every machine."""

from dataclasses import replace
from random import Random
from typing import Any

from ..cext.ruleset import Ruleset
from .analysis import Analysis, Limits
from .base import Request
from .best import BestBot
from .tuning import Level, tuning
from .uct import Settings

LEVELS = tuple(f"level{number}" for number in range(1, 9))
WITHOUT_NET = [Level(nodes) for nodes in (10, 30, 100, 300, 1000, 3000, 20_000, 200_000)]


class LevelBot(BestBot):
    """A low level misjudges every move a little, so it confuses moves of like worth and shuns absurd ones."""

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
        answer, blur = super()._analyse(request, moves), self._level(request.view.ruleset).blur
        if not blur:
            return answer
        rng = Random(self._seed_for(request.view))
        misjudged = sorted(answer.candidates, key=lambda each: rng.gauss(0, blur) - each.lead)
        return replace(answer, candidates=tuple(misjudged), exact=False)
