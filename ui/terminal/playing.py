"""A game in the terminal, against bots or other people."""

from contextlib import suppress
from dataclasses import replace

from ...cext.errors import KibitzError
from ...cext.state import State, View
from ...engine.analysis.move_log import move_log
from ...engine.follow.masking import dealt_out, is_masked
from ...engine.follow.typed_moves import Reading, own_moves
from ...engine.formats.record import Record
from ...engine.moves import undo
from . import display
from .autosave import Autosave
from .console import QUITTING, Keyboard, warn
from .repl import Command, Quit, Repl
from .saving import as_argument
from .seating import Seat, shown_names
from .tutoring import Tutor


class PlayRepl(Repl):
    def __init__(
        self, record: Record, seats: list[Seat], seed: int, saves: Autosave, keyboard: Keyboard
    ) -> None:
        super().__init__(shown_names(seats), keyboard)
        self.seats = seats
        self.people = [number for number, seat in enumerate(seats) if seat.bot is None]
        self.opening = replace(
            _unmasked(record, self.people, seed), names=dict(enumerate(s.name for s in seats))
        )
        self.state = self.opening.replay()
        self.resumed_at = self.state._length
        self.state._set_seed(seed)
        self.earlier: list[int] = []  # the length of the history before each entry
        self.must_pass = self.state.ruleset.core.has_secrets and len(self.people) > 1
        self.viewer = None if self.must_pass else self.people[0]  # whose eyes the screen is for
        self.logged = dict.fromkeys([*self.people, None], self.state._length)  # tokens that each has seen
        self.shown: tuple[int, int] | None = None  # the turn and the token at which the table was last drawn
        self.saves = saves
        self.tutor = Tutor(self)
        self.commands = {"tutor": Command(self.tutor.switch, Tutor.HELP, "[on|off|GRADE]"), **self.commands}

    @property
    def view(self) -> View:
        return self.state.view(self.viewer)

    @property
    def known(self) -> State:
        return self.view._state()

    @property
    def record(self) -> Record:
        return replace(self.opening, moves=self.opening.moves + self.state.history[self.resumed_at :])

    def run(self) -> None:
        ruleset = self.state.ruleset
        self.autosave()  # a file that cannot be written is refused before the game
        self.greet()
        warn(ruleset.stand_in)
        for seat in self.seats:
            self.remark_on(seat.bot._remark(ruleset) if seat.bot else "")
        try:
            while not self.state.is_over:
                self.step()
            self.finish()
        except (Quit, EOFError):
            pass
        finally:
            self.leave()

    def step(self) -> None:
        actor = self.state.actor
        assert actor is not None
        if bot := self.seats[actor].bot:
            with self.out.status(f"{self.names[actor]} is thinking"):
                while self.state.actor == actor:
                    self.state.play(bot.choose(self.state.view(actor)))
            self.keep()
            return
        if self.shown != (self.state._turn, self.state._length):
            self.present(actor)
        self.take_line(self.keyboard.ask(f"{self.names[actor]}> ", self.completions))

    def present(self, seat: int) -> None:
        is_new_turn = self.shown is None or self.shown[0] != self.state._turn or seat != self.viewer
        if self.must_pass and seat != self.viewer:
            self.pass_terminal(seat)
        self.viewer = seat
        self.show_log()
        if is_new_turn:
            self.out.print()
            self.show_board()
        prompt = self.state.ruleset.prompt(self.view._data)
        self.out.print(f"{prompt[:1].upper()}{prompt[1:]}:", style="bold")
        self.offer_moves()
        self.shown = self.state._turn, self.state._length

    def pass_terminal(self, seat: int) -> None:
        if self.viewer is not None:
            self.show_log()
            self.wait("Press Enter to hide your cards. ")
        if self.out.is_terminal:
            self.out.file.write("\x1b[H\x1b[2J\x1b[3J")  # the scrollback too
        self.viewer = None
        self.keyboard = Keyboard()  # its history holds the last player's secrets
        self.wait(f"Pass the terminal to {self.names[seat]}, who presses Enter. ")

    def wait(self, prompt: str) -> None:
        if self.keyboard.ask(prompt).lower() in QUITTING:
            raise Quit

    def show_log(self) -> None:
        """Prints the moves that the viewer has not seen yet."""
        reader = self.viewer if self.must_pass else None
        turns = move_log(self.view, self.logged[reader])
        self.logged[reader] = self.state._length
        self.out.print(display.log_table(turns, self.names), end="")

    def finish(self) -> None:
        self.show_log()
        self.out.print()
        self.show_board()
        self.out.print(display.score_sheet(self.state, self.names))

    def read(self, line: str) -> Reading:
        return own_moves(self.view, line)

    def play(self, moves: list[str]) -> None:
        if "?" in moves:
            raise KibitzError("your own move cannot be hidden: name it")
        if not self.tutor.lets_pass(moves):
            return
        self.earlier.append(self.state._length)
        for move in moves:
            self.state.play(move)
        self.keep()

    def undo(self, rest: str) -> None:
        if not self.earlier:
            raise KibitzError("there is nothing to undo")
        decisions = sum(actor is not None for actor in self.state._actors[self.earlier.pop() :])
        self.state = undo(self.state, decisions)
        self.logged = {seat: min(end, self.state._length) for seat, end in self.logged.items()}
        self.shown = None
        self.keep()

    def save(self, rest: str) -> None:
        path = self.saves.save(self.record, rest.strip("\"'"))
        self.out.print(f"Saved to {path}.", soft_wrap=True)

    def autosave(self) -> None:
        has_begun = any(actor is not None for actor in self.state._actors[self.resumed_at :])
        self.saves.keep(self.record, has_begun)

    def leave(self) -> None:
        with suppress(KibitzError):  # a bot may have been stopped in the middle of its turn
            self.autosave()
        try:
            path = self.saves.finish(self.record)
        except KibitzError as error:
            raise KibitzError(f"the game is not saved: {error}") from None
        if path:
            step = "See where it was won: kibitz review" if self.state.is_over else "Resume it: kibitz play"
            self.say_goodbye(f"The game is saved. {step} {as_argument(path)}")


def _unmasked(record: Record, people: list[int], seed: int) -> Record:
    """A record that can be played on: where cards are masked, it starts from a deal that fits."""
    state = record.replay()
    if state.is_over or not is_masked(state):
        return record
    warn("The file does not hold all the hands, so the unknown cards are dealt at random.")
    return Record(dealt_out(state, people, seed).fen())
