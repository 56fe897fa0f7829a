"""An export: a zip file of the data folder, with a list of its files."""

import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from ....cext.errors import KibitzError, quoted
from ....cext.files import explained
from ....cext.spec import check_format
from ..limits import Refusal

FORMAT = 1
CONTENTS = "kibitz-export.json"
MOST_BYTES = 300_000_000  # unpacked
MOST_FILES = 100_000
# No part starts with a dot, so a path cannot leave the folder. On Windows a colon names a drive.
PART = rf"[^./\\\0{':' if os.name == 'nt' else ''}][^/\\\0{':' if os.name == 'nt' else ''}]{{0,199}}"
PATH = re.compile(rf"{PART}(/{PART}){{0,7}}")
FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)


class Versioned(msgspec.Struct):
    format: int


class Contents(Versioned):
    # When each file was last changed, in seconds since 1970: a zip's own dates have no time zone.
    modified: dict[str, Annotated[float, msgspec.Meta(ge=0, le=1e10)]]


class File(NamedTuple):
    path: str  # below the data folder
    content: bytes
    modified: float


def pack(folder: Path) -> bytes:
    """Hidden files are locks and unfinished writes, and stay out."""
    packed, size = io.BytesIO(), 0
    modified: dict[str, float] = {}
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder).as_posix()
            if PATH.fullmatch(name) and path.is_file():
                with explained("read", path), suppress(FileNotFoundError):  # deleted just now
                    facts = path.stat()
                    size += facts.st_size
                    _check_size(size, len(modified) + 1, "the table's folder")
                    archive.writestr(f"data/{name}", path.read_bytes())
                    modified[name] = max(0, facts.st_mtime)
        archive.writestr(CONTENTS, msgspec.json.encode(Contents(FORMAT, modified)))
    return packed.getvalue()


def unpack(packed: bytes) -> Iterator[File]:
    """Checks the whole export before it gives a file. Those in folders come first, since games name them."""
    with _refusing("this is no export of Kibitz, or it is cut short: choose a file that “Export” saved"):
        archive = zipfile.ZipFile(io.BytesIO(packed))
        # Whoever unpacks an export and packs it again often adds a folder around it.
        [listed] = [name for name in archive.namelist() if name.rsplit("/", 1)[-1] == CONTENTS]
    _check_size(sum(member.file_size for member in archive.infolist()), len(archive.infolist()), "the export")
    with _refusing("the export is damaged, and nothing was imported"):
        text = archive.read(listed)
        check_format(str(msgspec.json.decode(text, type=Versioned).format), FORMAT, "export")
        modified = msgspec.json.decode(text, type=Contents).modified
        members = {path: f"{listed.removesuffix(CONTENTS)}data/{path}" for path in modified}
        for path, member in members.items():
            if not PATH.fullmatch(path):
                raise KibitzError(f"the export names {quoted(path)}, which is no file of a table")
            if member not in archive.NameToInfo:
                raise KibitzError(f"the export lacks {quoted(path)}, and nothing was imported")
            archive.read(member)
    for path in sorted(members, key=lambda path: "/" not in path):
        yield File(path, archive.read(members[path]), modified[path])


def _check_size(size: int, files: int, subject: str) -> None:
    if size > MOST_BYTES or files > MOST_FILES:
        most = f"{MOST_BYTES // 1_000_000} MB in {MOST_FILES:,} files"
        raise Refusal(413, f"{subject} holds more than {most}, the most for one export")


@contextmanager
def _refusing(cause: str) -> Iterator[None]:
    try:
        yield
    except KibitzError:
        raise
    except (*FAULTS, msgspec.DecodeError):
        raise KibitzError(cause) from None
