"""Fits a game's levels to its net in even steps, rates them, and writes both into its ai/tuning.toml.

python -m bench.levels GAME [--seconds N] [--no-fit] [--top NODES]

Only neighbours play, with two players, in both seats of each deal. It stops when every rating is known to
±50, or after so many seconds of CPU time.
"""

import argparse
import re
from collections import Counter
from itertools import accumulate, count, pairwise
from math import log, log10, sqrt
from statistics import fmean, stdev
from time import process_time

import numpy as np
import tomlkit
from msgspec.structs import replace
from scipy.special import stdtrit

from kibitz.bots.levels import LEVELS, LevelBot
from kibitz.bots.tuning import Level, tuning
from kibitz.bots.uct import Settings
from kibitz.bots.weights import shipped
from kibitz.cext.registry import game_folder
from kibitz.engine import load
from kibitz.search.luck import luck

MEAN, WANTED_MARGIN = 1500, 50
FIT_SHARE = 0.3  # of the time
FIRST_DEALS = 6
LUCK_PAYS = {"floriferous"}  # elsewhere taking luck out costs more time than the games that it saves
# One dial runs through all levels. From 0 to 1 it is the foresight, and the blur fades as that grows.
# From 1 on, each unit is ten times the nodes.
PROBES = (0, 0.25, 0.55, 1, 2, 2.7)


class Player(LevelBot):
    def __init__(self, level):
        super().__init__(LEVELS[0], Settings(hash_mb=16))
        self.level = level

    def _level(self, ruleset):
        return self.level


class Step:
    """The games of a level against the one below it."""

    def __init__(self, name, low, high, seeds):
        self.name, self.players, self.seeds = name, (Player(low), Player(high)), seeds
        self.shares, self.seconds = [], 0.0  # the upper level's share of the wins, for each deal
        self.sheets = ([], [])

    def play_deal(self):
        started, seed = process_time(), next(self.seeds)
        self.shares.append(fmean(self._play(seed, upper) for upper in (0, 1)))
        self.seconds += process_time() - started

    def _play(self, seed, upper):
        state = load(f"{self.name}:players=2,seed={seed}").start()
        for side, player in enumerate(self.players):
            player.new_game(hash((seed, upper, side)))
        while not state.is_over:
            state.play(self.players[state.actor == upper].choose(state.view(state.actor)))
        for seat, sheet in enumerate(state.score_sheet()):
            self.sheets[seat == upper].append(sheet)
        if self.name not in LUCK_PAYS:
            return state.win_shares[upper]
        start, net = load(state.ruleset.spec).start(), shipped(state.ruleset).net(state.ruleset)
        return state.win_shares[upper] - luck(start, state.history, net, hash((seed, 1)) % 2**63)[0][upper]

    @property
    def share(self):
        """Half a drawn deal keeps a clean sweep finite."""
        return min(0.99, max(0.01, (sum(self.shares) + 0.25) / (len(self.shares) + 0.5)))

    @property
    def elo(self):
        return 400 * log10(self.share / (1 - self.share))

    @property
    def margin(self):
        """Student's, at 95%. Deals that all went alike do not prove that none can differ."""
        deals = len(self.shares)
        error = max(stdev(self.shares), 0.5 / sqrt(deals)) / sqrt(deals)
        return stdtrit(deals - 1, 0.975) * error * 400 / log(10) / (self.share * (1 - self.share))


def ratings(steps):
    """Each level's rating and margin, against the mean of all."""
    heights, size = [0, *accumulate(step.elo for step in steps)], len(steps) + 1
    squares = [step.margin**2 for step in steps]
    margins = [
        sqrt(sum(((level > i) - (size - 1 - i) / size) ** 2 * each for i, each in enumerate(squares)))
        for level in range(size)
    ]
    return [MEAN + height - fmean(heights) for height in heights], margins


