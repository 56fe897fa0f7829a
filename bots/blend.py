"""A second opinion from playouts, for tables at which the net alone is no better than they are."""

from dataclasses import dataclass
from typing import Any

from ..cext.ruleset import Ruleset
from ..search.row import Row
from ..search.search import Search

PLAYOUTS_PER_NODE = 16  # about equal time for the two searches
FEW_PLAYOUTS = 200  # this many get half of their full say


def wants_playouts(ruleset: Ruleset[Any]) -> bool:
    return ruleset.name == "floriferous" and ruleset.core.players > 2


@dataclass(frozen=True)
class Pair:
    """One thread's work in both searches."""

    guided: Search
    playouts: Search

    def run(self, count: int) -> None:
        self.guided.run(count)
        self.playouts.run(PLAYOUTS_PER_NODE * count)


def blended(rows: list[Row], playout_rows: list[Row], per_lead: float) -> list[Row]:
    """The rows with their win chances averaged, best first. The points stay the net's."""
    others = {row.turn[0]: row for row in playout_rows}
    playouts = sum(row.visits for row in playout_rows)
    share = 0.5 * playouts / (playouts + FEW_PLAYOUTS)

    def mixed(row: Row) -> Row:
        other = others[row.turn[0]]
        if not other.wins:  # no playout has tried this move
            return row
        wins = tuple(own + share * (theirs - own) for own, theirs in zip(row.wins, other.wins, strict=True))
        return row._replace(win=row.win + share * (other.win - row.win), wins=wins)

    def merit(row: Row) -> float:
        return row.win + (1 - share) * per_lead * row.lead - 0.5 * share * others[row.turn[0]].win_error

    return sorted(map(mixed, rows), key=merit, reverse=True)
