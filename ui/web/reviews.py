"""Saved reviews: the latest of each game, which counts only for the very record that it was made of."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from ...cext.errors import KibitzError
from ...engine.formats.record import Record
from .documents import Document, read_document, remove_file, write_document


class SavedReview(Document, kw_only=True):
    record: str  # its SHA-256
    review: dict[str, Any]


class Reviews:
    """A review can be made again, so one that cannot be read or written is no error."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder / "reviews"
        self.listeners: list[Callable[[str, Record, dict[str, Any]], None]] = []  # told of each new review

    def find(self, name: str, record: Record) -> dict[str, Any] | None:
        with suppress(KibitzError):
            saved = read_document(self._path(name), SavedReview)
            return saved.review if saved and saved.record == digest(record) else None
        return None

    def keep(self, name: str, record: Record, review: dict[str, Any]) -> None:
        for listener in self.listeners:
            listener(name, record, review)
        with suppress(KibitzError):
            write_document(self._path(name), SavedReview(record=digest(record), review=review))

    def remove(self, name: str) -> None:
        remove_file(self._path(name))

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.json"


def digest(record: Record) -> str:
    return sha256(record.format().encode()).hexdigest()
