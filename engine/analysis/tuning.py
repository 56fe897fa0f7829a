"""What hints and reviews know of each game. docs/hints.md says how the figures are fitted."""

from dataclasses import dataclass
from typing import Any

from ...cext.ruleset import Ruleset


@dataclass(frozen=True)
class Tuning:
    margin: float = 2  # a figure's margin, in the search's standard errors
    loss_margin: float = 2  # the same for the difference of two moves, whose errors are partly shared
    rollout_nodes: int = 100  # for each decision of a rollout


def tuning_for(ruleset: Ruleset[Any]) -> Tuning:
    return Tuning()
