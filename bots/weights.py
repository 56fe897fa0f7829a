"""Weights files, and the ones that ship with Kibitz."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgpack
import msgspec
import numpy as np
from numpy.typing import NDArray

from ..cext.errors import KibitzError
from ..cext.files import read_bytes
from ..cext.game import load
from ..cext.registry import game_names
from ..cext.ruleset import Ruleset
from ..cext.storage import write_atomically
from ..search.net import Net, check_layers

KIND = "kibitz-weights"
FORMAT = 1
MAX_BYTES = 100_000_000
SHIPPED = Path(__file__).parent / "nets"

Floats = NDArray[np.float32]


class Matrix(msgspec.Struct):
    columns: Annotated[int, msgspec.Meta(ge=1, le=4096)]
    values: bytes  # little-endian float32, row by row

    @classmethod
    def of(cls, array: Floats) -> "Matrix":
        return cls(array.shape[1], array.astype("<f4").tobytes())

    def array(self) -> Floats:
        return np.frombuffer(self.values, "<f4").reshape(-1, self.columns).astype(np.float32)


class Stage(msgspec.Struct):
    """One training run on the way to these weights."""

    command: str
    seed: int
    cpu_seconds: float
    games: int


class Weights(msgspec.Struct, kw_only=True):
    kind: str = KIND
    format: int = FORMAT
    game: str
    specs: list[str]  # the options that it was trained with
    cards_digests: list[str]  # the cards that it has seen
    features_version: int
    stages: list[Stage]
    layers: tuple[Matrix, Matrix, Matrix]

    def arrays(self) -> list[Floats]:
        return [layer.array() for layer in self.layers]

    def check_fits(self, ruleset: Ruleset[Any], path: Path) -> None:
        if self.game != ruleset.name:
            raise KibitzError(f"{path} holds weights for {self.game}, not for {ruleset.name}")
        inputs = len(self.layers[0].values) // (4 * self.layers[0].columns) - 1
        if (self.features_version, inputs) != (ruleset.features_version, ruleset.core.feature_count):
            raise KibitzError(
                f"{path} has {inputs} inputs of version {self.features_version}, and {ruleset.spec} gives "
                f"{ruleset.core.feature_count} of version {ruleset.features_version}"
            )


def unpack_versioned(data: bytes, path: Path, kind: str, newest: int) -> dict[str, Any]:
    """The fields of a msgpack file that names its kind and its format."""
    try:
        fields = msgpack.unpackb(data)
    except (ValueError, TypeError, msgpack.UnpackException):
        fields = None
    if not isinstance(fields, dict) or fields.get("kind") != kind:
        raise KibitzError(f"{path} is not a {kind} file, or it is damaged")
    if fields.get("format") not in range(1, newest + 1):
        raise KibitzError(
            f"{path} has {kind} format {str(fields.get('format'))[:20]}; "
            f"this version of Kibitz reads up to format {newest}"
        )
    return fields


def write_packed(path: Path, content: msgspec.Struct) -> None:
    write_atomically(path, msgpack.packb(msgspec.to_builtins(content, builtin_types=[bytes])))


def read_weights(path: Path) -> Weights:
    fields = unpack_versioned(read_bytes(path, MAX_BYTES), path, KIND, FORMAT)
    try:
        weights = msgspec.convert(fields, Weights)
        check_layers(*weights.arrays())
    except (ValueError, msgspec.ValidationError) as error:
        raise KibitzError(f"the weights in {path} are damaged: {error}") from None
    return _with_appended_inputs(weights) if weights.game in game_names() else weights


def _with_appended_inputs(weights: Weights) -> Weights:
    """A later version of a game's inputs only appends to them, so they get rows of zeros, before the bias."""
    ruleset, first = load(weights.game).ruleset, weights.layers[0].array()
    missing = ruleset.core.feature_count + 1 - len(first)
    if weights.features_version < ruleset.features_version and missing > 0:
        first = np.insert(first, [len(first) - 1] * missing, 0, axis=0)
        weights.features_version = ruleset.features_version
        weights.layers = (Matrix.of(first), weights.layers[1], weights.layers[2])
    return weights


def net_of(weights: Weights) -> Net:
    first, second, third = weights.arrays()
    return Net(first, second, third)


class Loaded(NamedTuple):
    path: Path
    weights: Weights
    net: Net


def load_net(path: Path) -> Loaded:
    weights = read_weights(path)
    return Loaded(path, weights, net_of(weights))


def shipped(ruleset: Ruleset[Any]) -> Loaded | None:
    return _shipped(ruleset.name, ruleset.core.players)


@cache
def _shipped(game: str, players: int) -> Loaded | None:
    """A shipped file is named for its game and the player counts that it serves: `coney.3.4.msgpack`."""
    paths = sorted(SHIPPED.glob(f"{game}.*.msgpack"))
    return next((load_net(path) for path in paths if f".{players}" in path.suffixes), None)
