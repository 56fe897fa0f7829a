"""Set-up, turns and days (FL-1 to FL-15, FL-31), and what is hidden (FL-40 to FL-43)."""

import random
from statistics import mean, stdev

import pytest

from kibitz.bots import make_bot
from kibitz.engine import KibitzError, load
from tests.cext.floriferous.tables import X8, X8_DEALT, deal_on, dealt, garden
from tests.support import play, played, random_game, random_move

pytestmark = pytest.mark.checked


def cells_with(state, mark):
    return {(r, c) for r, row in enumerate(garden(state), 1) for c, cell in enumerate(row, 1) if mark in cell}


def test_the_bounties_come_first_and_then_each_deck_row_by_row():
    # FL-1, FL-2, FL-3, FL-41
    sizes = [len(played("floriferous", X8[:count]).chance_outcomes()) for count in range(17)]
    assert sizes == [9, 8, 7, *range(60, 52, -1), *range(21, 16, -1), 0]
    assert garden(played("floriferous", X8_DEALT)) == [
        ["F02", "?", "F29", "?", "A3"],
        ["F35*", "F12", "F22*", "S2", "F09*"],
        ["D17", "D09", "D01", "D08", "D04"],
    ]


@pytest.mark.parametrize(
    ("options", "rows", "face_down", "stones"),
    [
        ("players=1", 3, [2, 4], {2: [1, 3, 5]}),
        ("players=2", 3, [2, 4], {2: [1, 3, 5]}),
        ("players=3", 4, [2, 4], {2: [2, 4], 3: [1, 3, 5]}),
        ("players=4", 5, [2, 4], {3: [1, 3, 5], 4: [1, 2, 3, 4, 5]}),
        ("columns=7", 3, [2, 4, 6], {2: [1, 3, 5, 7]}),
        ("players=3,stones=R4C5+r1c2", 4, [2, 4], {1: [2], 4: [5]}),
        ("stones=none", 3, [2, 4], {}),
    ],
)
def test_the_layout_of_the_garden(options, rows, face_down, stones):
    # FL-3, FL-4, FL-5, FL-31
    state = dealt(f"floriferous:{options}")
    assert len(garden(state)) == rows
    assert cells_with(state, "?") == {(1, column) for column in face_down}
    assert cells_with(state, "*") == {(row, column) for row in stones for column in stones[row]}


def test_only_a_guessed_layout_is_called_a_stand_in():
    assert "stand-in" in load("floriferous:players=3").stand_in
    assert "stand-in" in load("floriferous:columns=7,stones=r2c1").stand_in
    assert load("floriferous").stand_in == load("floriferous:players=4,stones=r2c1").stand_in == ""


@pytest.mark.parametrize(
    ("options", "cause"),
    [("players=3,columns=7", "one or two players"), ("stones=r4c1", "rows 1 to 3"), ("stones=21", "r2c1")],
)
def test_an_impossible_garden_is_refused(options, cause):
    with pytest.raises(KibitzError, match=cause):
        load(f"floriferous:{options}")


def test_the_pawns_set_the_order_of_the_next_column_and_of_the_next_day():
    # X1: FL-6, FL-7, FL-8, FL-9, FL-14
    state, turns = dealt("floriferous:players=3"), []
    assert [state.to_dict()[seat]["cards"] for seat in ("p1", "p2", "p3")] == [[], [], []]
    picks = "r4 r2 r3  r2 r3 r4  r2 r3 r4  r2 r3 r4  r4 r2 r1  r1 r2 r3"
    for move in picks.split():
        turns.append((state.to_dict()["column"], "PQT"[state.actor], len(state.legal_moves())))
        deal_on(play(state, move))
    assert turns[:6] == [(1, "P", 4), (1, "Q", 3), (1, "T", 2), (2, "Q", 4), (2, "T", 3), (2, "P", 2)]
    assert turns[15:] == [(5, "P", 4), (5, "T", 3), (5, "Q", 2)]


@pytest.mark.parametrize(("options", "width"), [("players=1", 5), ("players=4", 5), ("columns=7", 7)])
def test_every_seat_visits_every_column_on_each_of_three_days(options, width):
    # FL-7, FL-31
    states = random_game(f"floriferous:{options}", 1)
    visited = [s.to_dict()["column"] for s in states if s.actor == 0 and s.to_dict()["phase"] == "pick"]
    day = list(range(1, width + 1))
    assert visited == day + day[::-1] + day


def test_a_pick_brings_the_card_and_its_stone_for_good():
    # FL-9, FL-10, FL-12
    state = played("floriferous", [*X8_DEALT, "r2"])
    assert (state.to_dict()["p1"]["cards"], state.to_dict()["p1"]["stones"]) == (["F35"], 1)
    assert state.legal_moves() == ["r1", "r3"]
    assert "F35" in played("floriferous", X8).to_dict()["p1"]["cards"]


def test_a_face_down_card_is_turned_up_for_everyone_after_the_turn_has_ended():
    # FL-11, FL-40
    state = played("floriferous", [*X8_DEALT, "r2", "r3"])
    turn = state._turn
    assert play(state, "r1").is_chance
    assert state._turn == turn + 1
    play(state, "*F45")
    assert state.view(1).history == state.view(None).history == state.history
    assert state.view(1).to_dict()["p1"]["cards"] == ["F35", "F45"]


