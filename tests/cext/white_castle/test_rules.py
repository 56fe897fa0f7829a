"""Turns, actions, rounds and the score."""

from collections import Counter

import pytest

from kibitz.engine import KibitzError, load
from tests.cext.white_castle.tables import holds, last_turn, options, resolving, side, table
from tests.support import play, random_game

pytestmark = pytest.mark.checked
RICH = {"food": 7, "iron": 7, "pearl": 7, "coins": 20}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_everyone_places_three_dice_a_round_in_turn_order(players):
    # WC-1, WC-15, WC-41, WC-53
    turns = []
    for state in random_game(f"white-castle:players={players}", 1):
        if state.actor is not None and any(move.endswith(":well") for move in state.legal_moves()):
            position = state.to_dict()
            assert position["order"][len(turns) % players] == f"p{state.actor + 1}"
            assert state.view(0).to_dict() == state.view(1).to_dict() == position
            assert "skip" not in options(state)
            turns.append((position["round"], state.actor))
    assert Counter(turns) == {(round, seat): 3 for round in (1, 2, 3) for seat in range(players)}


def test_gains_above_a_cap_are_lost():
    # WC-11, OP-3
    state = resolving("iron2", "coin5", "vp2", p1={"iron": 6, "coins": 500, "points": 300})
    assert holds(state) == {"iron": 7, "coins": 505, "points": 302}
    assert options(resolving("any2", p1={"food": 7, "iron": 6})) == {"iron+pearl", "pearl+pearl"}
    assert len(options(resolving("any3"))) == 10
    assert holds(resolving("any3", p1={"food": 7, "iron": 6, "pearl": 6})) == {
        "food": 7,
        "iron": 7,
        "pearl": 7,
    }


def test_resources_may_be_entered_one_by_one():
    assert play(resolving("any3"), "pearl food iron").key == play(resolving("any3"), "food+iron+pearl").key


def test_seals_make_up_a_short_payment():
    # WC-12, OP-4
    assert holds(play(table(p1={"coins": 1, "seals": 2}), "left-black:s-left")) == {
        "seals": 1,
        "iron": 1,
        "track": 1,
    }
    state = resolving("warrior", p1={"iron": 1, "seals": 5})
    assert options(state) == {"skip", "yard1", "yard3"}
    assert holds(play(state, "yard3")) == {"seals": 1}


def test_an_exchange_is_offered_when_seals_would_overflow():
    # WC-11, OP-4
    state = resolving("seal2", p1={"seals": 4, "food": 7})
    assert options(state) == {"seal-coin", "seals-iron", "seals-pearl"}
    assert holds(play(state.copy(), "seals-iron")) == {"food": 7, "iron": 1, "seals": 4}
    assert holds(play(state.copy(), "seal-coin")) == {"food": 7, "coins": 1, "seals": 5}
    assert holds(play(state, "skip")) == {"food": 7, "seals": 5}


def test_an_early_exchange_may_be_entered():
    # WC-12
    state = table(p1={"seals": 3})
    assert "seal-coin" not in options(state)
    assert (holds(play(state, "seals-pearl seal-coin")), state.actor) == ({"pearl": 1, "coins": 1}, 0)
    assert play(resolving("seal1>warrior", p1={"seals": 1, "iron": 1}), "seal-coin").actor == 1


def test_a_price_is_optional_and_comes_on_top_of_the_costs():
    # WC-13, OP-5
    assert resolving("seal1>courtier", p1={"seals": 2}).actor == 1
    assert resolving("seal1>courtier", p1={"coins": 9}).actor == 1
    state = resolving("seal1>courtier", p1={"seals": 3})
    assert holds(play(state.copy(), "skip")) == {"seals": 3}
    assert holds(play(state.copy(), "pay audience")) == holds(play(state, "audience")) == {}


def test_an_effect_is_finished_before_the_next_begins():
    # WC-14, OP-6: the second box is still that of the card that the first one takes.
    state = play(
        table(p1={"seals": 1, "pearl": 2}), "right-white:s-left first audience climb:s-left box:s-left-2"
    )
    assert holds(state) == {"track": 1}
    assert holds(play(state, "*S12")) == {"track": 1, "iron": 2}


