import pytest

from kibitz.bots.weights import shipped
from kibitz.engine import load
from kibitz.search.params import SearchParams
from kibitz.search.puct import Puct
from tests.support import analyse, random_game

pytestmark = pytest.mark.checked


def search_for(ruleset, memory=1 << 22):
    return Puct(ruleset, memory, shipped(ruleset).net(ruleset), SearchParams())


@pytest.mark.parametrize("players", [2, 3, 4])
def test_late_in_floriferous_it_comes_near_the_solvers_moves_and_chances(players):
    """Its tree does not see a revealed card, and a seat that has lost breaks ties in another way."""
    losses, random_losses, errors = [], [], []
    for seed in range(40):
        game = random_game(f"floriferous:players={players}", seed)
        state = [each.copy() for each in game if each.actor is not None][-2 * players]
        solved = analyse("best:nodes=1000000", state)
        assert solved.exact
        true = {each.move: each.win for each in solved.candidates}
        search = search_for(state.ruleset)
        search.prepare(state.view(state.actor), state.legal_moves(), seed)
        search.run(250)
        estimate = search.rows()[0]
        move = estimate.turn[0]
        losses.append(max(true.values()) - true[move])
        random_losses.append(max(true.values()) - sum(true.values()) / len(true))
        errors.append(abs(estimate.wins[state.actor] - true[move]))
    assert sum(losses) < sum(random_losses) / 5
    assert sum(errors) / len(errors) < 0.05


def test_a_full_arena_stops_the_tree_and_not_the_playouts():
    state = load("floriferous:players=4,seed=1").start()
    search = search_for(state.ruleset, memory=0)
    search.prepare(state.view(state.actor), ["r2", "r3"], 1)
    search.run(12_500)
    assert search.hashfull > 990
    assert {row.turn: row.visits > 0 for row in search.rows()} == {("r2",): True, ("r3",): True}
    assert sum(row.visits for row in search.rows()) == 12_500


def test_the_best_move_has_the_best_value_and_usually_the_most_visits():
    most_visited = 0
    for seed in range(10):
        first, *others = analyse("best:nodes=1000", load(f"floriferous:seed={seed}").start()).candidates
        assert all(first.win > other.win - 0.01 for other in others)
        most_visited += all(first.visits > other.visits for other in others)
    assert most_visited >= 8  # the policy's priors have a say in the visits too


@pytest.mark.parametrize("spec", ["floriferous:players=1", "white-castle"])
def test_a_game_without_a_rollout_policy_is_refused(spec):
    with pytest.raises(ValueError, match="no rollout policy"):
        search_for(load(spec).ruleset)
