"""From a request to its answer, whatever carries them. Nothing here knows a server or starts a thread."""

import logging
import re
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple, get_type_hints

import msgspec

from ...cext.errors import KibitzError, quoted
from .limits import Refusal


class Body(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """A request's JSON."""


@dataclass(frozen=True)
class Reply:
    content: bytes
    status: int = 200
    media_type: str = "application/json"
    filename: str = ""  # of a download

    @classmethod
    def file(cls, filename: str, text: str) -> "Reply":
        return cls(text.encode(), media_type="text/plain; charset=utf-8", filename=filename)

    @classmethod
    def refusing(cls, error: Exception) -> "Reply":
        return cls(msgspec.json.encode({"error": str(error)}), getattr(error, "status", 400))


class Stop(Event):
    """Searches ask `is_set` between their slices, so a deadline needs no timer."""

    deadline = float("inf")  # by time.monotonic()

    def is_set(self) -> bool:
        return super().is_set() or time.monotonic() >= self.deadline


class Job:
    """What a search has of its request."""

    def __init__(self, send: Callable[[bytes], object], stop: Stop | None = None) -> None:
        self._send = send
        self.stop = stop or Stop()
        self.is_dropped = False  # nobody is listening any more

    def tell(self, data: object) -> None:
        """Sends one line of JSON to the page."""
        self._send(msgspec.json.encode(data) + b"\n")

    def drop(self) -> None:
        self.is_dropped = True
        self.stop.set()

    @contextmanager
    def within(self, seconds: float) -> Iterator[None]:
        self.stop.deadline = time.monotonic() + seconds
        try:
            yield
        finally:
            if not self.stop.is_set():
                self.stop.deadline = Stop.deadline


Work = Callable[[Job], None]


class Route(NamedTuple):
    method: str
    pattern: re.Pattern[str]
    handler: Callable[..., Any]
    body_type: type | None
    most_bytes: int


class Dispatcher:
    """The table's routes. Every handler and every job runs inside a `context()`."""

    def __init__(self, most_bytes: int, context: Callable[[], AbstractContextManager[object]]) -> None:
        self._most_bytes, self._context = most_bytes, context
        self._routes: list[Route] = []
        self.close: Callable[[], None] = lambda: None  # for the end; it raises if something stays unsaved
        self.watchers: list[Callable[[Path], None]] = []  # whoever keeps a file in memory: see `changed`
        # By a glob below the data folder: one file from ours and an imported one, or None if they conflict.
        self.mergers: dict[str, Callable[[bytes, bytes], bytes | None]] = {}

    def changed(self, path: Path) -> None:
        """Says that an import, or another tab of the static site, has written or deleted this file."""
        for watcher in self.watchers:
            watcher(path)

    def add(self, method: str, path: str, handler: Callable[..., Any], most_bytes: int = 0) -> None:
        """The handler gets each `{part}` of the path, and a `body` of the type that it declares.

        That type is a `Body`, or `bytes` for a file. The handler returns JSON data, a `Reply`, or a `Work`.
        """
        pattern = re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", path))
        body_type = get_type_hints(handler).get("body")
        self._routes.append(Route(method, pattern, handler, body_type, most_bytes or self._most_bytes))

    def check_size(self, method: str, path: str, size: int) -> None:
        """Lets a transport refuse a body before all of it has arrived."""
        most = self._find(method, path)[0].most_bytes
        if size > most:
            raise Refusal(413, f"the request is larger than {most // 1000} kB, the most that the table takes")

    def dispatch(self, method: str, path: str, body: bytes = b"") -> Reply | Work:
        """The answer to a request for a path below `api/`. A `Work` sends its lines, a refusal among them."""
        try:
            self.check_size(method, path, len(body))
            route, arguments = self._find(method, path)
            if route.body_type:
                arguments["body"] = body if route.body_type is bytes else _parse(body, route.body_type)
            with self._context():
                answer = route.handler(**arguments)
        except KibitzError as error:
            return Reply.refusing(error)
        if isinstance(answer, Reply):
            return answer
        return (
            (lambda job: self._run(answer, job)) if callable(answer) else Reply(msgspec.json.encode(answer))
        )

    def _find(self, method: str, path: str) -> tuple[Route, dict[str, Any]]:
        for route in self._routes:
            if route.method == method and (match := route.pattern.fullmatch(path)):
                return route, match.groupdict()
        raise Refusal(404, f"the table has no {method} {quoted(path)}")

    def _run(self, work: Work, job: Job) -> None:
        try:
            with self._context():
                work(job)
        except KibitzError as error:
            job.tell({"error": str(error), "status": getattr(error, "status", 400)})
        except Exception:
            logging.getLogger(__name__).exception("a search failed")
            job.tell({"error": "the search failed: the table's log has the details", "status": 500})


def _parse(data: bytes, kind: type) -> Any:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise KibitzError(f"the request cannot be read: {error}") from None
