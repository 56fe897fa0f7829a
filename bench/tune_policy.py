"""Fits the weights of Floriferous's rollout policy by an evolution strategy, in games against itself.

python -m bench.tune_policy PLAYERS [--rounds N]

It starts from cext/floriferous/ai/policy/weights.toml, and writes the new weights there if they beat the
present ones.
"""

import argparse

import numpy as np

from kibitz.cext.floriferous.ai.policy import WEIGHTS_FILE, read_weights
from kibitz.engine import load

PAIRS = 32  # of opposite trials in a round
STEP = 5  # along the slope at first; it falls to 0
GAMES = 2400  # in a trial
SPREAD = 0.25  # of a trial's weights, in the units below
UNITS = {"repeat": 0.3, "desire_ahead": 0.4, "desire_unseen": 0.3, "flower_ahead": 0.4, "per_row": 0.4}
UNITS |= {"desire_growth": 0.5, "arrangement_scale": 0.5, "denial": 0.6}
HEADER = """\
# The weights of the rollout policy, by the number of players and the day. The struct `Weights` in tables.pxd
# explains each. `python -m bench.tune_policy` fits them to the built-in cards and writes this file.
format = 1
"""


def format_weights(by_players):
    tables = (
        f"[players.{players}.day.{number}]\n" + "".join(f"{key} = {value}\n" for key, value in day.items())
        for players, days in by_players.items()
        for number, day in enumerate(days, 1)
    )
    return "\n".join([HEADER, *tables])


def flat(weights):
    return np.hstack([np.ravel(each) for day in weights for each in day.values()])


def shaped(values, like):
    numbers = iter(values.round(2).tolist())

    def refilled(part):
        return [refilled(each) for each in part] if isinstance(part, list) else next(numbers)

    return [{key: refilled(part) for key, part in day.items()} for day in like]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", type=int, choices=sorted(read_weights()))
    parser.add_argument("--rounds", type=int, default=150)
    options = parser.parse_args()
    core, start = load(f"floriferous:players={options.players}").ruleset.core, read_weights()[options.players]
    units = flat([{key: np.full(np.shape(day[key]), UNITS.get(key, 1)) for key in day} for day in start])
    weights, rng = flat(start), np.random.default_rng(1)
    for number in range(options.rounds):
        others, slope = shaped(weights, start), 0
        for step in SPREAD * units * rng.normal(size=(PAIRS, len(units))):
            seed = int(rng.integers(2**63))
            up, down = (
                core.policy_lead(shaped(weights + way, start), others, GAMES, seed) for way in (step, -step)
            )
            slope += (up - down) * step / PAIRS
        weights = weights + STEP * (1 - number / options.rounds) * slope
    found = shaped(weights, start)
    lead = core.policy_lead(found, start, 240_000, 0)
    print(f"lead over the present weights: {lead:+.2f} points")
    if lead > 0:
        WEIGHTS_FILE.write_text(format_weights(read_weights() | {options.players: found}), encoding="utf-8")
        print(f"wrote {WEIGHTS_FILE}")


if __name__ == "__main__":
    main()
