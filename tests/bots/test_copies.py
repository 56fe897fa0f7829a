"""Bots pickle and copy."""

import copy
import pickle
from multiprocessing import get_context

import pytest

from kibitz.bots import make_bot
from kibitz.engine import load
from tests.support import ROOT, random_position

EXAMPLE = f"python:{ROOT}/examples/lookahead_bot.py:Lookahead:samples=1"


@pytest.mark.parametrize("spec", ["random", "greedy", "uct:nodes=20", "best:nodes=5", "level1", EXAMPLE])
def test_a_copy_of_a_used_bot_plays_as_the_bot_does_from_its_seed(spec):
    states = [random_position("floriferous", seed) for seed in range(8)]
    bot = make_bot(spec)
    bot.choose(states[0].view(states[0].actor))
    bot.new_game(5)
    twins = [bot, pickle.loads(pickle.dumps(bot)), copy.deepcopy(bot)]
    assert len({tuple(twin.choose(state.view(state.actor)) for state in states) for twin in twins}) == 1
    for twin in twins:
        twin.close()


def test_a_bot_and_its_views_go_to_another_process():
    bot, views = make_bot("random"), [load(f"coney:seed={seed}").start() for seed in range(10)]
    views = [state.view(state.actor) for state in views]
    with get_context("spawn").Pool(1) as pool:
        assert pool.map(bot.choose, views) == [bot.choose(view) for view in views]
