from collections.abc import Sequence

from ..cext.state import View
from .net import Net

def opinions(
    view: View, moves: Sequence[str], net: Net
) -> list[tuple[float, float, tuple[float, ...], float]]: ...
