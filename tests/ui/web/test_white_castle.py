"""The White Castle in a real browser."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from kibitz.engine import State, load
from kibitz.engine.formats.record import Record
from kibitz.ui.web.serialize import frame
from tests.ui.web.driving import PHONE

# The moves that are no thing on the table, and so are buttons.
BUTTONS = re.compile(r"(food|iron|pearl)\b.*|first|second|pay|skip|seals?-.*")
SET_UP = (
    "S2 S4 S7 D3 D7 M1 white-black-white coral-coral-black black-white-coral coral-black white-coral "
    "well-food1 well-any1 G1 G6 G2 G7 G3 G8 Y1-blue Y2-gold Y3-blue Y4-gold 245 136 335 R1 A2 R3 A1 R8 A3"
)
IDS = re.compile(r"\b[SDMGYRAX]\d+|\b[sdo]-(?:left|middle|right)|undefined|NaN")

# Draws positions off the page, and says of each move whether it has a thing or a picture, and in which words.
SURVEY = """async json => {
  const board = await import("/boards/white-castle.js");
  const { frames, ...game } = JSON.parse(json);
  return JSON.stringify(frames.map(frame => {
    const things = new Set(), same = node => node;
    const target = (node, tokens) => ([tokens].flat().forEach(token => things.add(token)), node);
    const scene = { ...game, ...frame, target, source: same, tip: same, moving: same, editable: same };
    board.draw(scene);
    return frame.moves.map(({ token, text }) =>
      [token, things.has(token), Boolean(board.picture(token, scene)), board.reword(text, game.catalogue)]);
  }));
}"""
NOTE_VERSIONS = """() => {
  const table = document.querySelector(".table");
  window.versions = [];
  const note = () => versions.push(Number(table.dataset.version));
  new MutationObserver(note).observe(table, { attributeFilter: ["data-version"] });
}"""


def sit_down(user, levels, moves=(), **more):
    """Opens a game without the start page, which other tests click through."""
    seats = [{"name": "", "level": level} for level in levels]
    wanted = {"game": "white-castle", "options": {"players": str(len(seats))}, "seats": seats, **more}
    games = f"{user.address}api/games"
    name = user.page.request.post(games, data=wanted).json()["id"]
    first = user.page.request.get(f"{games}/{name}").json()["version"]
    for version, token in enumerate(moves, first):
        assert user.page.request.post(f"{games}/{name}/move", data={"version": version, "token": token}).ok
    user.page.goto(f"{user.address}#/play/{name}")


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
    assert IDS.findall(text) == []


def one_frame_for_each_kind_of_move(ruleset, names):
    rng, frames = random.Random(1), {}
    for _ in range(15):
        state = State(ruleset)
        while not state.is_over:
            moves = (
                [token for token, _ in state.chance_outcomes()] if state.is_chance else state.legal_moves()
            )
            kinds = {re.sub(r"\d|coral|black|white|left|middle|right|\+.*", "", token) for token in moves}
            if kinds - frames.keys():
                frames |= dict.fromkeys(kinds - frames.keys(), frame(state, names, with_moves=True))
            state.play(rng.choice([token for token in moves if token != "skip"] or moves))
    return list({id(each): each for each in frames.values()}.values())


def test_every_kind_of_move_has_a_thing_or_a_picture_and_words_of_its_own(user):
    user.page.route("**/main.js", lambda route: route.fulfill(content_type="text/javascript"))  # a bare page
    user.page.goto(user.address)
    seen = set()
    for players in (1, 2):
        ruleset, names = (
            load(f"white-castle:players={players}").start().ruleset,
            ["Ann", "Bo"][:players],
        )
        frames = one_frame_for_each_kind_of_move(ruleset, names)
        game = {"frames": frames, "names": names, "catalogue": ruleset.catalogue()}
        for moves in json.loads(user.page.evaluate(SURVEY, json.dumps(game))):
            assert len({text for *_, text in moves}) == len(moves)
            for token, has_thing, has_picture, text in moves:
                is_pictured = token.startswith("*") or BUTTONS.fullmatch(token)
                assert token == "*rival" or (has_picture if is_pictured else has_thing), token
                assert not IDS.search(text)
                seen.add(token.partition(":")[0])
    assert seen >= {"audience", "climb", "leap", "box", "daimyo", "row", "discard", "pay", "yard5", "*X1"}


def test_a_whole_solo_game_is_played_on_a_phone_by_clicking_the_things_themselves(user):
    user.page.set_viewport_size(PHONE)
    sit_down(user, [0])
    rng = random.Random(1)
    while user.settle() == "person":
        buttons = tokens(user, ".choices [data-move]", "data-move")
        assert all(map(BUTTONS.fullmatch, buttons - tokens(user, ".board .lit", "data-moves")))
        user.play_any(rng)
    assert_no_ids(user)
    final = final_state(user)
    assert final.is_over
    expect(user.page.locator(".scores tfoot td")).to_have_text(
        [str(sum(side.values())) for side in final.score_sheet()]
    )
    for name in ("points", "coins", "seals", "food", "iron", "pearl"):
        expect(holding(user, "p1", name)).to_have_text(str(final.to_dict()["p1"][name]))
    expect(user.page.locator(".seat-panel[data-side=rival]")).to_contain_text("Stand-in deck")
    assert user.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_real_table_is_followed_by_keyboard_and_then_edited(user):
    page = user.page
    sit_down(user, [0, 0], [*(f"*{outcome}" for outcome in SET_UP.split()), "pair2"], mode="follow", me=0)
    user.play("pair1")

    page.get_by_role("button", name="The right white die, a 5.").focus()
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
    expect(page.locator(".round-bar .cue")).to_have_text("Tap the gate to send a courtier")
    user.play("audience")
    expect(page.get_by_label("1 courtier here")).to_have_count(1)

    page.click("a[href*='#/edit']")
    page.click('[data-path="daimyo"]')
    page.click('dialog [data-value="M3"] > svg')
    expect(page.locator('[data-tip*="middle place"]')).to_have_attribute("data-tip", re.compile("2 food"))


def test_four_players_have_fifteen_dice_and_a_hint_marks_the_board(user):
    sit_down(user, [1, 1, 1, 0])
    user.settle()
    expect(user.page.locator(".seat-panel")).to_have_count(4)
    expect(user.page.locator(".draft .lit")).to_have_count(5)  # WC-10
    dice = user.page.locator('[data-tip*=" die, a "], [data-tip*=" in the middle."]')
    expect(dice).to_have_count(15)  # WC-8
    user.press("Hint")
    expect(user.page.locator(".draft .badge.best")).to_have_count(1)


@pytest.mark.parametrize(("pace", "is_step_by_step"), [("0", False), ("650", True)])
def test_a_bot_s_turn_is_drawn_step_by_step_unless_the_bots_are_quick(user, pace, is_step_by_step):
    user.open("white-castle", seats=(0, 5))
    user.settle()
    user.page.get_by_label("Pace of the bots").select_option(pace)
    user.page.evaluate(NOTE_VERSIONS)
    rng, drawn = random.Random(1), []
    while not any(len(turn["steps"]) > 2 for turn in user.state()["log"] if turn["seat"] == 1):
        user.play_any(rng)
        drawn = user.page.evaluate("versions")
    assert (drawn == list(range(drawn[0], drawn[-1] + 1))) == is_step_by_step
    assert drawn[-1] == user.state()["version"]
