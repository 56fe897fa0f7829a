"""The cells of Floriferous's garden that get a stone, where ours are a stand-in."""

from collections.abc import Mapping
from typing import Any

from ....cext.errors import KibitzError, quoted
from ....cext.game import load

GAME = "floriferous"
SIZES = ("players=3,columns=5", "players=4,columns=5", "players=1,columns=7", "players=2,columns=7")


def garden_size(options: Mapping[str, str]) -> str:
    return f"players={options.get('players', '2')},columns={options.get('columns', '5')}"


def gardens(stones: Mapping[str, str]) -> list[dict[str, Any]]:
    """Each size of garden, with the user's cells or else the stand-in."""
    found = []
    for size in SIZES:
        catalogue = load(_spec(size, stones.get(size, ""))).ruleset.catalogue()
        found.append(
            catalogue["garden"] | {"size": size, "cells": catalogue["stones"], "isOwn": size in stones}
        )
    return found


def read_stones(text: str) -> dict[str, str]:
    """A game's spec on each line, as `write_stones` writes them."""
    found = {}
    for number, line in enumerate(text.splitlines(), 1):
        if spec := line.partition("#")[0].strip():
            try:
                options = load(spec).ruleset.options
                if not options.get("stones") or garden_size(options) not in SIZES:
                    raise KibitzError(f"{quoted(spec)} names no stone cells for 3 or 4 players, or 7 columns")
                if garden_size(options) in found:
                    raise KibitzError("this size of garden is given twice")
            except KibitzError as error:
                raise KibitzError(f"line {number}: {error}") from None
            found[garden_size(options)] = options["stones"]
    if not found:
        raise KibitzError(f"the file names no stone cells: a line is like {_spec(SIZES[0], 'r2c1+r3c4')}")
    return found


def write_stones(stones: Mapping[str, str]) -> str:
    lines = ["# Stone cells. Each line is a game, as the terminal takes it."]
    return "\n".join([*lines, *(_spec(size, cells) for size, cells in stones.items()), ""])


def _spec(size: str, cells: str) -> str:
    return f"{GAME}:{size}" + (f",stones={cells}" if cells else "")
