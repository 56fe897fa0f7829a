"""A tournament as CSV, and its games as records."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from ..cext.errors import KibitzError
from ..cext.ruleset import seat_name
from ..cext.storage import Claim, csv_kind, write_atomically
from ..cext.storage.writing import as_bytes, expanded, present_content
from ..engine.formats.record import Record
from .log import Reader
from .referee import WHOLE_WIN, Result
from .report import Report
from .tally import Tally

ESTIMATES = ("win_share", "mean_score", "elo", "score_lead")
FORMULA_STARTS = ("=", "+", "-", "@")
STANDINGS = csv_kind("a table of standings", ["name", "games", "win_share"])
GAMES = csv_kind("a table of games", ["game", "deal", "p1"])


def standings_csv(report: Report) -> str:
    def figures(source: object) -> list[object]:
        intervals = ((getattr(source, key), getattr(source, f"{key}_ci")) for key in ESTIMATES)
        return [each for value, interval in intervals for each in (value, *(interval or (None, None)))]

    titles = [key + end for key in ESTIMATES for end in ("", "_low", "_high")]
    header = ["name", "games", *titles, "forfeits"]
    if report.bots[0].adjusted:
        header += [f"adjusted_{title}" for title in titles]
    rows = [
        [bot.name, bot.games, *figures(bot), bot.forfeits, *(figures(bot.adjusted) if bot.adjusted else [])]
        for bot in report.bots
    ]
    return _csv(header, rows, report.stand_in)


def games_csv(folder: Path, tally: Tally) -> str:
    """A row for each game, with the number that `record` takes."""
    seats, openings = range(tally.schedule.seats), len(tally.manifest.openings)
    by_seat = [seat_name(seat) + end for seat in seats for end in ("", "_win_share", "_score")]
    rows: dict[int, list[object]] = {}
    for index, result in results(folder, tally):
        row = rows[index] = [index + 1, result.deal + 1]
        for seat, name in enumerate(_seated(tally, index)):
            row += [name, result.shares[seat] / WHOLE_WIN, result.scores[seat] if result.scores else None]
        row += [seat_name(result.forfeit.seat), result.forfeit.reason] if result.forfeit else [None, None]
        if openings:
            row.append(result.deal % openings + 1)
    header = ["game", "deal", *by_seat, "forfeit", "reason", *["position"] * bool(openings)]
    return _csv(header, map(rows.__getitem__, sorted(rows)), tally.manifest.stand_in)


def record(folder: Path, tally: Tally, number: int) -> str:
    """The game of this number as a `.kbz` record. A forfeit and its last output are comments at the end."""
    if not 1 <= number <= tally.end:
        raise KibitzError(f"there is no game {number}; valid: 1 to {tally.end}")
    result = next((result for index, result in results(folder, tally) if index == number - 1), None)
    if result is None:
        raise KibitzError(f"game {number} has not been played yet")
    tally.manifest.load_game()  # refuses other cards
    return _record_text(tally, number - 1, result)


def write_records(folder: Path, tally: Tally, target: Path) -> int:
    """Every game as TARGET/game-N.kbz. Returns how many there are."""
    tally.manifest.load_game()
    digits = len(str(tally.schedule.total))
    with Claim.on_folder(target):
        return write_all(
            lambda: (
                (target / f"game-{index + 1:0{digits}}.kbz", _record_text(tally, index, result))
                for index, result in results(folder, tally)
            )
        )


def write_all(files: Callable[[], Iterable[tuple[Path, str]]]) -> int:
    """Writes nothing if any of the files exists with another content, which could be somebody's work."""
    for path, text in files():
        if present_content(expanded(path)) not in (b"", as_bytes(text)):
            raise KibitzError(f"{path} holds something else, and would be lost: choose another folder")
    count = 0
    for path, text in files():
        count += 1
        write_atomically(path, text)
    return count


def as_record(tally: Tally, index: int, result: Result) -> Record:
    start = result.start or tally.manifest.opening(result.deal)
    return Record(start, result.moves.split(), dict(enumerate(_seated(tally, index))))


def _record_text(tally: Tally, index: int, result: Result) -> str:
    text = as_record(tally, index, result).format()
    if forfeit := result.forfeit:
        remark = f"{seat_name(forfeit.seat)} forfeits: it {forfeit.reason}\n{forfeit.output}"
        text += "".join(f"# {line}\n" for line in remark.splitlines())
    return text


def _seated(tally: Tally, index: int) -> tuple[str, ...]:
    return tally.schedule.names(tally.schedule.pairing(index).seating)


def results(folder: Path, tally: Tally) -> Iterator[tuple[int, Result]]:
    for entry in Reader(folder):
        if isinstance(entry, Result) and (index := tally.index(entry)) in tally.done and index < tally.end:
            yield index, entry


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]], stand_in: str) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*header, "stand_in"] if stand_in else header)
    writer.writerows(map(_cell, [*row, "yes"] if stand_in else row) for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 4)
    # After an apostrophe, a spreadsheet reads text and not a formula.
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value
