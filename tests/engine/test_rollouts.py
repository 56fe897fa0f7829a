from statistics import fmean
from threading import Event

import pytest

from kibitz.bots import make_bot
from kibitz.bots.base import Bot, bare_answer
from kibitz.engine import KibitzError, from_fen, rollout
from tests.support import random_game

# Each player needs one roll that is not a 1, so the mover wins 5/6 + 1/36 of that again, which is 6/7.
PIG = from_fen("pig:target=10 banked=[8,9]").view(0)


class Racer(Bot):
    def _analyse(self, request, moves):
        return bare_answer(request.view, "hold" if request.view.to_dict().get("pot") else "roll")


def test_the_interval_holds_the_true_chance_and_narrows():
    found = [rollout(PIG, ["roll"], Racer(), games=40, seed=seed).moves[0] for seed in range(40)]
    assert sum(abs(each.win - 6 / 7) <= each.margin for each in found) >= 36
    long = rollout(PIG, ["roll"], Racer(), games=1000).moves[0]
    assert long.margin == pytest.approx(1.96 * (6 / 49 / 1000) ** 0.5, rel=0.15)
    assert long.margin < fmean(each.margin for each in found) / 4


def test_turns_are_played_on_the_same_deals():
    view = from_fen("leduc:seed=3").view(0)
    bot = make_bot("uct")
    alone, together = (rollout(view, turns, bot, games=6, nodes=5) for turns in (["call"], ["raise", "call"]))
    called = next(each for each in together.moves if each.turn == ("call",))
    assert (called.win, called.points) == (alone.moves[0].win, alone.moves[0].points)
    assert together.moves[1].loss == pytest.approx(together.moves[0].win - together.moves[1].win)


def test_taking_the_luck_out_narrows_the_interval(monkeypatch):
    states = [each.copy() for each in random_game("floriferous:players=1", 1) if each.actor == 0]
    view = states[len(states) // 2].view(0)
    adjusted = rollout(view, view.legal_moves()[:1], games=40, nodes=1)
    monkeypatch.setattr("kibitz.engine.analysis.rollouts.net_of", lambda *_: None)
    plain = rollout(view, view.legal_moves()[:1], games=40, nodes=1)
    assert (adjusted.has_luck, plain.has_luck, adjusted.moves[0].win) == (False, True, None)
    assert adjusted.moves[0].margin < 0.8 * plain.moves[0].margin
    assert adjusted.moves[0].points == pytest.approx(plain.moves[0].points, abs=1.5 * plain.moves[0].margin)


def test_a_stop_keeps_the_games_that_were_finished():
    stop = Event()
    found = rollout(
        PIG, ["roll"], Racer(), stop=stop, progress=lambda so_far: so_far.games == 5 and stop.set()
    )
    assert found.moves == rollout(PIG, ["roll"], Racer(), games=5).moves
    with pytest.raises(KibitzError, match="stopped before"):
        rollout(PIG, ["roll"], Racer(), stop=stop)


@pytest.mark.parametrize(
    ("turns", "limits", "cause"),
    [
        (["roll"], {}, "needs at least 2 games"),
        (["roll"], {"games": 2.5}, "whole number"),
        ("roll", {"games": 2}, "a list of turns"),
        ([["roll", "*2"]], {"games": 2}, "must stop after 'roll'"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(turns, limits, cause):
    with pytest.raises(KibitzError, match=cause):
        rollout(PIG, turns, **limits)
