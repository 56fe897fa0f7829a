"""One's own cards, in place of the stand-ins."""

import re

import pytest
from playwright.sync_api import expect

from kibitz.cext.coney.ruleset import Coney
from kibitz.cext.white_castle.ruleset import WhiteCastle
from kibitz.engine import load
from kibitz.engine.formats.record import Record
from tests.ui.web.asking import BOT, PERSON, Client, refusal
from tests.ui.web.driving import serving

DECK = Coney.generated_cards(1)


def change(client, game, action, **fields):
    version = client.get(f"cards/{game}").json()["version"]
    return client.post(f"cards/{game}/{action}", json={"version": version, **fields})


def with_cards(game, text, tmp_path):
    (tmp_path / "own.txt").write_text(text, encoding="utf-8")
    return load(f"{game}cards={tmp_path / 'own.txt'}").ruleset


def test_a_deck_is_uploaded_one_card_is_changed_in_the_form_and_a_hint_names_it(phone):
    page = phone.page
    page.goto(phone.address)
    phone.tap(".cover[data-game=coney]")
    expect(page.locator("dialog")).to_contain_text("This game uses stand-ins for all 72 cards")
    phone.tap(page.get_by_role("link", name="Enter your own"))
    file = {"name": "deck.csv", "mimeType": "text/csv", "buffer": DECK.encode("utf-16")}
    page.get_by_label("Upload a file").set_input_files(file)
    expect(page.locator(".gallery .tile")).to_have_count(72)
    card, *others = (page.locator(".gallery .tile").nth(n).get_attribute("data-card") for n in range(7))
    phone.tap(".gallery .tile")
    page.select_option("[data-key='card.colour']", "other")
    page.select_option("[data-key='card.sex']", "m")
    page.select_option("[data-key='card.vp']", "9")
    phone.tap("[data-key='card.cost']")
    phone.tap("[data-key='card.cost.H']")
    expect(page.locator(".reading")).to_contain_text("Other male, 9 VP.\nCosts 1 hay.")
    expect(page.locator(".reading svg").first).to_contain_text("9")
    phone.press("Save")
    expect(page.locator(f"[data-card='{card}']")).to_have_accessible_name(re.compile("Other male, 9 VP"))
    deal = [*(f"*{each}" for each in (card, *others[:3])), *["*?"] * 4, *(f"*{each}" for each in others[3:])]
    phone.open("coney", moves=[*deal, "restock"], mode="follow", me=0, own_cards=True)
    expect(page.locator(".table")).not_to_contain_text("stand-in")
    phone.press("Hint")  # which ranks all five moves: to discard one of four cards, or none
    expect(page.locator(".hints")).to_contain_text("the 9-VP other male")


@pytest.mark.slow
def test_a_card_is_entered_from_nothing_and_a_half_entered_one_is_taken_up_again(phone):
    page = phone.page
    page.goto(f"{phone.address}#/cards/coney")
    phone.press("Add a card")
    phone.press("Add a rule")
    page.select_option("[data-key='card.rules.0.filters.0.0.0']", "male")
    phone.press("Add an ability")
    expect(page.locator(".reading")).to_contain_text("Ability: choose the goods")
    expect(page.get_by_role("button", name="Save", exact=True)).to_be_disabled()
    page.reload()
    phone.press("Add a card")
    phone.tap("[data-key='card.abilities.0.goods.C']", times=2)
    expect(page.locator(".reading")).to_contain_text("no male")
    expect(page.locator(".reading")).to_contain_text("gain 2 carrots")
    phone.press("Save, and add another")
    expect(page.locator("dialog h2")).to_have_text("Card 2 of 72")
    phone.press("Close")
    with page.expect_download() as download:
        phone.press("Download")
    assert download.value.path().read_text().splitlines()[-1] == "C01,white,f,1,,no(male),,now,gain(CC),"


@pytest.mark.slow
def test_stone_cells_are_tapped_and_a_new_game_has_them(phone):
    page = phone.page
    page.goto(f"{phone.address}#/cards/floriferous")
    phone.tap("[data-key='players=3,columns=5 r1c1']")
    phone.tap("[data-key='players=3,columns=5 r2c2']")
    expect(page.locator("[data-key='players=3,columns=5 r2c2']")).to_have_attribute("aria-pressed", "false")
    phone.start("floriferous", seats=[0, 0, 0])
    told = phone.state()
    assert (told["options"]["stones"], told["standIn"]) == ("r1c1+r2c4+r3c1+r3c3+r3c5", "")  # FL-5


