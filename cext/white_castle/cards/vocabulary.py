"""The closed vocabulary of effects: how they are written, compiled and put into words."""

import re
from typing import NamedTuple

from ...errors import KibitzError, alternatives, quoted
from ..core.state import (
    ANY,
    ANY_TILE,
    AUDIENCE,
    CLIMB,
    COIN,
    FOOD,
    GARDENER,
    LIGHT,
    PEARL,
    SEAL,
    WARRIOR,
    YARD_COSTS,
    Kind,
)

COLOURS = ("coral", "black", "white")
ROOMS = ("s-left", "s-middle", "s-right", "d-left", "d-right")
SPACES = (*ROOMS, "o-left", "o-right", "well", "domain")
GARDENS = tuple(f"{colour}-{kind}" for colour in COLOURS for kind in ("plant", "stone"))
PLACES = ("left", "middle", "right")
GAINS = ("food", "iron", "pearl", "coin", "seal", "vp", "time", "any")
COURTIER = AUDIENCE | CLIMB
BOXES = tuple((room, box) for room in range(5) for box in range(3 if room < 3 else 2))


class Op(NamedTuple):
    kind: int
    arg: int = 0
    price: int = 0  # 16 * seals + coins
    next: int = 0


# Each word with its op, its plain words, and its group among the net's features; gains are groups 0 to 7.
WORDS = {
    "lantern": (Op(Kind.LANTERN), "lantern", 8),
    "well": (Op(Kind.WELL), "well", 9),
    "courtier": (Op(Kind.ACT, COURTIER), "courtier", 10),
    "gardener": (Op(Kind.ACT, GARDENER), "gardener", 11),
    "warrior": (Op(Kind.ACT, WARRIOR), "warrior", 12),
    "principal": (Op(Kind.ACT, COURTIER | GARDENER | WARRIOR), "courtier, gardener or warrior", 13),
    "domain": (Op(Kind.DOMAIN), "a domain row", 14),
    "light": (Op(Kind.BOX, LIGHT), "a light box", 15),
    "tile:any": (Op(Kind.BOX, ANY_TILE), "any box", 16),
    **{f"tile:{name}": (Op(Kind.BOX, i), f"a {name}-tile box", 17) for i, name in enumerate(COLOURS)},
}
RIVAL_WORDS = {
    **{
        f"{name}{n}": Op(kind, n)
        for name, kind in (("coin", Kind.RIVAL_COIN), ("vp", Kind.RIVAL_VP), ("time", Kind.RIVAL_TIME))
        for n in range(1, 10)
    },
    "gate": Op(Kind.RIVAL_GATE),
    "up1": Op(Kind.RIVAL_UP, 1),
    "up2": Op(Kind.RIVAL_UP, 2),
    **{f"yard{cost}": Op(Kind.RIVAL_YARD, yard) for yard, cost in enumerate(YARD_COSTS)},
    "garden:plant": Op(Kind.RIVAL_GARDEN, 0b010101),
    "garden:stone": Op(Kind.RIVAL_GARDEN, 0b101010),
    "garden:any": Op(Kind.RIVAL_GARDEN, 0b111111),
}
NAMES = {op: word for word, (op, _, _) in WORDS.items()}
PART_WORDS = {
    AUDIENCE: "audience",
    CLIMB: "climb",
    COURTIER | GARDENER: "courtier or gardener",
    COURTIER | WARRIOR: "courtier or warrior",
}
GAIN = re.compile(rf"({'|'.join(GAINS)})([1-9][0-9]?)")


def tidy(text: str) -> str:
    return "".join(text.lower().split())


def parse_part(word: str, most: int = 9) -> Op:
    if word in WORDS:
        return WORDS[word][0]
    if not word:
        raise KibitzError("an effect is missing")
    gain = GAIN.fullmatch(word)
    if not gain:
        hint = alternatives(word, [*WORDS, *(f"{name}1" for name in GAINS)])
        raise KibitzError(f"{quoted(word)} is no effect; {hint}")
    if int(gain[2]) > most:
        raise KibitzError(f"{quoted(word)} gives more than {most}")
    return Op(GAINS.index(gain[1]), int(gain[2]))


