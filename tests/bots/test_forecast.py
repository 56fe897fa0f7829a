from itertools import islice

import pytest

from kibitz.bots import make_bot
from kibitz.bots.forecast import Source, forecasts
from tests.support import random_game, random_position

ITEMIZED = {
    "floriferous": ["bounties", "arrangements", "desires"],
    "floriferous:players=1": ["bounties", "arrangements", "desires"],
    "white-castle:players=1": ["in play", "gardeners"],
    "white-castle:players=3": ["in play", "gardeners"],
    "coney": ["coupons"],
}


@pytest.mark.parametrize("spec", ITEMIZED)
def test_the_items_of_a_category_add_up_to_its_line_of_the_score_sheet(spec):
    state = random_position(spec, 3)
    for points in islice(forecasts(make_bot(), state.view(state.actor), state.legal_moves()[:1], 1), 6):
        for side in range(state.ruleset.core.sides):
            for category in ITEMIZED[spec]:
                items = [
                    value for each, value in points.items() if each.item and each[:2] == (side, category)
                ]
                assert sum(items) == points[Source(side, category)]


def test_after_the_last_move_the_forecast_is_the_score_sheet():
    state = [each.copy() for each in random_game("floriferous", 3) if each.actor is not None][-1]
    move = state.legal_moves()[0]
    points = next(forecasts(make_bot(), state.view(state.actor), [move], 1))
    state.play(move)
    assert [{name: points[Source(side, name)] for name in state.ruleset.categories} for side in (0, 1)] == (
        state.score_sheet()
    )


def test_a_seed_gives_the_same_futures_and_they_differ_from_each_other():
    view = next(each for each in random_game("coney", 1) if each.actor == 0).view(0)
    one, again = (list(islice(forecasts(make_bot(), view, ["restock"], 5), 2)) for _ in range(2))
    assert one == again
    assert one[0] != one[1]


@pytest.mark.parametrize("spec", ["floriferous", "white-castle", "coney", "pig"])
def test_a_game_goes_through_its_phases_in_order(spec):
    seen = [state.ruleset.phase(state._data) for state in random_game(spec, 2)]
    assert tuple(dict.fromkeys(seen)) == next(random_game(spec, 2)).ruleset.phases


@pytest.mark.parametrize("spec", ["floriferous", "white-castle", "coney", "coney:players=4"])
def test_the_decisions_of_a_turn_share_their_phase(spec):
    """Otherwise the ways to finish a turn would get different calibrations."""
    phases = {}
    for state in random_game(spec, 2):
        if state.actor is not None:
            phases.setdefault(state._turn, set()).add(state.ruleset.phase(state._data))
    assert {len(each) for each in phases.values()} == {1}
