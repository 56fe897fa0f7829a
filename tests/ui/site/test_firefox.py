"""A short visit in Firefox. Playwright drives only its own build of that, so a script in a page does."""

import os
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote

import pytest

from tests.ui.site.hosting import BUILT, PATIENCE
from tests.ui.web.driving import eventually

PAGE = '<iframe src="./" width="390" height="800"></iframe><script type="module" src="firefox.js"></script>'
PREFERENCES = 'user_pref("network.dns.disabled", true);'  # so that it calls no other host


@pytest.mark.slow
def test_firefox_plays_stores_the_game_and_goes_on_without_the_host(host, tmp_path):
    firefox = shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip("Firefox is not on PATH")
    host.folder = Path(shutil.copytree(BUILT, tmp_path / "site"))
    (host.folder / "firefox.html").write_text(PAGE)
    (host.folder / "is-up").touch()
    shutil.copy(Path(__file__).with_name("firefox.js"), host.folder)
    (profile := tmp_path / "profile").mkdir()
    (profile / "user.js").write_text(PREFERENCES)

    def told(count):
        def lines():
            return [unquote(name.removeprefix("told/")) for name in host.fetched if name.startswith("told/")]

        eventually(lambda: len(lines()) >= count or process.poll() is not None, 2 * PATIENCE / 1000)
        return lines()

    command = [firefox, "--headless", "--no-remote", "--profile", profile, f"{host.address}firefox.html"]
    with subprocess.Popen(command, env=os.environ | {"HOME": str(tmp_path)}) as process:
        try:
            assert told(2) == ["started", "moved during a search"]
            host.folder = tmp_path / "nothing"
            assert told(3)[2:] == ["went on without the host"]
        finally:
            process.terminate()
