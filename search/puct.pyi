from typing import Any

from ..cext.ruleset import Ruleset
from .net import Net
from .params import SearchParams
from .search import Search

class Puct(Search):
    def __init__(self, ruleset: Ruleset[Any], memory: int, net: Net, params: SearchParams) -> None: ...
