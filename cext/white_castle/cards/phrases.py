"""Effects as people type them: in a card file's notation, or in the words that the boards print."""

import re
from typing import NamedTuple

from ...checks import MAX_NAME
from ...errors import KibitzError, quoted
from .vocabulary import GAIN, GAINS, RIVAL_WORDS, WORDS, tidy

DARK = "*"  # stands before a dark box
IDIOMS = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"\bcourtier,? gardener,? or warrior\b|\bany figure\b", "principal"),
        (r"\b(coral|black|white|any)(?:[- ]tile)? box\b", r"tile \1"),
        (r"\b(light) box\b|\b(domain) row\b|\bmother[- ]of[- ](pearl)", r"\1\2\3"),
        (r"\bfor ([0-9]+) ?(coin|seal)s?\b", r", $\2\1,"),
        (r"(?<=[a-z] )\(([0-9]+) ?(coin|seal)s?\)", r", $\2\1,"),
        (r"\b(coin|seal)s? ?([0-9]+) ?-?>", r", $\1\2,"),
        (r"\b([0-9]+) ?(coin|seal)s? ?-?>", r", $\2\1,"),
        (r"\b(?:up|climb)(?: by)? ([0-9])", r"up\1"),
        (r"(?<=\w)-(?=[a-z])", " "),
        (r"\[", DARK),
    )
]
SYNONYMS = {
    **{f"{word}s": word for word in ("pearl", "coin", "seal", "vp")},
    **dict.fromkeys(("point", "points", "pt", "pts"), "vp"),
    **dict.fromkeys(("step", "steps"), "time"),
    **dict.fromkeys(("resource", "resources"), "any"),
    "red": "coral",
}
FILLERS = re.compile(r"an?|the|and|then|to|by|its|costs|scores|send|gain|levels?|die|space|room")
TOKEN = re.compile(r"(?P<price>\$(?=coin|seal))?(?P<word>[^\W\d_]+)(?P<own>[0-9]+)?|(?P<number>[0-9]+)|\S")
SEPARATORS = re.compile(r"[,;:/+&|()\]]|\.(?![0-9])")
RIVAL_IDIOMS = (  # from what `notation` makes of an action in words
    (r"warrior\+iron([0-9])\+yard", r"yard\1"),
    (r"courtier(\+gate)?", "gate"),
    (r"(?:lowest\+)?courtier\+(up[0-9])", r"\1"),
    (r"gardener\+(\w+)\+garden", r"garden:\1"),
)


class Term(NamedTuple):
    """A word with its number, if it has one. A number that belongs to no gain has the word ""."""

    word: str
    amount: int | None = None
    is_price: bool = False

    def fits(self, printed: "Term") -> bool:
        """Whether this may be typed for that. An amount may be left out, and so may that it is a price."""
        is_alike = self.word == printed.word and self.amount in (None, printed.amount)
        return is_alike and printed.is_price >= self.is_price


def readings(text: str) -> list[list[Term]]:
    """The terms, with loose numbers given to the gain after them ("2 iron") or before them ("iron 2")."""
    text = " ".join(text.lower().replace("$", "\N{FULLWIDTH DOLLAR SIGN}").split())
    for pattern, plain in IDIOMS:
        text = pattern.sub(plain, text)
    clauses = [_terms(clause) for clause in SEPARATORS.split(text)]
    found = [[term for terms in clauses for term in _bound(terms, sides)] for sides in ((1, -1), (-1, 1))]
    return [terms for terms in found if _loose(terms) == min(map(_loose, found))]


def _terms(clause: str) -> list[Term]:
    terms = []
    for token in TOKEN.finditer(clause):
        word, number = token["word"] or "", token["own"] or token["number"]
        if not word and not number and token[0] != DARK:
            raise KibitzError(f"the mark {quoted(token[0])} means nothing here")
        if number or not FILLERS.fullmatch(word):
            name = SYNONYMS.get(word, word) if word or number else DARK
            terms.append(Term(name, int(number) if number else None, bool(token["price"])))
    return terms


def _bound(terms: list[Term], sides: tuple[int, int]) -> list[Term]:
    left = dict(enumerate(terms))
    for place, term in enumerate(terms):
        for beside in () if term.word else (place + side for side in sides):
            if beside in left and left[beside].word in GAINS and left[beside].amount is None:
                left[beside] = left[beside]._replace(amount=left.pop(place).amount)
                break
    return list(left.values())


def _loose(terms: list[Term]) -> int:
    return sum(not term.word for term in terms)


def holds_in_order(printed: list[Term], typed: list[Term]) -> bool:
    rest = iter(printed)
    return all(any(term.fits(own) for own in rest) for term in typed)


def notation(text: str) -> str:
    """One effect as a card file writes it. Whether its words are effects is left to whoever parses that."""
    terms = readings(text)[0]
    price = "".join(f"{term.word}{term.amount}>" for term in terms if term.is_price)
    parts = (word + ("" if amount is None else str(amount)) for word, amount, paid in terms if not paid)
    return price + "+".join(parts).replace("tile+", "tile:")


def card_notation(text: str, is_rival: bool = False) -> str:
    """A field of a card file in the notation. Text that is so already stays, as the digest covers it."""
    parts = re.split("[+>]", tidy(text).strip("[]"))
    if all(part in WORDS or part in RIVAL_WORDS or GAIN.fullmatch(part) for part in parts):
        return text
    if len(text) > MAX_NAME:
        raise KibitzError(f"an effect has at most {MAX_NAME} characters")
    dark = re.fullmatch(r"(?s)\s*(?:\[(.*)\]|\*(.*))\s*", text)
    written = notation(dark[1] or dark[2] or "" if dark else text)
    for pattern, plain in RIVAL_IDIOMS if is_rival else ():
        written = re.sub(f"^{pattern}$", plain, written)
    return f"[{written}]" if dark else written
