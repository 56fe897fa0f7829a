"""How the low levels play. bench/levels.py rates them."""

import pytest

from kibitz.bots.levels import LEVELS
from kibitz.bots.tuning import tuning
from tests.support import analyse, random_game


@pytest.mark.parametrize("game", ["white-castle", "coney"])
def test_level_1_passes_up_an_action_only_where_the_net_would(game):
    declines, offered = tuning(game).declines, 0
    for seed in range(6):
        for state in random_game(game, seed):
            if state.actor is not None and declines & set(state.legal_moves()):
                offered += 1
                chosen, *others = analyse("level1:hash=1", state).candidates
                assert chosen.move not in declines or all(chosen.lead >= each.lead for each in others)
    assert offered > 30


@pytest.mark.parametrize("game", ["floriferous", "white-castle", "coney"])
def test_each_level_sees_further_or_more_clearly_than_the_last(game):
    sights = [(level.nodes, level.foresight, -level.blur) for level in tuning(game).levels]
    assert sights == sorted(set(sights)) and len(sights) == len(LEVELS)
