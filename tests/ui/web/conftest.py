import os
import shutil

import pytest

from tests.ui.web.asking import Client
from tests.ui.web.driving import DESKTOP, User, serving

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
QUIET += ["--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup"]  # two hidden pages in every window


@pytest.fixture(scope="module")  # and no wider: Playwright keeps an event loop running in this thread
def browser():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not found:
        (pytest.fail if os.environ.get("KIBITZ_NEED_BROWSER") else pytest.skip)("Chromium is not on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=QUIET)


@pytest.fixture
def user(browser, tmp_path):
    """A `User` at a fresh table. The test fails on any console error, and on any request to another host."""
    faults = []
    with (
        serving(tmp_path / "games") as (address, _),
        browser.new_context(viewport=DESKTOP, reduced_motion="reduce") as context,
    ):
        context.add_init_script("if (location.host) localStorage.pace = 0")
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        user = User(page, address)
        user.faults = faults
        yield user
    assert faults == []


@pytest.fixture
def client(tmp_path):
    """A `Client` of a fresh table, whose games are in `client.folder`."""
    with serving(tmp_path / "games") as (address, _), Client(address) as client:
        client.folder = tmp_path / "games"
        yield client
