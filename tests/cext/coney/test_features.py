"""The inputs that version 2 adds: each test changes one fact that the first version cannot see."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from kibitz.cext.coney.ruleset import Coney
from kibitz.cext.game import Game
from kibitz.engine import load
from tests.cext.coney.playthroughs import RELEASED_INPUTS
from tests.cext.coney.tables import deck_spec, player, table
from tests.support import random_move

pytestmark = pytest.mark.checked


def inputs(state, seat=0):
    return state.view(seat).observation().nonzero()[0].tolist()


def assert_only_version_2_tells_apart(first, second):
    assert min(set(inputs(first)) ^ set(inputs(second))) >= RELEASED_INPUTS


def against(*seat, **fields):
    return table("R01", top={"p2": player(*seat, **fields)})


def test_the_inputs_see_what_an_opponent_has_reserved():
    # Beside R04, the male R18 has no cell.
    assert_only_version_2_tells_apart(
        against("R04", "", (1, 1, 1), "R18"), against("R04", "", (1, 1, 1), "R15")
    )


def test_the_inputs_see_an_opponents_known_cards_and_no_others():
    hidden = [against("R04", hand, (1, 1, 1)) for hand in ("R18", "R15", "?")]
    assert inputs(hidden[0]) == inputs(hidden[1]) == inputs(hidden[2])
    assert_only_version_2_tells_apart(hidden[1], against("R04", "R15", (1, 1, 1), seen=["R15"]))


def test_the_inputs_see_what_the_market_is_worth_to_an_opponent():
    # The market is orange, which R36 scores and R09 does not.
    assert_only_version_2_tells_apart(against("R36"), against("R09"))


def test_the_inputs_see_which_cards_are_left_to_draw():
    brown = [f"R{number}" for number in range(28, 41)]
    assert_only_version_2_tells_apart(table("R09"), table("R09", top={"discards": brown}))


def test_the_inputs_see_what_lies_in_each_cell():
    assert_only_version_2_tells_apart(table("R14 R59"), table("R59 R14"))


def test_the_inputs_see_the_hutch_rule():
    assert_only_version_2_tells_apart(table("R01"), table("R01", spec="coney:hutch=self"))


def test_the_inputs_see_the_decks_costs(tmp_path):
    specs = [
        deck_spec(tmp_path / f"{cost}.csv", [f"K{n}|white|f|1|{cost}|-|H|-|-|-" for n in range(12)])
        for cost in ("H", "CCPP")
    ]
    assert_only_version_2_tells_apart(*(table("X1", spec=spec, market="X2 X3 X4") for spec in specs))


def positions_with_deck(seed):
    options = load(f"coney:players={2 + seed % 3}").ruleset.options
    state, rng = Game(Coney(options, Coney.generated_cards(seed)), seed).start(), random.Random(seed)
    for _ in range(150):
        if not state.is_over:
            state.play(random_move(state, rng))
            yield state.copy()


def test_the_inputs_do_not_depend_on_what_was_asked_before():
    states = [state for seed in range(4) for state in positions_with_deck(seed)]
    in_order = [(inputs(state), state.scores) for state in states]
    shuffled = random.Random(1).sample(range(len(states)), len(states))
    with ThreadPoolExecutor(2) as threads:
        scores = threads.submit(lambda: [state.scores for state in states]).result()  # with an empty table
        again = dict(zip(shuffled, threads.map(lambda at: inputs(states[at]), shuffled), strict=True))
    assert [(again[at], scores[at]) for at in range(len(states))] == in_order


def test_a_seats_inputs_are_the_same_in_every_world_that_fits_its_view():
    for number, state in enumerate(positions_with_deck(4)):
        view = state.view(number % state.players)
        assert inputs(view.sample(number), number % state.players) == inputs(state, number % state.players)
