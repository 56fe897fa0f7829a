"""What the arena costs, and how it scales. `jobs` is by the wall clock, so run it on a quiet machine:

.venv/bin/python -m bench.arena_speed [referee] [jobs] [scale] [statistics]
"""

import resource
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import click
import psutil

from kibitz.arena.runner import run
from tests.arena import test_stats
from tests.arena.support import KIBITZ, fake, logged, plan


class Cost(NamedTuple):
    wall: float  # seconds
    cpu: float  # seconds, of all its processes
    memory: float  # MB at the peak, of all its processes together


def cost_of(*arguments):
    """Of one `kibitz` command, from its start to its exit."""
    before, started, peak = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter(), 0
    with psutil.Popen(
        [*KIBITZ, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as top:
        while top.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in [top, *top.children(recursive=True)]))
            with suppress(psutil.TimeoutExpired):
                top.wait(0.5)  # looking more often would take CPU time from the jobs
        if top.returncode:
            raise click.ClickException(top.stderr.read().decode())
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Cost(time.perf_counter() - started, cpu, peak / 1e6)


def timed_run(folder, **fields):
    """This process's CPU time and the wall time, in ms."""
    cpu, wall = time.process_time(), time.perf_counter()
    run(plan(**fields), folder, jobs=1)
    return 1000 * (time.process_time() - cpu), 1000 * (time.perf_counter() - wall)


def referee(folder, game):
    games = 1000
    fields = {"game": game, "bots": ["random"] * 2}
    runs = [timed_run(folder / f"run{n}", **fields, games=games, luck=False) for n in range(3)]
    click.echo(f"{game}, random bots, with the log: {min(runs)[0] / games:.3f} ms of CPU a game")
    with_luck = timed_run(None, **fields, games=200)[0] / 200
    click.echo(f"measuring its luck: {with_luck - min(runs)[0] / games:.1f} ms more")
    cpu, wall = timed_run(folder / "pig", game="pig", bots=[fake(folder)] * 2, games=50)
    moves = sum(not token.startswith("*") for each in logged(folder / "pig") for token in each.moves.split())
    click.echo(f"outside engines: {cpu / moves:.3f} ms of CPU a move; {wall / moves:.3f} ms in all")


def jobs(folder, game):
    """A match that takes one job about 20 seconds."""
    bots = ["uct:nodes=3000"] * 2
    games = 2 * round(10_000 / (timed_run(None, game=game, bots=bots, games=8)[0] / 8))
    one, two = (
        cost_of("match", game, *bots, "--games", games, "--jobs", n, "--out", folder / str(n)) for n in (1, 2)
    )
    click.echo(
        f"{games} games: one job {one.wall:.1f} s, two {two.wall:.1f} s, ratio {one.wall / two.wall:.2f}"
    )
    click.echo(f"  CPU time: {one.cpu:.1f} s and {two.cpu:.1f} s")


def scale(folder, game):
    for games in (10_000, 100_000):
        out = folder / str(games)
        match = cost_of(
            "match", game, "random", "random", "--games", games, "--jobs", 2, "--out", out, "--no-luck"
        )
        report = cost_of("report", out)
        for name, cost in (("match", match), ("report", report)):
            click.echo(
                f"{games} games, {name}: {cost.wall:.1f} s, {cost.cpu:.1f} s of CPU, {cost.memory:.0f} MB"
            )


def statistics(folder, game):
    for entrants, seats, luck in test_stats.TOURNAMENTS:
        for deals in (20, 100):
            rating, share = test_stats.coverage(entrants, seats, luck, runs=2000, deals=deals)
            click.echo(
                f"{entrants} bots, {seats} seats, {deals} deals cover: Elo {rating:.1%}, share {share:.1%}"
            )
    for seats, luck in test_stats.MATCHES:
        passes, failures = test_stats.sprt_errors(seats, luck, runs=4000)
        click.echo(
            f"SPRT, {seats} seats, luck {luck}: false passes {passes:.1%}, false failures {failures:.1%}"
        )


PARTS = {part.__name__: part for part in (referee, jobs, scale, statistics)}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--game", default="floriferous", help="A game of two seats.")
def main(parts, game):
    for part in parts or ("referee", "jobs", "scale"):
        with tempfile.TemporaryDirectory() as folder:
            PARTS[part](Path(folder), game)


if __name__ == "__main__":
    main()
