"""A game on a real table, as it is entered: with undo and corrections, and without any terminal."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from ...cext.errors import KibitzError
from ...cext.game import load
from ...cext.ruleset import seat_name
from ...cext.spec import format_spec
from ...cext.state import State, View
from ..formats.record import Record
from .corrections import correct
from .typed_moves import Reading, read_entry


class Following:
    """`record` and `state` always agree. An entry that is refused changes neither."""

    def __init__(self, record: Record, me: int | None = None, bots: Collection[int] = ()) -> None:
        self.record = record
        self.state = record.replay()
        self.me = me  # the seat of whoever enters the game, if they play
        self.bots = set(bots)  # seats whose cards are entered too, and whose decisions are not
        self._need_known(self.state)
        self._earlier: list[Record] = []
        self._unspoken: list[str] = []  # tokens that were entered for the user since the last entry
        self._fill_in()

    @property
    def known_seats(self) -> set[int]:
        return self.bots if self.me is None else self.bots | {self.me}

    @property
    def view(self) -> View:
        return self.state.view(self.me)

    def read(self, line: str) -> Reading:
        """The moves that a typed line means. It may leave out, or repeat, those that enter themselves."""
        words, unspoken = line.split(), self._unspoken
        while words and unspoken and words[0].lower().rstrip(",") == unspoken[0].lower():
            words, unspoken = words[1:], unspoken[1:]
        return read_entry(self.state, " ".join(words), self._is_unseen, lambda s: s.actor not in self.bots)

    def play(self, moves: Iterable[str], undoable: bool = True) -> None:
        """One `undo` takes these back. A bot's are not `undoable`: they go with the entry before them."""
        state = self.state.copy()
        for move in moves:
            state.play(move)
        self._need_known(state)
        if undoable:
            self._earlier.append(self.record)
        self._advance(state)
        self._fill_in()

    def correct(self, changes: str) -> None:
        """Changes facts of the position, as `corrections.correct` reads them."""
        self.replace(correct(self.state, changes))

    def replace(self, state: State) -> None:
        """Plays on from another position of the same game."""
        if state.ruleset.spec != self.state.ruleset.spec:
            raise KibitzError(
                f"the position is of {state.ruleset.spec}, and not of {self.state.ruleset.spec}"
            )
        self._need_known(state)
        self._earlier.append(self.record)
        if self.record.moves:
            corrections = self.record.corrections | {len(self.record.moves): state.fen()}
            self.record = replace(self.record, corrections=corrections)
        else:
            self.record = replace(self.record, start=state.fen(), corrections={})
        self.state = self.record.replay()
        self._fill_in()

    def set_key(self, key: str, value: str) -> None:
        """Starts again with another value for a key of the game's spec."""
        ruleset = self.state.ruleset
        options = {name: given for name, given in {**ruleset.options, key: value}.items() if given}
        self.record = Record(load(format_spec(ruleset.name, options)).spec, names=self.record.names)
        self.state, self._earlier = self.record.replay(), []

    def undo(self) -> None:
        """Takes back the last entry or, before the first one since it was opened, the record's last move."""
        self.record = self._earlier.pop() if self._earlier else self._shortened()
        self.state, self._unspoken = self.record.replay(), []

    def _shortened(self) -> Record:
        record = self.record
        if len(record.moves) in record.corrections:
            kept = {index: fen for index, fen in record.corrections.items() if index < len(record.moves)}
            return replace(record, corrections=kept)
        steps = enumerate(record.steps())
        entered = [
            i for i, step in steps if not self._automatic(step.before) and step.before.actor not in self.bots
        ]
        if not entered:
            raise KibitzError("there is nothing to undo")
        return record.until(entered[-1])

    def _need_known(self, state: State) -> None:
        for seat in sorted(self.known_seats):
            if not state._knows(seat):
                raise KibitzError(
                    f"the cards of {seat_name(seat)} must be known, since Kibitz thinks for that seat"
                )

    def _advance(self, state: State) -> None:
        self.record = replace(self.record, moves=self.record.moves + state.history[self.state._length :])
        self.state = state

    def _fill_in(self) -> None:
        state = self.state.copy()
        while move := self._automatic(state):
            state.play(move)
        self._unspoken = state.history[self.state._length :]
        self._advance(state)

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
