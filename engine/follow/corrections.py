"""`set`: changes facts of a position, named by the fields of its position file."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import inspect

from ...cext.errors import KibitzError, alternatives, quoted
from ...cext.fields import Field, fields_of, is_table, kind_of, plain_key, split_list
from ...cext.state import State, View
from ..formats.positions import card_texts, essentials, from_fields
from .matching import Menu, choice

CHANGE = re.compile(r"\s*([\w.\[\]-]+?)\s*(\+=|-=|=|\s)\s*(.*?)\s*", re.DOTALL)
USAGE = "write FIELD = VALUE, FIELD += VALUE or FIELD -= VALUE, with ; between several"


def facts(position: State | View) -> dict[str, Any]:
    """Every field that `correct` can change, by its dotted name, with its value."""

    def flat(values: Mapping[str, Any], kind: inspect.Type, prefix: str) -> Iterator[tuple[str, Any]]:
        for key, field in fields_of(kind, values).items():
            value = values.get(key, field.default)
            if is_table(field.kind):
                yield from flat(value, field.kind, f"{prefix}{key}.") if value else ()
            else:
                yield prefix + key, value

    return dict(flat(position.to_dict(), kind_of(position.ruleset), ""))


def correct(state: State, changes: str) -> State:
    """The position after changes such as `p1.stones = 3; seen += orange daisy`. It has no history."""
    return from_fields(state.ruleset, changed(state, changes))


def changed(state: State, changes: str) -> dict[str, Any]:
    """The position's `essentials` after the changes, which may make them impossible."""
    fields, whole = essentials(state), state.to_dict()
    for change in filter(str.strip, changes.split(";")):
        match = CHANGE.fullmatch(change)
        if not match:
            raise KibitzError(f"cannot read {quoted(change.strip())}: {USAGE}")
        _restore(fields, whole, re.findall(r"[\w-]+", match[1]))
        holder, key, field = _find(state, fields, match[1])
        current = holder[key] if isinstance(holder, list) else holder.get(key, field.default)
        holder[key] = _changed(state, current, field, match[2].strip() or "=", match[3])
    return fields


def _restore(fields: Any, whole: Any, path: list[str]) -> None:
    """Puts back a field that follows from the others, since it is about to be changed."""
    for key in map(plain_key, path):
        if not isinstance(fields, dict) or not isinstance(whole, dict) or key not in whole:
            return
        fields, whole = fields.setdefault(key, whole[key]), whole[key]


def _find(state: State, fields: dict[str, Any], path: str) -> tuple[Any, Any, Field]:
    """The table or list that holds the named value, its key there, and its field."""
    holder: Any = None
    key: Any = None
    value: Any = fields
    field = Field(kind_of(state.ruleset))
    for part in re.findall(r"[\w-]+", path):
        if isinstance(field.kind, inspect.CollectionType):
            value = holder[key] = list(value or [])
            if not re.fullmatch("[0-9]{1,4}", part) or not 1 <= int(part) <= len(value):
                raise KibitzError(
                    f"{quoted(path)} names no entry: that list has {len(value)}, counted from 1"
                )
            holder, key, field = value, int(part) - 1, Field(field.kind.item_type)
            value = holder[key]
            continue
        if value is None and is_table(field.kind):
            value = holder[key] = {}
        known = fields_of(field.kind, [*value, part] if isinstance(value, dict) else ())
        name = next((name for name in known if plain_key(name) == plain_key(part)), None)
        if name is None:
            raise KibitzError(f"there is no field {quoted(path)}; {alternatives(path, facts(state))}")
        holder, key, field = value, name, known[name]
        value = holder.get(key, field.default)
    if holder is None or is_table(field.kind):
        inner = [name for name in facts(state) if name.startswith(path.lower() + ".")]
        raise KibitzError(
            f"{quoted(path)} has several fields; {alternatives(path, inner or facts(state), 30)}"
        )
    return holder, key, field


def _changed(state: State, current: Any, field: Field, operator: str, text: str) -> Any:
    if operator == "=":
        return text.strip("\"'") if text or field.required or field.default is not None else None
    if isinstance(field.kind, inspect.CollectionType):
        items = list(current or [])
        for item in split_list(text):
            if operator == "+=":
                items.append(item)
            else:
                del items[_index(state, items, item)]
        return items
    if not isinstance(field.kind, inspect.IntType) or not re.fullmatch("[0-9]{1,9}", text):
        raise KibitzError(f"{operator} takes an entry for a list, or a whole number for a number")
    return int(current or 0) + (int(text) if operator == "+=" else -int(text))


def _index(state: State, items: list[Any], wanted: str) -> int:
    names, texts = [str(item) for item in items], card_texts(state.ruleset)
    if wanted.lower() in map(str.lower, names):
        return [name.lower() for name in names].index(wanted.lower())
    meant = Menu([choice(name, texts.get(name, name)) for name in names]).match(wanted).choices
    if len(meant) != 1:
        listed = alternatives(wanted, names) if names else "it is empty"
        raise KibitzError(f"{quoted(wanted)} is not one entry of that list; {listed}")
    return names.index(meant[0].token)
