"""Exports all that the table keeps as one file, and imports such a file without losing what is there."""

import time
from collections import Counter
from typing import Any

from ..dispatch import Dispatcher, Reply
from ..store import Store
from .archive import MOST_BYTES, pack, unpack
from .merging import Importer, merge_own_cards


def add_routes(table: Dispatcher, store: Store) -> None:
    def export() -> Reply:
        name = time.strftime("kibitz-%Y-%m-%d.zip")
        return Reply(pack(store.folder), media_type="application/zip", filename=name)

    def take(body: bytes) -> dict[str, Any]:
        outcomes = {file.path: importer.take(file) for file in unpack(body)}
        games = Counter(outcome for path, outcome in outcomes.items() if importer.is_game(path))
        others = {path: outcome for path, outcome in outcomes.items() if not importer.is_game(path)}
        return {
            "games": {key: games[key] for key in ("added", "continued", "doubled", "present")},
            "files": sum(outcome in ("added", "continued") for outcome in others.values()),
            "differing": [path for path, outcome in others.items() if outcome == "doubled"],
        }

    importer = Importer(table, store)
    table.mergers["reviews/*.json"] = lambda ours, theirs: ours  # a review can be made again
    table.mergers["cards/*.json"] = merge_own_cards
    table.add("GET", "export", export)
    table.add("POST", "import", take, most_bytes=MOST_BYTES)
