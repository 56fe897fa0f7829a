"""Placement and scoring."""

import random

import pytest

from kibitz.engine import from_fen, load
from tests.cext.coney import naive
from tests.cext.coney.tables import cells, deck_spec, farm, player, random_rows, seat, step, stock, table
from tests.support import play, random_move

pytestmark = pytest.mark.checked


def test_the_grid_floats():
    # EX-3: CO-18, CO-19
    assert cells(table(), "hutch") == {(1, 1)}
    assert [len(cells(table(cards), "hutch")) for cards in ("R01", "R01 R15")] == [4, 6]
    row = table("R01 R15 R28")
    assert cells(row, "hutch") == {(r, c) for r in (0, 2) for c in (1, 2, 3)}
    assert cells(play(row.copy(), "trade R15"), "hutch") == {(0, 1), (0, 3), (1, 2), (2, 1), (2, 3)}
    assert cells(play(row, "trade R28"), "hutch") >= {(1, 0), (1, 3)}


def test_renumbering_moves_stored_resources_with_their_card():
    # CO-19
    state = play(table("R11", "R01 R14", (2, 0, 0), stored={"R11": "C"}), "play R01 r0c1 R14 r2c0")
    assert (farm(state), seat(state)["stored"]) == (". R01 / R14 R11", {"R11": "C"})
    state = play(table("R01 . / R15 R11", stored={"R11": "C"}), "trade R01 R15")
    assert (farm(state), seat(state)["stored"]) == ("R11", {"R11": "C"})


def test_limits_bind_both_sides_but_not_a_hutch():
    # EX-4: CO-16, CO-20, CO-21
    pair = table("R02 R04")
    assert cells(pair, "R15") == {(0, 2), (1, 3), (2, 2)}
    assert (cells(pair, "R18"), len(cells(pair, "W1"))) == (set(), 6)
    row = table("R01 R08 R15", "R02", (2, 0, 0))
    assert (2, 2) not in cells(row, "W1")
    assert cells(play(row, "play hutch R02 r2c2"), "R18") == {(2, 1), (2, 3), (3, 2)}
    assert cells(table("R01 R08 R15 / . #", spec="coney:hutch=self"), "R18") == {(3, 2)}


def test_any_rabbit_may_go_beside_a_lone_hutch():
    # CO-16
    free, bound = table("#"), table("#", spec="coney:hutch=self")
    cards = free.ruleset.deck.cards
    assert {len(cells(free, card.id)) for card in cards} == {4}
    demanding = {card.id for card in cards if any(rule.name == "min" for rule in card.rules)}
    assert {card.id for card in cards if not cells(bound, card.id)} == demanding
    assert len(demanding) == 18


def test_a_broken_limit_refuses_only_the_rabbits_that_count_against_it():
    # CO-21: R04 refuses males, and has the male R18 beside it.
    state = table("R04 R18 #", "R12 R01", (3, 3, 3))
    assert ((2, 1) in cells(state, "R01"), (2, 1) in cells(state, "R12")) == (True, False)
    assert (2, 1) not in cells(table("R04 R18 #", spec="coney:hutch=self"), "R01")


def test_demands_and_wilds():
    # EX-5: CO-22, CO-24
    assert cells(table(), "R21") == {(1, 1)}
    assert [len(cells(table("R21"), card)) for card in ("R28", "W1", "R01")] == [4, 4, 0]
    pair = table("R21 W1")
    assert (len(cells(pair, "R01")), cells(pair, "R57")) == (6, set())
    assert cells(pair, "R34") == {(0, 2), (1, 3), (2, 2)}
    assert len(cells(table("R13"), "R01")) == 4


def test_a_rule_left_unmet_by_a_trade_costs_nothing():
    # CO-11, CO-23
    state = play(table("R21 R28"), "trade R28 done")
    assert (farm(state), state.scores[0]) == ("R21", 3)


