"""A position as it lies on the table, and how a state is written as one."""

# ruff: noqa: RUF012 (msgspec copies an empty default)

from typing import Annotated

from msgspec import Meta, field

from ...packing import Fields, members
from ...ruleset import Table, about, seat_name
from ..cards.pieces import Pieces
from ..cards.vocabulary import BOXES, COLOURS, GAINS, GARDENS, PLACES, Op
from ..core.state import Stage
from .pending import OPENERS, write_step

STAGES = {
    "setup": Stage.SETUP,
    "draft": Stage.DRAFTING,
    "roll": Stage.ROLLING,
    "turns": Stage.TURNS,
    "gardens": Stage.GARDENING,
    "over": Stage.OVER,
}
STAGE_NAMES = {stage: name for name, stage in STAGES.items()}
Names = Annotated[list[str], Meta(max_length=100)]
Numbers = Annotated[list[int], Meta(max_length=100)]


class Room(Table):
    card: Annotated[str, about('An id, or its boxes from the top: "courtier, 1 step, 2 iron".')] = ""
    tiles: Annotated[Names, about("The die tiles from the top: coral, black or white.")] = []
    dice: Annotated[Numbers, about("The dice that lie here, the lower one first.")] = []


class Bridge(Table):
    dice: Annotated[
        Numbers, about("In any order. A last die has a 0 before or after it, for the empty end.")
    ] = []
    plant: Annotated[str, about('The plant garden: an id, or its effect such as "warrior for 3 coins".')] = ""
    stone: Annotated[str, about('The stone garden: an id, or its effect such as "2 seals".')] = ""


class Side(Table):
    points: Annotated[int, about("Points on the score track.")] = 0
    coins: Annotated[int, about("Coins.")] = 0
    seals: Annotated[int, about("Daimyo seals, 0 to 5.")] = 0
    food: Annotated[int, about("Food, 0 to 7.")] = 0
    iron: Annotated[int, about("Iron, 0 to 7.")] = 0
    pearl: Annotated[int, about("Mother-of-pearl, 0 to 7.")] = 0
    track: Annotated[int, about("The space on the passage of time, 0 to 20.")] = 0
    card: Annotated[str, about('The domain card: an id, or its boxes ("warrior" is a start card).')] = ""
    lantern: Annotated[
        Names,
        about('The lantern area, as rewards or ids: ["1 food", "2 coins", "decree for 1 seal"].'),
    ] = []
    courtiers: Annotated[Numbers, about("How many at the gate and on floors 1, 2 and 3.")] = field(
        default_factory=lambda: [0] * 4
    )
    warriors: Annotated[Numbers, about("How many in the yards for 5, 3 and 1 iron.")] = field(
        default_factory=lambda: [0] * 3
    )
    gardeners: Annotated[Names, about('Gardens with a gardener: ["coral-plant"], or their ids.')] = []
    dice: Annotated[Names, about("The domain rows that hold a die: coral, black, white.")] = []


class Position(Table):
    round: Annotated[int, about("1 to 3. Whose turn it is follows from the dice on the bridges.")] = 1
    order: Annotated[
        Names, about('The turn order (in the garden step, the new one); solo, with "rival".')
    ] = []
    track_order: Annotated[
        Names,
        about("The markers on the track, furthest and uppermost first. Left out: ties in turn order."),
    ] = []
    daimyo: Annotated[str, about('The card on floor 3: an id, or its places ("well, 2 food, 2 steps").')] = ""
    daimyo_taken: Annotated[Names, about("Its places that hold a courtier: left, middle, right.")] = []
    well: Annotated[Names, about('The rewards of its two tiles, such as ["1 food", "1 resource"].')] = []
    yards: Annotated[
        Names,
        about("Four ids or effects: blue and gold of the 5-iron yard, then the 3-iron and 1-iron yard."),
    ] = []
    o_left: Annotated[Numbers, about("Dice outside the walls on the left (courtier or gardener).")] = []
    o_right: Annotated[Numbers, about("Dice outside the walls on the right (courtier or warrior).")] = []
    gone: Annotated[Names, about("Stewards and diplomats known to be in a lantern area or discarded.")] = []
    steward_deck: Annotated[
        int | None, about("Cards in the deck. Left out: worked out from the lanterns.")
    ] = None
    diplomat_deck: Annotated[
        int | None, about("Cards in the deck. Left out: worked out from the lanterns.")
    ] = None
    solo_deck: Annotated[Names, about('Solo: the deck from the top, as far as known; "?" is unknown.')] = []
    stage: Annotated[str, about("turns; or setup, draft, roll, gardens (the end of a round), over.")] = (
        "turns"
    )
    mover: Annotated[str, about("Whose turn it is. Needed only in the garden step.")] = ""
    pending: Annotated[
        Names, about("In the middle of a turn: the effects to resolve, the next one first.")
    ] = []
    rows_used: Annotated[Names, about("In the middle of a turn: the domain rows resolved in it.")] = []
    offers: Annotated[Names, about('In the draft: the pairs, such as "R1+A2", or "taken".')] = []
    solo_turned: Annotated[int, about("In the rival's turn: the cards that it has turned over in vain.")] = 0
    redeals: Annotated[int, about("In the set-up: how often the rooms were dealt again.")] = 0
    coral: Annotated[Bridge, about("The coral bridge.")] = field(default_factory=Bridge)
    black: Annotated[Bridge, about("The black bridge.")] = field(default_factory=Bridge)
    white: Annotated[Bridge, about("The white bridge.")] = field(default_factory=Bridge)
    s_left: Annotated[Room, about("The left steward room, on floor 1.")] = field(default_factory=Room)
    s_middle: Annotated[Room, about("The middle steward room.")] = field(default_factory=Room)
    s_right: Annotated[Room, about("The right steward room.")] = field(default_factory=Room)
    d_left: Annotated[Room, about("The left diplomat room, on floor 2.")] = field(default_factory=Room)
    d_right: Annotated[Room, about("The right diplomat room.")] = field(default_factory=Room)
    p1: Annotated[Side | None, about("The player who was first in round 1.")] = None
    p2: Annotated[Side | None, about("The second player.")] = None
    p3: Annotated[Side | None, about("The third player.")] = None
    p4: Annotated[Side | None, about("The fourth player.")] = None
    rival: Annotated[Side | None, about("The solo rival: points, coins, track and figures only.")] = None

    @property
    def rooms(self) -> list[Room]:
        return [self.s_left, self.s_middle, self.s_right, self.d_left, self.d_right]

    @property
    def bridges(self) -> list[Bridge]:
        return [self.coral, self.black, self.white]


