from threading import Event, Thread

import numpy as np
import pytest

from kibitz.bots import make_bot
from kibitz.bots.analysis import Limits
from kibitz.bots.base import Request
from kibitz.cext.registry import game_names
from kibitz.engine import KibitzError, load
from tests.support import SPECS, analyse, played, random_position, with_seed

pytestmark = pytest.mark.checked
SEARCHERS = ["uct", "best"]
every_game = pytest.mark.parametrize("game", game_names())
every_searcher = pytest.mark.parametrize("bot", SEARCHERS)


def opening(game):
    return load(with_seed(game, 1)).start()


@pytest.mark.parametrize("spec", SPECS)
def test_every_bot_plays_every_game_with_whole_legal_turns(spec):
    state = opening(spec)
    specs = ["random", "greedy", "uct:nodes=20", "best:nodes=20", "level1"]
    bots = [make_bot(bot, seed=1) for bot in specs]
    while not state.is_over:
        answer = analyse(bots[state._length % len(bots)], state, top=2)
        for candidate in answer.candidates[:3]:
            assert candidate.line[: len(candidate.turn)] == candidate.turn
            assert candidate.win is None or 0 <= candidate.win <= 1
            trial = state.view(state.actor)._state()
            for move in candidate.turn:
                assert (trial.actor, trial._turn) == (state.actor, state._turn)
                trial.play(move)
        state.play(answer.move)


@every_game
@every_searcher
def test_a_search_repeats_exactly_after_new_game(game, bot):
    player, state = make_bot(f"{bot}:nodes=300", seed=5), random_position(game, 4)
    first = analyse(player, state)
    analyse(player, opening(game))
    player.new_game(5)
    assert analyse(player, state).candidates == first.candidates


@every_game
@every_searcher
@pytest.mark.parametrize("threads", [1, 3])
def test_nodes_counts_new_simulations(game, bot, threads):
    answer = analyse(f"{bot}:nodes=500,threads={threads}", opening(game))
    visits = sum(candidate.visits for candidate in answer.candidates)
    assert answer.nodes == 500
    # The decisions in Coney's rollouts are nodes too.
    assert 10 < visits < 500 if (bot, game) == ("best", "coney") else visits == 500


@every_game
@every_searcher
def test_the_subtree_is_kept_between_moves(game, bot):
    if bot == "best" and game in ("coney", "floriferous"):
        # Rollouts value all that follows the turn, and tests/search/test_guided.py holds the turn's graph.
        game = {"coney": "white-castle:players=3", "floriferous": "floriferous:players=1"}[game]
    player, state = make_bot(f"{bot}:nodes=2000", seed=1), opening(game)
    seat, kept = state.actor, []
    while not state.is_over and len(kept) < 4 and not any(kept):
        answer = analyse(player, state)
        if state.actor == seat:
            kept.append(sum(candidate.visits for candidate in answer.candidates) > 2000)
        state.play(answer.move)
    assert any(kept)


@every_searcher
def test_a_tree_is_not_used_for_another_position(bot):
    player = make_bot(f"{bot}:nodes=3000", seed=1)
    analyse(player, played("connect-four", "1 1 1"))
    answer = analyse(player, played("connect-four", "4 4 4 4 4 4"))
    assert sorted(candidate.move for candidate in answer.candidates) == list("123567")


@pytest.mark.parametrize(
    ("bot", "game"),
    [("uct", "connect-four"), ("uct", "floriferous"), ("best", "pig")],
)
def test_a_full_arena_stops_growing_and_the_search_goes_on(bot, game):
    nodes = 60_000
    answer = analyse(f"{bot}:nodes={nodes},hash=1", opening(game))
    assert 990 <= answer.hashfull <= 1000
    assert sum(candidate.visits for candidate in answer.candidates) == nodes


@every_game
@every_searcher
def test_a_stop_ends_an_infinite_search(game, bot):
    stop, reports = Event(), []

    def report(analysis):
        reports.append(analysis)
        stop.set()

    answer = analyse(bot, opening(game), limits=Limits(infinite=True), stop=stop, progress=report)
    assert answer.nodes >= reports[0].nodes > 0


@every_game
@every_searcher
@pytest.mark.parametrize("limit", ["nodes", "movetime", "turntime", "clock", "depth"])
def test_a_limit_of_zero_gives_a_legal_move_at_once(game, bot, limit):
    state = opening(game)
    answer = analyse(bot, state, limits=Limits(**{limit: 0}))
    assert answer.move in state.legal_moves()
    assert answer.nodes == 1


@every_game
@pytest.mark.parametrize("bot", ["random", "greedy", "uct:nodes=50", "best:nodes=50", "level2"])
def test_only_the_moves_that_are_asked_for_are_considered(game, bot):
    state, player = opening(game), make_bot(bot, seed=1)
    last = state.legal_moves()[-1]
    analyse(player, state)
    assert {candidate.move for candidate in analyse(player, state, only=[last.upper()]).candidates} == {last}
    if bot != "random":
        assert {candidate.move for candidate in analyse(player, state).candidates} == set(state.legal_moves())


@pytest.mark.parametrize("bot", ["greedy", "uct:nodes=200", "best:nodes=200"])
def test_two_threads_may_share_one_bot(bot):
    player, legal = make_bot(bot, seed=1), []

    def work(game):
        for seed in range(8):
            state = random_position(game, seed)
            legal.append(player.choose(state.view(state.actor)) in state.legal_moves())

    threads = [Thread(target=work, args=(game,)) for game in ("floriferous", "connect-four")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert legal == [True] * 16


def test_greedy_takes_a_win():
    assert analyse("greedy", played("connect-four", "1 2 1 2 1 2")).move == "1"


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("bets", "unknown bot 'bets'; valid: random, greedy, uct, best"),
        ("uct:node=3", "uct has no key 'node'; valid: nodes"),
        ("uct:nodes=many", "nodes cannot be 'many'"),
        ("best:threads=0", "threads cannot be '0'"),
        ("best:weights=nowhere.msgpack", "cannot read nowhere.msgpack"),
        ("human", "only in `play`"),
    ],
)
def test_a_bad_spec_names_the_cause(spec, cause):
    with pytest.raises(KibitzError, match=cause):
        make_bot(spec)


def test_a_bot_says_why_it_cannot_move():
    bot, state = make_bot("uct:nodes=10"), played("pig", "")
    for view, cause in [
        (state, "takes a view"),
        (state.view(1), "p1 is to move"),
        (played("pig", "roll").view(0), "a chance event is due"),
        (played("connect-four", "1 2 1 2 1 2 1").view(1), "the game is over"),
    ]:
        with pytest.raises(KibitzError, match=cause):
            bot._ask(Request(view))


@pytest.mark.parametrize("spec", ["random", "uct:nodes=20"])
def test_a_seed_from_numpy_is_the_same_number(spec):
    view, bot = opening("connect-four").view(0), make_bot(spec)
    for seed in np.arange(8):
        bot.new_game(seed)
        expected = make_bot(spec, seed=int(seed)).choose(view)
        assert bot.choose(view) == make_bot(spec, seed=seed).choose(view) == expected


def test_a_seed_that_is_no_whole_number_is_named():
    with pytest.raises(KibitzError, match="a seed is a whole number"):
        make_bot("random", seed=0.5)
