"""Plays the matches of docs/strength.md and prints its rows.

    python -m bench.strength [--out DIR] [WORD]...

Only rows whose label holds every WORD are played. With --out, a run that is stopped goes on from there.
"""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path

BEST, UCT = "best:turntime=20", "uct:turntime=20"
GAMES = ["white-castle", "floriferous", "coney"]
ROWS = [  # game, bots, games
    *((game, [BEST, UCT], 400) for game in GAMES),
    ("coney", [BEST, "greedy"], 400),
    ("floriferous", ["best:turntime=2", "uct:turntime=100"], 400),
    ("white-castle:players=1,rival=hard", [BEST], 400),
    ("floriferous:players=1", [BEST], 400),
    ("white-castle", ["best:turntime=1000"] * 2, 50),
    *((game, [BEST, "best:turntime=2"], 400) for game in GAMES),
    *((f"{game}:players={seats}", [BEST] + [UCT] * (seats - 1), 400) for game in GAMES for seats in (3, 4)),
]


def figure(bot, key, scale=1, unit=""):
    if bot[key] is None:
        return ""
    low, high = (scale * end for end in bot[f"{key}_ci"])
    return f"{scale * bot[key]:.1f}{unit} ({low:.1f}–{high:.1f})"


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
        command = [sys.executable, "-m", "kibitz.ui", "match", game, *bots, "--json", "--seed", options.seed]
        command += ["--games", str(options.games or games), "--jobs", options.jobs]
        command += ["--out", str(options.out / re.sub(r"\W+", "-", label))] if options.out else []
        report = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        first = report["bots"][0]
        cells = [f"`{game}`", f"`{' '.join(bots)}`", str(report["games"])]
        cells += [figure(first, "win_share", 100, "%"), figure(first, "mean_score")]
        print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
