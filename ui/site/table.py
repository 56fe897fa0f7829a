"""The table inside the browser's worker, which has one thread. workers/engine.js carries its messages.

A search asks its `Stop` between two slices. That is when the requests that came meanwhile are answered,
much as another thread would answer them at the served table.
"""

import gc
import logging
import re
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path
from typing import Any, Protocol

import msgspec

from ...bots.weights import shipped_path
from ..web.dispatch import Job, Reply, Stop, Work
from ..web.limits import Bounds, Refusal
from ..web.routes import open_table, random_seed

# Between two looks into the mailbox it searches this many times as long as a look takes, within these limits.
POLL_RATIO, LEAST_POLL_SECONDS, MOST_POLL_SECONDS = 20, 0.05, 0.5
MOST_NESTED = 2  # searches, of which only the last runs; each holds its memory
GAME = re.compile(r"games/[0-9a-f]+")
NOT_FETCHED = (
    "this game's bot is not on this device yet, and cannot be fetched: go online, and load the page again"
)


class Host(Protocol):
    """The worker's side."""

    def begin(self, number: int, status: int, media_type: str, filename: str) -> None: ...
    def send(self, number: int, content: bytes, is_last: bool) -> None: ...
    def poll(self) -> float:
        """Delivers the waiting messages, by calling the table. Gives the seconds that fetching them took."""

    def prefetch(self, path: str) -> None: ...
    def fetch(self, path: str) -> bool:
        """Fills a file that is only a name so far, and says whether it could."""


class Table:
    def __init__(self, host: Host, folder: Path, bounds: Bounds, seeds: Callable[[], int]) -> None:
        self._host, self._dispatcher = host, open_table(folder, bounds, seeds)
        self._dispatcher.add("GET", "adapting", lambda: {"stage": "unavailable"})  # the site cannot train
        self._jobs: dict[int, Job] = {}
        self._waiting: deque[tuple[int, Work]] = deque()
        self._depth = 0
        self._next_poll = 0.0
        self._games: set[str] = set()

    def request(self, number: int, method: str, path: str, body: bytes) -> None:
        """Answers at once, or queues a search for `work`."""
        try:
            answer = self._dispatcher.dispatch(method, path, body)
            self._announce_net(path)
        except Exception:
            logging.getLogger(__name__).exception("a request failed")
            answer = Reply.refusing(Refusal(500, "the table failed: the browser's console has the details"))
        if isinstance(answer, Reply):
            self._host.begin(number, answer.status, answer.media_type, answer.filename)
            self._host.send(number, answer.content, True)
        else:
            self._host.begin(number, 200, "application/x-ndjson", "")
            self._jobs[number] = Job(lambda line: self._host.send(number, line, False), _Polling(self._poll))
            self._waiting.append((number, answer))

    def drop(self, number: int) -> None:
        if number in self._jobs:
            self._jobs[number].drop()

    def changed(self, path: str) -> None:
        """Another tab has written or deleted this file."""
        self._dispatcher.changed(Path(path))

    def work(self) -> None:
        """Runs the queued searches."""
        while self._waiting and self._depth < MOST_NESTED:
            number, work = self._waiting.popleft()
            self._depth += 1
            try:
                if not self._jobs[number].is_dropped:
                    work(self._jobs[number])
            finally:
                self._depth -= 1
                del self._jobs[number]
                self._host.send(number, b"", True)

    def _poll(self, is_stopped: Callable[[], bool]) -> None:
        if time.monotonic() < self._next_poll:
            return
        pause = min(max(POLL_RATIO * self._host.poll(), LEAST_POLL_SECONDS), MOST_POLL_SECONDS)
        self._next_poll = time.monotonic() + pause
        if not is_stopped():  # one that is over gives back its memory before the next begins
            self.work()

    def _announce_net(self, path: str) -> None:
        """Has a game's net fetched when the game is opened, and not on the clock of its first search."""
        game = GAME.match(path)
        if game and game[0] not in self._games:
            self._games.add(game[0])
            reply = self._dispatcher.dispatch("GET", game[0])
            if isinstance(reply, Reply) and reply.status == 200:
                shown = msgspec.json.decode(reply.content)
                if net := shipped_path(shown["game"], len(shown["seats"]), bool(shown["standIn"])):
                    self._host.prefetch(str(net))


class _Polling(Stop):
    def __init__(self, poll: Callable[[Callable[[], bool]], None]) -> None:
        super().__init__()
        self._poll = poll

    def is_set(self) -> bool:
        if not super().is_set():
            self._poll(super().is_set)
        return super().is_set()


def fetch_on_opening(host: Host, paths: Iterable[str]) -> None:
    """These files are empty until Python first opens them."""
    absent = set(paths)

    def watch(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and (path := str(arguments[0])) in absent:
            if not host.fetch(path):
                raise Refusal(503, NOT_FETCHED)
            absent.remove(path)

    sys.addaudithook(watch)


class Settings(msgspec.Struct):
    bounds: Bounds = Bounds()
    first_seed: int | None = None  # for deals that can be repeated: each game takes the next number


def start(host: Host, folder: str, absent: Iterable[str], settings: str) -> Table:
    gc.freeze()  # what was imported stays, and need not be looked at again
    gc.enable()
    fetch_on_opening(host, absent)
    given = msgspec.json.decode(settings, type=Settings)
    seeds = random_seed if given.first_seed is None else count(given.first_seed).__next__
    return Table(host, Path(folder), given.bounds, seeds)
