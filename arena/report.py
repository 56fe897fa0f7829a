"""The figures of a tournament. They depend on which games are finished, never on their order."""

from itertools import permutations

import numpy as np
from msgspec import Struct

from . import stats
from .luck import LUCK_UNIT
from .referee import WHOLE_WIN
from .tally import NO_FORFEIT, Tally

FORMAT = 1
Interval = tuple[float, float] | None


class Part(Struct):
    """The games in one seat."""

    games: int
    win_share: float | None
    win_share_ci: Interval
    mean_score: float | None
    mean_score_ci: Interval


class Category(Struct):
    """A line of the score sheet."""

    name: str
    points: float | None
    points_ci: Interval
    lead: float | None  # over the other entrants in the same game or, in a solo game, over the anchor
    lead_ci: Interval


class Adjusted(Struct):
    """The figures with each game's luck taken out."""

    win_share: float | None
    win_share_ci: Interval
    mean_score: float | None
    mean_score_ci: Interval
    elo: float | None
    elo_ci: Interval
    score_lead: float | None
    score_lead_ci: Interval


class Standing(Struct, kw_only=True):
    name: str
    spec: str
    games: int
    win_share: float | None
    win_share_ci: Interval
    mean_score: float | None
    mean_score_ci: Interval
    forfeits: int
    elo: float | None
    elo_ci: Interval
    score_lead: float | None  # over the anchor, deal by deal
    score_lead_ci: Interval
    seats: list[Part]
    categories: list[Category]
    adjusted: Adjusted | None = None


class FirstForfeit(Struct):
    name: str
    game: int
    kind: str
    reason: str
    output: str


class Verdict(Struct):
    elo0: float
    elo1: float
    alpha: float
    beta: float
    llr: float
    lower: float
    upper: float
    accepted: str | None
    adjusted: bool


class Report(Struct, kw_only=True):
    format: int = FORMAT
    game: str
    title: str
    stand_in: str
    cards: str
    seed: int | None
    openings: int  # how many positions the games start from; 0 for the beginning
    games: int
    planned: int
    finished: bool
    anchor: str
    bots: list[Standing]
    seats: list[Part]
    cross_table: list[list[float | None]]
    forfeits: list[FirstForfeit]
    sprt: Verdict | None


