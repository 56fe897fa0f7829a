from pathlib import Path
from typing import Any

import click

from ...cext.errors import KibitzError, quoted
from . import _options

GAMES, SPRT_GAMES = 100, 100_000
NUMBER = _options.Number()


@click.command("match", short_help="Play bots against each other, one for each seat.")
@click.argument("game")
@click.argument("bots", nargs=-1, required=True, metavar="BOT...")
@click.option(
    "--games", type=int, metavar="N", help=f"[default: {GAMES}; with --sprt, at most {SPRT_GAMES:,}]"
)
@click.option("--seed", type=int, metavar="N", help="Fixes the deals and the bots' choices.  [default: 1]")
@_options.jobs
@click.option("--out", type=_options.PATH, metavar="DIR", help="Keep the games here, and resume from them.")
@click.option(
    "--sprt",
    metavar="ELO0,ELO1",
    help="Stop once it is clear whether the first bot leads by ELO0 or by ELO1.",
)
@click.option("--alpha", type=NUMBER, metavar="P", help="The SPRT's rate of false passes.  [default: 0.05]")
@click.option("--beta", type=NUMBER, metavar="P", help="The SPRT's rate of false failures.  [default: 0.05]")
@click.option("--adjusted", is_flag=True, help="Let the SPRT test the luck-adjusted results: it ends sooner.")
@click.option("--luck/--no-luck", default=True, help="Measure each game's luck with the net.  [default: on]")
@click.option("--nodes", type=int, metavar="N", help="Simulations a decision, for bots that set no limit.")
@click.option("--movetime", type=int, metavar="MS", help="Time a decision, for bots that set no limit.")
@click.option("--clock", type=int, metavar="MS", help="Each seat's time for the whole game.")
@click.option("--increment", type=int, metavar="MS", help="What the clock gains with each decision.")
@click.option("--margin", type=int, metavar="MS", help="By how much a bot may be late.  [default: 500]")
@click.option("--timeout", type=NUMBER, metavar="S", help="For an answer with no time limit.  [default: 30]")
@_options.scheduler
@_options.as_json
def command(
    out: Path | None,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    sprt: str | None,
    alpha: float | None,
    beta: float | None,
    adjusted: bool,
    **fields: Any,
) -> None:
    """Plays GAME with one BOT for each seat. Every deal is played with the seats rotated.

    In place of GAME you may give positions to start from: a FEN, a position file, a record, a file
    with a FEN on each line, or a folder of such files.

    In a solo game, each BOT plays the same deals. A ugi: or python: bot runs with your rights.

    \b
    kibitz match floriferous uct:nodes=1000 greedy --games 200
    kibitz match floriferous python:mine.py:Mine greedy --sprt 0,20
    """
    from ...arena.openings import read_book
    from ...arena.plan import make_plan
    from ..terminal.progress import run_and_print

    book, bots = read_book(fields["game"]), list(fields["bots"])
    game = book.game
    if game.players not in (1, len(bots)):
        raise KibitzError(f"{game.spec} has {game.players} seats, so it needs as many bots, not {len(bots)}")
    if fields["games"] is None:
        each = len(book.openings) * game.players or 1  # every position is played equally often
        fields["games"] = -(-GAMES // each) * each if sprt is None else SPRT_GAMES
    plan = make_plan(
        fields | {"bots": bots, "sprt": _sprt(sprt, alpha=alpha, beta=beta, adjusted=adjusted or None)}
    )
    run_and_print(plan, out, jobs, scheduler, as_json, book)


def _sprt(bounds: str | None, **settings: float | None) -> dict[str, float] | None:
    given = {name: value for name, value in settings.items() if value is not None}
    if bounds is None:
        if given:
            raise KibitzError("--alpha, --beta and --adjusted need --sprt")
        return None
    try:
        elo0, elo1 = (NUMBER.convert(part, None, None) for part in bounds.strip("[]").split(","))
    except (ValueError, click.BadParameter):
        raise KibitzError(f"--sprt takes two ratings, as in --sprt 0,10, and not {quoted(bounds)}") from None
    return {"elo0": elo0, "elo1": elo1, **given}
