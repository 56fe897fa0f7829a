"""Finds a card by its id or by what is printed on it."""

import re
from collections.abc import Iterator

from ...errors import alternatives
from . import ATTRIBUTES, SYMBOLS, Card, Cards

Words = tuple[str, ...]

FILLERS = {"a", "an", "the", "with", "and", "of", "per", "each", "flower", "flowers", "points", "plain"}
SYNONYMS = {
    **{re.sub("y$", "ie", word) + "s": word for word in (*SYMBOLS, *ATTRIBUTES, "stone")},
    "color": "colour",
    "colors": "colour",
    "chrysanthemum": "mum",
    "ladybird": "ladybug",
    "statue": "sculpture",
}


def words_of(text: str) -> Words:
    """The words that matter, in an order of their own. Only a crow action is known by its numbers."""
    words = [SYNONYMS.get(word, word) for word in re.findall(r"[^\W\d_]+|\d+", text.lower())]
    if "row" in words:
        return tuple(word for word in words if word not in FILLERS)
    return tuple(sorted(word for word in words if word not in FILLERS and not word.isdigit()))


def _spellings(card: Card) -> Iterator[str]:
    yield card.text
    if card.kind == "arrangement":  # without the word, its symbols would be those of a flower
        yield from (f"arrangement {symbols}" for symbols in (card.face, *card.symbols))
    else:
        yield card.face
        yield f"{card.kind} {card.face}"


class CardIndex:
    def __init__(self, cards: Cards) -> None:
        self._by_id = {card.id.lower(): card for card in cards}
        self._by_words: dict[Words, list[Card]] = {}
        for card in cards:
            for words in dict.fromkeys(map(words_of, _spellings(card))):
                self._by_words.setdefault(words, []).append(card)

    def by_id(self, name: str) -> Card | None:
        return self._by_id.get(name.strip().lower())

    def find(self, name: str, deck: tuple[Card, ...]) -> list[Card]:
        """The cards of the deck that the name may mean: several only if they are alike."""
        exact = self.by_id(name)
        ids = {card.id for card in deck}
        found = [
            card for card in ([exact] if exact else self._by_words.get(words_of(name), [])) if card.id in ids
        ]
        return found if len({card.text for card in found}) == 1 else []

    def hint(self, name: str, deck: tuple[Card, ...]) -> str:
        if re.fullmatch(r"\s*[A-Za-z]\d+\s*", name):
            return alternatives(name, (card.id for card in deck))
        faces = (f"arrangement {card.face}" if card.kind == "arrangement" else card.face for card in deck)
        return alternatives(name, faces)
