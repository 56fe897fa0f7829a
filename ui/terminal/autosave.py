"""Where `play` keeps its games: each in the user's folder for Kibitz, and wherever its player saves it."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

import click

from ...cext.errors import KibitzError
from ...cext.files import explained
from ...cext.storage import Taken, expanded, is_same_file, present_content, unsaved, unused, write_atomically
from ...engine.formats.record import Record
from .saving import SaveFile, beside

LAST_GAME = "last-game.kbz"  # a copy of the game that was played last
GAMES = "games"


class Autosave:
    """`source` is the file that the game came from, and `target` the one that gets every move."""

    def __init__(self, source: str | None, target: str | None) -> None:
        home = Path(click.get_app_dir("kibitz"))
        self._folder, self._last_game = home / GAMES, home / LAST_GAME
        self._source = source
        self._chosen = SaveFile(target) if target else None
        self._saves_every_move = bool(target)
        self._own: SaveFile | None = None  # this game's file in the folder
        self._has_begun = False
        self._copied = b""  # what this game last wrote to LAST_GAME

    def keep(self, record: Record, has_begun: bool) -> None:
        """Saves everywhere, even if one place fails. A game gets a file in the folder once it has begun."""
        self._has_begun |= has_begun
        try:
            if self._chosen and (self._saves_every_move or self._chosen.error):
                _update(self._chosen, record)
        finally:
            if self._has_begun:
                self._keep_in_folder(record)

    def save(self, record: Record, path: str) -> Path:
        """The command `save`. Without a path it takes the last one, or else the source."""
        if path or not (file := self._chosen):
            default = beside(self._source) if self._source else unused(Path(f"{record.ruleset.name}.kbz"))
            file = self._open(path or default)
        spare = file
        try:
            file.save(record)
            spare, self._chosen = self._chosen or file, file
        finally:
            if spare not in (self._chosen, self._own):
                spare.close()
        return file.path

    def finish(self, record: Record) -> Path | None:
        """The file to resume from, if there is anything to resume. It raises if a save is missing."""
        failure = None
        try:
            self.keep(record, False)
        except KibitzError as error:
            failure = error
        own, chosen = self._own, self._chosen
        if chosen and (chosen.error or chosen.saved == record):
            return chosen.finish(own.path if own and own.saved == record else None)
        if failure and not own:
            raise unsaved(failure, LAST_GAME, record.format().encode())
        return own.finish() if own else None

    def close(self) -> None:
        for file in filter(None, (self._chosen, self._own)):
            file.close()

    def _open(self, path: str | Path) -> SaveFile:
        held = (file for file in (self._chosen, self._own) if file and is_same_file(file.path, path))
        return next(held, None) or SaveFile(path)

    def _keep_in_folder(self, record: Record) -> None:
        if not self._own:
            with explained("write to", self._folder):
                self._folder.mkdir(parents=True, exist_ok=True)
            name = f"{record.ruleset.name}-{datetime.now():%Y-%m-%d-%H%M%S}.kbz"
            self._own = self._resumed() or SaveFile.new(self._folder / name)
        _update(self._own, record)
        target = self._chosen if self._saves_every_move else None
        if self._own.content != self._copied and not (target and is_same_file(target.path, self._last_game)):
            self._replace_last_game(self._own.content)

    def _resumed(self) -> SaveFile | None:
        """The source's file in the folder, unless another terminal is playing it."""
        if not self._source:
            return None
        path: Path | None = expanded(self._source)
        if is_same_file(self._source, self._last_game):
            path = self._original(present_content(self._last_game))
        with suppress(Taken):
            if path and path.suffix == ".kbz" and is_same_file(path.parent, self._folder):
                return self._open(path)
        return None

    def _replace_last_game(self, content: bytes) -> None:
        """A game that is nowhere else, such as an edited one, moves to the folder first."""
        present = present_content(self._last_game)
        if present != self._copied and not content.startswith(present) and not self._original(present):
            write_atomically(unused(self._folder / "earlier-game.kbz"), present)
        write_atomically(self._last_game, content)
        self._copied = content

    def _original(self, content: bytes) -> Path | None:
        """The file in the folder of which this is a copy."""
        for path in self._folder.glob("*.kbz"):
            with suppress(OSError):
                if path.stat().st_size == len(content) and path.read_bytes() == content:
                    return path
        return None


def _update(file: SaveFile, record: Record) -> None:
    if file.error or file.saved != record:
        file.save(record)
