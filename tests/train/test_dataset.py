"""`kibitz selfplay`."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

from kibitz.engine.batch import Batch
from kibitz.train import dataset
from kibitz.ui.cli import run
from tests.support import ROOT


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.npz"


def export(path, spec, *options, bot="best:nodes=4,hash=1"):
    assert run(["selfplay", spec, "--out", str(path), "--bot", bot, *options]) == 0
    with np.load(path) as file:
        return dict(file)


@pytest.mark.parametrize("spec", ["floriferous:players=3", "floriferous:players=1", "coney", "leduc"])
def test_the_rows_are_those_of_a_batch_that_replays_the_games(path, spec):
    data, batch = export(path, spec, "--games", "2", "--seed", "5", "--random", "0.3"), Batch(spec, 1)
    assert (data["kibitz_selfplay_format"], data["seeds"].tolist()) == (1, [5, 6])
    assert tuple(data["tokens"]) == batch.tokens
    step = batch.reset(5)
    for row, game in enumerate(data["games"]):
        assert batch.seeds == [data["seeds"][game]]
        for name in ("observations", "masks", "seats"):
            assert np.array_equal(data[name][row], getattr(step, name)[0])
        step = batch.step(data["actions"][row : row + 1])
        if step.done[0]:
            assert data["rewards"][game] == pytest.approx(step.rewards[0])
            assert np.array_equal(data["scores"][game], step.scores[0])
    assert batch.seeds == [7]
    assert not data["visits"][~data["masks"]].any()
    assert np.isnan(data["values"][~data["masks"]]).all()


@pytest.mark.parametrize("spec", ["floriferous:players=3", "floriferous:players=1"])
def test_the_solved_value_of_the_last_move_is_the_reward(path, spec):
    data = export(path, spec, "--games", "5", bot="best:nodes=20,hash=1")
    last = np.flatnonzero(np.diff(data["games"], append=5))
    assert data["exact"][last].all()
    values, rewards = (
        data["values"][last, data["actions"][last]],
        data["rewards"][range(5), data["seats"][last]],
    )
    assert np.median(abs(values - rewards)) < 1e-5  # a few last moves turn up a card
    assert not np.isnan(data["values"][data["masks"]]).any()


def test_a_move_that_uct_has_not_visited_has_no_value(path):
    data = export(path, "connect-four", "--games", "1", bot="uct:nodes=3,hash=1")
    assert data["visits"][0].sum() == 3
    assert np.array_equal(np.isnan(data["values"]), data["visits"] == 0)


def test_the_jobs_change_no_game(path):
    one, three = (export(path, "floriferous", "--games", "4", "--jobs", jobs) for jobs in "13")
    np.testing.assert_equal(one, three)


def test_the_finished_games_are_written_after_ctrl_c(path, monkeypatch):
    def play(ruleset, bot, seed, *rest, whole=dataset._play):
        if seed == 3:
            raise KeyboardInterrupt
        return whole(ruleset, bot, seed, *rest)

    monkeypatch.setattr(dataset, "_play", play)
    assert run(["selfplay", "leduc", "--out", str(path)]) == 130
    with np.load(path) as data:
        assert data["seeds"].tolist() == [1, 2]


def test_other_arrays_are_not_replaced(path, capsys):
    np.savez(path, mine=np.arange(3))
    before = path.read_bytes()
    assert run(["selfplay", "leduc", "--out", str(path)]) == 2
    assert "is not a file of self-play" in capsys.readouterr().err
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("pig --bot greedy", "'greedy' reports no search"),
        ("pig --bot ugi:missing", "reports no search"),
        ("pig --bot best:weights=missing.msgpack", "missing.msgpack"),
        ("floriferous --games 100000 --bot level1 --jobs 1", "write several files"),
    ],
)
def test_what_cannot_be_exported_is_refused(path, capsys, arguments, cause):
    assert run(["selfplay", *arguments.split(), "--out", str(path)]) == 2
    assert cause in capsys.readouterr().err
    assert not path.exists()


@pytest.mark.slow
def test_the_learning_example_beats_random_from_a_file(path):
    export(path, "floriferous", "--games", "150", "--seed", "1000000")
    command = [sys.executable, ROOT / "examples/learning_bot.py", "floriferous", "--data", path]
    done = subprocess.run(
        [*command, "--seconds", "1", "--json", "--no-luck", "--jobs", "1", "--games", "200"],
        cwd=path.parent,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        stdout=subprocess.PIPE,
        check=True,
    )
    bot = json.loads(done.stdout)["bots"][0]
    assert (bot["forfeits"], bot["win_share_ci"][0] > 0.5) == (0, True)
