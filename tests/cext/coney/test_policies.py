"""The playout, the evaluation and the net's inputs."""

from statistics import mean, stdev

import pytest

from kibitz.bots import make_bot
from kibitz.engine import load
from tests.cext.coney.tables import deck_spec, random_rows, table
from tests.support import play, random_game

pytestmark = pytest.mark.checked


@pytest.mark.parametrize(("players", "rounds", "score"), [(2, 18.0, 17.8), (3, 16.8, 16.3), (4, 16.2, 15.4)])
def test_the_rollout_policy_plays_as_it_is_known_to(players, rounds, score):
    # The expected figures are from an independent simulation of 200 games or more, so within about 0.6.
    games = load(f"coney:players={players},reserve=2,hutch=self").ruleset.core.rollouts(2000, 1)
    scores = [points for game in games for points in game[3]]
    assert mean(game[0] for game in games) == pytest.approx(rounds, abs=0.6)
    assert (mean(scores), stdev(scores)) == pytest.approx((score, 5.4), abs=0.6)


def test_greedy_fills_its_farm_without_stalling():
    bot, scores = make_bot("greedy"), []
    for seed in range(5):
        state = load(f"coney:seed={seed}").start()
        while not state.is_over:
            state.play(bot.choose(state.view(state.actor)))
        assert state.to_dict()["round"] < 30
        scores += state.scores
    assert mean(scores) > 21  # the rollout policy makes 18


def test_greedy_counts_on_the_rest_of_a_turn_after_a_reveal():
    # R06 draws a card and gives the hay that pays for R01.
    assert make_bot("greedy").choose(play(table("", "R01 R06", (0, 1, 1)), "play").view(0)) == "R06"


def test_the_inputs_tell_apart_the_options_of_a_decision():
    state = table("R09", "R01 R28 R16", (2, 2, 2))
    for move in ("play", "R28", "r1c2", "pay-p"):
        seen = {play(state.copy(), option).view(0).observation().tobytes() for option in state.legal_moves()}
        assert len(seen) > 1 if move == "r1c2" else len(seen) == len(state.legal_moves())
        state.play(move)


def test_the_inputs_describe_every_position_of_any_deck(tmp_path):
    for state in random_game(deck_spec(tmp_path / "deck.csv", random_rows(1, 78), "players=4,", 78), 1):
        assert 30 < state.view(state._length % 4).observation().sum() < 384
