"""The errors that a user's input can cause, and the wording that they share."""

import re
from collections.abc import Iterable, Sequence

MAX_CAUSES = 50  # that one error lists


class KibitzError(ValueError):
    """Bad input. The message names the cause, or several on a line each, and is fit to show to a user."""


class Cause(str):
    """One reason why a position is impossible, in the rulebook's words. It calls the seats `p1` to `p4`."""

    place: tuple[str, ...]  # the keys of the field that is at fault; a list's entries count from "0"

    def __new__(cls, text: str, place: str | Iterable[str | int] = ()) -> "Cause":
        """`place` is a path such as `"p2.stones"` or `("garden", "row1", 0)`."""
        cause = super().__new__(cls, text)
        parts = place.split(".") if isinstance(place, str) else map(str, place)
        cause.place = tuple(filter(None, parts))
        return cause

    def named(self, names: Sequence[str]) -> str:
        """The text with the players' names for the seats. A word in quotation marks stays as it is."""

        def name(match: re.Match[str]) -> str:
            return names[int(match[1]) - 1] if match[1] and int(match[1]) <= len(names) else match[0]

        return re.sub(r"(?<!\w)'[^']*'|\bp([1-4])\b", name, self)


class PositionError(KibitzError):
    """An impossible position, with all its causes. One that is plain text has no place."""

    def __init__(self, causes: Sequence[str]) -> None:
        self.causes = [cause if isinstance(cause, Cause) else Cause(cause) for cause in causes]
        super().__init__(self.causes)

    def __str__(self) -> str:
        return listed("impossible position", self.causes)


def listed(subject: object, causes: Iterable[str]) -> str:
    """A line for each cause, which makes sense by itself: it starts with the subject, if there is one."""
    return "\n".join(f"{subject}: {cause}" if subject else cause for cause in causes)


def quoted(word: object) -> str:
    """A user's word for a message: on one line, free of control characters, and not too long."""
    text = str(word)
    return repr(text if len(text) <= 60 else text[:57] + "...")


def field_fault(error: Exception) -> str:
    """A msgspec error, with its field named as in a file."""
    text = str(error).replace("`$.", "`")
    return text if text.isprintable() and len(text) <= 200 else quoted(text)


def alternatives(word: str, valid: Iterable[str], most: int = 12) -> str:
    """Lists the valid words, or the nearest ones where there are too many to list."""
    from difflib import get_close_matches

    by_lower = {choice.lower(): choice for choice in valid}
    if len(by_lower) <= most:
        return "valid: " + ", ".join(by_lower.values())
    nearest = get_close_matches(word[:60].lower(), by_lower, n=6, cutoff=0)
    return "nearest valid: " + ", ".join(by_lower[choice] for choice in nearest)
