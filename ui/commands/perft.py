from threading import Thread

import click

from ...cext.errors import KibitzError
from ...cext.state import State
from ...engine.follow.masking import is_masked
from ..terminal.arguments import open_game

MAX_DEPTH = 100  # the count is recursive, on the C stack


@click.command("perft")
@click.argument("game")
@click.argument("depth", type=click.IntRange(0, MAX_DEPTH))
@click.argument("moves", nargs=-1, metavar="[MOVE]...")
def command(game: str, depth: int, moves: tuple[str, ...]) -> None:
    """Count the move sequences of a length.

    Chance outcomes count as moves. The count after each first move is listed, and the total is the last line.
    """
    record, seed = open_game(game)
    state = record.replay()
    state._set_seed(seed)
    for move in " ".join(moves).replace(",", " ").split():
        state.play(move)
    state._set_seed(None)
    if is_masked(state):
        raise KibitzError("moves cannot be counted where cards are masked")
    total = int(depth == 0)
    for move in state.legal_moves() if depth else ():
        child = state.copy()
        child.play(move)
        count = _count(child, depth - 1)
        click.echo(f"{move}: {count}")
        total += count
    click.echo(total)


def _count(state: State, depth: int) -> int:
    """Counts in another thread, since compiled code would not notice Ctrl-C."""
    counts: list[int] = []
    thread = Thread(target=lambda: counts.append(state.ruleset.core.perft(state._data, depth)), daemon=True)
    thread.start()
    thread.join()
    return counts[0]
