"""Plays games on a Dask cluster."""

import logging
import os
import threading
from collections.abc import Sequence
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from time import monotonic

from ..cext.errors import KibitzError
from ..engine.adapters.extras import needs_extra
from .manifest import Manifest, conflict, make_manifest
from .referee import Referee
from .workers import Batch, Workers, play_batch

IDLE_SECONDS = 30  # after this a cluster's worker takes its client for gone, and closes the bots
CONNECT_SECONDS = 10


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
