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

from ...cext.errors import MAX_CAUSES, KibitzError, alternatives, listed, quoted
from ...cext.files import FENCE, read_text
from ...cext.game import from_fen
from ...cext.migration import from_format_1
from ...cext.ruleset import Ruleset, seat_name
from ...cext.spec import check_format, typed_spec
from ...cext.state import State, View
from ...cext.storage import write_atomically
from .header import FORMAT, MAX_NAME, check_versions, printable, read_unversioned, relocate_cards

SEATS = ("p1", "p2", "p3", "p4")
KEYS = ("format", "game", "rules", "cards", *SEATS, "fen", "set")
# An unknown key counts as one only before a space, since a token may hold a colon.
HEADER = re.compile(rf"\s*({'|'.join(KEYS)}|[a-z][\w-]*(?=\s*:(?:\s|$)))\s*:(.*)", re.IGNORECASE)
FORMAT_LINE = re.compile(r"(?im)^[^\S\n]*+format[^\S\n]*+:(.*)")
WORD = re.compile(r"[^\s,;]+")
QUOTED_NAME = re.compile(r'\s*("(?:[^"\\]|\\["\\])*+")[\s,;]*+(?:#.*)?')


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
        names = sorted(self.names.items())
        lines += [f"{seat_name(seat)}: {_format_name(name, ruleset)}" for seat, name in names]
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


def _format_name(name: str, ruleset: Ruleset[Any]) -> str:
    name = printable(name)
    is_plain = name == _value(name) and not name.startswith('"') and not any(_are_tokens(name, ruleset)[:1])
    return name if is_plain else json.dumps(name, ensure_ascii=False)


def _are_tokens(text: str, ruleset: Ruleset[Any]) -> list[bool]:
    return [word.lower() in ruleset.codes for word in WORD.findall(text)]


class _Line(NamedTuple):
    number: int
    key: str  # `set`, a seat, or empty for tokens
    text: str
    is_quoted: bool = False


class _Reader:
    def __init__(self, source: str | Path) -> None:
        self.source = source
        self.headers: dict[str, tuple[int, str]] = {}  # line and value by key
        self.body: list[_Line] = []
        self.seed: int | None = None
        self.format: int | None = None

    def place(self, line: int | None) -> str:
        return ", ".join(filter(None, [str(self.source), f"line {line}" if line else ""]))

    @contextmanager
    def at(self, line: int | None) -> Iterator[None]:
        """Says where in the file an error arose."""
        try:
            yield
        except KibitzError as error:
            raise KibitzError(listed(self.place(line), str(error).splitlines())) from None

    def read(self, text: str) -> Record:
        text = FENCE.sub("", re.sub(r"\r\n?", "\n", text))
        if given := FORMAT_LINE.search(text):  # first, since a newer format may have other keys
            with self.at(text.count("\n", 0, given.start()) + 1):
                self.format = check_format(_value(given[1]), FORMAT, "record") if _value(given[1]) else None
        faults: list[str] = []
        for number, line in enumerate(text.split("\n"), 1):
            if line and len(faults) < MAX_CAUSES and (fault := self.take_line(number, line)):
                faults.append(f"{self.place(number)}: {fault}")
        if faults:
            raise KibitzError("\n".join(faults))
        game_line, spec = self.spec()
        if self.format:
            return self.replay(self.format)
        with self.at(game_line):
            from_format_1(spec)  # a fault of the spec gets its line
        record, notice = read_unversioned(spec, self.replay, Record.replay, "{}: {}")
        return replace(record, notice=f"{notice} {record.notice}".strip())

    def take_line(self, number: int, line: str) -> str:
        """Sorts a line into the headers or the body, or says what is wrong with it."""
        header = HEADER.match(line)
        key, text = (header[1].lower(), header[2]) if header else ("", line)
        if key and key not in KEYS:
            return f"a record has no key {quoted(key)}; {alternatives(key, KEYS)}"
        if key in self.headers:
            return f"{quoted(key)} is given twice, first on line {self.headers[key][0]}"
        if key in SEATS and (name := QUOTED_NAME.fullmatch(text)):
            self.body.append(_Line(number, key, json.loads(name[1], strict=False), is_quoted=True))
        elif key not in ("", "set", *SEATS):
            self.headers[key] = number, _value(text)
        elif key == "set" or _value(text):
            self.body.append(_Line(number, key, _value(text)))
        return ""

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
        record, first_move = Record(state._origin_fen()), 0  # the line of the first move
        for line in self.body:
            with self.at(line.number):
                if line.key == "set":
                    record.moves += state.history
                    state = self.position(line.text, state)
                    record.corrections[len(record.moves)] = state.fen()
                elif line.key and self.is_name(line, record, state.ruleset, bool(first_move)):
                    self.take_name(line, record, state.players)
                    if first_move and not line.is_quoted:
                        record.notice += f" Line {line.number}: {quoted(line.text)} is read as a name."
                else:
                    first_move = first_move or line.number
                    self.play(line, state)
        if 0 < first_move < (fen_line := self.headers.get("fen", (0, ""))[0]):
            record.notice += f" Line {fen_line}: `fen` is the position before the first move; see `set`."
        self.deal(state)
        return replace(record, moves=record.moves + state.history, notice=record.notice.strip())

    def is_name(self, line: _Line, record: Record, ruleset: Ruleset[Any], has_moves: bool) -> bool:
        """Whether a line such as `p1: hold` names the seat's player. If not, it holds the seat's moves."""
        tokens = _are_tokens(line.text, ruleset)
        is_named = SEATS.index(line.key) in record.names
        if line.is_quoted:
            return True
        if has_moves or (is_named and tokens[0]):
            return not is_named and not tokens[0]
        if not tokens[0] or (self.format == 1 and "rules" in self.headers):  # 0.1.0 quoted no such name
            return True
        if len(tokens) == 1:
            raise KibitzError(
                f"{quoted(line.text)} could be a name or a move: put a name in double quotes, "
                f"and a move on a line without `{line.key}:`"
            )
        return not any(tokens[1:])

    def take_name(self, line: _Line, record: Record, players: int) -> None:
        seat = SEATS.index(line.key)
        if seat in record.names:
            raise KibitzError(f"{quoted(line.key)} is given twice")
        if line.text and seat >= players:
            raise KibitzError(f"there is no seat {line.key}: the game has players={players}")
        if len(line.text) > MAX_NAME:
            raise KibitzError(f"the name of {line.key} is longer than {MAX_NAME} characters")
        if line.text:
            record.names[seat] = printable(line.text)

    def play(self, line: _Line, state: State) -> None:
        for word in WORD.finditer(line.text):
            if not word[0].startswith("*"):
                self.deal(state)
            if line.key and state.actor is not None and seat_name(state.actor) != line.key:
                raise KibitzError(
                    f"{quoted(word[0])} is given to {line.key}, but {seat_name(state.actor)} decides"
                )
            state.play(word[0])

    def deal(self, state: State) -> None:
        while self.seed is not None and state.is_chance:
            state.play(state._dealt(self.seed))


def _value(text: str) -> str:
    return " ".join(text.partition("#")[0].split()).rstrip(",; ")
