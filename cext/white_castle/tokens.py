"""The tokens of the decisions, in the order that state.pxd numbers them."""

from itertools import combinations_with_replacement, product

from .cards.vocabulary import BOXES, COLOURS, GAINS, GARDENS, PLACES, ROOMS, SPACES, YARD_COSTS

ENDS = ("left", "right")
PICKS = [pick for size in (1, 2, 3) for pick in combinations_with_replacement(range(3), size)]
TILE_PATTERNS = [*product(range(3), repeat=3), *product(range(3), repeat=2)]

# Each family of decisions with its tokens. A move is known by its family and its place in it.
FAMILIES = {
    "die": [f"{end}-{colour}:{space}" for colour in COLOURS for end in ENDS for space in SPACES],
    "pick": ["+".join(GAINS[good] for good in pick) for pick in PICKS],
    "skip": ["skip"],
    "pay": ["pay"],
    "exchange": ["seals-food", "seals-iron", "seals-pearl", "seal-coin"],
    "order": ["first", "second"],
    "yard": [f"yard{cost}" for cost in YARD_COSTS],
    "garden": list(GARDENS),
    "audience": ["audience"],
    "climb": [f"climb:{room}" for room in (*ROOMS, "daimyo")],
    "leap": [f"leap:{room}" for room in (*ROOMS[3:], "daimyo")],
    "box": [f"box:{ROOMS[room]}-{box + 1}" for room, box in BOXES],
    "place": [f"daimyo:{place}" for place in PLACES],
    "row": [f"row:{colour}" for colour in COLOURS],
    "pair": [f"pair{number}" for number in range(1, 6)],
    "discard": [f"discard:{room}" for room in ROOMS],
}
DECISIONS = tuple(token for tokens in FAMILIES.values() for token in tokens)
MEANINGS = tuple((family, i) for family, tokens in FAMILIES.items() for i in range(len(tokens)))
