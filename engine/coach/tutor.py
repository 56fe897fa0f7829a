"""The tutor, as in GNU Backgammon: it looks at a decision before that becomes final."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...cext.state import View
from ..analysis.grades import GRADES, MISTAKE
from .judge import Judge

WARNS_FROM = GRADES[2:]  # the grades that a user may choose from
FIRST_LOOK = 0.2  # of the nodes; only a decision that then seems to lose something gets all of them


@dataclass(frozen=True)
class Objection:
    text: str  # the decision, in words
    grade: str
    loss_text: str
    reveals: bool  # a card or a roll would come next
    reason: str
    best_turn: tuple[str, ...]
    best_text: str


def objection(judge: Judge, view: View, moves: Sequence[str], least: str = MISTAKE) -> Objection | None:
    """The first of the seat's next decisions that is graded `least` or worse. It looks past no reveal."""
    state = view._state()
    for move in moves:
        if state.actor is None or state.actor != view.seat:
            break
        before, text = state.view(view.seat), state.describe(move)
        state.play(move)
        if before.legal_moves() == [move]:
            continue
        first = judge.rank(before, [move], FIRST_LOOK).asked
        if first is None or first.grade not in WARNS_FROM:
            continue
        hint = judge.rank(before, [move], seed=1)
        if (asked := hint.asked) and GRADES.index(asked.grade) >= GRADES.index(least):
            reason, best = judge.reason(before, hint), hint.best
            return Objection(
                text, asked.grade, asked.loss_text, state.is_chance, reason, best.turn, best.text
            )
    return None
