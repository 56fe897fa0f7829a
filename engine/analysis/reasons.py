"""Why one turn is better than another: the parts of the final score in which they surely differ."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import inf, sqrt
from threading import Event
from time import perf_counter

from ...bots.base import Bot
from ...bots.forecast import Source, forecasts
from ...cext.ruleset import seat_name
from ...cext.state import View

FEWEST = 12  # futures, below which a spread says too little
SURE = 3.2  # standard errors. Dozens of parts are compared at once, so two would let chance name some
NOTABLE = 0.5  # points
MOST = 3  # cards, places or categories that are named for one move
LESSER_SHARE = 3  # the turns after the first two are played in one of this many futures


@dataclass(frozen=True)
class Reason:
    """A difference in expected final points: after one turn, less after another."""

    side: int  # whose points: a seat, or the solo rival after the seats
    category: str  # of the score sheet
    item: str  # the card or the place that is at stake, in words; empty for the whole category
    points: float
    margin: float
    text: str  # such as "loses 2.1 on the daisy desire"


class Differences:
    """The sums of one turn's final points less another's, over futures that they share."""

    def __init__(self) -> None:
        self.count = 0
        self._sums: dict[Source, int] = defaultdict(int)
        self._squares: dict[Source, int] = defaultdict(int)

    def add(self, ours: dict[Source, int], theirs: dict[Source, int]) -> None:
        self.count += 1
        for source in ours.keys() | theirs.keys():
            if difference := ours.get(source, 0) - theirs.get(source, 0):
                self._sums[source] += difference
                self._squares[source] += difference * difference

    def mean(self, source: Source) -> float:
        return self._sums.get(source, 0) / self.count

    def margin(self, source: Source) -> float:
        variance = max(0.0, self._squares[source] - self.count * self.mean(source) ** 2) / (self.count - 1)
        return SURE * (1 + SURE / self.count) * sqrt(variance / self.count)  # widened as Student's t is

    def sure(self) -> list[Source]:
        """The parts that differ by more than their noise. A category gives way to its own items."""
        if self.count < FEWEST:
            return []
        found = [each for each in self._sums if abs(self.mean(each)) >= max(NOTABLE, self.margin(each))]
        itemized = {(each.side, each.category, self.mean(each) > 0) for each in found if each.item}
        whole = [each for each in found if (each.side, each.category, self.mean(each) > 0) not in itemized]
        return sorted([*whole, *(each for each in found if each.item)])


def compare(
    bot: Bot,
    view: View,
    turns: Sequence[Sequence[str]],
    *,
    seed: int,
    futures: float = inf,
    movetime: float = inf,
    stop: Event,
) -> list[Differences]:
    """Each later turn against the first, over so many futures or for so many ms."""
    deadline = perf_counter() + movetime / 1000
    first, *others = (forecasts(bot, view, turn, seed) for turn in turns)
    found = [Differences() for _ in others]
    lesser_end, played = deadline - movetime / 2000 if movetime < inf else inf, 0
    while played < futures and not stop.is_set() and (perf_counter() < deadline or played < FEWEST):
        has_all = played < FEWEST or (played < futures / LESSER_SHARE and perf_counter() < lesser_end)
        theirs, played = next(first), played + 1
        for differences, other in zip(found, others if has_all else others[:1], strict=False):
            differences.add(next(other), theirs)
    return found


def reasons(differences: Differences, view: View, for_best: bool = False) -> tuple[Reason, ...]:
    """Those of the worse turn against the best, or the other way round. What speaks for the best is first."""

    def harm(source: Source) -> float:
        return differences.mean(source) * (-1 if source.side == view.seat else 1)

    ranked = sorted(differences.sure(), key=lambda source: -abs(harm(source)))
    leading = [source for source in ranked if harm(source) > 0][:1]
    if not leading:  # the rest alone would argue against the ranking
        return ()
    first: dict[tuple[str, str], Source] = {}  # for each stake, the side for which it matters most
    for source in [*leading, *ranked]:
        first.setdefault(source[1:], source)
    stakes = sorted(list(first)[:MOST], key=lambda stake: harm(first[stake]) < 0)
    named = sorted(
        (source for source in ranked if source[1:] in stakes),
        key=lambda source: (stakes.index(source[1:]), source.side != view.seat),
    )
    found = []
    for source in named:
        points = differences.mean(source) * (-1 if for_best else 1)
        found.append(Reason(*source, points, differences.margin(source), _words(source, points, view)))
    return tuple(found)


def in_a_sentence(found: Sequence[Reason]) -> str:
    """A stake that matters to several sides is named once."""
    phrases = []
    for (category, item), group in groupby(found, lambda reason: (reason.category, reason.item)):
        first, *others = (reason.text for reason in group)
        phrases.append(
            ", and ".join([first, *(each.replace(f"on {item or category}", "there") for each in others)])
        )
    return "; ".join(phrases)


def _words(source: Source, points: float, view: View) -> str:
    what = f"{abs(points):.1f} on {source.item or source.category}"
    if source.side == view.seat:
        return f"{'gains' if points > 0 else 'loses'} {what}"
    other = seat_name(source.side) if source.side < view.players else "the rival"
    return f"lets {other} gain {what}" if points > 0 else f"makes {other} lose {what}"
