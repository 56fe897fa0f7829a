"""How promptly the real `kibitz-ugi` answers, by the wall clock. Run it on a quiet machine:

.venv/bin/python -m bench.protocol_times --games 1000
"""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import click
import psutil

from kibitz.engine import load
from tests.engine.ugi.client import Client, errors, infos

CLOCK_MS, INCREMENT_MS = 1000, 10
HASH_MB = 64
GAMES = ("floriferous", "white-castle", "coney")


def ms_since(start):
    return 1000 * (time.perf_counter() - start)


def time_ugiok():
    start = time.perf_counter()
    with Client() as engine:
        engine.send("ugi")
        engine.until("ugiok")
        return ms_since(start)


def new_game(engine, spec):
    engine.send("uginewgame", f"position fen {spec}", "isready")
    if refused := errors(engine.until("readyok")):
        raise click.ClickException(refused[0])


def time_stops(spec, options, count):
    """The delays of `stop` along a game, after searches of 50 to 500 ms."""
    with Client() as engine:
        engine.send(*options)
        new_game(engine, spec)
        state = load(spec).start()
        for number in range(count):
            state = load(spec).start() if state.is_over else state
            engine.send(position(deal(state, number)), "go infinite")
            time.sleep(0.05 * (1 + number % 10))
            start = time.perf_counter()
            move = engine.search("stop")[-1].split()[1]
            yield ms_since(start)
            state.play(move)
            deal(state, number)


def peak_memory(spec, options):
    """The engine's memory, a second after an infinite search has filled `Hash` or has run for a minute."""
    with Client() as engine:
        engine.send(*options, f"setoption name Hash value {HASH_MB}")
        new_game(engine, spec)
        engine.send(position(deal(load(spec).start(), 1)), "go infinite")
        report = {"hashfull": 0, "time": 0}
        while report["hashfull"] < 990 and report["time"] < 60_000:
            report = infos(engine.until("info depth"))[-1]
        time.sleep(1)
        memory = psutil.Process(engine.process.pid).memory_info().rss / 2**20
        engine.search("stop")
        return f"{memory:.0f} MB with a Hash of {HASH_MB}, which is {report['hashfull'] / 10:.0f}% full"


def deal(state, seed):
    while state.is_chance:
        state.play(state._dealt(seed))
    return state


def position(state):
    return f"position fen {state.ruleset.spec} moves {' '.join(state.view(state.actor).history)}"


def lowest_clock(spec, engines, seed):
    """Plays a refereed game and returns the least that any clock showed. Below 0 is a loss on time."""
    state = load(spec).start()
    clocks, lowest = [CLOCK_MS] * state.players, CLOCK_MS
    for engine in engines:
        new_game(engine, spec)
    while not deal(state, seed).is_over:
        seat = state.actor
        times = (f"p{n}time {int(left)} p{n}inc {INCREMENT_MS}" for n, left in enumerate(clocks, 1))
        lines = position(state), f"go {' '.join(times)}"
        start = time.perf_counter()
        move = engines[seat].search(*lines)[-1].split()[1]
        clocks[seat] -= ms_since(start)
        lowest = min(lowest, clocks[seat])
        clocks[seat] += INCREMENT_MS
        state.play(move)
    return lowest


def play_games(specs, options, seeds):
    with ExitStack() as stack:
        engines = [stack.enter_context(Client()) for _ in range(max(load(spec).players for spec in specs))]
        for engine in engines:
            engine.send(*options)
        return [lowest_clock(specs[seed % len(specs)], engines, seed) for seed in seeds]


def spread(times):
    return f"median {statistics.median(times):.1f} ms, longest {max(times):.1f} ms, of {len(times)}"


@click.command(help="Times `ugiok` and `stop`, weighs the memory, and counts losses on time at 1 s + 10 ms.")
@click.argument("specs", nargs=-1)
@click.option("--bot", default="best", show_default=True)
@click.option("--threads", default=1, type=click.IntRange(1), show_default=True, help="Of each search.")
@click.option("--samples", default=20, type=click.IntRange(0), show_default=True, help="Starts, and stops.")
@click.option("--games", default=30, type=click.IntRange(1), show_default=True, help="Shared among SPECS.")
@click.option("--jobs", default=1, type=click.IntRange(1), show_default=True, help="Games at once.")
def main(specs, bot, threads, samples, games, jobs):
    specs = specs or GAMES
    options = f"setoption name Bot value {bot}", f"setoption name Threads value {threads}"
    if samples:
        print(f"ugiok: {spread([time_ugiok() for _ in range(samples)])}")
    for spec in specs if samples else ():
        print(f"stop in {spec}: {spread(list(time_stops(spec, options, samples)))}", flush=True)
        print(f"memory in {spec}: {peak_memory(spec, options)}", flush=True)
    with ThreadPoolExecutor(jobs) as pool:
        shares = pool.map(lambda job: play_games(specs, options, range(job, games, jobs)), range(jobs))
        lowest = [clock for share in shares for clock in share]
    print(f"lost on time: {sum(clock < 0 for clock in lowest)} of {games}; lowest clock {min(lowest):.0f} ms")


if __name__ == "__main__":
    main()
