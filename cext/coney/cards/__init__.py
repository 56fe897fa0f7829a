"""Reads a deck from CSV."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from ...errors import MAX_CAUSES, KibitzError, listed, quoted
from ..core.state import HAND_SIZE, MARKET_SIZE, MAX_CARDS
from ..tokens import EFFECT_TOKENS
from . import vocabulary as words
from .sheet import Row, read_rows
from .vocabulary import Card, Form

MIN_CARDS = 4 * HAND_SIZE + MARKET_SIZE
SEXES = {"male": "m", "female": "f"}
T = TypeVar("T")


def read_deck(text: str, source: str) -> tuple[Card, ...]:
    """The cards in the order of their rows. Mistakes are reported together, each with its row and column."""
    rows: list[_CardRow] = []
    mistakes: list[str] = []
    try:
        for row in read_rows(text, mistakes):
            rows.append(_CardRow(row, mistakes))
            if len(mistakes) > MAX_CAUSES:
                break
            if len(rows) > 2 * MAX_CARDS:
                raise KibitzError(f"it has over {2 * MAX_CARDS} cards; valid: {MIN_CARDS} to {MAX_CARDS}")
    except KibitzError as error:
        mistakes += str(error).split("\n")
    _check_together(rows)
    if not mistakes and not MIN_CARDS <= len(rows) <= MAX_CARDS:
        mistakes.append(f"it has {len(rows)} cards; valid: {MIN_CARDS} to {MAX_CARDS}")
    if mistakes:
        raise KibitzError(listed(source, mistakes[:MAX_CAUSES] + ["and more"] * (len(mistakes) > MAX_CAUSES)))
    return tuple(row.card for row in rows)


def read_card(cells: Mapping[str, str]) -> Card:
    """One card by itself, for a form. A form offers only valid words, so a refusal does not list them."""
    mistakes: list[str] = []
    row = _CardRow(Row(1, dict(cells)), mistakes)
    if mistakes:
        column, _, cause = mistakes[0].partition(", column ")[2].partition(": ")
        is_empty = cause.startswith("'' is not valid")
        raise KibitzError(f"{column}: {'choose the goods' if is_empty else cause.partition('; valid')[0]}")
    return row.card


def _check_together(rows: "list[_CardRow]") -> None:
    first_rows: dict[str, int] = {}
    has_choice = any(row.card.asks_choice for row in rows)
    colours = {row.card.colour for row in rows}
    # One review calls the orange rabbits red, so an owner may well mix up the two words.
    mixed_up = {"red"} - colours or {"orange"} - colours
    for row in rows:
        name = row.card.id.lower()
        if name and first_rows.setdefault(name, row.number) != row.number:
            row.refuse("Id", f"row {first_rows[name]} has this id too; valid: a name of its own")
        if has_choice and name in EFFECT_TOKENS:
            row.refuse("Id", f"{quoted(row.card.id)} is a keyword; valid: any other name")
        for column, terms in row.terms().items():
            for colour in mixed_up & terms:
                row.refuse(column, f"no card is {colour}; valid: the word that the column Colour uses")


class _CardRow:
    def __init__(self, row: Row, mistakes: list[str]) -> None:
        self.number, self.mistakes = row.number, mistakes
        self.cells = {
            name: "" if cell.lstrip("'") in ("-", "–", "—", "−") else cell for name, cell in row.cells.items()
        }
        before = len(mistakes)
        self.card = self.read_card()
        if len(mistakes) == before:
            self.cross_check(self.card)

    def refuse(self, column: str, cause: str) -> None:
        name = f" (card {quoted(self.cells['Id'])})" if self.cells["Id"] and column != "Id" else ""
        self.mistakes.append(f"row {self.number}{name}, column {column}: {cause}")

    def read(self, column: str, fallback: T, parse: Callable[..., T], *arguments: Any) -> T:
        try:
            return parse(self.cells[column], *arguments)
        except KibitzError as error:
            self.refuse(column, str(error))
            return fallback

    def read_card(self) -> Card:
        self.cells["Sex"] = SEXES.get(self.cells["Sex"].lower(), self.cells["Sex"])
        if self.cells["Colour"].lower() == "wild":
            self.cells["VP"] = self.cells["VP"] or "0"
        whens: tuple[str, ...] = self.read("When", (), words.read_whens)
        first, joint, second = Form(), "", Form()
        if whens:
            first, joint, second = self.read("Ability", (first, joint, second), words.read_abilities, whens)
        elif self.cells["Ability"] and not self.cells["When"].strip("+&,; "):
            self.refuse("When", f"the card has an ability; valid: {', '.join(words.WHENS)}")
        return Card(
            id=self.read("Id", "", words.card_id),
            colour=self.read("Colour", "", words.one_of, (*words.COLOURS, "wild")),
            sex=self.read("Sex", "", words.one_of, ("m", "f", "-")),
            vp=self.read("VP", 0, words.number, 0, 9),
            cost=self.read("Cost", "", words.letters, words.COST),
            rules=self.read("Rules", (), words.read_rules),
            trade=self.read("Trade", "", words.letters, words.GOODS),
            when=whens[0] if whens else "",
            ability=first,
            logo=self.read("Logo", "", words.one_of, (*words.LOGOS, "-")),
            joint=joint,
            second_when=whens[-1] if joint else "",
            second=second,
        )

    def terms(self) -> dict[str, set[str]]:
        """The filter terms in each column."""
        columns = {"Rules": self.card.rules, "Ability": (self.card.ability, self.card.second)}
        return {
            column: {term for form in forms for each in form.filters for terms in each for term in terms}
            for column, forms in columns.items()
        }

    def cross_check(self, card: Card) -> None:
        wild = card.colour == "wild"
        if wild == bool(card.sex):
            self.refuse("Sex", "a wild has no sex; valid: -" if wild else "only a wild has none; valid: m, f")
        if wild and card.vp:
            self.refuse("VP", "a wild is worth nothing; valid: 0")
        if card.logo and "growth" not in (card.when, card.second_when):
            self.refuse("Logo", "only a growth card has a logo; valid: -")
        for column, terms in self.terms().items() if wild else ():
            if "same" in terms:
                self.refuse(column, "a wild has no colour of its own; valid: any term but same")
