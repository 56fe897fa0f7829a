"""What `play` and `follow` have in common: a prompt that takes moves and commands."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from rich.table import Table

from ...bots.base import Bot
from ...cext.errors import KibitzError, quoted
from ...cext.state import State, View
from ...engine.entry import Reading, read_entry
from ...engine.hints import adviser, hint
from ...engine.matching import Menu
from . import display
from .console import Keyboard, console, warn


class Quit(Exception):
    pass


@dataclass(frozen=True)
class Command:
    run: Callable[[str], None]  # takes the rest of the line
    help: str
    argument: str = ""


class Sitting(ABC):
    def __init__(self, names: list[str], keyboard: Keyboard) -> None:
        self.names = names
        self.keyboard = keyboard
        self.out = console()
        self.listed: list[str] = []  # the moves of the numbered menu on the screen
        self.advice: tuple[int, tuple[str, ...]] | None = None  # the last hint: its position's key, its turn
        self.remarks: set[str] = set()
        self.commands = {
            "hint": Command(self.show_hint, "rank your moves, and also the one that you name", "[MOVE]"),
            "ok": Command(self.take_advice, "play the turn that the hint ranked first"),
            "moves": Command(self.show_moves, "list what is possible now"),
            "board": Command(self.show_board, "show the table"),
            "score": Command(self.show_score, "show the score if the game ended now"),
            "undo": Command(self.undo, "take back your last entry"),
            "save": Command(self.save, "save the game", "[FILE]"),
            "help": Command(self.show_help, "show this list"),
            "quit": Command(self.quit, "stop; the game is kept"),
        }

    @property
    @abstractmethod
    def view(self) -> View:
        """What the person at the keyboard may see."""

    @property
    @abstractmethod
    def known(self) -> State:
        """All that the person at the keyboard knows, as a state in which chance is entered."""

    @abstractmethod
    def read(self, line: str) -> Reading:
        """The moves that a line means. Nothing is played."""

    @abstractmethod
    def play(self, moves: list[str]) -> None: ...

    @abstractmethod
    def undo(self, rest: str) -> None: ...

    @abstractmethod
    def save(self, rest: str) -> None: ...

    @cached_property
    def adviser(self) -> Bot:
        return adviser()

    def take_line(self, line: str) -> None:
        """Runs a command or plays moves. A mistake is reported, and the game goes on."""
        word, _, rest = " ".join(line.split()).partition(" ")
        name = {"exit": "quit", "q": "quit", "h": "help"}.get(word.lower(), word.lower())
        if line == "?" and "?" not in self.known._table_moves():
            name = "moves"
        try:
            if name in self.commands and (self.commands[name].argument or not rest):
                self.commands[name].run(rest)
            else:
                self.enter(line)
        except KibitzError as error:
            self.complain(str(error))

    def enter(self, line: str) -> None:
        moves = self.known._table_moves()
        if not line:
            if len(moves) == 1:
                self.play(moves)
            return
        if self.listed and re.fullmatch("[0-9]{1,9}", line):
            if not 1 <= int(line) <= len(self.listed):
                raise KibitzError(f"there is no move {line}; valid: 1 to {len(self.listed)}")
            line = self.listed[int(line) - 1]
        reading = self.read(line)
        if reading.moves:
            self.play(reading.moves)
        if reading.idle:
            passed = ", ".join(map(quoted, reading.idle))
            self.out.print(f"Passed over, as there was nothing to decide: {passed}", style="yellow")
        if reading.complaint:
            self.complain(("The rest was not entered: " if reading.moves else "") + reading.complaint)

    def complain(self, message: str) -> None:
        self.out.print(message, style="red", soft_wrap=not self.keyboard.is_interactive)

    def remark_on(self, remark: str) -> None:
        if remark not in self.remarks:
            self.remarks.add(remark)
            warn(remark)

    def completions(self, text: str) -> Iterator[tuple[str, str, int]]:
        """Commands, and the moves that fit the phrase being typed after those before it."""
        before, _, phrase = text.replace(";", ",").rpartition(",")
        phrase = phrase.lstrip()
        state = self.known.copy()
        try:
            reading = self.read(before)
            for move in reading.moves:
                state.play(move)
        except KibitzError:
            return
        if not reading.complaint:
            for each in Menu.of(state).completing(phrase):
                yield each.token + ", ", each.text, len(phrase)
        for name, command in self.commands.items() if phrase and not before else ():
            if name.startswith(phrase.lower()):
                yield name, command.help, len(phrase)

    def show_hint(self, rest: str = "", top: int = 5) -> None:
        view = self.view
        if view.actor is None or view.actor != view.seat:
            raise KibitzError("a hint needs a decision of yours")
        if self.listed and rest.isdecimal() and len(rest) < 5 and 1 <= int(rest) <= len(self.listed):
            rest = self.listed[int(rest) - 1]
        found = hint(view, self.adviser, top=top, move=own_moves(view, rest, strict=True).moves)
        self.remark_on(found.remark)
        self.out.print(display.hint_table(found, self.names[view.actor]))
        self.advice = view.key, found.options[0].turn

    def take_advice(self, rest: str) -> None:
        if self.advice is None or self.advice[0] != self.view.key:
            raise KibitzError("there is no hint for this position yet: type `hint`")
        self.play(list(self.advice[1]))

    def show_moves(self, rest: str = "") -> None:
        state = self.known
        is_open = state.actor is None or state._knows(state.actor)
        moves = state.legal_moves() if is_open else state._table_moves()
        # Beside short tokens such as `r2`, a number would only mislead.
        numbered = state.actor is not None and any(len(token) > 2 for token in moves)
        self.listed = moves if numbered else []
        self.out.print(display.menu(state, moves, numbered))

    def show_board(self, rest: str = "") -> None:
        self.out.print(display.board(self.view, self.names))

    def show_score(self, rest: str = "") -> None:
        self.out.print(display.score_sheet(self.view._state(), self.names))

    def show_help(self, rest: str = "") -> None:
        self.out.print(
            "Type a move by its token, its number in the list, or a few of its words. Several fit on one "
            "line, with commas between them. Tab completes, and Enter alone makes a forced move."
        )
        grid = Table.grid(padding=(0, 2, 0, 2), pad_edge=True)
        grid.add_column(style="cyan", no_wrap=True)
        for name, command in self.commands.items():
            grid.add_row(f"{name} {command.argument}", command.help)
        self.out.print(grid)

    def quit(self, rest: str) -> None:
        raise Quit


def own_moves(view: View, line: str, strict: bool = False) -> Reading:
    """The decisions that a line means, up to the turn's end or the first reveal."""
    reading = read_entry(view._state(), line, ours=lambda s: s.actor == view.seat and s._turn == view._turn)
    if strict and reading.complaint:
        raise KibitzError(reading.complaint)
    return reading
