"""The `NAME:key=value,key=value` form in which games and bots are named."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple
from urllib.parse import quote, unquote

from .errors import KibitzError, alternatives, quoted

MAX_SEED = 2**64 - 1


class Key(NamedTuple):
    """One option of a game."""

    name: str
    default: str  # empty if the key is unset unless given
    values: tuple[str, ...] | range | None  # None takes any text
    help: str
    format_1_default: str = ""  # what files of format 1 mean by leaving it out, if that is not `default`

    def valid_values(self) -> str:
        if isinstance(self.values, range):
            return f"{self.values.start} to {self.values.stop - 1}"
        return ", ".join(self.values or ["FILE"])

    def check(self, value: str) -> str:
        """The value in its canonical spelling."""
        if self.values is None:
            return value
        if isinstance(self.values, range):
            return str(whole_number(self.name, value, self.values.start, self.values.stop - 1))
        if value.lower() not in self.values:
            raise KibitzError(f"{self.name} cannot be {quoted(value)}; valid: {self.valid_values()}")
        return value.lower()


def whole_number(name: str, text: str, least: int, most: int) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,30}", text) or not least <= int(text) <= most:
        raise KibitzError(f"{name} cannot be {quoted(text)}; valid: whole numbers from {least} to {most}")
    return int(text)


def check_format(given: str, newest: int, kind: str) -> int:
    """The number in a file's `format` field, unless it is too new to read."""
    number = whole_number("format", given, 1, 10**9)
    if number > newest:
        raise KibitzError(
            f"the {kind} has format {number}, and this Kibitz reads up to format {newest}: upgrade Kibitz"
        )
    return number


def parse_options(text: str, owner: str, valid: Collection[str] | None) -> dict[str, str]:
    """Reads `key=value,key=value`. With `valid`, keys are checked against it and may be in any case."""
    options: dict[str, str] = {}
    for item in filter(None, (item.strip() for item in text.split(","))):
        key, _, value = (part.strip() for part in item.partition("="))
        if valid is not None:
            key = key.lower()
            if key not in valid:
                hint = alternatives(key, valid) if valid else "it takes none"
                raise KibitzError(f"{owner} has no key {quoted(key)}; {hint}")
        if not value:
            raise KibitzError(f"the key {quoted(key)} of {owner} needs a value: write key=value")
        if key in options:
            raise KibitzError(f"the key {quoted(key)} of {owner} is given twice")
        options[key] = unquote(value, errors="surrogateescape")
    return options


def escape(value: str) -> str:
    """Percent-encodes a value for a spec or a FEN, where the protocol's word `moves` must not occur."""
    try:
        data = value.encode(errors="surrogateescape")  # a file's name may hold any bytes
    except UnicodeEncodeError:
        data = value.encode(errors="replace")
    encoded = quote(data, safe="/:*?+#>&()@!|")
    return re.sub(r"(?i)m(?=oves)", lambda match: f"%{ord(match[0]):02X}", encoded)


def typed_spec(text: str) -> str:
    """A spec as one word, from one that a person wrote with spaces."""
    name, colon, options = re.sub(r" ?([:,=]) ?", r"\1", " ".join(text.split())).partition(":")
    return name.replace(" ", "-") + colon + options.replace(" ", "%20")


def format_spec(name: str, options: Mapping[str, str]) -> str:
    listed = ",".join(f"{key}={escape(value)}" for key, value in options.items())
    return f"{name}:{listed}" if listed else name
