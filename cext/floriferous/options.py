"""The keys of the game spec, and the tables for the core that they and the cards give."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..errors import KibitzError, quoted
from ..packing import bits, padded
from ..spec import Key
from .cards import ATTRIBUTES, SYMBOLS, Card, Cards
from .core.state import (
    DAYS,
    DESIRE,
    FIRST_DESIRE,
    GARDEN,
    MAX_BOUNTIES,
    MAX_CROW_CARDS,
    MAX_DESIRES,
    MAX_GARDEN_CARDS,
    DesireRule,
    Ties,
)

# FL-5, FL-31: by the number of garden rows, then by row.
STONE_COLUMNS: dict[int, dict[int, tuple[int, ...]]] = {
    2: {2: (1, 3, 5, 7)},
    3: {2: (2, 4), 3: (1, 3, 5)},
    4: {3: (1, 3, 5), 4: (1, 2, 3, 4, 5)},
}


class CellsKey(Key):
    """A key whose value lists cells of the garden."""

    def valid_values(self) -> str:
        return "cells such as r2c1+r3c4, or none"

    def check(self, value: str) -> str:
        cells = sorted(set(re.split(r"[+\s]+", value.strip().lower())))
        if cells != ["none"] and not all(re.fullmatch(r"r[1-9]c[1-9]", cell) for cell in cells):
            raise KibitzError(f"{self.name} cannot be {quoted(value)}; valid: {self.valid_values()}")
        return "+".join(cells)


KEYS = (
    Key("players", "2", range(1, 5), "one plays solo, against the crow"),
    Key("columns", "5", ("5", "7"), "7 is the extended game, for one or two players"),
    CellsKey("stones", "", None, "the cells that get a stone each day (O-1, O-8)"),
    Key(
        "sculpture-ties",
        "share",
        ("share", "split", "pawn"),
        "tied players share the better place, split the places' points, or rank by the higher pawn (O-2)",
    ),
    Key("tea-ties", "share", ("share", "none", "pawn"), "who gets the tea in a tie for most stones (O-3)"),
    Key(
        "win-ties",
        "pawn",
        ("pawn", "share"),
        "a tie for the win goes to the higher pawn or is shared (O-4)",
        format_1_default="share",
    ),
    Key("five-bugs", "5", ("5", "7"), "points of the different-bugs desire for five bugs (O-5)"),
    Key("three-bugs", "4", ("3", "4"), "points of the same-bug desire for three of a bug (O-5)"),
)


class Variant:
    """The size and layout of one game, and its cards. Rows and columns count from 0."""

    def __init__(self, options: Mapping[str, str], cards: Cards) -> None:
        self.options = options
        self.players, self.columns = int(options["players"]), int(options["columns"])
        self.solo = self.players == 1
        self.rows = max(2, self.players) + 1  # FL-3; the last holds the desires
        if self.columns == 7 and self.players > 2:
            raise KibitzError("columns=7 is for one or two players; with more, valid: 5")
        self.cards = replace(cards, desires=tuple(map(self._as_ruled, cards.desires)))
        in_play = (i for i, card in enumerate(cards.garden) if not (self.solo and card.kind == "sculpture"))
        self.decks = [bits(in_play), bits(range(len(cards.desires)))]  # FL-32
        self.face_down_cells = bits(self.cell(0, column) for column in range(1, self.columns, 2))  # FL-4
        self.stone_cells = bits(self.cell(row - 1, column - 1) for row, column in self.stones())
        self._check_decks()

    def cell(self, row: int, column: int) -> int:
        return column * self.rows + row

    def column_at(self, day: int, step: int) -> int:
        """FL-7. It is its own inverse, and so also gives the step at which a column is reached."""
        return self.columns - 1 - step if day == 1 else step

    def deck_of_row(self, row: int) -> int:
        return DESIRE if row == self.rows - 1 else GARDEN

    def card(self, code: int) -> Card:
        return self.cards.decks[code // FIRST_DESIRE][code % FIRST_DESIRE]

    def needed_for_a_day(self, deck: int) -> int:
        """The most cards that one day can take from a pool."""
        if deck == DESIRE:
            return self.columns
        # The crow can put a face-down card into any column, but the player turns up only one there.
        extra = self.columns - self.face_down_cells.bit_count() if self.solo else 0
        return (self.rows - 1) * self.columns + extra

    @property
    def stand_in(self) -> str:
        notes = []
        if not self.options["stones"] and (self.players > 2 or self.columns == 7):
            layout = "+".join(f"r{row}c{column}" for row, column in self.stones())
            notes.append(f"The stone cells ({layout}) are a stand-in: the key `stones` takes the real ones.")
        if self.columns == 7:
            notes.append("The face-down cells of the 7-column garden are a stand-in.")
        return " ".join(notes)

    def setup(self) -> dict[str, Any]:
        """The core's struct `Setup`."""
        cards, garden = self.cards, self.cards.garden
        no_demand = {"showing": [0] * 8}
        symbols = [padded([SYMBOLS.index(s) for s in card.symbols], 3, len(SYMBOLS)) for card in garden]
        showing = {symbol: self._showing(symbol) for symbol in SYMBOLS}
        demands = [_demand(card, showing) if card.kind == "arrangement" else no_demand for card in garden]
        copied = ("players", "columns", "rows", "solo", "face_down_cells", "stone_cells", "decks")
        return {
            **{name: getattr(self, name) for name in copied},
            **{
                f"{name}_ties": Ties[self.options[f"{name}-ties"].upper()]
                for name in ("sculpture", "tea", "win")
            },
            **{f"{kind}s": self.of_kind(kind) for kind in ("flower", "arrangement", "sculpture")},
            "first_outcome": [sum(map(len, cards.decks[:count])) for count in range(5)],
            "showing": list(showing.values()),
            "symbols": padded(symbols, MAX_GARDEN_CARDS, [len(SYMBOLS)] * 3),
            "demands": padded(demands, MAX_GARDEN_CARDS, no_demand),
            "bounties": padded([_demand(card, showing) for card in cards.bounties], MAX_BOUNTIES, no_demand),
            "desires": padded(
                [_desire(card) for card in cards.desires], MAX_DESIRES, _desire(cards.desires[0])
            ),
            "crow_row": padded([card.row - 1 for card in cards.crow], MAX_CROW_CARDS, 0),
            "crow_stones": padded([card.stones for card in cards.crow], MAX_CROW_CARDS, 0),
            "bounty_points": [0, *cards.points.bounty],
            "arrangement_points": cards.points.arrangement,
            "sculpture_points": cards.points.sculpture,
            "tea_points": cards.points.tea,
        }

    def of_kind(self, kind: str) -> int:
        return bits(i for i, card in enumerate(self.cards.garden) if card.kind == kind)

    def _showing(self, symbol: str) -> int:
        # FL-16: only flowers supply symbols.
        printed = bits(i for i, card in enumerate(self.cards.garden) if symbol in card.symbols)
        return printed & self.of_kind("flower")

    def _as_ruled(self, desire: Card) -> Card:
        """O-5. At its default a key leaves the card as the file has it."""
        points = list(desire.points)
        if (desire.rule, desire.attribute) == ("different", "bug") and self.options["five-bugs"] == "7":
            points[4] = 7
        if (desire.rule, desire.attribute) == ("same", "bug") and self.options["three-bugs"] == "3":
            points[2] = 3
        return replace(desire, points=tuple(points))

    def stones(self) -> list[tuple[int, int]]:
        """The cells with a stone, counted from 1."""
        if not self.options["stones"]:
            rows = STONE_COLUMNS[self.rows - 1].items()
            return [(row, column) for row, columns in rows for column in columns if column <= self.columns]
        cells = [(int(r), int(c)) for r, c in re.findall(r"r(\d)c(\d)", self.options["stones"])]
        for row, column in cells:
            if row > self.rows or column > self.columns:
                size = f"rows 1 to {self.rows} and columns 1 to {self.columns}"
                raise KibitzError(f"stones cannot lie on r{row}c{column}: this garden has {size}")
        return cells

    def _check_decks(self) -> None:
        # FL-15
        for deck, noun in enumerate(("garden cards", "desires")):
            have, need = self.decks[deck].bit_count(), DAYS * self.needed_for_a_day(deck)
            if have < need:
                raise KibitzError(f"the card file has {have} {noun} for this game, which needs {need}")


def _demand(card: Card, showing: Mapping[str, int]) -> dict[str, Any]:
    unions = [0]
    for symbol in card.symbols:
        unions += [union | showing[symbol] for union in unions]
    return {"showing": unions}


def _desire(card: Card) -> dict[str, Any]:
    symbol = card.symbols[0] if card.symbols else ATTRIBUTES[card.attribute][0]
    kind, first = DesireRule[card.rule.upper()], SYMBOLS.index(symbol)
    if card.rule == "each":
        return {"kind": kind, "symbol": first, "counter": first, "each": card.points[0], "points": [0] * 6}
    counter = len(SYMBOLS) + 3 * (kind - 1) + list(ATTRIBUTES).index(card.attribute)
    return {"kind": kind, "symbol": first, "counter": counter, "each": 0, "points": [0, *card.points]}
