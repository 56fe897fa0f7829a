"""A game's `ai/tuning.toml`: its search parameters, its levels and how it is trained. All are optional."""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any

import msgspec

from ..cext.errors import KibitzError, alternatives, quoted
from ..cext.registry import game_folder
from ..search.params import KEYS, SearchParams

AIMS: dict[str, dict[str, float]] = {"win": {}, "points": {"lead": 0.0, "points": 0.03}}
PARAMETERS = ("aim", *KEYS)  # the keys of a bot's spec


class Level(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How a level plays, and how well. `python -m bench.levels GAME` fits and rates a game's levels."""

    nodes: int = 0  # of `best`'s search. With none it looks no further than its own turn
    foresight: float = 1  # the net's share in that look; the rest is `greedy`'s rules of thumb
    blur: float = 0  # that look misjudges each move by up to this many points
    rating: int = 0  # Elo in the usual two-player game, where the levels' mean is 1500; 0 if not measured
    margin: int = 0  # of the rating, at 95%


class Calibration(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Of the reported win chances. `python -m bench.fit_calibration GAME` fits it to the results of games."""

    # Each chance is raised to this power: a net learns from quick play, which throws away more leads.
    sharpness: Annotated[float, msgspec.Meta(gt=0)] = 1
    # The log-odds that the mover loses in each phase, since a search finds more for it than against it.
    optimism: tuple[float, ...] = ()
    # They are multiplied by this power of the logarithm of the best move's visits.
    growth: float = 0


USUAL_LEVELS = (
    *(Level(0, foresight, 2 * (1 - foresight)) for foresight in (0, 0.25, 0.5, 0.75)),
    *map(Level, (1, 20, 300, 5000)),
)


class Tuning(msgspec.Struct, frozen=True, rename="kebab"):
    levels: Annotated[tuple[Level, ...], msgspec.Meta(min_length=8, max_length=8)] = USUAL_LEVELS
    declines: frozenset[str] = frozenset()  # the tokens that pass up an action
    best_scores: dict[str, float] = msgspec.field(default_factory=dict)  # level 8's means, by category
    search: SearchParams = msgspec.field(default_factory=SearchParams)
    two_players: Calibration = Calibration()
    more_players: Calibration = Calibration()
    train: dict[str, Any] = msgspec.field(default_factory=dict)  # other defaults for the fields of a `Recipe`
    analysis: dict[str, Any] = msgspec.field(default_factory=dict)  # see engine/analysis/tuning.py


@cache
def tuning(game: str) -> Tuning:
    path = game_folder(game) / "ai" / "tuning.toml"
    try:
        return msgspec.convert(tomllib.loads(path.read_text("utf-8") if path.exists() else ""), Tuning)
    except ValueError as error:
        raise KibitzError(f"{path} cannot be used: {error}") from None


def search_params(game: str, changes: Mapping[str, float]) -> SearchParams:
    return msgspec.structs.replace(tuning(game).search, **changes)


def parse_parameters(options: Mapping[str, str]) -> dict[str, float]:
    """The search parameters among the options of a bot's spec, by the names of their fields."""
    aim = options.get("aim", "win").lower()
    if aim not in AIMS:
        raise KibitzError(f"aim cannot be {quoted(aim)}; {alternatives(aim, list(AIMS))}")
    changes = dict(AIMS[aim])
    for field in msgspec.structs.fields(SearchParams):
        if (text := options.get(field.encode_name)) is None:
            continue
        kind, limits = field.type.__origin__, field.type.__metadata__[0]
        try:
            changes[field.name] = msgspec.convert(kind(text), field.type)
        except ValueError:
            valid = f"{'whole ' * (kind is int)}numbers from {limits.ge:g} to {limits.le:g}"
            raise KibitzError(f"{field.encode_name} cannot be {quoted(text)}; valid: {valid}") from None
    return changes
