"""Records (`.kbz`): a game as text that a person can write. docs/files.md describes the format."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from textwrap import wrap
from typing import Any, NamedTuple

from ...cext.errors import KibitzError, alternatives, quoted
from ...cext.files import read_text
from ...cext.game import from_fen
from ...cext.migration import from_format_1
from ...cext.ruleset import Ruleset, seat_name
from ...cext.spec import check_format, typed_spec
from ...cext.state import State, View
from ...cext.storage import write_atomically
from .header import FORMAT, check_versions, lines_of, printable, read_unversioned, relocate_cards

KEYS = ("format", "game", "rules", "cards", "p1", "p2", "p3", "p4", "fen", "set")
# An unknown key counts as one only before a space, since a token may hold a colon.
HEADER = re.compile(rf"\s*({'|'.join(KEYS)}|[a-z][\w-]*(?=\s*:(?:\s|$)))\s*:(.*)", re.IGNORECASE)
WORD = re.compile(r"[^\s,;]+")
QUOTED_NAME = re.compile(r'\s*("(?:[^"\\]|\\["\\])*")\s*(?:#.*)?')


class Step(NamedTuple):
    """One token of a record. `before` and `after` may be shared with other steps: copy them to play on."""

    before: State
    move: str
    after: State


@dataclass
class Record:
    """A start and the tokens played from it, every chance token among them."""

    start: str  # a FEN without a seed: the game's spec alone, unless the record starts in the middle
    moves: list[str] = field(default_factory=list)
    names: dict[int, str] = field(default_factory=dict)  # by seat: a person's name, or a bot's spec
    # The FEN that replaces the position after so many moves, where someone corrected a fact.
    corrections: dict[int, str] = field(default_factory=dict)
    notice: str = field(default="", compare=False)  # what the user must be told about how it was read

    @classmethod
    def from_state(cls, state: State | View, names: Iterable[str] | Mapping[int, str] = ()) -> Record:
        """The state's history. A view gives a masked record."""
        by_seat = names.items() if isinstance(names, Mapping) else enumerate(names)
        return cls(state._origin_fen(), state.history, {seat: name for seat, name in by_seat if name})

    @classmethod
    def parse(cls, text: str, source: str | Path = "") -> Record:
        """Checks the text and every move in it. `source` is the file that it came from."""
        return _Reader(source).read(text)

    @classmethod
    def read(cls, path: str | Path) -> Record:
        return cls.parse(read_text(path), path)

    @property
    def ruleset(self) -> Ruleset[Any]:
        return from_fen(self.start.split()[0]).ruleset

    def seat_names(self) -> list[str]:
        """A name for every seat, which is `p1` and so on where the record gives none."""
        return [self.names.get(seat) or seat_name(seat) for seat in range(self.ruleset.core.players)]

    def replay(self) -> State:
        """The position after the last move. Its history starts at the last correction, if there is one."""
        first = max(self.corrections, default=0)
        state = from_fen(self.corrections.get(first, self.start))
        for move in self.moves[first:]:
            state.play(move)
        return state

    def steps(self, first: int = 0) -> Iterator[Step]:
        """The steps from the token `first` on."""
        state = from_fen(self.start)
        for index, move in enumerate(self.moves):
            if index in self.corrections:
                state = from_fen(self.corrections[index])
            before, state = state, state.copy() if index >= first else state
            state.play(move)
            if index >= first:
                yield Step(before, move, state)

    def format(self) -> str:
        ruleset = self.ruleset
        lines = [f"format: {FORMAT}", f"game: {_shielded(ruleset.spec)}", f"rules: {ruleset.rules_version}"]
        if ruleset.cards_digest:
            lines.append(f"cards: {ruleset.cards_digest}")
        lines += [f"{seat_name(seat)}: {_format_name(name)}" for seat, name in sorted(self.names.items())]
        if len(self.start.split()) > 1:
            lines.append(f"fen: {_shielded(self.start)}")
        return "\n".join([*lines, "", *self._move_lines()]) + "\n"

    def until(self, length: int) -> Record:
        """The record as it was after so many tokens."""
        kept = {index: fen for index, fen in self.corrections.items() if index <= length}
        return replace(self, moves=self.moves[:length], corrections=kept)

    def continues(self, earlier: Record) -> bool:
        """Whether this record only adds to the end of another."""
        end = len(earlier.moves)
        shared = {
            index: fen
            for index, fen in self.corrections.items()
            if index < end or index in earlier.corrections
        }
        return earlier == Record(self.start, self.moves[:end], self.names, shared)

    def format_after(self, earlier: Record, text: str) -> str:
        """The text of a record that this one continues, with the rest added."""
        end = len(earlier.moves)
        later = {
            index - end: fen for index, fen in self.corrections.items() if index not in earlier.corrections
        }
        rest = Record(earlier.replay().fen(), self.moves[end:], corrections=later)
        return "\n".join([text.rstrip("\n"), *rest._move_lines()]) + "\n"

    def write(self, path: str | Path) -> None:
        write_atomically(path, self.format())

    def _move_lines(self) -> Iterator[str]:
        """A line for each turn, with its seat as a comment."""
        state, part, keyed = from_fen(self.start), 0, []
        mover, turn = None, state._turn
        for index, move in enumerate(self.moves):
            if index in self.corrections:
                state, part, mover = from_fen(self.corrections[index]), index, None
            if state.actor is not None or state._turn != turn:
                mover, turn = state.actor, state._turn
            keyed.append(((part, turn, mover), index, move))
            state.play(move)
        for (_, _, mover), group in groupby(keyed, key=lambda item: item[0]):
            _, indices, moves = zip(*group, strict=True)
            if indices[0] in self.corrections:
                yield f"set: {_shielded(self.corrections[indices[0]])}"
            for line in wrap(" ".join(moves), 90, break_long_words=False, break_on_hyphens=False):
                yield line if mover is None else f"{line:<24}  # {seat_name(mover)}"
        if len(self.moves) in self.corrections:
            yield f"set: {_shielded(self.corrections[len(self.moves)])}"