def test_a_deck_that_is_entered_card_by_card_over_two_sittings_is_that_deck(tmp_path):
    deck = Coney.generated_cards(2)
    with serving(tmp_path / "other") as (address, _), Client(address) as client:
        cards = client.post("cards/coney/upload", content=deck).json()["deck"]["cards"]
    version = 0
    for part, is_whole in ((cards[:71], False), (cards[71:], True)):
        with serving(tmp_path / "own") as (address, _), Client(address) as client:
            for card in part:
                body = {"version": version, "values": card["values"]}
                version = client.post("cards/coney/enter", json=body).json()["version"]
            told = client.post("stand-ins", json={"game": "coney", "own_cards": True}).json()
            assert (told["hasOwn"], not told["standIn"]) == (is_whole, is_whole)
            text = client.get("cards/coney/file").text
    assert with_cards("coney:", text, tmp_path).deck.cards == with_cards("coney:", deck, tmp_path).deck.cards


def test_a_game_remembers_its_cards_and_opens_in_the_terminal_beside_them(tmp_path):
    with serving(tmp_path / "table") as (address, _), Client(address) as client:
        first = client.post("cards/coney/upload", content=DECK).json()["deck"]["cards"][0]
        game = client.create("coney", own_cards=True)
        change(client, "coney", "enter", values=first["values"] | {"cost": "HHHHHH"})
        change(client, "coney", "clear")
    with serving(tmp_path / "table") as (address, _), Client(address) as client:
        assert client.get(f"{game}/catalogue").json()["cards"][first["values"]["id"]] == first["card"]
        cards, record = client.get(f"{game}/cards"), client.get(f"{game}/record").text
        name = cards.headers["content-disposition"].split('"')[1]
        assert client.show(client.upload(record.replace(name, "my%20deck.csv")))["standIn"] == ""
    (tmp_path / name).write_text(cards.text)
    (tmp_path / "game.kbz").write_text(record)
    assert (
        Record.read(tmp_path / "game.kbz").ruleset.deck.cards
        == with_cards("coney:", DECK, tmp_path).deck.cards
    )


def test_a_solo_deck_is_entered_and_one_that_cannot_be_played_says_why(client, tmp_path):
    cards = client.post("cards/white-castle/upload", content=WhiteCastle.cards_file.read_bytes()).json()
    values = [card["values"] for card in cards["deck"]["cards"]]
    change(client, "white-castle", "clear")
    for each in values:
        deck = change(client, "white-castle", "enter", values=each | {"colour": "black"}).json()["deck"]
    assert (deck["isInUse"], "7 different dice" in deck["fault"]) == (False, True)
    for each in values:
        deck = change(client, "white-castle", "enter", values=each | {"second": "vp7"}).json()["deck"]
    solo, pair = (
        client.show(client.create("white-castle", s, own_cards=True)) for s in ([PERSON], [PERSON, BOT])
    )
    assert (solo["standIn"], bool(solo["options"]["cards"]), pair["options"]["cards"]) == ("", True, "")
    own = with_cards("white-castle:players=1,", client.get("cards/white-castle/file").text, tmp_path)
    assert [card.actions[1] for card in own.pieces.source.solo.values()] == ["vp7"] * 9


def test_stone_cells_come_back_from_their_file(client):
    change(client, "floriferous", "garden", size="players=4,columns=5", cells=["r5c5", "r1c1"])
    text, before = client.get("cards/floriferous/file").text, client.get("cards/floriferous").json()
    change(client, "floriferous", "clear")
    after = client.post(
        "cards/floriferous/upload", content=text.replace("\n", "\r\n").encode("utf-16")
    ).json()
    assert after["gardens"] == before["gardens"]
    assert [garden["cells"] for garden in after["gardens"] if garden["isOwn"]] == [["r1c1", "r5c5"]]


@pytest.mark.parametrize(
    ("game", "content", "cause"),
    [
        ("coney", DECK.replace("white", "green", 1), "column Colour"),
        ("coney", "", "header"),
        ("white-castle", "solo = 3", "solo"),
        ("floriferous", "floriferous:players=3,stones=r9c9", "line 1: stones cannot lie on r9c9"),
        ("floriferous", "floriferous:cards=cards.toml", "cards=FILE cannot be used here"),
        ("pig", "", "no stand-ins"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(client, game, content, cause):
    assert cause in refusal(client.post(f"cards/{game}/upload", content=content))[1]
    assert not list(client.folder.rglob("*.*"))


def test_a_stale_page_and_an_impossible_card_change_no_card(client):
    before = client.post("cards/coney/upload", content=DECK).json()
    values = before["deck"]["blank"]["values"]
    assert client.post("cards/coney/enter", json={"version": 0, "values": values}).status_code == 409
    assert (
        "only a growth card" in refusal(change(client, "coney", "enter", values=values | {"logo": "barn"}))[1]
    )
    assert "cannot be read" in refusal(change(client, "coney", "enter", values={"id": 1}))[1]
    assert client.get("cards/coney").json() == before
