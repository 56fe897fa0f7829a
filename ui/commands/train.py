import os
import shlex
from pathlib import Path
from typing import Any

import click

from ._options import Number

SPARKS = "▁▂▃▄▅▆▇█"
DEFAULT_MINUTES = 10


@click.command("train", context_settings={"show_default": True})
@click.argument("game")
@click.option(
    "--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The run's folder."
)
@click.option("--minutes", type=Number(1e-3, 1e6), help="How long to train.  [default: 10]")
@click.option("--games", type=click.IntRange(1), help="Train for this many games instead.")
@click.option("--also", multiple=True, metavar="GAME", help="Other options of the game to serve too.")
@click.option("--from", "start", metavar="WEIGHTS", help="Begin with these weights and not from nothing.")
@click.option("--width", type=click.Choice([128, 256, 384, 512]), default=128, help="Of the first layer.")
@click.option("--rate", type=Number(1e-6, 0.1), default=0.002, help="The first learning rate.")
@click.option("--noise", type=Number(0, 1), default=0.02, help="How widely self-play explores.")
@click.option("--lookahead", type=click.IntRange(0, 256), default=3, help="Moves followed to the turn's end.")
@click.option("--futures", type=click.IntRange(1, 256), default=1, help="Draws averaged at each reveal.")
@click.option("--lead", type=Number(0, 1), default=0.03, help="A point of lead, in wins.")
@click.option("--points", type=Number(0, 1), default=0.0, help="A point of its own, in wins.")
@click.option("--trace", type=Number(0, 1), default=0.7, help="The λ of TD(λ), from turn to turn.")
@click.option("--seed", type=click.IntRange(0, 2**63), default=1)
@click.option("--jobs", type=click.IntRange(1, 256), help="Threads for self-play.  [default: all cores]")
def command(
    game: str,
    out: Path,
    minutes: float | None,
    games: int | None,
    also: tuple[str, ...],
    jobs: int | None,
    **recipe: Any,
) -> None:
    """Train weights by self-play, for `best:weights=FILE`.

    The same command goes on from the last checkpoint after a stop.
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are small; self-play needs the cores
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    from ...bots.cores import local_cores
    from ...cext.game import load
    from ...train.trainer import Recipe, Trainer

    specs = tuple(load(spec).ruleset.spec for spec in (game, *also))
    minutes = minutes or (None if games else DEFAULT_MINUTES)
    seconds = minutes and 60 * minutes
    given: list[tuple[str, object]] = [("also", spec) for spec in specs[1:]]
    given += [("minutes", minutes), ("games", games)]
    given += [("from" if name == "start" else name, value) for name, value in sorted(recipe.items())]
    given += [("jobs", jobs), ("out", out)]
    words = [word for name, value in given if value is not None for word in (f"--{name}", str(value))]
    trainer = Trainer(Recipe(specs=specs, **recipe), out, shlex.join(["kibitz", "train", specs[0], *words]))
    columns = TextColumn("training"), BarColumn(20), TimeRemainingColumn(), TextColumn("{task.description}")
    with Progress(*columns, console=Console(stderr=True), speed_estimate_period=120) as progress:
        task = progress.add_task("", total=1)
        for point in trainer.run(seconds, games, jobs or local_cores()):
            curve = sparkline([each.mean_score for each in trainer.curve])
            status = f"{point.games:,} games  score {curve} {point.mean_score:.1f}"
            progress.update(task, completed=trainer.progress(seconds, games), description=status)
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
