from datetime import date, timedelta

import pytest

from kibitz.bots import make_bot
from kibitz.engine import KibitzError, Record, load, review
from kibitz.engine.coach import exercises
from kibitz.engine.coach.exercises import Exercise
from kibitz.engine.coach.judge import Judge
from kibitz.engine.coach.repetition import due_on, merged
from kibitz.engine.coach.tutor import objection
from tests.engine.coach.endings import decisive, endings
from tests.support import play, played, random_position


@pytest.fixture(scope="module")
def judge():
    return Judge(make_bot("best:hash=16"), nodes=200)


def exercise_of(state, *more):
    return Exercise(state.view(state.actor).fen(), *more)


def test_the_winning_move_is_right_and_a_losing_one_gets_its_loss_and_a_reason(judge):
    _, state, wins, loses = decisive(2)
    assert exercises.verdict(judge, exercise_of(state), [wins]).is_best
    wrong = exercises.verdict(judge, exercise_of(state, (wins,)), [loses])
    assert (wrong.right, wrong.loss_text) == (False, "100.0%")
    assert wrong.reason


def test_another_turn_counts_if_it_is_as_good_but_never_the_one_that_was_missed(judge):
    state, (one, other) = next((s, o) for _, s, o in endings(1, 1) if len(set(o.values())) == 1)
    also = exercises.verdict(judge, exercise_of(state, (one,)), [other])
    assert (also.right, also.is_best) == (True, False)
    missed = exercises.verdict(judge, exercise_of(state, (one,), other, "8.0%"), [other])
    assert (missed.right, missed.loss_text) == (False, "8.0%")


def test_a_try_is_one_whole_turn(judge):
    _, state, wins, loses = decisive(2)
    with pytest.raises(KibitzError, match="not finished"):
        exercises.verdict(judge, exercise_of(state), [])
    with pytest.raises(KibitzError, match="the try is over"):
        exercises.verdict(judge, exercise_of(state), [wins, loses])


@pytest.mark.parametrize("game", ["floriferous:players=4", "white-castle", "coney"])
def test_a_nudge_keeps_the_answer_and_another_move_and_rules_out_the_rest(judge, game):
    positions = (random_position(game, seed) for seed in range(100))
    state = next(each for each in positions if len(each.legal_moves()) >= 4)
    missed, *_, best = legal = state.legal_moves()
    among = exercises.nudge(judge, exercise_of(state, (best,), missed)).among
    assert best in among and missed not in among
    assert 2 <= len(among) <= len(legal) / 2


def test_the_answer_is_searched_for_where_none_is_stored(judge):
    _, state, wins, _ = decisive(2)
    found = exercises.answer(judge, exercise_of(state))
    assert (found.turn, found.text) == ((wins,), state.describe(wins))


def test_a_reviews_mistakes_are_the_seats_own_in_the_order_of_play():
    _, state, wins, loses = decisive()
    record = Record.from_state(play(state.copy(), [loses]))
    found = exercises.mistakes(review(record, nodes=4).to_json(), state.actor)
    assert {each.view().seat for each in found} == {state.actor}
    assert found[-1] == exercise_of(state, (wins,), loses, "100.0%")


def test_the_tutor_objects_to_the_move_that_loses_the_game_and_not_to_the_one_that_wins(judge):
    _, state, wins, loses = decisive(2)
    view = state.view(state.actor)
    found = objection(judge, view, [loses], "blunder")
    assert (found.grade, found.best_turn, found.reveals) == ("blunder", (wins,), False)
    assert objection(judge, view, [wins], "doubtful") is None


def test_the_tutor_warns_before_a_reveal():
    state = played("pig:target=10", "roll *6 hold roll *4 roll *5 hold roll *4")  # holding wins
    found = objection(Judge(make_bot("best:hash=16"), nodes=5000), state.view(0), ["roll"], "doubtful")
    assert (found.best_turn, found.reveals) == (("hold",), True)


def test_the_tutor_says_the_same_whatever_the_other_hand_holds(judge):
    view = load("coney:seed=3").start().view(0)
    worlds = [view.sample(seed) for seed in (1, 2)]
    assert worlds[0].fen() != worlds[1].fen()
    one, other = ([judge.rank(w.view(0), [move]).asked.win for move in w.legal_moves()] for w in worlds)
    assert one == other


def day(number):
    return date(2030, 1, 1) + timedelta(number)


@pytest.mark.parametrize(
    ("tries", "due"),
    [
        ({0: True}, None),
        ({0: False}, 1),
        ({0: False, 1: True}, 4),
        ({0: False, 1: True, 2: True}, 4),
        ({0: False, 1: True, 6: True}, 13),
        ({0: False, 1: True, 4: False}, 5),
        ({0: False, 1: True, 4: True, 11: True}, 32),
        ({0: False, 1: True, 4: True, 11: True, 32: True}, None),
    ],
)
def test_a_missed_exercise_comes_back_after_longer_and_longer_waits(tries, due):
    assert due_on({day(number): solved for number, solved in tries.items()}) == (due and day(due))


def test_a_miss_spoils_its_day():
    assert merged({day(0): False}, {day(0): True, day(1): True}) == {day(0): False, day(1): True}
