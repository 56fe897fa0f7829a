"""Fits a game's calibration of `win` to the nets that ship, and writes it into its tuning.toml.

It takes the least squared error against the results of games at two budgets. A spec for three or four players
fits the table of both.
"""

import click
import numpy as np
from scipy.optimize import least_squares

from bench.advice import specs_argument, write_tuning
from bench.calibration import LONGER, games_of
from kibitz.engine import load

# Of the time, by the multiple of the nodes. The sharpness needs thousands of games, and the growth few.
SHARES = {1: 0.75, LONGER: 0.25}
MOST_GROWTH = 1  # the highest of n noisy values grows no faster than log n


def fit(claims, phases):
    wins, results = np.array([each.wins for each in claims]), np.array([each.result for each in claims])
    own = np.array([each.win for each in claims])
    phase = np.array([phases.index(each.view.ruleset.phase(each.view._data)) for each in claims])
    effort = np.log([2 + each.visits for each in claims])

    def misses(x):
        sharpness, growth, optimism = x[0], x[1], x[2:]
        others = (wins**sharpness).sum(1) - own**sharpness
        mover = own**sharpness * np.exp(-optimism[phase] * effort**growth)
        return mover / (mover + others) - results

    bounds = [0.5, 0, *[-1] * len(phases)], [3, MOST_GROWTH, *[1] * len(phases)]
    sharpness, growth, *optimism = least_squares(misses, [1, 0.5, *[0] * len(phases)], bounds=bounds).x
    return {"sharpness": sharpness, "optimism": optimism, "growth": growth}


@click.command(help=__doc__)
@specs_argument
@click.option("--seconds", default=600.0, help="CPU time for the games of each spec.")
@click.option("--seed", default=100_000)
def main(specs, seconds, seed):
    for spec in specs:
        game, claims = load(spec), []
        counts = [2] if game.players == 2 else [3, 4]
        for players in counts:
            for factor, share in SHARES.items():
                table, allowed = f"{game.name}:players={players}", share * seconds / len(counts)
                games = list(games_of(table, seed + 10_000 * factor, allowed, factor, ",calibrate=0"))
                click.echo(f"{table}, {factor} × the nodes: {len(games)} games", err=True)
                claims += [
                    claim._replace(wins=(*claim.wins, 0)[: counts[-1]]) for each in games for claim in each
                ]
        name = "two-players" if game.players == 2 else "more-players"
        write_tuning(game.name, [name], fit(claims, game.ruleset.phases), "bench.fit_calibration", digits=3)


if __name__ == "__main__":
    main()
