"""The rollout policy: a linear model that plays a game in a few microseconds."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")


@cache
def read_weights() -> dict[int, list[dict[str, Any]]]:
    """By the number of players and then by day, the fields of the struct `Weights` of tables.pxd."""
    tables = tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))["players"]
    return {int(players): list(days["day"].values()) for players, days in tables.items()}
