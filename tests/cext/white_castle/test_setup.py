"""The set-up and the draft."""

import random
from collections import Counter

import pytest

from kibitz.engine import KibitzError, from_fen, load
from tests.cext.white_castle.tables import holds, options, side
from tests.support import play, played

pytestmark = pytest.mark.checked
ROOMS = "*S2 *S4 *S7 *D3 *D7 *M1"
TILES = "*white-black-white *coral-coral-black *black-white-coral *coral-black *white-coral"
TILES += " *well-food1 *well-any1"
GARDENS = "*G1 *G6 *G2 *G7 *G3 *G8"
YARDS = "*Y1-blue *Y2-gold *Y3-blue *Y4-gold"
BOARD = f"{ROOMS} {TILES} {GARDENS} {YARDS}"


def names(prefix, numbers, suffix=""):
    return {f"*{prefix}{number}{suffix}" for number in numbers}


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_diamond_cards_need_three_players(players):
    # WC-2
    state = load(f"white-castle:players={players}").start()
    assert options(state) == names("S", set(range(1, 16)) - ({1, 3, 6, 8, 11, 14} if players < 3 else set()))
    play(state, "*S2 *S4 *S7")
    assert options(state) == names("D", set(range(1, 13)) - ({1, 9, 12} if players < 3 else set()))
    assert options(play(state, "*D2 *D3")) == names("M", range(1, 10))


def test_five_rooms_with_one_action_are_dealt_again():
    # WC-3
    state = played("white-castle", "*S2 *S9 *S10 *D2 *D3")
    assert options(state) == options(played("white-castle", ""))
    assert from_fen(state.fen())._data == state._data
    assert state._dealt(1) != played("white-castle", "")._dealt(1) or state._dealt(2) != played(
        "white-castle", ""
    )._dealt(2)


def lay_by_the_rulebook(rng):
    """WC-4 and WC-5 as they are written, or None for a deal that fails."""
    rooms = [("a", 3, 8), ("b", 4, 9), ("c", 5, 10), (1, 6), (2, 7)]
    laid = dict(zip("abc", rng.sample(["coral", "black", "white"], 3), strict=True))
    for tile in rng.sample(["coral", "black", "white"] * 4, 12):
        barred = [room[-1] for room in rooms if all(laid.get(space) == tile for space in room[:-1])]
        free = [number for number in range(1, 13) if number not in laid and number not in barred]
        if not free:
            return None
        laid[free[0]] = tile
    return ["*" + "-".join(laid[space] for space in room) for room in rooms]


def test_die_tiles_fall_as_the_rulebook_lays_them():
    # WC-4, WC-5, OP-1
    rng = random.Random(1)
    deals = list(filter(None, (lay_by_the_rulebook(rng) for _ in range(12_000))))
    state = played("white-castle", ROOMS)
    for room in range(5):
        counts, chances = Counter(deal[room] for deal in deals), dict(state.chance_outcomes())
        assert set(counts) <= set(chances)
        for token, chance in chances.items():
            assert abs(counts[token] - len(deals) * chance) < 4 * (len(deals) * chance) ** 0.5 + 1
        likeliest = max(chances, key=chances.get)
        deals = [deal for deal in deals if deal[room] == likeliest]
        state.play(likeliest)


def test_a_quarter_of_steward_rooms_show_three_colours():
    # WC-5: 26.5% by an independent simulation.
    state, share = played("white-castle", ROOMS), 0
    paths = [(state, 1.0)]
    for _ in range(3):
        steps = [(at, token, p * q) for at, p in paths for token, q in at.chance_outcomes()]
        share += sum(p for _, token, p in steps if len(set(token[1:].split("-"))) == 3) / 3
        paths = [(play(at.copy(), token), p) for at, token, p in steps]
    assert share == pytest.approx(0.265, abs=0.003)


def test_any_tiles_with_two_colours_in_each_room_may_be_entered():
    # OP-1
    state = played("white-castle", f"{ROOMS} *coral-coral-black")
    assert "*coral-coral-black" not in options(state)
    play(state, "*coral-coral-black")
    for token in ["*white-white-white", "*coral-coral-white", "*coral-black-black"]:
        with pytest.raises(KibitzError, match="at least two colours, and there are 5 tiles of each"):
            state.play(token)
    assert sum(chance for _, chance in state.chance_outcomes()) == pytest.approx(1)


def test_two_well_tiles_of_one_colour_differ():
    tiles = "*coral-black-coral *black-coral-black *white-coral-black *white-coral *white-black"
    assert len(options(played("white-castle", f"{ROOMS} {tiles} *well-food1"))) == 4
    assert len(options(played("white-castle", f"{ROOMS} {TILES}".rsplit(maxsplit=1)[0]))) == 5


def test_each_bridge_gets_a_plant_and_a_stone_garden():
    # WC-6
    state = played("white-castle", f"{ROOMS} {TILES}")
    assert options(state) == names("G", range(1, 6))
    assert options(play(state, "*G2")) == names("G", range(6, 11))
    assert options(play(state, "*G7")) == names("G", [1, 3, 4, 5])


