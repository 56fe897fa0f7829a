"""Hints, menus, move logs and score sheets, drawn for a terminal."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from textwrap import shorten

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from ...cext.errors import KibitzError
from ...cext.state import Position, State, View
from ...engine.analysis.hints import Hint, Option
from ...engine.analysis.move_log import Turn
from ...engine.analysis.ranking import shared_steps

SHORT_TURN, LONGEST_REPLY = 60, 120  # characters


def plain_table(*headers: str) -> Table:
    """A header that starts with `>` aligns its column to the right."""
    table = Table(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True, header_style="bold"
    )
    for header in headers:
        is_figure = header.startswith(">")
        table.add_column(
            header.lstrip(">"), justify="right" if is_figure else "left", no_wrap=is_figure, overflow="fold"
        )
    return table


def board(view: View, names: Sequence[str]) -> RenderableType:
    return view.ruleset.render(view._data, names)


def menu(position: Position, moves: Sequence[str], numbered: bool) -> Table:
    grid = Table.grid(padding=(0, 2, 0, 0))
    if numbered:
        grid.add_column(justify="right", style="bold cyan", min_width=3)
    grid.add_column(style="cyan", no_wrap=True)
    grid.add_column(overflow="fold")
    for number, move in enumerate(moves, 1):
        grid.add_row(*([str(number), move] if numbered else ["  " + move]), position.describe(move))
    return grid


def grouped_menu(position: Position, groups: Sequence[Sequence[str]]) -> Table:
    """A row for each group of tokens such as `left-white:well`: how their words start, and their endings."""
    grid = Table.grid(padding=(0, 2, 0, 0))
    grid.add_column(justify="right", style="bold cyan", min_width=3)
    for number, moves in enumerate(groups, 1):
        columns = zip(*(position.describe(move).split() for move in moves), strict=False)
        start = [words[0] for words in takewhile(lambda words: len(set(words)) == 1, columns)]
        endings = " ".join(move.partition(":")[2] for move in moves) if len(moves) > 1 else moves[0]
        grid.add_row(str(number), " ".join(start).removesuffix(" the"), Text(endings, "cyan"))
    return grid


def log_table(turns: Iterable[Turn], names: Sequence[str]) -> Table:
    grid = Table.grid(padding=(0, 1, 0, 0))
    grid.add_column(style="bold", max_width=20, overflow="ellipsis", no_wrap=True)
    grid.add_column(overflow="fold")
    for turn in turns:
        if turn.seat is not None:
            grid.add_row(names[turn.seat] + ":", turn_text(turn.steps))
        else:
            is_deal = len(turn.steps) > 12 or max(map(len, turn.steps)) <= 50
            text = turn.text if is_deal else "\n".join(turn.steps)
            grid.add_row(*(("Rival:", turn_text(turn.steps)) if turn.by_rival else ("", Text(text, "dim"))))
    return grid


def turn_text(steps: Sequence[str]) -> RenderableType:
    """A turn on one line if it is short, or else as a list."""
    if len(steps) == 1 or len("; ".join(steps)) <= SHORT_TURN:
        return Text("; ".join(steps))
    grid = Table.grid(padding=(0, 1, 0, 0))
    grid.add_column()
    grid.add_column(overflow="fold")
    for step in steps:
        grid.add_row("-", step)
    return grid


def hint_table(hint: Hint, names: Sequence[str]) -> RenderableType:
    has_opponent = hint.best.win is not None
    table = plain_table("", "Move", *[">Win"] * has_opponent, ">Points", ">Loss")
    table.columns[0].no_wrap = True
    for label, option in hint.labelled():
        row = next(each for each in hint.moves if each.move == option.move)
        words = _option_words(option, row)
        is_compared = hint.compared is not None and option.turn == hint.compared.turn
        if option.reply and (option is hint.best or is_compared):
            reply = shorten(option.reply.text, LONGEST_REPLY, placeholder=" ...")
            words.append(Text(f"then {names[option.reply.seat]}: {reply}", "dim not bold"))
        if option.reason and option is not hint.best and not is_compared:
            words.append(Text(option.reason, "dim"))
        loss = "" if option is hint.best else option.loss_text
        style = "bold" if option is hint.best else ""
        table.add_row(f"#{label}", Group(*words), *_estimates(option, hint.exact), loss, style=style)
    effort = f"{hint.nodes:,} simulations in {hint.time_ms / 1000:.1f} s"
    title = Text.assemble(
        (f"Hint for {names[hint.actor]}".replace("for You", "for you"), "bold"),
        (f"  ({'exact; ' * hint.exact}{effort})", "dim"),
    )
    return Group(title, table, *(Text(line) for line in (hint.verdict(), hint.reason()) if line))


def _option_words(option: Option, row: Option) -> list[RenderableType]:
    """Another way to finish the turn of a row leaves out the steps that the two share."""
    tokens = Text.assemble((" ".join(option.turn), "cyan"), ("  (your move)" * option.asked, "yellow"))
    steps = list(option.steps)
    if option is not row:
        steps = steps[shared_steps(option.turn, row.turn) :]
        steps[0] = f"or: {steps[0]}"
    text = "; ".join(steps)
    is_short = len(text) + len(tokens) <= SHORT_TURN or len(option.steps) == 1
    return [Text.assemble(text, "  ", tokens)] if is_short else [turn_text(steps), tokens]


def _estimates(option: Option, exact: bool) -> list[str]:
    if option.win is None:
        return [f"{option.points:.1f}" + f" ±{option.margin:.1f}" * (not exact)]
    return [
        f"{option.win:.1%}" + f" ±{min(100 * option.margin, 99):.1f}" * (not exact),
        f"{option.points:.1f}",
    ]


def score_sheet(state: State, names: Sequence[str]) -> RenderableType:
    try:
        sheet, shares = state.score_sheet(), state.win_shares
    except KibitzError as error:
        return Text(f"There is no score sheet: {error}.")
    table = plain_table("", *(">" + name[:16] for name in [*names, "rival"][: len(sheet)]))
    for category in sheet[0] if len(sheet[0]) > 1 else ():
        table.add_row(category, *(str(side[category]) for side in sheet))
    table.add_row("total", *(str(sum(side.values())) for side in sheet), style="bold")
    if not state.is_over:
        return Group(Text("If the game ended now:"), table)
    winners = [name for name, share in zip(names, shares, strict=True) if share]
    result = f"Winner{'s' * (len(winners) > 1)}: {' and '.join(winners or ['the rival'])}." * (len(sheet) > 1)
    closing = " ".join(filter(None, [result, state.ruleset.verdict(state._data)]))
    return Group(Text("Final score", "bold"), table, Text(closing, "bold green"))
