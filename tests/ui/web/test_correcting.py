"""Following a real table on a phone, and correcting what was entered."""

import random

import pytest
from playwright.sync_api import expect

from kibitz.engine.formats.record import Record
from tests.support import FIXTURES, wrong_entry
from tests.ui.web.asking import PERSON, Client, refusal, tokens
from tests.ui.web.driving import serving
from tests.ui.web.test_white_castle import SET_UP

X8 = Record.read(FIXTURES / "floriferous-x8.kbz").moves
SLOW = [pytest.param(name, marks=pytest.mark.slow) for name in ("white-castle", "coney")]


def correct(phone, index, token):
    log = phone.state()["log"]
    line = sum(turn["first"] > index for turn in log)
    phone.tap(f".log > li:nth-child({line + 1}) > button")
    if phone.page.wait_for_selector(f"dialog, [data-mending='{index}']").get_attribute("open") is not None:
        phone.tap(f"dialog [data-entry='{index}']")
    phone.page.wait_for_selector(f"[data-mending='{index}']")
    phone.play(token)


@pytest.mark.parametrize("name", ["floriferous", *SLOW])
def test_a_wrong_entry_that_is_corrected_ten_moves_later_ends_as_the_right_one_does(phone, name):
    right, index, entered = wrong_entry(f"{name}:players=2", random.Random(4))
    game = phone.open(name, moves=entered, mode="follow", me=0)
    correct(phone, index, right.moves[index])
    expect(phone.page.locator(".log .corrected")).to_contain_text("It was:")
    phone.press("Undo")
    expect(phone.page.locator(".news").first).to_contain_text("Taken back: the correction of")
    assert phone.record().moves[: len(entered)] == entered
    phone.press("Redo")
    expect(phone.page.locator(".log .corrected")).to_have_count(1)
    rest = " ".join(right.moves[len(phone.record().moves) :])
    phone.ask(f"{game}/move", {"version": phone.state()["version"], "token": rest})
    phone.page.reload()
    assert (phone.record().moves, phone.record().corrections) == (right.moves, {})
    expect(phone.page.locator(".scores tfoot td")).to_have_text([str(n) for n in right.replay().scores])


@pytest.mark.slow
def test_what_no_longer_fits_is_shown_and_waits_for_the_right_entry(phone):
    moves = [move.replace("*S2", "*S1") for move in X8[:18]]
    phone.open("floriferous", ["Ann", "Bo"], moves, mode="follow", me=0)
    correct(phone, 3, moves[4])
    expect(phone.page.locator(".misfit")).to_contain_text("No longer fits: Deal the purple mum")
    expect(phone.page.locator(".misfit")).to_contain_text("13 later entries wait")
    phone.play(moves[3])
    expect(phone.page.locator(".misfit")).to_have_count(0)
    assert phone.record().moves == [*moves[:3], moves[4], moves[3], *moves[5:]]


def test_corrections_and_waiting_entries_survive_a_restart(tmp_path):
    with serving(tmp_path) as (address, _), Client(address) as client:
        game = client.create("pig", [PERSON, PERSON], mode="follow", me=0)
        client.change(game, "move", token="roll *4 hold roll *5")
        before = client.change(game, "amend", index=1, token="*1").json()
    with serving(tmp_path) as (address, _), Client(address) as client:
        after = client.show(game)
        assert (after["log"], after["misfit"]) == (before["log"], before["misfit"])
        assert (after["log"][0]["was"], len(after["misfit"]["entries"])) == (["", "roll a 4"], 3)
        assert tokens(client.change(game, "misfit", action="drop").json()) == ["roll", "*1", "roll", "*5"]


def test_a_card_that_is_exchanged_in_the_editor_earns_its_bounty(client):
    start = "floriferous:players=2"
    day_one = next(n for n in range(len(X8)) if Record(start, X8[:n]).replay().to_dict()["p1"]["claims"])
    game = client.create(seats=[PERSON, PERSON], mode="follow", me=0)
    client.change(game, "move", token=" ".join(X8[:day_one]).replace("*F35", "*F11"))
    draft = client.get(f"{game}/editor").json()["draft"]
    assert not draft["p1"].get("claims")
    draft["p1"]["cards"] = [card.replace("F11", "F35") for card in draft["p1"]["cards"]]
    assert len(client.change(game, "preview", position=draft).json()["was"]) == 1
    saved = client.change(game, "edit", position=draft).json()
    assert (tokens(saved), saved["frame"]["position"]["p1"]["claims"]) == (X8[:day_one], {"B5": 1})


def test_a_played_game_is_redone_with_the_bots_answers_and_cannot_be_corrected(client):
    game = client.create()
    later = client.advance(game, 2)
    undone = client.change(game, "undo").json()
    assert undone["redoing"] == later["undoing"] != ""
    assert client.change(game, "redo").json()["log"] == later["log"]
    assert refusal(client.change(game, "redo")) == (400, "there is nothing to redo")
    assert "only a followed table" in refusal(client.change(game, "amend", index=0, token="*B2"))[1]


def follow(phone, title):
    phone.page.goto(phone.address)
    phone.page.evaluate("delete localStorage['live-follow']")  # as for a new user
    phone.press(f"Follow a table of {title}")
    phone.press("Start")


@pytest.mark.slow
def test_the_first_hint_at_a_table_of_floriferous_takes_18_taps(phone):
    follow(phone, "Floriferous")
    for move in X8[:16]:
        phone.play(move.replace("*S2", "*S1"))
    phone.page.wait_for_selector(".hints li")
    assert phone.taps == 18


@pytest.mark.slow
def test_the_white_castles_set_up_takes_28_taps(phone):
    follow(phone, "The White Castle")
    outcomes, before = [f"*{outcome}" for outcome in SET_UP.split()], phone.taps
    left = list(outcomes)
    while left:
        count = 2 if left[0].startswith(("*well", "*R")) else 1
        phone.play(" ".join(left[:count]))
        del left[:count]
    assert (phone.record().moves, phone.taps - before) == (outcomes, 28)
