"""Plays games on a Dask cluster."""

import os
import pickle
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress

from ..cext.errors import KibitzError
from ..cext.game import load
from .cluster import connect
from .manifest import Manifest, conflict, make_manifest, storable
from .openings import Book
from .referee import Referee
from .workers import Batch, Workers, play_batch

IDLE_SECONDS = 30  # after this a cluster's worker takes its client for gone, and closes the bots


class Cluster(Workers):
    """Dask itself gives the batches of a lost worker to another."""

    def __init__(self, manifest: Manifest, address: str) -> None:
        self._connection = connect(address)
        self.lost = self._connection.lost
        self._run = os.urandom(8).hex()
        self._manifest = self._connection.share(pickle.dumps(manifest))  # few batches need to read it

    @property
    def threads(self) -> int:
        return self._connection.threads

    @property
    def capacity(self) -> int:
        return max(1, 2 * self.threads)

    def submit(self, games: Sequence[int]) -> Future[Batch]:
        return self._connection.submit(_play_on_cluster, self._run, self._manifest, games)

    def result(self, future: Future[Batch]) -> Batch:
        return self._connection.result(future)

    def close(self, at_once: bool) -> None:
        with suppress(KibitzError):
            self._connection.check_workers()  # the last to join may have bots too
        self._connection.run_on_workers(_end_run, self._run)
        self._connection.close()


# A cluster's worker has several threads and serves many runs, so a batch borrows a referee of its run.
_idle: dict[Referee, tuple[str, threading.Timer]] = {}
_busy: dict[Referee, str] = {}
_ended: set[str] = set()
_lock = threading.Lock()


def _play_on_cluster(run: str, manifest: bytes, games: Sequence[int]) -> Batch:
    with _lock:
        referee = next((referee for referee, (owner, _) in _idle.items() if owner == run), None)
        if referee:
            _idle.pop(referee)[1].cancel()
    referee = referee or _checked_referee(pickle.loads(manifest))
    with _lock:
        _busy[referee] = run
        if run in _ended:
            referee.cancel()
    try:
        return play_batch(referee, games)
    finally:
        with _lock:
            del _busy[referee]
            _dismiss_after(0 if run in _ended else IDLE_SECONDS, referee, run)


def _checked_referee(manifest: Manifest) -> Referee:
    try:
        here = make_manifest(manifest.plan, Book(load(manifest.plan.game), manifest.openings, []))
        difference = conflict(storable(manifest), storable(here))
    except KibitzError as error:
        difference = str(error)
    if difference:
        raise KibitzError(f"a worker of the cluster differs from this machine: {difference}")
    return Referee(manifest)


def _dismiss_after(seconds: float, referee: Referee, run: str) -> None:
    """On a thread of its own, since engines may take seconds to quit. The caller holds the lock."""
    timer = threading.Timer(seconds, _dismiss, [referee])
    timer.daemon = True
    _idle[referee] = (run, timer)
    timer.start()


def _dismiss(referee: Referee) -> None:
    with _lock:
        idle = _idle.pop(referee, None)
    if idle:
        idle[1].cancel()
        referee.close()


def _end_run(run: str) -> None:
    with _lock:
        _ended.add(run)
        for referee, owner in _busy.items():
            if owner == run:
                referee.cancel()
        for referee, (owner, _) in list(_idle.items()):
            if owner == run:
                _idle[referee][1].cancel()
                _dismiss_after(0, referee, run)
