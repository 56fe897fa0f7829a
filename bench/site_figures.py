"""The figures of the static site, in Chromium. After `make dev site`:

.venv/bin/python -m bench.site_figures [rate] [size] [waits] [memory] [--game NAME]...

`waits` goes by the wall clock, so it needs a quiet machine. The others do not. It runs on Linux alone.
"""

import random
import shutil
import statistics
import time
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import product
from tempfile import TemporaryDirectory
from threading import Event, Thread

import click
import psutil
from playwright.sync_api import sync_playwright

from kibitz.ui.web.limits import Bounds
from tests.ui.site.hosting import BUILT, Host, adapt, open_page, run_python
from tests.ui.web.conftest import QUIET
from tests.ui.web.driving import PHONE, User

GAMES = ("floriferous", "white-castle", "coney")
ROUNDS = 3
SLOWDOWN, PERIOD = 4, 0.02
# Chromium lets garbage pile up in proportion to the memory that it finds.
DEVICES = {"a phone's": ["--enable-low-end-device-mode"], "this machine's": []}
# Searches at three moments of a game. In the browser they look into the mailbox, as the table's do.
SEARCHES = """
import json, sys
from kibitz.bots import make_bot
from kibitz.bots.base import Request
from kibitz.engine import load
from kibitz.ui.web.dispatch import Stop

def search(game, nodes):
    stop = Stop()
    if sys.platform == "emscripten":
        import js
        from kibitz.ui.site.table import _Polling
        stop = _Polling(js.table._poll)
    state, mover, made = load(game + ":seed=1").start(), make_bot("random", seed=1), 0
    for _ in range(3):
        while len(state.legal_moves()) < 2:
            state.play(state.legal_moves()[0])
        bot = make_bot(f"best:nodes={nodes},hash=32", seed=1)
        made += bot._ask(Request(state.view(state.actor), stop=stop)).nodes
        for _ in range(6):
            state.play(mover.choose(state.view(state.actor)))
    return json.dumps(made)
"""


@contextmanager
def chromium(profile, *flags):
    """Yields a browser with this profile on disk, and a function that lists its processes."""
    with sync_playwright() as playwright:
        path = shutil.which("chromium")
        launch = playwright.chromium.launch_persistent_context
        with launch(
            profile, executable_path=path, args=[*QUIET, *flags], viewport=PHONE, reduced_motion="reduce"
        ) as context:
            context.set_default_timeout(300_000)
            context.add_init_script("if (location.host) Object.assign(localStorage, {pace: 0, taps: 'all'})")
            yield (
                context,
                lambda: [each for each in psutil.Process().children(True) if "chrom" in each.name()],
            )


@contextmanager
def visitor(bounds, *flags):
    with TemporaryDirectory() as profile, Host() as host, chromium(profile, *flags) as (context, processes):
        adapt(context, bounds)
        yield User(open_page(context, host.address), host.address), host, processes


def rate(games):
    """By CPU time, of all of the browser's processes."""
    print("| Game | Native, simulations a second | In Chromium | Ratio |\n|---|--:|--:|--:|")
    native = {}
    exec(SEARCHES, native)
    with visitor(Bounds()) as (user, _, processes):
        user.page.goto(user.address)

        def browsers_time():
            return sum(sum(each.cpu_times()[:2]) for each in processes())

        def measure(search, clock, *arguments):
            started = clock()
            return int(search(*arguments)) / (clock() - started)

        def there(game, nodes):
            return run_python(user.page, f"{SEARCHES}\nsearch({game!r}, {nodes})")

        for game in games:
            native["search"](game, 100)
            nodes = int(measure(native["search"], time.process_time, game, 3000) / 4)  # 0.75 s in all
            there(game, nodes)  # the browser optimizes what it has seen run
            pairs = [
                (
                    measure(native["search"], time.process_time, game, nodes),
                    measure(there, browsers_time, game, nodes),
                )
                for _ in range(ROUNDS)
            ]
            ours, theirs = (statistics.median(side) for side in zip(*pairs, strict=True))
            ratios = sorted(theirs / ours for ours, theirs in pairs)
            spread = f"{statistics.median(ratios):.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"
            print(f"| {game} | {ours:,.0f} | {theirs:,.0f} | {spread} |")


