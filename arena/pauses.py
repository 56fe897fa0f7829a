"""Notices when this process did not run: after Ctrl-Z, a laptop's sleep or a stall of the machine."""

from threading import Event, Lock, Thread
from time import monotonic, process_time, time

BEAT_SECONDS = 0.05


class Heartbeat:
    """A thread that wakes often, and so finds the gaps in which it could not."""

    def __init__(self) -> None:
        self._lock, self._closed = Lock(), Event()
        self._last, self._longest = _clocks(), 0.0
        Thread(target=self._run, daemon=True).start()

    def longest_pause(self) -> float:
        """In seconds, since the last call."""
        self._beat()  # after a pause, the caller may run before the thread does
        with self._lock:
            longest, self._longest = self._longest, 0.0
        return longest

    def close(self) -> None:
        self._closed.set()

    def _run(self) -> None:
        while not self._closed.wait(BEAT_SECONDS):
            self._beat()

    def _beat(self) -> None:
        with self._lock:
            before, self._last = self._last, _clocks()
            steady, wall, cpu = (now - then for now, then in zip(self._last, before, strict=True))
            # Some systems' monotonic clock stands still in a sleep. A bot that holds the GIL is no pause.
            self._longest = max(self._longest, max(steady, wall) - cpu - BEAT_SECONDS)


def _clocks() -> tuple[float, float, float]:
    return monotonic(), time(), process_time()
