"""The tokens of the moves, in the order of their numbers in core/state.pxd."""

from .core.state import MAX_PAID

_PAYMENTS = [
    "h" * hay + "c" * carrots + "p" * (total - hay - carrots)
    for total in range(MAX_PAID + 1)
    for hay in range(total, -1, -1)
    for carrots in range(total - hay, -1, -1)
]
# The decisions before the cards.
KEYWORDS = (
    *("restock", "play", "trade", "growth", "done", "deck", "hutch", "skip"),
    *(f"store-{kind}" for kind in "hcp"),
    *(f"gain-{kinds}" for kinds in ("h", "c", "p", "hh", "hc", "hp", "cc", "cp", "pp")),
    *(f"r{row}c{column}" for row in range(5) for column in range(5)),
    *(f"pay-{kinds or 'nothing'}" for kinds in _PAYMENTS),
)
# The decisions after the cards, in a deck that has a choice between effects.
EFFECT_TOKENS = ("effect-1", "effect-2")
