"""`best` against `uct` with cards that its net has never seen: the built-in ones, with their parts shuffled.

python -m bench.other_cards [--games N]
"""

import argparse
import csv
import io
import random
import re
import tempfile
from pathlib import Path

from bench.matches import figure, print_row, report_of
from kibitz.cext.registry import ruleset_class

BOTS = ["best:turntime=5", "uct:turntime=5"]


def shuffled(text, pattern, rng):
    """The text with the matches of the pattern in another order."""
    parts = re.findall(pattern, text)
    rng.shuffle(parts)
    return re.sub(pattern, lambda _: parts.pop(), text)


def floriferous(text, rng):
    for pattern in (r'colour = "\w+"', r'bug = "\w+"', r"points = \d ", r"points = \[[\d, ]+\]"):
        text = shuffled(text, pattern, rng)
    return text


def white_castle(text, rng):
    light_box = r'(?<=\]", )"[\w+]+"'  # one that follows the dark box
    for pattern in (light_box, r'effect = "[^"]+"', r'gold = "\w+"'):
        text = shuffled(text, pattern, rng)
    return text


def coney(text, rng):
    header, *cards = csv.reader(line for line in text.splitlines() if not line.startswith("#"))
    rabbits = [card for card in cards if card[0].startswith("R")]
    for names in (["VP"], ["Cost"], ["Rules"], ["Trade"], ["When", "Ability", "Logo"]):
        columns = [header.index(name) for name in names]
        parts = rng.sample([[card[column] for column in columns] for card in rabbits], len(rabbits))
        for card, part in zip(rabbits, parts, strict=True):
            for column, value in zip(columns, part, strict=True):
                card[column] = value
    out = io.StringIO()
    csv.writer(out).writerows([header, *cards])
    return out.getvalue()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=2612)
    parser.add_argument("--jobs", default="2")
    options = parser.parse_args()
    for game, shuffle in {"floriferous": floriferous, "white-castle": white_castle, "coney": coney}.items():
        built_in = ruleset_class(game).cards_file
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, built_in.name)
            file.write_text(shuffle(built_in.read_text(encoding="utf-8"), random.Random(options.seed)))
            settings = ["--games", options.games, "--seed", options.seed, "--jobs", options.jobs]
            report = report_of("match", f"{game}:cards={file}", *BOTS, *settings)
        print_row(f"`{game}`", report["games"], figure(report["bots"][0], "win_share", 100, "%"))


if __name__ == "__main__":
    main()
