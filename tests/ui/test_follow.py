from pathlib import Path

import pytest

from kibitz.bots import make_bot
from kibitz.engine import load
from kibitz.engine.analysis.move_log import move_log
from kibitz.engine.follow.matching import first_clause
from kibitz.engine.formats.record import Record
from tests.support import FIXTURES, with_seed

X8_IN_WORDS = """\

tulip tulip daisy, poppy daisy beetle, lily poppy moth
white daisy butterfly, ?, purple mum, ?, mum arrangement
orange poppy, white lily beetle, white mum ladybug, S2, purple daisy
same colour, pink, daisy, orange, poppy
poppy, same colour, lily, pink, daisy, white mum, orange, sculpture, daisy, arrangement
yellow lily, purple lily, purple tulip ladybug
orange daisy, white tulip bee, daisy arrangement, sculpture, white tulip
same bug, ladybug, beetle, different types, bee
2 1
face down, lily arrangement, sculpture
arrangement, lily, ladybug, tulip, daisy, bug
F39 F46 F44 F03 F25 S5 S4 A5 D06 D10 D07 D15 D20
r2 r3 r3 r1 orange lily butterfly, r1 r2 r3 r1, purple lily bee, r2 r1"""


def test_example_x8_is_entered_in_words(kibitz):
    ran = kibitz("follow", "floriferous", "--save", "a.kbz", typed=X8_IN_WORDS.splitlines())
    assert Record.read("a.kbz") == Record.read(FIXTURES / "floriferous-x8.kbz")
    assert "Hint for you" in ran.said
    assert "total 43 22" in ran.said


def spoken(view):
    """A line for each turn or deal: decisions by their first clause, and without what goes without saying."""
    for turn in move_log(view):
        pairs = zip(turn.moves, turn.phrases, strict=True)
        told = [(move, text) for move, text in pairs if move not in ("*?", "*rival", "?")]
        if told:
            yield ", ".join(move if move.startswith("*") else first_clause(text) for move, text in told)


@pytest.mark.parametrize("spec", ["white-castle", "white-castle:players=1", "coney", "floriferous:players=1"])
def test_a_whole_game_is_entered_turn_by_turn(kibitz, spec):
    state, bot = load(with_seed(spec, 2)).start(), make_bot("greedy", seed=1)
    while not state.is_over:
        state.play(bot.choose(state.view(state.actor)))
    ran = kibitz("follow", spec, "--no-hints", "--save", "a.kbz", typed=spoken(state.view(0)))
    assert Record.read("a.kbz").moves == state.view(0).history
    assert "total " + " ".join(map(str, state.scores)) in ran.said


def test_the_stone_cells_are_confirmed_once_and_can_be_changed(kibitz):
    typed = ["r9c9", "R1C1, r3c2", "B1"]
    first = kibitz("follow", "floriferous:players=3", "--save", "a.kbz", typed=typed)
    assert "stones lie on r2c2 r2c4 r3c1 r3c3 r3c5" in first.said
    assert Record.read("a.kbz") == Record("floriferous:players=3,stones=r1c1+r3c2", ["*B1"])
    assert "stones lie" not in kibitz("follow", "a.kbz").said


def test_every_entry_is_saved_and_the_game_resumes(kibitz):
    kibitz("follow", "pig", "--no-hints", typed=["roll 4", "hold"])
    (saved,) = Path().glob("pig-*.kbz")
    kibitz("follow", saved, "--no-hints", typed=["roll 2", "undo", "roll 3 hold"])
    assert Record.read(saved).replay().scores == [4, 3]


def test_a_position_file_is_followed_without_being_overwritten(kibitz):
    text = (FIXTURES / "floriferous-day2.toml").read_text()
    Path("table.toml").write_text(text)
    ran = kibitz("follow", "table.toml", "--no-hints", typed=["set", "set p2.stones = 1", "sculpture"])
    assert "p2.stones 2" in ran.said
    assert Path("table.toml").read_text() == text
    record = Record.read("table.kbz")
    assert (record.moves, record.replay().to_dict()["p2"]["stones"]) == (["r2"], 1)


def test_a_bot_announces_its_moves_and_undo_goes_back_past_them(kibitz):
    ran = kibitz("follow", "connect-four", "--bot", "p2=random", "--save", "a.kbz", typed=["4", "undo", "3"])
    moves = Record.read("a.kbz").moves
    assert (moves[0], len(moves)) == ("3", 2)
    assert f"Move for random: drop a disc in column {moves[1]}" in ran.said
    assert "Hint" not in ran.said


def test_a_bots_cards_are_entered_and_the_others_stay_hidden(kibitz):
    typed = ["R01 R02 R03 R04", "R10 R20 R30"]
    kibitz("follow", "coney", "--bot", "p2=random", "--save", "a.kbz", typed=typed)
    assert Record.read("a.kbz").moves == ["*?"] * 4 + [f"*{card}" for card in " ".join(typed).split()]


def test_a_card_that_was_entered_wrongly_is_set_right_in_a_hand(kibitz):
    typed = ["R01 R02 R03 R04", "R10 R20 R30", "set p1.hand -= R02; p1.hand += R50", "discard R50"]
    kibitz("follow", "coney", "--no-hints", "--save", "a.kbz", typed=typed)
    assert Record.read("a.kbz").replay().to_dict()["discards"] == ["R50"]


def test_your_seat_is_remembered(kibitz):
    kibitz("follow", "pig", "--me", "p2", "--save", "a.kbz", typed=["roll 4"])
    assert "Pig: p1, p2 You." in kibitz("follow", "a.kbz").said


def test_a_hand_written_record_is_kept_when_undo_shortens_it(kibitz):
    text = "game: pig\nroll *4 # what a start\n"
    Path("a.kbz").write_text(text)
    kibitz("follow", "a.kbz", "--no-hints", typed=["undo"])
    assert (Record.read("a.kbz").moves, Path("a.kbz.bak").read_text()) == (["roll"], text)


def test_the_position_can_be_corrected_in_an_editor(kibitz, monkeypatch):
    monkeypatch.setattr("click.edit", lambda text, extension: text.replace("pot = 4", "pot = 5"))
    kibitz("follow", "pig", "--no-hints", "--save", "a.kbz", typed=["roll 4", "edit", "hold"])
    assert Record.read("a.kbz").replay().scores == [5, 0]


def test_taking_another_seat_leaves_one_seat_called_me(kibitz):
    kibitz("follow", "pig", "--me", "p1", "--save", "my game.kbz", typed=["roll 4"])
    ran = kibitz("follow", "my game.kbz", "--me", "p2", typed=["roll 5"])
    assert Record.read("my game.kbz").names == {1: "me"}
    assert 'kibitz follow "my game.kbz"' in ran.said


def test_fix_corrects_an_entry_of_the_log_and_asks_about_what_no_longer_fits(kibitz):
    typed = ["roll 4 hold", "roll 5 hold", "fix 2 1", "drop", "undo", "redo", "log", "fix 99 1", "fix"]
    ran = kibitz("follow", "pig", "--save", "a.kbz", "--no-hints", typed=typed)
    assert Record.read("a.kbz").moves == ["roll", "*1", "roll", "*5", "hold"]
    assert "This entry no longer fits" in ran.said
    assert "Taken back: dropping “hold and bank 4”" in ran.said
    assert "(corrected; it was: roll a 4)" in ran.said
    assert "there is no entry 99" in ran.said + ran.err
