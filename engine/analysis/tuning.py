"""The table `[analysis]` of a game's `ai/tuning.toml`. `python -m bench.fit_advice GAME` fits its margins."""

from typing import Any

import msgspec

from ...bots.tuning import tuning
from ...cext.ruleset import Ruleset


class Tuning(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """The margins are multiples of the standard errors that the search reports."""

    margin: float = 2  # of a move's figure
    loss_margin: float = 2  # of the difference of two moves, whose errors are partly shared
    lead_margin: float = 2  # of the difference of their leads in points, where the game is decided
    fading: float = 0  # the errors are divided by this power of a move's visits, to shrink as the misses do
    rollout_nodes: int = 100  # for each decision of a rollout


def tuning_for(ruleset: Ruleset[Any]) -> Tuning:
    """A game that is played alone has errors of another kind, and its figures in `[analysis.alone]`."""
    fields = dict(tuning(ruleset.name).analysis)
    alone = fields.pop("alone", {})
    return msgspec.convert(alone if ruleset.core.sides == 1 else fields, Tuning)
