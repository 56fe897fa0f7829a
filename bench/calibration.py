"""How often the mover really wins, by the `win` that `best` gave it in games against itself.

python -m bench.calibration GAME [--games N] [--bot BOT]
"""

import argparse

import numpy as np

from kibitz.bots import make_bot
from kibitz.bots.base import Request
from kibitz.engine import load

FIFTHS = 5


def one_game(spec, bot, seed):
    """For each fifth: the turns begun in it, their summed `win`, and the mover's summed share of the win."""
    state, claims, turn = load(f"{spec}{',' if ':' in spec else ':'}seed={seed}").start(), [], None
    bot.new_game(seed)
    while not state.is_over:
        answer = bot._ask(Request(state.view(state.actor)))
        if state._turn != turn:
            claims.append((state.actor, answer.candidates[0].win))
        turn = state._turn
        state.play(answer.move)
    totals = np.zeros((FIFTHS, 3))
    for seat, win in claims:
        totals[min(int(win * FIFTHS), FIFTHS - 1)] += 1, win, state.win_shares[seat]
    return totals


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--bot", default="best:turntime=20")
    parser.add_argument("--seed", type=int, default=2612)
    options = parser.parse_args()
    bot = make_bot(options.bot)
    games = np.array([one_game(options.game, bot, options.seed + game) for game in range(options.games)])
    turns, claimed, won = games.sum(0).T
    misses = games[..., 2] - games[..., 1] - games[..., 0] * (won - claimed) / turns
    errors = 1.96 * np.sqrt(np.square(misses).sum(0)) / turns  # a game is the unit
    cells = zip(100 * claimed / turns, 100 * won / turns, 100 * errors, strict=True)
    print(f"| `{options.game}` | " + " | ".join(f"{a:.0f} → {b:.0f} ± {c:.0f}" for a, b, c in cells) + " |")


if __name__ == "__main__":
    main()
