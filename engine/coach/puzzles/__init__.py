"""Puzzles and their files. Those that are shipped lie beside this module, one file for each game."""

import json
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec

from ....cext.spec import check_format
from ..exercises import Exercise

FORMAT = 1
HEADING = "# Kibitz puzzles"


class Puzzle(msgspec.Struct, frozen=True, rename="kebab"):
    fen: str
    answer: tuple[str, ...]  # the best turn, up to its first reveal
    missed: str  # the move of the middling level
    loss_text: str  # what that move loses
    gap: float  # the win chance between the answer and the next best first move
    difficulty: int  # how many of the levels 1 to 7 miss it

    @property
    def exercise(self) -> Exercise:
        return Exercise(self.fen, self.answer, self.missed, self.loss_text)


class PuzzleFile(msgspec.Struct, frozen=True):
    format: int
    command: str  # that made it
    nodes: int  # of the search that confirmed each puzzle
    puzzle: tuple[Puzzle, ...] = ()  # the easiest first


def shipped_path(game: str) -> Path:
    return Path(__file__).with_name(f"{game}.toml")


@cache
def shipped(game: str) -> tuple[Puzzle, ...]:
    path = shipped_path(game)
    return parse(path.read_text("utf-8")).puzzle if path.is_file() else ()


def parse(text: str) -> PuzzleFile:
    tables = tomllib.loads(text)
    check_format(str(tables.get("format")), FORMAT, "puzzle file")
    return msgspec.convert(tables, PuzzleFile)


def format_puzzles(puzzles: Sequence[Puzzle], command: str, nodes: int, stand_in: str = "") -> str:
    """JSON's strings, numbers and lists are TOML's too."""

    def lines(table: dict[str, object]) -> str:
        return "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in table.items())

    note = f"# They use stand-ins for {stand_in}.\n" if stand_in else ""
    head = f"{HEADING}, the easiest first.\n{note}" + lines(
        {"format": FORMAT, "command": command, "nodes": nodes}
    )
    ordered = sorted(puzzles, key=lambda each: (each.difficulty, -each.gap))
    return head + "".join(f"\n[[puzzle]]\n{lines(msgspec.to_builtins(each))}" for each in ordered)
