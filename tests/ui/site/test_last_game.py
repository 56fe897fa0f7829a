"""A second visit shows the last game while the engine starts."""

from playwright.sync_api import expect

from tests.ui.web.asking import tokens

HOLD_THE_ENGINE = """(() => {
  const post = Worker.prototype.postMessage;
  const gate = new Promise((open) => { window.openGate = open; });
  Worker.prototype.postMessage = function (message) { gate.then(() => post.call(this, message)); };
})()"""
KEPT = "() => Object.entries(localStorage).flatMap(([key, kept]) => key.endsWith('last game') ? [kept] : [])"


def wait_until_kept(user):
    version = user.page.get_attribute(".table", "data-version")
    user.page.wait_for_function(f"() => JSON.parse(({KEPT})()[0] ?? null)?.game.version === {version}")


def come_again(visit, address):
    user = visit()
    user.page.add_init_script(HOLD_THE_ENGINE)
    user.page.goto(address)
    return user


def test_the_last_game_is_listed_and_takes_a_move_before_the_engine_runs(visit):
    first = visit()
    first.open("floriferous", ["Ada", "Bo"], ["r2"])
    wait_until_kept(first)
    second = come_again(visit, first.address)
    second.page.get_by_role("link", name="Ada, Bo").click()
    with second.changing():
        second.page.locator(".board .lit[data-moves~=r1]").first.click()
        expect(second.page.locator("#loading")).to_contain_text("Starting the engine")
        second.page.evaluate("openGate()")
    assert tokens(second.state())[-2:] == ["r2", "r1"]


def test_a_game_that_has_moved_on_waits_for_the_engine_and_a_deleted_one_leaves_nothing(visit):
    first = visit()
    game = first.open("floriferous", ["Ada", "Bo"])
    wait_until_kept(first)
    kept = first.page.evaluate("() => ({...localStorage})")
    first.play("r2")
    wait_until_kept(first)
    first.page.evaluate("(kept) => { Object.assign(localStorage, kept); }", kept)
    second = come_again(visit, first.page.url)
    expect(second.page.locator("#loading")).to_contain_text("Starting the engine")
    second.page.evaluate("openGate()")
    expect(second.page.locator(".table")).to_have_attribute("data-version", "1")
    wait_until_kept(second)
    assert second.page.request.delete(f"{second.address}api/{game}").ok
    assert second.page.evaluate(KEPT) == []


def test_a_hand_on_a_shared_screen_is_not_kept(visit):
    user = visit()
    user.open("floriferous")
    wait_until_kept(user)
    user.open("coney", ["Ada", "Bo"])
    with user.changing():
        user.page.click("[data-key=show]")
    assert user.page.evaluate(KEPT) == []
