from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

_Floats: TypeAlias = NDArray[np.float32]

class Changes:
    def __init__(self, batch: NDArray[np.void], inputs: int) -> None: ...
    def sums(self, layer: _Floats) -> _Floats: ...
    def add_gradient(self, gradient: _Floats, at_sums: _Floats) -> None: ...
