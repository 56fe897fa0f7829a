"""A command's output, which replaces nothing but an earlier output of its kind."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..errors import KibitzError
from ..files import decode, explained
from .writing import expanded, is_stream, present_content, write_atomically

SAMPLE = 65_536  # bytes of a file that tell its kind
NOT_ASCII = bytes(range(128, 256))


class Kind(NamedTuple):
    name: str  # with its article, as in "a review page"
    recognises: Callable[[str], object]  # true for the start of a file of this kind
    is_text: bool = True  # if not, `recognises` gets a letter for each byte


def page_kind(name: str, mark: str) -> Kind:
    """An HTML page that holds this text."""
    return Kind(name, lambda text: text.lower().startswith("<!doctype html>") and mark in text)


def csv_kind(name: str, columns: Iterable[str]) -> Kind:
    """A table whose header starts with these columns."""
    return Kind(name, re.compile(re.escape(",".join(columns)) + r"(,|\r?\n)").match)


class Output:
    """Make it before the work, so that a refusal comes at once. `inputs` are the files that the command
    reads, and its other outputs."""

    def __init__(self, path: str | Path, kind: Kind, inputs: Iterable[str | Path | None] = ()) -> None:
        self.path, self.kind = expanded(path), kind
        with explained("write", path):
            if not is_stream(self.path):
                self.path.resolve().parent.stat()
                if any(is_same_file(self.path, each) for each in inputs if each):
                    raise KibitzError(f"this command also uses {path}: write {kind.name} to another file")
        self._check()

    def write(self, content: str | bytes) -> None:
        self._check()
        write_atomically(self.path, content)

    def _check(self) -> None:
        start = present_content(self.path, SAMPLE)
        if len(start) == SAMPLE:
            start = start.rstrip(NOT_ASCII)  # the cut may have split a letter
        try:
            text = decode(start) if self.kind.is_text else start.decode("latin-1")
            is_own = not start.strip() or self.kind.recognises(text)
        except KibitzError:  # it is no text
            is_own = False
        if not is_own:
            raise KibitzError(
                f"{self.path} is not {self.kind.name}, and would be lost: write to another file, or delete it"
            )


def is_same_file(one: str | Path, other: str | Path) -> bool:
    """Also through links, and where the file is still to be written."""
    with suppress(OSError, ValueError):
        return expanded(one).samefile(expanded(other))
    with suppress(ValueError):
        return os.path.realpath(expanded(one)) == os.path.realpath(expanded(other))
    return False
