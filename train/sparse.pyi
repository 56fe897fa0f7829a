from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

_Floats: TypeAlias = NDArray[np.float32]

def step(
    layer: _Floats,
    means: _Floats,
    squares: _Floats,
    slopes: _Floats,
    momentum: float,
    smoothing: float,
    rate: float,
) -> None: ...

class Changes:
    def __init__(self, batch: NDArray[np.void], inputs: int) -> None: ...
    def sums(self, layer: _Floats) -> _Floats: ...
    def step(
        self,
        layer: _Floats,
        means: _Floats,
        squares: _Floats,
        at_sums: _Floats,
        momentum: float,
        smoothing: float,
        rate: float,
    ) -> None: ...
