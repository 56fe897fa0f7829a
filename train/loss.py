"""The net's loss on a batch of samples, and its gradients. search/net.pyx says what the outputs mean."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..search.net import ERROR_OUTPUT, POINTS_UNIT, SHARPNESS_OUTPUT
from .layers import OFFSETS, POINTS, SIDES, Floats
from .sparse import Changes

WIN_WEIGHT = 2.0  # of the win's cross-entropy, beside the squared error of the points
ERROR_WEIGHT = 0.01  # of the error head's loss, which must not take units away from the values

Samples = NDArray[np.void]  # of the type selfplay.SAMPLE


class Pass(NamedTuple):
    """Forward through the net and back. The arrays are [sample][unit]."""

    changes: Changes
    units: tuple[Floats, Floats]  # the inputs of the second layer and of the third
    at_sums: tuple[Floats, Floats, Floats]  # the gradient of the mean loss, at each layer's sums
    squared_error: float  # of the points
    cross_entropy: float  # of the win

    def add_gradients(self, gradients: list[Floats]) -> None:
        self.changes.add_gradient(gradients[0], self.at_sums[0])
        for gradient, units, at_sums in zip(gradients[1:], self.units, self.at_sums[1:], strict=True):
            gradient[:-1] += units.T @ at_sums
        for gradient, at_sums in zip(gradients, self.at_sums, strict=True):
            gradient[-1] += at_sums.sum(0)

    def sums(self, index: int, layer: Floats) -> Floats:
        """Of a layer with other weights."""
        sums: Floats = self.units[index - 1] @ layer[:-1] if index else self.changes.sums(layer)
        sums += layer[-1]
        return sums


def backpropagate(layers: list[Floats], batch: Samples) -> Pass:
    first, second, third = layers
    changes = Changes(batch, len(first) - 1)
    hidden = changes.sums(first)
    hidden += first[-1]
    np.maximum(hidden, 0, out=hidden)
    middle = np.maximum(hidden @ second[:-1] + second[-1], 0)
    at_output, *losses = _output_gradient(middle @ third[:-1] + third[-1], batch)
    at_middle = (at_output @ third[:-1].T) * (middle > 0)
    at_hidden = at_middle @ second[:-1].T
    at_hidden *= hidden > 0
    return Pass(changes, (hidden, middle), (at_hidden, at_middle, at_output), *losses)


def _output_gradient(outputs: Floats, batch: Samples) -> tuple[Floats, float, float]:
    present = np.arange(SIDES) < batch["sides"][:, None]
    points = batch["scores"] / POINTS_UNIT + outputs[:, POINTS]
    miss = (points - batch["points"] / POINTS_UNIT) * present
    # The win's loss does not reach the points, which would otherwise bend to suit it.
    scaled = np.exp(np.minimum(outputs[:, SHARPNESS_OUTPUT, None], 4)) * points
    logits = np.where(present, outputs[:, OFFSETS] + scaled, -1e4)
    win = np.exp(logits - logits.max(1, keepdims=True))
    win /= win.sum(1, keepdims=True)
    surprise = WIN_WEIGHT * (win - batch["win"])
    gradient = np.zeros_like(outputs)
    gradient[:, POINTS], gradient[:, OFFSETS] = miss, surprise
    gradient[:, SHARPNESS_OUTPUT] = np.clip((surprise * scaled).sum(1), -8, 8)
    # The likelihood of an exponential distribution, whose best fit is the mean error.
    ratio = (batch["error"] + 0.02) * np.exp(-np.clip(outputs[:, ERROR_OUTPUT], -8, 8))
    gradient[:, ERROR_OUTPUT] = ERROR_WEIGHT * (1 - np.minimum(ratio, 10)) * (batch["error"] >= 0)
    gradient /= len(outputs)
    squared_error = float(np.square(miss).sum() / present.sum()) * POINTS_UNIT**2
    return gradient, squared_error, float(-(batch["win"] * np.log(win + 1e-6)).sum(1).mean())
