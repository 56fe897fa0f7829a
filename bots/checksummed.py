"""The container of weights and checkpoints: msgpack that names its kind and format, with a checksum."""

import zlib
from pathlib import Path
from typing import TypeVar

import msgspec

from ..cext.errors import KibitzError
from ..cext.storage import write_atomically

FORMAT = 2

T = TypeVar("T")


class Container(msgspec.Struct):
    kind: str
    format: int
    checksum: int = 0  # the CRC-32 of `content`
    content: bytes = b""  # msgpack again. Format 1 has neither, and keeps the content's fields at the top


def write(path: Path, kind: str, content: msgspec.Struct) -> None:
    packed = msgspec.msgpack.encode(content)
    write_atomically(path, msgspec.msgpack.encode(Container(kind, FORMAT, zlib.crc32(packed), packed)))


def unpack(data: bytes, name: object, kind: str, content_type: type[T]) -> tuple[T, int]:
    """The content, and the format in which it was stored."""
    try:
        found = msgspec.msgpack.decode(data, type=Container)
    except (ValueError, msgspec.DecodeError, RecursionError):
        found = None
    if found is None or found.kind != kind:
        raise KibitzError(f"{name} is not a {kind} file, or it is damaged")
    if not 1 <= found.format <= FORMAT:
        raise KibitzError(
            f"{name} has {kind} format {found.format}; this version of Kibitz reads up to format {FORMAT}"
        )
    if found.format > 1 and zlib.crc32(found.content) != found.checksum:
        raise KibitzError(f"{name} is damaged: its checksum does not match")
    try:
        content = msgspec.msgpack.decode(found.content if found.format > 1 else data, type=content_type)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise KibitzError(f"{name} is damaged: {error}") from None
    return content, found.format
