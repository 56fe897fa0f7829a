"""Transcripts of the real process for "When something is wrong" in docs/protocol.md."""

import signal
import subprocess

import pytest

from kibitz.engine.ugi.wire import parse_go
from tests.engine.ugi.client import PATIENCE, PROGRAM, Client, answers, errors, infos, transcript

COLUMNS = [f"bestmove {column}" for column in range(1, 8)]
CONNECT_FOUR = "setoption name Bot value uct\nposition fen connect-four\n"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("hello there", ["'hello'", "unknown command"]),
        ("\0\x1b[2J", ["unknown command"]),
        ("setoption", ["name N value V"]),
        ("setoption name Hash", ["'name Hash'"]),
        ("setoption name Colour value red", ["'Colour'", "valid: Game"]),
        ("setoption name Hash value lots", ["'lots'", "whole numbers"]),
        ("setoption name Threads value 0", ["'0'", "from 1"]),
        ("setoption name Game value chess", ["'chess'", "unknown game"]),
        ("setoption name Bot value nobody", ["'nobody'", "unknown bot"]),
        ("position", ["'startpos' or 'fen F'"]),
        ("position startpos 4", ["'startpos 4'"]),
        ("position fen", ["empty"]),
        ("position fen pig:goal=3", ["'goal'", "no key"]),
        ("position fen pig banked=[1]", ["banked"]),
        ("position startpos moves 4 9", ["move 2", "'9'", "not a move"]),
        ("position fen pig:seed=1 moves roll *3", ["'*3'", "decision"]),
        ("moves 1 1 1 1 1 1 1", ["move 7", "'1'", "not legal"]),
    ],
)
def test_bad_input_is_named_with_its_cause_and_the_engine_carries_on(engine, line, words):
    lines = engine.search(line, "position startpos", "go nodes 10")
    [error] = errors(lines)
    assert all(word in error for word in words)
    assert error.isprintable()
    assert lines[-1] in COLUMNS


def test_bytes_that_are_no_text_and_endless_lines_are_bad_input_like_any_other():
    lines = transcript(b"\x80\xfe\n" + b"x" * 1_000_000 + b"\nisready\n")
    assert (len(errors(lines)), answers(lines)) == (2, ["readyok"])
    assert max(map(len, lines)) < 300


@pytest.mark.parametrize("query", ["", "weather", "turn now"])
def test_a_query_that_cannot_be_answered_gets_one_response(engine, query):
    engine.send(f"query {query}", "isready")
    assert answers(engine.until("readyok")) == ["response error", "readyok"]


@pytest.mark.parametrize(
    "position",
    [
        "startpos moves 1 2 1 2 1 2 1",
        "fen pig moves roll",
        "startpos moves 4 nonsense",
        "fen chess",
        "nonsense",
    ],
)
@pytest.mark.parametrize("go", ["go nodes 10", "go infinite"])
def test_go_without_a_decision_to_make_gets_one_bestmove_none(engine, position, go):
    lines = engine.search("position startpos moves 4", f"position {position}", go)
    engine.send("stop", "isready")
    assert answers(lines + engine.until("readyok")) == ["bestmove none", "readyok"]


def test_a_rejected_position_leaves_none_to_query_or_extend(engine):
    assert engine.query("position startpos moves 4", "moves 4 9", "turn") == "error"
    assert engine.query("moves 4", "fen") == "error"
    assert engine.query("position startpos moves 4 4", "turn") == "p1"


@pytest.mark.parametrize(
    ("words", "named"),
    [("depth x", "'x'"), ("movetime", "movetime"), ("wtime 5", "'wtime'"), ("searchmoves 9", "'9'")],
)
def test_go_leaves_out_what_it_cannot_read_and_still_moves(engine, words, named):
    lines = engine.search(f"go nodes 10 {words}")
    [error] = errors(lines)
    assert named in error
    assert lines[-1] in COLUMNS


def test_searches_answer_in_the_order_in_which_they_were_asked_for():
    script = "go nodes 20000 searchmoves 3\nposition fen chess\ngo\n"
    script += "position fen pig\ngo nodes 5 searchmoves hold\n"
    assert answers(transcript(CONNECT_FOUR + script)) == ["bestmove 3", "bestmove none", "bestmove hold"]


@pytest.mark.parametrize("limit", ["nodes", "movetime", "depth", "p1inc 9999999 p2time 9999999 p1time"])
@pytest.mark.parametrize("amount", [0, -5])
def test_a_limit_of_zero_or_less_gives_a_legal_move_at_once(engine, limit, amount):
    lines = engine.search("position startpos moves 4 4 4 4 4 4", f"go {limit} {amount}")
    assert lines[-1] in set(COLUMNS) - {"bestmove 4"}
    assert infos(lines)[-1]["nodes"] < 100


