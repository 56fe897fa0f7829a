"""The site as an app: on the home screen, offline, and from one version to the next."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kibitz.ui.site.builder import site
from kibitz.ui.site.builder.tools import Tools, usual_folder
from tests.ui.site.hosting import BUILT, build_facts, run_python
from tests.ui.web.direct import Table
from tests.ui.web.driving import eventually

UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const coming = registration.installing;
  while (coming && !["activated", "redundant"].includes(coming.state))
    await new Promise((done) => coming.addEventListener("statechange", done));
}"""
KEPT = """async () => {
  const [name] = await caches.keys();
  return (await (await caches.open(name)).keys()).map((request) => request.url);
}"""
VERSION = "() => JSON.parse(document.getElementById('build').textContent).version"


@pytest.fixture(scope="module")
def next_version(tmp_path_factory):
    """A build in which every file has another address."""
    folder, add = tmp_path_factory.mktemp("next"), site.Site.add
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(site.Site, "add", lambda self, files: add(self, files | {"next.txt": b"next"}))
        site.build_site(Tools(usual_folder()), folder)
    return folder


def test_chromium_finds_the_site_fit_to_install(visit):
    user = visit()
    user.page.goto(user.address)
    assert run_python(user.page, "'true'")
    found = visit.context.new_cdp_session(user.page).send("Page.getInstallabilityErrors")
    assert {error["errorId"] for error in found["installabilityErrors"]} <= {"in-incognito"}
    manifest = visit.context.new_cdp_session(user.page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], user.address)


def test_offline_an_opened_game_plays_and_another_says_that_its_bot_is_missing(visit, host):
    user = visit()
    user.open("floriferous")
    eventually(lambda: any(address.endswith(".msgpack") for address in user.page.evaluate(KEPT)))
    host.stop()
    user.page.reload()
    user.press("Hint")
    expect(user.page.locator(".hints li")).to_have_count(3)
    user.open("floriferous", [0, 0, 0])
    user.press("Hint")
    expect(user.page.locator("#notice")).to_contain_text("not on this device yet")


def test_all_games_are_fetched_on_request(visit, host):
    user = visit()
    user.page.goto(user.address)
    user.page.get_by_role("button", name="Fetch all games").click()
    expect(user.page.locator(".device")).to_contain_text("All games work offline")
    assert set(build_facts()["onDemand"]) <= set(host.fetched)


def test_a_new_version_takes_over_without_ending_the_game_or_mixing_files(visit, host, next_version):
    user = visit()
    page = user.page
    user.open("floriferous", [0, 8])
    user.play("r1")
    host.folder = next_version
    page.evaluate(UPDATE)
    expect(page.locator(".banner")).to_contain_text("A new version")
    host.stop()
    user.play_out(moves=1)  # the open page goes on with its own files
    moves = user.record().moves
    with page.expect_event("load"):
        user.press("Reload")
    user.settle()
    assert page.evaluate(VERSION) == build_facts(next_version)["version"] != build_facts()["version"]
    assert user.record().moves == moves
    user.play_out(moves=1)  # which needs the new version's net
    assert len(user.record().moves) > len(moves) + 1

    def holds_only_the_new_files():
        return all(
            (next_version / address.removeprefix(user.address)).exists() for address in page.evaluate(KEPT)
        )

    eventually(holds_only_the_new_files)


def test_a_version_with_a_wrong_file_does_not_take_over(visit, host, next_version, tmp_path):
    user = visit()
    user.open("floriferous")
    host.folder = Path(shutil.copytree(next_version, tmp_path / "half", copy_function=os.link))
    [script] = host.folder.rglob("main.js")
    script.unlink()
    script.write_text("<p>Please log in to the hotel's network.</p>")
    user.page.evaluate(UPDATE)
    assert script.relative_to(host.folder).as_posix() in host.fetched
    user.page.reload()
    user.play("r1")
    assert user.page.evaluate(VERSION) == build_facts(BUILT)["version"]


def test_a_link_from_the_served_table_opens_on_a_first_visit(visit, tmp_path):
    served, user = Table(tmp_path), visit()
    game = served.create("floriferous", [{"name": "<b>Ada</b>"}, {"name": "Bo"}])
    user.page.goto(f"{user.address}#/shared/{served.post(f'{game}/share', {})['position']}")
    expect(user.page.locator(".review .scores")).to_contain_text("<b>Ada</b>")
    assert user.state()["frame"]["position"] == served.get(game)["frame"]["position"]
