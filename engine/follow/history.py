"""Replays what was entered after a corrected entry, as far as it still fits."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec

from ...cext.errors import Cause, PositionError
from ...cext.game import from_fen
from ...cext.ruleset import seat_name
from ...cext.state import State
from ..formats.positions import from_fields
from ..formats.record import Record

Automatic = Callable[[State], str | None]  # the next token, if nobody need be asked for it
Fields = dict[str, Any]
EDIT = "the edit of the position"


class Entry(msgspec.Struct, frozen=True):
    """A token that someone entered, or an edit of the position."""

    text: str
    token: str = ""
    seat: int | None = None
    opens_turn: bool = False  # no decision of its turn came before it
    unasked: bool = False  # a card that was known, although nobody would be asked for it
    was: str = ""  # the words of the wrong entry that it replaced
    edit: tuple[Fields, Fields] | None = None  # the position before and after


@dataclass(frozen=True)
class History:
    record: Record
    was: dict[int, str] = field(default_factory=dict)  # as in `Entry`, by the token's index
    held: tuple[Entry, ...] = ()  # the first entry that no longer fits, and all after it

    def until(self, length: int) -> History:
        was = {index: text for index, text in self.was.items() if index < length}
        return History(self.record.until(length), was, self.held)


class Cursor:
    """The end of a history, to which entries are added."""

    def __init__(self, history: History) -> None:
        record = history.record
        self.record, self.was = replace(record, moves=[], corrections={}), dict(history.was)
        self.state = from_fen(record.start)
        self._decided_in: int | None = None  # the turn of the latest decision
        self.mover: int | None = None  # who made it
        for _ in self.advance(record):
            pass

    @property
    def opens_turn(self) -> bool:
        return self._decided_in != self.state._turn

    def history(self, held: Sequence[Entry] = ()) -> History:
        return History(self.record, self.was, tuple(held))

    def advance(self, record: Record) -> Iterator[str | State]:
        """Catches up with a longer record. Yields each token, or edited position, before it is taken."""
        for index in range(len(self.record.moves), len(record.moves) + 1):
            if index in record.corrections and index not in self.record.corrections:
                yield (edited := from_fen(record.corrections[index]))
                self.jump(edited)
            if index < len(record.moves):
                yield record.moves[index]
                self.play(record.moves[index])

    def play(self, token: str, was: str = "") -> None:
        actor, turn = self.state.actor, self.state._turn
        self.state.play(token)
        if was:
            self.was[len(self.record.moves)] = was
        self.record = replace(self.record, moves=[*self.record.moves, self._spelled(token)])
        if actor is not None:
            self._decided_in, self.mover = turn, actor

    def jump(self, state: State) -> None:
        """Goes on from an edited position."""
        corrections = self.record.corrections | {len(self.record.moves): state.fen()}
        self.record = replace(self.record, corrections=corrections)
        self.state, self._decided_in = from_fen(state.fen()), None

    def copy(self) -> Cursor:
        other = copy(self)
        other.state, other.was = self.state.copy(), dict(self.was)
        return other

    def objection(self, entry: Entry) -> Cause | None:
        """Why the entry does not fit here."""
        state, ruleset = self.state, self.state.ruleset
        if entry.edit:
            try:
                self._edited(*entry.edit)
            except PositionError as error:
                return error.causes[0]
            return None
        if state.is_over:
            return Cause("the game is over")
        prompt = ruleset.prompt(state._data)
        if (state.actor, self.opens_turn) != (entry.seat, entry.opens_turn):
            whose = "" if state.actor is None else f" for {seat_name(state.actor)}"
            return Cause(f"something else is due{whose}: {prompt}")
        if entry.token in state._table_moves():
            return None
        move = ruleset.codes.get(entry.token.lower())
        reason = "" if move is None or "?" in entry.token else ruleset.explain_illegal(state._data, move)
        if not reason and state.is_chance and entry.token in self.record.moves:
            reason = "it has already come up"
        return Cause(reason or f"it is no answer to what is due: {prompt}")

    def replay(self, entries: Sequence[Entry], automatic: Automatic) -> Sequence[Entry]:
        """Adds the entries that fit, and those that enter themselves. Gives the rest."""
        while True:
            token, entry = automatic(self.state), entries[0] if entries else None
            if token and not (
                entry and (entry.token == token or (entry.unasked and not self.objection(entry)))
            ):
                self.play(token)
                continue
            if not entry or (not token and self.objection(entry)):
                return entries
            if not entry.edit:
                self.play(entry.token, entry.was)
            elif (edited := self._edited(*entry.edit))._data != self.state._data:
                self.jump(edited)
            entries = entries[1:]

    def _spelled(self, token: str) -> str:
        """A legal token as a record has it."""
        ruleset, word = self.state.ruleset, token.strip().lower()
        tokens = ruleset.outcomes if word.startswith("*") else ruleset.decisions
        return word if word in ("?", "*?") else tokens[ruleset.codes[word]]

    def _edited(self, before: Fields, after: Fields) -> State:
        return from_fields(self.state.ruleset, merged(before, after, self.state.to_dict()))


def entries_from(history: History, first: int, automatic: Automatic) -> Iterator[tuple[int, Entry]]:
    """What was entered from the token `first` on, each with its index."""
    cursor = Cursor(history.until(first))
    for event in cursor.advance(history.record):
        index, state = len(cursor.record.moves), cursor.state
        if isinstance(event, State):
            yield index, Entry(EDIT, edit=(state.to_dict(), event.to_dict()))
        elif (token := automatic(state)) != event:
            text, was = state.describe(event), history.was.get(index, "")
            yield index, Entry(text, event, state.actor, cursor.opens_turn, token is not None, was)


def turn_length(entries: Sequence[Entry]) -> int:
    """How many of the entries belong to the turn of the first."""
    return next((count for count, entry in enumerate(entries) if count and entry.opens_turn), len(entries))


def entered(cursor: Cursor, token: str, held: Sequence[Entry], automatic: Automatic) -> History:
    """Adds what really happened where entries are held, and replays them as soon as that is safe.

    The token may stand for some of the held turn, or for none of it. Of these readings the one counts that
    replays the most, and only if it gets to the end of that turn.
    """
    seat, opens_turn = cursor.state.actor, cursor.opens_turn
    cursor.play(token)
    # Where a correction changed the order of play, this very move waits behind another seat's.
    own = next((count for count, entry in enumerate(held) if entry.seat == seat), 0)
    same = (cursor.record.moves[-1], seat, opens_turn)
    if (held[own].token, held[own].seat, held[own].opens_turn) == same and (own == 0 or seat is not None):
        return cursor.history(cursor.replay([*held[:own], *held[own + 1 :]], automatic))
    if held[0].edit or (held[0].opens_turn and held[0].seat != (seat if opens_turn else cursor.mover)):
        return cursor.history(cursor.replay(held, automatic))
    cursor.replay((), automatic)
    best, turn = cursor.history(held), turn_length(held)
    for replaced in range(turn + 1):
        trial = cursor.copy()
        rest = trial.replay(held[replaced:], automatic)
        ends_turn = len(rest) <= len(held) - turn and (replaced < turn or cursor.opens_turn)
        if ends_turn and len(rest) < len(best.held):
            best = trial.history(rest)
    return best


def swapped(data: Any, one: str, other: str) -> Any:
    """Tokens or fields in which two cards' ids have changed places."""
    if isinstance(data, str):
        ids = rf"(?<![A-Za-z0-9])({re.escape(one)}|{re.escape(other)})(?![A-Za-z0-9])"
        return re.sub(ids, lambda match: other if match[0] == one else one, data)
    if isinstance(data, Mapping):
        return {swapped(key, one, other): swapped(value, one, other) for key, value in data.items()}
    return [swapped(item, one, other) for item in data] if isinstance(data, list | tuple) else data


