"""The fields of a FEN: a game's position, flattened to `path.to.key=value` and `key=[value,value]`."""

from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import unquote

from .errors import KibitzError, quoted
from .fields import GROUPED
from .spec import escape

MAX_NESTING = 8


def format_fields(position: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in position.items():
        path = prefix + escape(key).replace(".", "%2E")
        if isinstance(value, Mapping):
            yield from format_fields(value, path + ".") if value else [path + "={}"]
        elif isinstance(value, list | tuple):
            yield f"{path}=[{','.join(map(_format_scalar, value))}]"
        elif value is not None:
            yield f"{path}={_format_scalar(value)}"


def _format_scalar(value: str | int | bool) -> str:
    return str(value).lower() if isinstance(value, bool) else escape(str(value))


def parse_fields(fields: list[str]) -> dict[str, Any]:
    """Every value stays text: the game's position type says which are numbers."""
    position: dict[str, Any] = {}
    for field in fields:
        path, equals, text = field.partition("=")
        *parents, key = map(unquote, path.split(".", MAX_NESTING + 1))
        if len(parents) > MAX_NESTING:
            raise KibitzError(f"the FEN field {quoted(field)} is nested more than {MAX_NESTING} deep")
        if not equals:
            raise KibitzError(f"the FEN field {quoted(field)} is not of the form key=value")
        table = position
        for parent in parents:
            table = table.setdefault(parent, {})
            if not isinstance(table, dict):
                raise KibitzError(f"the FEN field {quoted(parent)} is given twice")
        if key in table:
            raise KibitzError(f"the FEN field {quoted(path)} is given twice")
        table[key] = _parse_value(text)
    return position


def _parse_value(text: str) -> Any:
    if text == "{}":
        return {}
    if text.startswith("[") and not text.endswith("]"):
        raise KibitzError(f"the FEN's list {quoted(text)} is not closed; write %20 for a space and %23 for #")
    if text.startswith("["):
        return [_parse_scalar(item) for item in text[1:-1].split(",")] if text != "[]" else []
    return _parse_scalar(text)


def _parse_scalar(text: str) -> str:
    value = unquote(text)
    if "." in value and GROUPED.fullmatch(value):
        raise KibitzError(f"the number {quoted(value)} in the FEN is ambiguous: write it without a point")
    return value
