"""Finds a card by the words that are printed on it, or that a board shows for it."""

import re
from collections.abc import Sequence

from ...errors import KibitzError, alternatives, quoted
from . import phrases
from .vocabulary import SPELLINGS, Card

LONG_TIMES = {"now": "at once", "growth": "during growth", "end": "at the end"}
SEXES = {"m": "male", "f": "female", "": ""}


def terms_of(card: Card) -> set[str]:
    """The filter terms that match the card."""
    terms = {"any", card.colour, SEXES[card.sex], f"vp{card.vp}", card.when, card.second_when}
    return (terms | {card.logo, card.logo and "logo"}) - {""}


def _spaced(text: str) -> str:
    """Without case and punctuation, and with a space on both sides of every word."""
    plain = re.sub(r"[\s,.;:()\[\]]+", " ", text.lower().replace("'s", ""))
    return f" {plain.strip()} "


def _words(text: str) -> set[str]:
    found = (SPELLINGS.get(word, word) for word in re.sub(r"(\d)[ -]?(vp|points?)\b", r"vp\1", text).split())
    return {"".join(sorted(word)) if set(word) <= set("hcpa") else word for word in found}


def _single_words(card: Card) -> set[str]:
    """Those that name the card in any order."""
    looks = (
        f"the {card.id} {card.sex} {card.vp} {card.cost or 'free'} {phrases.STORES.get(card.logo, '')} rabbit"
    )
    abilities = {word for _, form in card.abilities for word in (form.name, form.scope) if word}
    return _words(_spaced(looks)) | terms_of(card) | abilities


def _phrases(card: Card) -> list[str]:
    """Those that count only as a whole, since their words would name another card. The longest come first."""
    cost, reward = phrases.goods_text(card.cost), phrases.goods_text(card.trade)
    found = [f"costs {card.cost}", f"costs {cost}", f"trade {card.trade}", f"trades for {reward}"]
    found += ["cannot be traded"] * (not card.trade) + ["no ability"] * (not card.when)
    found += ["any colour for its neighbours' rules"] * (card.colour == "wild")
    for rules in (phrases.rules_text(card), phrases.short_rules_text(card)) if card.rules else ():
        found += [f"neighbours {rules}", rules]
    for when in phrases.times_of(card):
        found += [
            phrases.abilities_at(card, when),
            phrases.abilities_at(card, when, phrases.short_ability_text),
        ]
        found.append(LONG_TIMES[when])
    return sorted(map(_spaced, found), key=len, reverse=True)


class Names:
    def __init__(self, cards: Sequence[Card]) -> None:
        self.cards = cards
        self.words = [_single_words(card) for card in cards]
        self.phrases = [_phrases(card) for card in cards]

    def find(self, name: str) -> int:
        text = _spaced(name)
        asked = _words(text)
        fitting = [index for index, words in enumerate(self.words) if asked and asked <= words]
        fitting = fitting or [index for index in range(len(self.cards)) if asked and self.shows(index, text)]
        if len(fitting) > 1:
            some = ", ".join(self.cards[index].id for index in fitting[:14]) + ", ..." * (len(fitting) > 14)
            raise KibitzError(f"{quoted(name)} fits several cards ({some}): add its sex, VP, cost or logo")
        if not fitting:
            known = set().union(*self.words)
            odd, ids = sorted(asked - known), [card.id for card in self.cards]
            hint = f"; {alternatives(odd[0], sorted(known) if len(asked) > 1 else ids)}" if odd else ""
            raise KibitzError(f"no card is {quoted(name)}{hint}")
        return fitting[0]

    def shows(self, index: int, text: str) -> bool:
        """Whether all of the text is among the card's phrases and words."""
        for phrase in self.phrases[index]:
            text = text.replace(phrase, " ", 1)
        if "end" in self.words[index]:  # the terminal shows a coupon's points after the VP
            text = re.sub(r"(?<=vp) \+\d+ ", " ", text)
        return _words(text) <= self.words[index]
