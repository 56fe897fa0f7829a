"""Corrects the win chances of the guided search. The constants are fitted with bench/calibration.py."""

from typing import Any

from ..cext.ruleset import Ruleset
from ..search.row import Row

# The net learned the chances of play without a search, which throws away more leads than `best` does.
# So each side's chance is raised to this power.
SHARPNESS = {"white-castle": 1.2, "coney": 1.17}
# Where cards are hidden the search plans the mover's turns and gives the others the net's first choice, so it
# overrates the mover. Its odds of winning are first scaled by this, as fitted in Coney.
HIDDEN_ODDS = 0.78


def calibrated(row: Row, ruleset: Ruleset[Any], seat: int) -> Row:
    power, odds = SHARPNESS.get(ruleset.name, 1), HIDDEN_ODDS if ruleset.core.has_secrets else 1
    if power == odds == 1:
        return row
    rival = [max(0, 1 - sum(row.wins))] * (ruleset.core.sides - len(row.wins))
    parts = [(win * (odds if side == seat else 1)) ** power for side, win in enumerate([*row.wins, *rival])]
    wins = tuple(part / (sum(parts) or 1) for part in parts[: len(row.wins)])
    return row._replace(win=wins[seat], wins=wins)
