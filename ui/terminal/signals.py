"""Lets a command save its game when its terminal is closed or it is told to stop."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from threading import current_thread, main_thread
from types import FrameType

STOPS = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]


@contextmanager
def on_stop(handler: Callable[[int, FrameType | None], None]) -> Iterator[None]:
    """Within it these signals call the handler, but for one that is ignored on purpose, as by `nohup`."""
    is_main = current_thread() is main_thread()
    taken = [each for each in STOPS if is_main and signal.getsignal(each) != signal.SIG_IGN]
    earlier = {each: signal.signal(each, handler) for each in taken}
    try:
        yield
    finally:
        for each, previous in earlier.items():
            signal.signal(each, previous)


def orderly_exit() -> AbstractContextManager[None]:
    """Within it these signals raise SystemExit, so that `finally` blocks run."""

    def stop(number: int, frame: object) -> None:
        for each in STOPS:  # a closing terminal and its shell both send one
            if signal.getsignal(each) is stop:
                signal.signal(each, signal.SIG_IGN)
        sys.exit(128 + number)

    return on_stop(stop)
