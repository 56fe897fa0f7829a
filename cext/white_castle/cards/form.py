"""The form for a card of The White Castle's solo deck."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from ...card_form import CardForm, Field, Row, checked, choice, unused_id
from ...errors import KibitzError, quoted
from ...ruleset import Ruleset, counted
from ..ruleset import WhiteCastle
from .vocabulary import COLOURS, PLACES, RIVAL_WORDS

SPACES = {
    **{f"s-{place}": f"the {place} steward room" for place in PLACES},
    **{f"d-{side}": f"the {side} diplomat room" for side in ("left", "right")},
    **{f"o-{side}": f"outside the walls, on the {side}" for side in ("left", "right")},
    "well": "the well",
}


class SoloDeckForm(CardForm):
    title, count = "The solo rival's deck", 9

    def fields(self) -> list[Field]:
        actions = {word: _action_words(word) for word in RIVAL_WORDS}
        return [
            choice("colour", "The die's colour", COLOURS),
            choice("position", "Its place on the bridge", PLACES),
            choice("space", "It goes to", SPACES),
            choice("first", "First action", actions),
            choice("second", "Second action", actions),
        ]

    def blank(self, rows: Sequence[Row]) -> Row:
        name = unused_id("X{}", (row["Id"] for row in rows))
        return {field["key"]: field["options"][0][0] for field in self.fields()} | {"Id": name}

    def row(self, values: Mapping[str, Any]) -> Row:
        given = checked(values, dict[str, str])
        for field in self.fields():
            if (value := given.get(field["key"], "")) not in dict(field["options"]):
                raise KibitzError(f"{field['label']} cannot be {quoted(value)}")
        return {field["key"]: given[field["key"]] for field in self.fields()} | {"Id": given.get("id", "")}

    def told(self, row: Row) -> dict[str, Any]:
        return {"values": row | {"id": row["Id"]}, "card": _card(row) | {"kind": "solo"}}

    def rows(self, ruleset: Ruleset[Any]) -> list[Row]:
        assert isinstance(ruleset, WhiteCastle)
        return [
            {"Id": name, "colour": card.colour, "position": card.position, "space": card.space}
            | dict(zip(("first", "second"), card.actions, strict=True))
            for name, card in ruleset.pieces.source.solo.items()
        ]

    def file(self, rows: Sequence[Row], base: Ruleset[Any]) -> str:
        import tomlkit

        assert isinstance(base, WhiteCastle)
        own = {"solo-is-stand-in": False, "solo": {row["Id"]: _card(row) for row in rows}}
        return tomlkit.dumps(msgspec.to_builtins(base.pieces.source) | own)

    def matters(self, options: Mapping[str, str]) -> bool:
        return options.get("players") == "1"


def _card(row: Row) -> dict[str, Any]:
    return {key: row[key] for key in ("colour", "position", "space")} | {
        "actions": [row["first"], row["second"]]
    }


def _action_words(word: str) -> str:
    name, detail = re.split(r":|(?=\d)|$", word, maxsplit=1)
    if noun := {"coin": "coin", "vp": "point", "time": "step"}.get(name):
        return counted(int(detail), noun)
    return {
        "gate": "a courtier to the gate",
        "up": f"its lowest courtier up by {detail}",
        "yard": f"a warrior to the {detail}-iron yard",
        "garden": f"a gardener to {'any' if detail == 'any' else f'a {detail}'} garden",
    }[name]


FORM = SoloDeckForm()
