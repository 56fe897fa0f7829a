"""Generated decks."""

from functools import cache
from statistics import mean

import pytest

from kibitz.cext.coney.cards import read_deck
from kibitz.cext.coney.cards import vocabulary as words
from kibitz.cext.coney.ruleset import Coney
from kibitz.engine import load


@cache
def decks(basic):
    return [read_deck(Coney.generated_cards(seed, basic), "deck") for seed in range(30)]


def vocabulary_of(cards):
    forms = [form for card in cards for form in (*card.rules, card.ability, card.second)]
    terms = {term for form in forms for each in form.filters for terms in each for term in terms}
    named = {word for form in forms for word in (form.name, form.scope, form.place)}
    return (terms | named | {word for card in cards for word in (card.colour, card.joint)}) - {""}


@pytest.mark.parametrize(("basic", "left_out"), [(False, set()), (True, {"red", "same", "and", "or"})])
def test_decks_cover_the_vocabulary(basic, left_out):
    whole = {*words.TERMS, *words.RULES, *words.EFFECTS, *words.COUPONS, *words.SCOPES, *words.PLACES}
    assert (
        vocabulary_of([card for deck in decks(basic) for card in deck]) == (whole | {"and", "or"}) - left_out
    )
    assert {len(deck) for deck in decks(basic)} == {72}


def test_a_seed_names_a_deck():
    assert Coney.generated_cards(1) == Coney.generated_cards(1)
    assert len(set(decks(False))) == 30
    assert load("pig").ruleset.generated_cards(1) is None


def test_decks_differ_in_style():
    costs = [mean(len(card.cost) for card in deck) for deck in decks(False)]
    rules = [mean(len(card.rules) for card in deck) for deck in decks(False)]
    assert min(costs) < 2 < 2.8 < max(costs)
    assert min(rules) < 0.7 < 1.2 < max(rules)


def test_cards_with_more_points_cost_more():
    cards = [card for deck in decks(False) for card in deck]
    costs = [mean(len(card.cost) for card in cards if card.vp == vp) for vp in (1, 2, 3)]
    assert costs[0] + 0.1 < costs[1] < costs[2] - 0.1


@pytest.mark.checked
@pytest.mark.parametrize("seed", range(8))
def test_games_with_a_generated_deck_are_sound_and_end_with_a_full_farm(seed):
    core = Coney(
        {"players": str(2 + seed % 3), "reserve": "any", "hutch": "neighbours"}, Coney.generated_cards(seed)
    ).core
    core.soak(10, seed)
    assert mean(largest for _, _, largest, _ in core.rollouts(50, seed)) > 8.9
