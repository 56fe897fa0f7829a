"""Turns a search's win chances into those that games between `best` bots bear out. It changes no move."""

from collections.abc import Sequence
from math import exp, log

from ..cext.state import View
from ..search.row import Row
from .tuning import Calibration, tuning


def calibration_for(view: View) -> Calibration:
    """Each number of players has the calibration of its net. A solo game has none."""
    tuned, players = tuning(view.ruleset.name), view.ruleset.core.players
    return {1: Calibration(), 2: tuned.two_players}.get(players, tuned.more_players)


def calibrated(rows: Sequence[Row], view: View, calibration: Calibration) -> list[Row]:
    """All rows lose the same log-odds, so they keep their order. A result that is certain stays as it is."""
    if calibration == Calibration():
        return list(rows)
    ruleset, seat = view.ruleset, view.seat or 0
    optimism = dict(zip(ruleset.phases, calibration.optimism, strict=False)).get(ruleset.phase(view._data), 0)
    optimism *= log(2 + max(row.visits for row in rows)) ** calibration.growth

    def corrected(row: Row) -> Row:
        parts = [win**calibration.sharpness for win in row.wins]
        parts[seat] *= exp(-optimism)
        wins = tuple(part / sum(parts) for part in parts)
        return row._replace(win=wins[seat], wins=wins)

    return [corrected(row) if row.win_error and any(row.wins) else row for row in rows]
