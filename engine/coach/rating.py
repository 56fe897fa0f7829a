"""A person's rating against the levels, by Glickman's Glicko with each game as a rating period."""

from dataclasses import dataclass
from math import exp, hypot, log, pi, sqrt
from typing import NamedTuple

from ...bots.tuning import tuning

Q = log(10) / 400
SURE = 1.96  # standard deviations in a margin, which is at 95%
DRIFT = 12  # the standard deviation of a person's change from one game to the next
FIRST_LEVEL = 3  # a newcomer is taken to be as strong as this level,
FIRST_SPREAD = 0.4  # with a standard deviation of this share of the way from level 1 to level 8


class Opponent(NamedTuple):
    level: int
    rating: int
    margin: int


def opponents(game: str) -> list[Opponent]:
    """The levels, if they have been rated."""
    levels = enumerate(tuning(game).levels, 1)
    return [Opponent(number, level.rating, level.margin) for number, level in levels if level.rating]


@dataclass(frozen=True)
class Rating:
    value: float
    deviation: float
    shared: float = (
        0  # the part of the levels' own margins that it inherits, which no number of games removes
    )
    games: int = 0

    @classmethod
    def first(cls, levels: list[Opponent]) -> "Rating":
        return cls(levels[FIRST_LEVEL - 1].rating, FIRST_SPREAD * (levels[-1].rating - levels[0].rating))

    @property
    def margin(self) -> float:
        return hypot(SURE * self.deviation, self.shared)

    def chance(self, opponent: Opponent) -> float:
        """The expected share of the win."""
        return 1 / (1 + exp(-Q * _weight(opponent) * (self.value - opponent.rating)))

    def after(self, opponent: Opponent, share: float) -> "Rating":
        """`share` is 1 for a win, and 0.5 for one that is shared."""
        chance, weight, before = self.chance(opponent), Q * _weight(opponent), self.deviation**2 + DRIFT**2
        variance = 1 / (1 / before + weight**2 * chance * (1 - chance))
        kept = variance / before
        return Rating(
            self.value + variance * weight * (share - chance),
            sqrt(variance),
            kept * self.shared + (1 - kept) * opponent.margin,
            self.games + 1,
        )

    def even_opponent(self, levels: list[Opponent]) -> Opponent:
        return min(levels, key=lambda each: abs(each.rating - self.value))


def _weight(opponent: Opponent) -> float:
    """Glicko's g: a game counts for less, the less sure the opponent's rating is."""
    return 1 / sqrt(1 + 3 * (Q * opponent.margin / SURE / pi) ** 2)
