"""Reads what lies on the main board. A position of the set-up may still lack any of it."""

from ...checks import Field
from ...packing import padded
from ..cards.pieces import Pieces
from ..cards.vocabulary import COLOURS, GARDENS, ROOMS
from ..core.state import SET_YARDS
from ..position import Position
from ..words import SPACE_NAMES, garden_name
from ..words.events import SETUP_PROMPTS
from .lookup import Lookup

FLOORS = ("steward", "diplomat")
YARD_SIDES = ("blue", "gold", "blue", "gold")


def dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def side_words(name: str) -> str:
    return "the rival" if name == "rival" else name


class BoardReader(Lookup):
    def __init__(self, pieces: Pieces, position: Position) -> None:
        super().__init__(pieces)
        self.position = position

    def no_such_side(self, name: str) -> None:
        if name == "rival":
            self.refuse(name, "only a solo game has a rival")
        else:
            self.no_such_seat(int(name[1]) - 1, self.pieces.players)

    def room_card(self, room: int) -> int:
        field = Field(f"{ROOMS[room]}.card", f"the card in {SPACE_NAMES[room]}")
        return self.piece(field, self.position.rooms[room].card, self.pieces.cards, FLOORS[room >= 3])

    def room_tiles(self, room: int) -> list[int]:
        """The colours, or none after a mistake."""
        path, name, known = f"{ROOMS[room]}.tiles", SPACE_NAMES[room], len(self.causes)
        field, texts, size = (
            Field(path, f"a die tile in {name}"),
            self.position.rooms[room].tiles,
            3 - room // 3,
        )
        colours = [self.word(field.at(i), text, COLOURS) for i, text in enumerate(texts)]
        self.check(len(texts) == size, path, f"{name} needs {size} die tiles, and has {len(texts)}")
        if len(self.causes) == known:
            self.check(len(set(colours)) > 1, path, f"the die tiles in {name} must show at least two colours")
        return colours if len(self.causes) == known else []

    def daimyo(self) -> int:
        field = Field("daimyo", "the daimyo card")
        return self.piece(field, self.position.daimyo, self.pieces.daimyos, "daimyo")

    def well(self, is_whole: bool) -> list[int]:
        texts, field = self.position.well, Field("well", "a reward of the well")
        cause = f"the well needs the rewards of 2 tiles, and has {len(texts)}"
        self.check(2 * is_whole <= len(texts) <= 2, "well", cause)
        found = [
            self.piece(field.at(i), text, self.pieces.rewards, "reward") for i, text in enumerate(texts[:2])
        ]
        return padded(found, 2, 0)

    def yards(self, is_whole: bool) -> list[int]:
        texts = self.position.yards
        cause = f"the training yards need 4 tiles (blue, gold, blue, gold), and have {len(texts)}"
        if not self.check(4 * is_whole <= len(texts) <= 4, "yards", cause):
            return [0] * 4
        found = [
            self.piece(Field(f"yards.{i}", SETUP_PROMPTS[SET_YARDS + i]), text, self.pieces.faces, side)
            for i, (text, side) in enumerate(zip(texts, YARD_SIDES, strict=False))
        ]
        self.once([(f"yards.{i}", face) for i, face in enumerate(found)], self.pieces.faces)
        return padded(found, 4, 0)

    def gardens(self, is_whole: bool) -> list[int]:
        placed = []
        for garden, name in enumerate(GARDENS):
            field, kind = Field(name.replace("-", "."), garden_name(garden)), name.partition("-")[2]
            text = getattr(self.position.bridges[garden // 2], kind)
            number = self.piece(field, text, self.pieces.gardens, kind) if text or is_whole else 0
            placed.append((field.path, number))
        self.once(placed, self.pieces.gardens)
        return [number for _, number in placed]

    def bridge_dice(self, colour: int) -> list[int]:
        """From the left, and so sorted (WC-8). Beside a last die, 0 is the empty end."""
        row, most = self.position.bridges[colour].dice, self.pieces.sides + 1
        path, name = f"{COLOURS[colour]}.dice", f"the {COLOURS[colour]} bridge"
        field, has_empty_end = Field(path, f"a die on {name}"), len(row) == 2 and 0 in row
        shown = [
            self.number(field.at(i), die, 1, 6) if die or not has_empty_end else 0
            for i, die in enumerate(row)
        ]
        cause = f"{name} has {len(row)} dice, but the game has {most} of a colour"
        self.check(len(row) <= most, path, cause)
        cause = f"the last die on {name} lies on one of its ends: put an empty end (0) before or after it"
        self.check(len(row) != 1, path, cause)
        return shown if has_empty_end else sorted(shown[:most])

    def start_pair(self, index: int) -> tuple[str, str]:
        """The names of its resource card and its action card: "R1+A2", or "warrior: 2 food + 1 iron"."""
        text = self.position.offers[index]
        first, colon, rest = text.partition(":")
        if colon and first.strip().isalpha():
            return rest, first
        start, plus, action = text.rpartition("+")
        return (start, action) if plus else (text, "")

    def start_card(self, index: int, text: str) -> int:
        field = Field(f"offers.{index}", f"the resource card of start pair {index + 1}")
        return self.piece(field, text, self.pieces.starts, "start")

    def action_card(self, index: int, text: str) -> int:
        field = Field(f"offers.{index}", f"the action card of start pair {index + 1}")
        return self.piece(field, text, self.pieces.cards, "action")
