"""What many tests share."""

import random
from pathlib import Path

from kibitz.bots import make_bot
from kibitz.bots.base import Request
from kibitz.cext.registry import game_names, ruleset_class
from kibitz.engine import load

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "tests" / "fixtures"
SPECS = [
    f"{name}:{options}" if options else name
    for name in game_names()
    for options in ruleset_class(name).examples
]


def with_seed(spec, seed):
    return f"{spec}{',' if ':' in spec else ':'}seed={seed}"


def play(state, moves):
    """Plays these tokens, given as a list or as one string, and returns the state."""
    for move in moves.split() if isinstance(moves, str) else moves:
        state.play(move)
    return state


def played(spec, moves):
    return play(load(spec).start(), moves)


def random_move(state, rng):
    if state.is_chance:
        return rng.choices(*zip(*state.chance_outcomes(), strict=True))[0]
    return rng.choice(state.legal_moves())


def random_game(spec, seed):
    """Yields one state again and again as a random game goes on, from the start to the finished game."""
    rng, state = random.Random(seed), load(spec).start()
    yield state
    while not state.is_over:
        state.play(random_move(state, rng))
        yield state


def random_position(spec, seed):
    """A position with a decision to make, from anywhere in a random game."""
    positions = [state.copy() for state in random_game(spec, seed) if state.actor is not None]
    return random.Random(seed).choice(positions)


def analyse(bot, state, **request):
    """What a bot, or a new one of that spec, makes of the position."""
    bot = make_bot(bot, seed=1) if isinstance(bot, str) else bot
    return bot._ask(Request(state.view(state.actor), **request))
