"""What many tests share."""

import random
import re
from contextlib import suppress
from pathlib import Path

from kibitz.bots import make_bot
from kibitz.bots.base import Request
from kibitz.cext.registry import game_names, ruleset_class
from kibitz.engine import KibitzError, load
from kibitz.engine.formats.record import Record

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


def wrong_entry(spec, rng, later=10):
    """A game as seat 0 sees it, the index of a card in it, and its tokens with a wrong card in that place.

    They go on for `later` more moves, in which what was done with the right card is done with the wrong one.
    """
    while True:
        *_, state = random_game(spec, rng.random())
        right = Record.from_state(state.view(0))
        moves = right.moves
        cards = [i for i, move in enumerate(moves[:-later]) if re.fullmatch(r"\*[A-Z]\d+", move)]
        index = rng.choice([i for i in cards if any(move[0] != "*" for move in moves[i : i + later])])
        possible = right.until(index).replay().legal_moves()
        unseen = [move for move in possible if move not in moves and move[1:] not in moves]
        for wrong in unseen:
            names = {moves[index]: wrong, moves[index][1:]: wrong[1:]}
            entered = [*moves[:index], *(names.get(move, move) for move in moves[index : index + 1 + later])]
            with suppress(KibitzError):
                if played(spec, entered).to_dict() != played(spec, moves[: len(entered)]).to_dict():
                    return right, index, entered


def first_position(spec, is_wanted):
    """The first position of random games that has the wanted property."""
    games = (random_game(spec, seed) for seed in range(1000))
    return next(state.copy() for game in games for state in game if not state.is_over and is_wanted(state))
