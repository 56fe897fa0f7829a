"""Moves, questions and refusals in plain words."""

from typing import Any

from ..ruleset import counted
from .cards import Card
from .core.state import (
    BOUNTY_CARDS,
    CROW_CARDS,
    DESIRE,
    EMPTY,
    FACE_DOWN,
    FIRST_DISCARD,
    HOARD_LIMIT,
    KEEP,
    SPEND_TEA,
    Phase,
)
from .options import Variant

RATINGS = (  # FL-39
    (45, "Nirvana"),
    (39, "Utter Zen"),
    (33, "Really Relaxed"),
    (27, "Cool as a Cucumber"),
    (21, "Chill"),
    (0, "Anxious"),
)


def rating(score: int) -> str:
    return next(name for least, name in RATINGS if score >= least)


class Describer:
    """Puts the moves and questions of one state into words."""

    def __init__(self, variant: Variant, fields: dict[str, Any]) -> None:
        self.variant, self.fields, self.phase = variant, fields, fields["phase"]
        self.column = variant.column_at(fields["day"], fields["step"])

    def prompt(self) -> str:
        fields = self.fields
        column, row = divmod(fields["cursor"], self.variant.rows)
        noun = "desire" if self.variant.deck_of_row(row) == DESIRE else "card"
        return {
            Phase.SET_UP: f"bounty {fields['cursor'] + 1} of 3",
            Phase.DEAL: f"the {noun} in row {row + 1}, column {column + 1}",
            Phase.PICK: f"a card from column {self.column + 1}",
            Phase.REVEAL: f"the face-down {noun} taken from row {row + 1}, column {column + 1}",
            Phase.TEA: f"whether to spend the cup of tea to keep the crow from column {self.column + 1}",
            Phase.CROW: f"the crow's action on column {self.column + 1}",
            Phase.PENALTY: f"how to settle with the crow, whose hoard is {fields['hoard']}",
            Phase.OVER: "nothing: the game is over",
        }[self.phase]

    def outcome(self, card: Card) -> str:
        return f"{'deal' if self.phase == Phase.DEAL else 'turn up'} {_named(card)}"

    def decision(self, move: int) -> str:
        if self.phase == Phase.PICK:
            return self._pick(move)
        if self.phase == Phase.PENALTY:
            return self._penalty(move)
        if move == SPEND_TEA:
            points = counted(self.variant.cards.points.tea, "point")
            return f"spend the cup of tea ({points}) to skip the crow"
        return "let the crow act and keep the tea"

    def refusal(self, move: int) -> str:
        """Why the decision cannot be made."""
        if self.phase == Phase.PICK and move < SPEND_TEA:
            if move >= self.variant.rows:
                return f"the garden has {self.variant.rows} rows"
            return f"the card in row {move + 1} of column {self.column + 1} is taken"
        if self.phase != Phase.PENALTY or move < KEEP:
            return f"the choice is {self.prompt()}" if self.phase != Phase.TEA else f"decide {self.prompt()}"
        if move >= FIRST_DISCARD:
            return f"{_named(self.variant.card(move - FIRST_DISCARD))} is not in the collection"
        if move == KEEP:
            return "a player with a garden card must pay or discard"
        return f"the player has {counted(self.fields['stones'][0], 'stone')}, the crow {self.fields['hoard']}"

    def refused_outcome(self, card: Card) -> str:
        """Why the card cannot come up."""
        row = self.fields["cursor"] % self.variant.rows
        deck = {Phase.SET_UP: BOUNTY_CARDS, Phase.CROW: CROW_CARDS}.get(
            self.phase, self.variant.deck_of_row(row)
        )
        if card not in self.variant.cards.decks[deck]:
            return f"{_named(card)} cannot be {self.prompt()}"
        if card.kind == "sculpture" and self.variant.solo:
            return "the solo game has no sculptures"
        return f"the {card.text} has already come up"

    def _pick(self, row: int) -> str:
        cell = self.variant.cell(row, self.column)
        what = self._content(cell)
        if self.fields["stone_cells"] >> cell & 1:
            what += ", and its stone"
        rows = (self.variant.cell(other, self.column) for other in range(self.variant.rows))
        has_twin = [self._content(other) for other in rows].count(self._content(cell)) > 1
        return f"take {what}" + (f" (row {row + 1})" if has_twin else "")

    def _content(self, cell: int) -> str:
        content = self.fields["cells"][cell]
        if content == FACE_DOWN:
            is_desire = self.variant.deck_of_row(cell % self.variant.rows) == DESIRE
            return "the face-down desire" if is_desire else "the face-down card"
        if content >= EMPTY:
            return counted(content - EMPTY, "crow stone")
        return f"the {self.variant.card(content).text}"

    def _penalty(self, move: int) -> str:
        if move >= FIRST_DISCARD:
            card = self.variant.card(move - FIRST_DISCARD)
            has_twin = sum(other.text == card.text for other in self.variant.cards.garden) > 1
            return f"discard the {card.text}{f' ({card.id})' * has_twin} to empty the hoard"
        if move == KEEP:
            return "pay nothing, with no garden card to lose"
        left = self.fields["hoard"] - (move - KEEP)
        still = ", still too many" if left >= HOARD_LIMIT else ""
        return f"pay {counted(move - KEEP, 'stone')}, leaving the crow {left}{still}"


def _named(card: Card) -> str:
    return "a sculpture" if card.kind == "sculpture" else f"the {card.text}"
