"""Hints: the moves of a position, ranked, in words, and why the best one is best."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from math import inf
from threading import Event
from typing import Any

from ...bots.analysis import Candidate, Limits
from ...bots.base import Bot, Request
from ...bots.best import BestBot
from ...bots.cores import local_cores
from ...bots.uct import Settings
from ...cext.errors import KibitzError
from ...cext.ruleset import seat_name
from ...cext.state import View
from ..follow.typed_moves import own_moves
from .arguments import check_amount, check_bot, check_estimates, check_one_limit
from .grades import Loss, margin_of
from .move_log import Reply, expected_reply, steps_in_words
from .ranking import Ranking, after_start
from .reasons import FEWEST, Reason, compare, in_a_sentence, reasons
from .tuning import tuning_for

MOVETIME = 800  # ms of search by default, which leaves room for start-up and the reasons within 2 s
START_UP = 400  # ms
REASONS_SHARE, MOST_REASONS_MS = 1 / 3, 2000  # the time for the reasons, beside that of the search
NODES_PER_FUTURE, MOST_FUTURES = 10, 1000  # the futures behind the reasons, where a hint must repeat


@dataclass(frozen=True)
class Option:
    """One way to play the turn. docs/python.md explains the fields."""

    move: str
    turn: tuple[str, ...]
    text: str
    steps: tuple[str, ...]
    win: float | None
    points: float
    margin: float
    error: float  # half the margin
    loss: float
    loss_margin: float
    points_lost: float
    by_points: bool
    loss_text: str
    grade: str
    close: bool
    asked: bool
    visits: int
    line: tuple[str, ...]
    reply: Reply | None
    reasons: tuple[Reason, ...]
    reason: str
    variants: tuple["Option", ...]


@dataclass(frozen=True)
class Hint:
    actor: int
    moves: tuple[Option, ...]  # best first, each with a different first move
    nodes: int
    time_ms: float
    exact: bool
    compared: Option | None  # what the best move's reasons hold it against: the one asked about, or the next
    remark: str = ""  # what the bot has to say about how it plays this game

    @property
    def best(self) -> Option:
        return self.moves[0]

    @property
    def asked(self) -> Option | None:
        """The best turn that starts with the `move` that was given."""
        return next((option for _, option in self.labelled() if option.asked), None)

    def labelled(self) -> Iterator[tuple[str, Option]]:
        """Every listed turn with its name: 1, 2 and so on, and 1b for another way to finish the first."""
        for rank, option in enumerate(self.moves, 1):
            yield str(rank), option
            yield from (
                (f"{rank}{letter}", each) for letter, each in zip("bcdef", option.variants, strict=False)
            )

    def verdict(self) -> str:
        """Says so if there is nothing to choose, or nothing to choose between."""
        if self.compared is None:
            return "There is only one move."
        close = [label for label, option in self.labelled() if option.close or label == "1"]
        how = "equally good" if self.exact else "too close to call"
        if len(close) == 1:
            return f"Move 1 and {self._other()} are {how}." if self.compared.close else ""
        return f"Moves {', '.join(close[:-1])} and {close[-1]} are {how}."

    def _other(self) -> str:
        assert self.compared is not None
        listed = (f"move {label}" for label, option in self.labelled() if option.turn == self.compared.turn)
        return next(listed, f"the runner-up ({' '.join(self.compared.turn)})")

    def reason(self) -> str:
        """What the best move gains against the one that it is compared with, if anything surely."""
        return (
            f"In final points against {self._other()}, move 1 {self.best.reason}." if self.best.reason else ""
        )

    def to_json(self) -> dict[str, Any]:
        why: dict[str, float] = {}
        for each in self.best.reasons:
            if each.side == self.actor:
                why[each.category] = why.get(each.category, 0) + each.points
        options = [*(option for _, option in self.labelled()), self.compared]
        return {
            "actor": seat_name(self.actor),
            "nodes": self.nodes,
            "time_ms": round(self.time_ms),
            "exact": self.exact,
            "moves": [as_json(option) for option in self.moves],
            "too_close": any(option and option.close for option in options),
            "compared": self.compared and list(self.compared.turn),
            "why": why,
            "verdict": self.verdict(),
            "reason": self.reason(),
            "remark": self.remark,
        }


def as_json(instance: Any) -> dict[str, Any]:
    """A dataclass as `json.loads` would give it back: with lists for tuples."""
    return asdict(instance, dict_factory=lambda items: {k: [*v] if type(v) is tuple else v for k, v in items})


def all_cores() -> int:
    return 1 if sys.platform == "emscripten" else min(16, local_cores())


def default_movetime(spent: float = 0) -> float:
    """The search of a default hint. After a slow start of `spent` ms it gives up some of its time."""
    return max(MOVETIME / 3, MOVETIME - max(0, spent - START_UP))


def adviser(threads: int | None = None, weights: str | None = None) -> Bot:
    """The bot behind hints and reviews. It uses all cores and the shipped nets unless told otherwise."""
    return BestBot(Settings(threads=threads or all_cores()), 0, weights)


def analyse(
    view: View,
    bot: Bot | None = None,
    *,
    nodes: int | None = None,
    movetime: float | None = None,
    top: int = 5,
    move: str | Sequence[str] = (),
    seed: int = 0,
    explain: bool = True,
    stop: Event | None = None,
    progress: Callable[[Hint], None] | None = None,
) -> Hint:
    """Ranks the `top` first moves, and also `move`: the start of a turn, as tokens or in words.

    `progress` gets the ranking so far, now and then. After a `stop` that ranking is the answer.
    """
    check_one_limit(nodes=nodes, movetime=movetime)
    check_bot(bot)
    check_amount("top", top, whole=True)
    limits = Limits(nodes, None if nodes else movetime or default_movetime())
    request = Request(view, limits, top=max(top, 2), stop=stop or Event())
    request.moves()
    bot = bot or adviser(1 if nodes else None)
    bot.new_game(seed)
    ranking = Ranking(bot, request, start_of_turn(view, move))
    writer = _Writer(view, ranking, top, bot._remark(view.ruleset))
    ranking.search((lambda: progress(writer.hint())) if progress else lambda: None)
    check_estimates(ranking.rows()[0][0], view)
    if explain and len(view.ruleset.categories) > 1:
        writer.explain(bot, request, seed)
    return writer.hint()


def futures_for(nodes: int | None) -> float:
    return inf if nodes is None else max(FEWEST, min(nodes // NODES_PER_FUTURE, MOST_FUTURES))


def start_of_turn(view: View, move: str | Sequence[str]) -> tuple[str, ...]:
    """The checked tokens of decisions that are given as tokens or in words."""
    if isinstance(move, str):
        return tuple(own_moves(view, move, strict=True).moves)
    state = view._state()
    for count, token in enumerate(move):
        state = after_start(view, move[:count])
        state.play(token)
    if "?" in state.history[view._length :]:
        raise KibitzError("a move to analyse cannot be hidden: name it")
    return tuple(state.history[view._length :])


class _Writer:
    """Puts a ranking into words."""

    def __init__(self, view: View, ranking: Ranking, top: int, remark: str) -> None:
        self._view, self._ranking, self._top, self._remark = view, ranking, top, remark
        self._reasons: dict[tuple[str, ...], tuple[Reason, ...]] = {}  # by turn

    def explain(self, bot: Bot, request: Request, seed: int) -> None:
        rows, compared, limits = self._rows(), self._compared(), request.limits
        if compared is None:
            return
        turns = list(dict.fromkeys([rows[0][0].turn, compared.turn, *(row[0].turn for row in rows)]))
        movetime = min(REASONS_SHARE * limits.movetime, MOST_REASONS_MS) if limits.movetime else inf
        futures = futures_for(limits.nodes)
        found = compare(
            bot, self._view, turns, seed=seed, futures=futures, movetime=movetime, stop=request.stop
        )
        self._reasons = {turn: reasons(each, self._view) for turn, each in zip(turns[1:], found, strict=True)}
        self._reasons[turns[0]] = reasons(found[0], self._view, for_best=True)

    def hint(self) -> Hint:
        ranking, rows, compared = self._ranking, self._rows(), self._compared()
        best, asked = rows[0][0], ranking.asked()

        def option(candidate: Candidate, variants: Sequence[Candidate] = ()) -> Option:
            return self._option(candidate, best, candidate is asked, tuple(map(option, variants)))

        assert self._view.actor is not None
        listed = tuple(option(row[0], row[1:]) for row in rows)
        other = option(compared) if compared else None
        return Hint(
            self._view.actor, listed, ranking.nodes, ranking.elapsed_ms, ranking.exact, other, self._remark
        )

    def _rows(self) -> list[list[Candidate]]:
        rows, asked = self._ranking.rows(), self._ranking.asked()
        if self._top == 1:
            rows = [[each for each in row if each is row[0] or each is asked] for row in rows]
        return [row for rank, row in enumerate(rows) if rank < self._top or asked in row]

    def _compared(self) -> Candidate | None:
        (best, *variants), *others = self._ranking.rows()
        asked = self._ranking.asked()
        return asked if asked and asked is not best else next(iter(others[0] if others else variants), None)

    def _option(
        self, candidate: Candidate, best: Candidate, asked: bool, variants: tuple[Option, ...]
    ) -> Option:
        tuning = tuning_for(self._view)
        loss, margin = Loss.of(candidate, best, tuning), margin_of(candidate, tuning)
        steps, found = steps_in_words(self._view, candidate.turn), self._reasons.get(candidate.turn, ())
        return Option(
            move=candidate.move,
            turn=candidate.turn,
            text="; ".join(steps),
            steps=tuple(steps),
            win=candidate.win,
            points=candidate.points,
            margin=margin,
            error=margin / 2,
            loss=loss.worth,
            loss_margin=loss.margin,
            points_lost=loss.points,
            by_points=loss.by_points,
            loss_text=loss.text,
            grade=loss.grade,
            close=loss.is_close and candidate is not best,
            asked=asked,
            visits=candidate.visits,
            line=candidate.line,
            reply=expected_reply(self._view, candidate.line),
            reasons=found,
            reason=in_a_sentence(found),
            variants=variants,
        )
