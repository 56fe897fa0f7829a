"""A long run: `make fuzz`, or `python -m tests.fuzz` for the ordinary build."""

import faulthandler
import math
import os
import signal
import sys
import time

import click

import tests.conftest  # noqa: F401 (it limits NumPy's threads)
from tests.fuzz.campaign import TARGETS, fuzz
from tests.fuzz.fence import CHECKOUT

HANG_SECONDS = {signal.ITIMER_PROF: 20, signal.ITIMER_REAL: 600}  # for one input: of CPU, and of waiting
CURRENT = CHECKOUT / "build" / "fuzz-input.txt"


@click.command()
@click.option("--inputs", default=100_000, help="In all; the targets share them by their weights.")
@click.option("--seed", default=1)
@click.option("--target", "names", multiple=True, type=click.Choice(list(TARGETS)), help="Only these.")
@click.option("--number", type=int, help="Replay this one input.")
def main(inputs, seed, names, number):
    """Feeds changed input to every parser. After a crash or a hang, build/fuzz-input.txt names the input."""
    names = names or list(TARGETS)
    shares, faults = sum(TARGETS[name][1] for name in names), []
    for alarm in (signal.SIGPROF, signal.SIGALRM):
        faulthandler.register(alarm, chain=True)  # which ends a hang in compiled code too
    click.echo(f"{'target':<12}{'inputs':>10}{'accepted':>10}{'faults':>8}{'CPU s':>8}")
    with CURRENT.open("wb") as note:
        for name in names:

            def announce(number, name=name):
                line = f"--seed {seed} --target {name} --number {number}"
                os.pwrite(note.fileno(), f"{line:<79}\n".encode(), 0)
                for timer, seconds in HANG_SECONDS.items():
                    signal.setitimer(timer, seconds)

            numbers = range(math.ceil(inputs * TARGETS[name][1] / shares)) if number is None else [number]
            started = time.process_time()
            outcome = fuzz(name, seed, numbers, announce)
            counts = f"{len(numbers):>10}{outcome.accepted:>10}{len(outcome.faults):>8}"
            click.echo(f"{name:<12}{counts}{time.process_time() - started:>8.1f}")
            for fault in outcome.faults.values():
                click.echo(fault, err=True)
            faults += outcome.faults
    sys.exit(bool(faults))


main()
