import json
from os.path import isdir
from pathlib import Path

import click
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from ...cext.errors import KibitzError, quoted
from ...cext.ruleset import parse_seat
from ...cext.storage import Output, page_kind
from ...cext.storage.writing import expanded
from ...engine.analysis.hints import adviser
from ...engine.analysis.review import SECONDS, review
from ...engine.formats.record import Record
from ..terminal.arguments import NODES, SEED, open_file, weights_option
from ..terminal.console import console, warn
from ..terminal.reviewing import review_text
from . import _options

PAGE = page_kind("a review page", ": review</title>")


@click.command("review")
@click.argument("file")
@click.option("--nodes", type=NODES, metavar="N", help="Simulations for a first look, in place of --seconds.")
@click.option("--seconds", type=click.IntRange(1, 10**6), metavar="S", help=f"Time for the game ({SECONDS}).")
@click.option("--html", metavar="OUT", help="Also write a page with the win-chance graph.")
@click.option("--all", "everything", is_flag=True, help="List every decision, and not only the worst.")
@click.option("--player", metavar="SEAT", help="Grade only this seat, or the player of this name.")
@click.option("--brief", is_flag=True, help="Leave out the board of each finding.")
@click.option("--games", type=click.IntRange(min=1), metavar="N", help="Of a match: how many to review (20).")
@click.option("--positions", type=_options.PATH, metavar="OUT", help="Of a match: save its worst decisions.")
@click.option("--seed", type=SEED, default=0, metavar="N", help="Seed the searches.")
@_options.threads
@weights_option
@_options.as_json
def command(
    file: str,
    nodes: int | None,
    seconds: int | None,
    html: str | None,
    everything: bool,
    player: str | None,
    brief: bool,
    games: int | None,
    positions: Path | None,
    seed: int,
    threads: int | None,
    weights: str | None,
    as_json: bool,
) -> None:
    """Grade a recorded game or the bots in a match's folder, and tell luck from skill."""
    if nodes and seconds:
        raise KibitzError("give --nodes or --seconds, and not both")
    if isdir(expanded(file)):  # noqa: PTH112 (it never raises)
        from ..terminal.match_review import review_folder

        if html:
            raise KibitzError(
                "--html takes one game: `kibitz report DIR --records OUT` writes a match's games"
            )
        judge = adviser(threads or (None if seconds else 1), weights)
        limits = {"games": games, "name": player, "nodes": nodes, "seconds": seconds, "seed": seed}
        review_folder(Path(file), judge, positions, everything, brief, as_json, limits)
        return
    if games or positions:
        raise KibitzError("--games and --positions take the folder of a match")
    record = open_file(file)
    seat = None if player is None else _seat_of(player, record)
    page = Output(html, PAGE, [file, weights, record.ruleset.options.get("cards")]) if html else None
    warn(record.ruleset.stand_in)
    bot, errors = adviser(threads or (1 if nodes else None), weights), console(stderr=True)
    columns = ("Reviewing", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=errors, transient=errors.is_terminal, redirect_stdout=False) as bar:
        task = bar.add_task("")
        found = review(
            record,
            bot,
            nodes=nodes,
            seconds=seconds,
            player=seat,
            seed=seed,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
        )
    warn(found.remark)
    if as_json:
        click.echo(json.dumps(found.to_json()))
    else:
        console().print(review_text(found, file, everything, boards=not brief))
    if page:
        from ..review_page import review_page

        page.write(review_page(found, file))
        click.echo(f"Wrote {html}", err=True)


def _seat_of(player: str, record: Record) -> int:
    """A seat wins over a name that looks like one."""
    try:
        return parse_seat(player, record.ruleset.core.players)
    except KibitzError as error:
        named = [seat for seat, name in record.names.items() if name.casefold() == player.strip().casefold()]
        if len(named) > 1:
            raise KibitzError(
                f"several players are called {quoted(player)}: give a seat, such as p1"
            ) from None
        if not named:
            raise KibitzError(", ".join([str(error), *map(quoted, record.names.values())])) from None
        return named[0]
