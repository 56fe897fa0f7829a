"""Set-up, the three actions, and the end of a turn and of the game."""

import pytest

from kibitz.engine import KibitzError, load
from tests.cext.coney.tables import deck_spec, farm, player, seat, step, stock, table
from tests.support import play, played

pytestmark = pytest.mark.checked
EIGHT = "# # # / # # # / # # ."


def others(*cards):
    return [name for name in load("coney").ruleset.deck.ids if name not in cards]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_seat_is_dealt_four_cards_and_then_the_market_three(players):
    # CO-1, CO-2, CO-37
    state, cards = load(f"coney:players={players}").start(), others()[: 4 * players + 3]
    for dealt, card in enumerate(cards):
        assert dict(state.chance_outcomes()) == {f"*{name}": 1 / (72 - dealt) for name in others()[dealt:]}
        state.play(f"*{card}")
    assert (state.actor, state.to_dict()["market"]) == (0, cards[-3:])
    for index in range(players):
        assert seat(state, f"p{index + 1}")["hand"] == cards[4 * index : 4 * index + 4]
        assert stock(state, f"p{index + 1}") == (1, 1, 1)


def test_restock_discards_draws_reserves_draws_and_gains():
    # EX-2: CO-5, CO-7, CO-8, CO-9, CO-34, CO-35
    state = play(table("", "R01 R02 R03 R04", (1, 1, 1), market="R10 R20 R30"), "restock R02")
    assert state.legal_moves() == ["R03", "R04", "done"]
    assert play(state, "R04 done").legal_moves() == ["deck", "R10", "R20"]
    assert play(state, "deck *R40").legal_moves() == ["deck", "R10", "R20", "R30"]
    play(state, "R20 R40 done deck *R41")
    assert (state.to_dict()["market"], len(state.legal_moves()), state._turn) == (["R10", "R30"], 6, 0)
    assert play(state, "gain-hh")._turn == 1
    play(state, "*R42")
    assert (seat(state)["hand"], seat(state)["reserve"]) == (["R01", "R03", "R20", "R41"], ["R40"])
    assert (stock(state), state.to_dict()["market"], state.actor) == ((3, 1, 1), ["R10", "R30", "R42"], 1)


def test_a_turn_may_be_entered_in_any_order():
    # CO-33
    start = table("", "R01 R02 R03 R04", market="R10 R20 R30")
    sorted_turn = play(
        start.copy(), "restock R01 R02 R04 done deck *R40 R10 R30 R03 R10 deck *R41 R20 gain-hp"
    )
    state = play(start, "restock R04 R01 R02 done R10")
    assert state.legal_moves() == ["R20"]
    play(state, "R30 deck *R40 R10 R03 R20 *R41 gain-p gain-h")
    assert state.key == sorted_turn.key


@pytest.mark.parametrize(("limit", "most"), [("any", 2), ("2", 1)])
def test_two_cards_may_be_reserved_in_a_turn_or_in_all(limit, most):
    # CO-8, OP-5
    state = play(table("", "R01 R02 R03 R04", reserve="R05", spec=f"coney:reserve={limit}"), "restock done")
    for card in ["R01", "R02"][:most]:
        assert "R05" not in state._table_moves()
        state.play(card)
    assert step(state) == "draw"


def test_only_actions_that_do_something_are_offered():
    # CO-3, CO-10, CO-27
    assert table("", "R02", (1, 0, 0)).legal_moves() == ["restock"]
    assert table("", "R01", (1, 0, 0)).legal_moves() == ["restock", "play"]
    assert table("", "R02", (2, 0, 0)).legal_moves() == ["restock", "play"]
    assert table("R01").legal_moves() == ["restock", "trade", "growth"]
    assert table("R11", "", (1, 0, 0)).legal_moves() == ["restock", "trade"]
    assert table("R11", "", (0, 1, 0)).legal_moves() == ["restock", "trade", "growth"]
    assert table("R11", "", (0, 1, 0), stored={"R11": "CCC"}).legal_moves() == ["restock", "trade"]
    assert "done" not in play(table("", "R01", (1, 0, 0)), "play")._table_moves()
    assert "done" not in play(table("R01 R15"), "trade")._table_moves()
    assert play(table(), "growth").actor == 1


