"""The White Castle in a real browser."""

import random
import re

from playwright.sync_api import expect

from kibitz.engine.record import Record
from tests.ui.web.driving import PHONE

# The moves that are no thing on the table, and so are buttons.
BUTTONS = re.compile(r"(food|iron|pearl)\b.*|first|second|pay|skip|seals?-.*")
SET_UP = (
    "S2 S4 S7 D3 D7 M1 white-black-white coral-coral-black black-white-coral coral-black white-coral "
    "well-food1 well-any1 G1 G6 G2 G7 G3 G8 Y1-blue Y2-gold Y3-blue Y4-gold 245 136 335 R1 A2 R3 A1 R8 A3"
)


def final_state(user):
    return Record.parse(user.page.request.get(user.api() + "/record").text()).replay()


def tokens(user, selector, attribute):
    script = f"nodes => nodes.flatMap(node => node.getAttribute('{attribute}').split(' '))"
    return set(user.page.eval_on_selector_all(selector, script))


def holding(user, side, name):
    return user.page.locator(f".seat-panel[data-side={side}] [data-holding={name}]")


def assert_no_ids(user):
    """Neither in what is written nor in a tooltip."""
    tips = user.page.eval_on_selector_all("[data-tip]", "nodes => nodes.map(node => node.dataset.tip)")
    text = " ".join([user.page.text_content(".table"), *tips])
    assert re.findall(r"\b[SDMGYRAX]\d+|\b[sdo]-(?:left|right)|undefined|NaN", text) == []


def test_a_whole_game_is_played_by_clicking_the_things_themselves(user):
    user.start("white-castle")
    rng = random.Random(1)
    while user.settle() == "person":
        assert all(map(BUTTONS.fullmatch, tokens(user, ".choices [data-move]", "data-move")))
        user.play_any(rng)
    assert_no_ids(user)
    final = final_state(user)
    assert final.is_over
    expect(user.page.locator(".scores tfoot td")).to_have_text([str(score) for score in final.scores])
    for name in ("points", "coins", "seals", "food", "iron", "pearl"):
        expect(holding(user, "p2", name)).to_have_text(str(final.to_dict()["p2"][name]))


def test_a_real_table_is_entered_from_pictures_and_a_chain_is_played_on_it(user):
    page = user.page
    user.start("white-castle", seats=["me", 0], way="Follow")
    for outcome in SET_UP.split():
        with user.changing():
            page.click(f'.choices [data-move="*{outcome}"] > svg')
    user.play("pair2")
    user.play("pair1")

    page.get_by_label("The right white die, a 5.").focus()
    page.keyboard.press("Enter")
    # WC-18: the rooms with a white tile, both outside spaces, the well and the white row.
    spaces = {"s-left", "s-right", "d-right", "o-left", "o-right", "well", "domain"}
    assert tokens(user, ".board .lit", "data-moves") == {f"right-white:{space}" for space in spaces}
    room = page.locator('.board .lit[data-moves="right-white:s-left"]')
    expect(room).to_contain_text("+2")  # EX-2
    room.focus()
    with user.changing():
        page.keyboard.press("Enter")

    expect(holding(user, "p1", "coins")).to_have_text("4")
    user.play("second")
    expect(page.locator(".step.due")).to_have_attribute("aria-label", re.compile("courtier for 1 seal"))
    expect(page.locator(".cue")).to_have_text("Click the gate")
    user.play("audience")
    expect(page.get_by_label("1 courtier here")).to_have_count(1)


def test_the_solo_game_fits_a_phone_and_calls_its_deck_a_stand_in(user):
    user.page.set_viewport_size(PHONE)
    user.start("white-castle", seats=[0])
    user.play_out(moves=8)
    expect(user.page.locator(".seat-panel[data-side=rival]")).to_contain_text("Stand-in deck")
    expect(user.page.get_by_label("The top card of the stand-in deck")).to_be_visible()
    assert_no_ids(user)
    assert user.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_four_players_have_fifteen_dice_and_a_hint_marks_the_board(user):
    user.start("white-castle", seats=[1, 1, 1, 0])
    user.settle()
    expect(user.page.locator(".seat-panel")).to_have_count(4)
    expect(user.page.locator(".draft .lit")).to_have_count(5)  # WC-10
    dice = user.page.get_by_label(re.compile(r"(coral|black|white) (die, a \d|\d in the middle)"))
    expect(dice).to_have_count(15)  # WC-8
    user.press("Hint")
    expect(user.page.locator(".draft .badge.best")).to_have_count(1)
