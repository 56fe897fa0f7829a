import random
from functools import cache
from statistics import mean, pstdev

import pytest

from kibitz.bots import make_bot
from kibitz.bots.base import Request
from kibitz.engine import from_fen, load
from kibitz.search.uct import Uct
from tests.support import analyse, played, random_move

pytestmark = pytest.mark.checked


@pytest.mark.parametrize("bot", ["uct:nodes=20000", "uct:nodes=20000,threads=3", "best:nodes=20000"])
@pytest.mark.parametrize(
    ("moves", "winning"),
    [
        ("1 2 1 2 1 2", {"1"}),  # four at once
        ("4 4 5 5", {"3", "6"}),  # three with both ends open
        ("7 3 7 4 1 3 1", {"2", "5"}),  # the same for the second seat
    ],
)
def test_it_finds_forced_wins_in_connect_four(bot, moves, winning):
    answer = analyse(bot, played("connect-four", moves))
    assert answer.move in winning
    assert answer.candidates[0].win > 0.9


def test_it_blocks_a_line_of_three():
    assert analyse("uct:nodes=2000", played("connect-four", "1 2 1 2 1")).move == "1"


@pytest.mark.parametrize("megabytes", [1, 64])
@pytest.mark.parametrize("game", ["connect-four", "pig", "floriferous", "white-castle", "coney"])
def test_threads_in_one_tree_lose_no_visit_even_when_it_is_full(game, megabytes):
    bot = make_bot(f"uct:nodes=40000,threads=4,hash={megabytes}")
    answer = analyse(bot, load(f"{game}:seed=1").start())
    assert [len(searches) for searches in bot._searches.values()] == [1]
    assert sum(each.visits for each in answer.candidates) == 40000
    assert (answer.hashfull > 990) == (megabytes == 1)
    if game != "white-castle":  # where the playouts' utility is not the win
        assert answer.candidates[0].win == pytest.approx(answer.candidates[0].wins[0], abs=1e-4)


@pytest.mark.parametrize("megabytes", [1, 64])
@pytest.mark.parametrize("game", ["pig", "floriferous"])
def test_a_large_search_counts_every_simulation_and_does_not_depend_on_its_slices(game, megabytes):
    view = load(f"{game}:seed=1").start().view(0)

    def rows(slices):
        search = Uct(view.ruleset, megabytes << 20)
        search.prepare(view, view.legal_moves(), 1)
        for count in slices:
            search.run(count)
        return search.rows()

    whole = rows([130_000])
    assert sum(row.visits for row in whole) == 130_000
    assert rows([99_990, *[7] * 4000, 2010]) == whole


def test_simulations_under_way_are_not_carried_to_the_next_position():
    bot, state = make_bot("uct:nodes=120000", seed=1), played("pig", "roll *6")
    assert analyse(bot, state).move == "roll"
    (only,) = analyse(bot, from_fen("pig banked=[98,0] pot=6"), only=["hold"]).candidates
    assert (only.visits, only.win, only.points) == (120_000, 1, 104)


@cache
def pig_values(target):
    """By value iteration: the mover's win chance after rolling and after holding."""
    states = [
        (own, other, pot) for own in range(target) for other in range(target) for pot in range(target - own)
    ]
    value = dict.fromkeys(states, 0.5)

    def options(own, other, pot):
        rolls = sum(value.get((own, other, pot + face), 1) for face in range(2, 7))
        return {"roll": (1 - value[other, own, 0] + rolls) / 6, "hold": 1 - value[other, own + pot, 0]}

    for _ in range(100):
        value = {state: max(options(*state).values()) for state in states}
    return {state: options(*state) for state in states}


@pytest.mark.parametrize("threads", [1, 2])
def test_in_pig_to_10_it_picks_the_moves_that_value_iteration_clearly_prefers(threads):
    clear = {
        state: max(values, key=values.get)
        for state, values in pig_values(10).items()
        if abs(values["roll"] - values["hold"]) > 0.1
    }
    clear |= {(own, 5, 10 - own): "hold" for own in range(10)}  # holding wins at once
    clear = {state: move for state, move in clear.items() if 1 not in state}  # no roll adds a single point
    assert len(clear) > 300
    bot = make_bot(f"uct:nodes=3000,threads={threads}", seed=1)
    for (own, other, pot), move in clear.items():
        state = from_fen(f"pig:target=10 banked=[{own},{other}] pot={pot}")
        assert bot.choose(state.view(0)) == move, (own, other, pot)


@pytest.mark.parametrize("threads", [1, 2])
def test_in_pig_to_10_a_large_search_comes_near_the_true_win_chance(threads):
    best = analyse(f"uct:nodes=400000,threads={threads}", load("pig:target=10").start()).candidates[0]
    assert best.win == pytest.approx(pig_values(10)[0, 0, 0]["roll"], abs=0.02)


@pytest.mark.parametrize(
    ("spec", "moves"),
    [
        ("connect-four", "4 4 3"),
        ("pig:target=20", "roll *6"),
        ("leduc", "*Ks *Jh"),
        ("floriferous:seed=3", "r1"),
    ],
)
def test_a_games_own_playout_matches_random_play_move_by_move(spec, moves):
    state, rng, trials = played(spec, moves), random.Random(1), 1200
    view, move = state.view(state.actor), state.legal_moves()[-1]
    slow, fast = [], []
    bot = make_bot("uct:nodes=1")
    for trial in range(trials):
        world = view.sample(trial)
        world.play(move)
        while not world.is_over:
            world.play(random_move(world, rng))
        slow.append((world.win_shares[view.seat], world.scores[view.seat]))
        bot.new_game(trial)
        (only,) = bot._ask(Request(view, only=[move])).candidates
        fast.append((only.win, only.points))
    for ours, theirs in zip(zip(*fast, strict=True), zip(*slow, strict=True), strict=True):
        assert abs(mean(ours) - mean(theirs)) < 4 * pstdev(theirs) * (2 / trials) ** 0.5


def test_ismcts_wins_chips_from_random_in_leduc():
    bots, chips = [make_bot("uct:nodes=300", seed=1), make_bot("random", seed=2)], []
    for deal in range(300):
        for seat in range(2):
            state = load(f"leduc:seed={deal}").start()
            for bot in bots:
                bot.new_game(deal)
            while not state.is_over:
                state.play(bots[state.actor != seat].choose(state.view(state.actor)))
            chips.append(state.scores[seat])
    assert mean(chips) > 0.3
