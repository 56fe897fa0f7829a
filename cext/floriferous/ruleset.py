from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from ..core import CHANCE
from ..ruleset import Ruleset, digest
from .ai.policy import read_weights
from .cards import ATTRIBUTES, parse_cards
from .core.core import FloriferousCore
from .core.state import FIRST_DESIRE, GARDEN, Phase
from .options import KEYS, Variant
from .parse import Reader
from .parse.consistency import Validator
from .parse.lookup import CardIndex
from .position import Position, codes_in, write_position
from .tokens import decision_tokens, outcome_tokens
from .words import Describer, rating

if TYPE_CHECKING:
    from rich.console import RenderableType


class Floriferous(Ruleset[Position]):
    name = "floriferous"
    title = "Floriferous"
    summary = "Stroll through a garden for three days, picking flowers to suit desires and bounties."
    keys = KEYS
    categories = ("bounties", "arrangements", "desires", "stones", "tea", "sculptures")
    phases = ("day 1", "day 2", "day 3")
    cards_file = Path(__file__).with_name("cards.toml")
    stand_in_data = "the stone cells with 3 or 4 players, and the stone and face-down cells with 7 columns"
    examples = (
        "players=2",
        "players=1",
        "players=3,stones=r1c2+r2c1+r4c5,sculpture-ties=pawn,tea-ties=none,win-ties=share",
        "players=4",
        "players=1,columns=7",
        "players=2,columns=7,five-bugs=7,sculpture-ties=split",
    )
    position_type = Position
    core: FloriferousCore

    def __init__(self, options: Mapping[str, str], cards: str) -> None:
        super().__init__(options, cards)
        printed = parse_cards(cards)
        self.variant = Variant(options, printed)
        self.core = FloriferousCore(self.variant.setup(), read_weights().get(self.variant.players))
        self.cards_digest = digest(printed)
        self.stand_in = self.variant.stand_in
        self._by_outcome = list(self.variant.cards)
        self.outcomes = outcome_tokens(printed)
        self.decisions = decision_tokens(printed)

    @cached_property
    def _card_index(self) -> CardIndex:
        return CardIndex(self.variant.cards)

    def _describer(self, data: bytes) -> Describer:
        return Describer(self.variant, self.core.unpack(data))

    def describe(self, data: bytes, move: int) -> str:
        describer = self._describer(data)
        if describer.fields["head"]["actor"] == CHANCE:
            return describer.outcome(self._by_outcome[move])
        return describer.decision(move)

    def prompt(self, data: bytes) -> str:
        return self._describer(data).prompt()

    def explain_illegal(self, data: bytes, move: int) -> str:
        describer = self._describer(data)
        if describer.fields["head"]["actor"] == CHANCE:
            return describer.refused_outcome(self._by_outcome[move])
        return describer.refusal(move)

    def render(self, data: bytes, names: Sequence[str]) -> "RenderableType":
        from .render import Renderer

        return Renderer(self.variant, self.core, data, names).draw()

    def to_position(self, data: bytes) -> Position:
        return write_position(self.variant, self.core.unpack(data))

    def from_position(self, position: Position) -> bytes:
        reader = Reader(self.variant, self._card_index, position)
        Validator(reader, self.core).run()
        reader.finish()
        return self.core.pack(reader.fields)

    def table_check(self) -> tuple[str, str] | None:
        if self.options["stones"]:
            return None
        cells = " ".join(f"r{row}c{column}" for row, column in self.variant.stones())
        return "stones", f"Each day, stones lie on {cells} (row from the top, column from the left)"

    def catalogue(self) -> dict[str, Any]:
        cards = {
            card.id: {key: value for key, value in asdict(card).items() if value}
            | (dict(zip(ATTRIBUTES, card.symbols, strict=False)) if card.kind == "flower" else {})
            | {"face": card.face, "text": card.text}
            for card in self.variant.cards
        }
        catalogue = {"cards": cards, "points": self.variant.cards.points, "symbols": ATTRIBUTES}
        variant = self.variant
        catalogue["garden"] = {"players": variant.players, "rows": variant.rows, "columns": variant.columns}
        catalogue["stones"] = [f"r{row}c{column}" for row, column in variant.stones()]
        plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(catalogue))
        return plain

    def phase(self, data: bytes) -> str:
        day: int = self.core.unpack(data)["day"]
        return self.phases[day]

    def score_items(self, data: bytes) -> Iterator[tuple[int, str, str, int]]:
        fields, cards = self.core.unpack(data), self.variant.cards
        for seat in range(self.variant.players):
            for index, day in zip(fields["bounties"], fields["claimed"][seat], strict=True):
                if day:  # FL-20
                    yield seat, "bounties", f"the {cards.bounties[index].text}", cards.points.bounty[day - 1]
            flowers = fields["held"][seat][GARDEN]
            for code in codes_in(fields["held"][seat]):
                card = self.variant.card(code)
                if code >= FIRST_DESIRE:
                    points = self.core.desire_points(code - FIRST_DESIRE, flowers)
                    yield seat, "desires", f"the {card.text.partition(' (')[0]}", points
                elif card.kind == "arrangement":  # FL-23
                    points = cards.points.arrangement[self.core.arrangement_match(code, flowers)]
                    yield seat, "arrangements", f"the {card.text}", points

    def verdict(self, data: bytes) -> str:
        if self.core.unpack(data)["phase"] != Phase.OVER:
            return ""
        scores = [sum(self.core.score_parts(data, seat)) for seat in range(self.variant.players)]
        if self.variant.solo:  # O-12: no rating is known for 7 columns
            return f"Rating: {rating(scores[0])}" if self.variant.columns == 5 else ""
        if scores.count(max(scores)) == 1:
            return ""
        return (
            "The tie goes to the higher pawn." if self.options["win-ties"] == "pawn" else "The win is shared."
        )


RULESET = Floriferous
