from ..cext.state import View
from .net import Net

def final_points(view: View, net: Net | None, margin: float, seed: int, number: int) -> list[int]: ...
