"""Where the points of a turn come from."""

from collections.abc import Sequence
from time import perf_counter

from ..cext.state import View
from ..search.forecast import category_totals
from .best import TUNING
from .weights import shipped

BATCH = 8  # futures between two looks at the clock


def forecast(
    view: View, turn: Sequence[str], *, seed: int = 0, movetime: float | None = None, futures: int = 2000
) -> dict[str, float]:
    """The mover's expected final points by category after this turn, when the net plays on for all seats.

    One seed gives the same futures after any turn, so that two turns can be compared. It plays that many
    futures, or as many as `movetime` ms allow.
    """
    state = view._state()
    for move in turn:
        state.play(move)
    after, found = state.view(view.seat), shipped(view._ruleset)
    deadline = None if movetime is None else perf_counter() + movetime / 1000
    batches: list[list[float]] = []
    while not batches or (len(batches) * BATCH < futures and (deadline is None or perf_counter() < deadline)):
        batches.append(
            category_totals(after, found and found.net, TUNING["margin"], seed, len(batches) * BATCH, BATCH)
        )
    totals = map(sum, zip(*batches, strict=True))
    return {
        name: total / (len(batches) * BATCH)
        for name, total in zip(view._ruleset.categories, totals, strict=False)
    }
