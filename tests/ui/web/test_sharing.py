"""Links that hold a game or a position."""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

import pytest
from playwright.sync_api import expect

from kibitz.cext.registry import ruleset_class
from kibitz.engine import load
from kibitz.ui.web.cards.store import Cards, Own
from tests.ui.web.asking import BOT, PERSON, tokens
from tests.ui.web.direct import Table


@pytest.fixture
def sender(tmp_path):
    return Table(tmp_path / "sender")


@pytest.fixture
def receiver(tmp_path):
    return Table(tmp_path / "receiver")


def opened(table, code):
    return table.get("games/" + table.post("shared", {"code": code})["id"])


def code_of(data):
    return urlsafe_b64encode(
        zlib.compress(data if isinstance(data, bytes) else json.dumps(data).encode())
    ).decode()


@pytest.mark.parametrize("name", ["floriferous", "white-castle", "coney"])
def test_a_link_brings_what_the_sender_sees_to_another_table(sender, receiver, name):
    game = sender.create(name, [{"name": "Zoë #1"}, BOT])
    shown = sender.get(game)
    if shown["waitsFor"] == "person":
        shown = sender.play(game, shown["frame"]["moves"][0]["token"])
    codes = sender.post(f"{game}/share", {})
    whole, position = opened(receiver, codes["game"]), opened(receiver, codes["position"])
    assert (tokens(whole), tokens(position)) == (tokens(shown), [])
    for each in (whole, position):
        assert (each["frame"]["position"], each["names"]) == (
            shown["frame"]["position"],
            ["Zoë #1", "Level 1"],
        )


def test_a_link_holds_no_card_of_another_hand_and_no_seed(sender):
    game = sender.create("coney", [PERSON, BOT])
    dealt = load("coney:players=2,seed=1").start().to_dict()
    assert sender.get(game)["frame"]["position"]["p1"]["hand"] == dealt["p1"]["hand"] != []
    for code in sender.post(f"{game}/share", {}).values():
        text = zlib.decompress(urlsafe_b64decode(code + "==")).decode()
        named = set(re.findall(r"R\d+", text))
        assert named >= set(dealt["p1"]["hand"])
        assert not named & set(dealt["p2"]["hand"])
        assert "seed" not in text


def test_a_puzzle_shows_the_movers_view_and_opens_as_a_puzzle(sender, receiver):
    view = load("coney:seed=1").start()
    view = view.view(view.actor)
    told = receiver.post("shared", {"code": sender.post("share", {"fen": view.fen()})["puzzle"]})
    assert told["isPuzzle"]
    assert receiver.get(f"games/{told['id']}")["frame"]["position"] == json.loads(json.dumps(view.to_dict()))


def test_an_earlier_position_is_shared_without_what_followed(sender, receiver):
    game = sender.create("floriferous", [PERSON, PERSON])
    before = sender.get(game)
    sender.play(game, "r1")
    code = sender.post(f"{game}/share", {"index": len(tokens(before))})["position"]
    assert opened(receiver, code)["frame"]["position"] == before["frame"]["position"]


def test_a_link_brings_the_senders_own_cards_for_that_game_alone(sender, receiver):
    usual = ruleset_class("coney").cards_file.read_text(encoding="utf-8")
    *earlier, last = usual.strip().splitlines()
    changed = last.split(",")[:1] + earlier[-1].split(",")[1:]
    cards = Cards(sender.folder)
    cards.keep("coney", Own(file=cards.add_file("coney", "\n".join([*earlier, ",".join(changed)]), "mine")))
    game = sender.create("coney", [PERSON, BOT], own_cards=True)
    copy = opened(receiver, sender.post(f"{game}/share", {})["game"])
    next_game = receiver.create("coney", [PERSON, BOT], own_cards=True)
    theirs = sender.get(f"{game}/catalogue")
    assert receiver.get(f"games/{copy['id']}/catalogue") == theirs != receiver.get(f"{next_game}/catalogue")


def test_no_cut_or_changed_link_opens_as_another_game(sender, receiver):
    code = sender.post(sender.create("floriferous", [PERSON, BOT]) + "/share", {})["game"]
    for at in range(len(code) - 1):  # the last character has bits to spare
        assert "damaged or cut short" in receiver.refusal("shared", {"code": code[:at]})[1]
    for at in range(0, len(code) - 10):
        changed = code[:at] + ("A" if code[at] != "A" else "B") + code[at + 1 :]
        assert "damaged" in receiver.refusal("shared", {"code": changed})[1]
    assert receiver.get("lobby")["games"] == []
    assert opened(receiver, f"{code[:70]}\n {code[70:]}).")["game"] == "floriferous"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("A" * 16_001, "longer than any"),
        (code_of(b" " * 5_000_000), "more than 200 kB"),
        (code_of({"format": 2}), "upgrade Kibitz"),
        (code_of([]), "damaged"),
        ("ü", "damaged"),
        (code_of({"format": 1, "record": "game: chess"}), "unknown game 'chess'"),
        (code_of({"format": 1, "record": "game: coney:cards=deck.csv"}), "cards=FILE cannot be used"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_link_is_refused_with_its_cause(receiver, code, cause):
    assert cause in receiver.refusal("shared", {"code": code})[1]


@pytest.mark.slow
def test_the_page_makes_a_link_that_opens_with_its_names_as_text_and_refuses_half_of_it(user):
    page, name = user.page, "<img src=x onerror=alert(1)>"
    user.open("floriferous", [name, "Bo"])
    position = user.state()["frame"]["position"]
    user.press("Share")
    link = page.get_by_label("This position").input_value()
    page.goto(page.get_by_label("As a puzzle").input_value())
    expect(page.get_by_text("A puzzle", exact=True)).to_be_visible()
    user.press("Share")
    expect(page.get_by_label("As a puzzle")).to_have_value(re.compile("#/shared/."))
    page.goto(link)
    expect(page.locator(".review .scores")).to_contain_text(name)
    expect(page.locator("main img")).to_have_count(0)
    assert user.state()["frame"]["position"] == position
    page.click(".brand")
    user.press("Open a link")
    page.get_by_label("Paste the link").fill(link[:-40])
    user.press("Open")
    expect(page.locator(".lost")).to_contain_text("This link is damaged or cut short")
    assert "400" in user.faults.pop()
