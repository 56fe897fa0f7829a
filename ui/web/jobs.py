"""Runs each search on a thread of its own, and streams what it finds until its page goes away."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from .dispatch import Job, Work
from .limits import Refusal

PATIENCE = 0.5  # seconds to wait for a free place: the search that a page has just dropped may still hold one


class Searches:
    def __init__(self, most: int) -> None:
        self.most = most
        self.running: set[Job] = set()
        self._places = asyncio.Semaphore(most)

    async def start(self, work: Work) -> Response:
        try:
            await asyncio.wait_for(self._places.acquire(), PATIENCE)
        except TimeoutError:
            cause = f"{self.most} searches are running, the most at once: close another page, or wait"
            raise Refusal(429, cause) from None
        loop = asyncio.get_running_loop()
        lines: asyncio.Queue[bytes] = asyncio.Queue()

        def soon(call: Callable[..., object], *arguments: object) -> None:
            with suppress(RuntimeError):  # the server has shut down
                loop.call_soon_threadsafe(call, *arguments)

        def finish() -> None:
            self.running.discard(job)
            self._places.release()
            lines.put_nowait(b"")

        def run() -> None:
            try:
                work(job)
            finally:
                soon(finish)

        job = Job(lambda line: soon(lines.put_nowait, line))
        self.running.add(job)
        Thread(target=run, daemon=True).start()
        return _Stream(job, lines)


class _Stream(Response):
    def __init__(self, job: Job, lines: asyncio.Queue[bytes]) -> None:
        self._job, self._lines = job, lines

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def watch() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            self._job.drop()

        watcher = asyncio.create_task(watch())
        try:
            headers = [(b"content-type", b"application/x-ndjson")]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            while line := await self._lines.get():
                await send({"type": "http.response.body", "body": line, "more_body": True})
            await send({"type": "http.response.body", "body": b""})
        finally:
            self._job.drop()
            watcher.cancel()
