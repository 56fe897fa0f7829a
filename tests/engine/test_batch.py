"""The batch of environments. bench/batch.py measures its speed and its memory."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from kibitz.engine import KibitzError, pettingzoo
from kibitz.engine.batch import Batch
from tests.support import SPECS

pytestmark = pytest.mark.checked


def random_actions(masks, rng):
    return (rng.random(masks.shape) + masks).argmax(axis=1)


def assert_plays_as_pettingzoo(spec, size, games, seed=7):
    rng, batch, envs = (
        np.random.default_rng(1),
        Batch(spec, size),
        [pettingzoo.env(spec) for _ in range(size)],
    )
    step, finished = batch.reset(seed), [0] * size
    for number, env in enumerate(envs):
        env.reset(seed + number)
    while min(finished) < games:
        for number, env in enumerate(envs):
            seen = env.observe(env.agent_selection)
            assert env.agent_selection == f"p{step.seats[number] + 1}"
            assert np.array_equal(step.observations[number], seen["observation"])
            assert np.array_equal(step.masks[number], seen["action_mask"])
        actions = random_actions(step.masks, rng)
        step = batch.step(actions)
        for number, env in enumerate(envs):
            env.step(actions[number])
            assert step.done[number] == all(env.terminations.values())
            assert step.rewards[number].tolist() == pytest.approx(list(env.rewards.values()), abs=1e-6)
            assert step.scores[number].tolist() == [info.get("score", 0) for info in env.infos.values()]
            if step.done[number]:
                finished[number] += 1
                env.reset(seed + number + size * finished[number])


@pytest.mark.parametrize("spec", SPECS)
def test_the_same_seeds_give_the_games_of_the_pettingzoo_adapter(spec):
    assert_plays_as_pettingzoo(spec, size=2, games=2)


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([1, 1, 0], "in environment 2, 'fold' is not legal here"),
        ([1, -1, 1], "in environment 1, there is no action -1; valid: 0 to 2"),
        ([1, 1, 65535], "there is no action 65535"),
        ([1, 1, 2**16 + 1], "there is no action 65537"),
        ([1, 1], "takes 3 whole numbers"),
        ([1.0, 1.0, 1.0], "not float64"),
    ],
)
def test_a_wrong_action_is_named_and_no_game_changes(actions, message):
    batch = Batch("leduc", 3)
    batch.reset()
    before = [batch.state(number).fen() for number in range(3)]
    with pytest.raises(KibitzError, match=message):
        batch.step(actions)
    assert [batch.state(number).fen() for number in range(3)] == before


def test_threads_change_no_step():
    rng, batches = np.random.default_rng(1), [Batch("coney", 10, threads) for threads in (1, 3)]
    steps = [batch.reset(5) for batch in batches]
    for _ in range(300):
        assert all(map(np.array_equal, *steps))
        actions = random_actions(steps[0].masks, rng)
        steps = [batch.step(actions) for batch in batches]


def test_a_batch_needs_a_size_and_a_reset():
    with pytest.raises(KibitzError, match="1 to 1,000,000 environments"):
        Batch("pig", 0)
    for use in (lambda batch: batch.step([0]), lambda batch: batch.state(0)):
        with pytest.raises(KibitzError, match=r"call reset\(\) first"):
            use(Batch("pig", 1))


def test_a_reset_without_a_seed_goes_on_to_deals_that_were_not_played():
    batch = Batch("leduc:seed=10", 2)
    batch.reset()
    assert batch.seeds == [10, 11]
    batch.step([2, 1])
    batch.step([0, 1])  # the first game ends with a fold
    assert batch.seeds == [12, 11]
    batch.reset()
    assert batch.seeds == [13, 14]


def test_the_arrays_of_a_step_are_the_callers_to_keep():
    batch = Batch("connect-four", 2)
    first = batch.reset()
    kept = first.observations.copy()
    first.masks[:] = False
    assert not np.array_equal(batch.step([0, 1]).observations, kept)
    assert np.array_equal(first.observations, kept)


def test_a_second_thread_runs_during_a_step_and_is_refused():
    """Only without the GIL can the two meet."""
    batch, met = Batch("floriferous", 4000), []

    def keep_resetting():
        for _ in range(500):
            try:
                batch.reset()
            except KibitzError as error:
                met.append(str(error))
            if met:
                return

    with ThreadPoolExecutor(2) as pool:
        for work in [pool.submit(keep_resetting) for _ in range(2)]:
            work.result()
    assert "another thread is stepping this batch" in met[0]
