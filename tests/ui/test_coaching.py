"""The tutor in the terminal, and the command that mines puzzles."""

from pathlib import Path

import pytest

from kibitz.engine.coach.puzzles import parse
from kibitz.engine.formats.record import Record
from tests.engine.coach.endings import decisive


@pytest.fixture
def last_move(kibitz):
    """Plays the last decision of a game with these lines. Gives what ran, and the moves that were made."""
    _, state, _, _ = decisive()

    def play(*typed, tutor=True):
        Record.from_state(state, ["human:Ann", "human:Ben"]).write("a.kbz")
        ran = kibitz("play", "a.kbz", "--save", "a.kbz", *["--tutor"] * tutor, typed=typed)
        return ran, Record.read("a.kbz").moves[len(state.history) :]

    return play


def test_the_tutor_is_off_unless_it_is_asked_for(last_move):
    *_, loses = decisive()
    ran, made = last_move(loses, tutor=False)
    assert made == [loses] and "Tutor" not in ran.said
    assert last_move("tutor", loses, "", tutor=False)[1] == []
    assert last_move("tutor off", loses)[1] == [loses]


def test_one_may_see_why_and_think_again(last_move):
    _, state, wins, loses = decisive()
    ran, made = last_move(loses, "what?", "w", "", wins)
    assert made == [wins]
    assert "is a blunder, and loses 100.0%" in ran.said
    assert f"Better: {state.describe(wins)}" in ran.said


def test_one_may_play_on(last_move):
    *_, loses = decisive()
    assert last_move(loses, "Play on")[1] == [loses]


def test_a_wrong_setting_is_named(last_move):
    assert "the tutor cannot be 'loud'" in last_move("tutor loud")[0].said


def test_puzzles_are_written_with_the_command_that_makes_them_again(kibitz):
    assert kibitz("puzzles", "floriferous", "--count", 2, "--nodes", 100, "--out", "a.toml").status == 0
    file = parse(Path("a.toml").read_text())
    kibitz(*file.command.split()[1:], "--out", "b.toml")
    assert len(file.puzzle) == 2 and Path("b.toml").read_text() == Path("a.toml").read_text()


def test_mining_refuses_a_game_without_an_opponent_and_a_file_of_another_kind(kibitz):
    Path("notes.toml").write_text("mine = 1")
    assert "would be lost" in kibitz("puzzles", "coney", "--out", "notes.toml").err
    assert "an opponent" in kibitz("puzzles", "floriferous:players=1", "--out", "a.toml").err
    assert not Path("a.toml").exists()
