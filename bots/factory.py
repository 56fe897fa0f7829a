"""From a bot spec to a bot."""

import os

from ..cext.errors import KibitzError, alternatives, quoted
from ..cext.spec import parse_options, whole_number
from .analysis import Limits
from .base import Bot
from .best import BestBot
from .greedy import GreedyBot
from .levels import LEVELS, LevelBot
from .tuning import PARAMETERS, parse_parameters
from .uct import DEFAULT_HASH_MB, Settings, UctBot
from .uniform import RandomBot

HUMAN = "human"  # takes the place of a bot's spec for a person
NAMES = ("random", "greedy", "uct", "best", *LEVELS)
RANGES = {
    "nodes": (0, 10**15),
    "movetime": (0, 10**12),
    "turntime": (0, 10**12),
    "threads": (1, 256),
    "hash": (1, 32768),
}


def kind_of(spec: str) -> str:
    return spec.partition(":")[0].strip().lower()


def is_program(name: str) -> bool:
    """Whether a spec names a bot that runs in a process of its own."""
    return kind_of(name) in ("ugi", "python") and ":" in name


def make_bot(spec: str = "best", seed: int | None = None) -> Bot:
    """The bot that a spec such as `best:nodes=2000` names. Without a seed it takes a random one."""
    bot = _build(spec, int.from_bytes(os.urandom(8)) if seed is None else seed)
    bot._spec = spec
    return bot


def _build(spec: str, seed: int) -> Bot:
    name, _, rest = spec.strip().partition(":")
    name = name.lower()
    if name == HUMAN:
        raise KibitzError("a human can take a seat only in `play`")
    if name == "ugi":
        from .child import ChildBot

        return ChildBot(rest, seed)
    if name == "python":
        from .user import UserBot

        return UserBot(rest, seed)
    if name not in NAMES:
        valid = alternatives(name, [*NAMES, "ugi:COMMAND", "python:FILE:CLASS"], most=20)
        raise KibitzError(f"unknown bot {quoted(name)}; {valid}")
    own_keys = ["weights", *PARAMETERS] if name == "best" else ["weights"] if name in LEVELS else []
    options = parse_options(rest, name, [*RANGES, *own_keys])
    settings = _settings(options)
    if name == "random":
        return RandomBot(seed)
    if name == "greedy":
        return GreedyBot(seed)
    if name == "uct":
        return UctBot(settings, seed)
    if name == "best":
        return BestBot(settings, seed, options.get("weights"), parse_parameters(options))
    return LevelBot(name, settings, seed, options.get("weights"))


def _settings(options: dict[str, str]) -> Settings:
    given = {key: whole_number(key, options[key], *RANGES[key]) for key in RANGES if key in options}
    limits = Limits(given.get("nodes"), given.get("movetime"), given.get("turntime"))
    return Settings(limits, given.get("threads", 1), given.get("hash", DEFAULT_HASH_MB))
