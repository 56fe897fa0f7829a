"""A long run with atheris: `make fuzz`. docs/testing.md describes it."""

import gc
import math
import os
import random
import sys
import time
import zlib
from contextlib import ExitStack
from pathlib import Path
from types import FunctionType
from unittest.mock import patch

import atheris
import click

import tests.conftest  # noqa: F401 (it limits NumPy's threads)
from tests.fuzz.campaign import TARGETS, Outcome
from tests.fuzz.fence import CHECKOUT, PACKAGE, fenced

FOLDER = CHECKOUT / "build" / "fuzz"
FIRST_INPUTS = 40  # with which a corpus starts
USE_SHARE = 0.05  # of the CPU time goes to using accepted inputs
HANG_SECONDS = 300  # for one input, by the wall clock
COLUMNS = "{:<20}{:>9}{:>10}{:>7}{:>8}{:>8}{:>8}"


def shortcuts():
    """Libraries whose work would take most of the time, and is not ours to fuzz."""
    return [
        patch("chardet.detect", lambda data, **_: {"encoding": "utf-8"}),
        patch("difflib.get_close_matches", lambda word, valid, **_: list(valid)[:1]),
    ]


def instrument(guides):
    """Only the parser reports its coverage: instrumented code is slower, and the rest would distract."""
    starts = tuple(str(PACKAGE / guide) for guide in guides)
    for function in [each for each in gc.get_objects() if type(each) is FunctionType]:
        if function.__code__.co_filename.startswith(starts):
            function.__code__ = atheris.patch_code(function.__code__, trace_dataflow=False, nested=True)


class Run:
    def __init__(self, name, inputs, seed):
        self.name, self.seed, self.target = name, seed, TARGETS[name]()
        self.inputs, self.done = math.ceil(inputs * self.target.share), 0
        self.outcome, self.rng = Outcome(), random.Random(seed)
        self.corpus = FOLDER / "corpus" / name
        self.use_seconds = 0.0

    def start(self):
        """Never returns, since libFuzzer does not."""
        first, corpus = Path("first"), self.corpus
        for folder in (first, corpus):
            folder.mkdir(parents=True, exist_ok=True)
        samples = [self.target.make(self.rng) for _ in range(FIRST_INPUTS)]
        for number, data in enumerate(samples):
            (first / str(number)).write_bytes(data)
            Outcome().attempt(self.target, data, may_use=False)  # which imports what the parser needs
        longest = max(256, 2 * sorted(map(len, samples))[3 * FIRST_INPUTS // 4])
        with ExitStack() as stack:
            instrument(self.target.guides)
            for shortcut in [*shortcuts(), *self.target.shortcuts()]:
                stack.enter_context(shortcut)
            gc.freeze()
            flags = {"seed": self.seed, "max_len": longest, "timeout": HANG_SECONDS, "rss_limit_mb": 4096}
            flags |= {"mutate_depth": 1, "entropic_scale_per_exec_time": 1}  # small steps, and quick inputs
            flags |= {"artifact_prefix": f"{FOLDER}/{self.name}-"}
            arguments = [
                "fuzz",
                *(f"-{key}={value}" for key, value in flags.items()),
                str(corpus),
                str(first),
            ]
            atheris.Setup(arguments, self.attempt, custom_mutator=self.mutated)
            atheris.Fuzz()

    def mutated(self, data, most, seed):
        """Changes of bytes seldom pass a parser, so words change too, and fresh samples come in."""
        kind = self.rng.random()
        if kind < 0.35:
            return atheris.Mutate(data, most)
        return (self.target.changed(self.rng, data) if kind < 0.85 else self.target.make(self.rng))[:most]

    def attempt(self, data):
        started, used, faults = time.process_time(), self.outcome.used, len(self.outcome.faults)
        self.outcome.attempt(self.target, data, may_use=self.use_seconds < USE_SHARE * started)
        if self.outcome.used > used:
            self.use_seconds += time.process_time() - started
        if len(self.outcome.faults) > faults:
            path = FOLDER / f"{self.name}-fault-{zlib.crc32(data):08x}"
            with open(path, "wb") as file:  # noqa: PTH123 (the fence holds `Path.open`)
                file.write(data)
            click.echo(f"{path}\n{list(self.outcome.faults.values())[-1][1]}")
        self.done += 1
        if self.done == self.inputs:
            found, kept = self.outcome, len(list(self.corpus.iterdir()))
            counts = (self.done, found.accepted, found.used, kept, len(found.faults))
            click.echo(COLUMNS.format(self.name, *counts, f"{time.process_time():.0f}"))
            if not kept and self.done >= 1000:
                click.echo("No input reached a new branch: libFuzzer gets no coverage.")
                os._exit(2)
            os._exit(bool(found.faults))


def passes(name, inputs, seed):
    """Each target has a process of its own, whose standard error goes to its log."""
    log = FOLDER / f"{name}.log"
    with log.open("wb") as file, fenced():
        if not (child := os.fork()):
            os.dup2(file.fileno(), 2)
            try:
                Run(name, inputs, seed).start()
            except BaseException:
                sys.excepthook(*sys.exc_info())
            os._exit(2)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status:
        click.echo(f"{name} ended with status {status}: see {log}")
    return not status


@click.command()
@click.option("--inputs", default=100_000, help="For each target.")
@click.option("--seed", default=1)
@click.option("--target", "names", multiple=True, type=click.Choice(list(TARGETS)), help="Only these.")
@click.option("--replay", type=click.File("rb"), help="Give this one input to the target.")
def main(inputs, seed, names, replay):
    """Feeds changed input to every parser, guided by its coverage."""
    if replay:
        if len(names) != 1:
            raise click.UsageError("--replay needs one --target")
        outcome = Outcome()
        with fenced():
            outcome.attempt(TARGETS[names[0]](), replay.read())
        sys.exit("\n".join(report for _, report in outcome.faults.values()) or None)
    FOLDER.mkdir(parents=True, exist_ok=True)
    click.echo(COLUMNS.format("target", "inputs", "accepted", "used", "corpus", "faults", "CPU s"))
    failed = [name for name in names or TARGETS if not passes(name, inputs, seed)]
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
