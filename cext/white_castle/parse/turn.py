"""Works out whose turn it is in an entered position, and checks what is pending in that turn."""

from functools import lru_cache

from ...checks import Field
from ...errors import KibitzError, quoted
from ...packing import Fields, padded
from ...ruleset import counted
from ..cards.phrases import notation
from ..cards.vocabulary import COLOURS, PLACES, ROOMS, Effects, Op, tidy
from ..core.state import ANY, STACK, Kind, Stage
from ..position import bridge_dice, side_names
from ..position.pending import STEPS
from ..words import SPACE_NAMES, step_words
from .board import FLOORS, BoardReader, dice, side_words


@lru_cache(maxsize=8)
def _steps(effects: Effects) -> dict[str, Op]:
    """By a position's name for them, and by the words that the boards have for those of a player."""
    worded = {tidy(step_words(effects, op)): op for op in STEPS.values() if op.kind <= Kind.GARDENS}
    return worded | STEPS


def _read_step(effects: Effects, text: str) -> Op:
    if step := _steps(effects).get(tidy(text)):
        return step
    first, both, second = text.lower().replace(" and ", "&").partition("&")
    if both:
        return Op(Kind.BOTH, effects.find(notation(first)), 0, effects.find(notation(second)))
    return effects.parse(notation(first))


def read_pending(reader: BoardReader) -> list[Op]:
    pending, field = [], Field("pending", "an effect that is still to be resolved")
    for i, text in enumerate(reader.position.pending):
        try:
            if reader.is_short(field.at(i), text):
                pending.append(_read_step(reader.pieces.effects, text))
        except KibitzError as error:
            reader.refuse(field.at(i).path, f"{field.words} cannot be {quoted(text)}: {error}")
    return pending


def read_progress(reader: BoardReader, state: Fields, pending: list[Op]) -> None:
    position = reader.position
    _find_mover(reader, state, taken=_count_dice(reader, state))
    _read_offers(reader, state)
    _read_solo_deck(reader, state)
    _read_daimyo_places(reader, state, pending)
    rows = Field("rows-used", "a domain row that was used in this turn")
    state["rows_used"] = reader.some_of(rows, position.rows_used, COLOURS)
    cause = (
        "a domain row counts as used only in the middle of a turn, while an effect is still to be resolved"
    )
    reader.check(position.pending or not position.rows_used, rows.path, cause)
    reader.check(not position.redeals, "redeals", "the rooms are dealt again only in the set-up")
    _check_rooms(reader, state, pending)
    if pending:
        _check_pending(reader, state, pending)
    state["depth"] = len(pending)
    state["stack"] = [op._asdict() for op in padded(pending[::-1], STACK, Op(0))]


def _count_dice(reader: BoardReader, state: Fields) -> int:
    """How many dice have been taken in this round."""
    sides, stage = reader.pieces.sides, state["stage"]
    counts = [sum(map(bool, bridge_dice(bridge))) for bridge in state["bridges"]]
    taken, left = 3 * (sides + 1) - sum(counts), f"the bridges hold {dice(sum(counts))}"
    if stage == Stage.ROLLING:
        state["step"], taken = sum(map(bool, counts)), 0
        fits = counts == padded([sides + 1] * state["step"], 3, 0) and not counts[2]
        reader.check(fits, "stage", "the dice are rolled a whole bridge at a time: coral, black, then white")
        reader.check(state["round"], "stage", "the first roll belongs to the set-up")
    elif stage == Stage.DRAFTING:
        reader.check(
            not taken and not state["round"], "stage", "the start draft comes before any die is taken"
        )
    elif stage == Stage.TURNS:
        reader.check(taken <= 3 * sides, "coral.dice", f"{left}, but at least 3 stay there")
    else:
        reader.check(taken == 3 * sides, "stage", f"{left}, but a round ends with 3")
        reader.check(
            stage != Stage.OVER or state["round"] == 2, "stage", "the game is over only after round 3"
        )
    lying = sum(map(bool, (die for space in state["dice"] for die in space)))
    for place, side in enumerate(state["order"][:sides]):
        player, own = state["players"][side], (taken + sides - 1 - place) // sides
        player["placed"] = 3 * state["round"] + own
        on_domain, name = player["rows"].bit_count(), side_names(reader.pieces.players)[side]
        cause = f"{name}'s domain holds {dice(on_domain)}, but {name} has taken {own} in this round"
        reader.check(on_domain <= own, f"{name}.dice", cause)
        lying += on_domain
    reader.check(lying <= taken, "", f"the board holds {dice(lying)}, but the bridges lack {dice(taken)}")
    return taken