def play_ladder(name, levels, seconds, seeds):
    """Each next deal goes to the step whose variance it lowers most for its time."""
    steps = [Step(name, low, high, seeds) for low, high in pairwise(levels)]
    for step in steps * FIRST_DEALS:
        step.play_deal()
    while sum(step.seconds for step in steps) < seconds and max(ratings(steps)[1]) > WANTED_MARGIN - 0.5:
        # The steps' own spreads stay out of this choice, or a lucky run would end their games early.
        step = min(steps, key=lambda step: len(step.shares) * step.seconds)
        for _ in range(1 + len(step.shares) // 20):
            step.play_deal()
    return steps


def level_at(dial, blur):
    if dial < 1:
        return Level(0, round(dial, 2), round(blur * (1 - dial), 2))
    return Level(round(float(f"{10 ** (dial - 1):.2g}")))


def fit(name, blur, top, seconds, seeds):
    """Levels in even steps. Above the last probe, more nodes are taken to gain two thirds as much."""
    steps = play_ladder(name, [level_at(dial, blur) for dial in PROBES], seconds, seeds)
    heights = list(accumulate((max(step.elo, 10) for step in steps), initial=0))
    print("probes:", ", ".join(f"{dial}: {height:.0f}" for dial, height in zip(PROBES, heights, strict=True)))
    slope = (heights[-1] - heights[-3]) / (PROBES[-1] - PROBES[-3])
    dials = [*PROBES, 1 + log10(top)]
    heights.append(heights[-1] + 2 / 3 * slope * (dials[-1] - dials[-2]))
    wanted = np.linspace(0, heights[-1], len(LEVELS))
    return [level_at(float(dial), blur) for dial in np.interp(wanted, heights, dials)]


def write(name, levels, scores):
    def line(level):
        keys = ("nodes",) if level.nodes else ("foresight", "blur")
        return ", ".join(f"{key} = {getattr(level, key):g}" for key in (*keys, "rating", "margin"))

    path = game_folder(name) / "ai" / "tuning.toml"
    means = tomlkit.inline_table()
    means.update(scores)
    block = "levels = [\n" + "".join(f"    {{ {line(level)} }},\n" for level in levels) + "]\n"
    block += f"best-scores = {means.as_string()}\n"
    text, found = re.subn(r"levels = \[.*?\n\]\n(best-scores[^\n]*\n)?", block, path.read_text(), flags=re.S)
    assert found == 1, f"{path} needs a list of levels to start from"
    path.write_text(text)


def mean_sheet(sheets):
    totals = Counter()
    for sheet in sheets:
        totals.update(sheet)
    return {category: round(total / len(sheets), 1) for category, total in totals.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game")
    parser.add_argument("--seconds", type=float, default=3600)
    parser.add_argument("--no-fit", action="store_true", help="rate the levels as they are")
    parser.add_argument("--top", type=int, help="the nodes of level 8, if they are to change")
    parser.add_argument("--seed", type=int, default=2612)
    options = parser.parse_args()
    name, seeds, started = load(options.game).name, count(options.seed * 10**6), process_time()
    levels = tuning(name).levels
    if not options.no_fit:
        top = options.top or levels[-1].nodes
        levels = fit(name, levels[0].blur, top, FIT_SHARE * options.seconds, seeds)
    steps = play_ladder(name, levels, options.seconds - (process_time() - started), seeds)
    rated = [
        replace(level, rating=round(rating), margin=round(margin))
        for level, rating, margin in zip(levels, *ratings(steps), strict=True)
    ]
    write(name, rated, mean_sheet(steps[-1].sheets[1]))
    sheets = [steps[0].sheets[0], *(step.sheets[1] for step in steps)]
    for label, level, own, step in zip(LEVELS, rated, sheets, [None, *steps], strict=True):
        below = f"; {step.elo:+.0f} ± {step.margin:.0f} in {2 * len(step.shares)} games" if step else ""
        score = sum(mean_sheet(own).values())
        print(f"{label}: {level.rating} ± {level.margin}, {score:.0f} points{below}")


if __name__ == "__main__":
    main()
