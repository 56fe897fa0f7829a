"""Writes a file in one step."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from ..files import explained

DEVICES = (Path("/dev"), Path("/dev/fd"))


def as_bytes(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def is_stream(path: Path) -> bool:
    """Whether this is a pipe, a device or the file behind /dev/stdout, which is never replaced."""
    return path.exists() and not path.is_dir() and (not path.is_file() or path.parent in DEVICES)


def present_content(path: Path, most: int = -1) -> bytes:
    """What a write would replace, or its first bytes."""
    with explained("write", path):
        if not path.exists() or is_stream(path):
            return b""
        with path.open("rb") as file:
            return file.read(most)


def expanded(path: str | Path) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 (it never raises)


def write_atomically(path: str | Path, content: str | bytes) -> None:
    """Afterwards the file holds either all of its old content or all of the new."""
    data, target = as_bytes(content), expanded(path)
    with explained("write", path):
        if is_stream(target):
            with target.open("ab") as file:
                file.write(data)
            return
        target = target.resolve()
        draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.tmp")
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
