"""How often a longer search of a listed move, with another seed, stays within the hint's margin."""

from statistics import fmean
from typing import NamedTuple

import click

from bench.advice import positions, share, specs_argument
from bench.matches import print_row
from kibitz.bots.analysis import Candidate, Limits
from kibitz.bots.base import Request
from kibitz.engine.analysis.grades import DECIDED, margin_of, worth
from kibitz.engine.analysis.hints import adviser
from kibitz.engine.analysis.ranking import Ranking, search_start, shared_steps
from kibitz.engine.analysis.tuning import tuning_for

DEEPER = 20
TOP = 5


class Checked(NamedTuple):
    listed: Candidate
    deep: Candidate

    @property
    def miss(self):
        return worth(self.deep) - worth(self.listed)

    @property
    def is_open(self):
        return self.listed.win is None or DECIDED <= self.listed.win <= 1 - DECIDED

    def is_within(self, tuning):
        return abs(self.miss) <= margin_of(self.listed, tuning) + 1e-6  # a solved move may round differently


def checked_hints(spec, seed, seconds, nodes, whole=False):
    """For each position that a hint does not solve: its view, and its listed moves, the best first."""
    bot = adviser(1)
    for number, view in positions(spec, seed, seconds):
        bot.new_game(2 * number)
        ranking = Ranking(bot, Request(view, Limits(nodes), top=TOP))
        ranking.search()
        bot.new_game(2 * number + 1)
        moves = []
        for row in ranking.rows() if not ranking.exact else ():
            for each in row:
                start = each.turn[: 1 if each is row[0] else shared_steps(each.turn, row[0].turn) + 1]
                limits = Limits(DEEPER * (nodes if whole else ranking.nodes_of(each)))
                moves.append(Checked(each, search_start(bot, Request(view, limits), start).candidates[0]))
        if moves:
            yield view, moves


@click.command(help=__doc__)
@specs_argument
@click.option("--nodes", default=2000, help="For each hint.")
@click.option("--whole", is_flag=True, help="Twenty times the whole hint's nodes, and not the move's own.")
@click.option("--seconds", default=60.0, help="CPU time for each game.")
@click.option("--seed", default=500_000)
def main(specs, nodes, whole, seconds, seed):
    print_row("Game", "Nodes", "Positions", "Within the ±", "In open games", "Mean ±", "In open games")
    for spec in specs:
        views, hints = zip(*checked_hints(spec, seed, seconds, nodes, whole), strict=True)
        tunings, unit = list(map(tuning_for, views)), 1 if hints[0][0].listed.win is None else 100
        open_hints = [[each for each in moves if each.is_open] for moves in hints]
        within, margins = [], []
        for chosen in (hints, open_hints):
            pairs = list(zip(tunings, chosen, strict=True))
            within.append(share([[each.is_within(tuning) for each in moves] for tuning, moves in pairs]))
            mean = fmean(margin_of(each.listed, tuning) for tuning, moves in pairs for each in moves)
            margins.append(f"{unit * mean:.1f}")
        print_row(f"`{spec}`", f"{nodes:,}", len(hints), *within, *margins)


if __name__ == "__main__":
    main()
