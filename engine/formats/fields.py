"""A game's `Table` type as a person meets it: its fields, their descriptions, and lenient values."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from ...cext.errors import alternatives, quoted
from ...cext.ruleset import Ruleset

Place = tuple[str, ...]  # the keys that lead to a value
MAX_FAULTS = 50
YES, NO = ("true", "yes", "y", "on", "1"), ("false", "no", "n", "off", "0")


class Field(NamedTuple):
    kind: inspect.Type  # without its description, and without None
    description: str = ""
    required: bool = False
    default: Any = None


def bare(kind: inspect.Type) -> Field:
    """A type apart from its description and from None."""
    if isinstance(kind, inspect.Metadata):
        inner = bare(kind.type)
        return Field(inner.kind, (kind.extra_json_schema or {}).get("description", inner.description))
    if isinstance(kind, inspect.UnionType):
        others = [each for each in kind.types if not isinstance(each, inspect.NoneType)]
        return bare(others[0]) if len(others) == 1 else Field(kind)
    return Field(kind)


@lru_cache(maxsize=8)
def kind_of(ruleset: Ruleset[Any]) -> inspect.Type:
    return inspect.type_info(ruleset.position_type)


def fields_of(kind: inspect.Type, keys: Iterable[str] = ()) -> dict[str, Field]:
    """The fields of a table by the names in a file. A dict has those of `keys`."""
    if isinstance(kind, inspect.DictType):
        return dict.fromkeys(keys, bare(kind.value_type)._replace(required=True))
    if not isinstance(kind, inspect.StructType):
        return {}
    return {
        each.encode_name: bare(each.type)._replace(required=each.required, default=_default(each))
        for each in kind.fields
    }


def _default(field: inspect.Field) -> Any:
    if field.default_factory is not msgspec.NODEFAULT:
        return msgspec.to_builtins(field.default_factory())
    return None if field.default is msgspec.NODEFAULT else msgspec.to_builtins(field.default)


def is_table(kind: inspect.Type) -> bool:
    return isinstance(kind, inspect.StructType | inspect.DictType)


def plain_key(key: str) -> str:
    return re.sub(r"[\s_]+", "-", key.strip().lower())


class Tidier:
    """Turns values as people write them into what the type wants, and collects all that is wrong."""

    def __init__(self) -> None:
        self.faults: list[tuple[Place, str]] = []

    def tidy(self, value: Any, kind: inspect.Type, place: Place = ()) -> Any:
        if len(self.faults) >= MAX_FAULTS:
            return None
        if is_table(kind):
            return self.table(value, kind, place)
        if isinstance(kind, inspect.CollectionType):
            return self.items(value, kind, place)
        if isinstance(kind, inspect.UnionType | inspect.TupleType | inspect.AnyType):
            return value  # left to the game's own check
        if isinstance(value, list) and len(value) == 1:
            value = value[0]
        if isinstance(value, list | dict):
            return self.fault(place, "takes one value, and not a list or a table")
        return self.scalar(unicodedata.normalize("NFKC", str(value)).strip(), kind, place)

    def fault(self, place: Place, cause: str) -> None:
        self.faults.append((place, f"{'.'.join(place) or 'the position'} {cause}"))

    def table(self, value: Any, kind: inspect.Type, place: Place) -> dict[str, Any] | None:
        if not isinstance(value, Mapping):
            self.fault(place, f"is a table of fields, and cannot be {quoted(value)}")
            return None
        if isinstance(kind, inspect.DictType):
            keys, values = bare(kind.key_type).kind, bare(kind.value_type).kind
            return {
                self.tidy(key, keys, (*place, key)): self.tidy(item, values, (*place, key))
                for key, item in value.items()
            }
        fields, tidied = fields_of(kind), {}
        names = {name.replace("-", "").lower(): name for name in fields}
        for key, item in islice(value.items(), len(fields) + MAX_FAULTS):
            name = names.get(plain_key(key).replace("-", ""))
            if name is None:
                self.fault((*place, key), f"is not a field; {alternatives(key, fields)}")
            elif name in tidied:
                self.fault((*place, key), "is given twice")
            else:
                tidied[name] = None if item is None else self.tidy(item, fields[name].kind, (*place, name))
        for name, field in fields.items():
            if field.required and name not in tidied:
                self.fault((*place, name), f"is missing ({field.description.rstrip('.') or 'required'})")
        return tidied

    def items(self, value: Any, kind: inspect.CollectionType, place: Place) -> list[Any]:
        item_kind = bare(kind.item_type).kind
        if not isinstance(value, list):
            value = split_list(str(value), isinstance(item_kind, inspect.IntType))
        least, most = kind.min_length or 0, kind.max_length
        if len(value) < least or (most is not None and len(value) > most):
            wanted = (
                least if least == most else f"at least {least}" if len(value) < least else f"at most {most}"
            )
            self.fault(place, f"has {len(value)} entries, and takes {wanted}")
            return list(value)
        return [self.tidy(item, item_kind, place) for item in value]

    def scalar(self, text: str, kind: inspect.Type, place: Place) -> Any:
        if isinstance(kind, inspect.BoolType):
            if text.lower() in YES + NO:
                return text.lower() in YES
            valid = "valid: true, false"
        elif isinstance(kind, inspect.LiteralType):
            for choice in kind.values:
                if plain_key(str(choice)) == plain_key(text):
                    return choice
            valid = alternatives(text, map(str, kind.values))
        elif isinstance(kind, inspect.IntType):
            least, most = (
                kind.ge if kind.ge is not None else -(10**9),
                kind.le if kind.le is not None else 10**9,
            )
            digits = re.fullmatch(r"([+-]?[0-9]{1,10})(\.0*)?", text)
            if digits and least <= int(digits[1]) <= most:
                return int(digits[1])
            valid = f"valid: whole numbers{f' from {least}' * (kind.ge is not None)}"
            valid += f" to {most}" * (kind.le is not None)
        else:
            return " ".join(text.split())
        return self.fault(place, f"cannot be {quoted(text)}; {valid}")


def split_list(text: str, by_spaces: bool = False) -> list[str]:
    """A list that was written without TOML's brackets or quotation marks."""
    items = re.split(r"[,;\s]" if by_spaces else "[,;\t\n]", text.strip().removeprefix("[").removesuffix("]"))
    return [word for item in items if (word := item.strip().strip("\"'"))]
