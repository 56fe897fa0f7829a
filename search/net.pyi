from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

BLOCK: int
MAX_WIDTH: int
MIDDLE: int
OUTPUTS: int
POINTS_UNIT: int
MAX_WEIGHT: int
SHARPNESS_OUTPUT: int
ERROR_OUTPUT: int
VECTOR_BITS: tuple[int, ...]

_Layer: TypeAlias = bytes | NDArray[np.float32]

def to_fixed_point(floats: bytes) -> bytes: ...
def from_fixed_point(numbers: bytes) -> bytes: ...

class Net:
    inputs: int
    def __init__(self, first: _Layer, second: _Layer, third: _Layer, vector_bits: int = ...) -> None: ...
    def outputs(self, positions: ArrayLike) -> NDArray[np.float32]: ...
