import os
import shlex
from pathlib import Path

import click

SPARKS = "▁▂▃▄▅▆▇█"
DEFAULT_MINUTES = 10


@click.command("train")
@click.argument("game")
@click.option(
    "--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The run's folder."
)
@click.option(
    "--minutes", type=click.FloatRange(0, 1e6, min_open=True), help="How long to train.  [default: 10]"
)
@click.option("--games", type=click.IntRange(1), help="Train for this many games instead.")
@click.option(
    "--also", multiple=True, metavar="GAME", help="Other options of the game that the net serves too."
)
@click.option("--from", "start", metavar="WEIGHTS", help="Begin with these weights and not from nothing.")
@click.option(
    "--width", type=click.Choice(["128", "256", "384", "512"]), default="128", help="Of the first layer."
)
@click.option(
    "--rate", type=click.FloatRange(1e-6, 0.1), default=0.002, help="The learning rate at the start."
)
@click.option("--seed", type=click.IntRange(0, 2**63), default=1)
@click.option("--jobs", type=click.IntRange(1, 256), help="Threads for self-play.  [default: all cores]")
def command(
    game: str,
    out: Path,
    minutes: float | None,
    games: int | None,
    also: tuple[str, ...],
    start: str | None,
    width: str,
    rate: float,
    seed: int,
    jobs: int | None,
) -> None:
    """Train weights by self-play, for `best:weights=FILE`.

    The same command goes on from the last checkpoint after a stop.
    """
    os.environ.setdefault(
        "OPENBLAS_NUM_THREADS", "1"
    )  # the matrices are small, and self-play needs the cores
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    from ...cext.game import load
    from ...train.trainer import Recipe, Trainer

    specs = tuple(load(spec)._ruleset.spec for spec in (game, *also))
    minutes = minutes or (None if games else DEFAULT_MINUTES)
    seconds = minutes and 60 * minutes
    given = {"--minutes": minutes, "--games": games, "--from": start, "--width": width, "--rate": rate}
    given |= {"--seed": seed, "--jobs": jobs, "--out": str(out)}
    words = [specs[0], *(word for spec in specs[1:] for word in ("--also", spec))]
    words += [word for flag, value in given.items() if value is not None for word in (flag, str(value))]
    recipe = Recipe(specs=specs, seed=seed, start=start, width=int(width), rate=rate)
    trainer = Trainer(recipe, out, shlex.join(["kibitz", "train", *words]))
    columns = TextColumn("training"), BarColumn(20), TimeRemainingColumn(), TextColumn("{task.description}")
    with Progress(*columns, console=Console(stderr=True), speed_estimate_period=120) as progress:
        task = progress.add_task("", total=1)
        for point in trainer.run(seconds, games, jobs or os.cpu_count() or 1):
            curve = sparkline([each.mean_score for each in trainer.curve])
            status = f"{point.games:,} games  score {curve} {point.mean_score:.1f}"
            progress.update(task, completed=trainer.progress(seconds, games), description=status)
    last = trainer.latest
    click.echo(
        f"{last.games:,} games in {last.cpu_seconds / 60:.1f} CPU minutes; mean score {last.mean_score:.1f}"
    )
    click.echo(f"Learning curve: {out / 'curve.csv'}")
    click.echo(f"Play against it with: --against best:weights={trainer.weights_path}")


def sparkline(values: list[float], length: int = 16) -> str:
    shown = values[:: -(len(values) // length + 1)][::-1]
    low, span = min(shown), max(shown) - min(shown) or 1
    return "".join(SPARKS[int((value - low) / span * (len(SPARKS) - 1))] for value in shown)
