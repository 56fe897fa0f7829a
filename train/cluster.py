"""Plays a trainer's rounds on a Dask cluster."""

from collections.abc import Callable
from concurrent.futures import wait

from ..arena.cluster import Connection
from ..cext.errors import KibitzError
from .rounds import Round, play_round

ATTEMPTS = 5  # for a round whose workers die


def start_round(connection: Connection, *arguments: object) -> Callable[[], Round]:
    """Returns a function that waits for the round. A round that is lost with its worker is played again."""
    first = connection.submit(play_round, *arguments)

    def result() -> Round:
        future = first
        for _ in range(ATTEMPTS):
            while not wait([future], timeout=1).done:
                connection.check_workers()  # raises if the scheduler has gone
            try:
                return connection.result(future)
            except connection.lost:
                future = connection.submit(play_round, *arguments)
        raise KibitzError(f"a round of self-play was lost with its Dask worker {ATTEMPTS} times")

    return result
