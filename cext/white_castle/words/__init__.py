"""Moves and questions in plain words."""

from ...packing import Fields, members
from ..cards.pieces import Pieces
from ..cards.vocabulary import BOXES, COLOURS, GARDENS, PLACES, Effects, Op, count_words, gains_words
from ..core.state import (
    ANY,
    COIN,
    FOOD,
    IRON,
    OUTSIDE_LEFT,
    OWN_ROW,
    PEARL,
    PRINTED_VALUES,
    SEAL,
    THE_WELL,
    TIME,
    TOLLS,
    VP,
    YARD_COSTS,
    Kind,
    Stage,
)
from ..position import stack_of
from ..tokens import ENDS, MEANINGS, PICKS

SPACE_NAMES = (
    *(f"the {place} steward room" for place in PLACES),
    *(f"the {end} diplomat room" for end in ENDS),
    *(f"the {end} outside space" for end in ENDS),
    "the well",
)
LEVELS = ("the gate", "floor 1", "floor 2", "floor 3")


def garden_name(garden: int) -> str:
    return f"the {GARDENS[garden].replace('-', ' ')} garden"


class Board:
    """One state, read for putting it into words."""

    def __init__(self, pieces: Pieces, state: Fields) -> None:
        self.pieces, self.state, self.say = pieces, state, pieces.effects.words
        self.stage = Stage(state["stage"])
        self.stack = stack_of(state)
        self.op = self.stack[0] if self.stack else Op(0)
        self.player = state["players"][state["mover"]]

    def covered(self, space: int) -> int:
        return int((space < THE_WELL and self.state["dice"][space][0]) or PRINTED_VALUES[space])

    def is_full(self, space: int) -> bool:
        return space < THE_WELL and bool(self.state["dice"][space][self.pieces.players > 2])

    def room_card(self, room: int) -> Fields:
        """Until the refill, the card of a room is the one that the mover has just taken."""
        fields: Fields = self.pieces.cards[self.state["rooms"][room] or self.player["card"]].fields
        return fields

    def boxes_beside(self, room: int, colour: int) -> list[int]:
        tiles = zip(BOXES, self.state["tiles"], strict=True)
        return [
            self.room_card(room)["boxes"][box]
            for (at, box), tile in tiles
            if (at, tile) == (room, colour + 1)
        ]

    def garden(self, garden: int) -> Fields:
        fields: Fields = self.pieces.gardens[self.state["gardens"][garden]].fields
        return fields

    def well_words(self) -> str:
        rewards = (self.pieces.rewards[reward].text for reward in self.state["well"] if reward)
        return " + ".join(["1 seal", *rewards])

    def row_rewards(self, player: Fields, row: int) -> str:
        gains, lit = self.pieces.rows[row]
        gone = 5 - player["home"][row]
        return gains_words(gains[gone]) + (" + lantern" if gone >= lit else "")

    def row_words(self, player: Fields, row: int) -> str:
        box = self.pieces.cards[player["card"]].fields["rows"][row]
        return f"{self.row_rewards(player, row)}, then {self.say(box)}"

    def yard_words(self, yard: int) -> str:
        faces = self.state["yards"][:2] if yard == 0 else [self.state["yards"][yard + 1]]
        return " and ".join(self.pieces.faces[face].text for face in faces if face)

    def cost(self, coins: int = 0, good: int = 0, amount: int = 0) -> str:
        """What the mover pays, with the price of the pending effect and the seals that make up a lack."""
        price, purse = self.op.price, self.player["purse"]
        paid = [0] * 8
        paid[good], paid[COIN], paid[SEAL] = amount, coins + price % 16, price // 16
        seals = max(0, paid[COIN] - purse["coins"]) + 2 * max(0, amount - purse["goods"][good])
        return gains_words(paid) + (f", exchanging {count_words(seals, SEAL)}" if seals else "")


def step_words(effects: Effects, op: Op) -> str:
    """A pending effect of a player."""
    match op.kind:
        case Kind.BOTH:
            return f"{effects.words(op.arg)} and {effects.words(op.next)}"
        case Kind.ROW:
            return f"the {COLOURS[op.arg]} row"
        case Kind.ARRIVE:
            return f"a light box of the card from {SPACE_NAMES[op.arg]}"
        case Kind.DAIMYO:
            return "a place on the daimyo card"
        case Kind.REFILL:
            return f"a new card for {SPACE_NAMES[op.arg]}"
        case Kind.GARDENS:
            return " and ".join(map(garden_name, members(op.arg)))
    return effects.words(op)


def die_words(board: Board, index: int) -> str:
    colour, end, space = index // 18, index // 9 % 2, index % 9
    value = board.state["bridges"][colour]["ends"][end]
    coins = value - board.covered(space)
    notes = [f"gain {count_words(coins, COIN)}"] if coins > 0 else [f"pay {board.cost(-coins)}"] * (coins < 0)
    notes += [f"lantern: {gains_words(board.player['lantern'])}"] * (end == 0)
    if space < OUTSIDE_LEFT:
        gives = " and ".join(map(board.say, board.boxes_beside(space, colour)))
    elif space < THE_WELL:
        gives = f"courtier or {'gardener' if space == OUTSIDE_LEFT else 'warrior'}"
    else:
        gives = board.well_words() if space == THE_WELL else board.row_words(board.player, colour)
    target = f"the {COLOURS[colour]} domain row" if space == OWN_ROW else SPACE_NAMES[space]
    return f"take {ENDS[end]} {COLOURS[colour]} {value} to {target}{_aside(notes)}: {gives}"