def _shielded(fen: str) -> str:
    return fen.replace("#", "%23")


def _format_name(name: str) -> str:
    name = printable(name)
    return json.dumps(name, ensure_ascii=False) if "#" in name or name.startswith('"') else name


class _Reader:
    def __init__(self, source: str | Path) -> None:
        self.source = source
        self.headers: dict[str, tuple[int, str]] = {}  # line and value by key
        self.body: list[tuple[int, bool, str]] = []  # line, whether it is a `set`, and its text
        self.seed: int | None = None
        self.format: int | None = None

    @contextmanager
    def at(self, line: int | None) -> Iterator[None]:
        """Says where in the file an error arose."""
        try:
            yield
        except KibitzError as error:
            place = ", ".join(filter(None, [str(self.source), f"line {line}" if line else ""]))
            raise KibitzError(f"{place}: {error}" if place else str(error)) from None

    def read(self, text: str) -> Record:
        lines = list(enumerate(lines_of(text), 1))
        headers = {number: match for number, line in lines if (match := HEADER.match(line))}
        for number, match in headers.items():
            if match[1].lower() == "format" and _value(match[2]):  # first: a newer one may have other keys
                with self.at(number):
                    self.format = check_format(_value(match[2]), FORMAT, "record")
        for number, line in lines:
            if number in headers:
                with self.at(number):
                    self.take_header(number, headers[number][1].lower(), headers[number][2])
            elif content := line.partition("#")[0].strip():
                self.body.append((number, False, content))
        game_line, spec = self.spec()
        if self.format:
            return self.replay(self.format)
        with self.at(game_line):
            from_format_1(spec)  # a fault of the spec gets its line
        record, notice = read_unversioned(spec, self.replay, Record.replay, "{}: {}")
        return replace(record, notice=notice)

    def take_header(self, line: int, key: str, text: str) -> None:
        if key not in KEYS:
            raise KibitzError(f"a record has no key {quoted(key)}; {alternatives(key, KEYS)}")
        if key == "set":
            self.body.append((line, True, _value(text)))
        elif key in self.headers:
            raise KibitzError(f"{quoted(key)} is given twice, first on line {self.headers[key][0]}")
        elif key.startswith("p") and (name := QUOTED_NAME.fullmatch(text)):
            self.headers[key] = line, json.loads(name[1], strict=False)
        else:
            self.headers[key] = line, _value(text)

    def spec(self) -> tuple[int, str]:
        """The game's spec, and its line."""
        game_line, spec = self.headers.get("game", (0, ""))
        fen_line, fen = self.headers.get("fen", (0, ""))
        if not spec and not fen:
            with self.at(game_line):
                raise KibitzError(
                    "the game is not named: a record starts with a line like `game: floriferous`"
                )
        return (game_line, typed_spec(spec)) if spec else (fen_line, fen.split()[0])

    def first_state(self) -> State:
        game_line, spec = self.spec()
        fen_line, fen = self.headers.get("fen", (None, ""))
        with self.at(game_line):
            state = self.load(from_format_1(spec) if self.format == 1 else spec)
        for key in ("rules", "cards"):
            line, value = self.headers.get(key, (None, ""))
            with self.at(line):
                check_versions(state.ruleset, **{key: value})
        with self.at(fen_line):
            return self.position(fen, state) if fen else state

    def load(self, fen: str) -> State:
        """The position of a FEN, with chance still to be entered. Its seed is kept for missing outcomes."""
        spec, *fields = fen.split() or [""]
        game = from_fen(relocate_cards(spec, self.source))
        if game._seed is not None:
            self.seed = game._seed
        return from_fen(" ".join([game.ruleset.spec, *fields]))

    def position(self, fen: str, like: State) -> State:
        # A line that this release added to a record of format 1 is in today's spelling.
        spec = "".join(fen.split()[:1])
        is_earlier = self.format == 1 and self.load(spec).ruleset.spec != like.ruleset.spec
        state = self.load(from_format_1(fen) if is_earlier else fen)
        if state.ruleset.spec != like.ruleset.spec:
            raise KibitzError(f"the position is of {state.ruleset.spec}, and the game is {like.ruleset.spec}")
        return state

    def replay(self, format: int) -> Record:
        self.format, self.seed = format, None
        state = self.first_state()
        record = Record(state._origin_fen(), names=self.names(state.players))
        for line, is_correction, text in self.body:
            with self.at(line):
                if is_correction:
                    record.moves += state.history
                    state = self.position(text, state)
                    record.corrections[len(record.moves)] = state.fen()
                    continue
                for word in WORD.finditer(text):
                    if not word[0].startswith("*"):
                        self.deal(state)
                    state.play(word[0])
        self.deal(state)
        record.moves += state.history
        return record

    def deal(self, state: State) -> None:
        while self.seed is not None and state.is_chance:
            state.play(state._dealt(self.seed))

    def names(self, players: int) -> dict[int, str]:
        names = {}
        for seat in range(4):
            line, name = self.headers.get(seat_name(seat), (None, ""))
            if name and seat >= players:
                with self.at(line):
                    raise KibitzError(f"there is no seat {seat_name(seat)}: the game has players={players}")
            if name:
                names[seat] = printable(name)
        return names


def _value(text: str) -> str:
    return text.partition("#")[0].strip().rstrip(",;").strip()
