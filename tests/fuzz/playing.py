"""Uses a position that a parser has accepted. Here even a KibitzError is a fault."""

import io
import pickle
from functools import cache

from rich.console import Console

from kibitz.bots import make_bot
from kibitz.bots.analysis import Limits
from kibitz.bots.base import Request
from kibitz.engine import KibitzError, from_fen
from kibitz.engine.formats.positions import format_position, parse_position

BOTS = ("uct", "uct", "best", "best", "greedy")


def play_on(state, rng):
    try:
        _play_on(state.copy(), rng)
    except KibitzError as error:
        raise AssertionError(f"an accepted position cannot be used: {error}") from error


def _play_on(state, rng):
    _look(state, rng)
    for _ in range(rng.choice([2, 6, 6, 30])):
        if state.is_over:
            break
        move = rng.choice(state._table_moves())
        assert rng.randrange(4) or state.describe(move)
        state.play(move)
        assert state._audit() == 0
    if not rng.randrange(3):
        _look(state, rng)
    world = state.view(None).sample(rng.getrandbits(32))
    world._set_seed(rng.getrandbits(32))
    assert world._audit() == 0
    if not world.is_over:
        think(_bot(rng.choice(BOTS)), world)


def _look(state, rng):
    assert state._audit() == 0
    assert state.is_over or state._table_moves()
    ruleset, seat = state.ruleset, rng.randrange(state.players)
    view = state.view(seat)
    if view._knows(seat):
        view.observation()
    match rng.randrange(24):
        case 0 | 1 | 2 | 3:
            assert from_fen(view.fen()).key == view.key
        case 4:
            assert pickle.loads(pickle.dumps(state)).key == state.key
        case 5:
            Console(file=io.StringIO(), width=80).print(ruleset.render(view._data, "ABCD"[: state.players]))
        case 6 if not rng.randrange(8):
            assert parse_position(format_position(view)).key == view.key
        case 7 | 8 | 9:
            assert ruleset.prompt(view._data) if not state.is_over else view.sample(1).score_sheet()
        case 10 | 11:
            _refuse(state, rng.choice([*ruleset.decisions, *ruleset.outcomes]))


def _refuse(state, move):
    if move not in state._table_moves():
        try:
            state.play(move)
        except KibitzError:
            return
        raise AssertionError(f"{move} was not offered, and was played")


@cache
def _bot(name):
    return make_bot(f"{name}:hash=1", seed=1)


def think(bot, state):
    view = state.view(state.actor)
    bot.new_game(1)
    assert bot._ask(Request(view, Limits(nodes=4), top=2)).move in view.legal_moves()
