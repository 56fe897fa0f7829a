from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from ..cext.core import Core
from ..search.net import Net

class SelfPlay:
    def __init__(self, core: Core, net: Net, policy: Mapping[str, object], seed: int) -> None: ...
    def play(
        self, samples: int
    ) -> tuple[
        NDArray[np.int32], NDArray[np.int32], NDArray[np.float32], NDArray[np.float32], int, float
    ]: ...
