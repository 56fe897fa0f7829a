"""Reads commands, hands them to an `Engine`, and prints what it reports."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from typing import TYPE_CHECKING

from ...cext.errors import KibitzError, alternatives, quoted
from ...cext.files import check_line, read_lines
from .engine import NO_MOVE, OPTIONS, Engine
from .wire import MAX_LINE, Printer, info_lines, parse_go

if TYPE_CHECKING:
    from ...bots.analysis import Analysis

VERSION = "0.1.0"  # as in pyproject.toml; importlib.metadata takes too long to import
LARGEST_SPIN = 2**31 - 1  # clients keep an option's bounds in a C int
ABANDONED = {"gameover": "true", "result": "none"}  # the answers that end a game without a result
SETOPTION = re.compile(r"name\s+(\S+)\s+value\s+(.+)", re.IGNORECASE)


class Session:
    """One client. Each command's method takes the rest of its line."""

    def __init__(self, printer: Printer) -> None:
        self.printer = printer
        self.engine = Engine(self)
        self.is_quit = False
        self.told = ""  # why the last game was abandoned
        self.commands: dict[str, Callable[[str], None]] = {
            "ugi": self.identify,
            "isready": self.get_ready,
            "setoption": self.set_option,
            "uginewgame": lambda _: self.engine.new_game(),
            "position": self.set_position,
            "moves": lambda rest: self.engine.extend(rest.split()),
            "undo": lambda rest: self.engine.take_back(rest.strip() or "1"),
            "go": self.go,
            "stop": lambda _: self.engine.stop(),
            "query": self.query,
            "quit": self.quit,
        }

    def run(self, lines: Iterable[str]) -> None:
        try:
            for line in lines:
                self.handle(line)
                if self.is_quit or self.is_gone:
                    self.engine.stop()
                    break
        except KeyboardInterrupt:
            self.engine.stop()
            raise
        finally:
            self.engine.close()

    def handle(self, line: str) -> None:
        word, rest = [*line.split(maxsplit=1), "", ""][:2]
        try:
            if len(line) > MAX_LINE and word.lower() in ("position", "moves"):
                self.engine.reject()
            check_line(line, MAX_LINE)
            if word.lower() in self.commands:
                self.commands[word.lower()](rest)
            elif word:
                raise KibitzError(f"unknown command {quoted(word)}; {alternatives(word, self.commands)}")
        except Exception as error:  # whatever happens, the engine carries on
            self.on_error(error)

    def identify(self, _: str) -> None:
        lines = [f"id name Kibitz {VERSION}", "id author The Kibitz project"]
        for name, option in OPTIONS.items():
            line = f"option name {name} type {'spin' if option.bounds else 'string'}"
            line += f" default {self.engine.option(name) if name == 'Bot' else option.default}"
            if option.bounds:
                line += f" min {option.bounds[0]} max {min(option.bounds[1], LARGEST_SPIN)}"
            lines.append(line)
        self.printer.send(*lines, "ugiok")

    def get_ready(self, _: str) -> None:
        try:
            self.engine.warm_up()
        finally:
            self.printer.send("readyok")

    def set_option(self, rest: str) -> None:
        if not (match := SETOPTION.fullmatch(rest)):
            raise KibitzError(f"setoption takes 'name N value V', not {quoted(rest)}")
        self.engine.set_option(match[1], match[2])

    def set_position(self, rest: str) -> None:
        words = rest.split()
        end = next((at for at, word in enumerate(words) if word.lower() == "moves"), len(words))
        # A runner adds its own `moves` to an opening that already has some.
        start, moves = words[:end], [word for word in words[end + 1 :] if word.lower() != "moves"]
        kind = start[0].lower() if start else ""
        if kind == "fen":
            self.engine.set_position(" ".join(start[1:]), moves)
        elif kind == "startpos" and len(start) == 1:
            self.engine.set_position(None, moves)
        else:
            self.engine.reject()
            found = quoted(" ".join(start))
            raise KibitzError(f"position takes 'startpos' or 'fen F' and then 'moves', not {found}")

    def go(self, rest: str) -> None:
        go = parse_go(rest.split())
        for mistake in go.mistakes:
            self.on_error(KibitzError(mistake))
        self.engine.go(go)

    def query(self, rest: str) -> None:
        from .queries import find_query

        try:
            if self.engine.is_abandoned and rest.lower() in ABANDONED:
                answer = ABANDONED[rest.lower()]
            else:
                # Cute Games sends `isready` before the position, and this just before its clock runs.
                if rest.lower() == "gameover":
                    self.engine.warm_up()
                answer = find_query(rest)(self.engine.position())
        except Exception as error:
            self.on_error(error)
            answer = "error"
        self.printer.send(f"response {answer}")

    def quit(self, _: str) -> None:
        self.is_quit = True

    @property
    def is_gone(self) -> bool:
        return self.printer.is_broken

    def on_note(self, text: str) -> None:
        self.printer.send(f"info string note {text}")

    def on_error(self, error: BaseException) -> None:
        kind = "" if isinstance(error, KibitzError) else f"unexpected {type(error).__name__}: "
        self.printer.send(*(f"info string error {line}" for line in f"{kind}{error}".splitlines()))

    def on_abandoned(self, cause: str) -> None:
        """Such a runner hides what an engine prints, but not its standard error."""
        if cause != self.told:
            self.told = cause
            print(f"kibitz-ugi: {cause}", file=sys.stderr, flush=True)

    def on_info(self, analysis: Analysis, top: int) -> None:
        self.printer.send(*info_lines(analysis, top))

    def on_move(self, move: str | None) -> None:
        self.printer.send(f"bestmove {move or NO_MOVE}")


def serve(bot: str | None = None) -> None:
    """Speaks the protocol on standard input and output until `quit` or the end of the input."""
    sys.setswitchinterval(0.001)  # a bot written in Python must not keep `stop` from being read
    with (
        open(0, encoding="utf-8", closefd=False) as source,
        open(1, "wb", buffering=0, closefd=False) as sink,
        redirect_stdout(sys.stderr),  # what a user's bot prints is no part of the protocol
    ):
        session = Session(Printer(sink))
        if bot is not None:
            session.engine.set_option("Bot", bot)
        session.run(read_lines(source, MAX_LINE))
