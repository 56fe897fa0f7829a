"""Lets a command save its game when its terminal is closed or it is told to stop."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread

STOPS = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]


@contextmanager
def orderly_exit() -> Iterator[None]:
    """Within it these signals raise SystemExit, so that `finally` blocks run."""
    is_main = current_thread() is main_thread()
    # `nohup` ignores a signal on purpose.
    taken = [each for each in STOPS if is_main and signal.getsignal(each) == signal.SIG_DFL]

    def stop(number: int, frame: object) -> None:
        for each in taken:  # a closing terminal and its shell both send one
            signal.signal(each, signal.SIG_IGN)
        sys.exit(128 + number)

    for each in taken:
        signal.signal(each, stop)
    try:
        yield
    finally:
        for each in taken:
            signal.signal(each, signal.SIG_DFL)
