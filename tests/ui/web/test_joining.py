"""Joining a real table in the middle, by taps alone."""

import random
import re

import pytest
from playwright.sync_api import expect

from kibitz.engine import load
from tests.support import first_position
from tests.ui.web.asking import refusal

JARGON = re.compile(
    r"\bp[1-4]\b|slots|\w-taken|\[\d|`|\w\.(?:dice|cards?|row|hand)\b|\b[sdo]-(?:left|middle|right)"
)
ROOMS = ["s-left", "s-middle", "s-right", "d-left", "d-right"]
UNSEEN = {"discards", "gone", "seen", "hutches", "slots", "masked", "round", "deck", "open-hutches"}
UNSEEN |= {"steward-deck", "diplomat-deck"}


def table(name):
    """The start of a turn of the first seat, well into a game, as that seat sees it."""

    def is_ripe(state):
        if state.actor != 0:
            return False
        seen = state.view(0).to_dict()
        if name == "floriferous":
            return (seen["day"], seen["column"]) == (2, 3) and seen["p1"]["claims"] and seen["p2"]["moved"]
        if name == "coney":
            return not seen["turn"] and len(seen["p1"]["row2"]) > 1 and len(seen["p2"]["row1"]) > 1
        dice = [seen[colour]["dice"] for colour in ("coral", "black", "white")]
        return seen["round"] == 2 and not seen["pending"] and any(row[:1] == [0] for row in dice)

    return first_position(f"{name}:players=2", is_ripe).view(0).to_dict()


def visible(position):
    if not isinstance(position, dict):
        return position
    return {key: visible(value) for key, value in position.items() if key not in UNSEEN}


def value_at(position, path):
    for part in path.split("."):
        position = position[int(part) if isinstance(position, list) else part]
    return position


def answer(position, path):
    """What a person who looks at the table taps: one picture, or a list of them."""
    side, _, field = path.rpartition(".")
    if field == "end":
        return ",".join(map(str, position[side]["dice"]))
    if side.endswith(".stored"):
        return value_at(position, side).get(field, "")
    if field == "figures":
        has = position[side]
        kinds = [(kind, *each) for kind in ("courtiers", "warriors") for each in enumerate(has[kind])]
        return [f"{kind}{place}" for kind, place, count in kinds for _ in range(count)] + has["gardeners"]
    value = [] if path == "discards" else value_at(position, path)
    if field in ("order", "track-order", "tiles"):
        return ",".join(value)
    if field == "dice":
        return [die for die in reversed(value) if die]  # Kibitz sorts them
    if field == "lantern":
        return [f"{reward[:-1]}1" for reward in value for _ in range(int(reward[-1]))]
    if field == "claims":
        return [f"{bounty}={day}" for bounty, day in value.items()]
    return [] if field == "hand" and "?" in value else value


class Joiner:
    def __init__(self, phone, position):
        self.phone, self.page, self.position = phone, phone.page, position

    def run(self):
        while path := self.page.wait_for_selector(".editor[data-asks]").get_attribute("data-asks"):
            assert not JARGON.search(self.page.inner_text(".turn .status"))
            if path == "placed":
                self.place_dice()
            elif path.endswith(".farm"):
                self.build_farm(path[:2])
            else:
                self.pick(".turn", answer(self.position, path))
            self.phone.rest()
            if self.page.get_attribute(".editor", "data-asks") == path:
                self.phone.press("Next")
                expect(self.page.locator(".editor")).not_to_have_attribute("data-asks", path)

    def pick(self, where, values):
        for value in values if isinstance(values, list) else [values]:
            self.phone.tap(f'{where} [data-value="{value}"]')

    def change(self, path, values):
        self.phone.tap(f'[data-path="{path}"]')
        self.pick("dialog", values)
        self.phone.rest()
        if self.page.locator("dialog").count():
            self.phone.press("Done")

    def place_dice(self):
        for path in [*(f"{each}.dice" for each in (*ROOMS, "p1", "p2")), "o-left", "o-right"]:
            if dice := value_at(self.position, path):
                self.change(path, dice)

    def build_farm(self, seat):
        rows = [self.position[seat][f"row{number}"] for number in "123"]
        left = None  # the grid is numbered from its leftmost card so far
        for down, row in enumerate(rows):
            for across, card in enumerate(row):
                if card != ".":
                    self.change(
                        f"{seat}.cell.{min(down + 1, 3)}.{across - (across if left is None else left) + 1}",
                        card,
                    )
                    left = across if left is None else min(left, across)


