"""A position as people write it, and how a state becomes one."""

# ruff: noqa: RUF012 (msgspec copies an empty default for each instance)
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, field

from ..packing import Fields
from ..ruleset import Table, about, seat_name
from .cards.deck import cards_in
from .core.state import (
    BURIED,
    DISCARDED,
    EMPTY,
    HUTCH,
    KNOWN,
    LAST_ROUND,
    MARK,
    MAX_CARDS,
    POOL,
    Action,
    Step,
)

UNKNOWN = "?"
STEPS = {step: step.name.lower().replace("_", "-") for step in Step}
ACTIONS = {
    Action.NO_ACTION: "none",
    Action.RESTOCKING: "restock",
    Action.PLAYING: "play",
    Action.TRADED: "trade",
    Action.GROWING: "growth",
}
Names = Annotated[list[str], Meta(max_length=200)]
Amount = Annotated[int, Meta(ge=0, le=40_000)]
Few = Annotated[int, Meta(ge=0, le=MAX_CARDS)]


class Player(Table):
    row1: Annotated[
        Names, about('The farm\'s top row, from the left: cards, "hutch", or "." for a gap.')
    ] = []
    row2: Annotated[Names, about("Its second row.")] = []
    row3: Annotated[Names, about("Its third row.")] = []
    hay: Annotated[Amount, about("Hay in the stock.")] = 0
    carrots: Annotated[Amount, about("Carrots in the stock.")] = 0
    pellets: Annotated[Amount, about("Pellets in the stock.")] = 0
    hand: Annotated[
        Names | None, about('The hand, with "?" for a card you do not know. Left out: four "?".')
    ] = None
    reserve: Annotated[Names, about("The face-up reserve.")] = []
    stored: Annotated[dict[str, str], about('Resources stored on cards, such as R11 = "CC".')] = {}
    seen: Annotated[Names | None, about("Optional: hand cards that all saw come from the market.")] = None
    hutches: Annotated[Names | None, about('Optional: the cards, or "?", of its hutches from the hand.')] = (
        None
    )
    masked: Annotated[bool | None, about('Bookkeeping: true if the hand is another\'s but has no "?".')] = (
        None
    )
    slots: Annotated[Names | None, about("Bookkeeping: what all know of its cards, oldest first.")] = None


class Turn(Table):
    step: Annotated[str, about("What is being decided or revealed, such as discard, card or refill.")]
    action: Annotated[str | None, about("restock, play, trade (once a rabbit is traded) or growth.")] = None
    then: Annotated[str | None, about("The step after the goods due: reserve, swap or limit.")] = None
    moved: Annotated[Few, about("Cards placed or reserved in this turn.")] = 0
    chosen: Annotated[str | None, about('The card, or "hutch", being placed, paid for or stored on.')] = None
    from_deck: Annotated[Few, about("Cards due from the deck.")] = 0
    draws: Annotated[Few, about("Cards due from the deck or the market.")] = 0
    gains: Annotated[int, Meta(ge=0, le=1000), about("Resources of the mover's choice that are due.")] = 0
    offers: Annotated[Names, about("Farm cards that may still exchange, or store, in this turn.")] = []
    second_offers: Annotated[Names | None, about("Cards with two exchanges that offer the second.")] = None
    choices: Annotated[Names | None, about("Farm cards whose choice of effect is still to be made.")] = None
    floor: Annotated[Few, about("Bookkeeping: keeps the choices of a step in ascending order.")] = 0


class Position(Table):
    mover: Annotated[str, about("Whose turn it is: p1 to p4.")] = "p1"
    round: Annotated[
        Annotated[int, Meta(ge=1, le=LAST_ROUND)] | None, about("Optional: the round, from 1.")
    ] = None
    market: Annotated[Names, about('The face-up cards: ids, or words such as "white female 1vp H".')] = []
    discards: Annotated[Names, about("The discard pile. Cards that you leave out count as unseen.")] = []
    deck: Annotated[Few | None, about("Need not be typed: the deck's size follows from the rest.")] = None
    open_hutches: Annotated[Names | None, about("Optional: the cards of hutches built from a reserve.")] = (
        None
    )
    shuffles: Annotated[
        Annotated[int, Meta(ge=0, le=65_535)] | None, about("Bookkeeping: reshuffles so far, for a seed.")
    ] = None
    deck_pool: Annotated[Few | None, about("Bookkeeping: the deck's pool, after a reshuffle.")] = None
    pools: Annotated[
        dict[str, Few] | None, about("Bookkeeping: the pools, from 0, of held cards older than the deck.")
    ] = None
    turn: Annotated[Turn | None, about("Only in the middle of a turn; leave it out at a turn's start.")] = (
        None
    )
    p1: Annotated[Player, about("The first player.")] = field(default_factory=Player)
    p2: Annotated[Player, about("The second player.")] = field(default_factory=Player)
    p3: Annotated[Player | None, about("The third player.")] = None
    p4: Annotated[Player | None, about("The fourth player.")] = None


