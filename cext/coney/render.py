"""The table for a terminal."""

from collections.abc import Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from ..ruleset import seat_name
from .cards.phrases import STORES, TIMES, abilities_at, amount, short_ability_text, short_rules_text, times_of
from .cards.vocabulary import Card
from .core.state import CELLS, EMPTY, HUTCH, LAST_ROUND, Step
from .position import Player, Position
from .words import Narrator

STYLES = {"white": "bright_white", "black": "bright_blue", "brown": "orange4", "grey": "grey62"}
STYLES |= {"orange": "dark_orange", "other": "green", "red": "red", "wild": "magenta"}
KEY = "H hay, C carrot, P pellet, A any resource, D deck card, M deck or market card"


def _title(card: Card) -> Text:
    looks = f"{card.colour} {card.sex}".strip()
    return Text.assemble((card.id, "bold"), " ", (looks, STYLES[card.colour]), f" {card.vp}VP")


def _power(card: Card) -> Text:
    styles = {"now": "yellow", "growth": "green", "end": "cyan"}
    powers = Text("; ").join(
        Text.assemble((TIMES[when] + ":", styles[when]), " ", abilities_at(card, when, short_ability_text))
        for when in times_of(card)
    )
    return powers + Text(f" [{STORES[card.logo]}]" if card.logo else "")


class Board:
    def __init__(self, narrator: Narrator, position: Position, names: Sequence[str]) -> None:
        self.narrator, self.position, self.names = narrator, position, names
        self.game, self.deck, self.core = narrator.game, narrator.deck, narrator.core

    def whole(self, scores: Sequence[int]) -> RenderableType:
        parts: list[RenderableType] = [self.heading(), self.cards([("market", self.position.market)], True)]
        for index, points in enumerate(scores):
            parts += [Text(), *self.seat(index, points)]
        return Group(*parts, Text(), Text(KEY, "dim"), self.status())

    def heading(self) -> Text:
        game = self.game
        last = game["round"] == LAST_ROUND or any(seat["size"] == CELLS for seat in game["seats"])
        piles = f"   deck {game['deck_size']}   discards {game['discards']}"
        return Text.assemble((f"Round {game['round']}{', the last' * last}", "bold"), piles)

    def status(self) -> Text:
        if self.narrator.step == Step.OVER:
            return Text("The game is over.", "bold")
        who = "Next" if self.narrator.step >= Step.DEAL else f"{self.names[self.game['mover']]} to choose"
        return Text(f"{who}: {self.narrator.prompt()}", "bold")

    def cards(self, groups: Sequence[tuple[str, Sequence[str]]], header: bool = False) -> Table:
        table = Table(box=None, show_header=header, header_style="dim", padding=(0, 1, 0, 0), pad_edge=False)
        for title, width in (
            ("", 7),
            ("card", 16),
            ("cost", 4),
            ("neighbours", 17),
            ("ability", 25),
            ("trade", 5),
        ):
            table.add_column(title, width=width, overflow="fold")
        for label, ids in groups:
            for number, card in enumerate(self.deck.cards[self.deck.find(name)] for name in ids):
                first = Text("" if number else label, "dim")
                table.add_row(
                    first,
                    _title(card),
                    card.cost or "-",
                    short_rules_text(card),
                    _power(card),
                    card.trade or "-",
                )
        return table

    def seat(self, index: int, points: int) -> list[RenderableType]:
        seat, player = self.game["seats"][index], getattr(self.position, seat_name(index))
        moving = index == self.game["mover"] and self.narrator.step != Step.OVER
        known = [name for name in player.hand if name != "?"]
        stock = ", ".join(map(amount, seat["stock"], "HCP"))
        title = Text.assemble(
            (("> " if moving else "") + self.names[index], "bold reverse" if moving else "bold"),
            f"   {points} VP   {stock}   farm {seat['size']}/{CELLS}   hand {seat['hand_size']}",
        )
        groups = [("hand", known), ("reserve", player.reserve)]
        if moving and self.narrator.step == Step.CELL and self.game["chosen"] != HUTCH:
            groups.insert(0, ("placing", [self.deck.ids[self.game["chosen"]]]))
        farm = [self.farm(index, player)] if seat["size"] else []
        return [title, *farm, *[self.cards(groups)] * any(ids for _, ids in groups)]

    def farm(self, index: int, player: Player) -> Table:
        cells, coupons = self.game["seats"][index]["cells"], self.core.coupons(self.narrator.data, index)
        columns = range(len(player.row1))
        table = Table(box=box.SQUARE, show_lines=True, header_style="dim", border_style="dim", padding=0)
        table.add_column("", style="dim")
        for column in columns:
            table.add_column(f"c{column + 1}", width=24, overflow="fold")
        for row in range(sum(map(bool, (player.row1, player.row2, player.row3)))):
            places = [3 * row + column for column in columns]
            table.add_row(f"r{row + 1}", *(self.cell(cells[at], coupons[at], player) for at in places))
        return table

    def cell(self, index: int, coupon: int, player: Player) -> Text:
        if index in (EMPTY, HUTCH):
            return Text("hutch" * (index == HUTCH), "dim")
        card = self.deck.cards[index]
        title = _title(card) + Text(f" +{coupon}" if coupon else "", "cyan")
        stored = f"stored: {player.stored[card.id]}" if card.id in player.stored else ""
        rules = "; ".join(filter(None, [short_rules_text(card), card.trade and f"trade {card.trade}"]))
        return Text("\n").join(filter(None, [title, _power(card), Text(stored, "bold"), Text(rules, "dim")]))
