"""What the benches of hints and reviews share: games of middling levels, their positions, and intervals."""

import random
import time
from math import sqrt

import click
import numpy as np
import tomlkit

from kibitz.bots import make_bot
from kibitz.bots.tuning import tuning
from kibitz.cext.registry import game_folder
from kibitz.engine import load
from tests.support import with_seed

GAMES = ("floriferous", "white-castle", "coney")
MIDDLING = ("level3", "level4", "level5", "level6")
specs_argument = click.argument("specs", nargs=-1, callback=lambda _, __, specs: specs or GAMES)


def game_of(spec, seed, bots=MIDDLING):
    """The finished game, and the view at the start of each turn that has a choice."""
    rng, state, views, turn = random.Random(seed), load(with_seed(spec, seed)).start(), [], None
    players = [make_bot(rng.choice(bots), rng.getrandbits(32)) for _ in range(state.players)]
    while not state.is_over:
        view = state.view(state.actor)
        if state._turn != turn and view.legal_moves()[1:]:
            views.append(view)
        turn = state._turn
        state.play(players[state.actor].choose(view))
    return state, views


def positions(spec, seed, seconds):
    """One position from each game after that seed, until so many seconds of CPU time have gone."""
    deadline = time.process_time() + seconds
    while time.process_time() < deadline:
        seed += 1
        yield seed, random.Random(seed).choice(game_of(spec, seed)[1])


def share(groups):
    """How many of the trials came true, with a 95% interval. The trials of a group need not be independent.

    It is Wilson's interval, for the number of independent trials that would vary as much as these groups do.
    """
    counts = [(sum(group), len(group)) for group in groups if group]
    if not counts:
        return "none"
    hits, trials = map(sum, zip(*counts, strict=True))
    rate = hits / trials
    variance = sum((hit - rate * size) ** 2 for hit, size in counts) / trials**2
    size = min(trials, rate * (1 - rate) / variance) if variance else trials
    middle, reach = rate + 1.92 / size, 1.96 * sqrt(rate * (1 - rate) / size + 0.96 / size**2)
    low, high = (100 * (middle + sign * reach) / (1 + 3.84 / size) for sign in (-1, 1))
    return f"{100 * rate:.1f}% ({abs(low):.1f}–{high:.1f}) of {trials:,}"


def write_tuning(game, tables, values, command, digits=2):
    """Puts fitted values into a table of the game's tuning.toml."""
    path = game_folder(game) / "ai" / "tuning.toml"
    table = document = tomlkit.parse(path.read_text("utf-8") if path.exists() else "")
    for name in tables:
        table = table.setdefault(name, tomlkit.table())
    for key, value in values.items():
        rounded = np.round(value, digits).tolist()
        table[key] = tomlkit.item(rounded).comment(f"fitted by {command}")
        click.echo(f"{game}: {'.'.join(tables)}.{key} = {rounded}")
    path.write_text(tomlkit.dumps(document), "utf-8")
    tuning.cache_clear()
