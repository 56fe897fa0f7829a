import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any

import click

from ...cext.errors import KibitzError
from ._options import Number

SPARKS = "▁▂▃▄▅▆▇█"
DEFAULT_MINUTES = 10


@click.command("train")
@click.argument("game")
@click.option(
    "--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The run's folder."
)
@click.option("--minutes", type=Number(1e-3, 1e6), help="How long to train.  [default: 10]")
@click.option("--games", type=click.IntRange(1), help="Train for this many games instead.")
@click.option("--also", multiple=True, metavar="GAME", help="Other options of the game to serve too.")
@click.option("--from", "start", metavar="WEIGHTS", help="Begin with this file, or with the net of `best`.")
@click.option("--generated", type=Number(0, 1), help="The share of samples that come from generated decks.")
@click.option("--width", type=click.Choice([128, 256, 384, 512]), help="Units in the first layer.")
@click.option("--rate", type=Number(1e-6, 0.1), help="The first learning rate.")
@click.option("--noise", type=Number(0, 1), help="How widely self-play explores.")
@click.option("--lookahead", type=click.IntRange(0, 256), help="Simulations for each move of a decision.")
@click.option("--searched", type=Number(0, 1), help="The share of the decisions that are searched.")
@click.option("--horizon", type=click.IntRange(0, 100), help="Turns in a rollout, where cards are hidden.")
@click.option("--futures", type=click.IntRange(1, 256), help="Draws averaged at each reveal.")
@click.option("--lead", type=Number(0, 1), help="A point of lead, in wins.")
@click.option("--points", type=Number(0, 1), help="A point of its own, in wins.")
@click.option("--trace", type=Number(0, 1), help="The λ of TD(λ), from turn to turn.")
@click.option("--seed", type=click.IntRange(0, 2**63))
@click.option("--jobs", type=click.IntRange(1, 256), help="Rounds played at once.  [default: one a core]")
@click.option("--scheduler", metavar="ADDRESS", help="Play the rounds on this Dask cluster.")
def command(
    game: str,
    out: Path,
    minutes: float | None,
    games: int | None,
    also: tuple[str, ...],
    jobs: int | None,
    scheduler: str | None,
    **recipe: Any,
) -> None:
    """Train weights by self-play, for `best:weights=FILE`.

    The same command goes on from the last checkpoint after a stop. Each game has defaults that suit it.
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are small; self-play needs the cores
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    from ...bots.cores import local_cores
    from ...cext.storage import Claim
    from ...train.rounds import Starter, on_threads
    from ...train.trainer import Trainer

    minutes = minutes or (None if games else DEFAULT_MINUTES)
    seconds = minutes and 60 * minutes
    given = {name: value for name, value in recipe.items() if value is not None}
    columns = TextColumn("training"), BarColumn(20), TimeRemainingColumn(), TextColumn("{task.description}")
    with ExitStack() as stack:
        stack.enter_context(Claim.on_folder(out, f"another trainer is running in {out}"))
        trainer = Trainer(out, (game, *also), given)
        start: Starter
        if scheduler:
            from ...arena.cluster import connect
            from ...train.cluster import start_round, wait_for_threads

            connection = stack.enter_context(closing(connect(scheduler)))
            threads = wait_for_threads(connection, partial(click.echo, err=True))
            start, jobs = partial(start_round, connection), jobs or threads + 1
        else:
            jobs = jobs or local_cores()
            start = on_threads(stack.enter_context(ThreadPoolExecutor(jobs)))
        bar = stack.enter_context(Progress(*columns, console=Console(stderr=True), speed_estimate_period=120))
        task = bar.add_task("", total=1)
        try:
            for point in trainer.run(seconds, games, start, jobs):
                curve = sparkline([each.mean_score for each in trainer.curve])
                status = f"{point.games:,} games  score {curve} {point.mean_score:.1f}"
                bar.update(task, completed=trainer.progress(seconds, games), description=status)
        except KibitzError as error:
            raise KibitzError(f"{error}; the same command resumes") from None
    last = trainer.latest
    click.echo(
        f"{last.games:,} games, {last.cpu_seconds / 60:.1f} CPU minutes; mean score {last.mean_score:.1f}"
    )
    click.echo(f"Learning curve: {out / 'curve.csv'}")
    click.echo(f"Play against it with: --against best:weights={trainer.weights_path}")


def sparkline(values: list[float], length: int = 16) -> str:
    shown = values[:: -(len(values) // length + 1)][::-1]
    low, span = min(shown), max(shown) - min(shown) or 1
    return "".join(SPARKS[int((value - low) / span * (len(SPARKS) - 1))] for value in shown)
