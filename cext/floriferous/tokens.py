"""The tokens of the decisions and the chance outcomes, each at the place that the core numbers it with."""

from .cards import Cards
from .core.state import FACE_CROW, FIRST_DISCARD, KEEP, SPEND_TEA


def decision_tokens(cards: Cards) -> list[str]:
    by_move = {
        **{row: f"r{row + 1}" for row in range(SPEND_TEA)},
        SPEND_TEA: "tea",
        FACE_CROW: "crow",
        KEEP: "keep",
        **{move: f"pay{move - KEEP}" for move in range(KEEP + 1, FIRST_DISCARD)},
        **{move: f"discard-{card.id}" for move, card in enumerate(cards.garden, FIRST_DISCARD)},
    }
    return [by_move[move] for move in range(len(by_move))]


def outcome_tokens(cards: Cards) -> list[str]:
    return [f"*{card.id}" for card in cards]