def test_a_forced_decision_is_automatic_unless_it_depends_on_the_hand():
    # CO-33
    state = play(table("", "R01 R02", (1, 0, 0)), "play")
    assert state.legal_moves() == ["R01"]
    play(state, "R01")
    assert (farm(state), stock(state), state.legal_moves()) == ("R01", (0, 0, 0), ["done"])


@pytest.mark.parametrize(
    ("card", "held", "legal"),
    [
        ("R29", (1, 3, 1), {"pay-hccc", "pay-hccp"}),
        ("R01", (2, 2, 2), {"pay-h", "pay-cc", "pay-cp", "pay-pp"}),
        ("hutch R01", (1, 1, 1), {"pay-hc", "pay-hp", "pay-cp"}),
    ],
)
def test_any_two_resources_may_replace_a_named_one(card, held, legal):
    # EX-1: CO-12, CO-13
    assert set(play(table("", "R01 R29", held), f"play {card}").legal_moves()) == legal
    assert play(table("", "R01 R29", (1, 1, 1)), "play").legal_moves() == ["R01", "hutch"]


def test_a_trade_and_an_ability_pay_for_two_rabbits():
    # EX-6: CO-10, CO-11, CO-12, CO-14, CO-17
    state = table("R04 R01 R28", "R21", (0, 1, 1), market="R15 R65 R66")
    play(state, "trade R01 done R21 r1c2 R15 gain-c R15 r2c1")
    assert (farm(state), stock(state)) == ("R04 R21 R28 / R15 . .", (0, 0, 0))
    assert (play(state, "*R40").actor, state.to_dict()["discards"]) == (1, ["R01"])


def test_rewards_come_after_the_last_trade_and_stored_resources_are_lost():
    # CO-11, CO-17
    state = play(table("# R11 R13 / . . R14", stored={"R11": "CC"}), "trade R11 R13")
    assert (farm(state), state.legal_moves()) == ("hutch . . / . . R14", ["R14", "done"])
    assert play(state, "done").is_chance
    assert step(play(state, "*R02")) == "gain"
    play(state, "gain-hh")
    assert (stock(state), seat(state)["stored"], seat(state)["hand"]) == ((2, 1, 0), {}, ["R02"])


def test_a_hutch_is_the_only_card_of_its_turn():
    # CO-15
    start = table("", "R01 R15", (5, 5, 0), reserve="R02")
    assert "hutch" not in play(start.copy(), "play R01 pay-h").legal_moves()
    assert play(start, "play hutch").legal_moves() == ["R01", "R02", "R15"]
    play(start, "R02 pay-hc")
    assert (start.actor, farm(start), stock(start), seat(start)["reserve"]) == (1, "hutch", (4, 4, 0), [])


def test_growth_gains_then_exchanges_then_stores_once_on_each_card():
    # EX-7: CO-25, CO-26
    state = play(table("R01 R05 R11 / . R14 ."), "growth")
    assert (stock(state), state.legal_moves()) == ((0, 4, 0), ["R14", "done"])
    assert play(state, "R14 gain-hp").legal_moves() == ["store-c", "skip"]
    play(state, "store-c")
    assert (state.actor, stock(state), seat(state)["stored"]) == (1, (1, 2, 1), {"R11": "C"})


def test_an_exchange_takes_no_two_for_one():
    # CO-25
    assert play(table("R45", "", (0, 4, 4)), "growth").actor == 1


