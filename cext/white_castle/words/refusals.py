"""Why a move cannot be made, in the terms of the rules."""

from ..cards.vocabulary import COLOURS, YARD_COSTS, Kind
from ..position import Stage
from ..tokens import ENDS, MEANINGS, TILE_PATTERNS
from . import LEVELS, OWN_ROW, SPACE_NAMES, Scene, garden_name

ACTION_PARTS = {"audience": 1, "climb": 2, "leap": 2, "garden": 4, "yard": 8}


def decision_refusal(scene: Scene, move: int) -> str:
    family, index = MEANINGS[move]
    op = scene.op
    if family == "die" and op.kind == Kind.DIE:
        return _die_refusal(scene, index // 18, index // 9 % 2, index % 9)
    if op.kind == Kind.ACT and op.arg & ACTION_PARTS.get(family, 0):
        return _action_refusal(scene, family, index)
    if family == "exchange":
        return "it takes 1 seal for a coin, or 2 seals for a resource of which you have under 7"
    if family == "row" and op.kind == Kind.DOMAIN:
        return "each domain row can be resolved only once in a turn"
    if family == "place" and op.kind == Kind.DAIMYO:
        return "each daimyo place is used only once in a game"
    if family == "garden" and op.kind == Kind.GARDENS:
        return "the garden step gives each garden once, if it has your gardener and its bridge a die"
    return ""


def _die_refusal(scene: Scene, colour: int, end: int, space: int) -> str:
    value = scene.state["bridges"][colour]["ends"][end]
    if not value:
        return f"no die is on the {ENDS[end]} end of the {COLOURS[colour]} bridge"
    if space == OWN_ROW and scene.player["rows"] >> colour & 1:
        return f"the {COLOURS[colour]} domain row already holds a die"
    if scene.is_full(space):
        return f"{SPACE_NAMES[space]} is full"
    if space < 5 and not scene.boxes_beside(space, colour):
        return f"{SPACE_NAMES[space]} has no {COLOURS[colour]} die tile"
    return _too_dear(scene.cost(scene.covered(space) - value))


def _action_refusal(scene: Scene, family: str, index: int) -> str:
    player = scene.player
    if family in ("climb", "leap"):
        level = (index >= 3) + (index == 5) if family == "climb" else index == 2
        if not player["courtiers"][level]:
            return f"no courtier of yours stands on {LEVELS[level]}".replace("on the", "at the")
        return _too_dear(scene.cost(good=Kind.PEARL, amount=2 if family == "climb" else 5))
    row = ("audience", "garden", "yard").index(family)
    if not player["home"][row]:
        return f"no {('courtier', 'gardener', 'warrior')[row]} is left on your domain"
    if family == "audience":
        return _too_dear(scene.cost(2))
    if family == "yard":
        return _too_dear(scene.cost(good=Kind.IRON, amount=YARD_COSTS[index]))
    if player["gardens"] >> index & 1:
        return f"{garden_name(index)} already has a gardener of yours"
    return _too_dear(scene.cost(good=Kind.FOOD, amount=scene.garden(index)["food"]))


def _too_dear(cost: str) -> str:
    return f"you cannot pay {cost.partition(',')[0]}, even by exchanging seals"


def event_refusal(scene: Scene, family: str, number: int) -> str:
    step = scene.state["step"]
    if family == "tiles" and scene.stage == Stage.SETUP and 6 <= step < 11:
        size = 3 if step < 9 else 2
        if len(TILE_PATTERNS[number]) != size:
            return f"this room has {size} die tiles"
        return "every room shows at least two colours, and there are 5 tiles of each"
    if family == "card" and not scene.pieces.cards[number].dealt:
        return "cards with a diamond are left out with 1 or 2 players"
    return ""
