"""Speed, as ratios to OpenSpiel's C++ searches. The rivals take turns, and the best round of each counts."""

import random
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter, process_time

import numpy as np
import pyspiel
import pytest

from kibitz.bots import make_bot
from kibitz.bots.base import Request
from kibitz.bots.best import _new_search
from kibitz.bots.tuning import search_params
from kibitz.bots.weights import shipped
from kibitz.cext.registry import game_names, ruleset_class
from kibitz.engine import load
from kibitz.search.net import VECTOR_BITS, Net
from tests.support import random_game

pytestmark = pytest.mark.benchmark(timer=process_time)
SIMULATIONS = 100_000
ROUNDS = 5
BOARD_GAMES = [name for name in game_names() if not ruleset_class(name).is_reference]
every_search = pytest.mark.parametrize(
    ("name", "game"), [("uct", game) for game in game_names()] + [("best", game) for game in BOARD_GAMES]
)


def peer_rate(name):
    """Simulations a second of CPU time, from the first decision."""
    game, rollouts = pyspiel.load_game(name), pyspiel.RandomRolloutEvaluator(1, 1)
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(random.choice(state.legal_actions()))
    if name == "leduc_poker":
        bot = pyspiel.ISMCTSBot(1, rollouts, 0.7 * 26, SIMULATIONS)  # its utilities span 26 chips
    else:
        bot = pyspiel.MCTSBot(game, rollouts, 0.7 * 2, SIMULATIONS, 4096, False, 1, False)  # and these 2
    started = process_time()
    bot.step(state)
    return SIMULATIONS / (process_time() - started)


def positions(game, where):
    """Views of one deal: the first decision, the first turn after a draft, or every decision of a game."""
    state, bot, views = load(f"{game}:seed=1").start(), make_bot("uct:nodes=1000", seed=1), []
    while not state.is_over and (where == "a whole game" or not views):
        if game != "white-castle" or views or state.to_dict()["stage"] != "draft":
            views.append(state.view(state.actor))
        state.play(bot.choose(state.view(state.actor)))
    return views


def search_each(bot, views):
    """Searches each from an empty tree, and returns the simulations made."""
    nodes = 0
    for view in views:
        bot.new_game(1)
        nodes += bot._ask(Request(view)).nodes
    return nodes


def rate(bot, views, clock=process_time):
    started = clock()
    return search_each(bot, views) / (clock() - started)


def rate_apart(bots, views):
    """The sum for searches that run at once and share nothing: what the machine allows."""
    with ThreadPoolExecutor(len(bots)) as pool:
        return sum(pool.map(lambda bot: rate(bot, views, perf_counter), bots))


@pytest.mark.parametrize(
    ("game", "where", "peer"),
    [
        ("connect-four", "the start", "connect_four"),
        ("pig", "the start", "pig"),
        ("leduc", "the start", "leduc_poker"),
        ("floriferous", "a whole game", "connect_four"),
        ("white-castle", "the first turn", "connect_four"),
        ("coney", "the first turn", "connect_four"),
    ],
)
def test_uct_beside_openspiel(benchmark, row, game, where, peer):
    bot, views, peer_rates = make_bot(f"uct:nodes={SIMULATIONS}"), positions(game, where), []
    benchmark.pedantic(
        lambda: search_each(bot, views), setup=lambda: peer_rates.append(peer_rate(peer)), rounds=ROUNDS
    )
    ours, theirs = SIMULATIONS * len(views) / benchmark.stats["min"], max(peer_rates)
    cells = {"`uct`": f"{game}, {where}", "Simulations a second": f"{ours:,.0f}"}
    row(cells | {"OpenSpiel": f"{theirs:,.0f} ({peer})", "Ratio": f"{ours / theirs:.1f}"})


@every_search
def test_larger_trees(row, name, game):
    views = positions(game, "the first turn")
    small, large = (make_bot(f"{name}:hash=4096,nodes={count}") for count in (SIMULATIONS, 10 * SIMULATIONS))
    rounds = [
        [max(rate(small, views) for _ in range(2)), rate(large, views)]
        for _ in range(ROUNDS if name == "uct" else 2)
    ]
    first, tenfold = np.max(rounds, axis=0)
    cells = {"Search": f"`{name}`, {game}", "At 100,000": f"{first:,.0f}", "At a million": f"{tenfold:,.0f}"}
    row(cells | {"Ratio": f"{tenfold / first:.2f}"})


