"""The saved games: one JSON file each, written after every change."""

import logging
import os
import re
import secrets
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Lock, RLock
from typing import Any

import msgspec

from ...cext.errors import KibitzError, quoted
from ...cext.files import explained, read_bytes
from ...cext.spec import check_format
from ...cext.storage import Saver
from ...engine.formats.record import Record
from .documents import files_in
from .limits import Refusal
from .seats import Seat, shown_names
from .sessions import KINDS, NO_NOTES, Mode, Notes, OpenGame

FORMAT = 2
KEPT_OPEN = 32  # games in memory
KEPT_THINKING = 3  # games whose bots keep their search memory
FOLDER_MODE = 0o700  # the games hold hidden cards and their seeds
ID = re.compile(r"[0-9a-f]{12}")


class Versioned(msgspec.Struct):
    format: int


class Saved(Versioned):
    mode: Mode
    game: str
    title: str
    seats: list[Seat]
    me: int | None
    seed: int
    version: int
    turns: int
    over: bool
    record: str  # as in a .kbz file, whose own format says which defaults of the rules it was played by
    notes: Notes = NO_NOTES


@dataclass
class Entry:
    """A game in memory. The game's lock guards it."""

    game: OpenGame
    saver: Saver
    saved: Saved  # what the file holds, or is to hold
    changed: float = 0.0  # when, in seconds since 1970
    is_removed: bool = False


