import pytest

from kibitz.engine import KibitzError, from_fen, load
from tests.support import played, random_game

pytestmark = pytest.mark.checked


def has_line(columns, disc):
    cells = {(x, y) for x, column in enumerate(columns) for y, found in enumerate(column) if found == disc}
    steps = [(0, 1), (1, 0), (1, 1), (1, -1)]
    return any(all((x + i * dx, y + i * dy) in cells for i in range(4)) for x, y in cells for dx, dy in steps)


def test_perft_gives_the_published_counts():
    state = load("connect-four").start()
    counts = [state.ruleset.core.perft(state._data, depth) for depth in range(9)]
    assert counts == [1, 7, 49, 343, 2401, 16807, 117649, 823536, 5673234]


def test_a_game_ends_exactly_with_four_in_a_line_or_a_full_board():
    for seed in range(30):
        for state in random_game("connect-four", seed):
            columns = state.to_dict()["columns"]
            wins = [int(has_line(columns, disc)) for disc in "xo"]
            assert state.scores == wins
            assert from_fen(state.fen()).key == state.key
            assert state.is_over == (any(wins) or len(state.history) == 42)


def test_a_full_board_without_a_line_is_a_draw():
    state = played("connect-four", list("656173566152215676422337377473141445425321"))
    assert not any(has_line(state.to_dict()["columns"], disc) for disc in "xo")
    assert (state.is_over, state.win_shares) == (True, [0.5, 0.5])


def test_a_full_column_takes_no_disc():
    assert played("connect-four", list("444444")).legal_moves() == list("123567")


def test_transposed_moves_meet_and_swapped_colours_do_not():
    assert played("connect-four", list("1234")).key == played("connect-four", list("3412")).key
    assert played("connect-four", list("1234")).key != played("connect-four", list("2143")).key


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ("xx,-,-,-,-,-,-", "as many discs"),
        ("xxxx,ooo,o,-,-,-,-", "after the game was won"),
        ("xxxxox,ooo,o,-,-,-,-", "after the game was won"),
        ("xxxx,ooo,-,oo,-,oo,xxxx", "after the game was won"),
        ("ox,-,-,-,-,-,-", "no order of turns"),
        ("x.o,-,-,-,-,-,-", "column 1 cannot be 'x.o'"),
        ("x,o", "has 2 entries"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(columns, cause):
    with pytest.raises(KibitzError, match=cause):
        from_fen(f"connect-four columns=[{columns}]")
