"""Grades the decisions of a game, and keeps luck apart from skill. docs/hints.md gives the method."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import inf
from statistics import fmean
from threading import Event
from time import perf_counter
from typing import NamedTuple

from ...bots.analysis import Candidate, Limits
from ...bots.base import Bot, Request, whole_seed
from ...cext.errors import KibitzError, quoted
from ...cext.state import State, View
from ..formats.record import Record, Step
from .arguments import check_bot, check_estimates, check_one_limit
from .grades import GRADES, THRESHOLDS, Loss
from .hints import adviser, futures_for
from .luck import Estimate, swings
from .move_log import expected_reply, in_words, turns
from .ranking import Ranking
from .reasons import Reason, compare, in_a_sentence, reasons
from .report import Decision, Review, Summary
from .tuning import tuning_for

SECONDS = 30  # for a whole review, by default
MOST_MOVETIME = 250  # ms for a first look, by default, so that a short record is reviewed sooner
FIRST_SHARE = 0.3  # of the time, for the first look at every decision
SUSPECT = 0.02  # the cost at the first look from which a decision gets a second
LONGER = 4  # a second look takes this many times the nodes of the first
LEAST_LONGER, MOST_LONGER = 2, 8  # and so many times its time
REASONS_SHARE = 0.2  # the time for a finding's reasons, beside that of its second look


class Judged(NamedTuple):
    best: Candidate
    played: Candidate
    loss: Loss
    reasons: tuple[Reason, ...] = ()


def review(
    game: Record | State | View,
    bot: Bot | None = None,
    *,
    nodes: int | None = None,
    seconds: float | None = None,
    player: int | None = None,
    seed: int = 0,
    progress: Callable[[int, int], None] | None = None,
    stop: Event | None = None,
) -> Review:
    """Searches every decision, or those of the seat `player`, from the view of who made it.

    `progress` is told how many are done, of how many. A `stop` ends the review with a `KibitzError`.
    """
    check_one_limit(nodes=nodes, seconds=seconds)
    check_bot(bot)
    if not isinstance(game, Record | State | View):
        raise KibitzError("a review takes a record or a state: pass read_game(path) for a file")
    record = game if isinstance(game, Record) else Record.from_state(game)
    seats = range(record.ruleset.core.players)
    if player is not None and player not in seats:
        raise KibitzError(f"there is no seat {quoted(player)}; valid: 0 to {seats[-1]}")
    bot, steps = bot or adviser(1 if nodes else None), list(record.steps())
    graded = seats if player is None else [player]
    choices = {index: step for index, step in enumerate(steps) if _is_choice(step)}
    if record.ruleset.core.has_secrets:  # elsewhere the graph and the luck need the others' decisions too
        choices = {index: step for index, step in choices.items() if step.before.actor in graded}
    judge = _Judge(bot, whole_seed(seed), nodes, seconds, stop or Event())
    remark = bot._remark(record.ruleset)
    judged = judge.judge_all(choices, graded, progress or (lambda done, total: None))
    return _compile(record, steps, judged, graded, remark)


def _is_open(step: Step) -> bool:
    """Whether this is a decision, and the record holds all that its player knew."""
    return step.before.actor is not None and step.move != "?" and step.before._knows(step.before.actor)


def _is_choice(step: Step) -> bool:
    return _is_open(step) and step.before.legal_moves() != [step.move]


class _Judge:
    """Looks at every decision once, and again with other futures at each that seems to lose something."""

    def __init__(self, bot: Bot, seed: int, nodes: int | None, seconds: float | None, stop: Event) -> None:
        self._bot, self._seed, self._nodes, self._stop = bot, seed, nodes, stop
        self._most_ms = inf if seconds else MOST_MOVETIME
        self._total_ms, self._started = 1000 * (seconds or SECONDS), perf_counter()

    def judge_all(
        self, choices: dict[int, Step], graded: Sequence[int], progress: Callable[[int, int], None]
    ) -> dict[int, Judged]:
        judged: dict[int, Judged] = {}
        suspects, total = [], len(choices)
        progress(0, total)
        self._bot.new_game(2 * self._seed)
        for index, step in choices.items():
            movetime = min(self._most_ms, self._left_ms(FIRST_SHARE) / (total - len(judged)))
            judged[index] = self._look(step, self._limits(1, movetime))
            if step.before.actor in graded and judged[index].loss.cost >= SUSPECT:
                suspects.append(index)
            else:
                progress(len(judged) - len(suspects), total)
        first_ms = min(self._most_ms, FIRST_SHARE * self._total_ms / max(1, total))
        self._bot.new_game(2 * self._seed + 1)
        for done, index in enumerate(suspects):
            share = self._left_ms(1) / (len(suspects) - done) / (1 + REASONS_SHARE)
            limits = self._limits(LONGER, max(LEAST_LONGER * first_ms, min(share, MOST_LONGER * first_ms)))
            judged[index] = self._explained(choices[index], self._look(choices[index], limits), limits)
            progress(total - len(suspects) + done + 1, total)
        return judged

    def _left_ms(self, share: float) -> float:
        return max(0, share * self._total_ms - 1000 * (perf_counter() - self._started))

    def _limits(self, times: int, movetime: float) -> Limits:
        return Limits(nodes=times * self._nodes) if self._nodes else Limits(movetime=movetime)

    def _look(self, step: Step, limits: Limits) -> Judged:
        view = step.before.view(step.before.actor)
        ranking = Ranking(self._bot, Request(view, limits, top=2, stop=self._stop), (step.move,), variants=0)
        ranking.search()
        self._check_stop()
        best, played = ranking.rows()[0][0], ranking.asked()
        assert played is not None
        check_estimates(best, view)
        return Judged(best, played, Loss.of(played, best, tuning_for(view)))

    def _explained(self, step: Step, judged: Judged, limits: Limits) -> Judged:
        view = step.before.view(step.before.actor)
        if judged.loss.grade in GRADES[:2] or len(view.ruleset.categories) == 1:
            return judged
        (differences,) = compare(
            self._bot,
            view,
            [judged.best.turn, judged.played.turn],
            seed=self._seed,
            futures=futures_for(limits.nodes),
            movetime=inf if limits.movetime is None else REASONS_SHARE * limits.movetime,
            stop=self._stop,
        )
        self._check_stop()
        return judged._replace(reasons=reasons(differences, view))

    def _check_stop(self) -> None:
        if self._stop.is_set():
            raise KibitzError("the review was stopped")


def accuracy(decisions: Sequence[Decision]) -> float | None:
    """The mean over turns of a mark that is 100 without a loss, and halves with each blunder's worth."""
    costs: dict[int, float] = {}
    for each in decisions:
        costs[each.turn] = costs.get(each.turn, 0) + each.cost
    return fmean(100 * 0.5 ** (cost / THRESHOLDS[-1]) for cost in costs.values()) if costs else None


