"""A report in words and tables of plain text, which the terminal and the HTML page both show."""

from collections.abc import Mapping
from typing import NamedTuple

from ..cext.ruleset import counted, seat_name
from .report import Adjusted, Interval, Part, Report, Standing, Verdict

NOTHING = "-"
BOTS_A_SHEET = 3


class Sheet(NamedTuple):
    title: str
    note: str
    header: list[str]
    rows: list[list[str]]  # each starts with a name, and goes on with figures


def headline(report: Report) -> str:
    played = f"{report.games:,}" if report.finished else f"{report.games:,} of {report.planned:,}"
    start = f" from {counted(report.openings, 'position')}" if report.openings else ""
    return f"{report.title} ({report.game}), seed {report.seed}: {played} games{start}"


def remarks(report: Report) -> list[str]:
    lines = [report.stand_in] if report.stand_in else []
    if "cards=" in report.game:
        lines.append(f"Played with other cards, whose digest is {report.cards}.")
    if report.sprt:
        lines.append(describe_verdict(report.sprt, report.bots[0].name))
    return lines


def describe_verdict(sprt: Verdict, name: str) -> str:
    outcome = {
        "H1": f"H1 accepted: {name} leads by more than {sprt.elo0:g} Elo",
        "H0": f"H0 accepted: {name} does not lead by {sprt.elo1:g} Elo",
    }.get(sprt.accepted or "", "undecided")
    bounds = f"{sprt.lower:.2f} to {sprt.upper:.2f}"
    kind = "Luck-adjusted SPRT" if sprt.adjusted else "SPRT"
    return f"{kind} [{sprt.elo0:g}, {sprt.elo1:g}]: LLR {sprt.llr:.2f} ({bounds}), {outcome}"


def is_solo(report: Report) -> bool:
    return len(report.seats) == 1


def ranked(report: Report) -> list[int]:
    """The entrants, best first."""
    figures = [bot.mean_score if is_solo(report) else bot.elo for bot in report.bots]
    return sorted(range(len(figures)), key=lambda at: (figures[at] is None, -(figures[at] or 0)))


def lead(report: Report, bot: Standing | Adjusted) -> tuple[float | None, Interval]:
    """Over the anchor: in Elo or, in a solo game, in points."""
    return (bot.score_lead, bot.score_lead_ci) if is_solo(report) else (bot.elo, bot.elo_ci)


def sheets(report: Report) -> list[Sheet]:
    solo, categories = is_solo(report), report.bots[0].categories
    found = [_standings(report)]
    if report.bots[0].adjusted:
        found.append(_luck_adjusted(report))
    if not solo and len(report.bots) > 2:
        found.append(_cross_table(report))
    if len(categories) > 1 and any(bot.categories[0].points is not None for bot in report.bots):
        found += _by_category(report)
    return found if solo else [*found, _by_seat(report)]


def percent(share: float | None) -> str:
    return NOTHING if share is None else f"{min(max(share, 0), 1):.1%}"  # an adjusted one may lie outside


def _with_margin(value: float | None, interval: Interval, sign: str, digits: int) -> str:
    if value is None:
        return NOTHING
    margin = f" ±{interval[1] - value:.{digits}f}" if interval else ""
    return f"{value:{sign}z.{digits}f}{margin}"


def _win_share(part: Part | Standing | Adjusted) -> str:
    interval = part.win_share_ci
    if interval is None:
        return percent(part.win_share)
    low, high = (100 * min(max(end, 0), 1) for end in interval)
    return f"{percent(part.win_share)} ({low:.1f}-{high:.1f})"


def _standings(report: Report) -> Sheet:
    bots, solo = [report.bots[at] for at in ranked(report)], is_solo(report)
    columns = {"Bot": [bot.name for bot in bots], "Games": [f"{bot.games:,}" for bot in bots]}
    columns |= _figures(report, {bot.name: bot for bot in bots})
    note = "With 95% intervals."
    if len(bots) > 1:
        note += (
            f" {'The lead is in points, deal by deal,' if solo else 'Elo is'} relative to {report.anchor}."
        )
    if report.forfeits:
        columns["Forfeits"] = [f"{bot.forfeits:,}" for bot in bots]
    return _sheet("Standings", note, columns)


def _luck_adjusted(report: Report) -> Sheet:
    bots = {bot.name: bot.adjusted for bot in (report.bots[at] for at in ranked(report)) if bot.adjusted}
    note = "The same, with the luck that the net sees in each game taken out."
    return _sheet("Luck-adjusted", note, {"Bot": list(bots)} | _figures(report, bots))


def _figures(report: Report, bots: Mapping[str, Standing | Adjusted]) -> dict[str, list[str]]:
    columns, solo = {}, is_solo(report)
    if any(bot.win_share is not None for bot in bots.values()):
        columns["Win share"] = [_win_share(bot) for bot in bots.values()]
    columns["Score"] = [_with_margin(bot.mean_score, bot.mean_score_ci, "", 1) for bot in bots.values()]
    if len(bots) > 1:
        columns["Lead" if solo else "Elo"] = [
            "0" if name == report.anchor else _with_margin(*lead(report, bot), "+", int(solo))
            for name, bot in bots.items()
        ]
    return columns


def _sheet(title: str, note: str, columns: dict[str, list[str]]) -> Sheet:
    return Sheet(title, note, list(columns), [list(row) for row in zip(*columns.values(), strict=True)])


def _cross_table(report: Report) -> Sheet:
    order = ranked(report)
    rows = [
        [f"{place} {report.bots[row].name}", *(percent(report.cross_table[row][column]) for column in order)]
        for place, row in enumerate(order, 1)
    ]
    header = ["Bot", *(str(place + 1) for place in range(len(order)))]
    return Sheet("Cross-table", "How often the row finished ahead of the column.", header, rows)


def _by_category(report: Report) -> list[Sheet]:
    """A column for each bot, on as many sheets as keep within a terminal's width."""
    bots = [report.bots[at] for at in ranked(report)]
    over = f"{report.anchor}, deal by deal" if is_solo(report) else "the opponents in the same games"

    def cell(bot: Standing, number: int) -> str:
        part = bot.categories[number]
        points = _with_margin(part.points, None, "", 1)
        is_anchor = is_solo(report) and bot.name == report.anchor
        return points if is_anchor else f"{points} ({_with_margin(part.lead, part.lead_ci, '+', 1)})"

    groups = [bots[first : first + BOTS_A_SHEET] for first in range(0, len(bots), BOTS_A_SHEET)]
    names = [part.name for part in bots[0].categories]
    return [
        Sheet(
            "By category",
            f"Mean points (and the lead over {over}).",
            ["Category", *(bot.name for bot in group)],
            [[name, *(cell(bot, number) for bot in group)] for number, name in enumerate(names)],
        )
        for group in groups
    ]


def _by_seat(report: Report) -> Sheet:
    def cell(part: Part) -> str:
        return f"{percent(part.win_share)} / {_with_margin(part.mean_score, None, '', 1)}"

    named = [(report.bots[at].name, report.bots[at].seats) for at in ranked(report)] + [("all", report.seats)]
    header = ["Bot", *map(seat_name, range(len(report.seats)))]
    rows = [[name, *map(cell, parts)] for name, parts in named]
    return Sheet("By seat", "Win share / mean score.", header, rows)
