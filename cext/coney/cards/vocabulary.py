"""What may be printed on a card, and how each field is written."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...errors import KibitzError, alternatives, quoted
from ..tokens import KEYWORDS

COLOURS = ("white", "black", "brown", "grey", "orange", "other")
WHENS = ("now", "growth", "end")
LOGOS = ("lone", "norah", "barn")
SCOPES = ("adj", "diag", "around", "row", "col", "line", "farm")
PLACES = {"centre": 0o020, "edge": 0o252, "corner": 0o505}
TERMS = (*COLOURS, "male", "female", "wild", "any", "vp1", "vp2", "vp3", *WHENS, "logo", *LOGOS, "hutch")
COST, GOODS = "HCPA", "HCPADM"
SPELLINGS = {"gray": "grey", "center": "centre", "colors": "colours"}

# The arguments of each form, by the letters of the manual.
RULES = {"no": "F", "max": "nF", "only": "F", "min": "nF"}
EFFECTS = {"gain": "G", "each": "GSF", "swap": "KG"}
COUPONS = {
    "per": "vSF",
    "if": "vnSF",
    "none": "vSF",
    "sets": "vSFF",
    "colours": "vS",
    "at": "vX",
    "store": "vkRn",
    "storeset": "vn",
    "stock": "vkR",
}
RANGE_OF_N = {"max": (0, 4), "min": (1, 4), "if": (1, 9), "store": (0, 40), "storeset": (0, 40)}

Filter = tuple[tuple[str, ...], ...]  # any of these, each of which is all of its terms


class Form(NamedTuple):
    """A placement rule, an effect or a coupon. What its form does not take is empty."""

    name: str = ""
    value: int = 0  # v
    number: int = 0  # n
    every: int = 0  # k
    goods: str = ""  # G
    price: str = ""  # K
    kind: str = ""  # R
    scope: str = ""  # S
    place: str = ""  # X
    filters: tuple[Filter, ...] = ()


class Card(NamedTuple):
    id: str
    colour: str
    sex: str
    vp: int
    cost: str
    rules: tuple[Form, ...]
    trade: str
    when: str
    ability: Form
    logo: str


def one_of(text: str, valid: Sequence[str]) -> str:
    """A valid word, in lower case. An empty field is `-`, and comes back empty."""
    word = SPELLINGS.get(text.lower(), text.lower()) or "-"
    if word not in valid:
        raise KibitzError(f"{quoted(text or '-')} is not valid; {alternatives(word, valid, most=30)}")
    return "" if word == "-" else word


def number(text: str, least: int, most: int) -> int:
    match = re.fullmatch(r"\+?([0-9]{1,6})([.,]0*)?([eE][+]?0+)?", text)
    if not match or not least <= int(match[1]) <= most:
        raise KibitzError(f"{quoted(text)} is not valid; valid: whole numbers from {least} to {most}")
    return int(match[1])


def letters(text: str, valid: str, least: int = 0) -> str:
    given = text.upper().replace(" ", "")
    if not least <= len(given) <= 6 or not set(given) <= set(valid):
        raise KibitzError(
            f"{quoted(text)} is not valid; valid: {least} to 6 of the letters {', '.join(valid)}"
        )
    return "".join(sorted(given, key=valid.index))


def card_id(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,24}", text):
        raise KibitzError(f"{quoted(text)} is not valid; valid: 1 to 24 letters, digits, _ and -")
    if text.lower() in (*KEYWORDS, "moves"):
        raise KibitzError(f"{quoted(text)} is a keyword; valid: any other name")
    return text


def card_filter(text: str, terms: Sequence[str]) -> Filter:
    if len(text) > 200:
        raise KibitzError(f"{quoted(text)} is too long; valid: a filter of up to 200 characters")
    return tuple(tuple(one_of(term, terms) for term in part.split("&")) for part in text.split("/"))


def _form(name: str, arguments: list[str], forms: dict[str, str]) -> Form:
    name = one_of(name, tuple(forms))
    shape = forms[name] + "F" * (name == "sets" and len(arguments) == 5)
    if len(arguments) != len(shape):
        raise KibitzError(f"{name} has {len(arguments)} arguments; valid: {name}({','.join(shape)})")
    given = dict(zip(shape, arguments, strict=True))
    terms = TERMS[:-1] if forms is RULES else TERMS
    return Form(
        name,
        value=number(given["v"], 1, 20) if "v" in given else 0,
        number=number(given["n"], *RANGE_OF_N[name]) if "n" in given else 0,
        every=number(given["k"], 1, 20) if "k" in given else 0,
        goods=letters(given["G"], GOODS, 1) if "G" in given else "",
        price=letters(given["K"], COST, 1) if "K" in given else "",
        kind=one_of(given["R"], tuple(COST.lower())).upper() if "R" in given else "",
        scope=one_of(given["S"], SCOPES) if "S" in given else "",
        place=one_of(given["X"], tuple(PLACES)) if "X" in given else "",
        filters=tuple(card_filter(text, terms) for text in arguments[len(shape.rstrip("F")) :]),
    )


def read_forms(text: str, forms: dict[str, str], least: int, most: int) -> tuple[Form, ...]:
    """Reads `name(a,b) name(c)`."""
    packed = "".join(text.split()).replace(";", ",")
    valid = ", ".join(f"{name}({','.join(shape)})" for name, shape in forms.items())
    if not re.fullmatch(r"([A-Za-z]+\([^()]*\),?)*", packed) or not least <= packed.count("(") <= most:
        count = "one" if least == most else f"up to {most}"
        raise KibitzError(f"{quoted(text or '-')} is not valid; valid: {count} of {valid}")
    found = re.findall(r"([A-Za-z]+)\(([^()]*)\)", packed)
    return tuple(_form(name, arguments.split(","), forms) for name, arguments in found)
