"""Shares out a turn's time or a clock among decisions."""

from math import inf
from typing import NamedTuple

from ..cext.state import View
from ..search.search import choices_left
from .analysis import Limits

# The reserve is never planned for. It pays for pipes, and for a busy machine, which can stall for 150 ms.
RESERVE_SHARE = 0.25  # of the most that the clock has shown in this game
LEAST_RESERVE_MS, MOST_RESERVE_MS = 100, 250
PLANNING_SHARE = 0.7  # of what is left of a turn's time


class Allowance(NamedTuple):
    """Milliseconds for one decision."""

    clear: float  # after this long, stop if one move stands out
    most: float


class Timekeeper:
    """Remembers how much of the current turn's time is spent, and the clock's reserve."""

    def __init__(self) -> None:
        self._turn: tuple[int | None, int] | None = None
        self._length = 0
        self._spent = 0.0
        self._reserve: float = LEAST_RESERVE_MS

    def allowance(self, view: View, limits: Limits, choices: int) -> Allowance:
        if (view.seat, view._turn) != self._turn or view._length <= self._length:
            self._spent = 0.0
        self._turn, self._length = (view.seat, view._turn), view._length
        most = inf if limits.movetime is None else limits.movetime
        if limits.turntime is None and limits.clock is None:
            return Allowance(most, most)
        if choices == 1:
            return Allowance(0, 0)
        decisions, turns = choices_left(view, view.key)
        # The first decision of a chain gets most: its tree plans the whole chain, and is kept.
        share = 2 / (1 + decisions)
        if not view.ruleset.core.has_secrets:  # or the plan would end with the first card that is drawn
            share = max(share, PLANNING_SHARE)
        if limits.turntime is not None:
            most = min(most, (limits.turntime - self._spent) * share)
        if limits.clock is None:
            return Allowance(most, most)
        self._reserve = min(max(self._reserve, RESERVE_SHARE * limits.clock), MOST_RESERVE_MS)
        usable = limits.clock - self._reserve
        planned = max(0, usable / (turns + 2) - self._spent) * share + 0.6 * max(0, limits.increment)
        most = min(most, 1.6 * planned, usable / 3)
        return Allowance(min(most, 0.5 * planned), most)

    def spend(self, milliseconds: float) -> None:
        self._spent += milliseconds
