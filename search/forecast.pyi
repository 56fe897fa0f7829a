from collections.abc import Mapping

from ..cext.state import View
from .net import Net

def final_points(
    view: View, net: Net | None, aim: Mapping[str, float], seed: int, number: int
) -> list[int]: ...
