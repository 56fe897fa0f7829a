"""The file that a terminal game is saved to, so that nothing is lost: neither the game nor another file."""

import os
import re
import shlex
from pathlib import Path

from ...cext import registry
from ...cext.errors import KibitzError
from ...cext.files import decode, read_text
from ...cext.storage import Claim, Saver, Taken, expanded, free_names, is_same_file, present_content, unused
from ...engine.formats.positions import is_position
from ...engine.formats.record import Record
from .console import warn


class SaveFile:
    """A record that is saved again and again. No other Kibitz can save there until `close`."""

    def __init__(self, path: str | Path) -> None:
        self.path = expanded(path)
        self.saved: Record | None = None  # the last record that reached the file
        content = present_content(self.path)
        self._claim = Claim.on_file(
            path, f"another Kibitz is saving a game to {path}: quit that one, or save to another file"
        )
        self._saver = Saver(self.path, warn, content)
        # What a person wrote. Moves are added to the end of it, so that the comments stay.
        self._base, self._base_text = self._parsed(content)
        self._has_base = bool(content)
        self._is_resumed = False  # the game is the one that the file held

    @classmethod
    def new(cls, path: Path) -> "SaveFile":
        """At the path, or at the first like it that is neither a file nor claimed."""
        names = free_names(path)
        while True:
            try:
                return cls(next(names))
            except Taken:
                continue

    @property
    def error(self) -> str:
        """Why the last save failed, if it did."""
        return self._saver.error

    @property
    def content(self) -> bytes:
        return self._saver.known

    def save(self, record: Record) -> None:
        if (cards := record.ruleset.options.get("cards")) and is_same_file(self.path, cards):
            raise KibitzError(f"{self.path} holds the game's cards: save to another file")
        self._adopt_comments(record)
        self._saver.save(self._text(record))
        self.saved = record

    def finish(self, elsewhere: Path | None = None) -> Path:
        """The file that holds the game, after a last try. See `Saver.finish`."""
        if not self.error and self.saved and self._adopt_comments(self.saved):
            return self.path
        return self._saver.finish(elsewhere)

    def close(self) -> None:
        self._claim.release()

    def _text(self, record: Record) -> str:
        base = self._base
        if base and record.start == base.start and record.moves[: len(base.moves)] == base.moves:
            self._is_resumed = True
        if base and record.continues(base):
            return record.format_after(base, self._base_text)
        if self._has_base and not (base and self._is_resumed and self._base_text == base.format()):
            self._saver.known = b""  # so that it keeps a copy
        self._base, self._has_base = None, False
        return record.format()

    def _adopt_comments(self, record: Record) -> bool:
        """Goes on from an editor's version of the file, if there is one and it holds the same game."""
        try:
            content = present_content(self.path)
        except KibitzError:
            return False  # the saver will meet the same fault
        if content == self._saver.known:
            return False
        found, text = self._parsed(content)
        if found is None or found not in (self.saved, record):
            return False
        self._base, self._base_text, self._has_base, self._saver.known = found, text, True, content
        return True

    def _parsed(self, content: bytes) -> tuple[Record | None, str]:
        try:
            text = decode(content)
            return Record.parse(text, self.path), text
        except KibitzError:
            return None, ""


def beside(source: str) -> Path:
    """Where to save a game that came from this file: there, unless it is a position."""
    if os.path.isfile(expanded(source)) and not is_position(read_text(source), source):  # noqa: PTH113
        return expanded(source)
    return unused(expanded(source).with_suffix(".kbz"))


def as_argument(path: Path) -> str:
    """The path as it is typed in a command."""
    text = str(path)
    if text.startswith(("-", "~")) or text.lower() in registry.game_names():
        text = os.curdir + os.sep + text
    if os.name == "nt":
        return text if re.fullmatch(r"[\w.:\\-]+", text) else f'"{text}"'
    if re.fullmatch(r"[\w./ -]+", text):
        return f'"{text}"' if " " in text else text
    return shlex.quote(text)
