"""The options that several commands share."""

import math
from pathlib import Path
from typing import Any

import click


class Number(click.FloatRange):
    """A number with or without bounds. Unlike click's own types, it refuses `nan` and `inf`."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number: float = super().convert(value, param, ctx)
        if not math.isfinite(number):
            self.fail(f"{value!r} is not a valid number.", param, ctx)
        return number

    def _describe_range(self) -> str:
        return "" if self.min is None and self.max is None else super()._describe_range()


PATH = click.Path(path_type=Path)
jobs = click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Games to play at once.  [default: one a core]"
)
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster at this address.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
threads = click.option(
    "--threads", type=click.IntRange(1, 256), metavar="N", help="Search threads (all cores; 1 with --nodes)."
)
