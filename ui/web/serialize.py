"""Games and positions as the page is told them, as JSON data. static/lib/types.js has the same shapes."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...cext.errors import KibitzError
from ...cext.registry import game_names, ruleset_class
from ...cext.ruleset import Ruleset
from ...cext.state import State, View
from ...engine.analysis.move_log import Turn
from ...engine.board import board_text
from ...engine.follow.masking import usual_moves
from .editing import in_words
from .sessions import FollowedGame, OpenGame

STATIC = Path(__file__).with_name("static")
MOST_PAIRS = 40


def has_board(name: str) -> bool:
    return (STATIC / "boards" / f"{name}.js").is_file()


def stand_in(ruleset: Ruleset[Any]) -> str:
    """The ruleset's own note speaks of keys and files, which the page has not."""
    return f"This game uses stand-ins for {ruleset.stand_in_data}." if ruleset.stand_in else ""


def kinds() -> list[dict[str, Any]]:
    """The games on offer, with their options."""
    return [
        {
            "name": kind.name,
            "title": kind.title,
            "summary": kind.summary,
            "hasBoard": has_board(kind.name),
            "standIn": kind.stand_in_data,
            "keys": [
                {**key._asdict(), "values": [*map(str, key.values or ())], "valid": key.valid_values()}
                for key in kind.keys
            ],
        }
        for kind in map(ruleset_class, game_names())
        if not kind.is_reference
    ]


def snapshot(name: str, game: OpenGame) -> dict[str, Any]:
    ruleset, names, waits_for = game.ruleset, game.names, game.waits_for
    log, origin = game.log(), game.notes.origin
    shown = frame(game.shown, names, waits_for == "person", may_hide=game.mode == "follow")
    if game.mode == "follow" and game.state.is_chance and not game.notes.held:
        _add_sequels(shown["moves"], game.state)
    return {
        "id": name,
        "version": game.version,
        "mode": game.mode,
        "game": ruleset.name,
        "title": ruleset.title,
        "options": dict(ruleset.options),
        "standIn": stand_in(ruleset),
        "hasBoard": has_board(ruleset.name),
        "seats": game.seats,
        "names": names,
        "viewer": game.viewer,
        "waitsFor": waits_for,
        "changesHands": game.changes_hands,
        "undoing": game.undoing,
        "redoing": game.redoing,
        "misfit": _misfit(game.followed()) if game.notes.held else None,
        "origin": origin and {"game": origin.game, "index": origin.index, "keepsDeal": origin.keeps_deal},
        "keepsDeal": game.can_keep_deal,
        "rated": game.notes.rated,
        "unsaved": game.unsaved,
        "frame": shown,
        "log": [_told(turn, game) for turn in log],
        "midTurn": bool(log) and _goes_on(log[-1], game),
    }


def frame(
    position: State | View, names: Sequence[str], with_moves: bool, may_hide: bool = False
) -> dict[str, Any]:
    """One position. It tells nothing but what the position itself holds."""
    ruleset, data, actor = position.ruleset, position._data, position.actor
    try:
        sheet, shares = position.score_sheet(), position.win_shares
    except KibitzError:  # the scores rest on masked cards
        sheet, shares = None, []
    return {
        "position": position.to_dict(),
        "actor": actor,
        "chance": position.is_chance,
        "over": position.is_over,
        "prompt": ruleset.prompt(data),
        "moves": _moves(position, may_hide) if with_moves else [],
        "canHint": with_moves and actor is not None and position._knows(actor),
        "sheet": sheet,
        "winners": [seat for seat, share in enumerate(shares) if share],
        "verdict": ruleset.verdict(data) if position.is_over and sheet else "",
        "drawing": "" if has_board(ruleset.name) else board_text(position, names),
    }


def _told(turn: Turn, game: OpenGame) -> dict[str, Any]:
    indices = range(turn.first, turn.first + len(turn.moves))
    return {
        **vars(turn),
        "steps": turn.steps,
        "byRival": turn.by_rival,
        "was": [game.notes.was.get(index, "") for index in indices],
        "edited": any(index + 1 in game.record.corrections for index in indices),
    }


def _misfit(game: FollowedGame) -> dict[str, Any]:
    held, objection = game.notes.held, game.following.objection
    return {
        "reason": in_words(objection, game.names) if objection else "",
        "entries": [{"seat": entry.seat, "text": entry.text} for entry in held],
    }


def _add_sequels(moves: list[dict[str, Any]], state: State) -> None:
    """Tells with each outcome those of the chance event after it, so that a board can offer both at once."""
    sequels = []
    for move in moves:
        after = state.copy()
        after.play(move["token"])
        if not after.is_chance or len(moves) * len(after._table_moves()) > MOST_PAIRS:
            return
        sequels.append(_moves(after, may_hide=True))
    for move, then in zip(moves, sequels, strict=True):
        move["then"] = then


def _goes_on(turn: Turn, game: OpenGame) -> bool:
    return turn.seat is not None and game.record_until(turn.first).replay()._turn == game.state._turn


def _moves(position: State | View, may_hide: bool) -> list[dict[str, Any]]:
    allowed = [token for token in position._table_moves() if may_hide or token != "?"]
    usual = set(usual_moves(position))
    return [
        {"token": token, "text": position.describe(token), "extra": token not in usual} for token in allowed
    ]
