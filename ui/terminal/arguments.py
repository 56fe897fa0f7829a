"""Arguments that several commands take."""

import re
from collections.abc import Iterable
from os.path import lexists as exists

import click

from ...cext import registry
from ...cext.errors import KibitzError, alternatives, quoted
from ...cext.game import from_fen
from ...cext.ruleset import seat_name
from ...cext.spec import MAX_SEED
from ...cext.state import State
from ...engine.follow.typed_moves import read_entry
from ...engine.formats.positions import read_game
from ...engine.formats.record import Record

SEED = click.IntRange(0, MAX_SEED)
NODES = click.IntRange(1, 10**15)
weights_option = click.option("--weights", metavar="FILE", help="Judge with this net, from `kibitz train`.")


def is_file(source: str) -> bool:
    """Whether GAME or FILE is a file. A game's name wins over a file of that name."""
    name = re.split(r"[:\s]", source.strip())[0]
    if name.lower() in registry.game_names():
        return source.strip() != name and exists(source)
    if exists(source) or re.search(r"[./\\]", name):
        return True
    valid = alternatives(name, registry.game_names())
    raise KibitzError(f"{quoted(name)} is neither a game nor a file; {valid}")


def open_file(path: str) -> Record:
    """A record or a position file, with a word about anything in it that is ambiguous."""
    record = read_game(path)
    if record.notice:
        click.echo(record.notice, err=True)
    return record


def open_game(source: str) -> tuple[Record, int | None]:
    """The game so far that a spec, a FEN, a record or a position file gives, and the spec's seed."""
    if is_file(source):
        return open_file(source), None
    state = from_fen(source)
    return Record.from_state(state), state._seed


def position_after(record: Record, seed: int | None, moves: Iterable[str]) -> State:
    """Each of `moves` holds tokens, or words as `follow` takes them."""
    state = record.replay()
    state._set_seed(seed)
    for text in moves:
        tokens = text.replace(",", " ").split()
        if all(token.lower() in state.ruleset.codes for token in tokens):
            for token in tokens:
                state.play(token)
            continue
        entered = state.copy()
        entered._set_seed(None)
        reading = read_entry(entered, text)
        if reading.complaint:
            raise KibitzError(reading.complaint)
        for token in reading.moves:
            state.play(token)
    return state


def parse_seat(text: str, players: int) -> int:
    """The index of a seat that is typed as `p2` or `2`."""
    seats = [seat_name(seat) for seat in range(players)]
    name = "p" + text.strip().lower().removeprefix("p")
    if name not in seats:
        raise KibitzError(f"there is no seat {quoted(text)}; valid: {', '.join(seats)}")
    return seats.index(name)
