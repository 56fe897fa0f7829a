"""Works out whose turn it is in an entered position, and checks what is pending in that turn."""

from ...errors import KibitzError, quoted
from ...packing import Fields, padded
from ..cards.vocabulary import COLOURS, ROOMS, Op
from ..core.state import ANY, STACK, Kind, Stage
from ..position import STAGE_NAMES, Position, bridge_dice, side_names
from ..position.pending import read_step
from .lookup import Reader


def read_progress(reader: Reader, position: Position, state: Fields) -> None:
    pending = []
    for text in position.pending:
        try:
            pending.append(read_step(reader.pieces.effects, text))
        except KibitzError as error:
            reader.causes.append(f"pending cannot hold {quoted(text)}: {error}")
    taken = _count_dice(reader, state)
    _find_mover(reader, position, state, taken)
    _read_offers(reader, position, state)
    _read_solo_deck(reader, position, state)
    _check_daimyo(reader, state, pending)
    state["rows_used"] = reader.some_of("rows-used", position.rows_used, COLOURS)
    reader.check(position.pending or not position.rows_used, "rows-used needs a turn with pending effects")
    reader.check(not position.redeals, "redeals belongs to the set-up")
    _check_rooms(reader, state, pending)
    if pending:
        _check_pending(reader, state, pending)
    state["depth"] = len(pending)
    state["stack"] = [op._asdict() for op in padded(pending[::-1], STACK, Op(0))]


def _count_dice(reader: Reader, state: Fields) -> int:
    """How many dice have been taken in this round."""
    sides, stage = reader.pieces.sides, state["stage"]
    counts = [sum(map(bool, bridge_dice(bridge))) for bridge in state["bridges"]]
    taken = 3 * (sides + 1) - sum(counts)
    if stage == Stage.ROLLING:
        state["step"], taken = sum(map(bool, counts)), 0
        rolled = padded([sides + 1] * state["step"], 3, 0)
        reader.check(counts == rolled and not counts[2], "the bridges are rolled whole: coral, black, white")
        reader.check(state["round"], "the first roll belongs to the set-up")
    elif stage == Stage.DRAFTING:
        reader.check(not taken and not state["round"], "the draft comes before the first die is taken")
    elif stage == Stage.TURNS:
        reader.check(taken <= 3 * sides, f"{sum(counts)} dice are on the bridges, but at least 3 stay there")
    else:
        reader.check(taken == 3 * sides, f"{sum(counts)} dice are on the bridges, but a round ends with 3")
        reader.check(stage != Stage.OVER or state["round"] == 2, "the game is over only after round 3")
    lying = sum(map(bool, (die for space in state["dice"] for die in space)))
    for place, side in enumerate(state["order"][:sides]):
        player, own = state["players"][side], (taken + sides - 1 - place) // sides
        player["placed"] = 3 * state["round"] + own
        on_domain, name = player["rows"].bit_count(), side_names(reader.pieces.players)[side]
        reader.check(on_domain <= own, f"{name} has {on_domain} dice on its domain, but has taken {own}")
        lying += on_domain
    reader.check(lying <= taken, f"{lying} dice lie on the board, but {taken} have left the bridges")
    return taken


def _find_mover(reader: Reader, position: Position, state: Fields, taken: int) -> None:
    players, sides, stage = reader.pieces.players, reader.pieces.sides, state["stage"]
    names, begun = side_names(players), bool(position.pending)
    named = reader.word("mover", position.mover, names) if position.mover else None
    if stage == Stage.DRAFTING:
        has_card = [bool(player["card"]) for player in state["players"][:players]]
        state["step"] = sum(has_card) - begun
        fits = has_card == sorted(has_card) and 0 <= state["step"] < players
        reader.check(fits, "the draft goes in reverse turn order, until everyone has a card")
        state["mover"] = players - 1 - state["step"] if fits else 0
    elif stage == Stage.TURNS:
        state["step"] = taken - begun
        reader.check(state["step"] >= 0, "effects are pending, but no die has been taken")
        reader.check(
            state["step"] != 3 * sides, 'with 3 dice left the turns are over: write stage = "gardens"'
        )
        state["mover"] = state["order"][state["step"] % sides]
    elif stage == Stage.GARDENING:
        state["mover"] = state["order"][0] if named is None else named
        state["step"] = state["order"].index(state["mover"])
    else:
        reader.check(not begun and named is None, f"nobody has a turn in the stage {STAGE_NAMES[stage]}")
        return
    due = names[state["mover"]]
    reader.check(
        named in (None, state["mover"]), f"mover is {quoted(position.mover)}, but it is the turn of {due}"
    )