def with_other_card(entry: Entry, wrong: str, right: str) -> Entry:
    """What was done with the wrong card was done with the right one. What chance brought stays as it was."""
    if entry.edit:
        return msgspec.structs.replace(entry, edit=tuple(swapped(entry.edit, wrong, right)))
    token = entry.token if entry.seat is None else swapped(entry.token, wrong, right)
    return msgspec.structs.replace(entry, token=token)


def unordered(data: Any) -> Any:
    """Fields in a form in which the order of a list of cards does not count."""
    if isinstance(data, Mapping):
        return {key: unordered(value) for key, value in data.items()}
    return Counter(data) if isinstance(data, list) else data


def merged(before: Any, after: Any, ours: Any) -> Any:
    """A three-way merge: `ours` with the changes that led from `before` to `after`."""
    if after == before or ours == before:
        return ours if after == before else after
    versions = (before, after, ours)
    if all(isinstance(each, Mapping) for each in versions):
        found = {key: merged(*(each.get(key) for each in versions)) for key in {**ours, **after}}
        return {key: value for key, value in found.items() if value is not None}
    if not all(isinstance(each, list) for each in versions):
        return after
    if len(before) == len(after) == len(ours):
        return [merged(*items) for items in zip(*versions, strict=True)]
    old, new = Counter(before), Counter(after)
    return list((Counter(ours) - (old - new) + (new - old)).elements())
