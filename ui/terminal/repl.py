"""What `play` and `follow` have in common: a prompt that takes moves and commands."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from rich.table import Table

from ...bots.base import Bot
from ...cext.errors import KibitzError, quoted
from ...cext.ruleset import seat_name
from ...cext.state import State, View
from ...engine.analysis.hints import adviser, analyse
from ...engine.follow.masking import usual_moves
from ...engine.follow.matching import Menu
from ...engine.follow.typed_moves import Reading
from . import display
from .console import QUITTING, Keyboard, console, warn

SHORT_MENU = 12  # moves
ALIASES = dict.fromkeys(QUITTING, "quit") | {"h": "help"}


class Quit(Exception):
    pass


@dataclass(frozen=True)
class Command:
    run: Callable[[str], None]  # takes the rest of the line
    help: str
    argument: str = ""


class Repl(ABC):
    def __init__(self, names: list[str], keyboard: Keyboard) -> None:
        self.names = names
        self.keyboard = keyboard
        self.out = console()
        self.listed: list[list[str]] = []  # the moves under each number of the menu on the screen
        self.advice: tuple[int, dict[str, tuple[str, ...]]] | None = (
            None  # the last hint's position and turns
        )
        self.save_error = ""  # why the last automatic save failed
        self.remarks: set[str] = set()
        self.commands = {
            "hint": Command(self.show_hint, "rank your moves, and also the one that you name", "[MOVE]"),
            "ok": Command(self.take_advice, "play the hint's first turn, or its Nth", "[N]"),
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

    @abstractmethod
    def autosave(self) -> None: ...

    def keep(self) -> None:
        """Saves after a change. A failure is reported once, and the game goes on."""
        try:
            self.autosave()
        except KibitzError as error:
            if str(error) != self.save_error:
                self.complain(f"{error}; this is tried again after every entry, or you can `save FILE`")
            self.save_error = str(error)
        else:
            if self.save_error:
                self.out.print("Saving works again.")
            self.save_error = ""

    def say_goodbye(self, line: str) -> None:
        with suppress(OSError):  # the terminal may have closed
            self.out.print(line, soft_wrap=True)

    @cached_property
    def adviser(self) -> Bot:
        return adviser()

    def greet(self) -> None:
        seats = (" ".join(dict.fromkeys([seat_name(seat), name])) for seat, name in enumerate(self.names))
        title = self.known.ruleset.title
        self.out.print(f"{title}: {', '.join(seats)}. Type `help` for the commands.", style="bold")

    def take_line(self, line: str) -> None:
        """Runs a command or plays moves. A mistake is reported, and the game goes on."""
        if self.save_error:
            self.keep()
        word, _, rest = " ".join(line.split()).partition(" ")
        name = ALIASES.get(word.lower(), word.lower())
        if re.fullmatch("(?i)#[0-9]+[a-z]?", line):
            name, rest = "ok", line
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
        if picked := self.picked(line):
            if len(picked) > 1:
                self.list_moves(picked)
                return
            line = picked[0]
        reading = self.read(line)
        if not reading.moves and self.narrows(line):
            return
        if reading.moves:
            self.play(reading.moves)
        if reading.idle:
            passed = ", ".join(map(quoted, reading.idle))
            self.out.print(f"Passed over, as there was nothing to decide: {passed}", style="yellow")
        if reading.complaint:
            self.complain(("The rest was not entered: " if reading.moves else "") + reading.complaint)

    def picked(self, line: str) -> list[str]:
        """The moves under a number of the menu on the screen, if the line is a number."""
        if not (self.listed and re.fullmatch("[0-9]{1,9}", line)):
            return []
        if not 1 <= int(line) <= len(self.listed):
            raise KibitzError(f"there is no move {line}; valid: 1 to {len(self.listed)}")
        return self.listed[int(line) - 1]

    def narrows(self, line: str) -> bool:
        """Lists the decisions that fit the words, if there are a few."""
        fitting = [] if self.known.actor is None else Menu.of(self.known).match(line).choices
        if 1 < len(fitting) <= SHORT_MENU:
            self.out.print(f"{quoted(line)} fits several:")
            self.list_moves([each.token for each in fitting])
        return 1 < len(fitting) <= SHORT_MENU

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
        view = self.view if self.known.ruleset.core.has_secrets else self.known.view(self.known.actor)
        if view.actor is None or view.actor != view.seat:
            raise KibitzError("a hint needs a decision of yours")
        if len(picked := self.picked(rest)) > 1:
            raise KibitzError(f"{rest} stands for several moves: name one of them")
        rest = picked[0] if picked else rest
        found = analyse(view, self.adviser, top=top, move=rest)
        self.remark_on(found.remark)
        self.out.print(display.hint_table(found, self.names))
        self.advice = view.key, {label: option.turn for label, option in found.labelled()}

    def take_advice(self, rest: str) -> None:
        if self.advice is None or self.advice[0] != self.view.key:
            raise KibitzError("there is no hint for this position yet: type `hint`")
        ranks = self.advice[1]
        turn = ranks.get(rest.lower().removeprefix("#") or "1")
        if turn is None:
            raise KibitzError(f"the hint has no move {quoted(rest)}; valid: {', '.join(ranks)}")
        self.play(list(turn))

    def possible(self) -> list[str]:
        return usual_moves(self.known)

    def show_moves(self, rest: str = "") -> None:
        self.list_moves(self.possible())

    def list_moves(self, moves: list[str]) -> None:
        # Beside short tokens such as `r2`, a number would only mislead.
        numbered = self.known.actor is not None and any(len(token) > 2 for token in self.possible())
        self.listed = [[move] for move in moves] if numbered else []
        self.out.print(display.menu(self.known, moves, numbered))

    def offer_moves(self) -> None:
        """Lists the moves. A list that would push the table off the screen is asked in two steps."""
        moves, groups = self.possible(), defaultdict(list)
        for move in moves:
            groups[move.partition(":")[0]].append(move)
        if len(moves) <= SHORT_MENU or len(groups) > len(moves) // 2:
            self.list_moves(moves)
            return
        self.listed = list(groups.values())
        self.out.print(display.grouped_menu(self.known, self.listed))
        self.out.print("A number shows what each costs and gives; `moves` shows them all.", style="dim")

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
