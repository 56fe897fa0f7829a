import pytest

from kibitz.cext.registry import game_names
from tests.support import analyse, random_game

pytestmark = pytest.mark.checked


def expectimax(state, budget):
    """Each seat's (win, points), by the plainest search there is."""
    next(budget)
    if state.is_over:
        return list(zip(state.win_shares, state.scores, strict=True))
    if state.is_chance:
        outcomes = [(chance, after(state, move, budget)) for move, chance in state.chance_outcomes()]
        return [
            tuple(sum(chance * value[seat][part] for chance, value in outcomes) for part in range(2))
            for seat in range(state.players)
        ]
    values = [after(state, move, budget) for move in state.legal_moves()]
    return max(values, key=lambda value: rank(value[state.actor]))


def rank(value):
    return round(value[0], 6), round(value[1], 4)


def after(state, move, budget):
    child = state.copy()
    child.play(move)
    return expectimax(child, budget)


def small_endings(spec, seed):
    """Going back from the end of a random game, each position that the naive search can still finish."""
    positions = [state.copy() for state in random_game(spec, seed) if state.actor is not None]
    for state in reversed(positions):
        budget = iter(range(6000))
        try:
            yield state, {move: after(state, move, budget)[state.actor] for move in state.legal_moves()}
        except StopIteration:
            return


SPECS = ["floriferous", "floriferous:players=1", "floriferous:players=3", "white-castle", "connect-four"]


@pytest.mark.parametrize("spec", [spec for spec in SPECS if spec.partition(":")[0] in game_names()])
def test_the_solver_agrees_with_a_naive_expectimax(spec):
    checked = 0
    for seed in range(40):
        for state, values in small_endings(spec, seed):
            answer = analyse("best:nodes=100000", state)
            assert answer.exact
            for candidate in answer.candidates:
                win, points = values[candidate.move]
                assert candidate.win is None or candidate.win == pytest.approx(win, abs=1e-5)
                # With more seats, one that is indifferent between moves may settle the others' points.
                assert state.players > 2 or candidate.points == pytest.approx(points, abs=1e-3)
            assert state.players > 2 or values[answer.move] == pytest.approx(
                max(values.values(), key=rank), abs=1e-4
            )
            checked += 1
        if checked >= 12:
            return
    assert checked


def test_a_position_that_does_not_fit_the_limit_is_not_called_exact():
    start = next(state for state in random_game("floriferous", 1) if state.actor is not None)
    assert not analyse("best:nodes=2000", start).exact
