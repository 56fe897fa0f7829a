"""The file that `kibitz position` writes, which is often one that a person has typed."""

from typing import Any

from ...cext.errors import KibitzError
from ...cext.files import decode, read_text
from ...cext.game import Game
from ...cext.ruleset import Ruleset
from ...cext.state import State
from ...cext.storage import Kind, Output, expanded, is_same_file, keep_copy, present_content
from ...engine.formats.positions import format_position, is_position, parse_position, template
from .console import warn


class PositionFile:
    """It replaces only a position, and keeps a copy of one in which something typed would be lost."""

    def __init__(self, path: str, source: str | None, ruleset: Ruleset[Any]) -> None:
        self.path = expanded(path)
        self.is_source = (
            source is not None and is_same_file(path, source) and is_position(read_text(path), path)
        )
        inputs = [None if self.is_source else source, ruleset.options.get("cards")]
        self._output = Output(path, Kind("a position file", self._is_position), inputs)

    def write(self, text: str, hides_cards: bool) -> None:
        old = present_content(self.path)
        if old.strip() and old != text.encode() and self._loses(decode(old), hides_cards):
            warn(f"What {self.path} held is kept in {keep_copy(self.path, old)}.")
        self._output.write(text)

    def _loses(self, old: str, hides_cards: bool) -> bool:
        if self.is_source and (hides_cards or "#" not in old):  # its facts carry over, and comments do not
            return hides_cards
        state = self._parsed(old)
        return state is None or not (
            old == format_position(state) or old == template(Game(state.ruleset, None))
        )

    def _is_position(self, text: str) -> bool:
        """A file that this command wrote counts even if an edit has made it impossible."""
        return self.is_source or "\nrules-version = " in text or self._parsed(text) is not None

    def _parsed(self, text: str) -> State | None:
        try:
            return parse_position(text, self.path)
        except KibitzError:
            return None
