"""The requests of the page. Each takes a checked body."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from ...cext.errors import KibitzError, PositionError, alternatives, quoted
from ...cext.files import decode
from ...cext.game import Game, load
from ...cext.registry import ruleset_class
from ...cext.spec import format_spec
from ...engine.formats.positions import from_fields, parse_game
from ...engine.formats.record import Record
from . import analysis, editing, serialize
from .dispatch import Body, Dispatcher, Reply, Work
from .limits import Bounds, Refusal
from .seats import Seat, seats_of, shown_names
from .sessions import KINDS, OpenGame
from .store import Store


class Seating(Body, kw_only=True):
    mode: Literal["play", "follow"] = "play"
    seats: Annotated[list[Seat], Meta(min_length=1, max_length=4)]
    me: int | None = None  # at a followed table


class NewGame(Seating, kw_only=True):
    game: str
    options: dict[str, str] = msgspec.field(default_factory=dict)
    middle: bool = False  # starts from an example position, which the user then edits


class Branch(Seating, kw_only=True):
    index: int
    token: str | None = None  # the move to try there


class Change(Body):
    version: int


class Move(Change):
    token: str


class Look(Change):
    seat: int | None


class Draft(Body):
    position: dict[str, Any]


class Edit(Change):
    position: dict[str, Any]


class Moment(Body):
    index: int | None = None  # so many tokens into the shown record; None is its end


class Api:
    def __init__(self, store: Store, bounds: Bounds, seeds: Callable[[], int]) -> None:
        self.store, self.bounds, self.seeds = store, bounds, seeds

    def add_routes(self, table: Dispatcher) -> None:
        table.add("GET", "lobby", self.lobby)
        table.add("POST", "games", self.create)
        table.add("POST", "upload", self.upload)
        table.add("GET", "games/{name}", self.show)
        table.add("DELETE", "games/{name}", self.remove)
        table.add("GET", "games/{name}/catalogue", self.catalogue)
        table.add("GET", "games/{name}/editor", self.editor)
        table.add("GET", "games/{name}/record", self.download)
        changes = (self.move, self.undo, self.look, self.edit)
        for handler in (self.branch, self.frame, self.preview, *changes, self.bot, self.hint, self.review):
            table.add("POST", f"games/{{name}}/{handler.__name__}", handler)

    def lobby(self) -> dict[str, Any]:
        return {"kinds": serialize.kinds(), "games": self.store.listing()}

    def create(self, body: NewGame) -> dict[str, Any]:
        game = _load(body.game, body.options)
        has_bots = any(seat.level for seat in body.seats)
        start = editing.example(game, body.me, has_bots).fen() if body.middle else game.spec
        return self._add(KINDS[body.mode](Record(start), body.seats, body.me, self.seeds()))

    def upload(self, body: bytes) -> dict[str, Any]:
        record = parse_game(decode(body))
        if len(record.moves) > self.bounds.record_moves:
            raise Refusal(413, f"the record has more than {self.bounds.record_moves} moves")
        return self._add(OpenGame(record, seats_of(record), None, 0))

    def branch(self, name: str, body: Branch) -> dict[str, Any]:
        """A new game from a moment of this one. It inherits only what the page may see, and no seed."""
        with self.store.reading(name) as game:
            record = game.record_until(body.index)
        branch = KINDS[body.mode](record, body.seats, body.me, self.seeds())
        if body.token is not None:
            if branch.waits_for in ("pass", "look"):
                branch.look(branch.state.actor)
            branch.move(body.token)
        return self._add(branch)

    def show(self, name: str) -> dict[str, Any]:
        with self.store.reading(name) as game:
            return serialize.snapshot(name, game)

    def remove(self, name: str) -> dict[str, Any]:
        self.store.remove(name)
        return {}

    def catalogue(self, name: str) -> dict[str, Any]:
        with self.store.reading(name) as game:
            return game.ruleset.catalogue()

    def editor(self, name: str) -> dict[str, Any]:
        with self.store.reading(name) as game:
            return editing.editor(game.editable())

    def download(self, name: str) -> Reply:
        with self.store.reading(name) as game:
            return Reply.file(f"{game.ruleset.name}-{name[:4]}.kbz", game.shown_record.format())

    def frame(self, name: str, body: Moment) -> dict[str, Any]:
        with self.store.reading(name) as game:
            state = game.record_until(body.index).replay()
            is_open = state.actor is not None and state._knows(state.actor)
            return serialize.frame(state, shown_names(game.seats, game.me), is_open)

    def preview(self, name: str, body: Draft) -> dict[str, Any]:
        """An edited position as the game reads it, or all that is impossible about it."""
        with self.store.reading(name) as game:
            try:
                state = from_fields(game.ruleset, body.position)
            except PositionError as error:
                return {"causes": error.causes}
            return {"causes": [], "frame": serialize.frame(state, shown_names(game.seats, game.me), False)}

    def move(self, name: str, body: Move) -> dict[str, Any]:
        return self._change(name, body, lambda game: game.move(body.token))

    def undo(self, name: str, body: Change) -> dict[str, Any]:
        return self._change(name, body, lambda game: game.undo())

    def look(self, name: str, body: Look) -> dict[str, Any]:
        return self._change(name, body, lambda game: game.look(body.seat))

    def edit(self, name: str, body: Edit) -> dict[str, Any]:
        return self._change(name, body, lambda game: game.edit(body.position))

    def bot(self, name: str, body: Change) -> Work:
        return lambda job: analysis.move_bot(job, self.store, name, body.version, self.bounds)

    def hint(self, name: str, body: Moment) -> Work:
        return lambda job: analysis.give_hints(job, self.store, name, body.index, self.bounds)

    def review(self, name: str) -> Work:
        return lambda job: analysis.review_game(job, self.store, name, self.bounds)

    def _add(self, game: OpenGame) -> dict[str, Any]:
        return {"id": self.store.add(game)}

    def _change(self, name: str, body: Change, change: Callable[[OpenGame], None]) -> dict[str, Any]:
        with self.store.changing(name, body.version) as game:
            change(game)
        return self.show(name)


def _load(name: str, options: dict[str, str]) -> Game:
    """Takes the game's own keys alone: `cards` names a file, and whoever picks a `seed` knows the deal."""
    kind = ruleset_class(name)
    valid = [key.name for key in kind.keys]
    for key in options:
        if key not in valid:
            raise KibitzError(f"the web table has no option {quoted(key)}; {alternatives(key, valid)}")
    return load(format_spec(kind.name, {key: value for key, value in options.items() if value.strip()}))