def test_gains_that_commute_need_no_order():
    assert holds(play(table(), "right-coral:s-middle")) == {"coins": 2, "pearl": 2, "track": 1}
    assert play(table(), "right-white:s-left").actor == 1


def test_orders_that_reach_one_position_have_one_key():
    start = play(table(p1={"seals": 1}), "right-white:s-left")
    assert play(start.copy(), "first audience").key == play(start, "second audience").key
    assert (
        table(s_left={"dice": [3]}, coral={"dice": [2, 4]}).key
        == table(s_left={"dice": [6]}, coral={"dice": [2, 4]}).key
    )


def test_the_nearest_middle_die_moves_to_the_emptied_end():
    # WC-16, WC-17
    state = table(4, coral={"dice": [1, 2, 3, 4, 5]})
    for end, left in [("right", [1, 2, 3, 4]), ("left", [2, 3, 4]), ("left", [3, 4]), ("right", [3, 0])]:
        assert play(state, f"{end}-coral:well").to_dict()["coral"]["dice"] == left
    with pytest.raises(KibitzError, match="no die is on the right end of the coral bridge"):
        state.play("right-coral:well")


def test_a_space_takes_only_its_colours_and_a_row_one_die():
    # WC-18
    state = table(p1={"coins": 9})
    assert {move for move in options(state) if move.endswith("d-left")} == {
        f"{end}-{colour}:d-left" for end in ("left", "right") for colour in ("coral", "black")
    }
    play(state, "right-black:domain skip right-white:well")
    assert "right-black:domain" not in options(state)
    assert "right-coral:domain" in options(state)


def test_the_lantern_cannot_pay_for_the_die():
    # WC-19, WC-20
    assert "left-coral:s-right" not in options(table(p1={"lantern": ["coin1"]}))


@pytest.mark.parametrize(("space", "choice"), [("o-left", "white-stone"), ("o-right", "yard1")])
def test_outside_the_walls_one_of_two_actions_is_taken(space, choice):
    # WC-22
    state = play(table(p1={"food": 1, "iron": 1, "coins": 2}), f"right-coral:{space}")
    assert options(state) == {"skip", "audience", choice}
    assert play(state, choice).actor == 1


@pytest.mark.parametrize(
    ("gone", "coral", "black", "white"),
    [
        (0, {"food": 1}, {"iron": 1}, {"pearl": 1}),
        (1, {"food": 2}, {"iron": 2}, {"pearl": 2}),
        (2, {"food": 3}, {"iron": 3}, {"pearl": 3}),
        (3, {"food": 3, "coins": 2}, {"iron": 3, "points": 1}, {"pearl": 3, "seals": 1}),
        (4, {"food": 4, "coins": 2}, {"iron": 4, "points": 1}, {"pearl": 4, "seals": 1}),
        (
            5,
            {"food": 4, "coins": 2, "seals": 1},
            {"iron": 4, "points": 1, "coins": 2},
            {"pearl": 4, "seals": 1, "points": 1},
        ),
    ],
)
def test_figures_that_leave_uncover_rewards(gone, coral, black, white):
    # WC-24, WC-25
    gardeners = ["G3", "G4", "G5", "G7", "G8"][:gone]
    player = {
        "courtiers": [gone, 0, 0, 0],
        "warriors": [0, 0, gone],
        "gardeners": gardeners,
        "lantern": ["vp1"],
    }
    for row, gains in [("coral", coral), ("black", black), ("white", white)]:
        assert holds(play(resolving("domain", p1=player), f"row:{row}")) == gains


def test_no_sixth_figure_is_placed():
    # WC-26 to WC-28
    placed = {"courtiers": [5, 0, 0, 0], "warriors": [5, 0, 0], "gardeners": ["G3", "G4", "G5", "G7", "G8"]}
    assert resolving("principal", p1=RICH | placed | {"pearl": 0}).actor == 1


def test_a_gardener_needs_no_coins_and_no_empty_garden():
    # WC-27
    state = play(resolving("gardener", p1={"food": 4}, p2={"gardeners": ["G4"]}), "black-plant")
    assert (side(state)["gardeners"], state.scores[0], state.actor) == (["black-plant"], 7, 1)


