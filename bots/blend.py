"""Joins the net's opinion with that of policy rollouts, which err less and in other ways."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import sqrt

from ..search.row import Estimate, Row
from ..search.search import Search

# See rollouts.pyx.
TUNING = {"explore": 0.5, "root_explore": 1.5, "temperature": 1.4, "floor": 0.03, "blur": 0.4, "fade": 2000}
PLAYOUTS_PER_NODE = 16  # about four fifths of the time go to them
FULL_SHARE = 0.75  # their say, once they are many
FEW_PLAYOUTS = 200  # this many get half of it
DOUBT = 0.3  # about the standard deviation of one playout's worth


@dataclass(frozen=True)
class Pair:
    """The two searches, run as one."""

    guided: Search
    playouts: Search

    def run(self, count: int, seconds: float) -> int:
        made = self.guided.run(count, seconds)
        self.playouts.run(PLAYOUTS_PER_NODE * made)
        return made


def _say(playouts: int) -> float:
    return FULL_SHARE * playouts / (playouts + FEW_PLAYOUTS)


def blended(rows: list[Row], estimates: Mapping[str, Estimate], seat: int, per_lead: float) -> list[Row]:
    """The rows with their win chances averaged, best first. The lines and the points stay the net's."""
    share = _say(sum(each.playouts for each in estimates.values()))

    def mixed(row: Row) -> Row:
        if row.turn[0] not in estimates:
            return row
        other = estimates[row.turn[0]]
        pairs = zip(row.wins, other.wins, strict=True)
        wins = tuple(own + _say(other.playouts) * (theirs - own) for own, theirs in pairs)
        return row._replace(win=wins[seat], wins=wins)

    def merit(row: Row) -> float:
        own = row.win + per_lead * row.lead
        other = estimates.get(row.turn[0], Estimate(1, own, ()))
        return own + share * (other.worth - DOUBT / sqrt(other.playouts) - own)

    return [mixed(row) for row in sorted(rows, key=merit, reverse=True)]
