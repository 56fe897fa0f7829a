"""The games that the page can have open: one that is played here, one on a real table, and a bare record."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from threading import RLock
from typing import Any, ClassVar, Literal

import msgspec

from ...bots import Bot
from ...cext.errors import KibitzError
from ...cext.state import State, View
from ...engine.analysis.move_log import Turn, turns
from ...engine.follow.game import Following
from ...engine.follow.history import Entry
from ...engine.follow.masking import dealt_out, is_masked
from ...engine.formats.record import Record
from .editing import read_draft
from .seats import Seat, shown_names
from .variations import Origin, next_outcome

Mode = Literal["play", "follow", "record"]


class Notes(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a game keeps that its record cannot hold."""

    origin: Origin | None = None
    was: dict[int, str] = {}  # this and `held` as in a `History`
    held: tuple[Entry, ...] = ()
    rated: bool = False  # it began as a game that counts for a rating, and has had no help


NO_NOTES = Notes()


class OpenGame:
    """A record that can be looked at and not changed. Whoever uses one holds its `lock`."""

    mode: ClassVar[Mode] = "record"

    def __init__(
        self, record: Record, seats: Sequence[Seat], me: int | None, seed: int, notes: Notes = NO_NOTES
    ) -> None:
        self.ruleset, self.notes = record.ruleset, notes
        players = self.ruleset.core.players
        if len(seats) != players:
            raise KibitzError(f"{len(seats)} seats are given, and the game has players={players}")
        self.record = replace(record, names={number: seat.in_record for number, seat in enumerate(seats)})
        self.state = self.record.replay()
        self.seats, self.me, self.seed = list(seats), me, seed
        self.people = [number for number, seat in enumerate(seats) if not seat.level]
        self.version = 0  # rises with every change, so that a stale page is noticed
        self.bots_since = 0  # the version since which only bots have moved
        self.unsaved = ""  # why the last change is not on disk
        self.lock = RLock()
        self._bots: dict[tuple[int, str | None], Bot] = {}
        self._told: tuple[Record, list[Turn]] = (Record(""), [])

    @property
    def names(self) -> list[str]:
        return shown_names(self.seats, self.me)

    @property
    def shown(self) -> State | View:
        """The position as the page may see it."""
        return self.state

    @property
    def shown_record(self) -> Record:
        return self.record

    @property
    def viewer(self) -> int | None:
        """The seat for whose eyes the screen is, if it is for one."""
        return self.me

    @property
    def waits_for(self) -> str:
        """`person`, `bot`, `nobody`, or the screen changing hands: first `pass`, then `look`."""
        return "nobody"

    @property
    def changes_hands(self) -> bool:
        """Whether several people with secrets share the screen."""
        return False

    @property
    def can_keep_deal(self) -> bool:
        """Whether a variation can have the same deal. It cannot where the page has not seen all of it."""
        return not any(token in ("?", "*?") for token in self.shown_record.moves) and not is_masked(
            self.shown_record.until(0).replay()
        )

    @property
    def undoing(self) -> str:
        """What `undo` would take back, if anything."""
        return ""

    @property
    def redoing(self) -> str:
        return ""

    def bot(self, weights: str | None = None) -> Bot:
        """The bot that is to move. `weights` is a file to use in place of the shipped net."""
        seat = self.state.actor
        if seat is None or self.waits_for != "bot":
            raise KibitzError("no bot is to move")
        if (seat, weights) not in self._bots:
            self._bots[seat, weights] = self.seats[seat].bot(self.seed + seat + 1, weights)
        return self._bots[seat, weights]

    def release_bots(self) -> None:
        self._bots = {}

    def log(self) -> list[Turn]:
        """The shown record in words. Only the last turn and what is new are worded again."""
        record, (earlier, told) = self.shown_record, self._told
        is_longer = replace(record, moves=record.moves[: len(earlier.moves)]) == earlier
        first = told[-1].first if told and is_longer else 0
        told = [*(told[:-1] if first else []), *turns(record.steps(first), first)]
        self._told = record, told
        return told

    def record_until(self, index: int | None) -> Record:
        record = self.shown_record
        index = len(record.moves) if index is None else index
        if not 0 <= index <= len(record.moves):
            raise KibitzError(f"there is no move {index}; valid: 0 to {len(record.moves)}")
        return record.until(index)

    def move(self, token: str) -> None:
        """Takes a person's entry."""
        if self.waits_for != "person":
            raise KibitzError("the game is over" if self.state.is_over else "it is not your turn")
        self._play(token, by_bot=False)

    def move_bot(self, token: str) -> None:
        self._play(token, by_bot=True)

    def undo(self) -> None:
        raise KibitzError("there is nothing to undo")

    def redo(self) -> None:
        raise KibitzError("there is nothing to redo")

    def look(self, seat: int | None) -> None:
        raise KibitzError("the screen does not change hands in this game")

    def followed(self) -> "FollowedGame":
        raise KibitzError("only a followed table can be corrected")

    def _play(self, token: str, by_bot: bool) -> None:
        raise KibitzError("a record cannot be changed: play on from it")


