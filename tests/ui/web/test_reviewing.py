"""The review's marks, its saving, and the variations that are played from it."""

import json
import re

import pytest
from playwright.sync_api import expect

from kibitz.engine import load
from kibitz.engine.formats.record import Record
from tests.support import FIXTURES, first_position
from tests.ui.web.asking import BOT, PERSON, Client, tokens
from tests.ui.web.driving import serving

CASTLE = FIXTURES / "white-castle-dice.kbz"
X8 = FIXTURES / "floriferous-x8.kbz"
# How far each badge on the board is from the nearest die that stands for its move.
DISTANCES = """(moves) => Object.entries(moves).map(([text, move]) => {
  const centre = ({x, y, width, height}) => [x + width / 2, y + height / 2];
  const middle = (node) => centre(node.getBoundingClientRect());
  const [x, y] = middle(document.querySelector(`.board .lit[data-moves~="${move}"]`));
  const badges = [...document.querySelectorAll(".board .badge")].filter((each) => each.textContent === text);
  return Math.min(...badges.map(middle).map(([across, down]) => Math.hypot(across - x, down - y)));
})"""


def with_review(phone, path, betters):
    """Opens a record whose saved review finds these better moves, by index, the last one the worst."""
    game = phone.ask("upload", path if isinstance(path, str) else path.read_text())["id"]
    phone.page.request.post(f"{phone.address}api/games/{game}/review", data={})
    saved = json.loads((file := phone.folder / "reviews" / f"{game}.json").read_text())
    for decision in saved["review"]["decisions"]:
        if decision["index"] in betters:
            decision |= {"best": betters[decision["index"]], "grade": "mistake", "forced": False}
    saved["review"]["findings"] = list(reversed(betters))
    file.write_text(json.dumps(saved))
    phone.page.goto(f"{phone.address}#/review/{game}")
    phone.page.wait_for_selector(".points button")


def test_the_marks_lie_on_the_dice_that_have_just_glided_and_a_better_button_is_in_sight(phone):
    record = Record.read(CASTLE)
    betters, due = {}, {}
    for index, (state, move, _) in enumerate(record.steps()):
        others = [each for each in state.legal_moves() if each.split(":")[0] != move.split(":")[0]]
        kind = "die" if re.match("left-|right-", move) else "button" if move == "first" else ""
        if kind and others and len(due.setdefault(kind, [])) < (3 if kind == "die" else 1):
            betters[index] = others[-1]
            due[kind].append(index)
    with_review(phone, record.until(max(betters) + 1).format(), betters)
    for index in reversed(betters):
        phone.page.evaluate("(at) => { location.hash = location.hash.replace(/\\d+$/, at) }", index + 1)
        phone.page.wait_for_selector(".points button")
        phone.press("Previous decision")
        expect(phone.page.locator(".table")).to_have_attribute("data-index", str(index))
        phone.rest()
        if index in due["die"]:
            marks = {"better": betters[index], "played": record.moves[index]}
            assert max(phone.page.evaluate(DISTANCES, marks)) < 25
        else:
            assert phone.in_sight(f'.choice[data-move="{betters[index]}"]:has(.badge.best)') == [True]


@pytest.mark.slow
def test_turning_points_start_with_the_peoples_and_back_from_a_variation_leads_to_its_decision(phone):
    page, record = phone.page, Record.read(X8).until(22)
    record.names = {0: "level1", 1: "Bo"}
    with_review(phone, record.format(), {17: "r1", 16: "r1"})
    expect(page.locator(".points .seat-name bdi")).to_have_text(["Bo", "Level 1"])
    phone.tap(".points button")
    expect(page.locator(".table")).to_have_attribute("data-index", "17")
    phone.tap(".board .lit[data-moves=r1]")
    expect(page.locator("dialog")).to_contain_text("The deal is the same")
    phone.press("Start")
    expect(page.locator(".variation")).to_contain_text("A variation with the same deal")
    page.go_back()
    expect(page.locator(".table")).to_have_attribute("data-index", "17")
    phone.tap(".brand")
    expect(page.locator(".shelf small", has_text="variation")).to_have_count(1)


def test_a_review_is_saved_for_its_record_and_deleted_with_its_game(tmp_path):
    with serving(tmp_path) as (address, _), Client(address) as client:
        game = client.create("pig", [PERSON, PERSON])
        client.advance(game, 1)
        *progress, first = client.lines(game, "review")
    with serving(tmp_path) as (address, _), Client(address) as client:
        assert (bool(progress), client.lines(game, "review")) == (True, [first])
        client.advance(game, 1)
        assert len(client.lines(game, "review")[-1]["review"]["decisions"]) == 2
        client.delete(game)
    assert not list(tmp_path.rglob("*.json"))


def branch(client, game, index, seats=(PERSON, PERSON)):
    return "games/" + client.post(f"{game}/branch", json={"index": index, "seats": seats}).json()["id"]


def play(client, game, moves):
    for move in moves:
        if not move.startswith("*"):
            shown = client.show(game)
            if shown["waitsFor"] != "person":
                client.change(game, "look", seat=shown["frame"]["actor"])
            client.change(game, "move", token=move).raise_for_status()


@pytest.mark.parametrize("name", ["floriferous", "white-castle", "coney"])
def test_a_variation_of_a_record_with_the_same_moves_has_the_same_deal(client, name):
    state = first_position(name, lambda state: state._length > 70 and state.actor is not None)
    index = next(index for index, actor in enumerate(state._actors) if actor is not None)
    game = branch(client, client.upload(Record.from_state(state).format()), index)
    play(client, game, state.history[index:])
    saved = json.loads((client.folder / f"{game[6:]}.json").read_text())
    assert Record.parse(saved["record"]).moves == state.history


def test_other_moves_leave_the_next_days_garden_as_it_was(client):
    moves = Record.read(X8).moves
    game = branch(client, client.upload(X8.read_bytes()), 16)
    first = next(n for n in range(17, len(moves)) if Record.read(X8).until(n).replay().to_dict()["day"] == 2)
    shown = client.advance(game, 10)  # the top rows, whose face-down cards the game left
    assert tokens(shown)[-13:] == moves[first : first + 13]
    assert tokens(shown)[16:-13] != moves[16:first]


def test_a_variation_of_a_running_game_tells_nothing_of_its_future(client):
    garden = client.create(seats=[PERSON, PERSON])
    variation = branch(client, garden, 16)
    assert tokens(client.advance(garden, 10))[-13:] != tokens(client.advance(variation, 10))[-13:]
    coney = client.create("coney")
    variation = branch(client, coney, len(tokens(client.show(coney))), [PERSON, BOT])
    assert (client.show(coney)["keepsDeal"], client.show(variation)["origin"]["keepsDeal"]) == (False, False)


def test_a_variation_of_a_finished_game_also_keeps_the_cards_that_nobody_turned_up(client):
    game = client.create(seats=[PERSON, PERSON])
    while (shown := client.show(game))["waitsFor"] == "person":
        client.change(game, "move", token=shown["frame"]["moves"][-1]["token"])
    state = load("floriferous:seed=1").start()
    for _ in range(6):
        state.play(state.legal_moves()[0])
    assert tokens(client.advance(branch(client, game, 16), 6)) == state.history
