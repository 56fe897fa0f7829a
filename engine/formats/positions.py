"""Position files: TOML that mirrors the table, with no history. docs/files.md describes the format."""

import json
import random
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from textwrap import wrap
from typing import Any

from msgspec import inspect

from ...cext.errors import Cause, KibitzError, PositionError, quoted
from ...cext.files import TYPOGRAPHY, parse_toml, read_text
from ...cext.game import Game, load
from ...cext.migration import from_format_1
from ...cext.ruleset import Ruleset
from ...cext.spec import check_format, typed_spec
from ...cext.state import State, View
from .fields import MAX_FAULTS, Place, Tidier, fields_of, kind_of, plain_key
from .header import FORMAT, check_versions, lines_of, read_unversioned, relocate_cards
from .record import Record

WIDTH = 100
ASSIGNMENT = re.compile(r"""\s*([\w"'][\w"'. \t-]*)=(.*)""")
SECTION = re.compile(r"""\s*\[([\w"'. \t-]+)\]\s*(#.*)?""")
INTRODUCTION = """\
# A position of {title}. The values are an example: replace them with what is on your table.
# Name a card by its id or by what is printed on it. Leave out what you cannot know or have forgotten.
# A field that is commented out follows from the others, or is seldom needed.
# Then ask: kibitz hint FILE
"""


def read_game(path: str | Path) -> Record:
    """A record, or a position file as a record that starts there."""
    return parse_game(read_text(path), path)


def parse_game(text: str, source: str | Path = "") -> Record:
    if not is_position(text, source):
        return Record.parse(text, source)
    state, notice = _parse(text, source)
    return Record(state.fen(), notice=notice)


def is_position(text: str, source: str | Path = "") -> bool:
    named = re.search(r"""(?im)^[ \t\ufeff]*["']?(?:game|fen)["']?[ \t]*([:=])""", text)
    return named[1] == "=" if named else str(source).lower().endswith(".toml")


def read_position(path: str | Path) -> State:
    return parse_position(read_text(path), path)


def parse_position(text: str, source: str | Path = "") -> State:
    """The state, without a seed. A `PositionError` has all the causes, each with its line if it has one."""
    return _parse(text, source)[0]


def _parse(text: str, source: str | Path) -> tuple[State, str]:
    lines = lines_of(text.translate(TYPOGRAPHY))
    where = _Lines(lines)
    try:
        fields = _parse_toml(lines)
        return _read(fields, source, where)
    except PositionError:
        raise
    except KibitzError as error:
        raise KibitzError(f"{source}: {error}" if source else str(error)) from None


def from_fields(ruleset: Ruleset[Any], fields: Mapping[str, Any]) -> State:
    """As `Game.from_dict`, but it takes keys and values as people write them."""
    return State(ruleset, _checked(ruleset, fields, _Lines([])))


def format_position(position: State | View, is_example: bool = False) -> str:
    """The file for a position. A view leaves out what its seat does not know."""
    ruleset = position.ruleset
    header = {"format": FORMAT, "game": ruleset.spec, "rules-version": ruleset.rules_version}
    if ruleset.cards_digest:
        header["cards-digest"] = ruleset.cards_digest
    lines = [f"{key} = {format_value(value)}" for key, value in header.items()]
    body = _format_table(position.to_dict(), essentials(position, is_example), kind_of(ruleset), "", set())
    return re.sub(r"\n{3,}", "\n\n", "\n".join([*lines, "", *body])) + "\n"


def essentials(position: State | View, is_example: bool = False) -> dict[str, Any]:
    """`to_dict()` without the fields that follow from the others, which an edit would make stale.

    An example also does without the fields that are described as optional or as bookkeeping.
    """
    ruleset, fields = position.ruleset, position.to_dict()
    whole = ruleset.from_dict(fields)

    def prune(table: dict[str, Any], kind: inspect.Type) -> None:
        nonlocal whole
        for key, field in reversed(fields_of(kind).items()):
            value = table.get(key)
            if isinstance(field.kind, inspect.StructType):
                prune(value or {}, field.kind)
            elif value is not None and not field.required and value != field.default:
                del table[key]
                try:
                    is_spare = is_example and field.description.startswith(("Optional", "Bookkeeping"))
                    data = ruleset.from_dict(fields)
                    is_needed, whole = data != whole and not is_spare, data if is_spare else whole
                except PositionError:
                    is_needed = True
                if is_needed:
                    table[key] = value

    prune(fields, kind_of(ruleset))
    return fields


