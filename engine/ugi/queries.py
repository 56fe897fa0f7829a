"""The answers to `query`."""

from collections.abc import Callable

from ...cext.errors import KibitzError, alternatives, quoted
from ...cext.ruleset import seat_name
from ...cext.state import State


def turn(state: State) -> str:
    if state.actor is None:
        return "chance" if state.is_chance else "none"
    return seat_name(state.actor)


def result(state: State) -> str:
    if not state.is_over:
        return "none"
    shares = state.win_shares
    if max(shares) == 1:
        return f"{seat_name(shares.index(1))}win"
    return "draw" if any(shares) else "p2win"  # only a solo rival wins without a seat


QUERIES: dict[str, Callable[[State], str]] = {
    "p1turn": lambda state: str(state.actor == 0).lower(),
    "gameover": lambda state: str(state.is_over).lower(),
    "result": result,
    "turn": turn,
    "moves": lambda state: " ".join(state.legal_moves()),
    "scores": lambda state: " ".join(map(str, state.scores)),
    "fen": State.fen,
}


def find_query(text: str) -> Callable[[State], str]:
    if text.lower() not in QUERIES:
        raise KibitzError(f"unknown query {quoted(text)}; {alternatives(text, QUERIES)}")
    return QUERIES[text.lower()]