def test_the_final_score_and_its_tie_breaks():
    # EX-9: CO-30, CO-31, CO-32
    p = player("R04 R49 R01 / R10 W1 R41 / R11 # R17", "R05", (4, 0, 0), "R02", stored={"R11": "CC"})
    q = player("R15 R43 R51 / R54 R03 R28 / R30 R27 .", "", (2, 2, 2), stored={"R51": "HCC"})
    state = load("coney").from_dict({"p1": p, "p2": q, "turn": {"step": "over"}})
    assert [list(side.values()) for side in state.score_sheet()] == [[10, 15, 4, 1, -2], [12, 10, 4, 2, 0]]
    assert (state.scores, state.win_shares) == ([28, 28], [0, 1])
    assert "larger stock" in state.ruleset.verdict(state._data)


def test_with_equal_scores_and_stocks_fewer_logos_win():
    # CO-32
    p, q = player("R01 # # / # # # / # # #"), player("R14")
    state = load("coney").from_dict({"p1": p, "p2": q, "turn": {"step": "over"}})
    assert (state.scores, state.win_shares) == ([1, 1], [0, 1])
    assert "Fewer logos" in state.ruleset.verdict(state._data)


def check_against_naive(state, cards):
    position = state.to_dict()
    mine = position[position["mover"]]
    grid, held = naive.grid_of(mine, cards), stock(state, position["mover"])
    legal, chosen = set(state.legal_moves()), cards.get((position["turn"] or {}).get("chosen"))

    def places(card):
        hutch, spots = state.ruleset.options["hutch"], naive.open_cells(grid)
        return {f"r{r}c{c}" for r, c in spots if not card or naive.may_place(grid, (r, c), card, hutch)}

    def check_gains(move, goods):
        expected = [have + goods.count(kind) for have, kind in zip(held, "HCP", strict=True)]
        assert list(stock(play(state.copy(), move), position["mover"])) == expected

    if step(state) == "card":
        options = [cards[name] for name in mine["hand"] + mine["reserve"]]
        expected = {card.id for card in options if places(card) and naive.payments(card.cost, held)}
        assert legal - {"hutch", "done"} == expected
        assert state.score_sheet()[state.actor] == naive.score_sheet(mine, cards)
    elif step(state) == "cell":
        assert legal == places(chosen)
    elif step(state) == "pay":
        assert legal == naive.payments(chosen.cost if chosen else "AA", held)
    elif step(state) == "pay-swap":
        swaps = [form for _, form in chosen.abilities if form.name == "swap"]
        price = swaps[chosen.id in (position["turn"]["second-offers"] or [])].price
        assert legal == naive.payments(price, held, exact=True)
    elif step(state) == "choice":
        cell = next(cell for cell, card in grid.items() if card == chosen)
        assert state.legal_moves() == ["effect-1", "effect-2"]
        check_gains("effect-1", naive.goods_of(grid, cell, chosen.ability))
        check_gains("effect-2", naive.goods_of(grid, cell, chosen.second))
    elif "growth" in legal:
        check_gains("growth", "".join(naive.plain_goods(grid, cell, "growth") for cell in grid))


@pytest.mark.parametrize("seed", range(10))
def test_any_deck_plays_as_a_naive_reading_of_the_rules(tmp_path, seed):
    size, rng = (19, 30, 50, 78)[seed % 4], random.Random(seed)
    options = f"players={2 + seed % 3},hutch={'self' if seed in (3, 4, 5) else 'neighbours'},"
    spec = deck_spec(tmp_path / "deck.csv", random_rows(seed, size), options, size)
    state = load(spec if seed else "coney").start()
    cards = {card.id: card for card in state.ruleset.deck.cards}
    state.ruleset.core.soak(30, seed)
    state.ruleset.core.rollouts(100, seed)
    while not state.is_over:
        if not state.is_chance:
            check_against_naive(state, cards)
            assert all(map(state.describe, state.legal_moves()))
        if step(state) in ("choice", "swap", "pay-swap", "drawing"):
            assert from_fen(state.fen()).key == state.key
        move = random_move(state, rng)
        state.play(random_move(state, rng) if move in ("trade", "hutch", "done") else move)
    assert state.score_sheet() == [
        naive.score_sheet(seat(state, f"p{n + 1}"), cards) for n in range(state.players)
    ]
    assert from_fen(state.fen()).key == state.key