@every_search
def test_two_threads(row, name, game):
    views, nodes = positions(game, "the first turn"), SIMULATIONS * (10 if name == "uct" else 1)
    single, twin, double = (make_bot(f"{name}:hash=4096,nodes={nodes},threads={n}") for n in (1, 1, 2))
    rounds = [
        [rate(single, views), rate(double, views, perf_counter), rate_apart([single, twin], views)]
        for _ in range(ROUNDS)
    ]
    alone, threaded, apart = np.max(rounds, axis=0)
    ratios = {
        "Two threads": threaded / alone,
        "Their worst round": min(two / one for one, two, _ in rounds),
        "Two separate searches": apart / alone,
    }
    cells = {"Search": f"`{name}`, {game}, {nodes:,} nodes"}
    row(cells | {title: f"{ratio:.2f}" for title, ratio in ratios.items()})


@pytest.mark.parametrize("game", game_names())
def test_state_operations(row, game):
    core, times = load(game).ruleset.core, 2000
    states = [
        state._data for seed in range(3) for state in random_game(game, seed) if state.actor is not None
    ]

    def nanoseconds(operation):
        started = process_time()
        core.repeat(operation, states, times)
        return 1e9 * (process_time() - started) / (times * len(states))

    cells = {name: min(nanoseconds(name) for _ in range(3)) for name in ("copy", "hash", "move", "features")}
    row({"State": game, "Bytes": core.size} | {f"{name}, ns": f"{time:.0f}" for name, time in cells.items()})


def path_rates(measure):
    """The cells of each vector path: the best of some rounds, in which the paths take turns."""
    rates = np.max([[measure(bits) for bits in VECTOR_BITS] for _ in range(ROUNDS)], axis=0)
    rates = dict(zip(VECTOR_BITS, rates, strict=True))
    cells = {f"{bits} bits" if bits else "Portable": f"{rate:,.0f}" for bits, rate in rates.items()}
    return cells | ({"128 to 256": f"{rates[128] / rates[256]:.2f}"} if 256 in rates else {})


@pytest.mark.parametrize("game", BOARD_GAMES)
def test_vector_paths_alone(row, game):
    """The positions after each move of a game's decisions, in the order in which a search asks for them."""
    ruleset, seen = load(game).ruleset, []
    for view in positions(game, "a whole game"):
        for move in view.legal_moves():
            world = view.sample(1)
            world._set_seed(None)
            world.play(move)
            seen.append(np.flatnonzero(world.view(view.seat).observation()))
    longest = max(map(len, seen))
    active = np.array([np.pad(each, (0, longest - len(each)), "edge") for each in seen], np.uint16)
    active = np.resize(active, (50_000, longest))

    def measure(bits):
        net, started = shipped_net(ruleset, bits), process_time()
        net.outputs(active)
        return len(active) / (process_time() - started)

    row({"The net, a second": f"{game}, evaluations alone"} | path_rates(measure))


@pytest.mark.parametrize("game", BOARD_GAMES)
def test_vector_paths_in_a_search(row, game):
    views, ruleset, results = positions(game, "a whole game")[::4], load(game).ruleset, set()

    def measure(bits):
        search = _new_search(ruleset, 1 << 24, shipped_net(ruleset, bits), search_params(game, {}))
        nodes, rows, started = 0, [], process_time()
        for view in views:
            search.forget()
            search.prepare(view, view.legal_moves(), 1)
            nodes += search.run(300)
            rows += search.rows()
        results.add(tuple(rows))
        return nodes / (process_time() - started)

    row({"The net, a second": f"{game}, simulations of `best`"} | path_rates(measure))
    assert len(results) == 1


def shipped_net(ruleset, bits):
    found = shipped(ruleset)
    layers = found.weights.for_inputs_of(ruleset, found.path).layers
    return Net(*(layer.floats() for layer in layers), bits)
