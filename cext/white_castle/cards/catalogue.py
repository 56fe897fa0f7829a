"""The pieces as JSON data, for a board that draws them."""

from typing import Any

import msgspec

from ..core.state import PRINTED_VALUES, TOLLS
from .pieces import Pieces
from .vocabulary import SPACES, gains_words


def build_catalogue(pieces: Pieces) -> dict[str, Any]:
    """`cards` has each piece by id: its fields from the card file, its `kind` and its `text`."""
    source, effects = msgspec.to_builtins(pieces.source), pieces.effects
    sections = ("stewards", "diplomats", "daimyos", "gardens", "start-resources", "start-actions", "solo")
    printed = {name: card for section in sections for name, card in source[section].items()}
    cards = {}
    for family in (pieces.cards, pieces.daimyos, pieces.gardens, pieces.faces, pieces.starts, pieces.solo):
        for piece in family[1:]:
            fields = printed.get(piece.id, {"effect": piece.printed})
            cards[piece.id] = fields | {"kind": piece.kind, "text": piece.text}
    for card in pieces.cards[1:]:
        cards[card.id]["rows"] = [effects.text(effects.ops[effect]) for effect in card.fields["rows"]]
        cards[card.id]["lantern"] = source["lantern"][card.kind]
    for name, gains in pieces.decrees.items():
        cards[name] = source["decrees"][name] | {"kind": "decree", "text": f"lantern: {gains_words(gains)}"}
    return {
        "cards": cards,
        "effects": {effects.text(op): effects.words(op) for op in effects.ops[1:]},
        "domain": source["domain"],
        "die-tiles": source["die-tiles"],
        "values": dict(zip(SPACES, PRINTED_VALUES, strict=True)),
        "tolls": {str(space): seals for space, seals in TOLLS.items()},
        "solo-is-stand-in": pieces.source.solo_is_stand_in,
    }
