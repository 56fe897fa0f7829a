"""A net's layers as NumPy arrays: new ones, larger ones, and the way to and from a weights file."""

import numpy as np
from numpy.typing import NDArray

from ..bots.weights import Matrix
from ..search.net import ERROR_OUTPUT, MIDDLE, OUTPUTS

SIDES = 4
POINTS, OFFSETS = slice(0, SIDES), slice(SIDES, 2 * SIDES)  # of the outputs

Floats = NDArray[np.float32]


def array_of(matrix: Matrix) -> Floats:
    return np.frombuffer(matrix.floats(), np.float32).reshape(-1, matrix.columns).copy()


def matrices_of(layers: list[Floats]) -> tuple[Matrix, Matrix, Matrix]:
    first, second, third = (Matrix(layer.shape[1], layer.tobytes()) for layer in layers)
    return first, second, third


def random_layers(inputs: int, width: int, seed: int) -> list[Floats]:
    """Each layer is a matrix from its inputs to its outputs, with the bias as one more row."""
    rng = np.random.default_rng(seed)
    shapes = [(inputs, width, 0.03), (width, MIDDLE, (2 / width) ** 0.5), (MIDDLE, OUTPUTS, 0.02)]
    layers = [rng.normal(0, scale, (rows + 1, columns)).astype(np.float32) for rows, columns, scale in shapes]
    layers[0][-1] = layers[1][-1] = 0.1
    layers[2][-1] = layers[2][:, ERROR_OUTPUT] = 0
    return layers


def widened(layers: list[Floats], width: int, seed: int) -> list[Floats]:
    """The same function, with at least that many units in the first layer. The new ones have no say yet."""
    first, second, third = layers
    extra = width - first.shape[1]
    if extra <= 0:
        return layers
    fresh = random_layers(len(first) - 1, extra, seed)[0]
    silent = np.zeros((extra, MIDDLE), np.float32)
    return [np.hstack([first, fresh]), np.vstack([second[:-1], silent, second[-1:]]), third]


def for_more_sides(layers: list[Floats], known: int) -> list[Floats]:
    """Sides that a net has never met start as the last one that it has: wild guesses would wreck it."""
    first, second, third = layers
    third = third.copy()
    for outputs in (third[:, POINTS], third[:, OFFSETS]):
        outputs[:, known:] = outputs[:, known - 1, None]
    return [first, second, third]
