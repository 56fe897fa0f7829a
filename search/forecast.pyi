from ..cext.state import View
from .net import Net

def category_totals(
    view: View, net: Net | None, margin: float, seed: int, first: int, count: int
) -> list[float]: ...
