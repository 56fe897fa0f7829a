"""What a player reads."""

import io

import pytest
from rich.console import Console

from kibitz.engine import KibitzError
from tests.cext.floriferous.tables import X8, X8_DEALT
from tests.support import played


def test_a_pick_says_what_it_brings():
    state = played("floriferous", X8_DEALT)
    assert [state.describe(move) for move in state.legal_moves()] == [
        "take the white daisy with a butterfly",
        "take the orange poppy, and its stone",
        "take the same colour desire (1/2/4/7 for 2 to 5)",
    ]


@pytest.mark.parametrize(
    ("length", "move", "reason"),
    [
        (17, "r2", "the card in row 2 of column 1 is taken"),
        (16, "r4", "the garden has 3 rows"),
        (5, "*F02", "the white daisy with a butterfly has already come up"),
        (5, "*D01", "cannot be the card in row 1, column 5"),
    ],
)
def test_a_refusal_gives_the_reason(length, move, reason):
    with pytest.raises(KibitzError, match=reason):
        played("floriferous", X8[:length]).play(move)


def test_the_picture_shows_the_actor_the_garden_and_the_collections():
    state, console = played("floriferous", X8[:44]), Console(file=io.StringIO(), width=80)
    console.print(state.ruleset.render(state._data, ["Ann", "Bo"]))
    picture = console.file.getvalue()
    for part in ("Ann (p1) to choose", "orange daisy ●", "face down", "claimed for 5", "2 per daisy (2)"):
        assert part in picture
