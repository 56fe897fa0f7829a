"""Exporting everything, and importing it without a loss."""

import io
import json
import os
import zipfile

import pytest
from playwright.sync_api import expect

from kibitz.ui.web.backup import archive
from tests.ui.web.asking import PERSON, tokens
from tests.ui.web.direct import Table


@pytest.fixture
def home(tmp_path):
    return Table(tmp_path / "home")


@pytest.fixture
def away(tmp_path):
    return Table(tmp_path / "away")


def carry(source, target):
    return target.post("import", source.ask("GET", "export").content)


def files(table):
    return {
        path.relative_to(table.folder).as_posix(): path.read_bytes()
        for path in table.folder.rglob("*")
        if path.is_file()
    }


def export_of(contents, format=1, around=""):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as file:
        listed = {"format": format, "modified": dict.fromkeys(contents, 0)}
        file.writestr(around + "kibitz-export.json", json.dumps(listed))
        for path, content in contents.items():
            file.writestr(f"{around}data/{path}", content)
    return packed.getvalue()


def test_every_file_arrives_with_its_date_and_a_second_import_adds_nothing(home, away):
    game = home.create("coney", [PERSON, PERSON])
    os.utime(next(home.folder.iterdir()), (1e9, 1e9))
    (home.folder / "later/feature").mkdir(parents=True)
    (home.folder / "later/feature/Zoë's.bin").write_bytes(bytes(range(256)))
    expected = files(home)
    (home.folder / ".kibitz.lock").touch()
    assert carry(home, away)["games"]["added"] == 1
    assert files(away) == expected
    assert away.get(game) == home.get(game)
    assert away.get("lobby")["games"][0]["changed"] == 1e9
    again = carry(home, away)
    assert (again["games"]["present"], again["files"], files(away)) == (1, 0, expected)


def test_a_game_that_went_on_elsewhere_is_brought_up_to_date_and_never_set_back(home, away):
    game = home.create("floriferous", [PERSON, PERSON])
    early = home.ask("GET", "export").content
    carry(home, away)
    stale = home.get(game)["version"]
    moved = away.play(game, "r1")
    assert carry(away, home)["games"]["continued"] == 1
    assert tokens(home.get(game)) == tokens(moved)
    assert home.refusal(f"{game}/move", {"version": stale, "token": "r2"})[0] == 409
    assert home.post("import", early)["games"]["present"] == 1
    assert tokens(home.get(game)) == tokens(moved)


def test_a_game_that_went_two_ways_becomes_two_games_once(home, away):
    game = home.create("floriferous", [PERSON, PERSON])
    carry(home, away)
    ours, theirs = tokens(home.play(game, "r1")), tokens(away.play(game, "r2"))
    assert carry(away, home)["games"]["doubled"] == 1
    assert carry(away, home)["games"]["present"] == 1
    [other] = {f"games/{line['id']}" for line in home.get("lobby")["games"]} - {game}
    assert (tokens(home.get(game)), tokens(home.get(other))) == (ours, theirs)


def test_another_file_of_the_same_name_is_kept_beside_ours_once(home):
    home.post("import", export_of({"nets/a.msgpack": "ours"}))
    for _ in range(2):
        assert home.post("import", export_of({"nets/a.msgpack": "theirs"}))["differing"] == ["nets/a.msgpack"]
    assert files(home) == {"nets/a.msgpack": b"ours", "nets/a.msgpack.bak": b"theirs"}


@pytest.mark.parametrize(("theirs", "kept"), [("abc", "abc"), ("a", "ab"), ("ax", "ab")])
def test_entered_cards_are_replaced_only_by_more_of_the_same(home, theirs, kept):
    for names in ("ab", theirs):
        own = {"format": 1, "rows": [{"name": name} for name in names]}
        home.post("import", export_of({"cards/coney.json": json.dumps(own)}))
    assert [row["name"] for row in json.loads(files(home)["cards/coney.json"])["rows"]] == list(kept)


def test_an_export_that_was_unpacked_and_packed_again_is_taken(home):
    home.post("import", export_of({"nets/a": "x"}, around="kibitz-2026-01-01/"))
    assert files(home) == {"nets/a": b"x"}


GOOD = {"a/first": "x" * 50, "a/second": "y" * 50}
SECOND = export_of(GOOD).index(b"data/a/second") + len(b"data/a/second")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no export of Kibitz"),
        (b"game: floriferous", "no export of Kibitz"),
        (export_of(GOOD)[:-30], "cut short"),
        (export_of(GOOD)[:SECOND] + b"???" + export_of(GOOD)[SECOND + 3 :], "damaged"),
        (export_of(GOOD, format=2), "upgrade Kibitz"),
        (export_of(GOOD | {"../beside": ""}), "no file of a table"),
        (export_of(GOOD | {"a\\..\\..\\beside": ""}), "no file of a table"),
        (export_of(GOOD | {"/beside": ""}), "no file of a table"),
        (export_of(GOOD | {".kibitz.lock": ""}), "no file of a table"),
        (export_of(GOOD | {"a/large": "0" * 2_000_000}), "more than 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_export_is_refused_before_anything_is_written(home, content, cause, tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "MOST_BYTES", 1_000_000)
    assert cause in home.refusal("import", content)[1]
    assert list(tmp_path.rglob("*")) == []


@pytest.mark.slow
def test_the_page_exports_a_file_from_which_a_deleted_game_comes_back(user):
    page = user.page
    user.open("floriferous", ["Ada", "Bo"], ["r1"])
    record = user.record()
    page.click(".brand")
    with page.expect_download() as download:
        user.press("Export everything")
    user.press("Delete")
    user.press("Delete it")
    expect(page.locator(".shelf li")).to_have_count(0)
    with page.expect_file_chooser() as chooser:
        user.press("Import")
    chooser.value.set_files(download.value.path())
    expect(page.locator("dialog")).to_contain_text("1 game added")
    user.press("Close")
    page.get_by_role("link", name="Ada, Bo").click()
    user.settle()
    assert user.record() == record
