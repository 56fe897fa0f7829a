"""`kibitz train --scheduler`, with real Dask processes on loopback."""

import csv
import subprocess

import pytest

from kibitz.bots.weights import read_weights
from kibitz.engine import load
from kibitz.train.trainer import read_checkpoint
from kibitz.ui.cli import run
from tests.arena.support import KIBITZ, wait_until
from tests.arena.test_cluster import dask  # noqa: F401 (a fixture)

pytestmark = pytest.mark.slow
QUICK = ["--lookahead", "0", "--jobs", "2"]


@pytest.fixture
def cluster(dask):  # noqa: F811
    dask.head = dask.scheduler()
    return dask


def start_trainer(cluster, *arguments, cwd=None):
    command = [*KIBITZ, "train", *arguments, "--scheduler", cluster.address]
    trainer = subprocess.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True, cwd=cwd)
    cluster.stack.enter_context(trainer)
    cluster.stack.callback(trainer.kill)
    return trainer


def games_by_round(folder):
    with (folder / "curve.csv").open() as file:
        return [int(row["games"]) for row in csv.DictReader(file)]


def test_a_run_that_loses_its_only_worker_gives_the_net_of_a_local_run(tmp_path, cluster):
    far, near, options = tmp_path / "far", tmp_path / "near", ["pig", *QUICK, "--games", "3000"]
    trainer = start_trainer(cluster, *options, "--out", far)
    assert "waiting for a worker" in trainer.stderr.readline()
    worker = cluster.worker()
    wait_until((far / "curve.csv").exists)
    worker.kill()
    cluster.worker()
    assert trainer.wait(timeout=200) == 0
    assert run(["train", *options, "--out", str(near)]) == 0
    assert len(games_by_round(far)) > 3  # or all rounds might have been played before the loss
    assert games_by_round(far) == games_by_round(near)
    assert read_weights(far / "weights.msgpack").layers == read_weights(near / "weights.msgpack").layers


def test_a_lost_scheduler_is_one_line_and_the_run_goes_on_from_its_last_round(tmp_path, cluster):
    cluster.worker()
    out = tmp_path / "out"
    trainer = start_trainer(cluster, "pig", *QUICK, "--out", out)
    wait_until((out / "curve.csv").exists)
    cluster.head.kill()
    errors = trainer.communicate(timeout=100)[1]
    assert (trainer.returncode, "Traceback" in errors) == (2, False)
    assert errors.splitlines()[-1].endswith(f"{cluster.address} is gone; the same command resumes")
    before = games_by_round(out)
    assert run(["train", "pig", *QUICK, "--out", str(out), "--games", str(before[-1] + 1)]) == 0
    assert games_by_round(out)[:-1] == before


def test_workers_play_with_a_card_file_that_they_lack_and_their_time_counts(tmp_path, cluster):
    home, coney = tmp_path / "home", load("coney").ruleset
    home.mkdir()
    (home / "deck.csv").write_text(coney.generated_cards(1), encoding="utf-8")
    cluster.worker()  # in another folder, where the relative path names nothing
    options = ["--lookahead", "0", "--jobs", "1", "--games", "1", "--generated", "0", "--out", "run"]
    trainer = start_trainer(cluster, "coney:cards=deck.csv", *options, cwd=home)
    assert trainer.wait(timeout=200) == 0, trainer.stderr.read()
    far = read_checkpoint(home / "run" / "checkpoint.msgpack")
    options[-1] = str(tmp_path / "near")
    assert run(["train", f"coney:cards={home / 'deck.csv'}", *options]) == 0
    near = read_checkpoint(tmp_path / "near" / "checkpoint.msgpack")
    assert far.weights.cards_digests == near.weights.cards_digests != [coney.cards_digest]
    assert far.weights.layers == near.weights.layers
    assert far.curve[0].cpu_seconds > 0.6 * near.curve[0].cpu_seconds
