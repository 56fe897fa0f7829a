"""Moves, questions and refusals in plain words."""

from ..core import HIDDEN
from ..ruleset import counted, seat_name
from .cards.deck import Deck, cards_in
from .cards.phrases import (
    abilities_at,
    ability_text,
    amount,
    card_name,
    card_text,
    goods_text,
    listed,
    rule_text,
)
from .cards.vocabulary import GOODS, Form
from .core.core import ConeyCore
from .core.state import DISCARDED, EMPTY, HAND_SIZE, HUTCH, M_CARD, M_SPOT, SPOTS, Step
from .tokens import KEYWORDS

ACTIONS = {
    "restock": "restock cards and 2 resources",
    "play": "play cards",
    "trade": "trade rabbits, then play",
    "deck": "draw from the deck",
    "hutch": "build a hutch for 2 resources",
}
DONE = {
    Step.DISCARD: "keep the hand",
    Step.RESERVE: "reserve nothing more",
    Step.TRADE: "trade no more",
    Step.CARD: "place nothing more",
    Step.SWAP: "exchange nothing more",
}
SIDES = {(-1, 0): "below", (0, -1): "right of", (0, 1): "left of", (1, 0): "above"}
Place = tuple[int, int]


class Narrator:
    """Speaks about one state."""

    def __init__(self, core: ConeyCore, deck: Deck, data: bytes) -> None:
        self.core, self.deck, self.data = core, deck, data
        self.game = core.unpack(data)
        self.step, self.seat = Step(self.game["step"]), self.game["seats"][self.game["mover"]]
        self.mover = seat_name(self.game["mover"])
        cells = enumerate(self.seat["cells"])
        self.farm = {(cell // 3 + 1, cell % 3 + 1): card for cell, card in cells if card != EMPTY}

    def name(self, card: int) -> str:
        return "the hutch" if card == HUTCH else self.deck.ids[card]

    def neighbours(self, place: Place) -> dict[Place, int]:
        beside = ((place[0] + down, place[1] + right) for down, right in SIDES)
        return {other: self.farm[other] for other in beside if other in self.farm}

    def exchange(self, index: int) -> Form:
        """The one that the card offers now."""
        card, cell = self.deck.cards[index], self.seat["cells"].index(index)
        is_second = card.ability.name != "swap" or self.game["second_offers"] >> cell & 1
        return card.second if is_second else card.ability

    def prompt(self) -> str:
        game, step = self.game, self.step
        if game["chosen"] != EMPTY:
            chosen = self.name(game["chosen"])
            return {
                Step.CELL: f"the cell for {chosen}",
                Step.PAY: f"the payment for {chosen}",
                Step.PAY_SWAP: f"the payment for the exchange of {chosen}",
                Step.CHOICE: f"one of the two effects of {chosen}",
                Step.STORE: f"a resource to store on {chosen}",
            }[step]
        excess = self.seat["hand_size"] - HAND_SIZE
        return {
            Step.ACTION: "the action of the turn",
            Step.DISCARD: "a card to discard before drawing",
            Step.DRAW: f"a card from the deck or the market, with {game['draws']} to draw",
            Step.RESERVE: "a card to reserve",
            Step.GAIN: f"{amount(game['gains'], 'A')} to gain",
            Step.TRADE: "a rabbit to trade",
            Step.CARD: "a second rabbit to place" if game["moved"] else "a card to place",
            Step.HUTCH_CARD: "the card that becomes the hutch",
            Step.SWAP: "an exchange to make",
            Step.LIMIT: f"{counted(excess, 'card')} to discard, down to {HAND_SIZE}",
            Step.DEAL: f"card {self.seat['hand_size'] + 1} of the hand of {self.mover}",
            Step.DRAWING: f"the card that {self.mover} draws",
            Step.REFILL: "a new card for the market",
            Step.OVER: "the game is over",
        }[step]

    def describe(self, move: int) -> str:
        if self.step >= Step.DEAL:
            card = "a card" if move == HIDDEN else card_text(self.deck.cards[move])
            texts = {Step.DEAL: f"deal {card} to {self.mover}", Step.DRAWING: f"draw {card}"}
            return texts.get(self.step, f"turn up {card} in the market")
        if move == HIDDEN:
            return "turn a hand card face down as the hutch"
        if self.step == Step.CHOICE:
            return self.describe_effect(move - M_CARD - len(self.deck.cards))
        if move >= M_CARD:
            return self.describe_card(move - M_CARD)
        verb, _, kinds = KEYWORDS[move].partition("-")
        if verb in ("gain", "pay"):
            return f"{verb} {goods_text('' if kinds == 'nothing' else kinds)}"
        if verb in ("store", "skip"):
            return f"store {goods_text(kinds)} on {self.name(self.game['chosen'])}"
        if verb == "growth":
            return self.describe_growth()
        if verb == "done":
            return self.describe_done()
        return ACTIONS.get(verb) or self.describe_cell(divmod(move - M_SPOT, 5))

    def describe_growth(self) -> str:
        counts = self.core.growth(self.data, self.game["mover"])
        goods = "".join(letter * count for letter, count in zip(GOODS, counts, strict=True))
        cards = [self.deck.cards[card] for card in self.farm.values() if card != HUTCH]
        plain = [card for card in cards if not card.asks_choice]
        exchanges = any(
            when == "growth" and form.name == "swap" for each in plain for when, form in each.abilities
        )
        parts = [f"gain {goods_text(goods)}"] * bool(goods)
        parts += ["choose an effect"] * any(card.asks_choice and card.when == "growth" for card in cards)
        parts += ["exchange"] * exchanges + ["store"] * any(card.store for card in cards)
        return f"use Growth to {', then '.join(parts)}" if parts else "use Growth, for nothing"

    def describe_effect(self, index: int) -> str:
        card = self.deck.cards[self.game["chosen"]]
        return f"choose to {ability_text(card.abilities[index][1])} with {card.id}"

    def describe_done(self) -> str:
        if self.step == Step.DISCARD and self.seat["hand_size"] < HAND_SIZE:
            return f"go on to draw {counted(HAND_SIZE - self.seat['hand_size'], 'card')}"
        if self.step in (Step.RESERVE, Step.CARD) and not self.game["moved"]:
            return DONE[self.step].removesuffix(" more")
        return DONE[self.step]

    def describe_card(self, index: int) -> str:
        card = self.deck.cards[index]
        source = " from the reserve" if index in cards_in(self.seat["reserve"]) else ""
        gives = f" to {effects}" if (effects := abilities_at(card, "now")) else ""
        if self.step == Step.SWAP:
            return f"{ability_text(self.exchange(index))} with {card.id}"
        return {
            Step.DRAW: f"take {card_name(card)} from the market",
            Step.RESERVE: f"reserve {card_name(card)}",
            Step.TRADE: f"trade {card_name(card)} for {goods_text(card.trade)}",
            Step.CARD: f"place {card_name(card)}{source}{gives}",
            Step.HUTCH_CARD: f"turn {card_name(card)}{source} face down as the hutch",
        }.get(self.step, f"discard {card_name(card)}")

    def describe_cell(self, place: Place) -> str:
        sides = [
            f"{SIDES[row - place[0], column - place[1]]} {'a hutch' if card == HUTCH else self.name(card)}"
            for (row, column), card in self.neighbours(place).items()
        ]
        where = f"{listed(sides)} (row {place[0]}, column {place[1]})" if sides else "in the empty farm"
        return f"put {self.name(self.game['chosen'])} {where}"

    def explain(self, move: int) -> str:
        """Why the move is not legal, or nothing if it simply answers another question."""
        if self.step >= Step.DEAL:
            return f"{self.name(move)} is not in the deck"
        if move >= M_CARD + len(self.deck.cards):
            return ""
        if move >= M_CARD:
            return self.explain_card(move - M_CARD)
        verb, _, kinds = KEYWORDS[move].partition("-")
        if self.step == Step.CELL and M_SPOT <= move < M_SPOT + SPOTS:
            return self.explain_cell(self.game["chosen"], divmod(move - M_SPOT, 5))
        if verb == "pay" and self.step in (Step.PAY, Step.PAY_SWAP):
            return self.explain_payment("" if kinds == "nothing" else kinds)
        stop = "Play needs a trade or a card"
        return {
            (
                Step.ACTION,
                "play",
            ): "no rabbit is affordable and fits, and a hutch needs a card and 2 resources",
            (Step.ACTION, "trade"): "the farm has no rabbit that can be traded",
            (Step.DRAW, "deck"): "the deck and the discard pile are empty",
            (Step.GAIN, "gain"): "only one resource is due",
            (Step.TRADE, "done"): stop,
            (Step.CARD, "done"): stop,
            (Step.CARD, "hutch"): "a hutch needs a card and 2 resources, and a turn without another card",
            (Step.STORE, "store"): "the stock must have that kind, and the card must take it",
            (Step.LIMIT, "done"): f"a turn ends with at most {HAND_SIZE} cards in hand",
        }.get((self.step, verb), "")

    def explain_payment(self, kinds: str) -> str:
        if any(kinds.count(kind) > held for kind, held in zip("hcp", self.seat["stock"], strict=True)):
            return f"the stock is {listed([*map(amount, self.seat['stock'], 'HCP')])}"
        if self.game["chosen"] == HUTCH:
            return "a hutch costs any 2 resources"
        card = self.deck.cards[self.game["chosen"]]
        if self.step == Step.PAY_SWAP:
            return f"the exchange takes exactly {goods_text(self.exchange(self.game['chosen']).price)}"
        return f"{card.id} costs {goods_text(card.cost)}, and any 2 resources may replace a named one"

    def explain_card(self, index: int) -> str:
        card = self.deck.cards[index]
        if self.step == Step.DRAW:
            return f"{card.id} is not in the market"
        if self.step in (Step.TRADE, Step.SWAP) and index not in self.farm.values():
            return f"{card.id} is not in the farm"
        if self.step == Step.TRADE:
            return f"{card.id} cannot be traded"
        if self.step == Step.SWAP:
            return f"{card.id} has no unused exchange that the stock can pay"
        if self.step not in (Step.DISCARD, Step.RESERVE, Step.CARD, Step.HUTCH_CARD, Step.LIMIT):
            return ""
        held = index in cards_in(self.seat["hand"]) + cards_in(self.seat["reserve"])
        masked = self.game["masked"] >> self.game["mover"] & 1 and self.game["tags"][index] < DISCARDED
        if self.step != Step.CARD or not (held or masked):
            return f"{card.id} is not in the hand of {self.mover}"
        if not self.core.spots(self.data, self.game["mover"], index):
            return f"the placement rules leave no cell for {card.id}"
        cause = f"the stock cannot pay {goods_text(card.cost)} for {card.id}"
        return cause if held else f"{cause}, or no deal puts it in the hand of {self.mover}"

    def explain_cell(self, card: int, place: Place) -> str:
        if place in self.farm:
            return "that cell is taken"
        if not self.core.spots(self.data, self.game["mover"], HUTCH) >> 5 * place[0] + place[1] & 1:
            return "a card must share a side with another, in a farm of at most 3 rows and 3 columns"
        for other, owner in {place: card, **self.neighbours(place)}.items():
            beside = [*self.neighbours(other).values(), *[card] * (other != place)]
            for rule in self.deck.cards[owner].rules if owner != HUTCH else ():
                matching = self.deck.counted_by(rule, self.deck.cards[owner])
                count = sum(matching >> each & 1 for each in beside)
                counts_itself = other != place and matching >> card & 1
                if rule.name == "min":
                    refused = count < rule.number and not counts_itself
                else:
                    excused = self.core.hutch_frees_neighbours and other != place and not counts_itself
                    refused = count > rule.number and not excused
                if refused:
                    return f"{self.name(owner)} has the rule for neighbours: {rule_text(rule)}"
        return ""
