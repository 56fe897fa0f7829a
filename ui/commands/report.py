from pathlib import Path

import click

from ...cext.errors import KibitzError
from . import _options


@click.command("report", short_help="Show the standings of a finished or running tournament.")
@click.argument("folder", type=_options.PATH, metavar="DIR")
@click.option("--csv", type=_options.PATH, metavar="OUT", help="Write the standings as CSV.")
@click.option("--games-csv", type=_options.PATH, metavar="OUT", help="Write a row for each game as CSV.")
@click.option("--html", type=_options.PATH, metavar="OUT", help="Write a page with a plot of the ratings.")
@click.option("--anchor", metavar="NAME", help="The bot whose rating is zero.  [default: the last]")
@click.option("--record", "number", type=int, metavar="N", help="Print game N as a record, and no standings.")
@click.option(
    "--records", type=_options.PATH, metavar="OUT", help="Write every game as a record into this folder."
)
@_options.as_json
def command(
    folder: Path,
    csv: Path | None,
    games_csv: Path | None,
    html: Path | None,
    anchor: str | None,
    number: int | None,
    records: Path | None,
    as_json: bool,
) -> None:
    """Shows the standings in the DIR that `match` or `tournament` was given as --out. It starts no bot."""
    from ...arena import export, page
    from ...arena.log import log_path
    from ...arena.report import make_report
    from ...arena.tally import read_tally
    from ...cext.ruleset import counted
    from ...cext.storage import Output
    from ..terminal.standings import print_report

    if number is not None and as_json:
        raise KibitzError("--record prints a record, so it does not go with --json")
    log = log_path(folder)
    standings = csv and Output(csv, export.STANDINGS, [log])
    games = games_csv and Output(games_csv, export.GAMES, [log, csv])
    plot = html and Output(html, page.KIND, [log, csv, games_csv])
    tally = read_tally(folder)
    report = make_report(tally, anchor)
    if standings:
        standings.write(export.standings_csv(report))
    if games:
        games.write(export.games_csv(folder, tally))
    if plot:
        plot.write(page.page(report))
    if records:
        count = export.write_records(folder, tally, records)
        click.echo(f"Wrote {counted(count, 'record')} to {records}", err=True)
    if number is None:
        print_report(report, as_json)
    else:
        click.echo(export.record(folder, tally, number), nl=False)
