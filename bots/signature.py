"""Fixed searches, whose signature changes only when a search does."""

import zlib
from collections.abc import Iterator
from time import process_time
from typing import NamedTuple

from ..cext.game import load
from ..cext.registry import game_names, ruleset_class
from .base import Request
from .factory import make_bot

DECISIONS = 4
NODES = {"uct": 25_000, "best": 5_000}


class Measurement(NamedTuple):
    game: str
    bot: str
    nodes: int
    seconds: float  # of CPU time
    signature: int


def measure_all() -> Iterator[Measurement]:
    for game in game_names():
        for bot in ["uct"] if ruleset_class(game).is_reference else NODES:
            yield measure(game, bot)


def measure(game: str, name: str) -> Measurement:
    """The first decisions of one deal."""
    state, bot = load(f"{game}:seed=1").start(), make_bot(f"{name}:nodes={NODES[name]}", seed=1)
    bot._remark(state.ruleset)  # loads the net before the clock starts
    nodes, signature, started = 0, 0, process_time()
    for _ in range(DECISIONS):
        if not state.is_over:
            answer = bot._ask(Request(state.view(state.actor)))
            visits = [(candidate.turn, candidate.visits) for candidate in answer.candidates]
            nodes, signature = nodes + answer.nodes, zlib.crc32(repr(visits).encode(), signature)
            state.play(answer.move)
    return Measurement(game, name, nodes, max(process_time() - started, 1e-6), signature)
