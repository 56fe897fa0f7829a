"""Playing, following, saving and uploading, through the page's requests."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest

from kibitz.engine.analysis.move_log import move_log
from kibitz.engine.formats.positions import format_position
from kibitz.engine.formats.record import Record
from kibitz.ui.cli import run
from kibitz.ui.web.server import listen
from tests.support import FIXTURES, random_position
from tests.ui.web.asking import BOT, PERSON, Client, refusal, tokens
from tests.ui.web.driving import serving

GAMES = ["floriferous", "white-castle", "coney"]
X8 = FIXTURES / "floriferous-x8.kbz"


@contextmanager
def command(folder, *options):
    """Runs `kibitz serve`, yields its link, and kills it."""
    line = [sys.executable, "-m", "kibitz.ui", "serve", "--port=0", "--no-browser", f"--data={folder}"]
    with subprocess.Popen([*line, *options], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.kill()


def test_a_game_survives_a_killed_server_with_its_deal(tmp_path):
    with command(tmp_path) as link, Client(link) as client:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", link)
        game = client.create(seats=[PERSON, PERSON])
        later = client.advance(game, 10)  # which deals the second day
        before = client.change(game, "undo").json()
    with serving(tmp_path) as (address, _), Client(address) as client:
        assert client.show(game) == before | {"redoing": ""}
        assert [line["id"] for line in client.get("lobby").json()["games"]] == [before["id"]]
        assert tokens(client.advance(game, 1)) == tokens(later)


def test_with_host_the_printed_link_holds_the_token(tmp_path):
    with command(tmp_path, "--host", "127.0.0.1") as link, Client(link.partition("?")[0]) as client:
        assert re.search(r"\?token=[\w-]{22}$", link)
        assert client.get("lobby").status_code == 403
        assert client.get(link, follow_redirects=True).is_success
        assert client.get("lobby").is_success


def test_a_port_that_is_taken_is_a_mistake(capsys):
    with listen("127.0.0.1", 0) as taken:
        assert run(["serve", "--no-browser", "--port", str(taken.getsockname()[1])]) == 2
    assert "is in use" in capsys.readouterr().err


@pytest.mark.parametrize("name", GAMES)
def test_undo_takes_back_the_bots_answer_too_and_the_log_follows(client, name):
    game = client.create(name)
    history = [client.advance(game, entries) for entries in [0] + [1] * 8]
    for earlier in reversed(history[:-1]):
        shown = client.change(game, "undo").json()
        assert (shown["frame"], shown["log"]) == (earlier["frame"], earlier["log"])
    assert refusal(client.change(game, "undo")) == (400, "there is nothing to undo")
    last = client.advance(game, 8)
    told = move_log(Record.parse(client.get(f"{game}/record").text).replay())
    assert [turn["phrases"] for turn in last["log"]] == [turn.phrases for turn in told]


def test_a_stale_page_an_illegal_move_and_a_move_for_the_bot_change_nothing(client):
    game = client.create()
    assert "the garden has 3 rows" in refusal(client.change(game, "move", token="r5"))[1]
    after = client.change(game, "move", token="r1").json()
    assert client.post(f"{game}/move", json={"version": 0, "token": "r2"}).status_code == 409
    assert refusal(client.change(game, "move", token="r2")) == (400, "it is not your turn")
    assert client.show(game) == after


@pytest.mark.parametrize("name", GAMES)
def test_a_bot_takes_a_seat_at_a_followed_table(client, name):
    game = client.create(name, mode="follow", me=0)
    assert client.show(game)["frame"]["chance"]
    assert {0, 1} <= {turn["seat"] for turn in client.advance(game, 70)["log"]}


@pytest.mark.parametrize("name", GAMES)
def test_the_editors_draft_is_the_position_itself(client, name):
    game = client.join(name, 3)
    draft = client.get(f"{game}/editor").json()["draft"]
    previewed = client.post(f"{game}/preview", json={"position": draft, "version": 0}).json()
    assert previewed["frame"]["position"] == client.show(game)["frame"]["position"]


def test_a_correction_is_kept_in_the_record_and_can_be_undone(client):
    game = client.join("floriferous", 2)
    before = client.advance(game, 1)["frame"]["position"]
    draft = client.get(f"{game}/editor").json()["draft"]
    assert "impossible position" in refusal(client.change(game, "edit", position=draft | {"day": 7}))[1]
    client.change(game, "edit", position=draft | {"discards": []})
    assert Record.parse(client.get(f"{game}/record").text).replay().to_dict() == before | {"discards": []}
    assert client.change(game, "undo").json()["frame"]["position"] == before != before | {"discards": []}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_record_comes_back_as_it_was_uploaded(client, encoding):
    record = Record.read(X8)
    record.names = {0: "Zoë", 1: "level2"}
    game = client.upload(record.format().replace("\n", "\r\n").encode(encoding))
    assert client.show(game)["names"] == ["Zoë", "Level 2"]
    assert Record.parse(client.get(f"{game}/record").text) == record
    assert client.change(game, "move", token="r1").status_code == 400


def test_a_position_file_can_be_uploaded(client):
    state = random_position("white-castle", 3)
    assert client.show(client.upload(format_position(state)))["frame"]["position"] == state.to_dict()


def test_a_bad_upload_names_its_line(client):
    assert refusal(client.post("upload", content="game: pig\nroll *7"))[1].startswith("line 2: '*7'")


def test_a_damaged_or_newer_file_is_named_and_can_be_deleted(client):
    good, damaged, newer = (client.create("pig").split("/")[1] for _ in range(3))
    (client.folder / f"{damaged}.json").write_text('{"format": 1, "mo')
    (client.folder / f"{newer}.json").write_text(json.dumps({"format": 3}))
    errors = {line["id"]: line.get("error") for line in client.get("lobby").json()["games"]}
    assert (errors[good], "damaged" in errors[damaged], "format 3" in errors[newer]) == (None, True, True)
    client.delete(f"games/{damaged}")
    assert {path.stem for path in client.folder.iterdir()} == {good, newer}
    assert client.get(f"games/{damaged}").status_code == 404


def test_the_list_reads_a_game_again_only_when_its_file_has_changed(client, monkeypatch):
    path = client.folder / f"{client.create('pig').split('/')[1]}.json"
    [before] = client.get("lobby").json()["games"]
    with monkeypatch.context() as patch:
        patch.delattr("kibitz.ui.web.store.read_bytes")
        assert client.get("lobby").json()["games"] == [before]
    path.write_text(json.dumps(json.loads(path.read_text()) | {"turns": 77}))
    assert client.get("lobby").json()["games"][0]["turns"] == 77


def test_a_game_that_cannot_be_saved_goes_on_and_says_so(client):
    client.folder.write_text("a file where the folder should be")
    game = client.create("pig", [PERSON, BOT])
    assert str(client.folder) in client.advance(game, 1)["unsaved"]
    client.folder.unlink()
    assert client.advance(game, 1)["unsaved"] == ""
    assert len(list(client.folder.iterdir())) == 1


@pytest.mark.parametrize(("game", "seats"), [("coney", (PERSON, BOT)), ("white-castle", (PERSON,))])
def test_a_stand_in_note_names_what_is_not_the_printed_game(client, game, seats):
    note = client.show(client.create(game, seats))["standIn"]
    assert re.search("stand-ins for (all 72 cards|the solo rival's deck)", note)


def test_the_log_tells_the_solo_rivals_turns_from_other_chance(client):
    log = client.advance(client.create("white-castle", [PERSON]), 30)["log"]
    assert any(turn["byRival"] for turn in log)
    assert not log[0]["byRival"]  # the set-up
