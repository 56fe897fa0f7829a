"""The page in a real browser. Floriferous stands for all games."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from kibitz.engine import load
from kibitz.engine.analysis.review import review as engine_review
from kibitz.engine.formats.positions import example_state
from kibitz.engine.formats.record import Record
from tests.support import FIXTURES
from tests.ui.web.asking import tokens
from tests.ui.web.driving import HASTY, User, eventually, serving

X8 = FIXTURES / "floriferous-x8.kbz"


def test_the_third_click_is_the_first_move_and_undo_reload_and_the_list_keep_the_game(user):
    page = user.page
    page.goto(user.address)
    page.click("[data-game=floriferous]")
    user.press("Start")
    expect(page.locator(".board .lit")).to_have_count(3)  # FL-9
    user.play("r3")
    expect(page.locator(".log")).to_contain_text(re.compile("You Take the .*desire"))
    log = page.inner_text(".log")
    page.reload()
    expect(page.locator(".log")).to_have_text(log, use_inner_text=True)
    page.click(".brand")
    page.get_by_role("link", name="Floriferous You, Level 3").click()
    with user.changing():
        user.press("Undo")
    expect(page.locator(".log > li")).to_have_count(1)  # the deal
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_hints_are_listed_and_marked_on_the_board_and_live_ones_come_by_themselves(user):
    page = user.page
    user.start("floriferous")
    user.press("Hint")
    expect(page.locator(".hints li")).to_have_count(3)
    expect(page.locator(".board .badge.best")).to_have_text(re.compile(r"#1 \d+%"))
    user.play("r1")
    expect(page.locator(".badge")).to_have_count(0)
    page.get_by_label("Live hints").check()
    with user.changing():
        page.click(".hints li:first-child button")
    expect(page.locator(".board .badge.best")).to_have_count(1)


def test_closing_the_page_stops_its_search(browser, tmp_path):
    with serving(tmp_path, replace(HASTY, hint_seconds=200)) as (address, app):
        user = User(browser.new_page(), address)
        user.start("floriferous")
        user.press("Hint")
        user.page.wait_for_selector(".hints li")
        assert app.state.searches.running
        user.page.close()
        eventually(lambda: not app.state.searches.running)


def test_the_keyboard_alone_reads_cards_moves_and_undoes(user):
    page = user.page
    user.start("floriferous")
    page.focus(".board")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#tooltip")).to_contain_text("A face-down card")  # FL-4
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowDown")
    with user.changing():
        page.keyboard.press("Enter")
    assert user.state()["log"][1]["moves"] == ["r2"]
    expect(page.locator(".lit:focus")).to_have_count(1)
    with user.changing():
        page.keyboard.press("u")
    assert len(user.state()["log"]) == 1


def test_the_set_up_keeps_my_seat_while_it_is_there(user):
    page = user.page
    page.goto(user.address)
    page.click("[data-game=floriferous]")
    page.get_by_label("Follow a real table").check()
    page.select_option("[name=players]", "3")
    first, third = (page.get_by_label(f"Seat {number}", exact=True) for number in (1, 3))
    third.select_option("me")
    page.select_option("[name=players]", "4")
    expect(third).to_have_value("me")
    page.get_by_label("Join in the middle").check()
    expect(third).to_have_value("me")
    page.select_option("[name=players]", "2")
    expect(first).to_have_value("me")


def test_a_table_is_followed_by_pictures_typed_words_and_clicks(user):
    # Sculptures look alike, so only the first is offered.
    moves = [move.replace("*S2", "*S1") for move in Record.read(X8).moves[:20]]
    user.start("floriferous", seats=["me", 0], way="Follow a real table")
    expect(user.page.locator(".choices .tile svg")).to_have_count(9)  # FL-2
    for move in moves[:3]:
        user.play(move)
    user.page.get_by_label("Narrow down").fill("whit dais butt")
    with user.changing():
        user.page.keyboard.press("Enter")
    for move in moves[4:]:
        user.play(move)
    assert tokens(user.state()) == moves


def test_a_position_is_edited_on_the_board_and_followed_from_there(user):
    page, position = user.page, example_state(load("floriferous")).to_dict()
    user.open("floriferous", ["Ann", "Bo"], page="edit", mode="follow", me=0, position=position)
    card = next(card for card in position["discards"] if card.startswith("F"))
    page.click('[data-path="garden.row1.0"]')
    page.click(f"dialog [data-value={card}]")
    expect(page.locator(".verdict")).to_contain_text("Not possible yet")
    expect(page.get_by_role("button", name="Save and follow")).to_be_disabled()
    page.reload()
    page.click("[data-path=discards]")
    page.locator("dialog .chosen .tile").nth(position["discards"].index(card)).click()
    user.press("Done")
    page.click('[data-path="p2.stones"]')
    page.click("dialog [data-value='0']")
    user.press("Save and follow")
    user.settle()
    position["garden"]["row1"][0], position["p2"]["stones"] = card, 0
    position["discards"].remove(card)
    assert user.state()["frame"]["position"] == position


def test_a_game_without_a_board_is_edited_in_a_form(user):
    user.open("pig", mode="follow", me=0, moves=["roll", "*4"], page="edit")
    user.page.get_by_text("Every fact").click()
    user.page.fill("[name=pot]", "9")
    user.press("Save and follow")
    user.settle()
    assert user.state()["frame"]["position"]["pot"] == 9


def test_an_uploaded_game_is_reviewed_and_played_on_with_another_move(user, monkeypatch):
    monkeypatch.setattr(
        "kibitz.ui.web.analysis.review", lambda record, *_, **__: engine_review(record, nodes=150)
    )
    page, record = user.page, Record.read(X8)
    first = next(index for index, move in enumerate(record.moves) if not move.startswith("*"))
    page.goto(user.address)
    page.set_input_files("input[type=file]", X8)
    expect(page.locator(".graph svg")).to_be_visible(timeout=60_000)
    review = page.request.post(user.api() + "/review", data={}).json()["review"]
    expect(page.locator(".graph .finding")).to_have_count(len(review["findings"]))
    page.locator(".points button").first.click()
    expect(page.locator(".table")).to_have_attribute("data-index", str(review["findings"][0]))
    expect(page.locator(".board .badge")).to_have_count(2)  # the move that was played, and the better one
    finding = next(each for each in review["decisions"] if each["index"] == review["findings"][0])
    expect(page.get_by_text(f"It cost {finding['loss_text']}.")).to_be_visible()
    expect(page.get_by_text(f"The move {finding['reason'][:5]}")).to_be_visible()
    accuracies = [str(int(each["accuracy"] + 0.5)) for each in review["players"]]
    expect(page.locator("tr", has_text="Accuracy").locator("td")).to_have_text(accuracies)
    page.keyboard.press("End")
    expect(page.locator(".scores tfoot td")).to_have_text([str(score) for score in record.replay().scores])
    user.press("Share")
    with page.expect_download() as download:
        user.press("Download")
    user.press("Close")
    assert Record.read(download.value.path()).moves == record.moves
    user.press("First decision")
    user.press("Next decision")
    expect(page.locator(".table")).to_have_attribute("data-index", str(first + 1))
    [other] = {"r1", "r2", "r3"} - set(record.moves[first : first + 2])
    page.click(f".lit[data-moves={other}]")
    user.press("Start")
    user.settle()
    assert tokens(user.state())[: first + 2] == [*record.moves[: first + 1], other]


def test_the_arrow_keys_keep_stepping_through_a_review(user):
    page, moves = user.page, Record.read(X8).moves
    decisions = [index for index, move in enumerate(moves) if not move.startswith("*")]
    page.goto(user.address)
    page.set_input_files("input[type=file]", X8)
    expect(page.locator(".table")).to_have_attribute("data-index", str(decisions[0]))
    for key, place in [("ArrowRight", 1), ("ArrowRight", 2), ("ArrowRight", 3), ("ArrowLeft", 2)]:
        page.keyboard.press(key)
        expect(page.locator(".table")).to_have_attribute("data-index", str(decisions[place]))


def test_names_stay_text_and_a_bad_file_is_explained(user):
    page, name = user.page, "<img src=x onerror=alert(1)>"
    page.goto(user.address)
    page.set_input_files("input[type=file]", {"name": "a", "mimeType": "text/plain", "buffer": b"game: <b>"})
    expect(page.locator("#notice")).to_contain_text("unknown game '<b>'")
    assert "400" in user.faults.pop()  # the browser logs every refusal
    page.click("[data-game=floriferous]")
    page.get_by_label("Name in seat 1").fill(name)
    user.press("Start")
    user.play("r1")
    for place in (".seat-panel", ".scores", ".log"):
        expect(page.locator(place).first).to_contain_text(name)
    expect(page.locator("main img")).to_have_count(0)
