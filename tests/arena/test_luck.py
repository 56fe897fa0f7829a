"""Results with their luck taken out. bench/luck.py measures how much that saves."""

import csv
import json
from itertools import product

import numpy as np
import pytest

from kibitz.arena import stats
from kibitz.arena.luck import LUCK_UNIT, luck_net
from kibitz.arena.manifest import make_manifest
from kibitz.arena.referee import Result
from kibitz.arena.tally import Tally
from kibitz.engine import load
from kibitz.search.luck import luck
from tests.arena.support import figures, logged, plan, played
from tests.support import play, random_game


def runs_of_chance(state):
    """Every way to the next decision, with its probability."""
    if not state.is_chance:
        yield [], 1
    for token, odds in state.chance_outcomes():
        for rest, rest_odds in runs_of_chance(play(state.copy(), [token])):
            yield [token, *rest], odds * rest_odds


def last_reveals(spec, most):
    """Positions at the last event of a run of chance, with at most so many outcomes."""
    return [
        state.copy()
        for state in random_game(spec, 1)
        if state.is_chance
        and 1 < len(outcomes := state.legal_moves()) <= most
        and not any(play(state.copy(), [token]).is_chance for token in outcomes)
    ]


@pytest.mark.parametrize("spec", ["floriferous", "floriferous:players=1", "white-castle", "coney:players=3"])
def test_the_luck_of_all_outcomes_of_an_event_cancels_exactly(spec):
    state, net = last_reveals(spec, most=32)[-1], luck_net(load(spec).ruleset)
    lucks = np.array([luck(state, run, net, 1) for run, _ in runs_of_chance(state)])
    odds = [odds for _, odds in runs_of_chance(state)]
    assert np.abs(lucks).max() > 1e-3
    assert np.abs(np.average(lucks, axis=0, weights=odds)).max() < 1e-5


@pytest.mark.parametrize(("spec", "events"), [("floriferous", 18), ("coney", 1)])
def test_the_luck_of_a_sampled_run_has_a_mean_of_zero_under_seeded_deals(spec, events):
    """Seeds deal by other code than the sampling does."""
    starts = [state.copy() for state in random_game(spec, 2) if state.is_chance]
    start, net = starts[events], luck_net(load(spec).ruleset)
    lucks = []
    for seed in range(400):
        dealt = start.copy()
        dealt._set_seed(seed)
        lucks.append(np.ravel(luck(start, dealt.history[len(start.history) :], net, 10**6 + seed)))
    errors = np.std(lucks, axis=0) / 20
    assert (errors > 0).all()
    assert (np.abs(np.mean(lucks, axis=0)) < 4 * errors).all()


def test_masked_cards_have_no_luck():
    game = load("coney")
    with pytest.raises(ValueError, match="masked"):
        luck(game.start(), load("coney:seed=1").start().view(0).history, luck_net(game.ruleset), 1)


def test_the_report_shows_the_adjusted_figures_beside_the_plain_ones(kibitz, tmp_path):
    line = "match floriferous level7 level6 --games 60 --jobs 1 --out out"
    assert "Luck-adjusted" in kibitz(line)
    bot = json.loads(kibitz("report out --json --csv table.csv"))["bots"][0]
    games = [(game, game.rotation) for game in logged(tmp_path / "out")]
    shares = [game.shares[seat] / 12 - game.luck[seat][0] / LUCK_UNIT for game, seat in games]
    scores = [game.scores[seat] - game.luck[seat][1] / LUCK_UNIT for game, seat in games]
    adjusted = bot["adjusted"]
    assert (adjusted["win_share"], adjusted["mean_score"]) == pytest.approx(
        (np.mean(shares), np.mean(scores))
    )
    assert np.ptp(adjusted["score_lead_ci"]) < np.ptp(bot["score_lead_ci"])
    row = next(csv.DictReader((tmp_path / "table.csv").read_text().splitlines()))
    assert float(row["adjusted_elo"]) == pytest.approx(adjusted["elo"], abs=1e-3)


def test_measuring_luck_changes_no_plain_figure_and_needs_a_net():
    measured, plain = (played(game="floriferous", games=4, luck=luck) for luck in (True, False))
    assert all(bot.pop("adjusted") for bot in measured["bots"])
    assert [bot.pop("adjusted") for bot in plain["bots"] + played()["bots"]] == [None] * 4
    assert measured == plain


def test_an_adjusted_sprt_is_not_taken_in_by_a_run_of_luck():
    """The first bot wins every game, and luck alone made it more than the loser."""

    def verdict(adjusted):
        tally = Tally(make_manifest(plan(game="floriferous", games=400, sprt={"adjusted": adjusted})))
        for deal, seat in product(range(200), range(2)):
            order = slice(None, None, -1 if seat else 1)
            lucks = [(LUCK_UNIT * 7 // 10, 0), (-LUCK_UNIT * 7 // 10, 0)][order]
            place = {"table": ("random", "greedy"), "deal": deal, "rotation": seat}
            tally.add(Result(**place, shares=[12, 0][order], scores=[9, 1][order], moves="", luck=lucks))
        return figures(tally)["sprt"]["accepted"]

    assert (verdict(False), verdict(True)) == ("H1", "H0")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("pig random random --sprt 0,5 --adjusted", "Pig has none"),
        ("floriferous random random --sprt 0,5 --adjusted --no-luck", "needs the luck to be measured"),
        ("floriferous random random --adjusted", "need --sprt"),
    ],
)
def test_an_adjusted_sprt_that_cannot_be_is_refused(kibitz, line, message):
    assert message in kibitz(f"match {line}", status=2)


def test_a_bot_that_seems_to_win_more_than_all_has_no_rating():
    deals, seating, shares = np.arange(100) // 2, np.tile([0, 1], (100, 1)), np.tile([1.02, -0.02], (100, 1))
    assert stats.ratings([(0, 1)], deals, seating, shares, 1) == [stats.Estimate()] * 2