def template(game: Game) -> str:
    """A commented example from the middle of a game, and the list of the game's cards."""
    ruleset = game.ruleset
    state = example_state(game)
    legend = [f"# {name:<6} {text.removeprefix(name + ' ')}" for name, text in card_texts(ruleset).items()]
    notice = _comment(ruleset.stand_in)
    parts = [INTRODUCTION.format(title=game.title) + "".join(line + "\n" for line in notice)]
    parts.append(format_position(state.view(state.actor), is_example=True))
    return "\n".join(parts + (["\n".join(["# The cards", *legend, ""])] if legend else []))


def card_texts(ruleset: Ruleset[Any]) -> dict[str, str]:
    """What is printed on each card, by id."""

    def found(data: Any) -> Iterator[tuple[str, str]]:
        for key, value in data.items() if isinstance(data, Mapping) else ():
            if isinstance(value, Mapping) and isinstance(value.get("text"), str):
                yield key, " ".join(value["text"].split())
            else:
                yield from found(value)

    return dict(found(ruleset.catalogue()))


def format_value(value: Any) -> str:
    if isinstance(value, Mapping):
        pairs = (
            f"{_format_key(key)} = {format_value(item)}" for key, item in value.items() if item is not None
        )
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(format_value, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def _format_key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else json.dumps(key)


def _format_table(
    values: Mapping[str, Any], needed: Mapping[str, Any], kind: inspect.Type, path: str, told: set[str]
) -> list[str]:
    """A field that is not `needed` is commented out. `told` holds the descriptions given so far."""
    plain, tables = [], []
    for key, field in fields_of(kind).items():
        value, is_section = values.get(key, field.default), isinstance(field.kind, inspect.StructType)
        if value is None and (is_section or field.description in told):
            continue
        comment = [] if field.description in told else _comment(field.description)
        told.add(field.description)
        if is_section:
            inner = _format_table(value, needed.get(key, {}), field.kind, f"{path}{key}.", told)
            tables += ["", *comment, f"[{path}{key}]", *inner]
        elif value is None:
            plain += [*comment, f"# {key} ="]
        else:
            plain += [*comment, f"{'' if key in needed else '# '}{key} = {format_value(value)}"]
    return plain + tables


def _comment(text: str) -> list[str]:
    return wrap(text, WIDTH, initial_indent="# ", subsequent_indent="# ")


def example_state(game: Game) -> State:
    """The start of a turn of p1, about two fifths into a random game."""
    rng, state = random.Random(game.seed or 0), Game(game.ruleset, game.seed or 0).start()
    starts, turn = [], None
    while not state.is_over:
        if state._turn != turn and state.actor == 0:
            starts.append(state.copy())
        turn = state._turn
        state.play(rng.choice(state.legal_moves()))
    return starts[min(6, 2 * len(starts) // 5)]


class _Lines:
    """Finds the line of a field or of a word, which a TOML parser does not keep."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = [line.partition("#")[0].lower() for line in lines]
        self.numbers: dict[str, int] = {}
        section = ""
        for number, line in enumerate(lines, 1):
            if match := SECTION.fullmatch(line):
                section = match[1] + "."
                self.numbers.setdefault(self.name(match[1]), number)
            elif match := ASSIGNMENT.match(line):
                self.numbers.setdefault(self.name(section + match[1]), number)

    @staticmethod
    def name(path: str) -> str:
        return re.sub(r"""[\s"'_-]""", "", path.lower())

    def of_field(self, place: Place, cause: str) -> str:
        for length in range(len(place), 0, -1):
            if number := self.numbers.get(self.name(".".join(place[:length]))):
                return f"line {number}: {cause}"
        return cause

    def of_cause(self, cause: Cause) -> str:
        """Places a cause in the game's words by the value that it quotes, or else by the field it names."""
        word = re.search(r"(?<!\w)'([^']+)'", cause)
        if word:
            written = re.compile(
                rf"(?<![\w ]){re.escape(word[1].lower())}(?![\w ])|[=,] *{re.escape(word[1].lower())} *(,|$)"
            )
            numbers = [str(number) for number, line in enumerate(self.lines, 1) if written.search(line)]
            if 0 < len(numbers) <= 3:
                return f"line{'s' * (len(numbers) > 1)} {' and '.join(numbers)}: {cause}"
        if cause.place:
            return self.of_field(cause.place, cause)
        path = re.search(r"`([\w.-]+)", cause) or re.match(r"([\w.-]+)(?=[:\[ ])", cause)
        return self.of_field(tuple(path[1].split(".")), cause) if path else cause


def _parse_toml(lines: list[str]) -> dict[str, Any]:
    try:
        try:
            return parse_toml("\n".join(lines))
        except tomllib.TOMLDecodeError:
            return parse_toml("\n".join(map(_mended, lines)))
    except tomllib.TOMLDecodeError as error:
        at = re.search(r" \(at line (\d+), column \d+\)", str(error))
        if not at:
            raise KibitzError(
                f"this is not TOML: {error}; is a bracket or a quotation mark not closed?"
            ) from None
        line, reason = quoted(lines[int(at[1]) - 1].strip()), str(error)[: at.start()].lower()
        reason = "the field is given twice" if "overwrite" in reason else reason
        raise KibitzError(f'line {at[1]}: cannot read {line}: {reason}; write key = "value"') from None


def _mended(line: str) -> str:
    """Supplies the quotation marks that TOML wants and people leave out."""
    match = ASSIGNMENT.match(line)
    if not match:
        return line
    key, value = re.sub(r"(?<=\w)[ \t]+(?=\w)", "-", match[1].strip()), match[2].partition("#")[0].strip()
    for attempt in (match[2], value.rstrip(",;")):
        try:
            parse_toml(f"{key} = {attempt}")
        except ValueError:
            continue
        return f"{key} = {attempt}"
    is_open = value.count("[") != value.count("]") or value.count('"') % 2 or value.startswith("{")
    return line if is_open or not value else f"{key} = {json.dumps(value.rstrip(',;'), ensure_ascii=False)}"


def _read(fields: dict[str, Any], source: str | Path, where: _Lines) -> tuple[State, str]:
    names = ("format", "game", "rules-version", "cards-digest")
    header = {plain_key(key): str(fields.pop(key)) for key in list(fields) if plain_key(key) in names}

    @contextmanager
    def at(key: str) -> Iterator[str]:
        try:
            yield header.get(key, "")
        except KibitzError as error:
            raise KibitzError(where.of_field((key,), str(error))) from None

    with at("format") as given:
        format = check_format(given, FORMAT, "position file") if given else None
    with at("game") as given:
        if not given:
            raise KibitzError(
                'the game is not named: a position starts with a line like game = "floriferous"'
            )
        spec = relocate_cards(typed_spec(given), source)
        earlier_spec = from_format_1(spec)

    def read(format: int) -> State:
        with at("game"):
            ruleset = load(earlier_spec if format == 1 else spec).ruleset
        with at("rules-version") as given:
            check_versions(ruleset, rules=given)
        with at("cards-digest") as given:
            check_versions(ruleset, cards=given)
        return State(ruleset, _checked(ruleset, fields, where))

    return (read(format), "") if format else read_unversioned(spec, read, lambda state: state, "{} = {}")


def _checked(ruleset: Ruleset[Any], fields: Mapping[str, Any], where: _Lines) -> bytes:
    tidier = Tidier()
    tidied = tidier.tidy(fields, kind_of(ruleset))
    if tidier.faults:
        raise PositionError([Cause(where.of_field(place, cause), place) for place, cause in tidier.faults])
    try:
        return ruleset.from_dict(tidied)
    except PositionError as error:
        causes = error.causes[:MAX_FAULTS]
        raise PositionError([Cause(where.of_cause(cause), cause.place) for cause in causes]) from None
