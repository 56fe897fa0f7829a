"""A seeded slice of the fuzzer, and what keeps it honest. `make fuzz` runs more."""

import os
from pathlib import Path

import pytest

from kibitz.bots import make_bot
from kibitz.cext import state
from kibitz.engine import KibitzError, load
from tests.fuzz import games
from tests.fuzz.campaign import TARGETS, Outcome, seeded_slice
from tests.fuzz.fence import fenced

pytestmark = pytest.mark.checked


INPUTS = {"game-spec": 400, "bot-spec": 400, "protocol": 150, "toml": 400, "card-file": 20}


@pytest.mark.parametrize("name", TARGETS)
def test_changed_input_is_refused_clearly_or_can_be_used(name):
    outcome = seeded_slice(name, INPUTS.get(name, 40))
    assert not outcome.faults, "\n".join(report for _, report in outcome.faults.values())
    assert outcome.accepted, "no input got past the parser"
    assert outcome.refused


def test_the_fuzzer_reports_a_fault_with_the_input_that_replays_it(monkeypatch):
    monkeypatch.setattr(games, "play_on", lambda state, rng: [][0])
    ((data, report),) = seeded_slice("game-spec", 50).faults.values()
    assert "IndexError" in report
    again = Outcome()
    again.attempt(games.GameSpec(), data)
    assert list(again.faults.values()) == [(data, report)]


def test_no_input_starts_an_outside_bot_or_opens_a_file_elsewhere(tmp_path):
    deck = tmp_path / "deck.csv"
    deck.write_text(load("coney").ruleset.cards, encoding="utf-8")
    with fenced() as folder:
        for spec in ("ugi:./engine", "python:bot.py:Bot"):
            with pytest.raises(KibitzError, match="starts no outside bot"):
                make_bot(spec)
        for path in (deck, os.path.relpath(deck, folder)):
            with pytest.raises(KibitzError, match="outside the fuzzer's folder"):
                load(f"coney:cards={path}")


def test_the_sanitizers_watch_code_that_was_built_for_them():
    assert (b"__asan_init" in Path(state.__file__).read_bytes()) == ("libasan" in os.getenv("LD_PRELOAD", ""))
