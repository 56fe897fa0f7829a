"""What a move gives up against the best one, how sure that is, and the grade for it."""

from dataclasses import dataclass
from math import hypot

from ...bots.analysis import Candidate
from .tuning import SEARCH_FLOOR, Tuning

GRADES = ("best", "good", "doubtful", "mistake", "blunder")
BEST, GOOD, DOUBTFUL, MISTAKE, BLUNDER = GRADES
THRESHOLDS = (0.005, 0.03, 0.07, 0.15)  # the losses of win chance at which each worse grade starts
POINT = 0.03  # the win chance that one point counts as, where moves are judged by points
LEAD = 0.006  # what a point of lead counts as beside the win chance, when moves are ranked
DECIDED = 0.05  # a game is as good as decided when the win chance is this near to none or all
CLOSE = 0.01  # estimates that are nearer than this are a toss-up, however many simulations agree


def worth(candidate: Candidate) -> float:
    """The figure that stands for a candidate: its win chance, or its points where there is no opponent."""
    return candidate.points if candidate.win is None else candidate.win


def merit(candidate: Candidate) -> float:
    """What candidates are ranked by, in win chance."""
    return POINT * candidate.points if candidate.win is None else candidate.win + LEAD * candidate.lead


def error(candidate: Candidate, tuning: Tuning) -> float:
    """The standard error of `worth`, before it is scaled."""
    if candidate.win is None:
        return _faded(candidate, tuning)
    return _faded(candidate, tuning) * _openness(candidate.win, tuning.floor) / _openness(candidate.win)


def margin_of(candidate: Candidate, tuning: Tuning) -> float:
    return tuning.margin * error(candidate, tuning)


def lead_error(candidate: Candidate, tuning: Tuning) -> float:
    """The error in points does not shrink in a decided game."""
    return _faded(candidate, tuning) / _openness(candidate.win or 0) / POINT


def _faded(candidate: Candidate, tuning: Tuning) -> float:
    return float(candidate.win_error / (1 + candidate.visits) ** tuning.fading)


def _openness(win: float, floor: float = SEARCH_FLOOR) -> float:
    """1 in an even game and `floor` in a decided one, as in `usual_error` of net.pxd."""
    return floor + 4 * (1 - floor) * win * (1 - win)


@dataclass(frozen=True)
class Loss:
    """A move against the best one."""

    worth: float  # win chance, or points where there is no opponent
    margin: float  # what the search's errors alone could make of `worth`
    points: float  # of lead over the others, or of score where there is no opponent
    by_points: bool  # the points decide the grade
    cost: float  # what decides the grade, in win chance
    noise: float  # the margin of `cost`

    @classmethod
    def of(cls, other: Candidate, best: Candidate, tuning: Tuning) -> "Loss":
        lost = max(0.0, worth(best) - worth(other))
        margin = (other is not best) * tuning.loss_margin * hypot(error(best, tuning), error(other, tuning))
        if best.win is None or other.win is None:
            return cls(lost, margin, lost, True, POINT * lost, POINT * margin)
        points = max(0.0, best.lead - other.lead)
        is_decided = max(best.win, other.win) < DECIDED or min(best.win, other.win) > 1 - DECIDED
        if is_decided and POINT * points > lost:
            noise = POINT * tuning.lead_margin * hypot(lead_error(best, tuning), lead_error(other, tuning))
            return cls(lost, margin, points, True, POINT * points, noise)
        return cls(lost, margin, points, False, lost, margin)

    @property
    def grade(self) -> str:
        """A loss within the noise is at worst good. A mistake must stay doubtful without the noise."""
        rank = sum(self.cost >= threshold for threshold in THRESHOLDS)
        if self.cost < self.noise:
            return GRADES[min(rank, 1)]
        return GRADES[min(rank, 2) if self.cost - self.noise < THRESHOLDS[1] else rank]

    @property
    def is_close(self) -> bool:
        return self.cost < (max(CLOSE, self.noise) if self.noise else 1e-5)

    @property
    def text(self) -> str:
        return f"{self.points:.1f} pts" if self.by_points else f"{self.worth:.1%}"
