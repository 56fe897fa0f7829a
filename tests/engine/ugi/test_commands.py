"""What the engine answers to a client that makes no mistake."""

import random
import subprocess
import sys
from importlib.metadata import version

import pytest

from kibitz.bots.analysis import Candidate
from kibitz.bots.factory import RANGES
from kibitz.bots.uct import DEFAULT_HASH_MB
from kibitz.cext.registry import game_names
from kibitz.engine import load
from kibitz.engine.ugi.engine import Engine
from kibitz.engine.ugi.wire import centipawns
from tests.engine.ugi.client import PROGRAM, answers, errors, infos, transcript
from tests.support import SPECS, played, random_game, random_move, with_seed


def test_the_engine_names_itself_and_its_options():
    assert transcript("ugi\nisready\n") == [
        f"id name Kibitz {version('kibitz')}",
        "id author The Kibitz project",
        "option name Game type string default floriferous:seed=1",
        "option name Bot type string default best",
        f"option name Threads type spin default 1 min 1 max {RANGES['threads'][1]}",
        f"option name Hash type spin default {DEFAULT_HASH_MB} min 1 max {RANGES['hash'][1]}",
        "option name MultiPV type spin default 1 min 1 max 256",
        "option name SearchSeed type spin default 0 min 0 max 2147483647",
        "ugiok",
        "readyok",
    ]


def test_ugiok_needs_nothing_that_is_slow_to_import():
    script = "import sys; from kibitz.engine.ugi import main; main(); print(*sys.modules)"
    modules = set(transcript("ugi\n", [sys.executable, "-c", script])[-1].split())
    assert "kibitz.engine.ugi.loop" in modules
    assert not modules & {"numpy", "scipy", "rich", "click", "msgspec", "importlib.metadata"}


def test_the_command_takes_a_bot_and_the_program_takes_nothing():
    command = [sys.executable, "-m", "kibitz.ui", "ugi", "--bot"]
    lines = transcript("position fen pig\ngo\n", [*command, "uct:nodes=77"])
    assert infos(lines)[-1]["nodes"] == 77
    for wrong, cause in [([*command, "nobody"], "'nobody'"), ([PROGRAM, "pig"], "no arguments")]:
        done = subprocess.run(wrong, input="", capture_output=True, text=True)
        assert (done.returncode, done.stdout) == (2, "")
        assert cause in done.stderr


@pytest.mark.parametrize("name", game_names())
def test_a_runner_that_knows_nothing_of_chance_plays_a_seeded_game(engine, name):
    spec, moves = with_seed(name, 3), []
    state = load(spec).start()
    engine.send("setoption name Bot value greedy")
    while engine.query(f"position fen {spec} moves {' '.join(moves)}", "gameover") == "false":
        assert engine.query("p1turn") == str(state.actor == 0).lower()
        assert engine.query("result") == "none"
        _, move = engine.search("go p1time 60000 p2time 60000 p1inc 10 p2inc 10")[-1].split()
        state.play(move)
        moves.append(move)
    assert engine.query("p1turn") == "false"
    assert engine.query("result") == {1: "p1win", 0.5: "draw", 0: "p2win"}[state.win_shares[0]]


@pytest.mark.parametrize("spec", SPECS)
def test_queries_follow_a_refereed_game_that_is_sent_move_by_move(engine, spec):
    rng, state = random.Random(1), load(spec).start()
    engine.send(f"position fen {spec}")
    while not state.is_over:
        if rng.randrange(10) == 0:
            assert engine.query("turn") == ("chance" if state.is_chance else f"p{state.actor + 1}")
            assert engine.query("moves").split() == state.legal_moves()
        move = random_move(state, rng)
        state.play(move)
        engine.send(f"moves {move}")
    assert (engine.query("turn"), engine.query("moves")) == ("none", "")
    assert engine.query("scores").split() == [str(score) for score in state.scores]
    fen = engine.query("fen")
    assert engine.query("position startpos", f"position fen {fen}", "fen") == fen == state.fen()
    winners = [f"p{seat + 1}win" for seat, share in enumerate(state.win_shares) if share] or ["p2win"]
    assert engine.query("result") == ("draw" if 0 < max(state.win_shares) < 1 else winners[0])


def test_a_shared_win_is_a_draw(engine):
    assert engine.query("position fen leduc moves *Qs *Qh call call *Js call call", "result") == "draw"


