"""Whether the parts of a position fit together. What passes here can be played to its end."""

from collections.abc import Iterator

from ...ruleset import counted, seat_name
from ..core.core import FloriferousCore
from ..core.state import DAYS, DESIRE, EMPTY, FACE_DOWN, GARDEN, HOARD_LIMIT, UNDEALT, Phase
from ..position import PHASES
from . import Reader


class Validator:
    """Iterates over the contradictions in what a `Reader` has read."""

    def __init__(self, reader: Reader, core: FloriferousCore) -> None:
        self.reader, self.core = reader, core
        self.variant, self.fields = reader.variant, reader.fields
        self.phase = Phase(self.fields["phase"])
        self.day: int = self.fields["day"]
        self.step: int = self.fields["step"]
        self.seats = range(self.variant.players)
        self.moved = [seat for seat in self.seats if not self.fields["waiting"] >> seat & 1]
        self.columns = [self._column(step) for step in range(self.variant.columns)]  # in today's order

    def __iter__(self) -> Iterator[str]:
        yield from self._phase()
        yield from self._pawns()
        yield from self._collections()
        yield from self._claims()
        if self.reader.garden_is_whole:
            yield from self._gaps()
            yield from self._crow_stones()
            yield from self._desires()
            yield from self._pools()

    def _number(self, step: int) -> int:
        return self.variant.column_at(self.day, step) + 1

    def _column(self, step: int) -> list[int]:
        top = self.variant.cell(0, self._number(step) - 1)
        return list(self.fields["cells"][top : top + self.variant.rows])

    def _phase(self) -> Iterator[str]:
        fields, solo, undealt = self.fields, self.variant.solo, UNDEALT in self.fields["cells"]
        fresh = not self.moved
        ended = self.step == self.variant.columns - 1 and len(self.moved) == self.variant.players
        fits, when = {
            Phase.SET_UP: (fresh and undealt and self.day == self.step == 0, "before day 1 is dealt"),
            Phase.DEAL: (fresh and undealt and self.step == 0, 'at the start of a day, while a cell is "."'),
            Phase.PICK: (
                fields["waiting"],
                "while someone has yet to move in the column: give the next column",
            ),
            Phase.REVEAL: (True, ""),
            Phase.TEA: (
                solo and fresh and self.step and fields["tea"],
                "solo, between columns, with the tea",
            ),
            Phase.CROW: (solo and fresh and self.step, "solo, between columns"),
            Phase.PENALTY: (
                solo and ended and fields["hoard"] >= HOARD_LIMIT,
                "at a day's end, with a hoard of 4",
            ),
            Phase.OVER: (ended and self.day == DAYS - 1, "when all have moved in the last column of day 3"),
        }[self.phase]
        if not fits:
            yield f"the phase is {PHASES[self.phase]} only {when}"
        if undealt and self.phase not in (Phase.SET_UP, Phase.DEAL):
            yield 'a cell is undealt (".") only in the phases set-up and deal'

    def _pawns(self) -> Iterator[str]:
        standing: dict[tuple[bool, int], int] = {}
        for seat in self.seats:
            row, moved = self.fields["pawn"][seat], seat in self.moved
            other = standing.setdefault((moved, row), seat)
            if other != seat:
                yield f"{seat_name(other)} and {seat_name(seat)} stand in one cell, in row {row + 1}"
            cell = self.variant.cell(row, self.reader.column)
            is_bare = self.columns[self.step][row] == EMPTY or self._is_revealing(seat)
            if (
                moved
                and self.reader.garden_is_whole
                and (not is_bare or self.fields["stone_cells"] >> cell & 1)
            ):
                yield f'{seat_name(seat)} has moved to row {row + 1} of the current column: write "-" there'

    def _is_revealing(self, seat: int) -> bool:
        return bool(self.phase == Phase.REVEAL and seat == self.fields["mover"])

    def _collections(self) -> Iterator[str]:
        for seat, player in enumerate(self.reader.players):
            turns = self.reader.earlier_turns + (seat in self.moved) - self._is_revealing(seat)
            count = len(player.cards)
            if count > turns or (count < turns and not self.variant.solo):
                stage = f"{counted(turns, 'turn')} (day {self.day + 1}, column {self._number(self.step)})"
                yield f"{seat_name(seat)} has {counted(count, 'card')} after {stage}"

    def _claims(self) -> Iterator[str]:
        """A collection only grows, except that the crow may take a card after the bounty check."""
        checked = self.phase in (Phase.PENALTY, Phase.OVER) or (self.day and not self.step and not self.moved)
        for seat in self.seats:
            held = self.fields["held"][seat]
            all_read = sum(cards.bit_count() for cards in held) == len(self.reader.players[seat].cards)
            for bounty, day in zip(self.reader.bounties, self.fields["claimed"][seat], strict=False):
                if bounty is None or not all_read:
                    continue
                card, name = self.variant.cards.bounties[bounty], seat_name(seat)
                is_met = self.core.bounty_match(bounty, held[GARDEN]) == 3
                if day and not is_met and not self.variant.solo:
                    yield f"{name} claims the {card.text} ({card.id}) without the flowers for it"
                if is_met and checked and not day:
                    yield f"{name} has the flowers for the {card.text}: its claims need {card.id}"

    def _gaps(self) -> Iterator[str]:
        for step, column in enumerate(self.columns):
            gaps, number = column.count(EMPTY), self._number(step)
            if step < self.step or self.phase in (Phase.PENALTY, Phase.OVER):
                if gaps < self.variant.players:
                    yield f'column {number} is played, so {self.variant.players} or more of its cells are "-"'
                continue
            taken = len(self.moved) - (self.phase == Phase.REVEAL) if step == self.step else 0
            if gaps != taken:
                yield f"column {number} lacks {counted(gaps, 'card')} after {counted(taken, 'pick')} there"

    def _crow_stones(self) -> Iterator[str]:
        reached = (
            0
            if self.phase in (Phase.PENALTY, Phase.OVER)
            else self.step - (self.phase in (Phase.TEA, Phase.CROW))
        )
        for step, column in enumerate(self.columns if self.variant.solo else []):
            marks = sum(content > EMPTY for content in column) + (column[-1] == FACE_DOWN)
            if self.phase in (Phase.PENALTY, Phase.OVER) and max(column) > EMPTY:
                yield f"the day is over, so the crow stones of column {self._number(step)} are in the hoard"
            elif self.phase not in (Phase.PENALTY, Phase.OVER) and marks > (0 < step <= reached):
                yield f"the crow cannot have done that to column {self._number(step)} yet"
            elif step == 0 and marks:
                yield "the crow never touches the first column of a day"

    def _desires(self) -> Iterator[str]:
        held = sum(cards[DESIRE].bit_count() for cards in self.fields["held"])
        offered = self.day * self.variant.columns + sum(column[-1] == EMPTY for column in self.columns)
        if held > offered:
            yield f"the players hold {counted(held, 'desire')}, but only {offered} can have been taken"

    def _pools(self) -> Iterator[str]:
        """FL-15: no draw may ever find its pool empty."""
        for deck, noun in enumerate(("garden cards", "desires")):
            need = self._needed_today(deck)
            if not (self.variant.solo and deck == DESIRE):  # those are reshuffled (FL-34)
                need += (DAYS - 1 - self.day) * self.variant.needed_for_a_day(deck)
            have = self.fields["pool"][deck].bit_count()
            if have < need:
                yield f"the game may need {need} more {noun}, but only {have} are unseen: too many discards?"

    def _needed_today(self, deck: int) -> int:
        columns = [column[-1:] if deck == DESIRE else column[:-1] for column in self.columns]
        undealt = sum(column.count(UNDEALT) for column in columns)
        if not self.variant.solo:
            return sum(column.count(FACE_DOWN) for column in columns[self.step :]) + undealt
        if deck == DESIRE:
            return sum(column.count(FACE_DOWN) for column in columns)
        return undealt + self.variant.columns - self.step - (self.phase in (Phase.PENALTY, Phase.OVER))
