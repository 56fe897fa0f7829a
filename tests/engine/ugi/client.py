"""A client of the real engine process, for tests and benchmarks."""

import subprocess
import sys
from pathlib import Path
from queue import Queue
from threading import Thread

PROGRAM = str(Path(sys.executable).with_name("kibitz-ugi"))
PATIENCE = 60  # seconds


def transcript(script, command=(PROGRAM,)):
    """All lines that the engine prints for this whole input. It must exit with 0, and without a warning."""
    data = script.encode() if isinstance(script, str) else script
    done = subprocess.run(command, input=data, capture_output=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode().splitlines()


def answers(lines):
    return [line for line in lines if not line.startswith("info ")]


def errors(lines):
    return [line for line in lines if line.startswith("info string error ")]


def infos(lines):
    """The fields of each `info` line of a search."""
    found = []
    for line in lines:
        if line.startswith("info depth"):
            head, _, pv = line.replace("score cp", "cp").partition(" pv ")
            words = head.split()[1:]
            found.append(dict(zip(words[::2], map(float, words[1::2]), strict=True)) | {"pv": pv.split()})
    return found


class Client:
    """A conversation in which the input stays open, so that only flushed lines arrive."""

    def __init__(self):
        self.process = subprocess.Popen(PROGRAM, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.lines = Queue()
        self.reader = Thread(target=self._read, daemon=True)
        self.reader.start()

    def _read(self):
        for line in self.process.stdout:
            self.lines.put(line.rstrip("\n"))

    def send(self, *lines):
        self.process.stdin.write("".join(line + "\n" for line in lines))
        self.process.stdin.flush()

    def until(self, start):
        """The lines up to and including the next that starts so."""
        lines = [self.lines.get(timeout=PATIENCE)]
        while not lines[-1].startswith(start):
            lines.append(self.lines.get(timeout=PATIENCE))
        return lines

    def query(self, *lines):
        """The response to the last line, which is a query without its first word."""
        self.send(*lines[:-1], f"query {lines[-1]}")
        return self.until("response")[-1].removeprefix("response").strip()

    def search(self, *lines):
        """All that is printed up to the `bestmove` that these lines ask for."""
        self.send(*lines)
        return self.until("bestmove")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.reader.join()
        self.process.stdin.close()
        self.process.stdout.close()
