"""A report as one HTML page that needs no other file and no script."""

from html import escape
from math import ceil, floor, log10
from pathlib import Path
from string import Template

from .report import Interval, Report
from .sheets import Sheet, headline, is_solo, lead, ranked, remarks, sheets

TEMPLATE = Path(__file__).parent / "templates" / "report.html"
WIDTH, LEFT, RIGHT, ROW = 800, 230, 770, 32  # of the plot, in SVG units
LABEL_LETTERS = 26


def page(report: Report) -> str:
    standings, *others = map(_table, sheets(report))
    body = [
        f'<p class="note">{escape(headline(report))}</p>',
        *(f'<p class="remark">{escape(remark)}</p>' for remark in remarks(report)),
        standings,
        _plot(report),
        *others,
        _forfeits(report),
    ]
    template = Template(TEMPLATE.read_text(encoding="utf-8"))
    return template.substitute(title=escape(f"{report.title} tournament"), body="\n".join(filter(None, body)))


def _section(title: str, note: str, content: str) -> str:
    return (
        f'<h2>{escape(title)}</h2>\n<p class="note">{escape(note)}</p>\n<div class="scroll">{content}</div>'
    )


def _table(sheet: Sheet) -> str:
    header = "".join(f"<th>{escape(title)}</th>" for title in sheet.header)
    rows = "\n".join(
        f"<tr><th>{escape(name)}</th>{''.join(f'<td>{escape(cell)}</td>' for cell in cells)}</tr>"
        for name, *cells in sheet.rows
    )
    table = f"<table><thead><tr>{header}</tr></thead><tbody>\n{rows}\n</tbody></table>"
    return _section(sheet.title, sheet.note, table)


def _forfeits(report: Report) -> str:
    items = "\n".join(
        f"<p>{escape(f'Game {each.game}, {each.kind}: {each.name} {each.reason}')}</p>"
        + (f"<pre>{escape(each.output)}</pre>" if each.output.strip() else "")
        for each in report.forfeits
    )
    return items and _section("Forfeits", "The first of each kind, with the bot's last output.", items)


def _plot(report: Report) -> str:
    """A dot and an interval for each entrant: its rating or, in a solo game, its mean score."""
    solo = is_solo(report)
    marks: list[tuple[str, float, Interval]] = []
    for bot in (report.bots[at] for at in ranked(report)):
        value, interval = (bot.mean_score, bot.mean_score_ci) if solo else lead(report, bot)
        if value is not None:
            marks.append((bot.name, value, interval))
    if not marks:
        return ""
    ticks = _ticks([end for _, value, interval in marks for end in interval or [value]])
    bottom = ROW * len(marks)

    def x(value: float) -> str:
        return f"{LEFT + (RIGHT - LEFT) * (value - ticks[0]) / (ticks[-1] - ticks[0]):.1f}"

    shapes = [
        f'<line class="{"grid" if tick else "zero"}" x1="{x(tick)}" x2="{x(tick)}" y1="0" y2="{bottom}"/>'
        f'<text class="tick" x="{x(tick)}" y="{bottom + 20}">{tick:g}</text>'
        for tick in ticks
    ]
    for row, (name, value, interval) in enumerate(marks):
        y, (low, high) = ROW * row + ROW // 2, interval or (value, value)
        label = name if len(name) <= LABEL_LETTERS else f"{name[:8]}…{name[9 - LABEL_LETTERS :]}"
        shapes.append(
            f"<g><title>{escape(name)}: {value:.1f} ({low:.1f} to {high:.1f})</title>"
            f'<text x="10" y="{y + 5}">{escape(label)}</text>'
            f'<line class="interval" x1="{x(low)}" x2="{x(high)}" y1="{y}" y2="{y}"/>'
            f'<circle cx="{x(value)}" cy="{y}" r="6"/></g>'
        )
    title, unit = ("Mean scores", "Points") if solo else ("Ratings", f"Elo relative to {report.anchor}")
    start = f'<svg role="img" aria-label="{title}" viewBox="0 0 {WIDTH} {bottom + 28}">'
    return _section(title, f"{unit}, with 95% intervals.", "\n".join([start, *shapes, "</svg>"]))


def _ticks(values: list[float]) -> list[float]:
    """Up to ten round numbers that span the values."""
    low, high = min(values), max(*values, min(values) + 1)
    unit = 10.0 ** floor(log10((high - low) / 8))
    step = next(unit * factor for factor in (1, 2, 5, 10, 20) if unit * factor * 8 >= high - low)
    return [step * count for count in range(floor(low / step), ceil(high / step) + 1)]
