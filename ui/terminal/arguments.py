"""Arguments that several commands take."""

import re
from collections.abc import Iterable
from os.path import lexists as exists

import click

from ...cext import registry
from ...cext.errors import KibitzError, alternatives, quoted
from ...cext.game import from_fen
from ...cext.ruleset import counted
from ...cext.spec import MAX_SEED
from ...cext.state import State
from ...cext.storage import is_same_file
from ...engine.formats.positions import read_game
from ...engine.formats.record import Record
from ...engine.moves import parse_moves

SEED = click.IntRange(0, MAX_SEED)
NODES = click.IntRange(1, 10**15)
weights_option = click.option("--weights", metavar="FILE", help="Judge with this net, from `kibitz train`.")
at_option = click.option(
    "--at", type=click.IntRange(0), metavar="N", help="Stop the record after N moves, chance included."
)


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


def open_game(source: str, at: int | None = None) -> tuple[Record, int | None]:
    """The game so far that a spec, a FEN, a record or a position file gives, and the spec's seed."""
    if not is_file(source):
        if at is not None:
            raise KibitzError(f"--at needs a record, and {quoted(source)} is a game")
        state = from_fen(source)
        return Record.from_state(state), state._seed
    record = open_file(source)
    if at is not None and at > len(record.moves):
        held = counted(len(record.moves), "move")
        raise KibitzError(f"--at {at} is past the end of {source}, which holds {held}, chance included")
    return record if at is None else record.until(at), None


def check_keeps_source(source: str, save: str | None, is_cut: bool) -> None:
    if is_cut and save and is_same_file(save, source):
        raise KibitzError(
            f"--at with --save {save} would lose the record's later moves: save to another file"
        )


def position_after(record: Record, seed: int | None, moves: Iterable[str]) -> State:
    """Each of `moves` holds tokens, or words as `follow` takes them."""
    state = record.replay()
    state._set_seed(seed)
    for text in moves:
        for token in parse_moves(state, text):
            state.play(token)
    return state
