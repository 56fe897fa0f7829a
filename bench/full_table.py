"""What a full table costs: a search in too little memory, against the same search in enough.

    python -m bench.full_table [GAME] [--positions N]

The small table overflows as often as the default one does in half a minute of The White Castle. The last row
has the nodes that the small table holds, and so stands for a search that stops when its memory is full.
"""

import argparse
from functools import cache
from itertools import count, islice

from bench.matches import print_row
from bench.optimism import mean_of, position
from kibitz.bots import make_bot
from kibitz.bots.analysis import Candidate
from kibitz.bots.base import Request
from kibitz.engine import View
from kibitz.engine.analysis.ranking import search_start

SEARCHES = ("nodes=8000,hash=32", "nodes=8000,hash=1", "nodes=4000,hash=32", "nodes=1000,hash=32")
JUDGE = "best:nodes=20000,hash=64,calibrate=0"  # of one move alone
LONG = "nodes=48000,hash=128"


def is_open(view: View) -> bool:
    return 0.15 < make_bot("best:nodes=20,hash=1", 1)._ask(Request(view)).candidates[0].win < 0.85


def first_move(view: View, search: str, seed: int) -> Candidate:
    return make_bot(f"best:{search},calibrate=0", seed)._ask(Request(view)).candidates[0]


def losses(view: View, seed: int) -> list[tuple[float, float]]:
    """Of each search against the first one, in points of win chance: how much worse its move is, and how much
    further its `win` is from that of a long search."""

    @cache
    def judged(move: str) -> float:
        return search_start(make_bot(JUDGE, 2 * seed + 1), Request(view), (move,)).candidates[0].win

    truth = first_move(view, LONG, 2 * seed + 1).win
    first, *others = (first_move(view, search, 2 * seed) for search in SEARCHES)
    return [
        (
            0 if other.move == first.move else 100 * (judged(first.move) - judged(other.move)),
            100 * (abs(other.win - truth) - abs(first.win - truth)),
        )
        for other in others
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="white-castle")
    parser.add_argument("--positions", type=int, default=400)
    options = parser.parse_args()
    views = islice(
        filter(is_open, (position(options.game, seed) for seed in count(80_000))), options.positions
    )
    rows = zip(*(losses(view, seed) for seed, view in enumerate(views)), strict=True)
    print(f"| Against `{SEARCHES[0]}` | Its move loses | Its `win` is further off by |\n|---|--:|--:|")
    for search, found in zip(SEARCHES[1:], rows, strict=True):
        print_row(f"`{search}`", *(mean_of(column, 2) for column in zip(*found, strict=True)))


if __name__ == "__main__":
    main()
