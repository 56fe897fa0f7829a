from collections.abc import Mapping
from typing import Any

from ..cext.ruleset import Ruleset
from .net import Net
from .row import Row
from .search import Search

class Guided(Search):
    def __init__(
        self, ruleset: Ruleset[Any], memory: int, net: Net, tuning: Mapping[str, object]
    ) -> None: ...
    def rows(self, variants: int = 0) -> list[Row]: ...
