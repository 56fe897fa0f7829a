import json
from threading import Event

import pytest

from kibitz.bots import make_bot
from kibitz.bots.forecast import Source
from kibitz.engine import KibitzError, Record, analyse, load
from kibitz.engine.analysis.reasons import Differences, in_a_sentence, reasons
from tests.engine.scripted import Scripted
from tests.support import FIXTURES, played

X8 = FIXTURES / "floriferous-x8.kbz"
START = load("connect-four").start().view(0)


@pytest.fixture(autouse=True)
def few_futures(monkeypatch):
    monkeypatch.setattr("kibitz.engine.analysis.hints.MOST_FUTURES", 16)


@pytest.mark.parametrize(
    ("wins", "error", "verdict"),
    [
        ((0.6, 0.55, 0.3), 0.001, ""),
        ((0.6, 0.55, 0.3), 0.04, "Moves 1 and 2 are too close to call."),
        ((0.6, 0.599, 0.595), 0.0001, "Moves 1, 2 and 3 are too close to call."),
        ((0.6,), 0, "There is only one move."),
    ],
)
def test_it_says_when_moves_are_too_close_to_call(wins, error, verdict):
    assert analyse(START, Scripted(wins, error)).verdict() == verdict


def test_every_listed_move_has_the_figure_of_its_own_search():
    found = analyse(START, Scripted((0.6, 0.5, 0.38, 0.3), alone={"3": 0.07, "1": 0.45}), nodes=1000)
    assert [(each.move, each.win) for each in found.moves] == [
        ("2", 0.5),
        ("1", 0.45),
        ("4", 0.3),
        ("3", 0.07),
    ]
    assert found.nodes == 1000


def test_time_goes_to_the_moves_whose_order_is_in_doubt():
    bot = Scripted((0.6, 0.59, 0.58, 0.3, 0.2), 0.02, alone={"5": 0.6})
    analyse(START, bot, nodes=10_000)
    nodes = dict(bot.asked)  # the last search of each
    assert min(nodes[(move,)] for move in "1235") > 2 * nodes[("4",)]


def test_a_move_that_the_search_dislikes_is_added_with_its_loss():
    found = analyse(START, Scripted((0.6, 0.5, 0.4, 0.1)), top=2, move=["4"])
    assert [(each.move, each.asked) for each in found.moves] == [("1", False), ("2", False), ("4", True)]
    assert [each.loss for each in found.moves] == pytest.approx([0, 0.1, 0.5])
    assert (found.compared.move, found.asked.grade) == ("4", "blunder")


def test_a_move_that_is_asked_about_keeps_its_search_when_it_ranks_first():
    found = analyse(START, Scripted((0.6, 0.5), alone={"1": 0.7}), move="column 1")
    assert (found.asked, found.best.win) == (found.best, 0.7)


def test_top_1_lists_one_move_and_still_names_a_close_runner_up():
    found = analyse(START, Scripted((0.6, 0.599), 0.001), top=1)
    assert [each.move for each in found.moves] == ["1"]
    assert found.verdict() == "Move 1 and the runner-up (2) are too close to call."


def test_the_reply_is_the_next_turn_of_the_line():
    reply = analyse(START, Scripted((0.6, 0.5))).best.reply
    assert (reply.seat, reply.turn, reply.text) == (1, ("7",), "drop a disc in column 7")


def test_after_a_stop_the_ranking_so_far_is_the_answer():
    bot, stop, heard = Scripted((0.6, 0.5, 0.4)), Event(), []
    found = analyse(START, bot, stop=stop, progress=lambda hint: (heard.append(hint), stop.set()))
    assert (found.moves, len(bot.asked)) == (heard[0].moves, 1)


def test_the_reasons_of_a_last_pick_are_the_differences_of_the_score_sheets():
    # The last pick of example X8, for p2: a desire for different colours or a tulip.
    record = " ".join(Record.read(X8).moves[:-1])
    found = analyse(played("floriferous", record).view(1), nodes=600)
    best, second = (played("floriferous", f"{record} {each.move}").score_sheet()[1] for each in found.moves)
    assert found.exact
    assert found.to_json()["why"] == {
        name: best[name] - second[name] for name in best if best[name] != second[name]
    }
    assert found.best.points == pytest.approx(sum(best.values()))
    assert "on the different colours desire" in found.reason()


