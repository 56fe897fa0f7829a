"""Which rules a file is read under. tests/test_lasting_files.py opens the files that a release wrote."""

import re

import pytest

from kibitz.arena.plan import make_plan
from kibitz.cext.migration import from_format_1
from kibitz.cext.registry import ruleset_class
from kibitz.engine import load
from kibitz.engine.formats.positions import parse_game
from kibitz.engine.formats.record import Record
from kibitz.ui.cli import run
from tests.support import FIXTURES


def unversioned(name):
    return re.sub(r"(?m)^format.*\n", "", (FIXTURES / "format-1" / name).read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("earlier", "today"),
    [
        ("floriferous", "floriferous:win-ties=share"),
        ("floriferous:players=3,seed=1 day=2", "floriferous:players=3,seed=1,win-ties=share day=2"),
        ("floriferous:Win-Ties=pawn", "floriferous:Win-Ties=pawn"),
        ("floriferous:cards=gone.toml", "floriferous:cards=gone.toml,win-ties=share"),
        ("pig:target=10 banked=[1,2]", "pig:target=10 banked=[1,2]"),
    ],
)
def test_a_spec_of_format_1_gets_the_defaults_that_have_changed(earlier, today):
    assert from_format_1(earlier) == today


@pytest.mark.parametrize("name", ["floriferous-tied.kbz", "floriferous-tied.toml"])
def test_a_tie_in_a_file_without_a_format_goes_by_todays_rules_and_says_so(tmp_path, capsys, name):
    record = parse_game(unversioned(name))
    assert sorted(record.replay().win_shares) == [0, 1]
    assert re.search(r"win-ties=share.*`format(:| =) 1` or `format(:| =) 2`", record.notice)
    (tmp_path / name).write_text(unversioned(name), encoding="utf-8")
    assert run(["position", str(tmp_path / name)]) == 0
    assert record.notice in capsys.readouterr().err


@pytest.mark.parametrize("name", ["floriferous-x8.kbz", "floriferous-day2.toml"])
def test_a_file_without_a_format_gets_todays_rules_without_a_word_where_both_agree(name):
    record = parse_game((FIXTURES / name).read_text().replace("format = 1", ""))
    assert (record.ruleset.options["win-ties"], record.notice) == ("pawn", "")


def test_a_file_without_a_format_that_fits_only_the_earlier_rules_opens_under_them(monkeypatch):
    pig = ruleset_class("pig")
    keys = [key._replace(format_1_default="200") if key.name == "target" else key for key in pig.keys]
    monkeypatch.setattr(pig, "keys", tuple(keys))
    record = parse_game("game: pig\n" + "roll *6 " * 20 + "hold roll")
    assert (record.start, record.replay().scores) == ("pig:target=200", [120, 0])
    assert "opens only under the rules of format 1 (target=200)" in record.notice


@pytest.mark.parametrize("keys", ["", ",win-ties=pawn"])
def test_a_correction_that_is_added_to_a_record_of_format_1_opens(keys):
    text = f"format: 1\ngame: floriferous:players=2{keys}\n*B1 *B5 *B7\n"
    record = Record.parse(text)
    longer = Record(record.start, record.moves, corrections={3: record.replay().fen()})
    assert Record.parse(longer.format_after(record, text)) == longer


def test_a_tournament_without_a_format_plays_by_todays_rules():
    plan = make_plan({"game": "floriferous", "bots": ["greedy", "random"], "games": 2})
    assert load(plan.game).ruleset.options["win-ties"] == "pawn"
