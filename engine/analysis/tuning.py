"""The table `[analysis]` of a game's `ai/tuning.toml`, which `python -m bench.fit_margins GAME` fits."""

import msgspec

from ...bots.tuning import tuning
from ...cext.state import View

SEARCH_FLOOR = 0.15  # as the search has it, whose errors must also cover the worth of points


class Tuning(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """The margins are multiples of the standard errors that the search reports."""

    margin: float = 2  # of a move's figure
    loss_margin: float = 2  # of the difference of two moves, whose errors are partly shared
    lead_margin: float = 2  # of the difference of their leads in points, where the game is decided
    fading: float = 0  # the errors are divided by this power of a move's visits, to shrink as the misses do
    floor: float = SEARCH_FLOOR  # the share of an even game's margin that is left in a decided one
    phase_factors: tuple[float, ...] = ()  # of the first two margins, in each phase of the game
    rollout_nodes: int = 100  # for each decision of a rollout


def tuning_for(view: View) -> Tuning:
    """A game that is played alone has errors of another kind, and its figures in `[analysis.alone]`."""
    ruleset = view.ruleset
    fields = dict(tuning(ruleset.name).analysis)
    alone = fields.pop("alone", {})
    found = msgspec.convert(alone if ruleset.core.sides == 1 else fields, Tuning)
    factor = dict(zip(ruleset.phases, found.phase_factors, strict=False)).get(ruleset.phase(view._data), 1)
    return msgspec.structs.replace(
        found, margin=factor * found.margin, loss_margin=factor * found.loss_margin
    )
