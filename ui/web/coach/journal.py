"""What the coach keeps: a small file for each person's finished game, and for each exercise tried."""

import unicodedata
from datetime import date
from hashlib import sha256
from pathlib import Path
from threading import RLock
from typing import Generic

import msgspec

from ....cext.errors import KibitzError
from ....engine.coach.exercises import Exercise
from ....engine.coach.progress import Result
from ....engine.coach.repetition import merged
from ....engine.formats.header import printable
from ..documents import FORMAT, D, Document, files_in, read_document, remove_file, write_document

YOU = "You"  # whoever has not given a name


class SavedResult(Document, kw_only=True):
    person: str
    record: str  # the SHA-256 of the game as it ended
    result: Result


class Practice(Document, kw_only=True):
    person: str
    game: str
    exercise: Exercise
    days: dict[date, bool]


def shown_name(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFC", printable(typed)).split()) or YOU


def is_same_person(one: str, other: str) -> bool:
    """Both are shown names."""
    return one.casefold() == other.casefold()


class Documents(Generic[D]):
    """The files of one folder, each read once. One that cannot be written is tried again at every use."""

    def __init__(self, folder: Path, kind: type[D]) -> None:
        self._folder, self._kind = folder, kind
        self._known: dict[str, D] = {}
        self._unreadable: dict[str, str] = {}  # this and the next hold the causes
        self._unsaved: dict[str, str] = {}
        self._is_read = False
        self.lock = RLock()

    def all(self) -> dict[str, D]:
        with self.lock:
            if not self._is_read:
                for file in files_in(self._folder):
                    self.get(file.name.removesuffix(".json"))
                self._is_read = True
            self.retry()
            return dict(self._known)

    def get(self, name: str) -> D | None:
        with self.lock:
            if name not in self._known:
                try:
                    if found := read_document(self._path(name), self._kind):
                        self._known[name] = found
                except KibitzError as error:
                    self._unreadable[name] = str(error)
            return self._known.get(name)

    def put(self, name: str, document: D) -> None:
        """A file that cannot be read may be a newer Kibitz's, and is left as it is."""
        with self.lock:
            if self.get(name) or name not in self._unreadable:
                self._known[name], self._unsaved[name] = document, ""
                self.retry()

    def remove(self, name: str) -> None:
        with self.lock:
            remove_file(self._path(name))
            self._known.pop(name, None)
            self._unsaved.pop(name, None)

    def retry(self) -> None:
        with self.lock:
            for name in list(self._unsaved):
                try:
                    write_document(self._path(name), self._known[name])
                    del self._unsaved[name]
                except KibitzError as error:
                    self._unsaved[name] = f"progress is not saved yet: {error}"

    def forget(self, path: Path) -> None:
        if path.parent == self._folder:
            with self.lock:
                for each in (self._known, self._unreadable, self._unsaved):
                    each.pop(path.stem, None)
                self._is_read = False

    @property
    def unsaved(self) -> list[str]:
        with self.lock:
            return list(self._unsaved.values())

    @property
    def problems(self) -> list[str]:
        with self.lock:
            return [*self._unsaved.values(), *self._unreadable.values()]

    def _path(self, name: str) -> Path:
        return self._folder / f"{name}.json"


class Journal:
    def __init__(self, folder: Path) -> None:
        self.results = Documents(folder / "results", SavedResult)  # named GAME-SEAT
        self.practice = Documents(folder / "practice", Practice)  # named for the person and the position

    def people(self) -> list[str]:
        everyone: list[SavedResult | Practice] = [*self.results.all().values(), *self.practice.all().values()]
        names = sorted({each.person for each in everyone}, reverse=True)
        return sorted({name.casefold(): name for name in names}.values(), key=str.casefold)

    def results_of(self, person: str, game: str) -> dict[str, Result]:
        """By their files' names, the oldest first."""
        found = [
            (name, saved.result)
            for name, saved in self.results.all().items()
            if is_same_person(saved.person, person) and saved.result.game == game
        ]
        return dict(sorted(found, key=lambda item: (item[1].finished, item[0])))

    def practice_of(self, person: str, game: str) -> list[Practice]:
        found = self.practice.all().values()
        return [each for each in found if each.game == game and is_same_person(each.person, person)]

    def note_try(self, person: str, exercise: Exercise, solved: bool, day: date, is_puzzle: bool) -> Practice:
        """A mistake that is put right at the first try need not be kept."""
        name = sha256(f"{person.casefold()}\n{exercise.fen}".encode()).hexdigest()[:20]
        with self.practice.lock:
            earlier = self.practice.get(name)
            days = merged(earlier.days if earlier else {}, {day: solved})
            tried = Practice(person=person, game=exercise.view().ruleset.name, exercise=exercise, days=days)
            if earlier or is_puzzle or not solved:
                self.practice.put(name, tried)
        return tried

    def delete(self, person: str) -> None:
        for documents in (self.results, self.practice):
            for name, each in documents.all().items():
                if is_same_person(each.person, person):
                    documents.remove(name)

    def forget(self, path: Path) -> None:
        self.results.forget(path)
        self.practice.forget(path)

    def close(self) -> None:
        for documents in (self.results, self.practice):
            documents.retry()
        if unsaved := [*self.results.unsaved, *self.practice.unsaved]:
            raise KibitzError(unsaved[0])


def merge_results(our_file: bytes, their_file: bytes) -> bytes | None:
    """A game has one result: ours, with their review if we have none."""
    ours, theirs = (msgspec.json.decode(file, type=SavedResult) for file in (our_file, their_file))
    if (ours.format, theirs.format) != (FORMAT, FORMAT) or ours.record != theirs.record:
        return None
    return their_file if theirs.result.reviewed and not ours.result.reviewed else our_file


def merge_practice(our_file: bytes, their_file: bytes) -> bytes | None:
    ours, theirs = (msgspec.json.decode(file, type=Practice) for file in (our_file, their_file))
    if (ours.format, theirs.format) != (FORMAT, FORMAT):
        return None
    ours.days = merged(ours.days, theirs.days)
    return msgspec.json.encode(ours)
