"""Real child processes, well and badly behaved."""

import json
import os
import shlex
import subprocess
import sys
from threading import Timer

import pytest

from kibitz.arena.runner import Watcher, run
from kibitz.bots import make_bot
from kibitz.bots.analysis import Limits
from kibitz.bots.base import Request
from kibitz.bots.process import Process
from kibitz.cext.registry import game_names
from kibitz.engine import KibitzError, from_fen, load
from tests.arena.support import PIG, fake, fake_pids, heard, logged, plan, played, wait_until_gone
from tests.support import ROOT

PYTHON = shlex.quote(sys.executable)


@pytest.mark.parametrize(
    ("fault", "limits", "kind", "reason"),
    [
        ("crash", {}, "crash", "exited with status 3"),
        ("signal", {}, "crash", "was ended by signal 9"),
        ("orphan", {}, "crash", "exited with status 4"),
        ("mute", {}, "crash", "closed its output"),
        ("hang", {"timeout": 2}, "timeout", "sent no `bestmove` within 2 s"),
        ("chatter", {"movetime": 500}, "timeout", "sent no `bestmove` within 1 s"),
        ("hang", {"clock": 700}, "timeout", "sent no `bestmove` within 1.2 s"),
        ("flood", {}, "flood", "more than 8 MB"),
        ("flood-line", {}, "flood", "more than 8 MB"),
        ("flood-errors", {}, "flood", "more than 8 MB"),
        ("plays-jump", {}, "illegal", "played 'jump', which is not legal; valid: roll"),
        ("plays-*6", {}, "illegal", "played '*6'"),
        ("plays-?", {}, "illegal", "played '?'"),
        ("plays-", {}, "illegal", "played ''"),
    ],
)
def test_a_fault_forfeits_that_game_and_leaves_no_process(tmp_path, fault, limits, kind, reason):
    report = played(tmp_path / "out", bots=[fake(tmp_path, fault), "random"], games=2, **limits)
    lost, next_game = logged(tmp_path / "out")
    assert (lost.shares, lost.scores, lost.forfeit.seat, lost.forfeit.kind) == ([0, 12], None, 0, kind)
    assert reason in lost.forfeit.reason
    assert (
        "xxx" if kind == "flood" else "thinking" if fault == "chatter" else "last words"
    ) in lost.forfeit.output
    assert "\x1b" not in lost.forfeit.output
    assert next_game.forfeit is None
    assert [bot["forfeits"] for bot in report["bots"]] == [1, 0]
    assert report["bots"][0]["mean_score"] == next_game.scores[1]
    wait_until_gone(fake_pids(tmp_path))


def test_a_hang_at_the_handshake_forfeits_and_is_not_an_error(tmp_path):
    report = played(bots=[fake(tmp_path, "handshake"), "random"], games=2, timeout=2)
    assert (report["games"], report["bots"][0]["forfeits"]) == (2, 1)
    assert "sent no `ugiok`" in report["forfeits"][0]["reason"]
    wait_until_gone(fake_pids(tmp_path))


@pytest.mark.parametrize("quirk", ["none", "deaf", "twice"])
def test_an_engine_is_started_once_and_asked_only_the_basic_commands(tmp_path, quirk, monkeypatch):
    monkeypatch.setattr("kibitz.bots.child.QUIT_SECONDS", 0.5)
    report = played(bots=[fake(tmp_path, quirk), "random"], games=6, nodes=77)
    lines = heard(tmp_path)
    assert report["forfeits"] == []
    assert {line.split()[0] for line in lines} == {"ugi", "isready", "uginewgame", "position", "go", "quit"}
    assert {line for line in lines if line.startswith("go")} == {"go nodes 77"}
    assert {line.split()[2] for line in lines if line.startswith("position")} == {PIG}
    assert (lines.count("ugi"), lines.count("uginewgame")) == (2, 6)  # one start is the try-out
    wait_until_gone(fake_pids(tmp_path))


def test_clocks_lose_the_time_taken_and_gain_the_increment(tmp_path):
    played(
        bots=[fake(tmp_path, "slow"), {"bot": "random", "clock": 5000}], games=2, clock=60_000, increment=7
    )
    first, second = [line.split() for line in heard(tmp_path) if line.startswith("go")][:2]
    assert " ".join(first) == "go p1time 60000 p2time 5000 p1inc 7 p2inc 7"
    assert 50_000 < int(second[2]) <= 60_000 - 100 + 7


