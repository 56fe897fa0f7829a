"""Keeps two programs from writing to one file or folder."""

from contextlib import suppress
from pathlib import Path
from typing import Self

from ..errors import KibitzError
from ..files import explained
from .writing import expanded, is_stream

FOLDER_LOCK = ".kibitz.lock"


class Taken(KibitzError):
    """Another program has the claim."""


class Claim:
    """The sole right to write somewhere, until `release` or the end of a `with` block.

    It is a lock of the operating system on a hidden file, so it ends with the process, however that ends.
    """

    def __init__(self, lock_file: Path | None, refusal: str) -> None:
        from filelock import FileLock, Timeout  # a browser has no locks, and no second process

        self._lock = FileLock(lock_file, timeout=0, thread_local=False) if lock_file else None
        try:
            if self._lock:
                self._lock.acquire()
        except Timeout:
            raise Taken(refusal) from None

    @classmethod
    def on_file(cls, path: str | Path, refusal: str = "") -> Self:
        """The file need not exist. `refusal` is the message if another program has it."""
        with explained("write", path):
            if is_stream(expanded(path)):
                return cls(None, "")
            target = expanded(path).resolve()
            target.parent.stat()  # filelock would create a mistyped folder
            lock_file = target.with_name(f".{target.name}.lock")
            return cls(lock_file, refusal or f"another Kibitz is writing to {path}")

    @classmethod
    def on_folder(cls, path: str | Path, refusal: str = "", mode: int = 0o777) -> Self:
        """Creates the folder if it is missing."""
        with explained("write to", path):
            folder = expanded(path)
            if folder.is_file():
                raise KibitzError(f"{path} is a file, and a folder is needed")
            folder.mkdir(mode, parents=True, exist_ok=True)
            return cls(folder / FOLDER_LOCK, refusal or f"another Kibitz is writing to {path}")

    def release(self) -> None:
        if self._lock and self._lock.is_locked:
            # Removed while it is still held: filelock tries again if the file that it locked has gone.
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()
            self._lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.release()
