from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..cext.ruleset import Ruleset
from ..search.net import Net
from ..search.params import SearchParams

SAMPLE: np.dtype[np.void]

class SelfPlay:
    def __init__(
        self, ruleset: Ruleset[Any], net: Net, params: SearchParams, policy: Mapping[str, float], seed: int
    ) -> None: ...
    def play(self, wanted: int) -> tuple[NDArray[np.void], int, float]: ...
