"""Plays a trainer's rounds on a Dask cluster."""

from collections.abc import Callable
from concurrent.futures import wait
from time import sleep, thread_time
from typing import Any

from ..arena.cluster import COUNT_SECONDS, Connection
from ..cext.errors import KibitzError
from .rounds import Round, play_round

ATTEMPTS = 5  # for a round whose workers die


def wait_for_threads(connection: Connection, note: Callable[[str], object]) -> int:
    """The threads of all workers, once there is one. Waiting must not use up the minutes of training."""
    if not connection.threads:
        note(f"waiting for a worker: start one with `dask worker {connection.address}`")
    while not (threads := connection.threads):
        sleep(COUNT_SECONDS)
    return threads


def start_round(connection: Connection, *arguments: object) -> Callable[[], Round]:
    """Returns a function that waits for the round. A round that is lost with its worker is played again."""
    first = connection.submit(_play_timed, *arguments)

    def result() -> Round:
        future = first
        for _ in range(ATTEMPTS):
            while not wait([future], timeout=COUNT_SECONDS).done:
                connection.check_workers()  # raises if the scheduler has gone
            try:
                return connection.result(future)
            except connection.lost:
                future = connection.submit(_play_timed, *arguments)
        raise KibitzError(f"a round of self-play was lost with its Dask worker {ATTEMPTS} times")

    return result


def _play_timed(*arguments: Any) -> Round:
    started = thread_time()
    return play_round(*arguments)._replace(remote_seconds=thread_time() - started)
