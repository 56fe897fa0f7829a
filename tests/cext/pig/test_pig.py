import pytest

from kibitz.engine import KibitzError, from_fen, load
from tests.support import played

pytestmark = pytest.mark.checked


def test_holding_banks_the_pot_and_passes_the_die():
    state = played("pig", "roll *6 roll *3")
    assert (state.actor, state.scores) == (0, [0, 0])
    state.play("hold")
    assert (state.actor, state.scores) == (1, [9, 0])


def test_a_one_loses_the_pot_but_not_the_bank():
    state = played("pig", "roll *5 hold hold roll *6 roll *1")
    assert (state.actor, state.scores, state.to_dict()["pot"]) == (1, [5, 0], 0)


def test_the_target_wins_only_when_it_is_banked():
    assert not played("pig:target=10", "roll *6 roll *4").is_over
    assert not played("pig:target=10", "roll *6 roll *3 hold").is_over
    assert played("pig:target=10", "hold roll *6 roll *4 hold").win_shares == [0, 1]


@pytest.mark.parametrize("last", ["hold", "roll *1", "roll *6"])
def test_the_game_is_drawn_after_1000_decisions_whoever_leads(last):
    before = "roll *5 " + "hold " * 998
    assert not played("pig", before).is_over
    state = played("pig", before + last)
    assert (state.is_over, state.scores, state.win_shares) == (True, [5, 0], [0.5, 0.5])


def test_the_last_decision_can_still_win():
    assert played("pig:target=5", "hold " * 998 + "roll *5 hold").win_shares == [1, 0]


def test_a_seed_gives_each_turn_its_dice_whatever_came_before():
    for seed in range(20):
        patient, bold = played(f"pig:seed={seed}", "hold"), load(f"pig:seed={seed}").start()
        while bold.actor == 0:
            bold.play("roll")
        patient.play("roll")
        bold.play("roll")
        assert patient.history[-1] == bold.history[-1]


def test_play_cannot_go_on_past_the_target():
    with pytest.raises(KibitzError, match="after the target"):
        from_fen("pig banked=[100,3] mover=p1")


@pytest.mark.parametrize("fields", ["banked=[0,1]", "banked=[0,0] pot=1"])
def test_no_roll_adds_a_single_point(fields):
    with pytest.raises(KibitzError, match="a roll adds at least 2"):
        from_fen(f"pig {fields}")
