"""From a position to a state. Nothing that passes here may break the core, now or later in the game."""

from collections import Counter

from ...checks import Field
from ...errors import alternatives, quoted
from ...packing import Fields, bits, padded
from ..cards.pieces import Pieces
from ..cards.vocabulary import COLOURS, GARDENS, ROOMS, SPACES
from ..core.state import LAST_SPACE, MAX_GOODS, MAX_SEALS, Kind, Stage
from ..position import STAGES, Position, Side, side_names
from ..words import SPACE_NAMES
from .board import FLOORS, BoardReader, dice, side_words
from .lantern import Lanterns
from .turn import read_pending, read_progress

MOST_POINTS = 9999
STAGE_WORDS = STAGES | {"set-up": Stage.SETUP, "start draft": Stage.DRAFTING, "garden step": Stage.GARDENING}


class Reader(BoardReader):
    def __init__(self, pieces: Pieces, position: Position, start: Fields) -> None:
        super().__init__(pieces, position)
        self.state, self.names, self.lanterns = start, side_names(pieces.players), Lanterns(self)

    def stage(self) -> Stage:
        text = self.position.stage
        stage = STAGE_WORDS.get(" ".join(text.lower().split()))
        cause = f"the stage of the game cannot be {quoted(text)}; {alternatives(text, STAGES)}"
        self.check(stage is not None, "stage", cause)
        return Stage.TURNS if stage is None else stage

    def read(self, stage: Stage) -> Fields:
        """The fields of a position after the set-up."""
        state, pending = self.state, read_pending(self)
        state["stage"] = stage
        state["round"] = self.number(Field("round", "the round"), self.position.round, 1, 3) - 1
        self._castle(refilled=[op.arg for op in pending if op.kind == Kind.REFILL])
        state["well"], state["yards"] = self.well(is_whole=True), self.yards(is_whole=True)
        state["gardens"] = self.gardens(is_whole=True)
        self._dice()
        self._sides()
        self._decks()
        self._orders()
        read_progress(self, state, pending)
        self.finish()
        return state

    def _castle(self, refilled: list[int]) -> None:
        state, tiles = self.state, []
        for i, room in enumerate(self.position.rooms):
            if room.card or i not in refilled:
                state["rooms"][i] = self.room_card(i)
            tiles += [colour + 1 for colour in self.room_tiles(i)] or [0] * (3 - i // 3)
        for colour, count in Counter(filter(None, tiles)).items():
            self.check(count <= 5, "", f"{count} die tiles are {COLOURS[colour - 1]}, but the game has 5")
        state["tiles"], state["daimyo"] = tiles, self.daimyo()

    def _dice(self) -> None:
        position, state = self.position, self.state
        for colour in range(len(COLOURS)):
            if row := self.bridge_dice(colour):
                ends, middle = [row[0], row[-1] if len(row) > 1 else 0], row[1:-1]
                state["bridges"][colour] = {
                    "ends": ends,
                    "middle": padded(middle, 3, 0),
                    "between": len(middle),
                }
        capacity = 1 if self.pieces.players < 3 else 2
        for i, lying in enumerate(
            [*(room.dice for room in position.rooms), position.o_left, position.o_right]
        ):
            field = Field(SPACES[i] + ".dice" * (i < len(ROOMS)), f"a die on {SPACE_NAMES[i]}")
            cause = f"{SPACE_NAMES[i]} has {dice(len(lying))}, but holds {capacity}"
            if self.check(len(lying) <= capacity, field.path, cause):
                state["dice"][i] = padded([self.number(field, die, 1, 6) for die in lying], 2, 0)

    def _sides(self) -> None:
        for name in ("p1", "p2", "p3", "p4", "rival"):
            side = getattr(self.position, name)
            if name not in self.names:
                if side is not None:
                    self.no_such_side(name)
            elif self.check(side is not None, name, f"nothing is entered for {side_words(name)}"):
                player = self.state["players"][self.names.index(name)]
                self._holdings(name, side, player)
                self._figures(name, side, player)
                self._domain(name, side, player)

    def _holdings(self, name: str, side: Side, player: Fields) -> None:
        def count(key: str, most: int, words: str = "") -> int:
            field = Field(f"{name}.{key}", f"{side_words(name)}'s {words or key}")
            return self.number(field, getattr(side, key), 0, most)

        goods = [count(good, MAX_GOODS) for good in ("food", "iron", "pearl")]
        player["purse"] = {
            "goods": goods,
            "seals": count("seals", MAX_SEALS),
            "coins": count("coins", MOST_POINTS),
        }
        player["points"] = count("points", MOST_POINTS)
        player["space"] = count("track", LAST_SPACE, "space on the passage of time")

    def _figures(self, name: str, side: Side, player: Fields) -> None:
        who = side_words(name)
        courtiers, warriors = (
            Field(f"{name}.{kind}", f"{who}'s {kind}") for kind in ("courtiers", "warriors")
        )
        player["courtiers"] = self.counts(courtiers, side.courtiers, "the gate and each of the 3 floors", 4)
        player["warriors"] = self.counts(warriors, side.warriors, "each of the 3 training yards", 3)
        laid = zip(self.state["gardens"], GARDENS, strict=True)
        by_id = {self.pieces.gardens[card].id.lower(): garden for card, garden in laid if card}
        gardens = [by_id.get(text.strip().lower(), text) for text in side.gardeners]
        field = Field(f"{name}.gardeners", f"the garden of a gardener of {who}")
        player["gardens"] = self.some_of(field, gardens, GARDENS)
        placed = sum(player["courtiers"]), player["gardens"].bit_count(), sum(player["warriors"])
        for row, figures in enumerate(("courtiers", "gardeners", "warriors")):
            most = 0 if self.state["stage"] == Stage.DRAFTING else 5
            limit = "a player has 5" if most else "none is placed before the start draft is over"
            self.check(
                placed[row] <= most, f"{name}.{figures}", f"{who} has {placed[row]} {figures}, but {limit}"
            )
            player["home"][row] = max(0, 5 - placed[row])

    def _domain(self, name: str, side: Side, player: Fields) -> None:
        if name == "rival":
            for key in ("seals", "food", "iron", "pearl", "card", "lantern", "dice"):
                cause = "the rival has no seals, resources, domain or lantern"
                self.check(not getattr(side, key), f"rival.{key}", cause)
            return
        player["rows"] = self.some_of(Field(f"{name}.dice", f"a die on {name}'s domain"), side.dice, COLOURS)
        if side.card or self.state["stage"] != Stage.DRAFTING:
            field = Field(f"{name}.card", f"the card on {name}'s domain")
            player["card"] = self.piece(field, side.card, self.pieces.cards, *FLOORS, "action")
        else:
            owns = side.points, side.coins, side.seals, side.food, side.iron, side.pearl, side.track
            self.check(not any(owns), name, f"{name} has nothing before taking a pair of start cards")
        player["lantern"] = self.lanterns.read(name, side, player["courtiers"])

    def _decks(self) -> None:
        position, state, pieces = self.position, self.state, self.pieces
        field, replaced = Field("gone", "a card that has left the game"), self.lanterns.cards
        listed = [
            (f"gone.{i}", self.piece(field.at(i), text, pieces.cards, *FLOORS))
            for i, text in enumerate(position.gone)
        ]
        only_listed = [(path, card) for path, card in listed if card not in dict(replaced).values()]
        seen = [
            *((f"{name}.card", card) for name, card in zip(ROOMS, state["rooms"], strict=True)),
            *(
                (f"{name}.card", player["card"])
                for name, player in zip(self.names, state["players"], strict=False)
            ),
            *replaced,
            *only_listed,
        ]
        self.once(seen, pieces.cards)
        self.once(self.lanterns.starts, pieces.starts)
        state["unseen"] &= ~bits(card for _, card in seen)
        sizes = position.steward_deck, position.diplomat_deck
        for floor, (kind, given) in enumerate(zip(FLOORS, sizes, strict=True)):
            unseen = (state["unseen"] & pieces.pool(pieces.cards, kind)).bit_count()
            named = sum(pieces.cards[card].kind == kind for _, card in only_listed)
            forgotten = max(0, self.lanterns.unnamed[floor] - named)
            size = max(0, unseen - forgotten) if given is None else given
            field = Field(f"{kind}-deck", f"the number of cards in the {kind} deck")
            state["decks"][floor] = self.number(field, size, 0, unseen)

    def _orders(self) -> None:
        position, state, sides = self.position, self.state, self.pieces.sides
        unchanged = state["round"] == 0 and state["stage"] < Stage.GARDENING
        self.check(position.order or unchanged, "order", "the turn order is missing")
        order = self._order(Field("order", "the turn order"), position.order, state["order"][:sides])
        by_track = sorted(order, key=lambda side: -state["players"][side]["space"])
        markers = Field("track-order", "the order of the markers on the passage of time")
        ranks = self._order(markers, position.track_order, by_track)
        spaces = [state["players"][side]["space"] for side in ranks]
        cause = f"{markers.words} must start with the furthest"
        self.check(spaces == sorted(spaces, reverse=True), markers.path, cause)
        state["order"], state["ranks"] = padded(order, 4, 0), padded(ranks, 4, 0)

    def _order(self, field: Field, names: list[str], default: list[int]) -> list[int]:
        order = self.distinct(field, names, self.names)
        cause = f"{field.words} must name each of {', '.join(self.names)}"
        self.check(len(order) in (0, len(default)), field.path, cause)
        return order if sorted(order) == sorted(default) else default
