"""A result depends on neither jobs nor interruptions, and a folder holds one tournament."""

import os
import resource
import shutil
import signal
import subprocess
from contextlib import closing
from multiprocessing import active_children

import msgpack
import psutil
import pytest

from kibitz.arena.log import FILE_NAME, HEADER, Writer
from kibitz.arena.runner import run
from kibitz.arena.tally import read_tally
from kibitz.engine import KibitzError
from tests.arena.support import (
    KIBITZ,
    PIG,
    Killer,
    assert_each_game_is_there_once,
    figures,
    logged,
    plan,
    played,
    wait_until,
    wait_until_gone,
)
from tests.support import FIXTURES

SAMPLE = FIXTURES / "tournament-1"


def test_two_jobs_give_the_report_of_one_even_if_a_worker_dies(tmp_path):
    fields = {"bots": ["uct:nodes=20", "greedy", "random"], "games": 100}
    killer = Killer(lambda: active_children()[0])
    assert figures(run(plan(**fields), tmp_path, 2, watcher=killer)) == played(**fields)
    assert killer.killed_after < 300
    assert_each_game_is_there_once(tmp_path, 300)
    assert active_children() == []


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_run_leaves_no_process_and_resumes_to_the_same_report(tmp_path, number):
    """The bot stalls in mid-tournament for as long as a file exists."""
    bot, gate, out = tmp_path / "bot.py", tmp_path / "gate", tmp_path / "out"
    bot.write_text(
        "import os, time\nclass Bot:\n    games = 0\n"
        "    def new_game(self, seed): self.games += 1\n"
        "    def choose(self, view):\n"
        f"        while self.games > 12 and os.path.exists({str(gate)!r}):\n"
        f"            open({str(gate)!r} + '.reached', 'w').close(); time.sleep(100)\n"
        "        return view.legal_moves()[view.key % len(view.legal_moves())]\n"
    )
    gate.touch()
    bots = [f"python:{bot}:Bot", "random"]
    command = [*KIBITZ, "match", PIG, *bots, "--games", "60", "--jobs", "2", "--out", out, "--json"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, process_group=0) as process:
        wait_until(lambda: (tmp_path / "gate.reached").exists() and logged(out))
        family = [child.pid for child in psutil.Process(process.pid).children(recursive=True)]
        assert not figures(read_tally(out))["finished"]
        with pytest.raises(KibitzError, match="another tournament is running"):
            played(out)
        # Ctrl-C goes to the whole group, and `kill -9` to one process.
        (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
        errors = process.communicate()[1]
    wait_until_gone(family)
    if number == signal.SIGINT:
        assert (process.returncode, errors.strip()) == (130, "interrupted; the same command resumes")
    before = logged(out)
    gate.unlink()
    assert played(out, bots=bots, games=60) == played(bots=bots, games=60)
    assert logged(out)[: len(before)] == before
    assert_each_game_is_there_once(out, 60)


def test_a_full_disk_is_an_error_after_which_the_run_resumes(tmp_path):
    soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (3000, hard))
    try:
        with pytest.raises(KibitzError, match=r"cannot write .*the same command resumes"):
            played(tmp_path, games=100)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))
    assert 0 < len(logged(tmp_path)) < 100
    assert played(tmp_path, games=100) == played(games=100)
    assert_each_game_is_there_once(tmp_path, 100)


def test_a_log_that_is_cut_anywhere_resumes_to_the_same_bytes(tmp_path):
    run(plan(games=4), tmp_path, 1)
    path = tmp_path / FILE_NAME
    whole = path.read_bytes()
    for cut in range(0, len(whole), 13):
        path.write_bytes(whole[:cut] + bytes(cut % 2 * 50 if cut > len(HEADER) else 0))
        run(plan(games=4), tmp_path, 1)
        assert path.read_bytes() == whole


def test_damage_in_the_middle_costs_only_the_damaged_game(tmp_path):
    report, path = played(tmp_path, games=20), tmp_path / FILE_NAME
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 0x10
    path.write_bytes(data)
    assert figures(read_tally(tmp_path))["games"] == 19
    assert played(tmp_path, games=20) == report
    assert_each_game_is_there_once(tmp_path, 20)


