from pathlib import Path

import click

from . import _options


@click.command("tournament", short_help="Run or resume a tournament.")
@click.argument("file", type=_options.PATH)
@click.option(
    "--out", type=_options.PATH, required=True, metavar="DIR", help="The folder that keeps the games."
)
@_options.jobs
@_options.scheduler
@_options.as_json
def command(file: Path, out: Path, jobs: int | None, scheduler: str | None, as_json: bool) -> None:
    """Runs the tournament that the TOML FILE describes, or resumes it.

    Games and bots may be added between runs. A ugi: or python: bot runs with your rights.

    \b
    game = "floriferous:players=2"
    bots = ["best:nodes=1000", "uct:nodes=1000", "greedy"]
    games = 200   # for each table of bots
    seed = 1
    """
    from ...arena.plan import read_plan
    from ..terminal.progress import run_and_print

    run_and_print(read_plan(file), out, jobs, scheduler, as_json)
