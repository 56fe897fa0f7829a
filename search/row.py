from typing import NamedTuple


class Row(NamedTuple):
    """What a search found about one way to play the turn. The bots' `Candidate` explains the fields."""

    turn: tuple[str, ...]
    line: tuple[str, ...]
    visits: int
    win: float
    win_error: float
    points: float
    wins: tuple[float, ...]
    lead: float = 0
