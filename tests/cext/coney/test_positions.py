"""Positions as people type them."""

import random
import tomllib

import pytest

from kibitz.cext.coney.cards import phrases
from kibitz.cext.coney.ruleset import Coney
from kibitz.cext.errors import KibitzError, PositionError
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
        "the mover cannot be 'p3'",
        "'white' fits several",
        "R01 is in the market and again in p1's farm",
    ]
    causes += ["more than 3 cards wide", "p1 holds 5 cards", "no card is 'R99'", "3 cards in reserve"]
    causes += ["R02 has no coupon", "R25 cannot store", "R38 cannot store", "R51, which is not in its farm"]
    causes += ["p2's hutches are named as 1 card", "no fourth player", "the market has 2 cards"]
    assert [cause for cause in causes if cause not in str(refusal.value)] == []
    assert {("p1", "reserve", "2"), ("p2", "stored", "R25")} <= {
        cause.place for cause in refusal.value.causes
    }
    assert all(cause.place for cause in refusal.value.causes)


@pytest.mark.parametrize(
    ("cards", "top", "cause"),
    [
        ("# # # / # # # / # # #", {}, "the game is over"),
        ("", {"turn": {"step": "over"}}, "not over"),
        ("", {"turn": {"step": "card"}}, "nothing can be done"),
        ("", {"turn": {"step": "cell", "chosen": "R01"}}, "the chosen card"),
        ("", {"turn": {"step": "cell", "chosen": "R01"}, "open-hutches": ["R02"]}, "hutches from a reserve"),
        ("", {"turn": {"step": "discrad"}}, "discard"),
    ],
)
def test_an_impossible_moment_is_refused(cards, top, cause):
    with pytest.raises(PositionError, match=cause):
        table(cards, top=top)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (
            {"hand": "R01", "seen": ["R02"]},
            "p1 was seen to take R02, but has it neither in hand nor as a hutch",
        ),
        ({"hand": "R01 ?", "seen": ["R63"]}, "p1 was seen to take R63"),
        ({"hand": "?", "masked": False}, "so it is masked"),
        ({"farm": "R11", "stored": {"R11": "C", "r11": "CC"}}, "R11 is named twice in p1's stores"),
        ({"farm": "R11", "stored": {"R11": "2 apples"}}, "R11 cannot store '2 apples'"),
        ({"farm": "R04 R18"}, "R18 cannot lie beside R04, whose rule is no male"),
        ({"farm": "R04 R01 R18"}, "R04 and R18 cannot lie beside R01, whose rule is at most 1 male"),
        ({"hand": "R01" + "." * 600}, "at most 500 characters"),
    ],
)
def test_an_impossible_seat_is_refused(fields, cause):
    with pytest.raises(PositionError, match=cause):
        table(**fields)


def test_a_hutch_or_the_earlier_hutch_rule_excuses_a_broken_limit():
    assert farm(table("R04 R18 #")) == "R04 R18 hutch"
    assert farm(table("R04 R18", spec="coney:hutch=self")) == "R04 R18"


@pytest.mark.parametrize("cards", [None, Coney.generated_cards(4)], ids=["stand-in", "generated"])
def test_a_card_goes_by_every_text_that_is_printed_for_it(cards):
    ruleset = load("coney").ruleset
    deck = Coney(ruleset.options, cards or ruleset.cards).deck
    for index, card in enumerate(deck.cards):
        texts = (phrases.card_name(card), phrases.card_text(card), phrases.printed_text(card))
        assert [deck.find(text) for text in texts] == [index] * 3


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("R11 white f 2VP +4", "R11"),
        ("R05 white m 2VP growth: +C per female beside it [Norah's] no male, no grey; trade AA", "R05"),
        ("the 3-VP white male", "R08"),
        ("White female, 1 VP. Costs 1 hay. During Growth: gain 1 carrot. Logo: Lone Hill.", "R01"),
        ("2 VP per brown beside it", "R09"),
    ],
)
def test_a_card_goes_by_what_a_board_shows(text, card):
    deck = load("coney").ruleset.deck
    assert deck.ids[deck.find(text)] == card


@pytest.mark.parametrize(
    "text", ["R01 white f 1VP +4", "R01 black", "black 2 VP per brown beside it", "R01 costs C"]
)
def test_words_that_are_not_the_cards_name_no_card(text):
    with pytest.raises(KibitzError, match="no card is"):
        load("coney").ruleset.deck.find(text)


def test_a_seat_and_a_store_go_by_the_words_of_the_boards():
    stored = {"R11": "stored: CC", "R51": "1 hay and 2 pellets stored"}
    state = table("R11 . R51", stored=stored, top={"mover": "Player 2"})
    assert (state.actor, seat(state)["stored"]) == (1, {"R11": "CC", "R51": "HPP"})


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
