from collections.abc import Iterable

from ..cext.state import State
from .net import Net

def luck(start: State, moves: Iterable[str], net: Net, seed: int) -> tuple[list[float], list[float]]: ...
