"""FL-16 to FL-30, the worked examples X2 to X8, and the keys for O-2 to O-5."""

import random

import pytest

from kibitz.engine import load
from tests.cext.floriferous import naive
from tests.cext.floriferous.tables import X8, deal_on, holding, points
from tests.support import play, played, random_move

X5_FLOWERS = "F03 F04 F06 F13 F20 F24 F33 F34 F42"


@pytest.mark.parametrize(
    ("bounty", "cards", "size"),
    [
        ("B4", "F06 F21", 2),
        ("B4", "F06 F21 A1", 2),
        ("B4", "F06 F21 F01", 3),
        ("B4", "F06 F21 F34", 3),
        ("B3", "F14 F11", 2),
        ("B3", "F14 F11 F15", 3),
    ],
)
def test_each_symbol_needs_a_flower_of_its_own(bounty, cards, size):
    # X2: FL-16, FL-17
    state = holding(cards)
    core = state.ruleset.core
    assert core.bounty_match(int(bounty[1]) - 1, core.unpack(state._data)["held"][0][0]) == size


def test_flowers_score_nothing_by_themselves():
    # FL-16
    assert holding(X5_FLOWERS, "").scores == [0, 0]


def test_a_bounty_is_worth_less_on_each_day_and_one_flower_serves_several():
    # X3: FL-18, FL-19, FL-20. The first player's cards lie in the top row, the other's in the second.
    state = played("floriferous", "*B2 *B3 *B8 *F08 *F14 *S1 *F01 *F02 *F03 *F04 *F05")
    play(deal_on(state), "r1 r2  r1 *F13 r2  r1 r2  r1 *F44 r2  r1")
    assert points(state, "bounties") == [0, 0]
    play(state, "r2  *F41 *S2 *S3 *F06 *F07 *F09 *F10 *F31")
    assert state.to_dict()["p1"]["claims"] == {"B3": 1}
    play(deal_on(state), "r1 r2  r1 *A1 r2  r1 r2  r1 *A2 r2  r1 r2  *F21 *S4 *S5 *F32 *F33 *F35 *F37 *F39")
    assert state.to_dict()["p1"]["claims"] == {"B3": 1, "B8": 2}
    play(deal_on(state), "r1 r2  r1 *A3 r2  r1 r2  r1 *A4 r2  r1 r2")
    assert state.to_dict()["p1"]["claims"] == {"B2": 3, "B3": 1, "B8": 2}
    assert points(state, "bounties") == [5 + 3 + 2, 0]


def test_two_players_claim_one_bounty_at_its_full_value():
    # FL-21
    state = deal_on(played("floriferous", "*B1 *B3 *B9 *F41 *F43 *F01 *F45 *S1 *F47 *S2 *F03"))
    play(state, "r1 r2  r2 r3  r1 r2  r2 r3  r1 r2")
    assert points(state, "bounties") == [5, 5]


@pytest.mark.parametrize(
    ("flowers", "worth"), [("F33", 0), ("F01", 1), ("F01 F02 F03", 3), ("F06 F42", 3), ("F06 F42 F03", 5)]
)
def test_an_arrangement_scores_its_best_matching(flowers, worth):
    # X4: FL-17, FL-23
    assert points(holding(f"A1 {flowers}"), "arrangements") == [worth]


def test_every_desire():
    # X5: FL-24, FL-25, FL-26
    expected = [6, 4, 2, 4, 2, 2, 12, 2, 0, 2, 12, 3, 0, 0, 3, 2, 7, 7, 5, 3, 2]
    assert [points(holding(f"D{n:02} {X5_FLOWERS}"), "desires")[0] for n in range(1, 22)] == expected


def test_flowers_without_a_bug_form_no_group_and_no_value():
    # FL-25, FL-26
    assert points(holding("D18 D21 F01 F03 F05 F07 F02"), "desires") == [0]


@pytest.mark.parametrize(
    ("options", "cards", "worth"),
    [
        ("", "D21 F02 F04 F06 F08 F10", 5),
        ("five-bugs=7", "D21 F02 F04 F06 F08 F10", 7),
        ("", "D18 F06 F20 F28", 4),
        ("three-bugs=3", "D18 F06 F20 F28", 3),
    ],
)
def test_the_disputed_desires_follow_their_keys(options, cards, worth):
    assert points(holding(cards, options=options), "desires") == [worth]