def is_mark(entry: int) -> bool:
    return MARK <= entry < POOL


def slots_of(game: Fields, index: int) -> list[int]:
    lengths = [seat["hand_size"] + 2 * seat["secrets"] for seat in game["seats"][: index + 1]]
    slots: list[int] = game["slots"][sum(lengths[:-1]) : sum(lengths)]
    return slots


def plain_slots(hutches: Sequence[int], hand: Sequence[int], tags: Sequence[int], newest: int) -> list[int]:
    """The slots if no more is known: every hutch is older than the hand. A masked card is EMPTY."""

    def slot(card: int) -> int:
        return POOL + newest if card == EMPTY else card if tags[card] == KNOWN else POOL + tags[card]

    return [entry for card in hutches for entry in (slot(card), MARK + card)] + sorted(map(slot, hand))


def _player(game: Fields, index: int, names: Sequence[str]) -> Player:
    seat, slots, masked = game["seats"][index], slots_of(game, index), bool(game["masked"] >> index & 1)
    hutches = [entry - MARK for entry in slots if is_mark(entry)]
    hand = cards_in(seat["hand"])
    if masked:
        newer = slots[max((at + 1 for at, entry in enumerate(slots) if is_mark(entry)), default=0) :]
        hand = [entry for entry in newer if entry < MARK]
        hand += [EMPTY] * (seat["hand_size"] - len(hand))
    cells = seat["cells"][:9]
    width = max((cell % 3 + 1 for cell, card in enumerate(cells) if card != EMPTY), default=0)
    rows = [
        ["." if card == EMPTY else names[card] for card in cells[first : first + width]]
        if seat["occupied"] >> first
        else []
        for first in (0, 3, 6)
    ]
    words = [
        "hutch" if is_mark(each) else names[each] if each < MARK else f"?{each - POOL}" for each in slots
    ]
    return Player(
        row1=rows[0],
        row2=rows[1],
        row3=rows[2],
        hay=seat["stock"][0],
        carrots=seat["stock"][1],
        pellets=seat["stock"][2],
        hand=[names[card] for card in hand],
        reserve=[names[card] for card in cards_in(seat["reserve"])],
        stored={
            names[card]: "H" * held[0] + "C" * held[1] + "P" * held[2]
            for card, held in zip(cells, seat["stored"], strict=True)
            if any(held)
        },
        seen=None if masked else [names[entry] for entry in slots if entry < MARK] or None,
        hutches=[names[card] for card in hutches] or None,
        masked=(masked and EMPTY not in hand) or None,
        slots=None if slots == plain_slots(hutches, hand, game["tags"], game["newest"]) else words,
    )


def _turn(game: Fields, names: Sequence[str]) -> Turn:
    cells = game["seats"][game["mover"]]["cells"]

    def cards_at(field: str) -> list[str]:
        return [names[card] for cell, card in enumerate(cells) if game[field] >> cell & 1]

    return Turn(
        step=STEPS[game["step"]],
        action=ACTIONS[game["action"]] if game["action"] else None,
        then=STEPS[game["then"]] if game["then"] else None,
        chosen=None if game["chosen"] == EMPTY else names[game["chosen"]],
        offers=cards_at("offers"),
        second_offers=cards_at("second_offers") or None,
        choices=cards_at("choices") or None,
        **{name: game[name] for name in ("moved", "from_deck", "draws", "gains", "floor")},
    )


def write_position(game: Fields, players: int, ids: Sequence[str]) -> Position:
    names = [*ids, *[""] * (HUTCH - len(ids)), "hutch", UNKNOWN]
    tags = dict(zip(ids, game["tags"], strict=False))
    older = {name: tag for name, tag in tags.items() if tag < game["newest"]}
    position = Position(
        mover=seat_name(game["mover"]),
        round=game["round"],
        market=[names[card] for card in cards_in(game["market"])],
        discards=[name for name, tag in tags.items() if tag == DISCARDED],
        deck=game["deck_size"],
        open_hutches=[name for name, tag in tags.items() if tag == BURIED] or None,
        shuffles=game["shuffles"] or None,
        deck_pool=game["newest"] or None,
        pools=older or None,
        turn=None if game["step"] == Step.ACTION else _turn(game, names),
    )
    for index in range(players):
        setattr(position, seat_name(index), _player(game, index, names))
    return position
