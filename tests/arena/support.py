"""What the arena's tests share."""

import json
import shlex
import sys
import time

import msgspec
import psutil

from kibitz.arena.log import Reader
from kibitz.arena.plan import make_plan
from kibitz.arena.referee import Result
from kibitz.arena.report import make_report
from kibitz.arena.runner import Watcher, run
from tests.support import ROOT

PIG = "pig:target=10"
KIBITZ = [sys.executable, "-m", "kibitz.ui"]


def plan(**fields):
    return make_plan({"game": PIG, "bots": ["random", "greedy"], "games": 10, "seed": 1} | fields)


def figures(tally):
    return json.loads(msgspec.json.encode(make_report(tally)))


def played(folder=None, jobs=1, **fields):
    """The JSON report of a run."""
    return figures(run(plan(**fields), folder, jobs))


def logged(folder):
    return [entry for entry in Reader(folder) if isinstance(entry, Result)]


def fake(folder, fault="none"):
    return "ugi:" + shlex.join(
        [sys.executable, "-IS", str(ROOT / "tests/arena/fake_engine.py"), str(folder), fault]
    )


def heard(folder):
    """Every line that the fake engines were sent."""
    return [line for path in folder.glob("heard.*") for line in path.read_text().splitlines()]


def fake_pids(folder):
    return [int(path.suffix[1:]) for name in ("heard", "helper") for path in folder.glob(f"{name}.*")]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_until_gone(pids):
    assert pids
    wait_until(lambda: not any(map(is_alive, pids)), 20)


def assert_each_game_is_there_once(folder, games):
    results = logged(folder)
    assert len(results) == len({(result.table, result.deal, result.rotation) for result in results}) == games


class Killer(Watcher):
    """Kills a worker once some games are in."""

    def __init__(self, victim):
        self.victim, self.killed_after = victim, None

    def update(self, tally):
        if self.killed_after is None and len(tally.done) >= 10:
            self.killed_after = len(tally.done)
            self.victim().kill()
