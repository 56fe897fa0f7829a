"""Where the final points come from, in games that the net plays to the end."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from ..cext.ruleset import Ruleset
from ..cext.state import State, View
from ..search.forecast import play_out
from ..search.net import Net
from .base import Bot
from .best import BestBot

# Points count for more than in the search, so that a side that is far ahead or behind still plays for them.
AIM = {"lead": 0.02, "points": 0.0}
TEMPERATURE = 0.025  # in worth: about half a point in an even game


class Source(NamedTuple):
    """A part of a side's score."""

    side: int
    category: str
    item: str = ""  # the card or the place, in words; empty for the whole category


def net_of(bot: Bot, ruleset: Ruleset[Any]) -> Net | None:
    found = bot._weights(ruleset) if isinstance(bot, BestBot) else None
    return found.net(ruleset) if found else None


def forecasts(bot: Bot, view: View, turn: Sequence[str], seed: int) -> Iterator[dict[Source, int]]:
    """The final points in one future after another. A seed gives the same deals after every turn."""
    ruleset, seeds = view.ruleset, Random(seed)
    net = net_of(bot, ruleset)
    while True:
        world = view.sample(seeds.getrandbits(64))
        for move in turn:
            world.play(move)
        data = play_out(world, net, AIM, TEMPERATURE, seeds.getrandbits(64))
        points = {Source(side, *names): value for side, *names, value in ruleset.score_items(data)}
        for side, sheet in enumerate(State(ruleset, data).score_sheet()):
            points.update((Source(side, category), value) for category, value in sheet.items())
        yield points
