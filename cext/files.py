"""Reads files as people save them."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .errors import KibitzError, quoted

MAX_BYTES = 10_000_000
MAX_NESTING = 20
TYPOGRAPHY = str.maketrans("“”„‘’\u00a0\u200b", '"""\'\'  ')  # noqa: RUF001 (what word processors put in)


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
    with explained("read", path), Path(path).expanduser().open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise KibitzError(f"{path} is larger than {limit // 1_000_000} MB")
    return data


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with plain line ends and no byte-order mark."""
    start = data[:64]
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    elif start.count(0) > len(start) // 4:
        big_endian = start[::2].count(0) > start[1::2].count(0)
        text = data.decode("utf-16-be" if big_endian else "utf-16-le", errors="replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: str | Path) -> str:
    return decode(read_bytes(path))


def parse_toml(text: str) -> dict[str, Any]:
    """The fields, of which any can be printed in a message. Whatever is wrong raises a `TOMLDecodeError`
    or a `KibitzError`, and both are a `ValueError`."""
    import tomllib

    try:
        try:
            fields = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            fields = tomllib.loads(text.translate(TYPOGRAPHY))
        _check_size(fields, 0)
    except RecursionError:
        raise KibitzError("the brackets or keys are nested too deeply") from None
    except tomllib.TOMLDecodeError:
        raise
    except ValueError:  # Python converts no more than 4,300 digits
        raise KibitzError("a number is too long") from None
    return fields


def parse_card_file(text: str, known_format: int) -> dict[str, Any]:
    """The fields of a game's card data in TOML, without its `format`."""
    try:
        fields = parse_toml(text.replace("\N{NO-BREAK SPACE}", " "))
    except ValueError as error:
        raise KibitzError(f"the card file is not valid TOML: {error}") from None
    found = str(fields.pop("format", known_format))
    if found != str(known_format):
        raise KibitzError(
            f"the card file has format {quoted(found)}; this version of Kibitz reads {known_format}"
        )
    return fields


def _check_size(value: object, depth: int) -> None:
    if depth > MAX_NESTING:
        raise RecursionError
    if isinstance(value, int):
        str(value)
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _check_size(item, depth + 1)
