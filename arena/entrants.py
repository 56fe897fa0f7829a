"""From an entrant of the plan to a bot and its limits."""

import hashlib
import math
from pathlib import Path
from typing import Any

from ..bots.analysis import Limits
from ..bots.base import Bot
from ..bots.child import ChildBot
from ..bots.factory import make_bot
from ..bots.process import Fault
from ..cext.errors import KibitzError, quoted
from ..cext.files import explained
from ..cext.ruleset import Ruleset
from ..cext.spec import parse_options
from .plan import Entrant, Plan


def build(entrant: Entrant, plan: Plan) -> Bot:
    bot = make_bot(entrant.bot, seed=0)
    for name, value in entrant.options.items():
        if isinstance(value, float) and not math.isfinite(value):
            raise KibitzError(f"the option {quoted(name)} of {entrant.name} is {value}, which is no number")
    if isinstance(bot, ChildBot):
        bot._timeout, bot._margin = plan.timeout, plan.margin / 1000
        bot._options = {
            name: str(value).lower() if isinstance(value, bool) else str(value)
            for name, value in entrant.options.items()
        }
    return bot


def limits(entrant: Entrant, plan: Plan) -> Limits:
    """The search limit is the first that is set of the entrant's, its spec's and the tournament's."""
    in_spec = {} if entrant.is_outside else parse_options(entrant.bot.lower().partition(":")[2], "", None)
    clock = entrant.clock or plan.clock
    increment = plan.increment if entrant.increment is None else entrant.increment
    if entrant.nodes or entrant.movetime:
        return Limits(entrant.nodes, entrant.movetime, clock=clock, increment=increment)
    if in_spec.keys() & {"nodes", "movetime", "turntime"}:
        nodes = int(in_spec["nodes"]) if "nodes" in in_spec else None
        times = (float(in_spec[key]) if key in in_spec else None for key in ("movetime", "turntime"))
        return Limits(nodes, next(times), next(times), clock, increment)
    return Limits(plan.nodes, plan.movetime, clock=clock, increment=increment)


def digests(entrant: Entrant, plan: Plan, ruleset: Ruleset[Any]) -> list[tuple[str, str]]:
    """The name and digest of each file that the entrant's play depends on."""
    files = build(entrant, plan)._files(ruleset) if entrant.files is None else entrant.files
    return [(Path(file).name, _digest(file)) for file in files]


def _digest(path: str) -> str:
    with explained("read", path), Path(path).expanduser().open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


def check_start(entrant: Entrant, plan: Plan, ruleset: Ruleset[Any]) -> str:
    """Raises if the entrant cannot start at all. Returns what a user should know about it, if anything."""
    bot = build(entrant, plan)
    try:
        if isinstance(bot, ChildBot):
            bot._start()
        return bot._remark(ruleset)
    except Fault as fault:
        if fault.kind == "crash":
            fault.bot = f"{entrant.name} cannot start: it"
            raise
        return f"it {fault.reason}, and forfeits each game in which it does so"
    finally:
        bot.close()
