"""Weights files, and the ones that ship with Kibitz. docs/training.md describes the format."""

import re
from array import array
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import msgspec

from ..cext.errors import KibitzError
from ..cext.files import read_bytes
from ..cext.migration import from_format_1
from ..cext.registry import game_folder
from ..cext.ruleset import Ruleset, counted
from ..search.net import ERROR_OUTPUT, MIDDLE, OUTPUTS, Net, from_fixed_point, to_fixed_point
from . import checksummed

KIND = "kibitz-weights"
MAX_BYTES = 100_000_000
SHIPPED = Path(__file__).parent / "nets"


class Matrix(msgspec.Struct, frozen=True):
    columns: Annotated[int, msgspec.Meta(ge=1, le=4096)]
    values: bytes  # little-endian, row by row
    fixed_point: bool = False  # the values are int16 and not float32

    @property
    def rows(self) -> int:
        return len(self.values) // ((2 if self.fixed_point else 4) * self.columns)

    def floats(self) -> bytes:
        return from_fixed_point(self.values) if self.fixed_point else self.values

    def with_inputs(self, inputs: int) -> "Matrix":
        """The same function of more inputs: the new ones get rows of zeros, before the bias."""
        row = len(self.values) // self.rows
        values = self.values[:-row] + bytes(row * (inputs + 1 - self.rows)) + self.values[-row:]
        return Matrix(self.columns, values, self.fixed_point)


class Stage(msgspec.Struct):
    """One training run on the way to these weights."""

    command: str
    seed: int
    cpu_seconds: float
    games: int


class Weights(msgspec.Struct, kw_only=True):
    game: str
    specs: list[str]  # the options that it was trained with
    cards_digests: list[str]  # the cards that it has seen
    features_version: int
    stages: list[Stage]
    layers: tuple[Matrix, Matrix, Matrix]

    @property
    def player_counts(self) -> set[int]:
        """Those that it has learned; empty in a game that has no choice of them."""
        return {int(count) for count in re.findall(r"[:,]players=(\d)", " ".join(self.specs))}

    def check(self, name: object) -> None:
        first, second, third = self.layers
        try:
            if (first.columns, second.columns, third.columns) != (second.rows - 1, MIDDLE, OUTPUTS):
                raise ValueError("the layers have shapes that do not fit")
            self.net()
        except ValueError as error:
            raise KibitzError(f"the weights in {name} are damaged: {error}") from None

    def net(self) -> Net:
        first, second, third = self.layers
        return Net(first.floats(), second.floats(), third.floats())

    def for_inputs_of(self, ruleset: Ruleset[Any], name: object) -> "Weights":
        """A later version of a game's inputs only appends to them, so earlier weights keep their values."""
        if self.game != ruleset.name:
            raise KibitzError(f"{name} holds weights for {self.game}, not for {ruleset.name}")
        first, second, third = self.layers
        found = self.features_version, first.rows - 1
        version, inputs = wanted = ruleset.features_version, ruleset.core.feature_count
        if found == wanted:
            return self
        if found[0] >= version or found[1] >= inputs:
            raise KibitzError(
                f"{name} has {found[1]} inputs of version {found[0]}, "
                f"and {ruleset.spec} gives {inputs} of version {version}"
            )
        layers = first.with_inputs(inputs), second, third
        return msgspec.structs.replace(self, features_version=version, layers=layers)

    def from_format_1(self) -> "Weights":
        """Format 1 has no error head. With zeros there, the net gives every position the usual error."""
        first, second, third = self.layers
        last = array("f", third.floats())
        last[ERROR_OUTPUT::OUTPUTS] = array("f", bytes(4 * third.rows))
        layers = first, second, Matrix(OUTPUTS, last.tobytes())
        return msgspec.structs.replace(self, specs=list(map(from_format_1, self.specs)), layers=layers)


def parse_weights(data: bytes, name: object) -> Weights:
    weights, version = checksummed.unpack(data, name, KIND, Weights)
    weights.check(name)
    return weights.from_format_1() if version == 1 else weights


def read_weights(path: Path) -> Weights:
    return parse_weights(read_bytes(path, MAX_BYTES), path)


def write_weights(path: Path, weights: Weights) -> None:
    """The first layer is nearly all of the file, and is stored as the fixed point in which it plays."""
    first, second, third = weights.layers
    layers = Matrix(first.columns, to_fixed_point(first.floats()), fixed_point=True), second, third
    checksummed.write(path, KIND, msgspec.structs.replace(weights, layers=layers))


class WeightsFile:
    """A file that has been read, and its net."""

    def __init__(self, path: Path) -> None:
        self.path, self.weights = path, read_weights(path)
        self._nets: dict[str, Net] = {}

    def net(self, ruleset: Ruleset[Any]) -> Net:
        """Refuses a game or a number of players that the net has never learned."""
        if ruleset.name not in self._nets:
            self._nets[ruleset.name] = self.weights.for_inputs_of(ruleset, self.path).net()
        players = ruleset.core.players
        if "players" in ruleset.options and players not in self.weights.player_counts:
            learned = " or ".join(map(str, sorted(self.weights.player_counts)))
            raise KibitzError(
                f"{self.path} has not learned to play with {counted(players, 'player')}, "
                f"only with {learned}; teach it with `kibitz train {ruleset.spec} --from {self.path}`"
            )
        return self._nets[ruleset.name]


def shipped_path(game: str, players: int, stand_in: bool = False) -> Path | None:
    """A shipped file is named for its game and the player counts that it serves: `coney.3.4.msgpack`.

    A game that is played with its stand-in data prefers a net for that alone: `coney-stand-in.3.4.msgpack`.
    """
    names, folders = [f"{game}-stand-in", game] if stand_in else [game], (game_folder(game) / "ai", SHIPPED)
    paths = [
        path for name in names for folder in folders for path in sorted(folder.glob(f"{name}.*.msgpack"))
    ]
    return next((path for path in paths if f".{players}" in path.suffixes), None)


def shipped(ruleset: Ruleset[Any]) -> WeightsFile | None:
    path = _find_once(ruleset.name, ruleset.core.players, bool(ruleset.stand_in))
    return None if path is None else _read_once(path)


_find_once = cache(shipped_path)  # a bot asks at every decision
_read_once = cache(WeightsFile)
