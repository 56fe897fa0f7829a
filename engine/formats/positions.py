"""Position files: TOML that mirrors the table, with no history. docs/files.md describes the format."""

import random
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from textwrap import wrap
from typing import TYPE_CHECKING, Any

from msgspec import inspect

from ...cext.errors import MAX_CAUSES, KibitzError, PositionError, listed
from ...cext.fields import Coercer, fields_of, kind_of
from ...cext.files import read_text
from ...cext.game import Game, load
from ...cext.migration import from_format_1
from ...cext.ruleset import Ruleset
from ...cext.spec import typed_spec
from ...cext.state import State, View
from ...cext.storage import write_atomically
from ...cext.toml import Document
from .header import FORMAT, check_versions, read_unversioned, relocate_cards
from .record import Record

if TYPE_CHECKING:
    from tomlkit import TOMLDocument
    from tomlkit.items import Item, Table

WIDTH = 100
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
    named = re.search(r"""(?im)^[^\S\n]*+["']?(?:game|fen)["']?[^\S\n]*+([:=])""", text)
    return named[1] == "=" if named else str(source).lower().endswith(".toml")


def read_position(path: str | Path) -> State:
    return parse_position(read_text(path), path)


def parse_position(text: str, source: str | Path = "") -> State:
    """The state, without a seed. A `PositionError` has all the causes, each with its line if it has one."""
    return _parse(text, source)[0]


def _parse(text: str, source: str | Path) -> tuple[State, str]:
    """The state, and what the user must be told about how it was read."""
    try:
        return _read(Document(text), source)
    except PositionError:
        raise
    except KibitzError as error:
        raise KibitzError(listed(source, str(error).splitlines())) from None


def _read(document: Document, source: str | Path) -> tuple[State, str]:
    format = document.take_format(FORMAT, "position file")
    given, rules, cards = map(document.take, ("game", "rules-version", "cards-digest"))
    with document.at("game"):
        if not given:
            raise KibitzError(
                'the game is not named: a position starts with a line like game = "floriferous"'
            )
        spec = relocate_cards(typed_spec(given), source)
        earlier_spec, has_seed = from_format_1(spec), load(spec).seed is not None

    def read(format: int) -> State:
        ruleset = load(earlier_spec if format == 1 else spec).ruleset
        with document.at("rules-version"):
            check_versions(ruleset, rules=rules)
        with document.at("cards-digest"):
            check_versions(ruleset, cards=cards)
        try:
            return from_fields(ruleset, document.fields)
        except PositionError as error:
            raise PositionError(list(map(document.locate_cause, error.causes))) from None

    state, notice = (read(format), "") if format else read_unversioned(spec, read, State.copy, "{} = {}")
    unused = "The seed in the game's spec has no effect: a position file holds no future." * has_seed
    return state, f"{notice} {unused}".strip()


def from_fields(ruleset: Ruleset[Any], fields: Mapping[str, Any]) -> State:
    """As `Game.from_dict`, but it takes keys and values as people write them."""
    coercer = Coercer(plain_words=True)
    coerced = coercer.coerce(fields, kind_of(ruleset))
    if coercer.faults:
        raise PositionError(coercer.faults)
    try:
        return State(ruleset, ruleset.from_dict(coerced))
    except PositionError as error:
        raise PositionError(error.causes[:MAX_CAUSES]) from None


def format_position(position: State | View, is_example: bool = False) -> str:
    """The file for a position. A view leaves out what its seat does not know."""
    import tomlkit

    ruleset, document = position.ruleset, tomlkit.document()
    document.update({"format": FORMAT, "game": ruleset.spec, "rules-version": ruleset.rules_version})
    if ruleset.cards_digest:
        document["cards-digest"] = ruleset.cards_digest
    document.add(tomlkit.nl())
    _fill(document, position.to_dict(), essentials(position, is_example), kind_of(ruleset), set())
    return re.sub(r"\n{3,}", "\n\n", tomlkit.dumps(document))


def write_position(position: State | View, path: str | Path) -> None:
    write_atomically(path, format_position(position))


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
    notice = wrap(ruleset.stand_in, WIDTH, initial_indent="# ", subsequent_indent="# ")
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
    return _item(value).as_string()


def _item(value: Any) -> "Item":
    """A value that stays on one line."""
    import tomlkit

    if not isinstance(value, Mapping):
        item: Item = tomlkit.item(value)
        return item
    table = tomlkit.inline_table()
    table.update({key: _item(each) for key, each in value.items() if each is not None})
    return table


def _fill(
    table: "TOMLDocument | Table",
    values: Mapping[str, Any],
    needed: Mapping[str, Any],
    kind: inspect.Type,
    told: set[str],
) -> None:
    """A field that is not `needed` is commented out. `told` holds the descriptions given so far."""
    import tomlkit

    fields = fields_of(kind)
    for key in sorted(fields, key=lambda key: isinstance(fields[key].kind, inspect.StructType)):
        field = fields[key]
        value, is_section = values.get(key, field.default), isinstance(field.kind, inspect.StructType)
        if value is None and (is_section or field.description in told):
            continue
        comments = [] if field.description in told else wrap(field.description, WIDTH - 2)
        told.add(field.description)
        if is_section:
            table.add(tomlkit.nl())
        for line in comments:
            table.add(tomlkit.comment(line))
        if is_section:
            section = tomlkit.table(is_super_table=False)
            _fill(section, value, needed.get(key, {}), field.kind, told)
            table.add(key, section)
            section.trivia.indent = ""  # no blank line between the heading and its comment
        elif value is not None and key in needed:
            table.add(key, _item(value))
        else:
            table.add(tomlkit.comment(f"{key} =" if value is None else f"{key} = {format_value(value)}"))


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
