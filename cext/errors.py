"""The errors that a user's input can cause, and the wording that they share."""

from collections.abc import Iterable, Sequence


class KibitzError(ValueError):
    """Bad input. The message names the cause and is fit to show to a user."""


class PositionError(KibitzError):
    """An impossible position, with all its causes."""

    def __init__(self, causes: Sequence[str]) -> None:
        super().__init__(list(causes))
        self.causes = list(causes)

    def __str__(self) -> str:
        return "impossible position: " + "; ".join(self.causes)


def quoted(word: object) -> str:
    """A user's word for a message: on one line, free of control characters, and not too long."""
    text = str(word)
    return repr(text if len(text) <= 60 else text[:57] + "...")


def field_fault(error: Exception) -> str:
    """A msgspec error, with its field named as in a file."""
    return str(error).replace("`$.", "`")


def alternatives(word: str, valid: Iterable[str], most: int = 12) -> str:
    """Lists the valid words, or the nearest ones where there are too many to list."""
    from difflib import get_close_matches

    by_lower = {choice.lower(): choice for choice in valid}
    if len(by_lower) <= most:
        return "valid: " + ", ".join(by_lower.values())
    nearest = get_close_matches(word[:60].lower(), by_lower, n=6, cutoff=0)
    return "nearest valid: " + ", ".join(by_lower[choice] for choice in nearest)
