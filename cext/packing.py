"""Python's side of a core's structs: sets as bit masks, and arrays of a fixed length."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

T = TypeVar("T")
Fields = dict[str, Any]  # a struct, as Cython converts it


def bits(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))


def members(mask: int) -> list[int]:
    return [number for number in range(mask.bit_length()) if mask >> number & 1]


def padded(items: Sequence[T], length: int, filler: T) -> list[T]:
    return [*items, *[filler] * (length - len(items))]
