"""Floriferous in a real browser."""

from playwright.sync_api import expect

from kibitz.engine.formats.record import Record
from tests.ui.web.driving import PHONE


def test_a_whole_game_by_clicks_ends_with_the_scores_of_its_record(user):
    user.start("floriferous")
    user.play_out()
    final = Record.parse(user.page.request.get(user.api() + "/record").text()).replay()
    assert final.is_over
    expect(user.page.locator(".scores tfoot td")).to_have_text([str(score) for score in final.scores])
    expect(user.page.locator(".held > svg")).to_have_count(30)  # FL-7: 15 turns each


def test_the_solo_game_fits_a_phone_and_plays_to_its_rating(user):
    user.page.set_viewport_size(PHONE)
    user.start("floriferous", seats=[0])
    user.play_out()
    expect(user.page.locator(".turn")).to_contain_text("Rating:")
    assert user.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
