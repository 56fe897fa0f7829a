"""The options that several commands share."""

from pathlib import Path

import click

PATH = click.Path(path_type=Path)
jobs = click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Games to play at once.  [default: one a core]"
)
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster at this address.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
threads = click.option(
    "--threads", type=click.IntRange(1, 256), metavar="N", help="Search threads (all cores; 1 with --nodes)."
)
