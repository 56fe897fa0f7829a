"""What one request may ask for, and the refusal when it asks for more."""

from dataclasses import dataclass

from ...cext.errors import KibitzError
from ...engine.coach.judge import NODES


@dataclass(frozen=True)
class Bounds:
    request_bytes: int = 256_000
    net_bytes: int = 30_000_000
    record_moves: int = 5000
    searches: int = 4  # at once
    bot_seconds: float = 10  # for one decision
    hint_seconds: float = 8
    coach_nodes: int = NODES  # for the tutor's look at a move, and for the verdict on a try
    review_seconds: float = 20  # what a review plans for
    review_deadline: float = 90  # when it is given up, on a busy machine
    adapting_minutes: float = 10
    match_games: int = 400  # that an adapted net plays against the old one
    match_nodes: int = 200


class Refusal(KibitzError):
    """Bad input that has an HTTP status of its own."""

    def __init__(self, status: int, cause: str) -> None:
        super().__init__(cause)
        self.status = status
