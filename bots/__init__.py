"""The players. Whatever `__all__` does not name is private."""

from .base import Bot
from .factory import make_bot

__all__ = ["Bot", "make_bot"]
