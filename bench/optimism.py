"""Whether a longer search promises more: the mean `win` of the best move in the same positions, by nodes.

python -m bench.optimism [GAME] [--positions N]
"""

import argparse
import random
from statistics import fmean, stdev

from bench.matches import print_row
from kibitz.bots import make_bot
from kibitz.bots.base import Request
from kibitz.engine import View, load

BUDGETS = (100, 1000, 10_000)


def position(game: str, seed: int) -> View:
    """The start of a turn, from anywhere in a game between quick bots."""
    state, bot, starts = load(f"{game}:seed={seed}").start(), make_bot("best:nodes=1", seed), {}
    while state.actor is not None:
        view = state.view(state.actor)
        starts.setdefault(state._turn, view)
        state.play(bot.choose(view))
    return random.Random(seed).choice(list(starts.values()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="coney")
    parser.add_argument("--positions", type=int, default=200)
    options = parser.parse_args()
    views = [position(options.game, 70_000 + seed) for seed in range(options.positions)]
    claims = {}
    print("| Nodes | Mean claim | Above the first row |\n|--:|--:|--:|")
    for nodes in BUDGETS:
        bot = make_bot(f"best:nodes={nodes},hash=32", 1)
        claims[nodes] = [100 * bot._ask(Request(view)).candidates[0].win for view in views]
        rises = [claim - first for claim, first in zip(claims[nodes], claims[BUDGETS[0]], strict=True)]
        margin = 1.96 * stdev(rises) / len(rises) ** 0.5
        print_row(nodes, f"{fmean(claims[nodes]):.1f}%", f"{fmean(rises):+.1f} ± {margin:.1f}")


if __name__ == "__main__":
    main()
