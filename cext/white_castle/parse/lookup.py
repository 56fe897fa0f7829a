"""Looks up what a position names, and collects every cause for which it is impossible."""

import re
from collections.abc import Sequence

from ...errors import PositionError, alternatives, quoted
from ...packing import bits
from ..cards.pieces import Piece, Pieces


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z]+[0-9]*", text.lower())


def _holds_in_order(printed: list[str], wanted: list[str]) -> bool:
    rest = iter(printed)
    return all(any(word in (own, own.rstrip("0123456789")) for own in rest) for word in wanted)


class Reader:
    """After a mistake each method notes the cause and returns a harmless value."""

    def __init__(self, pieces: Pieces) -> None:
        self.pieces = pieces
        self.causes: list[str] = []

    def check(self, holds: object, cause: str) -> bool:
        if not holds:
            self.causes.append(cause)
        return bool(holds)

    def finish(self) -> None:
        if self.causes:
            raise PositionError(list(dict.fromkeys(self.causes)))

    def number(self, place: str, value: int, least: int, most: int) -> int:
        fits = self.check(
            least <= value <= most, f"{place} is {quoted(value)}, but must be {least} to {most}"
        )
        return value if fits else least

    def numbers(self, place: str, values: list[int], length: int, most: int) -> list[int]:
        if not self.check(len(values) in (0, length), f"{place} needs {length} numbers") or not values:
            return [0] * length
        return [self.number(f"a number in {place}", value, 0, most) for value in values]

    def word(self, place: str, text: str, valid: Sequence[str]) -> int:
        word = "-".join(text.lower().split())
        if word in valid:
            return valid.index(word)
        self.causes.append(f"{place} cannot be {quoted(text)} ({alternatives(word, valid)})")
        return 0

    def distinct(self, place: str, texts: list[str], valid: Sequence[str]) -> list[int]:
        known = len(self.causes)
        found = [self.word(place, text, valid) for text in texts]
        if len(self.causes) == known:
            self.check(len(set(found)) == len(found), f"{place} names something twice")
        return found

    def some_of(self, place: str, texts: list[str], valid: Sequence[str]) -> int:
        return bits(self.distinct(place, texts, valid))

    def piece(self, place: str, text: str, pieces: list[Piece], *kinds: str) -> int:
        """A piece of these kinds by its id, by all that is printed on it, or by enough of that."""
        if not self.check(text.strip(), f"{place} is missing"):
            return 0
        fitting = {i: piece for i, piece in enumerate(pieces) if piece.kind in kinds}
        name, wanted = text.strip().lower(), _words(text)
        found = (
            [i for i, piece in fitting.items() if piece.id.lower() in (name, f"{name}-{piece.kind}")]
            or [i for i, piece in fitting.items() if _words(piece.printed) == wanted]
            or [
                i for i, piece in fitting.items() if wanted and _holds_in_order(_words(piece.printed), wanted)
            ]
        )
        if pieces is self.pieces.cards and found:
            cause = f"{place}: {pieces[found[0]].id} is left out with 1 or 2 players"
            found = [i for i in found if pieces[i].dealt]
            if not self.check(found, cause):
                return 0
        if len(found) == 1:
            return found[0]
        if found:
            listed = ", ".join(f"{pieces[i].id} ({pieces[i].printed})" for i in found[:4])
            self.causes.append(f"{place}: {quoted(text)} fits {len(found)} pieces, such as {listed}")
        else:
            valid = [word for piece in fitting.values() for word in (piece.id, piece.printed)]
            self.causes.append(f"{place} cannot be {quoted(text)} ({alternatives(name, valid)})")
        return 0

    def once(self, numbers: Sequence[int], pieces: list[Piece]) -> None:
        for number in sorted(set(numbers) - {0}):
            copies = pieces[number].fields["copies"] if pieces[number].kind == "action" else 1
            count = numbers.count(number)
            self.check(
                count <= copies, f"{pieces[number].id} appears {count} times, but the game has {copies}"
            )