def test_a_courtier_action_has_one_audience_and_one_climb_in_either_order():
    # WC-28, WC-29
    state = resolving("courtier", p1=RICH | {"courtiers": [0, 1, 0, 0]})
    assert options(state) == {"skip", "audience", "climb:d-left", "climb:d-right", "leap:daimyo"}
    assert "audience" not in options(play(state.copy(), "audience"))
    play(state, "leap:daimyo daimyo:right")
    assert (options(state), holds(state)["pearl"]) == ({"skip", "audience"}, 2)
    assert (side(play(state, "audience"))["courtiers"], state.actor) == ([1, 0, 0, 1], 1)
    assert options(resolving("climb", p1=RICH | {"courtiers": [0, 0, 1, 0]})) == {"skip", "climb:daimyo"}


@pytest.mark.parametrize(("card", "lantern"), [("A1", "time1"), ("S12", "coin1"), ("D7", "vp1")])
def test_a_replaced_card_joins_the_lantern(card, lantern):
    # WC-30, WC-35, WC-54
    state = play(
        resolving("climb", p1={"pearl": 2, "courtiers": [1, 0, 0, 0], "card": card}), "climb:s-right"
    )
    assert options(state) == {"box:s-right-1", "box:s-right-3"}
    play(state, "box:s-right-3")
    assert (side(state)["card"], side(state)["lantern"]) == ("S7", ["iron1", lantern])
    unseen = {"*S4", "*S5", "*S9", "*S10", "*S12", "*S13"} - {f"*{card}"}
    assert dict(state.chance_outcomes()) == dict.fromkeys(unseen, 1 / len(unseen))


def test_a_daimyo_place_is_used_once():
    # WC-31
    climber = {"pearl": 2, "courtiers": [0, 0, 1, 0]}
    state = resolving("climb", p1=climber, p2={"courtiers": [0, 0, 0, 1]}, daimyo_taken=["middle"])
    assert options(play(state, "climb:daimyo")) == {"daimyo:left", "daimyo:right"}
    state = resolving(
        "climb", p1=climber, p2={"courtiers": [0, 0, 0, 3]}, daimyo_taken=["left", "middle", "right"]
    )
    assert (holds(play(state, "climb:daimyo")), state.scores[0], state.actor) == ({"iron": 1}, 10, 1)


def test_a_row_is_resolved_once_in_a_turn():
    # WC-32, OP-7
    state = table(p1={"card": "A2", "iron": 5, "coins": 1}, yards=["warrior", "vp2", "domain", "seal2"])
    play(state, "right-black:domain yard3")
    assert options(state) == {"skip", "row:coral", "row:white"}
    play(state, "row:coral yard3")
    assert options(state) == {"skip", "row:white"}
    play(state, "skip right-white:well")
    assert "right-coral:domain" in options(state)
    state = resolving("domain", p1={"dice": ["black"]}, black={"dice": [1, 4]}, white={"dice": [3, 4]})
    assert "row:black" in options(state)


def test_light_and_tile_reach_boxes_in_any_room():
    # WC-33, WC-34
    def boxes(effect):
        state = resolving(effect, p1=RICH | {"seals": 1}, s_left={"dice": [5]})
        return {move[4:] for move in state._table_moves() if move.startswith("box:")}

    assert len(boxes("tile:any")) == 13
    dark = {"s-left-1", "s-middle-3", "s-right-2", "d-left-1", "d-right-1"}
    assert boxes("light") == boxes("tile:any") - dark
    assert boxes("tile:white") == {"s-left-1", "s-left-3", "s-right-2", "d-right-1"}
    state = play(resolving("tile:white", p1={"seals": 1, "coins": 2}), "box:s-left-1 audience")
    assert holds(state) == {}


@pytest.mark.parametrize(("seals", "after"), [(0, {"track": 6}), (5, {"track": 6, "seals": 5})])
def test_the_lantern_is_taken_in_its_best_order(seals, after):
    # WC-35
    player = {"lantern": ["seal1", "time1"], "track": 5, "seals": seals}
    assert holds(play(resolving("lantern", p1=player), "pay")) == after


@pytest.mark.parametrize(("space", "toll"), [(5, 1), (10, 2), (14, 3)])
def test_a_toll_is_paid_in_seals(space, toll):
    # WC-37
    state = play(resolving("time2", p1={"track": space, "seals": 4}), "pay")
    assert holds(state) == {"track": space + 2, "seals": 4 - toll}
    assert holds(resolving("time2", p1={"track": space, "seals": toll - 1, "coins": 9}))["track"] == space