def _compile(
    record: Record, steps: list[Step], judged: dict[int, Judged], graded: Sequence[int], remark: str
) -> Review:
    final, ruleset = record.replay(), record.ruleset
    in_points = ruleset.core.sides == 1
    decisions = list(_decisions(steps, judged, graded))
    estimates = [Estimate(index, steps[index].before.actor or 0, *each[:2]) for index, each in judged.items()]
    strokes, graph = swings(record, steps, estimates, in_points)
    try:
        scores: list[int | None] = [*final.scores] if final.is_over else [None] * final.players
    except KibitzError:
        scores = [None] * final.players
    players = []
    for seat, name in enumerate(record.seat_names()):
        own = [each for each in decisions if each.seat == seat and not each.forced]
        summary = Summary(
            seat=seat,
            name=name,
            decisions=len(own),
            grades={grade: sum(each.grade == grade for each in own) for grade in GRADES},
            accuracy=accuracy(own),
            loss=sum(each.loss for each in own),
            cost_by_phase={
                part: sum(each.cost for each in own if each.phase == part) for part in ruleset.phases
            },
            luck=sum(swing.luck[seat] for swing in strokes),
            score=scores[seat],
        )
        players.append(summary)
    unseen = sum(step.before.actor in graded for step in steps) - len(decisions)
    return Review(record, decisions, strokes, graph, players, in_points, unseen, remark)


def _decisions(steps: list[Step], judged: dict[int, Judged], graded: Sequence[int]) -> Iterator[Decision]:
    counts: Counter[int] = Counter()
    for turn in turns(steps):
        if turn.seat is None or turn.seat not in graded:
            continue
        counts[turn.seat] += 1
        for index, (move, text) in enumerate(zip(turn.moves, turn.phrases, strict=True), turn.first):
            if not _is_open(steps[index]):
                continue
            before = steps[index].before
            phase = before.ruleset.phase(before._data)
            forced = Decision(
                index, counts[turn.seat], turn.seat, phase, move, text, move, (move,), text, True
            )
            yield _graded(forced, before, judged[index]) if index in judged else forced


def _graded(decision: Decision, before: State, judged: Judged) -> Decision:
    best, played, loss, found = judged
    decision = replace(
        decision,
        forced=False,
        best=best.move,
        best_turn=best.turn,
        best_text=in_words(before, best.turn),
        grade=loss.grade,
        loss=loss.worth,
        margin=loss.margin,
        points_lost=loss.points,
        by_points=loss.by_points,
        cost=loss.cost,
        loss_text=loss.text,
        win=played.win,
        points=played.points,
    )
    if not decision.is_finding:
        return decision
    view = before.view(decision.seat)
    reason = in_a_sentence(found) or _overall(judged)
    return replace(
        decision, reasons=found, reason=reason, reply=expected_reply(view, played.line), fen=view.fen()
    )


def _overall(judged: Judged) -> str:
    """The reason where no single part of the score surely differs."""
    if judged.best.win is None or judged.played.win is None or judged.loss.by_points:
        return f"loses {judged.loss.points:.1f} points in all"
    return f"lowers the win chance from {judged.best.win:.0%} to {judged.played.win:.0%}"
