"""The public API. Whatever `__all__` does not name is private."""

from importlib import import_module
from typing import TYPE_CHECKING

from ..cext.errors import KibitzError

__all__ = [
    "Game",
    "Hint",
    "KibitzError",
    "Record",
    "Review",
    "Rollout",
    "State",
    "View",
    "analyse",
    "board_text",
    "format_position",
    "from_fen",
    "load",
    "parse_game",
    "parse_moves",
    "parse_position",
    "read_game",
    "read_position",
    "review",
    "rollout",
    "undo",
    "write_position",
]

if TYPE_CHECKING:
    from ..cext.game import Game, from_fen, load
    from ..cext.state import State, View
    from .analysis.hints import Hint, analyse
    from .analysis.report import Review
    from .analysis.review import review
    from .analysis.rollouts import Rollout, rollout
    from .board import board_text
    from .formats.positions import (
        format_position,
        parse_game,
        parse_position,
        read_game,
        read_position,
        write_position,
    )
    from .formats.record import Record
    from .moves import parse_moves, undo
else:
    # Imported on first use, so that `kibitz-ugi` starts without the games.
    _MODULES = {
        "..cext.game": "Game from_fen load",
        "..cext.state": "State View",
        ".analysis.hints": "Hint analyse",
        ".analysis.report": "Review",
        ".analysis.review": "review",
        ".analysis.rollouts": "Rollout rollout",
        ".board": "board_text",
        ".formats.positions": (
            "format_position parse_game parse_position read_game read_position write_position"
        ),
        ".formats.record": "Record",
        ".moves": "parse_moves undo",
    }
    _HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name], __name__), name)

    def __dir__():
        return sorted({*globals(), *__all__})