def test_only_differences_beyond_their_noise_are_reasons_and_an_item_stands_for_its_category():
    differences, poppy = Differences(), Source(0, "desires", "the poppy desire")
    for future in range(40):
        ours = {poppy: 2 * (future % 2), Source(0, "desires"): 2 * (future % 2), Source(1, "tea"): 2}
        ours[Source(0, "bounties")] = 5 * (future < 22)  # more on average, but by half a standard error
        differences.add(ours, {poppy: 4, Source(0, "desires"): 4, Source(0, "bounties"): 5 * (future >= 22)})
    assert (
        in_a_sentence(reasons(differences, START)) == "loses 3.0 on the poppy desire; lets p2 gain 2.0 on tea"
    )
    for_best = reasons(differences, START, for_best=True)
    assert in_a_sentence(for_best) == "gains 3.0 on the poppy desire; makes p2 lose 2.0 on tea"


def test_a_card_that_changes_hands_is_named_once_and_what_only_favours_the_worse_move_is_no_reason():
    taken, favoured = Differences(), Differences()
    for _ in range(20):
        taken.add({Source(1, "desires", "the mum desire"): 6}, {Source(0, "desires", "the mum desire"): 4})
        favoured.add({Source(0, "tea"): 2}, {})
    assert in_a_sentence(reasons(taken, START)) == "loses 4.0 on the mum desire, and lets p2 gain 6.0 there"
    assert reasons(favoured, START) == ()


@pytest.mark.parametrize("start", ["white-castle:seed=5 pair3 pair1", "coney:seed=3"])
def test_rows_are_whole_turns_with_different_first_moves_and_other_endings_lie_beneath(start):
    state = played(*[*start.split(" ", 1), ""][:2])
    view = state.view(state.actor)
    found = analyse(view, nodes=400, explain=False)
    assert len({each.move for each in found.moves}) == min(5, len(view.legal_moves()))
    assert all(
        other.move == row.move and other.turn != row.turn for row in found.moves for other in row.variants
    )
    for _, option in found.labelled():
        after = view._state()
        for move in option.turn:
            assert (after.actor, after._turn) == (view.actor, view._turn)
            after.play(move)
        assert after.is_chance or after._turn != view._turn
        assert option.visits > 0


def test_the_start_of_a_turn_can_be_analysed():
    view = load("coney:seed=3").start().view(0)
    card = view.to_dict()["p1"]["hand"][0]
    found = analyse(view, nodes=100, move=["RESTOCK", card], explain=False)
    assert found.asked.turn[:2] == ("restock", card)
    assert len({each.move for each in found.moves}) == len(found.moves)
    with pytest.raises(KibitzError, match="must stop after 'deck'"):
        analyse(view, nodes=100, move=["restock", card, "done", "deck", "done"])


def test_a_hint_repeats_whatever_its_bot_did_before_and_its_json_is_plain_data():
    view, bot = load("floriferous:seed=2").start().view(0), make_bot("best")
    first, second = (analyse(view, bot, nodes=200, seed=4).to_json() | {"time_ms": 0} for _ in range(2))
    assert first == second == json.loads(json.dumps(first))


def test_a_longer_search_has_narrower_margins():
    view = load("floriferous:players=1,seed=1").start().view(0)
    short, long = (analyse(view, nodes=nodes, explain=False).moves for nodes in (30, 3000))
    margins = {each.move: each.margin for each in short}
    assert all(0 < each.margin < margins[each.move] for each in long)


def test_in_leduc_the_error_is_that_of_the_win_chance_and_not_of_the_chips():
    best = analyse(played("leduc", "*Js *Ks raise").view(1), nodes=600).best
    assert 0 < best.error < 0.6 / best.visits**0.5  # a share's deviation is at most a half


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"nodes": 0}, "nodes must be a whole number above 0"),
        ({"nodes": "5"}, "nodes must be a whole number"),
        ({"movetime": float("nan")}, "movetime must be a number"),
        ({"nodes": 5, "movetime": 5}, "not both"),
        ({"top": 0}, "top must be"),
        ({"move": ["8"]}, "'8' is not a move"),
        ({"seed": 0.5}, "a seed is a whole number"),
        ({"bot": make_bot("random")}, "does not estimate"),
        ({"bot": "best"}, "make_bot"),
    ],
)
def test_bad_arguments_are_refused_with_their_cause(arguments, cause):
    with pytest.raises(KibitzError, match=cause):
        analyse(START, **arguments)
