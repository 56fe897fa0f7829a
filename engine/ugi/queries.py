"""The answers to `query`."""

import json
from collections.abc import Callable

from ...cext.errors import KibitzError, alternatives, quoted
from ...cext.ruleset import parse_seat, seat_name
from ...cext.state import State, View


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


def odds(state: State) -> str:
    return " ".join(f"{token} {probability:.12f}" for token, probability in state.chance_outcomes())


def sheet(state: State) -> str:
    sides = [*map(seat_name, range(state.players)), "rival"]
    return _json(dict(zip(sides, state.score_sheet(), strict=False)))


def describe(state: State, move: str) -> str:
    if not move:
        raise KibitzError("query describe needs a move, such as one from `query moves`")
    return state.describe(move)


def view(state: State, seat: str) -> str:
    if not seat:
        raise KibitzError("query view needs a seat, such as p1, or `none` for what is public")
    return _view(state, seat).fen()


def history(state: State, seat: str) -> str:
    return " ".join((_view(state, seat) if seat else state).history)


def log(state: State, seat: str) -> str:
    from ..analysis.move_log import move_log

    turns = move_log(_view(state, seat) if seat else state)
    actors = ("chance" if each.seat is None else seat_name(each.seat) for each in turns)
    pairs = zip(actors, turns, strict=True)
    return _json([{"actor": actor, "moves": each.moves, "text": each.text} for actor, each in pairs])


def board(state: State, seat: str) -> str:
    from ..board import board_text
    from ..formats.positions import card_texts

    seen, ruleset = _view(state, seat) if seat else state.view(state.actor), state.ruleset
    can_move = seen.actor is None or seen._knows(seen.actor)
    fields = {
        "game": ruleset.spec,
        "title": ruleset.title,
        "note": ruleset.stand_in,
        "seat": "none" if seen.seat is None else seat_name(seen.seat),
        "turn": turn(state),
        "prompt": ruleset.prompt(seen._data),
        "moves": {move: seen.describe(move) for move in seen.legal_moves()} if can_move else {},
        "position": seen.to_dict(),
        "cards": card_texts(ruleset),
        "drawing": board_text(seen).splitlines(),
    }
    return _json(fields)


def _view(state: State, seat: str) -> View:
    return state.view(None if seat.lower() == "none" else parse_seat(seat, state.players))


def _json(data: object) -> str:
    """Runs of spaces are escaped, since the protocol treats them as one."""
    return json.dumps(data, separators=(",", ":")).replace("  ", r"\u0020\u0020")


QUERIES: dict[str, Callable[[State], str]] = {
    "p1turn": lambda state: str(state.actor == 0).lower(),
    "gameover": lambda state: str(state.is_over).lower(),
    "result": result,
    "turn": turn,
    "moves": lambda state: " ".join(state.legal_moves()),
    "odds": odds,
    "scores": lambda state: " ".join(map(str, state.scores)),
    "sheet": sheet,
    "fen": State.fen,
}
WITH_ARGUMENT: dict[str, Callable[[State, str], str]] = {
    "describe": describe,
    "view": view,
    "board": board,
    "history": history,
    "log": log,
}


def find_query(text: str) -> Callable[[State], str]:
    word, *arguments = text.split() or [""]
    name = word.lower()
    if name not in QUERIES and name not in WITH_ARGUMENT:
        raise KibitzError(
            f"unknown query {quoted(word)}; {alternatives(word, [*QUERIES, *WITH_ARGUMENT], 20)}"
        )
    if extra := arguments[name in WITH_ARGUMENT :]:
        raise KibitzError(f"query {name} does not take {quoted(extra[0])}")
    return QUERIES.get(name) or (lambda state: WITH_ARGUMENT[name](state, "".join(arguments)))
