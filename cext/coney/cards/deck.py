"""A deck: its cards by name, and in the form that the core takes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from ...errors import KibitzError, alternatives, quoted
from ...packing import members
from ...ruleset import digest
from ..core.state import HUTCH, NO_LIMIT, AbilityForm, Scope, When
from .phrases import STORES
from .vocabulary import COLOURS, COST, GOODS, LOGOS, PLACES, SPELLINGS, STORING, Card, Filter, Form

SEXES = {"m": "male", "f": "female", "": ""}


def terms_of(card: Card) -> set[str]:
    """The filter terms that match the card."""
    terms = {"any", card.colour, SEXES[card.sex], f"vp{card.vp}", card.when, card.second_when}
    return (terms | {card.logo, card.logo and "logo"}) - {""}


def cards_in(cards: dict[str, int]) -> list[int]:
    """The cards of a set as the core unpacks it, ascending."""
    return members(cards["low"] | cards["high"] << 64)


def card_set(bits: int) -> dict[str, int]:
    return {"low": bits & (2**64 - 1), "high": bits >> 64}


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
            | {word for _, form in card.abilities for word in (form.name, form.scope)}
            for card in self.cards
        ]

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
