"""`ugi:COMMAND`: an engine that speaks the protocol, as a child process."""

import math
import os
import re
import shlex
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from threading import Event
from time import monotonic
from typing import Any

from ..cext.errors import KibitzError, alternatives, quoted
from ..cext.ruleset import Ruleset
from ..cext.state import View
from .analysis import Analysis, Limits
from .base import Bot, Request, bare_answer
from .options import Option
from .process import POLL_SECONDS, QUIT_SECONDS, Fault, Process, plain

TIMEOUT = 30.0  # seconds for any answer that has no time limit of its own
DEFAULT_NODES = 10_000  # a bare `go` would search for ever
LONGEST_PATH = 4096
REFUSAL = re.compile(r"(?i)(?:info string )?(error|no such option|unknown option|invalid)\b")


class Cancelled(Exception):
    """Nobody waits for the game any more."""


class ChildBot(Bot):
    """Starts its engine when it is first needed, and again after a `Fault`."""

    _listens_while_thinking = True

    def __init__(self, command: str, seed: int = 0) -> None:
        super().__init__(seed)
        self._name = f"ugi:{command}"
        self._arguments = _split(command)
        self._environment: Mapping[str, str] | None = None
        self._process: Process | None = None
        self._offered: dict[str, Option] = {}  # the engine's options, by their names in lower case
        self._in_game = False
        # A referee may set these.
        self._options: Mapping[str, str] = {}
        self._timeout = TIMEOUT
        self._margin = TIMEOUT  # seconds by which it may overstep a time limit
        self._clocks: Sequence[float | None] = ()  # ms left for each seat
        self._increments: Sequence[float] = ()  # ms for each seat
        self._cancelled = Event()

    def close(self) -> None:
        with self._lock:
            process, self._process, self._in_game = self._process, None, False
            if process:
                process.close(min(self._timeout, QUIT_SECONDS))

    def _ask_to_quit(self) -> None:
        """Before `close`, so that several engines quit side by side."""
        if self._process:
            self._process.ask_to_quit()

    def _forget(self) -> None:
        self._in_game = False

    def _files(self, ruleset: Ruleset[Any]) -> list[str]:
        program, *rest = self._arguments
        words = [*rest, *(word.partition("=")[2] for word in rest), *map(with_home, self._options.values())]
        return [shutil.which(program) or program, *filter(is_file, words)]

    def _prepare(self) -> Process:
        """Does all that must precede a move, so that a referee can keep it off the clock."""
        with self._lock, self._ended_on_failure():
            process = self._process or self._start()
            if not self._in_game:
                option = self._offered.get("searchseed")
                if option and "searchseed" not in map(str.lower, self._options):
                    process.send(f"setoption name {option.name} value {option.seed(self._seed)}")
                process.send("uginewgame", "isready")
                self._await(process, "readyok", self._timeout)
                self._in_game = True
            return process

    def _start(self) -> Process:
        with self._lock, self._ended_on_failure():
            process = self._process = Process(self._arguments, self._environment)
            process.send("ugi")
            for words in self._until(process, "ugiok", self._timeout):
                if words[:2] == ["option", "name"]:
                    option = Option.parse(words[2:])
                    self._offered[option.name.lower()] = option
            process.send(*(self._setoption(*item) for item in self._options.items()), "isready")
            for words in self._until(process, "readyok", self._timeout):
                if self._options and REFUSAL.match(line := " ".join(words)):
                    cause = plain(line.removeprefix("info string ").removeprefix("error "))[:500]
                    raise KibitzError(f"{self._name} rejects an option: {cause}")
            return process

    def _setoption(self, name: str, value: str) -> str:
        option = self._offered.get(name.lower())
        if option is None:
            names = [option.name for option in self._offered.values()]
            valid = alternatives(name, names) if names else "it has none"
            raise KibitzError(plain(f"{self._name} has no option {quoted(name)}; {valid}"))
        try:
            return f"setoption name {option.name} value {option.checked(with_home(value))}"
        except KibitzError as error:
            raise KibitzError(plain(f"{self._name}: {error}")) from None

    def _analyse(self, request: Request, moves: list[str]) -> Analysis:
        view, process = request.view, self._prepare()
        history = " ".join(["moves", *view.history]) if view._length else ""
        go = self._go(view, request.limits) + (["searchmoves", *moves] if request.only else [])
        with self._ended_on_failure():
            # Whatever comes before `readyok` is left over from an earlier question.
            process.send(f"position fen {view._origin_fen()} {history}".rstrip(), "isready", " ".join(go))
            seconds, stop = self._allowance(request.limits), request.stop
            answer = self._await(process, "bestmove", seconds, after="readyok", stop=stop)
            word = answer[1] if len(answer) > 1 else ""
            for move in moves if request.only else view._table_moves():
                if move.lower() == word.lower() != "?":
                    return bare_answer(view, move)
            raise Fault("illegal", f"played {quoted(word)}, which is not legal; {alternatives(word, moves)}")

    def _go(self, view: View, limits: Limits) -> list[str]:
        if limits.infinite:
            return ["go", "infinite"]
        amounts: dict[str, float | None] = {}
        if limits.clock is not None:
            # Engines expect every clock, so a seat that has none is shown with the mover's.
            clocks = self._clocks or [None] * view.players
            for seat, clock in enumerate(clocks):
                amounts[f"p{seat + 1}time"] = max(1, limits.clock if clock is None else clock)
            for seat, clock in enumerate(clocks):
                amounts[f"p{seat + 1}inc"] = limits.increment if clock is None else self._increments[seat]
        amounts["movetime"] = limits.turntime if limits.movetime is None else limits.movetime
        amounts["nodes"] = limits.nodes if limits.is_set else DEFAULT_NODES
        amounts["depth"] = limits.depth
        return ["go", *(f"{name} {int(amount)}" for name, amount in amounts.items() if amount is not None)]

    def _allowance(self, limits: Limits) -> float:
        times = [time for time in (limits.movetime, limits.turntime, limits.clock) if time is not None]
        if limits.infinite:
            return math.inf
        return max(0, min(times)) / 1000 + self._margin if times else self._timeout

    def _await(
        self, process: Process, word: str, seconds: float, after: str = "", stop: Event | None = None
    ) -> list[str]:
        for words in self._until(process, word, seconds, after, stop):
            last = words
        return last

    def _until(
        self, process: Process, word: str, seconds: float, after: str = "", stop: Event | None = None
    ) -> Iterator[list[str]]:
        """The lines up to the one that starts with `word`, once one has started with `after`."""
        deadline = monotonic() + seconds
        while True:
            if self._cancelled.is_set():
                raise Cancelled
            words = process.read(min(deadline, monotonic() + POLL_SECONDS))
            if words:
                yield words
                if words[0] == word and not after:
                    return
                after = "" if words[0] == after else after
            elif monotonic() > deadline:  # only once all is read: the delay may have been ours
                raise Fault("timeout", f"sent no `{after or word}` within {seconds:.3g} s")
            if stop and stop.is_set():
                process.send("stop")
                stop, seconds = None, min(seconds, self._timeout)
                deadline = min(deadline, monotonic() + seconds)

    @contextmanager
    def _ended_on_failure(self) -> Iterator[None]:
        """After a fault or Ctrl-C nobody knows what the engine will say next, so it is replaced."""
        try:
            yield
        except BaseException as error:
            process, self._process, self._in_game = self._process, None, False
            if isinstance(error, Fault):
                error.bot, error.output = self._name, process.last_output if process else error.output
            if process and isinstance(error, Cancelled) and self._listens_while_thinking:
                process.send("stop")
                process.close(min(self._timeout, QUIT_SECONDS))
            elif process:
                process.kill()
            raise


