"""One playthrough of each game, in which a change to the rules shows as a readable diff.

After a change that is meant, run with KIBITZ_UPDATE_GOLDEN=1 and read the diff.
"""

import os
import zlib
from pathlib import Path

import pytest

from kibitz.cext.registry import game_names
from kibitz.engine import load

GOLDEN = Path(__file__).parents[1] / "golden"


def playthrough(name):
    state, lines = load(name).start(), []
    while not state.is_over:
        if state.is_chance:
            move = state._dealt(1)
            lines.append(f"   {move}: {state.describe(move)}")
        else:
            moves = state.legal_moves()
            move = moves[zlib.crc32(str(len(lines)).encode()) % len(moves)]
            lines.append(f"p{state.actor + 1} {move}: {state.describe(move)}  [of {' '.join(moves)}]")
        state.play(move)
    return "\n".join([*lines, *map(str, state.score_sheet()), state.fen(), ""])


@pytest.mark.parametrize("name", game_names())
def test_the_playthrough_is_unchanged(name):
    path = GOLDEN / f"{name}.txt"
    if os.environ.get("KIBITZ_UPDATE_GOLDEN"):
        path.write_text(playthrough(name), encoding="utf-8")
    elif not path.exists():
        pytest.skip(f"{name} has no playthrough yet: write it with KIBITZ_UPDATE_GOLDEN=1")
    assert playthrough(name) == path.read_text(encoding="utf-8")
