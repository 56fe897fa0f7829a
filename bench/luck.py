"""Whether the luck-adjusted win share is unbiased, covers the truth, and saves games:

.venv/bin/python -m bench.luck floriferous level7 level6 --seeds 100

It plays a short match for each seed, and takes the mean of all the others as a match's truth. For a sharper
figure it also draws matches from all the deals, whose own mean is then the truth exactly.
"""

import click
import numpy as np

from bench.matches import print_row
from kibitz.arena import stats
from kibitz.arena.luck import LUCK_UNIT
from kibitz.arena.manifest import make_manifest
from kibitz.arena.plan import make_plan
from kibitz.arena.referee import WHOLE_WIN, Referee

FIRST_SEED, DRAWS = 10_000, 4000


def play(game, bots, games, seed):
    """The first bot's win share and points of lead, and its luck in both: an array by deal and rotation."""
    manifest = make_manifest(make_plan({"game": game, "bots": list(bots), "games": games, "seed": seed}))
    referee, schedule, rows = Referee(manifest), manifest.schedule(), []
    for index in range(schedule.total):
        result, seat = referee.play(index), schedule.pairing(index).seating.index(0)
        scores, luck = np.array(result.scores), np.array(result.luck) / LUCK_UNIT
        lead, lucky_lead = (each[seat] - np.delete(each, seat).mean() for each in (scores, luck[:, 1]))
        rows.append([result.shares[seat] / WHOLE_WIN, lead, luck[seat, 0], lucky_lead])
    referee.close()
    return np.reshape(rows, (schedule.deals, schedule.seats, 4))


def covers(shares, truth):
    deals = np.repeat(np.arange(len(shares)), shares.shape[1])
    low, high = stats.mean(deals, shares.ravel(), upset=1).interval
    return low <= truth <= high


@click.command(help=__doc__)
@click.argument("game")
@click.argument("bots", nargs=-1, required=True)
@click.option("--seeds", default=100, help="Matches.")
@click.option("--games", default=40, help="In each match.")
def main(game, bots, seeds, games):
    matches = np.array([play(game, bots, games, FIRST_SEED + seed) for seed in range(seeds)])
    plain, adjusted = matches[..., :2], matches[..., :2] - matches[..., 2:]
    by_deal = [each.mean(axis=2).reshape(-1, 2) for each in (plain, adjusted)]
    needed = by_deal[1].var(axis=0) / by_deal[0].var(axis=0)
    gap = by_deal[0][:, 0] - by_deal[1][:, 0]
    shares, rng = adjusted[..., 0], np.random.default_rng(1)
    covered = sum(covers(match, np.delete(shares, at, axis=0).mean()) for at, match in enumerate(shares))
    deals = shares.reshape(-1, shares.shape[2])
    drawn = np.mean([covers(rng.choice(deals, shares.shape[1]), deals.mean()) for _ in range(DRAWS)])
    print_row("Match", "Plain", "Plain less adjusted", "Covered", "Drawn", "Games: win", "Games: points")
    print_row(
        f"{game}: `{'`, `'.join(bots)}`",
        f"{plain[..., 0].mean():.1%}",
        f"{100 * gap.mean():+.1f} ±{196 * gap.std() / np.sqrt(len(gap)):.1f}",
        f"{covered} of {seeds}",
        f"{drawn:.1%}",
        *(f"{share:.2f}" for share in needed),
    )


if __name__ == "__main__":
    main()
