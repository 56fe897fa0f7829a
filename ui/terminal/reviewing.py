"""A review, drawn for a terminal."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import shorten

from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from ...engine.analysis.grades import BEST, GRADES
from ...engine.analysis.report import MOST_FINDINGS, Decision, Review
from .display import LONGEST_REPLY, board, plain_table
from .saving import as_argument

STYLES = dict(zip(GRADES, ("green", "", "yellow", "dark_orange", "bold red"), strict=True))


def review_text(review: Review, file: str, everything: bool, boards: bool) -> RenderableType:
    return Group(*_parts(review, file, everything, boards))


def command_for(decision: Decision, file: str) -> str:
    """The command that opens the position of a decision, with the move that was made."""
    return f"kibitz hint {as_argument(Path(file))} --at {decision.index} --move {decision.move}"


def _parts(review: Review, file: str, everything: bool, boards: bool) -> Iterator[RenderableType]:
    """The boards come first, so that the summary stays on the screen."""
    findings = review.findings()
    shown = findings if everything else findings[:MOST_FINDINGS]
    for each in shown if boards else ():
        name = review.players[each.seat].name
        yield Rule(Text(f"{name}, turn {each.turn}: {each.grade}", STYLES[each.grade]), align="left")
        yield board(review.view(each), review.record.seat_names())
        yield _words(review, each, file)
        yield Text()
    if everything:
        yield Text("Every decision", "bold")
        yield _decisions(review, review.choices(), file)
    elif findings:
        yield Text("Where it went wrong, the worst first", "bold")
        yield _decisions(review, shown, file)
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


def _decisions(review: Review, decisions: Sequence[Decision], file: str) -> Table:
    table = plain_table("Player", ">Turn", "Grade", ">Loss", "Move")
    for each in decisions:
        name, grade = review.players[each.seat].name[:16], Text(each.grade, STYLES[each.grade])
        table.add_row(name, str(each.turn), grade, each.loss_text, _words(review, each, file))
    return table


def _words(review: Review, decision: Decision, file: str) -> Text:
    words = Text(decision.text)
    if decision.grade != BEST:
        words.append(f"\nbetter: {decision.best_text}", "green")
    if decision.is_finding:
        words.append(f"\nwhy: the move {decision.reason}")
        if decision.reply:
            reply = shorten(decision.reply.text, LONGEST_REPLY, placeholder=" ...")
            words.append(f"\nthen {review.players[decision.reply.seat].name[:16]}: {reply}")
        words.append(f"\n{command_for(decision, file)}", "cyan")
    return words


def _luck(review: Review) -> Table:
    table = plain_table(*(">" + player.name[:16] for player in review.players), "Chance")
    for swing in review.luckiest():
        table.add_row(
            *(review.amount(luck, "+") for luck in swing.luck), shorten(swing.text, 110, placeholder=" ...")
        )
    return table


def _players(review: Review) -> Table:
    table = plain_table(
        "", ">Score", ">Accuracy", *(">" + grade.capitalize() for grade in GRADES), ">Lost", ">Luck"
    )
    for player in review.players:
        table.add_row(player.name[:16], *review.cells(player))
    return table
