"""From a position that anyone may have typed to the fields of a state.

Reading finds the cards and checks ranges. `consistency` then checks that the parts fit together.
"""

import re
from typing import Any

from ...core import CHANCE, NOBODY
from ...errors import PositionError, alternatives, quoted
from ...packing import bits, padded
from ...ruleset import seat_name
from ..cards import Card
from ..cards.lookup import CardIndex
from ..core.state import (
    BOUNTIES,
    DAYS,
    DESIRE,
    EMPTY,
    FACE_DOWN,
    FIRST_DESIRE,
    GARDEN,
    MAX_CELLS,
    SEATS,
    Phase,
)
from ..options import Variant
from ..position import CELL_MARKS, PHASES, STONE_MARK, Crow, Player, Position, row_names

CONTENTS = {mark: content for content, mark in CELL_MARKS.items()} | {
    "": EMPTY,
    "face down": FACE_DOWN,
    "1 stone": EMPTY + 1,
    "2 stones": EMPTY + 2,
}
UNREADABLE = 95  # stands for a card whose name was refused, so that the other checks can go on


class Reader:
    """Reads one position into `fields`, and collects in `causes` all that is wrong with it."""

    def __init__(self, variant: Variant, card_index: CardIndex, position: Position) -> None:
        self.variant, self.card_index, self.position = variant, card_index, position
        self.causes: list[str] = []
        self.places: dict[str, str] = {}  # where each card was found, by id
        self.players = self._players()
        self.named_ids = {
            card.id for name in self._all_names() if (card := card_index.by_id(name.strip("* ")))
        }
        self.fields: dict[str, Any] = {"cursor": 0, "mover": 0, "hoard": 0, "crow_deck": 0, "tea": 0}
        self._read_stage()
        self._read_bounties()
        self._read_garden()
        self._read_players()
        self._read_pools()
        self._read_crow()
        self._find_actor()

    def _all_names(self) -> list[str]:
        rows = (getattr(self.position.garden, name) or [] for name in row_names(self.variant))
        lists = (*rows, *(player.cards for player in self.players), self.position.discards)
        return [name for names in lists for name in names]

    def _players(self) -> list[Player]:
        given: list[Player | None] = [getattr(self.position, seat_name(seat)) for seat in range(SEATS)]
        count = self.variant.players
        for seat, player in enumerate(given):
            if player is not None and seat >= count:
                self.causes.append(f"there is no {seat_name(seat)} in a game with players={count}")
        return [player or Player() for player in given[:count]]

    def _number(self, name: str, value: int, least: int, most: int) -> int:
        if not least <= value <= most:
            valid = f"{least} to {most}" if most > least else str(least)
            self.causes.append(f"{name} cannot be {str(value)[:20]}; valid here: {valid}")
        return max(least, min(value, most))

    def _card(self, name: str, deck: tuple[Card, ...], place: str, noun: str) -> int | None:
        """The index in the deck of the named card, which can be in only one place."""
        found = self.card_index.find(name, deck)
        if not found:
            self.causes.append(f"{place}: {quoted(name)} is not {noun}; {self.card_index.hint(name, deck)}")
            return None
        # Of cards that look alike, take one that is not yet placed and that nothing names by its id.
        card = min(found, key=lambda card: (card.id in self.places, card.id in self.named_ids))
        if card.id in self.places:
            self.causes.append(
                f"the {card.text} ({card.id}) is twice there: {self.places[card.id]} and {place}"
            )
        if card.kind == "sculpture" and self.variant.solo:
            self.causes.append(f"{place}: the solo game has no sculptures")
        self.places[card.id] = place
        return deck.index(card)

    def _codes(self, names: list[str], place: str) -> list[int]:
        """Garden cards and desires."""
        garden, desires = self.variant.cards.garden, self.variant.cards.desires
        found = (self._card(name, garden + desires, place, "a garden card or a desire") for name in names)
        return [i if i < len(garden) else FIRST_DESIRE + i - len(garden) for i in found if i is not None]

    def _read_stage(self) -> None:
        position, phase = self.position, self.position.phase.strip().lower()
        day = self._number("day", position.day, 1, DAYS) - 1
        column = self._number("column", position.column, 1, self.variant.columns) - 1
        if phase not in PHASES:
            self.causes.append(f"phase cannot be {quoted(position.phase)}; {alternatives(phase, PHASES)}")
        self.fields["phase"] = PHASES.index(phase) if phase in PHASES else Phase.PICK
        self.fields |= {"day": day, "step": self.variant.column_at(day, column)}
        self.column = column
        self.earlier_turns = day * self.variant.columns + self.fields["step"]

    def _read_bounties(self) -> None:
        names, deck = self.position.bounties, self.variant.cards.bounties
        self.bounties = [self._card(name, deck, "bounties", "a bounty") for name in names][:BOUNTIES]
        if self.fields["phase"] == Phase.SET_UP:
            self.fields["cursor"] = self._number("the number of bounties", len(names), 0, BOUNTIES - 1)
        else:
            self._number("the number of bounties", len(names), BOUNTIES, BOUNTIES)
        self.fields["bounties"] = padded([index or 0 for index in self.bounties], BOUNTIES, 0)

    def _read_garden(self) -> None:
        variant, names = self.variant, row_names(self.variant)
        self.fields |= {"cells": [EMPTY] * MAX_CELLS, "stone_cells": 0}
        self.garden_is_whole = True
        for name in ("row3", "row4"):
            if name not in names and getattr(self.position.garden, name):
                self.causes.append(f"the garden has no {name} with players={variant.players}")
        for row, name in enumerate(names):
            texts = getattr(self.position.garden, name) or []
            if len(texts) != variant.columns:
                self.garden_is_whole = False
                self.causes.append(
                    f'garden.{name} has {len(texts)} cells and needs {variant.columns} ("-" is a taken card)'
                )
            for column, text in enumerate(texts[: variant.columns]):
                self._read_cell(text, row, column)

    def _read_cell(self, text: str, row: int, column: int) -> None:
        variant, place = self.variant, f"row {row + 1}, column {column + 1}"
        cell, deck = variant.cell(row, column), variant.deck_of_row(row)
        name = text.replace(STONE_MARK, "").strip()
        content = CONTENTS.get(re.sub(r"\s+", " ", name.lower()))
        if content is None:
            index = self._card(name, variant.cards.decks[deck], place, ("a garden card", "a desire")[deck])
            content = UNREADABLE if index is None else FIRST_DESIRE * deck + index
        self.fields["cells"][cell] = content
        self.fields["stone_cells"] |= (STONE_MARK in text) << cell
        if text.count(STONE_MARK) > (content < EMPTY):
            self.causes.append(f"{place}: a stone lies on a card, and only one")
        if not variant.solo and (content > EMPTY or (content, deck) == (FACE_DOWN, DESIRE)):
            self.causes.append(f"{place}: only the crow of the solo game leaves {quoted(text)} there")

    def _read_players(self) -> None:
        variant, fields = self.variant, self.fields
        fields |= {"held": [], "pawn": [], "stones": [], "claimed": [], "waiting": 0}
        for seat, player in enumerate(self.players):
            name = seat_name(seat)
            held = bits(self._codes(player.cards, f"{name}.cards"))
            fields["held"].append([held % (1 << FIRST_DESIRE), held >> FIRST_DESIRE])
            if player.row is None and not variant.solo and (player.cards or self.earlier_turns):
                self.causes.append(f"{name}.row is missing: the pawns decide the order of play")
            row = seat + 1 if player.row is None else player.row
            fields["pawn"].append(self._number(f"{name}.row", row, 1, variant.rows) - 1)
            moved = self._has_moved(player, fields["pawn"][seat])
            fields["waiting"] |= (not moved) << seat
            most = (self.earlier_turns + moved) * (2 if variant.solo else 1)
            fields["stones"].append(self._number(f"{name}.stones", player.stones, 0, most))
            fields["claimed"].append(self._claims(player, name))
        for name, nothing in (("held", [0, 0]), ("pawn", 0), ("stones", 0), ("claimed", [0] * BOUNTIES)):
            fields[name] = padded(fields[name], SEATS, nothing)

    def _has_moved(self, player: Player, row: int) -> bool:
        phase = self.fields["phase"]
        if player.moved is not None:
            return player.moved
        if self.variant.solo or phase not in (Phase.PICK, Phase.REVEAL):
            return phase in (Phase.REVEAL, Phase.PENALTY, Phase.OVER)
        if len(player.cards) <= self.earlier_turns:
            return False
        return bool(self.fields["cells"][self.variant.cell(row, self.column)] == EMPTY)

    def _claims(self, player: Player, name: str) -> list[int]:
        days, deck = [0] * BOUNTIES, self.variant.cards.bounties
        days_over = self.fields["day"] + (self.fields["phase"] in (Phase.PENALTY, Phase.OVER))
        in_play = tuple(deck[index] for index in self.bounties if index is not None)
        for bounty, day in list(player.claims.items())[:20]:
            found = self.card_index.find(bounty, in_play)
            if not found:
                hint = alternatives(bounty, (card.id for card in in_play))
                self.causes.append(f"{name}.claims: {quoted(bounty)} is not a bounty of this game; {hint}")
            elif not 1 <= day <= days_over:
                self.causes.append(f"{name}.claims: {found[0].id} needs the number of a day that is over")
            elif days[slot := self.bounties.index(deck.index(found[0]))]:
                self.causes.append(f"{name}.claims: {found[0].id} is claimed twice")
            else:
                days[slot] = day
        return days

    def _read_pools(self) -> None:
        """FL-42: whatever the position does not show is unseen."""
        self._codes(self.position.discards, "discards")
        decks = self.variant.cards.decks
        self.fields["pool"] = [
            self.variant.decks[deck]
            & ~bits(i for i, card in enumerate(decks[deck]) if card.id in self.places)
            for deck in (GARDEN, DESIRE)
        ]

    def _read_crow(self) -> None:
        variant, fields, crow = self.variant, self.fields, self.position.crow or Crow()
        fields["desire_deck"] = 0
        if not variant.solo:
            if self.position.crow is not None:
                self.causes.append("only the solo game has a crow")
            return
        deck = variant.cards.crow
        drawn = [self._card(name, deck, "crow.drawn", "a crow action") for name in crow.drawn]
        fields["crow_deck"] = bits(i for i in range(len(deck)) if i not in drawn) or bits(range(len(deck)))
        days_over = fields["day"] + (fields["phase"] in (Phase.PENALTY, Phase.OVER))
        fields["hoard"] = self._number("crow.hoard", crow.hoard, 0, 2 * (variant.columns - 1) * days_over)
        fields["tea"] = int(crow.tea)
        row = [fields["cells"][variant.cell(variant.rows - 1, column)] for column in range(variant.columns)]
        most = max(0, fields["pool"][DESIRE].bit_count() - row.count(FACE_DOWN))
        size = most if crow.desire_deck is None else crow.desire_deck
        fields["desire_deck"] = self._number("crow.desire-deck", size, 0, most)

    def _find_actor(self) -> None:
        """The core finds the seat that picks, and the cell that is dealt."""
        fields, phase = self.fields, self.fields["phase"]
        actor = (
            NOBODY
            if phase == Phase.OVER
            else 0
            if phase in (Phase.PICK, Phase.TEA, Phase.PENALTY)
            else CHANCE
        )
        fields["head"] = {"actor": actor, "turn": 0}
        if phase != Phase.REVEAL:
            return
        cells = {seat: self.variant.cell(row, self.column) for seat, row in enumerate(fields["pawn"])}
        moved = [seat for seat in range(self.variant.players) if not fields["waiting"] >> seat & 1]
        blind = [seat for seat in moved if fields["cells"][cells[seat]] == FACE_DOWN]
        if len(blind) != 1:
            cause = 'in the phase reveal, one player has `moved = true` and stands on a "?"'
            raise PositionError([*self.causes, cause])
        fields["mover"], fields["cursor"] = blind[0], cells[blind[0]]
