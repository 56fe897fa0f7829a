"""Plays the matches of docs/strength.md and prints its rows.

    python -m bench.strength [--out DIR] [WORD]...

Only rows whose label holds every WORD are played. With --out, a run that is stopped goes on from there.
"""

import argparse
from pathlib import Path

from bench.matches import figure, folder_for, print_row, report_of

BEST, UCT = "best:turntime=20", "uct:turntime=20"
GAMES = ["white-castle", "floriferous", "coney"]
THREADED = [  # the larger budgets are those at which a thread keeps to a child, or has several lanes
    *(("white-castle", bot) for bot in ("best:nodes=200", "best:nodes=1000", "uct:nodes=1000")),
    *(("floriferous", bot) for bot in ("best:nodes=200", "best:nodes=1000", "uct:nodes=50000")),
    *(("coney", bot) for bot in ("best:nodes=100", "best:nodes=1000", "uct:nodes=2000")),
    ("connect-four", "uct:nodes=20000"),
    ("pig", "uct:nodes=50000"),
    ("leduc", "uct:nodes=20000"),
]
ROWS = [  # game, bots, games
    *((game, [BEST, UCT], 400) for game in GAMES),
    ("coney", [BEST, "greedy"], 400),
    ("floriferous", ["best:turntime=2", "uct:turntime=100"], 400),
    ("white-castle:players=1,rival=hard", [BEST], 400),
    ("floriferous:players=1", [BEST], 400),
    ("white-castle", ["best:turntime=1000"] * 2, 50),
    ("white-castle", ["best:turntime=100,aim=points"] * 2, 50),
    ("white-castle", ["best:nodes=100,aim=points", "best:nodes=100"], 400),
    *((game, [BEST, "best:turntime=2"], 400) for game in GAMES),
    *((f"{game}:players={seats}", [BEST] + [UCT] * (seats - 1), 400) for game in GAMES for seats in (3, 4)),
    *((game, [f"{bot},threads=2", bot], 200) for game, bot in THREADED),
    ("floriferous", ["uct:nodes=1000", "random"], 400),
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--out", type=Path)
    parser.add_argument("--games", type=int, help="play this many games a row instead")
    parser.add_argument("--seed", default="2612")
    parser.add_argument("--jobs", default="2")
    options = parser.parse_args()
    print("| Game | Bots | Games | First bot's wins | Its mean score |\n|---|---|--:|--:|--:|")
    for game, bots, games in ROWS:
        label = " ".join([game, *bots])
        if not all(word in f" {label} " for word in options.words):
            continue
        settings = ["--games", options.games or games, "--seed", options.seed, "--jobs", options.jobs]
        settings += ["--out", folder_for(options.out, label)] if options.out else []
        report = report_of("match", game, *bots, *settings)
        first = report["bots"][0]
        figures = figure(first, "win_share", 100, "%"), figure(first, "mean_score")
        print_row(f"`{game}`", f"`{' '.join(bots)}`", report["games"], *figures)


if __name__ == "__main__":
    main()
