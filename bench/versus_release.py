"""`best` against that of Kibitz 0.1.0, which plays as a `ugi:` entrant with the same time for each turn.

    python -m bench.versus_release PATH_TO_ITS_KIBITZ_UGI [--games N] [WORD]...

Only rows whose label holds every WORD are played. The rival knows only `hutch=self` and `win-ties=share`.
"""

import argparse
import shlex
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.matches import figure, print_row, report_of
from kibitz.cext.coney.ruleset import Coney

RULES = {"white-castle": "", "coney": ",hutch=self", "floriferous": ",win-ties=share"}
DECKS = range(1, 6)  # training takes its seeds from 2**32 on
ROWS = [  # game, players, generated deck, ms for a turn
    *((game, players, None, 20) for game in RULES for players in (2, 3, 4)),
    ("white-castle", 1, None, 20),
    ("white-castle", 2, None, 200),
    *(("coney", 2, deck, 20) for deck in DECKS),
]


def rival(program: Path, turntime: int) -> str:
    """The runner gives an engine its time by the decision, so `sed` rewrites each `go`."""
    edits = f"s/^go.*/go turntime {turntime}/; s/,hutch=self//"
    return "ugi:" + shlex.join(["sh", "-c", f"sed -u {shlex.quote(edits)} | {shlex.quote(str(program))}"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--games", default="1000")
    parser.add_argument("--seed", default="2912")
    parser.add_argument("--jobs", default="2")
    options = parser.parse_args()
    print("| Row | Games | `best` wins | Its lead |\n|---|--:|--:|--:|")
    for game, players, deck, turntime in ROWS:
        label = f"{game} {players}p {turntime}ms {f'deck{deck}' if deck else 'built-in'}"
        if not all(word in label for word in options.words):
            continue
        with TemporaryDirectory() as folder:
            spec = f"{game}:players={players}{RULES[game]}" + ",rival=hard" * (players == 1)
            if deck:
                Path(folder, "deck.csv").write_text(Coney.generated_cards(deck, basic=True), encoding="utf-8")
                spec += f",cards={folder}/deck.csv"
            bots = f"best:turntime={turntime}", *[rival(options.program, turntime)] * max(1, players - 1)
            settings = "--games", options.games, "--seed", options.seed, "--jobs", options.jobs, "--no-luck"
            report = report_of("match", spec, *bots, *settings)
        first = report["bots"][0]
        print_row(label, report["games"], figure(first, "win_share", 100, "%"), figure(first, "score_lead"))


if __name__ == "__main__":
    main()
