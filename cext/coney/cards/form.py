"""The form for a card of Coney. Its choices come from the vocabulary of the card file."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from ...card_form import CardForm, Field, Row, checked, choice, letters, several, unused_id, variant
from ...errors import KibitzError
from ...ruleset import Ruleset
from ..ruleset import Coney, catalogue_entry
from . import phrases, read_card
from . import vocabulary as words
from .sheet import COLUMNS, FORMAT
from .vocabulary import Card, Form

SHAPES = words.RULES | words.EFFECTS | words.COUPONS
# The field of a `Form` for each letter of a shape, but for the filters.
ARGUMENTS = {"v": "value", "n": "number", "k": "every", "G": "goods", "K": "price", "R": "kind"}
ARGUMENTS |= {"S": "scope", "X": "place"}
NAMES = {
    "no": "none of",
    "max": "at most so many of",
    "only": "only",
    "min": "at least so many of",
    "gain": "gain",
    "each": "gain for each card",
    "swap": "exchange",
    "per": "VP for each card",
    "if": "VP for at least so many cards",
    "none": "VP for having none",
    "sets": "VP for each set of cards",
    "colours": "VP for each colour",
    "at": "VP for its place",
    "store": "VP for resources stored on it",
    "storeset": "VP for stored sets of resources",
    "stock": "VP for resources in stock",
}


class Clause(msgspec.Struct):
    """A rule, or an ability, whose name is then such as `growth:gain`."""

    name: str
    value: str = ""
    number: str = ""
    every: str = ""
    goods: str = ""
    price: str = ""
    kind: str = ""
    scope: str = ""
    place: str = ""
    filters: list[list[list[str]]] = []


class Values(msgspec.Struct):
    id: str
    colour: str
    sex: str
    vp: str
    cost: str
    rules: list[Clause]
    trade: str
    abilities: list[Clause]
    joint: str
    logo: str


class ConeyForm(CardForm):
    title, count = "The deck", 72

    def fields(self) -> list[Field]:
        rules = {name: (NAMES[name], _arguments(name)) for name in words.RULES}
        abilities = {
            f"{when}:{name}": (f"{phrases.TIMES[when]}: {NAMES[name]}", _arguments(name))
            for when in words.WHENS
            for name in (words.COUPONS if when == "end" else words.EFFECTS)
        }
        joints = {"and": "both work", "or": "one or the other works"}
        return [
            choice("colour", "Colour", (*words.COLOURS, "wild")),
            choice("sex", "Sex", {"f": "female", "m": "male"}),
            choice("vp", "VP", range(10)),
            letters("cost", "Cost", _goods(words.COST)),
            several("rules", "Placement rules", variant("Its neighbours", rules), 0, 4, "Add a rule"),
            letters("trade", "A trade gives", _goods(words.GOODS)),
            several("abilities", "Abilities", variant("Ability", abilities), 0, 2, "Add an ability"),
            choice("joint", "Of the two", joints) | {"needs": ["abilities", 2]},
            choice("logo", "Logo", {"": "none"} | phrases.STORES),
        ]

    def blank(self, rows: Sequence[Row]) -> Row:
        name = unused_id("C{:02}", (row["Id"] for row in rows))
        return dict.fromkeys(COLUMNS, "") | {"Id": name, "Colour": "white", "Sex": "f", "VP": "1"}

    def row(self, values: Mapping[str, Any]) -> Row:
        given = checked(values, Values)
        is_wild = given.colour == "wild"
        cells = (
            given.id,
            given.colour,
            "" if is_wild else given.sex,
            "0" if is_wild else given.vp,
            given.cost,
            " ".join(map(_written, given.rules)),
            given.trade,
            " and ".join(dict.fromkeys(each.name.partition(":")[0] for each in given.abilities)),
            f" {given.joint} ".join(map(_written, given.abilities)),
            given.logo,
        )
        return dict(zip(COLUMNS, cells, strict=True))

    def told(self, row: Row) -> dict[str, Any]:
        card = read_card(row)
        return {"values": _values(card), "card": catalogue_entry(card), "stores": phrases.STORES}

    def rows(self, ruleset: Ruleset[Any]) -> list[Row]:
        assert isinstance(ruleset, Coney)
        return [self.row(_values(card)) for card in ruleset.deck.cards]

    def file(self, rows: Sequence[Row], base: Ruleset[Any]) -> str:
        text = io.StringIO()
        text.write(f"# format: {FORMAT}\n")
        writer = csv.DictWriter(text, COLUMNS, lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
        return text.getvalue()


def _goods(valid: str) -> dict[str, str]:
    return {letter: phrases.GOODS[letter][0] for letter in valid}


def _arguments(name: str) -> list[Field]:
    """Their order is that of the card's words."""
    terms = [term for term in words.TERMS if term != "hutch" or name not in words.RULES]
    term = choice("", "Kind of card", {term: phrases.TERMS.get(term, term) for term in terms})
    one_filter = several("", "", several("", "", term, 1, 3, "and also…"), 1, 6, "or…")
    least, most = words.RANGE_OF_N.get(name, (0, 0))
    is_store, count = name in words.STORING, SHAPES[name].count("F")
    numbers = {n: "no limit" if is_store and not n else str(n) for n in range(least, most + 1)}
    fields = {
        "v": choice("value", "VP", range(1, 21)),
        "n": choice("number", "It holds" if is_store else "How many", numbers),
        "k": choice("every", "For every", range(1, 21)),
        "G": letters("goods", "It gives", _goods(words.GOODS), 1),
        "K": letters("price", "It takes", _goods(words.COST), 1),
        "R": choice("kind", "Of", _goods(words.COST)),
        "S": choice("scope", "Where", phrases.SCOPES),
        "X": choice("place", "Where", phrases.PLACES),
        "F": several(
            "filters", "Which cards", one_filter, count, count + (count > 1), "Add a card to the set"
        ),
    }
    return [fields[letter] for letter in dict.fromkeys(SHAPES[name])]


def _written(clause: Clause) -> str:
    name = clause.name.rpartition(":")[2]
    if name not in SHAPES:
        raise KibitzError("the card cannot be read: it has an unknown rule or ability")
    plain = [getattr(clause, ARGUMENTS[letter]) for letter in SHAPES[name].rstrip("F")]
    filters = ["/".join(map("&".join, each)) for each in clause.filters if "F" in SHAPES[name]]
    return f"{name}({','.join([*plain, *filters])})"


def _clause(form: Form, name: str) -> dict[str, Any]:
    plain = {ARGUMENTS[letter] for letter in SHAPES[form.name].rstrip("F")}
    filters = [[list(terms) for terms in each] for each in form.filters]
    return {"name": name, "filters": filters} | {key: str(getattr(form, key)) for key in plain}


def _values(card: Card) -> dict[str, Any]:
    return {
        **{key: str(getattr(card, key)) for key in ("id", "colour", "vp", "cost", "trade", "logo")},
        "sex": card.sex or "f",
        "rules": [_clause(rule, rule.name) for rule in card.rules],
        "abilities": [_clause(form, f"{when}:{form.name}") for when, form in card.abilities],
        "joint": card.joint or "and",
    }


FORM = ConeyForm()
