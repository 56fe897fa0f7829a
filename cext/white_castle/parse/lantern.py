"""Reads the lantern areas, whose cards a position gives by their ids or by their rewards."""

import re

from ...checks import Field
from ...errors import KibitzError, quoted
from ...ruleset import counted
from ..cards.phrases import notation
from ..cards.pieces import NOTHING
from ..cards.vocabulary import parse_gains
from ..position import Side
from .board import FLOORS, BoardReader

DECREE = re.compile(r"(?:a )?decree(?: for|:)? (.*)")
MOST_OF_A_KIND = 40


class Lanterns:
    def __init__(self, reader: BoardReader) -> None:
        self.reader, self.pieces = reader, reader.pieces
        self.cards: list[tuple[str, int]] = []  # stewards and diplomats that are named, each with its path
        self.starts: list[tuple[str, int]] = []  # the same for start resource cards
        self.unnamed = [0, 0]  # how many stewards and diplomats are given only by their reward

    def read(self, name: str, side: Side, courtiers: list[int]) -> list[int]:
        """The whole reward, by kind of gain."""
        pieces, field = self.pieces, Field(f"{name}.lantern", f"a card in {name}'s lantern area")
        named, unnamed, starts = [NOTHING], [NOTHING], len(self.starts)
        for i, text in enumerate(side.lantern):
            word = text.strip().lower().removeprefix("lantern:").strip()
            try:
                if not self.reader.is_short(field.at(i), text) or word == "nothing":
                    continue
                gains = self._named(field.at(i), word)
                (named if gains else unnamed).append(gains or parse_gains(notation(word), MOST_OF_A_KIND))
            except KibitzError as error:
                self.reader.refuse(field.at(i).path, f"{field.words} cannot be {quoted(text)}: {error}")
        cause = f"{name}'s lantern area holds only one start resource card"
        self.reader.check(len(self.starts) <= starts + 1, field.path, cause)
        total = [sum(amounts) for amounts in zip(*named, *unnamed, strict=True)]
        _, first, second, third = courtiers
        climbs = first + 2 * second + 2 * third
        most = max(sum(start.fields["lantern"]) for start in pieces.starts[1:]) if side.card else 0
        most += climbs * max(map(sum, pieces.backs.values()))
        cause = f"{name}'s lantern gives {counted(sum(total), 'reward')}, but the start cards and"
        self.reader.check(sum(total) <= most, field.path, f"{cause} the courtiers' climbs allow {most}")
        # Without a climb, a side that looks like a steward's or a diplomat's is a decree.
        for floor, kind in enumerate(FLOORS):
            alike = min(
                sum(gains[i] for gains in unnamed) // n for i, n in enumerate(pieces.backs[kind]) if n
            )
            self.unnamed[floor] += min(alike, max(0, climbs - 1))
        return total

    def _named(self, field: Field, word: str) -> list[int] | None:
        """The reward of the card with this id, or of this decree."""
        pieces = self.pieces
        if decree := DECREE.fullmatch(word):
            gains = parse_gains(notation(decree[1]))
            if gains not in pieces.decrees.values():
                raise KibitzError("no decree gives that")
            return gains
        for card in (card for card in pieces.cards[1:] if card.id.lower() == word):
            if card.kind in FLOORS:
                self.cards.append((field.path, self.reader.piece(field, word, pieces.cards, *FLOORS)))
            return list(card.fields["lantern"])
        for number, start in enumerate(pieces.starts[1:], 1):
            if start.id.lower() == word:
                self.starts.append((field.path, number))
                return parse_gains(pieces.source.start_resources[start.id].lantern)
        return next((gains for name, gains in pieces.decrees.items() if name.lower() == word), None)
