from collections import Counter

import pytest

from kibitz.engine import KibitzError, from_fen, load
from tests.support import played

pytestmark = pytest.mark.checked


def test_the_whole_tree_is_that_of_openspiel():
    pyspiel = pytest.importorskip("pyspiel")
    ruleset = load("leduc").ruleset

    def count_ends(ours, theirs):
        if theirs.is_terminal():
            assert (ours.is_over, ours.scores) == (True, theirs.returns())
            assert ours.win_shares == [(1 + (chips > 0) - (chips < 0)) / 2 for chips in theirs.returns()]
            return 1
        tokens = ruleset.outcomes if theirs.is_chance_node() else ruleset.decisions
        assert ours.actor == (None if theirs.is_chance_node() else theirs.current_player())
        assert ours.legal_moves() == [tokens[action] for action in theirs.legal_actions()]
        ends = 0
        for action in theirs.legal_actions():
            child = ours.copy()
            child.play(tokens[action])
            ends += count_ends(child, theirs.child(action))
        return ends

    assert count_ends(load("leduc").start(), pyspiel.load_game("leduc_poker").new_initial_state()) == 5520


@pytest.mark.parametrize(
    ("moves", "scores"),
    [
        ("*Js *Ks call call *Jh call call", [1, -1]),
        ("*Js *Ks raise call *Qh call call", [-3, 3]),
        ("*Qs *Qh raise call *Kh raise call", [0, 0]),
        ("*Ks *Js raise raise fold", [-3, 3]),
        ("*Ks *Js call raise raise call *Qs call raise raise call", [13, -13]),
    ],
)
def test_a_pair_beats_a_higher_card_and_a_fold_loses_its_bets(moves, scores):
    assert played("leduc", moves).scores == scores


def test_a_seat_sees_its_own_card_and_the_board():
    state = played("leduc", "*Js *Ks call call *Qh")
    assert state.view(0).history == ["*Js", "*?", "call", "call", "*Qh"]
    assert state.view(1).to_dict()["cards"] == ["?", "Ks", "Qh"]
    assert state.view(None).to_dict()["cards"] == ["?", "?", "Qh"]


def test_a_sample_gives_the_opponent_each_unseen_card_equally_often():
    view = played("leduc", "*Js *Ks call call *Qh").view(0)
    counts = Counter(view.sample(seed).to_dict()["cards"][1] for seed in range(2000))
    assert counts == pytest.approx(dict.fromkeys(["Jh", "Qs", "Ks", "Kh"], 500), abs=80)


def test_a_masked_showdown_has_no_score_but_a_masked_fold_has():
    assert played("leduc", "*Js *? raise fold").scores == [1, -1]
    with pytest.raises(KibitzError, match="masked"):
        played("leduc", "*Js *? call call *Qh call call").score_sheet()


def test_a_seed_deals_the_same_cards_whatever_the_bets():
    for seed in range(20):
        quiet, wild = (
            played(f"leduc:seed={seed}", "call call"),
            played(f"leduc:seed={seed}", "raise raise call"),
        )
        assert quiet.to_dict()["cards"] == wild.to_dict()["cards"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("cards=[Js,js]", "already dealt"),
        ("cards=[Js,Ks,Qh]", "as far as 'Qh'"),
        ("cards=[Js] betting=[call]", "as far as 'call'"),
        ("cards=[Js,Ks,?] betting=[call,call]", "not legal"),
        ("cards=[Js,Ks] betting=[fold]", "no bet to fold to"),
        ("cards=[Js,Ks] betting=[raise,raise,raise]", "at most two raises"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(fields, cause):
    with pytest.raises(KibitzError, match=cause):
        from_fen(f"leduc {fields}")


def test_a_position_takes_the_words_of_the_table():
    typed = {"cards": ["the jack of spades", "King of hearts", "-"], "betting": ["check", "bet"]}
    assert load("leduc").from_dict(typed).key == played("leduc", "*Js *Kh call raise").key
    with pytest.raises(KibitzError, match="'check' is not a move"):
        load("leduc").from_dict(typed | {"betting": ["bet", "check"]})
