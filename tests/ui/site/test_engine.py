"""The engine in its worker: the same as the native one, never in the page's way, and small."""

import json
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import expect

from kibitz.bots.weights import shipped_path
from kibitz.cext.registry import game_names
from kibitz.engine import load
from kibitz.engine.formats.record import Record
from tests.support import FIXTURES, with_seed
from tests.ui.site import same_moves
from tests.ui.site.hosting import BUILT, PATIENCE, Host, run_python
from tests.ui.web.driving import HASTY, User

ENDLESS = replace(HASTY, hint_seconds=10_000, review_seconds=10_000, review_deadline=10_000)
VARIANTS = ["floriferous:players=1", "white-castle:players=1", "white-castle:players=4", "coney:players=3"]


def test_seeded_games_and_searches_give_the_native_moves(visit):
    user = visit()
    user.page.goto(user.address)
    source = Path(same_moves.__file__).read_text()
    for spec in (with_seed(each, 5) for each in [*game_names(), *VARIANTS]):
        assert run_python(user.page, f"{source}\nplay({spec!r})") == json.loads(same_moves.play(spec)), spec


def test_the_net_uses_simd(visit):
    user = visit()
    user.page.goto(user.address)
    code = "from kibitz.search import net\nimport json\njson.dumps(net.VECTOR_BITS)"
    assert 128 in run_python(user.page, code)


def test_a_move_is_taken_during_a_search_which_then_stops(visit):
    user = visit(ENDLESS)
    user.open("floriferous")
    user.press("Hint")
    expect(user.page.locator(".hints li")).to_have_count(3)
    assert user.state()["version"] == 0
    expect(user.page.locator(".hints .thinking")).to_be_visible()
    user.play("r1")
    assert run_python(user.page, "'true'")  # which only an idle worker can answer


def test_a_review_that_is_running_lets_the_user_step_ask_a_hint_and_leave(visit):
    user = visit(ENDLESS)
    page, record = user.page, Record.read(FIXTURES / "floriferous-x8.kbz")
    name = user.ask("upload", record.format())["id"]
    page.goto(f"{user.address}#/review/{name}")
    first = int(page.locator(".table[data-index]").get_attribute("data-index"))
    user.press("Next decision")
    expect(page.locator(".table")).to_have_attribute("data-index", str(first + 1))
    user.press("Hint")
    expect(page.locator(".hints li").first).to_be_visible()
    expect(page.locator(".graph .finding")).to_have_count(0)
    page.click(".brand")
    expect(page.locator(".shelf li")).to_have_count(1)
    assert run_python(page, "'true'")


def test_the_start_page_comes_before_the_engine_and_a_game_waits_for_it(visit, host):
    host.gate.clear()
    user = visit()
    page = user.page
    page.goto(user.address)
    expect(page.locator("#loading")).to_contain_text("Fetching the engine")
    expect(page.locator("#loading progress[value]")).to_be_visible()
    page.click(".cover[data-game=floriferous]")
    user.press("Start")
    assert page.workers == []
    host.gate.set()
    user.play("r1")
    expect(page.locator("#loading")).to_be_hidden()


def test_a_first_move_fetches_one_net_and_12_mb_at_most_of_a_site_of_40(visit, host):
    user = visit()
    user.start("white-castle", seats=(8, 0))
    user.play_out(moves=1)
    nets = [Path(name).name for name in host.fetched if name.endswith(".msgpack")]
    assert nets == [shipped_path("white-castle", 2).name]
    largest = max(path.stat().st_size for path in BUILT.rglob("*.msgpack"))
    assert host.compressed_bytes() + largest - shipped_path("white-castle", 2).stat().st_size <= 12e6
    assert sum(path.stat().st_size for path in BUILT.rglob("*") if path.is_file()) <= 40e6


def test_the_stand_in_deck_fetches_only_its_own_net(visit, host):
    user = visit()
    user.start("coney", seats=(8, 0))
    user.play_out(moves=1)
    nets = [Path(name).name for name in host.fetched if name.endswith(".msgpack")]
    assert nets == ["coney-stand-in.2.msgpack"]


def test_the_packages_that_are_seldom_imported_are_there(visit):
    user = visit()
    user.page.goto(user.address)
    text = Record(load("pig").spec, names={0: "Zoë Müller"}).format()
    file = {"name": "a.kbz", "mimeType": "text/plain", "buffer": text.encode("cp1252")}
    user.page.set_input_files("input[type=file]", file)
    expect(user.page.locator(".board")).to_contain_text("Zoë Müller")  # decoded by chardet, drawn by rich
    code = (
        "from kibitz.engine import *\nimport json\njson.dumps(format_position(load('coney:seed=1').start()))"
    )
    assert "coney" in run_python(user.page, code)  # written by tomlkit


def test_without_a_service_worker_it_plays_and_says_what_is_missing(browser):
    with Host() as host, browser.new_context() as context:
        context.add_init_script(
            "delete Navigator.prototype.serviceWorker; delete window.caches"
        )  # as on http
        context.set_default_timeout(PATIENCE)
        user = User(context.new_page(), host.address)
        user.page.goto(user.address)
        expect(user.page.locator(".device")).to_contain_text("It works only online")
        user.page.click(".cover[data-game=floriferous]")
        user.press("Start")
        user.press("Hint")
        expect(user.page.locator(".hints li")).to_have_count(3)


def test_an_engine_that_cannot_start_says_so(visit, host, tmp_path):
    for path in BUILT.rglob("*"):
        if path.is_file() and path.name != "modules.bin":
            (tmp_path / path.relative_to(BUILT)).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path.relative_to(BUILT)).symlink_to(path)
    host.folder = tmp_path
    user = visit()
    user.page.goto(user.address)
    expect(user.page.locator(".banner")).to_contain_text("The engine has stopped")
    host.folder = BUILT
    user.press("Reload")
    assert run_python(user.page, "'true'")


def test_the_licences_of_what_is_bundled_are_on_the_site(visit):
    user = visit()
    user.page.goto(user.address)
    user.page.get_by_role("link", name="Licences").click()
    for name, words in {
        "Pyodide": "Mozilla Public",
        "Python 3": "PYTHON SOFTWARE",
        "msgspec": "Redistribution",
    }.items():
        expect(user.page.locator("details", has=user.page.locator("summary", has_text=name))).to_contain_text(
            words
        )
