"""Fits a game's margins to the nets that ship and to their calibration, and writes them into its tuning.toml.

A spec for one player fits the table `[analysis.alone]`, if there is no rival.
"""

from math import hypot

import click
import numpy as np

from bench.advice import specs_argument, write_tuning
from bench.margins import checked_hints
from kibitz.engine import load
from kibitz.engine.analysis.grades import error, lead_error
from kibitz.engine.analysis.tuning import Tuning

BUDGETS = {300: 0.1, 1200: 0.35, 5000: 0.55}  # the nodes of a hint, and its share of the time
COVERAGE = 0.92  # so that fresh positions reach 90%, and those of open games alone too
FEW_MOVES = 20
FLOORS = (0.01, 0.02, 0.03, 0.05, 0.07, 0.1)  # the least that holds is taken
LEAST_FADING = -0.125  # with it the margin does not shrink at all
MOST_FADING = 0.2  # beyond it, a long search would claim to know more than its net and its rollouts can


def fit_margins(spec, seed, seconds):
    ruleset, hints, phases = load(spec).ruleset, [], []
    for number, (nodes, share) in enumerate(BUDGETS.items()):
        found = list(checked_hints(spec, seed + 10_000 * number, share * seconds, nodes))
        hints.append([[each for each in moves if each.listed.win_error] for _, moves in found])
        phases += [ruleset.phase(view._data) for view, _ in found]
    fading = _fading([[each for moves in found for each in moves] for found in hints])
    positions = list(zip(phases, (moves for found in hints for moves in found), strict=True))
    tunings = (Tuning(fading=fading, floor=floor) for floor in FLOORS)
    tuned = next((each for each in tunings if _covers_decided(ruleset.phases, positions, each)), None)
    tuned, losses, leads = tuned or Tuning(fading=fading), [], []
    factors = _phase_factors(ruleset.phases, positions, tuned)
    margins, decided = _open_and_decided(ruleset.phases, positions, tuned)
    for phase, moves in positions:
        for other in moves[1:]:
            pair = moves[0], other
            if other.is_open:
                noise = factors[phase] * hypot(*(error(each.listed, tuned) for each in pair))
                losses.append(abs(pair[0].miss - other.miss) / noise)
            first, second = (each.deep.lead - each.listed.lead for each in pair)
            leads.append(abs(first - second) / hypot(*(lead_error(each.listed, tuned) for each in pair)))
    click.echo(f"{spec}: {len(margins)} moves in {[len(found) for found in hints]} positions", err=True)
    fitted = {
        "margin": max(np.quantile(margins + decided, COVERAGE), np.quantile(margins, COVERAGE)),
        "loss-margin": np.quantile(losses, COVERAGE),
        "fading": fading,
        "phase-factors": list(factors.values()),
    }
    if ruleset.core.sides > 1:
        fitted |= {"lead-margin": np.quantile(leads, COVERAGE), "floor": tuned.floor}
    return fitted


def _ratios(moves, tuned):
    """Decided games would hide the misses of those that are still open."""
    return [abs(each.miss) / error(each.listed, tuned) for each in moves if each.is_open]


def _open_and_decided(phases, positions, tuned):
    """The misses of both kinds of moves, in errors."""
    factors, ratios = _phase_factors(phases, positions, tuned), {True: [], False: []}
    for phase, moves in positions:
        for each in moves:
            ratios[each.is_open].append(abs(each.miss) / error(each.listed, tuned) / factors[phase])
    return ratios[True], ratios[False]


def _covers_decided(phases, positions, tuned):
    """Whether the margin that the open games need is enough for the decided ones, if there are any."""
    still_open, decided = _open_and_decided(phases, positions, tuned)
    return decided and np.quantile(decided, COVERAGE) <= np.quantile(still_open, COVERAGE)


def _phase_factors(phases, positions, tuned):
    """The mean miss of each phase against that of all. A phase with few moves stays near 1."""
    ratios = {phase: [] for phase in phases}
    for phase, moves in positions:
        ratios[phase] += _ratios(moves, tuned)
    mean = np.concatenate(list(ratios.values())).mean()
    return {phase: (sum(own) / mean + FEW_MOVES) / (len(own) + FEW_MOVES) for phase, own in ratios.items()}


def _fading(budgets):
    """How much faster the misses shrink from budget to budget than the search's errors do."""
    visits = [np.mean([np.log1p(each.listed.visits) for each in moves]) for moves in budgets]
    misses = [
        np.quantile([abs(each.miss) / each.listed.win_error for each in moves], 0.8) for moves in budgets
    ]
    slope = np.polyfit(visits, np.log(misses), 1, w=np.sqrt([len(moves) for moves in budgets]))[0]
    return round(float(np.clip(-slope, LEAST_FADING, MOST_FADING)), 2)


@click.command(help=__doc__)
@specs_argument
@click.option("--seconds", default=60.0, help="CPU time for the hints of each spec.")
@click.option("--seed", default=100_000)
def main(specs, seconds, seed):
    for spec in specs:
        game = load(spec)
        tables = ["analysis", *["alone"] * (game.ruleset.core.sides == 1)]
        write_tuning(game.name, tables, fit_margins(spec, seed, seconds), "bench.fit_margins")


if __name__ == "__main__":
    main()
