"""Shares a limit out among searches, so that every listed move gets one of its own.

A search that plays to win hardly visits a move once it looks worse, so its figure stays a first guess. Here
such a search only picks the moves to list. Each is then searched alone, and longest where the order is
in doubt.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count
from time import perf_counter

from ...bots.analysis import Analysis, Candidate, Limits
from ...bots.base import Bot, Request
from ...bots.levels import LevelBot
from ...bots.uct import UctBot
from ...cext.errors import KibitzError, quoted
from ...cext.state import State, View
from .grades import Loss, merit
from .tuning import tuning_for

OPEN_SHARE = 0.3  # of the limit, for the search over all moves
IN_DOUBT = 3  # a move that may be the best gets this many times the search of one that is not
FIRST_ROUND_MS = 50
MOST_VARIANTS = 2  # other ways to finish a turn

Start = tuple[str, ...]  # the first decisions of a turn


class Ranking:
    """The best turn for each of `request.top` first moves, and the best that begins with `asked`."""

    def __init__(self, bot: Bot, request: Request, asked: Start = (), variants: int = MOST_VARIANTS) -> None:
        self._bot, self._request, self._variants = bot, replace(request, progress=None), variants
        self._started = perf_counter()
        self._found: dict[Start, Candidate] = {}
        self._asked = asked
        self._inexact: set[Start] = set()
        self._spent: dict[Candidate, int] = {}
        self.nodes = self._seldepth = self._hashfull = 0

    def search(self, progress: Callable[[], None] = lambda: None) -> None:
        """`progress` is called after each search but the last. After a stop, what was found so far stands."""
        before = after_start(self._request.view, self._asked[:-1])
        if self._asked:
            before.describe(self._asked[-1])  # refuses an illegal move with the rule's reason
        self._search_all()
        if self._asked and self._asked not in self._found:
            self._inexact.add(self._asked)
        clear = self._inexact - self._in_doubt()
        parts = len(clear) + IN_DOUBT * len(self._inexact - clear)
        for done, start in enumerate(sorted(clear)):
            progress()
            self._search_alone(start, 1 / (parts - done))
        doubtful = sorted(self._inexact & self._in_doubt() | self._inexact - clear)
        for done, start in enumerate(doubtful):
            progress()
            self._search_alone(start, 1 / (len(doubtful) - done))

    @property
    def exact(self) -> bool:
        return not self._inexact

    @property
    def elapsed_ms(self) -> float:
        return 1000 * (perf_counter() - self._started)

    def rows(self) -> list[list[Candidate]]:
        """For each first move its best turn, and then its other turns. The best row comes first."""
        rows: dict[str, list[Candidate]] = {}
        for candidate in sorted(self._distinct().values(), key=merit, reverse=True):
            rows.setdefault(candidate.move, []).append(candidate)
        return list(rows.values())

    def asked(self) -> Candidate | None:
        """The best turn that begins as asked. It stands in `rows`."""
        if self._asked not in self._found:
            return None
        fitting = (each for each in self._distinct().values() if self._is_asked(each))
        return max(fitting, key=merit)

    def nodes_of(self, candidate: Candidate) -> int:
        """Those of the candidate's own search."""
        return self._spent.get(candidate, 0)

    def analysis(self) -> Analysis:
        best = tuple(row[0] for row in self.rows())
        depth = len(best[0].line)
        seldepth = max(depth, self._seldepth)
        return Analysis(best, self.nodes, self.elapsed_ms, self.exact, depth, seldepth, self._hashfull)

    def _is_asked(self, candidate: Candidate) -> bool:
        return bool(self._asked) and candidate.turn[: len(self._asked)] == self._asked

    def _distinct(self) -> dict[tuple[str, int], Candidate]:
        """Of turns that reach one position, the one that was asked about, or else the best searched."""
        ordered = sorted(self._found.values(), key=lambda each: (self._is_asked(each), each.visits))
        return {(each.move, _played(self._request.view, each.turn).key): each for each in ordered}

    def _search_all(self) -> None:
        request = self._request
        analysis = self._count(self._bot._ask(replace(request, limits=self._share(OPEN_SHARE))))
        firsts = first_moves(analysis.candidates)
        self._found = {each.turn[:1]: each for each in firsts[: request.top]}
        self._found |= {each.turn[:1]: each for each in firsts if each.turn[:1] == self._asked[:1]}
        others = [each for each in analysis.candidates[: request.top] if each not in firsts]
        for each in others[: self._variants]:
            self._found[each.turn[: shared_steps(each.turn, self._found[each.turn[:1]].turn) + 1]] = each
        self._inexact = set() if analysis.exact else set(self._found)

    def _in_doubt(self) -> set[Start]:
        """The two best, those too close to the best to call, and the move that was asked about."""
        ranked = sorted(self._found, key=lambda start: merit(self._found[start]), reverse=True)
        best, tuning = self._found[ranked[0]], tuning_for(self._request.view)
        close = (start for start in ranked if Loss.of(self._found[start], best, tuning).is_close)
        return {*ranked[:2], *close, self._asked}

    def _search_alone(self, start: Start, share: float) -> None:
        stop = self._request.stop
        if start in self._found and stop.is_set():
            return
        analysis = self._count(
            search_start(self._bot, replace(self._request, limits=self._share(share)), start)
        )
        if start not in self._found or not stop.is_set():
            self._found[start] = analysis.candidates[0]
            self._spent[self._found[start]] = analysis.nodes
            self._inexact -= {start} if analysis.exact else set()

    def _share(self, share: float) -> Limits:
        """That share of what is left."""
        nodes, movetime = self._request.limits.nodes, self._request.limits.movetime
        return Limits(
            nodes=None if nodes is None else max(1, round(share * (nodes - self.nodes))),
            movetime=None if movetime is None else max(0, share * (movetime - self.elapsed_ms)),
        )

    def _count(self, analysis: Analysis) -> Analysis:
        self.nodes += analysis.nodes
        self._seldepth = max(self._seldepth, analysis.seldepth)
        self._hashfull = max(self._hashfull, analysis.hashfull)
        return analysis


