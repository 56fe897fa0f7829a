"""Views, masked histories and determinization (CO-36 to CO-40)."""

import random
from collections import Counter
from itertools import permutations

import pytest
from scipy.stats import chisquare

from kibitz.engine import KibitzError, from_fen, load
from tests.cext.coney.tables import deck_spec, player, random_rows, seat, step, table
from tests.support import play, played, random_game

pytestmark = pytest.mark.checked
DEALT = "*R01 *R02 *R03 *R04 *? *? *? *? *R20 *R30 *R40 restock done done gain-hh "
Q_TAKES_R20 = DEALT + "restock R05 done R20 done gain-hp *R41 "
P_WAITS = " restock done done gain-hh "


def shares(view, read, samples=2000):
    counts = Counter(read(view.sample(seed).to_dict()) for seed in range(samples))
    return {found: count / samples for found, count in counts.items()}


def test_a_view_hides_hands_and_hutches_from_the_hand_only():
    # CO-36, CO-37, CO-38
    state = table("", "R01 R02 R03 R04", (4, 0, 0), "R05", top={"p2": player("", "R06 R07 R08 R09")})
    play(state, "restock R01 R02 done deck *R10 R63 done gain-hh *R11" + P_WAITS + "play hutch")
    assert play(state.copy(), "R05").view(1).history[-1] == "R05"
    play(state, "R03")
    assert " ".join(state.view(0).history) == " ".join(state.history)
    for view in (state.view(1), state.view(None)):
        assert " ".join(view.history[:10]) == "restock R01 R02 done deck *? R63 done gain-hh *R11"
        assert view.history[-1] == "?"
        assert not any(card in view.fen() for card in ("R03", "R04", "R10"))
        assert "R63" in view.fen()
    assert "R06" not in state.view(None).fen()


def test_a_hutch_may_be_any_card_that_was_in_the_hand():
    # EX-10: CO-38, CO-39, CO-40
    state = played("coney", Q_TAKES_R20)
    world = state.view(0).sample(1).to_dict()
    assert (seat(state, "p2")["hand"], world["deck"]) == (["R20", "?", "?", "?"], 60)
    assert len(set(world["p2"]["hand"]) - {"R01", "R02", "R03", "R04", "R05", "R30", "R40", "R41"}) == 4
    play(state, P_WAITS + "play hutch ? pay-hc" + P_WAITS + "restock done R30 done gain-hp *R42" + P_WAITS)
    found = shares(
        state.view(0), lambda world: (world["p2"]["hutches"] == ["R20"], "R30" in world["p2"]["hand"])
    )
    assert found == pytest.approx({(True, True): 0.25, (False, True): 0.75}, abs=0.04)
    play(state, "play R20 r1c2 pay-hp")
    assert shares(state.view(0), lambda world: world["p2"]["hutches"][0] in ("R20", "R30"), 50) == {False: 1}


def test_determinizations_match_brute_force(tmp_path):
    # CO-40. p2 discards X13 and takes X1, turns a card into a hutch, and then draws one.
    position = {"market": ["X1", "X2", "X3"], "discards": [f"X{n}" for n in range(8, 13)], "mover": "p2"}
    position |= {"p1": player("", "X4 X5 X6 X7"), "p2": player("", "? ? ? ?")}
    state = load(deck_spec(tmp_path / "deck.csv", [], size=19)).from_dict(position)
    turns = ["restock X13 done X1 done gain-hh *X14", "play hutch ?", "restock done deck *? done gain-hh", ""]
    play(state, P_WAITS.join(turns))
    deals = Counter()
    for *dealt, drawn in permutations([f"X{n}" for n in range(15, 20)], 4):
        for hutch in [*dealt, "X1"]:
            deals[hutch, frozenset([*dealt, "X1", drawn]) - {hutch}] += 1

    def secrets(world):
        return world["p2"]["hutches"][0], frozenset(world["p2"]["hand"])

    found = shares(state.view(0), secrets, 4000)
    assert set(found) == set(deals)
    assert (
        chisquare([4000 * found[each] for each in deals], [4000 * n / 480 for n in deals.values()])[1] > 0.001
    )
    play(state, "restock X15")
    fitting = {(hutch, hand - {"X15"}) for hutch, hand in deals if "X15" in hand}
    assert set(shares(state.view(0), secrets, 400)) == fitting


