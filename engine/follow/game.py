"""A game on a real table, as it is entered: with undo, redo and corrections, and without any terminal."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...cext.errors import Cause, KibitzError, PositionError
from ...cext.game import load
from ...cext.spec import format_spec
from ...cext.state import State, View
from ..formats.positions import card_texts, essentials, from_fields
from ..formats.record import Record
from .corrections import changed
from .history import (
    EDIT,
    Cursor,
    Entry,
    Fields,
    History,
    entered,
    entries_from,
    swapped,
    turn_length,
    unordered,
    with_other_card,
)
from .masking import unknown_cards
from .typed_moves import Reading, read_entry


class Change(NamedTuple):
    """One step of undo or redo."""

    history: History  # where it leads
    text: str  # what it takes back, or enters again


class Following:
    """`record` and `state` always agree. An entry that is refused changes neither."""

    def __init__(
        self,
        record: Record,
        me: int | None = None,
        bots: Collection[int] = (),
        was: Mapping[int, str] | None = None,
        held: Iterable[Entry] = (),
    ) -> None:
        self.me = me  # the seat of whoever enters the game, if they play
        self.bots = set(bots)  # seats whose cards are entered too, and whose decisions are not
        self._earlier: list[Change] = []
        self._later: list[Change] = []
        cursor = Cursor(History(record, dict(was or {})))
        self._need_known(cursor.state)
        cursor.replay((), self._automatic)
        self._take(cursor.history(tuple(held)), since=len(record.moves))

    @property
    def record(self) -> Record:
        return self.history.record

    @property
    def known_seats(self) -> set[int]:
        return self.bots if self.me is None else self.bots | {self.me}

    @property
    def view(self) -> View:
        return self.state.view(self.me)

    @property
    def waits_for_bot(self) -> bool:
        """While entries are held, a bot's moves are of the past too, and so are entered."""
        return self.state.actor in self.bots and not self.history.held

    @property
    def objection(self) -> Cause | None:
        """Why the first held entry does not fit, unless it does."""
        return Cursor(self.history).objection(self.history.held[0]) if self.history.held else None

    def entries(self) -> dict[int, Entry]:
        """The tokens that can be amended, by their index in the record."""
        found = entries_from(self.history, 0, self._automatic)
        return {index: entry for index, entry in found if entry.token}

    def read(self, line: str, index: int | None = None) -> Reading:
        """The moves that a typed line means, now or in place of a token of the record.

        The line may leave out, or repeat, the moves that enter themselves.
        """
        state = self.state if index is None else self.record.until(index).replay()
        words, unspoken = line.split(), self._unspoken if index is None else []
        while words and unspoken and words[0].lower().rstrip(",") == unspoken[0].lower():
            words, unspoken = words[1:], unspoken[1:]
        bots = self.bots if index is None and not self.history.held else ()
        return read_entry(state, " ".join(words), self._is_unseen, lambda s: s.actor not in bots)

    def play(self, moves: Iterable[str], undoable: bool = True) -> None:
        """One `undo` takes these back. A bot's are not `undoable`: they go with the entry before them."""
        cursor, held, phrases = Cursor(self.history), self.history.held, []
        *first, last = moves
        for move in first:
            phrases.append(cursor.state.describe(move))
            cursor.play(move)
        phrases.append(cursor.state.describe(last))
        text = "; ".join(phrases) if undoable else None
        if held:
            self._change(entered(cursor, last, held, self._automatic), text)
            return
        cursor.play(last)
        since = len(cursor.record.moves)
        cursor.replay((), self._automatic)
        self._change(cursor.history(), text, since)

    def amend(self, index: int, moves: Sequence[str]) -> None:
        """Puts moves, or none, in the place of one token of the record, and replays all that follows."""
        entries = self.entries()
        if index not in entries:
            raise KibitzError("that was not entered, so it cannot be corrected")
        history = self._amended(self.history, index, moves)
        self._change(history, f"the correction of “{entries[index].text}”")

    def drop(self, everything: bool = False) -> None:
        """Gives up all held entries, or else the first with the turn that it opens, and replays the rest."""
        held = self._need_held()
        dropped = "the entries that waited" if everything else f"“{held[0].text}”"
        count = len(held) if everything else turn_length(held) if held[0].opens_turn else 1
        self._replay(held[count:], f"dropping {dropped}")

    def resume(self) -> None:
        """Replays the held entries, of which the first fits again."""
        held = self._need_held()
        if objection := self.objection:
            raise KibitzError(f"the entry still does not fit: {objection}")
        self._replay(held, "the entries that waited")

    def correct(self, changes: str) -> None:
        """Changes facts of the position, as `corrections.changed` reads them."""
        self.edit(changed(self.state, changes))

    def edit(self, draft: Fields, read: Callable[[Fields], State] | None = None) -> None:
        """As `replace`, for the position's `essentials` with changes.

        They need not be possible if they exchange a card, since what the right card earned is not in them.
        """
        try:
            state = read(draft) if read else from_fields(self.state.ruleset, draft)
        except PositionError:
            if not self._exchange_cards(essentials(self.state), draft):
                raise
        else:
            self.replace(state)

    def replace(self, state: State) -> None:
        """Plays on from another position. A card that it has in the place of an entered one is amended."""
        spec = self.state.ruleset.spec
        if state.ruleset.spec != spec:
            raise KibitzError(f"the position is of {state.ruleset.spec}, and not of {spec}")
        self._need_known(state)
        if self._exchange_cards(self.state.to_dict(), state.to_dict()):
            return
        if self.record.moves:
            cursor = Cursor(self.history)
            cursor.jump(state)
        else:
            cursor = Cursor(History(replace(self.record, start=state.fen(), corrections={})))
        self._change(cursor.history(cursor.replay(self.history.held, self._automatic)), EDIT)

    def copy(self) -> "Following":
        return Following(self.record, self.me, self.bots, self.history.was, self.history.held)

    def set_key(self, key: str, value: str) -> None:
        """Starts again with another value for a key of the game's spec."""
        ruleset = self.state.ruleset
        options = {name: given for name, given in {**ruleset.options, key: value}.items() if given}
        self._take(History(Record(load(format_spec(ruleset.name, options)).spec, names=self.record.names)))
        self._earlier, self._later = [], []

    @property
    def undoing(self) -> Change | None:
        """The last entry or, before the first one since the game was opened, the record's last move."""
        if self._earlier:
            return self._earlier[-1]
        record = self.record
        if len(record.moves) in record.corrections:
            kept = {index: fen for index, fen in record.corrections.items() if index < len(record.moves)}
            return Change(replace(self.history, record=replace(record, corrections=kept)), EDIT)
        own = [(index, entry) for index, entry in self.entries().items() if entry.seat not in self.bots]
        return Change(self.history.until(own[-1][0]), own[-1][1].text) if own else None

    @property
    def redoing(self) -> Change | None:
        return self._later[-1] if self._later else None

    def undo(self) -> str:
        """Says what it took back."""
        if not (change := self.undoing):
            raise KibitzError("there is nothing to undo")
        del self._earlier[-1:]
        self._later.append(Change(self.history, change.text))
        self._take(change.history)
        return change.text

    def redo(self) -> str:
        if not (change := self.redoing):
            raise KibitzError("there is nothing to redo")
        self._later.pop()
        self._earlier.append(Change(self.history, change.text))
        self._take(change.history)
        return change.text

    def _amended(self, history: History, index: int, moves: Sequence[str]) -> History:
        wrong, *later = (entry for _, entry in entries_from(history, index, self._automatic))
        later += history.held
        cursor = Cursor(history.until(index))
        for move in moves:
            cursor.play(move)
        if moves:
            right, original = cursor.record.moves[index], wrong.was or wrong.text
            if original != history.record.until(index).replay().describe(right):
                cursor.was[index] = original
            cards = wrong.token.lstrip("*"), right.lstrip("*")
            if card_texts(cursor.state.ruleset).keys() >= set(cards):
                later = [with_other_card(entry, *cards) for entry in later]
        return cursor.history(cursor.replay(later, self._automatic))

    def _exchange_cards(self, before: Fields, after: Fields) -> bool:
        """Amends the entries of the cards that an edit exchanges, if any, and makes its other changes."""
        history, rights = self.history, self._right_tokens(before, after)
        if not rights:
            return False
        for index in sorted(rights, reverse=True):  # so that the other indices stay right
            before = swapped(before, self.record.moves[index].lstrip("*"), rights[index].lstrip("*"))
            history = self._amended(history, index, [rights[index]])
        rest = [Entry(EDIT, edit=(before, after))] if unordered(before) != unordered(after) else []
        cursor = Cursor(history)
        left = cursor.replay([*history.held, *rest], self._automatic)
        if left and not history.held:
            raise PositionError([cursor.objection(left[0]) or ""])
        self._change(cursor.history(left), EDIT)
        return True

    def _right_tokens(self, before: Fields, after: Fields) -> dict[int, str]:
        """By its index, the token for each entered card that an edit exchanges for an unseen one."""
        cards, moves = card_texts(self.state.ruleset).keys(), self.record.moves
        old, new = (cards & re.findall(r"[\w-]+", str(fields)) for fields in (before, after))
        found: dict[int, str] = {}
        for card in sorted(old - new):
            dealt = [index for index, move in enumerate(moves) if move == f"*{card}"]
            shown = [index for index, move in enumerate(moves) if move == card]  # from an unseen hand
            for index in dealt[-1:] or shown[:1]:
                possible = self.record.until(index).replay()._table_moves()
                rights = [each for each in possible if each.lstrip("*") in new - old]
                if len(rights) == 1 and index in self.entries():
                    found[index] = rights[0]
        return found if len(set(found.values())) == len(found) else {}

    def _replay(self, entries: Sequence[Entry], text: str) -> None:
        cursor = Cursor(self.history)
        self._change(cursor.history(cursor.replay(entries, self._automatic)), text)

    def _change(self, history: History, text: str | None, since: int | None = None) -> None:
        before = self.history
        self._take(history, since)
        self._later = []
        if text is not None:
            self._earlier.append(Change(before, text))

    def _take(self, history: History, since: int | None = None) -> None:
        """The tokens from `since` on have entered themselves."""
        state = history.record.replay()
        self._need_known(state)
        self.history, self.state = history, state
        self._unspoken = [] if since is None else history.record.moves[since:]

    def _need_held(self) -> Sequence[Entry]:
        if not self.history.held:
            raise KibitzError("no entry is waiting")
        return self.history.held

    def _need_known(self, state: State) -> None:
        if causes := unknown_cards(state, self.known_seats):
            raise KibitzError(causes[0])

    def _automatic(self, state: State) -> str | None:
        """The next token, if nobody need be asked for it."""
        if self._is_unseen(state):
            return "*?" if state.is_chance else "?"
        moves = state._table_moves()
        return moves[0] if state.is_chance and len(moves) == 1 else None

    def _is_unseen(self, state: State) -> bool:
        """Whether the next event can only be one that none of our seats sees."""
        moves = state._table_moves()
        if "*?" not in moves:
            return moves == ["?"]
        after = state.copy()
        after.play("*?")
        return all(map(after._knows, self.known_seats))
