"""A msgspec struct as a person meets it in a file: its fields, their descriptions, and lenient values."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import msgspec
from msgspec import inspect

from .errors import MAX_CAUSES, Cause, KibitzError, alternatives, field_fault, quoted

if TYPE_CHECKING:
    from .ruleset import Ruleset

Place = Sequence[str | int]  # the keys that lead to a value; a list's entries count from 0
YES, NO = ("true", "yes", "y", "on", "1"), ("false", "no", "n", "off", "0")
LARGEST = 2**64 - 1  # of a number whose type sets no bound
NUMBER = re.compile(r"[+-]?(?:[0-9]{1,30}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})(?:[eE][+-]?[0-9]{1,3})?")
GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}(?:[.,'’\s][0-9]{3}){1,6}")  # noqa: RUF001 (as the Swiss write it)
T = TypeVar("T")


class Fraction(str):
    """A number with a point or an exponent, as it was written: `10.000` is not `10.0` in every country."""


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


_type_info: Callable[[type], inspect.Type] = lru_cache(maxsize=32)(inspect.type_info)


def kind_of(ruleset: "Ruleset[Any]") -> inspect.Type:
    return _type_info(ruleset.position_type)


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


@lru_cache(maxsize=1024)
def folded(key: str | int) -> str:
    """What all spellings of a key have in common."""
    return plain_key(str(key)).replace("-", "")


def convert(fields: Mapping[str, Any], struct: type[T], locate: Callable[[Cause], str] = str) -> T:
    """The struct for fields as people write them. An error has a line for each fault, worded by `locate`."""
    coercer = Coercer()
    coerced = coercer.coerce(fields, _type_info(struct))
    if coercer.faults:
        raise KibitzError("\n".join(map(locate, coercer.faults)))
    try:
        return msgspec.convert(coerced, struct, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise KibitzError(field_fault(error)) from None


class Coercer:
    """Turns values as people write them into what the type wants, and collects all that is wrong."""

    def __init__(self, plain_words: bool = False) -> None:
        """With `plain_words`, a text gets single spaces and plain letters. A path or a name must not."""
        self.plain_words = plain_words
        self.faults: list[Cause] = []

    def coerce(self, value: Any, kind: inspect.Type, place: Place = ()) -> Any:
        if len(self.faults) >= MAX_CAUSES:
            return None
        if isinstance(kind, inspect.UnionType):
            kind = _fitting(value, [bare(each).kind for each in kind.types])
        if is_table(kind):
            return self.table(value, kind, place)
        if isinstance(kind, inspect.CollectionType):
            return self.items(value, kind, place)
        if isinstance(kind, inspect.TupleType | inspect.AnyType):
            return value  # left to the owner's own check
        if isinstance(value, list) and len(value) == 1 and not isinstance(place[-1], int):
            value = value[0]
        if isinstance(value, list | Mapping):
            return self.fault(place, "takes one value, and not a list or a table")
        if isinstance(value, int) and abs(value) > 10**30:
            return self.fault(place, "is too large")
        return self.scalar(str(value).lower() if isinstance(value, bool) else str(value), kind, place)

    def fault(self, place: Place, cause: str) -> None:
        """Names the field as `set` does: a list's tables count from 1."""
        keys = place[:-1] if place and isinstance(place[-1], int) else place
        name = ".".join(str(key + 1) if isinstance(key, int) else _shown(key) for key in keys)
        if len(self.faults) < MAX_CAUSES:
            self.faults.append(Cause(f"{name or 'the position'} {cause}", place))

    def table(self, value: Any, kind: inspect.Type, place: Place) -> dict[str, Any] | None:
        if not isinstance(value, Mapping):
            self.fault(place, f"is a table of fields, and cannot be {quoted(value)}")
            return None
        if isinstance(kind, inspect.DictType):
            return self.mapping(value, kind, place)
        assert isinstance(kind, inspect.StructType)
        (fields, names), coerced = _spellings(kind.cls), {}
        for key, item in islice(value.items(), len(fields) + MAX_CAUSES):
            name = names.get(folded(str(key)))
            if name is None:
                self.fault((*place, str(key)), f"is not a field; {alternatives(str(key), fields, 14)}")
            elif name in coerced:
                self.fault((*place, name), "is given twice")
            else:
                coerced[name] = None if item is None else self.coerce(item, fields[name].kind, (*place, name))
        for name, field in fields.items():
            if field.required and name not in coerced:
                about = f" ({field.description.rstrip('.')})" if field.description else ""
                self.fault((*place, name), f"is missing{about}")
        return coerced

    def mapping(self, value: Mapping[Any, Any], kind: inspect.DictType, place: Place) -> dict[Any, Any]:
        """A table whose keys the user chooses, such as cards by their ids."""
        keys, values, coerced, seen = bare(kind.key_type).kind, bare(kind.value_type).kind, {}, set()
        for given, item in value.items():
            inner = (*place, str(given))
            key = self.coerce(given, keys, inner)
            if key is not None and str(key).lower() in seen:
                self.fault(inner, "is given twice")
            seen.add(str(key).lower())
            coerced[key] = self.coerce(item, values, inner)
        return coerced

    def items(self, value: Any, kind: inspect.CollectionType, place: Place) -> list[Any]:
        item_kind = bare(kind.item_type).kind
        if isinstance(value, Mapping) and not is_table(item_kind):
            self.fault(place, "takes a list, and not a table")
            return []
        if isinstance(value, str):
            if re.search(r"[^\s,;] *\t *\t\s*[^\s,;]", value):
                self.fault(place, "has two tabs in a row, which may or may not be a gap; write commas")
                return []
            value = split_list(value)
        elif not isinstance(value, list | tuple):
            value = [value]
        if isinstance(item_kind, inspect.IntType):  # spaces may stand between numbers
            value = [part for item in value for part in (isinstance(item, str) and item.split()) or [item]]
        least, most = kind.min_length or 0, kind.max_length
        if len(value) < least or (most is not None and len(value) > most):
            wanted = (
                least if least == most else f"at least {least}" if len(value) < least else f"at most {most}"
            )
            self.fault(
                place, f"has {len(value)} {'entry' if len(value) == 1 else 'entries'}, and takes {wanted}"
            )
            return []
        return [self.coerce(item, item_kind, (*place, index)) for index, item in enumerate(value)]

    def scalar(self, given: str, kind: inspect.Type, place: Place) -> Any:
        if isinstance(kind, inspect.IntType | inspect.FloatType):
            return self.number(given.strip().replace("\N{MINUS SIGN}", "-"), kind, place)
        text = " ".join(unicodedata.normalize("NFKC", given).split())
        if isinstance(kind, inspect.BoolType):
            if text.lower() in YES + NO:
                return text.lower() in YES
            valid = "valid: true, false"
        elif isinstance(kind, inspect.LiteralType):
            for choice in kind.values:
                if plain_key(str(choice)) == plain_key(text):
                    return choice
            valid = alternatives(text, map(str, kind.values))
        else:
            return text if self.plain_words else given
        return self.fault(place, f"cannot be {quoted(text)}; {valid}")

    def number(
        self, text: str, kind: inspect.IntType | inspect.FloatType, place: Place
    ) -> int | float | None:
        is_whole = isinstance(kind, inspect.IntType)
        # Other digits, such as full-width ones, are the same numbers. A raised one is no digit.
        digits = re.sub(r"\d", lambda digit: str(int(digit[0])), text[:100]).replace("_", "")
        if GROUPED.fullmatch(digits) and (is_whole or not re.fullmatch(r"[^.]*\.[0-9](?!00)..", digits)):
            joined = re.sub(r"[^0-9+-]", "", digits)
            self.fault(
                place, f"cannot be {quoted(text)}, which is ambiguous; if you mean {joined}, write that"
            )
            return None
        digits = digits.replace(",", ".")
        if NUMBER.fullmatch(digits):
            exact = Decimal(digits)
            if abs(exact) <= LARGEST and (not is_whole or exact == int(exact)):
                value = int(exact) if is_whole else float(exact)
                if _within(value, kind):
                    return value
        limits = (("from", kind.ge), ("above", kind.gt), ("to", kind.le), ("and below", kind.lt))
        valid = "".join(f" {word} {bound}" for word, bound in limits if bound is not None)
        if not valid and digits.isdecimal() and int(digits) > LARGEST:
            valid = f" up to {LARGEST}"
        self.fault(place, f"cannot be {quoted(text)}; valid: {'whole ' * is_whole}numbers{valid}")
        return None


