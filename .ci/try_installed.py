"""Tries an installed Kibitz: its files, both programs, every game with `best`, and the web table."""

import json
import re
import socket
import subprocess
import sysconfig
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

import kibitz.engine
from kibitz.bots import make_bot
from kibitz.cext.registry import game_names

CHECKOUT = Path(__file__).resolve().parents[1]
INSTALLED = Path(kibitz.engine.__file__).resolve().parents[1]
PROGRAMS = Path(sysconfig.get_path("scripts"))
NOT_SHIPPED = {".pyx", ".pxd", ".pxi", ".h", ".so", ".pyd", ".pyc"}
PATIENCE = 60  # seconds


def run(program, *arguments, text=""):
    command = [PROGRAMS / program, *arguments]
    return subprocess.check_output(command, input=text, encoding="utf-8", timeout=PATIENCE)


def try_files():
    assert INSTALLED != CHECKOUT, "this is the checkout, not an installed copy"
    layers = [path.parent for path in CHECKOUT.glob("*/py.typed")]
    files = [path for layer in layers for path in layer.rglob("[!.]*") if path.is_file()]
    wanted = [path.relative_to(CHECKOUT) for path in files if path.suffix not in NOT_SHIPPED]
    missing = [str(path) for path in wanted if not (INSTALLED / path).exists()]
    assert wanted and not missing, f"not installed: {missing}"
    print(f"all {len(wanted)} files are installed")


def try_games():
    for name in game_names():
        state, bot = kibitz.engine.load(f"{name}:seed=1").start(), make_bot("best:nodes=50", seed=1)
        while not state.is_over:
            state.play(bot.choose(state.view(state.actor)))
        print(f"{name}: {state.scores}")


def try_programs():
    assert json.loads(run("kibitz", "games", "--json"))
    lines = run("kibitz-ugi", text="ugi\ngo nodes 50\n").splitlines()
    assert "ugiok" in lines and re.fullmatch(r"bestmove r\d", lines[-1]), lines
    print("kibitz and kibitz-ugi answer")


def fetch(url, server):
    opener, deadline = build_opener(ProxyHandler({})), time.monotonic() + PATIENCE
    while True:
        try:
            with opener.open(url, timeout=PATIENCE) as reply:
                return reply.read().decode(errors="replace")
        except OSError as error:
            starting = isinstance(getattr(error, "reason", None), ConnectionRefusedError)
            if not starting or server.poll() is not None or time.monotonic() > deadline:
                raise
            time.sleep(0.2)


def try_web_table(data):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"http://127.0.0.1:{port}/"
    command = [PROGRAMS / "kibitz", "serve", "--port", str(port), "--no-browser", "--data", data]
    with subprocess.Popen(command) as server:
        try:
            links = re.findall(r'(?:src|href)="(/?[\w.][\w./-]*\.(?:js|css))"', fetch(url, server))
            assert links and all(fetch(urljoin(url, link), server) for link in links)
        finally:
            server.terminate()
    print(f"the page and its {len(links)} scripts and styles are served")


if __name__ == "__main__":
    try_files()
    try_games()
    try_programs()
    with TemporaryDirectory() as folder:
        try_web_table(folder)
