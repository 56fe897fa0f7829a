"""Rollouts: the candidates of a hint, played to the end on the same deals, with the luck taken out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf, sqrt
from random import Random
from threading import Event
from time import perf_counter
from typing import Any, NamedTuple

from ...bots.analysis import Limits
from ...bots.base import Bot, Request, whole_seed
from ...bots.forecast import net_of
from ...cext.errors import KibitzError
from ...cext.ruleset import seat_name
from ...cext.state import View
from ...search.luck import luck
from .arguments import check_amount, check_bot, check_one_limit
from .hints import adviser, as_json, start_of_turn
from .move_log import steps_in_words
from .tuning import tuning_for

FEWEST = 2  # games, which a spread needs
Z = 1.96  # standard errors, for 95%
# Added to a sum of squares for the upset that has not come up yet, so that n wins of n give about ±3/n.
# Once the luck is out, an upset is about half as large.
UNSEEN, UNSEEN_WITHOUT_LUCK = 2.0, 0.5


@dataclass(frozen=True)
class Outcome:
    """How a turn fared. The margins are of 95% intervals, in points where there is no `win`."""

    turn: tuple[str, ...]
    text: str
    steps: tuple[str, ...]
    win: float | None
    points: float
    margin: float
    loss: float  # against the turn that did best, deal by deal
    loss_margin: float


@dataclass(frozen=True)
class Rollout:
    actor: int
    moves: tuple[Outcome, ...]  # the best first
    games: int  # for each turn
    time_ms: float
    has_luck: bool  # the game has no net by which to take it out

    def to_json(self) -> dict[str, Any]:
        return as_json(self) | {"actor": seat_name(self.actor), "time_ms": round(self.time_ms)}


class Result(NamedTuple):
    win: float
    points: float


def rollout(
    view: View,
    turns: Sequence[str | Sequence[str]],
    bot: Bot | None = None,
    *,
    games: int | None = None,
    seconds: float | None = None,
    nodes: int | None = None,
    seed: int = 0,
    stop: Event | None = None,
    progress: Callable[[Rollout], None] | None = None,
) -> Rollout:
    """Plays each turn out so many `games`, or for so many `seconds`, or until a `stop`.

    The bot plays all seats, with so many `nodes` for a decision. `progress` gets the result after each deal.
    """
    check_one_limit(games=games, seconds=seconds)
    check_bot(bot)
    check_amount("nodes", 1 if nodes is None else nodes, whole=True)
    Request(view).moves()
    if not (games or seconds or stop) or (games and games < FEWEST):
        raise KibitzError(f"a rollout needs at least {FEWEST} games, or else seconds or a stop")
    if isinstance(turns, str) or not turns:
        raise KibitzError("a rollout takes a list of turns, such as those of a hint's moves")
    starts = list(dict.fromkeys(start_of_turn(view, turn) for turn in turns))
    bot, stop, seeds, started = bot or adviser(1), stop or Event(), Random(whole_seed(seed)), perf_counter()
    limits, deadline = Limits(nodes or tuning_for(view).rollout_nodes), started + (seconds or inf)
    tally = _Tally(view, starts, has_luck=net_of(bot, view.ruleset) is None)
    while tally.games < (games or inf) and (tally.games < FEWEST or perf_counter() < deadline):
        deal = seeds.getrandbits(64)
        results = [play_out(bot, Request(view, limits, stop=stop), start, deal) for start in starts]
        if stop.is_set():  # it has cut this deal short
            break
        tally.add(results)
        if progress and tally.games >= FEWEST:
            progress(tally.summary(perf_counter() - started))
    if tally.games < FEWEST:
        raise KibitzError(f"the rollout was stopped before it had played {FEWEST} games of each move")
    return tally.summary(perf_counter() - started)


def play_out(bot: Bot, request: Request, start: Sequence[str], deal: int) -> Result:
    """What the seat of the request's view gets in one game, less its luck. After a stop it means nothing."""
    seeds, seat, net = Random(deal), request.view.seat or 0, net_of(bot, request.view.ruleset)
    world = request.view.sample(seeds.getrandbits(64))
    first = world.copy()
    bot.new_game(seeds.getrandbits(64))
    for move in start:
        world.play(move)
    while not world.is_over:
        if request.stop.is_set():
            return Result(0, 0)
        moves, view = world.legal_moves(), world.view(world.actor)
        world.play(bot._ask(Request(view, request.limits, stop=request.stop)).move if moves[1:] else moves[0])
    result = Result(world.win_shares[seat], world.scores[seat])
    if net is None:
        return result
    wins, points = luck(first, world.history[first._length :], net, seeds.getrandbits(64))
    return Result(result.win - wins[seat], result.points - points[seat])


class _Tally:
    """Running sums, with the products that the spread of any two turns' difference needs."""

    def __init__(self, view: View, starts: Sequence[tuple[str, ...]], has_luck: bool) -> None:
        self._seat, self._is_alone, self._has_luck = view.seat or 0, view.ruleset.core.sides == 1, has_luck
        self._turns = [(start, tuple(steps_in_words(view, start))) for start in starts]
        self.games = 0
        self._worth, self._points = [0.0] * len(starts), [0.0] * len(starts)
        self._products = [[0.0] * len(starts) for _ in starts]

    def add(self, results: Sequence[Result]) -> None:
        self.games += 1
        worths = [each.points if self._is_alone else each.win for each in results]
        for row, result in enumerate(results):
            self._worth[row] += worths[row]
            self._points[row] += result.points
            for column, other in enumerate(worths):
                self._products[row][column] += worths[row] * other

    def summary(self, seconds: float) -> Rollout:
        ranked = sorted(range(len(self._turns)), key=lambda row: (-self._worth[row], -self._points[row]))
        outcomes = tuple(self._outcome(row, ranked[0]) for row in ranked)
        return Rollout(self._seat, outcomes, self.games, 1000 * seconds, self._has_luck)

    def _outcome(self, row: int, best: int) -> Outcome:
        (turn, steps), products, lost = self._turns[row], self._products, self._worth[best] - self._worth[row]
        lost_squares = products[best][best] - 2 * products[best][row] + products[row][row]
        return Outcome(
            turn=turn,
            text="; ".join(steps),
            steps=steps,
            win=None if self._is_alone else max(0.0, min(self._worth[row] / self.games, 1.0)),
            points=self._points[row] / self.games,
            margin=self._margin(self._worth[row], products[row][row]),
            loss=lost / self.games,
            loss_margin=0.0 if row == best else self._margin(lost, lost_squares),
        )

    def _margin(self, total: float, squares: float) -> float:
        unseen = UNSEEN if self._has_luck else UNSEEN_WITHOUT_LUCK
        spread, freedom = max(0.0, squares - total * total / self.games) + unseen, self.games - 1
        return (
            Z * (1 + 1.2 / freedom + 2 / freedom**2) * sqrt(spread / freedom / self.games)
        )  # as Student's t
