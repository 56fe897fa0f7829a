"""What no request can do."""

import json
import re
from dataclasses import replace
from itertools import islice

import pytest

from kibitz.bots import make_bot
from kibitz.cext.floriferous.ruleset import Floriferous
from kibitz.engine import load
from kibitz.engine.formats.record import Record
from kibitz.ui.web.guard import Access
from kibitz.ui.web.serialize import STATIC
from tests.ui.web.asking import BOT, PERSON, Client, refusal, tokens
from tests.ui.web.driving import HASTY, eventually, serving

PATIENT = replace(HASTY, hint_seconds=100, review_seconds=100, searches=2)


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8642", 200),
        ("127.0.0.1", 200),
        ("[::1]:1", 200),
        ("other.example", 403),
        ("localhost.other.example", 403),
        ("192.0.2.7:8642", 403),
        ("", 403),
    ],
)
def test_only_the_names_of_loopback_are_answered(client, host, status):
    for path in ("/", "/api/lobby"):
        assert client.get(client.base_url.join(path), headers={"host": host}).status_code == status


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "http://other.example"},
        {"origin": "http://localhost:1"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
    ],
)
def test_another_site_cannot_ask(client, headers):
    body, own = {"game": "pig", "seats": [PERSON, BOT]}, f"http://127.0.0.1:{client.base_url.port}"
    status, cause = refusal(client.post("games", json=body, headers=headers))
    assert (status, "Origin" in cause, client.folder.exists()) == (403, True, False)
    assert client.post("games", json=body, headers={"origin": own}).is_success


def test_a_table_that_is_open_to_the_network_needs_its_token(tmp_path):
    with serving(tmp_path, access=Access("sesame", "0.0.0.0")) as (address, _), Client(address) as client:
        for path in ("", "main.js", "api/lobby", "?token=sesam", "?token=s%C3%A9same"):
            answer = client.get(address + path)
            assert (answer.status_code, "token" in answer.text) == (403, True)
        assert client.get(address + "?token=sesame").headers["location"] == "/"
        port = client.base_url.port
        assert client.get("lobby", headers={"host": f"192.0.2.7:{port}"}).is_success
        assert "Host" in refusal(client.get("lobby", headers={"host": f"other.example:{port}"}))[1]


def test_the_page_may_load_nothing_from_elsewhere(client):
    assert "default-src 'self'" in client.get(client.base_url.join("/")).headers["content-security-policy"]
    texts = [path.read_text(encoding="utf-8") for path in STATIC.rglob("*") if path.is_file()]
    assert set(re.findall(r"https?://[\w.]+", "".join(texts))) == {"http://www.w3.org"}  # SVG's namespace


@pytest.mark.parametrize(
    "seat", [{"level": "ugi:true"}, {"level": 9}, {"level": -1}, {"bot": "python:a.py:B"}]
)
def test_a_seat_is_a_person_or_a_level_and_nothing_else(client, seat):
    status, cause = refusal(client.post("games", json={"game": "pig", "seats": [PERSON, seat]}))
    assert (status, "seats[1]" in cause) == (400, True)


def test_a_program_that_a_record_names_stays_a_name(client, tmp_path):
    trace = tmp_path / "ran"
    (tmp_path / "bot.py").write_text(f"open({str(trace)!r}, 'w')")
    names = [f"python:{tmp_path / 'bot.py'}:Bot", f"ugi:touch {trace}"]
    uploaded = client.upload(f"game: pig\np1: {names[0]}\np2: {names[1]}\nhold")
    seats = client.show(uploaded)["seats"]
    assert seats == [{"name": name, "level": 0} for name in names]
    game = "games/" + client.post(f"{uploaded}/branch", json={"index": 1, "seats": seats}).json()["id"]
    assert client.advance(game, 2)["waitsFor"] == "person"
    assert not trace.exists()
    assert f"p2: human:{names[1]}" in client.get(f"{game}/record").text


@pytest.mark.parametrize(
    "text",
    [
        "game: floriferous:cards={}",
        "game: floriferous : CARDS = {}",
        "fen: floriferous:cards={} day=1",
        "game: floriferous\nset: floriferous:cards={}",
        'game = "floriferous:cards={}"',
        'game = "floriferous:\\u0063ards={}"',
    ],
)
def test_an_upload_cannot_name_a_file(client, text):
    answers = [
        refusal(client.post("upload", content=text.format(path)))
        for path in (Floriferous.cards_file, client.folder / "none.toml")
    ]
    assert answers[0] == answers[1]  # so it does not even tell which files exist
    assert "cards=FILE cannot be used here" in answers[0][1]
    assert load(f"floriferous:cards={Floriferous.cards_file}").players == 2


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("floriferous", {"cards": str(Floriferous.cards_file)}, "no option 'cards'"),
        ("floriferous", {"seed": "1"}, "no option 'seed'"),
        ("floriferous", {"players": "2,seed=1"}, "players cannot be"),
        ("floriferous:seed=1", {}, "unknown game"),
    ],
)
def test_a_new_game_can_name_neither_a_file_nor_its_deal(client, game, options, cause):
    body = {"game": game, "options": options, "seats": [PERSON, BOT]}
    assert cause in refusal(client.post("games", json=body))[1]


def test_a_path_reaches_no_file_outside_the_page_and_the_games(client):
    (client.folder.parent / "note.json").write_text("{}")
    for path in ("/%2e%2e/app.py", "/api/games/..%2Fnote", "/api/games/note"):
        assert client.get(client.base_url.join(path)).status_code == 404


