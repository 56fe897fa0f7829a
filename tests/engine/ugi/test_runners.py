"""The engine under a runner that knows no rules, with commands in the order that Cute Games sends."""

import subprocess
import sys

import pytest

from tests.engine.ugi.client import PATIENCE, PROGRAM, answers, transcript


def first_two_rounds(opening):
    """The second round follows a `bestmove none`."""
    lines = ["ugi", "setoption name Bot value random", "isready", "uginewgame"]
    lines += ["isready", f"position fen {opening}", "query gameover", "go nodes 1"]
    for query in ("p1turn", "gameover", "gameover", "result"):
        lines += [f"position fen {opening} moves none", f"query {query}"]
    return "\n".join([*lines, "uginewgame", "position fen pig", "query gameover", ""])


@pytest.mark.parametrize(
    ("opening", "cause"),
    [
        ("leduc", "add the key seed=N"),
        ("leduc:sead=1", "leduc has no key 'sead'"),
        ("connect-four moves 9", "move 1: '9' is not a move"),
    ],
)
def test_a_game_that_cannot_be_played_ends_and_the_user_is_told_once(opening, cause):
    done = subprocess.run(
        PROGRAM, input=first_two_rounds(opening), capture_output=True, text=True, timeout=PATIENCE
    )
    lines = answers(done.stdout.splitlines())
    assert "bestmove none" in lines
    responses = [line.split()[1] for line in lines if line.startswith("response")]
    assert responses[-4:] == ["true", "true", "none", "false"]
    [message] = done.stderr.splitlines()
    assert f"'{opening.split()[0]}'" in message
    assert cause in message


def test_a_runner_may_add_its_moves_to_an_opening_that_has_some(engine):
    assert engine.query("position fen connect-four moves 1 2 1 2 moves 1 2 1", "result") == "p1win"


def test_the_second_engine_loads_its_net_before_its_clock_runs():
    script = """
import sys
from kibitz.engine.ugi import loop

opened, go = [], loop.Session.go
sys.addaudithook(lambda event, details: event == "open" and opened.append(str(details[0])))
loop.Session.go = lambda self, rest: (opened.append("GO"), go(self, rest))
loop.serve()
print(*("GO" if name == "GO" else "net" for name in opened if name.endswith(("GO", ".msgpack"))), sep=",")
"""
    commands = "ugi\nisready\nuginewgame\nisready\nposition fen coney:seed=1\nquery gameover\ngo nodes 1\n"
    assert transcript(commands, [sys.executable, "-c", script])[-1].endswith("net,GO")
