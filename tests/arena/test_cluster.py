"""Real Dask processes on loopback."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from kibitz.arena.runner import Watcher, run
from kibitz.engine import KibitzError
from tests.arena.support import (
    KIBITZ,
    PIG,
    Killer,
    assert_each_game_is_there_once,
    fake,
    fake_pids,
    figures,
    logged,
    plan,
    played,
    wait_until,
    wait_until_gone,
)

distributed = pytest.importorskip("distributed")
# What a process runs at its start, to be another machine.
OTHER_MACHINES = {
    "has no Kibitz": """
import sys
class Hidden:
    def find_spec(name, *_):
        if name == "kibitz":
            raise ModuleNotFoundError("No module named 'kibitz'", name=name)
sys.meta_path.insert(0, Hidden)
""",
    "has Kibitz 9.9": "import kibitz.arena.cluster as cluster; cluster.IDENTITY = '9.9'",
    "has another version": "import kibitz.arena.cluster as cluster; del cluster.IDENTITY",
}


class Dask:
    def __init__(self, folder, stack):
        self.folder, self.stack, self.contact = folder, stack, folder / "scheduler.json"

    def start(self, *arguments, prelude=""):
        environment = dict(os.environ)
        if prelude:
            (self.folder / "site").mkdir(exist_ok=True)
            (self.folder / "site" / "sitecustomize.py").write_text(prelude)
            environment["PYTHONPATH"] = str(self.folder / "site")
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [
            Path(sys.executable).with_name("dask"),
            *arguments,
            *local,
            "--scheduler-file",
            self.contact,
        ]
        process = subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd=self.folder, env=environment)
        self.stack.enter_context(process)
        self.stack.callback(process.kill)
        return process

    def scheduler(self, prelude=""):
        process = self.start("scheduler", "--port", "0", prelude=prelude)
        wait_until(lambda: self.contact.exists() and self.contact.read_text().endswith("}"))
        self.address = json.loads(self.contact.read_text())["address"]
        return process

    def worker(self, prelude=""):
        return self.start(
            "worker", "--no-nanny", "--nthreads", "2", "--local-directory", ".", prelude=prelude
        )

    def wait_for(self, workers):
        with distributed.Client(self.address) as client:
            client.wait_for_workers(workers, timeout=100)


@pytest.fixture
def dask(tmp_path):
    with ExitStack() as stack:
        yield Dask(tmp_path, stack)


def test_a_cluster_that_loses_a_worker_gives_the_local_report(tmp_path, dask):
    dask.scheduler(OTHER_MACHINES["has no Kibitz"])  # only workers need it
    workers = [dask.worker() for _ in range(2)]
    dask.wait_for(2)
    fields = {"bots": [fake(tmp_path), "uct:nodes=20", "random"], "games": 100}
    killer = Killer(lambda: workers[0])
    report = figures(run(plan(**fields), tmp_path / "out", scheduler=dask.address, watcher=killer))
    wait_until_gone(fake_pids(tmp_path))
    assert killer.killed_after < 300
    assert report == played(**fields)
    assert_each_game_is_there_once(tmp_path / "out", 300)


@pytest.mark.slow
@pytest.mark.parametrize("message", OTHER_MACHINES)
def test_a_worker_that_differs_is_named_whenever_it_joins(dask, message):
    class Joiner(Watcher):
        def note(self, text):
            assert "waiting for a worker" in text
            dask.worker(OTHER_MACHINES[message])

    dask.scheduler()
    for watcher in (Joiner(), None):
        with pytest.raises(KibitzError, match=f"the Dask worker at tcp://127.0.0.1:[0-9]+ {message}"):
            run(plan(games=10**6), scheduler=dask.address, watcher=watcher)


@pytest.mark.slow
def test_a_lost_scheduler_is_one_line_and_the_games_are_kept(tmp_path, dask):
    scheduler, out = dask.scheduler(), tmp_path / "out"
    dask.worker()
    command = [*KIBITZ, "match", PIG, "random", "greedy", "--games", "1000000", "--out", out]
    with subprocess.Popen(
        [*command, "--scheduler", dask.address], stderr=subprocess.PIPE, text=True
    ) as match:
        dask.stack.callback(match.kill)
        wait_until(lambda: (out / "games.msgpack").exists() and logged(out))
        scheduler.kill()
        errors = match.communicate(timeout=100)[1]
    assert match.returncode == 2
    assert "Traceback" not in errors
    assert errors.splitlines()[-1].endswith(f"scheduler at {dask.address} is gone; the same command resumes")
    assert logged(out)
