"""Where games are played: in this process, or in a pool of local ones."""

import os
import signal
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection
from time import perf_counter
from typing import NamedTuple

from ..bots.process import kill_all, why_not_started
from ..cext.errors import KibitzError
from .manifest import Manifest
from .referee import Referee, Result

BATCH_SECONDS = 0.1  # a worker hands its games over this often, or after each one if they take longer


class Batch(NamedTuple):
    results: list[Result]  # of the first games that were asked for: at least one, perhaps not all
    seconds: float
    replays: int  # games that were played again after a pause


def play_batch(referee: Referee, games: Sequence[int]) -> Batch:
    started, results, replays = perf_counter(), [], referee.replays
    for index in games:
        results.append(referee.play(index))
        if perf_counter() - started > BATCH_SECONDS:
            break
    return Batch(results, perf_counter() - started, referee.replays - replays)


class Workers(ABC):
    lost: tuple[type[BaseException], ...] = ()  # what a future raises if its worker died

    @property
    @abstractmethod
    def capacity(self) -> int:
        """How many batches should be under way."""

    @abstractmethod
    def submit(self, games: Sequence[int]) -> Future[Batch]: ...

    def result(self, future: Future[Batch]) -> Batch:
        return future.result()

    @abstractmethod
    def close(self, at_once: bool) -> None:
        """`at_once` if games are still being played that nobody waits for."""


class Inline(Workers):
    def __init__(self, manifest: Manifest) -> None:
        self._referee = Referee(manifest)

    @property
    def capacity(self) -> int:
        return 1

    def submit(self, games: Sequence[int]) -> Future[Batch]:
        future: Future[Batch] = Future()
        future.set_result(play_batch(self._referee, games))
        return future

    def close(self, at_once: bool) -> None:
        self._referee.close()


class Pool(Workers):
    lost = (BrokenExecutor,)

    def __init__(self, manifest: Manifest, jobs: int) -> None:
        self._manifest, self._jobs = manifest, jobs
        self._context = get_context("spawn")  # a fork would inherit the log's lock and the display's thread
        with _starting_workers():
            self._their_end, self._lifeline = self._context.Pipe(duplex=False)
            self._executor = self._start()

    @property
    def capacity(self) -> int:
        return 2 * self._jobs

    def submit(self, games: Sequence[int]) -> Future[Batch]:
        with _starting_workers():
            try:
                return self._executor.submit(_play_in_pool, games)
            except BrokenExecutor:
                self._executor.shutdown()
                self._executor = self._start()
                return self._executor.submit(_play_in_pool, games)

    def close(self, at_once: bool) -> None:
        with self._their_end, self._lifeline:
            if at_once:
                self._lifeline.close()  # the workers give up their games
            self._executor.shutdown(cancel_futures=True)

    def _start(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self._jobs, self._context, _join_pool, (self._manifest, self._their_end))


@contextmanager
def _starting_workers() -> Iterator[None]:
    # A worker that starts now inherits the mask, so Ctrl-C reaches this process alone.
    masks = hasattr(signal, "pthread_sigmask")
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT]) if masks else ()
    try:
        yield
    except OSError as error:
        raise KibitzError(f"cannot start a job: {why_not_started(error)}") from None
    finally:
        if masks:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


_pool_referee: list[Referee] = []


def _join_pool(manifest: Manifest, lifeline: Connection) -> None:
    from multiprocessing.util import Finalize

    def end_with_parent() -> None:
        try:
            with suppress(EOFError, OSError):
                lifeline.recv()
            referee.cancel()
            if parent := parent_process():  # while it lives, it lets the engines quit and then ends the pool
                parent.join()
            kill_all()
        finally:
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    referee = Referee(manifest)
    _pool_referee.append(referee)
    threading.Thread(target=end_with_parent, daemon=True).start()
    Finalize(None, referee.close, exitpriority=0)


def _play_in_pool(games: Sequence[int]) -> Batch:
    return play_batch(_pool_referee[0], games)
