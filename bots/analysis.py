"""What a bot is asked, and what it answers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """When a search ends: at the first limit that it reaches. Zero or less means at once."""

    nodes: int | None = None  # new simulations for this decision
    movetime: float | None = None  # ms for this decision
    turntime: float | None = None  # ms for the whole turn
    clock: float | None = None  # ms left on the mover's clock
    increment: float = 0  # ms that the clock gains with each decision
    depth: int | None = None  # length of the main line
    infinite: bool = False  # only a stop ends it

    @property
    def is_set(self) -> bool:
        amounts = (self.nodes, self.movetime, self.turntime, self.clock, self.depth)
        return self.infinite or any(amount is not None for amount in amounts)


@dataclass(frozen=True)
class Candidate:
    """One way to play the turn, with the mover's prospects after it."""

    turn: tuple[str, ...]  # the mover's tokens up to the turn's end or the first reveal
    line: tuple[str, ...]  # the expected moves of all seats, up to the first chance event
    visits: int = 0
    win: float | None = None  # expected share of the win; None if there is no opponent or no estimate
    win_error: float = 0  # standard error of `win`, or of `points` where there is no `win`
    points: float = 0  # expected final score
    wins: tuple[float, ...] = ()  # every seat's expected share of the win, if known: a review's luck needs it
    lead: float = 0  # expected points above the others' mean, from a net or the solver

    @property
    def move(self) -> str:
        return self.turn[0]


@dataclass(frozen=True)
class Analysis:
    candidates: tuple[Candidate, ...]  # at least one; the bot plays the first
    nodes: int = 0
    time_ms: float = 0
    exact: bool = False  # the values are the true ones
    depth: int = 1  # length of the main line
    seldepth: int = 1  # length of the longest line
    hashfull: int = 0  # thousandths of the search memory in use

    @property
    def move(self) -> str:
        return self.candidates[0].move