def test_the_track_scores_by_its_seasons():
    # WC-36
    points = [table(p1={"track": space}).scores[0] for space in range(21)]
    assert points == [0] * 6 + [3] * 5 + [6] * 4 + [10, 11, 12, 13, 14, 15]


@pytest.mark.parametrize("space", [5, 20])
def test_a_marker_that_does_not_move_stays_below(space):
    # WC-38, OP-8
    state = resolving("time1", p1={"track": space}, p2={"track": space}, track_order=["p2", "p1"])
    assert state.to_dict()["track-order"] == ["p2", "p1"]


def test_the_track_sets_the_order_before_the_garden_step():
    # WC-39 to WC-41, OP-9
    state = last_turn(p1={"gardeners": ["G9"]}, p2={"gardeners": ["G9"], "coins": 1}, white={"stone": "G9"})
    play(state, "right-black:s-left")
    assert state.actor == 1
    turn = state._turn
    assert play(state, "box:s-left-3").actor == 0
    assert state._turn != turn
    play(state, "box:s-left-2 *123 *456 *111")
    position = state.to_dict()
    assert (position["order"], position["track-order"]) == (["p2", "p1"], ["p1", "p2"])
    assert (position["round"], position["s-left"]["dice"], position["black"]["dice"]) == (2, [], [4, 5, 6])


@pytest.mark.parametrize(("round", "gains"), [(1, {"seals": 2}), (2, {"seals": 2}), (3, {})])
def test_only_gardens_under_a_die_are_active(round, gains):
    # WC-40
    state = play(last_turn(round=round, p1={"gardeners": ["G8", "G7"]}), "right-white:well")
    assert holds(state) == gains


def test_a_gardener_placed_in_the_garden_step_acts_once():
    # WC-40, OP-9
    state = last_turn(p1={"gardeners": ["G2"], "coins": 3, "food": 2}, coral={"plant": "G2"})
    play(state, "right-white:well coral-stone")
    assert (holds(state), state.is_chance) == ({"seals": 2}, True)


def test_the_garden_step_is_a_fresh_turn_for_the_domain():
    # OP-7
    state = play(last_turn(p2={"gardeners": ["G5"], "coins": 4}), "right-black:domain skip")
    assert "row:black" in options(state)


def test_a_turn_ends_before_its_last_refill():
    state = resolving("courtier", p1={"pearl": 2, "courtiers": [1, 0, 0, 0]})
    turn = play(state, "climb:s-right")._turn
    assert play(state, "box:s-right-3")._turn == turn + 1
    assert play(state, "*S4")._turn == turn + 1


@pytest.mark.parametrize(
    ("purse", "points"),
    [
        ({"coins": 3, "seals": 2}, 1),
        ({"coins": 9, "food": 2, "iron": 6, "pearl": 3}, 3),
        ({"seals": 4, "food": 2, "iron": 6}, 3),
        ({"seals": 4, "food": 5}, 2),
        ({"seals": 5, "coins": 2, "food": 2}, 2),
        ({"seals": 2, "coins": 3, "food": 2}, 1),
    ],
)
def test_the_score_includes_the_best_last_exchange(purse, points):
    # WC-42, OP-4
    assert table(p1=purse).scores[0] == points


def test_warriors_count_courtiers_inside_the_castle():
    # WC-26, WC-42, OP-13
    sheet = table(p1={"courtiers": [3, 0, 2, 0], "warriors": [1, 1, 2]}).score_sheet()[0]
    assert (sheet["courtiers"], sheet["warriors"]) == (15, 10)


@pytest.mark.parametrize(("track", "shares"), [(0, [1, 0]), (1, [0, 1])])
def test_a_tie_goes_to_the_earlier_in_the_final_order(track, shares):
    # WC-43
    state = play(last_turn(round=3, p1={"points": 1}, p2={"track": track}), "right-white:well")
    assert (state.scores, state.win_shares) == ([1, 1], shares)
    assert f"p{shares.index(1) + 1} wins the tie" in state.ruleset.verdict(state._data)


def test_the_rival_level_is_for_the_solo_game():
    with pytest.raises(KibitzError, match="add players=1"):
        load("white-castle:rival=hard")
