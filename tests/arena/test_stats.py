"""Intervals and the SPRT, in simulations whose truth is known."""

from itertools import combinations
from math import isfinite, log10

import numpy as np
import pytest
from scipy.stats import ttest_1samp

from kibitz.arena import stats
from kibitz.arena.plan import Sprt
from kibitz.arena.sprt import SequentialTest

ELOS = np.array([0, 60, -90, 150, 30])


def simulate(rng, tables, deals, luck):
    """The highest of strength plus Gumbel noise wins, which is Luce's model.

    With the probability `luck`, a deal's noise goes with the seats in all its games. With a negative one it
    goes with the entrants, as between bots that play a deal alike from every seat.
    """
    seats = len(tables[0])
    rotations = np.array([np.roll(table, turn) for table in tables for turn in range(seats)])
    seating, deal = np.tile(rotations, (deals, 1)), np.repeat(np.arange(deals), len(rotations))
    holder = np.arange(seats) if luck > 0 else seating
    shared = rng.gumbel(size=(deals, len(ELOS)))[deal[:, None], holder]
    noise = np.where(rng.random(deals)[deal, None] < abs(luck), shared, rng.gumbel(size=seating.shape))
    return deal, seating, np.eye(seats)[(ELOS[seating] / stats.ELO + noise).argmax(axis=1)]


def covers(estimate, truth):
    return estimate.interval[0] <= truth <= estimate.interval[1]


def coverage(entrants, seats, luck, runs, deals=100):
    """How often the intervals of entrant 1's rating and win share hold the truth."""
    rng, tables = np.random.default_rng(1), list(combinations(range(entrants), seats))
    weights = 10 ** (ELOS / 400)
    share = np.mean([weights[1] / weights[list(table)].sum() for table in tables if 1 in table])
    hits = []
    for _ in range(runs):
        deal, seating, shares = simulate(rng, tables, deals, luck)
        rating = stats.ratings(tables, deal, seating, shares, anchor=0)[1]
        wins = stats.share(deal[(seating == 1).any(axis=1)], shares[seating == 1])
        hits.append((covers(rating, ELOS[1]), covers(wins, share)))
    return np.mean(hits, axis=0)


TOURNAMENTS = [(2, 2, 0.6), (4, 2, -0.8), (4, 3, 0.6), (4, 4, -0.8)]  # entrants, seats, luck


@pytest.mark.parametrize(("entrants", "seats", "luck"), TOURNAMENTS)
def test_intervals_cover_the_truth_95_times_in_100(entrants, seats, luck):
    assert coverage(entrants, seats, luck, runs=400) == pytest.approx([0.95, 0.95], abs=0.03)


def test_a_mean_has_students_interval_over_the_deals():
    scores = np.random.default_rng(2).normal(40, 5, size=(12, 1)) + np.array([0, 1, 5])
    estimate = stats.mean(np.repeat(np.arange(12) * 2, 3), scores.ravel())
    assert estimate.interval == pytest.approx(
        tuple(ttest_1samp(scores.mean(axis=1), 0).confidence_interval())
    )


def pairs(wins, games):
    first = (np.arange(games) < wins).astype(float)
    return np.arange(games) // 2, np.tile([0, 1], (games, 1)), np.stack([first, 1 - first], axis=1)


def test_three_wins_to_one_are_191_elo_from_either_anchor():
    ahead, zero = stats.ratings([(0, 1)], *pairs(3000, 4000), anchor=1)
    assert (ahead.value, zero) == (pytest.approx(400 * log10(3), abs=0.2), (0, (0, 0)))
    assert stats.ratings([(0, 1)], *pairs(3000, 4000), anchor=0)[1].value == pytest.approx(-ahead.value)


def test_a_clean_sweep_has_finite_figures_and_intervals_with_width():
    deals, seating, shares = pairs(100, 100)
    rating, share = stats.ratings([(0, 1)], deals, seating, shares, 1)[0], stats.share(deals, shares[:, 0])
    assert rating.value == pytest.approx(400 * log10(100.5 / 0.5))
    assert 0 < rating.interval[0] < rating.value < rating.interval[1] < 2000
    assert 0.9 < share.interval[0] < 0.95 < share.value == share.interval[1] == 1


def decide(settings, shares, seats=2):
    test = SequentialTest(settings, 1, seats)
    for share in shares:
        test.add(share)
        if test.accepted:
            break
    return test


@pytest.mark.parametrize(("share", "accepted"), [(1, "H1"), (0, "H0")])
@pytest.mark.parametrize("elo1", [2, 5, 50])
def test_a_clean_sweep_of_100_games_ends_the_sprt(share, accepted, elo1):
    test = decide(Sprt(elo1=elo1), [share] * 50)
    assert test.accepted == accepted
    assert isfinite(test.llr)


def sprt_errors(seats, luck, runs, elo1=40):
    """The rates of false passes and of false failures."""
    rng, rates = np.random.default_rng(3), []

    def deals(chance):
        while True:  # where luck decides a deal, the same seat wins each game of it
            by_skill = rng.binomial(seats, chance + luck * (chance - 1 / seats) / (1 - luck), 200) / seats
            yield from np.where(rng.random(200) < luck, 1 / seats, by_skill).tolist()

    for elo, wrong in ((0, "H1"), (elo1, "H0")):
        chance = 1 / (1 + (seats - 1) * 10 ** (-elo / 400))
        rates.append(
            np.mean([decide(Sprt(elo1=elo1), deals(chance), seats).accepted == wrong for _ in range(runs)])
        )
    return rates


MATCHES = [(2, 0), (2, 0.5), (4, 0.3)]  # seats, luck


@pytest.mark.parametrize(("seats", "luck"), MATCHES)
def test_the_sprt_keeps_its_error_rates(seats, luck):
    assert all(0.02 < rate < 0.065 for rate in sprt_errors(seats, luck, runs=1000))
