from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..cext.game import Game
from ..cext.state import State

__all__ = ["Batch", "Step"]

class Step(NamedTuple):
    observations: NDArray[np.uint8]
    masks: NDArray[np.bool_]
    seats: NDArray[np.int8]
    rewards: NDArray[np.float32]
    scores: NDArray[np.float32]
    done: NDArray[np.bool_]

class Batch:
    def __init__(self, spec: str, size: int, threads: int = 1) -> None: ...
    @property
    def game(self) -> Game: ...
    @property
    def size(self) -> int: ...
    @property
    def features(self) -> int: ...
    @property
    def tokens(self) -> tuple[str, ...]: ...
    @property
    def seeds(self) -> list[int]: ...
    def reset(self, seed: int | None = None) -> Step: ...
    def step(self, actions: ArrayLike) -> Step: ...
    def state(self, number: int) -> State: ...
