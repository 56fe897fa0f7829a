from kibitz.engine import load
from kibitz.engine.follow.masking import dealt_out, known_seats


def test_dealing_out_keeps_a_persons_hand_before_a_bots():
    whole = load("coney:players=3,seed=1").start()
    position = whole.view(1).to_dict() | {"p1": whole.to_dict()["p1"]}
    state = load("coney:players=3").from_dict(position)
    assert known_seats(state) == [0, 1]
    assert dealt_out(state, [1], seed=5).to_dict()["p2"]["hand"] == whole.to_dict()["p2"]["hand"]
