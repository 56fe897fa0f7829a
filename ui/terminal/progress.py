"""Runs a tournament with a live display on standard error."""

from pathlib import Path
from time import monotonic

from rich.console import Group
from rich.live import Live
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.text import Text

from ...arena.openings import Book
from ...arena.plan import Plan
from ...arena.referee import WHOLE_WIN
from ...arena.report import make_report, verdict
from ...arena.runner import Watcher, run
from ...arena.sheets import NOTHING, Sheet, describe_verdict, percent
from ...arena.tally import Running, Tally
from ...bots.process import Fault, plain
from ...cext.errors import KibitzError
from .console import console as make_console
from .standings import print_report, sheet_table

LINE_SECONDS = 15  # between lines of progress, where standard error is no terminal


def run_and_print(
    plan: Plan,
    out: Path | None,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    book: Book | None = None,
) -> None:
    display = Display()
    try:
        tally = run(plan, out, jobs, scheduler, display, book)
    except KeyboardInterrupt:
        display.close()
        if display.tally and display.tally.done and not as_json:
            print_report(make_report(display.tally), as_json)
        display.note(
            "interrupted; the same command resumes" if out else "interrupted; --out DIR would keep games"
        )
        raise
    except KibitzError as error:
        if out and display.tally and "resumes" not in str(error):
            raise KibitzError(f"{error}; the same command resumes") from None
        raise
    finally:
        display.close()
    print_report(make_report(tally), as_json)


class Display(Watcher):
    def __init__(self) -> None:
        self.tally: Tally | None = None
        self._console = make_console(stderr=True)
        self._bar = Progress(
            BarColumn(),
            MofNCompleteColumn(),
            TimeRemainingColumn(),
            TextColumn("left"),
            speed_estimate_period=600,
        )
        self._live: Live | None = None
        self._told: set[tuple[int, str]] = set()
        self._last_line = monotonic()

    def note(self, text: str) -> None:
        self._console.print(text, soft_wrap=True)

    def update(self, tally: Tally) -> None:
        if self.tally is None:
            self._begin(tally)
        self._bar.update(self._bar.task_ids[0], completed=len(tally.done))
        for key in sorted(tally.first_forfeits.keys() - self._told):
            self._told.add(key)
            index, forfeit = tally.first_forfeits[key]
            fault = Fault(forfeit.kind, forfeit.reason, forfeit.output, tally.manifest.plan.names[key[0]])
            self.note(plain(f"game {index + 1} is forfeited: {fault}"))
        if not self._console.is_interactive and monotonic() - self._last_line > LINE_SECONDS:
            self._last_line = monotonic()
            self.note(self._line(tally))

    def close(self) -> None:
        if self._live:
            self._live.stop()
            self._live = None

    def _begin(self, tally: Tally) -> None:
        self.tally = tally
        self._bar.add_task("", total=tally.schedule.total, completed=len(tally.done))
        if self._console.is_interactive:
            self._live = Live(
                console=self._console, transient=True, get_renderable=lambda: self._panel(tally)
            )
            self._live.start(refresh=True)

    def _panel(self, tally: Tally) -> Group:
        header = ["Bot", "Games", "Win share", "Score", "Forfeits"]
        table = sheet_table(Sheet("", "", header, _live_rows(tally)[: max(2, self._console.height - 6)]))
        return Group(self._bar, *map(Text, _live_verdict(tally)), table)

    def _line(self, tally: Tally) -> str:
        left = self._bar.tasks[0].time_remaining
        progress = f"{len(tally.done):,} of {tally.schedule.total:,} games"
        progress += f", {int(left // 60)} min {int(left % 60)} s left" if left and not tally.test else ""
        leaders = (f"{row[0]} {row[2 if tally.manifest.has_winner else 3]}" for row in _live_rows(tally)[:4])
        return "; ".join([progress, ", ".join(leaders), *_live_verdict(tally)])


def _live_verdict(tally: Tally) -> list[str]:
    sprt = verdict(tally)
    return [describe_verdict(sprt, tally.manifest.plan.names[0])] if sprt else []


def _live_rows(tally: Tally) -> list[list[str]]:
    def means(sums: Running) -> tuple[float, float]:
        return sums.shares / WHOLE_WIN / max(sums.games, 1), sums.points / max(sums.scored, 1)

    entrants = zip(tally.manifest.plan.names, tally.running, strict=True)
    return [
        [
            name,
            f"{sums.games:,}",
            percent(means(sums)[0] if sums.games and tally.manifest.has_winner else None),
            f"{means(sums)[1]:.1f}" if sums.scored else NOTHING,
            f"{sums.forfeits:,}",
        ]
        for name, sums in sorted(entrants, key=lambda entrant: means(entrant[1]), reverse=True)
    ]