def _find_mover(reader: BoardReader, state: Fields, taken: int) -> None:
    position, players, sides, stage = (
        reader.position,
        reader.pieces.players,
        reader.pieces.sides,
        state["stage"],
    )
    names, begun = side_names(players), bool(position.pending)
    named = (
        reader.word(Field("mover", "the player to move"), position.mover, names) if position.mover else None
    )
    if stage == Stage.DRAFTING:
        has_card = [bool(player["card"]) for player in state["players"][:players]]
        state["step"] = sum(has_card) - begun
        fits = has_card == sorted(has_card) and 0 <= state["step"] < players
        reader.check(fits, "stage", "the start draft goes in reverse turn order, until everyone has a card")
        state["mover"] = players - 1 - state["step"] if fits else 0
    elif stage == Stage.TURNS:
        state["step"] = taken - begun
        reader.check(
            state["step"] >= 0, "pending", "an effect is still to be resolved, but no die has been taken"
        )
        due = "over" if state["round"] == 2 else "gardens"
        cause = f"with 3 dice left the round's turns are over, so the stage of the game must be '{due}'"
        reader.check(state["step"] != 3 * sides, "stage", cause)
        state["mover"] = state["order"][state["step"] % sides]
    elif stage == Stage.GARDENING:
        state["mover"] = state["order"][0] if named is None else named
        state["step"] = state["order"].index(state["mover"])
    else:
        when = "once the game is over" if stage == Stage.OVER else "while the dice are rolled"
        reader.check(
            not begun and named is None, "pending" if begun else "mover", f"it is nobody's turn {when}"
        )
        return
    if named not in (None, state["mover"]):
        due, other = side_words(names[state["mover"]]), side_words(names[named])
        reader.refuse("mover", f"it is the turn of {due}, and not of {other}")


def _read_offers(reader: BoardReader, state: Fields) -> None:
    pieces, offers = reader.pieces, reader.position.offers
    if state["stage"] != Stage.DRAFTING:
        reader.check(not offers, "offers", "pairs of start cards lie out only in the start draft")
        return
    pairs, known = 1 if pieces.players == 1 else pieces.players + 1, len(reader.causes)
    for i, offer in enumerate(offers[:pairs]):
        if offer.strip().lower() != "taken":
            start, action = reader.start_pair(i)
            state["offers"][i] = [reader.start_card(i, start), reader.action_card(i, action)]
    starts, actions = (
        [(f"offers.{i}", pair[kind]) for i, pair in enumerate(state["offers"])] for kind in (0, 1)
    )
    held = [(f"p{i + 1}.card", player["card"]) for i, player in enumerate(state["players"]) if player["card"]]
    if len(reader.causes) == known:
        fits = len(offers) <= pairs and sum(bool(start) for _, start in starts) == pairs - len(held)
        cause = f"{counted(pairs - len(held), 'pair')} of start cards must be left, of {pairs} in all"
        reader.check(fits, "offers", cause)
    reader.once(starts, pieces.starts)
    reader.once([*actions, *held], pieces.cards)


