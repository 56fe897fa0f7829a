"""Turns files and streams, as people save and send them, into plain text."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from .errors import KibitzError

MAX_BYTES = 10_000_000
PIECE_BYTES = 65_536
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# Byte-order marks, zero-width spaces, and the Ctrl-Z with which DOS ends a file.
INVISIBLE = re.compile(r"[\ufeff\u200b\x1a]")
# The fence around an example that was copied from the docs.
FENCE = re.compile(r"(?im)^[ \t]*```(?:toml|text|txt|plaintext|ini|kbz|csv)?[ \t]*$")


@contextmanager
def explained(verb: str, path: str | Path, advice: str = "") -> Iterator[None]:
    """Words a failure of the file system, or a path that cannot be one, for a user."""
    try:
        yield
    except KibitzError:
        raise
    except (OSError, ValueError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise KibitzError(f"cannot {verb} {path}: {cause}{advice}") from None


def read_bytes(path: str | Path, limit: int = MAX_BYTES) -> bytes:
    data = io.BytesIO()
    with explained("read", path), Path(path).expanduser().open("rb", buffering=0) as file:
        # In pieces, since `read(limit)` allocates the whole limit.
        while data.write(file.read(PIECE_BYTES)):
            if data.tell() > limit:
                raise KibitzError(f"{path} is larger than {limit // 1_000_000} MB")
    return data.getvalue()


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with plain line ends and no invisible marks."""
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS)["encoding"]
    text = data.decode(encoding or "utf-8", errors="replace")  # no encoding: it has many control characters
    return INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: str | Path) -> str:
    return decode(read_bytes(path))


def read_lines(stream: TextIO, limit: int) -> Iterator[str]:
    """The stripped lines of a stream that nothing has read yet: in UTF-8, or in UTF-16 after its mark.

    A line over the limit comes at once, cut but still over it, for the caller to refuse. Its rest is
    skipped. If that has no end within `MAX_BYTES`, the input ends there.
    """
    if isinstance(stream, io.TextIOWrapper) and isinstance(stream.buffer, io.BufferedReader):
        is_wide = stream.buffer.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        stream.reconfigure(encoding="utf-16" if is_wide else "utf-8", errors="replace", newline=None)
    while line := stream.readline(limit + 1):
        if len(line) <= limit or line.endswith("\n"):
            yield INVISIBLE.sub("", line).strip()
            continue
        yield line
        if not stream.readline(MAX_BYTES).endswith("\n"):
            return


def check_line(line: str, limit: int) -> None:
    if len(line) > limit:
        raise KibitzError(f"the line is longer than {limit:,} characters")
