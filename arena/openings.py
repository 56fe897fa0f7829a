"""The positions that games start from, where a match names them in place of its game."""

import re
from collections.abc import Iterator
from os.path import lexists
from pathlib import Path
from typing import NamedTuple

from ..cext import registry
from ..cext.errors import MAX_CAUSES, KibitzError
from ..cext.files import explained, read_text
from ..cext.game import Game, from_fen, load
from ..cext.state import State
from ..cext.storage import is_same_file
from ..cext.storage.writing import expanded
from ..engine.formats.positions import parse_game

MAX_OPENINGS = 10_000
SUFFIXES = (".kbz", ".toml", ".fen", ".txt")  # of the files that count in a folder
FIELDS = re.compile(r"[^\s,:]\s+([\w.%-]+=\S|moves\b)")  # what follows the spec in a FEN
NAMES_ITS_GAME = re.compile(r"""(?im)^[^\S\n]*+["']?(game|fen)["']?[^\S\n]*+[:=]""")


class Book(NamedTuple):
    game: Game
    openings: list[str]  # FENs without a seed; none if every game starts from the beginning
    notes: list[str]  # for the user


def is_path(source: str) -> bool:
    """A game's name wins over a file of that name."""
    name = re.split(r"[:\s]", source.strip())[0]
    if source.strip().lower() in registry.game_names():
        return False
    return lexists(expanded(source)) or bool(re.search(r"[./\\]", name))


def names_openings(source: str) -> bool:
    return is_path(source) or bool(FIELDS.search(source))


def read_book(source: str) -> Book:
    """From a game's spec, a FEN, a position file, a record, a file of FENs, or a folder of such files."""
    if not names_openings(source):
        return Book(load(source), [], [])
    if not is_path(source):
        state = _from_line(source)
        return Book(Game(state.ruleset, state._seed), [_opening(state, state)], [])
    files, notes = _files(expanded(source))
    first: State | None = None
    openings: list[str] = []
    faults: list[tuple[Path, str]] = []
    for file in files:
        for place, found in _positions(file, notes):
            try:
                if isinstance(found, KibitzError):
                    raise found
                first = first or found
                openings.append(_opening(found, first))
            except KibitzError as error:
                faults += [
                    (file, line if line.startswith(str(file)) else f"{place}: {line}")
                    for line in str(error).splitlines()
                ]
            if len(openings) > MAX_OPENINGS:
                raise KibitzError(f"{source} holds more than {MAX_OPENINGS:,} positions")
            if len(faults) > MAX_CAUSES:
                break
    cards = first and first.ruleset.options.get("cards")  # a card file may lie beside the positions
    if causes := [cause for file, cause in faults if not (cards and is_same_file(file, cards))]:
        raise KibitzError("\n".join(causes[:MAX_CAUSES]))
    if first is None:
        raise KibitzError(f"{source} holds no position, record or FEN")
    return Book(Game(first.ruleset), openings, notes)


def _files(path: Path) -> tuple[list[Path], list[str]]:
    with explained("read", path):
        if not path.is_dir():
            return [path], []
        visible = sorted(each for each in path.iterdir() if not each.name.startswith("."))
        files = [each for each in visible if each.suffix.lower() in SUFFIXES and each.is_file()]
    others = [each.name for each in visible if each.suffix.lower() not in SUFFIXES or each.is_dir()]
    named = ", ".join(others[:5]) + " and others" * (len(others) > 5)
    return files, [f"leaving out {named}: a position's file ends in {', '.join(SUFFIXES)}"] if others else []


def _positions(file: Path, notes: list[str]) -> Iterator[tuple[str, State | KibitzError]]:
    try:
        text = read_text(file)
        if NAMES_ITS_GAME.search(text) or file.suffix.lower() in (".kbz", ".toml"):
            record = parse_game(text, file)
            notes += filter(None, [record.notice])
            yield str(file), record.replay()
            return
    except KibitzError as error:
        yield str(file), error
        return
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                yield f"{file}, line {number}", _from_line(line)
            except KibitzError as error:
                yield f"{file}, line {number}", error


def _from_line(line: str) -> State:
    """A FEN and perhaps `moves ...`, as the protocol takes them."""
    words = line.split()
    end = next((at for at, word in enumerate(words) if word.lower() == "moves"), len(words))
    state = from_fen(" ".join(words[:end]))
    for move in words[end + 1 :]:
        state.play(move)
    return state


def _opening(state: State, first: State) -> str:
    if state.ruleset.spec != first.ruleset.spec:
        raise KibitzError(
            f"this is a position of {state.ruleset.spec}, and the first of {first.ruleset.spec}"
        )
    if state.is_over:
        raise KibitzError("the game is over in this position, so nothing is left to play")
    return State(state.ruleset, state._data).fen()
