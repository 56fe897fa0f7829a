"""From a spec or a FEN to a game and its states."""

from collections.abc import Mapping
from typing import Any

from . import registry
from .errors import KibitzError
from .fen import parse_fields
from .ruleset import Ruleset
from .spec import parse_options
from .state import PICKLE_FORMAT, State, seeded_spec


class Game:
    """A game with its options fixed, and perhaps a seed."""

    def __init__(self, ruleset: Ruleset[Any], seed: int | None = None) -> None:
        self.ruleset = ruleset
        self.seed = seed
        self.name = ruleset.name
        self.title = ruleset.title
        self.players = ruleset.core.players
        self.spec = seeded_spec(ruleset, seed)
        self.stand_in = ruleset.stand_in

    def start(self) -> State:
        """A new game. With a seed, chance plays itself."""
        return State(self.ruleset, None, self.seed)

    def from_dict(self, position: Mapping[str, Any]) -> State:
        """The state that `to_dict()` describes. An impossible one is refused with all its causes."""
        return State(self.ruleset, self.ruleset.from_dict(position), self.seed)

    def __repr__(self) -> str:
        return f"load({self.spec!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle_game, (PICKLE_FORMAT, self.spec)


def _unpickle_game(format: int, spec: str) -> Game:
    if format != PICKLE_FORMAT:
        raise KibitzError(f"the pickled game has format {format}; this Kibitz reads {PICKLE_FORMAT}")
    return load(spec)


def load(spec: str) -> Game:
    """The game that a spec such as `floriferous:players=3,seed=7` names."""
    name, _, listed = spec.strip().partition(":")
    kind = registry.ruleset_class(name.strip())
    keys = {key.name: key for key in registry.all_keys(kind)}
    given = parse_options(listed, kind.name, keys)
    options = {name: key.check(given[name]) if name in given else key.default for name, key in keys.items()}
    seed = options.pop("seed")
    return Game(registry.build(kind.name, options), int(seed) if seed else None)


def from_fen(fen: str) -> State:
    """The state of a FEN: a spec alone for the start, or a spec and the fields of a position."""
    if not fen.split():
        raise KibitzError("the FEN is empty: it starts with a game spec")
    spec, *fields = fen.split()
    game = load(spec)
    return game.from_dict(parse_fields(fields)) if fields else game.start()
