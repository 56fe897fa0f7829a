import numpy as np
from numpy.typing import ArrayLike, NDArray

BLOCK: int
MAX_WIDTH: int
MIDDLE: int
OUTPUTS: int
POINTS_UNIT: int
MAX_WEIGHT: int

def check_layers(
    first: NDArray[np.float32], second: NDArray[np.float32], third: NDArray[np.float32]
) -> None: ...

class Net:
    inputs: int
    def __init__(
        self,
        first: NDArray[np.float32],
        second: NDArray[np.float32],
        third: NDArray[np.float32],
        portable: bool = False,
    ) -> None: ...
    @property
    def uses_simd(self) -> bool: ...
    def outputs(self, features: ArrayLike) -> NDArray[np.float32]: ...
