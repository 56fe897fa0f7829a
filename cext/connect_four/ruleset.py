import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from ..checks import Checker
from ..errors import quoted
from ..packing import bits
from ..ruleset import Ruleset, Table
from .core.core import ConnectFourCore

if TYPE_CHECKING:
    from rich.text import Text


class Grid(Table):
    columns: Annotated[
        list[str],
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
        checker, cells = Checker(), ""
        for i, text in enumerate(position.columns):
            column = re.fullmatch(
                r"-|([xo]*)\.*", text.lower().replace(" ", "")
            )  # the board shows a gap as a dot
            cause = (
                f"column {i + 1} cannot be {quoted(text)}: it has up to six discs, x or o, from the bottom"
            )
            checker.check(column and len(column[0]) <= 6, f"columns.{i}", cause)
            cells += ((column and column[1]) or "").ljust(7)
        checker.finish()
        first, second = cells.count("x"), cells.count("o")
        cause = f"p1 must have as many discs as p2 or one more, and has {first} to {second}"
        checker.check(first - second in (0, 1), "columns", cause)
        checker.finish()
        data = self.core.pack(*(bits(i for i, disc in enumerate(cells) if disc == own) for own in "xo"))
        if not self.core.is_reachable(data, past_a_win=False):
            won = self.core.is_reachable(data, past_a_win=True)
            cause = (
                "a disc was dropped after the game was won"
                if won
                else "no order of turns, p1 first, stacks the discs so"
            )
            checker.refuse("columns", cause)
        checker.finish()
        return data


RULESET = ConnectFour
