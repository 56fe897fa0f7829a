"""Which move a few typed words mean: by its token, or loosely by the words that describe it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, NamedTuple

from ..cext.ruleset import Ruleset
from ..cext.state import State
from .positions import card_texts

FILLER = re.compile(
    r"an?|the|and|with|to|of|on|onto|in|into|from|for|at|its?|his|her|their|my|i|s?he|they|takes?|took|puts?"
)
SPELLINGS = {"color": "colour", "gray": "grey", "ladybird": "ladybug", "red": "coral", "row": "r"}

Faces = dict[tuple[str, ...], list[str]]  # chance tokens by the sorted words that are printed on their card


def words_of(text: str) -> list[str]:
    """The words that matter, in lower case, without accents and in the singular."""
    letters = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    found = (word for word in re.findall(r"[^\W_]+", letters.lower()) if not FILLER.fullmatch(word))
    singular = (re.sub(r"(?<=..)ies$", "y", word) for word in found)
    return [SPELLINGS.get(word, word) for word in (re.sub(r"(?<=..[^s])s$", "", word) for word in singular)]


class Choice(NamedTuple):
    token: str
    text: str
    # Its words, the most telling first: the token's, the description's first clause, both, and all.
    tiers: tuple[Counter[str], ...]


def choice(token: str, text: str) -> Choice:
    own = Counter(words_of(token))
    own |= Counter(words_of(" ".join(re.findall(r"(?i)[a-z]+|[0-9]+", token))))
    head: Counter[str] = Counter(words_of(re.split(r"[:(;]", text)[0]))
    return Choice(token, text, (own, head, Counter(own | head), Counter(own | Counter(words_of(text)))))


class Menu:
    """All that may be entered in one position."""

    def __init__(
        self, choices: Sequence[Choice], known: frozenset[str] = frozenset(), faces: Faces | None = None
    ) -> None:
        self.choices = choices
        self.by_token = {each.token.lower().removeprefix("*"): each for each in choices}
        self.vocabulary = sorted({word for each in choices for word in each.tiers[-1]})
        self.known = known  # words of the game, which are never taken for a slip: "bee" is not "beetle"
        self.faces = faces or {}

    @classmethod
    def of(cls, state: State) -> "Menu":
        choices = [choice(token, state.describe(token)) for token in state._table_moves()]
        return cls(choices, _game_words(state._ruleset), _faces(state._ruleset) if state.is_chance else None)

    def readings(self, chunks: Sequence[str]) -> Iterator[tuple[str, int]]:
        """Each move that the first few chunks can mean, with their number, the likeliest first."""
        named = self.by_token.get(chunks[0].lower().removeprefix("*"))
        for count in range(min(len(chunks), 24), 0, -1):
            meant = self.meant(chunks[:count])
            if named and count == 1:
                yield named.token, 1
            elif len(meant) == 1:
                yield meant[0].token, count

    def meant(self, chunks: Sequence[str]) -> list[Choice]:
        """The choices that fit all these words best. More than one means that the words are ambiguous."""
        typed = [self.spellings(word) for word in words_of(" ".join(chunks))]
        if not typed or not all(typed) or self.gone(chunks):
            return []
        for tier in range(4):
            fitting = [each for each in self.choices if _covers(each.tiers[tier], typed)]
            if fitting:
                # "orange daisy" is the plain one, since the other only adds to its words.
                told = [Counter(words_of(each.text)) for each in fitting]
                plainest = min(told, key=Counter.total)
                if all(plainest <= words for words in told):
                    return [each for each, words in zip(fitting, told, strict=True) if words == plainest][:1]
                return fitting
        return []

    def gone(self, chunks: Sequence[str]) -> str | None:
        """The token of the card that these words name in full, if it cannot come up now."""
        tokens = self.faces.get(tuple(sorted(words_of(" ".join(chunks)))), [])
        return (
            tokens[0] if tokens and not any(token[1:].lower() in self.by_token for token in tokens) else None
        )

    def completing(self, text: str) -> list[Choice]:
        """The choices that a phrase could still become, its last word being unfinished."""
        *done, last = text.split() + [""] * (not text[-1:].strip())
        typed = [self.spellings(word) for word in words_of(" ".join(done))]
        typed += [[each for each in self.vocabulary if each.startswith(word)] for word in words_of(last)]
        by_token = [each for name, each in self.by_token.items() if name.startswith(text.lower().lstrip("*"))]
        return by_token + [x for x in self.choices if x not in by_token and _covers(x.tiers[-1], typed)]

    def spellings(self, word: str) -> list[str]:
        """The menu's words that a typed one may stand for: itself, its completions, or a near miss."""
        if word in self.vocabulary:
            return [word]
        if word in self.known or not word.isalpha() or len(word) < 2:
            return []
        completions = [each for each in self.vocabulary if each.startswith(word)]
        return completions or get_close_matches(word[:40], self.vocabulary, n=2, cutoff=0.8)


def _covers(words: Counter[str], typed: list[list[str]]) -> bool:
    left = dict(words)
    for spellings in typed:
        word = next((each for each in spellings if left.get(each)), None)
        if word is None:
            return False
        left[word] -= 1
    return True


@lru_cache(maxsize=8)
def _game_words(ruleset: Ruleset[Any]) -> frozenset[str]:
    texts = [*ruleset.decisions, *ruleset.outcomes, *card_texts(ruleset).values()]
    return frozenset(word for text in texts for word in words_of(text))


@lru_cache(maxsize=8)
def _faces(ruleset: Ruleset[Any]) -> Faces:
    faces: Faces = {}
    for card, text in card_texts(ruleset).items():
        if f"*{card.lower()}" in ruleset.codes:
            faces.setdefault(tuple(sorted(words_of(text))), []).append(f"*{card}")
    return faces
