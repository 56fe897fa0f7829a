"""A connection to a Dask scheduler whose workers all have this Kibitz."""

import hashlib
import logging
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name
from time import monotonic
from typing import Any, TypeVar

from ..cext.errors import KibitzError
from ..engine.adapters.extras import needs_extra

CONNECT_SECONDS = 10
COUNT_SECONDS = 1  # between two looks at the workers
T = TypeVar("T")


def _identity() -> str:
    """The version and a digest of the sources, since two checkouts may differ under one version."""
    root, digest = Path(__file__).parents[1], hashlib.sha256()
    for layer in ("cext", "search", "bots", "arena", "train"):
        for path in sorted((root / layer).rglob("*.py"), key=Path.as_posix):
            digest.update(path.read_text(encoding="utf-8").encode())
    return f"{version('kibitz')} ({digest.hexdigest()[:8]})"


IDENTITY = _identity()
IDENTITY_NAME = f"{__name__}:IDENTITY"


def connect(address: str) -> "Connection":
    """Raises if the scheduler cannot be reached, or if one of its workers lacks this Kibitz."""
    connection = Connection(address)
    try:
        connection.check_workers()
    except BaseException:
        connection.close()
        raise
    return connection


class Connection:
    """Workers may join at any time, so every task checks its worker. Read `threads` while you wait."""

    def __init__(self, address: str) -> None:
        with needs_extra("cluster"):
            from distributed import Client, KilledWorker
            from distributed.comm.addressing import resolve_address
        # Or a lost scheduler prints tracebacks: Tornado does if a result is being fetched at that moment.
        for name in ("distributed", "distributed.client", "tornado.application"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        try:
            resolve_address(address)  # a client with a malformed address is slow and loud to close
            self.client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise KibitzError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self.address = address
        self.lost = (KilledWorker, CancelledError)  # what a task raises that may be submitted again
        self._executor = self.client.get_executor(pure=False)
        self._checked: set[str] = set()
        self._threads, self._counted = 0, 0.0

    @property
    def threads(self) -> int:
        """Of all workers. It raises if one that has joined differs, or if the scheduler has gone."""
        if monotonic() - self._counted > COUNT_SECONDS:
            self.check_workers()
        return self._threads

    def share(self, value: object) -> Any:
        """An argument for `submit` that travels to each worker only once, and outlives the loss of any."""
        with self.explained():
            return self.client.submit(bytes, pickle.dumps(value), pure=False)

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        """The function must be at the top level of a module."""

        # A Dask worker dies without a word on a task that it cannot unpickle. This function travels as
        # its code and the rest as bytes, so whatever a worker lacks is an ordinary error of the task.
        def task(identity_name: str, identity: str, *pickles: bytes) -> Any:
            if resolve_name(identity_name) != identity:
                raise ImportError("this worker has another version of Kibitz")
            function, *arguments = map(pickle.loads, pickles)
            return function(*arguments)

        from distributed import Future as Shared

        pickles = [
            each if isinstance(each, Shared) else pickle.dumps(each) for each in (function, *arguments)
        ]
        with self.explained():
            future: Future[T] = self._executor.submit(task, IDENTITY_NAME, IDENTITY, *pickles)
        return future

    def result(self, future: Future[T]) -> T:
        """If the task's worker lacks this Kibitz or the scheduler has gone, the error says so."""
        try:
            return future.result()
        except Exception:
            self.check_workers()
            raise

    def run_on_workers(self, function: Callable[..., object], *arguments: object) -> None:
        """For cleaning up: it waits for no task, and passes over every failure."""
        with suppress(KibitzError), self.explained():
            if workers := sorted(self._checked & self.client.nthreads().keys()):
                self.client.run(function, *arguments, workers=workers, on_error="ignore")

    def check_workers(self) -> None:
        with self.explained():
            threads = self.client.nthreads()
            new = sorted(threads.keys() - self._checked)
            # The function is the standard library's, so a worker without Kibitz can run it.
            answers = (
                self.client.run(resolve_name, IDENTITY_NAME, workers=new, on_error="return") if new else {}
            )
        for worker, answer in answers.items():
            if not isinstance(answer, OSError):  # it has just left
                _check(f"the Dask worker at {worker}", answer)
                self._checked.add(worker)
        self._threads, self._counted = sum(threads.values()), monotonic()

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Words the loss of the scheduler, which Dask reports in many ways."""
        gone = KibitzError(f"the Dask scheduler at {self.address} is gone")
        if self.client.status != "running":
            raise gone
        try:
            yield
        except Exception as error:
            if isinstance(error, OSError) or self.client.status != "running":
                raise gone from None
            raise

    def close(self) -> None:
        with suppress(KibitzError), self.explained():
            self._executor.shutdown(wait=False)
        with suppress(OSError):
            self.client.close(timeout=CONNECT_SECONDS)


def _check(machine: str, answer: object) -> None:
    if answer == IDENTITY:
        return
    if isinstance(answer, str):
        found = f"has Kibitz {answer}"
    elif isinstance(answer, ModuleNotFoundError) and (answer.name or "kibitz") == "kibitz":
        found = "has no Kibitz"
    elif isinstance(answer, AttributeError):
        found = "has another version of Kibitz"
    else:
        found = f"cannot load Kibitz ({answer})"
    raise KibitzError(f"{machine} {found}, and this machine has {IDENTITY}: install the same on all")
