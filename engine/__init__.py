"""The public API. Whatever `__all__` does not name is private."""

from importlib import import_module
from typing import TYPE_CHECKING

from ..cext.errors import KibitzError

__all__ = ["Game", "KibitzError", "State", "View", "from_fen", "load"]

if TYPE_CHECKING:
    from ..cext.game import Game, from_fen, load
    from ..cext.state import State, View
else:
    # Imported on first use, so that `kibitz-ugi` starts without the games.
    _HOMES = {"Game": "game", "from_fen": "game", "load": "game", "State": "state", "View": "state"}

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"..cext.{_HOMES[name]}", __name__), name)

    def __dir__():
        return sorted({*globals(), *__all__})
