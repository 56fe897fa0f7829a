"""A deck: its cards by name, and in the form that the core takes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from ...errors import KibitzError, alternatives, quoted
from ..tokens import HUTCH, NO_LIMIT, card_set
from .phrases import STORES
from .vocabulary import (
    COLOURS,
    COST,
    COUPONS,
    EFFECTS,
    GOODS,
    LOGOS,
    PLACES,
    SCOPES,
    SPELLINGS,
    WHENS,
    Card,
    Filter,
    Form,
)

ABILITIES = ("", *EFFECTS, *COUPONS)
SEXES = {"m": "male", "f": "female", "": ""}


def terms_of(card: Card) -> set[str]:
    """The filter terms that match the card."""
    terms = {"any", card.colour, SEXES[card.sex], f"vp{card.vp}", card.when, card.logo, card.logo and "logo"}
    return terms - {""}


def _counts(text: str, letters: str) -> list[int]:
    return [text.count(letter) for letter in letters]


def _words(text: str) -> set[str]:
    spaced = re.sub(r"(\d) *(vp|points?)\b", r"vp\1", text.lower().replace("'s", ""))
    found = (SPELLINGS.get(word, word) for word in re.findall(r"[^\s,()]+", spaced))
    return {"".join(sorted(word)) if set(word) <= set("hcpa") else word for word in found}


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
        if name.strip().lower() in self._by_id:
            return self._by_id[name.strip().lower()]
        asked = _words(name[:200])
        fitting = [index for index, printed in enumerate(self._printed) if asked and asked <= printed]
        if len(fitting) > 1:
            ids = ", ".join(self.ids[index] for index in fitting[:14]) + ", ..." * (len(fitting) > 14)
            raise KibitzError(f"{quoted(name)} fits several cards ({ids}): add its sex, VP, cost or logo")
        if not fitting:
            known = set().union(*self._printed) - {""}
            odd, valid = sorted(asked - known), sorted(known) if len(asked) > 1 else self.ids
            hint = f"; {alternatives(odd[0], valid)}" if odd else ""
            raise KibitzError(f"no card is {quoted(name)}{hint}")
        return fitting[0]

    @cached_property
    def _printed(self) -> list[set[str]]:
        return [
            _words(f"{card.id} {card.sex} {card.vp} {card.cost} {STORES.get(card.logo, '')} rabbit")
            | terms_of(card)
            | {card.ability.name, card.ability.scope}
            for card in self.cards
        ]

    def matching(self, filter: Filter, jokers: bool = False) -> int:
        """A bit for each card that matches. With `jokers`, a wild has every colour (CO-24, OP-12)."""
        found = 0
        for terms in filter:
            cards = -1
            for term in terms:
                cards &= self._by_term[term] | (self._by_term["wild"] if jokers and term in COLOURS else 0)
            found |= cards
        return found

    def counted_by(self, rule: Form) -> int:
        """The neighbours that count towards a demand, or against a limit."""
        matching = self.matching(rule.filters[0], jokers=rule.name in ("min", "only"))
        return self._by_term["any"] & ~matching if rule.name == "only" else matching

    def compiled(self) -> list[dict[str, Any]]:
        return [self._compile(card) for card in self.cards]

    def _compile(self, card: Card) -> dict[str, Any]:
        ability = card.ability
        filters = [self.matching(each) for each in ability.filters]
        rules = [
            {
                "counted": card_set(self.counted_by(rule)),
                "is_demand": rule.name == "min",
                "threshold": rule.number + (rule.name != "min"),
            }
            for rule in card.rules
        ]
        return {
            "colour": 0 if card.colour == "wild" else 1 << COLOURS.index(card.colour),
            "vp": card.vp,
            "logo": ("", *LOGOS).index(card.logo),
            "when": ("", *WHENS).index(card.when),
            "ability": ABILITIES.index(ability.name),
            "value": ability.value,
            "number": ability.every or ability.number,
            "capacity": (ability.number or NO_LIMIT) if ability.name in ("store", "storeset") else 0,
            "kind": COST.index(ability.kind or "A"),
            "scope": SCOPES.index(ability.scope or "adj"),
            "filter_count": len(filters),
            "rule_count": len(rules),
            "cells": PLACES.get(ability.place, 0),
            "cost": _counts(card.cost, COST),
            "price": _counts(ability.price, COST),
            "reward": _counts(card.trade, GOODS),
            "goods": _counts(ability.goods, GOODS),
            "filters": [card_set(cards) for cards in (*filters, 0, 0, 0)[:3]],
            "rules": rules + [{"counted": card_set(0), "is_demand": 0, "threshold": 0}] * (4 - len(rules)),
        }
