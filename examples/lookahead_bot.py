"""kibitz match floriferous python:examples/lookahead_bot.py:Lookahead:samples=10 random"""

import random


class Lookahead:
    """Tries each move in the same few worlds that fit its view, and plays them out at random."""

    def __init__(self, samples=8):
        self.samples = samples
        self.rng = random.Random(0)

    def new_game(self, seed):
        self.rng.seed(seed)

    def choose(self, view):
        worlds = [view.sample(self.rng.getrandbits(63)) for _ in range(self.samples)]
        return max(view.legal_moves(), key=lambda move: sum(self.value(w.copy(), move) for w in worlds))

    def value(self, state, move):
        seat = state.actor
        state.play(move)
        while not state.is_over:
            state.play(self.rng.choice(state.legal_moves()))
        return state.win_shares[seat] + state.scores[seat] / 100
