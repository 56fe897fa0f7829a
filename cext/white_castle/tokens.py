"""The tokens of the decisions, each at the place that the core numbers it with."""

from itertools import combinations_with_replacement, product

from .cards.vocabulary import BOXES, COLOURS, GAINS, GARDENS, PLACES, ROOMS, SPACES
from .core import state
from .core.state import PLAIN_MOVES, YARD_COSTS

ENDS = ("left", "right")
PICKS = [pick for size in (1, 2, 3) for pick in combinations_with_replacement(range(3), size)]
TILE_PATTERNS = [*product(range(3), repeat=3), *product(range(3), repeat=2)]

# Each family of decisions with its first move and its tokens. A move is a family and a place in it.
FAMILIES = {
    "die": (
        state.DIE_MOVES,
        [f"{end}-{colour}:{space}" for colour in COLOURS for end in ENDS for space in SPACES],
    ),
    "pick": (state.PICK_MOVES, ["+".join(GAINS[good] for good in pick) for pick in PICKS]),
    "skip": (PLAIN_MOVES + state.SKIP, ["skip"]),
    "pay": (PLAIN_MOVES + state.ACCEPT, ["pay"]),
    "exchange": (PLAIN_MOVES + state.EXCHANGE, ["seals-food", "seals-iron", "seals-pearl", "seal-coin"]),
    "order": (PLAIN_MOVES + state.FIRST, ["first", "second"]),
    "yard": (PLAIN_MOVES + state.TO_YARD, [f"yard{cost}" for cost in YARD_COSTS]),
    "garden": (PLAIN_MOVES + state.TO_GARDEN, list(GARDENS)),
    "audience": (PLAIN_MOVES + state.TO_GATE, ["audience"]),
    "climb": (PLAIN_MOVES + state.CLIMB_TO, [f"climb:{room}" for room in (*ROOMS, "daimyo")]),
    "leap": (PLAIN_MOVES + state.LEAP_TO, [f"leap:{room}" for room in (*ROOMS[3:], "daimyo")]),
    "box": (PLAIN_MOVES + state.USE_BOX, [f"box:{ROOMS[room]}-{box + 1}" for room, box in BOXES]),
    "place": (PLAIN_MOVES + state.USE_PLACE, [f"daimyo:{place}" for place in PLACES]),
    "row": (PLAIN_MOVES + state.USE_ROW, [f"row:{colour}" for colour in COLOURS]),
    "pair": (PLAIN_MOVES + state.TAKE_PAIR, [f"pair{number}" for number in range(1, 6)]),
    "discard": (PLAIN_MOVES + state.DISCARD_ROOM, [f"discard:{room}" for room in ROOMS]),
}
MEANINGS = {
    first + i: (family, i) for family, (first, tokens) in FAMILIES.items() for i in range(len(tokens))
}
DECISIONS = tuple(FAMILIES[family][1][i] for family, i in (MEANINGS[move] for move in range(len(MEANINGS))))
