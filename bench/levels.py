"""Rates the levels, with `level1` as zero and `greedy` for scale.

    python -m bench.levels GAME --out DIR [--games N] [--top-games N]

All but the last play one round robin. The last is far slower, so it plays only the level below it.
"""

import argparse
import json
from pathlib import Path

from bench.matches import folder_for, print_row, report_of
from kibitz.bots.levels import LEVELS


def rating(bot):
    low, high = bot["elo_ci"]
    return f"{bot['elo']:.0f} ± {(high - low) / 2:.0f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--games", type=int, default=60, help="for each pair of the round robin")
    parser.add_argument("--top-games", type=int, default=60, help="for the last level")
    parser.add_argument("--seed", type=int, default=2612)
    parser.add_argument("--jobs", default="2")
    options = parser.parse_args()
    *lower, top = LEVELS
    plan = {"game": options.game, "bots": [*lower, "greedy"], "anchor": lower[0]}
    plan |= {"games": options.games, "seed": options.seed}
    folder = folder_for(options.out, f"levels {options.game}")
    options.out.mkdir(parents=True, exist_ok=True)
    file = folder.with_suffix(".toml")
    file.write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in plan.items()))
    for bot in report_of("tournament", file, "--out", folder, "--jobs", options.jobs)["bots"]:
        print_row(bot["name"], rating(bot))
    settings = ["--games", options.top_games, "--seed", options.seed, "--jobs", options.jobs]
    settings += ["--out", folder_for(options.out, f"{top} {options.game}")]
    match = report_of("match", options.game, top, lower[-1], *settings)
    print_row(f"{top} over {lower[-1]}", rating(match["bots"][0]))


if __name__ == "__main__":
    main()
