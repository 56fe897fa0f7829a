"""What a cell of the garden holds, in a position's marks or in the words of the boards."""

import re
from typing import NamedTuple

from ..core.state import EMPTY, FACE_DOWN, UNDEALT
from ..position import CELL_MARKS

CONTENTS = {
    **{mark: content for content, mark in CELL_MARKS.items()},
    **dict.fromkeys(("", "·", "taken"), EMPTY),
    **dict.fromkeys(("…", "...", "not dealt yet"), UNDEALT),
    **dict.fromkeys(("face down", "face down card", "face down desire"), FACE_DOWN),
    **dict.fromkeys(("1 stone", "1 crow stone", "crow 1", "crow ●"), EMPTY + 1),
    **dict.fromkeys(("2 stones", "2 crow stones", "crow 2", "crow ●●"), EMPTY + 2),
}
STONE = re.compile(r"(?i)[*●]|\b(?:and|with) (?:a|its) stone\b|\ba stone comes with it\b")
PAWN = re.compile(r"♟\N{VARIATION SELECTOR-16}? ?p([1-4])")


class Cell(NamedTuple):
    name: str  # without its stones
    content: int | None  # None if the name must be a card's
    stones: int = 0
    pawn: int | None = None  # the seat whose pawn is shown there


def parse_cell(text: str) -> Cell:
    if _plain(text) in CONTENTS:
        return Cell(text, CONTENTS[_plain(text)])
    name, stones = STONE.subn(" ", text)
    if pawn := PAWN.fullmatch(_plain(name)):
        return Cell(name, EMPTY, stones, int(pawn[1]) - 1)
    return Cell(name.strip(" ,"), CONTENTS.get(_plain(name)), stones)


def _plain(text: str) -> str:
    words = " ".join(text.lower().replace("face-down", "face down").split())
    return re.sub(r"^(a|the) |(?<=[a-z])[.,]$", "", words)
