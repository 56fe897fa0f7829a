"""Two abilities on one card, a choice between two, `same` and `red` (CO-41)."""

import pytest

from kibitz.engine import KibitzError, from_fen, load
from tests.cext.coney.tables import TWO_ABILITIES, cells, deck_spec, seat, step, stock, table
from tests.support import play

pytestmark = pytest.mark.checked


@pytest.fixture(scope="module")
def spec(tmp_path_factory):
    return deck_spec(tmp_path_factory.mktemp("deck") / "deck.csv", TWO_ABILITIES)


def farm_of(spec, *seat):
    return table(*seat, spec=spec, market="X14 X15 X16")


def test_both_effects_of_a_card_work(spec):
    assert stock(play(farm_of(spec, "X1 Both X2 / . Joker"), "growth")) == (1, 2, 0)


def test_a_choice_gives_one_effect(spec):
    state = play(farm_of(spec, "Pick Both"), "growth")
    assert (step(state), stock(state)) == ("choice", (1, 1, 0))
    assert [state.describe(move) for move in state.legal_moves()] == [
        "choose to gain 2 pellets with Pick",
        "choose to gain 1 deck card with Pick",
    ]
    assert stock(play(state.copy(), "effect-1")) == (1, 1, 2)
    assert (seat(play(state, "effect-2 *X3"))["hand"], stock(state)) == (["X3"], (1, 1, 0))


def test_a_choice_between_exchanges_offers_the_chosen_one(spec):
    state = play(farm_of(spec, "Swaps", "", (1, 1, 0)), "growth")
    assert stock(play(state.copy(), "effect-1 Swaps")) == (0, 3, 0)
    state = from_fen(play(state, "effect-2").fen())
    assert state.describe("Swaps") == "exchange 1 carrot for 3 pellets with Swaps"
    assert stock(play(state, "Swaps")) == (1, 0, 3)


def test_what_a_choice_gives_at_once_pays_for_the_second_rabbit(spec):
    state = play(farm_of(spec, "", "Once X1"), "play Once effect-1")
    assert (stock(state), state.legal_moves()) == ((2, 0, 0), ["X1", "done"])


def test_two_abilities_work_at_their_own_times(spec):
    state = play(farm_of(spec, "Clan", "Later"), "play Later r1c2")
    assert (stock(state), state.score_sheet()[0]["coupons"]) == ((0, 1, 0), 2)
    state = play(farm_of(spec, "Clan"), "growth store-p")
    assert (stock(state), state.score_sheet()[0]["coupons"]) == ((0, 0, 0), 3)


def test_the_better_of_two_coupons_scores(spec):
    farms = ("Better X1 X2", "Better X1 X2 / X3 X4 X5", "Better Joker / Later")
    assert [farm_of(spec, farm).score_sheet()[0]["coupons"] for farm in farms] == [3, 6, 4 + 2]


def test_same_is_the_cards_own_colour_and_a_wild_meets_it(spec):
    assert [len(cells(farm_of(spec, "Clan"), card)) for card in ("Later", "Joker", "X1")] == [4, 4, 0]


def test_the_words_of_a_card_have_both_abilities(spec):
    texts = {name: card["text"] for name, card in load(spec).ruleset.catalogue()["cards"].items()}
    assert "growth: gain 1 hay, and gain 1 carrot per same-colour beside it, Lone Hill" in texts["Both"]
    assert "at once: gain 1 carrot; end: 2 VP per same-colour beside it" in texts["Later"]
    assert "1 VP per rabbit in the farm, or, if that is more, 4 VP per male beside it" in texts["Better"]


def test_only_a_deck_with_a_choice_has_its_tokens(spec, tmp_path):
    assert load(spec).ruleset.decisions[-2:] == ("effect-1", "effect-2")
    named = "effect-1|white|f|1|-|-|H|-|-|-"
    assert load(deck_spec(tmp_path / "a.csv", [named])).ruleset.decisions.count("effect-1") == 1
    with pytest.raises(KibitzError, match="'effect-1' is a keyword"):
        load(deck_spec(tmp_path / "b.csv", [named, *TWO_ABILITIES]))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("K|white|f|1|-|-|H|now|gain(H) and gain(C) and gain(P)|-", "two joined by 'and' or 'or'"),
        ("K|white|f|1|-|-|H|now|gain(H) or|-", "two joined by"),
        ("K|white|f|1|-|-|H|now|gain(H) and per(1,adj,any)|-", "valid: gain, each, swap"),
        ("K|white|f|1|-|-|H|now and end|gain(H)|-", "two times and one ability"),
        ("K|white|f|1|-|-|H|now and growth|gain(H) or gain(C)|-", "one time for both"),
        ("K|white|f|1|-|-|H|now|swap(H,C) and swap(C,P)|-", "one exchange at a time"),
        ("K|white|f|1|-|-|H|end|store(1,1,H,2) and storeset(5,1)|-", "one heap"),
        ("K|white|f|1|-|-|H|end|per(1 2,adj,any)|-", "'1 2' is not valid"),
        ("K|wild|-|0|-|no(same)|H|-|-|-", "column Rules: a wild has no colour"),
        ("K|orange|f|1|-|no(red)|H|-|-|-", "no card is red"),
        ("K|red|f|1|-|no(orange)|H|-|-|-", "no card is orange"),
    ],
)
def test_a_card_that_cannot_be_played_is_refused(tmp_path, row, cause):
    with pytest.raises(KibitzError, match=f"row 2 .*{cause}"):
        load(deck_spec(tmp_path / "deck.csv", [row]))
