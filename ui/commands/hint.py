import json
import time

import click

from ...cext.errors import KibitzError
from ...cext.ruleset import seat_name
from ...cext.state import State, View
from ...engine.analysis.hints import adviser, analyse, default_movetime
from ..cli import STARTED
from ..terminal import display
from ..terminal.arguments import NODES, SEED, at_option, open_game, position_after, weights_option
from ..terminal.console import console, warn
from . import _options


@click.command("hint")
@click.argument("source", metavar="FILE|GAME")
@click.argument("moves", nargs=-1, metavar="[MOVE]...")
@at_option
@click.option("--nodes", type=NODES, metavar="N", help="Search for N simulations.")
@click.option("--movetime", type=click.IntRange(1, 10**12), metavar="MS", help="Search for MS milliseconds.")
@click.option("--top", type=click.IntRange(1, 256), default=5, metavar="K", help="List the best K (5).")
@click.option("--move", default="", metavar="M", help="Also analyse this move, or this start of a turn.")
@click.option("--rollout", is_flag=True, help="Then play the moves out, until Ctrl-C or one of these limits:")
@click.option("--games", type=click.IntRange(2, 10**9), metavar="N", help="N games for each move.")
@click.option("--seconds", type=click.IntRange(1, 10**6), metavar="S", help="S seconds of games.")
@click.option("--seed", type=SEED, metavar="N", help="Seed the search. With --nodes, the hint then repeats.")
@_options.threads
@weights_option
@click.option("--board", is_flag=True, help="Show the table too.")
@_options.as_json
def command(
    source: str,
    moves: tuple[str, ...],
    at: int | None,
    nodes: int | None,
    movetime: int | None,
    top: int,
    move: str,
    rollout: bool,
    games: int | None,
    seconds: int | None,
    seed: int | None,
    threads: int | None,
    weights: str | None,
    board: bool,
    as_json: bool,
) -> None:
    """Rank the moves of a position, and say why.

    FILE is a record or a position file (see `kibitz position`). The MOVEs are played first.
    """
    if nodes and movetime:
        raise KibitzError("give --nodes or --movetime, and not both")
    if games and seconds:
        raise KibitzError("give --games or --seconds, and not both")
    if (games or seconds) and not rollout:
        raise KibitzError("--games and --seconds limit a --rollout; a hint takes --nodes or --movetime")
    record, deal = open_game(source, at)
    view = _deciding(position_after(record, deal, moves))
    bot = adviser(threads or (1 if nodes else None), weights)
    time_limit = None if nodes else movetime or default_movetime(1000 * (time.perf_counter() - STARTED))
    found = analyse(view, bot, nodes=nodes, movetime=time_limit, top=top, move=move, seed=seed or 0)
    warn(view.ruleset.stand_in)
    warn(found.remark)
    names, fields = record.seat_names(), found.to_json()
    if board and not as_json:
        console().print(display.board(view, names))
    if not as_json:
        console().print(display.hint_table(found, names))
    if rollout and found.exact:
        warn("The rest of the game is solved, so there is nothing to roll out.")
    elif rollout:
        from ..terminal.rolling_out import roll_out, rollout_table

        played = roll_out(view, found, adviser(1, weights), games, seconds, seed or 0)
        fields["rollout"] = played.to_json()
        if not as_json:
            console().print("", rollout_table(played, found))
    if as_json:
        click.echo(json.dumps(fields))


def _deciding(state: State) -> View:
    if state.is_over:
        raise KibitzError("the game is over, so there is no move to hint; `kibitz review FILE` grades it")
    if state.actor is None:
        raise KibitzError(
            f"a chance outcome is due ({state.ruleset.prompt(state._data)}), and not a decision: "
            "add it as a MOVE, or let chance play itself with seed=N in the game's spec"
        )
    if not state._knows(state.actor):
        raise KibitzError(f"{seat_name(state.actor)} is to move, and its cards are not known")
    return state.view(state.actor)
