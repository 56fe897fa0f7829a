"""The user's own nets, which bots, hints and reviews take in place of the shipped ones."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...bots.weights import parse_weights
from ...cext.errors import KibitzError
from ...cext.ruleset import Ruleset, digest
from ...cext.spec import parse_options
from .documents import remove_file, write_file

LAYOUT = ("columns", "stones")  # the keys that change the table as other cards do


class Nets:
    """A net serves one game with certain cards and a certain number of players."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder / "nets"

    def path(self, ruleset: Ruleset[Any]) -> Path:
        table = digest([ruleset.cards_digest, *(ruleset.options.get(key, "") for key in LAYOUT)])
        return self.folder / f"{ruleset.name}-{table}.{ruleset.core.players}.msgpack"

    def weights(self, ruleset: Ruleset[Any]) -> str | None:
        return str(self.path(ruleset)) if self.path(ruleset).is_file() else None

    def add(self, data: bytes, rulesets: Sequence[Ruleset[Any]]) -> None:
        """Puts a weights file to use for those of the rulesets that it was trained for."""
        weights = parse_weights(data, "the file")
        weights.for_inputs_of(rulesets[0], "the file")
        sizes = {_size(spec) for spec in weights.specs}
        sized = [ruleset for ruleset in rulesets if _size(ruleset.spec) in sizes]
        served = [ruleset for ruleset in sized if ruleset.cards_digest in weights.cards_digests]
        if not served:
            raise KibitzError("the net was trained on cards that this table does not use: upload those first")
        # One that has learned the user's cards has drifted from the built-in ones that it began with.
        for ruleset in [ruleset for ruleset in served if ruleset.options.get("cards")] or served:
            write_file(self.path(ruleset), data)

    def remove(self, ruleset: Ruleset[Any]) -> None:
        remove_file(self.path(ruleset))


def _size(spec: str) -> tuple[str | None, ...]:
    """Read as text, since a spec may name a card file on another machine."""
    options = parse_options(spec.partition(":")[2], "the net's game", None)
    return options.get("players"), *(options.get(key) for key in LAYOUT)
