"""The second moments by which K-FAC (Martens and Grosse, 2015) divides a layer's gradient.

A game's inputs are so strongly correlated that a plain gradient hardly moves the weights by which like
positions differ, and those are the ones that choose a move.
"""

import numpy as np
from numpy.typing import NDArray

from .layers import Floats

INPUT_DAMPING = 0.01  # an input that is on in a smaller share of the samples learns more slowly
MEMORY = 0.9  # the share of a moving average that one batch leaves


def _inverse(moments: Floats, damping: float) -> Floats:
    moments = moments.copy()
    moments[np.diag_indices_from(moments)] += damping
    return np.linalg.inv(moments).astype(np.float32, copy=False)


class InputMoments:
    """Of the net's inputs and the bias. Those that no sample has are left out, which saves much work."""

    def __init__(self, words: NDArray[np.uint64], inputs: int) -> None:
        bits = np.unpackbits(words.view(np.uint8), axis=1, count=inputs + 1, bitorder="little")
        bits[:, -1] = 1
        self._used = np.flatnonzero(bits.any(0))
        used = bits.take(self._used, axis=1).astype(np.float32)
        self._inverse = _inverse(used.T @ used / len(used), INPUT_DAMPING)

    def divide(self, gradient: Floats) -> Floats:
        quotient = gradient / np.float32(INPUT_DAMPING)
        quotient[self._used] = self._inverse @ gradient[self._used]
        return quotient


class Moments:
    """Of some units, as a moving average. The damping is a share of their mean square."""

    def __init__(self, units: int, damping: float) -> None:
        self._damping = damping
        self._sums = np.zeros((units, units), np.float32)

    def add(self, values: Floats) -> None:
        self._sums = np.float32(MEMORY) * self._sums + values.T @ values

    def inverse(self) -> Floats:
        """Up to a factor."""
        return _inverse(self._sums / (self._sums.diagonal().mean() + np.float32(1e-30)), self._damping)