def multipv(bot: Bot, request: Request) -> Analysis:
    """The bot's answer with a different first move in each candidate.

    Where several are wanted of `best` or `uct`, each gets a search of its own, unless a clock or a depth is
    the limit. An infinite search ranks them again and again, each time for twice as long.
    """

    def distinct(analysis: Analysis) -> Analysis:
        return replace(analysis, candidates=tuple(first_moves(analysis.candidates)))

    limits, report = request.limits, request.progress or (lambda analysis: None)
    is_amount = limits.is_set and (limits.turntime, limits.clock, limits.depth) == (None, None, None)
    if request.top == 1 or not is_amount or not isinstance(bot, UctBot) or isinstance(bot, LevelBot):
        progress = request.progress and (lambda analysis: report(distinct(analysis)))
        return distinct(bot._ask(replace(request, progress=progress)))
    started, nodes, answer = perf_counter(), 0, None
    amounts = (
        (Limits(movetime=FIRST_ROUND_MS * 2**round) for round in count()) if limits.infinite else [limits]
    )
    for amount in amounts:
        ranking = Ranking(bot, replace(request, limits=amount), variants=0)
        ranking.search()
        nodes += ranking.nodes
        answer = answer if answer and request.stop.is_set() else ranking.analysis()
        answer = replace(answer, nodes=nodes, time_ms=1000 * (perf_counter() - started))
        if request.stop.is_set() or not limits.infinite:
            break
        report(answer)
        if answer.exact:
            break
    assert answer is not None
    return answer


def first_moves(candidates: Iterable[Candidate]) -> list[Candidate]:
    """The first candidate of each different first move."""
    firsts: dict[str, Candidate] = {}
    for candidate in candidates:
        firsts.setdefault(candidate.move, candidate)
    return list(firsts.values())


def shared_steps(one: Sequence[str], other: Sequence[str]) -> int:
    """How many decisions two turns begin with alike."""
    return sum(one[: length + 1] == other[: length + 1] for length in range(len(one)))


def search_start(bot: Bot, request: Request, start: Sequence[str]) -> Analysis:
    """Searches only the turns that begin with these decisions."""
    view, before = request.view, tuple(start[:-1])
    later = after_start(view, before).view(view.seat)
    analysis = bot._ask(replace(request, view=later, only=start[-1:], top=1))
    whole = (replace(each, turn=before + each.turn, line=before + each.line) for each in analysis.candidates)
    return replace(analysis, candidates=tuple(whole))


def after_start(view: View, moves: Sequence[str]) -> State:
    """The position after decisions that must leave the turn unfinished."""
    state = view._state()
    for move in moves:
        state.play(move)
        if state.actor != view.actor or state._turn != view._turn:
            raise KibitzError(
                f"a move to analyse must stop after {quoted(move)}: a reveal or a new turn follows"
            )
    return state


def _played(view: View, moves: Sequence[str]) -> State:
    state = view._state()
    for move in moves:
        state.play(move)
    return state
