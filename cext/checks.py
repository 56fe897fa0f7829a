"""Collects all that is wrong with a position or a card file, each cause with its place."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from .errors import MAX_CAUSES, Cause, KibitzError, PositionError, listed
from .toml import Document

MAX_NAME = 500  # characters that name one card


class Field(NamedTuple):
    """A field of a position, and what a player calls it."""

    path: str  # as for a `Cause`
    words: str

    def at(self, index: int) -> "Field":
        """An entry of this list."""
        return Field(f"{self.path}.{index}", self.words)


class Checker:
    """After a mistake each method notes the cause and returns a harmless value, so that reading goes on."""

    def __init__(self) -> None:
        self.causes: list[Cause] = []

    def refuse(self, path: str, cause: str) -> None:
        self.causes.append(Cause(cause, path))

    def check(self, holds: object, path: str, cause: str) -> bool:
        if not holds:
            self.refuse(path, cause)
        return bool(holds)

    def number(self, field: Field, value: int, least: int, most: int) -> int:
        if not least <= value <= most:
            valid = f"{least} to {most}" if most > least else least
            self.refuse(field.path, f"{field.words} cannot be {str(value)[:20]}; valid here: {valid}")
        return max(least, min(value, most))

    def is_short(self, field: Field, name: str) -> bool:
        cause = f"{field.words}: a name has at most {MAX_NAME} characters"
        return self.check(len(name) <= MAX_NAME, field.path, cause)

    def no_such_seat(self, seat: int, players: int) -> None:
        which = ("first", "second", "third", "fourth")[seat]
        game = "the solo game" if players == 1 else f"a game for {players}"
        self.refuse(f"p{seat + 1}", f"{game} has no {which} player")

    def finish(self) -> None:
        if self.causes:
            raise PositionError(list(dict.fromkeys(self.causes)))


class CardFaults:
    """The faults of a card file whose form is right, such as a card with an unknown effect."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.causes: list[Cause] = []

    @contextmanager
    def at(self, *place: str | int, subject: str = "") -> Iterator[None]:
        """Notes an error of the block as one of that field, and goes on after the block."""
        try:
            yield
        except KibitzError as error:
            self.causes.append(Cause(f"{subject}: {error}" if subject else str(error), place))
        if len(self.causes) >= MAX_CAUSES:
            self.finish()

    def finish(self) -> None:
        """Raises them all, each on a line that names its line in the file."""
        if self.causes:
            document = Document(self.text)
            raise KibitzError(
                listed("card file", (document.locate(each.place, each) for each in self.causes))
            )
