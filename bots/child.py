"""`ugi:COMMAND`: an engine that speaks the protocol, as a child process."""

import math
import shlex
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from time import monotonic
from typing import Any

from ..cext.errors import KibitzError, alternatives, quoted
from ..cext.ruleset import Ruleset
from ..cext.state import View
from .analysis import Analysis, Limits
from .base import Bot, Request, bare_answer
from .process import POLL_SECONDS, Fault, Process

TIMEOUT = 30.0  # seconds for any answer that has no time limit of its own
DEFAULT_NODES = 10_000  # a bare `go` would search for ever
SEED_RANGE = 2**31  # fits the `spin` option of any engine


class ChildBot(Bot):
    """Starts its engine when it is first needed, and again after a `Fault`."""

    def __init__(self, command: str, seed: int = 0) -> None:
        super().__init__(seed)
        self._name = f"ugi:{command}"
        self._arguments = _split(command)
        self._environment: Mapping[str, str] | None = None
        self._process: Process | None = None
        self._offered: dict[str, str] = {}  # the engine's options, by their names in lower case
        self._in_game = False
        # A referee may set these.
        self._options: Mapping[str, str] = {}
        self._timeout = TIMEOUT
        self._margin = TIMEOUT  # seconds by which it may overstep a time limit
        self._clocks: Sequence[float | None] = ()  # ms left for each seat

    def close(self) -> None:
        with self._lock:
            process, self._process, self._in_game = self._process, None, False
            if process:
                process.close()

    def _forget(self) -> None:
        self._in_game = False

    def _files(self, ruleset: Ruleset[Any]) -> list[str]:
        program, *rest = self._arguments
        words = [*rest, *(word.partition("=")[2] for word in rest), *self._options.values()]
        return [shutil.which(program) or program, *filter(is_file, words)]

    def _prepare(self) -> Process:
        """Does all that must precede a move, so that a referee can keep it off the clock."""
        with self._lock, self._ended_on_failure():
            process = self._process or self._start()
            if not self._in_game:
                if "searchseed" in self._offered and "searchseed" not in map(str.lower, self._options):
                    process.send(f"setoption name SearchSeed value {self._seed % SEED_RANGE}")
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
                    name = " ".join(words[2:]).partition(" type ")[0]
                    self._offered[name.lower()] = name
            for name, value in self._options.items():
                if name.lower() not in self._offered:
                    valid = alternatives(name, self._offered.values()) if self._offered else "it has none"
                    raise KibitzError(f"{self._name} has no option {quoted(name)}; {valid}")
                process.send(f"setoption name {self._offered[name.lower()]} value {value}")
            return process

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
            for seat, clock in enumerate(self._clocks or [limits.clock] * view.players, 1):
                amounts[f"p{seat}time"] = max(1, limits.clock if clock is None else clock)
            amounts |= {f"p{seat + 1}inc": limits.increment for seat in range(view.players)}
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
            if process:
                process.kill()
            raise


def _split(command: str) -> list[str]:
    try:
        words = [command] if is_file(command) and shutil.which(command) else shlex.split(command)
    except ValueError as error:
        raise KibitzError(f"the command {quoted(command)} cannot be read: {str(error).lower()}") from None
    if not words:
        raise KibitzError("ugi: needs a command, as in ugi:./engine")
    with_home = [_expanded(word) for word in words]
    if not shutil.which(with_home[0]):
        cause = "no such program"
        if is_file(with_home[0]):
            cause = "it is not executable" if "/" in words[0] else f"write ./{words[0]} for a file here"
        raise KibitzError(f"cannot start {quoted(words[0])}: {cause}")
    return with_home


def _expanded(word: str) -> str:
    return str(Path.home()) + word[1:] if word.startswith("~/") else word


def is_file(word: str) -> bool:
    try:
        return Path(word).is_file()
    except OSError:  # too long for a name
        return False
