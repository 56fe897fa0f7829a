import shlex

import click

from ...cext.game import load
from ...cext.storage import Kind, Output
from ...engine.coach.puzzles import HEADING, format_puzzles
from ...engine.coach.puzzles.mining import mine
from ..terminal.arguments import SEED
from ..terminal.console import console, warn

KIND = Kind("a file of puzzles", lambda text: text.startswith(HEADING))


@click.command("puzzles")
@click.argument("game")
@click.option("--out", required=True, metavar="FILE", help="Where to write them.")
@click.option("--count", type=click.IntRange(1, 100_000), default=200, metavar="N", help="How many (200).")
@click.option(
    "--nodes",
    type=click.IntRange(100, 10**9),
    default=8000,
    metavar="N",
    help="Of the search that confirms each (8000).",
)
@click.option("--seed", type=SEED, default=1, metavar="N", help="Another seed gives other puzzles (1).")
def command(game: str, out: str, count: int, nodes: int, seed: int) -> None:
    """Mine self-play for puzzles.

    In each, one move is clearly best and level4 misses it. Ctrl-C writes those that are found by then.
    """
    ruleset, output, found = load(game).ruleset, Output(out, KIND), []
    warn(ruleset.stand_in)
    try:
        with console(stderr=True).status("Mining") as status:
            for puzzle in mine(ruleset, count, nodes, seed):
                found.append(puzzle)
                status.update(f"Mining: {len(found)} of {count}")
    finally:
        if found:
            made_by = (
                f"kibitz puzzles {shlex.quote(ruleset.spec)} --count {count} --nodes {nodes} --seed {seed}"
            )
            stand_in = ruleset.stand_in_data if ruleset.stand_in else ""
            output.write(format_puzzles(found, made_by, nodes, stand_in))
            click.echo(f"Wrote {len(found)} of {count} puzzles to {out}.")
