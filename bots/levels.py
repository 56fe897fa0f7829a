"""`level1` to `level8`. They count nodes and not time, so a level is the same on every machine."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from .analysis import Analysis, Limits
from .base import Request
from .best import BestBot
from .searching import Settings


class Level(NamedTuple):
    nodes: int
    blur: float  # each move's worth is misjudged by about this many points


LEVELS = {
    "level1": Level(1, 4.0),
    "level2": Level(1, 2.8),
    "level3": Level(1, 1.9),
    "level4": Level(1, 1.2),
    "level5": Level(1, 0.7),
    "level6": Level(1, 0.0),
    "level7": Level(200, 0.0),
    "level8": Level(30_000, 0.0),
}


class LevelBot(BestBot):
    """A low level misjudges every move a little, so it confuses moves of like worth and shuns absurd ones."""

    def __init__(self, level: Level, settings: Settings, seed: int = 0, weights: str | None = None) -> None:
        super().__init__(settings, seed, weights)
        self._level = level

    def _limits(self, request: Request) -> Limits:
        """A limit that is given can make a level weaker, never stronger."""
        given = request.limits if request.limits.is_set else self._settings.limits
        nodes = self._level.nodes
        if self._weights(request.view._ruleset) is None:
            nodes = max(nodes, 20 * 2 ** list(LEVELS.values()).index(self._level))
        return replace(given, nodes=nodes if given.nodes is None else min(nodes, given.nodes))

    def _analyse(self, request: Request, moves: list[str]) -> Analysis:
        answer = super()._analyse(request, moves)
        if not self._level.blur or self._weights(request.view._ruleset) is None:
            return answer
        rng = Random(self._seed_for(request.view))
        blurred = sorted(answer.candidates, key=lambda each: -each.lead - rng.gauss(0, self._level.blur))
        return replace(answer, candidates=tuple(blurred), exact=False)
