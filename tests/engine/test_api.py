"""What `kibitz.engine` exports beside games, hints and reviews."""

import subprocess
import sys

import pytest

from kibitz import engine
from kibitz.engine import KibitzError, board_text, load, parse_moves, read_game, undo, write_position
from tests.support import played, random_position


def test_every_export_can_be_imported():
    assert [getattr(engine, name).__name__ for name in engine.__all__] == engine.__all__


def test_words_and_tokens_give_tokens_and_play_nothing():
    state = load("pig").start()
    assert parse_moves(state, "ROLL, *5 hold") == ["roll", "*5", "hold"]
    assert parse_moves(load("connect-four").start().view(0), "column 4, column 2") == ["4", "2"]
    assert state.history == []
    with pytest.raises(KibitzError, match="jump"):
        parse_moves(state, "jump")


def test_tokens_run_on_past_what_a_seed_plays():
    assert parse_moves(load("leduc:seed=1").start(), "raise call raise") == ["raise", "call", "raise"]


def test_undo_counts_chance_only_where_it_was_entered():
    entered, seeded = played("pig", "roll *5 hold"), played("leduc:seed=1", "raise call")
    assert (undo(entered, 2).history, entered.history) == (["roll"], ["roll", "*5", "hold"])
    assert undo(entered, seat=0).history == ["roll", "*5"]
    earlier = undo(seeded)
    assert earlier.fen() == played("leduc:seed=1", "raise").fen()
    earlier.play("call")
    assert earlier.history == seeded.history


def test_undo_goes_back_to_the_position_that_a_history_starts_from():
    start = engine.from_fen(random_position("coney", 1).fen())
    (later := start.copy()).play(start.legal_moves()[0])
    assert undo(later).fen() == start.fen()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((played("pig", ""),), "nothing to undo"),
        ((played("pig", "roll"), 2), "only 1 move"),
        ((played("pig", "roll"), -1), "cannot be '-1'"),
        ((played("pig", "roll"), 1, 2), "no seat '2'"),
        ((played("pig", "roll").view(0),), "not a view"),
        ((played("leduc:seed=1", "raise").view(1).sample(1),), "sampled"),
    ],
)
def test_an_impossible_undo_is_refused(arguments, cause):
    with pytest.raises(KibitzError, match=cause):
        undo(*arguments)


def test_the_board_of_a_view_shows_no_other_hand_and_names_stay_text():
    state = load("coney:seed=1").start()
    card = state.to_dict()["p2"]["hand"][0]
    assert [card in board_text(each) for each in (state, state.view(1), state.view(0))] == [True, True, False]
    assert "[red]:smile:" in board_text(state, ["[red]:smile:", "Zoë"])


def test_a_position_that_is_written_reads_as_a_game_that_starts_there(tmp_path):
    state = random_position("white-castle", 2)
    write_position(state, tmp_path / "a.toml")
    assert read_game(tmp_path / "a.toml").replay().key == state.key


def test_hints_and_reviews_need_neither_numpy_nor_a_thread():
    script = """if True:
        import sys, threading
        sys.modules["numpy"] = threading.Thread.start = None
        from kibitz.engine import analyse, load, review
        state = load("floriferous:seed=1").start()
        analyse(state.view(0), nodes=50)
        state.play("r3")
        review(state, nodes=50)
    """
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).stderr == b""
