import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from kibitz.engine import KibitzError, load, pettingzoo
from tests.support import SPECS

# PettingZoo remarks on agents' names and on observations with masks, but in its own board games.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


@pytest.mark.parametrize("spec", SPECS)
def test_pettingzoos_own_checks_pass(spec):
    api_test(pettingzoo.env(spec), num_cycles=1000)
    seed_test(lambda: pettingzoo.env(spec))


def test_the_winner_gets_1_and_the_loser_minus_1():
    env, ends = pettingzoo.env("connect-four"), {}
    env.reset()
    for action in np.array([0, 1, 0, 1, 0, 1, 2, 1]):
        env.step(action)
    for agent in env.agent_iter():
        ends[agent] = env.last()[1:]
        env.step(None)
    assert ends == {"p1": (-1, True, False, {"score": 0}), "p2": (1, True, False, {"score": 1})}


def test_a_seed_names_the_same_deal_as_in_a_spec_and_later_games_differ():
    env, deals = pettingzoo.env("leduc:seed=5"), []
    for seed in [None] * 6 + [5] + [None] * 5:
        env.reset(seed)
        deals.append(tuple(env.unwrapped.kibitz.history))
    assert deals[0] == tuple(load("leduc:seed=5").start().history)
    assert deals[:6] == deals[6:]
    assert len(set(deals)) > 1


def test_an_agent_observes_and_renders_only_its_own_view():
    env, seen = pettingzoo.env("leduc", "ansi"), {}
    for seed in range(40):
        env.reset(seed)
        assert [list(env.observe(agent)["action_mask"]) for agent in env.agents] == [[0, 1, 1], [0, 0, 0]]
        shown = env.observe("p1")["observation"].tobytes(), env.render()
        assert seen.setdefault(env.unwrapped.kibitz.history[0], shown) == shown
    assert len(set(seen.values())) == 6


@pytest.mark.parametrize(
    ("action", "cause"), [(0, "no bet to fold to"), (-1, "no action -1"), (None, "None")]
)
def test_an_illegal_action_is_refused_and_changes_nothing(action, cause):
    env = pettingzoo.env("leduc")
    env.reset()
    with pytest.raises(KibitzError, match=cause):
        env.step(action)
    assert env.agent_selection == "p1"
