"""What a client that knows no rules needs to show a game."""

import json
import subprocess
import sys

import pytest

from kibitz.engine import board_text, from_fen, load
from tests.engine.ugi.client import errors, infos
from tests.support import ROOT, played


def test_a_move_is_described_and_chance_has_its_odds(engine):
    assert engine.query("position fen pig moves roll *5", "describe HOLD") == "hold and bank 5"
    assert engine.query("odds") == ""
    odds = engine.query("position fen leduc moves *Ks", "odds").split()
    assert (sorted(odds[::2]), set(map(float, odds[1::2]))) == (["*Jh", "*Js", "*Kh", "*Qh", "*Qs"], {0.2})


def test_a_seat_is_told_neither_the_seed_nor_another_hand(engine):
    state = load("coney:seed=7").start()
    secret = state.to_dict()["p2"]["hand"]
    engine.send("position fen coney:seed=7")
    board = json.loads(engine.query("board"))
    cards = board.pop("cards")
    told = [json.dumps(board), *(engine.query(f"{word} p1") for word in ("view", "history", "log"))]
    assert not any(word in text for word in [*secret, "seed"] for text in told)
    assert all(card in engine.query(query) for card in secret for query in ("view 2", "history", "board p2"))
    assert from_fen(told[1]).key == state.view(0).key
    assert len(cards) == 72
    assert board["drawing"] == board_text(state.view(0)).splitlines()
    assert board["moves"] == {move: state.describe(move) for move in state.legal_moves()}


def test_the_sheet_names_every_side_and_the_log_every_turn(engine):
    sheet = json.loads(engine.query("position fen white-castle:players=1,seed=1", "sheet"))
    assert sheet == dict(
        zip(["p1", "rival"], load("white-castle:players=1,seed=1").start().score_sheet(), strict=True)
    )
    log = json.loads(engine.query("position fen pig moves roll *5 hold roll", "log"))
    assert [(each["actor"], each["moves"]) for each in log] == [
        ("p1", ["roll", "*5", "hold"]),
        ("p2", ["roll"]),
    ]


def test_undo_takes_back_the_moves_that_were_sent(engine):
    assert engine.query("position fen pig moves roll *5 hold", "undo", "undo 1", "history") == "roll"
    assert engine.query("position fen pig moves roll *4", "history") == "roll *4"
    fen = engine.query("position fen leduc:seed=1 moves raise call", "undo", "moves raise", "fen")
    assert fen == played("leduc:seed=1", "raise raise").fen()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("undo 2", "only 1 move"),
        ("undo all", "undo cannot be 'all'"),
        ("query describe", "needs a move"),
        ("query describe 9", "'9' is not a move"),
        ("query view", "needs a seat"),
        ("query board p3", "no seat 'p3'"),
        ("query odds p1", "does not take 'p1'"),
    ],
)
def test_a_mistake_is_named_and_the_position_stays(engine, line, cause):
    engine.send("position startpos moves 4", line, "isready")
    (error,) = errors(engine.until("readyok"))
    assert cause in error
    assert engine.query("history") == "4"


@pytest.mark.parametrize("limit", ["nodes 500", "turntime 30", "infinite"])
def test_multipv_gives_so_many_different_first_moves(engine, limit):
    engine.send("setoption name Bot value best", "setoption name MultiPV value 4")
    engine.send("position fen white-castle:seed=5 moves pair3 pair1", f"go {limit}")
    lines = engine.until("info depth")
    lines += engine.search("stop" if limit == "infinite" else "")
    last = infos(lines)[-4:]
    assert ([each["multipv"] for each in last], len({each["pv"][0] for each in last})) == ([1, 2, 3, 4], 4)
    assert lines[-1] == f"bestmove {last[0]['pv'][0]}"


def test_the_example_client_plays_a_person_against_the_engine():
    command = [sys.executable, ROOT / "examples" / "protocol_client.py", "floriferous", "random"]
    done = subprocess.run(
        command, input="undo\n2\nundo\nwhat\n" + "1\n" * 15, capture_output=True, encoding="utf-8"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("p1: take") == 1 + 15
    assert done.stdout.splitlines()[-1] in ("result: p1win", "result: p2win")
