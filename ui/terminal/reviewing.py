"""A review, drawn for a terminal."""

from collections.abc import Iterator, Sequence
from textwrap import shorten

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from ...engine.analysis.review import GRADES, MOST_FINDINGS, Decision, Review
from .display import plain_table

STYLES = dict(zip(GRADES, ("green", "", "yellow", "dark_orange", "bold red"), strict=True))


def review_text(review: Review, everything: bool) -> RenderableType:
    return Group(*_parts(review, everything))


def _parts(review: Review, everything: bool) -> Iterator[RenderableType]:
    findings = review.findings()
    if everything:
        yield Text("Every decision", "bold")
        yield _decisions(review, review.choices())
    elif findings:
        yield Text("Where it went wrong, the costliest first", "bold")
        yield _decisions(review, findings[:MOST_FINDINGS])
        if len(findings) > MOST_FINDINGS:
            yield Text(f"--all lists the other {len(findings) - MOST_FINDINGS} too.", "dim")
    else:
        yield Text(review.all_clear())
    if review.luckiest():
        yield Text("\nLuck", "bold")
        yield _luck(review)
    yield Text("\nPlayers", "bold")
    yield _players(review)
    yield Text(review.legend(), "dim")


def _decisions(review: Review, decisions: Sequence[Decision]) -> Table:
    table = plain_table("Player", ">Turn", "Grade", ">Loss", "Move")
    for each in decisions:
        words = Text(each.text)
        if each.grade != GRADES[0]:
            words.append(f"\nbetter: {each.best_text}", "green")
        grade = Text(each.grade, STYLES[each.grade])
        table.add_row(
            review.players[each.seat].name[:16], str(each.turn), grade, review.amount(each.loss), words
        )
    return table


def _luck(review: Review) -> Table:
    table = plain_table(*(">" + player.name[:16] for player in review.players), "Chance")
    for swing in review.luckiest():
        table.add_row(
            *(review.amount(luck, "+") for luck in swing.luck), shorten(swing.text, 110, placeholder=" ...")
        )
    return table


def _players(review: Review) -> Table:
    table = plain_table("", ">Score", *(">" + grade.capitalize() for grade in GRADES), ">Lost", ">Luck")
    for player in review.players:
        table.add_row(player.name[:16], *review.cells(player))
    return table
