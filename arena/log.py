"""The log of a tournament: a msgpack stream that only grows. docs/tournaments.md describes it."""

import os
import struct
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from time import monotonic
from typing import BinaryIO

import msgspec

from ..cext.errors import KibitzError
from ..cext.files import explained
from ..cext.spec import check_format
from ..cext.storage import Claim
from ..cext.storage.writing import expanded
from .manifest import FORMAT, Manifest, migrated
from .plan import check_plan
from .referee import Result

FILE_NAME = "games.msgpack"
MAGIC = msgspec.msgpack.encode({"kibitz-arena": 0})[:-1]
HEADER = msgspec.msgpack.encode({"kibitz-arena": FORMAT})
# An entry is the msgpack array [uint32 checksum, bin32 body], always in these widths.
FRAME = struct.Struct(">2sIcI")
FRAME_START, BODY_START = b"\x92\xce", b"\xc6"
MAX_BODY = 1 << 26
SYNC_SECONDS = 1

Entry = Manifest | Result
_decode = msgspec.msgpack.Decoder(Entry).decode


def log_path(folder: Path) -> Path:
    return expanded(folder) / FILE_NAME


class Reader:
    """Yields the sound entries. It passes over damage, so a game that is damaged is played again."""

    def __init__(self, folder: Path) -> None:
        self.path = log_path(folder)
        self.end = 0  # of the last sound entry
        self.damaged = 0  # stretches before `end` that held no sound entry

    def __iter__(self) -> Iterator[Entry]:
        with explained("read", self.path), self.path.open("rb") as file:
            if not self._read_header(file):
                return
            while (body := _read_body(file)) or (body := self._next_sound_body(file)):
                self.end = file.tell()
                try:
                    entry = _decode(body)
                    if isinstance(entry, Manifest):
                        check_plan(entry.plan)
                except (msgspec.DecodeError, KibitzError) as error:
                    raise KibitzError(f"{self.path} is damaged: {error}") from None
                yield migrated(entry) if isinstance(entry, Manifest) else entry

    def _read_header(self, file: BinaryIO) -> bool:
        start = file.read(len(HEADER))
        if MAGIC.startswith(start):  # a crash came before the header was whole
            return False
        if not start.startswith(MAGIC):
            raise KibitzError(f"{self.path} is not the log of a Kibitz tournament")
        check_format(str(start[-1]), FORMAT, f"log {self.path}")
        self.end = len(HEADER)
        return True

    def _next_sound_body(self, file: BinaryIO) -> bytes | None:
        position = self.end
        while file.seek(position) is not None and len(chunk := file.read(1 << 16)) >= FRAME.size:
            found = chunk.find(FRAME_START)
            if found < 0:
                position += len(chunk) - 1
                continue
            file.seek(position + found)
            if body := _read_body(file):
                self.damaged += position + found > self.end  # if not, a running writer has completed it
                return body
            position += found + 1
        return None


def _read_body(file: BinaryIO) -> bytes | None:
    frame = file.read(FRAME.size)
    if len(frame) < FRAME.size:
        return None
    start, checksum, body_start, size = FRAME.unpack(frame)
    if (start, body_start) != (FRAME_START, BODY_START) or size > MAX_BODY:
        return None
    body = file.read(size)
    return body if zlib.crc32(body) == checksum else None


class Writer:
    """Holds the folder for one run."""

    def __init__(self, folder: Path) -> None:
        self.path = log_path(folder)
        with ExitStack() as stack, explained("write", self.path):
            stack.enter_context(Claim.on_folder(folder, f"another tournament is running in {folder}"))
            self.path.open("ab").close()
            self._file = stack.enter_context(self.path.open("r+b", buffering=0))
            self._held = stack.pop_all()
        self._has_header = False
        self._synced = 0.0

    def continue_at(self, end: int) -> None:
        """Drops the half-written entry that a crash may have left after `end`."""
        with explained("write", self.path):
            self._file.truncate(end)
            self._file.seek(end)

    def append(self, entries: Iterable[Entry]) -> None:
        if not self._has_header:  # a log of an earlier format gets today's number with its first new entry
            end = self._file.tell()
            self._file.seek(0)
            self._write(HEADER)
            self._file.seek(max(end, len(HEADER)))
            self._has_header = True
        bodies = map(msgspec.msgpack.encode, entries)
        self._write(b"".join(FRAME.pack(FRAME_START, zlib.crc32(b), BODY_START, len(b)) + b for b in bodies))

    def close(self) -> None:
        with self._held, suppress(OSError):
            os.fsync(self._file.fileno())

    def _write(self, data: bytes) -> None:
        with explained("write", self.path, "; once that is mended, the same command resumes"):
            while data:
                data = data[self._file.write(data) :]
            if monotonic() - self._synced > SYNC_SECONDS:
                os.fsync(self._file.fileno())
                self._synced = monotonic()
