"""The report of a tournament, on standard output."""

import click
import msgspec
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ...arena.report import Report
from ...arena.sheets import Sheet, headline, remarks, sheets
from ...bots.process import plain
from .console import console as make_console

LONG_TITLE = 18  # letters; a longer one is a bot's name, and may take several lines


def print_report(report: Report, as_json: bool) -> None:
    if as_json:
        click.echo(msgspec.json.encode(report))
        return
    console = make_console()
    if not console.is_terminal:
        console.width = 10_000  # a name stays on one line, where a script can find it
    console.print(headline(report), style="bold")
    for remark in remarks(report):
        console.print(remark)
    for sheet in sheets(report):
        print_sheet(console, sheet)
    if report.forfeits:
        console.print(Text.assemble("\n", ("Forfeits. ", "bold"), ("The first of each kind.", "dim")))
    for forfeit in report.forfeits:
        console.print(plain(f"Game {forfeit.game}, {forfeit.kind}: {forfeit.name} {forfeit.reason}"))
        for line in plain(forfeit.output).strip().splitlines()[-4:]:
            console.print(f"  | {line[-200:]}", style="dim")


def print_sheet(console: Console, sheet: Sheet) -> None:
    console.print(Text.assemble("\n", (sheet.title + ". ", "bold"), (sheet.note, "dim")))
    console.print(sheet_table(sheet))


def sheet_table(sheet: Sheet) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    table.add_column(sheet.header[0], overflow="fold")
    for title in sheet.header[1:]:
        table.add_column(Text(title), justify="right", overflow="fold", no_wrap=len(title) <= LONG_TITLE)
    for row in sheet.rows:
        table.add_row(*map(Text, row))
    return table
