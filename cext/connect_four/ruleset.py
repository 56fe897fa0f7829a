from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from ..errors import PositionError
from ..ruleset import Ruleset, Table
from .core.core import ConnectFourCore

if TYPE_CHECKING:
    from rich.text import Text

Column = Annotated[str, Meta(pattern=r"^(-|[xoXO]{1,6})\Z")]


class Grid(Table):
    columns: Annotated[
        list[Column],
        Meta(min_length=7, max_length=7, description="Discs from the bottom up: x is p1, o is p2, - none."),
    ]


class ConnectFour(Ruleset[Grid]):
    name = "connect-four"
    title = "Connect four"
    summary = "Drop discs until four are in a line."
    is_reference = True
    position_type = Grid
    core: ConnectFourCore = ConnectFourCore()
    decisions = tuple("1234567")

    def describe(self, data: bytes, move: int) -> str:
        return f"drop a disc in column {move + 1}"

    def prompt(self, data: bytes) -> str:
        return "a column that is not full"

    def render(self, data: bytes, names: Sequence[str]) -> "Text":
        from rich.text import Text

        columns = [column.strip("-").ljust(6, ".") for column in self.to_position(data).columns]
        rows = [" ".join(column[row] for column in columns) for row in reversed(range(6))]
        grid = Text("\n".join([*rows, " ".join(self.decisions)]))
        grid.highlight_regex("x", "bold red")
        grid.highlight_regex("o", "bold yellow")
        return grid + Text(f"\nx: {names[0]}   o: {names[1]}")

    def to_position(self, data: bytes) -> Grid:
        first, second = self.core.unpack(data)["discs"]
        cells = ["x" * (first >> cell & 1) + "o" * (second >> cell & 1) for cell in range(49)]
        return Grid(columns=["".join(cells[7 * column : 7 * column + 6]) or "-" for column in range(7)])

    def from_position(self, position: Grid) -> bytes:
        cells = "".join(column.lower().ljust(7) for column in position.columns)
        if cells.count("x") - cells.count("o") not in (0, 1):
            raise PositionError(["x must have as many discs as o, or one more"])
        discs = (sum(1 << cell for cell, disc in enumerate(cells) if disc == own) for own in "xo")
        data = self.core.pack(*discs)
        if data is None:
            raise PositionError(["a disc was dropped after the game was won"])
        return data


RULESET = ConnectFour
