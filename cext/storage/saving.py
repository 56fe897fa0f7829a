"""Saves one file again and again, beside whoever else may write to it."""

from collections.abc import Callable, Iterator
from itertools import count
from os.path import lexists
from pathlib import Path

from ..errors import KibitzError
from .writing import as_bytes, expanded, is_stream, present_content, write_atomically


class Saver:
    """Whatever it finds in the file that is not its own, it keeps in a copy, and says so through `notify`.

    `known` is the content that the caller has read and goes on from, which needs no copy.
    """

    def __init__(self, path: str | Path, notify: Callable[[str], None], known: bytes = b"") -> None:
        self.path, self.known = expanded(path), known
        self.error = ""  # why the latest content is not in the file
        self._notify = notify
        self._latest: bytes | None = None

    def save(self, content: str | bytes) -> None:
        """A failure raises, and the content is kept for `retry`."""
        self._latest = data = as_bytes(content)
        copy = None
        try:
            present = present_content(self.path)
            if present and present not in (self.known, data):
                copy, self.known = keep_copy(self.path, present), present
            if present != data:
                write_atomically(self.path, data)
            self.known, self.error = data, ""
        except KibitzError as error:
            self.error = str(error)
            raise
        finally:
            if copy:  # last, since a terminal that has closed cannot be told
                self._notify(f"What {self.path} held is kept in {copy}.")

    def retry(self) -> None:
        """Saves again if the last save failed."""
        if self.error and self._latest is not None:
            self.save(self._latest)

    def finish(self, elsewhere: Path | None = None) -> Path:
        """The file that holds the latest content, for the exit.

        An editor's change since the last save stays in place, and the saver's content goes to the copy.
        If nothing can be written, it raises the error of `unsaved`.
        """
        if self._latest is None or (not self.error and is_stream(self.path)):
            return self.path
        try:
            if self.error or present_content(self.path) in (b"", self._latest):
                self.save(self._latest)
                return self.path
            copy = keep_copy(self.path, self._latest)
        except KibitzError as error:
            raise unsaved(error, self.path.name, self._latest, elsewhere) from None
        self._notify(f"Another program has changed {self.path}. What was saved here is kept in {copy}.")
        return copy


def unsaved(cause: KibitzError, name: str, content: bytes, copy: Path | None = None) -> KibitzError:
    """The error for the exit. It names a copy of the content: the one given, or else a new temporary one."""
    from tempfile import mkdtemp

    try:
        if not copy:
            copy = Path(mkdtemp(prefix="kibitz-")) / name
            write_atomically(copy, content)
    except (OSError, KibitzError):
        return cause
    return KibitzError(f"{cause}; a copy is in {copy}")


def keep_copy(path: Path, content: bytes) -> Path:
    """Writes the content to FILE.bak, or to the first like it that is free."""
    copy = unused(path.with_name(path.name + ".bak"))
    write_atomically(copy, content)
    return copy


def unused(path: Path) -> Path:
    return next(free_names(path))


def free_names(path: Path) -> Iterator[Path]:
    """The path and those like it with a number, as far as they name no file yet."""
    numbered = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return (each for each in numbered if not lexists(each))