@pytest.mark.parametrize("mode", ["round-robin", "gauntlet"])
def test_games_and_entrants_can_be_added(tmp_path, mode):
    played(tmp_path, mode=mode)
    more = {"bots": ["random", "uct:nodes=5", "greedy"], "games": 16, "mode": mode}
    report = played(tmp_path, **more)
    assert report == played(**more) == figures(read_tally(tmp_path))
    assert_each_game_is_there_once(tmp_path, 16 * (3 if mode == "round-robin" else 2))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 2}, "seed was 1, and is now 2"),
        ({"game": "pig"}, "the game was pig:target=10, and is now pig"),
        ({"games": 8}, "games was 10, and cannot be lowered to 8"),
        ({"nodes": 5}, "nodes was unset, and is now 5"),
        ({"bots": ["random", "uct"]}, "'greedy' is no longer an entrant"),
        ({"bots": ["greedy", "random"]}, "no longer a table of random, greedy"),
        ({"bots": ["random", {"name": "greedy", "bot": "uct"}]}, "'greedy' has changed: bot was greedy"),
        ({"sprt": {}}, "sprt was unset"),
    ],
)
def test_any_other_change_is_refused_and_the_log_is_kept(tmp_path, change, message):
    played(tmp_path)
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(KibitzError, match=message):
        played(tmp_path, **change)
    assert (tmp_path / FILE_NAME).read_bytes() == before


@pytest.mark.parametrize("edited", ["bot.py", "weights"])
def test_an_edited_bot_file_is_refused(tmp_path, edited):
    source = "class Bot:\n    def __init__(self, table): pass\n    def choose(self, view): return 'roll'\n"
    (tmp_path / "bot.py").write_text(source)
    (tmp_path / "weights").write_text("1")
    bots = [f"python:{tmp_path}/bot.py:Bot:table={tmp_path}/weights", "greedy"]
    played(tmp_path, bots=bots, games=2)
    (tmp_path / edited).write_text(source + "# better\n")
    with pytest.raises(KibitzError, match=f"the file {edited} is not the same"):
        played(tmp_path, bots=bots, games=4)


def test_a_file_that_a_bot_writes_is_no_change(tmp_path):
    source = (
        "class Bot:\n    def __init__(self, log): open(log, 'a').write('.')\n    choose = lambda *_: 'roll'\n"
    )
    (tmp_path / "bot.py").write_text(source)
    for games in (2, 4, 6):
        report = played(
            tmp_path, bots=[f"python:{tmp_path}/bot.py:Bot:log={tmp_path}/log", "greedy"], games=games
        )
    assert (report["games"], report["forfeits"]) == (6, [])


def test_a_folder_is_free_again_after_a_run(tmp_path):
    with closing(Writer(tmp_path)), pytest.raises(KibitzError, match="another tournament is running"):
        played(tmp_path)
    assert played(tmp_path)["games"] == 10


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (msgpack.packb({"kibitz-arena": 3}), "has format 3, and this Kibitz reads up to format 2"),
        (b"a list of my games", "is not the log of a Kibitz tournament"),
    ],
)
def test_a_foreign_or_newer_log_is_refused_and_kept(tmp_path, content, message):
    (tmp_path / FILE_NAME).write_bytes(content)
    for use in (played, read_tally):
        with pytest.raises(KibitzError, match=message):
            use(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == content


def test_the_sample_of_format_1_reads_as_plain_msgpack_and_as_a_tournament(tmp_path):
    with (SAMPLE / FILE_NAME).open("rb") as file:
        header, *entries = msgpack.Unpacker(file)
    games = [game for _, body in entries if (game := msgpack.unpackb(body))["type"] == "game"]
    won = [
        game["shares"][(game["table"].index("greedy") + game["rotation"]) % 2]
        for game in games
        if "greedy" in game["table"]
    ]
    report = figures(read_tally(shutil.copytree(SAMPLE, tmp_path / "copy")))
    assert (header, len(games), report["games"]) == ({"kibitz-arena": 1}, 12, 12)
    assert report["bots"][0]["win_share"] == sum(won) / 12 / len(won)
    assert [(bot["name"], bot["forfeits"]) for bot in report["bots"]] == [
        ("greedy", 0),
        ("random", 0),
        ("quitter", 7),
    ]
