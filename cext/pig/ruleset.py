from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from ..checks import Checker
from ..core import CHANCE, NOBODY
from ..ruleset import Ruleset, Table, about, seat_name
from ..spec import Key
from .core.core import MAX_DECISIONS, PigCore

if TYPE_CHECKING:
    from rich.text import Text

Points = Annotated[int, Meta(ge=0, le=10_000)]
Count = Annotated[int, Meta(ge=0, le=MAX_DECISIONS)]


class Position(Table):
    banked: Annotated[list[Points], Meta(min_length=2, max_length=2, description="Points of p1 and p2.")]
    mover: Annotated[Literal["p1", "p2"], about("Whose turn it is.")] = "p1"
    pot: Annotated[Points, about("This turn's total.")] = 0
    rolling: Annotated[bool, about("Whether the die is in the air.")] = False
    decisions: Annotated[Count, about("Decisions so far; 1000 draw the game.")] = 0
    turns: Annotated[Count, about("Turns so far; matters only with a seed.")] = 0
    rolls: Annotated[Count, about("Rolls in this turn; matters only with a seed.")] = 0


class Pig(Ruleset[Position]):
    name = "pig"
    title = "Pig"
    summary = "Roll a die for points, and bank them before a 1 takes them."
    keys = (Key("target", "100", range(1, 1001), "the points that win"),)
    is_reference = True
    examples = ("", "target=10")
    position_type = Position
    core: PigCore
    decisions = ("roll", "hold")
    outcomes = tuple(f"*{face}" for face in range(1, 7))

    def __init__(self, options: Mapping[str, str], cards: str) -> None:
        super().__init__(options, cards)
        self.target = int(options["target"])
        self.core = PigCore(self.target)

    def describe(self, data: bytes, move: int) -> str:
        position = self.to_position(data)
        if position.rolling:
            return f"roll a {move + 1}" + ("" if move else " and lose the pot")
        return f"hold and bank {position.pot}" if move else "roll the die"

    def prompt(self, data: bytes) -> str:
        return "the face of the die" if self.to_position(data).rolling else "roll or hold"

    def render(self, data: bytes, names: Sequence[str]) -> "Text":
        from rich.text import Text

        position = self.to_position(data)
        banked = "   ".join(f"{name}: {points}" for name, points in zip(names, position.banked, strict=True))
        return Text(f"{banked}   pot: {position.pot}   target: {self.target}")

    def to_position(self, data: bytes) -> Position:
        fields = self.core.unpack(data)
        rolling, mover = fields.pop("head")["actor"] == CHANCE, fields.pop("mover")
        return Position(mover="p2" if mover else "p1", rolling=rolling, **fields)

    def from_position(self, position: Position) -> bytes:
        mover, won = int(position.mover == "p2"), max(position.banked) >= self.target
        checker = Checker()
        went_on = position.banked[mover] >= self.target or (won and (position.rolling or position.pot))
        checker.check(not went_on, "banked", "play went on after the target was reached")
        checker.check(position.pot != 1, "pot", "the pot cannot be 1, since a roll adds at least 2")
        for seat, points in enumerate(position.banked):
            cause = f"{seat_name(seat)} cannot have banked 1, since a roll adds at least 2"
            checker.check(points != 1, f"banked.{seat}", cause)
        checker.finish()
        over = won or position.decisions == MAX_DECISIONS
        head = {"actor": CHANCE if position.rolling else NOBODY if over else mover, "turn": 0}
        counts = ("banked", "pot", "decisions", "turns", "rolls")
        return self.core.pack(
            {"head": head, "mover": mover} | {key: getattr(position, key) for key in counts}
        )


RULESET = Pig
