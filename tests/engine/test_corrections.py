"""Corrections of a followed game's history."""

import random

import pytest

from kibitz.engine import KibitzError
from kibitz.engine.follow.game import Following
from kibitz.engine.follow.history import merged
from kibitz.engine.formats.record import Record
from tests.support import FIXTURES, wrong_entry

X8 = Record.read(FIXTURES / "floriferous-x8.kbz")
GAMES = ["floriferous:players=2", "white-castle:players=2", "coney:players=2"]
DEALT = "*B1 *B5 *B7 *F02 *F29 *A3 *F35 *F12 *F22 *S2 *F09 *D17 *D09 *D01 *D08 *D04"
CONEY = "*R01 *R02 *R15 *R28 *? *? *? *? *R10 *R20 *R30"


def following(spec, moves, **more):
    return Following(Record(spec, moves.split()), me=0, **more)


def held(game):
    return [entry.token for entry in game.history.held]


@pytest.mark.parametrize("spec", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_a_wrong_entry_that_is_corrected_ten_moves_later_leaves_no_trace(spec, seed):
    right, index, entered = wrong_entry(spec, random.Random(seed))
    game = Following(Record(spec, entered), me=0)
    game.amend(index, [right.moves[index]])
    assert (held(game), list(game.history.was)) == ([], [index])
    game.play(right.moves[len(game.record.moves) :])
    assert (game.record, game.state.scores) == (right, right.replay().scores)


def test_a_card_that_is_exchanged_in_the_position_earns_the_bounty_that_it_would_have():
    claims = X8.replay().to_dict()["p1"]["claims"]
    day_one = next(n for n in range(len(X8.moves)) if X8.until(n).replay().to_dict()["p1"]["claims"])
    flowers = [card for card in X8.until(day_one).replay().to_dict()["p1"]["cards"] if card[0] == "F"]
    for card in flowers:  # the first that the bounty needs
        moves = [move.replace(f"*{card}", "*F11") for move in X8.moves[:day_one]]
        game = Following(Record(X8.start, moves), me=0)
        if not game.state.to_dict()["p1"]["claims"]:
            break
    assert game.state.to_dict()["p1"]["claims"] == {} != claims
    game.correct(f"p1.cards -= F11; p1.cards += {card}")
    assert game.record.moves == X8.moves[:day_one]
    assert not game.record.corrections
    assert game.state.to_dict()["p1"]["claims"]


def test_what_was_done_with_a_wrong_card_is_done_with_the_right_one():
    game = following("coney", f"{CONEY} restock R02 done")
    game.amend(1, ["*R03"])
    assert (game.record.moves[-3:], held(game)) == (["restock", "R03", "done"], [])


def test_cards_that_the_record_knows_of_another_hand_stay_known():
    dealt = CONEY.replace("*? *? *? *?", "*R40 *R41 *R42 *R43")
    game = following("coney", dealt)
    game.amend(0, ["*R03"])
    assert game.record.moves == dealt.replace("R01", "R03").split()


def test_an_entry_that_no_longer_fits_is_held_with_all_after_it_until_the_right_one_comes():
    game = following("floriferous", f"{DEALT} r2 r3")
    game.amend(3, ["*F35"])  # which was entered again three cards later
    assert (held(game)[0], len(held(game)), "already" in game.objection) == ("*F35", 12, True)
    with pytest.raises(KibitzError, match="still does not fit"):
        game.resume()
    game.play(["*F02"])
    assert game.record.moves == f"{DEALT} r2 r3".replace("F02 *F29 *A3 *F35", "F35 *F29 *A3 *F02").split()
    assert not held(game)


def test_a_correction_that_changes_the_order_of_play_gives_nobody_the_others_move():
    game = following("floriferous", f"{DEALT} r3 r2 r2 r3")  # p2 stands higher, and takes row 2
    game.amend(16, ["r1"])
    assert (game.state.actor, held(game)) == (0, ["r2", "r3"])
    game.play(["r3"])
    assert (game.record.moves[16:], held(game)) == (["r1", "r2", "r3", "r2"], [])


def test_a_turn_is_entered_anew_step_by_step_and_then_the_later_ones_follow():
    game = following("pig", "roll *1 roll *5 hold roll *2")
    game.amend(1, ["*4"])
    assert (game.state.actor, len(held(game))) == (0, 5)
    game.play(["roll"])
    game.play(["*3"])
    assert len(held(game)) == 5
    game.play(["hold"])
    assert (" ".join(game.record.moves), held(game)) == ("roll *4 roll *3 hold roll *5 hold roll *2", [])


def test_steps_that_did_not_happen_are_dropped():
    game = following("pig", "roll *4 hold roll *5 hold")
    game.amend(1, ["*1"])
    assert held(game)[0] == "hold"
    game.drop()
    assert " ".join(game.record.moves) == "roll *1 roll *5 hold"


def test_a_bot_waits_while_entries_are_held():
    game = following("pig", "roll *4 hold roll *5 hold", bots=[1])
    game.amend(1, ["*1"])
    assert (game.state.actor, game.waits_for_bot) == (1, False)
    game.drop(everything=True)
    assert game.waits_for_bot


def test_a_later_edit_of_the_position_is_kept_and_does_not_bring_the_wrong_entry_back():
    game = following("pig", "roll *4 hold")
    game.correct("banked.2 = 7")
    game.play(["hold"])
    game.amend(1, ["*6"])
    assert Record.parse(game.record.format()).replay().scores == [6, 7]


def test_undo_and_redo_say_what_they_change():
    game = following("pig", "roll *4")
    game.play(["hold"])
    game.amend(1, ["*6"])
    corrected = game.history
    assert [game.undo() for _ in range(3)] == ["the correction of “roll a 4”", "hold and bank 4", "roll a 4"]
    assert [game.redo() for _ in range(3)] == ["roll a 4", "hold and bank 4", "the correction of “roll a 4”"]
    assert game.history == corrected
    game.undo()
    game.play(["roll"])
    with pytest.raises(KibitzError, match="nothing to redo"):
        game.redo()


@pytest.mark.parametrize(("index", "move"), [(1, "*7"), (1, "hold"), (9, "*2"), (-1, "*2")])
def test_a_correction_that_is_refused_changes_nothing(index, move):
    game = following("pig", "roll *4 hold")
    with pytest.raises(KibitzError):
        game.amend(index, [move])
    assert (game.record.moves, game.undoing.text) == (["roll", "*4", "hold"], "hold and bank 4")


def test_a_merge_keeps_both_sides_changes_to_a_list_of_cards():
    assert merged({"a": ["x", "y"]}, {"a": ["x", "y", "z"]}, {"a": ["w", "y"]}) == {"a": ["w", "y", "z"]}
