"""A child process that is spoken to in lines, and that may misbehave in any way."""

import errno
import os
import selectors
import signal
import subprocess
import weakref
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from time import monotonic

from ..cext.errors import KibitzError

FLOOD_BYTES = 8_000_000  # of output between one question and its answer
TAIL_BYTES = 2000
POLL_SECONDS = 0.05
EXIT_SECONDS = 0.5  # for the status of a process that has closed its output
QUIT_SECONDS = 5.0  # an engine may have something to save
SHORTAGES = {
    errno.EMFILE: "too many files are open: lower --jobs, or raise the limit with `ulimit -n`",
    errno.ENFILE: "the system has too many open files: lower --jobs",
    errno.EAGAIN: "too many processes are running: lower --jobs, or raise the limit with `ulimit -u`",
    errno.ENOMEM: "memory is short: lower --jobs",
}
# Leads the child's process group. Its input ends when we do, even by `kill -9`, and it then kills the group.
WATCHDOG = ("/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -s KILL 0")


class Fault(KibitzError):
    """An outside bot failed. `kind` is crash, timeout, flood or illegal."""

    def __init__(self, kind: str, reason: str, output: str = "", bot: str = "the bot") -> None:
        super().__init__(kind, reason, output, bot)
        self.kind, self.reason, self.output, self.bot = kind, reason, output, bot

    def __str__(self) -> str:
        last = self.output.strip().rpartition("\n")[2][-200:]
        return f"{self.bot} {self.reason}" + (f"; its last output: {last}" if last else "")


def why_not_started(error: Exception) -> str:
    return SHORTAGES.get(getattr(error, "errno", 0)) or str(getattr(error, "strerror", None) or error)


def plain(text: str) -> str:
    """Text that cannot steer a terminal."""
    return "".join(letter if letter.isprintable() or letter == "\n" else " " for letter in text)


class Process:
    def __init__(self, arguments: Sequence[str], environment: Mapping[str, str] | None = None) -> None:
        if os.name != "posix":
            raise KibitzError("ugi: and python: bots need Linux, macOS or WSL")
        pipe, nothing = subprocess.PIPE, subprocess.DEVNULL
        started: list[subprocess.Popen[bytes]] = []
        self.kill = weakref.finalize(self, _kill, started)
        try:
            watchdog = subprocess.Popen(WATCHDOG, stdin=pipe, stdout=nothing, stderr=nothing, process_group=0)
            started.append(watchdog)
            child = subprocess.Popen(
                arguments,
                0,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                env=environment,
                process_group=watchdog.pid,
            )
        except (OSError, ValueError) as error:  # no `Fault`: the bot has done nothing yet
            self.kill()
            raise KibitzError(f"cannot start {arguments[0]}: {why_not_started(error)}") from None
        started.append(child)
        _processes.add(self)
        assert child.stdin and child.stdout and child.stderr
        self._child = child
        self._input, self._output = child.stdin.fileno(), child.stdout.fileno()
        os.set_blocking(self._input, False)
        self._selector = selectors.PollSelector()
        self._selector.register(self._output, selectors.EVENT_READ)
        self._selector.register(child.stderr.fileno(), selectors.EVENT_READ)
        self._unsent = self._partial = self._tail = b""
        self._lines: deque[bytes] = deque()
        self._received = 0
        self._asked_to_quit: float | None = None  # when

    @property
    def last_output(self) -> str:
        """The end of what it wrote to standard output and standard error."""
        with suppress(Fault):
            self._receive(0)  # an error written just before its answer may still be in the pipe
        return plain(self._tail.decode(errors="replace"))

    def send(self, *lines: str) -> None:
        """Never blocks: what does not fit into the pipe is sent by `read`."""
        self._unsent += "".join(f"{line}\n" for line in lines).encode(errors="replace")
        self._received = 0
        self._write()

    def read(self, until: float) -> list[str] | None:
        """The words of the next line that has any, or None if it has not come by that `monotonic` time."""
        while True:
            while self._lines:
                if words := self._lines.popleft().decode("utf-8-sig", "replace").split():
                    return words
            self._write()
            left = until - monotonic()
            ready = self._receive(max(0, min(left, POLL_SECONDS)))
            if not self._lines:
                if self._output not in self._selector.get_map() or (not ready and self._has_exited()):
                    raise self._crash()
                if left <= 0:
                    return None

    def ask_to_quit(self) -> None:
        if self._asked_to_quit is None:
            self._asked_to_quit = monotonic()
            self.send("quit")

    def close(self, patience: float = QUIT_SECONDS) -> None:
        """Gives it so many seconds after `quit`, and then ends it and all that it started."""
        try:
            self.ask_to_quit()
            deadline = (self._asked_to_quit or 0) + patience
            with suppress(Fault):
                while self._child.poll() is None and monotonic() < deadline:
                    self._write()
                    self._receive(POLL_SECONDS / 10)  # or it could block on a full pipe
        finally:
            self.kill()

    def _has_exited(self) -> bool:
        return self._child.poll() is not None and not self._selector.select(0)

    def _write(self) -> None:
        try:
            if self._unsent:
                self._unsent = self._unsent[os.write(self._input, self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:  # reading will tell what became of it
            self._unsent = b""

    def _receive(self, seconds: float) -> bool:
        ready = self._selector.select(seconds)
        for key, _ in ready:
            data = os.read(key.fd, 65536)
            if not data:
                self._selector.unregister(key.fd)
            self._tail = (self._tail + data)[-TAIL_BYTES:]
            self._received += len(data)
            if key.fd == self._output:
                *lines, self._partial = (self._partial + data).split(b"\n")
                self._lines.extend(lines)
        if self._received > FLOOD_BYTES:
            raise Fault("flood", f"wrote more than {FLOOD_BYTES // 1_000_000} MB without an answer")
        return bool(ready)

    def _crash(self) -> Fault:
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(EXIT_SECONDS)
        while self._receive(0):
            pass
        status = self._child.returncode
        if status is None:
            return Fault("crash", "closed its output")
        if status < 0:
            return Fault("crash", f"was ended by signal {-status}")
        return Fault("crash", f"exited with status {status}")


_processes: weakref.WeakSet[Process] = weakref.WeakSet()


def kill_all() -> None:
    """Ends every child of this process, and waits until they are gone."""
    for process in list(_processes):
        process.kill()


def _kill(processes: Sequence["subprocess.Popen[bytes]"]) -> None:
    with suppress(IndexError, ProcessLookupError, PermissionError):
        os.killpg(processes[0].pid, signal.SIGKILL)
    for process in processes:
        process.kill()  # it may have left the group
        with process:  # closes its pipes, and waits for it
            pass
