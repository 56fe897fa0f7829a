"""A result is never the runner's fault."""

import json
import os
import resource
import signal
import subprocess
import time

import pytest

from kibitz.arena.runner import Watcher, run
from kibitz.engine import KibitzError, load
from tests.arena.support import (
    KIBITZ,
    PIG,
    fake,
    fake_pids,
    heard,
    is_alive,
    logged,
    plan,
    played,
    wait_until,
)
from tests.engine.ugi.client import PROGRAM


@pytest.mark.parametrize("jobs", ["1", pytest.param("2", marks=pytest.mark.slow)])
def test_a_game_that_ctrl_z_has_paused_is_played_again(tmp_path, jobs):
    """The engine is in the middle of a move, and the pause outlasts its clock."""
    (tmp_path / "gate").touch()
    bots = [fake(tmp_path, "waits"), "random"]
    command = [*KIBITZ, "match", PIG, *bots, "--games", "2", "--clock", "1500", "--jobs", jobs, "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, text=True, process_group=0) as match:
        wait_until(lambda: any(line.startswith("go p1time 1500 p2time 1500") for line in heard(tmp_path)))
        os.killpg(match.pid, signal.SIGSTOP)
        time.sleep(2.2)
        (tmp_path / "gate").unlink()
        os.killpg(match.pid, signal.SIGCONT)
        report, notes = match.communicate()
    assert "played again" in notes
    assert json.loads(report) == played(bots=bots, games=2, clock=60_000)


def test_a_job_keeps_no_more_than_a_table_of_bots_alive(tmp_path):
    most_alive = []

    class Counter(Watcher):
        def update(self, tally):
            most_alive.append(sum(map(is_alive, fake_pids(tmp_path))))

    bots = [{"bot": fake(tmp_path), "name": str(number)} for number in range(7)]
    tally = run(plan(bots=bots, games=8, mode="gauntlet"), jobs=1, watcher=Counter())
    assert (len(tally.done), max(most_alive)) == (48, 4)
    assert heard(tmp_path).count("ugi") == 14  # a try-out and one start for each


@pytest.mark.parametrize(("jobs", "most_files"), [(1, 18), pytest.param(30, 24, marks=pytest.mark.slow)])
def test_a_shortage_of_file_descriptors_stops_the_run_and_blames_no_bot(tmp_path, jobs, most_files):
    out, bots = tmp_path / "out", [fake(tmp_path)] * 4
    done = subprocess.run(
        [*KIBITZ, "match", "floriferous:players=4", *bots, "--jobs", str(jobs), "--out", out],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files)),
        capture_output=True,
        text=True,
        timeout=100,
    )
    assert done.returncode == 2
    assert "too many files are open: lower --jobs" in done.stderr
    assert "Traceback" not in done.stderr
    assert logged(out) == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"Skill Level": 21}, "Skill Level cannot be '21'; valid: whole numbers from -2 to 20"),
        ({"Skill Level": -3}, "cannot be '-3'"),
        ({"Skill Level": 2.5}, "cannot be '2.5'"),
        ({"Skill Level": True}, "cannot be 'true'"),
        ({"Skill Level": 10**19}, "valid: whole numbers from -2 to 20"),
        ({"Skill Level": 10**30}, "valid: whole numbers up to "),
        ({"SearchSeed": 5}, "from 100 to 999"),
        ({"Style": "Bold"}, "valid: Calm, Very Bold"),
        ({"Ponder": "yes"}, "valid: true, false"),
        ({"Book": float("nan")}, "number"),
    ],
)
def test_a_value_outside_what_the_engine_declares_is_refused(tmp_path, options, message):
    with pytest.raises(KibitzError, match=message):
        played(tmp_path / "out", bots=[{"bot": fake(tmp_path, "options"), "options": options}, "random"])
    assert not (tmp_path / "out").exists()


def test_a_value_that_the_engine_rejects_is_refused():
    with pytest.raises(KibitzError, match="rejects an option: unknown bot 'levle1'"):
        played(bots=[{"bot": f"ugi:{PROGRAM}", "options": {"Bot": "levle1"}}, "random"])


def test_options_arrive_as_the_engine_declares_them_and_before_the_first_game(tmp_path):
    options = {"style": "very bold", "Ponder": True, "Book": -(10**19)}
    fields = {"bots": [{"bot": fake(tmp_path, "options"), "options": options}, "random"], "games": 20}
    assert played(tmp_path / "out", **fields) == played(tmp_path / "out", **fields)
    lines = max((path.read_text().splitlines() for path in tmp_path.glob("heard.*")), key=len)
    assert lines[:5] == [
        "ugi",
        "setoption name Style value Very Bold",
        "setoption name Ponder value true",
        f"setoption name Book value {-(10**19)}",
        "isready",
    ]
    seeds = {int(line.split()[-1]) for line in lines if "SearchSeed" in line}
    assert len(seeds) > 15
    assert seeds <= set(range(100, 1000))


def test_each_seat_is_announced_with_its_own_clock_and_increment(tmp_path):
    other = {"bot": "random", "clock": 5000, "increment": 300}
    played(bots=[fake(tmp_path), other], games=2, clock=60_000, increment=7)
    increments = {" ".join(line.split()[-4:]) for line in heard(tmp_path) if line.startswith("go")}
    assert increments == {"p1inc 7 p2inc 300", "p1inc 300 p2inc 7"}


@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_an_engine_has_time_to_save_after_quit_also_when_an_sprt_ends_the_match(tmp_path, jobs):
    report = played(bots=[fake(tmp_path, "saves"), "random"], games=10**6, sprt={"elo1": 200}, jobs=jobs)
    assert report["sprt"]["accepted"]
    assert heard(tmp_path).count("exit") == heard(tmp_path).count("ugi") > 1


@pytest.mark.slow
def test_paths_may_hold_a_tilde_a_space_and_any_byte(tmp_path):
    name = "Jo's caf\udce9"
    home = tmp_path / name
    home.mkdir()
    (home / "engine").write_text(f'#!/bin/sh\ncat "$1" && exec {fake(tmp_path).removeprefix("ugi:")}\n')
    (home / "engine").chmod(0o755)
    (tmp_path / "book").touch()
    (home / "bot.py").write_text(
        "class Bot:\n    def __init__(self, book): open(book).close()\n"
        "    def choose(self, view): return view.legal_moves()[0]\n"
    )
    (home / "cards.toml").write_text(load("floriferous").ruleset.cards, encoding="utf-8")

    def kibitz(*arguments):
        environment = os.environ | {"HOME": str(tmp_path)}
        done = subprocess.run([*KIBITZ, *arguments], capture_output=True, env=environment, cwd=home)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    python, usual = f"python:~/{name}/bot.py:Bot:book=~/{name}/engine", ["--jobs", "1", "--json", "--games"]
    match = ["match", PIG, f"ugi:~/{name}/engine ~/book", python, f"--out=~/{name}/out", *usual]
    kibitz(*match, "2")
    report = kibitz(*match, "4")
    assert (report["games"], report["forfeits"], len(logged(home / "out"))) == (4, [], 4)
    assert report == kibitz("report", f"~/{name}/out", "--json", "--html", f"~/{name}/page.html")
    game = f"floriferous:cards=~/{name}/cards.toml"
    assert kibitz("match", game, python, "random", "--out", "cards", *usual, "2")["forfeits"] == []
