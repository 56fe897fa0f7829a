"""From a position to a state. Nothing that passes here may break the core, now or later in the game."""

from collections import Counter

from ...errors import KibitzError, quoted
from ...packing import Fields, bits, padded
from ..cards.pieces import NOTHING, Pieces
from ..cards.vocabulary import COLOURS, GARDENS, PLACES, ROOMS, SPACES, parse_gains, tidy
from ..core.state import Stage
from ..position import Position, Side, side_names
from .lookup import Reader
from .turn import read_progress

FLOORS = ("steward", "diplomat")
MOST_POINTS = 9999


class Entry(Reader):
    def __init__(self, pieces: Pieces, position: Position, start: Fields) -> None:
        super().__init__(pieces)
        self.position, self.state = position, start
        self.names = side_names(pieces.players)
        self.gone: list[int] = []  # cards named as out of play
        self.unnamed = [0, 0]  # stewards and diplomats that lie in a lantern area unnamed

    def read(self, stage: Stage) -> Fields:
        """The fields of a position after the set-up."""
        self.state["stage"] = stage
        self.state["round"] = self.number("round", self.position.round, 1, 3) - 1
        self._castle()
        self._grounds()
        self._dice()
        self._sides()
        self._decks()
        self._orders()
        read_progress(self, self.position, self.state)
        self.finish()
        return self.state

    def _castle(self) -> None:
        position, state, pieces = self.position, self.state, self.pieces
        tiles = []
        for i, (name, room) in enumerate(zip(ROOMS, position.rooms, strict=True)):
            if room.card or not any(tidy(step) == f"refill:{name}" for step in position.pending):
                state["rooms"][i] = self.piece(f"{name}.card", room.card, pieces.cards, FLOORS[i >= 3])
            size, known = 3 if i < 3 else 2, len(self.causes)
            colours = [self.word(f"{name}.tiles", tile, COLOURS) + 1 for tile in room.tiles]
            self.check(len(colours) == size, f"{name}.tiles needs {size} colours")
            if len(self.causes) == known:
                self.check(len(set(colours)) > 1, f"{name}.tiles must show at least two colours")
            tiles += colours if len(self.causes) == known else [0] * size
        for colour, count in Counter(tiles).items():
            self.check(
                count <= 5 or not colour, f"{count} die tiles are {COLOURS[colour - 1]}, but the game has 5"
            )
        state["tiles"] = tiles
        state["daimyo"] = self.piece("daimyo", position.daimyo, pieces.daimyos, "daimyo")
        state["places"] = self.some_of("daimyo-taken", position.daimyo_taken, PLACES)

    def _grounds(self) -> None:
        position, state, pieces = self.position, self.state, self.pieces
        if self.check(len(position.well) == 2, "well needs the rewards of its 2 tiles"):
            state["well"] = [self.piece("well", text, pieces.rewards, "reward") for text in position.well]
        if self.check(len(position.yards) == 4, "yards needs 4 tiles: blue, gold, blue, gold"):
            state["yards"] = [
                self.piece(f"yard tile {i + 1} ({side})", text, pieces.faces, side)
                for i, (text, side) in enumerate(zip(position.yards, ("blue", "gold") * 2, strict=True))
            ]
        state["gardens"] = [
            self.piece(f"{colour}.{kind}", getattr(bridge, kind), pieces.gardens, kind)
            for colour, bridge in zip(COLOURS, position.bridges, strict=True)
            for kind in ("plant", "stone")
        ]
        self.once(state["yards"], pieces.faces)
        self.once(state["gardens"], pieces.gardens)

    def _dice(self) -> None:
        position, most = self.position, self.pieces.sides + 1
        for i, (colour, bridge) in enumerate(zip(COLOURS, position.bridges, strict=True)):
            row = bridge.dice
            dice = [die for die in row if die or len(row) != 2]
            place = f"{colour}.dice"
            self.check(all(1 <= die <= 6 for die in dice), f"{place} must show 1 to 6")
            self.check(dice == sorted(dice), f"{place} must ascend from the left")
            self.check(
                len(row) != 1, f"{place} must say which end the last die is on, as in [4, 0] or [0, 4]"
            )
            if self.check(len(row) <= most, f"{place} has {len(row)} dice, but the game has {most}") and row:
                middle = row[1:-1]
                ends = [row[0], row[-1] if len(row) > 1 else 0]
                self.state["bridges"][i] = {
                    "ends": ends,
                    "middle": padded(middle, 3, 0),
                    "between": len(middle),
                }
        capacity = 1 if self.pieces.players < 3 else 2
        for i, dice in enumerate(
            [*(room.dice for room in position.rooms), position.o_left, position.o_right]
        ):
            if self.check(len(dice) <= capacity, f"{SPACES[i]} has {len(dice)} dice, but holds {capacity}"):
                self.state["dice"][i] = padded(
                    [self.number(f"a die on {SPACES[i]}", die, 1, 6) for die in dice], 2, 0
                )

    def _sides(self) -> None:
        for name in ("p1", "p2", "p3", "p4", "rival"):
            side = getattr(self.position, name)
            if name not in self.names:
                self.check(side is None, f"there is no {name} in a game with players={self.pieces.players}")
            elif self.check(side is not None, f"{name} is missing"):
                self._side(name, side, self.state["players"][self.names.index(name)])

    def _side(self, name: str, side: Side, player: Fields) -> None:
        player["purse"] = {
            "goods": [
                self.number(f"{name}.{good}", getattr(side, good), 0, 7) for good in ("food", "iron", "pearl")
            ],
            "seals": self.number(f"{name}.seals", side.seals, 0, 5),
            "coins": self.number(f"{name}.coins", side.coins, 0, MOST_POINTS),
        }
        player["points"] = self.number(f"{name}.points", side.points, 0, MOST_POINTS)
        player["space"] = self.number(f"{name}.track", side.track, 0, 20)
        player["courtiers"] = self.numbers(f"{name}.courtiers", side.courtiers, 4, 5)
        player["warriors"] = self.numbers(f"{name}.warriors", side.warriors, 3, 5)
        laid = {
            self.pieces.gardens[card].id.lower(): GARDENS[i] for i, card in enumerate(self.state["gardens"])
        }
        gardens = [laid.get(text.strip().lower(), text) for text in side.gardeners]
        player["gardens"] = self.some_of(f"{name}.gardeners", gardens, GARDENS)
        placed = sum(player["courtiers"]), player["gardens"].bit_count(), sum(player["warriors"])
        for row, figures in enumerate(("courtiers", "gardeners", "warriors")):
            self.check(placed[row] <= 5, f"{name} has {placed[row]} {figures}, but a player has 5")
            player["home"][row] = max(0, 5 - placed[row])
        if name == "rival":
            owns = side.seals, side.food, side.iron, side.pearl, side.card, side.lantern, side.dice
            self.check(not any(owns), "the rival has no seals, resources, domain or lantern")
            return
        player["rows"] = self.some_of(f"{name}.dice", side.dice, COLOURS)
        if side.card or self.state["stage"] != Stage.DRAFTING:
            player["card"] = self.piece(f"{name}.card", side.card, self.pieces.cards, *FLOORS, "action")
        player["lantern"] = self._lantern(name, side, player)

    def _lantern(self, name: str, side: Side, player: Fields) -> list[int]:
        pieces = self.pieces
        by_id = {key.lower(): gains for key, gains in pieces.decrees.items()}
        by_id |= {
            key.lower(): parse_gains(card.lantern) for key, card in pieces.source.start_resources.items()
        }
        by_id |= {card.id.lower(): card.fields["lantern"] for card in pieces.cards[1:]}
        castle = [card.id.lower() for card in pieces.cards if card.kind in FLOORS]
        named, unnamed = [NOTHING], [NOTHING]
        for text in (text.strip().lower() for text in side.lantern):
            if text in castle:
                self.gone.append(self.piece(f"{name}.lantern", text, pieces.cards, *FLOORS))
            try:
                (named if text in by_id else unnamed).append(by_id.get(text) or parse_gains(text, 40))
            except KibitzError as error:
                self.causes.append(f"{name}.lantern cannot hold {quoted(text)}: {error}")
        total = [sum(amounts) for amounts in zip(*named, *unnamed, strict=True)]
        _, first, second, third = player["courtiers"]
        climbs = first + 2 * second + 2 * third
        most = max(sum(start.fields["lantern"]) for start in pieces.starts[1:]) if side.card else 0
        most += climbs * max(map(sum, pieces.backs.values()))
        self.check(
            sum(total) <= most, f"{name}.lantern gives {sum(total)}, but its courtiers can have earned {most}"
        )
        # Without a climb, a side that looks like a steward's or a diplomat's is a decree.
        for floor, kind in enumerate(FLOORS):
            alike = min(
                sum(gains[i] for gains in unnamed) // n for i, n in enumerate(pieces.backs[kind]) if n
            )
            self.unnamed[floor] += min(alike, max(0, climbs - 1))
        return total

    def _decks(self) -> None:
        position, state, pieces = self.position, self.state, self.pieces
        listed = [self.piece("gone", text, pieces.cards, *FLOORS) for text in position.gone]
        only_listed = [card for card in listed if card not in self.gone]
        seen = [*state["rooms"], *(player["card"] for player in state["players"]), *self.gone, *only_listed]
        self.once(seen, pieces.cards)
        state["unseen"] &= ~bits(seen)
        for floor, (kind, given) in enumerate(
            zip(FLOORS, (position.steward_deck, position.diplomat_deck), strict=True)
        ):
            unseen = (state["unseen"] & pieces.pool(pieces.cards, kind)).bit_count()
            forgotten = max(
                0, self.unnamed[floor] - sum(pieces.cards[card].kind == kind for card in only_listed)
            )
            size = max(0, unseen - forgotten) if given is None else given
            state["decks"][floor] = self.number(f"{kind}-deck", size, 0, unseen)

    def _orders(self) -> None:
        state, sides = self.state, self.pieces.sides
        unchanged = state["round"] == 0 and state["stage"] < Stage.GARDENING
        self.check(self.position.order or unchanged, "order is missing")
        order = self._order("order", self.position.order, state["order"][:sides])
        by_track = sorted(order, key=lambda side: -state["players"][side]["space"])
        ranks = self._order("track-order", self.position.track_order, by_track)
        spaces = [state["players"][side]["space"] for side in ranks]
        self.check(spaces == sorted(spaces, reverse=True), "track-order must start with the furthest marker")
        state["order"], state["ranks"] = padded(order, 4, 0), padded(ranks, 4, 0)

    def _order(self, place: str, names: list[str], default: list[int]) -> list[int]:
        order = self.distinct(place, names, self.names)
        self.check(len(order) in (0, len(default)), f"{place} must name each of {', '.join(self.names)}")
        return order if sorted(order) == sorted(default) else default
