"""Mines self-play for positions in which one move is clearly best, and a middling level misses it."""

from collections import Counter
from collections.abc import Iterator
from math import ceil
from random import Random
from typing import Any

from ....bots import Bot, make_bot
from ....bots.analysis import Limits
from ....bots.base import Request
from ....bots.levels import LEVELS
from ....cext.errors import KibitzError
from ....cext.ruleset import Ruleset
from ....cext.state import State, View
from ...analysis.grades import BLUNDER, MISTAKE, THRESHOLDS
from ...analysis.hints import analyse
from ...analysis.ranking import first_moves
from ..exercises import Exercise, after, goes_on
from . import Puzzle

MIDDLING = "level4"
GAP = THRESHOLDS[2]  # every other first move must be a mistake
SCREEN_PART = 80  # the search that finds candidates has one in this many of the confirming nodes
TRIAL_PART = 4  # the same for a search in between, which must give the same answer as the last
FEWEST_MOVES = 3  # or guessing would do
MOST_WAYS = 500  # to go on after the first move. Among more, no search is sure of the best, nor is a person
EARLY_STEPS = 2  # a puzzle starts at one of a turn's first decisions
MOST_A_GAME = 2
MOST_A_PHASE = 0.5  # of the puzzles. Clear mistakes gather at the end of a game
MOST_ALIKE = 0.4  # of the puzzles may start with one move, or that move would be a safe guess
PATIENCE = 2000  # games without a puzzle
DECIDED = (
    0.02  # no puzzle is looked for where a quick look gives every move all but this of the win, or no more
)


def mine(ruleset: Ruleset[Any], count: int, nodes: int, seed: int) -> Iterator[Puzzle]:
    """The same arguments and nets give the same puzzles."""
    if ruleset.is_reference or ruleset.core.sides == 1:
        raise KibitzError("puzzles need a game with a net, and an opponent")
    miner, rng, barren = _Miner(ruleset, nodes), Random(seed), 0
    most = ceil(MOST_A_PHASE * count) if len(ruleset.phases) > 1 else count
    by_phase: Counter[str] = Counter()
    by_move: Counter[str] = Counter()
    while barren < PATIENCE:
        barren += 1
        turns: list[int] = []  # of this game, that gave a puzzle
        for view, missed in miner.decisions(rng.getrandbits(63)):
            phase = ruleset.phase(view._data)
            if by_phase[phase] >= most or view._turn in turns:
                continue
            move = miner.candidate(view, missed)
            if (
                move
                and by_move[move] < MOST_ALIKE * count
                and (puzzle := miner.confirmed(view, move, missed))
            ):
                yield puzzle
                by_move[move] += 1
                by_phase[phase] += 1
                barren, turns = 0, [*turns, view._turn]
                if by_phase.total() == count:
                    return
                if len(turns) == MOST_A_GAME:
                    break
    raise KibitzError(f"{PATIENCE} games in a row gave no puzzle")


class _Miner:
    def __init__(self, ruleset: Ruleset[Any], nodes: int) -> None:
        self._ruleset, self._nodes = ruleset, nodes
        self._best = make_bot("best:hash=64", 0)
        self._levels = {name: make_bot(f"{name}:hash=16", 0) for name in LEVELS[:-1]}
        self._player = make_bot(f"{MIDDLING}:hash=16", 0)

    def decisions(self, seed: int) -> Iterator[tuple[View, str]]:
        """Those of a game of the middling level that could be puzzles, each with its move."""
        state, steps = State(self._ruleset, None, seed), Counter[int]()
        self._player.new_game(Random(seed).getrandbits(63))
        while state.actor is not None:
            view = state.view(state.actor)
            looked = self._player._ask(Request(view))
            steps[view._turn] += 1
            wins = [each.win or 0 for each in looked.candidates]
            is_open = max(wins) > DECIDED and min(wins) < 1 - DECIDED
            if is_open and steps[view._turn] <= EARLY_STEPS and len(view.legal_moves()) >= FEWEST_MOVES:
                yield view, looked.move
            state.play(looked.move)

    def candidate(self, view: View, missed: str) -> str | None:
        """The move that a short search finds clearly best, unless it was played."""
        self._best.new_game(0)
        request = Request(view, Limits(nodes=max(1, self._nodes // SCREEN_PART)), top=2)
        best, second, *_ = first_moves(self._best._ask(request).candidates)
        is_clear = best.move != missed and (best.win or 0) - (second.win or 0) >= GAP
        return best.move if is_clear and has_few_ways(view, best.move) else None

    def confirmed(self, view: View, move: str, missed: str) -> Puzzle | None:
        """It is searched as it will be stored: without its history.

        An answer that changes from one depth to the next may well change again.
        """
        fen = view.fen()
        view = Exercise(fen).view()
        answer: tuple[str, ...] = (move,)
        for seed, nodes in enumerate([self._nodes // TRIAL_PART, self._nodes]):
            hint = analyse(view, self._best, nodes=nodes, top=2, move=[missed], seed=seed, explain=False)
            best, second = hint.moves[:2]
            is_clear = second.loss >= GAP and second.grade in (MISTAKE, BLUNDER)
            if best.turn[: len(answer)] != answer or not is_clear:
                return None
            answer = best.turn
        assert hint.asked is not None
        misses = sum(name == MIDDLING or _move(bot, view) != best.move for name, bot in self._levels.items())
        return Puzzle(fen, best.turn, missed, hint.asked.loss_text, round(second.loss, 3), misses)


def has_few_ways(view: View, move: str) -> bool:
    """Whether the turn reaches at most MOST_WAYS positions after this move, up to its first reveal."""
    unopened, seen = [after(view, [move])], set[int]()
    while unopened and len(seen) <= MOST_WAYS:
        state = unopened.pop()
        for step in state.legal_moves() if goes_on(view, state) else ():
            child = state.copy()
            child.play(step)
            if child.key not in seen:
                seen.add(child.key)
                unopened.append(child)
    return len(seen) <= MOST_WAYS


def _move(bot: Bot, view: View) -> str:
    bot.new_game(0)
    return bot.choose(view)
