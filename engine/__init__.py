"""The public API. Whatever `__all__` does not name is private."""

from ..cext.errors import KibitzError
from ..cext.game import Game, from_fen, load
from ..cext.state import State, View

__all__ = ["Game", "KibitzError", "State", "View", "from_fen", "load"]
