from collections import Counter
from itertools import permutations

import pytest

from kibitz.arena import entrants
from kibitz.arena.schedule import Schedule
from kibitz.bots.analysis import Limits
from kibitz.engine import load
from tests.arena.support import logged, plan, played
from tests.support import SPECS


def schedule(bots, seats, **fields):
    return Schedule(plan(bots=["random"] * bots, **fields), seats)


@pytest.mark.parametrize(
    ("bots", "seats", "mode", "tables"),
    [
        (3, 2, "round-robin", [(0, 1), (0, 2), (1, 2)]),
        (4, 3, "round-robin", [(0, 1, 2), (0, 1, 3), (0, 2, 3), (1, 2, 3)]),
        (2, 3, "round-robin", [(0, 0, 1), (0, 1, 1)]),
        (3, 4, "gauntlet", [(0, 1, 1, 1), (0, 2, 2, 2)]),
        (2, 1, "gauntlet", [(0,), (1,)]),
    ],
)
def test_the_tables_of_each_mode(bots, seats, mode, tables):
    assert schedule(bots, seats, mode=mode).tables == tables


def test_each_deal_gives_each_bot_each_seat_and_six_deals_give_every_order():
    seatings = [schedule(4, 4, games=24).pairing(index).seating for index in range(24)]
    for deal in range(6):
        assert all(
            sorted(seat) == [0, 1, 2, 3] for seat in zip(*seatings[4 * deal : 4 * deal + 4], strict=True)
        )
    assert sorted(seatings) == list(permutations(range(4)))


def test_every_seat_of_every_game_has_a_seed_of_its_own():
    games = schedule(3, 3, games=30)
    seeds = [games.bot_seed(games.pairing(index), seat) for index in range(30) for seat in range(3)]
    assert len({*seeds, *map(games.deal_seed, range(10))}) == 100


def test_both_games_of_a_deal_have_the_same_cards_and_other_deals_do_not(tmp_path):
    played(tmp_path, game="leduc", games=40)
    hands = [tuple(result.moves.split()[:2]) for result in logged(tmp_path)]
    assert hands[::2] == hands[1::2]
    assert len(set(hands)) > 10


@pytest.mark.parametrize("spec", SPECS)
def test_every_game_is_refereed_and_its_log_replays_to_its_result(tmp_path, spec):
    game = load(spec)
    report = played(tmp_path, game=spec, bots=["random"] * max(2, game.players), games=2 * game.players)
    seats = Counter()
    for result in logged(tmp_path):
        state = game.start()
        for move in result.moves.split():
            state.play(move)
        assert state.is_over
        assert (state.scores, state.win_shares) == (result.scores, [share / 12 for share in result.shares])
        seats.update(result.table)
    assert {bot["name"]: bot["games"] for bot in report["bots"]} == seats
    assert report["stand_in"] == game.stand_in


@pytest.mark.parametrize(
    ("entrant", "limits"),
    [
        ("uct", Limits(nodes=500, clock=900)),
        ("uct:turntime=30", Limits(turntime=30, clock=900)),
        ({"bot": "uct:nodes=7", "movetime": 20, "clock": 50}, Limits(movetime=20, clock=50)),
    ],
)
def test_a_bots_own_limit_comes_before_the_tournaments(entrant, limits):
    given = plan(bots=[entrant, "random"], nodes=500, clock=900)
    assert entrants.limits(given.bots[0], given) == limits
