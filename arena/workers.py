"""Where games are played: in this process, in a pool of local ones, or on a Dask cluster."""

import logging
import os
import signal
import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from time import monotonic, perf_counter
from typing import NamedTuple

from ..bots.process import kill_all
from ..cext.errors import KibitzError
from ..engine.extras import needs_extra
from .manifest import Manifest, conflict, make_manifest
from .referee import Referee, Result

BATCH_SECONDS = 0.1  # a worker hands its games over this often, or after each one if they take longer
IDLE_SECONDS = 30  # after this a cluster's worker takes its client for gone, and closes the bots
CONNECT_SECONDS = 10


class Batch(NamedTuple):
    results: list[Result]  # of the first games that were asked for: at least one, perhaps not all
    seconds: float


def play_batch(referee: Referee, games: Sequence[int]) -> Batch:
    started, results = perf_counter(), []
    for index in games:
        results.append(referee.play(index))
        if perf_counter() - started > BATCH_SECONDS:
            break
    return Batch(results, perf_counter() - started)


class Workers(ABC):
    lost: tuple[type[BaseException], ...] = ()  # what a future raises if its worker died

    @property
    @abstractmethod
    def capacity(self) -> int:
        """How many batches should be under way."""

    @abstractmethod
    def submit(self, games: Sequence[int]) -> Future[Batch]: ...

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
        self._their_end, self._lifeline = self._context.Pipe(duplex=False)
        self._executor = self._start()

    @property
    def capacity(self) -> int:
        return 2 * self._jobs

    def submit(self, games: Sequence[int]) -> Future[Batch]:
        # A worker that starts now inherits the mask, so Ctrl-C reaches this process alone.
        masks = hasattr(signal, "pthread_sigmask")
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT]) if masks else ()
        try:
            return self._executor.submit(_play_in_pool, games)
        except BrokenExecutor:
            self._executor.shutdown()
            self._executor = self._start()
            return self._executor.submit(_play_in_pool, games)
        finally:
            if masks:
                signal.pthread_sigmask(signal.SIG_SETMASK, before)

    def close(self, at_once: bool) -> None:
        with self._their_end, self._lifeline:
            if at_once:
                self._lifeline.close()
            self._executor.shutdown()

    def _start(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self._jobs, self._context, _join_pool, (self._manifest, self._their_end))


_pool_referee: list[Referee] = []


def _join_pool(manifest: Manifest, lifeline: Connection) -> None:
    from multiprocessing.util import Finalize

    def end_with_parent() -> None:
        try:
            with suppress(EOFError, OSError):
                lifeline.recv()
            kill_all()
        finally:
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
    _pool_referee.append(Referee(manifest))
    Finalize(None, _pool_referee[0].close, exitpriority=0)


def _play_in_pool(games: Sequence[int]) -> Batch:
    return play_batch(_pool_referee[0], games)


class Cluster(Workers):
    """Dask itself gives the batches of a lost worker to another."""

    def __init__(self, manifest: Manifest, address: str) -> None:
        with needs_extra("cluster"):
            from distributed import Client, KilledWorker
            from distributed.comm.addressing import resolve_address
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # or a lost scheduler prints tracebacks
        try:
            resolve_address(address)  # a client with a malformed address is slow and loud to close
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise KibitzError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self.lost = (KilledWorker, CancelledError)
        self._manifest, self._address = manifest, address
        self._run = os.urandom(8).hex()
        self._executor = self._client.get_executor(pure=False)
        self._threads, self._counted = 0, -1.0

    @property
    def threads(self) -> int:
        if monotonic() - self._counted > 1:
            self._need_scheduler()
            self._threads, self._counted = sum(self._client.nthreads().values()), monotonic()
        return self._threads

    @property
    def capacity(self) -> int:
        return max(1, 2 * self.threads)

    def submit(self, games: Sequence[int]) -> Future[Batch]:
        self._need_scheduler()
        future: Future[Batch] = self._executor.submit(_play_on_cluster, self._run, self._manifest, games)
        return future

    def close(self, at_once: bool) -> None:
        if self._client.status == "running":
            self._executor.shutdown(wait=False)
            with suppress(OSError):
                self._client.run(_end_run, self._run, on_error="ignore")
        self._client.close()

    def _need_scheduler(self) -> None:
        if self._client.status != "running":
            raise KibitzError(f"the Dask scheduler at {self._address} is gone; the same command resumes")


# A cluster's worker has several threads and serves many runs, so a batch borrows a referee of its run.
_idle: dict[Referee, tuple[str, threading.Timer]] = {}
_ended: set[str] = set()
_idle_lock = threading.Lock()


def _play_on_cluster(run: str, manifest: Manifest, games: Sequence[int]) -> Batch:
    with _idle_lock:
        referee = next((referee for referee, (owner, _) in _idle.items() if owner == run), None)
        if referee:
            _idle.pop(referee)[1].cancel()
    referee = referee or _checked_referee(manifest)
    try:
        return play_batch(referee, games)
    finally:
        with _idle_lock:
            timer = threading.Timer(0 if run in _ended else IDLE_SECONDS, _dismiss, [referee])
            timer.daemon = True
            _idle[referee] = (run, timer)
            timer.start()


def _checked_referee(manifest: Manifest) -> Referee:
    try:
        difference = conflict(manifest, make_manifest(manifest.plan))
    except KibitzError as error:
        difference = str(error)
    if difference:
        raise KibitzError(f"a worker of the cluster differs from this machine: {difference}")
    return Referee(manifest)


def _dismiss(referee: Referee) -> None:
    with _idle_lock:
        idle = _idle.pop(referee, None)
    if idle:
        idle[1].cancel()
        referee.close()


def _end_run(run: str) -> None:
    with _idle_lock:
        _ended.add(run)
        referees = [referee for referee, (owner, _) in _idle.items() if owner == run]
    for referee in referees:
        _dismiss(referee)


def local_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
