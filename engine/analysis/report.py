"""What a review finds. docs/python.md explains the fields."""

from dataclasses import dataclass
from typing import Any

from ...cext.ruleset import seat_name
from ...cext.state import View
from ..formats.record import Record
from .grades import BEST, GRADES, THRESHOLDS
from .hints import as_json
from .luck import Swing
from .move_log import Reply
from .reasons import Reason

MOST_FINDINGS = 8  # that a summary shows


@dataclass(frozen=True)
class Decision:
    index: int  # of its token in the record
    turn: int  # which of the seat's turns in the record it is in, from 1
    seat: int
    phase: str
    move: str
    text: str
    best: str
    best_turn: tuple[str, ...]  # the best way to play the rest of the turn, up to the first reveal
    best_text: str
    forced: bool = False  # there was no choice; such a decision is not searched
    grade: str = BEST
    loss: float = 0  # win chance, or points where there is no opponent
    margin: float = 0  # of the loss
    points_lost: float = 0
    by_points: bool = False  # the points decide the grade
    cost: float = 0  # what decides the grade, as a win chance
    loss_text: str = ""
    win: float | None = None  # the mover's prospects after the move
    points: float | None = None
    # Only a finding has these.
    reasons: tuple[Reason, ...] = ()
    reason: str = ""
    reply: Reply | None = None
    fen: str = ""  # what the player saw before the move

    @property
    def is_finding(self) -> bool:
        return self.grade in GRADES[2:]


@dataclass(frozen=True)
class Summary:
    seat: int
    name: str
    decisions: int  # those with a choice that were graded
    grades: dict[str, int]
    accuracy: float | None  # from 0 to 100; None without a graded decision
    loss: float  # the sum over its decisions
    cost_by_phase: dict[str, float]
    luck: float  # the sum over the chance events
    score: int | None  # None unless the game is over


@dataclass(frozen=True)
class Review:
    record: Record
    decisions: list[Decision]
    swings: list[Swing]
    graph: list[list[tuple[int, float]]]  # for each seat, its prospects after so many tokens
    players: list[Summary]
    in_points: bool  # there is no opponent, so every figure is in points
    unseen: int  # decisions that could not be graded, since the record masks their player's cards
    remark: str

    def findings(self) -> list[Decision]:
        """The decisions that were doubtful or worse: the worst grade first, and then the costliest."""
        found = (each for each in self.decisions if each.is_finding)
        return sorted(found, key=lambda each: (-GRADES.index(each.grade), each.by_points, -each.cost))

    def view(self, decision: Decision) -> View:
        """What the player saw before the decision."""
        return self.record.until(decision.index).replay().view(decision.seat)

    def choices(self) -> list[Decision]:
        return [each for each in self.decisions if not each.forced]

    def all_clear(self) -> str:
        """What stands in for the findings, if there are none."""
        return "No decision was worse than good." if self.decisions else "There is no decision to grade."

    def cells(self, player: Summary) -> list[str]:
        """The score, the accuracy, the count of each grade, the loss and the luck."""
        graded = [f"{player.accuracy or 0:.0f}", *map(str, player.grades.values()), self.amount(player.loss)]
        score = "" if player.score is None else str(player.score)
        return [score, *(graded if player.decisions else ["-"] * len(graded)), self.amount(player.luck, "+")]

    def luckiest(self, most: int = 3) -> list[Swing]:
        """The chance events that mattered most."""
        notable = (swing for swing in self.swings if swing.size >= (1 if self.in_points else THRESHOLDS[1]))
        return sorted(notable, key=lambda swing: -swing.size)[:most]

    def amount(self, value: float, sign: str = "") -> str:
        """A loss or a stroke of luck, with its unit."""
        return f"{value:{sign}.1f} pts" if self.in_points else f"{value:{sign}.1%}"

    def legend(self) -> str:
        measure = "expected points" if self.in_points else "win chance"
        parts = [f"Lost is the {measure} given up by decisions, and luck what chance added."]
        if not self.in_points and any(each.by_points for each in self.findings()):
            parts.append("Where the game was as good as decided, a loss is in points.")
        if self.unseen:
            parts.append(f"{self.unseen} decisions were not graded: the record masks their player's cards.")
        return " ".join(parts)

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.record.ruleset.spec,
            "unit": "points" if self.in_points else "win",
            "decisions": [{"actor": seat_name(each.seat), **as_json(each)} for each in self.decisions],
            "findings": [each.index for each in self.findings()],
            "luck": [as_json(swing) for swing in self.swings],
            "players": [{"actor": seat_name(each.seat), **as_json(each)} for each in self.players],
            "graph": [[[*point] for point in line] for line in self.graph],
            "unseen": self.unseen,
            "legend": self.legend(),
            "remark": self.remark,
        }
