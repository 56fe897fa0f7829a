"""Looks up the cards, tiles and places that a position names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from ...checks import Checker, Field
from ...errors import KibitzError, alternatives, quoted
from ...packing import bits
from ..cards.phrases import DARK, Term, holds_in_order, readings
from ..cards.pieces import Piece, Pieces
from ..cards.vocabulary import PLACES, SPACES
from ..core.state import Kind
from ..words import SPACE_NAMES
from ..words.events import rival_action

NOUNS = {
    "steward": "steward",
    "diplomat": "diplomat",
    "action": "start action card",
    "start": "start resource card",
    "daimyo": "daimyo card",
    "plant": "plant garden",
    "stone": "stone garden",
    "blue": "blue yard tile",
    "gold": "gold yard tile",
    "reward": "well tile",
    "solo": "solo card",
}
PLACE_FILLERS = ("the", "a", "garden", "place", "row", "tile", "die")
Spellings = list[list[Term]]


@lru_cache(maxsize=4096)
def _terms(text: str) -> list[Term]:
    return readings(text)[0]


def _spellings(pieces: Pieces, piece: Piece) -> tuple[Spellings, Spellings]:
    """The ways in which the boards print a piece: its effects alone, and all that is on it."""
    effects, whole = [piece.printed, piece.text], []
    if piece.kind in ("steward", "diplomat", "action"):
        light = piece.fields["light"]
        effects = [
            " / ".join(DARK * (~light >> i & 1) + box for i, box in enumerate(text.split(" / ")))
            for text in effects
        ]
    elif piece.kind in ("plant", "stone"):
        terms, _, effects[1] = piece.text.partition(": ")
        whole = [f"{piece.kind} {terms}: {effect}" for effect in effects]
    elif piece.kind == "daimyo":
        whole = [", ".join(map(": ".join, zip(PLACES, text.split(" / "), strict=True))) for text in effects]
    elif piece.kind == "start":
        effects[1], whole = piece.text.partition(";")[0], [piece.text]
    elif piece.kind == "solo":
        whole = list(_solo_spellings(pieces, piece))
    return [_terms(text) for text in effects], [_terms(text) for text in whole]


def _solo_spellings(pieces: Pieces, piece: Piece) -> Iterator[str]:
    card = pieces.source.solo[piece.id]
    worded = (
        "lowest courtier " * (op["kind"] == Kind.RIVAL_UP)
        + rival_action(op["kind"], op["arg"])
        + " to the gate" * (op["kind"] == Kind.RIVAL_GATE)
        for op in piece.fields["actions"]
    )
    for actions in (", ".join(card.actions), ", ".join(worded)):
        for space in (card.space, SPACE_NAMES[SPACES.index(card.space)]):
            side = f"bridge side: {card.position} {card.colour} {space}"
            yield from (f"actions: {actions}, {side}", f"{side}, actions: {actions}")


def _size(terms: list[Term]) -> int:
    return sum(term.word != DARK for term in terms)


def label(piece: Piece) -> str:
    """A piece in a message, in a form that a position accepts."""
    return piece.text if piece.kind == "reward" else f"{piece.id} ({piece.text})"


def plain_word(text: str) -> str:
    """A place or a colour as a token spells it: "the Coral plant garden" is coral-plant."""
    words = ["coral" if word == "red" else word for word in text.lower().split()]
    return "-".join(word for word in words if word not in PLACE_FILLERS)


class Lookup(Checker):
    def __init__(self, pieces: Pieces) -> None:
        super().__init__()
        self.pieces = pieces

    def counts(self, field: Field, values: list[int], places: str, length: int) -> list[int]:
        """How many figures stand in each of some places."""
        if not self.check(len(values) in (0, length), field.path, f"{field.words} need a count for {places}"):
            return [0] * length
        count = Field(field.path, f"a count of {field.words}")
        return [self.number(count.at(i), value, 0, 5) for i, value in enumerate(values)] or [0] * length

    def word(self, field: Field, text: str, valid: Sequence[str]) -> int:
        word = plain_word(text)
        if word in valid:
            return valid.index(word)
        self.refuse(field.path, f"{field.words} cannot be {quoted(text)}; {alternatives(word, valid)}")
        return 0

    def distinct(self, field: Field, texts: list[str], valid: Sequence[str]) -> list[int]:
        known = len(self.causes)
        found = [self.word(field.at(i), text, valid) for i, text in enumerate(texts)]
        for i, number in enumerate(found if len(self.causes) == known else ()):
            cause = f"{field.words}: {valid[number]} is there twice"
            self.check(number not in found[:i], field.at(i).path, cause)
        return found

    def some_of(self, field: Field, texts: list[str], valid: Sequence[str]) -> int:
        return bits(self.distinct(field, texts, valid))

    def piece(self, field: Field, text: str, family: list[Piece], *kinds: str) -> int:
        """A piece of these kinds by its id, by all that is printed on it, or by enough of that."""
        is_given = self.check(text.strip(), field.path, f"{field.words} is missing")
        if not is_given or not self.is_short(field, text):
            return 0
        among = {i: piece for i, piece in enumerate(family) if piece.kind in kinds}
        in_play = {i: piece for i, piece in among.items() if piece.dealt or family is not self.pieces.cards}
        noun = " or ".join(NOUNS[kind] for kind in kinds)
        why = f"there is no such {noun}"
        try:
            found = self._find(text, among, noun)
        except KibitzError as error:
            found, why = [], str(error)
        usable = [i for i in found if i in in_play]
        if len(usable) == 1:
            return usable[0]
        if usable:
            listed = "; ".join(label(family[i]) for i in usable[:4])
            cause = f"{field.words}: {quoted(text)} fits {len(usable)}, such as {listed}"
        elif found:
            cause = f"{field.words}: {label(family[found[0]])} is left out with 1 or 2 players"
        else:
            cause = f"{field.words} cannot be {quoted(text)}: {why}; {_nearest(text, in_play)}"
        self.refuse(field.path, cause)
        return 0

    def _find(self, text: str, among: Mapping[int, Piece], noun: str) -> list[int]:
        name, rest = re.findall(r"(?s)^\s*([\w-]*)(.*)", text.lower())[0]
        named = {i: piece for i, piece in among.items() if piece.id.lower() in (name, f"{name}-{piece.kind}")}
        if named and not rest.strip():
            return list(named)
        typed = readings(re.sub(r"^\s*\((.*)\)\s*$", r"\1", rest) if named else text)
        spelt = {i: _spellings(self.pieces, piece) for i, piece in (named or among).items()}

        def fitting(level: int, is_whole: bool) -> list[int]:
            return [
                i
                for i, spellings in spelt.items()
                if any(
                    _size(terms) >= (_size(own) if is_whole else 1) and holds_in_order(own, terms)
                    for own in spellings[level]
                    for terms in typed
                )
            ]

        found = fitting(0, is_whole=True) or fitting(0, is_whole=False) or fitting(1, is_whole=False)
        known = {term.word for effects, whole in spelt.values() for own in effects + whole for term in own}
        strange = next((term for term in typed[0] if term.word not in known), None)
        if named and not found:
            raise KibitzError(f"that is not what is on {label(next(iter(named.values())))}")
        if strange and not found and not re.fullmatch(r"[a-z][0-9]+", name):
            if strange.word:
                raise KibitzError(f"no {noun} shows {quoted(strange.word)}")
            raise KibitzError(f"the number {str(strange.amount)[:20]} counts nothing")
        return found

    def once(self, placed: Sequence[tuple[str, int]], family: list[Piece]) -> None:
        """No piece is in more places, which are given by their paths, than the game has copies of it."""
        for number in sorted({number for _, number in placed} - {0}):
            piece, paths = family[number], [path for path, other in placed if other == number]
            copies = piece.fields["copies"] if piece.kind == "action" else 1
            cause = f"the {NOUNS[piece.kind]} {label(piece)} is there {len(paths)} times"
            self.check(len(paths) <= copies, paths[-1], f"{cause}, but the game has {copies}")


def _nearest(text: str, among: Mapping[int, Piece]) -> str:
    from difflib import SequenceMatcher

    def likeness(piece: Piece) -> float:
        names = (piece.id, piece.printed, piece.text)
        return max(SequenceMatcher(None, text[:60].lower(), name.lower()).ratio() for name in names)

    ranked = sorted(among.values(), key=likeness, reverse=True)
    if len(ranked) <= 6:
        return "valid: " + "; ".join(map(label, ranked))
    return "nearest valid: " + "; ".join(map(label, ranked[:3]))
