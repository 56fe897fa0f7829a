"""A position as plain text."""

import io
from collections.abc import Sequence

from ..cext.errors import KibitzError
from ..cext.ruleset import seat_name
from ..cext.state import State, View

WIDTH = 80


def board_text(position: State | View, names: Sequence[str] = ()) -> str:
    """The table as the terminal draws it, without colour. A state shows every hand, and a view its own."""
    from rich.console import Console

    if names and len(names) != position.players:
        raise KibitzError(f"the game has {position.players} seats, and {len(names)} names were given")
    text, names = io.StringIO(), names or [seat_name(seat) for seat in range(position.players)]
    console = Console(
        file=text, width=WIDTH, color_system=None, markup=False, emoji=False, force_jupyter=False
    )
    console.print(position.ruleset.render(position._data, names))
    return "".join(line.rstrip() + "\n" for line in text.getvalue().splitlines())