def test_a_time_limit_applies_to_each_decision_of_a_turn(engine):
    for moves in ("roll *2", "roll *2 roll *2"):
        assert infos(engine.search(f"position fen pig moves {moves}", "go movetime 30"))[-1]["time"] >= 25


@pytest.mark.parametrize("bot", ["random", "greedy", "uct", "best"])
def test_a_forced_move_gets_an_info_line_with_a_score(engine, bot):
    board = "connect-four columns=[xoxoxo,xoxoxo,oxoxox,oxoxox,xoxoxo,xoxoxo,-]"
    lines = engine.search(f"setoption name Bot value {bot}", f"position fen {board}", "go p1time 1000")
    assert "cp" in infos(lines)[-1]
    assert lines[-1] == "bestmove 7"


def test_a_history_that_no_deal_fits_is_rejected(engine):
    lines = engine.search("position fen leduc moves *Js *? call call *Js", "go nodes 10")
    assert "'*Js'" in errors(lines)[0]
    assert lines[-1] == "bestmove none"


def test_an_actor_whose_cards_are_masked_has_no_moves(engine):
    assert engine.search("position fen leduc moves *? *Ks", "go nodes 10")[-1] == "bestmove none"
    assert (engine.query("moves"), engine.query("turn")) == ("error", "p1")
    assert engine.query("moves raise", "moves") == "fold call raise"


def test_stop_without_a_search_does_not_affect_the_next(engine):
    for _ in range(2):
        lines = engine.search("stop", "stop", "go nodes 20000")
        assert (infos(lines)[-1]["nodes"], len(answers(lines))) == (20000, 1)


def test_commands_during_a_search_do_not_hold_up_isready_and_stop(engine):
    waiting = ["setoption name Hash value 8", "uginewgame", "position fen pig", "go infinite", "isready"]
    engine.send("go infinite", *waiting)
    assert answers(engine.until("readyok")) == ["readyok"]
    assert engine.search("stop")[-1] in COLUMNS
    assert engine.until("bestmove")[-1] in ("bestmove roll", "bestmove hold")


def test_commands_during_a_search_do_not_hold_up_quit():
    with Client() as engine:
        engine.send(
            CONNECT_FOUR, "go movetime 9999999", "setoption name Hash value 8", "position fen pig", "quit"
        )
        assert engine.process.wait(PATIENCE) == 0
        assert engine.until("bestmove")[-1] in COLUMNS


def test_at_the_end_of_input_a_limited_search_finishes():
    lines = transcript(CONNECT_FOUR + "go nodes 100000")
    assert infos(lines)[-1]["nodes"] == 100000
    assert lines[-1] in COLUMNS


def test_at_the_end_of_input_an_infinite_search_stops():
    assert transcript(CONNECT_FOUR + "go infinite\n")[-1] in COLUMNS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_crlf_a_byte_order_mark_tabs_spaces_and_blank_lines_are_accepted(encoding):
    script = "isready\r\n\r\n \t\r\n  SetOption\tname  game\tvalue  pig \r\n"
    script += "position\tstartpos  moves  ROLL\t*6 \r\nquery \t turn\r\n"
    assert transcript(script.encode(encoding)) == ["readyok", "response p1"]


def test_an_engine_that_nobody_reads_ends_quietly():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(PROGRAM, **pipes) as process:
        process.stdout.close()
        process.stdin.write(f"{CONNECT_FOUR}go movetime 9999999\n".encode())
        process.stdin.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (0, b"")


def test_ctrl_c_ends_a_search_and_the_engine():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a child would inherit "ignore"
    with Client() as engine:
        signal.signal(signal.SIGINT, before)
        engine.send(CONNECT_FOUR, "go movetime 9999999")
        engine.until("info depth")
        engine.process.send_signal(signal.SIGINT)
        assert engine.process.wait(PATIENCE) == 130


def test_a_position_on_a_line_past_the_limit_is_rejected():
    lines = transcript(b"position startpos" + b" " * 1_000_000 + b"moves\nisready\ngo nodes 1\n")
    assert "the line is longer than 1,000,000 characters" in errors(lines)[0]
    assert answers(lines) == ["readyok", "bestmove none"]


def test_several_causes_get_a_line_each():
    assert len(errors(transcript(b"position fen pig banked=[nan,0] pot=inf\n"))) == 2


def test_nodes_with_a_point_for_thousands_are_not_taken_for_a_few():
    go = parse_go(["nodes", "10.000", "movetime", "10.000"])
    assert (go.amounts, len(go.mistakes)) == ({"movetime": 10}, 1)
