"""What a person's finished games add up to."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any

import msgspec

from ...bots.tuning import tuning
from ...cext.game import load
from ...cext.state import State
from .rating import Opponent, Rating, opponents

RECENT = 20  # games that show where the points are lost now
SMOOTHING = 10  # games in a running mean


class Reviewed(msgspec.Struct, frozen=True):
    accuracy: float
    points_lost: dict[str, float]  # by phase, in decisions that were doubtful or worse

    @classmethod
    def of(cls, review: Mapping[str, Any], seat: int) -> "Reviewed | None":
        """From a review's JSON. None if the seat had no choice to make."""
        summary, findings = review["players"][seat], set(review["findings"])
        lost = dict.fromkeys(summary["cost_by_phase"], 0.0)
        for each in review["decisions"]:
            if each["seat"] == seat and each["index"] in findings:
                lost[each["phase"]] += each["points_lost"]
        return None if summary["accuracy"] is None else cls(summary["accuracy"], lost)


class Result(msgspec.Struct, frozen=True, omit_defaults=True):
    """One person's part in one finished game."""

    spec: str
    finished: float  # in seconds since 1970
    share: float  # of the win
    sheet: dict[str, int]
    opponent: Opponent | None = None  # as it was rated then; only in a game that counts for the rating
    reviewed: Reviewed | None = None

    @classmethod
    def of(cls, state: State, seat: int, finished: float, opponent: Opponent | None = None) -> "Result":
        return cls(state.ruleset.spec, finished, state.win_shares[seat], state.score_sheet()[seat], opponent)

    @property
    def game(self) -> str:
        return self.spec.partition(":")[0]


def usual_spec(game: str) -> str:
    """The game for which the levels are rated: two players, and every other key at its default."""
    return load(game).spec


def ratings(game: str, results: Sequence[Result]) -> Iterator[tuple[Result, Rating]]:
    """The rating after each rated game. `results` are those of one person in this game, oldest first."""
    if levels := opponents(game):
        rating = Rating.first(levels)
        for result in results:
            if result.opponent:
                rating = rating.after(result.opponent, result.share)
                yield result, rating


def standing(game: str, results: Sequence[Result]) -> dict[str, Any] | None:
    """The rating now, and the level for an even game. None if the game's levels are not rated."""
    if not (levels := opponents(game)):
        return None
    rating = [Rating.first(levels), *(each for _, each in ratings(game, results))][-1]
    even = rating.even_opponent(levels)
    return {
        "rating": round(rating.value),
        "margin": round(rating.margin),
        "games": rating.games,
        "level": even.level,
        "chance": rating.chance(even),
    }


def progress(game: str, results: Sequence[Result], spec: str) -> dict[str, Any]:
    """The curves and tables of the games with this spec. A point of a curve starts with its time."""
    chosen = [result for result in results if result.spec == spec]
    reviewed = [(result.finished, result.reviewed) for result in chosen if result.reviewed]
    best = tuning(game).best_scores if spec == usual_spec(game) else {}
    scores = _means([result.sheet for result in chosen[-RECENT:]])
    return {
        "games": len(chosen),
        "wins": sum(result.share for result in chosen),
        "rating": [[each.finished, round(to.value), round(to.margin)] for each, to in ratings(game, chosen)],
        "accuracy": _smoothed([(when, each.accuracy) for when, each in reviewed]),
        "score": _smoothed([(result.finished, sum(result.sheet.values())) for result in chosen]),
        "bestScore": sum(best.values()) if best else None,
        "categories": [{"name": name, "own": own, "best": best.get(name)} for name, own in scores.items()],
        "phases": _means([each.points_lost for _, each in reviewed[-RECENT:]]),
        "recent": RECENT,
        "smoothing": SMOOTHING,
    }


def _means(tables: Sequence[Mapping[str, float]]) -> dict[str, float]:
    totals: Counter[str] = Counter()
    for table in tables:
        totals.update(table)
    return {name: total / len(tables) for name, total in totals.items()}


def _smoothed(points: Sequence[tuple[float, float]]) -> list[list[float]]:
    """Each time and value, with the running mean."""
    values = [value for _, value in points]
    return [
        [when, round(value, 1), round(fmean(values[max(0, end - SMOOTHING) : end]), 1)]
        for end, (when, value) in enumerate(points, 1)
    ]
