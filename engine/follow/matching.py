"""Which move a few typed words mean: by its token, or loosely by the words that describe it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

from ...cext.ruleset import Ruleset
from ...cext.state import State
from ..formats.positions import card_texts

DECLINING = ("done", "skip", "pass", "decline", "stop", "no")  # moves that go without saying
MARK = re.compile(r"""[^\w\s,;:.()\[\]/|+&>='"\u2018-\u201e\u0300-\u036f!-]""")  # all but punctuation
FILLER = re.compile(
    r"an?|the|and|with|to|of|on|onto|in|into|from|for|at|its?|his|her|their|my|i|s?he|they"
    r"|takes?|took|puts?|gains?|gets?"
)
SPELLINGS = {
    "color": "colour",
    "gray": "grey",
    "ladybird": "ladybug",
    "red": "coral",
    "row": "r",
    "time": "step",
    "per": "each",
    "arrange": "arrangement",
    "vp": "point",
    "pt": "point",
    "one": "1",
    "two": "2",
    "three": "3",
}

Words = tuple[str, ...]
Typed = list[list[str]]  # for each typed word, the words that it may stand for
Faces = dict[Words, list[str]]  # chance tokens by the sorted words that are printed on their card


class Tier(IntEnum):
    """Where in a choice some words are found, the most telling place first."""

    TOKEN = 0
    HEAD = 1  # the description's first clause
    BOTH = 2
    DETAIL = 3


@lru_cache(maxsize=4096)
def words_of(text: str) -> Words:
    """The words that matter, in lower case, without accents and in the singular."""
    letters = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    found = (word for word in re.findall(r"[^\W_]+", letters.lower()) if not FILLER.fullmatch(word))
    singular = (re.sub(r"(?<=..[^s])s$", "", re.sub(r"(?<=..)ies$", "y", word)) for word in found)
    return tuple(SPELLINGS.get(word, word) for word in singular)


def marks_of(text: str) -> list[str]:
    """The signs that are neither words nor punctuation. The `*` before a chance outcome is none."""
    return MARK.findall(re.sub(r"(?<!\S)\*(?=[\w?])", "", text))


def _parts(word: str) -> Words:
    """The letters and the numbers of a word such as `iron2`."""
    return words_of(" ".join(re.findall(r"[^\W\d_]+|\d+", re.sub(r"^any(?=\d)", "resource", word))))


class Choice(NamedTuple):
    token: str
    text: str
    tiers: tuple[Counter[str], ...]  # its words, by `Tier`


@lru_cache(maxsize=4096)
def choice(token: str, text: str) -> Choice:
    own, head = Counter(words_of(token)), Counter(words_of(first_clause(text)))
    if token.startswith("*"):  # what follows a card's face tells where it goes, which is the same for all
        head = Counter(words_of(re.split(r"[:(;]", text)[0]))
    elif not re.fullmatch(r"[A-Z]+[0-9]+", token):  # the number in a card's id says nothing
        own |= Counter(_parts(token))
    return Choice(token, text, tuple(map(Counter, (own, head, own | head, own | Counter(words_of(text))))))


def first_clause(text: str) -> str:
    """What a move does, without what it costs and gives."""
    while (shorter := re.sub(r" ?\([^()]*\)", "", text)) != text:
        text = shorter
    return re.split("[:;]", text)[0]


class Match(NamedTuple):
    choices: list[Choice]  # several if the words are ambiguous
    tier: Tier = Tier.DETAIL
    in_order: bool = True  # the words come in the description's order


class Menu:
    """All that may be entered in one position."""

    def __init__(
        self, choices: Sequence[Choice], known: frozenset[str] = frozenset(), faces: Faces | None = None
    ) -> None:
        self.choices = choices
        self.by_token = {each.token.lower().removeprefix("*"): each for each in choices}
        self.vocabulary = {word for each in choices for word in each.tiers[Tier.DETAIL]}
        self.marks = {mark for each in choices for mark in marks_of(f"{each.token} {each.text}")}
        self.known = known  # words of the game, which are never taken for a slip: "bee" is not "beetle"
        self.faces = faces or {}
        self.unusual: set[str] = set()  # outcomes that a table may have and no deal gives, such as extras
        self._spelt: dict[str, list[str]] = {}
        self._holding: dict[str, list[Choice]] = {}

    @classmethod
    def of(cls, state: State) -> "Menu":
        choices = [choice(token, state.describe(token)) for token in state._table_moves()]
        menu = cls(choices, _game_words(state.ruleset), _faces(state.ruleset) if state.is_chance else None)
        if state.is_chance:
            menu.unusual = {each.token for each in choices} - set(state.legal_moves())
        return menu

    def named(self, chunk: str) -> Choice | None:
        """The choice whose token this is. The `*` of a chance outcome may be left out."""
        found = self.by_token.get(chunk.lower().removeprefix("*"))
        return found if found and found.token.startswith("*") >= chunk.startswith("*") else None

    def holding(self, text: str) -> list[Choice]:
        """The choices that have all these words anywhere. More words can only leave fewer."""
        if text not in self._holding:
            typed = self.typed(text)
            choices = self._holding.get(text.rpartition(" ")[0], self.choices) if all(typed) else []
            self._holding[text] = [each for each in choices if covers(each.tiers[Tier.DETAIL], typed)]
        return self._holding[text]

    def match(self, text: str) -> Match:
        """The choices that fit all these words best."""
        holding = self.holding(text)
        if not holding or not (typed := self.typed(text)) or self.gone(text):
            return Match([])
        for tier in Tier:
            if fitting := [each for each in holding if _fits(each, tier, typed)]:
                ordered = [each for each in fitting if _follows(each, typed)]
                usual = [each for each in fitting if each.token not in self.unusual]
                meant = _plainest(fitting) or _plainest(usual) or _plainest(ordered)
                return Match([meant], tier, meant in ordered) if meant else Match(ordered or fitting, tier)
        return Match([])

    def gone(self, text: str) -> str | None:
        """The token of the card that these words name in full, if it is of this deck but not in it."""
        tokens = self.faces.get(tuple(sorted(words_of(text))), [])
        if any(map(self.named, tokens)):
            return None
        decks = {_deck(each.token) for each in self.choices} if tokens else ()
        return next((token for token in tokens if _deck(token) in decks), None)

    def completing(self, text: str) -> list[Choice]:
        """The choices that a phrase could still become, its last word being unfinished."""
        done, _, last = text.rpartition(" ")
        typed = self.typed(done)
        telling = {word for word in self.vocabulary if not all(word in x.tiers[-1] for x in self.choices)}
        for start in words_of(last):
            typed.append([word for word in telling if word.startswith(start)] or self.spellings(start))
        found = [each for name, each in self.by_token.items() if name.startswith(text.lower().lstrip("*"))]
        for tier in (Tier.BOTH, Tier.DETAIL):
            found += [each for each in self.choices if each not in found and covers(each.tiers[tier], typed)]
        return found

    def typed(self, text: str) -> Typed:
        words: list[str] = []
        for word in words_of(text):
            if word in self.vocabulary:
                words.append(word)
            elif re.fullmatch(r"[1-6]{3,5}", word):  # dice
                words += word
            else:
                words += _parts(word) if re.fullmatch(r"[a-z]{2,}[0-9]+|[0-9]+[a-z]{2,}", word) else [word]
        return [*map(self.spellings, words), *([] for _ in self.strange_marks(text))]

    def strange_marks(self, text: str) -> list[str]:
        return [mark for mark in marks_of(text) if mark not in self.marks]

    def spellings(self, word: str) -> list[str]:
        """The menu's words that a typed one may stand for: itself, its completions, or a near miss."""
        if word in self.vocabulary:
            return [word]
        if word in self.known or not word.isalpha() or len(word) < 2:
            return []
        if word not in self._spelt:
            completions = sorted(each for each in self.vocabulary if each.startswith(word))
            self._spelt[word] = completions or get_close_matches(word[:40], self.vocabulary, n=2, cutoff=0.8)
        return self._spelt[word]


def covers(words: Counter[str], typed: Iterable[Sequence[str]]) -> bool:
    left = dict(words)
    for spellings in typed:
        word = next((each for each in spellings if left.get(each)), None)
        if word is None:
            return False
        left[word] -= 1
    return True


def _fits(each: Choice, tier: Tier, typed: Typed) -> bool:
    if not covers(each.tiers[tier], typed):
        return False
    # "gardener" does not mean "skip courtier or gardener".
    token = each.token.lower()
    if (
        token in DECLINING
        and words_of(each.text)[:1] == (token,)
        and not any(token in word for word in typed)
    ):
        return False
    numbers = (place for place, word in enumerate(typed) if word[0].isdigit())
    return tier != Tier.DETAIL or all(_is_counted_alike(each, typed, place) for place in numbers)


def _is_counted_alike(each: Choice, typed: Typed, place: int) -> bool:
    """Whether a typed number counts what it counts in the description: "black 5" is not "gain 5 coins"."""
    number, beside = typed[place][0], {word for near in typed[max(0, place - 1) : place + 2] for word in near}
    if number in each.tiers[Tier.BOTH]:
        return True
    for clause in map(words_of, re.split(r"[,;:()+]| / ", each.text)):
        for at in (at for at, word in enumerate(clause) if word == number):
            unit = clause[at + 1] if at + 1 < len(clause) else clause[at - 1]
            if unit in beside or unit.isdigit():
                return True
    return False


def _deck(token: str) -> str:
    """Ids that differ only in their numbers are taken to be of one deck."""
    return re.sub(r"[0-9]+", "", token.lower())


def _follows(each: Choice, typed: Typed) -> bool:
    """Whether the typed words come in the order of the description or of the token."""
    texts = (iter(words_of(each.text)), iter(words_of(each.token)))
    return any(all(any(word in spellings for word in words) for spellings in typed) for words in texts)


def _plainest(choices: list[Choice]) -> Choice | None:
    """The choice to whose words the others only add, as "orange daisy with a bee" does to "orange daisy"."""
    if not choices:
        return None
    first = min(choices, key=lambda each: len(words_of(each.text)))
    words = Counter(words_of(first.text))
    is_plainest = all(each.text == first.text or words < Counter(words_of(each.text)) for each in choices)
    return first if is_plainest else None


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
