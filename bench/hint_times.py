"""How long hints and reviews take, and whether a review finds a planted blunder.

Times are by the wall clock.

.venv/bin/python -m bench.hint_times [hint] [review] [entries] [--game SPEC]...
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from kibitz.bots import make_bot
from kibitz.bots.analysis import Limits
from kibitz.bots.base import Request
from kibitz.engine import load
from kibitz.engine.analysis.move_log import move_log
from kibitz.engine.formats.record import Record
from tests.support import with_seed

GAMES = ("floriferous", "white-castle", "coney")
NODES = 3000  # for each decision of the games that are reviewed


def timed(*arguments):
    """The seconds from the start of a command to its exit, and its JSON."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "kibitz.ui", *map(str, arguments), "--json"]
    output = subprocess.run(command, capture_output=True, check=True).stdout
    return time.perf_counter() - started, json.loads(output)


def game_of_best(spec, seed, blunder=False):
    """A game between `best` bots and, if asked for, the index of a planted blunder.

    That is the worst move of the first decision after a third of the game where it loses 20% or more.
    """
    state, bot, planted = (
        load(with_seed(spec, seed)).start(),
        make_bot(f"best:nodes={NODES}", seed=seed),
        None,
    )
    earliest = game_of_best(spec, seed)[0]._length // 3 if blunder else None
    while not state.is_over:
        view = state.view(state.actor)
        move = bot.choose(view)
        if blunder and planted is None and state._length >= earliest:
            asked = (Request(view, Limits(nodes=NODES // 3), only=[each]) for each in view.legal_moves())
            wins = {each.only[0]: bot._ask(each).candidates[0].win for each in asked}
            if wins[move] - min(wins.values()) >= 0.2:
                move, planted = min(wins, key=wins.get), state._length
        state.play(move)
    return state, planted


def hint(folder, spec):
    state = game_of_best(spec, 1)[0]
    record, path = Record.from_state(state), folder / "hint.kbz"
    starts = [turn.first for turn in move_log(state) if turn.seat is not None]
    times = []
    for fifth in range(5):
        Record(record.start, record.moves[: starts[fifth * len(starts) // 5]]).write(path)
        times.append(timed("hint", path)[0])
    click.echo(f"{spec}: the default hint takes {min(times):.2f} to {max(times):.2f} s in five positions")


def review(folder, spec):
    path = folder / "review.kbz"
    Record.from_state(game_of_best(spec, 1)[0]).write(path)
    click.echo(f"{spec}: the default review takes {timed('review', path)[0]:.1f} s")
    state, planted = game_of_best(spec, 2, blunder=True)
    Record.from_state(state).write(path)
    findings = timed("review", path, "--nodes", NODES)[1]["findings"]
    click.echo(f"{spec}: a blunder was planted at token {planted}; the top findings are at {findings[:3]}")


def entries(folder, spec):
    """A line for each turn and each deal that p1 sees, as tests/ui/test_follow.py enters them."""
    games = [move_log(game_of_best(spec, seed)[0].view(0)) for seed in range(3)]
    lines = [sum(bool(set(turn.moves) - {"*?"}) for turn in turns) for turns in games]
    tokens = [sum(move != "*?" for turn in turns for move in turn.moves) for turns in games]
    click.echo(f"{spec}: `follow` takes {lines} lines for {tokens} moves and cards")


PARTS = {"hint": hint, "review": review, "entries": entries}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--game", "games", multiple=True, default=GAMES)
def main(parts, games):
    with tempfile.TemporaryDirectory() as folder:
        for part in parts or PARTS:
            for spec in games:
                PARTS[part](Path(folder), spec)


if __name__ == "__main__":
    main()
