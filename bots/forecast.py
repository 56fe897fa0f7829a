"""Where the points that a search expects come from."""

from time import perf_counter

import numpy as np

from ..cext.state import View
from ..search.forecast import final_points
from .analysis import Candidate
from .base import Bot
from .best import AIMS, BestBot
from .weights import shipped

FEWEST = 8  # futures, whatever the time


def forecast(
    bot: Bot, view: View, candidate: Candidate, *, seed: int, futures: int, movetime: float | None = None
) -> dict[str, float]:
    """The points that the bot expects of a candidate, split by scoring category.

    Its net plays on from the end of the search's line: that many futures, or as many as `movetime` ms allow.
    One seed gives the same futures after any line. The search knows the total better than these games do, so
    each category is regressed on the total, and the parts add up to the search's figure.
    """
    state = view._state()
    for move in candidate.line:
        state.play(move)
    after, names = state.view(view.seat), view.ruleset.categories
    found = bot._weights(view.ruleset) if isinstance(bot, BestBot) else shipped(view.ruleset)
    deadline = perf_counter() + (np.inf if movetime is None else movetime / 1000)
    endings: list[list[int]] = []
    while len(endings) < FEWEST or (len(endings) < futures and perf_counter() < deadline):
        endings.append(final_points(after, found.net if found else None, AIMS["win"], seed, len(endings)))
    points = np.array(endings)[:, : len(names)]
    means = points.mean(0)
    # A category that goes against the total takes no share; where nothing varies, all go by their size.
    shares = np.maximum(0, (points - means).T @ (points.sum(1) - means.sum())) + 1e-6 * (np.abs(means) + 1e-6)
    parts = means + shares / shares.sum() * (candidate.points - means.sum())
    return dict(zip(names, parts.tolist(), strict=True))
