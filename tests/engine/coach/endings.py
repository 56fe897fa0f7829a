"""Ends of Floriferous games whose best move follows from the rules alone."""

from functools import cache
from random import Random

from kibitz.engine import load
from tests.support import play


def outcomes(state):
    """For each move: the mover's share of the win and their lead, if both sides then play their best."""
    seat, found = state.actor, {}
    for move in state.legal_moves():
        end = play(state.copy(), [move])
        if not end.is_over:
            end.play(max(replies := outcomes(end), key=replies.get))
        found[move] = end.win_shares[seat], end.scores[seat] - end.scores[1 - seat]
    return found


def endings(left, deal):
    """Random games of one deal, so many decisions before the end: the moves, the state, its outcomes."""
    rng = Random(0)
    while True:
        state, moves = load(f"floriferous:seed={deal}").start(), []
        for _ in range(30 - left):
            moves.append(rng.choice(state.legal_moves()))
            state.play(moves[-1])
        yield moves, state, outcomes(state)


@cache
def decisive(left=1, deal=1):
    """The decisions so far, the state, the only move that wins, and a move that loses."""
    shares = [0] * left + [1]
    fitting = (each for each in endings(left, deal) if sorted(s for s, _ in each[2].values()) == shares)
    moves, state, found = next(fitting)
    return moves, state, max(found, key=found.get), min(found, key=found.get)