@pytest.mark.parametrize(
    ("ties", "stones", "pairs", "tea"),
    [
        ("share", [5, 4, 1], [2, 2, 0], [2, 0, 0]),
        ("share", [4, 4, 3], [2, 2, 1], [2, 2, 0]),
        ("share", [0, 0, 0], [0, 0, 0], [0, 0, 0]),
        ("none", [4, 4, 3], [2, 2, 1], [0, 0, 0]),
        ("none", [3, 4, 3], [1, 2, 1], [0, 2, 0]),
        ("pawn", [4, 4, 3], [2, 2, 1], [0, 2, 0]),
        ("pawn", [0, 0, 0], [0, 0, 0], [0, 0, 0]),
    ],
)
def test_stones_and_the_cup_of_tea(ties, stones, pairs, tea):
    # X6: FL-27, FL-28
    state = holding("", "", "", options=f"tea-ties={ties}", stones=stones, pawns=[3, 1, 0])
    assert (points(state, "stones"), points(state, "tea")) == (pairs, tea)


@pytest.mark.parametrize(
    ("ties", "collections", "expected"),
    [
        ("share", ["S1 S2 S3", "S4 S5"], [5, 3]),
        ("share", ["S1 S2", "S3 S4", "S5", ""], [5, 5, 1, 0]),
        ("share", ["S1 S2 S3", "S4", "S5"], [5, 3, 3]),
        ("share", ["S1", ""], [5, 0]),
        ("share", ["S1 S2", "S3", "S4", "S5"], [5, 3, 3, 3]),
        ("split", ["S1 S2", "S3 S4", "S5", ""], [4, 4, 1, 0]),
        ("split", ["S1 S2", "S3", "S4", "S5"], [5, 1, 1, 1]),
        ("pawn", ["S1 S2", "S3", "S4", "S5"], [5, 0, 1, 3]),
    ],
)
def test_sculptures_score_by_place(ties, collections, expected):
    # X7: FL-29
    pawns = range(len(collections), 0, -1)
    assert (
        points(holding(*collections, options=f"sculpture-ties={ties}", pawns=pawns), "sculptures") == expected
    )


def test_a_whole_game_ends_43_to_22():
    # X8: FL-22, FL-30
    state = played("floriferous", X8)
    assert [list(sheet.values()) for sheet in state.score_sheet()] == [
        [8, 13, 12, 3, 2, 5],
        [0, 1, 17, 1, 0, 3],
    ]
    assert (state.is_over, state.scores, state.win_shares) == (True, [43, 22], [1, 0])


def test_a_tie_for_the_win_goes_to_the_higher_pawn_unless_it_is_shared():
    # FL-30
    for seed in range(1000):
        state, rng = load(f"floriferous:seed={seed}").start(), random.Random(seed)
        while not state.is_over:
            state.play(random_move(state, rng))
        if state.scores[0] == state.scores[1]:
            break
    rows = [state.to_dict()[seat]["row"] for seat in ("p1", "p2")]
    assert state.win_shares == [row == min(rows) for row in rows]
    assert state.ruleset.verdict(state._data) == "The tie goes to the higher pawn."
    shared = played("floriferous:win-ties=share", state.history)
    assert (shared.win_shares, shared.ruleset.verdict(shared._data)) == ([0.5, 0.5], "The win is shared.")


@pytest.mark.checked
@pytest.mark.parametrize("options", ["players=2", "players=3", "players=4", "columns=7"])
def test_the_naive_scorer_agrees_on_random_games(options):
    for seed in range(40):
        state, rng = load(f"floriferous:{options},seed={seed}").start(), random.Random(seed)
        seats, evenings = [f"p{seat + 1}" for seat in range(state.players)], []
        for _day in range(3):
            for _ in range(state.players * (7 if "7" in options else 5)):
                state.play(random_move(state, rng))
            table = state.to_dict()
            evenings.append([table[seat]["cards"] for seat in seats])
        stones = [table[seat]["stones"] for seat in seats]
        expected = naive.score_sheet(
            table["bounties"], list(zip(*evenings, strict=True)), evenings[2], stones
        )
        assert state.score_sheet() == list(expected)
