"""Whether a longer search promises more: the mean `win` of the best move in the same positions, by nodes.

python -m bench.optimism [GAME] [--positions N] [--raw]
"""

import argparse
import random
from collections.abc import Sequence
from statistics import fmean, stdev

from bench.matches import print_row
from kibitz.bots import make_bot
from kibitz.bots.base import Request
from kibitz.engine import View, load
from kibitz.engine.analysis.ranking import search_start

BUDGETS = (100, 1000, 10_000)
CHECKER = "best:nodes=2500,hash=8,unshared=1000,deepen=100000"  # plain rollouts of one turn


def position(game: str, seed: int) -> View:
    """The start of a turn, from anywhere in a game between quick bots."""
    state, bot, starts = load(f"{game}:seed={seed}").start(), make_bot("best:nodes=1", seed), {}
    while state.actor is not None:
        view = state.view(state.actor)
        starts.setdefault(state._turn, view)
        state.play(bot.choose(view))
    return random.Random(seed).choice(list(starts.values()))


def claim(view: View, nodes: int, seed: int, keys: str) -> tuple[float, float]:
    """The search's `win`, and what a search of only the turn that it chose finds with other futures."""
    best = make_bot(f"best:nodes={nodes},hash=8{keys}", 2 * seed)._ask(Request(view)).candidates[0]
    check = search_start(make_bot(CHECKER + keys, 2 * seed + 1), Request(view), best.turn).candidates[0]
    return 100 * best.win, 100 * check.win


def mean_of(figures: Sequence[float], digits: int) -> str:
    return f"{fmean(figures):+.{digits}f} ± {1.96 * stdev(figures) / len(figures) ** 0.5:.{digits}f}"


def rise(figures: tuple[float, ...], firsts: tuple[float, ...]) -> tuple[str, str]:
    rises = [figure - first for figure, first in zip(figures, firsts, strict=True)]
    return f"{fmean(figures):.1f}%", mean_of(rises, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="coney")
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--raw", action="store_true", help="without the calibration")
    options = parser.parse_args()
    keys = ",calibrate=0" if options.raw else ""
    views = [position(options.game, 70_000 + seed) for seed in range(options.positions)]
    claims, checks = {}, {}
    print("| Nodes | Mean claim | Above the first row | Its turn, checked | Above the first row |")
    for nodes in BUDGETS:
        claims[nodes], checks[nodes] = zip(
            *(claim(view, nodes, n, keys) for n, view in enumerate(views)), strict=True
        )
        print_row(nodes, *rise(claims[nodes], claims[BUDGETS[0]]), *rise(checks[nodes], checks[BUDGETS[0]]))


if __name__ == "__main__":
    main()
