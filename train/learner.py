"""Fits the value net to self-play's samples with Adam. search/net.pyx says what its outputs mean."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..search.net import ERROR_OUTPUT, MAX_WEIGHT, POINTS_UNIT, SHARPNESS_OUTPUT
from . import sparse
from .layers import OFFSETS, POINTS, SIDES, Floats
from .selfplay import SAMPLE

BATCH = 1024
RUN = 8  # samples that are drawn in a row: neighbours share most inputs, which saves most of the work
REPLAY = 400_000  # samples. Those of one game are much alike, so each batch is drawn from many games
WIN_WEIGHT = 2.0  # of the win's cross-entropy, beside the squared error of the points
ERROR_WEIGHT = 0.01  # of the error head's loss, which must not take units away from the values
DORMANT = 0.01  # a unit that is on for a smaller share of the samples counts as dead
MOMENTUM, SMOOTHING = 0.9, 0.995
DECAY = 0.01  # of the weights, for each unit of learning rate; it keeps the sums inside fixed point

Samples = NDArray[np.void]  # of the type SAMPLE


class Gradients(NamedTuple):
    """Of a batch's mean loss."""

    at_sums: Floats  # [sample][unit], at the first layer's sums
    second: Floats
    third: Floats
    squared_error: float  # of the points
    cross_entropy: float  # of the win


def gradients(layers: list[Floats], batch: Samples, changes: sparse.Changes) -> Gradients:
    first, second, third = layers
    hidden = changes.sums(first)
    hidden += first[-1]
    np.maximum(hidden, 0, out=hidden)
    middle = np.maximum(hidden @ second[:-1] + second[-1], 0)
    at_output, *losses = _output_gradient(middle @ third[:-1] + third[-1], batch)
    at_middle = (at_output @ third[:-1].T) * (middle > 0)
    at_sums = at_middle @ second[:-1].T
    at_sums *= hidden > 0
    for_second = np.vstack([hidden.T @ at_middle, at_middle.sum(0)])
    return Gradients(at_sums, for_second, np.vstack([middle.T @ at_output, at_output.sum(0)]), *losses)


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


class Learner:
    def __init__(self, layers: list[Floats]) -> None:
        self.layers = layers
        self.means = [np.zeros_like(layer) for layer in layers]  # Adam's moving averages of the gradient
        self.squares = [np.zeros_like(layer) for layer in layers]  # and of its square
        self.steps = 0
        self._replay = np.zeros(REPLAY, SAMPLE)  # a ring
        self._seen = 0

    def learn(self, samples: Samples, rate: float, rng: np.random.Generator) -> tuple[float, float]:
        """Adds the samples to the replay buffer, and learns as many from it.

        Returns the points' root mean squared error and the cross-entropy.
        """
        replay = self._replay.view((np.void, SAMPLE.itemsize))  # copies whole rows, not field by field
        replay[(self._seen + np.arange(len(samples))) % REPLAY] = samples.view(replay.dtype)
        self._seen += len(samples)
        stored = min(self._seen, REPLAY)
        starts = rng.integers(stored, size=(max(1, len(samples) // BATCH), BATCH // RUN, 1))
        batches = (starts + np.arange(RUN)).reshape(-1, BATCH) % stored
        losses = [self._step(replay[rows].view(SAMPLE), rate) for rows in batches]
        for layer in self.layers:
            layer *= 1 - DECAY * rate * len(batches)
            np.clip(layer, -MAX_WEIGHT, MAX_WEIGHT, out=layer)
        squared_error, cross_entropy = np.mean(losses, axis=0)
        return float(squared_error) ** 0.5, float(cross_entropy)

    def revive(self, rng: np.random.Generator) -> None:
        """Gives dead units new weights, as in ReDo (Sokar and others, 2023). They start without a say.

        A rectified unit that is never on gets no gradient, and a quarter of them end so if nothing is done.
        """
        first, second, _ = self.layers
        batch = self._replay[rng.integers(min(self._seen, REPLAY), size=4 * BATCH)]
        changes = sparse.Changes(batch, len(first) - 1)
        hidden = self._revive(0, changes.sums, 0.03, rng)
        self._revive(1, lambda layer: hidden @ layer[:-1], (2 / len(second)) ** 0.5, rng)

    def _revive(
        self, index: int, sums: Callable[[Floats], Floats], scale: float, rng: np.random.Generator
    ) -> Floats:
        """Returns the layer's outputs. A new unit is on for a third of the samples."""
        layer, above = self.layers[index : index + 2]
        dead = np.flatnonzero((sums(layer) + layer[-1] > 0).mean(0) < DORMANT)
        layer[:, dead] = rng.normal(0, scale, (len(layer), len(dead)))
        above[dead] = self.means[index][:, dead] = self.means[index + 1][dead] = 0
        found = sums(layer)
        layer[-1, dead] = -np.quantile(found[:, dead], 2 / 3, axis=0)
        outputs: Floats = np.maximum(found + layer[-1], 0)
        return outputs

    def _step(self, batch: Samples, rate: float) -> tuple[float, float]:
        changes = sparse.Changes(batch, len(self.layers[0]) - 1)
        found = gradients(self.layers, batch, changes)
        self.steps += 1
        rate *= (1 - SMOOTHING**self.steps) ** 0.5 * min(1, self.steps / 200)
        adam = MOMENTUM, SMOOTHING, rate * (1 - MOMENTUM) / (1 - SMOOTHING) ** 0.5
        first, second, third = zip(self.layers, self.means, self.squares, strict=True)
        changes.step(*first, found.at_sums, *adam)
        sparse.step(first[0][-1], first[1][-1], first[2][-1], found.at_sums.sum(0), *adam)
        sparse.step(*second, found.second, *adam)
        sparse.step(*third, found.third, *adam)
        return found.squared_error, found.cross_entropy
