"""Reads a deck from CSV, as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar
from unicodedata import normalize

from ...errors import KibitzError, quoted
from ..tokens import MAX_CARDS, MIN_CARDS
from . import vocabulary as words
from .vocabulary import Card, Form

COLUMNS = ("Id", "Colour", "Sex", "VP", "Cost", "Rules", "Trade", "When", "Ability", "Logo")
HEADINGS = {name.lower(): name for name in COLUMNS} | {"color": "Colour", "rule": "Rules"}
SEXES = {"male": "m", "female": "f"}
MOST_MISTAKES = 10
T = TypeVar("T")


def read_deck(text: str, source: str) -> tuple[Card, ...]:
    """The cards in the order of their rows. Mistakes are reported together, each with its row and column."""
    try:
        header, rows = _table(text)
    except (csv.Error, KibitzError) as error:
        raise KibitzError(f"{source}: {error}") from None
    cards: list[Card] = []
    mistakes: list[str] = []
    first_rows: dict[str, int] = {}
    for number, cells in rows:
        row = _Row(number, header, cells, mistakes)
        card = row.card()
        if card.id and first_rows.setdefault(card.id.lower(), number) != number:
            row.refuse("Id", f"row {first_rows[card.id.lower()]} has this id too; valid: a name of its own")
        cards.append(card)
        if len(mistakes) > MOST_MISTAKES:
            mistakes[MOST_MISTAKES:] = ["and more"]
            break
    if not mistakes and not MIN_CARDS <= len(cards) <= MAX_CARDS:
        mistakes.append(f"it has {len(cards)} cards; valid: {MIN_CARDS} to {MAX_CARDS}")
    if mistakes:
        raise KibitzError(f"{source}: " + "\n  ".join(mistakes))
    return tuple(cards)


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    for cells in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True):
        joined: list[str] = []
        for cell in cells:
            if joined and re.search(r"^[a-zA-Z]+ ?\(", joined[-1]) and _is_open(joined[-1], cells):
                joined[-1] += "," + cell  # typed in an editor, without quotes around the commas
            else:
                joined.append(cell)
        yield [" ".join(re.sub("[\u200b\ufeff]", "", normalize("NFKC", cell)).split()) for cell in joined]


def _is_open(cell: str, row: Sequence[str]) -> bool:
    if len(row) > 100 or cell.count("(") <= cell.count(")"):
        return False
    return sum(each.count("(") - each.count(")") for each in row) == 0


def _headings(cells: Sequence[str]) -> list[str]:
    return [HEADINGS.get(cell.lower().strip(" :*"), "") for cell in cells]


def _table(text: str) -> tuple[list[str], list[tuple[int, list[str]]]]:
    """The header, and the rows below it that hold a card, with their numbers."""
    top = "\n".join(line[:2000] for line in text.split("\n", 100)[:100])
    found, before, delimiter = max(
        (
            (len(set(_headings(cells)) - {""}), -index, delimiter)
            for delimiter in ",;\t|"
            for index, cells in enumerate(_rows(top, delimiter))
        ),
        default=(0, 0, ","),
    )
    if found < 3:
        raise KibitzError(f"no row is a header; it names the columns {', '.join(COLUMNS)}")
    rows = list(enumerate(_rows(text, delimiter), 1))[-before:]
    header = _headings(rows[0][1])
    for name in COLUMNS:
        if header.count(name) != 1:
            fault = "is there twice" if name in header else "is missing"
            raise KibitzError(f"row {rows[0][0]}: the column {name} {fault}; valid: {', '.join(COLUMNS)}")
    return header, [(number, cells) for number, cells in rows if _holds_card(header, cells)]


def _holds_card(header: list[str], cells: list[str]) -> bool:
    filled = [cell for name, cell in zip(header, cells, strict=False) if name and cell.strip("-")]
    is_note = len(filled) == 1 and " " in filled[0]
    is_sum = 0 < len(filled) <= 2 and filled[0].lower() in ("total", "sum")
    if not filled or is_note or is_sum or (header[0] and cells[0].startswith("#")):
        return False
    return _headings(cells) != header


class _Row:
    def __init__(self, number: int, header: list[str], cells: list[str], mistakes: list[str]) -> None:
        self.number, self.mistakes = number, mistakes
        self.cells = dict.fromkeys(COLUMNS, "")
        self.cells |= {
            name: "" if cell.lstrip("'") in ("-", "–", "—", "−") else cell
            for name, cell in zip(header, cells, strict=False)
        }

    def refuse(self, column: str, cause: str) -> None:
        name = f" (card {quoted(self.cells['Id'])})" if self.cells["Id"] and column != "Id" else ""
        self.mistakes.append(f"row {self.number}{name}, column {column}: {cause}")

    def read(self, column: str, fallback: T, parse: Callable[..., T], *arguments: Any) -> T:
        try:
            return parse(self.cells[column], *arguments)
        except KibitzError as error:
            self.refuse(column, str(error))
            return fallback

    def card(self) -> Card:
        before = len(self.mistakes)
        self.cells["Sex"] = SEXES.get(self.cells["Sex"].lower(), self.cells["Sex"])
        if self.cells["Colour"].lower() == "wild":
            self.cells["VP"] = self.cells["VP"] or "0"
        when = self.read("When", "?", words.one_of, (*words.WHENS, "-"))
        card = Card(
            id=self.read("Id", "", words.card_id),
            colour=self.read("Colour", "", words.one_of, (*words.COLOURS, "wild")),
            sex=self.read("Sex", "", words.one_of, ("m", "f", "-")),
            vp=self.read("VP", 0, words.number, 0, 9),
            cost=self.read("Cost", "", words.letters, words.COST),
            rules=self.read("Rules", (), words.read_forms, words.RULES, 0, 4),
            trade=self.read("Trade", "", words.letters, words.GOODS),
            when=when,
            ability=self.ability(when),
            logo=self.read("Logo", "", words.one_of, (*words.LOGOS, "-")),
        )
        if len(self.mistakes) == before:
            self.cross_check(card)
        return card

    def ability(self, when: str) -> Form:
        if when in words.WHENS:
            forms = words.COUPONS if when == "end" else words.EFFECTS
            return self.read("Ability", Form(), lambda text: words.read_forms(text, forms, 1, 1)[0])
        if not when and self.cells["Ability"]:
            self.refuse("When", f"the card has an ability; valid: {', '.join(words.WHENS)}")
        return Form()

    def cross_check(self, card: Card) -> None:
        wild = card.colour == "wild"
        if wild == bool(card.sex):
            self.refuse("Sex", "a wild has no sex; valid: -" if wild else "only a wild has none; valid: m, f")
        if wild and card.vp:
            self.refuse("VP", "a wild is worth nothing; valid: 0")
        if card.logo and card.when != "growth":
            self.refuse("Logo", "only a growth card has a logo; valid: -")
