"""A hint's margins follow the fit of the phase that the game is in."""

import pytest
from msgspec.structs import replace

from kibitz.bots import make_bot
from kibitz.bots.tuning import tuning
from kibitz.engine import analyse, load
from kibitz.engine.analysis import tuning as analysis_tuning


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
