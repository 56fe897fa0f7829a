"""What a tournament is: its game, entrants, limits and length, as the TOML file gives them."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from ..bots.child import TIMEOUT
from ..bots.factory import is_program
from ..cext.errors import MAX_CAUSES, Cause, KibitzError, alternatives, listed, quoted
from ..cext.fields import convert, split_list
from ..cext.files import read_text
from ..cext.migration import from_format_1
from ..cext.spec import typed_spec
from ..cext.toml import Document
from .openings import names_openings

FORMAT = 2
MAX_GAMES = 10**9
Nodes = Annotated[int, Meta(ge=1, le=10**15)]
Time = Annotated[int, Meta(ge=1, le=10**10)]  # ms
ExtraTime = Annotated[int, Meta(ge=0, le=10**10)]  # ms
Elo = Annotated[float, Meta(ge=-1000, le=1000)]
ErrorRate = Annotated[float, Meta(gt=0, lt=0.5)]


class Entrant(Struct, kw_only=True, frozen=True, forbid_unknown_fields=True):
    """A limit that it does not set is the tournament's."""

    bot: str
    name: str = ""
    nodes: Nodes | None = None
    movetime: Time | None = None
    clock: Time | None = None
    increment: ExtraTime | None = None
    options: dict[str, bool | int | float | str] = {}  # for `setoption`
    files: list[str] | None = None  # what to digest, if not the files that the spec names

    @property
    def is_outside(self) -> bool:
        return is_program(self.bot)


class Sprt(Struct, kw_only=True, frozen=True, forbid_unknown_fields=True):
    """Is the first entrant stronger than the rest of its table by `elo1`, or only by `elo0`?"""

    elo0: Elo = 0.0
    elo1: Elo = 10.0
    alpha: ErrorRate = 0.05
    beta: ErrorRate = 0.05
    adjusted: bool = False  # it tests the results with their luck taken out


class Plan(Struct, kw_only=True, frozen=True, forbid_unknown_fields=True):
    game: str
    bots: list[Entrant]
    games: Annotated[int, Meta(ge=1, le=MAX_GAMES)]  # for each table
    seed: Annotated[int, Meta(ge=0)] | None = None
    mode: Literal["round-robin", "gauntlet"] = "round-robin"
    anchor: str | None = None  # the entrant whose rating is zero
    nodes: Nodes | None = None
    movetime: Time | None = None
    clock: Time | None = None
    increment: ExtraTime = 0
    margin: ExtraTime = 500
    timeout: Annotated[float, Meta(gt=0, le=10**7)] = TIMEOUT  # seconds
    sprt: Sprt | None = None
    luck: bool = True  # measure each game's luck, where the game has a net

    @property
    def names(self) -> list[str]:
        return [entrant.name for entrant in self.bots]

    def find(self, name: str) -> int:
        if name not in self.names:
            raise KibitzError(f"no entrant is called {quoted(name)}; {alternatives(name, self.names)}")
        return self.names.index(name)


def read_plan(path: str | Path) -> Plan:
    text = read_text(path)
    try:
        document = Document(text)
        format = document.take_format(FORMAT, "tournament file")
        plan = make_plan(document.fields, document.locate_cause)
        if names_openings(plan.game):
            return plan
        with document.at("game"):
            game = typed_spec(plan.game)
            earlier = from_format_1(game)  # which also checks the game's name and keys
        return replace(plan, game=earlier if format == 1 else plan.game)
    except KibitzError as error:
        raise KibitzError(listed(path, str(error).splitlines())) from None


def make_plan(given: Mapping[str, Any], locate: Callable[[Cause], str] = str) -> Plan:
    """Checks the fields of a tournament. A field that is None counts as left out."""
    fields = {
        key: _as_tables(value) if key.lower() == "bots" else value
        for key, value in given.items()
        if value is not None
    }
    plan = convert(fields, Plan, locate)
    plan = replace(plan, bots=_named(plan.bots))
    check_plan(plan, locate)
    return plan


def check_plan(plan: Plan, locate: Callable[[Cause], str] = str) -> None:
    if faults := list(islice(_faults(plan), MAX_CAUSES)):
        raise KibitzError("\n".join(map(locate, faults)))


def _as_tables(bots: Any) -> Any:
    """A spec alone stands for a bot's table."""
    bots = split_list(bots) if isinstance(bots, str) else bots
    return (
        [bot if isinstance(bot, dict) else {"bot": bot} for bot in bots] if isinstance(bots, list) else bots
    )


def _named(entrants: list[Entrant]) -> list[Entrant]:
    """An entrant without a name is called by its spec, and then `SPEC#2` and so on."""
    seen: Counter[str] = Counter()
    named = []
    for entrant in entrants:
        spec = entrant.bot.strip()
        name = entrant.name.strip()
        if not name:
            seen[spec] += 1
            name = spec if seen[spec] == 1 else f"{spec}#{seen[spec]}"
        name = "".join(letter if letter.isprintable() else " " for letter in name)
        named.append(replace(entrant, bot=spec, name=name))
    return named


def _faults(plan: Plan) -> Iterator[Cause]:
    if not plan.bots:
        yield Cause("the list of bots is empty", "bots")
    for name, count in Counter(plan.names).items():
        if count > 1:
            yield Cause(f"two entrants are called {quoted(name)}", "bots")
    if plan.anchor is not None:
        try:
            plan.find(plan.anchor)
        except KibitzError as error:
            yield Cause(str(error), "anchor")
    if plan.sprt and plan.sprt.elo0 >= plan.sprt.elo1:
        yield Cause("the SPRT needs elo0 below elo1", "sprt")
    if plan.sprt and plan.sprt.adjusted and not plan.luck:
        yield Cause("an adjusted SPRT needs the luck to be measured", "sprt")
    if any((each.increment or plan.increment) and not (each.clock or plan.clock) for each in plan.bots):
        yield Cause("an increment needs a clock", "increment")
    for index, entrant in enumerate(plan.bots):
        place, name = ("bots", index), quoted(entrant.name)
        if not entrant.bot:
            yield Cause(f"bot {index + 1} of the list is empty", place)
        if entrant.options and not entrant.bot.lower().startswith("ugi:"):
            yield Cause(f"only a ugi: bot takes options; put those of {name} into its spec", place)
        if not all(f"{key}{value}".isprintable() for key, value in entrant.options.items()):
            yield Cause(f"an option of {name} holds a line break or a control character", place)
