"""How the CPU time and the memory of each reader grow with ten times the input:

.venv/bin/python -m bench.readers [WORD]...

A position or a deck cannot hold ten times the cards. It grows in two ways here: by comments, which are read
past, and by entries, which are refused. A WORD picks the rows whose names have it.
"""

import io
import re
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

import click
from msgspec.structs import replace

from kibitz.arena.log import Reader, Writer
from kibitz.arena.plan import read_plan
from kibitz.arena.tally import read_tally
from kibitz.bots import weights
from kibitz.cext.files import read_lines
from kibitz.engine import KibitzError, from_fen, load
from kibitz.engine.analysis.move_log import move_log
from kibitz.engine.follow.matching import first_clause
from kibitz.engine.follow.typed_moves import read_entry
from kibitz.engine.formats.positions import example_state, format_position, read_game
from kibitz.engine.formats.record import Record
from kibitz.engine.ugi.loop import Session
from kibitz.engine.ugi.wire import MAX_LINE, Printer
from tests.support import FIXTURES, played, random_game

GAMES = ("floriferous", "white-castle", "coney")
ROUNDS, ROUND_SECONDS = 3, 0.02
LONG_PIG = "pig:target=1000"
SERIAL = count()


class Case(NamedTuple):
    size: int  # bytes of one input
    read: Callable[[], object]
    inputs: int = 1  # that one call reads


def saved(text):
    path = Path(f"input-{next(SERIAL)}")
    path.write_text(text, encoding="utf-8")
    return path


def commented(text, scale):
    return text + "".join(f"# {line}\n" for line in text.splitlines()) * (scale - 1)


def record(scale):
    text = Record(LONG_PIG, ["roll", "*4", "roll", "*1"] * 45 * scale).format()
    return Case(len(text), partial(read_game, saved(text)))


def corrected_record(scale):
    fen = example_state(load("coney")).view(0).fen()
    text = Record("coney:players=2").format() + f"set: {fen}\n" * 3 * scale
    return Case(len(text), partial(read_game, saved(text)))


def position(game, scale):
    text = commented(format_position(example_state(load(game))), scale)
    return Case(len(text), partial(read_game, saved(text)))


def with_longer_lists(text, scale):
    return re.sub(r"(?<==)( ?)\[([^\]\n]+)\]", lambda m: f"{m[1]}[{','.join([m[2]] * scale)}]", text)


def full_position(game, scale):
    text = with_longer_lists(format_position(example_state(load(game))), scale)
    return Case(len(text), partial(read_game, saved(text)))


def fen(game, scale):
    text = with_longer_lists(example_state(load(game)).fen(), scale)
    return Case(len(text), partial(from_fen, text))


def reading_cards(game, text):
    def read():  # each file differs in a comment, since a text that was seen before comes from a cache
        Path("cards").write_text(f"# {next(SERIAL)}\n{text}", encoding="utf-8")
        load(f"{game}:cards=cards")

    return Case(len(text), read)


def cards(game, scale):
    return reading_cards(game, commented(load(game).ruleset.cards, scale))


def more_cards(game, scale):
    def copies(line):
        return "\n".join(line[1] + "x" * copy + line[2] for copy in range(scale))

    return reading_cards(game, re.sub(r"(?m)^([A-Z]+\d+)(.*)", copies, load(game).ruleset.cards))


def tournament(scale):
    bots = "".join(f'{{bot = "uct", name = "bot {n}", nodes = {n + 1}}},\n' for n in range(8 * scale))
    text = f'game = "floriferous"\ngames = 200\nbots = [\n{bots}]\n'
    return Case(len(text), partial(read_plan, saved(text)))


def log(scale):
    manifest, *results = Reader(FIXTURES / "tournament-1")
    folder, games = Path(f"log-{scale}"), 300 * scale
    writer = Writer(folder)
    writer.continue_at(0)
    writer.append([replace(manifest, plan=replace(manifest.plan, games=2 * games))])
    writer.append(replace(results[deal % len(results)], deal=deal) for deal in range(games))
    writer.close()
    return Case(writer.path.stat().st_size, partial(read_tally, folder))


