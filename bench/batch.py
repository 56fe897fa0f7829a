"""The batch of environments beside the PettingZoo adapter, by CPU time:

.venv/bin/python -m bench.batch [SPEC]...
"""

import subprocess
import sys
from time import process_time

import click
import numpy as np

from bench.matches import print_row
from kibitz.cext.registry import game_names
from kibitz.engine import pettingzoo
from kibitz.engine.batch import Batch
from tests.engine.test_batch import assert_plays_as_pettingzoo, random_actions

SIZE, STEPS, PEER_ENVIRONMENTS, ROUNDS = 256, 400, 12, 5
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


def batch_rate(spec, actions):
    batch, started = Batch(spec, SIZE), process_time()
    batch.reset(0)
    for row in actions:
        batch.step(row)
    return actions.size / (process_time() - started)


def adapter_rate(spec, actions):
    """The same games, of the first environments. It skips the steps that retire a finished game's agents."""
    env, columns = pettingzoo.env(spec), actions.T[:PEER_ENVIRONMENTS].tolist()
    started = process_time()
    for seed, column in enumerate(columns):
        env.reset(seed)
        for action in column:
            env.step(action)
            if env.last()[2]:
                seed += SIZE
                env.reset(seed)
    return PEER_ENVIRONMENTS * STEPS / (process_time() - started)


def bytes_each(spec, size):
    """At the peak of a fresh process. A shell forks it, or it would inherit this one's peak."""
    command = ["sh", "-c", '"$@"; true', "sh", sys.executable, "-c", PEAK, spec, str(size)]
    return float(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


@click.command(help=__doc__)
@click.argument("specs", nargs=-1)
def main(specs):
    sizes = "Bytes an environment at 5,000", "At 50,000"
    print_row("Game", "Steps a second", "PettingZoo adapter", "Ratio", *sizes)
    print_row("---", *["--:"] * 5)
    for spec in specs or game_names():
        assert_plays_as_pettingzoo(spec, size=4, games=2)
        actions = script(spec)
        rates = [(batch_rate(spec, actions), adapter_rate(spec, actions)) for _ in range(ROUNDS)]
        ours, theirs = np.max(rates, axis=0)
        memory = (f"{bytes_each(spec, size):,.0f}" for size in (5000, 50_000))
        print_row(spec, f"{ours:,.0f}", f"{theirs:,.0f}", f"{ours / theirs:.0f}", *memory)


if __name__ == "__main__":
    main()
