"""Hints: the moves of a position, ranked, in words, and why the best one is best."""

import math
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from threading import Event
from typing import Any

from ...bots.analysis import Analysis, Candidate, Limits
from ...bots.base import Bot, Request
from ...bots.best import BestBot
from ...bots.cores import local_cores
from ...bots.forecast import forecast
from ...bots.uct import Settings
from ...cext.errors import KibitzError, quoted
from ...cext.ruleset import seat_name
from ...cext.state import View
from .move_log import steps_in_words

MOVETIME = 800  # ms of search by default, which leaves room for start-up and the reasons within 2 s
START_UP = 400  # ms
FORECAST_TIME, FUTURES = 100, 400  # behind the reasons, for each of two moves: ms, or games if it must repeat
POINT = 0.03  # the win chance that one point counts as, where there is no opponent
CLOSE = 0.01  # estimates that are nearer than this are a toss-up, however many simulations agree
NOTABLE = 0.25  # points by which a category must differ to be a reason


@dataclass(frozen=True)
class Option:
    move: str
    turn: tuple[str, ...]
    text: str
    steps: tuple[str, ...]  # the same in one phrase for each token
    win: float | None  # None where there is no opponent
    error: float  # standard error of `win`, or of `points` where there is no `win`
    points: float
    loss: float  # against the best option, in `win`, or in `points` where there is no `win`
    close: bool  # too close to the best option to call
    asked: bool  # the move that the user asked about
    visits: int
    line: tuple[str, ...]


@dataclass(frozen=True)
class Hint:
    actor: int
    options: tuple[Option, ...]  # best first
    nodes: int
    time_ms: float
    exact: bool
    compared: Option | None  # what `why` holds against the best: the one asked about, or the runner-up
    why: dict[str, float]  # expected final points by category: the best option's less that one's
    remark: str = ""  # what the bot has to say about how it plays this game

    def verdict(self) -> str:
        """Says so if there is nothing to choose, or nothing to choose between."""
        if self.compared is None:
            return "There is only one move."
        close = [str(rank) for rank, option in enumerate(self.options, 1) if option.close or rank == 1]
        how = "equally good" if self.exact else "too close to call"
        if len(close) == 1:
            return f"Move 1 and {self._other()} are {how}." if self.compared.close else ""
        return f"Moves {', '.join(close[:-1])} and {close[-1]} are {how}."

    def _other(self) -> str:
        assert self.compared is not None
        if self.compared in self.options:
            return f"move {self.options.index(self.compared) + 1}"
        return f"the runner-up ({' '.join(self.compared.turn)})"

    def reason(self) -> str:
        """Where the best option's points come from, against the one that it is compared with."""
        if self.compared is None or not self.why:
            return ""
        notable = sorted((item for item in self.why.items() if abs(item[1]) >= NOTABLE), key=lambda x: -x[1])
        other, rival = self._other(), self.compared
        if not notable:
            return f"Move 1 and {other} lead to much the same points in every category."
        listed = ", ".join(f"{name} {points:+.1f}" for name, points in notable)
        denial = (
            max(sum(self.why.values()), self.options[0].points - rival.points) < -NOTABLE and not rival.close
        )
        aside = " It is expected to score less, and yet to win more often." if denial else ""
        return f"Expected points of move 1 against {other}: {listed}.{aside}"

    def to_json(self) -> dict[str, Any]:
        return {
            "actor": seat_name(self.actor),
            "nodes": self.nodes,
            "time_ms": round(self.time_ms),
            "exact": self.exact,
            "moves": [asdict(option) for option in self.options],
            "too_close": any(option and option.close for option in (*self.options, self.compared)),
            "compared": self.compared and self.compared.turn,
            "why": self.why,
            "verdict": self.verdict(),
            "reason": self.reason(),
            "remark": self.remark,
        }


def all_cores() -> int:
    return min(16, local_cores())


def default_limits(spent: float = 0) -> Limits:
    """The search of a default hint. After a slow start of `spent` ms it gives up some of its time."""
    return Limits(movetime=max(MOVETIME / 3, MOVETIME - max(0, spent - START_UP)))


def adviser(seed: int = 0, threads: int | None = None, weights: str | None = None) -> Bot:
    """The bot behind hints and reviews. It uses all cores and the shipped nets unless told otherwise."""
    return BestBot(Settings(threads=threads or all_cores()), seed, weights)


