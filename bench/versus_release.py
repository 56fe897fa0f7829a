"""`best` against that of Kibitz 0.1.0, which plays as a `ugi:` entrant with the same time for each turn.

    python -m bench.versus_release PATH_TO_ITS_KIBITZ_UGI [WORD]... [--games N] [--adapt MINUTES]

Only rows whose label holds every WORD are played. The rival knows only `hutch=self` and `win-ties=share`.
"""

import argparse
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.matches import figure, print_row, report_of
from kibitz.cext.coney.ruleset import Coney

RULES = {"white-castle": "", "coney": ",hutch=self", "floriferous": ",win-ties=share"}
DECKS = range(1, 6)  # training takes its seeds from 2**32 on
ROWS = [  # game, players, generated deck, ms for a turn
    *((game, players, None, 20) for game in RULES for players in (2, 3, 4)),
    ("white-castle", 1, None, 20),
    ("floriferous", 1, None, 20),
    ("white-castle", 2, None, 200),
    *(("coney", 2, deck, 20) for deck in DECKS),
]


def rival(program: Path, turntime: int) -> str:
    """The runner gives an engine its time by the decision, so `sed` rewrites each `go`."""
    edits = f"s/^go.*/go turntime {turntime}/; s/,hutch=self//"
    return "ugi:" + shlex.join(["sh", "-c", f"sed -u {shlex.quote(edits)} | {shlex.quote(str(program))}"])


def adapted(spec: str, folder: str, minutes: str, jobs: str) -> str:
    """The key for `best` to play with a net that has practised with the deck."""
    options = "--from", "best", "--minutes", minutes, "--jobs", jobs, "--out", f"{folder}/run"
    subprocess.run(
        [sys.executable, "-m", "kibitz.ui", "train", spec, *options], check=True, capture_output=True
    )
    return f",weights={folder}/run/weights.msgpack"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--games", default="1000")
    parser.add_argument("--seed", default="2912")
    parser.add_argument("--jobs", default="2")
    parser.add_argument("--adapt", metavar="MINUTES", help="first train on each generated deck for so long")
    options = parser.parse_args()
    print("| Row | Games | `best` wins | Its lead | Its score |\n|---|--:|--:|--:|--:|")
    for game, players, deck, turntime in ROWS:
        label = f"{game} {players}p {turntime}ms {f'deck{deck}' if deck else 'built-in'}"
        if not all(word in label for word in options.words):
            continue
        with TemporaryDirectory() as folder:
            spec = f"{game}:players={players}{RULES[game]}"
            if (game, players) == ("white-castle", 1):
                spec += ",rival=hard"
            if deck:
                Path(folder, "deck.csv").write_text(Coney.generated_cards(deck, basic=True), encoding="utf-8")
                spec += f",cards={folder}/deck.csv"
            best = f"best:turntime={turntime}"
            if deck and options.adapt:
                best += adapted(spec, folder, options.adapt, options.jobs)
            bots = best, *[rival(options.program, turntime)] * max(1, players - 1)
            settings = "--games", options.games, "--seed", options.seed, "--jobs", options.jobs, "--no-luck"
            report = report_of("match", spec, *bots, *settings)
        first = report["bots"][0]
        figures = (
            figure(first, "win_share", 100, "%"),
            figure(first, "score_lead"),
            figure(first, "mean_score"),
        )
        print_row(label, report["games"], *figures)


if __name__ == "__main__":
    main()
