"""The batch of environments beside the PettingZoo adapter. The column of threads needs idle cores:

.venv/bin/python -m bench.batch [SPEC]...
"""

import subprocess
import sys
from time import perf_counter, process_time

import click
import numpy as np

from bench.matches import print_row
from kibitz.bots.cores import local_cores
from kibitz.cext.registry import game_names
from kibitz.engine import pettingzoo
from kibitz.engine.batch import Batch
from tests.engine.test_batch import assert_plays_as_pettingzoo, random_actions

SIZE, STEPS, PEER_ENVIRONMENTS, ROUNDS = 1024, 150, 30, 5
PEAK = """
import resource, sys
from kibitz.engine.batch import Batch
def peak(size):
    batch = Batch(sys.argv[1], size)
    batch.step(batch.reset(1).masks.argmax(axis=1))
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
before = peak(1)
print((peak(int(sys.argv[2])) - before) / int(sys.argv[2]))
"""


def script(spec):
    """Random legal actions, chosen beforehand so that neither side is timed for the choice."""
    rng, batch = np.random.default_rng(1), Batch(spec, SIZE)
    step, actions = batch.reset(0), []
    for _ in range(STEPS):
        actions.append(random_actions(step.masks, rng))
        step = batch.step(actions[-1])
    return np.array(actions)


def batch_rate(spec, actions, threads=1):
    """By CPU time or, with several threads, by the wall clock."""
    batch, clock = Batch(spec, SIZE, threads), process_time if threads == 1 else perf_counter
    started = clock()
    batch.reset(0)
    for row in actions:
        batch.step(row)
    return actions.size / (clock() - started)


def adapter_rate(spec, actions):
    """The games of the first environments, in PettingZoo's usual loop. Only decisions count as steps."""
    env, columns = pettingzoo.env(spec), actions.T[:PEER_ENVIRONMENTS].tolist()
    started = process_time()
    for seed, column in enumerate(columns):
        left = column[::-1]
        while left:
            env.reset(seed)
            for _ in env.agent_iter():
                if not left:
                    break
                env.step(None if env.last()[2] else left.pop())
            seed += SIZE
    return PEER_ENVIRONMENTS * STEPS / (process_time() - started)


def bytes_each(spec, size):
    """At the peak of a fresh process. A shell forks it, or it would inherit this one's peak."""
    command = ["sh", "-c", '"$@"; true', "sh", sys.executable, "-c", PEAK, spec, str(size)]
    return float(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


@click.command(help=__doc__)
@click.argument("specs", nargs=-1)
def main(specs):
    cores, sizes = local_cores(), ("Bytes each at 5,000", "At 50,000")
    print_row("Game", "Steps a second", "PettingZoo adapter", "Ratio", f"With {cores} threads", *sizes)
    print_row("---", *["--:"] * 6)
    for spec in specs or game_names():
        assert_plays_as_pettingzoo(spec, size=4, games=2)
        actions = script(spec)
        rates = [
            (batch_rate(spec, actions), batch_rate(spec, actions, cores), adapter_rate(spec, actions))
            for _ in range(ROUNDS)
        ]
        one, several, theirs = np.max(rates, axis=0)
        ratios = (f"{rate / theirs:.1f}" for rate in (one, several))
        memory = (f"{bytes_each(spec, size):,.0f}" for size in (5000, 50_000))
        print_row(spec, f"{one:,.0f}", f"{theirs:,.0f}", *ratios, *memory)


if __name__ == "__main__":
    main()
