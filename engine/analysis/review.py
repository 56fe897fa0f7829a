"""Grades the decisions of a game, and keeps luck apart from skill. docs/hints.md gives the method."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, replace
from threading import Event
from typing import Any, NamedTuple

from ...bots.analysis import Candidate, Limits
from ...bots.base import Bot, Request
from ...cext.errors import KibitzError
from ...cext.ruleset import seat_name
from ..formats.record import Record, Step
from .hints import adviser, noise, unit, worth
from .luck import Estimate, Swing, swings
from .move_log import in_words, turns

GRADES = ("best", "good", "doubtful", "mistake", "blunder")
THRESHOLDS = (0.005, 0.03, 0.07, 0.15)  # the losses of win chance at which each worse grade starts
MOST_FINDINGS = 8  # that a summary shows
SECONDS = 30  # for the searches of a whole review, by default
MAX_MOVETIME = 700  # ms for one search, by default, so that a short record is reviewed sooner


@dataclass(frozen=True)
class Decision:
    index: int  # of its token in the record
    turn: int  # which of the seat's turns in the record it is in, from 1
    seat: int
    move: str
    text: str
    best: str
    best_turn: tuple[str, ...]  # the best way to play the rest of the turn, up to the first reveal
    best_text: str
    loss: float  # win chance, or points where there is no opponent
    grade: str
    win: float | None  # the mover's prospects after the move
    points: float | None
    forced: bool = False  # there was no choice; such a decision is not searched


@dataclass(frozen=True)
class Summary:
    seat: int
    name: str
    decisions: int  # those with a choice
    grades: dict[str, int]
    loss: float  # the sum over its decisions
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
        """The decisions that were doubtful or worse, the costliest first."""
        return sorted((each for each in self.decisions if each.grade in GRADES[2:]), key=lambda x: -x.loss)

    def choices(self) -> list[Decision]:
        return [each for each in self.decisions if not each.forced]

    def all_clear(self) -> str:
        """What stands in for the findings, if there are none."""
        return "No decision was worse than good." if self.decisions else "There is no decision to grade."

    def cells(self, player: Summary) -> list[str]:
        """The score, the count of each grade, the loss and the luck."""
        score, counts = "" if player.score is None else str(player.score), map(str, player.grades.values())
        return [score, *counts, self.amount(player.loss), self.amount(player.luck, "+")]

    def luckiest(self, most: int = 3) -> list[Swing]:
        """The chance events that mattered most."""
        notable = (swing for swing in self.swings if swing.size >= (1 if self.in_points else THRESHOLDS[1]))
        return sorted(notable, key=lambda swing: -swing.size)[:most]

    def amount(self, value: float, sign: str = "") -> str:
        """A loss or a stroke of luck, with its unit."""
        return f"{value:{sign}.1f} pts" if self.in_points else f"{value:{sign}.1%}"

    def legend(self) -> str:
        measure = "expected points" if self.in_points else "win chance"
        masked = f" {self.unseen} decisions were not graded: the record masks their player's cards."
        return f"Lost is the {measure} given up by decisions, and luck what chance added." + masked * bool(
            self.unseen
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.record.ruleset.spec,
            "unit": "points" if self.in_points else "win",
            "decisions": [{"actor": seat_name(each.seat), **asdict(each)} for each in self.decisions],
            "findings": [each.index for each in self.findings()],
            "luck": [asdict(swing) for swing in self.swings],
            "players": [{"actor": seat_name(each.seat), **asdict(each)} for each in self.players],
            "graph": self.graph,
            "unseen": self.unseen,
            "remark": self.remark,
        }


class Judged(NamedTuple):
    best: Candidate
    played: Candidate

    @property
    def loss(self) -> float:
        return max(0.0, worth(self.best) - worth(self.played))

    @property
    def grade(self) -> str:
        rank = sum(self.loss * unit(self.best) >= threshold for threshold in THRESHOLDS)
        return GRADES[min(rank, 1) if self.loss < noise(self.best, self.played) else rank]


def review(
    record: Record,
    bot: Bot | None = None,
    *,
    nodes: int | None = None,
    seconds: float | None = None,
    progress: Callable[[int, int], None] | None = None,
    stop: Event | None = None,
) -> Review:
    """Searches every decision from its player's view. `progress` is told how many are done, of how many."""
    bot, stop = bot or adviser(), stop or Event()
    steps = list(record.steps())
    open_steps = [(index, step) for index, step in enumerate(steps) if _is_open(step)]
    choices = [(index, step) for index, step in open_steps if step.before.legal_moves() != [step.move]]
    deadline, judged = time.monotonic() + (seconds or SECONDS), {}
    for done, (index, step) in enumerate(choices):
        if progress:
            progress(done, len(choices))
        # Half of a decision's share is held back for the second look, which only some need.
        share = 1000 * (deadline - time.monotonic()) / (len(choices) - done + 4)
        limits = (
            Limits(nodes=nodes)
            if nodes
            else Limits(movetime=max(5, share / 2 if seconds else min(MAX_MOVETIME, share / 2)))
        )
        judged[index] = _judge(
            bot, Request(step.before.view(step.before.actor), limits, top=2, stop=stop), step
        )
        if stop.is_set():
            raise KibitzError("the review was stopped")
    if progress:
        progress(len(choices), len(choices))
    return _compile(record, steps, judged, bot._remark(record.ruleset))


