"""Whether the parts of a position fit together. What passes here can be played to its end."""

from ...ruleset import counted, seat_name
from ..core.core import FloriferousCore
from ..core.state import DAYS, DESIRE, EMPTY, FACE_DOWN, GARDEN, HOARD_LIMIT, UNDEALT, Phase
from ..position import PHASES
from . import Reader


class Validator:
    """Adds to a `Reader`'s causes the contradictions in what it has read."""

    def __init__(self, reader: Reader, core: FloriferousCore) -> None:
        self.reader, self.core, self.check = reader, core, reader.check
        self.variant, self.fields = reader.variant, reader.fields
        self.phase = Phase(self.fields["phase"])
        self.is_evening = self.phase in (Phase.PENALTY, Phase.OVER)
        self.day: int = self.fields["day"]
        self.step: int = self.fields["step"]
        self.seats = range(self.variant.players)
        self.moved = [seat for seat in self.seats if not self.fields["waiting"] >> seat & 1]
        self.columns = [self._column(step) for step in range(self.variant.columns)]  # in today's order

    def run(self) -> None:
        self._phase()
        self._pawns()
        self._collections()
        self._claims()
        self._progress()
        if self.reader.garden_is_whole:
            self._gaps()
            self._crow_stones()
            self._desires()
            self._pools()

    def _number(self, step: int) -> int:
        return self.variant.column_at(self.day, step) + 1

    def _column(self, step: int) -> list[int]:
        top = self.variant.cell(0, self._number(step) - 1)
        return list(self.fields["cells"][top : top + self.variant.rows])

    def _path(self, step: int, rows: list[int]) -> str:
        """Of the first of these cells in a column, or else of its top one."""
        return self.reader.cell_path(min(rows, default=0), self._number(step) - 1)

    def _phase(self) -> None:
        fields, solo, undealt = self.fields, self.variant.solo, UNDEALT in self.fields["cells"]
        fresh = not self.moved
        between = solo and fresh and self.step
        ended = self.step == self.variant.columns - 1 and len(self.moved) == self.variant.players
        if self.phase == Phase.PICK:
            is_last = self.step == self.variant.columns - 1
            advice = "the day is over" if is_last else f"the game is at column {self._number(self.step + 1)}"
            cause = f"everyone has moved in column {self._number(self.step)}, so {advice}"
            self.check(fields["waiting"], "column", cause)
        fits, when = {
            Phase.SET_UP: (fresh and undealt and self.day == self.step == 0, "before day 1 is dealt"),
            Phase.DEAL: (
                fresh and undealt and not self.step,
                "as a day starts, while a card is not dealt yet",
            ),
            Phase.TEA: (between and fields["tea"], "in the solo game, between columns, with the cup of tea"),
            Phase.CROW: (between, "in the solo game, between columns"),
            Phase.PENALTY: (
                solo and ended and fields["hoard"] >= HOARD_LIMIT,
                f"in the solo game, at a day's end, with a hoard of {HOARD_LIMIT} or more",
            ),
            Phase.OVER: (ended and self.day == DAYS - 1, "when all have moved in the last column of day 3"),
        }.get(self.phase, (True, ""))
        self.check(fits, "phase", f"the phase is {PHASES[self.phase]} only {when}")
        for step, column in enumerate(self.columns if self.phase not in (Phase.SET_UP, Phase.DEAL) else []):
            rows = [row for row, content in enumerate(column) if content == UNDEALT]
            self.check(
                not rows, self._path(step, rows), f"a card of column {self._number(step)} is not dealt yet"
            )

    def _pawns(self) -> None:
        standing: dict[tuple[bool, int], int] = {}
        for seat in self.seats:
            row, moved, name = self.fields["pawn"][seat], seat in self.moved, seat_name(seat)
            other, step = standing.setdefault((moved, row), seat), self.step - (not moved)
            cause = f"the pawns of {seat_name(other)} and {name} stand on one place, in row {row + 1}"
            # A row that is missing has been reported already.
            self.check(
                other == seat or not {seat, other}.isdisjoint(self.reader.rowless), f"{name}.row", cause
            )
            # A solo pawn that has yet to move decides nothing, and a position may leave it out.
            is_known = moved or (not self.variant.solo and self.reader.players[seat].row is not None)
            if step < 0 or not is_known or not self.reader.garden_is_whole:
                continue
            has_stone = self.fields["stone_cells"] >> self.variant.cell(row, self._number(step) - 1) & 1
            is_bare = self.columns[step][row] == EMPTY or self._is_revealing(seat)
            cause = (
                f"{name}'s pawn stands in row {row + 1}, column {self._number(step)}, so that card is taken"
            )
            self.check(is_bare and not has_stone, self._path(step, [row]), cause)

    def _is_revealing(self, seat: int) -> bool:
        return bool(self.phase == Phase.REVEAL and seat == self.fields["mover"])

    def _collections(self) -> None:
        for seat, player in enumerate(self.reader.players):
            turns = self.reader.earlier_turns + (seat in self.moved) - self._is_revealing(seat)
            count, name = len(player.cards), seat_name(seat)
            stage = f"{counted(turns, 'turn')} (day {self.day + 1}, column {self._number(self.step)})"
            fits = count == turns or (count < turns and self.variant.solo)
            self.check(fits, f"{name}.cards", f"{name} has {counted(count, 'card')} after {stage}")

    def _is_all_read(self, seat: int) -> bool:
        held: list[int] = self.fields["held"][seat]
        return sum(cards.bit_count() for cards in held) == len(self.reader.players[seat].cards)

    def _claims(self) -> None:
        """A collection only grows, except that the crow may take a card after the bounty check."""
        checked = self.is_evening or (self.day and not self.step and not self.moved)
        for seat in filter(self._is_all_read, self.seats):
            for bounty, day in zip(self.reader.bounties, self.fields["claimed"][seat], strict=False):
                if bounty is None:
                    continue
                card, name = self.variant.cards.bounties[bounty], seat_name(seat)
                is_met = self.core.bounty_match(bounty, self.fields["held"][seat][GARDEN]) == 3
                cause = f"{name} claims the {card.text} ({card.id}) without the flowers for it"
                self.check(not day or is_met or self.variant.solo, f"{name}.claims", cause)
                cause = f"{name} has the flowers for the {card.text}, so give the day of the claim"
                self.check(day or not (is_met and checked), f"{name}.claims", cause)

    def _progress(self) -> None:
        cards = self.variant.cards
        for path, seat, card, number in self.reader.progress:
            flowers = self.fields["held"][seat][GARDEN]
            if card.kind == "desire":
                real = self.core.desire_points(cards.desires.index(card), flowers)
                told = f"scores {counted(real, 'point')}"
            else:
                real = self.core.arrangement_match(cards.garden.index(card), flowers)
                told = f"has {real} of 3"
            cause = f"with {seat_name(seat)}'s flowers the {card.text} {told}, and not {number}"
            self.check(real == number or not self._is_all_read(seat), path, cause)

    def _gaps(self) -> None:
        for step, column in enumerate(self.columns):
            gaps, number = [row for row, content in enumerate(column) if content == EMPTY], self._number(step)
            if step < self.step or self.is_evening:
                rest = [row for row in range(len(column)) if row not in gaps]
                cause = f"column {number} is played, so {self.variant.players} of its cards must be taken"
                self.check(len(gaps) >= self.variant.players, self._path(step, rest), cause)
                continue
            taken = len(self.moved) - (self.phase == Phase.REVEAL) if step == self.step else 0
            cause = f"column {number} lacks {counted(len(gaps), 'card')} after {counted(taken, 'pick')} there"
            self.check(len(gaps) == taken, self._path(step, gaps), cause)

    def _crow_stones(self) -> None:
        reached = self.step - (self.phase in (Phase.TEA, Phase.CROW))
        for step, column in enumerate(self.columns if self.variant.solo else []):
            stones = [row for row, content in enumerate(column) if content > EMPTY]
            marks = stones + [len(column) - 1] * (column[-1] == FACE_DOWN)
            path, number = self._path(step, marks), self._number(step)
            if self.is_evening and stones:
                self.reader.refuse(
                    path, f"the day is over, so the crow stones of column {number} are in the hoard"
                )
            elif step == 0:
                self.check(not marks, path, "the crow never touches the first column of a day")
            elif not self.is_evening:
                self.check(
                    len(marks) <= (step <= reached),
                    path,
                    f"the crow cannot have done that to column {number} yet",
                )

    def _desires(self) -> None:
        held = sum(cards[DESIRE].bit_count() for cards in self.fields["held"])
        offered = self.day * self.variant.columns + sum(column[-1] == EMPTY for column in self.columns)
        cause = f"the players hold {counted(held, 'desire')}, but only {offered} can have been taken"
        self.check(held <= offered, "garden.desires", cause)

    def _pools(self) -> None:
        """FL-15: no draw may ever find its pool empty."""
        for deck, noun in enumerate(("garden cards", "desires")):
            need = self._needed_today(deck)
            if not (self.variant.solo and deck == DESIRE):  # those are reshuffled (FL-34)
                need += (DAYS - 1 - self.day) * self.variant.needed_for_a_day(deck)
            have = self.fields["pool"][deck].bit_count()
            cause = f"the game may need {need} more {noun}, but only {have} are unseen: too many discards?"
            self.check(have >= need, "discards", cause)

    def _needed_today(self, deck: int) -> int:
        columns = [column[-1:] if deck == DESIRE else column[:-1] for column in self.columns]
        undealt = sum(column.count(UNDEALT) for column in columns)
        if not self.variant.solo:
            return sum(column.count(FACE_DOWN) for column in columns[self.step :]) + undealt
        if deck == DESIRE:
            return sum(column.count(FACE_DOWN) for column in columns)
        return undealt + self.variant.columns - self.step - self.is_evening