def hint(
    view: View,
    bot: Bot | None = None,
    *,
    limits: Limits | None = None,
    top: int = 5,
    move: Sequence[str] = (),
    seed: int = 0,
    explain: bool = True,
    stop: Event | None = None,
) -> Hint:
    """Ranks the `top` ways to play the turn, and also the best one that starts with the tokens of `move`."""
    started = time.perf_counter()
    bot = bot or adviser(seed)
    limits = limits if limits and limits.is_set else default_limits()
    request = Request(view, limits, top=max(top, 2), stop=stop or Event())
    request.moves()
    closer = analyse_start(bot, _part(request, 1 / 3), move) if move else None
    analysis = bot._ask(_part(request, 2 / 3) if move else request)
    ranked, asked = list(analysis.candidates[: max(top, 2)]), None
    if closer is not None:
        ranked, asked = _with_asked(ranked, closer.candidates[0], len(move))
    compared = None if len(ranked) == 1 else ranked.index(asked) if asked in ranked[1:] else 1
    why = {}
    if explain and compared and len(view.ruleset.categories) > 1:
        why = _difference(bot, view, ranked[0], ranked[compared], seed, repeatable=limits.nodes is not None)
    exact = analysis.exact and (closer is None or closer.exact)
    options = [_option(view, candidate, ranked[0], exact, candidate is asked) for candidate in ranked]
    listed = tuple(option for rank, option in enumerate(options) if top > 1 or rank == 0 or option.asked)
    other = options[compared] if compared else None
    assert view.actor is not None
    nodes = analysis.nodes + (closer.nodes if closer else 0)
    elapsed = 1000 * (time.perf_counter() - started)
    return Hint(view.actor, listed, nodes, elapsed, exact, other, why, bot._remark(view.ruleset))


def analyse_start(bot: Bot, request: Request, moves: Sequence[str]) -> Analysis:
    """Searches only the turns that start with these decisions."""
    view = request.view
    state = view._state()
    for move in moves[:-1]:
        state.play(move)
        if state.actor != view.actor or state._turn != view._turn:
            raise KibitzError(
                f"a move to analyse must stop after {quoted(move)}: a reveal or a new turn follows"
            )
    state.describe(moves[-1])  # refuses an illegal move with the rule's reason
    before = tuple(state.history[view._length :])
    analysis = bot._ask(replace(request, view=state.view(view.seat), only=moves[-1:], top=1))
    whole = (replace(each, turn=before + each.turn, line=before + each.line) for each in analysis.candidates)
    return replace(analysis, candidates=tuple(whole))


def worth(candidate: Candidate) -> float:
    """What a candidate is judged by: its win chance, or its points where there is no opponent."""
    return candidate.points if candidate.win is None else candidate.win


def unit(candidate: Candidate) -> float:
    """The win chance that one unit of `worth` counts as."""
    return POINT if candidate.win is None else 1


def noise(first: Candidate, second: Candidate) -> float:
    """The difference in `worth` that sampling alone could explain."""
    return 2 * math.hypot(first.win_error, second.win_error)


def _part(request: Request, share: float) -> Request:
    nodes, movetime = request.limits.nodes, request.limits.movetime
    nodes, movetime = nodes and max(1, round(share * nodes)), movetime and share * movetime
    return replace(request, limits=replace(request.limits, nodes=nodes, movetime=movetime))


def _with_asked(ranked: list[Candidate], asked: Candidate, length: int) -> tuple[list[Candidate], Candidate]:
    """The ranking with the closer look at the user's move in place of the search's glance at it."""
    if ranked[0].turn[:length] == asked.turn[:length]:
        return ranked, ranked[0]
    others = [candidate for candidate in ranked if candidate.turn != asked.turn]
    place = sum(worth(candidate) >= worth(asked) for candidate in others)
    return [*others[:place], asked, *others[place:]], asked


def _option(view: View, candidate: Candidate, best: Candidate, exact: bool, asked: bool) -> Option:
    loss = max(0.0, worth(best) - worth(candidate))
    if exact:
        close = loss < 1e-6 and abs(best.points - candidate.points) < 1e-3
    else:
        close = loss < max(CLOSE / unit(best), noise(best, candidate))
    steps = steps_in_words(view, candidate.turn)
    return Option(
        move=candidate.move,
        turn=candidate.turn,
        text="; ".join(steps),
        steps=tuple(steps),
        win=candidate.win,
        error=candidate.win_error,
        points=candidate.points,
        loss=loss,
        close=close and candidate is not best,
        asked=asked,
        visits=candidate.visits,
        line=candidate.line,
    )


def _difference(
    bot: Bot, view: View, first: Candidate, second: Candidate, seed: int, repeatable: bool
) -> dict[str, float]:
    futures, movetime = (FUTURES, None) if repeatable else (10 * FUTURES, FORECAST_TIME)
    ours, theirs = (
        forecast(bot, view, each, seed=seed, movetime=movetime, futures=futures) for each in (first, second)
    )
    return {category: ours[category] - theirs[category] for category in ours}
