"""Estimates with 95% intervals. Games on one deal are not independent, so the deal is the unit."""

from collections.abc import Sequence
from math import log, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax, stdtrit

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
ELO = 400 / log(10)  # for one unit of log-odds


class Estimate(NamedTuple):
    value: float | None = None
    interval: tuple[float, float] | None = None


def _quantile(deals: int) -> float:
    return float(stdtrit(max(deals - 1, 1), 0.975))


def _residuals(deals: Integers, values: Floats) -> Floats:
    """For each deal that occurs, the sum of its values' distances from their overall mean."""
    return np.bincount(deals, values - values.mean())[np.bincount(deals) > 0].astype(np.float64)


def mean(deals: Integers, values: Floats, upset: float = 0) -> Estimate:
    """Student's interval, with the standard error clustered by deal.

    Where the deals all went alike, it allows for one that differs by `upset`.
    """
    if not len(values):
        return Estimate()
    centre, residuals = float(values.mean()), _residuals(deals, values)
    count = len(residuals)
    if count < 2:
        return Estimate(centre)
    squares = max(float(residuals @ residuals) * count / (count - 1), upset**2)
    margin = _quantile(count) * sqrt(squares) / len(values)
    return Estimate(centre, (centre - margin, centre + margin))


def share(deals: Integers, values: Floats) -> Estimate:
    """Wilson's interval, for as many independent games as would vary as much as the deals do."""
    if not len(values):
        return Estimate()
    centre, residuals = float(values.mean()), _residuals(deals, values)
    count = len(residuals)
    games = float(count)
    if count > 1 and 0 < centre < 1:
        # Deals that all went alike do not prove that none can differ: allow for one game that does.
        squares = max(float(residuals @ residuals) * count / (count - 1), 1)
        games = max(games, centre * (1 - centre) * len(values) ** 2 / squares)
    pull = _quantile(count) ** 2 / games
    middle = (centre + pull / 2) / (1 + pull)
    margin = sqrt(pull * centre * (1 - centre) + pull**2 / 4) / (1 + pull)
    return Estimate(centre, (max(0.0, min(centre, middle - margin)), min(1.0, max(centre, middle + margin))))


def ratings(
    tables: Sequence[Sequence[int]], deals: Integers, seating: Integers, shares: Floats, anchor: int
) -> list[Estimate]:
    """Elo ratings in Luce's model, where a seat wins in proportion to 10^(rating/400).

    `seating` and `shares` have a row for each game. Each entrant also gets one drawn game, spread over its
    tables, which keeps a clean sweep finite. The intervals come from the sandwich estimator.
    """
    drawn = np.array(tables)
    count, seats = int(drawn.max()) + 1, drawn.shape[1]
    weight = 1 / np.bincount([entrant for table in tables for entrant in set(table)]).min()
    everyone = np.concatenate([seating, drawn])
    won = np.concatenate([shares, np.full(drawn.shape, weight / seats)])
    free = np.arange(count) != anchor
    strength = np.zeros(count)
    for _ in range(200):  # Newton's method, with its steps kept short
        chances = softmax(strength[everyone], axis=1)
        surprise = won - chances * won.sum(axis=1, keepdims=True)
        information = _information(everyone, chances, won.sum(axis=1))[np.ix_(free, free)]
        if np.linalg.eigvalsh(information)[0] < 1e-9:  # without luck, a bot may seem to win more than all
            return [Estimate()] * count
        inverse = np.linalg.inv(information)
        step = inverse @ np.bincount(everyone.ravel(), surprise.ravel(), count)[free]
        if np.abs(step).max() < 1e-9:
            break
        strength[free] += step / max(1, np.abs(step).max())

    numbers, deal_of_game = np.unique(deals, return_inverse=True)
    by_deal = np.zeros((len(numbers), count))
    np.add.at(by_deal, (deal_of_game[:, None], seating), surprise[: len(seating)])
    spread = by_deal.T @ by_deal * len(numbers) / max(len(numbers) - 1, 1)
    spread += _information(drawn, np.full(drawn.shape, 1 / seats), np.full(len(drawn), 2 * weight))
    margin = np.zeros(count)
    margin[free] = _quantile(len(numbers)) * np.sqrt(np.diag(inverse @ spread[np.ix_(free, free)] @ inverse))
    played = np.bincount(seating.ravel(), minlength=count) > 0
    return [
        Estimate(elo, (elo - error, elo + error)) if known and played[anchor] else Estimate()
        for elo, error, known in zip((ELO * strength).tolist(), (ELO * margin).tolist(), played, strict=True)
    ]


def _information(seating: Integers, chances: Floats, weights: Floats) -> Floats:
    """Fisher's information on the strengths of the entrants."""
    count, seats = int(seating.max()) + 1, range(seating.shape[1])
    information = np.zeros(count * count)
    for one, other in ((one, other) for one in seats for other in seats):
        terms = weights * chances[:, one] * ((one == other) - chances[:, other])
        information += np.bincount(seating[:, one] * count + seating[:, other], terms, count * count)
    return information.reshape(count, count)
