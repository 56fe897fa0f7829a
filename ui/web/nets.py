"""The user's own nets, which bots, hints and reviews take in place of the shipped ones."""

from pathlib import Path
from typing import Any

from ...cext.ruleset import Ruleset


class Nets:
    """A net serves one game with certain cards and a certain number of players."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder / "nets"

    def path(self, ruleset: Ruleset[Any]) -> Path:
        return self.folder / f"{ruleset.name}-{ruleset.cards_digest}.{ruleset.core.players}.msgpack"

    def weights(self, ruleset: Ruleset[Any]) -> str | None:
        return str(self.path(ruleset)) if self.path(ruleset).is_file() else None
