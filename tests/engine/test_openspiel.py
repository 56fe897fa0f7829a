import pickle

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import exploitability, ismcts, mcts
from open_spiel.python.policy import UniformRandomPolicy

from kibitz.cext.registry import game_names
from kibitz.engine import KibitzError, openspiel
from tests.support import SPECS, random_game


def after(spec, tokens):
    state = openspiel.load(spec).new_initial_state()
    for token in tokens.split() if isinstance(tokens, str) else tokens:
        state.apply_action(state.string_to_action(token))
    return state


@pytest.mark.parametrize("spec", SPECS)
def test_openspiels_own_checks_pass(spec):
    pyspiel.random_sim_test(openspiel.load(spec), 1, serialize=spec in game_names(), verbose=False)


@pytest.mark.parametrize("spec", SPECS)
def test_a_game_ends_as_it_does_in_kibitz(spec):
    *_, ours = random_game(spec, 1)
    state = after(spec, ours.history)
    assert (state.is_terminal(), str(state)) == (True, ours.fen())
    if ours.ruleset.core.for_points:
        assert state.returns() == ours.scores
    else:
        assert [reward == 1 for reward in state.returns()] == [share == 1 for share in ours.win_shares]


def test_a_game_comes_back_from_its_string_and_its_pickle():
    game = openspiel.load("pig:target=7")
    for twin in (pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game))):
        assert str(twin.new_initial_state()) == "pig:target=7"


def test_leducs_information_states_are_those_of_openspiels_own():
    ours, theirs = openspiel.load("leduc"), pyspiel.load_game("leduc_poker")
    gaps = [exploitability.nash_conv(game, UniformRandomPolicy(game)) for game in (ours, theirs)]
    assert gaps[0] == pytest.approx(gaps[1])


def test_observations_show_only_the_seats_view():
    one, other = after("leduc", "*Js *Ks raise"), after("leduc", "*Js *Qh raise")
    for show in ("observation_tensor", "observation_string", "information_state_string"):
        assert getattr(one, show)(0) == getattr(other, show)(0)
        assert getattr(one, show)(1) != getattr(other, show)(1)


def test_openspiels_ismcts_can_resample_our_states():
    state, rng = after("leduc", "*Js *Ks raise call *Kh raise"), np.random.RandomState(1)
    rival = ismcts.ISMCTSBot(state.get_game(), mcts.RandomRolloutEvaluator(1, rng), 10, 100, random_state=rng)
    assert state.action_to_string(rival.step(state)) != "fold"  # a pair of kings cannot lose


@pytest.mark.parametrize("name", game_names())
def test_best_plays_a_whole_game_under_openspiels_referee(name):
    game = openspiel.load(name)
    state, bots = (
        game.new_initial_state(),
        [openspiel.bot("best:nodes=10", 1), pyspiel.make_uniform_random_bot(1, 1)],
    )
    assert sum(pyspiel.evaluate_bots(state, bots, 1)) == 0
    assert state.is_terminal()


def test_the_bot_takes_a_win():
    state = after("connect-four", "3 1 3 1 3 2")
    assert openspiel.bot("best:nodes=500", 1).step_with_policy(state) == ([(2, 1.0)], 2)


def test_mistakes_are_named():
    with pytest.raises(KibitzError, match="leave the seed out"):
        openspiel.load("pig:seed=1")
    with pytest.raises(KibitzError, match="no action 7"):
        after("connect-four", "").apply_action(7)
    with pytest.raises(KibitzError, match="only the games of"):
        openspiel.bot("random").step(pyspiel.load_game("connect_four").new_initial_state())
