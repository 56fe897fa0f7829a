from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..checks import CardFaults
from ..core import CHANCE
from ..errors import KibitzError
from ..packing import members
from ..ruleset import Ruleset, digest
from ..spec import Key
from ..state import State
from .cards.catalogue import build_catalogue
from .cards.pieces import RIVAL_STARTS, Pieces
from .core.core import CastleCore
from .core.state import Stage
from .parse import Reader
from .parse.setup import deal_again
from .position import Position, side_names, write_position
from .tokens import DECISIONS
from .words import Board, decision_prompt, decision_words, garden_name
from .words.events import event_prompt, event_words, rival_words
from .words.refusals import decision_refusal, event_refusal

if TYPE_CHECKING:
    from rich.console import RenderableType

STAND_IN = (
    "The solo rival's deck is a stand-in, not the printed one; in the terminal, cards=FILE replaces it."
)


class WhiteCastle(Ruleset[Position]):
    name = "white-castle"
    title = "The White Castle"
    summary = "Place nine dice to send courtiers, gardeners and warriors to Himeji castle."
    keys = (
        Key("players", "2", range(1, 5), "the number of players; one plays against the rival"),
        Key("rival", "easy", tuple(RIVAL_STARTS), "the level of the solo rival"),
        Key("extras", "off", ("off", "on"), "also deal the four extra pieces that some copies hold"),
    )
    categories = ("in play", "coins and seals", "resources", "time", "courtiers", "warriors", "gardeners")
    phases = ("round 1", "round 2", "round 3")
    features_version = 2
    cards_file = Path(__file__).with_name("cards.toml")
    stand_in_data = "the solo rival's deck"
    examples = ("players=2", "players=1", "players=1,rival=hard", "players=3,extras=on", "players=4")
    position_type = Position
    core: CastleCore
    decisions = DECISIONS

    def __init__(self, options: Mapping[str, str], cards: str) -> None:
        super().__init__(options, cards)
        players = int(options["players"])
        if players > 1 and options["rival"] != "easy":
            raise KibitzError("the key rival is for the solo game: add players=1")
        self.pieces = Pieces(CardFaults(cards), players, options["extras"] == "on")
        self.core = CastleCore(self.pieces.tables(options["rival"]))
        self.outcomes = self.pieces.outcomes
        self.cards_digest = digest(self.pieces.source)
        self.stand_in = STAND_IN if players == 1 and self.pieces.source.solo_is_stand_in else ""

    def _board(self, data: bytes) -> Board:
        return Board(self.pieces, self.core.unpack(data))

    def describe(self, data: bytes, move: int) -> str:
        board = self._board(data)
        if board.state["head"]["actor"] != CHANCE:
            return decision_words(board, move)
        family, number = self.pieces.meanings[move]
        if family == "rival":
            return rival_words(board, self.core.after_rival(data))
        return event_words(board, family, number)

    def prompt(self, data: bytes) -> str:
        board = self._board(data)
        if board.stage == Stage.OVER:
            return "the game is over"
        return event_prompt(board) if board.state["head"]["actor"] == CHANCE else decision_prompt(board)

    def explain_illegal(self, data: bytes, move: int) -> str:
        board = self._board(data)
        if board.state["head"]["actor"] == CHANCE:
            return event_refusal(board, *self.pieces.meanings[move])
        return decision_refusal(board, move)

    def _totals(self, data: bytes) -> list[int]:
        return [sum(side.values()) for side in State(self, data).score_sheet()]

    def render(self, data: bytes, names: Sequence[str]) -> "RenderableType":
        from .render import Renderer

        return Renderer(self._board(data), names, self._totals(data)).draw()

    def catalogue(self) -> dict[str, Any]:
        return build_catalogue(self.pieces)

    def phase(self, data: bytes) -> str:
        index: int = self.core.unpack(data)["round"]
        return self.phases[index]

    def score_items(self, data: bytes) -> Iterator[tuple[int, str, str, int]]:
        board = self._board(data)
        for side, player in enumerate(board.state["players"][: self.core.sides]):
            yield side, "in play", "points scored in play", player["points"]
            for garden in members(player["gardens"]):
                yield side, "gardeners", garden_name(garden), board.garden(garden)["points"]

    def verdict(self, data: bytes) -> str:
        totals, remarks = self._totals(data), []
        leaders = [
            side for side in self.core.unpack(data)["order"][: len(totals)] if totals[side] == max(totals)
        ]
        winner = side_names(self.core.players)[leaders[0]].replace("rival", "The rival")
        if len(leaders) > 1:
            remarks.append(f"{winner} wins the tie by being earlier in the final turn order.")
        return " ".join([*remarks, self.stand_in]).strip()

    def to_position(self, data: bytes) -> Position:
        return write_position(self.pieces, self.core.unpack(data))

    def from_position(self, position: Position) -> bytes:
        reader = Reader(self.pieces, position, self.core.unpack(self.core.start()))
        stage = reader.stage()
        return deal_again(self, reader) if stage == Stage.SETUP else self.core.pack(reader.read(stage))


RULESET = WhiteCastle