def net(scale):
    usual, path = weights.shipped(load("coney").ruleset).weights, Path(f"net-{scale}")
    first = weights.Matrix(usual.layers[0].columns, bytes(4 * 600 * scale * usual.layers[0].columns))
    weights.write_weights(path, replace(usual, layers=(first, *usual.layers[1:])))
    return Case(path.stat().st_size, partial(weights.read_weights, path))


def session(text):
    def read():
        printer = Printer(io.BytesIO())
        Session(printer).run(read_lines(io.StringIO(text), MAX_LINE))
        if b"error" in printer.stream.getvalue():
            raise KibitzError("refused")

    return Case(len(text), read)


def protocol_line(scale):
    return session(f"position fen {LONG_PIG} moves{' roll *4 roll *1' * 45 * scale}\n")


def protocol_lines(scale):
    return session(f"position fen {LONG_PIG}\n" + "moves roll *4 roll *1\nquery turn\n" * 45 * scale)


def words_for(state, move):
    """A move as it is described, or its token where those words are ambiguous."""
    words = first_clause(state.describe(move)).partition(",")[0]
    return words if read_entry(state, words).moves == [move] else move


def typed_moves(game, ending, scale):
    """Thirty moves in words: on ten lines, of which the mean counts, or on one."""
    *_, end = random_game(game, 1)
    first = next(turn.first for turn in move_log(end) if turn.seat is not None)
    state, lines = played(game, end.history[:first]), []
    for start in range(first, first + 30, 3 * scale):
        before, phrases = state.copy(), []
        for move in end.history[start : start + 3 * scale]:
            phrases.append(words_for(state, move))
            state.play(move)
        lines.append((before, ", ".join(phrases) + ending))

    def read():
        complaints = [read_entry(before, line).complaint for before, line in lines]
        if any(complaints):
            raise KibitzError(max(complaints))

    return Case(sum(len(line) for _, line in lines) // len(lines), read, len(lines))


def for_each_game(name, make):
    return {f"{name}, {game}": partial(make, game) for game in GAMES}


READERS = {
    "Record": record,
    "Record of corrections": corrected_record,
    **for_each_game("Position with comments", position),
    **for_each_game("Position with longer lists", full_position),
    **for_each_game("FEN with longer lists", fen),
    **for_each_game("Card file with comments", cards),
    **for_each_game("Card file with more cards", more_cards),
    "Tournament file": tournament,
    "Tournament log": log,
    "Weights": net,
    "Protocol, one line": protocol_line,
    "Protocol, many lines": protocol_lines,
    **for_each_game("Typed moves", lambda game, scale: typed_moves(game, "", scale)),
    **for_each_game("Typed moves and a slip", lambda game, scale: typed_moves(game, ", xyzzy", scale)),
}


def is_accepted(case):
    try:
        case.read()
    except KibitzError:
        return False
    return True


def seconds(case):
    started, runs = time.process_time(), 0
    while not runs or time.process_time() - started < ROUND_SECONDS:
        is_accepted(case)
        runs += case.inputs
    return (time.process_time() - started) / runs


def peak_bytes(case):
    tracemalloc.start()
    is_accepted(case)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def row(name, make):
    usual, larger = make(1), make(10)
    assert is_accepted(usual) != ("slip" in name), name  # which also fills the caches
    name += "" if is_accepted(larger) else " (refused)"
    rounds = [(seconds(usual), seconds(larger)) for _ in range(ROUNDS)]
    short, long = map(min, zip(*rounds, strict=True))
    ratios = (larger.size / usual.size, long / short, peak_bytes(larger) / peak_bytes(usual))
    return (
        f"| {name} | {usual.size:,} | {1000 * short:.1f} | {' | '.join(f'{each:.1f}' for each in ratios)} |"
    )


@click.command()
@click.argument("words", nargs=-1)
def main(words):
    click.echo("| Reader | Usual bytes | Usual ms | Bytes, ratio | Time, ratio | Memory, ratio |")
    click.echo("|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name, make in READERS.items():
            if all(word.lower() in name.lower() for word in words):
                click.echo(row(name, make))


if __name__ == "__main__":
    main()
