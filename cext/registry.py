"""Finds the games. Each folder here is one, and its `ruleset.py` names its class as `RULESET`."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any
from unicodedata import normalize

from .errors import KibitzError, alternatives, quoted
from .files import read_text
from .ruleset import Ruleset
from .spec import MAX_SEED, Key

CARDS = Key("cards", "", None, "a file that replaces the card data; `kibitz cards` writes a template")
SEED = Key("seed", "", range(MAX_SEED + 1), "the program plays chance itself, from this seed")

_read_cards: ContextVar[Callable[[str], str]] = ContextVar("read_cards", default=read_text)


@contextmanager
def cards_from(read: Callable[[str], str]) -> Iterator[None]:
    """Lets `read` give the text for every `cards=NAME`, for input whose author must not reach our files."""
    token = _read_cards.set(read)
    try:
        yield
    finally:
        _read_cards.reset(token)


@cache
def game_names() -> list[str]:
    return sorted(path.parent.name.replace("_", "-") for path in Path(__file__).parent.glob("*/ruleset.py"))


def game_folder(name: str) -> Path:
    return Path(__file__).with_name(name.replace("-", "_"))


def ruleset_class(name: str) -> type[Ruleset[Any]]:
    """The game of this name or title."""
    word = _plain(name)
    if word in game_names():
        found: type[Ruleset[Any]] = import_module(f".{word.replace('-', '_')}.ruleset", __package__).RULESET
        return found
    for kind in map(ruleset_class, game_names()):
        if _plain(kind.title) == word:
            return kind
    raise KibitzError(f"unknown game {quoted(name)}; {alternatives(name, game_names())}")


def _plain(name: str) -> str:
    return "-".join(normalize("NFKC", name).lower().replace("_", " ").split()).removeprefix("the-")


def all_keys(kind: type[Ruleset[Any]]) -> tuple[Key, ...]:
    return (*kind.keys, CARDS, SEED) if kind.cards_file else (*kind.keys, SEED)


def build(name: str, options: Mapping[str, str]) -> Ruleset[Any]:
    """The ruleset for checked options. A card file is read every time, so that an edit is noticed."""
    path = options.get("cards")
    return _build(name, tuple(options.items()), _read_cards.get()(path) if path else None)


@lru_cache(maxsize=64)
def _build(name: str, options: tuple[tuple[str, str], ...], cards: str | None) -> Ruleset[Any]:
    kind = ruleset_class(name)
    if cards is None:
        cards = kind.cards_file.read_text(encoding="utf-8") if kind.cards_file else ""
    return kind(dict(options), cards)