@pytest.mark.parametrize(
    ("history", "refused"),
    [
        (DEALT + "restock", "R01"),  # it is in the other hand
        (DEALT + "restock", "R20"),  # it is in the market
        (DEALT + "restock R05", "R05"),
        (DEALT + "restock R05 done deck", "*R05"),
        (Q_TAKES_R20 + P_WAITS + "restock R06 R07 R08", "R09"),  # the last card is known to be R20
        (Q_TAKES_R20 + "restock R01 done deck", "*R20"),
        (DEALT + "play", "R29"),  # it costs too much
        ("*? *? *? *? *? *? *? *?", "*?"),  # the market is face up
        ("*R01 *? *? *?", "*R01"),
    ],
)
def test_a_history_that_no_deal_fits_is_refused(history, refused):
    state = played("coney", history)
    with pytest.raises(KibitzError, match="not legal"):
        state.play(refused)


def test_a_card_that_must_be_a_hutch_cannot_be_played():
    # CO-39
    state = played("coney", Q_TAKES_R20 + P_WAITS + "play hutch ? pay-hc" + P_WAITS)
    play(state, "restock done R30 done gain-hh *R42" + P_WAITS + "restock R06 R07 R08")
    assert state._table_moves() == ["R30", "done"]


def test_a_card_from_before_a_reshuffle_is_not_in_the_new_deck(tmp_path):
    # CO-38
    spec = deck_spec(tmp_path / "deck.csv", [], size=19)
    position = {"market": ["X1", "X2", "X3"], "discards": [f"X{n}" for n in range(12, 20)]}
    state = load(spec).from_dict(position | {"p1": player("", "X4 X5 X6 X7")})
    play(state, "restock X4 done deck")
    assert set(state.legal_moves()) == {"*X4", *(f"*X{n}" for n in range(12, 20))}
    play(state, "*X12 done gain-hh restock")
    assert state._table_moves() == ["X8", "X9", "X10", "X11", "done"]


def test_a_masked_play_is_determinized_with_a_card_that_allows_it():
    state = play(table("", "? ? ? ?", (1, 0, 0)), "play")
    assert set(state._table_moves()) == {"R01", "R14", "R41", "W5", "W6"}
    assert all(state.view(1).sample(seed).legal_moves() for seed in range(100))


def test_a_card_that_is_named_for_a_masked_seat_is_known_from_then_on():
    state = played("coney", DEALT + "restock R05 done deck *R06 done gain-hh")
    assert seat(state, "p2")["hand"] == ["R06", "?", "?", "?"]
    assert "R06" in seat(state.view(0).sample(1), "p2")["hand"]


@pytest.mark.parametrize(("players", "size"), [(2, 19), (3, 24), (4, 72)])
def test_masked_histories_replay_to_exactly_the_view_at_every_move(tmp_path, players, size):
    spec = deck_spec(tmp_path / "deck.csv", random_rows(players, size), f"players={players},", size)
    observers = [*range(players), None]
    replays = [load(spec).start() for _ in observers]
    for number, state in enumerate(random_game(spec, size)):
        for observer, replay in zip(observers, replays, strict=True):
            view = state.view(observer)
            if number:
                replay.play(view.history[-1])
            assert (replay._data, replay._audit()) == (view._data, 0)
            if number % 20 == 0:
                world = view.sample(number)
                assert (world._audit(), world.view(observer)._data) == (0, view._data)
                assert from_fen(view.fen()).key == view.key
    assert state.to_dict()["shuffles"]


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_entered_with_masked_cards_fits_some_deal(tmp_path, seed):
    spec, rng = deck_spec(tmp_path / "deck.csv", random_rows(seed, 22), size=22), random.Random(seed)
    state = load(spec).start()
    while not state.is_over:
        moves = state._table_moves()
        secret = "?" in moves[-1] and rng.random() < (0.8 if step(state) != "deal" or seed % 2 else 0)
        state.play(moves[-1] if secret else rng.choice(moves))
        assert (state._audit(), state.view(None).sample(seed)._audit()) == (0, 0)


def test_a_seed_gives_a_seat_the_same_cards_whatever_the_other_draws():
    def third_draw(seed, first_turn):
        state = played(f"coney:seed={seed}", "restock")
        play(state, first_turn.format(*state.legal_moves()) + " done gain-hh restock")
        return play(state, f"{state.legal_moves()[0]} done deck").history[-1]

    same = sum(third_draw(seed, "done") == third_draw(seed, "{} done deck") for seed in range(100))
    assert same >= 90


@pytest.mark.parametrize("players", [2, 4])
def test_positions_have_equal_keys_exactly_if_they_are_equal(players):
    keys = {}
    for state in random_game(f"coney:players={players}", 2):
        for move in state.legal_moves()[:6]:
            child = play(state.copy(), move)
            for each in (child, child.view(0)._state()):
                keys[each._data[:1] + each._data[4:]] = each.key  # without the counts of turns and shuffles
    assert len(set(keys.values())) == len(keys) > 1000