def _is_open(step: Step) -> bool:
    """Whether this is a decision, and the record holds all that its player knew."""
    return step.before.actor is not None and step.move != "?" and step.before._knows(step.before.actor)


def _judge(bot: Bot, request: Request, step: Step) -> Judged:
    analysis = bot._ask(request)
    best = analysis.candidates[0]
    played = next((each for each in analysis.candidates if each.move == step.move), None)
    if played is best or (played and analysis.exact):
        return Judged(best, played)
    # The winner of a search is overrated and its losers are barely known, so measure the two afresh.
    pair = bot._ask(replace(request, only=(best.move, step.move))).candidates
    best = next((each for each in pair if each.move == best.move), best)
    played = next((each for each in pair if each.move == step.move), None)
    played = played or bot._ask(replace(request, only=(step.move,), top=1)).candidates[0]
    return Judged(played if worth(played) > worth(best) else best, played)


def _compile(record: Record, steps: list[Step], judged: dict[int, Judged], remark: str) -> Review:
    final, core = record.replay(), record.ruleset.core
    in_points = any(each.best.win is None for each in judged.values())
    decisions = list(_decisions(steps, judged))
    estimates = [Estimate(index, steps[index].before.actor or 0, *each) for index, each in judged.items()]
    strokes, graph = swings(record, steps, estimates, in_points)
    try:
        scores: list[int | None] = [*final.scores] if final.is_over else [None] * core.players
    except KibitzError:
        scores = [None] * core.players
    players = []
    for seat, name in enumerate(record.seat_names()):
        own = [each for each in decisions if each.seat == seat and not each.forced]
        grades = {grade: sum(each.grade == grade for each in own) for grade in GRADES}
        luck = sum(swing.luck[seat] for swing in strokes)
        players.append(
            Summary(seat, name, len(own), grades, sum(each.loss for each in own), luck, scores[seat])
        )
    unseen = sum(step.before.actor is not None for step in steps) - len(decisions)
    return Review(record, decisions, strokes, graph, players, in_points, unseen, remark)


def _decisions(steps: list[Step], judged: dict[int, Judged]) -> Iterator[Decision]:
    counts: Counter[int] = Counter()
    for turn in turns(steps):
        if turn.seat is None:
            continue
        counts[turn.seat] += 1
        for index, (move, text) in enumerate(zip(turn.moves, turn.phrases, strict=True), turn.first):
            played = (index, counts[turn.seat], turn.seat, move, text)
            if found := judged.get(index):
                best = (found.best.move, found.best.turn, in_words(steps[index].before, found.best.turn))
                yield Decision(*played, *best, found.loss, found.grade, found.played.win, found.played.points)
            elif _is_open(steps[index]):
                yield Decision(*played, move, (move,), text, 0.0, GRADES[0], None, None, forced=True)
