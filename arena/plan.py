"""What a tournament is: its game, entrants, limits and length, as the TOML file gives them."""

import re
import tomllib
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from ..bots.child import TIMEOUT
from ..bots.factory import is_program
from ..cext.errors import KibitzError, alternatives, quoted
from ..cext.files import parse_toml, read_text
from ..cext.migration import from_format_1
from ..cext.spec import MAX_SEED, check_format, typed_spec, whole_number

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
        return make_plan(parse_toml(text))
    except tomllib.TOMLDecodeError as error:
        raise KibitzError(f"{path} is not valid TOML: {error}") from None
    except KibitzError as error:
        raise KibitzError(f"{path}: {error}") from None


def make_plan(given: Mapping[str, Any]) -> Plan:
    """Checks the fields of a tournament file. A field that is None counts as left out."""
    fields = {key.lower(): value for key, value in given.items() if value is not None}
    format = check_format(str(fields.pop("format", FORMAT)), FORMAT, "tournament file")
    _check_keys(fields, Plan, "a tournament")
    _check_keys(fields.get("sprt"), Sprt, "sprt")
    if isinstance(fields.get("bots"), list):
        fields["bots"] = [{"bot": bot} if isinstance(bot, str) else bot for bot in fields["bots"]]
        for entrant in fields["bots"]:
            _check_keys(entrant, Entrant, "a bot")
    if isinstance(fields.get("mode"), str):
        fields["mode"] = re.sub("[ _]", "-", fields["mode"].strip().lower())
        if fields["mode"] not in ("round-robin", "gauntlet"):
            raise KibitzError(f"mode cannot be {quoted(fields['mode'])}; valid: round-robin, gauntlet")
    try:
        plan = msgspec.convert(fields, Plan, strict=False)
    except msgspec.ValidationError as error:
        raise KibitzError(_reworded(str(error))) from None
    game = from_format_1(typed_spec(plan.game)) if format == 1 else plan.game
    plan = replace(plan, game=game, bots=_named(plan.bots))
    _check(plan)
    return plan


def _check_keys(fields: object, kind: type[Struct], owner: str) -> None:
    for key in fields if isinstance(fields, dict) else ():
        if key not in kind.__struct_fields__:
            valid = alternatives(key, kind.__struct_fields__, most=20)
            raise KibitzError(f"{owner} has no key {quoted(key)}; {valid}")


def _reworded(message: str) -> str:
    cause, _, place = message.partition(" - at `$.")
    cause = cause.replace("Object missing required field", "missing the key").replace(" | null", "")
    return (f"{place.rstrip('`')}: " if place else "") + cause[0].lower() + cause[1:]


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


def _check(plan: Plan) -> None:
    if not plan.bots:
        raise KibitzError("the list of bots is empty")
    name, count = Counter(plan.names).most_common(1)[0]
    if count > 1:
        raise KibitzError(f"two entrants are called {quoted(name)}")
    whole_number("seed", str(plan.seed or 0), 0, MAX_SEED)
    if plan.anchor is not None:
        plan.find(plan.anchor)
    if plan.sprt and plan.sprt.elo0 >= plan.sprt.elo1:
        raise KibitzError("the SPRT needs elo0 below elo1")
    for entrant in plan.bots:
        if (entrant.increment or plan.increment) and not (entrant.clock or plan.clock):
            raise KibitzError("an increment needs a clock")
        if entrant.options and not entrant.bot.lower().startswith("ugi:"):
            raise KibitzError(f"only a ugi: bot takes options; put those of {entrant.name} into its spec")
        if not all(f"{key}{value}".isprintable() for key, value in entrant.options.items()):
            raise KibitzError(f"an option of {entrant.name} holds a line break or a control character")
