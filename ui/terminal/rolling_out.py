"""A rollout in the terminal: a table that narrows until Ctrl-C."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event

from rich.console import Group, RenderableType
from rich.live import Live
from rich.text import Text

from ...bots.base import Bot
from ...cext.state import View
from ...engine.analysis.hints import Hint
from ...engine.analysis.rollouts import Rollout, rollout
from .console import console, warn
from .display import plain_table


def roll_out(view: View, hint: Hint, bot: Bot, games: int | None, seconds: int | None, seed: int) -> Rollout:
    if not (games or seconds):
        warn("The moves are being played out. Ctrl-C ends that, and shows the result.")
    turns, errors = [option.turn for _, option in hint.labelled()], console(stderr=True)
    with _interrupt() as stop, Live(console=errors, transient=True, redirect_stdout=False) as live:
        show = (lambda found: live.update(rollout_table(found, hint))) if errors.is_terminal else None
        return rollout(view, turns, bot, games=games, seconds=seconds, seed=seed, stop=stop, progress=show)


def rollout_table(found: Rollout, hint: Hint) -> RenderableType:
    """The moves keep the numbers that the hint gave them."""
    labels = {option.turn: label for label, option in hint.labelled()}
    best = found.moves[0]
    table = plain_table("", "Move", *[">Win"] * (best.win is not None), ">Points", ">Loss")
    table.columns[0].no_wrap = True
    for each in found.moves:
        if each.win is None:
            figures = [f"{each.points:.1f} ±{each.margin:.1f}", f"{each.loss:.1f} ±{each.loss_margin:.1f}"]
        else:
            margins = [f"±{min(100 * margin, 99):.1f}" for margin in (each.margin, each.loss_margin)]
            figures = [f"{each.win:.1%} {margins[0]}", f"{each.points:.1f}", f"{each.loss:.1%} {margins[1]}"]
        shown, style = (figures[:-1], "bold") if each is best else (figures, "")
        table.add_row(f"#{labels[each.turn]}", Text(" ".join(each.turn), "cyan"), *shown, style=style)
    luck = "" if found.has_luck else ", luck taken out"
    effort = f"  ({found.games:,} games for each move in {found.time_ms / 1000:.1f} s{luck})"
    return Group(Text.assemble(("Rollout", "bold"), (effort, "dim")), table)


@contextmanager
def _interrupt() -> Iterator[Event]:
    """An event that Ctrl-C sets."""
    stop = Event()
    earlier = signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, earlier)