def _read_solo_deck(reader: BoardReader, state: Fields) -> None:
    position, pieces, field = reader.position, reader.pieces, Field("solo-deck", "a card of the solo deck")
    if pieces.players > 1:
        reader.check(
            not position.solo_deck and not position.solo_turned,
            field.path,
            "only a solo game has a solo deck",
        )
        return
    deck = [
        0 if text.strip() == "?" else reader.piece(field.at(i), text, pieces.solo, "solo")
        for i, text in enumerate(position.solo_deck)
    ]
    reader.once([(field.at(i).path, card) for i, card in enumerate(deck)], pieces.solo)
    if reader.check(len(deck) <= 9, field.path, f"the solo deck has 9 cards, and not {len(deck)}"):
        state["solo"] = padded(deck, 9, 0)
    field = Field("solo-turned", "the number of solo cards that the rival has turned over")
    turned = state["turned"] = reader.number(field, position.solo_turned, 0, 7)
    if not turned:
        return
    searching = state["stage"] == Stage.TURNS and state["mover"] == 1 and not position.pending
    cause = "solo cards lie turned over only while the rival looks for its die, and each must be entered"
    if reader.check(searching and all(state["solo"][: turned + 1]), field.path, cause):
        for card in (pieces.solo[card] for card in state["solo"][1 : turned + 1]):
            bridge = state["bridges"][card.fields["colour"]]
            die = [*bridge["ends"], bridge["middle"][0]][card.fields["position"]]
            reader.check(
                not die, field.path, f"the rival cannot have passed the {card.text}: that die is there"
            )


def _read_daimyo_places(reader: BoardReader, state: Fields, pending: list[Op]) -> None:
    """WC-31. Only while a place is free does the position have to say which are taken."""
    field, given = Field("daimyo-taken", "an occupied place on the daimyo card"), reader.position.daimyo_taken
    arrived = sum(player["courtiers"][3] for player in state["players"])
    due = min(3, arrived - sum(op.kind == Kind.DAIMYO for op in pending))
    state["places"] = reader.some_of(field, given or list(PLACES) * (due == 3), PLACES)
    cause = (
        f"with {counted(arrived, 'courtier')} on floor 3, {max(0, due)} of the daimyo card's places must be"
    )
    reader.check(state["places"].bit_count() == due, field.path, f"{cause} marked as occupied")


def _check_rooms(reader: BoardReader, state: Fields, pending: list[Op]) -> None:
    """A room is empty only until its refill, and until then nothing but its light box is resolved."""
    effects = reader.pieces.effects
    for depth, op in enumerate(pending):
        if op.kind in (Kind.ARRIVE, Kind.DISCARD, Kind.TIE):
            cause = "a courtier's arrival, or a choice for the rival, must be the next effect to be resolved"
            reader.check(depth == 0, f"pending.{depth}", cause)
        if op.kind != Kind.REFILL:
            continue
        path, name, floor = f"{ROOMS[op.arg]}.card", SPACE_NAMES[op.arg], op.arg >= 3
        reader.check(not state["rooms"][op.arg], path, f"{name} is to get a new card, but has one")
        reader.check(state["decks"][floor], path, f"{name} is to get a new card, but its deck is empty")
        if pending[:depth] == [Op(Kind.ARRIVE, op.arg)]:
            card = reader.pieces.cards[state["players"][state["mover"]]["card"]]
            cause = f"the card from {name} must lie on the domain of the player to move"
            reader.check(card.kind == FLOORS[floor], "pending", cause)
        else:
            cause = "only gains can come before a room gets its new card"
            reader.check(all(map(effects.is_plain, pending[:depth])), "pending", cause)


def _check_pending(reader: BoardReader, state: Fields, pending: list[Op]) -> None:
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
    reader.check(
        fits, "pending", "one of the effects that are still to be resolved cannot be part of this turn"
    )
    cause = f"{len(pending)} effects are still to be resolved, but this turn can have {most}"
    reader.check(len(pending) <= most, "pending", cause)
