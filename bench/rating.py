"""A level plays as a new person, always against the suggested opponent. Does it reach its own rating?

python -m bench.rating GAME [--levels 1 2 3] [--runs N] [--games N]
"""

import argparse
from random import Random

from kibitz.bots import make_bot
from kibitz.bots.levels import LEVELS
from kibitz.engine import load
from kibitz.engine.coach.progress import Result, standing
from kibitz.engine.coach.rating import opponents


def career(game, level, games, rng):
    """The standing after so many games, in which the seats take turns at starting."""
    person, bots = make_bot(f"level{level}:hash=16"), [make_bot(f"{name}:hash=16") for name in LEVELS]
    results = []
    for number in range(games):
        opponent, seat = opponents(game)[standing(game, results)["level"] - 1], number % 2
        players, state = (
            (bots[opponent.level - 1], person),
            load(f"{game}:seed={rng.getrandbits(62)}").start(),
        )
        for player in players:
            player.new_game(rng.getrandbits(62))
        while not state.is_over:
            state.play(players[state.actor == seat].choose(state.view(state.actor)))
        results.append(Result.of(state, seat, number, opponent))
    return standing(game, results)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--levels", type=int, nargs="+", default=[1, 2, 3, 4, 5])
    parser.add_argument("--runs", type=int, default=2, help="for each level")
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--seed", type=int, default=2612)
    options = parser.parse_args()
    rng, within = Random(options.seed), []
    for level in options.levels:
        own = opponents(options.game)[level - 1].rating
        found = [career(options.game, level, options.games, rng) for _ in range(options.runs)]
        within += [abs(each["rating"] - own) <= each["margin"] for each in found]
        print(f"level{level} ({own}):", ", ".join(f"{each['rating']} ± {each['margin']}" for each in found))
    print(f"{sum(within)} of {len(within)} are within their margin")


if __name__ == "__main__":
    main()
