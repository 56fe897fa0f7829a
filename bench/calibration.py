"""How often the mover really wins, by the `win` that it was given in games of `best` against itself.

The games have short searches, or with `--longer` those of about a tenth of a hint's time. Games with ten
times its time would take days, so `--long` says how far such a hint moves the figure of the games' searches.
"""

import random
import time
from typing import NamedTuple

import click
import numpy as np
from scipy.stats import sem, t

from bench.advice import specs_argument
from bench.matches import print_row
from kibitz.bots import make_bot
from kibitz.bots.analysis import Limits
from kibitz.bots.base import Request
from kibitz.bots.forecast import net_of
from kibitz.engine import analyse, load
from kibitz.engine.analysis.hints import MOVETIME, adviser
from kibitz.engine.analysis.ranking import IN_DOUBT, OPEN_SHARE
from kibitz.search.luck import luck
from tests.support import with_seed

FIFTHS = 5
NODES = {"floriferous": 50, "white-castle": 30, "coney": 150}  # about a millisecond for each decision
LONGER = 20  # times those nodes
LEADERS_SHARE = (1 - OPEN_SHARE) * IN_DOUBT / (2 * IN_DOUBT + 3)  # of a hint with five rows, two in doubt


class Claim(NamedTuple):
    view: object  # at the start of a turn
    wins: tuple[float, ...]  # of every seat
    visits: int  # of the best move
    result: float  # the mover's share of the win, less its luck from there on

    @property
    def win(self):
        return self.wins[self.view.seat]


def fifth(win):
    return min(int(win * FIFTHS), FIFTHS - 1)


def games_of(spec, seed, seconds, factor=1, keys=""):
    """The claims of one game after another, for so many seconds of CPU time."""
    bot, deadline = (
        make_bot(f"best:nodes={factor * NODES.get(load(spec).name, 50)}{keys}"),
        time.process_time() + seconds,
    )
    while time.process_time() < deadline:
        seed += 1
        state, starts = load(with_seed(spec, seed)).start(), []
        bot.new_game(seed)
        while not state.is_over:
            answer = bot._ask(Request(state.view(state.actor)))
            if not starts or starts[-1][0]._turn != state._turn:
                visits = max(each.visits for each in answer.candidates)
                starts.append((state.copy(), answer.candidates[0].wins, visits))
            state.play(answer.move)
        results, history, claims = np.array(state.win_shares), state.history, []
        for start, wins, visits in reversed(starts):
            moves, history = history[start._length :], history[: start._length]
            results -= luck(start, moves, net_of(bot, state.ruleset), 1000 * seed + start._length)[0]
            claims.append(Claim(start.view(start.actor), wins, visits, results[start.actor]))
        yield claims


def against_results(games):
    """For each fifth the mean claim, the real rate, and its 95% margin. A game is the unit."""
    totals = np.zeros((len(games), FIFTHS, 3))
    for total, claims in zip(totals, games, strict=True):
        for claim in claims:
            total[fifth(claim.win)] += 1, claim.win, claim.result
    turns, claimed, won = totals.sum(0).T
    misses = totals[..., 2] - totals[..., 1] - totals[..., 0] * (won - claimed) / turns
    margins = 1.96 * np.sqrt(np.square(misses).sum(0)) / turns
    cells = zip(100 * claimed / turns, 100 * won / turns, 100 * margins, strict=True)
    return [f"{claim:.1f} → {real:.1f} ± {margin:.1f}" for claim, real, margin in cells]


def hinted_win(bot, view, factor):
    """At that multiple of the default time, in nodes, so that a busy machine does not matter.

    For a long hint stands one search over all moves, with the nodes that its best move would get.
    """
    started = time.process_time()
    probe = analyse(view, bot, nodes=500, explain=False)
    nodes = factor * MOVETIME / 1000 * probe.nodes / (time.process_time() - started)
    if factor < 1 or probe.exact:
        return analyse(view, bot, nodes=max(500, round(nodes)), explain=False).best.win
    return bot._ask(Request(view, Limits(round(LEADERS_SHARE * nodes)))).candidates[0].win


def against_hints(games, factor, seconds):
    """For each fifth, how much higher a hint's figure is than the claim, with a 95% margin and the count."""
    rng, bot, deadline = random.Random(0), adviser(1), time.process_time() + seconds
    pools = [
        [[each for each in claims if fifth(each.win) == part] for claims in games] for part in range(FIFTHS)
    ]
    shifts = [[] for _ in range(FIFTHS)]
    for claims in zip(*(filter(None, pool) for pool in pools), strict=False):
        for part, claim in enumerate(map(rng.choice, claims)):
            shifts[part].append(100 * (hinted_win(bot, claim.view, factor) - claim.win))
        if len(shifts[0]) > 2 and time.process_time() > deadline:
            break
    return [f"{np.mean(s):+.1f} ± {t.ppf(0.975, len(s) - 1) * sem(s):.1f}" for s in shifts], len(shifts[0])


@click.command(help=__doc__)
@specs_argument
@click.option("--seconds", default=60.0, help="CPU time for the games of each spec.")
@click.option("--longer", is_flag=True, help=f"Play them with {LONGER} times the nodes.")
@click.option("--short", default=0.0, help="CPU time for hints at a tenth of the default time.")
@click.option("--long", default=0.0, help="CPU time for hints at ten times the default time.")
@click.option("--seed", default=600_000)
def main(specs, seconds, longer, short, long, seed):
    for spec in specs:
        games = list(games_of(spec, seed, seconds, LONGER if longer else 1))
        print_row(f"`{spec}`", f"{len(games)} games", *against_results(games))
        for factor, allowed in ((0.1, short), (10, long)):
            if allowed:
                cells, count = against_hints(games, factor, allowed)
                print_row(f"`{spec}`, {factor:g} × the time", f"{count} in each", *cells)


if __name__ == "__main__":
    main()
