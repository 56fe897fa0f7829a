"""The requests of the page. Each takes a checked body."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from ...cext.errors import KibitzError, PositionError, alternatives, quoted
from ...cext.files import decode
from ...cext.game import load
from ...cext.registry import ruleset_class
from ...cext.spec import format_spec
from ...engine.coach.progress import usual_spec
from ...engine.follow.game import Following
from ...engine.formats.positions import parse_game
from ...engine.formats.record import Record
from . import analysis, editing, serialize
from .cards.store import Cards
from .dispatch import Body, Dispatcher, Reply, Work
from .limits import Bounds, Refusal
from .nets import Nets
from .reviews import Reviews
from .seats import Seat, seats_of
from .sessions import KINDS, FollowedGame, Notes, OpenGame
from .store import Store, expect_version
from .variations import Origin, outcomes_after

Seats = Annotated[list[Seat], Meta(min_length=1, max_length=4)]


class Variant(Body, kw_only=True):
    game: str
    options: dict[str, str] = msgspec.field(default_factory=dict)
    own_cards: bool = False


class NewGame(Variant, kw_only=True):
    mode: Literal["play", "follow"] = "play"
    seats: Seats
    me: int | None = None
    position: dict[str, Any] | None = None  # of a real table that is joined in the middle


class Branch(Body, kw_only=True):
    mode: Literal["play", "follow"] = "play"
    seats: Seats
    me: int | None = None  # at a followed table
    index: int
    token: str | None = None  # the move to try there
    version: int | None = None


class Change(Body):
    version: int


class Move(Change):
    token: str


class Amendment(Change):
    index: int
    token: str | None  # None takes the entry out


class Misfit(Change):
    action: Literal["resume", "drop", "drop-all"]


class Look(Change):
    seat: int | None


class Edit(Change):
    position: dict[str, Any]


class Seen(Body):
    version: int | None = None  # of the game as the page shows it


class Moment(Seen):
    index: int | None = None  # so many tokens into the shown record; None is its end


class Api:
    def __init__(self, store: Store, bounds: Bounds, seeds: Callable[[], int]) -> None:
        self.store, self.bounds, self.seeds = store, bounds, seeds
        self.cards, self.nets, self.reviews = Cards(store.folder), Nets(store.folder), Reviews(store.folder)

    def add_routes(self, table: Dispatcher) -> None:
        table.add("GET", "lobby", self.lobby)
        table.add("POST", "games", self.create)
        table.add("POST", "upload", self.upload)
        table.add("POST", "stand-ins", self.stand_ins)
        table.add("POST", "setup", self.setup)
        table.add("POST", "setup/preview", self.preview_setup)
        table.add("GET", "games/{name}", self.show)
        table.add("DELETE", "games/{name}", self.remove)
        table.add("GET", "games/{name}/catalogue", self.catalogue)
        table.add("GET", "games/{name}/editor", self.editor)
        table.add("GET", "games/{name}/record", self.download)
        table.add("GET", "games/{name}/cards", self.download_cards)
        views = (self.open, self.frame, self.preview, self.branch, self.rematch)
        changes = (self.move, self.undo, self.redo, self.look, self.edit, self.amend, self.misfit)
        for handler in (*views, *changes, self.bot, self.hint, self.review):
            table.add("POST", f"games/{{name}}/{handler.__name__}", handler)

    def lobby(self) -> dict[str, Any]:
        return {"kinds": serialize.kinds(), "games": self.store.listing()}

    def create(self, body: NewGame) -> dict[str, Any]:
        start = self._spec(body)
        if body.position is not None:
            start = self._empty_table(body).read(body.position).fen()
        return self._add(KINDS[body.mode](Record(start), body.seats, body.me, self.seeds()))

    def stand_ins(self, body: Variant) -> dict[str, Any]:
        """What to say before such a game starts."""
        has_own = bool(self.cards.options(body.game, body.options))
        return {"standIn": serialize.stand_in(load(self._spec(body)).ruleset), "hasOwn": has_own}

    def setup(self, body: NewGame) -> dict[str, Any]:
        """The table of a game that is not made yet. Nothing is saved."""
        game = self._empty_table(body)
        return {"game": serialize.snapshot("", game), "catalogue": game.ruleset.catalogue()}

    def preview_setup(self, body: NewGame) -> dict[str, Any]:
        return _preview(self._empty_table(body), body.position or {})

    def upload(self, body: bytes) -> dict[str, Any]:
        record = parse_game(self.cards.recognized(decode(body)))
        if len(record.moves) > self.bounds.record_moves:
            raise Refusal(413, f"the record has more than {self.bounds.record_moves} moves")
        return self._add(OpenGame(record, seats_of(record), None, 0)) | {"notice": record.notice}

    def branch(self, name: str, body: Branch) -> dict[str, Any]:
        """A new game from a moment of this one. It inherits only what the page may see."""
        with self.store.reading(name) as game:
            expect_version(game, body.version)
            record, seed, outcomes = game.record_until(body.index), self.seeds(), None
            keeps_deal = body.mode == "play" and game.can_keep_deal
            if keeps_deal and game.mode == "play" and game.state.is_over and not game.notes.origin:
                seed = game.seed  # which also knows the cards that nobody turned up
            elif keeps_deal:
                outcomes = outcomes_after(game.shown_record, body.index)
        notes = Notes(Origin(name, body.index, keeps_deal, outcomes))
        branch = KINDS[body.mode](record, body.seats, body.me, seed, notes)
        if body.token is not None:
            if branch.waits_for in ("pass", "look"):
                branch.look(branch.state.actor)
            branch.move(body.token)
        self.store.unrate(name)
        return self._add(branch)

    def rematch(self, name: str) -> dict[str, Any]:
        """The same seats, options and cards, and a new deal."""
        with self.store.reading(name) as game:
            kind = KINDS["follow" if game.mode == "follow" else "play"]
            return self._add(kind(Record(game.ruleset.spec), game.seats, game.me, self.seeds()))

    def show(self, name: str) -> dict[str, Any]:
        with self.store.reading(name) as game:
            return serialize.snapshot(name, game)

    def open(self, name: str) -> dict[str, Any]:
        """As `show`, for a page that anyone may be holding."""
        with self.store.reading(name) as game:
            if game.changes_hands and game.viewer is not None and not game.state.is_over:
                return self.look(name, Look(version=game.version, seat=None))
            return serialize.snapshot(name, game)

    def remove(self, name: str) -> dict[str, Any]:
        self.store.remove(name)
        self.reviews.remove(name)
        return {}

    def catalogue(self, name: str) -> dict[str, Any]:
        with self.store.reading(name) as game:
            return game.ruleset.catalogue()

    def editor(self, name: str) -> dict[str, Any]:
        with self.store.reading(name) as game:
            return editing.editor(game.followed().state) | {"version": game.version}

    def download(self, name: str) -> Reply:
        with self.store.reading(name) as game:
            return Reply.file(f"{game.ruleset.name}-{name[:4]}.kbz", game.shown_record.format())

    def download_cards(self, name: str) -> Reply:
        """Under the name by which the game's record asks for them."""
        with self.store.reading(name) as game:
            file = game.ruleset.options.get("cards", "")
        return Reply.file(file, self.cards.text(file))

    def frame(self, name: str, body: Moment) -> dict[str, Any]:
        with self.store.reading(name) as game:
            expect_version(game, body.version)
            state = game.record_until(body.index).replay()
            is_followed = game.mode == "follow"
            is_open = is_followed or (state.actor is not None and state._knows(state.actor))
            return serialize.frame(state, game.names, is_open, may_hide=is_followed)

    def preview(self, name: str, body: Edit) -> dict[str, Any]:
        with self.store.reading(name) as game:
            expect_version(game, body.version)
            return _preview(game.followed(), body.position)

    def move(self, name: str, body: Move) -> dict[str, Any]:
        return self._change(name, body.version, lambda game: game.move(body.token))

    def undo(self, name: str, body: Change) -> dict[str, Any]:
        """It takes back the bots' answers too, so it does not matter how many of them the page has seen."""
        with self.store.reading(name) as game:
            version = game.version if game.bots_since <= body.version <= game.version else body.version
            return self._change(name, version, lambda game: game.undo())

    def redo(self, name: str, body: Change) -> dict[str, Any]:
        return self._change(name, body.version, lambda game: game.redo())

    def look(self, name: str, body: Look) -> dict[str, Any]:
        return self._change(name, body.version, lambda game: game.look(body.seat))

    def edit(self, name: str, body: Edit) -> dict[str, Any]:
        with self.store.reading(name) as game:
            read = game.followed().read
        return self._correct(name, body, lambda following: following.edit(body.position, read))

    def amend(self, name: str, body: Amendment) -> dict[str, Any]:
        moves = [] if body.token is None else [body.token]
        return self._correct(name, body, lambda following: following.amend(body.index, moves))

    def misfit(self, name: str, body: Misfit) -> dict[str, Any]:
        if body.action == "resume":
            return self._correct(name, body, Following.resume)
        return self._correct(name, body, lambda following: following.drop(body.action == "drop-all"))

    def bot(self, name: str, body: Change) -> Work:
        return lambda job: analysis.move_bot(job, self.store, name, body.version, self.bounds, self.nets)

    def hint(self, name: str, body: Moment) -> Work:
        self.store.unrate(name)
        return lambda job: analysis.give_hints(
            job, self.store, name, body.index, body.version, self.bounds, self.nets
        )

    def review(self, name: str, body: Seen) -> Work:
        self.store.unrate(name)
        return lambda job: analysis.review_game(
            job, self.store, name, body.version, self.bounds, self.nets, self.reviews
        )

    def _spec(self, body: Variant) -> str:
        """Takes the game's own keys alone: `cards` names a file, and a `seed` tells the deal."""
        kind = ruleset_class(body.game)
        valid = [key.name for key in kind.keys]
        for key in body.options:
            if key not in valid:
                raise KibitzError(f"the web table has no option {quoted(key)}; {alternatives(key, valid)}")
        options = {key: value for key, value in body.options.items() if value.strip()}
        own = self.cards.options(kind.name, options) if body.own_cards else {}
        return load(format_spec(kind.name, own | options)).spec

    def _empty_table(self, body: NewGame) -> FollowedGame:
        return FollowedGame(Record(self._spec(body)), body.seats, body.me, 0)

    def _add(self, game: OpenGame) -> dict[str, Any]:
        is_usual = game.record.start == usual_spec(game.ruleset.name) and not self.nets.weights(game.ruleset)
        if is_usual and game.mode == "play" and len(game.people) == 1 and not game.notes.origin:
            game.notes = Notes(rated=True)
        return {"id": self.store.add(game)}

    def _change(self, name: str, version: int, change: Callable[[OpenGame], None]) -> dict[str, Any]:
        with self.store.changing(name, version) as game:
            change(game)
        return self.show(name)

    def _correct(self, name: str, body: Change, change: Callable[[Following], object]) -> dict[str, Any]:
        return self._change(name, body.version, lambda game: game.followed().correct(change))


def _preview(game: FollowedGame, draft: dict[str, Any]) -> dict[str, Any]:
    """What saving a draft would lead to, or all that is impossible about it."""
    trial = game.following.copy()
    try:
        trial.edit(draft, game.read)
    except PositionError as error:
        return {"causes": editing.placed(error.causes, game.names)}
    amended = [text for text in trial.history.was.values() if text not in game.notes.was.values()]
    shown = serialize.frame(trial.state, game.names, False)
    return {"causes": [], "frame": shown, "was": amended, "held": len(trial.history.held)}
