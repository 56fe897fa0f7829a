"""Chance events in plain words. Those of the rival's turn read, in a row, as an account of it."""

from ...packing import Fields, members
from ..cards.vocabulary import COLOURS, PLACES, RIVAL_WORDS, count_words
from ..core.state import (
    COIN,
    PRINTED_VALUES,
    SET_DICE,
    SET_TILES,
    THE_WELL,
    TIME,
    VP,
    YARD_COSTS,
    Kind,
    Stage,
)
from ..tokens import TILE_PATTERNS
from . import LEVELS, SPACE_NAMES, Board, garden_name

SETUP_PROMPTS = (
    *(f"the card in {room}" for room in SPACE_NAMES[:5]),
    "the daimyo card",
    *(f"the die tiles of {room}, from the top" for room in SPACE_NAMES[:5]),
    *(f"the reward of the {which} well tile" for which in ("first", "second")),
    *map(garden_name, range(6)),
    *(
        f"the {side} tile of the {cost}-iron yard"
        for side, cost in zip(("blue", "gold") * 2, (5, 5, 3, 1), strict=True)
    ),
    *(f"the {colour} dice, lowest first" for colour in COLOURS),
    *(f"the {kind} card of start pair {pair}" for pair in range(1, 6) for kind in ("resource", "action")),
)


def event_prompt(board: Board) -> str:
    if board.stage in (Stage.SETUP, Stage.ROLLING):
        return str(SETUP_PROMPTS[board.state["step"] + SET_DICE * (board.stage == Stage.ROLLING)])
    if board.op.kind == Kind.REFILL:
        return f"the new card in {SPACE_NAMES[board.op.arg]}"
    if board.op.kind in (Kind.SHUFFLE, Kind.SEARCH):
        return f"the {'top' if board.op.kind == Kind.SHUFFLE else 'next'} card of {deck_name(board)}"
    return "the rival's end of the round" if board.op.kind == Kind.RIVAL_CASH else "the rival's next action"


def deck_name(board: Board) -> str:
    return "the stand-in solo deck" if board.pieces.source.solo_is_stand_in else "the solo deck"


def event_words(board: Board, family: str, number: int) -> str:
    pieces, place = board.pieces, event_prompt(board)
    if family == "roll":
        return f"roll {place.split()[1]} {', '.join(map(str, pieces.rolls[number]))}"
    if family == "tiles":
        colours = ", ".join(COLOURS[colour] for colour in TILE_PATTERNS[number])
        return f"lay {colours} in {SPACE_NAMES[board.state['step'] - SET_TILES]}"
    if family == "well":
        return f"lay {pieces.rewards[number].text} at the well"
    if family == "solo":
        return search_words(board, number)
    among = {"card": pieces.cards, "daimyo": pieces.daimyos, "garden": pieces.gardens, "face": pieces.faces}
    piece = among.get(family, pieces.starts)[number]
    return f"deal {piece.id} ({piece.text}) as {place}"


def search_words(board: Board, number: int) -> str:
    card, state = board.pieces.solo[number], board.state
    if board.op.kind == Kind.SHUFFLE:
        return f"show {card.id} ({card.text}) on top of {deck_name(board)}"
    turned = board.pieces.solo[state["solo"][state["turned"]]]
    start = f"turn {turned.id} of {deck_name(board)} over; {card.id} names the {card.text.split(' to ')[0]}"
    bridge = state["bridges"][card.fields["colour"]]
    value = [*bridge["ends"], bridge["middle"][0]][card.fields["position"]]
    if not value:
        return f"{start}, which is gone"
    named = card.fields["space"]
    space = THE_WELL if board.is_full(named) else named
    coins = value - PRINTED_VALUES[space]
    detour = f", as {SPACE_NAMES[named]} is taken" if space != named else ""
    gain = f", and gains {count_words(coins, COIN)}" if coins > 0 else ""
    return f"{start}: the rival takes that {value} to {SPACE_NAMES[space]}{detour}{gain}"


def rival_words(board: Board, after: Fields) -> str:
    """The rival's next action, told from the fields just after it."""
    op, old, new = board.op, board.player, after["players"][1]
    points = count_words(new["points"] - old["points"], VP)
    if op.kind == Kind.RIVAL_CASH:
        coins = count_words(old["purse"]["coins"] - new["purse"]["coins"], COIN)
        gardeners = " and its gardeners on active gardens" if after["round"] < 2 and old["gardens"] else ""
        return f"give the rival {points} for {coins} handed in{gardeners}"
    if op.kind == Kind.RIVAL_VP:
        return f"give the rival {points}"
    if new["points"] != old["points"]:
        return f"give the rival {points}, as it cannot {rival_task(op.kind, op.arg)}"
    if op.kind == Kind.RIVAL_COIN:
        return f"give the rival {count_words(op.arg, COIN)}"
    if op.kind == Kind.RIVAL_TIME:
        return f"move the rival's marker to space {new['space']}"
    if op.kind == Kind.RIVAL_GATE:
        return "send a courtier of the rival to the gate"
    if op.kind == Kind.RIVAL_YARD:
        return f"send a warrior of the rival to the {YARD_COSTS[op.arg]}-iron yard"
    if op.kind == Kind.RIVAL_UP:
        level = next(level for level, count in enumerate(old["courtiers"]) if count)
        places = [f", {PLACES[place]} place" for place in members(after["places"] ^ board.state["places"])]
        return (
            f"raise a courtier of the rival from {LEVELS[level]} to {LEVELS[level + op.arg]}{''.join(places)}"
        )
    gardens = [garden_name(garden) for garden in members(new["gardens"] ^ old["gardens"])]
    return f"send a gardener of the rival to {gardens[0] if gardens else 'one of the gardens that tie'}"


def rival_task(kind: int, amount: int) -> str:
    tasks: dict[int, str] = {
        Kind.RIVAL_TIME: "move on the track",
        Kind.RIVAL_GATE: "send a courtier",
        Kind.RIVAL_UP: f"climb {amount} level{'s' * (amount > 1)}",
        Kind.RIVAL_YARD: "send a warrior",
        Kind.RIVAL_GARDEN: "send a gardener",
    }
    return tasks[kind]


def rival_action(kind: int, amount: int) -> str:
    """One action of a solo card, as it is printed."""
    if kind == Kind.RIVAL_YARD:
        return f"send a warrior to the {YARD_COSTS[amount]}-iron yard"
    if kind == Kind.RIVAL_GARDEN:
        which = {RIVAL_WORDS["garden:plant"].arg: "a plant", RIVAL_WORDS["garden:stone"].arg: "a stone"}
        return f"send a gardener to {which.get(amount, 'any')} garden"
    gains: dict[int, int] = {Kind.RIVAL_COIN: COIN, Kind.RIVAL_VP: VP, Kind.RIVAL_TIME: TIME}
    return f"gain {count_words(amount, gains[kind])}" if kind in gains else rival_task(kind, amount)
