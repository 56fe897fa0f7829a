import copy
import pickle

import pytest

from kibitz.engine import KibitzError, State, from_fen, load
from tests.support import played

pytestmark = pytest.mark.checked


@pytest.mark.parametrize(
    ("moves", "token", "message"),
    [
        ("", 4, "a move is text"),
        ("", "jump", "not a move of Pig; valid: roll, hold"),
        ("", "*3", "a decision of p1 is due"),
        ("", "?", "not legal here"),
        ("roll", "hold", "a chance outcome is due"),
        ("roll", "*?", "not legal here"),
        ("roll *6 hold", "roll", "the game is over"),
    ],
)
def test_a_refusal_says_why(moves, token, message):
    with pytest.raises(KibitzError, match=message):
        played("pig:target=5", moves).play(token)


def test_a_move_may_have_any_case_and_spaces_around_it():
    assert played("leduc", ["*jS ", "\t*KH", "RAISE"]).history == ["*Js", "*Kh", "raise"]


@pytest.mark.parametrize("seat", [-1, 2, 2**70])
def test_there_is_no_view_for_a_seat_that_is_not_there(seat):
    with pytest.raises(KibitzError, match="valid: 0 to 1"):
        load("pig").start().view(seat)


def test_a_state_cannot_be_made_from_anything_else():
    with pytest.raises(TypeError, match="load"):
        State("pig")
    with pytest.raises(ValueError, match="not a state"):
        State(load("pig").ruleset, b"short")


def test_the_seed_is_in_the_fen_but_not_in_the_key_or_a_view():
    one, other = load("pig:seed=1").start(), load("pig:seed=2").start()
    assert (one.fen(), other.fen()) == ("pig:seed=1", "pig:seed=2")
    assert one.key == other.key
    assert pickle.dumps(one.view(0)) == pickle.dumps(other.view(0))


def test_a_view_of_a_game_that_began_at_a_fen_holds_no_secret():
    one, other = from_fen("leduc cards=[Js,Ks]"), from_fen("leduc cards=[Js,Qh]")
    assert pickle.dumps(one.view(0)) == pickle.dumps(other.view(0))
    assert pickle.dumps(one.view(1)) != pickle.dumps(other.view(1))


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda state: pickle.loads(pickle.dumps(state))])
def test_a_clone_remembers_who_saw_what(clone):
    assert clone(played("leduc", "*Js *Ks raise")).view(1).history == ["*?", "*Ks", "raise"]


def test_a_view_stays_as_it_was_when_the_game_goes_on():
    state = played("connect-four", "4")
    view = state.view(1)
    state.play("4")
    assert (view.history, view.actor) == (["4"], 1)


def test_a_masked_seat_has_neither_moves_nor_an_observation():
    state = played("leduc", "*? *Ks")
    with pytest.raises(KibitzError, match="p1 are masked"):
        state.legal_moves()
    for seat in (0, None):
        with pytest.raises(KibitzError, match="not masked"):
            state.view(seat).observation()


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        (0, 3, "has format '3'"),
        (1, (2, ""), "other rules or other cards"),
        (2, None, "damaged"),
        (3, "leduc", "two games"),
        (4, [("jump", 1)], "damaged"),
        (4, [("roll", 0)], "wrong actor"),
        (4, [("roll", 7)], "wrong actor"),
        (5, "seed", "damaged"),
    ],
)
def test_a_damaged_or_newer_pickle_is_refused(place, value, message):
    restore, parts = played("pig", "roll *3").__reduce__()
    with pytest.raises(KibitzError, match=message):
        restore(*parts[:place], value, *parts[place + 1 :])
