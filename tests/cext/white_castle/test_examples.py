"""The worked examples of the rules page."""

import pytest

from tests.cext.white_castle.tables import holds, last_turn, options, resolving, side, table
from tests.support import play

pytestmark = pytest.mark.checked


def test_a_die_is_compared_with_the_die_that_it_covers():
    # EX-1, WC-18, WC-19
    state = play(table(3, p2={"coins": 4}, p3={"coins": 9}), "right-coral:s-right")
    assert holds(state) == {"coins": 2, "food": 2}
    play(state, "left-black:s-right")
    assert holds(state, "p2") == {"iron": 1, "track": 1}
    assert not any(move.endswith(":s-right") for move in options(state))
    assert "left-black:s-right" not in options(play(table(2, p2={"coins": 4}), "right-coral:s-right"))


def test_a_room_gives_both_boxes_of_the_colour():
    # EX-2, WC-21, WC-28
    state = play(table(p1={"seals": 1}), "right-white:s-left second audience")
    assert holds(state) == {"iron": 2}
    assert side(state)["courtiers"] == [1, 0, 0, 0]


def test_the_well_always_counts_as_one():
    # EX-3, WC-19, WC-23
    state = table(well=["pearl1", "any1"], black={"dice": [1, 2, 3]})
    play(state, "right-white:well iron right-black:well food")
    assert holds(state, "p2") == {"coins": 2, "seals": 1, "pearl": 1, "food": 1}


def test_a_yard_gives_both_its_tiles():
    # EX-4, WC-26, WC-34
    state = play(resolving("warrior", p1={"iron": 5}), "yard5 first box:d-left-2")
    assert holds(state) == {"points": 2, "seals": 1, "food": 1, "coins": 1, "track": 2}
    assert state.to_dict()["d-left"]["card"] == "D3"


def test_a_plant_garden_sells_an_action():
    # EX-5, WC-27
    state = resolving("gardener", p1={"food": 4, "coins": 5, "gardeners": ["G8"]})
    assert "coral-stone" not in options(state)
    play(state, "coral-plant audience")
    assert holds(state) == {}
    assert side(state)["courtiers"] == [1, 0, 0, 0]


def test_a_left_die_on_the_domain_gives_lantern_row_and_card():
    # EX-6, WC-16, WC-17, WC-20, WC-24, WC-35
    player = {"card": "S12", "courtiers": [0, 1, 2, 0], "lantern": ["food1", "time1", "coin1", "vp1", "vp1"]}
    assert "left-coral:domain" not in options(table(p1=player | {"coins": 3}))
    state = play(table(p1=player | {"coins": 4}), "left-coral:domain")
    assert holds(state) == {"food": 4, "coins": 3, "pearl": 2, "points": 2, "track": 1}
    assert state.to_dict()["coral"]["dice"] == [4, 5]
    play(state, "left-coral:well")
    assert state.to_dict()["coral"]["dice"] == [0, 5]
    assert holds(play(state, "right-coral:well"))["points"] == 2


def test_the_old_domain_card_joins_the_lantern_before_the_light_box():
    # EX-7, WC-28 to WC-31
    state = play(resolving("courtier", p1={"coins": 2, "pearl": 5}), "audience leap:d-right")
    assert holds(state) == {"seals": 1, "iron": 1, "track": 1}
    assert side(state)["card"] == "D4"
    assert play(state, "*D5").to_dict()["d-right"]["card"] == "D5"

    state = play(resolving("courtier", p1={"coins": 2, "pearl": 5}, diplomat_deck=0), "audience leap:d-right")
    assert holds(state) == {"seals": 1, "iron": 1}
    assert (side(state)["card"], state.to_dict()["d-right"]["card"], state.actor) == ("A1", "D4", 1)

    state = resolving("courtier", p1={"pearl": 2, "courtiers": [0, 0, 1, 0], "lantern": ["iron1", "time1"]})
    assert holds(play(state, "climb:daimyo daimyo:left")) == {"iron": 2, "track": 2}


@pytest.mark.parametrize(("answer", "after"), [("pay", {"track": 6}), ("skip", {"track": 5, "seals": 1})])
def test_a_tree_asks_for_its_toll(answer, after):
    # EX-8, WC-36 to WC-38
    state = play(resolving("time2", p1={"track": 4, "seals": 1}, p2={"track": 5}), answer)
    assert holds(state) == after
    assert state.to_dict()["track-order"] == ["p1", "p2"]
    assert holds(resolving("time2", p1={"track": 10, "seals": 1})) == {"track": 10, "seals": 1}
    state = resolving("time2", p1={"track": 19})
    assert (holds(state), state.score_sheet()[0]["time"]) == ({"track": 20}, 15)


def test_the_rulebook_score_sheet_totals_76():
    # EX-9, WC-42
    player = {"points": 8, "coins": 7, "food": 7, "iron": 3, "pearl": 1, "track": 12}
    player |= {"courtiers": [2, 1, 0, 2], "warriors": [2, 1, 1], "gardeners": ["G3", "G10", "G8"]}
    state = play(last_turn(round=3, p1=player, daimyo_taken=["left", "right"]), "right-black:well")
    assert state.is_over
    assert list(state.score_sheet()[0].values()) == [8, 1, 3, 6, 25, 18, 15]
    assert state.scores[0] == 76


@pytest.mark.parametrize(("track", "scored", "kept"), [(20, 9, 1), (0, 6, 0)])
def test_the_rival_searches_its_deck_and_cashes_its_coins(track, scored, kept):
    # EX-10, WC-47 to WC-51. X2 and X7 act: gate, up1, gate (no courtier is left), up2.
    rival = {"coins": 5, "courtiers": [0, 4, 0, 0], "track": track}
    decks = {"steward_deck": 0, "diplomat_deck": 0, "solo_deck": ["X3"]}
    state = last_turn(players=1, round=3, rival=rival, p1={"track": 1}, s_right={"dice": [3]}, **decks)
    play(state, "*X2 *X7 *X6")
    assert side(state, "rival")["coins"] == 10
    play(state, "*rival *rival *rival *rival")
    assert (side(state, "rival")["points"], side(state, "rival")["courtiers"]) == (3, [0, 4, 0, 1])
    play(state, "*rival")
    assert state.is_over
    assert (side(state, "rival")["points"], side(state, "rival")["coins"]) == (3 + scored, kept)
