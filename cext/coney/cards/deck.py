"""A deck: its cards by name, and in the form that the core takes."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from ...packing import members
from ...ruleset import digest
from ..core.state import HUTCH, NO_LIMIT, AbilityForm, Scope, When
from .names import Names, terms_of
from .vocabulary import COLOURS, COST, GOODS, LOGOS, PLACES, STORING, Card, Filter, Form


def cards_in(cards: dict[str, int]) -> list[int]:
    """The cards of a set as the core unpacks it, ascending."""
    return members(cards["low"] | cards["high"] << 64)


def card_set(bits: int) -> dict[str, int]:
    return {"low": bits & (2**64 - 1), "high": bits >> 64}


def _counts(text: str, letters: str) -> list[int]:
    return [text.count(letter) for letter in letters]


class Deck:
    def __init__(self, cards: Sequence[Card]) -> None:
        self.cards = cards
        self.ids = [card.id for card in cards]
        self._by_id = {card.id.lower(): index for index, card in enumerate(cards)}
        self._by_term: dict[str, int] = defaultdict(int, hutch=1 << HUTCH)
        for index, card in enumerate(cards):
            for term in terms_of(card):
                self._by_term[term] |= 1 << index

    def find(self, name: str) -> int:
        """The card with this id, or the only one on which these words are printed: "white female 1vp H"."""
        index = self._by_id.get(name.strip().lower())
        return self._names.find(name) if index is None else index

    @cached_property
    def _names(self) -> Names:
        return Names(self.cards)

    @cached_property
    def digest(self) -> str:
        """The fields of a second ability count only where there is one, as stored files expect."""
        return digest([card if card.joint else card[: Card._fields.index("joint")] for card in self.cards])

    def matching(self, filter: Filter, owner: Card, jokers: bool = False) -> int:
        """A bit for each card that matches. With `jokers`, a wild has every colour (CO-24, OP-12)."""
        found = 0
        for terms in filter:
            cards = -1
            for term in (owner.colour if term == "same" else term for term in terms):
                cards &= self._by_term[term] | (self._by_term["wild"] if jokers and term in COLOURS else 0)
            found |= cards
        return found

    def counted_by(self, rule: Form, owner: Card) -> int:
        """The neighbours that count towards a demand, or against a limit."""
        matching = self.matching(rule.filters[0], owner, jokers=rule.name in ("min", "only"))
        return self._by_term["any"] & ~matching if rule.name == "only" else matching

    def compiled(self) -> list[dict[str, Any]]:
        return [self._compile_card(card) for card in self.cards]

    def _compile_card(self, card: Card) -> dict[str, Any]:
        return {
            "colour": 0 if card.colour == "wild" else 1 << COLOURS.index(card.colour),
            "vp": card.vp,
            "logo": ("", *LOGOS).index(card.logo),
            "cost": _counts(card.cost, COST),
            "reward": _counts(card.trade, GOODS),
            "is_choice": card.joint == "or",
            "abilities": [self._compile_ability(card, when, form) for when, form in card.abilities],
            "rules": [
                (self.counted_by(rule, card), rule.name == "min", rule.number + (rule.name != "min"))
                for rule in card.rules
            ],
        }

    def _compile_ability(self, card: Card, when: str, form: Form) -> dict[str, Any]:
        return {
            "when": When[f"AT_{when.upper()}"],
            "form": AbilityForm[f"F_{form.name.upper()}"],
            "value": form.value,
            "number": form.every or form.number,
            "capacity": (form.number or NO_LIMIT) if form.name in STORING else 0,
            "kind": COST.index(form.kind or "A"),
            "scope": Scope[form.scope.upper() or "ADJ"],
            "cells": PLACES.get(form.place, 0),
            "price": _counts(form.price, COST),
            "goods": _counts(form.goods, GOODS),
            "filters": [self.matching(each, card) for each in form.filters],
        }
