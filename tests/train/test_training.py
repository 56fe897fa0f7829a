import csv
import shutil
import signal
import subprocess
import sys
import time

import msgpack
import numpy as np
import pytest
from scipy.sparse import csr_array

from kibitz.bots import make_bot
from kibitz.bots.best import AIMS
from kibitz.bots.weights import read_weights, shipped
from kibitz.engine import KibitzError, load
from kibitz.search.net import Net
from kibitz.train.learner import Samples, gradients, random_layers, widened
from kibitz.train.selfplay import SelfPlay
from kibitz.train.trainer import Recipe, Trainer
from kibitz.ui.cli import run
from tests.support import analyse, played

SOLO = "floriferous:players=1"


@pytest.fixture(scope="module")
def short_run(tmp_path_factory):
    """A folder with a short run, and the weights from before it."""
    folder = tmp_path_factory.mktemp("run")
    trainer = Trainer(Recipe(specs=(SOLO,)), folder, "kibitz train")
    trainer.save()
    start = shutil.copy(trainer.weights_path, folder / "start.msgpack")
    list(trainer.run(None, 8000, jobs=2))
    return folder, start


def mean_score(weights, deals=150):
    bot, total = make_bot(f"best:nodes=1,weights={weights}", seed=1), 0
    for deal in range(deals):
        state = load(f"{SOLO},seed={deal}").start()
        while not state.is_over:
            state.play(bot.choose(state.view(0)))
        total += state.scores[0]
    return total / deals


def test_a_short_run_improves_on_its_start(short_run):
    folder, start = short_run
    assert mean_score(folder / "weights.msgpack") > mean_score(start) + 2


def test_weights_say_how_they_were_made(short_run):
    (stage,) = read_weights(short_run[0] / "weights.msgpack").stages
    assert (stage.command, stage.seed) == ("kibitz train", 1)
    assert stage.games >= 8000
    assert stage.cpu_seconds > 0


def test_another_recipe_is_refused_in_a_used_folder(short_run):
    with pytest.raises(KibitzError, match="other specs, seed"):
        Trainer(Recipe(specs=("pig",), seed=2), short_run[0], "")


def test_weights_for_another_game_are_refused(short_run):
    with pytest.raises(KibitzError, match="for floriferous, not for pig"):
        analyse(f"best:nodes=1,weights={short_run[1]}", played("pig", ""))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda fields: fields.update(format=2), "format 2"),
        (lambda fields: fields.update(kind="other"), "not a kibitz-weights file"),
        (lambda fields: fields["layers"][1].update(columns=16), "shapes"),
        (lambda fields: fields["layers"][2].update(values=b"\xff" * 33 * 16 * 4), "not a number"),
    ],
)
def test_bad_weights_are_refused_with_the_cause(short_run, tmp_path, change, cause):
    fields = msgpack.unpackb(short_run[1].read_bytes())
    change(fields)
    (tmp_path / "bad").write_bytes(msgpack.packb(fields))
    with pytest.raises(KibitzError, match=cause):
        read_weights(tmp_path / "bad")


def test_a_killed_run_goes_on_from_its_checkpoint(tmp_path):
    arguments = ["train", "pig", "--out", str(tmp_path), "--jobs", "1", "--games"]
    with subprocess.Popen([sys.executable, "-m", "kibitz.ui", *arguments, "100000000"]) as process:
        while not (tmp_path / "curve.csv").exists() and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGKILL)
    before = (tmp_path / "curve.csv").read_text().splitlines()
    games = int(list(csv.DictReader(before))[-1]["games"])
    assert run([*arguments, str(games + 1)]) == 0
    after = (tmp_path / "curve.csv").read_text().splitlines()
    assert after[:-1] == before


def test_more_futures_take_luck_out_of_the_targets_and_keep_their_mean():
    ruleset = load(SOLO).ruleset
    policy = {"aim": AIMS["win"], "noise": 0, "wild": 0, "lookahead": 0, "trace": 1, "inner_trace": 1}
    one, many = (
        SelfPlay(ruleset.core, shipped(ruleset).net, policy | {"futures": futures}, 1).play(20_000)[3][
            :, 1, 0
        ]
        for futures in (1, 8)
    )
    assert many.mean() == pytest.approx(one.mean(), abs=0.6)
    assert many.std() < 0.95 * one.std()


def test_a_net_for_two_players_starts_near_the_truth_with_four(tmp_path):
    start = str(shipped(load("floriferous").ruleset).path)
    trainer = Trainer(Recipe(specs=("floriferous:players=4",), start=start, rate=1e-6), tmp_path, "")
    (first,) = trainer.run(None, 1, jobs=1)
    assert first.points_error < 5


def test_a_widened_net_starts_with_the_same_outputs():
    layers, active = random_layers(50, 128, seed=1), np.arange(40).reshape(4, 10)
    wide = widened(layers, 256, seed=2)
    assert wide[0].shape == (51, 256)
    assert (Net(*wide).outputs(active) == Net(*layers).outputs(active)).all()


def test_the_gradient_of_the_points_matches_finite_differences():
    rng = np.random.default_rng(1)
    layers = [layer.astype(np.float64) for layer in random_layers(20, 128, seed=1)]
    present = np.tile([1.0, 0, 0, 0], (30, 1))  # alone at the table, the win has no gradient
    targets = np.stack([present, rng.uniform(0, 30, (30, 4))], axis=1)
    batch = Samples(csr_array((rng.random((30, 20)) < 0.3) * 1.0), np.zeros((30, 4)), targets, present)
    slopes, error, _ = gradients(layers, batch)
    for layer, slope in zip(layers, slopes, strict=True):
        steepest = np.unravel_index(np.abs(slope).argmax(), slope.shape)
        layer[steepest] += 1e-6
        rise = (gradients(layers, batch)[1] - error) / 1e-6
        layer[steepest] -= 1e-6
        assert rise / 200 == pytest.approx(slope[steepest], rel=1e-3)  # the loss is half, in tens of points
