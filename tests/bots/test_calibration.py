"""The calibration of the win chances that `best` reports."""

from math import log

import pytest

from kibitz.bots.calibration import calibrated, calibration_for
from kibitz.bots.tuning import Calibration, tuning
from kibitz.engine import load
from kibitz.search.row import Row
from tests.support import analyse, random_game


def row(*wins, seat=0, visits=5, error=0.01):
    return Row(("a",), ("a",), visits, wins[seat], error, 35, wins)


def view_in(phase, seat=0, spec="floriferous"):
    states = (each for each in random_game(spec, 1) if each.actor == seat)
    return next(each for each in states if each.ruleset.phase(each._data) == phase).view(seat)


def test_sharpness_is_a_power_of_every_chance():
    view = view_in("day 1", spec="floriferous:players=3")
    (found,) = calibrated([row(0.5, 0.25, 0.25)], view, Calibration(sharpness=2))
    assert found.wins == pytest.approx((2 / 3, 1 / 6, 1 / 6))


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(("phase", "win"), [("day 1", 1 / 2), ("day 2", 1 / 3), ("day 3", 1 / 4)])
def test_the_mover_loses_the_log_odds_of_the_phase(seat, phase, win):
    calibration = Calibration(optimism=(0, log(2), log(3)))
    (found,) = calibrated([row(0.5, 0.5, seat=seat)], view_in(phase, seat), calibration)
    assert (found.win, found.wins[seat], found.wins[1 - seat]) == pytest.approx((win, win, 1 - win))


def test_optimism_grows_with_the_search_and_is_the_same_for_all_its_moves():
    rows = [row(0.5, 0.5, visits=7), row(0.5, 0.5, visits=0)]
    found = calibrated(rows, view_in("day 1"), Calibration(optimism=(1,), growth=1))
    assert [each.win for each in found] == pytest.approx([0.1, 0.1])


def test_certain_results_stay():
    rows = [row(1, 0), row(0.5, 0.5, error=0), row(0, 1)]
    assert calibrated(rows, view_in("day 1"), Calibration(2, (1,), 1)) == rows


def test_each_number_of_players_has_the_calibration_of_its_net():
    tuned = tuning("white-castle")
    found = [calibration_for(load(f"white-castle:players={n},seed=1").start().view(0)) for n in (1, 2, 3, 4)]
    assert found == [Calibration(), tuned.two_players, tuned.more_players, tuned.more_players]
    assert len(set(found)) == 3


@pytest.mark.parametrize("spec", ["white-castle", "coney", "coney:players=3"])
def test_best_reports_through_it_and_plays_alike_without_it(spec):
    state = [each.copy() for each in random_game(spec, 1) if each.actor is not None][30]
    raw, reported = (analyse(f"best:nodes=50,calibrate={on}", state).candidates for on in (0, 1))
    view = state.view(state.actor)
    assert [each.turn for each in reported] == [each.turn for each in raw]
    rows = [row(*each.wins, seat=state.actor, visits=each.visits) for each in raw]
    expected = [each.win for each in calibrated(rows, view, calibration_for(view))]
    assert [each.win for each in reported] == expected != [each.win for each in raw]