def test_the_yards_get_four_different_tiles():
    # WC-7, OP-2
    state = played("white-castle", f"{ROOMS} {TILES} {GARDENS}")
    assert options(state) == names("Y", range(1, 9), "-blue")
    assert options(play(state, "*Y1-blue")) == names("Y", range(2, 9), "-gold")
    assert options(play(state, "*Y1-gold")) == names("Y", range(2, 9), "-blue")
    assert options(play(state, "*Y8-blue")) == names("Y", range(2, 8), "-gold")


def test_extras_are_dealt_only_if_asked_for_but_may_be_entered():
    # OP-12
    assert "*M10" in options(played("white-castle:extras=on", ROOMS[:-4]))
    state = played("white-castle", f"{ROOMS}0 {TILES} *G11 *G12 *G1 *G6 *G2 *G7 *Y9-blue")
    assert state.to_dict()["daimyo"] == "M10"


@pytest.mark.parametrize(("players", "roll"), [(1, "*256"), (2, "*256"), (3, "*1256"), (4, "*12356")])
def test_a_bridge_holds_one_die_more_than_there_are_players(players, roll):
    # WC-8, WC-54
    state, dice = played(f"white-castle:players={players}", BOARD), len(roll) - 1
    chances = dict(state.chance_outcomes())
    assert chances[roll] == pytest.approx({3: 6, 4: 24, 5: 120}[dice] / 6**dice)
    assert chances["*" + "4" * dice] == pytest.approx(1 / 6**dice)
    assert play(state, roll).to_dict()["coral"]["dice"] == [int(die) for die in roll[1:]]


def test_the_draft_goes_in_reverse_turn_order():
    # WC-9, WC-10
    state = played("white-castle", f"{BOARD} *123 *123 *123 *R1 *A1 *R2 *A1 *R7")
    assert options(state) == {"*A2", "*A3"}
    play(state, "*A3")
    assert (state.actor, options(state), holds(state, "p2")) == (1, {"pair1", "pair2", "pair3"}, {})
    play(state, "pair3 iron")
    assert holds(state, "p2") == {"iron": 1, "coins": 2, "seals": 2}
    assert (side(state, "p2")["card"], side(state, "p2")["lantern"]) == ("A3", ["food1", "vp1"])
    assert (state.actor, options(state)) == (0, {"pair1", "pair2"})
    position = play(state, "pair1").to_dict()
    assert (state.actor, position["offers"], position["track-order"]) == (0, [], ["p1", "p2"])


@pytest.mark.parametrize(
    ("card", "gains", "lantern"),
    [
        ("R1", {"food": 2, "iron": 1, "coins": 2, "seals": 1}, ["pearl1", "coin1"]),
        ("R2", {"food": 2, "coins": 4, "seals": 2}, ["pearl1"]),
        ("R3", {"iron": 2, "pearl": 1, "coins": 5, "seals": 1}, ["pearl1"]),
        ("R4", {"iron": 1, "pearl": 2, "coins": 4}, ["iron1", "seal1"]),
        ("R5", {"food": 3, "coins": 4, "seals": 1}, ["iron1"]),
        ("R6", {"food": 1, "iron": 2, "pearl": 1, "coins": 3, "seals": 1}, ["iron1"]),
        ("R7", {"food": 1, "coins": 2, "seals": 2}, ["food1", "vp1"]),
        ("R8", {"food": 2, "iron": 2, "pearl": 1, "coins": 4, "seals": 1}, ["food1"]),
        ("R9", {"food": 4, "iron": 2, "coins": 3, "seals": 2}, ["food1"]),
    ],
)
def test_the_solo_player_is_dealt_one_pair(card, gains, lantern):
    # WC-44
    state = played("white-castle:players=1", f"{BOARD} *123 *123 *123 *{card} *A2")
    if not state.is_chance:
        state.play(state.legal_moves()[0])  # all as food
    assert (holds(state), side(state)["lantern"], side(state)["card"]) == (gains, lantern, "A2")
    assert options(state) == names("X", range(1, 10))


def test_a_seed_fixes_dice_and_decks_whatever_the_moves():
    def chance_of(seed):
        state, rng = load("white-castle:seed=5").start(), random.Random(seed)
        while not state.is_over:
            state.play(rng.choice([move for move in state.legal_moves() if move != "skip"]))
        tokens = [token for token in state.history if token[0] == "*"]
        return [[token for token in tokens if token[1] in starts] for starts in ("123456", "S", "D")]

    games = [chance_of(seed) for seed in range(8)]
    for dealt in zip(*games, strict=True):
        longest = max(dealt, key=len)
        assert all(tokens == longest[: len(tokens)] for tokens in dealt)
    assert sum(len(stewards) > 3 for _, stewards, _ in games) > 1
