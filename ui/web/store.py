"""The saved games: one JSON file each, written after every change."""

import re
import secrets
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

import msgspec

from ...cext.errors import KibitzError, quoted
from ...cext.files import read_bytes
from ...cext.spec import check_format
from ...cext.storage import write_atomically
from ...engine.formats.record import Record
from .limits import Refusal
from .seats import Seat, shown_names
from .sessions import KINDS, Mode, OpenGame

FORMAT = 1
KEPT_OPEN = 32  # games in memory
KEPT_THINKING = 3  # games whose bots keep their search memory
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
    record: str  # as in a .kbz file


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._open: OrderedDict[str, OpenGame] = OrderedDict()
        self._lock = RLock()

    def add(self, game: OpenGame) -> str:
        name = secrets.token_hex(6)
        self._save(name, game)
        self._keep(name, game)
        return name

    @contextmanager
    def reading(self, name: str) -> Iterator[OpenGame]:
        with self._lock:
            game = self._open.get(name) or self._load(name)
            self._keep(name, game)
        with game.lock:
            yield game

    @contextmanager
    def changing(self, name: str, version: int) -> Iterator[OpenGame]:
        """The game, if it is still as the page last saw it. Afterwards it is saved."""
        with self.reading(name) as game:
            expect_version(game, version)
            yield game
            game.version += 1
            self._save(name, game)

    def remove(self, name: str) -> None:
        with self._lock:
            self._path(name).unlink(missing_ok=True)
            self._open.pop(name, None)

    def listing(self) -> list[dict[str, Any]]:
        """A line for each saved game, the latest first. One that cannot be read says why."""
        lines: list[dict[str, Any]] = []
        for path in self.folder.glob("*.json"):
            if ID.fullmatch(path.stem) and path.is_file():
                lines.append({"id": path.stem, "changed": path.stat().st_mtime, **self._summary(path.stem)})
        return sorted(lines, key=lambda line: -line["changed"])

    def _summary(self, name: str) -> dict[str, Any]:
        try:
            saved = self._read(name)
        except KibitzError as error:
            return {"error": str(error)}
        told = {key: getattr(saved, key) for key in ("mode", "game", "title", "turns", "over")}
        return told | {"names": shown_names(saved.seats, saved.me)}

    def _keep(self, name: str, game: OpenGame) -> None:
        with self._lock:
            self._open[name] = game
            self._open.move_to_end(name)
            for older, each in list(self._open.items())[:-KEPT_THINKING]:
                each.release_bots()
                if len(self._open) > KEPT_OPEN and not each.unsaved:
                    del self._open[older]

    def _path(self, name: str) -> Path:
        if not ID.fullmatch(name):
            raise Refusal(404, f"there is no game {quoted(name)}")
        return self.folder / f"{name}.json"

    def _read(self, name: str) -> Saved:
        if not self._path(name).is_file():
            raise Refusal(404, f"there is no game {quoted(name)}: it may have been deleted")
        data = read_bytes(self._path(name))
        try:
            check_format(str(msgspec.json.decode(data, type=Versioned).format), FORMAT, "saved game")
            return msgspec.json.decode(data, type=Saved)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise KibitzError(f"the saved game {name}.json is damaged: {error}") from None

    def _load(self, name: str) -> OpenGame:
        saved = self._read(name)
        game = KINDS[saved.mode](Record.parse(saved.record), saved.seats, saved.me, saved.seed)
        game.version = saved.version
        return game

    def _save(self, name: str, game: OpenGame) -> None:
        """A failure does not end the game: it goes on in memory, and the page says so."""
        saved = Saved(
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
        )
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(self._path(name), msgspec.json.encode(saved))
            game.unsaved = ""
        except (KibitzError, OSError) as error:
            game.unsaved = str(error)


def expect_version(game: OpenGame, version: int) -> None:
    if version != game.version:
        raise Refusal(409, "the game has moved on since this page last saw it")
