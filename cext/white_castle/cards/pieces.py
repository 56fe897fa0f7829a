"""Compiles a card file into the core's tables, and keeps the names of the numbered pieces."""

from collections import Counter
from collections.abc import Callable
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Any, NamedTuple, TypeVar

from ...checks import CardFaults
from ...errors import alternatives, quoted
from ...packing import bits, padded
from ..core.state import FOOD
from ..tokens import PICKS, TILE_PATTERNS
from . import Diplomat, Steward, blame, read_cards, require
from .vocabulary import COLOURS, GAINS, RIVAL_WORDS, SPACES, Effects, Op, gains_words, parse_gains, tidy

RIVAL_STARTS = {"easy": (0, 0), "medium": (3, 1), "hard": (8, 3)}  # WC-45: points, track space
SOLO_POSITIONS = ("left", "right", "middle")
NOTHING = [0] * len(GAINS)
T = TypeVar("T")


class Piece(NamedTuple):
    id: str
    kind: str
    printed: str  # its effects as the card file writes them
    text: str
    fields: Any  # its entry in the core's table
    dealt: bool = True  # whether a random set-up may hold it


NO_PIECE = Piece("", "", "", "", None)


class Pieces:
    """Each list is indexed by the core's numbers, which start at 1."""

    def __init__(self, faults: CardFaults, players: int, extras: bool) -> None:
        cards = self.source = read_cards(faults)
        self.players, self.sides, self.extras, self.faults = players, max(2, players), extras, faults
        self.effects = Effects()
        self.backs = dict.fromkeys(("steward", "diplomat", "action"), NOTHING)
        for kind in self.backs:
            with faults.at("lantern", kind, subject="lantern"):
                self.backs[kind] = self._side(kind, getattr(cards.lantern, kind))
        self.decrees = dict.fromkeys(cards.decrees, NOTHING)
        for name, card in cards.decrees.items():
            with faults.at("decrees", name, subject=f"card {name}"):
                self.decrees[name] = self._side("lantern", card.lantern)
        self.cards = [
            NO_PIECE,
            *self._each("stewards", lambda name: self._room_card(name, cards.stewards[name])),
            *self._each("diplomats", lambda name: self._room_card(name, cards.diplomats[name])),
            *self._each("start-actions", self._action_card),
        ]
        self.daimyos = [NO_PIECE, *self._each("daimyos", self._daimyo)]
        self.gardens = [NO_PIECE, *self._each("gardens", self._garden)]
        tiles = self._each("yard-tiles", lambda name: (self._face(name, "blue"), self._face(name, "gold")))
        self.faces = [NO_PIECE, *(face for tile in tiles for face in tile)]
        self.starts = [NO_PIECE, *self._each("start-resources", self._start)]
        self.solo = [NO_PIECE, *self._each("solo", self._solo_card)]
        self.rewards, self.rows = [NO_PIECE], []
        for i, text in enumerate(cards.die_tiles):
            with faults.at("die-tiles", i):
                self.rewards.append(self._reward(text))
        for colour in COLOURS:
            with faults.at("domain", colour, subject="domain"):
                self.rows.append(self._row(colour))
        faults.finish()
        self.rolls = list(combinations_with_replacement(range(1, 7), self.sides + 1))
        self._check_supply()
        self.outcomes: list[str] = []
        self.meanings: list[tuple[str, int]] = []  # of each outcome: its family, and its number there
        self.bases = self._number_outcomes()
        faults.finish()

    def _each(self, section: str, make: Callable[[str], T]) -> list[T]:
        """What each card of a section compiles to. A card with a fault is noted and left out."""
        made = []
        for name in getattr(self.source, section.replace("-", "_")):
            with self.faults.at(section, name, subject=f"card {name}"):
                made.append(make(name))
        return made

    def _effect(self, field: str, text: str) -> int:
        with blame(field):
            return self.effects.add(text)

    def _piece(self, name: str, kind: str, effects: list[int], fields: Any, dealt: bool = True) -> Piece:
        printed = " / ".join(self.effects.text(self.effects.ops[effect]) for effect in effects)
        return Piece(name, kind, printed, " / ".join(map(self.effects.words, effects)), fields, dealt)

    def _side(self, place: str, text: str) -> list[int]:
        with blame(place):
            gains = parse_gains(text)
            require(sum(gains) <= 3, "this side gives at most 3 in all")
        return gains

    def _room_card(self, name: str, card: Steward | Diplomat) -> Piece:
        dark = [tidy(box).startswith("[") and tidy(box).endswith("]") for box in card.boxes]
        boxes = [
            self._effect("boxes", tidy(box)[1:-1] if is_dark else box)
            for box, is_dark in zip(card.boxes, dark, strict=True)
        ]
        with blame("boxes"):
            require(sum(dark) == 1, "exactly one box is dark, written as [effect]")
            action = self.effects.group(self.effects.ops[boxes[dark.index(True)]]) - 10
            require(0 <= action < 3, "the dark box names courtier, gardener or warrior")
            plain = sum(self.effects.is_plain(self.effects.ops[box]) for box in boxes)
            require(plain == len(boxes) - 1, "a light box has neither a price nor an action")
        kind = "diplomat" if isinstance(card, Diplomat) else "steward"
        fields = {
            "boxes": padded(boxes, 3, 0),
            "rows": [boxes[0], boxes[card.black == "lower"], boxes[1]]
            if isinstance(card, Diplomat)
            else boxes,
            "light": bits(i for i, is_dark in enumerate(dark) if not is_dark),
            "action": action,
            "copies": 1,
            "lantern": self.backs[kind],
        }
        return self._piece(name, kind, boxes, fields, self.players > 2 or not card.diamond)

    def _action_card(self, name: str) -> Piece:
        card = self.source.start_actions[name]
        box = self._effect("box", card.box)
        fields = {"boxes": [box, 0, 0], "rows": [box] * 3, "light": 0, "action": 0, "copies": card.copies}
        return self._piece(name, "action", [box], fields | {"lantern": self.backs["action"]})

    def _daimyo(self, name: str) -> Piece:
        card = self.source.daimyos[name]
        places = [self._effect("places", place) for place in card.places]
        return self._piece(name, "daimyo", places, places, self.extras or not card.extra)

    def _garden(self, name: str) -> Piece:
        card = self.source.gardens[name]
        effect = self._effect("effect", card.effect)
        fields = {"food": card.food, "points": card.points, "effect": effect}
        piece = self._piece(name, card.kind, [effect], fields, self.extras or not card.extra)
        return piece._replace(text=f"{card.food} food, {card.points} pt: {piece.text}")

    def _face(self, name: str, side: str) -> Piece:
        tile = self.source.yard_tiles[name]
        effect = self._effect(side, getattr(tile, side))
        return self._piece(f"{name}-{side}", side, [effect], effect, self.extras or not tile.extra)

    def _start(self, name: str) -> Piece:
        card = self.source.start_resources[name]
        with blame("gain"):
            gain = parse_gains(card.gain)
        with blame("decree"):
            hint = alternatives(card.decree, self.decrees)
            require(card.decree in ("", *self.decrees), f"there is no decree {quoted(card.decree)}; {hint}")
        sides = self._side("lantern", card.lantern), self.decrees.get(card.decree, NOTHING)
        lantern = [own + decreed for own, decreed in zip(*sides, strict=True)]
        text = f"{gains_words(gain)}; lantern: {gains_words(lantern)}"
        return Piece(name, "start", tidy(card.gain), text, {"gain": gain, "lantern": lantern})

    def _solo_card(self, name: str) -> Piece:
        card = self.source.solo[name]
        with blame("actions"):
            for word in map(tidy, card.actions):
                if word not in RIVAL_WORDS:
                    require(
                        False, f"{quoted(word)} is no action of the rival; {alternatives(word, RIVAL_WORDS)}"
                    )
        fields = {
            "colour": COLOURS.index(card.colour),
            "position": SOLO_POSITIONS.index(card.position),
            "space": SPACES.index(card.space),
            "actions": [RIVAL_WORDS[tidy(word)]._asdict() for word in card.actions],
        }
        die = f"{card.position} {card.colour}"
        return Piece(name, "solo", f"{die} {card.space}", f"{die} die to {card.space}", fields)

    def _reward(self, text: str) -> Piece:
        gains = self._side("die-tiles", text)
        return Piece(f"well-{tidy(text)}", "reward", tidy(text), gains_words(gains), gains)

    def _row(self, colour: str) -> tuple[list[list[int]], int]:
        """The row's gains by figures gone, and how many must be gone for the lantern."""
        rewards = [tidy(reward) for reward in getattr(self.source.domain, colour)]
        totals, gains = [], NOTHING
        with blame(colour):
            require(rewards.count("lantern") <= 1, "a row has the lantern once at most")
            for reward in rewards:
                more = NOTHING if reward == "lantern" else parse_gains(reward)
                gains = [have + new for have, new in zip(gains, more, strict=True)]
                totals.append(gains)
        return totals, [*rewards, "lantern"].index("lantern")

    def _check_supply(self) -> None:
        actions = sum(card.fields["copies"] for card in self.cards if card.kind == "action")
        pairs = 1 if self.players == 1 else self.players + 1
        for section, found, least in [
            ("stewards", self.pool(self.cards, "steward").bit_count(), 3),
            ("diplomats", self.pool(self.cards, "diplomat").bit_count(), 2),
            ("daimyos", self.pool(self.daimyos, "daimyo").bit_count(), 1),
            ("gardens (plant)", self.pool(self.gardens, "plant").bit_count(), 3),
            ("gardens (stone)", self.pool(self.gardens, "stone").bit_count(), 3),
            ("yard-tiles", self.pool(self.faces, "blue").bit_count(), 4),
            ("start-resources", len(self.starts) - 1, pairs),
            ("start-actions", actions, pairs),
            ("solo", len(self.solo) - 1, 9),
        ]:
            with self.faults.at(section.split()[0], subject=section):
                require(found >= least, f"this game needs {least}, and {found} can be dealt")
        with self.faults.at("stewards", subject="stewards and diplomats"):
            named = {card.fields["action"] for card in self.cards[1:] if card.dealt and card.kind != "action"}
            require(len(named) > 1, "all dark boxes name one action, so the rooms could never be dealt")
        with self.faults.at("solo", subject="solo"):
            dice = {(card.colour, card.position) for card in self.source.solo.values()}
            require(
                len(dice) >= 7, "the cards must name at least 7 different dice, or the rival may find none"
            )

    def _number_outcomes(self) -> dict[str, int]:
        families = {
            "card": [piece.id for piece in self.cards[1:]],
            "daimyo": [piece.id for piece in self.daimyos[1:]],
            "tiles": ["-".join(COLOURS[colour] for colour in pattern) for pattern in TILE_PATTERNS],
            "well": [piece.id for piece in self.rewards[1:]],
            "garden": [piece.id for piece in self.gardens[1:]],
            "face": [piece.id for piece in self.faces[1:]],
            "roll": ["".join(map(str, roll)) for roll in self.rolls],
            "start": [piece.id for piece in self.starts[1:]],
            "solo": [piece.id for piece in self.solo[1:]],
            "rival": ["rival"],
        }
        bases = {}
        for family, names in families.items():
            first = int(family not in ("tiles", "roll", "rival"))
            bases["rival_acts" if family == "rival" else f"{family}_base"] = len(self.outcomes) - first
            self.outcomes += [f"*{name}" for name in names]
            self.meanings += [(family, first + i) for i in range(len(names))]
        token, uses = Counter(token.lower() for token in self.outcomes).most_common(1)[0]
        with self.faults.at(subject=quoted(token[1:])):
            require(uses == 1, "it is given twice, or is the name of another chance outcome")
        return bases

    def pool(self, pieces: list[Piece], kind: str, entered: bool = False) -> int:
        return bits(i for i, piece in enumerate(pieces) if piece.kind == kind and (piece.dealt or entered))

    def tables(self, rival: str) -> dict[str, Any]:
        """The struct `Tables` of state.pxd."""

        def table(pieces: list[Piece], length: int, none: Any) -> list[Any]:
            return padded([none, *(piece.fields for piece in pieces[1:])], length, none)

        def pools(pieces: list[Piece], *kinds: str) -> list[list[int]]:
            return [[self.pool(pieces, kind, entered) for kind in kinds] for entered in (False, True)]

        no_card = {
            "boxes": [0] * 3,
            "rows": [0] * 3,
            "light": 0,
            "action": 0,
            "copies": 0,
            "lantern": NOTHING,
        }
        ways = [
            factorial(len(roll)) // prod(map(factorial, map(roll.count, set(roll)))) for roll in self.rolls
        ]
        return self.bases | {
            "players": self.players,
            "sides": self.sides,
            "rival_points": RIVAL_STARTS[rival][0],
            "rival_space": RIVAL_STARTS[rival][1],
            "effects": padded([op._asdict() for op in self.effects.ops], 256, Op(FOOD)._asdict()),
            "groups": padded([self.effects.group(op) for op in self.effects.ops], 256, 0),
            "cards": table(self.cards, 64, no_card),
            "gardens": table(self.gardens, 32, {"food": 0, "points": 0, "effect": 0}),
            "starts": table(self.starts, 32, {"gain": NOTHING, "lantern": NOTHING}),
            "solo": table(self.solo, 10, self.solo[1].fields),
            "daimyos": table(self.daimyos, 32, [0] * 3),
            "faces": table(self.faces, 64, 0),
            "rewards": table(self.rewards, 6, NOTHING),
            "row_gains": [gains for gains, _ in self.rows],
            "row_lantern": [gone for _, gone in self.rows],
            "picks": [[pick.count(good) for good in range(3)] for pick in PICKS],
            "rolls": padded([padded(roll, 5, 0) for roll in self.rolls], 252, [0] * 5),
            "roll_weights": padded(ways, 252, 0),
            "roll_count": len(self.rolls),
            "floors": pools(self.cards, "steward", "diplomat")[0],
            "action_cards": self.pool(self.cards, "action"),
            "start_cards": self.pool(self.starts, "start"),
            "daimyo_pool": [pool[0] for pool in pools(self.daimyos, "daimyo")],
            "garden_pool": pools(self.gardens, "plant", "stone"),
            "face_pool": pools(self.faces, "blue", "gold"),
        }
