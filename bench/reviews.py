"""How steady a default review is, and what it finds where there is little or much to find."""

import random
import time

import click

from bench.advice import game_of, share, specs_argument
from bench.matches import print_row
from kibitz.bots.analysis import Limits
from kibitz.bots.base import Request
from kibitz.engine import Record, analyse, review
from kibitz.engine.analysis.grades import BEST, DECIDED, GRADES
from kibitz.engine.analysis.hints import adviser
from kibitz.engine.analysis.ranking import search_start

SERIOUS = GRADES[3:]
THROWN = 2  # points of lead
BEST_BOT = "best:nodes=3000"


def steadiness(spec, seed):
    """For each mistake and blunder of either of two reviews, whether the other finds fault with it too."""
    state = game_of(spec, seed)[0]
    one, other = (review(state, adviser(1), seed=2 * seed + turn).decisions for turn in range(2))
    return [
        [again.is_finding for each, again in (pair, pair[::-1]) if each.grade in SERIOUS]
        for pair in zip(one, other, strict=True)
    ]


def between_best(spec, seed):
    """For each decision with a choice, whether it is called a mistake or a blunder."""
    found = review(game_of(spec, seed, [BEST_BOT])[0], adviser(1), seed=seed)
    return [[each.grade in SERIOUS] for each in found.choices()]


def hopeless(spec, seed):
    """For random moves of a lost game that lose points by a search of their own, whether they are best."""
    bot, rng, graded = adviser(1), random.Random(seed), []
    views = game_of(spec, seed, ["random", "level7"])[1]
    for view in rng.sample(views, min(6, len(views))):
        best = analyse(view, bot, nodes=300, top=1, seed=seed, explain=False).best
        if best.win is None or best.win >= DECIDED:
            continue
        move, request = rng.choice(view.legal_moves()), Request(view, Limits(2000))
        leads = [search_start(bot, request, [each]).candidates[0].lead for each in (best.move, move)]
        if leads[0] - leads[1] >= THROWN:
            (decision,) = review(Record(view.fen(), [move]), bot, seed=seed + 1).decisions
            graded.append([decision.grade == BEST])
    return graded


PARTS = {
    "steady": ("Mistakes and blunders that are doubtful or worse again", steadiness),
    "best": ("Decisions of `best` that are called so", between_best),
    "hopeless": (f"Moves of a lost game that throw {THROWN} points away and are graded best", hopeless),
}


@click.command(help=__doc__)
@specs_argument
@click.option("--part", "parts", multiple=True, type=click.Choice(list(PARTS)), default=list(PARTS))
@click.option("--seconds", default=60.0, help="CPU time after which a part begins no further game.")
@click.option("--seed", default=800_000)
def main(specs, parts, seconds, seed):
    for spec in specs:
        for title, measure in map(PARTS.get, parts):
            started, games, trials = time.process_time(), 0, []
            while time.process_time() < started + seconds:
                games += 1
                trials += measure(spec, seed + games)
            print_row(
                f"`{spec}`", title, f"{games} games", share(trials), f"{time.process_time() - started:.0f} s"
            )


if __name__ == "__main__":
    main()
