"""Kinds of input that are too rare for the fuzzer's slice to meet."""

import tracemalloc

import pytest
from msgspec.structs import replace

from kibitz.arena.log import Reader, Writer
from kibitz.arena.plan import read_plan
from kibitz.arena.report import make_report
from kibitz.arena.tally import read_tally
from kibitz.engine import KibitzError, load
from kibitz.engine.formats.positions import read_position
from tests.support import FIXTURES

TOML_READERS = {
    "tournament": read_plan,
    "position": read_position,
    "floriferous": lambda path: load(f"floriferous:cards={path}"),
    "white-castle": lambda path: load(f"white-castle:cards={path}"),
}
MONSTERS = {
    "digits": ("9" * 5000, "format cannot be"),
    "hexadecimal": ("0x" + "f" * 5000, "format cannot be"),
    "brackets": ("[" * 2000 + "]" * 2000, "nested more than 20 deep"),
    "dots": ("{" + "a." * 1500 + "a = 1}", "nested more than 20 deep"),
}


@pytest.mark.parametrize("reader", TOML_READERS)
@pytest.mark.parametrize("monster", MONSTERS)
def test_toml_that_python_cannot_print_is_refused(tmp_path, reader, monster):
    value, cause = MONSTERS[monster]
    (tmp_path / "file.toml").write_text(f"format = {value}\n")
    with pytest.raises(KibitzError, match=cause):
        TOML_READERS[reader](tmp_path / "file.toml")


def log_with(folder, games=None, **changes):
    """The sample's plan, and its first game that was played out, with changes."""
    manifest, *results = Reader(FIXTURES / "tournament-1")
    result = next(result for result in results if result.scores)
    writer = Writer(folder)
    writer.continue_at(0)
    plan = replace(manifest.plan, games=games or manifest.plan.games)
    writer.append([replace(manifest, plan=plan), replace(result, **changes)])
    writer.close()
    return folder


def test_a_score_beyond_64_bits_is_damage(tmp_path):
    with pytest.raises(KibitzError, match="is damaged"):
        read_tally(log_with(tmp_path, scores=[2**63, 0]))


def test_a_log_whose_plan_no_file_could_give_is_damaged(tmp_path):
    manifest, *_ = Reader(FIXTURES / "tournament-1")
    writer = Writer(tmp_path)
    writer.append([replace(manifest, plan=replace(manifest.plan, bots=manifest.plan.bots * 2))])
    writer.close()
    with pytest.raises(KibitzError, match="is damaged: two entrants are called 'greedy'"):
        read_tally(tmp_path)


def test_a_report_needs_no_memory_for_the_deals_that_were_not_played(tmp_path):
    early = make_report(read_tally(log_with(tmp_path / "early", games=10**9, deal=0)))
    tally = read_tally(log_with(tmp_path / "late", games=10**9, deal=2_000_000))
    tracemalloc.start()
    try:
        late = make_report(tally)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 2_000_000
    assert late == early


@pytest.mark.parametrize("seat", ["p1", 0.5, {}])
def test_a_seat_that_is_no_whole_number_is_named(seat):
    with pytest.raises(KibitzError, match="there is no seat"):
        load("pig").start().view(seat)
