"""Where a game in the terminal is saved, so that nothing is lost: neither the game nor another file."""

from itertools import count
from os.path import expanduser, isfile, lexists
from pathlib import Path

import click

from ...cext.errors import KibitzError
from ...cext.files import decode, explained, read_bytes, read_text
from ...cext.storage import write_atomically
from ...engine.formats.positions import is_position
from ...engine.formats.record import Record
from .console import warn


class SaveFile:
    """A file that a game is saved to, again and again."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(expanduser(path))  # noqa: PTH111 (it never raises)
        self._old = read_bytes(self.path) if isfile(self.path) else b""  # noqa: PTH113 (nor does this)
        try:
            self._found: Record | None = Record.parse(decode(self._old), self.path)
        except KibitzError:
            self._found = None
        self._is_resumed = False  # the game is the one that the file held

    def save(self, record: Record) -> None:
        found, text = self._found, decode(self._old)
        if found and record.start == found.start and record.moves[: len(found.moves)] == found.moves:
            self._is_resumed = True
        if found and record.continues(found):
            write_atomically(self.path, record.format_after(found, text))  # keeps a person's comments
            return
        if self._old and not (found and self._is_resumed and text == found.format()):
            backup = unused(self.path.with_name(self.path.name + ".bak"))
            write_atomically(backup, self._old)
            warn(f"What {self.path} held is kept in {backup}.")
        self._old, self._found = b"", None
        record.write(self.path)


def unused(path: Path) -> Path:
    """The path, or the first like it with a number, that names no file yet."""
    numbered = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(each for each in numbered if not lexists(each))


def beside(source: str) -> Path:
    """Where to save a game that came from this file: there, unless it is a position."""
    if isfile(source) and not is_position(read_text(source), source):  # noqa: PTH113
        return Path(source)
    return unused(Path(source).with_suffix(".kbz"))


def keep_last_game(record: Record) -> Path:
    """Saves a game that its player did not, in the user's folder for Kibitz."""
    path = Path(click.get_app_dir("kibitz")) / "last-game.kbz"
    with explained("write", path):
        path.parent.mkdir(parents=True, exist_ok=True)
    record.write(path)
    return path


def as_argument(path: Path) -> str:
    """The path as it is typed in a command. Double quotes work in every shell."""
    return f'"{path}"' if " " in str(path) else str(path)
