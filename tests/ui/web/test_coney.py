"""Coney in a real browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from kibitz.bots import make_bot
from kibitz.engine import load
from kibitz.engine.formats.record import Record
from kibitz.ui.web.cards.store import Cards
from kibitz.ui.web.seats import Seat
from tests.cext.coney.tables import TWO_ABILITIES, deck_spec
from tests.ui.web.driving import PHONE

ID = re.compile(r"\b(?:R[0-9]{2}|W[0-9])\b")
# Keeps every answer of the server, and what the page shows at each version of the game.
WITNESS = """
window.answers = []; window.pages = {};
const ask = fetch;
window.fetch = async (...request) => {
  const answer = await ask(...request);
  if (!answer.url.endsWith("/catalogue")) answers.push(await answer.clone().text());
  return answer;
};
new MutationObserver(() => {
  const table = document.querySelector(".table[data-version]");
  if (table) pages[table.dataset.version] = {
    text: table.querySelector("aside").textContent,
    tips: [...table.querySelectorAll("[data-tip]")].map((node) => node.dataset.tip),
    buttons: table.querySelectorAll(".choices > [data-move], .choices .tile").length,
  };
}).observe(document, {subtree: true, attributeFilter: ["data-version"]});
"""
# The page clicks for itself, since Playwright's clicks cost several times as much CPU time.
PLAY_OUT = """async () => {
  const table = document.querySelector(".table");
  const change = () => new Promise((done) => {
    const watcher = new MutationObserver(() => { watcher.disconnect(); setTimeout(done); });
    watcher.observe(table, {attributes: true});
  });
  for (let seed = 1; table.dataset.waitsFor !== "nobody"; await change()) {
    if (table.dataset.waitsFor !== "person" || table.ariaBusy) continue;
    const lit = [...table.querySelectorAll(".board .lit")];
    const haste = table.dataset.version > 30 ? ["play", "restock", "done"] : []; // a short way to the end
    const hasty = haste.flatMap((token) => lit.filter((node) => node.dataset.moves === token));
    seed = (seed * 48271) % 2147483647;
    const thing = hasty[0] ?? lit[seed % lit.length];
    thing.scrollIntoView({block: "nearest"});
    const {x, y, width, height} = thing.getBoundingClientRect();
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    if (!thing.contains(hit)) throw new Error(`${thing.dataset.moves} cannot be reached`);
    hit.dispatchEvent(new MouseEvent("click", {bubbles: true}));
  }
}"""
TOOLTIPS = """async (address) => {
  const main = document.querySelector("[src$='main.js']").src;
  const {explain} = await import(new URL("boards/coney/cards.js", main));
  const {cards, stores} = await (await fetch(address)).json();
  return Object.fromEntries(Object.values(cards).map((card) => [card.id, explain(card, stores)]));
}"""
FARM = """
game = "coney:players=4"
market = ["R15", "R65", "W2"]
discards = ["R02", "R09"]
[p1]
row1 = ["R04", "R01"]
row2 = [".", "R11"]
stored = { R11 = "CC" }
hay = 1
carrots = 3
pellets = 1
hand = ["R07", "R28"]
[p2]
row1 = ["R41", "hutch"]
hand = ["R20", "?", "?"]
reserve = ["W1"]
"""


@pytest.fixture(autouse=True)
def thrifty(user, monkeypatch):
    """The bots are greedy. The page is laid out and takes clicks, but is not painted."""
    user.page.add_init_script(
        "addEventListener('DOMContentLoaded', () => { document.body.style.opacity = 0 })"
    )
    monkeypatch.setattr(Seat, "bot", lambda _, seed, weights: make_bot("greedy", seed=seed))


def follow(user, position):
    """Opens the position as a followed table of four."""
    api, origin = f"{user.address}api", {"origin": user.address.rstrip("/")}
    record = user.page.request.post(f"{api}/upload", data=position, headers=origin).json()["id"]
    seating = {"mode": "follow", "seats": [{}] * 4, "me": 0, "index": 0}
    game = user.page.request.post(f"{api}/games/{record}/branch", data=seating, headers=origin).json()["id"]
    user.page.goto(f"{user.address}#/play/{game}")
    user.settle()


def lit(user, where):
    return {node.get_attribute("data-moves") for node in user.page.locator(f"{where} .lit").all()}


def test_a_whole_game_is_played_on_the_board_and_never_gives_away_the_other_hand(user):
    page = user.page
    page.add_init_script(WITNESS)
    page.add_init_script("if (location.host) localStorage.pace = 1")  # so that each step of the bot is drawn
    user.start("coney")
    page.evaluate(PLAY_OUT)
    record = Record.parse(page.request.get(user.api() + "/record").text())
    final = record.replay()
    assert final.is_over
    expect(page.locator(".scores tfoot td")).to_have_text([str(score) for score in final.scores])

    positions = [before.to_dict() for before, _, _ in record.steps()]
    assert not positions[-1].get("shuffles")  # so no hidden card was ever public
    answers, pages = page.evaluate("[answers, pages]")
    tooltips = page.evaluate(TOOLTIPS, user.api() + "/catalogue")
    assert len(set(tooltips.values())) == 72
    secrets = set()
    for answer in answers:
        game = json.loads(answer)
        if "frame" not in game or game["frame"]["over"]:
            continue
        other = positions[sum(len(turn["moves"]) for turn in game["log"])]["p2"]
        known = set(other["hand"]) & set(other.get("seen") or ())
        hidden = set(other["hand"] + (other.get("hutches") or [])) - set(other.get("seen") or ())
        shown = pages[str(game["version"])]
        drawn = {
            card for card, text in tooltips.items() if any(tip.startswith(text) for tip in shown["tips"])
        }
        assert not hidden & (set(ID.findall(answer)) | drawn)
        assert known <= drawn or other.get("hutches")  # CO-38, CO-39
        assert not ID.search(" ".join([shown["text"], *shown["tips"]]))
        assert shown["buttons"] == 0
        secrets |= hidden
    assert len(secrets) >= 4


def test_a_table_of_four_is_shown_played_by_keyboard_and_edited_on_a_phone(user):
    user.page.set_viewport_size(PHONE)
    follow(user, FARM)
    look_around(user.page)
    place_a_rabbit_by_keyboard(user)
    edit_a_new_row_and_a_store(user)


def look_around(page):
    expect(page.locator(".farm")).to_have_count(4)
    own, second = page.locator("[data-seat='0']"), page.locator("[data-seat='1']")
    expect(own.get_by_label("Stored here: 2 carrots")).to_have_count(1)
    expect(own.get_by_label("3 carrots in stock")).to_have_text("3")
    expect(second.locator(".farm").get_by_label("A hutch")).to_have_count(1)
    expect(second.locator(".hand").get_by_label("Black female, 2 VP")).to_have_count(1)
    expect(second.locator(".hand").get_by_label("not seen")).to_have_count(2)
    expect(second.locator(".reserve").get_by_label("Wild rabbit")).to_have_count(1)
    expect(page.locator(".deck")).to_contain_text("STAND-IN")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.get_by_role("button", name="The discard pile").click()
    expect(page.locator(".spread > svg:visible")).to_have_count(2)
    page.keyboard.press("Escape")


def place_a_rabbit_by_keyboard(user):
    page = user.page

    def enter(token):
        with user.changing():
            page.locator(f".board .lit[data-moves='{token}']").press("Enter")

    enter("play")
    assert lit(user, ".hand") == {"R28"}  # CO-22: R07 demands a black neighbour
    enter("R28")
    expect(page.locator(".bar [aria-current]")).to_have_text("Cell")
    assert lit(user, ".farm") == {"r0c1", "r0c2", "r1c0", "r1c3", "r2c1", "r2c3", "r3c2"}  # CO-19
    enter("r1c0")
    assert lit(user, ".bar") == {"pay-p", "pay-hc", "pay-cc"}  # CO-13
    enter("pay-hc")
    own = user.state()["frame"]["position"]["p1"]
    assert (own["row1"], own["hay"], own["carrots"], own["pellets"]) == (["R28", "R04", "R01"], 0, 2, 1)


def edit_a_new_row_and_a_store(user):
    page = user.page
    page.get_by_role("link", name="Edit position").click()
    page.locator(".own").get_by_label("An empty cell").first.click()  # above the first row
    page.locator("dialog").get_by_label("a hutch").click()
    expect(page.locator(".own .farm").get_by_label("A hutch")).to_have_count(1)
    page.locator(".own").get_by_label("Stored here: 2 carrots.", exact=True).click()
    page.locator("dialog").get_by_label("3 carrots stored").click()
    user.press("Save and follow")
    user.settle()
    own = user.state()["frame"]["position"]["p1"]
    assert [own[f"row{row}"] for row in "123"] == [
        ["hutch", ".", "."],
        ["R28", "R04", "R01"],
        [".", ".", "R11"],
    ]
    assert own["stored"] == {"R11": "CCC"}


def test_the_deal_of_a_real_table_is_picked_from_a_picture_of_every_card(user):
    page = user.page
    user.start("coney", seats=("me", 0), way="Follow a real table")
    expect(page.locator(".choices .tile:not([data-move='*?']) > svg")).to_have_count(72)
    page.get_by_label("Narrow down the choices").fill("3-VP grey male")
    with user.changing():
        page.locator(".choices .tile:visible").click()
    assert user.state()["frame"]["position"]["p1"]["hand"] == ["R48"]
    expect(page.locator(".own .hand").get_by_label("Grey male, 3 VP")).to_have_count(1)


def test_a_card_with_two_abilities_is_drawn_and_its_choice_is_tapped(user, tmp_path):
    deck = tmp_path / "deck.csv"
    digest = load(deck_spec(deck, TWO_ABILITIES, size=30)).ruleset.cards_digest
    Cards(user.folder).add_file("coney", deck.read_text(), "mine")
    user.page.set_viewport_size(PHONE)
    farm = 'row1 = ["Pick", "Both", "Swaps"]\nrow2 = ["Better", "Later"]\nhand = ["Once"]'
    game = f'game = "coney:players=4,cards=deck.csv"\ncards-digest = "{digest}"'
    follow(user, f'{game}\nmarket = ["X1", "X2", "X3"]\n[p1]\n{farm}')
    own = user.page.locator("[data-seat='0']")
    tip = "At once: gain 1 carrot.\nAt the end: 2 VP per same-colour beside it"
    expect(own.get_by_label(" ".join(tip.split()))).to_have_count(1)
    user.page.locator("[data-moves='growth']").click()
    expect(user.page.locator(".chip")).to_have_text(["Gain 2 pellets", "Gain 1 deck card"])
    user.page.get_by_text("Gain 2 pellets", exact=True).click()
    expect(own.get_by_label("2 pellets in stock")).to_have_count(1)
