"""Matches from chosen positions."""

import json
import shutil
from collections import Counter

import pytest

from kibitz.engine import from_fen, load
from kibitz.engine.formats.positions import format_position
from kibitz.engine.formats.record import Record
from tests.arena.support import fake, heard
from tests.support import ROOT, played, random_position

BOTS = "random greedy --jobs 1 --json --out out"


def games_of(kibitz, tmp_path):
    kibitz("report out --records games")
    return [Record.read(file) for file in sorted((tmp_path / "games").iterdir())]


@pytest.mark.parametrize("game", ["floriferous", "white-castle", "coney"])
@pytest.mark.parametrize("kind", ["fen", "position", "record"])
def test_every_game_starts_from_the_position_with_each_bot_in_each_seat(kibitz, tmp_path, game, kind):
    state = random_position(game, 3)
    (tmp_path / "position").write_text(format_position(state), encoding="utf-8")
    Record.from_state(state).write(tmp_path / "record")
    source = f'"{state.fen()}"' if kind == "fen" else kind
    report = json.loads(kibitz(f"match {source} {BOTS} --games 2"))
    records = games_of(kibitz, tmp_path)
    assert (report["game"], report["openings"]) == (load(game).spec, 1)
    assert [from_fen(record.start).key for record in records] == [state.key] * 2
    assert [record.seat_names()[0] for record in records] == ["random", "greedy"]
    assert all(record.replay().is_over for record in records)


def test_a_folder_gives_each_of_its_positions_the_same_number_of_games(kibitz, tmp_path):
    book = tmp_path / "my book"
    book.mkdir()
    (book / "a.fen").write_text("# two lines\r\nconnect-four moves 1\r\n\r\nconnect-four moves 2\r\n")
    (book / "b.kbz").write_text("game: connect-four\n3\n")
    (book / "photo.png").write_bytes(b"\x89PNG")
    assert json.loads(kibitz(f"match 'my book' {BOTS}"))["games"] == 102
    assert "leaving out photo.png" in kibitz.notes
    starts = Counter((record.start, record.seat_names()[0]) for record in games_of(kibitz, tmp_path))
    fens = [played("connect-four", move).fen() for move in "123"]
    assert starts == {(fen, name): 17 for fen in fens for name in ("random", "greedy")}


def test_a_tournament_resumes_from_the_same_positions_only_and_its_report_needs_none(kibitz, tmp_path):
    (tmp_path / "book.txt").write_text("leduc:seed=1\nleduc:seed=2 moves raise\nleduc:seed=3\n")
    plan = 'game = "book.txt"\nbots = ["random", "greedy"]\ngames = {}\n'
    for games in (2, 6):
        (tmp_path / "t.toml").write_text(plan.format(games))
        text = kibitz("tournament t.toml --out out --jobs 1")
        assert ("only the first 1 of 3 positions are played" in kibitz.notes) == (games == 2)
    assert "6 games from 3 positions" in text
    (tmp_path / "book.txt").write_text("leduc:seed=5\n")
    assert "the positions that the games start from" in kibitz("tournament t.toml --out out", status=2)
    (tmp_path / "book.txt").unlink()
    assert kibitz("report out") == text


def test_masked_cards_are_dealt_anew_for_each_deal_and_alike_for_its_rotations(kibitz, tmp_path):
    kibitz(f"match 'leduc cards=[Ks,?] betting=[raise]' {BOTS} --games 40")
    cards = [from_fen(record.start).to_dict()["cards"] for record in games_of(kibitz, tmp_path)]
    assert cards[::2] == cards[1::2]
    assert {first for first, _ in cards} == {"Ks"}
    assert {second for _, second in cards} == {"Js", "Jh", "Qs", "Qh", "Kh"}


def test_an_outside_bot_plays_on_from_one_seats_view_of_coney(kibitz, tmp_path):
    state = random_position("coney", 5)
    Record.from_state(state.view(0)).write(tmp_path / "seen.kbz")
    shutil.copy(ROOT / "examples/lookahead_bot.py", tmp_path)
    line = "match seen.kbz python:lookahead_bot.py:Lookahead:samples=1 random --games 2 --jobs 1 --json"
    assert json.loads(kibitz(line + " --out out"))["forfeits"] == []
    assert from_fen(games_of(kibitz, tmp_path)[0].start).view(0).key == state.view(0).key


def test_an_engine_is_told_the_position_and_never_its_seed(kibitz, tmp_path):
    report = kibitz(
        f"""match "pig:target=10,seed=77 banked=[8,3]" "{fake(tmp_path)}" random --jobs 1 --json"""
    )
    assert json.loads(report)["seed"] == 77
    told = [line for line in heard(tmp_path) if line.startswith("position")]
    assert told
    assert all("banked=[8,3]" in line and "seed" not in line for line in told)


def test_every_position_that_cannot_be_played_is_named_on_a_line(kibitz, tmp_path):
    lines = ["connect-four", "pig", "connect-four moves 9", "connect-four moves 1 2 1 2 1 2 1"]
    (tmp_path / "book.txt").write_text("\n".join(lines))
    errors = kibitz(f"match book.txt {BOTS}", status=2).splitlines()
    causes = ["line 2: this is a position of pig", "line 3: '9' is not a move", "line 4: the game is over"]
    assert all(f"book.txt, {cause}" in error for cause, error in zip(causes, errors, strict=True))
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [("# nothing\n", "holds no position"), ("pig\n" * 10_001, "more than 10,000")],
    ids=["empty", "large"],
)
def test_a_book_has_from_one_to_ten_thousand_positions(kibitz, tmp_path, text, message):
    (tmp_path / "book.txt").write_text(text)
    assert message in kibitz(f"match book.txt {BOTS}", status=2)
