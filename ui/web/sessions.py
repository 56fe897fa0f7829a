"""The games that the page can have open: one that is played here, one on a real table, and a bare record."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from threading import RLock
from typing import Any, ClassVar, Literal

from ...bots import Bot
from ...cext.errors import KibitzError
from ...cext.state import State, View
from ...engine.analysis.move_log import Turn, turns
from ...engine.follow.game import Following
from ...engine.follow.masking import dealt_out, is_masked
from ...engine.formats.positions import from_fields
from ...engine.formats.record import Record
from .seats import Seat

Mode = Literal["play", "follow", "record"]


class OpenGame:
    """A record that can be looked at and not changed. Whoever uses one holds its `lock`."""

    mode: ClassVar[Mode] = "record"

    def __init__(self, record: Record, seats: Sequence[Seat], me: int | None, seed: int) -> None:
        self.ruleset = record.ruleset
        players = self.ruleset.core.players
        if len(seats) != players:
            raise KibitzError(f"{len(seats)} seats are given, and the game has players={players}")
        self.record = replace(record, names={number: seat.in_record for number, seat in enumerate(seats)})
        self.state = self.record.replay()
        self.seats, self.me, self.seed = list(seats), me, seed
        self.people = [number for number, seat in enumerate(seats) if not seat.level]
        self.version = 0  # rises with every change, so that a stale page is noticed
        self.unsaved = ""  # why the last change is not on disk
        self.lock = RLock()
        self.reviewed: tuple[Record, dict[str, Any]] | None = None
        self._bots: dict[int, Bot] = {}
        self._told: tuple[Record, list[Turn]] = (Record(""), [])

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
    def can_undo(self) -> bool:
        return False

    def bot(self) -> Bot:
        """The bot that is to move."""
        seat = self.state.actor
        if seat is None or self.waits_for != "bot":
            raise KibitzError("no bot is to move")
        if seat not in self._bots:
            self._bots[seat] = self.seats[seat].bot(self.seed + seat + 1)
        return self._bots[seat]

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

    def look(self, seat: int | None) -> None:
        raise KibitzError("the screen does not change hands in this game")

    def editable(self) -> State:
        raise KibitzError("only the position of a followed table can be edited")

    def edit(self, fields: Mapping[str, Any]) -> None:
        self.editable()

    def _play(self, token: str, by_bot: bool) -> None:
        raise KibitzError("a record cannot be changed: play on from it")


class PlayedGame(OpenGame):
    """The program deals, and keeps every seat's secrets."""

    mode = "play"

    def __init__(self, record: Record, seats: Sequence[Seat], me: int | None, seed: int) -> None:
        super().__init__(record, seats, None, seed)
        self.me = self.people[0] if len(self.people) == 1 else None
        self._changes_hands = self.ruleset.core.has_secrets and len(self.people) > 1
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
        if self._changes_hands and self._viewer != self.state.actor:
            return "look" if self._viewer is None else "pass"
        return "person"

    @property
    def can_undo(self) -> bool:
        return any(actor in self.people for actor in self.state._actors)

    def undo(self) -> None:
        """Takes back a person's last decision, and all that followed it."""
        if not self.can_undo:
            super().undo()
        actors = self.state._actors
        since = next(count for count, actor in enumerate(reversed(actors), 1) if actor in self.people)
        self._resume(self.record.until(len(self.record.moves) - since))

    def look(self, seat: int | None) -> None:
        """Shows the cards of the person who is to move or, with None, nobody's."""
        if not self._changes_hands:
            super().look(seat)
        if seat is not None and (seat != self.state.actor or seat not in self.people):
            raise KibitzError("only the person who is to move may look at their cards")
        self._viewer = seat

    def _play(self, token: str, by_bot: bool) -> None:
        if token.strip() == "?":
            raise KibitzError("your own move cannot be hidden: name it")
        length = self.state._length
        self.state.play(token)
        self._write_down(length)

    def _resume(self, record: Record) -> None:
        self.record, self.state = record, record.replay()
        if not self.state.is_over and is_masked(self.state):
            self.state = dealt_out(self.state, self.people, self.seed)
            self.record = Record(self.state.fen(), names=record.names)
        length = self.state._length
        self.state._set_seed(self.seed)
        self._write_down(length)

    def _write_down(self, since: int) -> None:
        self.record = replace(self.record, moves=self.record.moves + self.state.history[since:])


class FollowedGame(OpenGame):
    """A real table. The program knows only what was entered."""

    mode = "follow"

    def __init__(self, record: Record, seats: Sequence[Seat], me: int | None, seed: int) -> None:
        super().__init__(record, seats, me, seed)
        if me is not None and me not in self.people:
            raise KibitzError("your own seat must be a person's")
        bots = [seat for seat in range(len(seats)) if seat not in self.people]
        self._following = Following(self.record, me, bots)
        self._catch_up()

    @property
    def waits_for(self) -> str:
        if self.state.is_over:
            return "nobody"
        return "bot" if self.state.actor in self._following.bots else "person"

    @property
    def can_undo(self) -> bool:
        return bool(self.record.moves or self.record.corrections or self._following._earlier)

    def undo(self) -> None:
        self._following.undo()
        self._catch_up()

    def editable(self) -> State:
        return self.state

    def edit(self, fields: Mapping[str, Any]) -> None:
        self._following.replace(from_fields(self.ruleset, fields))
        self._catch_up()

    def _play(self, token: str, by_bot: bool) -> None:
        self._following.play([token], undoable=not by_bot)
        self._catch_up()

    def _catch_up(self) -> None:
        self.record, self.state = self._following.record, self._following.state


KINDS: dict[str, type[OpenGame]] = {kind.mode: kind for kind in (OpenGame, PlayedGame, FollowedGame)}
