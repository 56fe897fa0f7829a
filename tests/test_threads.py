"""One object in the hands of two threads. The order of their calls is anyone's guess; nothing else is."""

import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from kibitz.bots import make_bot
from kibitz.engine import KibitzError, State, load
from tests.support import played, random_position

pytestmark = pytest.mark.checked
GAMES = ["floriferous:players=1", "white-castle:players=1", "coney", "pig:target=30"]


@pytest.fixture(autouse=True)
def frequent_switches():
    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(before)


def together(*jobs):
    with ThreadPoolExecutor(len(jobs)) as pool:
        for future in [pool.submit(job) for job in jobs]:
            future.result()


class Interrupting:
    """Stands for the ruleset, and lets `meanwhile` run at its next use, as another thread might."""

    def __init__(self, ruleset):
        self.ruleset, self.core, self.meanwhile, self.at = ruleset, ruleset.core, None, None

    def __getattr__(self, name):
        if name == self.at:
            self.at = None
            self.meanwhile()
        return getattr(self.ruleset, name)


def interrupted(spec, moves, at, meanwhile):
    ruleset = Interrupting(load(spec).ruleset)
    state = State(ruleset)
    for move in moves:
        state.play(move)
    ruleset.at, ruleset.meanwhile = at, lambda: state.play(meanwhile)
    return state


def test_a_move_is_described_in_the_position_where_it_was_checked():
    assert interrupted("pig", ["roll"], at="codes", meanwhile="*4").describe("hold") == "hold and bank 4"


def test_a_move_is_refused_in_the_words_of_one_position():
    state = interrupted("pig:target=2", ["roll", "*4"], at="title", meanwhile="hold")
    with pytest.raises(KibitzError, match="is not a move of Pig; valid: roll, hold"):
        state.play("jump")


@pytest.mark.parametrize("spec", GAMES)
def test_two_threads_that_play_on_one_state_leave_a_game_that_replays(spec):
    state = load(spec).start()

    def play(seed):
        rng = random.Random(seed)
        while moves := state.legal_moves():
            move = rng.choice(moves)
            with suppress(KibitzError):  # the other thread was quicker
                state.describe(move)
                state.play(move)
            copy = state.copy() if rng.randrange(20) else pickle.loads(pickle.dumps(state))
            assert copy._audit() == 0
            assert rng.randrange(10) or played(spec, copy.history).key == copy.key

    together(lambda: play(1), lambda: play(2))
    assert state.is_over
    assert played(spec, state.history).key == state.key


@pytest.mark.parametrize("name", ["greedy", "uct", "best"])
def test_a_bot_may_be_asked_reset_and_closed_from_several_threads(name):
    bot = make_bot(f"{name}:nodes=30,threads=2,hash=1", seed=1)

    def ask(seed):
        for spec in GAMES:
            state = random_position(spec, seed)
            for _ in range(3):
                assert bot.choose(state.view(state.actor)) in state.legal_moves()

    def disturb():
        for seed in range(300):
            bot.new_game(seed)
            bot.close()

    together(lambda: ask(1), lambda: ask(2), disturb)