def true_state(client, game):
    saved = json.loads((client.folder / f"{game.split('/')[1]}.json").read_text())
    return Record.parse(saved["record"]).replay()


def test_no_answer_holds_the_cards_of_a_bot(client):
    game = client.create("coney")
    shown = client.advance(game, 16)
    true = true_state(client, game)
    hidden = {card for card in true.to_dict()["p2"]["hand"] if card not in " ".join(true.view(0).history)}
    assert hidden
    moments = range(len(tokens(shown)) + 1)
    answers = [client.get(path).text for path in ("lobby", game, f"{game}/record", f"{game}/editor")]
    answers += [client.post(f"{game}/frame", json={"index": index}).text for index in moments]
    answers += [client.change(game, "look", seat=1).text, client.change(game, "move", token="nonsense").text]
    assert [card for card in hidden if re.search(rf"\b{card}\b", "".join(answers))] == []
    assert "cards are known" in client.lines(game, "hint", index=true._actors.index(1))[0]["error"]
    review = client.lines(game, "review")[-1]["review"]
    assert {decision["seat"] for decision in review["decisions"]} == {0}


def test_taking_the_seat_of_a_bot_deals_its_hand_anew(client):
    game = client.create("coney")
    body = {"index": len(tokens(client.show(game))), "seats": [BOT, PERSON]}
    branch = client.show("games/" + client.post(f"{game}/branch", json=body).json()["id"])
    hand = branch["frame"]["position"]["p2"]["hand"]
    assert "?" not in hand
    assert hand != true_state(client, game).to_dict()["p2"]["hand"]


def test_people_at_one_screen_see_their_cards_only_in_their_own_turn(client):
    def open_hands():
        position = client.show(game)["frame"]["position"]
        return [seat for seat in ("p1", "p2") if "?" not in position[seat]["hand"]]

    game = client.create("coney", [PERSON, PERSON])
    assert (client.show(game)["waitsFor"], open_hands()) == ("look", [])
    assert client.change(game, "look", seat=1).status_code == 400
    client.change(game, "look", seat=0)
    assert (client.advance(game, 100)["waitsFor"], open_hands()) == ("pass", ["p1"])
    assert client.show(game)["frame"]["moves"] == []
    client.change(game, "look", seat=1)
    assert open_hands() == ["p2"]


def test_a_large_request_or_a_long_record_is_refused(client):
    status, cause = refusal(client.post("upload", content=iter([b" " * 100_000] * 3)))
    assert (status, "larger than 256 kB" in cause) == (413, True)
    rounds = "set: pig\n" + "roll *1 " * 900 + "\n"
    assert refusal(client.post("upload", content="game: pig\n" + rounds * 3)) == (
        413,
        "the record has more than 5000 moves",
    )


@pytest.mark.parametrize(
    "body", [b"", b"\xff", b"[" * 100_000, b'{"version": 0}', b'{"version": 0, "token": 5}']
)
def test_a_request_that_cannot_be_read_is_refused(client, body):
    assert "cannot be read" in refusal(client.post(f"{client.create('pig')}/move", content=body))[1]


def test_searches_block_nothing_are_limited_in_number_and_stop_with_their_page(tmp_path):
    with serving(tmp_path, PATIENT) as (address, app), Client(address) as client:
        game = client.create()
        client.advance(game, 2)
        with client.stream("POST", f"{game}/hint", json={}), client.stream("POST", f"{game}/review", json={}):
            assert client.change(game, "undo").is_success
            status, cause = refusal(client.post(f"{game}/hint", json={}))
            assert (status, "2 searches" in cause, len(app.state.searches.running)) == (429, True, 2)
        eventually(lambda: not app.state.searches.running)


def test_a_hint_refines_while_it_runs(tmp_path):
    with (
        serving(tmp_path, PATIENT) as (address, _),
        Client(address) as client,
        client.stream("POST", f"{client.create()}/hint", json={}) as answer,
    ):
        first, second = map(json.loads, islice(answer.iter_lines(), 2))
    assert first["nodes"] < second["nodes"]
    assert {option["move"] for option in second["moves"]} == {"r1", "r2", "r3"}


def test_a_hint_and_a_review_end_when_their_time_is_up(tmp_path):
    bounds = replace(HASTY, review_seconds=100, review_deadline=0.1)
    with serving(tmp_path, bounds) as (address, _), Client(address) as client:
        game = client.create()
        client.advance(game, 1)
        assert client.lines(game, "hint")[-1]["final"]
        assert "over 0.1 s, the limit" in client.lines(game, "review")[-1]["error"]


@pytest.fixture
def endless_bot(monkeypatch):
    monkeypatch.setattr("kibitz.ui.web.seats.make_bot", lambda spec, seed: make_bot("uct:movetime=1000000"))


def test_a_bot_moves_when_its_time_is_up(client, endless_bot):
    game = client.create(seats=[BOT, PERSON])
    assert client.advance(game, 0)["log"][1]["seat"] == 0


def test_a_bot_whose_page_is_closed_stops_without_moving(tmp_path, endless_bot):
    with serving(tmp_path, replace(HASTY, bot_seconds=100)) as (address, app), Client(address) as client:
        game = client.create(seats=[BOT, PERSON])
        with client.stream("POST", f"{game}/bot", json={"version": 0}):
            assert app.state.searches.running
        eventually(lambda: not app.state.searches.running)
        assert client.show(game)["version"] == 0
