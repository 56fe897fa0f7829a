"""Holds a turn against the best one. It is given a view, and so knows only what the player may know."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from threading import Event

from ...bots.base import Bot
from ...cext.state import View
from ..analysis.hints import Hint, analyse, futures_for
from ..analysis.reasons import Reason, compare, in_a_sentence, reasons

NODES = 12_000
REASONS_PART = 8  # reasons get the futures of a hint with one in this many of the nodes


@dataclass(frozen=True)
class Judge:
    """It counts nodes, so the same turn always gets the same verdict."""

    bot: Bot
    nodes: int = NODES
    stop: Event = field(default_factory=Event)

    def rank(self, view: View, turn: Sequence[str] = (), share: float = 1, seed: int = 0) -> Hint:
        nodes = max(1, round(share * self.nodes))
        return analyse(
            view, self.bot, nodes=nodes, top=1, move=turn, seed=seed, explain=False, stop=self.stop
        )

    def reasons(self, view: View, best: Sequence[str], other: Sequence[str]) -> tuple[Reason, ...]:
        """Where in the final score the other turn surely differs from the best."""
        if len(view.ruleset.categories) == 1:
            return ()
        futures = futures_for(self.nodes // REASONS_PART)
        (differences,) = compare(self.bot, view, [best, other], seed=0, futures=futures, stop=self.stop)
        return reasons(differences, view)

    def reason(self, view: View, hint: Hint) -> str:
        """What is wrong with the turn that the hint was asked about, as a phrase without a subject."""
        best, asked = hint.best, hint.asked
        assert asked is not None
        if found := in_a_sentence(self.reasons(view, best.turn, asked.turn)):
            return found
        if best.win is None or asked.win is None or asked.by_points:
            return f"loses {asked.points_lost:.1f} points in all"
        return f"lowers the win chance from {best.win:.0%} to {asked.win:.0%}"
