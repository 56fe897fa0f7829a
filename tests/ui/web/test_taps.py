"""On a phone, a second tap does nothing, and what must be tapped is in sight and large enough."""

import random
import re

import pytest
from playwright.sync_api import expect

from kibitz.bots import make_bot
from kibitz.engine import load
from tests.support import first_position

SMALL = """() => [...document.querySelectorAll("button, select, summary, .button, nav a")].filter((node) => {
  const {width, height} = node.getBoundingClientRect();
  return node.checkVisibility() && Math.min(width, height) < 40;
}).map((node) => node.outerHTML.slice(0, 80))"""
OFFERED = ".board .lit, .turn .choices > .choice"


def open_hands(phone):
    seats = phone.page.locator(".seat-panel").all()
    return [seat.get_attribute("data-seat") for seat in seats if not seat.get_by_label("not seen").count()]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["floriferous", "white-castle", "coney"])
@pytest.mark.timeout(900)
def test_a_whole_game_with_every_tap_doubled_has_the_record_of_single_taps(phone, name):
    """Two people share the screen. Whatever is to be tapped next comes into sight by itself."""
    state, bot, rng = load(f"{name}:players=2,seed=1").start(), make_bot("greedy", seed=1), random.Random(1)
    phone.echo = lambda: rng.uniform(0.15, 0.25)
    phone.page.goto(phone.address)
    phone.tap(f".cover[data-game={name}]")
    phone.page.get_by_label("Seat 2", exact=True).select_option("0")
    phone.press("Start")
    while not state.is_over:
        while phone.settle() != "person":
            with phone.changing():
                phone.tap(".onward .primary")
        if name == "coney":
            seen = state.view(state.actor).to_dict()
            backs = sum(seen[seat]["hand"].count("?") for seat in ("p1", "p2"))
            assert phone.page.locator(".hand [data-tip*='not seen']").count() == backs
        move = bot.choose(state.view(state.actor))
        is_die = re.match("left-|right-", move)
        assert (all if is_die else any)(phone.in_sight(OFFERED)), state.history
        assert all(phone.in_sight(".turn .choices > .choice"))
        phone.play(move)
        state.play(move)
    assert phone.record().moves == state.history
    assert len(list(phone.folder.glob("*.json"))) == 1


@pytest.mark.parametrize(("taps", "dealt"), [("", 1), ("all", 2)])
def test_a_second_tap_deals_no_second_card_unless_the_guard_is_switched_off(phone, taps, dealt):
    phone.open("floriferous", mode="follow", me=0)
    phone.page.evaluate("(taps) => { localStorage.taps = taps }", taps)
    phone.echo = lambda: (phone.page.wait_for_selector(".table[data-version='1']"), 0.2)[1]
    phone.tap(".choices .tile")
    phone.rest()
    assert len(phone.record().moves) == dealt


@pytest.mark.slow
def test_two_taps_on_start_make_one_game_and_the_next_set_up_is_the_same(phone):
    page, phone.echo = phone.page, lambda: 0.15
    page.goto(phone.address)
    phone.tap(".cover[data-game=floriferous]")
    page.select_option("[name=players]", "3")
    page.get_by_label("Name in seat 1").fill("Ann")
    page.get_by_label("Seat 3", exact=True).select_option("1")
    expect(page.locator("dialog")).to_contain_text("This game uses stand-ins for the stone cells")
    assert page.evaluate(SMALL) == []
    phone.press("Start")
    phone.settle()
    assert (len(list(phone.folder.glob("*.json"))), page.evaluate(SMALL)) == (1, [])
    phone.tap(".brand")
    phone.tap(".cover[data-game=floriferous]")
    expect(page.get_by_label("Name in seat 1")).to_have_value("Ann")
    expect(page.get_by_label("Seat 3", exact=True)).to_have_value("1")


def test_no_run_of_taps_opens_anothers_hand_and_a_shared_screen_opens_with_none(phone):
    page = phone.page
    game = phone.open("coney", ["Ann", "Bo"])
    with phone.changing():
        phone.press("Show the cards of Ann")
    state = load("coney:seed=1").start()
    while state.actor == 0:
        state.play(move := state.legal_moves()[0])
        phone.ask(f"{game}/move", {"version": phone.state()["version"], "token": move})
    page.reload()
    assert (phone.settle(), open_hands(phone)) == ("look", [])
    places = page.eval_on_selector_all(".turn button", "all => all.map(b => b.getBoundingClientRect().y)")
    phone.tap(page.get_by_role("button", name="Undo"), times=3)
    phone.rest()
    assert (len(phone.record().moves) < len(state.history), open_hands(phone)) == (True, [])
    assert (
        page.eval_on_selector_all(".turn button", "all => all.map(b => b.getBoundingClientRect().y)")
        == places
    )
    with phone.changing():
        phone.press("Show the cards of Ann")
    assert open_hands(phone) == ["0"]
    phone.tap(page.get_by_role("button", name="Hide the cards"), times=2)
    phone.rest()
    assert open_hands(phone) == []


def test_six_resource_buttons_the_dice_and_the_hints_are_in_sight(phone):
    def has_six(state):
        return sum(move.startswith(("food", "iron", "pearl")) for move in state.legal_moves()) == 6

    moves = first_position("white-castle", lambda state: state.actor == 1 and has_six(state)).history
    phone.open("white-castle", moves=moves, mode="follow", me=0)
    assert phone.in_sight(".choices > .choice") == [True] * 6
    phone.page.evaluate("scrollTo(0, 900)")
    phone.tap(".choices > .choice")
    while not phone.state()["frame"]["moves"][0]["token"].startswith("left-"):
        phone.play(phone.state()["frame"]["moves"][0]["token"])
    assert set(phone.in_sight(".board .lit")) == {True}
    phone.press("Hint")
    phone.page.wait_for_selector(".hints li")
    assert (phone.in_sight(".hints li button")[0], set(phone.in_sight(".board .lit"))) == (True, {True})
    die = phone.page.locator(".board .lit").first.bounding_box()
    assert die["height"] < 42
    phone.tap_at((die["x"] + die["width"] / 2, die["y"] + die["height"] / 2 - 21))  # just above it
    expect(phone.page.locator(".board .picked")).to_have_count(1)


@pytest.mark.slow
def test_the_crows_penalty_says_what_a_tap_does(phone):
    def can_discard(state):
        return any(move.startswith("discard-") for move in state.legal_moves())

    moves = first_position("floriferous:players=1", can_discard).history
    phone.open("floriferous", [0], moves, mode="follow", me=0)
    expect(phone.page.locator(".turn .cue")).to_contain_text("Tap a lit card to give it up to the crow")
    assert any(phone.in_sight(".board .lit"))


@pytest.mark.slow
def test_the_result_shows_the_scores_and_a_rematch_has_the_same_seats_and_a_new_deal(phone):
    state, decisions = load("floriferous:seed=1").start(), []
    while not state.is_over:
        decisions.append(state.legal_moves()[0])
        state.play(decisions[-1])
    phone.open("floriferous", ["Ann", "Bo"], decisions)
    expect(phone.page.locator(".totals b")).to_have_text([str(n) for n in sorted(state.scores, reverse=True)])
    assert phone.in_sight(".totals li") == [True, True]
    phone.press("Rematch")
    phone.page.wait_for_selector(".table[data-waits-for=person]")
    assert phone.state()["names"] == ["Ann", "Bo"]
    assert phone.record().moves == load("floriferous:seed=2").start().history