def _split(command: str) -> list[str]:
    """As a shell does, but the program's path may hold spaces without quotes."""
    command = command.strip()
    ends = [gap.start() for gap in re.finditer(r"\s+|$", command[:LONGEST_PATH])]
    end = next((end for end in reversed(ends) if _is_path(command[:end])), 0)
    try:
        words = [command[:end]] * bool(end) + shlex.split(command[end:])
    except ValueError as error:
        raise KibitzError(f"the command {quoted(command)} cannot be read: {str(error).lower()}") from None
    if not words:
        raise KibitzError("ugi: needs a command, as in ugi:./engine")
    program, *arguments = map(with_home, words)
    if not shutil.which(program):
        cause = "no such program"
        if is_file(program):
            cause = "it is not executable" if "/" in program else f"write ./{words[0]} for a file here"
        raise KibitzError(f"cannot start {quoted(words[0])}: {cause}")
    return [program, *arguments]


def _is_path(text: str) -> bool:
    return "/" in text and is_file(with_home(text))


def with_home(word: str) -> str:
    """Expands `~/` and `~user/`, at the start or after an `=`, where no shell has done so."""
    return re.sub(r"(?<![^=])~[\w.-]*/", lambda found: os.path.expanduser(found[0]), word)  # noqa: PTH111


def is_file(word: str) -> bool:
    return os.path.isfile(word)  # noqa: PTH113 (Path raises if the word is too long for a name)
