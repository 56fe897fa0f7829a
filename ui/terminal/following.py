"""`follow` in the terminal: the companion at a real table."""

import re
from contextlib import suppress

import click
from rich.padding import Padding
from rich.table import Table

from ...bots.base import Bot
from ...bots.factory import HUMAN
from ...cext.errors import KibitzError, quoted
from ...cext.ruleset import seat_name
from ...cext.state import State, View
from ...cext.storage import is_same_file
from ...engine.analysis.move_log import Turn, move_log
from ...engine.follow.corrections import USAGE, facts
from ...engine.follow.game import Following
from ...engine.follow.typed_moves import Reading
from ...engine.formats.positions import format_position, format_value, parse_position
from ...engine.formats.record import Record
from . import display
from .console import Keyboard, warn
from .repl import SHORT_MENU, Command, Quit, Repl
from .saving import SaveFile, as_argument

ME = "me"  # the name that marks the user's seat in a record
LOG_LINES = 20


class FollowRepl(Repl):
    def __init__(self, game: Following, bots: dict[int, Bot], file: SaveFile, keyboard: Keyboard) -> None:
        names = game.record.seat_names()
        if game.me is not None and game.record.names.get(game.me, ME) in (ME, HUMAN):
            names[game.me] = "You"
        super().__init__(names, keyboard)
        self.game, self.bots, self.file = game, bots, file
        self.presented: bytes | None = None  # the position that was last asked about
        self.drawn: int | None = None  # the turn in which the table was last drawn
        self.hinting = True
        self.draft = ""  # an edited position that was refused
        self.commands |= {
            "redo": Command(self.redo, "enter again what you took back"),
            "log": Command(self.show_log, "list the last entries with their numbers, or all", "[all]"),
            "fix": Command(self.fix, "correct entry N of the log, and replay what followed", "N MOVE"),
            "drop": Command(self.drop, "give up the entry that no longer fits, or all that wait", "[all]"),
            "set": Command(self.set_facts, "correct a fact; alone, list the facts", "[FIELD = VALUE]"),
            "edit": Command(self.edit, "correct the position in your editor"),
            "hints": Command(self.switch_hints, "give a hint on each of your turns, or not", "on|off"),
        }

    @property
    def view(self) -> View:
        return self.game.view

    @property
    def known(self) -> State:
        return self.game.state

    def run(self) -> None:
        ruleset = self.known.ruleset
        self.autosave()  # a file that cannot be written is refused before the game
        self.greet()
        self.out.print("Enter a whole row of cards or a whole turn on one line, with commas; Tab completes.")
        self.out.print(f"Every entry is saved to {self.file.path}.", soft_wrap=True)
        warn(ruleset.stand_in)
        for bot in self.bots.values():
            self.remark_on(bot._remark(ruleset))
        try:
            if self.game.record == Record(ruleset.spec, names=self.game.record.names):
                self.confirm()
            while not self.known.is_over or self.is_reopened():
                self.step()
        except (Quit, EOFError):
            pass
        finally:
            self.leave()

    def leave(self) -> None:
        try:
            if self.file.saved != self.game.record:  # stopped between an entry and its save
                with suppress(KibitzError):
                    self.autosave()
            path = self.file.finish()
        except KibitzError as error:
            raise KibitzError(f"the game is not saved: {error}") from None
        finally:
            self.file.close()
        step = "See where it was won: kibitz review" if self.known.is_over else "Resume: kibitz follow"
        is_noted = self.known.is_over or self.game.record.names.get(self.game.me or 0) in (ME, HUMAN)
        me = f" --me {seat_name(self.game.me)}" if self.game.me is not None and not is_noted else ""
        if waiting := " ".join(entry.token for entry in self.game.history.held if entry.token):
            self.say_goodbye(f"Not in the file, since they did not fit: {waiting}")
        self.say_goodbye(f"{step} {as_argument(path)}{me}")

    def confirm(self) -> None:
        """Asks once about what the game can only assume. Whoever starts on the cards instead agrees."""
        while check := self.known.ruleset.table_check():
            key, assumed = check
            self.out.print(f"{assumed}.")
            line = self.keyboard.ask("Enter if your table agrees, or else type what is right> ")
            if line.lower() in ("", "y", "yes", "ok"):
                return
            if line.split()[0].lower() in self.commands or self.read(line).moves:
                self.take_line(line)
                return
            try:
                self.game.set_key(key, " ".join(line.replace(",", " ").split()))
                self.keep()
            except KibitzError as error:
                self.complain(str(error))

    def is_reopened(self) -> bool:
        """Shows the score sheet, and leaves a moment to mend a slip in the last entry."""
        self.out.print(display.score_sheet(self.known, self.names))
        line = (
            self.keyboard.ask("Enter to finish, or `undo` or `set`> ") if self.keyboard.is_interactive else ""
        )
        if line:
            self.take_line(line)
        return bool(line)

    def step(self) -> None:
        state = self.known
        if state.is_over:
            return
        if state.actor is not None and self.game.waits_for_bot:
            self.announce(state.actor)
            return
        if self.presented != state._data:
            self.presented, self.listed = state._data, []
            self.present()
        who = "" if state.actor is None else self.names[state.actor] + ": "
        self.take_line(self.keyboard.ask(f"{who}{state.ruleset.prompt(state._data)}> ", self.completions))

    def present(self) -> None:
        state = self.known
        if self.game.history.held:
            self.show_misfit()
            return
        if state.actor is None:
            return
        if state.actor == self.game.me and self.drawn != state._turn:
            self.drawn = state._turn
            self.out.print()
            self.show_board()
        moves = self.possible()
        if state.actor == self.game.me and self.hinting and len(moves) > 1:
            self.advise()
        elif len(moves) <= SHORT_MENU or state._knows(state.actor):
            self.offer_moves()

    def show_misfit(self) -> None:
        first, *later = self.game.history.held
        objection = self.game.objection
        who = "" if first.seat is None else f"{self.names[first.seat]}: "
        verdict = f"no longer fits ({objection.named(self.names)})" if objection else "waits"
        self.out.print(f"This entry {verdict}: {who}{first.text}", style="yellow")
        self.out.print(f"Enter what really happened here, or `drop` it. Entries after it: {len(later)}.")

    def advise(self) -> None:
        self.show_hint(top=3)
        self.out.print("Type what you do, or `ok` for #1, `ok 2` for #2.", style="dim")

    def announce(self, seat: int) -> None:
        """Plays the bot's decisions up to the next thing that someone must enter."""
        state = self.known.copy()
        with self.out.status(f"{self.names[seat]} is thinking"):
            turn = Turn(seat, state._length)
            while state.actor == seat and state._turn == self.known._turn:
                turn.moves.append(self.bots[seat].choose(state.view(seat)))
                turn.phrases.append(state.describe(turn.moves[-1]))
                state.play(turn.moves[-1])
        self.game.play(turn.moves, undoable=False)
        self.keep()
        self.out.print(f"Move for {self.names[seat]}:", style="bold green")
        self.out.print(Padding.indent(display.turn_text(turn.steps), 2), style="green")

    def read(self, line: str) -> Reading:
        return self.game.read(line)

    def play(self, moves: list[str]) -> None:
        since = self.known._length
        self.game.play(moves)
        self.keep()
        self.out.print(display.log_table(move_log(self.known, since), self.names), end="")

    def undo(self, rest: str) -> None:
        self.changed(f"Taken back: {self.game.undo()}")

    def redo(self, rest: str) -> None:
        self.changed(f"Entered again: {self.game.redo()}")

    def show_log(self, rest: str) -> None:
        grid = Table.grid(padding=(0, 2, 0, 0))
        for index, entry in list(self.game.entries().items())[0 if rest else -LOG_LINES :]:
            corrected = f" (corrected; it was: {entry.was})" if entry.was else ""
            who = "" if entry.seat is None else self.names[entry.seat]
            grid.add_row(str(index + 1), who, entry.text + corrected)
        self.out.print(grid)

    def fix(self, rest: str) -> None:
        if not (match := re.fullmatch(r"#?([0-9]{1,9})[ :=,]+(.+)", rest)):
            raise KibitzError("write `fix N MOVE`, with an entry's number from `log` and what was right")
        index, entries = int(match[1]) - 1, self.game.entries()
        if index not in entries:
            raise KibitzError(f"there is no entry {match[1]}: `log all` lists them")
        reading = self.game.read(match[2], index)
        if reading.complaint or not reading.moves:
            raise KibitzError(reading.complaint or f"{quoted(match[2])} names no move")
        self.game.amend(index, reading.moves)
        self.changed(f"Corrected, and replayed from there. It was: {entries[index].text}")

    def drop(self, rest: str) -> None:
        if rest.lower() not in ("", "all"):
            raise KibitzError("write `drop` or `drop all`")
        self.game.drop(everything=bool(rest))
        self.changed("Dropped.")

    def set_facts(self, rest: str) -> None:
        if rest:
            self.game.correct(rest)
            self.changed("Corrected.")
            return
        grid = Table.grid(padding=(0, 2, 0, 0))
        grid.add_column(style="cyan", no_wrap=True)
        for name, value in facts(self.view).items():
            grid.add_row(name, "" if value is None else format_value(value).replace('"', ""))
        self.out.print(grid)
        self.out.print(f"After `set`, {USAGE}. FIELD.2 is a list's second entry.")

    def edit(self, rest: str) -> None:
        try:
            text = click.edit(self.draft or format_position(self.known), extension=".toml")
        except click.ClickException as error:
            raise KibitzError(error.format_message()) from None
        self.draft = text or ""
        if text:
            self.game.replace(parse_position(text))
            self.changed("Corrected.")

    def switch_hints(self, rest: str) -> None:
        if rest.lower() not in ("on", "off"):
            raise KibitzError("write `hints on` or `hints off`")
        self.hinting = rest.lower() == "on"

    def changed(self, message: str) -> None:
        self.presented, self.drawn, self.draft = None, None, ""
        self.keep()
        self.out.print(message)

    def save(self, rest: str) -> None:
        path = rest.strip("\"'")
        file = spare = SaveFile(path) if path and not is_same_file(path, self.file.path) else self.file
        try:
            file.save(self.game.record)
            spare, self.file, self.save_error = self.file, file, ""
        finally:
            if spare is not self.file:
                spare.close()
        self.out.print(f"Saved to {file.path}.", soft_wrap=True)

    def autosave(self) -> None:
        self.file.save(self.game.record)
