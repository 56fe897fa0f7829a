"""One sample of each stored format, which every later version must open. Never write a sample anew."""

import hashlib
import json
import pickle

import msgpack
import pytest

from kibitz.arena.plan import read_plan
from kibitz.arena.report import make_report
from kibitz.arena.tally import read_tally
from kibitz.bots import make_bot
from kibitz.cext.spec import escape
from kibitz.engine import KibitzError, load
from kibitz.engine.formats.positions import format_position, parse_game, read_game
from tests.support import FIXTURES

RECORD, POSITION = FIXTURES / "floriferous-x8.kbz", FIXTURES / "floriferous-day2.toml"
LOG = FIXTURES / "tournament-1" / "games.msgpack"
WEIGHTS = FIXTURES / "pig-weights-1.msgpack"  # kibitz train pig --out pig --games 20000 --jobs 1
STATE = FIXTURES / "floriferous-state-1.pickle"  # the record's first 30 tokens, in pickle protocol 0


# Written by release 0.1.0. `results.json` holds what that release made of each.
RELEASE = FIXTURES / "format-1"
RESULTS = json.loads((RELEASE / "results.json").read_text())
PLAN = RELEASE / "tournament.toml"


def samples(*suffixes):
    return [name for name in RESULTS if name.endswith(suffixes) and "cards" not in name]


def results_of_record(record):
    decisions = (step.before for step in record.steps() if step.before.actor is not None)
    legal = " ".join(",".join(state.legal_moves()) for state in decisions)
    return {
        "scores": record.replay().scores,
        "win_shares": record.replay().win_shares,
        "tokens": len(record.moves),
        "legal_moves_sha256": hashlib.sha256(legal.encode()).hexdigest(),
    }


def results_of_position(state):
    return {"scores": state.scores, "win_shares": state.win_shares, "legal_moves": state.legal_moves()}


@pytest.mark.parametrize("name", samples(".kbz"))
def test_a_record_of_format_1_has_the_releases_moves_and_result_also_once_saved_again(name):
    record = read_game(RELEASE / name)
    assert (results_of_record(record), record.notice) == (RESULTS[name], "")
    assert record.format().startswith("format: 2\n")
    assert results_of_record(parse_game(record.format())) == RESULTS[name]


@pytest.mark.parametrize("name", ["coney-hutch.kbz", "floriferous-tied.kbz"])
def test_the_sample_would_be_another_game_under_todays_rules(name):
    text = (RELEASE / name).read_text(encoding="utf-8").replace("format: 1", "format: 2")
    assert results_of_record(parse_game(text)) != RESULTS[name]


@pytest.mark.parametrize("name", samples(".toml"))
def test_a_position_of_format_1_has_the_releases_moves_and_result_also_once_saved_again(name):
    state = read_game(RELEASE / name).replay()
    assert results_of_position(state) == RESULTS[name]
    assert results_of_position(parse_game(format_position(state)).replay()) == RESULTS[name]


@pytest.mark.parametrize("name", samples(".pickle"))
def test_a_pickle_of_format_1_has_the_releases_moves_and_result_also_once_saved_again(name):
    position = pickle.loads((RELEASE / name).read_bytes())
    assert results_of_position(position) == RESULTS[name]
    assert results_of_position(pickle.loads(pickle.dumps(position))) == RESULTS[name]


@pytest.mark.parametrize("name", [name for name in RESULTS if "cards" in name])
def test_a_card_file_of_format_1_keeps_its_digest(name):
    game = load(f"{RESULTS[name]['game']}:cards={escape(str(RELEASE / name))}")
    assert game.ruleset.cards_digest == RESULTS[name]["digest"]


def test_a_tournament_file_of_format_1_keeps_its_rules():
    plan = read_plan(PLAN)
    assert (plan.names, plan.games, plan.seed) == (["greedy", "dice"], 4, 3)
    assert load(plan.game).ruleset.options["win-ties"] == "share"


def weighted_bot(path):
    return make_bot(f"best:nodes=1,weights={path}", seed=1)


def test_the_record_ends_as_example_x8_of_the_rules():
    assert read_game(RECORD).replay().scores == [43, 22]


def test_the_position_has_the_cards_that_it_names():
    state = read_game(POSITION).replay()
    assert (state.actor, state.describe("r2")) == (0, "take the sculpture")


def test_the_log_gives_its_standings():
    report = make_report(read_tally(LOG.parent))
    assert [(bot.name, bot.games) for bot in report.bots] == [("greedy", 8), ("random", 8), ("quitter", 8)]


@pytest.mark.parametrize(("pot", "move"), [(4, "roll"), (50, "hold")])
def test_the_weights_play_pig_as_its_published_solution_does(pot, move):
    state = load("pig").from_dict({"banked": [20, 20], "pot": pot})
    assert weighted_bot(WEIGHTS).choose(state.view(0)) == move


def test_the_pickled_state_plays_on_to_the_end_of_the_record():
    state, moves = pickle.loads(STATE.read_bytes()), read_game(RECORD).moves
    assert state.history == moves[:30]
    for move in moves[30:]:
        state.play(move)
    assert state.scores == [43, 22]


FORMAT_1, FORMAT_3 = (msgpack.packb({"format": number})[1:] for number in (1, 3))
NEWER = {
    "record": (RECORD, b"game:", b"format: 3\ngame:", read_game),
    "position": (POSITION, b"format = 1", b"format = 3", read_game),
    "tournament": (PLAN, b"format = 1", b"format = 3", read_plan),
    "log": (LOG, b"kibitz-arena\x01", b"kibitz-arena\x03", lambda path: read_tally(path.parent)),
    "weights": (WEIGHTS, FORMAT_1, FORMAT_3, weighted_bot),
    "state": (STATE, b"(I1\n(", b"(I3\n(", lambda path: pickle.loads(path.read_bytes())),
}


@pytest.mark.parametrize("kind", NEWER)
def test_a_newer_format_is_refused_by_name(tmp_path, kind):
    sample, old, new, read = NEWER[kind]
    path = tmp_path / sample.name
    path.write_bytes(sample.read_bytes().replace(old, new, 1))
    with pytest.raises(KibitzError, match=r"format '?[23]'?[;,].* reads .*[12]"):
        read(path)
