"""The constants of the .pxd files, and the tokens of the moves."""

from enum import IntEnum

from .. import packing

MIN_CARDS, MAX_CARDS, HUTCH, EMPTY = 19, 78, 78, 79
KNOWN, DISCARDED, BURIED, FACE_UP = 252, 253, 254, 255
MARK, POOL, MAX_SLOTS = 80, 160, 114
HAND_SIZE, MARKET_SIZE, LAST_ROUND, CELLS = 4, 3, 40, 9
NO_LIMIT = 255


class Step(IntEnum):
    ACTION, DISCARD, DRAW, RESERVE, GAIN, TRADE, CARD, HUTCH_CARD, CELL, PAY, SWAP, PAY_SWAP = range(12)
    STORE, LIMIT, DEAL, DRAWING, REFILL, OVER = range(12, 18)


class Action(IntEnum):
    NONE, RESTOCK, PLAY, TRADE, GROWTH = range(5)


FAULTS = (
    "",
    "a farm, a hand or a list of hutches is too large for this moment",
    "`slots` does not fit the hand and the hutches; it may be left out",
    "`pools` and `slots` do not fit the unseen cards; they may be left out",
    "`step`, `action`, `then`, `moved` and `floor` do not fit together",
    "the goods that are due do not fit the step or the deck",
    "`chosen` or `offers` does not fit the step, the farm or the stock",
    "nothing can be done at this step",
)

_PAYMENTS = [
    "h" * hay + "c" * carrots + "p" * (total - hay - carrots)
    for total in range(13)
    for hay in range(total, -1, -1)
    for carrots in range(total - hay, -1, -1)
]
# The decisions before the cards, in the order of tables.pxd.
KEYWORDS = (
    *("restock", "play", "trade", "growth", "done", "deck", "hutch", "skip"),
    *(f"store-{kind}" for kind in "hcp"),
    *(f"gain-{kinds}" for kinds in ("h", "c", "p", "hh", "hc", "hp", "cc", "cp", "pp")),
    *(f"r{row}c{column}" for row in range(5) for column in range(5)),
    *(f"pay-{kinds or 'nothing'}" for kinds in _PAYMENTS),
)
FIRST_SPOT, FIRST_CARD = KEYWORDS.index("r0c0"), len(KEYWORDS)


def members(cards: dict[str, int]) -> list[int]:
    """The cards of a set as the core unpacks it, ascending."""
    return packing.members(cards["low"] | cards["high"] << 64)


def card_set(bits: int) -> dict[str, int]:
    return {"low": bits & (2**64 - 1), "high": bits >> 64}