def test_a_set_coupon_holds_its_limit_of_each_kind():
    # CO-26
    state = play(table("R64 R51", "", (2, 2, 0), stored={"R64": "H"}), "growth")
    assert state.legal_moves() == ["store-h", "store-c", "skip"]
    assert play(state, "skip").legal_moves() == ["store-c", "skip"]


def test_the_hand_is_cut_to_four_after_any_action():
    # CO-4, CO-34
    state = play(table("R04 # R18", "R01 R02 R03 R05", reserve="R06"), "growth *R07 *R08")
    assert state.legal_moves() == ["R01", "R02", "R03", "R05", "R07"]
    assert play(state.copy(), "R03").legal_moves() == ["R05", "R07", "R08"]
    assert play(state, "R08").legal_moves() == ["R01", "R02", "R03", "R05", "R07"]
    assert (play(state, "R01").actor, seat(state)["hand"]) == (1, ["R02", "R03", "R05", "R07"])


def test_goods_come_from_the_deck_then_by_choice_and_resources_in_order(tmp_path):
    # CO-17, CO-34
    spec = deck_spec(tmp_path / "deck.csv", ["A|white|f|1|-|-|-|growth|gain(AAAMDH)|-"])
    state = play(table("A", spec=spec, market="X1 X2 X3"), "growth")
    assert (state.is_chance, stock(state)) == (True, (1, 0, 0))
    assert play(state, "*X4").legal_moves() == ["deck", "X1", "X2", "X3"]
    assert play(state, "X2 gain-hc").legal_moves() == ["gain-c", "gain-p"]


def test_an_immediate_exchange_is_offered_once_after_paying(tmp_path):
    # CO-14
    spec = deck_spec(tmp_path / "deck.csv", ["A|white|f|1|H|-|-|now|swap(C,HH)|-"])
    state = play(table("", "A X4", (1, 1, 0), spec=spec, market="X1 X2 X3"), "play A")
    assert state.legal_moves() == ["A", "done"]
    assert (play(state, "A").legal_moves(), stock(state)) == (["X4", "done"], (2, 0, 0))


def test_the_discards_are_shuffled_only_when_a_card_is_needed():
    # CO-6
    rest = others("R01", "R02", "R03", "R04", "R05", "R63", "R65", "R66")
    state = play(table("", "R01 R02 R03 R04", top={"discards": rest}), "restock R01 R02 done deck *R05")
    assert (state.to_dict()["deck"], len(state.to_dict()["discards"])) == (0, 66)
    assert set(play(state, "deck").legal_moves()) == {f"*{card}" for card in [*rest, "R01", "R02"]}
    assert state.to_dict()["discards"] == []


def test_draws_and_refills_are_cut_down_to_the_cards_that_exist():
    # CO-6
    hoard = player(reserve=" ".join(others("R01", "R63", "R65")))
    state = play(table("", "R01", (300, 0, 0), market="R63 R65", top={"p2": hoard}), "restock done")
    assert state._table_moves() == ["R63", "R65"]
    play(state, "R63 done gain-hh")
    assert (state.actor, state.to_dict()["market"], stock(state)) == (1, [], (302, 0, 0))


def test_a_ninth_card_ends_the_turn_and_the_round_is_finished():
    # EX-8: CO-28, CO-35
    top = {"mover": "p2", "p2": player(EIGHT, "R01 R15", (1, 1, 0)), "p3": player("", "R02 R03 R04 R05")}
    state = play(table(spec="coney:players=3", top=top), "play R01")
    assert state.actor == 2
    assert play(state, "restock done done gain-hh").is_over
    with pytest.raises(KibitzError, match="the game is over"):
        state.play("restock")


def test_the_game_stops_after_forty_rounds():
    # EX-8: CO-29, CO-32
    state = played("coney:seed=1", "restock done done gain-hc " * 79)
    assert play(state, "restock done done gain-hc").is_over
    assert (sum(stock(state)), state.scores, state.win_shares) == (83, [27, 27], [0.5, 0.5])
    assert "shared" in state.ruleset.verdict(state._data)
