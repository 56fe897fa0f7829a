"""The guided search: its memory, its threads, and how it shares out its visits."""

import pytest

from kibitz.bots import make_bot
from kibitz.bots.analysis import Limits
from kibitz.bots.tuning import search_params
from kibitz.bots.weights import shipped
from kibitz.engine import load, undo
from kibitz.search.guided import Guided
from kibitz.search.params import SearchParams
from tests.support import analyse, random_game, with_seed

ONE_HALF_FULL = 500  # as it is from the first time that the table turns over


def visits(answer):
    return sum(each.visits for each in answer.candidates)


def wide_decision():
    state = load("white-castle:seed=5").start()
    while len(state.legal_moves()) < 20:
        state.play(state.legal_moves()[0])
    return state


@pytest.mark.checked
@pytest.mark.parametrize("megabytes", [1, 64])
@pytest.mark.parametrize("game", ["floriferous:players=1", "white-castle"])
def test_threads_in_one_graph_lose_no_visit_even_when_it_is_full(game, megabytes):
    state = load(with_seed(game, 1)).start()
    answer = analyse(f"best:nodes=8000,threads=4,hash={megabytes}", state)
    assert visits(answer) == 8000
    assert (answer.hashfull >= ONE_HALF_FULL) == (megabytes == 1)
    alone = analyse("best:nodes=8000", state).candidates[0]
    assert answer.candidates[0].points == pytest.approx(alone.points, rel=0.1)


@pytest.mark.checked
def test_threads_share_the_rollouts_where_cards_are_hidden():
    state = load("coney:seed=1").start()
    alone, shared = (analyse(f"best:nodes=3000,threads={threads},hash=1", state) for threads in (1, 4))
    assert shared.nodes == 3000
    assert shared.candidates[0].win == pytest.approx(alone.candidates[0].win, abs=0.1)


@pytest.mark.parametrize("game", ["white-castle", "coney"])
def test_the_graph_is_kept_from_one_decision_of_a_turn_to_the_next(game):
    """In the least memory, where the table turns over many times in each search."""
    kept = 0
    for seed in range(2):
        state, bot = load(with_seed(game, seed)).start(), make_bot("best:hash=1", 1)
        while kept < 10 * (seed + 1):
            best = analyse(bot, state, limits=Limits(nodes=2000)).candidates[0]
            state.play(best.move)
            if len(best.turn) > 1 and best.visits > 50:
                assert visits(analyse(bot, state, limits=Limits(nodes=1))) > best.visits / 2
                kept += 1


def test_a_search_goes_on_growing_in_a_memory_that_is_full():
    state = load("white-castle:seed=4").start()
    short, long, roomy = (
        analyse(f"best:nodes={nodes},hash={megabytes}", state)
        for nodes, megabytes in [(1500, 1), (15_000, 1), (15_000, 64)]
    )
    assert short.hashfull >= ONE_HALF_FULL
    assert long.seldepth > short.seldepth
    assert long.candidates[0].win == pytest.approx(roomy.candidates[0].win, abs=0.05)


def test_what_a_full_memory_forgets_grows_back():
    """Overfilled eight times, a search gets nearer to one in ample memory than if it stopped when full."""
    overfilled = stopped = 0
    for seed in range(72):
        state, bot = load(f"white-castle:seed={seed}").start(), make_bot("best:nodes=1", 1)
        while "round=3" not in state.fen():
            state.play(bot.choose(state.view(state.actor)))
        roomy, full, short = (
            {
                each.move: each.lead
                for each in analyse(f"best:nodes={nodes},hash={megabytes}", state).candidates
            }
            for nodes, megabytes in [(8000, 32), (8000, 1), (1000, 32)]
        )
        best = next(iter(roomy))
        overfilled += abs(full[best] - roomy[best])
        stopped += abs(short[best] - roomy[best])
    assert overfilled < 0.7 * stopped


@pytest.mark.parametrize("threads", [1, 4])
def test_a_subtree_that_grows_back_does_not_starve_the_other_moves(threads):
    state = wide_decision()
    moves = analyse(f"best:nodes=40000,hash=1,threads={threads}", state).candidates
    even_share = search_params("white-castle", {}).coverage * 40000 / len(moves)
    assert min(each.visits for each in moves) > even_share / 2


def test_every_move_at_the_root_is_checked():
    state = wide_decision()
    assert min(each.visits for each in analyse("best:nodes=3000", state).candidates) >= 3


def test_a_move_that_ends_the_game_does_not_outweigh_a_better_one_that_goes_on():
    """In the last turn of a game, the search must find the points that the solver finds."""
    ruleset, misses = load("white-castle").ruleset, []
    for seed in range(25):
        *_, last = random_game(f"white-castle:seed={seed}", seed)
        for back in (2, 3, 4):
            state = undo(last, back)
            solved, view = analyse("best:nodes=200,hash=1", state), state.view(state.actor)
            if solved.exact and len(solved.candidates[0].turn) == len(solved.candidates[0].line):
                search = Guided(ruleset, 1 << 20, shipped(ruleset).net(ruleset), SearchParams())
                search.prepare(view, view.legal_moves(), 1)
                search.run(5000)  # enough to reach the end of the longest of these turns
                best, points = search.rows()[0], {each.move: each.points for each in solved.candidates}
                misses.append(abs(best.points - points[best.turn[0]]))
    assert len(misses) > 15
    assert max(misses) < 0.7


def test_the_guided_search_ends_a_slice_when_its_time_is_up():
    bot = make_bot("best:nodes=10,threads=2")
    analyse(bot, load("white-castle:seed=1").start())
    ((guided,),) = bot._searches.values()
    assert (guided.run(50), guided.run(50, 0)) == (50, 1)
