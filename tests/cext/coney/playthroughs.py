"""Checksums of seeded random games, to compare this version with the first release.

The release wrote tests/fixtures/coney-playthroughs-1.json, by `python -m tests.cext.coney.playthroughs`.
"""

import json
import random
import sys
import zlib
from pathlib import Path

from kibitz.engine import load

FIXTURES = Path(__file__).parents[2] / "fixtures"
WIDE_DECK = FIXTURES / "coney-deck-1.csv"  # uses all of the first release's vocabulary
RELEASED_INPUTS = 2310
GAMES = [
    ("players=2", None),
    ("players=2", None),
    ("players=3,reserve=2", None),
    ("players=4", None),
    ("players=2", WIDE_DECK),
    ("players=2", WIDE_DECK),
    ("players=3", WIDE_DECK),
    ("players=4,reserve=2", WIDE_DECK),
]


def checksums(number, more_options=""):
    options, deck = GAMES[number]
    game = load(f"coney:{options},seed={number}{more_options}" + (f",cards={deck}" if deck else ""))
    state, rng = game.start(), random.Random(number)
    sums = dict.fromkeys(("moves", "positions", "inputs"), 0)
    while not state.is_over:
        moves, view = state.legal_moves(), state.view(rng.randrange(state.players))
        inputs = [
            each.observation()[:RELEASED_INPUTS].nonzero()[0] for each in (view, state.view(state.actor))
        ]
        found = {
            "moves": moves,
            "positions": [each.fen().split()[1:] for each in (state, view)],
            "inputs": [each.tolist() for each in inputs],
        }
        sums = {name: zlib.crc32(json.dumps(found[name]).encode(), sums[name]) for name in sums}
        move = rng.choice(moves)
        state.play(rng.choice(moves) if move in ("trade", "done", "restock") else move)
    return sums | {"scores": state.scores}


if __name__ == "__main__":
    sys.stdout.write("[\n" + ",\n".join(json.dumps(checksums(n)) for n in range(len(GAMES))) + "\n]\n")
