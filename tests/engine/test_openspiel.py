import pickle

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import exploitability, generate_playthrough, ismcts, mcts
from open_spiel.python.observation import make_observation
from open_spiel.python.policy import UniformRandomPolicy

from kibitz.cext.registry import game_names
from kibitz.engine import KibitzError, openspiel
from tests.support import SPECS, random_game, random_position

BOARD_GAMES = ["floriferous", "white-castle", "coney"]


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


def test_the_states_of_a_game_that_was_loaded_with_parameters_pickle():
    state = pyspiel.load_game("kibitz", {"spec": "coney:players=3,hutch=self"}).new_initial_state()
    for _ in range(30):
        state.apply_action(state.legal_actions()[0])
    twin = pickle.loads(pickle.dumps(state))
    assert (str(twin), twin.history(), twin.num_players()) == (str(state), state.history(), 3)


def test_a_bot_pickles():
    bot, state = openspiel.bot("random"), after("connect-four", "")
    twin = pickle.loads(pickle.dumps(bot))
    for _ in range(6):
        assert twin.step(state) == bot.step(state)
        state.apply_action(bot.step(state))


@pytest.mark.parametrize(
    "name", ["leduc", "connect-four", *(pytest.param(name, marks=pytest.mark.slow) for name in BOARD_GAMES)]
)
def test_openspiel_writes_a_playthrough(name):
    lines = generate_playthrough.playthrough_lines(str(openspiel.load(name)), seed=1)
    assert "IsTerminal() = True" in lines


@pytest.mark.parametrize("name", game_names())
def test_a_state_comes_back_from_its_text(name):
    state = after(name, random_position(name, 1).history)
    twin = state.get_game().new_initial_state(str(state)).clone()
    assert (twin.kibitz.key, twin.legal_actions()) == (state.kibitz.key, state.legal_actions())


@pytest.mark.parametrize(
    ("text", "cause"), [("pig", "is of pig"), ("leduc:seed=1", "the seed"), ("leduc cards=[Ks,?]", "masked")]
)
def test_a_text_that_openspiel_cannot_play_is_refused(text, cause):
    with pytest.raises(KibitzError, match=cause):
        openspiel.load("leduc").new_initial_state(text)


@pytest.mark.parametrize("name", ["leduc", "coney", "floriferous"])
def test_a_resampled_state_has_the_players_history_and_is_no_initial_one(name):
    state = after(name, random_position(name, 2).history)
    world = state.resample_from_infostate(0, lambda: 0.5).clone()
    assert not world.is_initial_state()
    assert (world.move_number(), world.current_player()) == (state.move_number(), state.current_player())
    assert world.information_state_string(0) == state.information_state_string(0)
    tokens = [world.action_to_string(each.player, each.action) for each in world.full_history()]
    assert tokens == state.kibitz.view(0).history


def test_a_private_observation_holds_the_seats_own_card_and_nothing_else():
    state, private = after("leduc", "*Js *Ks raise"), pyspiel.PrivateInfoType.SINGLE_PLAYER
    kind = pyspiel.IIGObservationType(public_info=False, perfect_recall=True, private_info=private)
    assert make_observation(state.get_game(), kind).string_from(state, 1) == "p2: cards=[?,Ks] after *Ks"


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
