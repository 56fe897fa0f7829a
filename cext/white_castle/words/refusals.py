"""Why a move cannot be made, in the terms of the rules."""

from ..cards.vocabulary import COLOURS
from ..core.state import (
    AUDIENCE,
    CLIMB,
    FOOD,
    GARDENER,
    IRON,
    OUTSIDE_LEFT,
    OWN_ROW,
    PEARL,
    SET_TILES,
    SET_WELL,
    WARRIOR,
    YARD_COSTS,
    Kind,
    Stage,
)
from ..tokens import ENDS, MEANINGS, TILE_PATTERNS
from . import LEVELS, SPACE_NAMES, Board, garden_name

ACTION_PARTS = {"audience": AUDIENCE, "climb": CLIMB, "leap": CLIMB, "garden": GARDENER, "yard": WARRIOR}


def decision_refusal(board: Board, move: int) -> str:
    family, index = MEANINGS[move]
    op = board.op
    if family == "die" and op.kind == Kind.DIE:
        return _die_refusal(board, index // 18, index // 9 % 2, index % 9)
    if op.kind == Kind.ACT and op.arg & ACTION_PARTS.get(family, 0):
        return _action_refusal(board, family, index)
    if family == "exchange":
        return "it takes 1 seal for a coin, or 2 seals for a resource of which you have under 7"
    if family == "row" and op.kind == Kind.DOMAIN:
        return "each domain row can be resolved only once in a turn"
    if family == "place" and op.kind == Kind.DAIMYO:
        return "each daimyo place is used only once in a game"
    if family == "garden" and op.kind == Kind.GARDENS:
        return "the garden step gives each garden once, if it has your gardener and its bridge a die"
    return ""


def _die_refusal(board: Board, colour: int, end: int, space: int) -> str:
    value = board.state["bridges"][colour]["ends"][end]
    if not value:
        return f"no die is on the {ENDS[end]} end of the {COLOURS[colour]} bridge"
    if space == OWN_ROW and board.player["rows"] >> colour & 1:
        return f"the {COLOURS[colour]} domain row already holds a die"
    if board.is_full(space):
        return f"{SPACE_NAMES[space]} is full"
    if space < OUTSIDE_LEFT and not board.boxes_beside(space, colour):
        return f"{SPACE_NAMES[space]} has no {COLOURS[colour]} die tile"
    return _too_dear(board.cost(board.covered(space) - value))


def _action_refusal(board: Board, family: str, index: int) -> str:
    player = board.player
    if family in ("climb", "leap"):
        level = (index >= 3) + (index == 5) if family == "climb" else index == 2
        if not player["courtiers"][level]:
            return f"no courtier of yours stands on {LEVELS[level]}".replace("on the", "at the")
        return _too_dear(board.cost(good=PEARL, amount=2 if family == "climb" else 5))
    row = ("audience", "garden", "yard").index(family)
    if not player["home"][row]:
        return f"no {('courtier', 'gardener', 'warrior')[row]} is left on your domain"
    if family == "audience":
        return _too_dear(board.cost(2))
    if family == "yard":
        return _too_dear(board.cost(good=IRON, amount=YARD_COSTS[index]))
    if player["gardens"] >> index & 1:
        return f"{garden_name(index)} already has a gardener of yours"
    return _too_dear(board.cost(good=FOOD, amount=board.garden(index)["food"]))


def _too_dear(cost: str) -> str:
    return f"you cannot pay {cost.partition(',')[0]}, even by exchanging seals"


def event_refusal(board: Board, family: str, number: int) -> str:
    step = board.state["step"]
    if family == "tiles" and board.stage == Stage.SETUP and SET_TILES <= step < SET_WELL:
        size = 3 if step < SET_TILES + 3 else 2
        if len(TILE_PATTERNS[number]) != size:
            return f"this room has {size} die tiles"
        return "every room shows at least two colours, and there are 5 tiles of each"
    if family == "card" and not board.pieces.cards[number].dealt:
        return "cards with a diamond are left out with 1 or 2 players"
    return ""
