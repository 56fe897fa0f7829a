"""What a full table costs: the first move of a search in too little memory, against one in enough.

    python -m bench.full_table [GAME] [--positions N]

The small table overflows as often as the default one does in half a minute of The White Castle. The last row
has the nodes that the small table holds, and so stands for a search that stops when its memory is full.
"""

import argparse
from functools import cache
from itertools import count, islice
from statistics import fmean, stdev

from bench.matches import print_row
from bench.optimism import position
from kibitz.bots import make_bot
from kibitz.bots.base import Request
from kibitz.engine import View
from kibitz.engine.analysis.ranking import search_start

SEARCHES = ("nodes=8000,hash=32", "nodes=8000,hash=1", "nodes=1000,hash=32")
JUDGE = "best:nodes=20000,hash=64,calibrate=0"  # of one move alone


def is_open(view: View) -> bool:
    return 0.15 < make_bot("best:nodes=20,hash=1", 1)._ask(Request(view)).candidates[0].win < 0.85


def gains(view: View, seed: int) -> list[float]:
    """Of each search's move over the first one's, in points of win chance."""

    @cache
    def judged(move: str) -> float:
        return 100 * search_start(make_bot(JUDGE, 2 * seed + 1), Request(view), (move,)).candidates[0].win

    moves = [make_bot(f"best:{search}", 2 * seed).choose(view) for search in SEARCHES]
    return [0 if move == moves[0] else judged(move) - judged(moves[0]) for move in moves]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="white-castle")
    parser.add_argument("--positions", type=int, default=400)
    options = parser.parse_args()
    views = islice(
        filter(is_open, (position(options.game, seed) for seed in count(80_000))), options.positions
    )
    columns = zip(*(gains(view, seed) for seed, view in enumerate(views)), strict=True)
    print(f"| Search | Its move, against that of `{SEARCHES[0]}` |\n|---|--:|")
    for search, found in list(zip(SEARCHES, columns, strict=True))[1:]:
        print_row(f"`{search}`", f"{fmean(found):+.2f} ± {1.96 * stdev(found) / len(found) ** 0.5:.2f}")


if __name__ == "__main__":
    main()
