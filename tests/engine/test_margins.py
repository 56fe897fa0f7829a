"""A hint's margins follow the fit for the phase that the game is in, and for how open it is."""

import dataclasses

import pytest
from msgspec.structs import replace

from kibitz.bots import make_bot
from kibitz.bots.base import Request
from kibitz.bots.tuning import tuning
from kibitz.engine import analyse, load
from kibitz.engine.analysis import tuning as analysis_tuning
from kibitz.engine.analysis.grades import lead_error, margin_of
from kibitz.engine.analysis.tuning import Tuning


@pytest.mark.parametrize(("day", "factor"), [("day 1", 2), ("day 2", 3)])
def test_a_margin_is_scaled_by_the_factor_of_its_phase(monkeypatch, day, factor):
    state, bot = load("floriferous:seed=3").start(), make_bot("greedy", 1)
    while state.ruleset.phase(state._data) != day:
        state.play(bot.choose(state.view(state.actor)))

    def margin(factors):
        fitted = replace(tuning("floriferous"), analysis={"phase-factors": factors})
        monkeypatch.setattr(analysis_tuning, "tuning", lambda _: fitted)
        return analyse(state.view(state.actor), nodes=50, top=1, seed=1, explain=False).best.margin

    assert margin([2, 3, 4]) == pytest.approx(factor * margin([])) != 0


@pytest.mark.parametrize(("win", "share"), [(0.5, 1), (1, 0.2), (0, 0.2)])
def test_the_floor_narrows_the_margins_of_a_decided_game_but_not_those_of_its_points(win, share):
    state = load("white-castle:seed=1").start()
    found = make_bot("best:nodes=20", 1)._ask(Request(state.view(state.actor))).candidates[0]
    candidate, usual, low = dataclasses.replace(found, win=win), Tuning(), Tuning(floor=0.03)
    assert margin_of(candidate, usual) == pytest.approx(2 * found.win_error)
    assert margin_of(candidate, low) == pytest.approx(share * 2 * found.win_error)
    assert lead_error(candidate, low) == lead_error(candidate, usual) > 0
