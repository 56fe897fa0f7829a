"""Where a game in the terminal is saved, so that nothing is lost: neither the game nor another file."""

from itertools import count
from os.path import isfile, lexists, realpath
from pathlib import Path

import click

from ...cext.errors import KibitzError
from ...cext.files import read_bytes, read_text, write_atomically
from ...engine.positions import is_position
from ...engine.record import Record
from .console import warn


class SaveFile:
    """A file that a game is saved to, again and again."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(realpath(Path(path).expanduser())) if str(path).startswith("~/") else Path(path)
        self._found: tuple[Record, str] | None = None  # what the file held, if this game continues it
        self._is_ours = False

    def save(self, record: Record) -> None:
        if not self._is_ours:
            self._take_over(record)
        if self._found and record.continues(self._found[0]):
            write_atomically(self.path, record.format_after(*self._found))  # keeps a person's comments
        else:
            record.write(self.path)
        self._is_ours = True

    def _take_over(self, record: Record) -> None:
        if not isfile(self.path) or not read_bytes(self.path):  # noqa: PTH113 (it never raises)
            return
        try:
            text = read_text(self.path)
            found = Record.parse(text, self.path)
        except KibitzError:
            pass
        else:
            if record.start == found.start and record.moves[: len(found.moves)] == found.moves:
                self._found = found, text
                return
        backup = unused(self.path.with_name(self.path.name + ".bak"))
        write_atomically(backup, read_bytes(self.path))
        warn(f"{self.path} held something else, which is now in {backup}.")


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
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise KibitzError(f"cannot write {path}: {error.strerror}") from None
    record.write(path)
    return path
