"""A position in which to find the best turn: one of a person's own mistakes, or a puzzle."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import msgspec

from ...cext.errors import KibitzError, quoted
from ...cext.game import from_fen
from ...cext.state import State, View
from ..analysis.move_log import in_words
from ..analysis.reasons import in_a_sentence
from ..analysis.report import MOST_FINDINGS
from .judge import Judge


class Exercise(msgspec.Struct, frozen=True, omit_defaults=True):
    fen: str  # as the player to move sees it
    answer: tuple[str, ...] = ()  # the best turn, up to its first reveal; empty if it is still to be found
    missed: str = ""  # the move that was made in its place
    loss_text: str = ""  # what that move lost

    def view(self) -> View:
        state = from_fen(self.fen)
        if state.actor is None or not state._knows(state.actor):
            raise KibitzError("an exercise needs a decision of a player whose cards are known")
        return state.view(state.actor)


@dataclass(frozen=True)
class Verdict:
    right: bool
    is_best: bool = False  # and not only as good as the best within the margin
    starts_well: bool = False  # it is wrong, but its first step is that of the best turn
    loss_text: str = ""
    reason: str = ""


@dataclass(frozen=True)
class Nudge:
    among: list[str]  # the best first move is one of these
    stake: str  # the card, place or category that it is about, if one stands out


@dataclass(frozen=True)
class Answer:
    turn: tuple[str, ...]
    text: str
    reason: str  # what is wrong with the move that was made in its place


def mistakes(review: Mapping[str, Any], seat: int) -> list[Exercise]:
    """The seat's worst decisions in a review's JSON, in the order of play."""
    decisions = {each["index"]: each for each in review["decisions"] if each["seat"] == seat}
    worst = [index for index in review["findings"] if index in decisions][:MOST_FINDINGS]
    found = (decisions[index] for index in sorted(worst))
    return [
        Exercise(each["fen"], tuple(each["best_turn"]), each["move"], each["loss_text"]) for each in found
    ]


def goes_on(view: View, state: State) -> bool:
    """Whether a try needs more decisions. It ends with the turn, or before the first reveal."""
    return state.actor == view.actor and state._turn == view._turn


def after(view: View, moves: Sequence[str]) -> State:
    state = view._state()
    for move in moves:
        if not goes_on(view, state):
            raise KibitzError(f"the try is over before {quoted(move)}")
        if move.strip() == "?":
            raise KibitzError("your own move cannot be hidden: name it")
        state.play(move)
    return state


def verdict(judge: Judge, exercise: Exercise, turn: Sequence[str]) -> Verdict:
    """Any turn counts that is as good as the best within the margin, but never the move that was missed."""
    view = exercise.view()
    end = after(view, turn)
    if goes_on(view, end):
        raise KibitzError("the turn is not finished")
    turn = end.history[view._length :]
    if exercise.answer and end.key == after(view, exercise.answer).key and turn[0] == exercise.answer[0]:
        return Verdict(right=True, is_best=True)
    hint = judge.rank(view, turn)
    best, asked = hint.best, hint.asked
    assert asked is not None
    if asked.turn != best.turn and not asked.close:
        return Verdict(False, False, best.move == turn[0], asked.loss_text, judge.reason(view, hint))
    if turn[0] == exercise.missed:  # a longer search, or another, found it wanting
        return Verdict(False, loss_text=exercise.loss_text, reason=answer(judge, exercise).reason)
    return Verdict(right=True, is_best=not exercise.answer and asked.turn == best.turn)


def nudge(judge: Judge, exercise: Exercise) -> Nudge:
    """Rules out most first moves, but leaves a choice. Those that are spelled like the best one stay."""
    view, best = exercise.view(), _best_turn(judge, exercise)
    others = [move for move in view.legal_moves() if move != best[0]]
    Random(view.key).shuffle(others)
    others.sort(key=lambda move: (move == exercise.missed, move.split(":")[0] != best[0].split(":")[0]))
    among = {best[0], *others[: max(1, len(others) // 4)]}
    found = judge.reasons(view, best, [exercise.missed or others[0]]) if others else ()
    stake = (found[0].item or found[0].category) if found else ""
    return Nudge([move for move in view._table_moves() if move in among], stake)


def answer(judge: Judge, exercise: Exercise) -> Answer:
    view, best = exercise.view(), _best_turn(judge, exercise)
    found = judge.reasons(view, best, [exercise.missed]) if exercise.missed else ()
    return Answer(best, in_words(view, best), in_a_sentence(found))


def _best_turn(judge: Judge, exercise: Exercise) -> tuple[str, ...]:
    view = exercise.view()
    after(view, exercise.answer)  # refuses an answer that cannot be played
    return exercise.answer or judge.rank(view).best.turn
