"""A form for one card, as data. The web table draws any such form."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from typing import Any, TypeVar

import msgspec

from .errors import KibitzError
from .registry import game_folder, game_names
from .ruleset import Ruleset

Field = dict[str, Any]
Row = dict[str, str]  # one card, as it is kept
S = TypeVar("S")


class CardForm(ABC):
    """The part of a game's card file that is a stand-in."""

    title: str
    count: int  # of the printed cards

    @abstractmethod
    def fields(self) -> list[Field]: ...

    @abstractmethod
    def blank(self, rows: Sequence[Row]) -> Row:
        """A card to start from, with an id that none of the rows has."""

    @abstractmethod
    def row(self, values: Mapping[str, Any]) -> Row:
        """The card for what the form holds."""

    @abstractmethod
    def told(self, row: Row) -> dict[str, Any]:
        """Its `values` for the form, and the `card` as a catalogue has it. Refuses an impossible one."""

    @abstractmethod
    def rows(self, ruleset: Ruleset[Any]) -> list[Row]: ...

    @abstractmethod
    def file(self, rows: Sequence[Row], base: Ruleset[Any]) -> str:
        """A card file with these rows. It has the rest from `base`."""

    def matters(self, options: Mapping[str, str]) -> bool:
        """Whether a game with these options uses the cards."""
        return True


def form_for(game: str) -> CardForm | None:
    """A game has one if its `cards/form.py` names it as `FORM`."""
    if game not in game_names() or not (game_folder(game) / "cards" / "form.py").exists():
        return None
    form: CardForm = import_module(f".{game_folder(game).name}.cards.form", __package__).FORM
    return form


def choice(key: str, label: str, options: Mapping[Any, str] | Iterable[Any]) -> Field:
    words = options if isinstance(options, Mapping) else {value: value for value in options}
    return {
        "kind": "choice",
        "key": key,
        "label": label,
        "options": [[str(k), str(v)] for k, v in words.items()],
    }


def letters(key: str, label: str, options: Mapping[str, str], least: int = 0) -> Field:
    """Text of up to six letters, each of which stands for a good."""
    return choice(key, label, options) | {"kind": "letters", "least": least, "most": 6}


def several(key: str, label: str, item: Field, least: int, most: int, add: str) -> Field:
    return {
        "kind": "list",
        "key": key,
        "label": label,
        "item": item,
        "least": least,
        "most": most,
        "add": add,
    }


def variant(label: str, options: Mapping[str, tuple[str, list[Field]]]) -> Field:
    """A table with a `name`, and with the fields that go with that name."""
    names = choice("name", label, {name: text for name, (text, _) in options.items()})
    return names | {"kind": "variant", "fields": {name: fields for name, (_, fields) in options.items()}}


def checked(values: Mapping[str, Any], kind: type[S]) -> S:
    try:
        return msgspec.convert(values, kind)
    except msgspec.ValidationError as error:
        raise KibitzError(f"the card cannot be read: {error}") from None


def unused_id(pattern: str, taken: Iterable[str]) -> str:
    used = {name.lower() for name in taken}
    return next(name for n in range(1, len(used) + 2) if (name := pattern.format(n)).lower() not in used)
