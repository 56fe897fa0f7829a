"""The small files that the table keeps beside its games. Each is JSON with a `format`."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from ...cext.errors import KibitzError
from ...cext.files import explained, read_bytes
from ...cext.spec import check_format
from ...cext.storage import write_atomically

FORMAT = 1
MOST_BYTES = 20_000_000


class Document(msgspec.Struct, kw_only=True):
    format: int = FORMAT


D = TypeVar("D", bound=Document)


def read_document(path: Path, kind: type[D]) -> D | None:
    """None if there is no such file."""
    if not path.is_file():
        return None
    data = read_bytes(path, MOST_BYTES)
    try:
        check_format(str(msgspec.json.decode(data, type=Document).format), FORMAT, f"file {path.name}")
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise KibitzError(f"the file {path.name} is damaged: {error}") from None


def files_in(folder: Path) -> list[os.DirEntry[str]]:
    """Its JSON files, without a call to the system for each: there may be thousands."""
    with suppress(OSError), os.scandir(folder) as entries:
        return [
            each for each in entries if each.name.endswith(".json") and each.name[0] != "." and each.is_file()
        ]
    return []


def write_document(path: Path, document: Document) -> None:
    write_file(path, msgspec.json.encode(document))


def write_file(path: Path, data: bytes) -> None:
    """`path` lies in a folder of the data folder, and both may be missing."""
    with explained("write", path):
        for folder in (path.parent.parent, path.parent):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_atomically(path, data)


def remove_file(path: Path) -> None:
    with explained("delete", path), suppress(FileNotFoundError, NotADirectoryError):
        path.unlink()