def test_startpos_is_the_option_game(engine):
    assert engine.query("setoption name Game value pig:target=7", "fen") == "pig:target=7"
    assert engine.query("position startpos moves roll *6 hold", "scores") == "6 0"
    assert engine.query("uginewgame", "fen") == "pig:target=7"


@pytest.mark.parametrize("moves", ["4 4 3 3", "4 4", "4 5 3", ""])
def test_a_position_does_not_depend_on_the_one_before(engine, moves):
    fen = engine.query("position startpos moves 4 4 3", f"position startpos moves {moves}", "fen")
    assert fen == played("connect-four", moves).fen()


def test_a_history_that_grows_is_not_replayed():
    engine, history = Engine(None), list(random_game("pig", 1))[-1].history
    engine.set_position("pig", history[:10])
    state = engine.position()
    engine.set_position("pig", history)
    assert engine.position() is state
    assert state.history == history
    engine.close()


def test_info_ranks_the_moves_and_the_first_is_played(engine):
    lines = engine.search(
        "setoption name MultiPV value 3", "position startpos moves 1 2 1 2 1 3", "go nodes 3000"
    )
    ranked = infos(lines)[-3:]
    fields = "depth seldepth time nodes nps hashfull multipv cp visits win points pv"
    assert [list(info) for info in ranked] == [fields.split()] * 3
    assert [(info["multipv"], info["nodes"]) for info in ranked] == [(1, 3000), (2, 3000), (3, 3000)]
    assert (ranked[0]["pv"], ranked[0]["win"], lines[-1]) == (["1"], 1, "bestmove 1")
    assert ranked[0]["cp"] > ranked[1]["cp"]


@pytest.mark.parametrize(("win", "score"), [(0.5, 0), (10 / 11, 400), (0, -2000), (1, 2000), (None, 4150)])
def test_a_score_is_on_the_elo_scale_or_in_hundredths_of_a_point(win, score):
    assert centipawns(Candidate(("r1",), ("r1",), win=win, points=41.5)) == score


def test_a_pv_ends_at_the_first_chance_event_even_with_a_seed(engine):
    lines = engine.search("position fen pig:seed=1", "go nodes 3000 searchmoves roll")
    assert infos(lines)[-1]["pv"] == ["roll"]


def test_searchmoves_confines_the_search(engine):
    lines = engine.search("position startpos moves 1 2 1 2 1 3", "go searchmoves 6 7 nodes 500")
    assert lines[-1] in ("bestmove 6", "bestmove 7")


@pytest.mark.parametrize("limit", ["movetime 20", "turntime 20", "depth 3", "p1time 300 p2time 1 p1inc 5"])
def test_every_limit_ends_a_search(engine, limit):
    lines = engine.search("setoption name Bot value uct:nodes=1000000000000", f"go {limit}")
    assert not errors(lines)
    assert lines[-1] == f"bestmove {infos(lines)[-1]['pv'][0]}"


def test_only_the_movers_clock_counts(engine):
    engine.send("setoption name Bot value uct:nodes=123", "position startpos moves 4")
    assert infos(engine.search("go p1time 0 p3time 0 p4inc 0"))[-1]["nodes"] == 123


def test_threads_and_hash_replace_the_keys_of_the_bot(engine):
    engine.send("setoption name Bot value uct:hash=999,nodes=60000", "setoption name Threads value 2")
    last = infos(engine.search("setoption name Hash value 1", "go"))[-1]
    assert last["nodes"] == 60000
    assert last["hashfull"] > 900


@pytest.mark.parametrize("bot", ["uct", "best"])
def test_a_search_after_uginewgame_repeats_for_the_same_seed(engine, bot):
    def search(seed):
        engine.send(f"setoption name Bot value {bot}", f"setoption name SearchSeed value {seed}")
        return [again() for _ in range(2)]

    def again():
        lines = engine.search("uginewgame", "position fen pig moves roll *5", "go nodes 500")
        return infos(lines)[-1] | {"time": 0, "nps": 0}

    first, second = search(1)
    assert first == second
    assert bot == "best" or search(2)[0] != first


@pytest.mark.parametrize("bot", ["uct", "random"])
def test_an_infinite_search_keeps_its_move_until_stop(engine, bot):
    engine.send(f"setoption name Bot value {bot}", "go infinite")
    engine.until("info depth")
    engine.send("isready", "query turn")
    assert answers(engine.until("response")) == ["readyok", "response p1"]
    assert len(answers(engine.search("stop"))) == 1