def test_small_delays_add_up_to_a_loss_on_time(tmp_path):
    report = played(game="pig", bots=[fake(tmp_path, "slow"), "random"], games=2, clock=200, margin=200)
    assert (report["forfeits"][0]["game"], report["forfeits"][0]["kind"]) == (1, "timeout")


def test_options_and_a_seed_go_to_an_engine_that_offers_them(tmp_path):
    entrant = {"bot": fake(tmp_path, "options"), "options": {"skill level": 3}}
    played(bots=[entrant, "random"], games=4)
    assert "setoption name Skill Level value 3" in heard(tmp_path)
    assert len({line for line in heard(tmp_path) if "SearchSeed" in line}) == 4
    with pytest.raises(KibitzError, match="has no option 'Hash'; valid: Skill Level, SearchSeed"):
        played(bots=[entrant | {"options": {"Hash": 1}}, "random"])


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("ugi:", "needs a command"),
        ("ugi:no-such-engine", "cannot start 'no-such-engine': no such program"),
        ("ugi:'open", "no closing quotation"),
        ("ugi:{folder}/bot.py", "it is not executable"),
        (f"ugi:{PYTHON} -IS missing.py", "cannot start: it exited with status 2; .*can't open file"),
        ("python:{folder}/bot.py", "needs a file and a class"),
        ("python:missing.py:Bot", "cannot read missing.py"),
        ("python:{folder}/bot.py:Bat", "has no class 'Bat'; valid: Bot"),
        ("python:{folder}/bot.py:Bot:depth=1", "TypeError"),
        (f"python:{ROOT}/examples/lookahead_bot.py:Lookahead:samples=nan", "samples takes a number"),
    ],
)
def test_a_bot_that_cannot_start_is_an_error_before_the_first_game(tmp_path, spec, message):
    (tmp_path / "bot.py").write_text("class Bot:\n    def choose(self, view): pass\n")
    with pytest.raises(KibitzError, match=message):
        played(tmp_path / "out", bots=["random", spec.format(folder=tmp_path)])
    assert not (tmp_path / "out").exists()


def test_a_child_that_does_not_read_cannot_block_its_parent():
    process = Process(["sleep", "100"])
    process.send("x" * 1_000_000)
    assert process.read(until=0) is None
    process.close(patience=0)


def test_a_stop_is_passed_on_to_the_engine():
    bot = make_bot(f"ugi:{PYTHON} -m kibitz.ui ugi --bot uct")
    bot._prepare()
    request = Request(load("connect-four").start().view(0), Limits(infinite=True), only=["2", "3"])
    Timer(0.02, request.stop.set).start()
    assert bot._ask(request).move in ("2", "3")
    bot.close()


USER_BOT = """
import os, random, sys, time

class Bot:
    def __init__(self, fault="", notes="", count=0, label: str = "", flag=False):
        assert (count, label, flag) in [(0, "", False), (3, "007", True)]
        self.fault, self.notes, self.decisions = fault, notes, 0

    def choose(self, view):
        print("bestmove in a debugging line")
        self.decisions += 1
        if self.notes:
            with open(self.notes, "a") as notes:
                print(os.getpid(), view.seat, view.fen(), "|", *view.history, file=notes)
        if view.seat == 0 and self.fault:
            return {"raise": lambda: 1 / 0, "exit": sys.exit, "sleep": lambda: time.sleep(200),
                    "none": lambda: None}[self.fault]()
        moves = view.legal_moves()
        return moves[(random.randrange(9) + self.decisions) % len(moves)]
"""


@pytest.fixture
def user_bot(tmp_path):
    path = tmp_path / "my bot.py"
    path.write_text(USER_BOT)
    return f"python:{path}:Bot"


@pytest.mark.parametrize(
    ("fault", "kind", "clue"),
    [
        ("raise", "crash", "ZeroDivisionError"),
        ("exit", "crash", "debugging line"),
        ("sleep", "timeout", "debugging line"),
        ("none", "illegal", "bestmove None"),
    ],
)
def test_a_python_bot_forfeits_like_any_engine(user_bot, fault, kind, clue):
    report = played(bots=[f"{user_bot}:fault={fault}", "random"], games=2, movetime=1000)
    [forfeit] = report["forfeits"]
    assert (report["bots"][0]["forfeits"], forfeit["kind"]) == (1, kind)
    assert clue in forfeit["output"]


