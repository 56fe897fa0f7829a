"""Hints, menus, move logs and score sheets, drawn for a terminal."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from ...cext.errors import KibitzError
from ...cext.state import Position, State, View
from ...engine.analysis.hints import Hint, Option
from ...engine.analysis.move_log import Turn

SHORT_TURN = 60  # characters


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


def hint_table(hint: Hint, name: str) -> RenderableType:
    has_opponent = hint.options[0].win is not None
    table = plain_table(">", "Move", *[">Win"] * has_opponent, ">Points", ">Loss")
    for rank, option in enumerate(hint.options, 1):
        tokens = Text.assemble((" ".join(option.turn), "cyan"), ("  (your move)" * option.asked, "yellow"))
        is_short = len(option.text) + len(tokens) <= SHORT_TURN or len(option.steps) == 1
        words = (
            Text.assemble(option.text, "  ", tokens) if is_short else Group(turn_text(option.steps), tokens)
        )
        loss = f"{option.loss:.1%}" if has_opponent else f"{option.loss:.1f}"
        figures = _estimates(option, hint.exact)
        table.add_row(f"#{rank}", words, *figures, loss * (rank > 1), style="bold" if rank == 1 else "")
    effort = f"{hint.nodes:,} simulations in {hint.time_ms / 1000:.1f} s"
    title = Text.assemble(
        (f"Hint for {name}".replace("for You", "for you"), "bold"),
        (f"  ({'exact; ' * hint.exact}{effort})", "dim"),
    )
    return Group(title, table, *(Text(line) for line in (hint.verdict(), hint.reason()) if line))


def _estimates(option: Option, exact: bool) -> list[str]:
    """The ± is two standard errors."""
    if option.win is None:
        return [f"{option.points:.1f}" + f" ±{2 * option.error:.1f}" * (not exact)]
    return [
        f"{option.win:.1%}" + f" ±{min(200 * option.error, 99):.1f}" * (not exact),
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
