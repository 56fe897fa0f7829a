"""Finds a card by its id or by what is printed on it. No word, number or mark of a name is passed over."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...errors import alternatives, quoted
from ..cards import SPELLINGS, Card, Cards

Words = tuple[str, ...]

FILLERS = {"a", "an", "the", "with", "and", "of"}
QUALIFIERS = {
    "per",
    "each",
    "points",
    "for",
    "to",
    "all",
    "flower",
    "flowers",
    "plain",
}  # fit only some cards
SYNONYMS = {
    **SPELLINGS,
    **dict.fromkeys(("point", "pt", "pts"), "points"),
    "stones": "stone",
    "statue": "sculpture",
    "arrange": "arrangement",
    "alike": "same",
    "unlike": "different",
    "r": "row",
}
MARK = re.compile(r"[^\w\s,;:/|()+&.-]|-(?![^\W\d])|(?<!\w)-|\.(?=\d)")
# As in the list of cards, and as in messages.
ID_AND_FACE = re.compile(r"(?P<id>\S+) (?P<face>.+)"), re.compile(r"(?P<face>.+)\((?P<id>[\w-]+)\)")


class Name(NamedTuple):
    words: Words  # in an order of their own, unless they name a crow action
    qualifiers: frozenset[str]
    numbers: Words  # only a crow action has its numbers among its words


def parse_name(text: str) -> Name:
    text = text.lower()
    if re.match(r"\s*r(ow)? ?\d", text):  # a crow action as the terminal shows it
        text = re.sub("●+", lambda stones: f" {len(stones[0])} stones", text)
    found = [SYNONYMS.get(word, word) for word in re.findall(r"[^\W\d_]+|\d+", text)]
    words = [*(word for word in found if word not in FILLERS), *MARK.findall(text)]
    if "row" in words:
        return Name(tuple(words), frozenset(), ())
    # "2 daisies" counts flowers, and is not the desire for 2 points each.
    is_count = re.match(r"\s*\d", text) and {"per", "each", "points"}.isdisjoint(words)
    own = sorted(word for word in words if word not in QUALIFIERS and (is_count or not word.isdigit()))
    return Name(tuple(own), frozenset(QUALIFIERS.intersection(words)), tuple(filter(str.isdigit, words)))


def _spellings(card: Card) -> Iterator[str]:
    yield card.text
    if card.kind == "arrangement":  # without the word, its symbols would be those of a flower
        yield from (f"arrangement {symbols}" for symbols in (card.face, *card.symbols))
    else:
        yield card.face
        yield f"{card.kind} {card.face}"


def _misfit(name: Name, card: Card) -> str:
    """The number or word of a name that is not true of the card which its other words mean."""
    points, allowed = tuple(map(str, card.points)), set[str]()
    if card.kind == "flower":
        allowed = {"flower", "plain"} if len(card.symbols) == 2 else {"flower"}
    elif card.kind == "desire":
        says_desire = name.qualifiers & {"per", "each"} or "desire" in name.words or card.rule != "each"
        allowed = QUALIFIERS - ({"plain"} if says_desire else {"plain", "flower"})
    elif card.symbols:
        allowed = {"flower", "flowers"}
    scales = [points[1:], (*points[1:], "2", "5")] if card.attribute else []  # "1/2/4/7 for 2 to 5"
    if name.numbers not in ((), points, *scales):
        return "/".join(name.numbers)
    return min(name.qualifiers - allowed, default="")


class CardIndex:
    def __init__(self, cards: Cards) -> None:
        self._by_id = {card.id.lower(): card for card in cards}
        self._by_words: dict[Words, list[Card]] = {}
        for card in cards:
            for words in dict.fromkeys(parse_name(text).words for text in _spellings(card)):
                self._by_words.setdefault(words, []).append(card)
        self._known = {word for words in self._by_words for word in words}

    def by_id(self, text: str) -> Card | None:
        return self._by_id.get(text.strip().lower())

    def _by_face(self, name: Name, deck: tuple[Card, ...]) -> list[Card]:
        return [card for card in self._by_words.get(name.words, []) if card in deck]

    def _fitting(self, text: str, deck: tuple[Card, ...]) -> list[Card]:
        if exact := self.by_id(text):
            return [exact] * (exact in deck)
        name = parse_name(text)
        found = [card for card in self._by_face(name, deck) if not _misfit(name, card)]
        for both in (form.fullmatch(text.strip()) for form in ID_AND_FACE):
            if both and not found and (card := self.by_id(both["id"])):
                name = parse_name(both["face"])
                found = [card] * (card in self._by_face(name, deck) and not _misfit(name, card))
        return found

    def find(self, text: str, deck: tuple[Card, ...]) -> list[Card]:
        """The cards of the deck that the text may mean: several only if they are alike."""
        found = self._fitting(text, deck)
        return found if len({card.text for card in found}) == 1 else []

    def hint(self, text: str, deck: tuple[Card, ...]) -> str:
        """Why `find` has found nothing, and what it would find."""
        if re.fullmatch(r"\s*[A-Za-z]\d+\s*", text):
            return alternatives(text, (card.id for card in deck))
        if several := self._fitting(text, deck):
            return "it fits several: " + "; ".join(f"{card.text} ({card.id})" for card in several[:4])
        name = parse_name(text)
        if near := self._by_face(name, deck):
            return f"{quoted(_misfit(name, near[0]))} does not fit the {near[0].text}"
        strange = [word for word in name.words if word not in self._known]
        faces = (f"arrangement {card.face}" if card.kind == "arrangement" else card.face for card in deck)
        return "".join(f"{quoted(word)} is on no card; " for word in strange[:1]) + alternatives(text, faces)
