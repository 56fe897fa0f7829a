from collections.abc import Mapping
from typing import Any

from ..cext.ruleset import Ruleset
from .row import Estimate
from .search import Search

class Rollouts(Search):
    def __init__(self, ruleset: Ruleset[Any], memory: int, tuning: Mapping[str, object]) -> None: ...
    def estimates(self) -> dict[str, Estimate]: ...
