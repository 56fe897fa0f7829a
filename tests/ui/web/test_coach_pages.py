"""The coach in a browser: each part with a thumb at a phone's width, and with the keyboard alone."""

import re

import pytest
from playwright.sync_api import expect

from kibitz.engine.coach import puzzles
from tests.engine.coach.endings import decisive
from tests.ui.web.coaching import skip_days
from tests.ui.web.driving import OFFERED

GAMES = ["floriferous", "white-castle", "coney"]
IDLE = ".exercise[data-state]:not([aria-busy=true])"
pytestmark = pytest.mark.slow


class Hand:
    """Uses a thing by a tap, or by Tab and Enter."""

    def __init__(self, user, by_keyboard):
        self.user, self.page, self.by_keyboard = user, user.page, by_keyboard

    def use(self, thing):
        if not self.by_keyboard:
            return self.user.tap(thing)
        self.reach(thing)
        return self.page.keyboard.press("Enter")

    def reach(self, thing):
        thing.first.wait_for()
        for _ in range(120):
            if thing.evaluate_all("(nodes) => nodes.includes(document.activeElement)"):
                return
            self.page.keyboard.press("Tab")
        pytest.fail(f"Tab does not reach {thing}")

    def press(self, name):
        self.use(self.page.get_by_role("button", name=name).or_(self.page.get_by_role("link", name=name)))

    def choose(self, label, text):
        menu = self.page.get_by_role("combobox", name=label)
        if self.by_keyboard:
            self.reach(menu)
            self.page.keyboard.type(text)
        else:
            menu.select_option(label=text)

    def move(self, token):
        for _ in range(3):  # a source, a target, and a button
            self.use(self.page.locator(f'.board .lit[data-moves~="{token}"], .choices [data-move="{token}"]'))
            if not self.page.locator(".table:not([aria-busy=true], .tutored) .board .picked").count():
                return

    def attempt(self, turn):
        for token in turn:
            self.page.wait_for_selector(IDLE)
            self.move(token)
        self.page.wait_for_selector(IDLE)

    def go(self, place=""):
        self.page.goto(f"{self.user.address}#/{place}")

    def sees_marked(self, token):
        """The one badge lies on the top edge of the move's thing."""
        badge = self.page.locator(".board .badge").bounding_box()
        thing = self.page.locator(f'.board .lit[data-moves="{token}"]').bounding_box()
        assert thing["x"] < badge["x"] + badge["width"] / 2 < thing["x"] + thing["width"]
        assert abs(badge["y"] - thing["y"]) < thing["height"] / 3

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture(params=["phone", "keyboard"])
def hand(request, browser):
    by_keyboard = request.param == "keyboard"
    return Hand(request.getfixturevalue("user" if by_keyboard else "phone"), by_keyboard)


def test_one_button_leads_through_ones_mistakes(hand):
    moves, state, wins, loses = decisive()
    hand.user.open("floriferous", ["Ann", "Ben"], [*moves, loses])
    hand.press("Learn from your mistakes")
    hand.press(["Ann", "Ben"][state.actor])
    hand.page.wait_for_selector(IDLE)
    count = int(hand.page.inner_text(".status h2").split()[-1])
    for number in range(2, count + 1):
        hand.press("Skip")
        hand.sees(f"Mistake {number} of {count}")
    hand.sees("which lost 100.0%")
    hand.attempt([loses])
    hand.sees("Not that: it loses 100.0%")
    hand.attempt([wins])
    hand.sees("That is the best turn. It comes back tomorrow.")
    hand.press("Next")
    hand.sees(f"You solved 0 of {count}")


def test_a_nudge_and_then_the_answer_come_on_request_and_the_puzzle_comes_back(hand, monkeypatch):
    answer = puzzles.shipped("floriferous")[0].answer
    hand.go()
    hand.press("Puzzles: Floriferous")
    hand.press("Nudge")
    expect(hand.page.locator(OFFERED)).to_have_count(2)
    hand.press("Answer")
    hand.sees_marked(answer[0])
    skip_days(monkeypatch, 1)
    hand.press("Kibitz")
    hand.press("Retry 1 missed position")
    hand.attempt(answer)
    hand.sees("It comes back in 3 days.")


@pytest.mark.parametrize("game", GAMES)
def test_a_puzzle_is_solved_on_the_board_and_the_next_follows(hand, game):
    hand.go(f"puzzles/{game}")
    hand.attempt(puzzles.shipped(game)[0].answer)
    hand.sees("That is the best turn.")
    expect(hand.page.locator(".stand-in")).to_have_count(int(game == "coney"))
    hand.press("Next")
    hand.sees("Puzzle 2 of")
    hand.sees("You have solved 1 ")


def test_the_tutor_offers_to_think_again_to_see_why_and_to_play_on(hand):
    moves, _, wins, loses = decisive()
    hand.user.open("floriferous", ["Ann", "Ben"], moves)
    expect(hand.page.get_by_role("combobox", name="Tutor")).to_have_value("")
    hand.choose("Tutor", "Warns of mistakes")
    hand.move(loses)
    hand.sees("That looks like a blunder")
    hand.press("See why")
    hand.sees("Better: ")
    hand.press("Think again")
    hand.sees_marked(wins)
    assert not hand.user.state()["frame"]["over"]
    hand.move(loses)
    hand.press("Play on")
    hand.sees("Learn from your mistakes")
    assert hand.user.record().moves[-1] == loses


def test_a_person_plays_the_suggested_level_gets_a_rating_sees_their_progress_and_deletes_it(hand):
    hand.go()
    hand.choose("Who is playing?", "Someone else…")
    hand.page.get_by_label("Name").fill("<b>Ann</b>")
    hand.press("That is me")
    expect(hand.page.get_by_role("combobox", name="Who is playing?")).to_have_value("<b>Ann</b>")
    hand.use(hand.page.locator("[data-coach=floriferous] .even"))
    hand.sees("A rated game.")
    assert hand.user.state()["names"] == ["<b>Ann</b>", "Level 3"]
    hand.user.play_out()
    hand.sees(re.compile(r"Your rating against the bots: \d+ ± \d+ \([+−]\d+\)"))
    rating, sheet = hand.page.inner_text(".rating b"), hand.user.state()["frame"]["sheet"][0]
    hand.press("Kibitz")
    hand.sees(f"{rating} after 1 rated game")
    hand.sees("against Kibitz's bots")
    hand.press("Progress: Floriferous")
    hand.press("Review 1 more game")
    expect(hand.page.get_by_role("img", name=re.compile("^The (rating|score|accuracy) went"))).to_have_count(
        3
    )
    expect(hand.page.get_by_role("row", name="Desires")).to_contain_text(f"{sheet['desires']}.0")
    hand.sees("Day 3")
    hand.press("Delete this person's progress")
    hand.press("Delete it")
    hand.sees("No finished game yet.")


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_are_taught_with_pictures_before_any_game(hand, game):
    hand.go()
    hand.use(hand.page.locator(f"[data-coach={game}]").get_by_role("button", name="Rules"))
    hand.sees("For your first game")
    assert hand.page.locator(".lesson li > svg").count() >= 10
    assert not re.search("undefined|NaN|object", hand.page.inner_text("dialog"))
    assert hand.page.evaluate("(d => d.scrollWidth <= d.clientWidth)(document.querySelector('dialog'))")
    hand.press("Close")
    expect(hand.page.locator("dialog")).to_have_count(0)
