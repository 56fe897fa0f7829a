from kibitz.bots.analysis import Limits
from kibitz.bots.timeman import Timekeeper
from kibitz.engine import load
from tests.support import played


def allowance(keeper, state, choices=2, **limits):
    return keeper.allowance(state.view(state.actor), Limits(**limits), choices)


def test_a_turn_of_one_decision_gets_all_of_the_turntime():
    assert allowance(Timekeeper(), played("connect-four", "4"), turntime=100).most == 100


def test_the_decisions_of_a_turn_share_its_time_and_the_next_turn_starts_afresh():
    keeper, state, spent = Timekeeper(), played("pig", ""), []
    for _ in range(8):
        spent.append(allowance(keeper, state, turntime=100).most)
        keeper.spend(spent[-1])
        state.play("roll")
        state.play("*2")
    assert 90 < sum(spent) <= 100.001
    state.play("hold")
    assert allowance(keeper, state, turntime=100).most > 40


def test_the_first_decision_of_a_long_turn_gets_most_of_its_time_where_no_cards_are_hidden():
    def first_share(game):
        return allowance(Timekeeper(), load(f"{game}:seed=1").start(), turntime=1).most

    assert first_share("white-castle") >= 0.7 > first_share("coney")


def test_a_forced_move_takes_no_time_from_the_clock():
    assert allowance(Timekeeper(), played("pig", ""), choices=1, clock=10_000).most == 0


def test_a_close_choice_may_take_longer_than_a_clear_one_but_never_much_of_the_clock():
    clear, most = allowance(Timekeeper(), played("connect-four", ""), clock=10_000, increment=100_000)
    assert most < 10_000 / 2
    clear, most = allowance(Timekeeper(), played("connect-four", ""), clock=10_000)
    assert 0 < 2 * clear < most


def test_a_game_that_began_with_more_time_keeps_a_larger_reserve():
    keeper, state = Timekeeper(), played("connect-four", "")
    assert allowance(keeper, state, clock=200, increment=10).most > 0
    allowance(keeper, state, clock=60_000)
    assert allowance(keeper, state, clock=200, increment=10).most <= 0
    assert allowance(keeper, state, clock=300, increment=10).most > 0
