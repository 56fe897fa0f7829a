"""A report as one HTML page that needs no other file and no script."""

from math import ceil, floor, log10
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..cext.storage import page_kind
from .report import Report
from .sheets import headline, is_solo, lead, ranked, remarks, sheets

KIND = page_kind("a tournament's page", " tournament</title>")
LEFT, RIGHT = 230, 770  # of the plot's axis, in SVG units
LABEL_LETTERS = 26

_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


class Mark(NamedTuple):
    """An entrant's dot and interval."""

    name: str
    value: float
    low: float
    high: float

    @property
    def label(self) -> str:
        name = self.name
        return name if len(name) <= LABEL_LETTERS else f"{name[:8]}…{name[9 - LABEL_LETTERS :]}"


class Plot(NamedTuple):
    title: str
    unit: str
    marks: list[Mark]
    ticks: list[float]

    def x(self, value: float) -> str:
        return f"{LEFT + (RIGHT - LEFT) * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]):.1f}"


def page(report: Report) -> str:
    return _templates.get_template("report.html").render(
        report=report,
        headline=headline(report),
        remarks=remarks(report),
        sheets=sheets(report),
        plot=_plot(report),
    )


def _plot(report: Report) -> Plot | None:
    """Of each entrant's rating or, in a solo game, its mean score."""
    solo = is_solo(report)
    marks = []
    for bot in (report.bots[at] for at in ranked(report)):
        value, interval = (bot.mean_score, bot.mean_score_ci) if solo else lead(report, bot)
        if value is not None:
            marks.append(Mark(bot.name, value, *(interval or (value, value))))
    if not marks:
        return None
    title, unit = ("Mean scores", "Points") if solo else ("Ratings", f"Elo relative to {report.anchor}")
    return Plot(title, unit, marks, _ticks([end for mark in marks for end in (mark.low, mark.high)]))


def _ticks(values: list[float]) -> list[float]:
    """Up to ten round numbers that span the values."""
    low, high = min(values), max(*values, min(values) + 1)
    unit = 10.0 ** floor(log10((high - low) / 8))
    step = next(unit * factor for factor in (1, 2, 5, 10, 20) if unit * factor * 8 >= high - low)
    return [step * count for count in range(floor(low / step), ceil(high / step) + 1)]
