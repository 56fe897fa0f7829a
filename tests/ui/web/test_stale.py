"""A page whose game has moved on in another tab."""

import pytest
from playwright.sync_api import expect

from tests.ui.web.asking import tokens

SEATS = ["Ann", "Bo"]


def caught_up(phone, version):
    expect(phone.page.locator("#notice")).to_contain_text("The game has moved on elsewhere")
    phone.faults[:] = [fault for fault in phone.faults if "409" not in fault]
    if version is not None:
        expect(phone.page.locator(".table")).to_have_attribute("data-version", str(version))


def test_a_hint_an_undo_and_a_return_to_the_page_catch_up_and_say_so(phone):
    page, game = phone.page, phone.open("floriferous", SEATS, ["r1"])
    phone.ask(f"{game}/move", {"version": 1, "token": "r2"})
    phone.press("Hint")
    caught_up(phone, 2)
    expect(page.locator(".hints li, .badge")).to_have_count(0)
    phone.ask(f"{game}/move", {"version": 2, "token": "r3"})
    phone.press("Undo")
    caught_up(phone, 3)
    expect(page.locator("#notice")).to_contain_text("Nothing was taken back")
    phone.ask(f"{game}/undo", {"version": 3})
    page.evaluate("dispatchEvent(new Event('focus'))")
    caught_up(phone, 4)


@pytest.mark.slow
def test_a_review_does_not_show_another_games_board_under_its_words(phone):
    game = phone.open("floriferous", SEATS, ["r1", "r2"], page="review")
    phone.page.wait_for_selector(".graph svg")
    phone.ask(f"{game}/undo", {"version": 2})
    phone.ask(f"{game}/move", {"version": 3, "token": "r3"})
    phone.press("Previous decision")
    caught_up(phone, None)
    expect(phone.page.locator(".log > li").first).to_contain_text("desire")


@pytest.mark.slow
def test_the_editor_does_not_save_a_draft_of_an_earlier_position(phone):
    game = phone.open("pig", SEATS, ["roll", "*4"], page="edit", mode="follow", me=0)
    phone.tap(".facts summary")
    phone.page.fill("[name=pot]", "9")
    phone.rest()
    phone.ask(f"{game}/move", {"version": 1, "token": "roll *2"})
    phone.press("Save and follow")
    caught_up(phone, None)
    expect(phone.page.locator("#notice")).to_contain_text("Changes that you had not saved")
    expect(phone.page.locator("[name=pot]")).to_have_value("6")


@pytest.mark.parametrize("action", ["hint", "review"])
def test_a_search_refuses_a_position_that_the_page_does_not_show(client, action):
    game = client.create()
    client.advance(game, 1)
    assert [line["status"] for line in client.lines(game, action, version=0)] == [409]


def test_an_undo_that_crosses_a_bots_move_takes_back_both(client):
    game = client.create()
    start, own = client.show(game), client.change(game, "move", token="r1").json()
    client.advance(game, 0)
    assert tokens(client.post(f"{game}/undo", json={"version": own["version"]}).json()) == tokens(start)
