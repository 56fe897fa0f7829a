"""The game against the crow (FL-32 to FL-39)."""

import pytest

from kibitz.cext.floriferous.words import rating
from kibitz.engine import KibitzError, load
from tests.cext.floriferous.tables import deal_on, dealt, garden, points
from tests.support import play, played, random_game

pytestmark = pytest.mark.checked
SOLO = "floriferous:players=1"
X9 = "r2  crow *C3 r2  crow *C5 r1  crow *C7 r3 *D21  crow *C9"


def standing(state):
    table = state.to_dict()
    return len(table["p1"]["cards"]), table["p1"]["stones"], table["crow"]["hoard"]


def test_the_solo_game_has_no_sculptures_and_starts_with_the_tea():
    # FL-32
    outcomes = played(SOLO, "*B1 *B2 *B3").legal_moves()
    assert len(outcomes) == 55
    assert not any(outcome.startswith("*S") for outcome in outcomes)
    assert dealt(SOLO).score_sheet()[0]["tea"] == 2


@pytest.mark.parametrize(
    ("ending", "cards_stones_hoard"),
    [("r2 pay2", (5, 0, 3)), ("r2 discard-F04", (4, 2, 0)), ("r3", (4, 3, 3))],
)
def test_a_solo_day(ending, cards_stones_hoard):
    # X9: FL-35, FL-36, FL-37
    state = play(dealt(SOLO), f"{X9} {ending}")
    assert standing(state) == cards_stones_hoard
    assert state.to_dict()["day"] == 2


def test_the_crow_replaces_a_card_and_its_stone_in_the_next_column():
    # FL-33, FL-34
    state = play(dealt(SOLO), "r1  crow *C3 r2  crow *C4")
    assert [row[1:3] for row in garden(state)[:2]] == [["crow2", "F02"], ["-", "?"]]
    assert state.to_dict()["discards"] == ["F06"]
    assert len(play(state, "r2").chance_outcomes()) == 55 - 8


def test_the_crow_deck_carries_over_and_is_reshuffled_when_empty():
    # FL-33, FL-42
    state, decks = dealt(SOLO), []
    while not state.is_over:
        if state.to_dict()["phase"] == "crow":
            decks.append(len(state.legal_moves()))
        state.play(state.legal_moves()[0])
    assert decks == [9, 8, 7, 6, 5, 4, 3, 2, 1, 9, 8, 7]


def test_the_penalty_is_to_pay_enough_or_to_discard_a_garden_card():
    # FL-37
    state = play(dealt(SOLO), f"{X9} r2")
    assert state.legal_moves() == ["pay2", "discard-F02", "discard-F04", "discard-F05", "discard-F08"]
    with pytest.raises(KibitzError, match="the player has 2 stones"):
        state.play("pay3")
    assert standing(play(state, "pay1")) == (5, 1, 4)
    assert state.legal_moves()[0] == "pay1"


def test_without_a_garden_card_nothing_is_lost_and_the_hoard_stays():
    # FL-37
    state = play(dealt(SOLO), "r3  crow *C3 r3  crow *C6 r3  crow *C2 r3  crow *C1 r3")
    assert state.legal_moves() == ["keep"]
    assert standing(play(state, "keep")) == (5, 0, 5)


def test_a_bounty_is_claimed_before_the_penalty_and_kept():
    # FL-36, FL-37
    state = dealt(SOLO, "*B1 *B2 *B3 *F41 *F43 *F01")
    play(state, "r1  crow *C9 r2  crow *C6 r1  crow *C1 r2  crow *C4 r1  discard-F41")
    assert points(state, "bounties") == [5]


def test_the_penalty_also_comes_on_the_last_day():
    # FL-37
    tables = (state.to_dict() for seed in range(10) for state in random_game(SOLO, seed) if state.actor == 0)
    assert any((table["day"], table["phase"]) == (3, "penalty") for table in tables)


def test_the_tea_skips_one_action_and_costs_its_points():
    # FL-38
    state = dealt(SOLO)
    assert play(state, "r1")._turn == 0
    play(state, "tea")
    assert (state._turn, state.actor, points(state, "tea")) == (1, 0, [0])
    assert len(play(state, "r2").chance_outcomes()) == 9


def test_an_empty_desire_deck_is_made_anew_from_its_discards():
    # FL-31, FL-34, FL-42: the crow draws one desire, so the third deal needs a 22nd.
    state = play(dealt("floriferous:players=1,columns=7"), "r3  crow *C7 r2")
    while state.to_dict()["day"] < 3:
        moves = state.legal_moves()
        state.play("r2" if "r2" in moves else next(move for move in moves if move != "*C7"))
    while state.to_dict()["garden"]["desires"][5] == ".":
        state.play(state.legal_moves()[0])
    gone = {*state.to_dict()["garden"]["desires"], "D01"}
    assert state.legal_moves() == [f"*D{n:02}" for n in range(1, 22) if f"D{n:02}" not in gone]
    assert deal_on(state).to_dict()["crow"]["desire-deck"] == 21 - 1 - 7


def test_the_rating():
    # FL-39
    scores = [0, 20, 21, 26, 27, 32, 33, 38, 39, 44, 45]
    names = ["Anxious", "Chill", "Cool as a Cucumber", "Really Relaxed", "Utter Zen"]
    assert [rating(score) for score in scores] == [name for name in names for _ in "12"] + ["Nirvana"]
    *_, end = random_game(SOLO, 1)
    assert end.ruleset.verdict(end._data) == f"Rating: {rating(end.scores[0])}"
    *_, end = random_game(f"{SOLO},columns=7", 1)
    assert end.ruleset.verdict(end._data) == ""
    assert load(SOLO).ruleset.core.for_points
