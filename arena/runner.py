"""Runs or resumes a tournament."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from ..bots.cores import local_cores, pool_size
from ..cext.errors import KibitzError
from ..cext.game import load
from . import entrants
from .log import Reader, Writer
from .manifest import Manifest, conflict, make_manifest, storable, under_first_rules
from .openings import Book, read_book
from .plan import Plan
from .referee import KEPT_BOTS
from .tally import Tally, last_manifest, stored_manifest, tally_log
from .workers import BATCH_SECONDS, Batch, Inline, Pool, Workers

MAX_BATCH = 2000  # games
BLOCK_DEALS = 32  # that a table plays in a row, where a change of table would restart bots
MAX_LOSSES = 5  # of the worker that has the same game


class Watcher:
    """Is told how a run goes."""

    def note(self, text: str) -> None:
        pass

    def update(self, tally: Tally) -> None:
        """Before the first game, and whenever games have finished."""


def run(
    plan: Plan,
    folder: Path | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    watcher: Watcher | None = None,
    book: Book | None = None,
) -> Tally:
    """Plays the games that the folder's log lacks. Without a folder, nothing is stored."""
    watcher = watcher or Watcher()
    book = book or read_book(plan.game)
    if folder and not book.openings and (old := stored_manifest(folder)):
        game = load(under_first_rules(plan, old).game)
        if game.spec != book.game.spec:
            watcher.note(f"going on under the rules that this tournament began with: {old.plan.game}")
            book = book._replace(game=game)
    manifest = make_manifest(plan, book)
    for note in book.notes:
        watcher.note(note)
    _announce(manifest, watcher)
    with ExitStack() as stack:
        log = stack.enter_context(closing(Writer(folder))) if folder else None
        tally = _resume(log, storable(manifest), watcher) if log else Tally(storable(manifest))
        if not tally.is_finished:
            jobs = pool_size(min(jobs or local_cores(), tally.schedule.total - len(tally.done)))
            workers = _workers(replace(manifest, files=tally.manifest.files), jobs, scheduler, watcher)
            dispatcher = _Dispatcher(tally, workers)
            stack.callback(lambda: workers.close(at_once=bool(dispatcher.under_way)))
            watcher.update(tally)
            for batch in dispatcher.batches():
                if batch.replays:
                    watcher.note("a game was paused or the machine stalled, so it was played again")
                if log:
                    log.append(batch.results)
                for result in batch.results:
                    tally.add(result)
                watcher.update(tally)
    return tally


def _announce(manifest: Manifest, watcher: Watcher) -> None:
    plan, ruleset = manifest.plan, manifest.load_game().ruleset
    for entrant in plan.bots:
        if remark := entrants.check_start(entrant, plan, ruleset):
            watcher.note(f"{entrant.name}: {remark}")
    if plan.games % manifest.seats and not plan.sprt:
        games = manifest.schedule().deals * manifest.seats
        watcher.note(
            f"playing {games} games a table, not {plan.games}, so that every deal is rotated in full"
        )
    if (count := len(manifest.openings)) > (deals := manifest.schedule().deals):
        needed = count * manifest.seats
        watcher.note(f"only the first {deals:,} of {count:,} positions are played; all need {needed:,} games")


def _resume(log: Writer, manifest: Manifest, watcher: Watcher) -> Tally:
    folder = log.path.parent
    reader = Reader(folder)
    old = last_manifest(reader)
    if old and (reason := conflict(old, manifest)):
        advice = "Only games and entrants can be added: undo the change, or choose another folder"
        raise KibitzError(f"{folder} holds another tournament: {reason}. {advice}")
    if old:  # files that a bot has written since its first game must not join its digests
        manifest = replace(manifest, files=manifest.files | old.files, began_in_format=old.began_in_format)
    tally = tally_log(Reader(folder), manifest)
    log.continue_at(reader.end)
    if old != manifest and not (old and old.plan == manifest.plan and tally.is_finished):
        log.append([manifest])
    if tally.done and not tally.is_finished:
        if reader.damaged:
            watcher.note(f"{reader.path} is damaged in places; the games that were there are played again")
        watcher.note(f"resuming after {len(tally.done):,} of {tally.schedule.total:,} games")
    return tally


def _workers(manifest: Manifest, jobs: int, scheduler: str | None, watcher: Watcher) -> Workers:
    if scheduler:
        from .remote import Cluster

        cluster = Cluster(manifest, scheduler)
        if not cluster.threads:
            watcher.note(f"waiting for a worker: start one with `dask worker {scheduler}`")
        return cluster
    return Inline(manifest) if jobs == 1 else Pool(manifest, jobs)


class _Dispatcher:
    """Keeps the workers busy with batches that take them about BATCH_SECONDS."""

    def __init__(self, tally: Tally, workers: Workers) -> None:
        self.tally, self.workers = tally, workers
        self.under_way: dict[Future[Batch], list[int]] = {}
        schedule = tally.schedule
        bots = {
            (each, table[:seat].count(each)) for table in schedule.tables for seat, each in enumerate(table)
        }
        order = schedule.in_blocks(BLOCK_DEALS if len(bots) > KEPT_BOTS else 1)
        self._fresh = (index for index in order if index not in tally.done)
        self._returned: list[int] = []
        self._losses: Counter[int] = Counter()
        self._size = 1

    def batches(self) -> Iterator[Batch]:
        while not self.tally.is_finished:
            while len(self.under_way) < self.workers.capacity and (games := self._next_games()):
                self.under_way[self.workers.submit(games)] = games
            finished, _ = wait(self.under_way, 1, FIRST_COMPLETED)
            for future in finished:
                if batch := self._collect(future):
                    yield batch

    def _next_games(self) -> list[int]:
        games, self._returned = self._returned[: self._size], self._returned[self._size :]
        return games + list(islice(self._fresh, self._size - len(games)))

    def _collect(self, future: Future[Batch]) -> Batch | None:
        games = self.under_way.pop(future)
        try:
            batch = self.workers.result(future)
        except self.workers.lost:
            self._losses[games[0]] += 1
            if self._losses[games[0]] == MAX_LOSSES:
                cause = f"a worker died {MAX_LOSSES} times around game {games[0] + 1}"
                raise KibitzError(f"{cause}; it may be short of memory") from None
            self._returned = sorted(self._returned + games)
            return None
        played = len(batch.results)
        self._returned = sorted(self._returned + games[played:])
        fitting = int(0.8 * BATCH_SECONDS * played / max(batch.seconds, 1e-6))
        self._size = max(1, min(fitting, 4 * played, MAX_BATCH))
        return batch
