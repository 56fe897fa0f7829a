"""A game as other frameworks want it: moves are numbers, and the end is one reward for each seat."""

from operator import index
from typing import Any

from ...cext.errors import KibitzError
from ...cext.ruleset import Ruleset
from ...cext.state import State


def action_of(state: State, token: str) -> int:
    return state.ruleset.codes[token.lower()]


def token_of(state: State, action: int, is_chance: bool) -> str:
    tokens = state.ruleset.outcomes if is_chance else state.ruleset.decisions
    if not 0 <= index(action) < len(tokens):
        raise KibitzError(f"there is no action {action}; valid: 0 to {len(tokens) - 1}")
    return tokens[action]


def legal_actions(state: State) -> list[int]:
    return sorted(action_of(state, token) for token in state.legal_moves())


def reward_bounds(ruleset: Ruleset[Any]) -> tuple[float, float]:
    if ruleset.core.for_points:
        return ruleset.score_bounds
    return -1 / (ruleset.core.sides - 1), 1


def rewards(state: State) -> list[float]:
    """The scores of a game that is played for them, or else the shares of the win, scaled to a sum of 0."""
    core = state.ruleset.core
    if not state.is_over:
        return [0.0] * core.players
    if core.for_points:
        return [float(score) for score in state.scores]
    return [(core.sides * share - 1) / (core.sides - 1) for share in state.win_shares]
