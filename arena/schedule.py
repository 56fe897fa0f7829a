"""Who sits where in which game. Games are numbered by deal, then by table, then by rotation."""

import hashlib
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, permutations
from math import comb
from typing import NamedTuple

from ..cext.errors import KibitzError
from .plan import Plan

MAX_TABLES = 100_000
Table = tuple[int, ...]  # entrants, by their place in the plan


class Pairing(NamedTuple):
    deal: int
    table: int
    rotation: int
    seating: Table  # the entrant in each seat


class Schedule:
    def __init__(self, plan: Plan, seats: int) -> None:
        self.plan = plan
        self.seats = seats
        self.tables = _tables(plan, seats)
        self.deals = -(-plan.games // seats)
        self.games_per_deal = len(self.tables) * seats
        self.total = self.deals * self.games_per_deal
        # Rotation alone would keep each bot behind the same neighbour, so that order changes with the deal.
        self._orders = [(0, *rest) for rest in permutations(range(1, seats))]
        if plan.sprt and (seats == 1 or len(self.tables) > 1):
            raise KibitzError("an SPRT needs a single table of two or more seats")

    def pairing(self, index: int) -> Pairing:
        deal, rest = divmod(index, self.games_per_deal)
        table, rotation = divmod(rest, self.seats)
        circle = [self.tables[table][place] for place in self._orders[deal % len(self._orders)]]
        return Pairing(deal, table, rotation, tuple(circle[rotation:] + circle[:rotation]))

    def in_blocks(self, size: int) -> Iterator[int]:
        """Every game, with each table playing so many deals in a row."""
        for first in range(0, self.deals, size):
            for table in range(len(self.tables)):
                for deal in range(first, min(first + size, self.deals)):
                    yield from range(self.index(deal, table, 0), self.index(deal, table, self.seats))

    def index(self, deal: int, table: int, rotation: int) -> int:
        return deal * self.games_per_deal + table * self.seats + rotation

    def names(self, table: Table) -> tuple[str, ...]:
        return tuple(self.plan.bots[entrant].name for entrant in table)

    def named_tables(self) -> set[tuple[str, ...]]:
        return set(map(self.names, self.tables))

    def deal_seed(self, deal: int) -> int:
        return _hashed(f"deal {self.plan.seed} {deal}")

    def hidden_seed(self, deal: int) -> int:
        """For the cards that an opening leaves masked."""
        return _hashed(f"hidden {self.plan.seed} {deal}")

    def luck_seed(self, deal: int) -> int:
        return _hashed(f"luck {self.plan.seed} {deal}")

    def bot_seed(self, pairing: Pairing, seat: int) -> int:
        """Tells nothing about the deal, and stays the same when entrants are added."""
        return _hashed(f"bot {self.plan.seed} {pairing.deal} {pairing.rotation} {seat}") >> 1


def _hashed(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), "little")


def _tables(plan: Plan, seats: int) -> list[Table]:
    entrants = range(len(plan.bots))
    if seats == 1:
        return [(entrant,) for entrant in entrants]
    if len(entrants) < 2:
        raise KibitzError(f"{plan.game} has {seats} seats, so it needs at least two bots")
    if plan.mode == "gauntlet":
        return [(0, *[rival] * (seats - 1)) for rival in entrants[1:]]
    if len(entrants) < seats:
        filled = combinations_with_replacement(entrants, seats)
        return [table for table in filled if len(set(table)) == len(entrants)]
    if comb(len(entrants), seats) > MAX_TABLES:
        raise KibitzError(
            f"a round robin of {len(entrants)} bots has over {MAX_TABLES:,} tables: use a gauntlet"
        )
    return list(combinations(entrants, seats))