def test_a_python_bot_with_memory_and_global_randomness_repeats_after_a_restart(user_bot, tmp_path):
    bots = [f"{user_bot}:count=3,label=007,flag=true", "random"]
    played(tmp_path / "out", bots=bots, games=4)
    report = played(tmp_path / "out", bots=bots, games=12)
    assert report["forfeits"] == []
    assert report == played(bots=bots, games=12)


def test_a_seat_is_told_its_own_card_and_never_the_other(user_bot, tmp_path):
    notes = tmp_path / "notes"
    played(game="leduc", bots=[f"{user_bot}:notes={notes}", "random"], games=20)
    seen = [(int(line.split()[1]), line.partition("|")[2].split()) for line in notes.read_text().splitlines()]
    assert {seat for seat, _ in seen} == {0, 1}
    assert all(history[seat] != "*?" == history[1 - seat] for seat, history in seen)
    assert "seed" not in notes.read_text()


def test_the_other_seats_share_a_forfeited_game_and_no_process_holds_two_seats(user_bot, tmp_path):
    notes = tmp_path / "notes"
    bots = [f"{user_bot}:fault=none", f"{user_bot}:notes={notes}"]
    played(tmp_path, game="floriferous:players=3", bots=bots, mode="gauntlet", games=3)
    assert [result.shares for result in logged(tmp_path) if result.forfeit] == [[0, 6, 6]]
    assert len({line.split()[0] for line in notes.read_text().splitlines()}) == 2


@pytest.mark.parametrize("name", game_names())
def test_a_python_bot_gets_the_view_that_a_built_in_one_gets(tmp_path, name):
    (tmp_path / "bot.py").write_text("from kibitz.bots.uniform import RandomBot as Bot\n")
    outside, inside = make_bot(f"python:{tmp_path}/bot.py:Bot", seed=5), make_bot("random", seed=5)
    state = load(f"{name}:seed=2").start()
    while not state.is_over:
        move = inside.choose(state.view(state.actor))
        assert outside.choose(state.view(state.actor)) == move
        state.play(move)
    outside.close()


def test_a_python_bot_plays_on_from_a_position(user_bot):
    state = load("connect-four").start()
    for move in "111111222222":
        state.play(move)
    state, bot = from_fen(state.fen()), make_bot(user_bot)
    while not state.is_over:
        state.play(bot.choose(state.view(state.actor)))
    bot.close()
    assert not {"1", "2"} & set(state.history)


def test_the_lookahead_example_beats_random():
    spec = f"python:{ROOT}/examples/lookahead_bot.py:Lookahead:samples=4"
    bot = played(game="connect-four", bots=[spec, "random"], games=20)["bots"][0]
    assert bot["forfeits"] == 0
    assert bot["win_share_ci"][0] > 0.5


def test_the_protocol_example_plays_a_game_with_hidden_cards():
    spec = f"ugi:{PYTHON} {shlex.quote(str(ROOT / 'examples/protocol_bot.py'))}"
    report = played(game="leduc", bots=[spec, "random"], games=20)
    assert (report["games"], report["forfeits"]) == (20, [])


def test_an_interrupted_run_ends_its_engines(tmp_path, monkeypatch):
    monkeypatch.setattr("kibitz.bots.child.QUIT_SECONDS", 0.1)

    class Impatient(Watcher):
        def update(self, tally):
            if tally.done:
                raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(plan(bots=[fake(tmp_path, "deaf"), "random"]), jobs=1, watcher=Impatient())
    wait_until_gone(fake_pids(tmp_path))


@pytest.mark.slow
def test_the_learning_example_beats_random_after_two_seconds(tmp_path):
    command = [sys.executable, ROOT / "examples/learning_bot.py", "floriferous", "--seconds", "2"]
    done = subprocess.run(
        [*command, "--json", "--no-luck", "--jobs", "1", "--games", "200"],
        cwd=tmp_path,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        stdout=subprocess.PIPE,
        check=True,
    )
    bot = json.loads(done.stdout)["bots"][0]
    assert (bot["forfeits"], bot["win_share_ci"][0] > 0.5) == (0, True)