@lru_cache(maxsize=128)
def _spellings(struct: type) -> tuple[dict[str, Field], dict[str, str]]:
    """A struct's fields, and their names by their `folded` ones."""
    fields = fields_of(inspect.type_info(struct))
    return fields, {folded(name): name for name in fields}


def _within(value: float, kind: inspect.IntType | inspect.FloatType) -> bool:
    low, above = (-math.inf if bound is None else bound for bound in (kind.ge, kind.gt))
    high, below = (math.inf if bound is None else bound for bound in (kind.le, kind.lt))
    return low <= value <= high and above < value < below


def _fitting(value: Any, kinds: list[inspect.Type]) -> inspect.Type:
    """The one of a union's types that the value looks like."""
    looks: list[tuple[Any, bool]] = [
        (inspect.StructType | inspect.DictType, isinstance(value, Mapping)),
        (inspect.CollectionType, isinstance(value, list | tuple)),
        (inspect.BoolType, isinstance(value, bool)),
        (inspect.IntType, isinstance(value, int)),
        (inspect.FloatType, isinstance(value, Fraction | float)),
        (inspect.StrType, True),
        (inspect.CollectionType, isinstance(value, str) and len(value.replace(",", " ").split()) > 1),
    ]
    return next((kind for like, fits in looks for kind in kinds if fits and isinstance(kind, like)), kinds[0])


def _shown(key: str) -> str:
    return key if re.fullmatch(r"[\w-]{1,60}", key) else quoted(key)


def split_list(text: str) -> list[str]:
    """A list that was written without TOML's brackets. An empty entry counts, unless it is at the end."""
    text = text.strip()
    inner = text[1:-1] if re.fullmatch(r"\[[^\[\]]*\]", text) else text
    parts = re.split("[,;]", inner.rstrip(",; \t\n")) if inner.strip(",; \t\n") else []
    return [entry.strip().strip("\"'") for part in parts for entry in re.split(r"[\t\n]+", part.strip())]
