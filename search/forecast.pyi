from collections.abc import Mapping

from ..cext.state import State
from .net import Net

def play_out(
    world: State, net: Net | None, aim: Mapping[str, float], temperature: float, seed: int
) -> bytes: ...