def _aside(notes: list[str]) -> str:
    return f" ({'; '.join(notes)})" if notes else ""


def climb_words(board: Board, room: int, levels: int) -> str:
    floor, cost = 1 + (room >= 3) + (room == 5), board.cost(good=PEARL, amount=2 if levels == 1 else 5)
    if room == 5:
        places = board.pieces.daimyos[board.state["daimyo"]].fields
        free = " or ".join(board.say(places[place]) for place in members(7 & ~board.state["places"]))
        gives = f"lantern, then {free}" if free else "lantern"
        return f"climb from {LEVELS[floor - levels]} to floor 3 (pay {cost}): {gives}"
    card = board.pieces.cards[board.state["rooms"][room]]
    light = " or ".join(board.say(card.fields["boxes"][box]) for box in members(card.fields["light"]))
    gives = f"take {card.id} ({card.text})" if board.state["decks"][floor - 1] else light
    return f"climb from {LEVELS[floor - levels]} to {SPACE_NAMES[room]} (pay {cost}): {gives}"


def garden_words(board: Board, garden: int) -> str:
    card, name = board.garden(garden), garden_name(garden)
    if board.op.kind == Kind.GARDENS:
        return f"use {name}: {board.say(card['effect'])}"
    points = count_words(card["points"], VP)
    if board.op.kind == Kind.TIE:
        return f"put the rival's gardener on {name} ({points})"
    cost = board.cost(good=FOOD, amount=card["food"])
    return f"send a gardener to {name} (pay {cost}; worth {points}): {board.say(card['effect'])}"


def yes_or_no_words(board: Board, accepted: bool) -> str:
    op = board.op
    if op.kind == TIME:
        toll = count_words(TOLLS[board.player["space"]], SEAL)
        if accepted:
            return f"pay {toll} to pass the tree, with {count_words(op.arg, TIME)} to go"
        return f"stop before the tree and keep {toll}"
    if accepted:
        return f"pay {board.cost()} for {board.say(op._replace(price=0))}"
    return (
        f"lose {count_words(op.arg, SEAL)}"
        if op.kind == SEAL
        else f"skip {step_words(board.pieces.effects, op)}"
    )


def decision_words(board: Board, move: int) -> str:
    family, index = MEANINGS[move]
    op, pieces, state = board.op, board.pieces, board.state
    price = _aside([f"pay {board.cost()}"] if op.price else [])
    match family:
        case "die":
            return die_words(board, index)
        case "pick":
            return f"take {gains_words([PICKS[index].count(good) for good in range(3)])}"
        case "skip" | "pay":
            return yes_or_no_words(board, family == "pay")
        case "exchange":
            return f"exchange {'1 seal' if index == COIN else '2 seals'} for {count_words(1, index)}"
        case "order":
            first, second = (op.next, op.arg) if index else (op.arg, op.next)
            return f"resolve {board.say(first)} first, then {board.say(second)}"
        case "yard":
            cost = board.cost(good=IRON, amount=YARD_COSTS[index])
            return (
                f"send a warrior to the {YARD_COSTS[index]}-iron yard (pay {cost}): {board.yard_words(index)}"
            )
        case "garden":
            return garden_words(board, index)
        case "audience":
            return f"send a courtier to the gate (pay {board.cost(2)})"
        case "climb" | "leap":
            return climb_words(board, index, 1) if family == "climb" else climb_words(board, index + 3, 2)
        case "box":
            room, box = BOXES[index]
            gives = board.say(board.room_card(room)["boxes"][box])
            return f"use box {box + 1} of {SPACE_NAMES[room]}{price}: {gives}"
        case "place":
            gives = board.say(pieces.daimyos[state["daimyo"]].fields[index])
            return f"take the {PLACES[index]} daimyo place: {gives}"
        case "row":
            return f"use the {COLOURS[index]} domain row{price}: {board.row_words(board.player, index)}"
        case "pair":
            start, action = pieces.starts[state["offers"][index][0]], pieces.cards[state["offers"][index][1]]
            return f"take pair {index + 1}, {start.id} with {action.text}: {start.text}"
    card = pieces.cards[state["rooms"][index]]
    return f"discard {card.id} ({card.text}) from {SPACE_NAMES[index]} for the rival"


def decision_prompt(board: Board) -> str:
    op = board.op
    if op.kind == ANY:
        return f"{count_words(op.arg, ANY)} of your choice"
    if op.kind == SEAL:
        return f"an exchange that makes room for {count_words(op.arg, SEAL)}"
    if op.kind == TIME:
        return "whether to pay the toll at the tree"
    match op.kind:
        case Kind.DIE:
            return "a die and its space"
        case Kind.DRAFT:
            return "a pair of start cards"
        case Kind.BOTH:
            return f"the order of {step_words(board.pieces.effects, op)}"
        case Kind.GARDENS:
            return "the next garden of the garden step"
        case Kind.DISCARD:
            return f"the room on floor {op.arg + 1} that the rival's courtier enters"
        case Kind.TIE:
            return "the garden for the rival's gardener"
        case Kind.ACT:
            return f"the action: {board.say(op)}"
    return step_words(board.pieces.effects, op)
