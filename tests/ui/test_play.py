from pathlib import Path

import pytest

from kibitz.bots import make_bot
from kibitz.engine import load
from kibitz.engine.formats.record import Record
from tests.support import FIXTURES, with_seed

X8 = FIXTURES / "floriferous-x8.kbz"
AGAINST_RANDOM = ("--against", "random", "--seat", 1, "--seed", 4)


@pytest.mark.parametrize("spec", ["floriferous:players=1", "white-castle", "coney", "leduc", "pig:target=10"])
def test_people_play_a_whole_game_and_get_the_score_sheet(kibitz, spec):
    state, bot, typed, viewer = load(with_seed(spec, 3)).start(), make_bot("greedy", seed=1), [], None
    while not state.is_over:
        if state.ruleset.core.has_secrets and state.actor != viewer:
            typed += [""] if viewer is None else ["", ""]
        viewer = state.actor
        typed.append(bot.choose(state.view(state.actor)))
        state.play(typed[-1])
    ran = kibitz("play", spec, *["--against", "human"] * (state.players > 1), "--seed", 3, typed=typed)
    assert Record.read("app/last-game.kbz").moves == state.history
    assert "total " + " ".join(map(str, state.scores)) in ran.said


def test_a_move_may_be_a_number_or_words_and_the_bots_reply_is_told(kibitz):
    ran = kibitz("play", "pig", *AGAINST_RANDOM, "--save", "a.kbz", typed=["2", "bank", "quit"])
    state = Record.read("a.kbz").replay()
    assert [move for move, seat in zip(state.history, state._actors, strict=True) if seat == 0] == [
        "hold"
    ] * 2
    assert "You: hold and bank 0 random:" in ran.said


def test_a_mistake_is_explained_and_the_game_goes_on(kibitz):
    ran = kibitz("play", "floriferous", *AGAINST_RANDOM, "--save", "a.kbz", typed=["r5", "undo", "r3"])
    assert "the garden has 3 rows" in ran.said
    assert "there is nothing to undo" in ran.said
    assert (ran.status, Record.read("a.kbz").moves[16]) == (0, "r3")


def test_undo_takes_back_the_reply_too_and_keeps_the_deal(kibitz):
    kibitz("play", "floriferous", *AGAINST_RANDOM, "--save", "a.kbz", typed=["r1", "undo"])
    assert Record.read("a.kbz").moves == load("floriferous:seed=4").start().history


def test_ok_plays_the_hinted_move(kibitz, monkeypatch):
    monkeypatch.setattr("kibitz.engine.analysis.hints.MOVETIME", 300)
    Path("a.kbz").write_text("game: connect-four\n4 1 4 1 4 2\n")
    ran = kibitz("play", "a.kbz", "--against", "random", typed=["ok", "hint", "ok"])
    assert "there is no hint for this position yet" in ran.said
    assert "Winner: You." in ran.said


def test_the_seat_is_random_unless_given(kibitz):
    openings = {kibitz("play", "pig", "--against", "random", "--seed", seed).said[:11] for seed in range(8)}
    assert openings == {"Pig: p1 You", "Pig: p1 ran"}


def test_it_asks_for_a_level_until_it_gets_one(kibitz):
    ran = kibitz("play", "pig", "--seat", 1, typed=["9", "2"])
    assert "'9' is not a level" in ran.said
    assert "p1 You, p2 level2" in ran.said


def test_a_game_that_was_not_saved_can_be_resumed_with_its_seats(kibitz):
    ran = kibitz("play", "connect-four", "--against", "random", "--seat", 2, typed=["4"])
    assert "p1 random, p2 You" in kibitz("play", ran.said.split()[-1]).said


def test_saving_keeps_a_persons_comments(kibitz):
    Path("a.kbz").write_text(
        "game: connect-four\np1: Zoë\np2: random\n4 4 # a strong start\n", encoding="utf-8"
    )
    kibitz("play", "a.kbz", typed=["3", "save"])
    assert "# a strong start" in Path("a.kbz").read_text(encoding="utf-8")
    assert Record.read("a.kbz").moves[:3] == ["4", "4", "3"]


def test_saving_over_another_file_keeps_a_copy(kibitz):
    Path("a.kbz").write_text("precious")
    ran = kibitz("play", "pig", *AGAINST_RANDOM, "--save", "a.kbz", typed=["hold"])
    assert Path("a.kbz.bak").read_text() == "precious"
    assert "a.kbz.bak" in ran.err


@pytest.mark.parametrize("command", ["play", "follow"])
def test_opening_a_file_never_starts_a_program(kibitz, command):
    Path("bot.py").write_text("open('started', 'w').close()")
    Path("a.kbz").write_text("game: pig\np1: Anna\np2: python:bot.py:Bot\n")
    assert "never starts a program" in kibitz(command, "a.kbz", typed=["hold"]).err
    assert not Path("started").exists()


def test_a_finished_record_shows_its_score_sheet(kibitz):
    assert "total 43 22" in kibitz("play", X8, "--against", "random").said


def test_a_stand_in_is_announced(kibitz):
    assert "stand-in" in kibitz("play", "floriferous:players=3", *AGAINST_RANDOM).err


def test_a_masked_record_is_played_on_with_a_deal_that_fits(kibitz):
    Path("a.kbz").write_text("game: leduc\n*Ks *?\n")
    kibitz("play", "a.kbz", *AGAINST_RANDOM, "--save", "b.kbz", typed=["call"])
    state = Record.read("b.kbz").replay()
    assert state._knows(1)
    assert "Ks" in state.view(0).fen()


def test_a_person_never_sees_the_bots_hand(kibitz):
    ran = kibitz("play", "coney", *AGAINST_RANDOM, "--save", "a.kbz", typed=["hint", "restock, gain-hh"] * 3)
    state = Record.read("a.kbz").replay()
    secret = set(state.to_dict()["p2"]["hand"]) - set(state.view(0).to_dict()["p2"]["hand"])
    assert secret
    assert not any(card in ran.out for card in secret)


def test_people_pass_the_terminal_without_seeing_each_others_hands(kibitz, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    typed = ["", "restock, gain-hh", "", ""]
    ran = kibitz("play", "coney", "--against", "human:Ben", "--seat", 1, "--seed", 4, typed=typed)
    hands = [load("coney:seed=4").start().to_dict()[seat]["hand"] for seat in ("p1", "p2")]
    screens = ran.out.split("\x1b[2J")
    shown = [[all(card in screen for card in hand) for hand in hands] for screen in screens]
    assert shown == [[False, False], [True, False], [False, True]]
    assert "Pass the terminal to Ben" in screens[2].split(hands[1][0])[0]


def test_a_long_menu_is_asked_in_two_steps(kibitz):
    state = load("white-castle:seed=4").start()
    while ":" not in state.legal_moves()[0]:
        state.play(state.legal_moves()[0])
    Record.from_state(state).write("a.kbz")
    ran = kibitz("play", "a.kbz", "--against", "random", "--save", "b.kbz", typed=["1", "2"])
    second = state.legal_moves()[1]
    before, after = ran.said.split("You> 1", 1)
    assert (state.describe(second) in before, state.describe(second) in after) == (False, True)
    assert Record.read("b.kbz").moves[state._length] == second


def test_words_that_fit_several_moves_list_them(kibitz):
    ran = kibitz("play", "coney", *AGAINST_RANDOM, "--save", "a.kbz", typed=["restock done done", "hay", "1"])
    assert "'hay' fits several: 1 gain-hh" in ran.said
    assert "gain-hh" in Record.read("a.kbz").moves