class _Games:
    """The games that count, in order. The arrays have a row for each game and a column for each seat."""

    def __init__(self, tally: Tally) -> None:
        seats = tally.schedule.seats
        rows = np.array(tally.rows, np.int64).reshape(-1, 2 + 3 * seats)
        order = rows[:, 0].argsort()[: (rows[:, 0] < tally.end).sum()]
        self.categories = tally.manifest.categories
        self.points = np.array(tally.points, np.int32).reshape(len(rows), seats, len(self.categories))[order]
        self.has_points = np.array(tally.has_points, bool)[order, None]
        luck = np.array(tally.luck, np.int32).reshape(len(rows), seats, 2)[order] / LUCK_UNIT
        rows = rows[order]
        self.has_winner = tally.manifest.has_winner
        self.seating, twelfths, scores = np.split(rows[:, 2:], 3, axis=1)
        self.shares, self.scores = twelfths / WHOLE_WIN, scores.astype(np.float64)
        self.adjusted_shares, self.adjusted_scores = self.shares - luck[:, :, 0], self.scores - luck[:, :, 1]
        self.seat = np.broadcast_to(np.arange(seats), self.seating.shape)
        # Deals are numbered without gaps, since arrays are indexed by them.
        _, deals = np.unique(rows[:, 0] // tally.schedule.games_per_deal, return_inverse=True)
        self.deals = np.broadcast_to(deals[:, None], self.seating.shape)
        self.forfeited = rows[:, 1:2] == self.seat
        self.played_out = rows[:, 1:2] == NO_FORFEIT

    def part(self, chosen: np.ndarray) -> Part:
        share = stats.share(self.deals[chosen], self.shares[chosen]) if self.has_winner else stats.Estimate()
        scored = chosen & self.played_out
        return Part(int(chosen.sum()), *share, *stats.mean(self.deals[scored], self.scores[scored]))

    def ratings(self, tally: Tally, shares: np.ndarray, anchor: int) -> list[stats.Estimate]:
        if tally.manifest.seats == 1:
            return [stats.Estimate()] * len(tally.manifest.plan.bots)
        return stats.ratings(tally.schedule.tables, self.deals[:, 0], self.seating, shares, anchor)

    def adjusted(self, entrant: int, anchor: int, elo: stats.Estimate) -> Adjusted:
        chosen = self.seating == entrant
        won, scored = chosen & self.has_winner, chosen & self.played_out
        return Adjusted(
            *stats.mean(self.deals[won], self.adjusted_shares[won], upset=1),
            *stats.mean(self.deals[scored], self.adjusted_scores[scored]),
            *elo,
            *self.lead(self.adjusted_scores, self.played_out, entrant, anchor),
        )

    def by_seat(self, chosen: np.ndarray) -> list[Part]:
        return [self.part(chosen & (self.seat == seat)) for seat in range(self.seat.shape[1])]

    def by_category(self, entrant: int, anchor: int) -> list[Category]:
        own, others = (
            (seated & self.has_points) for seated in (self.seating == entrant, self.seating != entrant)
        )
        found = []
        for number, name in enumerate(self.categories):
            points = self.points[:, :, number].astype(np.float64)
            if self.seat.shape[1] == 1:
                lead = self.lead(points, self.has_points, entrant, anchor)
            else:
                theirs = (points * others).sum(axis=1) / np.maximum(others.sum(axis=1), 1)
                lead = stats.mean(self.deals[own], (points - theirs[:, None])[own])
            found.append(Category(name, *stats.mean(self.deals[own], points[own]), *lead))
        return found

    def lead(self, scores: np.ndarray, known: np.ndarray, entrant: int, anchor: int) -> stats.Estimate:
        """Over the anchor, deal by deal."""
        size = int(self.deals.max(initial=0)) + 1
        masks = [(self.seating == each) & known for each in (entrant, anchor)]
        sums = np.array([np.bincount(self.deals[mask], scores[mask], size) for mask in masks])
        counts = np.array([np.bincount(self.deals[mask], minlength=size) for mask in masks])
        shared = np.flatnonzero(counts.all(axis=0))
        own, other = sums[:, shared] / counts[:, shared]
        return stats.mean(shared, own - other)

    def cross_table(self, count: int) -> list[list[float | None]]:
        """How often the row finished ahead of the column: by the win, then by score. A tie is a half."""
        ahead, met = np.zeros((2, count, count))
        for one, other in permutations(range(self.seat.shape[1]), 2):
            by_win, by_score = (np.sign(each[:, one] - each[:, other]) for each in (self.shares, self.scores))
            pairs = (self.seating[:, one], self.seating[:, other])
            np.add.at(ahead, pairs, (1 + np.where(by_win, by_win, by_score)) / 2)
            np.add.at(met, pairs, pairs[0] != pairs[1])
        return [
            [
                float(ahead[row, column] / met[row, column]) if met[row, column] else None
                for column in range(count)
            ]
            for row in range(count)
        ]


def make_report(tally: Tally, anchor: str | None = None) -> Report:
    """The anchor is the entrant whose rating is zero: by default the plan's, or else its last."""
    manifest, plan, games = tally.manifest, tally.manifest.plan, _Games(tally)
    zero = plan.find(anchor or plan.anchor or plan.names[-1])
    ratings = games.ratings(tally, games.shares, zero)
    bots = [_standing(tally, games, entrant, zero, elo) for entrant, elo in enumerate(ratings)]
    if tally.has_luck:
        for entrant, elo in enumerate(games.ratings(tally, games.adjusted_shares, zero)):
            bots[entrant].adjusted = games.adjusted(entrant, zero, elo)
    return Report(
        game=plan.game,
        title=manifest.title,
        stand_in=manifest.stand_in,
        cards=manifest.cards,
        seed=plan.seed,
        openings=len(manifest.openings),
        games=len(games.seating),
        planned=tally.schedule.total,
        finished=tally.is_finished,
        anchor=plan.names[zero],
        bots=bots,
        seats=games.by_seat(games.seating >= 0),
        cross_table=games.cross_table(len(plan.bots)),
        forfeits=[
            FirstForfeit(plan.names[entrant], index + 1, kind, forfeit.reason, forfeit.output)
            for (entrant, kind), (index, forfeit) in sorted(tally.first_forfeits.items())
            if index < tally.end
        ],
        sprt=verdict(tally),
    )


def _standing(tally: Tally, games: _Games, entrant: int, anchor: int, elo: stats.Estimate) -> Standing:
    chosen = games.seating == entrant
    whole, lead = games.part(chosen), games.lead(games.scores, games.played_out, entrant, anchor)
    return Standing(
        name=tally.manifest.plan.bots[entrant].name,
        spec=tally.manifest.plan.bots[entrant].bot,
        games=whole.games,
        win_share=whole.win_share,
        win_share_ci=whole.win_share_ci,
        mean_score=whole.mean_score,
        mean_score_ci=whole.mean_score_ci,
        forfeits=int((chosen & games.forfeited).sum()),
        elo=elo.value,
        elo_ci=elo.interval,
        score_lead=lead.value,
        score_lead_ci=lead.interval,
        seats=games.by_seat(chosen),
        categories=games.by_category(entrant, anchor),
    )


def verdict(tally: Tally) -> Verdict | None:
    test, sprt = tally.test, tally.manifest.plan.sprt
    if not test or not sprt:
        return None
    return Verdict(
        sprt.elo0,
        sprt.elo1,
        sprt.alpha,
        sprt.beta,
        test.llr,
        test.lower,
        test.upper,
        test.accepted,
        sprt.adjusted,
    )
