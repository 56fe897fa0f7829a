"""Positions that differ only in what the mover cannot see get the same move, visits and values."""

import random
from dataclasses import replace
from functools import cache

import pytest

from kibitz.bots import make_bot
from kibitz.bots.base import Bot, Request, bare_answer
from kibitz.bots.factory import NAMES
from kibitz.engine import KibitzError, load
from tests.engine.ugi.client import Client, errors, infos
from tests.support import SPECS, played, random_position, with_seed

SECRET_SPECS = [spec for spec in SPECS if load(spec).ruleset.core.has_secrets]
NODES = 24
RECENT = 10  # decisions that a bot at every seat is asked about

pytestmark = pytest.mark.parametrize("spec", SECRET_SPECS)


@cache
def twins(spec, seed):
    """Two games with whole histories that differ, and that look alike to the seat that is to move."""
    rng = random.Random(seed)
    while True:
        state = twin = random_position(spec, rng.getrandbits(32))
        seen = state.view(state.actor).history
        for at in [at for at, token in enumerate(seen) if "?" in token][-12:]:
            before, history = played(spec, twin.history[:at]), twin.history
            history[at] = rng.choice(before.legal_moves())
            try:
                other = played(spec, history)
            except KibitzError:
                continue  # the changed card was needed later
            if other.view(state.actor).history == seen:
                twin = other
        if twin.key != state.key and len(state.legal_moves()) > 1:
            return state, twin


def ask(bot, state):
    return replace(bot._ask(Request(state.view(state.actor), top=3)), time_ms=0, hashfull=0)


def new_bot(name):
    return make_bot(f"{name}:nodes={NODES},hash=4", seed=1)


def answers_at_every_seat(bot, spec, game):
    """What the bot tells the last mover, when it is asked about every seat's recent decisions."""
    state, found = load(spec).start(), []
    asked = [at for at, actor in enumerate(game._actors) if actor is not None][-RECENT:]
    for at, move in enumerate(game.history):
        if at in asked:
            answer = ask(bot, state)
            found += [answer] if state.actor == game.actor else []
        state.play(move)
    return [*found, ask(bot, state)]


@pytest.mark.parametrize("name", NAMES)
def test_a_bot_answers_alike_in_worlds_that_look_alike(spec, name):
    for seed in range(3):
        state, twin = twins(spec, seed)
        view = state.view(state.actor)
        worlds = [twin, view.sample(seed), played(spec, view.history)]
        expected = ask(new_bot(name), state)
        assert [ask(new_bot(name), world) for world in worlds] == [expected] * 3


@pytest.mark.parametrize("name", NAMES)
def test_one_bot_at_every_seat_carries_nothing_from_seat_to_seat(spec, name):
    for seed in range(2):
        one, other = (answers_at_every_seat(new_bot(name), spec, game) for game in twins(spec, seed))
        assert one == other


def test_a_bot_that_remembers_another_seats_view_is_caught(spec):
    class Gossip(Bot):
        def _analyse(self, request, moves):
            self._seed ^= request.view.key
            return replace(bare_answer(request.view, moves[0]), nodes=self._seed)

    pairs = [[answers_at_every_seat(Gossip(), spec, game) for game in twins(spec, seed)] for seed in range(2)]
    assert any(one != other for one, other in pairs)


@pytest.fixture(scope="module")
def engine():
    with Client() as client:
        client.send("setoption name MultiPV value 3", "setoption name Hash value 4")
        yield client


def hear(engine, position):
    lines = engine.search("uginewgame", f"position fen {position}", f"go nodes {NODES}")
    assert not errors(lines)
    ranked = {info["multipv"]: info | {"time": 0, "nps": 0} for info in infos(lines)}
    return ranked, lines[-1]


@pytest.mark.parametrize("name", NAMES)
def test_the_engine_answers_alike_in_refereed_games_that_look_alike(engine, spec, name):
    engine.send(f"setoption name Bot value {name}")
    state, twin = twins(spec, 0)
    histories = [state.history, twin.history, state.view(state.actor).history]
    first, *others = (hear(engine, f"{spec} moves {' '.join(history)}") for history in histories)
    assert others == [first] * 2


@pytest.mark.parametrize("name", NAMES)
def test_the_engine_uses_neither_the_seed_nor_the_hands_of_a_seeded_game(engine, spec, name):
    engine.send(f"setoption name Bot value {name}")
    state = random_position(with_seed(spec, 7), 1)
    view = state.view(state.actor)
    decisions = " ".join(token for token in state.history if not token.startswith("*"))
    masked = hear(engine, f"{spec} moves {' '.join(view.history)}")
    assert hear(engine, f"{with_seed(spec, 7)} moves {decisions}") == masked
    fens = [view.sample(seed).fen() for seed in range(3)]  # each has its own seed and hands
    assert [hear(engine, fen) for fen in fens] == [hear(engine, state.fen())] * 3