def test_the_unseen_pool():
    # X10: FL-13, FL-42
    state = dealt("floriferous")
    chances = dict(play(state.copy(), "r1 r2 r1").chance_outcomes())
    assert len(chances) == 52
    assert sum(chances[f"*S{n}"] for n in range(1, 6)) == pytest.approx(5 / 52)
    deal_on(play(state, "r2 r3  r2 r3  r2 r3  r2 r3  r2 r3"))
    assert state.to_dict()["discards"] == ["F01", "F02", "F03"]
    assert len(play(state, "r2 r3 r1").chance_outcomes()) == 44


def test_four_players_can_use_up_the_garden_deck():
    # X10: FL-15, FL-43
    state, pools = dealt("floriferous:players=4"), []
    while not state.is_over:
        state.play(state.legal_moves()[0])
        if state.to_dict()["day"] == 3 and state.to_dict()["phase"] == "reveal":
            pools.append(len(state.chance_outcomes()))
        deal_on(state)
    assert pools == [2, 1]


@pytest.mark.parametrize("options", ["players=2", "players=4", "players=1", "columns=7"])
def test_a_seed_deals_the_same_cards_whatever_the_moves(options):
    def story(chooser):
        state, rng, events = load(f"floriferous:{options}").start(), random.Random(chooser), {}
        while not state.is_over:
            table = state.to_dict()
            if state.is_chance:
                move = state._dealt(7)
                is_crows = table["phase"] == "reveal" and table["crow"]
                if not is_crows:
                    events[table["day"], state.ruleset.prompt(state._data)] = move
            else:
                move = "crow" if table["phase"] == "tea" else random_move(state, rng)
            state.play(move)
        return events

    merged = {}
    for chooser in range(6):
        for event, outcome in story(chooser).items():
            assert merged.setdefault(event, outcome) == outcome
    cards = [outcome for outcome in merged.values() if not outcome.startswith("*C")]
    assert len(set(cards)) == len(cards)


def test_the_crows_cards_do_not_disturb_a_seeded_garden():
    def deals(pick_blind):
        state = load("floriferous:players=1,seed=11").start()
        gardens = [garden(state)]
        while not state.is_over:
            table, moves = state.to_dict(), state.legal_moves()
            cells = [row[table["column"] - 1] for row in garden(state)]
            blind = [
                f"r{row}" for row, cell in enumerate(cells, 1) if "?" in cell and table["phase"] == "pick"
            ]
            state.play(blind[-1] if blind and pick_blind else moves[0])
            if state.to_dict()["day"] != table["day"]:
                gardens.append(garden(state))
        return gardens

    assert deals(True) == deals(False)


def test_positions_that_differ_only_in_the_past_share_a_key():
    def key(index, change):
        table = played("floriferous", X8[:index]).to_dict()
        change(table)
        return load("floriferous").from_dict(table).key

    def forget_discards(table):
        table["discards"] = []

    def forget_leftover(table):
        table["garden"]["row1"][0] = "-"

    def swap_sculptures(table):
        for seat, old, new in (("p1", "S2", "S1"), ("p2", "S1", "S2")):
            table[seat]["cards"] = [new if card == old else card for card in table[seat]["cards"]]

    last_column, earlier = len(X8) - 2, len(X8) - 5
    for change in (forget_discards, forget_leftover, swap_sculptures):
        assert key(last_column, change) == played("floriferous", X8[:last_column]).key
    assert key(earlier, forget_discards) != played("floriferous", X8[:earlier]).key  # a card is face down


@pytest.mark.parametrize(("options", "length"), [("players=2", 5), ("players=2", 41), ("players=3", 25)])
def test_the_quick_playout_scores_as_random_play_does(options, length):
    start = next(s for s in random_game(f"floriferous:{options}", 3) if len(s.history) == length).copy()
    rng, results = random.Random(1), []
    for seed in range(1500):
        state = start.copy()
        state._set_seed(seed)
        while not state.is_over:
            state.play(rng.choice(state.legal_moves()))
        results.append(state.scores)
    quick = start.ruleset.core.mean_playout(start._data, 50_000, 1)
    for scores, average in zip(zip(*results, strict=True), quick, strict=True):
        assert average == pytest.approx(mean(scores), abs=4 * stdev(scores) / len(scores) ** 0.5)


def test_a_state_is_small():
    assert load("floriferous").ruleset.core.size <= 192


def test_greedy_takes_the_last_card_that_scores_most():
    state = played("floriferous", X8[:-1])
    best = max(state.legal_moves(), key=lambda move: play(state.copy(), move).scores[1])
    assert make_bot("greedy").choose(state.view(1)) == best


def test_features_tell_what_a_card_is_worth_and_not_which_it_is():
    def observed(*swap):
        moves = [dict([swap]).get(move, move) for move in X8[:20]] if swap else X8[:20]
        return played("floriferous", moves).view(0).observation().tolist()

    assert observed("*S2", "*S5") == observed()
    assert observed("*S2", "*F48") != observed()
