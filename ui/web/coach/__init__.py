"""The coach's requests. engine/coach has the logic."""

from ..api import Api
from ..dispatch import Dispatcher
from .journal import Journal, merge_practice, merge_results
from .practice import Practising
from .results import Results


def add_routes(table: Dispatcher, api: Api) -> None:
    journal = Journal(api.store.folder)
    results, close_games = Results(api, journal), table.close

    def close() -> None:
        close_games()
        journal.close()

    results.add_routes(table)
    Practising(api, journal).add_routes(table)
    api.store.listeners.append(results.note_game)
    api.reviews.listeners.append(results.note_review)
    table.watchers.append(journal.forget)
    table.mergers |= {"results/*.json": merge_results, "practice/*.json": merge_practice}
    table.close = close