def side_names(players: int) -> list[str]:
    return ["p1", "rival"] if players == 1 else [seat_name(seat) for seat in range(players)]


def stack_of(state: Fields) -> list[Op]:
    """The pending effects, the next one first."""
    return [Op(**op) for op in reversed(state["stack"][: state["depth"]])]


def bridge_dice(bridge: Fields) -> list[int]:
    left, right = bridge["ends"]
    return [left, *bridge["middle"][: bridge["between"]], right] if left or right else []


def write_side(pieces: Pieces, player: Fields) -> Side:
    purse = player["purse"]
    return Side(
        points=player["points"],
        coins=purse["coins"],
        seals=purse["seals"],
        food=purse["goods"][0],
        iron=purse["goods"][1],
        pearl=purse["goods"][2],
        track=player["space"],
        card=pieces.cards[player["card"]].id,
        lantern=[f"{name}{n}" for name, n in zip(GAINS, player["lantern"], strict=True) if n],
        courtiers=player["courtiers"],
        warriors=player["warriors"],
        gardeners=[GARDENS[garden] for garden in members(player["gardens"])],
        dice=[COLOURS[row] for row in members(player["rows"])],
    )


def write_position(pieces: Pieces, state: Fields) -> Position:
    names, stage = side_names(pieces.players), Stage(state["stage"])
    dice = [[die for die in space if die] for space in state["dice"]]
    parts: Fields = {name: write_side(pieces, state["players"][side]) for side, name in enumerate(names)}
    for room, name in enumerate(("s_left", "s_middle", "s_right", "d_left", "d_right")):
        tiles = [
            COLOURS[tile - 1]
            for tile, box in zip(state["tiles"], BOXES, strict=True)
            if tile and box[0] == room
        ]
        parts[name] = Room(card=pieces.cards[state["rooms"][room]].id, tiles=tiles, dice=dice[room])
    for colour, name in enumerate(COLOURS):
        plant, stone = (pieces.gardens[garden].id for garden in state["gardens"][2 * colour : 2 * colour + 2])
        parts[name] = Bridge(dice=bridge_dice(state["bridges"][colour]), plant=plant, stone=stone)
    decks = pieces.pool(pieces.cards, "steward") | pieces.pool(pieces.cards, "diplomat")
    shown = {*state["rooms"], *(player["card"] for player in state["players"])}
    offers = [
        f"{pieces.starts[start].id}+{pieces.cards[card].id}".strip("+") for start, card in state["offers"]
    ]
    return Position(
        round=state["round"] + 1,
        order=[names[side] for side in state["order"][: pieces.sides]],
        track_order=[names[side] for side in state["ranks"][: pieces.sides]],
        daimyo=pieces.daimyos[state["daimyo"]].id,
        daimyo_taken=[PLACES[place] for place in members(state["places"])],
        well=[pieces.rewards[reward].printed for reward in state["well"] if reward],
        yards=[pieces.faces[face].id for face in state["yards"] if face],
        o_left=dice[5],
        o_right=dice[6],
        gone=[pieces.cards[card].id for card in members(decks & ~state["unseen"]) if card not in shown],
        steward_deck=state["decks"][0],
        diplomat_deck=state["decks"][1],
        solo_deck=[name or "?" for name in _trimmed([pieces.solo[card].id for card in state["solo"]])],
        stage=STAGE_NAMES[stage],
        mover=names[state["mover"]] if state["depth"] else "",
        pending=[write_step(pieces.effects, op) for op in stack_of(state) if op.kind not in OPENERS],
        rows_used=[COLOURS[row] for row in members(state["rows_used"])],
        offers=[offer or "taken" for offer in _trimmed(offers)],
        solo_turned=state["turned"],
        redeals=state["redeals"],
        **parts,
    )


def _trimmed(names: list[str]) -> list[str]:
    return names[: max((i + 1 for i, name in enumerate(names) if name), default=0)]