class Store:
    """A save that fails does not end the game. It stays in memory and in the list, marked as unsaved, and
    every later request tries again. Whoever shares the folder with other processes holds a `Claim` on it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._open: OrderedDict[str, Entry] = OrderedDict()
        self._lock = RLock()  # nobody who holds it waits for a game's lock
        self._listed: dict[str, tuple[tuple[int, ...], dict[str, Any]]] = {}
        self._listing_lock = Lock()
        self.listeners: list[Callable[[str, OpenGame], None]] = []  # told of each change, before it is saved

    def add(self, game: OpenGame) -> str:
        name = secrets.token_hex(6)
        entry = Entry(game, self._saver(name), _saved(game), time.time())
        self._save(entry)
        self._keep(name, entry)
        return name

    @contextmanager
    def reading(self, name: str) -> Iterator[OpenGame]:
        game = self._entry(name).game
        with game.lock:
            yield game

    @contextmanager
    def changing(self, name: str, version: int, by_bot: bool = False) -> Iterator[OpenGame]:
        """The game, if it is still as the page last saw it. Afterwards it is saved."""
        entry = self._entry(name)
        with entry.game.lock:
            expect_version(entry.game, version)
            yield entry.game
            entry.game.version += 1
            if not by_bot:
                entry.game.bots_since = entry.game.version
            for listener in self.listeners:
                listener(name, entry.game)
            entry.saved, entry.changed = _saved(entry.game), time.time()
            self._save(entry)
            if not entry.is_removed:
                self._keep(name, entry)  # other requests may have pushed it out meanwhile

    def unrate(self, name: str) -> None:
        """Notes that an unfinished game has had help. Its version stays, since its position does."""
        entry = self._entry(name)
        with entry.game.lock:
            if entry.game.notes.rated and not entry.game.state.is_over:
                entry.game.notes = msgspec.structs.replace(entry.game.notes, rated=False)
                entry.saved = _saved(entry.game)
                self._save(entry)

    def has(self, name: str) -> bool:
        return name in self._open or (bool(ID.fullmatch(name)) and self._path(name).is_file())

    def remove(self, name: str) -> None:
        with self._lock:
            entry = self._open.get(name)
        with entry.game.lock if entry else nullcontext(), self._lock:
            path = self._path(name)
            with explained("delete", path), suppress(FileNotFoundError, NotADirectoryError):
                path.unlink()
            if entry:
                entry.is_removed = True
            self._open.pop(name, None)

    def forget(self, path: Path) -> None:
        """The file has been replaced. A change that is under way to the old game is refused."""
        with self._lock:
            entry = self._open.get(path.stem)
        if entry and path == entry.saver.path:
            with entry.game.lock, self._lock:
                entry.is_removed = True
                entry.game.version = entry.game.bots_since = -1
                self._open.pop(path.stem, None)

    def listing(self) -> list[dict[str, Any]]:
        """A line for each game, the latest first. One that cannot be read or saved says why."""
        lines = {
            name: {"changed": entry.changed, **_summary(entry.saved, entry.game.unsaved)}
            for name, entry in self._retry().items()
        }
        with self._listing_lock:
            for file in files_in(self.folder):
                if ID.fullmatch(name := file.name.removesuffix(".json")) and name not in lines:
                    with suppress(FileNotFoundError):  # deleted just now
                        lines[name] = self._listed_line(name, file.stat())
        return sorted(
            ({"id": name} | line for name, line in lines.items()), key=lambda line: -line["changed"]
        )

    def _listed_line(self, name: str, facts: os.stat_result) -> dict[str, Any]:
        """A sound file is read again only when it has changed."""
        stamp = (facts.st_ino, facts.st_mtime_ns, facts.st_ctime_ns, facts.st_size)
        known, line = self._listed.get(name, ((), {}))
        if known != stamp or "error" in line:
            line = {"changed": facts.st_mtime, **_line(name, self._path(name))}
            self._listed[name] = stamp, line
        return line

    def close(self) -> None:
        """Tries once more to save what is unsaved, and raises if that fails."""
        self._retry()
        with self._lock:
            entries = list(self._open.values())
        failures = []
        for entry in entries:
            try:
                with entry.game.lock:
                    if entry.saver.error or entry.saver.path.exists():
                        entry.saver.finish()
            except (KibitzError, OSError) as error:
                failures.append(f"a game of {entry.saved.title} is not saved: {error}")
        if failures:
            raise KibitzError("\n".join(failures))

    def _entry(self, name: str) -> Entry:
        self._retry()
        with self._lock:
            entry = self._open.get(name) or self._load(name)
            self._keep(name, entry)
        return entry

    def _retry(self) -> dict[str, Entry]:
        """Saves the unsaved games, and gives those that still are."""
        with self._lock:
            unsaved = {name: entry for name, entry in self._open.items() if entry.game.unsaved}
        for entry in unsaved.values():
            if entry.game.lock.acquire(blocking=False):  # a game that is in use waits for the next request
                try:
                    self._save(entry)
                finally:
                    entry.game.lock.release()
        return {name: entry for name, entry in unsaved.items() if entry.game.unsaved}

    def _keep(self, name: str, entry: Entry) -> None:
        with self._lock:
            self._open[name] = entry
            self._open.move_to_end(name)
            for older, each in list(self._open.items())[:-KEPT_THINKING]:
                each.game.release_bots()
                if len(self._open) > KEPT_OPEN and not each.game.unsaved:
                    del self._open[older]

    def _path(self, name: str) -> Path:
        if not ID.fullmatch(name):
            raise Refusal(404, f"there is no game {quoted(name)}")
        return self.folder / f"{name}.json"

    def _saver(self, name: str, known: bytes = b"") -> Saver:
        return Saver(self._path(name), logging.getLogger(__name__).warning, known)

    def _read(self, name: str) -> bytes:
        if not self._path(name).is_file():
            raise Refusal(404, f"there is no game {quoted(name)}: it may have been deleted")
        return read_bytes(self._path(name))

    def _load(self, name: str) -> Entry:
        data = self._read(name)
        saved = _decode(name, data)
        game = KINDS[saved.mode](Record.parse(saved.record), saved.seats, saved.me, saved.seed, saved.notes)
        game.version = game.bots_since = saved.version
        return Entry(game, self._saver(name, data), saved)

    def _save(self, entry: Entry) -> None:
        if entry.is_removed:
            return
        with suppress(OSError):  # the saver names the cause
            self.folder.mkdir(mode=FOLDER_MODE, parents=True, exist_ok=True)
        with suppress(KibitzError):
            entry.saver.save(msgspec.json.encode(entry.saved))
        entry.game.unsaved = entry.saver.error


def _saved(game: OpenGame) -> Saved:
    return Saved(
        format=FORMAT,
        mode=game.mode,
        game=game.ruleset.name,
        title=game.ruleset.title,
        seats=game.seats,
        me=game.me,
        seed=game.seed,
        version=game.version,
        turns=sum(turn.seat is not None for turn in game.log()),
        over=game.state.is_over,
        record=game.record.format(),
        notes=game.notes,
    )


def _decode(name: str, data: bytes) -> Saved:
    try:
        check_format(str(msgspec.json.decode(data, type=Versioned).format), FORMAT, "saved game")
        return msgspec.json.decode(data, type=Saved)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise KibitzError(f"the saved game {name}.json is damaged: {error}") from None


def _line(name: str, path: Path) -> dict[str, Any]:
    try:
        return _summary(_decode(name, read_bytes(path)), "")
    except KibitzError as error:
        return {"error": str(error)}


def _summary(saved: Saved, unsaved: str) -> dict[str, Any]:
    facts = {key: getattr(saved, key) for key in ("mode", "game", "title", "turns", "over")}
    return facts | {
        "names": shown_names(saved.seats, saved.me),
        "unsaved": unsaved,
        "variation": bool(saved.notes.origin),
    }


def expect_version(game: OpenGame, version: int | None) -> None:
    """None asks for the game however it stands."""
    if version not in (None, game.version):
        raise Refusal(409, "the game has moved on since this page last saw it")
