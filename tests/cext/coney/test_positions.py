"""Positions as people type them."""

import random
import tomllib

import pytest

from kibitz.cext.errors import PositionError
from kibitz.engine import load
from tests.cext.coney.tables import farm, player, seat, table
from tests.support import random_game

pytestmark = pytest.mark.checked
TYPED = """
mover = "P2"
market = ["r10", "Black female 2 VP HP now", "wild, colours"]
[p1]
row2 = [".", "white male 2vp Lone Hill", "#"]
row3 = ["-", "R11"]
stored = { r11 = "c c" }
hand = ["R30", "?", "?"]
[p2]
hay = 2
hand = ["gray f 1 H", "R02"]
"""


def test_cards_go_by_id_or_by_what_is_printed_and_the_rest_is_unseen():
    state = load("coney").from_dict(tomllib.loads(TYPED))
    assert (state.actor, state.to_dict()["market"]) == (1, ["R10", "R20", "W1"])
    assert (farm(state), seat(state)["stored"]) == ("R04 hutch / R11 .", {"R11": "CC"})
    assert seat(state, "p2")["hand"] == ["R02", "R41"]
    assert state.to_dict()["deck"] == 72 - 3 - 2 - 3 - 2
    assert (state._knows(0), state._knows(1)) == (False, True)
    assert "R30" in seat(state.view(1).sample(1))["hand"]


def test_all_causes_are_named_at_once():
    position = {
        "mover": "p3",
        "market": ["R01", "white"],
        "p1": player("R01 R02 R03 R11", "R05 R06 R07 R08 R09", reserve="R20 R21 R99", stored={"R02": "H"}),
        "p2": player("R25 R38", stored={"R25": "H", "R38": "HHHH", "R51": "H"}, hutches=["R40"]),
        "p4": {},
    }
    with pytest.raises(PositionError) as refusal:
        load("coney:reserve=2").from_dict(position)
    causes = [
        "`mover` cannot be 'p3'",
        "'white' fits several",
        "R01 is in the market and again in the farm of p1",
    ]
    causes += ["more than 3 cards wide", "p1 holds 5 cards", "no card is 'R99'", "3 cards in reserve"]
    causes += ["R02 has no coupon", "R25 cannot store", "R38 cannot store", "R51, which is not in its farm"]
    causes += ["the hutches of p2", "no p4", "the market has 2 cards"]
    assert [cause for cause in causes if cause not in str(refusal.value)] == []


@pytest.mark.parametrize(
    ("cards", "top", "cause"),
    [
        ("# # # / # # # / # # #", {}, "the game is over"),
        ("", {"turn": {"step": "over"}}, "not over"),
        ("", {"turn": {"step": "card"}}, "nothing can be done"),
        ("", {"turn": {"step": "cell", "chosen": "R01"}}, "`chosen`"),
        ("", {"turn": {"step": "cell", "chosen": "R01"}, "open-hutches": ["R02"]}, "`open-hutches`"),
        ("", {"turn": {"step": "discrad"}}, "discard"),
    ],
)
def test_an_impossible_moment_is_refused(cards, top, cause):
    with pytest.raises(PositionError, match=cause):
        table(cards, top=top)


def test_a_changed_position_is_refused_or_can_be_played_to_its_end():
    game, rng, accepted = load("coney"), random.Random(1), 0
    positions = [each.to_dict() for state in random_game("coney", 3) for each in (state, state.view(1))]
    for _ in range(1500):
        position, donor = dict(rng.choice(positions)), rng.choice(positions)
        part = rng.choice([None, "turn", "turn", "turn", "p1", "p2"])
        if part and position[part] and donor[part]:
            fields = rng.sample(sorted(donor[part]), rng.randint(1, 3))
            position[part] = position[part] | {name: donor[part][name] for name in fields}
        else:
            name = rng.choice(sorted(donor))
            position[name] = donor[name]
        try:
            state = game.from_dict(position)
        except PositionError:
            continue
        accepted += 1
        assert game.from_dict(state.to_dict()).key == state.key
        for _ in range(15):
            if not state.is_over:
                state.play(rng.choice(state._table_moves()))
                assert state._audit() == 0
    assert accepted > 200
