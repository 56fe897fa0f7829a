"""The page's position editor: what it starts from, and what the game makes of a draft."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

from msgspec import inspect

from ...cext.errors import Cause, PositionError
from ...cext.fields import Field, bare, fields_of, kind_of
from ...cext.ruleset import Ruleset
from ...cext.state import State
from ...engine.follow.masking import unknown_cards
from ...engine.formats.positions import essentials, from_fields

# How the descriptions start of the fields that no table shows. An edit can leave them stale.
SPARE = (("Bookkeeping",), ("Bookkeeping", "Optional"))


def editor(state: State) -> dict[str, Any]:
    return {"form": _form(Field(kind_of(state.ruleset), required=True)), "draft": essentials(state)}


def read_draft(ruleset: Ruleset[Any], draft: Mapping[str, Any], known: Collection[int]) -> State:
    """The position, with as much of the draft's bookkeeping as still fits. `known` seats show their cards."""
    *fuller, barest = [draft, *(_without(spare, draft, kind_of(ruleset)) for spare in SPARE)]
    for fields in fuller:
        with suppress(PositionError):
            state = from_fields(ruleset, fields)
            break
    else:
        state = from_fields(ruleset, barest)
    if causes := unknown_cards(state, known):
        raise PositionError(causes)
    return state


def in_words(cause: Cause, names: Sequence[str]) -> str:
    """A cause speaks of a seat in the third person."""
    return cause.named(["your seat" if name == "You" else name for name in names])


def placed(causes: Sequence[Cause], names: Sequence[str]) -> list[dict[str, Any]]:
    return [{"text": in_words(cause, names), "place": cause.place} for cause in causes]


def _without(spare: tuple[str, ...], values: Any, kind: inspect.Type) -> Any:
    if not isinstance(values, Mapping) or not isinstance(kind, inspect.StructType):
        return values
    fields = fields_of(kind)
    return {
        key: _without(spare, value, fields[key].kind) if key in fields else value
        for key, value in values.items()
        if key not in fields or not fields[key].description.startswith(spare)
    }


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
