"""A server on a free port, and a user at its page."""

import itertools
import random
import time
from contextlib import contextmanager
from threading import Thread

from kibitz.engine import load
from kibitz.engine.formats.record import Record
from kibitz.ui.web.app import create_app
from kibitz.ui.web.guard import Access
from kibitz.ui.web.limits import Bounds
from kibitz.ui.web.server import links, listen, make_server

HASTY = Bounds(bot_seconds=0.01, hint_seconds=0.5, review_seconds=0.5, coach_nodes=200)
DESKTOP, PHONE = {"width": 1360, "height": 800}, {"width": 390, "height": 800}
OFFERED = ".board .lit, .choices [data-move]:visible"


@contextmanager
def serving(folder, bounds=HASTY, access=None):
    """Yields the address and the app. The games are dealt from the seeds 1, 2 and so on."""
    app = create_app(folder, access, bounds, seeds=itertools.count(1).__next__)
    with listen("127.0.0.1", 0) as listener:
        server = make_server(app)
        thread = Thread(target=server.run, args=([listener],), daemon=True)
        address = links(listener, Access())[0]
        thread.start()
        try:
            yield address, app
        finally:
            server.should_exit = True
            thread.join()
            app.state.close()


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it did not happen"
        time.sleep(0.01)


class User:
    """Does at the page what a person would. `page` is Playwright's."""

    def __init__(self, page, address):
        self.page, self.address = page, address

    def start(self, game, seats=(0, 1), way="Play here", **options):
        """A seat is 0 for a person, a bot's level, or "me" at a followed table."""
        page = self.page
        page.goto(self.address)
        page.click(f".cover[data-game={game}]")
        page.get_by_label(way).check()
        page.select_option("[name=players]", str(len(seats)))
        for number, seat in enumerate(seats, 1):
            page.get_by_label(f"Seat {number}", exact=True).select_option(str(seat))
        if options:
            page.get_by_text("More options").click()
        for key, value in options.items():
            page.select_option(f"[name={key}]", str(value))
        self.press("Start")
        page.wait_for_selector(".table")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def settle(self):
        """Waits for the bots, and says whom the game waits for: person, pass, look or nobody."""
        table = self.page.wait_for_selector(".table[data-waits-for]:not([data-waits-for=bot])")
        return table.get_attribute("data-waits-for")

    @contextmanager
    def changing(self):
        """Waits afterwards until the game has changed and the bots have answered."""
        self.settle()
        version = self.page.get_attribute(".table", "data-version")
        yield
        self.page.wait_for_selector(f".table:not([data-version='{version}']):not([data-waits-for=bot])")

    def play(self, token):
        """Enters one move, by its thing or things on the board, or by its button."""
        self._click_until_moved(lambda: self.page.locator(_offering(token)).first)

    def play_any(self, rng):
        """Enters one move by random clicks on what is lit or offered."""
        offered = self.page.locator(OFFERED)
        self._click_until_moved(lambda: offered.nth(rng.randrange(offered.count())))

    def play_out(self, seed=0, moves=10_000):
        """Plays at random to the end, or for so many entries. Passes the screen on where it must."""
        rng = random.Random(seed)
        for _ in range(moves):
            waits_for = self.settle()
            if waits_for == "nobody":
                return
            if waits_for == "person":
                self.play_any(rng)
            else:
                with self.changing():
                    self.page.click(".onward .primary")

    def state(self):
        """What the server tells the page about the open game."""
        return self.page.request.get(self.api()).json()

    def api(self):
        return f"{self.address}api/games/{self.page.url.split('#')[1].split('/')[2]}"

    def record(self):
        return Record.parse(self.page.request.get(self.api() + "/record").text())

    def ask(self, path, body):
        """A request from another tab."""
        answer = self.page.request.post(f"{self.address}api/{path}", data=body)
        assert answer.ok, answer.text()
        return answer.json()

    def open(self, spec, seats=(0, 0), moves=(), page="play", **more):
        """Opens a game without the start page. A seat is a level or a name. Gives the game's path."""
        ruleset = load(spec).ruleset
        seats = [{"name": seat} if isinstance(seat, str) else {"level": seat} for seat in seats]
        options = {"players": str(len(seats))} if "players" in ruleset.options else {}
        name = self.ask("games", {"game": ruleset.name, "options": options, "seats": seats, **more})["id"]
        # A followed table takes many tokens as one entry.
        for version, token in enumerate([" ".join(moves)] if moves and more.get("mode") else moves):
            self.ask(f"games/{name}/move", {"version": version, "token": token})
        self.page.goto(f"{self.address}#/{page}/{name}")
        self.page.wait_for_selector(".table .board > *")
        return f"games/{name}"

    def _click_until_moved(self, find):
        with self.changing():
            for _ in range(3):  # a source, a target, and a button
                find().click()
                if not self.page.locator(".table:not([aria-busy=true]) .board .picked").count():
                    break


def _offering(token):
    return f'.board .lit[data-moves~="{token}"], .choices [data-move="{token}"]'
