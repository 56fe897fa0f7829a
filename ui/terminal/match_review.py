"""The review of a match's folder."""

from pathlib import Path
from typing import Any

import click
import msgspec
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.text import Text

from ...arena import export
from ...arena.review import WORST, BotReview, MatchReview, MeanLoss, positions, review_match
from ...arena.sheets import NOTHING, Sheet
from ...arena.tally import read_tally
from ...bots.base import Bot
from ...cext.game import from_fen
from ...cext.ruleset import counted, seat_name
from ...cext.storage import Claim
from ...engine.analysis.grades import GRADES, POINT
from .console import console, warn
from .standings import print_sheet


def review_folder(
    folder: Path,
    judge: Bot,
    out: Path | None,
    everything: bool,
    brief: bool,
    as_json: bool,
    limits: dict[str, Any],
) -> None:
    """`out` is the folder for the positions, and `limits` go to `review_match`."""
    tally, errors = read_tally(folder), console(stderr=True)
    warn(tally.manifest.stand_in)
    columns = ("Reviewing", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=errors, transient=errors.is_terminal, redirect_stdout=False) as bar:
        task = bar.add_task("")
        found = review_match(
            folder,
            tally,
            judge,
            worst=None if everything else WORST,
            progress=lambda done, total: bar.update(task, completed=done, total=total),
            **limits,
        )
    warn(found.remark)
    if as_json:
        click.echo(msgspec.json.encode(found))
    else:
        _print(found, boards=not brief)
    if out:
        with Claim.on_folder(out):
            count = export.write_all(lambda: positions(found, out))
        click.echo(f"Wrote {counted(count, 'position')} to {out}", err=True)


def _print(found: MatchReview, boards: bool) -> None:
    out = console()
    out.print(f"{found.title} ({found.game}): {found.games:,} of {found.played:,} games", style="bold")
    for sheet in _sheets(found):
        print_sheet(out, sheet)
    for bot in found.bots:
        ending = "" if bot.worst else " None was worse than good."
        out.print(Text.assemble("\n", (f"The worst decisions of {bot.name}.", "bold"), ending))
        for each in bot.worst:
            place = f"Game {each.game}, move {each.index + 1} ({seat_name(each.seat)}, {each.phase})"
            out.print(f"\n{place}: {each.grade}, {each.loss_text} lost")
            out.print(f"  played {each.move}: {each.text}\n  better {each.best}: {each.best_text}")
            out.print(f"  It {each.reason}.", style="dim")
            if boards:
                view = from_fen(each.fen).view(each.seat)
                out.print(view.ruleset.render(view._data, [*map(seat_name, range(view.players))]))


def _sheets(found: MatchReview) -> list[Sheet]:
    scale, unit = (1, "points") if found.unit == "points" else (100, "per cent of win chance")

    def cell(mean: MeanLoss) -> str:
        if mean.loss is None:
            return NOTHING
        margin = f" ±{scale * (mean.loss_ci[1] - mean.loss):.2f}" if mean.loss_ci else ""
        return f"{scale * mean.loss:.2f}{margin}"

    def counts(bot: BotReview) -> list[str]:
        return [f"{count:,}" for count in (bot.overall.decisions, *map(bot.grades.__getitem__, GRADES[2:]))]

    note = f"In {unit} for each decision with a choice, with 95% intervals."
    if found.unit == "win":
        note += f" Where a game was as good as decided, a point counts as {100 * POINT:g}."
    header = ["Bot", "Loss", "Decisions", *(grade.capitalize() for grade in GRADES[2:])]
    sheets = [
        Sheet("Loss", note, header, [[bot.name, cell(bot.overall), *counts(bot)] for bot in found.bots])
    ]
    if len(phases := list(found.bots[0].phases)) > 1:
        rows = [[bot.name, *map(cell, bot.phases.values())] for bot in found.bots]
        sheets.append(Sheet("By phase", "The same loss.", ["Bot", *phases], rows))
    return sheets
