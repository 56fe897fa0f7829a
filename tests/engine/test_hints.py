from dataclasses import dataclass

import pytest

from kibitz.bots.analysis import Analysis, Candidate, Limits
from kibitz.bots.base import Bot
from kibitz.engine import KibitzError, load
from kibitz.engine.analysis.hints import adviser, hint
from kibitz.engine.formats.record import Record
from tests.support import FIXTURES, played

X8 = FIXTURES / "floriferous-x8.kbz"
QUICK = Limits(nodes=600)


@pytest.fixture(autouse=True)
def few_futures(monkeypatch):
    monkeypatch.setattr("kibitz.engine.analysis.hints.FUTURES", 64)


@dataclass
class Scripted(Bot):
    """Gives connect four's first columns these win chances."""

    wins: tuple[float, ...]
    error: float

    def __post_init__(self):
        super().__init__()

    def _analyse(self, request, moves):
        scored = zip("1234567", self.wins, strict=False)
        return Analysis(tuple(Candidate((m,), (m,), 9, win, self.error) for m, win in scored if m in moves))


START = load("connect-four").start().view(0)


@pytest.mark.parametrize(
    ("wins", "error", "verdict"),
    [
        ((0.6, 0.55, 0.3), 0.001, ""),
        ((0.6, 0.55, 0.3), 0.02, "Moves 1 and 2 are too close to call."),
        ((0.6, 0.599, 0.595), 0, "Moves 1, 2 and 3 are too close to call."),
        ((0.6,), 0, "There is only one move."),
    ],
)
def test_it_says_when_moves_are_too_close_to_call(wins, error, verdict):
    assert hint(START, Scripted(wins, error)).verdict() == verdict


def test_a_move_that_the_search_dislikes_is_added_with_its_loss():
    found = hint(START, Scripted((0.6, 0.5, 0.4, 0.1), 0), top=2, move=["4"])
    assert [(each.move, each.asked) for each in found.options] == [("1", False), ("2", False), ("4", True)]
    assert [each.loss for each in found.options] == pytest.approx([0, 0.1, 0.5])
    assert found.compared.move == "4"


def test_top_1_lists_one_move_and_still_names_a_close_runner_up():
    found = hint(START, Scripted((0.6, 0.599), 0), top=1)
    assert [each.move for each in found.options] == ["1"]
    assert found.verdict() == "Move 1 and the runner-up (2) are too close to call."


def test_the_reasons_are_the_differences_by_category():
    # The last pick of example X8, for p2: a desire for different colours or a tulip.
    record = " ".join(Record.read(X8).moves[:-1])
    found = hint(played("floriferous", record).view(1), adviser(1, 1), limits=QUICK)
    best, second = (played("floriferous", f"{record} {each.move}").score_sheet()[1] for each in found.options)
    assert found.exact
    assert found.why == pytest.approx({name: best[name] - second[name] for name in best})
    assert found.options[0].points == pytest.approx(sum(best.values()))
    assert any(found.why.values())
    assert all(f"{name} {points:+.1f}" in found.reason() for name, points in found.why.items() if points)


@pytest.mark.parametrize("game", ["white-castle", "coney"])
def test_a_candidate_is_a_whole_turn_up_to_the_first_reveal(game):
    state = load(f"{game}:seed=3").start()
    while game == "white-castle" and ":" not in state.legal_moves()[0]:
        state.play(state.legal_moves()[0])
    view = state.view(state.actor)
    for option in hint(view, adviser(1, 1), limits=Limits(nodes=3000), top=3, explain=False).options:
        after = view._state()
        for move in option.turn:
            assert (after.actor, after._turn) == (view.actor, view._turn)
            after.play(move)
        assert after.is_chance or after._turn != view._turn


def test_the_start_of_a_turn_can_be_analysed():
    view = load("coney:seed=3").start().view(0)
    card = view.to_dict()["p1"]["hand"][0]
    found = hint(view, adviser(1, 1), limits=QUICK, move=["restock", card], explain=False)
    assert [each.turn[:2] for each in found.options if each.asked] == [("restock", card)]
    with pytest.raises(KibitzError, match="must stop after 'deck'"):
        hint(view, adviser(1, 1), limits=QUICK, move=["restock", card, "done", "deck", "done"])


def test_in_leduc_the_error_is_that_of_the_win_chance_and_not_of_the_chips():
    view = played("leduc", "*Js *Ks raise").view(1)
    best = hint(view, adviser(threads=1), limits=QUICK).options[0]
    assert 0 < best.error < 0.6 / best.visits**0.5  # a share's deviation is at most a half
