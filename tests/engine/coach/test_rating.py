from itertools import pairwise
from random import Random

import pytest

from kibitz.bots.tuning import tuning
from kibitz.engine import load
from kibitz.engine.coach import rating
from kibitz.engine.coach.progress import Result, Reviewed, progress, standing
from kibitz.engine.coach.rating import Opponent, Rating, opponents

GAMES = ["floriferous", "white-castle", "coney"]
LADDER = [Opponent(level, 825 + 150 * level, 40) for level in range(1, 9)]
SPEC = "floriferous:players=2"


def test_it_agrees_with_glickmans_own_example(monkeypatch):
    """There the three games are one period, and give 1464 with a deviation of 151.4."""
    monkeypatch.setattr(rating, "DRIFT", 0)
    found = Rating(1500, 200)
    for theirs, deviation, share in ((1400, 30, 1), (1550, 100, 0), (1700, 300, 0)):
        found = found.after(Opponent(1, theirs, 1.96 * deviation), share)
    assert (found.value, found.deviation) == pytest.approx((1464, 151.4), abs=1)


@pytest.mark.parametrize("true", [1000, 1400, 1900])
def test_after_30_even_games_the_margin_holds_the_true_rating_and_is_not_too_wide(true):
    rng, errors = Random(true), []
    for _ in range(300):
        found = Rating.first(LADDER)
        for _ in range(30):
            other = found.even_opponent(LADDER)
            found = found.after(other, rng.random() < 1 / (1 + 10 ** ((other.rating - true) / 400)))
        errors.append(abs(found.value - true) / found.margin)
    assert sum(error < 1 for error in errors) >= 0.93 * len(errors)
    assert sum(error < 0.25 for error in errors) <= 0.6 * len(errors)


def test_no_number_of_games_makes_a_rating_surer_than_its_opponents():
    found, other = Rating.first(LADDER), Opponent(8, 2000, 200)
    for game in range(500):
        found = found.after(other, game % 2)
    assert found.margin > other.margin


@pytest.mark.parametrize("game", GAMES)
def test_every_level_is_rated_above_the_last_and_the_best_has_a_score_in_each_category(game):
    levels = opponents(game)
    assert len(levels) == 8 and all(each.margin > 0 for each in levels)
    assert all(low.rating < high.rating for low, high in pairwise(levels))
    assert tuple(tuning(game).best_scores) == load(game).ruleset.categories


def test_wins_raise_the_suggested_level_and_losses_lower_it():
    other = opponents("floriferous")[2]
    none, won, lost = (
        standing("floriferous", [Result(SPEC, 0, share, {}, other)] * games)
        for share, games in ((0, 0), (1, 5), (0, 5))
    )
    assert lost["level"] < none["level"] == 3 < won["level"]


def test_progress_has_each_game_of_one_variant_and_their_means():
    results = [
        Result(SPEC, 10, 1, {"desires": 10, "tea": 2}, opponents("floriferous")[0]),
        Result("floriferous:players=3", 20, 1, {"desires": 99, "tea": 0}),
        Result(SPEC, 30, 0, {"desires": 20, "tea": 0}, None, Reviewed(80, {"day 1": 3.5})),
    ]
    found, best = progress("floriferous", results, SPEC), tuning("floriferous").best_scores
    assert (found["games"], found["wins"], len(found["rating"])) == (2, 1, 1)
    assert (found["score"], found["accuracy"]) == ([[10, 12, 12], [30, 20, 16]], [[30, 80, 80]])
    assert found["categories"][0] == {"name": "desires", "own": 15, "best": best["desires"]}
    assert found["phases"] == {"day 1": 3.5}
    assert progress("floriferous", results, "floriferous:players=3")["bestScore"] is None


def test_a_reviews_lost_points_are_those_of_the_seats_findings():
    decisions = [(0, 0, "a", 1.0), (1, 1, "a", 2.0), (2, 0, "b", 4.0), (3, 0, "b", 8.0)]
    review = {
        "players": [{"accuracy": 70, "cost_by_phase": {"a": 0, "b": 0, "c": 0}}],
        "findings": [3, 1, 0],
        "decisions": [
            dict(zip(("index", "seat", "phase", "points_lost"), d, strict=True)) for d in decisions
        ],
    }
    assert Reviewed.of(review, 0) == Reviewed(70, {"a": 1, "b": 8, "c": 0})
