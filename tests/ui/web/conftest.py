import json
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.ui.site.hosting import FRUGAL, PATIENCE, SERVER_FIXTURES, SITE, NoFolder, at_the_site
from tests.ui.web.asking import Client
from tests.ui.web.driving import DESKTOP, PHONE, User, serving
from tests.ui.web.tapping import Thumb

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
QUIET += ["--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup"]  # two hidden pages in every window


@pytest.fixture(scope="module")  # and no wider: Playwright keeps an event loop running in this thread
def browser():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not found:
        (pytest.fail if os.environ.get("KIBITZ_NEED_BROWSER") else pytest.skip)("Chromium is not on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE if SITE else 30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=QUIET + FRUGAL if SITE else QUIET)


def pytest_collection_modifyitems(items):
    """Against the site, this folder runs only the tests that visit the page and leave the server alone."""

    def fits(item):
        fixtures = set(item.fixturenames)
        return fixtures & {"user", "phone"} and not fixtures & SERVER_FIXTURES

    if SITE:
        items[:] = [
            item for item in items if not item.path.is_relative_to(Path(__file__).parent) or fits(item)
        ]


@contextmanager
def at_the_served_table(browser, device, folder):
    with serving(folder) as (address, _), browser.new_context(**device) as context:
        yield address, context.new_page()


@contextmanager
def visiting(browser, folder, kind, settings, **device):
    """The test fails on any console error, and on any request to another host."""
    faults = []
    table = at_the_site(browser, device) if SITE else at_the_served_table(browser, device, folder)
    with table as (address, page):
        page.context.add_init_script(
            f"if (location.host) Object.assign(localStorage, {json.dumps(settings)})"
        )
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        user = kind(page, address)
        user.faults, user.folder = faults, NoFolder() if SITE else folder
        yield user
    assert faults == []


@pytest.fixture
def user(browser, tmp_path):
    """A `User` at a fresh table, whose clicks may follow one another at once."""
    settings = {"pace": 0, "taps": "all", "live-follow": ""}
    device = {"viewport": DESKTOP, "reduced_motion": "reduce"}
    with visiting(browser, tmp_path / "games", User, settings, **device) as user:
        yield user


@pytest.fixture
def phone(browser, tmp_path):
    """A `Thumb` at a fresh table: on a touch screen, with motion on."""
    device = {"viewport": PHONE, "has_touch": True, "is_mobile": True}
    with visiting(browser, tmp_path / "games", Thumb, {"pace": 0, "live-follow": ""}, **device) as user:
        yield user


@pytest.fixture
def client(tmp_path):
    """A `Client` of a fresh table, whose games are in `client.folder`."""
    with serving(tmp_path / "games") as (address, _), Client(address) as client:
        client.folder = tmp_path / "games"
        yield client
