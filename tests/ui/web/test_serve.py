"""`kibitz serve` as a process, and on other people's machines."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest
from ifaddr import IP, Adapter

from kibitz.ui.cli import run
from kibitz.ui.web.guard import Access
from kibitz.ui.web.serialize import STATIC
from kibitz.ui.web.server import links
from tests.ui.web.asking import Client
from tests.ui.web.driving import serving


@contextmanager
def table(folder, program=("-m", "kibitz.ui")):
    line = [sys.executable, *program, "serve", "--port=0", "--no-browser", f"--data={folder}"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(line, env=os.environ | {"TMPDIR": str(folder.parent)}, **pipes) as process:
        try:
            with Client(process.stdout.readline().split()[-1]) as client:
                yield process, client
        finally:
            process.kill()


def test_a_second_table_on_one_folder_is_refused(tmp_path, capsys):
    with table(tmp_path / "games"):
        assert run(["serve", "--port=0", "--no-browser", f"--data={tmp_path / 'games'}"]) == 2
    assert "is open already" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP"])
def test_a_table_that_ends_with_an_unsaved_game_fails_and_says_so(tmp_path, stop):
    with table(tmp_path / "games") as (process, client):
        shutil.rmtree(tmp_path / "games")
        (tmp_path / "games").touch()
        client.create("pig")
        process.send_signal(getattr(signal, stop))
        assert process.wait() == 2
        (copy,) = tmp_path.glob("kibitz-*/*.json")
        errors = process.stderr.read()
        assert ("Pig is not saved" in errors, str(copy) in errors, "Traceback" in errors) == (
            True,
            True,
            False,
        )


HANGS_UP_IN_A_REQUEST = """
import runpy, signal
from starlette.responses import Response

send = Response.__call__

async def hang_up(*arguments):
    signal.raise_signal(signal.SIGHUP)
    await send(*arguments)

Response.__call__ = hang_up
runpy.run_module("kibitz.ui", run_name="__main__")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_terminal_that_closes_during_a_request_lets_it_finish_and_ends_the_table(tmp_path):
    with table(tmp_path / "games", ["-c", HANGS_UP_IN_A_REQUEST]) as (process, client):
        client.create("pig")
        assert process.wait() == 128 + signal.SIGHUP
    assert len(list((tmp_path / "games").glob("*.json"))) == 1


def test_the_page_is_served_where_its_files_are_symbolic_links(tmp_path, monkeypatch):
    shutil.copytree(STATIC, tmp_path / "static", copy_function=os.symlink)
    (tmp_path / "secret.txt").write_text("not for the page")
    monkeypatch.setattr("kibitz.ui.web.app.STATIC", tmp_path / "static")
    with (
        serving(tmp_path / "games") as (address, _),
        httpx.Client(base_url=address, trust_env=False) as client,
    ):
        statuses = [client.get(path).status_code for path in ("", "main.js", "%2e%2e/secret.txt")]
    assert statuses == [200, 200, 404]


def test_a_phone_gets_a_link_for_each_network_of_the_machine(monkeypatch):
    addresses = ["127.0.0.1", "192.168.1.5", ("fe80::1", 0, 2), "169.254.3.4", "10.0.0.7"]
    adapters = [Adapter("a", "a", [IP(address, 24, "a")]) for address in addresses]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    listener = SimpleNamespace(getsockname=lambda: ("0.0.0.0", 8642))
    assert links(listener, Access("t", "0.0.0.0")) == [
        f"http://{host}:8642/?token=t" for host in ("127.0.0.1", "192.168.1.5", "10.0.0.7")
    ]
