"""What may be printed on a card, and how each field is written."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ...errors import KibitzError, alternatives, quoted
from ..tokens import KEYWORDS

COLOURS = ("white", "black", "brown", "grey", "orange", "other", "red")
WHENS = ("now", "growth", "end")
LOGOS = ("lone", "norah", "barn")
SCOPES = ("adj", "diag", "around", "row", "col", "line", "farm")
PLACES = {"centre": 0o020, "edge": 0o252, "corner": 0o505}
TERMS = (
    *COLOURS,
    "same",
    "male",
    "female",
    "wild",
    "any",
    "vp1",
    "vp2",
    "vp3",
    *WHENS,
    "logo",
    *LOGOS,
    "hutch",
)
COST, GOODS = "HCPA", "HCPADM"
SPELLINGS = {"gray": "grey", "center": "centre", "colors": "colours"}
JOINTS = {"": "and", ",": "and", "+": "and", "&": "and", "and": "and", "/": "or", "or": "or"}
RESERVED = frozenset((*KEYWORDS, "moves"))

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
STORING = ("store", "storeset")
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
    joint: str = ""  # "and" or "or", if it has a second ability
    second_when: str = ""
    second: Form = Form()

    @property
    def abilities(self) -> list[tuple[str, Form]]:
        """Each with its time."""
        both = ((self.when, self.ability), (self.second_when, self.second))
        return [(when, form) for when, form in both if when]

    @property
    def store(self) -> Form | None:
        """Its storing coupon."""
        return next((form for _, form in self.abilities if form.name in STORING), None)

    @property
    def asks_choice(self) -> bool:
        """CO-41: between two coupons, the better one counts without a decision."""
        return self.joint == "or" and self.when != "end"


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
    if text.lower() in RESERVED:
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


def _packed(text: str) -> str:
    """Without spaces, but for one between digits, which would otherwise make one number of two."""
    return re.sub(r"(?<![0-9]) | (?![0-9])", "", text).replace(";", ",")


def _shapes(forms: dict[str, str]) -> str:
    return ", ".join(f"{name}({','.join(shape)})" for name, shape in forms.items())


@lru_cache(maxsize=4096)
def read_rules(text: str) -> tuple[Form, ...]:
    """Reads `no(male) max(2,any)`."""
    packed = _packed(text)
    if not re.fullmatch(r"([A-Za-z]+\([^()]*\),?){0,4}", packed):
        raise KibitzError(f"{quoted(text)} is not valid; valid: up to 4 of {_shapes(RULES)}")
    found = re.findall(r"([A-Za-z]+)\(([^()]*)\)", packed)
    return tuple(_form(name, arguments.split(","), RULES) for name, arguments in found)


def read_whens(text: str) -> tuple[str, ...]:
    """Reads `now`, or `now and end` for two abilities that work at different times."""
    parts = re.sub(r"(?i) and |[+&,;]", " ", text).split()
    if len(parts) > 2:
        raise KibitzError(f"{quoted(text)} is not valid; valid: one or two of {', '.join(WHENS)}")
    return tuple(one_of(part, WHENS) for part in parts)


@lru_cache(maxsize=4096)
def read_abilities(text: str, whens: tuple[str, ...]) -> tuple[Form, str, Form]:
    """Reads one ability, or two that are joined by `and` or `or`. Gives the joint between them."""
    form = r"([A-Za-z]+)\(([^()]*)\)"
    match = re.fullmatch(rf"(?i){form}(?:(and|or|[,+&/]|){form})?,?", _packed(text))
    tables = [COUPONS if when == "end" else EFFECTS for when in (whens[0], whens[-1])]
    if not match:
        valid = _shapes(tables[0] | tables[1])
        raise KibitzError(
            f"{quoted(text or '-')} is not valid; valid: one of {valid}, or two joined by 'and' or 'or'"
        )
    first = _form(match[1], match[2].split(","), tables[0])
    if not match[4]:
        if len(whens) > 1:
            raise KibitzError("the card has two times and one ability; valid: an ability for each time")
        return first, "", Form()
    joint, second = JOINTS[match[3].lower()], _form(match[4], match[5].split(","), tables[1])
    if joint == "or" and whens[0] != whens[-1]:
        raise KibitzError("the two sides of a choice work at different times; valid: one time for both")
    if joint == "and" and first.name == second.name == "swap" and whens[0] == whens[-1]:
        raise KibitzError("a card offers one exchange at a time; valid: swap(K,G) or swap(K,G)")
    if first.name in STORING and second.name in STORING:
        raise KibitzError("a card holds one heap of resources; valid: at most one of store and storeset")
    return first, joint, second
