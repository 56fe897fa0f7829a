"""A bot with set opinions, for the tests of hints and reviews."""

from kibitz.bots.analysis import Analysis, Candidate
from kibitz.bots.base import Bot


class Scripted(Bot):
    """Gives connect four's first columns these win chances and leads, and notes what it is asked.

    `alone` holds what a search of one move finds instead, and `later` the chances after a new seed.
    """

    def __init__(self, wins, error=0.0, *, leads=(), alone=None, later=None):
        super().__init__()
        self.wins, self.error, self.alone, self.later = wins, error, alone or {}, later
        self.leads = dict(zip("1234567", leads, strict=False))
        self.asked = []

    def _analyse(self, request, moves):
        self.asked.append((tuple(request.only), request.limits.nodes))
        wins = dict(zip("1234567", self.later if self.later and self._seed % 2 else self.wins, strict=False))
        wins |= self.alone if request.only else {}
        ranked = sorted((move for move in moves if move in wins), key=wins.get, reverse=True)
        found = (
            Candidate((m,), (m, "7", "6"), 9, wins[m], self.error, lead=self.leads.get(m, 0)) for m in ranked
        )
        return Analysis(tuple(found), request.limits.nodes or 1)
