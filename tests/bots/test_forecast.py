import pytest

from kibitz.bots import make_bot
from kibitz.bots.forecast import forecast
from tests.support import analyse, random_game, random_position


@pytest.mark.parametrize("spec", ["floriferous", "white-castle", "coney", "pig"])
def test_the_parts_add_up_to_the_points_that_the_search_expects(spec):
    state = random_position(spec, 3)
    candidate = analyse("best:nodes=200", state).candidates[0]
    parts = forecast(make_bot(), state.view(state.actor), candidate, seed=1, futures=20)
    assert list(parts) == list(state.score_sheet()[0])
    assert sum(parts.values()) == pytest.approx(candidate.points)


def test_before_the_last_move_the_parts_are_the_score_sheet():
    state = [each.copy() for each in random_game("floriferous", 3) if each.actor is not None][-1]
    seat, candidate = state.actor, analyse("best:nodes=200", state).candidates[0]
    parts = forecast(make_bot(), state.view(seat), candidate, seed=1, futures=20)
    state.play(candidate.move)
    assert parts == pytest.approx(state.score_sheet()[seat])