class PlayedGame(OpenGame):
    """The program deals, and keeps every seat's secrets."""

    mode = "play"

    def __init__(
        self, record: Record, seats: Sequence[Seat], me: int | None, seed: int, notes: Notes = NO_NOTES
    ) -> None:
        super().__init__(record, seats, None, seed, notes)
        self.me = self.people[0] if len(self.people) == 1 else None
        self._later: list[tuple[Record, str]] = []  # for redo
        self._viewer = self.me
        self._resume(self.record)

    @property
    def shown(self) -> State | View:
        return self.state if self.state.is_over else self.state.view(self._viewer)

    @property
    def shown_record(self) -> Record:
        if self.state.is_over or not self.ruleset.core.has_secrets:
            return self.record
        return Record.from_state(self.shown, self.record.names)

    @property
    def viewer(self) -> int | None:
        return self._viewer

    @property
    def waits_for(self) -> str:
        if self.state.actor is None:
            return "nobody"
        if self.state.actor not in self.people:
            return "bot"
        if self.changes_hands and self._viewer != self.state.actor:
            return "look" if self._viewer is None else "pass"
        return "person"

    @property
    def changes_hands(self) -> bool:
        return self.ruleset.core.has_secrets and len(self.people) > 1

    @property
    def undoing(self) -> str:
        if (last := self._last_decision()) is None:
            return ""
        index, seat = last
        if self.changes_hands:  # the words could name a card, and outlast its owner's look
            return f"the last step of {self.names[seat]}"
        return self.record.until(index).replay().describe(self.record.moves[index])

    @property
    def redoing(self) -> str:
        return self._later[-1][1] if self._later else ""

    def undo(self) -> None:
        """Takes back a person's last decision, and all that followed it."""
        if (last := self._last_decision()) is None:
            return super().undo()
        self._later.append((self.record, self.undoing))
        self.notes = msgspec.structs.replace(self.notes, rated=False)
        return self._resume(self.record.until(last[0]))

    def redo(self) -> None:
        return self._resume(self._later.pop()[0]) if self._later else super().redo()

    def look(self, seat: int | None) -> None:
        """Shows the cards of the person who is to move or, with None, nobody's."""
        if not self.changes_hands:
            super().look(seat)
        if seat is not None and (seat != self.state.actor or seat not in self.people):
            raise KibitzError("only the person who is to move may look at their cards")
        self._viewer = seat

    def _play(self, token: str, by_bot: bool) -> None:
        if token.strip() == "?":
            raise KibitzError("your own move cannot be hidden: name it")
        length = self.state._length
        self.state.play(token)
        self._later = []
        self._write_down(length)

    def _last_decision(self) -> tuple[int, int] | None:
        """The index and the seat of the last one that a person made."""
        actors = self.state._actors
        found = enumerate(actors, len(self.record.moves) - len(actors))
        return max(((i, seat) for i, seat in found if seat is not None and seat in self.people), default=None)

    def _resume(self, record: Record) -> None:
        self.record, self.state = record, record.replay()
        if not self.state.is_over and is_masked(self.state):
            self.state = dealt_out(self.state, self.people, self.seed)
            self.record = Record(self.state.fen(), names=record.names)
        length = self.state._length
        if not (self.notes.origin and self.notes.origin.outcomes):
            self.state._set_seed(self.seed)
        self._write_down(length)

    def _write_down(self, since: int) -> None:
        self.record = replace(self.record, moves=self.record.moves + self.state.history[since:])
        origin = self.notes.origin
        while self.state.is_chance and origin and origin.outcomes:
            token = next_outcome(self.state, self.record.moves[origin.index :], origin.outcomes, self.seed)
            self.state.play(token)
            self.record = replace(self.record, moves=[*self.record.moves, token])


class FollowedGame(OpenGame):
    """A real table. The program knows only what was entered."""

    mode = "follow"

    def __init__(
        self, record: Record, seats: Sequence[Seat], me: int | None, seed: int, notes: Notes = NO_NOTES
    ) -> None:
        super().__init__(record, seats, me, seed, notes)
        if me is not None and me not in self.people:
            raise KibitzError("your own seat must be a person's")
        bots = [seat for seat in range(len(seats)) if seat not in self.people]
        self.following = Following(self.record, me, bots, notes.was, notes.held)
        self._catch_up()

    @property
    def waits_for(self) -> str:
        if self.state.is_over:
            return "nobody"
        return "bot" if self.following.waits_for_bot else "person"

    @property
    def undoing(self) -> str:
        return change.text if (change := self.following.undoing) else ""

    @property
    def redoing(self) -> str:
        return change.text if (change := self.following.redoing) else ""

    def undo(self) -> None:
        self.correct(Following.undo)

    def redo(self) -> None:
        self.correct(Following.redo)

    def followed(self) -> "FollowedGame":
        return self

    def read(self, draft: Mapping[str, Any]) -> State:
        return read_draft(self.ruleset, draft, self.following.known_seats)

    def correct(self, change: Callable[[Following], object]) -> None:
        change(self.following)
        self._catch_up()

    def _play(self, token: str, by_bot: bool) -> None:
        """One entry may be several tokens, such as two cards that were picked as a pair."""
        self.correct(lambda game: game.play(token.split() or [token], undoable=not by_bot))

    def _catch_up(self) -> None:
        history = self.following.history
        self.record, self.state = history.record, self.following.state
        self.notes = Notes(self.notes.origin, history.was, history.held)


KINDS: dict[str, type[OpenGame]] = {kind.mode: kind for kind in (OpenGame, PlayedGame, FollowedGame)}
