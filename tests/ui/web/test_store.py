"""The web table loses no game."""

import json
import shutil

import pytest

from kibitz.engine import KibitzError, load
from kibitz.engine.formats.record import Record
from kibitz.ui.web.seats import Seat
from kibitz.ui.web.sessions import FollowedGame
from kibitz.ui.web.store import KEPT_OPEN, Store
from tests.support import FIXTURES


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return Store(tmp_path / "games")


def new_game(store):
    return store.add(FollowedGame(Record(load("pig").spec), [Seat(level=0)] * 2, 0, 0))


def roll(store, name):
    with store.changing(name, 0) as game:
        game.move("roll")


def moves_in(path):
    return Record.parse(json.loads(path.read_text())["record"]).moves


def test_unsaved_games_stay_listed_and_marked_until_any_request_saves_them(store):
    store.folder.write_text("a file where the folder should be")
    first, *others = [new_game(store) for _ in range(KEPT_OPEN + 2)]
    roll(store, first)
    store.remove(others.pop())
    lines = store.listing()
    assert {line["id"] for line in lines} == {first, *others}
    assert all(line["unsaved"].startswith("cannot write") and line["title"] == "Pig" for line in lines)
    store.folder.unlink()
    with store.reading(others[0]):
        assert moves_in(store.folder / f"{first}.json") == ["roll"]
    assert [line["unsaved"] for line in store.listing()] == [""] * (KEPT_OPEN + 1)


def test_closing_saves_what_it_can_and_otherwise_fails_and_names_a_copy(store, tmp_path):
    store.folder.touch()
    name = new_game(store)
    roll(store, name)
    with pytest.raises(KibitzError, match=r"a game of Pig is not saved: cannot write .*; a copy is in"):
        store.close()
    assert [moves_in(path) for path in tmp_path.glob(f"kibitz-*/{name}.json")] == [["roll"]]
    store.folder.unlink()
    store.close()
    assert moves_in(store.folder / f"{name}.json") == ["roll"]


def test_a_file_that_changed_under_the_table_is_kept(store):
    name = new_game(store)
    (store.folder / f"{name}.json").write_text("restored from a backup")
    roll(store, name)
    assert (store.folder / f"{name}.json.bak").read_text() == "restored from a backup"
    assert [line["id"] for line in store.listing()] == [name]


@pytest.fixture
def released(store):
    """Games that version 0.1.0 saved. Never write them anew."""
    shutil.copytree(FIXTURES / "web-1", store.folder)
    return store


def test_a_tie_that_was_shared_when_it_was_played_stays_shared(released):
    with released.reading("0000000000f1") as game:
        assert (game.state.scores, game.state.win_shares) == ([22, 22], [0.5, 0.5])


def test_a_released_game_with_a_hutch_keeps_its_rule_when_it_is_saved_again(released):
    with released.changing("0000000000c1", 0) as game:
        assert (game.state.to_dict()["p2"]["row1"], len(game.record.moves)) == (["hutch"], 24)
    assert json.loads((released.folder / "0000000000c1.json").read_text())["format"] == 2
    with Store(released.folder).reading("0000000000c1") as game:
        assert (game.ruleset.options["hutch"], game.version) == ("self", 1)