def begin(phone, name):
    phone.page.goto(phone.address)
    phone.tap(f".cover[data-game={name}]")
    phone.tap(".ways label:last-child")
    phone.press("Start")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["floriferous", "white-castle", "coney"])
@pytest.mark.timeout(900)
def test_a_game_is_joined_by_taps_alone(phone, name):
    position = table(name)
    if name == "floriferous":
        for row in filter(None, position["garden"].values()):
            row[3:] = ["-", "-"]  # nobody is asked about the columns behind the pawns
    if name == "coney":
        position["p2"]["hand"] = ["?"] * 4
    begin(phone, name)
    Joiner(phone, position).run()
    phone.press("Follow the table")
    assert phone.settle() == "person"
    print(f"{name}: {phone.taps} taps")
    assert visible(phone.state()["frame"]["position"]) == visible(position)
    expect(phone.page.get_by_role("button", name="Undo")).to_be_disabled()


@pytest.mark.slow
def test_joining_starts_from_an_empty_table_and_saves_no_game_but_can_be_taken_up_again(phone):
    page = phone.page
    begin(phone, "coney")
    expect(page.locator(".board [data-tip*='VP']")).to_have_count(0)
    phone.tap(".turn [data-value=p2]")
    phone.tap(".turn [data-value=R05]")
    assert any(phone.in_sight(".board .asked"))
    phone.tap(".brand")
    assert not list(phone.folder.glob("*.json"))
    phone.tap(page.get_by_role("link", name="Go on entering the table"))
    expect(page.locator(".market [data-tip*='VP']")).to_have_count(1)


def test_a_fault_names_the_player_and_is_marked_on_the_board(phone):
    page = phone.page
    phone.open("floriferous", ["Ann", "Bo"], page="edit", mode="follow", me=0, position=table("floriferous"))
    phone.tap('[data-path="p2.stones"]')
    phone.tap('dialog [data-value="20"]')
    expect(page.locator(".verdict")).to_contain_text("Bo")
    expect(page.locator(".board .faulty")).to_have_attribute("data-path", "p2.stones")
    assert phone.in_sight(".board .faulty") == [True]
    phone.tap(".verdict button")
    phone.tap('dialog [data-value="1"]')
    expect(page.locator(".verdict")).to_contain_text("This position is possible")


def slips(position, rng):
    """Positions with one wrong answer: a number, a card from elsewhere, or an entry too few or too many."""

    def leaves(holder):
        for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
            if key not in UNSEEN | {"stage", "phase", "moved"} and value is not None:
                yield from leaves(value) if isinstance(value, dict) else [(holder, key, value)]

    cards = re.findall(r"'([A-Z]\d+)'", str(position))
    for holder, key, value in list(leaves(position)):
        if isinstance(value, int):
            wrongs = [value + 1, max(0, value - 1)]
        elif (
            isinstance(value, list)
            and value
            and key not in ("courtiers", "warriors", "well", "yards", "tiles")
        ):
            twin = [card for card in cards if card[0] == str(value[0])[0]] or value
            wrongs = [
                [rng.choice(twin), *value[1:]],
                *([] if "row" in key or key == "desires" else [value[1:]]),
            ]
        elif key in ("courtiers", "warriors"):
            wrongs = [[*value[:-1], 1], [*value[:-1], 6]]
        else:
            wrongs = [rng.choice([card for card in cards if card[0] == value[0]])] if value in cards else []
        for holder[key] in wrongs:
            yield position
        holder[key] = value


@pytest.mark.parametrize("name", ["floriferous", "white-castle", "coney"])
def test_every_fault_has_a_place_and_is_told_in_the_words_of_the_table(client, name):
    wanted = {"game": name, "mode": "follow", "seats": [{"name": "Ann"}, {"name": "Bo"}], "me": 0}
    causes = {
        (cause["text"], tuple(cause["place"]))
        for position in slips(table(name), random.Random(1))
        for cause in client.post("setup/preview", json=wanted | {"position": position}).json()["causes"]
    }
    assert len(causes) > 3
    assert sorted(cause for cause in causes if JARGON.search(cause[0]) or not cause[1]) == []


def test_a_hand_that_kibitz_must_think_for_cannot_be_unknown(client):
    position = load("coney:seed=1").start().view(0).to_dict()
    wanted = {"game": "coney", "mode": "follow", "seats": [{}, {"level": 1}], "me": 0, "position": position}
    [cause] = client.post("setup/preview", json=wanted).json()["causes"]
    assert (cause["place"], "Level 1" in cause["text"]) == (["p2", "hand"], True)
    assert "must be known" in refusal(client.post("games", json=wanted))[1]
