from contextlib import closing
from pathlib import Path

import click

from . import _options


@click.command("selfplay", short_help="Export searched games as NumPy arrays.")
@click.argument("spec", metavar="GAME")
@click.option("--out", required=True, type=_options.PATH, metavar="FILE", help="The .npz file to write.")
@click.option("--games", type=click.IntRange(1, 100_000), default=100, show_default=True, metavar="N")
@click.option("--bot", default="best:nodes=200", show_default=True, metavar="BOT", help="Plays every seat.")
@click.option(
    "--random",
    "random_share",
    type=_options.Number(0, 1),
    default=0,
    metavar="P",
    help="The share of moves that are made at random, after their search.  [default: 0]",
)
@click.option(
    "--seed",
    type=click.IntRange(0, 2**64 - 1),
    metavar="N",
    help="Of the first deal; the others follow it.  [default: the game's seed, or 1]",
)
@_options.jobs
def command(
    spec: str, out: Path, games: int, bot: str, random_share: float, seed: int | None, jobs: int | None
) -> None:
    """Lets a bot play GAME against itself, and writes what a learner needs: each decision's observation
    and legal moves, each move's visits and value, and the results.

    After Ctrl-C the file holds the games that were finished.
    """
    from rich.progress import track

    from ...bots.cores import local_cores
    from ...cext.game import load
    from ...cext.storage import Output
    from ...train import dataset
    from ..terminal.console import console

    game, output, errors = load(spec), Output(out, dataset.KIND), console(stderr=True)
    first = next(each for each in (seed, game.seed, 1) if each is not None)
    seeds, played = range(first, first + games), []
    if game.stand_in:
        click.echo(game.stand_in, err=True)
    try:
        with closing(
            dataset.play_games(game.ruleset, bot, seeds, random_share, jobs or local_cores())
        ) as run:
            for each in track(run, "playing", games, console=errors, disable=not errors.is_terminal):
                played.append(each)
    finally:
        if played:
            output.write(dataset.to_npz(game.ruleset, bot, played))
            decisions = sum(len(each["seats"]) for each in played)
            click.echo(f"Wrote {decisions:,} decisions of {len(played):,} games to {out}.")