def size(games):
    whole = sum(path.stat().st_size for path in BUILT.rglob("*") if path.is_file())
    print(f"The whole site has {whole / 1e6:.1f} MB.")
    for game in games:
        with visitor(Bounds()) as (user, host, _):
            user.start(game, seats=(3, 0))
            user.play_out(moves=1)
            plain = sum((BUILT / (name or "index.html")).stat().st_size for name in host.fetched)
            print(f"{game}: {host.compressed_bytes() / 1e6:.1f} MB with gzip, {plain / 1e6:.1f} MB without")


@contextmanager
def slowed(processes):
    """Lets the browser run for a quarter of the time. Chromium's own throttling does not slow workers."""
    done = Event()

    def tell(group, command):
        for each in group:
            with suppress(psutil.NoSuchProcess):
                command(each)

    def throttle():
        while not done.is_set():
            started = time.perf_counter()
            with suppress(psutil.NoSuchProcess):
                group = processes()
            time.sleep(max(0, started + PERIOD / SLOWDOWN - time.perf_counter()))
            tell(group, psutil.Process.suspend)
            time.sleep((SLOWDOWN - 1) * (time.perf_counter() - started))
            tell(group, psutil.Process.resume)

    thread = Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def waits(games):
    """The second visit is with a browser that has been closed in between."""
    print(f"| Game | Takes a move, slowed {SLOWDOWN} times | Engine runs | First hint |\n|---|--:|--:|--:|")
    for game in games:
        with TemporaryDirectory() as profile, Host() as host:
            with chromium(profile) as (context, _):
                user = User(context.new_page(), host.address)
                user.start(game, seats=(0, 3))
                user.play_out(moves=2)
                user.settle()
                address = user.page.url
            with chromium(profile) as (context, processes):
                user = User(context.new_page(), host.address)
                time.sleep(2)  # the browser's own start
                with slowed(processes):
                    started = time.perf_counter()
                    user.page.goto(address, wait_until="commit")
                    playable = _when(user.page, ".table[data-waits-for=person]") - started
                    running = _when(user.page, "html[data-engine=ready]") - started
                    started = time.perf_counter()
                    user.page.keyboard.press("h")
                    hinted = _when(user.page, ".hints li") - started
            print(f"| {game} | {playable:.1f} s | {running:.1f} s | {hinted:.1f} s |")


def _when(page, selector):
    """Playwright's own waiting looks only twice a second."""
    page.wait_for_function("(selector) => document.querySelector(selector)", arg=selector, polling=50)
    return time.perf_counter()


@contextmanager
def peaks(processes):
    """Yields the most bytes that any one process has had: of its own, and with the files that it maps."""
    most, done = {"own": 0, "whole": 0}, Event()

    def watch():
        while not done.wait(0.1):
            with suppress(psutil.NoSuchProcess):
                for used in (each.memory_info() for each in processes()):
                    most.update(
                        own=max(most["own"], used.rss - used.shared), whole=max(most["whole"], used.rss)
                    )

    thread = Thread(target=watch)
    thread.start()
    try:
        yield most
    finally:
        done.set()
        thread.join()


def memory(games):
    """A first visit: a game against three of the top level with its time cut short, a hint and the review."""
    print("| Game | Garbage limits | Python's memory | The page's own | With Chromium's code |")
    print("|---|---|--:|--:|--:|")
    bounds = replace(Bounds(), bot_seconds=0.05, review_seconds=10)
    for game, (device, flags) in product(games, DEVICES.items()):
        with visitor(bounds, *flags) as (user, _, processes), peaks(processes) as most:
            page = user.page
            user.start(game, seats=(0, 8, 8, 8))
            user.settle()
            user.press("Hint")
            page.wait_for_selector(".hints:has(li):not(:has(.thinking))")
            user.play_any(random.Random(0))
            user.play_out()
            page.goto(page.url.replace("/play/", "/review/"))
            page.wait_for_selector(".graph svg")
            heap = page.workers[-1].evaluate("() => python._module.HEAP8.length")
        sizes = " | ".join(f"{size / 1e6:.0f} MB" for size in (heap, most["own"], most["whole"]))
        print(f"| {game} | {device} | {sizes} |", flush=True)


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(["rate", "size", "waits", "memory"]))
@click.option("--game", "games", multiple=True, default=GAMES)
def main(parts, games):
    for part in (rate, size, waits, memory):
        if part.__name__ in parts or not parts:
            part(games)


if __name__ == "__main__":
    main()