def parse_gains(text: str, most: int = 9) -> list[int]:
    """Plain gains joined by `+`, as the amount of each kind."""
    gains = [0] * len(GAINS)
    for word in tidy(text).split("+"):
        if not GAIN.fullmatch(word):
            valid = ", ".join(f"{name}1" for name in GAINS)
            raise KibitzError(f"{quoted(word)} is not a plain gain such as {valid}")
        op = parse_part(word, most)
        gains[op.kind] += op.arg
    if max(gains) > most:
        raise KibitzError(f"{quoted(text)} gives more than {most} of one kind")
    return gains


def count_words(amount: int, kind: int) -> str:
    noun = ("food", "iron", "pearl", "coin", "seal", "point", "step", "resource")[kind]
    return f"{amount} {noun}{'s' if amount != 1 and kind > PEARL else ''}"


def gains_words(gains: list[int]) -> str:
    return " + ".join(count_words(n, kind) for kind, n in enumerate(gains) if n) or "nothing"


def price_words(price: int) -> str:
    return count_words(price >> 4, SEAL) if price >> 4 else count_words(price, COIN)


class Effects:
    """The compiled effects of one card file. Equal effects share a number, and 0 is none."""

    def __init__(self) -> None:
        self.ops = [Op(FOOD)]

    def add(self, text: str) -> int:
        return self._number(self.parse(text, grow=True))

    def _number(self, op: Op, grow: bool = True) -> int:
        if op not in self.ops:
            if not grow or len(self.ops) == 256:
                raise KibitzError(
                    "there are over 255 different effects" if grow else "no card has that effect"
                )
            self.ops.append(op)
        return self.ops.index(op)

    def find(self, text: str) -> int:
        return self._number(self.parse(text), grow=False)

    def parse(self, text: str, grow: bool = False) -> Op:
        """The first op of an effect. Only with `grow` may what follows it be new."""
        cost, priced, rest = tidy(text).rpartition(">")
        if priced and not re.fullmatch(r"seal[1-5]|coin[1-9]", cost):
            raise KibitzError(f"the price {quoted(cost)} is not seal1 to seal5 or coin1 to coin9")
        *gains, op = parts = [parse_part(word, 9 if grow else 99) for word in rest.split("+")]
        if len(parts) > 4 or any(part.kind > Kind.WELL for part in gains):
            raise KibitzError(f"{quoted(text)} must have at most four parts, and an action only as the last")
        for part in reversed(gains):
            op = part._replace(next=self._number(op, grow))
        if not priced:
            return op
        price = int(cost[-1]) * (16 if cost.startswith("seal") else 1)
        return (
            op._replace(price=price)
            if op.kind > Kind.WELL
            else Op(Kind.PAY, 0, price, self._number(op, grow))
        )

    def chain(self, op: Op) -> list[Op]:
        return [op, *self.chain(self.ops[op.next])] if op.next else [op]

    def is_plain(self, op: Op) -> bool:
        """Whether the effect has neither a price nor an action."""
        return all(part.kind <= Kind.WELL for part in self.chain(op))

    def group(self, op: Op) -> int:
        """What the effect is mainly about: its action, the lantern or the well, or else its first gain."""
        parts = [part for part in self.chain(op) if part.kind != Kind.PAY]
        return WORDS[NAMES[Op(*parts[-1][:2])]][2] if parts[-1].kind > ANY else int(parts[0].kind)

    def text(self, op: Op) -> str:
        """The effect as a card file writes it."""
        parts = [
            f"{GAINS[part.kind]}{part.arg}" if part.kind <= ANY else NAMES[Op(*part[:2])]
            for part in self.chain(op)
            if part.kind != Kind.PAY
        ]
        price = f"seal{op.price >> 4}>" if op.price >> 4 else f"coin{op.price}>" if op.price else ""
        return price + "+".join(parts)

    def words(self, effect: Op | int) -> str:
        op = effect if isinstance(effect, Op) else self.ops[effect]
        parts = [_part_words(part) for part in self.chain(op) if part.kind != Kind.PAY]
        return " + ".join(parts) + (f" for {price_words(op.price)}" if op.price else "")


def _part_words(op: Op) -> str:
    if op.kind <= ANY:
        return count_words(op.arg, op.kind)
    return WORDS[NAMES[Op(*op[:2])]][1] if Op(*op[:2]) in NAMES else PART_WORDS[op.arg]
