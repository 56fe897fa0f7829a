"""What the page's position editor starts from: the form, and a draft to fill it with."""

from typing import Any

from msgspec import inspect

from ...cext.fields import Field, bare, fields_of, kind_of
from ...cext.game import Game
from ...cext.state import State
from ...engine.formats.positions import essentials, example_state, from_fields


def editor(state: State) -> dict[str, Any]:
    return {"form": _form(Field(kind_of(state.ruleset), required=True)), "draft": essentials(state)}


def example(game: Game, me: int | None, all_hands: bool) -> State:
    """A position from the middle of a game, for the user to edit into the one on their table."""
    state = example_state(game)
    return from_fields(game.ruleset, essentials(state if all_hands else state.view(me), is_example=True))


def _form(field: Field) -> dict[str, Any]:
    kind = field.kind
    told = {"description": field.description, "required": field.required, "default": field.default}
    if isinstance(kind, inspect.StructType):
        return told | {"kind": "table", "fields": {key: _form(each) for key, each in fields_of(kind).items()}}
    if isinstance(kind, inspect.DictType):
        return told | {"kind": "dict", "item": _form(bare(kind.value_type))}
    if isinstance(kind, inspect.CollectionType):
        return told | {"kind": "list", "item": _form(bare(kind.item_type))}
    if isinstance(kind, inspect.LiteralType):
        return told | {"kind": "choice", "values": kind.values}
    plain = {inspect.IntType: "number", inspect.BoolType: "flag"}
    return told | {"kind": plain.get(type(kind), "text")}
