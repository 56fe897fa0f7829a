"""Every screen, with four players and long names: it fits the width, and axe finds no serious fault."""

import os

import pytest

from kibitz.cext.coney.ruleset import Coney
from kibitz.cext.white_castle.ruleset import WhiteCastle
from tests.support import ROOT, first_position, random_game
from tests.ui.web.driving import DESKTOP

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
FAULTS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
  .filter(({impact}) => ["serious", "critical"].includes(impact))
  .flatMap(({id, nodes}) => nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 200)}`))"""
NAMES = [
    "Maximiliane von Hohenzollern-Sigmaringen",
    "Bartholomew Featherstonehaugh",
    "Anastasia Papadopoulou-Smith",
    "Wolfeschlegelsteinhausenbergerdorff",
]


def outside_a_game(user):
    page = user.page
    user.open("coney", NAMES)
    yield "a shared screen"
    user.press("How to play")
    yield "how to play"
    page.goto(user.address)
    page.wait_for_selector(".shelf")
    yield "the start"
    page.click(".cover[data-game=coney]")
    page.select_option("[name=players]", "4")
    page.get_by_text("More options").click()
    yield "the set-up"
    user.ask("cards/coney/upload", Coney.generated_cards(1))
    user.ask("cards/white-castle/upload", WhiteCastle.cards_file.read_bytes())
    for name in ("floriferous", "white-castle", "coney"):
        page.goto(f"{user.address}#/cards/{name}")
        page.wait_for_selector(".own-cards [data-stage]")
        yield f"the cards of {name}"
        if name != "floriferous":
            page.locator(".gallery .tile").nth(2).click()
            page.wait_for_selector(".reading svg")
            yield f"a card of {name}"


def inside(user, name):
    page, spec = user.page, f"{name}:players=4"
    user.start(name, ["me", 0, 0, 0], "Join in the middle")
    for _ in range(2):
        page.locator(".turn .tile:enabled").nth(1).click()
    yield "joining"

    def is_ripe(state):
        position = state.to_dict()
        is_fresh = not position.get("turn") and not position.get("pending")
        return state.actor == 0 and state._length > 60 and is_fresh

    moves = first_position(spec, is_ripe).view(0).history
    game = user.open(name, NAMES, moves, mode="follow", me=0)
    user.press("Hint")
    page.wait_for_selector(".hints li")
    yield "a hint"
    user.press("Correct")
    yield "the entries"
    page.click("[data-entry='0']")
    page.wait_for_selector("[data-mending='0']")
    yield "a correction"
    later = next(move for move in moves[1:] if page.locator(f"[data-move='{move}']").count() and move != "*?")
    page.click(f"[data-move='{later}']")
    page.wait_for_selector(".misfit")
    yield "what no longer fits"
    with user.changing():
        user.press("Undo")
    page.goto(f"{user.address}#/edit/{game[6:]}")
    page.wait_for_selector(".verdict")
    yield "the editor"
    page.goto(f"{user.address}#/review/{game[6:]}/{len(moves) - 3}")
    page.wait_for_selector(".graph svg", timeout=120_000)
    yield "a review"
    *_, final = random_game(spec, 1)
    user.open(name, NAMES, final.history, mode="follow", me=0)
    yield "the result"


def screens(user, part):
    return outside_a_game(user) if part == "start" else inside(user, part)


@pytest.mark.slow
@pytest.mark.parametrize("part", ["start", "floriferous", "white-castle", "coney"])
@pytest.mark.timeout(900)
def test_every_screen_fits_its_width_and_has_no_serious_fault(user, part):
    if not AXE.is_file():
        (pytest.fail if os.environ.get("KIBITZ_NEED_BROWSER") else pytest.skip)("run `npm ci` for axe-core")
    page, faults = user.page, {}
    page.add_init_script(path=AXE)
    for screen in screens(user, part):
        for size in ({"width": 360, "height": 740}, DESKTOP):
            page.set_viewport_size(size)
            found = page.evaluate(FAULTS)
            if page.evaluate("document.documentElement.scrollWidth") > size["width"]:
                found.append("it is too wide")
            faults |= dict.fromkeys(found, (screen, size["width"]))
    assert not faults, "\n".join(f"{where}: {fault}" for fault, where in faults.items())
