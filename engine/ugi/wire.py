"""The protocol's text: the streams, the arguments of `go`, and `info` lines."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from threading import Lock
from typing import TYPE_CHECKING, BinaryIO

from ...cext.errors import alternatives, quoted

if TYPE_CHECKING:
    from ...bots.analysis import Analysis, Candidate

CLOCKS = [f"p{seat}{part}" for seat in range(1, 5) for part in ("time", "inc")]
AMOUNTS = ["nodes", "movetime", "turntime", "depth", *CLOCKS]
GO_WORDS = [*AMOUNTS, "infinite", "searchmoves"]
LARGEST = 10**12  # no search gets this far, and no counter overflows on it
MAX_LINE = 1_000_000  # characters
THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
NUMBER = re.compile(r"[+-]?[0-9]+(\.[0-9]*)?")


class Printer:
    """Writes whole lines at once, from any thread."""

    def __init__(self, stream: BinaryIO) -> None:
        self.stream = stream
        self.lock = Lock()
        self.is_broken = False  # nobody reads any more

    def send(self, *lines: str) -> None:
        data = "".join(" ".join(line.split()) + "\n" for line in lines).encode(errors="replace")
        with self.lock:
            try:
                self.stream.write(data)
                self.stream.flush()
            except OSError:
                self.is_broken = True


class Go:
    """The arguments of a `go`."""

    def __init__(self) -> None:
        self.amounts: dict[str, float] = {}  # by the words of AMOUNTS
        self.infinite = False
        self.only: list[str] = []
        self.mistakes: list[str] = []  # what was left out, and why


def parse_go(words: list[str]) -> Go:
    go, groups = Go(), [[""]]
    for word in words:
        if word.lower() in GO_WORDS:
            groups.append([word.lower()])
        else:
            groups[-1].append(word)
    for name, *values in groups:
        if name == "searchmoves":
            go.only += values
            continue
        go.infinite |= name == "infinite"
        if name in AMOUNTS:
            value = values.pop(0) if values else ""
            if name == "nodes" and THOUSANDS.fullmatch(value):
                go.mistakes.append(f"go nodes {value} is ambiguous: write the number without a point")
            elif NUMBER.fullmatch(value):
                go.amounts[name] = max(-LARGEST, min(float(value), LARGEST))
            else:
                go.mistakes.append(f"go {name} needs a number, not {quoted(value)}")
        if values:
            go.mistakes.append(f"go does not take {quoted(values[0])}; {alternatives('', GO_WORDS, 20)}")
    return go


def centipawns(candidate: Candidate) -> int:
    """The chance to win on the Elo scale or, where there is none, hundredths of a point."""
    if candidate.win is None:
        return round(100 * candidate.points)
    win = max(1e-5, min(candidate.win, 1 - 1e-5))
    return round(400 * math.log10(win / (1 - win)))


def info_lines(analysis: Analysis, top: int) -> Iterator[str]:
    rate = round(1000 * analysis.nodes / analysis.time_ms) if analysis.time_ms > 0 else 0
    search = (
        f"info depth {analysis.depth} seldepth {analysis.seldepth} time {round(analysis.time_ms)} "
        f"nodes {analysis.nodes} nps {rate} hashfull {analysis.hashfull}"
    )
    for rank, candidate in enumerate(analysis.candidates[:top], 1):
        win = "" if candidate.win is None else f" win {candidate.win:.4f}"
        yield (
            f"{search} multipv {rank} score cp {centipawns(candidate)} visits {candidate.visits}{win} "
            f"points {candidate.points:.2f} pv {' '.join(candidate.line)}"
        )
