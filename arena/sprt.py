"""The sequential probability ratio test, on the first entrant's mean share of the win in each deal."""

from math import log

from .plan import Sprt


def expected_share(elo: float, own_seats: int, seats: int) -> float:
    """Of all the seats of an entrant that is `elo` above each of the others."""
    weight = own_seats * 10 ** (elo / 400)
    return float(weight / (weight + seats - own_seats))


class SequentialTest:
    """The generalized SPRT: a normal likelihood, with the variance that the deals have shown so far."""

    def __init__(self, settings: Sprt, own_seats: int, seats: int) -> None:
        self.lower = log(settings.beta / (1 - settings.alpha))
        self.upper = log((1 - settings.beta) / settings.alpha)
        self.deals = 0
        self.llr = 0.0
        self.accepted: str | None = None  # H0 or H1
        self._shares = [expected_share(elo, own_seats, seats) for elo in (settings.elo0, settings.elo1)]
        self._sum = self._squares = 0.0

    def add(self, share: float) -> None:
        self.deals += 1
        self._sum += share
        self._squares += share * share
        mean = self._sum / self.deals
        # As if one more deal had been won and one lost: equal results must not give a variance of zero.
        variance = (self._squares + 1 - (self._sum + 1) ** 2 / (self.deals + 2)) / (self.deals + 1)
        null, alternative = self._shares
        self.llr = self.deals * (alternative - null) * (2 * mean - null - alternative) / (2 * variance)
        self.accepted = "H1" if self.llr >= self.upper else "H0" if self.llr <= self.lower else None
