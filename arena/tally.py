"""The finished games of a tournament, without their moves: a few dozen bytes for each."""

from array import array
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from ..cext.errors import KibitzError
from ..cext.game import Game
from .log import Reader, log_path
from .luck import LUCK_UNIT
from .manifest import Manifest
from .referee import WHOLE_WIN, Forfeit, Result, points_by_category
from .sprt import SequentialTest

NO_FORFEIT = -1


@dataclass
class Running:
    """One entrant's sums, for standings while games are played."""

    games: int = 0
    shares: int = 0
    scored: int = 0
    points: int = 0
    forfeits: int = 0


class Tally:
    def __init__(self, manifest: Manifest) -> None:
        self.manifest = manifest
        self.schedule = schedule = manifest.schedule()
        self.done: set[int] = set()
        # For each game: its index, its forfeiting seat, and the entrants, shares and scores by seat.
        self.rows = array("q")
        # For each game, by seat and category. The second array tells whether the game has them.
        self.points, self.has_points = array("i"), array("b")
        self.luck = array("i")  # for each game and seat: in the win, and in points
        self.has_luck = False
        self.running = [Running() for _ in manifest.plan.bots]
        self.first_forfeits: dict[tuple[int, str], tuple[int, Forfeit]] = {}  # by entrant and kind
        self.test: SequentialTest | None = None
        if manifest.plan.sprt:
            self.test = SequentialTest(manifest.plan.sprt, schedule.tables[0].count(0), schedule.seats)
        self._tables = {schedule.names(table): number for number, table in enumerate(schedule.tables)}
        self._untested_games: Counter[int] = Counter()  # by deal
        self._untested_shares: Counter[int] = Counter()

    @property
    def end(self) -> int:
        """Games from this index on do not count: workers may have run ahead of an SPRT's decision."""
        decided = self.test and self.test.accepted
        return self.test.deals * self.schedule.seats if self.test and decided else self.schedule.total

    @property
    def is_finished(self) -> bool:
        return bool(self.test and self.test.accepted) or len(self.done) == self.schedule.total

    def index(self, result: Result) -> int:
        seats = self.schedule.seats
        fits = result.table in self._tables and result.deal < self.schedule.deals and result.rotation < seats
        if result.forfeit:
            fits = fits and result.forfeit.seat < seats and result.scores is None
        else:
            fits = fits and len(result.scores or ()) == seats
        if result.points is not None:
            fits = fits and [len(each) for each in result.points] == [len(self.manifest.categories)] * seats
        if result.luck is not None:
            fits = fits and len(result.luck) == seats
        if not fits or len(result.shares) != seats:
            raise KibitzError("the log is damaged: it holds a game that is not in its plan")
        return self.schedule.index(result.deal, self._tables[result.table], result.rotation)

    def add(self, result: Result) -> None:
        index, forfeit = self.index(result), result.forfeit
        if index in self.done:
            return
        self.done.add(index)
        seating = self.schedule.pairing(index).seating
        scores = result.scores or [0] * len(seating)
        self.rows.extend([index, forfeit.seat if forfeit else NO_FORFEIT, *seating, *result.shares, *scores])
        points = result.points or [[0] * len(self.manifest.categories)] * len(seating)
        self.points.extend(chain.from_iterable(points))
        self.has_points.append(result.points is not None)
        luck = result.luck or [(0, 0)] * len(seating)  # zero is an unbiased estimate too
        self.luck.extend(chain.from_iterable(luck))
        self.has_luck |= result.luck is not None
        for entrant, share, score in zip(seating, result.shares, scores, strict=True):
            sums = self.running[entrant]
            sums.games += 1
            sums.shares += share
            sums.scored += not forfeit
            sums.points += score
        if forfeit:
            self.running[seating[forfeit.seat]].forfeits += 1
            key = (seating[forfeit.seat], forfeit.kind)
            if key not in self.first_forfeits or index < self.first_forfeits[key][0]:
                self.first_forfeits[key] = (index, forfeit)
        if self.test and (sprt := self.manifest.plan.sprt):
            own = [seat for seat, entrant in enumerate(seating) if entrant == 0]
            won = sum(result.shares[seat] for seat in own) * (LUCK_UNIT // WHOLE_WIN)
            self._advance(self.test, result.deal, won - sprt.adjusted * sum(luck[seat][0] for seat in own))

    def _advance(self, test: SequentialTest, deal: int, share: int) -> None:
        """The test takes whole deals in their order, whichever finished first."""
        seats = self.schedule.seats
        self._untested_games[deal] += 1
        self._untested_shares[deal] += share
        while not test.accepted and self._untested_games[test.deals] == seats:
            del self._untested_games[test.deals]
            test.add(self._untested_shares.pop(test.deals) / (LUCK_UNIT * seats))


def last_manifest(reader: Reader) -> Manifest | None:
    manifest = None
    for entry in reader:
        if isinstance(entry, Manifest):
            manifest = entry
        elif manifest is None:
            raise KibitzError(f"{reader.path} is damaged: its plan cannot be read")
    return manifest


def tally_log(reader: Reader, manifest: Manifest) -> Tally:
    tally = Tally(manifest)
    game = None
    with suppress(KibitzError):  # the standings do not need a card file that has gone
        game = manifest.load_game() if manifest.began_in_format == 1 else None
    for entry in reader:
        if isinstance(entry, Result):
            tally.add(_with_points(entry, game) if game and entry.scores and not entry.points else entry)
    return tally


def _with_points(result: Result, game: Game) -> Result:
    """Format 1 did not store them."""
    state = game.start()
    try:
        for move in result.moves.split():
            state.play(move)
        return replace(result, points=points_by_category(state))
    except KibitzError as error:
        raise KibitzError(f"the log is damaged: in deal {result.deal + 1}, {error}") from None


def stored_manifest(folder: Path) -> Manifest | None:
    return last_manifest(Reader(folder)) if log_path(folder).is_file() else None


def read_tally(folder: Path) -> Tally:
    """Of a finished or running tournament."""
    manifest = stored_manifest(folder)
    if manifest is None:
        raise KibitzError(f"{folder} holds no tournament: name the folder that was given to --out")
    return tally_log(Reader(folder), manifest)
