"""The table in a terminal."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rich.console import Group
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from ..ruleset import counted, seat_name
from .cards import Card
from .core.core import FloriferousCore
from .core.state import DAYS, DESIRE, EMPTY, FACE_DOWN, FIRST_DESIRE, GARDEN, UNDEALT, Phase
from .options import Variant
from .position import bounties_dealt, codes_in
from .words import Describer

WIDTH, LABEL_WIDTH = 80, 15
COLOURS = {
    "white": "bold",  # the terminal's own colour, which shows on a light background too
    "yellow": "gold3",
    "orange": "dark_orange",
    "pink": "hot_pink",
    "purple": "medium_purple1",
}
KIND_STYLES = {"arrangement": "green", "sculpture": "grey58", "desire": "cyan"}
SEAT_STYLES = ("bold red", "bold dodger_blue1", "bold green", "bold yellow")
STONE = "●"


def style_of(card: Card) -> str:
    return COLOURS[card.symbols[1]] if card.kind == "flower" else KIND_STYLES[card.kind]


def listed(parts: Iterable[Text], separator: str = ", ") -> Text:
    """Lines that fit beside a label and break only between the parts."""
    lines: list[list[Text]] = [[]]
    for part in parts:
        if sum(len(other) + len(separator) for other in [*lines[-1], part]) > WIDTH - LABEL_WIDTH:
            lines.append([])
        lines[-1].append(part)
    return Text(separator.rstrip() + "\n").join(Text(separator).join(line) for line in lines)


class Renderer:
    def __init__(self, variant: Variant, core: FloriferousCore, data: bytes, names: Sequence[str]) -> None:
        self.variant, self.core, self.data, self.names = variant, core, data, names
        self.fields: dict[str, Any] = core.unpack(data)
        self.day, self.step = self.fields["day"], self.fields["step"]
        self.cell_width = (WIDTH - 3) // variant.columns - 1

    def draw(self) -> Group:
        seats = (part for seat in range(self.variant.players) for part in self._collection(seat))
        return Group(self._heading(), Text(), self._garden(), self._bounties(), *self._crow(), *seats)

    def _name(self, seat: int) -> Text:
        name, tag = self.names[seat], seat_name(seat)
        return Text(name if tag in name else f"{name} ({tag})", SEAT_STYLES[seat])

    def _heading(self) -> Text:
        if self.fields["phase"] == Phase.OVER:
            return Text("The game is over", "bold")
        actor, prompt = self.fields["head"]["actor"], Describer(self.variant, self.fields).prompt()
        day = Text(f"Day {self.day + 1} of {DAYS} {'←' if self.day == 1 else '→'}  ", "bold")
        who = Text("Next: ") if actor < 0 else Text.assemble(self._name(actor), " to choose ")
        return Text.assemble(day, who, prompt)

    def _garden(self) -> Table:
        variant, current = self.variant, self.variant.column_at(self.day, self.step)
        grid = Table.grid(padding=(0, 1, 0, 0))
        grid.add_column(width=2, style="dim")
        for _ in range(variant.columns):
            grid.add_column(width=self.cell_width, no_wrap=True)
        heads = [
            Text(f" {column + 1} ▼ ".center(self.cell_width, "━"), "bold")
            if column == current and self.fields["phase"] != Phase.OVER
            else Text(f" {column + 1} ".center(self.cell_width, "─"), "dim")
            for column in range(variant.columns)
        ]
        grid.add_row("", *heads)
        for row in range(variant.rows):
            grid.add_row(f"r{row + 1}", *(self._cell(row, column) for column in range(variant.columns)))
            grid.add_row()
        return grid

    def _pawn_at(self, row: int, step: int) -> int | None:
        for seat in range(self.variant.players):
            if (self.fields["pawn"][seat], self.step - (self.fields["waiting"] >> seat & 1)) == (row, step):
                return seat
        return None

    def _cell(self, row: int, column: int) -> Text:
        cell, step = self.variant.cell(row, column), self.variant.column_at(self.day, column)
        content, seat = self.fields["cells"][cell], self._pawn_at(row, step)
        if seat is not None:
            return Text(f"♟ {seat_name(seat)}", SEAT_STYLES[seat])
        words, style = self._face(content)
        if self.fields["stone_cells"] >> cell & 1:
            words += f" {STONE}"
        lines = textwrap.wrap(words, self.cell_width, break_on_hyphens=False)
        return Text("\n".join(lines), f"{style} dim" if step < self.step else style)

    def _face(self, content: int) -> tuple[str, str]:
        if content > EMPTY:
            return f"crow {STONE * (content - EMPTY)}", "bold"
        if content >= FACE_DOWN:
            return {FACE_DOWN: "face down", UNDEALT: "…", EMPTY: "·"}[content], "italic"
        card = self.variant.card(content)
        if card.kind == "arrangement":
            return f"arrange: {card.face}", style_of(card)
        return card.face, style_of(card)

    def _bounties(self) -> Table:
        cards = [self.variant.cards.bounties[index] for index in bounties_dealt(self.fields)]
        worth = self.variant.cards.points.bounty[self.day]
        grid = Table.grid(padding=(0, 1, 0, 0))
        grid.add_row(Text(f"Bounty: {worth} pts", "bold"), listed((Text(card.face) for card in cards), " | "))
        return grid

    def _crow(self) -> Iterator[Text]:
        if not self.variant.solo:
            return
        deck = [card for i, card in enumerate(self.variant.cards.crow) if self.fields["crow_deck"] >> i & 1]
        to_come = (
            f"r{row} " + "/".join(STONE * card.stones or "card" for card in deck if card.row == row)
            for row in sorted({card.row for card in deck})
        )
        yield Text.assemble(
            ("Crow: ", "bold"), f"hoard {self.fields['hoard']}; to come: {', '.join(to_come)}"
        )

    def _collection(self, seat: int) -> Iterator[Text | Padding]:
        fields, parts = self.fields, self.core.score_parts(self.data, seat)
        facts = [counted(sum(parts), "point"), counted(fields["stones"][seat], "stone")]
        sculptures = (fields["held"][seat][GARDEN] & self.variant.of_kind("sculpture")).bit_count()
        facts += [counted(sculptures, "sculpture")] * bool(sculptures) + ["the tea"] * bool(parts[4])
        if self.step == 0 and fields["waiting"] >> seat & 1:
            facts.append(f"pawn beside r{fields['pawn'][seat] + 1}")
        yield Text.assemble("\n", self._name(seat), "  ", ", ".join(facts))
        grid = Table.grid(padding=(0, 1, 0, 0))
        grid.add_column(style="dim", width=12)
        for label, line in self._holdings(seat):
            if line:
                grid.add_row(label, line)
        if grid.row_count:
            yield Padding(grid, (0, 0, 0, 2), expand=False)

    def _holdings(self, seat: int) -> Iterator[tuple[str, Text]]:
        core, held = self.core, self.fields["held"][seat]
        cards = {code: self.variant.card(code) for code in codes_in(held)}
        yield "flowers", listed(Text(c.face, style_of(c)) for c in cards.values() if c.kind == "flower")
        desires = (
            Text(f"{cards[code].face} ({core.desire_points(code - FIRST_DESIRE, held[GARDEN])})", "cyan")
            for code in codes_in([0, held[DESIRE]])
        )
        yield "desires", listed(desires)
        arrangements = (
            Text(f"{card.face} ({core.arrangement_match(code, held[GARDEN])} of 3)", "green")
            for code, card in cards.items()
            if card.kind == "arrangement"
        )
        yield "arrangements", listed(arrangements)
        progress = (
            f"claimed for {self.variant.cards.points.bounty[day - 1]}"
            if day
            else f"{core.bounty_match(bounty, held[GARDEN])} of 3"
            for bounty, day in zip(bounties_dealt(self.fields), self.fields["claimed"][seat], strict=False)
        )
        yield "bounties", Text(" | ".join(progress) if cards else "")