def _read_offers(reader: Reader, position: Position, state: Fields) -> None:
    pieces = reader.pieces
    if state["stage"] != Stage.DRAFTING:
        reader.check(not position.offers, "offers belong to the draft")
        return
    pairs = 1 if pieces.players == 1 else pieces.players + 1
    for i, offer in enumerate(position.offers[:pairs]):
        if offer.strip().lower() != "taken":
            start, _, action = offer.rpartition("+")
            state["offers"][i] = [
                reader.piece("offers", start, pieces.starts, "start"),
                reader.piece("offers", action, pieces.cards, "action"),
            ]
    starts, actions = zip(*state["offers"], strict=True)
    cards = [player["card"] for player in state["players"] if player["card"]]
    reader.once(starts, pieces.starts)
    reader.once([*actions, *cards], pieces.cards)
    left = pairs - len(cards)
    reader.check(
        len(position.offers) <= pairs and sum(map(bool, starts)) == left, f"offers needs {left} pairs"
    )


def _read_solo_deck(reader: Reader, position: Position, state: Fields) -> None:
    pieces = reader.pieces
    if pieces.players > 1:
        reader.check(not position.solo_deck and not position.solo_turned, "only a solo game has a solo deck")
        return
    deck = [
        0 if text == "?" else reader.piece("solo-deck", text, pieces.solo, "solo")
        for text in position.solo_deck
    ]
    reader.once(deck, pieces.solo)
    if reader.check(len(deck) <= 9, "solo-deck has more than 9 cards"):
        state["solo"] = padded(deck, 9, 0)
    turned = state["turned"] = reader.number("solo-turned", position.solo_turned, 0, 7)
    if not turned:
        return
    searching = state["stage"] == Stage.TURNS and state["mover"] == 1 and not position.pending
    if reader.check(searching and all(state["solo"][: turned + 1]), "solo-turned needs the rival's search"):
        for card in (pieces.solo[card] for card in state["solo"][1 : turned + 1]):
            bridge = state["bridges"][card.fields["colour"]]
            die = [*bridge["ends"], bridge["middle"][0]][card.fields["position"]]
            reader.check(not die, f"the rival has passed {card.id}, whose die is there")


def _check_daimyo(reader: Reader, state: Fields, pending: list[Op]) -> None:
    arrived = sum(player["courtiers"][3] for player in state["players"])
    due = min(3, arrived - sum(op.kind == Kind.DAIMYO for op in pending))
    cause = f"daimyo-taken must name {max(0, due)} of its places, with {arrived} on floor 3"
    reader.check(state["places"].bit_count() == due, cause)


def _check_rooms(reader: Reader, state: Fields, pending: list[Op]) -> None:
    """A room is empty only until its refill, and until then nothing but its light box is resolved."""
    effects = reader.pieces.effects
    for depth, op in enumerate(pending):
        if op.kind in (Kind.ARRIVE, Kind.DISCARD, Kind.TIE):
            reader.check(depth == 0, "an arrival, a discard or a tie can only be the first pending effect")
        if op.kind != Kind.REFILL:
            continue
        name, floor = ROOMS[op.arg], op.arg >= 3
        reader.check(not state["rooms"][op.arg], f"{name} is to be refilled, but has a card")
        reader.check(state["decks"][floor], f"{name} is to be refilled from an empty deck")
        if pending[:depth] == [Op(Kind.ARRIVE, op.arg)]:
            card = reader.pieces.cards[state["players"][state["mover"]]["card"]]
            reader.check(card.kind == ("steward", "diplomat")[floor], f"the mover lacks the card from {name}")
        else:
            reader.check(all(map(effects.is_plain, pending[:depth])), "only gains can come before a refill")


def _check_pending(reader: Reader, state: Fields, pending: list[Op]) -> None:
    player, first = state["players"][state["mover"]], pending[0]
    if state["mover"] >= reader.pieces.players:
        actions = pending[first.kind in (Kind.DISCARD, Kind.TIE, Kind.REFILL) :]
        fits = state["stage"] == Stage.TURNS and all(
            Kind.RIVAL_COIN <= op.kind < Kind.RIVAL_CASH for op in actions
        )
        if first.kind == Kind.TIE:
            fits = fits and player["home"][1] and not first.arg & player["gardens"]
        most = 4
    elif state["stage"] == Stage.DRAFTING:
        fits, most = all(op.kind <= ANY and not op.next for op in pending), 3
    else:
        last = pending[-1]
        in_step = (
            state["stage"] == Stage.GARDENING
            and last.kind == Kind.GARDENS
            and not last.arg & ~player["gardens"]
        )
        fits = all(op.kind <= Kind.REFILL for op in pending[: len(pending) - in_step])
        most = 7 + player["warriors"][0] + state["places"].bit_count()
    reader.check(fits, "pending holds an effect that cannot be part of this turn")
    reader.check(len(pending) <= most, f"{len(pending)} effects are pending, but this turn can have {most}")
