"""Decides what becomes of each imported file. None replaces a file unless it holds all that this one does."""

import os
from contextlib import suppress
from fnmatch import fnmatchcase
from glob import escape
from hashlib import sha256
from pathlib import Path
from typing import Literal

import msgspec

from ....cext.errors import KibitzError
from ....cext.files import explained
from ....cext.storage import keep_copy, present_content, write_atomically
from ....engine.formats.record import Record
from ..cards.store import Own
from ..dispatch import Dispatcher
from ..store import FOLDER_MODE, FORMAT, ID, Saved, Store
from .archive import File

Outcome = Literal["added", "present", "continued", "doubled"]
UNREADABLE = (KibitzError, msgspec.DecodeError, UnicodeError, RecursionError)


class Importer:
    def __init__(self, table: Dispatcher, store: Store) -> None:
        self._table, self._store = table, store

    @staticmethod
    def is_game(path: str) -> bool:
        return path.endswith(".json") and bool(ID.fullmatch(path.removesuffix(".json")))

    def take(self, file: File) -> Outcome:
        target = self._store.folder / file.path
        if not target.exists():
            self._write(target, file.content, file.modified)
            return "added"
        ours = present_content(target)
        if ours == file.content:
            return "present"
        return self._take_game(file, target) if self.is_game(file.path) else self._merge(file, target, ours)

    def _take_game(self, file: File, target: Path) -> Outcome:
        """A game that went on differently at the two tables becomes two games."""
        with suppress(*UNREADABLE), self._store.reading(target.stem) as ours:
            theirs = msgspec.json.decode(file.content, type=Saved)
            record = Record.parse(theirs.record)
            notes = msgspec.structs.replace(theirs.notes, rated=ours.notes.rated)  # help makes no other game
            facts = (theirs.mode, theirs.seats, theirs.seed, notes)
            if theirs.format <= FORMAT and facts == (ours.mode, ours.seats, ours.seed, ours.notes):
                if ours.record.continues(record):
                    return "present"
                if record.continues(ours.record):
                    theirs.version = max(theirs.version, ours.version + 1)  # so that an open page notices
                    self._write(target, msgspec.json.encode(theirs), file.modified)
                    return "continued"
        # The next import finds the same name again, and so adds nothing twice.
        name = sha256(target.stem.encode()).hexdigest()[: len(target.stem)]
        outcome = self.take(file._replace(path=f"{name}.json"))
        return "doubled" if outcome == "added" else outcome

    def _merge(self, file: File, target: Path, ours: bytes) -> Outcome:
        merged = None
        for pattern, merge in self._table.mergers.items():
            if fnmatchcase(file.path, pattern):
                with suppress(*UNREADABLE):
                    merged = merge(ours, file.content)
        if merged is None:
            if file.content not in map(present_content, target.parent.glob(f"{escape(target.name)}*.bak")):
                keep_copy(target, file.content)
            return "doubled"
        if merged == ours:
            return "present"
        self._write(target, merged, None)
        return "continued"

    def _write(self, target: Path, content: bytes, modified: float | None) -> None:
        with explained("write", target):
            for folder in (self._store.folder, target.parent):
                folder.mkdir(mode=FOLDER_MODE, parents=True, exist_ok=True)
            write_atomically(target, content)
            if modified is not None:
                os.utime(target, (modified, modified))
        self._table.changed(target)


def merge_own_cards(our_file: bytes, their_file: bytes) -> bytes | None:
    """The cards of the side that has all of the other's, as when the entering went on there."""
    ours, theirs = (msgspec.json.decode(file, type=Own) for file in (our_file, their_file))
    if ours.format != theirs.format:
        return None
    if _includes(ours, theirs):
        return our_file
    theirs.version = max(theirs.version, ours.version + 1)
    return msgspec.json.encode(theirs) if _includes(theirs, ours) else None


def _includes(whole: Own, part: Own) -> bool:
    return (
        all(row in whole.rows for row in part.rows)
        and part.stones.items() <= whole.stones.items()
        and part.base in ("", whole.base)
    )
