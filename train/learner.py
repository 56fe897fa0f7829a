"""Fits the value net to self-play targets with Adam. search/net.pyx says what its outputs mean."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ..bots.weights import Floats
from ..search.net import MAX_WEIGHT, MIDDLE, OUTPUTS, POINTS_UNIT

SIDES = 4
POINTS, OFFSETS, SHARPNESS = slice(0, SIDES), slice(SIDES, 2 * SIDES), 2 * SIDES
WIN_WEIGHT = 2.0  # of the win's cross-entropy, beside the squared error of the points
MOMENTUM, SMOOTHING = 0.9, 0.995
DECAY = 0.01  # of the weights, for each unit of learning rate; it keeps the sums inside fixed point


class Samples(NamedTuple):
    """Positions right after a decision. Sides are counted from the seat that made it."""

    features: csr_array  # [sample][input]
    scores: Floats  # [sample][side], so far
    targets: Floats  # [sample][win or final points][side]
    present: Floats  # [sample][side]: 1 if the game has that side

    def pick(self, rows: NDArray[np.intp]) -> "Samples":
        return Samples(self.features[rows], self.scores[rows], self.targets[rows], self.present[rows])


def random_layers(inputs: int, width: int, seed: int) -> list[Floats]:
    """Each layer is a matrix from its inputs to its outputs, with the bias as one more row."""
    rng = np.random.default_rng(seed)
    shapes = [(inputs, width, 0.03), (width, MIDDLE, (2 / width) ** 0.5), (MIDDLE, OUTPUTS, 0.02)]
    layers = [rng.normal(0, scale, (rows + 1, columns)).astype(np.float32) for rows, columns, scale in shapes]
    layers[0][-1] = layers[1][-1] = 0.1
    layers[2][-1] = 0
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


def gradients(layers: list[Floats], batch: Samples) -> tuple[list[Floats], float, float]:
    """The gradient of the mean loss for each layer, the points' mean squared error, and the cross-entropy."""
    first, second, third = layers
    hidden = batch.features @ first[:-1]
    hidden += first[-1]
    np.maximum(hidden, 0, out=hidden)
    middle = np.maximum(hidden @ second[:-1] + second[-1], 0)
    at_output, squared_error, cross_entropy = _output_gradient(middle @ third[:-1] + third[-1], batch)
    at_middle = (at_output @ third[:-1].T) * (middle > 0)
    at_hidden = at_middle @ second[:-1].T
    at_hidden *= hidden > 0
    pairs = [(batch.features, at_hidden), (hidden, at_middle), (middle, at_output)]
    return (
        [np.vstack([below.T @ above, above.sum(0)]) for below, above in pairs],
        squared_error,
        cross_entropy,
    )


def _output_gradient(outputs: Floats, batch: Samples) -> tuple[Floats, float, float]:
    win_target, points_target = batch.targets[:, 0], batch.targets[:, 1]
    points = batch.scores / POINTS_UNIT + outputs[:, POINTS]
    miss = (points - points_target / POINTS_UNIT) * batch.present
    # The win's loss does not reach the points, which would otherwise bend to suit it.
    scaled = np.exp(np.minimum(outputs[:, SHARPNESS, None], 4)) * points
    logits = np.where(batch.present > 0, outputs[:, OFFSETS] + scaled, -1e4)
    win = np.exp(logits - logits.max(1, keepdims=True))
    win /= win.sum(1, keepdims=True)
    surprise = WIN_WEIGHT * (win - win_target)
    gradient = np.zeros_like(outputs)
    gradient[:, POINTS], gradient[:, OFFSETS] = miss, surprise
    gradient[:, SHARPNESS] = np.clip((surprise * scaled).sum(1), -8, 8)
    gradient /= len(outputs)
    squared_error = float(np.square(miss).sum() / batch.present.sum()) * POINTS_UNIT**2
    return gradient, squared_error, float(-(win_target * np.log(win + 1e-6)).sum(1).mean())


class Learner:
    def __init__(self, layers: list[Floats]) -> None:
        self.layers = layers
        self.means = [np.zeros_like(layer) for layer in layers]  # Adam's moving averages of the gradient
        self.squares = [np.zeros_like(layer) for layer in layers]  # and of its square
        self.steps = 0

    def learn(
        self, samples: Samples, rate: float, size: int, rng: np.random.Generator
    ) -> tuple[float, float]:
        """One pass in shuffled batches. Returns the points' root mean squared error and the cross-entropy."""
        order = rng.permutation(len(samples.scores))
        losses = []
        for rows in np.array_split(order, max(1, len(order) // size)):
            slopes, *loss = gradients(self.layers, samples.pick(rows))
            self._step(slopes, rate)
            losses.append(loss)
        for layer, mean, square in zip(self.layers, self.means, self.squares, strict=True):
            layer *= 1 - DECAY * rate * len(losses)
            np.clip(layer, -MAX_WEIGHT, MAX_WEIGHT, out=layer)
            # Where an input is rare these would decay into subnormal numbers, which are very slow.
            mean[np.abs(mean) < 1e-20] = 0
            np.maximum(square, 1e-16, out=square)
        squared_error, cross_entropy = np.mean(losses, axis=0)
        return float(squared_error) ** 0.5, float(cross_entropy)

    def _step(self, slopes: list[Floats], rate: float) -> None:
        self.steps += 1
        rate *= (1 - SMOOTHING**self.steps) ** 0.5 * min(1, self.steps / 50)
        for layer, mean, square, slope in zip(self.layers, self.means, self.squares, slopes, strict=True):
            # In place, and with both averages unscaled: the first layer is large, and this runs very often.
            mean *= MOMENTUM
            mean += slope
            square *= SMOOTHING
            square += np.square(slope, out=slope)
            np.sqrt(square, out=slope)
            slope += 1e-4
            np.divide(mean, slope, out=slope)
            slope *= rate * (1 - MOMENTUM) / (1 - SMOOTHING) ** 0.5
            layer -= slope
