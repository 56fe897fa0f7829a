"""From a position that anyone may have typed to the fields of a state.

Reading finds the cards and checks ranges. `consistency` then checks that the parts fit together.
"""

import re
from typing import Any, NamedTuple

from ...checks import Checker, Field
from ...core import CHANCE, NOBODY
from ...errors import alternatives, quoted
from ...packing import bits, padded
from ...ruleset import counted, seat_name
from ..cards import Card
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
from ..position import PHASES, Crow, Player, Position, row_names
from .cells import parse_cell
from .lookup import CardIndex

UNREADABLE = FACE_DOWN - 1  # stands for a card whose name was refused, so that the other checks can go on
PROGRESS = re.compile(r"(.*)\(([0-9]{1,4})( of 3)?\)\s*")


class Progress(NamedTuple):
    """What the terminal shows after a held card: a desire's points, or an arrangement's match size."""

    path: str
    seat: int
    card: Card
    number: int


class Reader(Checker):
    """Reads one position into `fields`, and collects in `causes` all that is wrong with it."""

    def __init__(self, variant: Variant, index: CardIndex, position: Position) -> None:
        super().__init__()
        self.variant, self.index, self.position = variant, index, position
        self.places: dict[str, str] = {}  # where each card was found, by id
        self.pawns: dict[int, tuple[int, int]] = {}  # the row and column of each that the garden shows
        self.rowless: set[int] = set()  # seats whose pawn's row is needed and missing
        self.progress: list[Progress] = []
        self.players = self._players()
        self.named_ids = {card.id for name in self._all_names() if (card := index.by_id(name.strip("*● ")))}
        self.fields: dict[str, Any] = {"cursor": 0, "mover": 0, "hoard": 0, "crow_deck": 0, "tea": 0}
        self._read_stage()
        self._read_bounties()
        self._read_garden()
        self._read_players()
        self._read_pools()
        self._read_crow()
        self._find_actor()

    def cell_path(self, row: int, column: int) -> str:
        return f"garden.{row_names(self.variant)[row]}.{column}"

    def _all_names(self) -> list[str]:
        rows = (getattr(self.position.garden, name) or [] for name in row_names(self.variant))
        lists = (*rows, *(player.cards for player in self.players), self.position.discards)
        return [name for names in lists for name in names]

    def _players(self) -> list[Player]:
        given: list[Player | None] = [getattr(self.position, seat_name(seat)) for seat in range(SEATS)]
        count = self.variant.players
        for seat in range(count, SEATS):
            if given[seat] is not None:
                self.no_such_seat(seat, count)
        return [player or Player() for player in given[:count]]

    def _card(self, field: Field, name: str, deck: tuple[Card, ...], noun: str) -> int | None:
        """The index in the deck of the named card, which can be in only one place."""
        if not self.is_short(field, name):
            return None
        found = self.index.find(name, deck)
        if not found:
            self.refuse(
                field.path, f"{field.words}: {quoted(name)} is not {noun}; {self.index.hint(name, deck)}"
            )
            return None
        # Of cards that look alike, take one that is not yet placed and that nothing names by its id.
        card = min(found, key=lambda card: (card.id in self.places, card.id in self.named_ids))
        if card.id in self.places:
            both = f"in {self.places[card.id]} and in {field.words}"
            self.refuse(field.path, f"the {card.text} ({card.id}) is there twice: {both}")
        if card.kind == "sculpture" and self.variant.solo:
            self.refuse(field.path, f"{field.words}: the solo game has no sculptures")
        self.places[card.id] = field.words
        return deck.index(card)

    def _codes(self, field: Field, names: list[str], seat: int | None = None) -> list[int]:
        """Garden cards and desires."""
        garden, codes = self.variant.cards.garden, []
        deck = garden + self.variant.cards.desires
        for place, name in enumerate(names):
            shown = PROGRESS.fullmatch(name) if seat is not None else None
            if shown and not self.index.find(name, deck):
                bare = shown[1] + " arrangement" * bool(shown[3] and "arrange" not in shown[1].lower())
                for card in self.index.find(bare, deck)[:1]:
                    if card.kind == ("arrangement" if shown[3] else "desire"):
                        self.progress.append(Progress(field.at(place).path, seat or 0, card, int(shown[2])))
                        name = bare
            i = self._card(field.at(place), name, deck, "a garden card or a desire")
            if i is not None:
                codes.append(i if i < len(garden) else FIRST_DESIRE + i - len(garden))
        return codes

    def _read_stage(self) -> None:
        position, phase = (
            self.position,
            "-".join(self.position.phase.lower().split()).replace("setup", "set-up"),
        )
        day = self.number(Field("day", "the day"), position.day, 1, DAYS) - 1
        self.column = self.number(Field("column", "the column"), position.column, 1, self.variant.columns) - 1
        if phase not in PHASES:
            self.refuse(
                "phase", f"the phase cannot be {quoted(position.phase)}; {alternatives(phase, PHASES)}"
            )
        self.fields["phase"] = PHASES.index(phase) if phase in PHASES else Phase.PICK
        self.fields |= {"day": day, "step": self.variant.column_at(day, self.column)}
        self.earlier_turns = day * self.variant.columns + self.fields["step"]
        self.days_over = day + (self.fields["phase"] in (Phase.PENALTY, Phase.OVER))

    def _read_bounties(self) -> None:
        names, deck, field = (
            self.position.bounties,
            self.variant.cards.bounties,
            Field("bounties", "the bounties"),
        )
        self.bounties = [self._card(field.at(i), name, deck, "a bounty") for i, name in enumerate(names)][
            :BOUNTIES
        ]
        count = Field("bounties", "the number of bounties")
        if self.fields["phase"] == Phase.SET_UP:
            self.fields["cursor"] = self.number(count, len(names), 0, BOUNTIES - 1)
        else:
            self.number(count, len(names), BOUNTIES, BOUNTIES)
        self.fields["bounties"] = padded([index or 0 for index in self.bounties], BOUNTIES, 0)

    def _read_garden(self) -> None:
        variant, names = self.variant, row_names(self.variant)
        self.fields |= {"cells": [EMPTY] * MAX_CELLS, "stone_cells": 0}
        self.garden_is_whole = True
        for name in ("row3", "row4"):
            cause = f"this game's garden has only {variant.rows - 1} rows above the desires"
            self.check(name in names or not getattr(self.position.garden, name), f"garden.{name}", cause)
        for row, name in enumerate(names):
            texts = getattr(self.position.garden, name) or []
            which = "the row of desires" if name == "desires" else f"row {row + 1} of the garden"
            cause = f"{which} has {counted(len(texts), 'place')} and needs {variant.columns}"
            if not self.check(
                len(texts) == variant.columns, f"garden.{name}", f"{cause}: a taken card is '-'"
            ):
                self.garden_is_whole = False
            for column, text in enumerate(texts[: variant.columns]):
                self._read_cell(text, row, column)

    def _read_cell(self, text: str, row: int, column: int) -> None:
        variant, field = (
            self.variant,
            Field(self.cell_path(row, column), f"row {row + 1}, column {column + 1}"),
        )
        cell, deck = variant.cell(row, column), variant.deck_of_row(row)
        name, content, stones, pawn = parse_cell(text)
        if content is None:
            index = self._card(field, name, variant.cards.decks[deck], ("a garden card", "a desire")[deck])
            content = UNREADABLE if index is None else FIRST_DESIRE * deck + index
        self.fields["cells"][cell] = content
        self.fields["stone_cells"] |= bool(stones) << cell
        self.check(
            stones <= (content < EMPTY), field.path, f"{field.words}: a stone lies on a card, and only one"
        )
        if not variant.solo and (content > EMPTY or (content, deck) == (FACE_DOWN, DESIRE)):
            self.refuse(
                field.path, f"{field.words}: only the crow of the solo game leaves {quoted(text)} there"
            )
        if pawn is not None:
            fits = pawn < variant.players and pawn not in self.pawns
            self.check(fits, field.path, f"{field.words}: each player has one pawn, and this is one too many")
            self.pawns[pawn] = row, column

    def _read_players(self) -> None:
        variant, fields = self.variant, self.fields
        fields |= {"held": [], "pawn": [], "stones": [], "claimed": [], "waiting": 0}
        for seat, player in enumerate(self.players):
            name = seat_name(seat)
            held = bits(self._codes(Field(f"{name}.cards", f"{name}'s collection"), player.cards, seat))
            fields["held"].append([held % (1 << FIRST_DESIRE), held >> FIRST_DESIRE])
            fields["pawn"].append(self._pawn_row(player, seat))
            moved = self._has_moved(player, fields["pawn"][seat])
            fields["waiting"] |= (not moved) << seat
            if seat in self.pawns:
                row, column = self.pawns[seat]
                fits = (row, variant.column_at(fields["day"], column)) == (
                    fields["pawn"][seat],
                    fields["step"] - 1 + moved,
                )
                cause = (
                    f"{name}'s pawn in row {row + 1}, column {column + 1} does not fit {name}'s row and turns"
                )
                self.check(fits, self.cell_path(row, column), cause)
            most = (self.earlier_turns + moved) * (2 if variant.solo else 1)
            fields["stones"].append(
                self.number(Field(f"{name}.stones", f"{name}'s stones"), player.stones, 0, most)
            )
            fields["claimed"].append(self._claims(player, name))
        for name, nothing in (("held", [0, 0]), ("pawn", 0), ("stones", 0), ("claimed", [0] * BOUNTIES)):
            fields[name] = padded(fields[name], SEATS, nothing)

    def _pawn_row(self, player: Player, seat: int) -> int:
        field = Field(f"{seat_name(seat)}.row", f"the row of {seat_name(seat)}'s pawn")
        if player.row is not None:
            return self.number(field, player.row, 1, self.variant.rows) - 1
        if seat in self.pawns:
            return self.pawns[seat][0]
        if not self.variant.solo and (player.cards or self.earlier_turns):
            self.rowless.add(seat)
            self.refuse(field.path, f"{field.words} is missing: the pawns decide the order of play")
        return seat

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
        days, deck, path = [0] * BOUNTIES, self.variant.cards.bounties, f"{name}.claims"
        in_play = tuple(deck[index] for index in self.bounties if index is not None)
        if not self.check(len(player.claims) <= 20, path, f"{name} can claim only {BOUNTIES} bounties"):
            return days
        for text, day in player.claims.items():
            if not self.is_short(Field(path, f"{name}'s bounties"), text):
                continue
            found = self.index.find(text, in_play)
            if not found:
                hint = alternatives(text, (card.face for card in in_play))
                self.refuse(path, f"{name} claims {quoted(text)}, which is not a bounty of this game; {hint}")
            elif not 1 <= day <= self.days_over:
                self.refuse(path, f"{name} can have claimed the {found[0].text} only on a day that is over")
            elif days[slot := self.bounties.index(deck.index(found[0]))]:
                self.refuse(path, f"{name} claims the {found[0].text} twice")
            else:
                days[slot] = day
        return days

    def _read_pools(self) -> None:
        """FL-42: whatever the position does not show is unseen."""
        self._codes(Field("discards", "the discards"), self.position.discards)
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
            self.check(self.position.crow is None, "crow", "only the solo game has a crow")
            return
        deck, field = variant.cards.crow, Field("crow.drawn", "the crow's actions so far")
        drawn = [self._card(field.at(i), name, deck, "a crow action") for i, name in enumerate(crow.drawn)]
        fields["crow_deck"] = bits(i for i in range(len(deck)) if i not in drawn) or bits(range(len(deck)))
        # FL-33, FL-38: before each column but a day's first, the crow acts or the tea is spent.
        chances = self.earlier_turns - fields["day"] - (fields["phase"] in (Phase.TEA, Phase.CROW))
        cause = f"the crow has had {counted(max(0, chances), 'turn')}, so not that many of its actions can be"
        self.check(
            len(drawn) + (not crow.tea) <= max(0, chances),
            field.path,
            f"{cause} drawn or skipped with the tea",
        )
        most = 2 * (variant.columns - 1) * self.days_over
        fields["hoard"] = self.number(Field("crow.hoard", "the crow's hoard"), crow.hoard, 0, most)
        fields["tea"] = int(crow.tea)
        row = [fields["cells"][variant.cell(variant.rows - 1, column)] for column in range(variant.columns)]
        most = max(0, fields["pool"][DESIRE].bit_count() - row.count(FACE_DOWN))
        field = Field("crow.desire-deck", "the number of cards in the desire deck")
        fields["desire_deck"] = self.number(
            field, most if crow.desire_deck is None else crow.desire_deck, 0, most
        )

    def _find_actor(self) -> None:
        """The core finds the seat that picks, and the cell that is dealt."""
        fields, phase = self.fields, self.fields["phase"]
        decides = phase in (Phase.PICK, Phase.TEA, Phase.PENALTY)
        fields["head"] = {"actor": NOBODY if phase == Phase.OVER else 0 if decides else CHANCE, "turn": 0}
        if phase != Phase.REVEAL:
            return
        cells = {seat: self.variant.cell(row, self.column) for seat, row in enumerate(fields["pawn"])}
        moved = [seat for seat in range(self.variant.players) if not fields["waiting"] >> seat & 1]
        blind = [seat for seat in moved if fields["cells"][cells[seat]] == FACE_DOWN]
        if len(blind) != 1:
            self.refuse("phase", "a card is revealed only when one pawn has just moved onto a face-down card")
            self.finish()
        fields["mover"], fields["cursor"] = blind[0], cells[blind[0]]
