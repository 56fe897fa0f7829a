"""How long the start page and the progress page take to open, with 200 and with 2,000 stored games.

python -m bench.stored_games

Every game is finished and rated, and has left one missed exercise. Each page is opened at a table that has
just started. The CPU time is the table's and the page's together, and so holds on a busy machine too.
"""

import json
import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.ui.web.coaching import GAME, Coached
from tests.ui.web.conftest import QUIET
from tests.ui.web.driving import PHONE, serving

PAGES = {"start": ("", ".coach .rating b"), "progress": (f"progress/{GAME}", ".figures svg")}


def fill(folder, games):
    """Copies of one real game, with its result and a missed puzzle."""
    table = Coached(folder)
    table.work(f"{table.finish(table.create(GAME, [{}, {'level': 1}]))}/review")
    table.miss("")
    [saved], [result], [missed] = (
        list(folder.glob(f"{part}*.json")) for part in ("", "results/", "practice/")
    )
    document = json.loads(result.read_text())
    for number in range(1, games):
        name = f"{number:012x}"
        document["result"] |= {"finished": time.time() - 3600 * number, "share": number % 2}
        shutil.copy(saved, saved.with_stem(name))
        shutil.copy(missed, missed.with_stem(name))
        result.with_stem(f"{name}-0").write_text(json.dumps(document))


def opening(browser, folder, place, shown):
    """In ms: by the clock, the table's CPU, and the page's."""
    with serving(folder) as (address, _), browser.new_context(viewport=PHONE) as context:
        page = context.new_page()
        page.goto(f"{address}icon.svg")  # so that the page's process is running
        session = context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        clock, cpu = time.perf_counter(), time.process_time()
        page.goto(f"{address}#/{place}")
        page.wait_for_selector(shown)
        clock, cpu = time.perf_counter() - clock, time.process_time() - cpu
        metrics = {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
    return [round(1000 * seconds) for seconds in (clock, cpu, metrics["TaskDuration"])]


def main():
    print("| Page | Games | Clock, ms | CPU, ms | of which the table's |")
    with sync_playwright() as playwright, TemporaryDirectory() as top:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        for games in (200, 2000):
            fill(Path(top, str(games)), games)
        for name, page in PAGES.items():
            for games in (200, 2000):
                clock, table, own = opening(browser, Path(top, str(games)), *page)
                print(f"| {name} | {games} | {clock} | {table + own} | {table} |", flush=True)


if __name__ == "__main__":
    main()
