"""Rates the levels in one round robin, with `level1` as zero and `greedy` for scale.

python -m bench.levels GAME --out DIR [--games N]
"""

import argparse
import json
from pathlib import Path

from bench.matches import folder_for, print_row, report_of
from kibitz.bots.levels import LEVELS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--games", type=int, default=20, help="for each pair")
    parser.add_argument("--seed", type=int, default=2612)
    parser.add_argument("--jobs", default="2")
    options = parser.parse_args()
    plan = {"game": options.game, "bots": [*LEVELS, "greedy"], "anchor": LEVELS[0]}
    plan |= {"games": options.games, "seed": options.seed}
    folder = folder_for(options.out, f"levels {options.game}")
    options.out.mkdir(parents=True, exist_ok=True)
    file = folder.with_suffix(".toml")
    file.write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in plan.items()))
    for bot in report_of("tournament", file, "--out", folder, "--jobs", options.jobs)["bots"]:
        low, high = bot["elo_ci"]
        print_row(bot["name"], f"{bot['elo']:.0f} ± {(high - low) / 2:.0f}")


if __name__ == "__main__":
    main()
