"""Writes files so that nothing is lost."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from .files import explained


def write_atomically(path: str | Path, content: str | bytes) -> None:
    """Afterwards the file holds either all of its old content or all of the new."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    with explained("write", path):
        target = Path(path).expanduser()
        # A pipe or a device must not be replaced, nor the file behind /dev/stdout.
        if target.exists() and (not target.is_file() or target.parent in (Path("/dev"), Path("/dev/fd"))):
            with target.open("ab") as file:
                file.write(data)
            return
        target = target.resolve()
        draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):  # a new file, or a file system without modes
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
