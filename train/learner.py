"""Fits the value net to self-play's samples, each of them once, with K-FAC."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from ..search.net import MAX_WEIGHT
from .curvature import InputMoments, Moments
from .layers import Floats
from .loss import Pass, Samples, backpropagate

BATCH = 16_384  # samples for one step
PART = 1024  # of them at a time, so that they stay in the cache
STRIDES = 30, 20, 6  # the root mean square by which a step moves each layer's sums, for a learning rate of 1
MOMENTUM = 0.7
WARM_UP = 8  # steps
UNIT_DAMPING, GRADIENT_DAMPING = 0.03, 0.5
DECAY = 0.1  # of the weights in a step, for a learning rate of 1; it keeps the sums inside fixed point
INPUT_SAMPLES = 16_384  # from which the moments of the inputs are taken
INPUT_ROUNDS = 64  # after which they are taken again
DORMANT = 0.01  # a unit that is on for a smaller share of the samples counts as dead


class Learner:
    """All that it keeps beside the layers is renewed within a few steps, so a checkpoint leaves it out."""

    def __init__(self, layers: list[Floats]) -> None:
        self.layers = layers
        self._velocities = [np.zeros_like(layer) for layer in layers]
        self._lengths = [0.0] * len(layers)  # of recent steps, before they were scaled
        self._of_units = [Moments(len(layer), UNIT_DAMPING) for layer in layers[1:]]
        self._of_gradients = [Moments(layer.shape[1], GRADIENT_DAMPING) for layer in layers]
        self._recent: deque[NDArray[np.uint64]] = deque(maxlen=32)  # some inputs of each round
        self._rounds = self._steps = 0

    def learn(self, samples: Samples, rate: float, batch: int = BATCH) -> tuple[float, float]:
        """Returns the points' root mean squared error and the cross-entropy, from before it learned."""
        self._recent.append(samples["inputs"][:: 1 + 4 * len(samples) // INPUT_SAMPLES].copy())
        if self._rounds in (4, 16) or self._rounds % INPUT_ROUNDS == 0:
            words = np.concatenate(self._recent)
            words = np.ascontiguousarray(words[:: 1 + len(words) // INPUT_SAMPLES])
            self._of_inputs = InputMoments(words, len(self.layers[0]) - 1)
        self._rounds += 1
        # Each batch takes parts from the whole round, since a round plays its rulesets one after the other.
        parts = np.array_split(samples, max(1, len(samples) // PART))
        batches = max(1, len(samples) // batch)
        losses = [self._step(parts[first::batches], rate) for first in range(batches)]
        for layer in self.layers:
            layer *= 1 - DECAY * rate * batches
            np.clip(layer, -MAX_WEIGHT, MAX_WEIGHT, out=layer)
        squared_error, cross_entropy = np.mean(losses, axis=0)
        return float(squared_error) ** 0.5, float(cross_entropy)

    def _step(self, parts: list[Samples], rate: float) -> NDArray[np.float64]:
        gradients, losses = [np.zeros_like(layer) for layer in self.layers], []
        probe = self._steps % len(parts)  # the part on which the moments and the step's length are measured
        for part in parts[probe + 1 :] + parts[: probe + 1]:
            last = backpropagate(self.layers, part)
            last.add_gradients(gradients)
            losses.append((last.squared_error, last.cross_entropy))
        self._steps += 1
        rate *= min(1, self._steps / WARM_UP)
        for index, direction in enumerate(self._directions(gradients, last)):
            length = float(np.sqrt(np.square(last.sums(index, direction), dtype=np.float64).mean()))
            self._lengths[index] = max(0.9 * self._lengths[index] + 0.1 * length, 0.7 * length, 1e-20)
            self._velocities[index] *= MOMENTUM
            self._velocities[index] += direction * ((1 - MOMENTUM) / self._lengths[index])
            self.layers[index] -= rate * STRIDES[index] * self._velocities[index]
        mean: NDArray[np.float64] = np.mean(losses, axis=0)
        return mean

    def _directions(self, gradients: list[Floats], last: Pass) -> list[Floats]:
        """Each gradient, divided by the moments of its layer's inputs and of the gradient at its sums."""
        directions = [self._of_inputs.divide(gradients[0])]
        for moments, units, gradient in zip(self._of_units, last.units, gradients[1:], strict=True):
            moments.add(np.pad(units, [(0, 0), (0, 1)], constant_values=1))
            directions.append(moments.inverse() @ gradient)
        for index, moments in enumerate(self._of_gradients):
            moments.add(last.at_sums[index])
            directions[index] = directions[index] @ moments.inverse()
        return directions

    def revive(self, samples: Samples, rng: np.random.Generator) -> None:
        """Gives dead units new weights, as in ReDo (Sokar and others, 2023). They start without a say.

        A rectified unit that is never on gets no gradient, and a quarter of them end so if nothing is done.
        A new unit is on for a third of the samples.
        """
        batch = samples[rng.permutation(len(samples))[: 4 * PART]]
        for index, scale in enumerate([0.03, (2 / len(self.layers[1])) ** 0.5]):
            layer, above = self.layers[index : index + 2]
            found = backpropagate(self.layers, batch)
            dead = np.flatnonzero((found.units[index] > 0).mean(0) < DORMANT)
            layer[:, dead] = rng.normal(0, scale, (len(layer), len(dead)))
            above[dead] = self._velocities[index][:, dead] = self._velocities[index + 1][dead] = 0
            layer[-1, dead] -= np.quantile(found.sums(index, layer)[:, dead], 2 / 3, axis=0)
