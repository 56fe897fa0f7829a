"""The luck of a game, as the log keeps it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..cext.ruleset import Ruleset
from ..cext.state import State

if TYPE_CHECKING:
    from ..search.net import Net

LUCK_UNIT = 12_000  # to a whole win or a point: whole numbers add up alike in any order


def luck_net(ruleset: Ruleset[Any]) -> "Net | None":
    """The built-in net, if the game has one."""
    from ..bots.weights import shipped

    found = None if ruleset.is_reference else shipped(ruleset)
    return found.net(ruleset) if found else None


def luck_of(start: State, moves: Sequence[str], net: "Net", seed: int) -> list[tuple[int, int]]:
    """By seat: in the win, and in points."""
    from ..search.luck import luck

    wins, points = luck(start, moves, net, seed)
    return [(round(LUCK_UNIT * win), round(LUCK_UNIT * each)) for win, each in zip(wins, points, strict=True)]
