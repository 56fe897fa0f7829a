"""The work behind the protocol: options, the position, and searches on a thread of their own."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Event, Thread
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from ... import engine as api  # its names load on first use
from ...cext.errors import KibitzError, alternatives, quoted
from ...cext.spec import MAX_SEED, format_spec, parse_options, whole_number

if TYPE_CHECKING:
    from ...bots.analysis import Analysis, Limits
    from ...bots.base import Bot, Request
    from ...cext.ruleset import Ruleset
    from ...cext.state import State, View
    from .wire import Go


class Option(NamedTuple):
    default: str
    bounds: tuple[int, int] | None = None  # None for text


OPTIONS = {
    "Game": Option("floriferous:seed=1"),
    "Bot": Option("best"),
    "Threads": Option("1", (1, 256)),
    "Hash": Option("256", (1, 32768)),
    "MultiPV": Option("1", (1, 256)),
    "SearchSeed": Option("0", (0, MAX_SEED)),
}
NO_MOVE = "none"  # the `bestmove` where there is none
NEEDS_SEED = "a chance event is due; for the engine to play chance, add the key seed=N to the game's spec"
BOT_KEYS = {"Threads": "threads", "Hash": "hash"}  # options that are keys of a built-in bot


class Listener(Protocol):
    """Where an engine reports, from either of its threads."""

    @property
    def is_gone(self) -> bool: ...

    def on_note(self, text: str) -> None: ...
    def on_error(self, error: BaseException) -> None: ...
    def on_abandoned(self, cause: str) -> None: ...
    def on_info(self, analysis: Analysis, top: int) -> None: ...
    def on_move(self, move: str | None) -> None: ...


class Engine:
    """No method but `close` waits for a search: what needs the bot is queued behind it."""

    def __init__(self, listener: Listener) -> None:
        self.listener = listener
        self.given: dict[str, str] = {}  # the options that were set
        self.bot: Bot | None = None  # made when first needed
        self.noted: tuple[Bot, Ruleset[Any]] | None = None  # whose remarks were last passed on
        self.state: State | None = None  # None stands for startpos, unless `is_rejected`
        self.fen = ""  # where `state` started
        self.moves: list[str] = []  # what was played from there
        self.is_rejected = False
        self.is_abandoned = False  # it was rejected after the client had played NO_MOVE as a move
        self.warm: tuple[Bot, Ruleset[Any]] | None = None  # what is loaded
        self.searches: list[tuple[Event, bool]] = []  # each one's stop, and whether it is infinite
        self.jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self.worker = Thread(target=self._work, daemon=True)
        self.worker.start()

    def option(self, name: str) -> str:
        return self.given.get(name, OPTIONS[name].default)

    def set_option(self, word: str, value: str) -> None:
        """A value that is refused leaves the old one."""
        name = next((name for name in OPTIONS if name.lower() == word.lower()), None)
        if name is None:
            raise KibitzError(f"unknown option {quoted(word)}; {alternatives(word, OPTIONS)}")
        if bounds := OPTIONS[name].bounds:
            value = str(whole_number(name, value, *bounds))
        if name == "Game":
            value = api.load(value).spec
        elif name != "MultiPV":
            old, self.bot = self.bot, build_bot(self.given | {name: value})
            if old:
                self.jobs.put(old.close)
        self.given[name] = value

    def new_game(self) -> None:
        self.state, self.is_rejected, self.is_abandoned = None, False, False
        self.jobs.put(partial(self.ready_bot().new_game, int(self.option("SearchSeed"))))

    def ready_bot(self) -> Bot:
        self.bot = self.bot or build_bot(self.given)
        return self.bot

    def warm_up(self) -> None:
        """Loads the bot, the game and its net, so that no clock pays for them. A search has done so."""
        if all(stop.is_set() for stop, _ in self.searches):
            with suppress(KibitzError):  # a `go` reports it
                bot, ruleset = self.ready_bot(), self.position().ruleset
                if self.warm != (bot, ruleset):
                    self.warm = (bot, ruleset)
                    bot._remark(ruleset)

    def set_position(self, fen: str | None, moves: Sequence[str]) -> None:
        """Without a FEN it starts from the option Game. Only moves that are new are played."""
        fen = self.option("Game") if fen is None else fen
        try:
            if self.state is None or fen != self.fen or moves[: len(self.moves)] != self.moves:
                self.reject()
                self.state, self.fen, self.moves, self.is_rejected = api.from_fen(fen), fen, [], False
            self.extend(moves[len(self.moves) :])
        except KibitzError as error:
            # A runner that knows no rules plays whatever `bestmove` says, until the game is over.
            if NO_MOVE in moves:
                self.is_abandoned = True
                self.listener.on_abandoned(f"the game from {quoted(fen)} cannot go on: {error}")
            raise

    def extend(self, moves: Sequence[str]) -> None:
        if self.state is None and not self.is_rejected:
            self.set_position(None, [])
        state = self.position()
        for move in moves:
            try:
                state.play(move)
            except KibitzError as error:
                self.reject()
                cause = NEEDS_SEED if move == NO_MOVE and state.is_chance else error
                raise KibitzError(f"move {len(self.moves) + 1}: {cause}") from None
            self.moves.append(move)

    def take_back(self, text: str) -> None:
        """Takes back so many of the moves that were sent. A count that is refused changes nothing."""
        state, count = self.position(), whole_number("undo", text, 0, MAX_SEED)
        earlier = api.undo(state, count)
        if self.state is not None:
            self.state, self.moves = earlier, self.moves[: len(self.moves) - count]

    def reject(self) -> None:
        self.state, self.is_rejected, self.is_abandoned = None, True, False

    def position(self) -> State:
        if self.is_rejected:
            raise KibitzError("there is no position: the last one was rejected")
        return self.state or api.from_fen(self.option("Game"))

    def go(self, go: Go) -> None:
        """Reports exactly one move, after those of all earlier searches."""
        started, stop = perf_counter(), Event()
        try:
            view = self._movers_view()
            job = partial(self._search, self.ready_bot(), self._request(view, go, stop, started))
        except Exception as error:
            self.listener.on_error(error)
            self.jobs.put(partial(self.listener.on_move, None))
            return
        self.searches = [search for search in self.searches if not search[0].is_set()]
        self.searches.append((stop, go.infinite))
        self.jobs.put(job)

    def stop(self) -> None:
        """Ends every search that was asked for so far, and no later one."""
        for stop, _ in self.searches:
            stop.set()

    def close(self) -> None:
        """Lets limited searches finish, and stops infinite ones."""
        for stop, is_infinite in self.searches:
            if is_infinite:
                stop.set()
        if self.bot:
            self.jobs.put(self.bot.close)
        self.jobs.put(None)
        self.worker.join()

    def _movers_view(self) -> View:
        state = self.position()
        if state.actor is None:
            raise KibitzError(
                "the game is over" if state.is_over else "a chance event is due, not a decision"
            )
        state.legal_moves()  # raises if the mover's cards are masked
        return state.view(state.actor)

    def _request(self, view: View, go: Go, stop: Event, started: float) -> Request:
        from ...bots.base import Request

        only, top = [], int(self.option("MultiPV"))
        for move in go.only:
            try:
                only += Request(view, only=[move]).moves()
            except KibitzError as error:
                self.listener.on_error(KibitzError(f"searchmoves: {error}"))

        def progress(analysis: Analysis) -> None:
            self.listener.on_info(analysis, top)
            if self.listener.is_gone:
                stop.set()

        limits = limits_for(view, go, spent=1000 * (perf_counter() - started))
        return Request(view, limits, only, top, stop, progress)

    def _search(self, bot: Bot, request: Request) -> None:
        from ..analysis.ranking import multipv

        move = None
        try:
            self._pass_on_remarks(bot, request.view.ruleset)
            analysis = multipv(bot, request)
            self.listener.on_info(analysis, request.top)
            move = analysis.move
            if request.limits.infinite:
                request.stop.wait()
        except (Exception, SystemExit) as error:  # a user's bot may raise anything
            self.listener.on_error(error)
        request.stop.set()
        self.listener.on_move(move)

    def _pass_on_remarks(self, bot: Bot, ruleset: Ruleset[Any]) -> None:
        if self.noted != (bot, ruleset):
            self.noted = (bot, ruleset)
            for text in filter(None, [ruleset.stand_in, bot._remark(ruleset)]):
                self.listener.on_note(text)

    def _work(self) -> None:
        while job := self.jobs.get():
            try:
                job()
            except (Exception, SystemExit) as error:
                self.listener.on_error(error)


def limits_for(view: View, go: Go, spent: float) -> Limits:
    """The limits of the seat to move. `spent` is the ms that its clock has run since the `go`."""
    from ...bots.analysis import Limits

    if go.infinite:
        return Limits(infinite=True)
    assert view.actor is not None
    amounts = go.amounts
    nodes, depth, clock = amounts.get("nodes"), amounts.get("depth"), amounts.get(f"p{view.actor + 1}time")
    return Limits(
        nodes=None if nodes is None else int(nodes),
        movetime=amounts.get("movetime"),
        turntime=amounts.get("turntime"),
        clock=None if clock is None else clock - spent,
        increment=max(0, amounts.get(f"p{view.actor + 1}inc", 0)),
        depth=None if depth is None else int(depth),
    )


def build_bot(given: dict[str, str]) -> Bot:
    """The bot of these options. Threads and Hash, where they were set, replace the keys of its spec."""
    from ...bots.factory import NAMES, kind_of, make_bot

    spec = given.get("Bot", OPTIONS["Bot"].default)
    name, _, listed = spec.partition(":")
    keys = {key: given[option] for option, key in BOT_KEYS.items() if option in given}
    if keys and kind_of(spec) in NAMES:
        own = {key.lower(): value for key, value in parse_options(listed, name, None).items()}
        spec = format_spec(name, own | keys)
    return make_bot(spec, seed=int(given.get("SearchSeed", OPTIONS["SearchSeed"].default)))
