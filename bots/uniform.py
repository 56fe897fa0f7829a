from random import Random

from .analysis import Analysis
from .base import Bot, Request, bare_answer


class RandomBot(Bot):
    """Uniform over the legal moves."""

    def _analyse(self, request: Request, moves: list[str]) -> Analysis:
        return bare_answer(request.view, Random(self._seed_for(request.view)).choice(moves))
