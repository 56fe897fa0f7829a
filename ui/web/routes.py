"""The whole table as one dispatcher. A module with requests of its own adds them here."""

import secrets
from collections.abc import Callable
from pathlib import Path

from ...cext.registry import cards_from
from . import backup, coach, sharing
from .api import Api
from .cards.requests import OwnCards
from .dispatch import Dispatcher
from .limits import Bounds
from .store import Store


def random_seed() -> int:
    return secrets.randbits(62)


def open_table(folder: Path, bounds: Bounds, seeds: Callable[[], int] = random_seed) -> Dispatcher:
    """All that the table keeps lies in files below `folder`. `seeds` gives each new game its deal."""
    api = Api(Store(folder), bounds, seeds)
    table = Dispatcher(bounds.request_bytes, lambda: cards_from(api.cards.text))
    api.add_routes(table)
    backup.add_routes(table, api.store)
    sharing.add_routes(table, api)
    table.watchers.append(api.store.forget)
    OwnCards(api.cards, api.nets, bounds).add_routes(table)
    table.close = api.store.close
    coach.add_routes(table, api)
    return table
