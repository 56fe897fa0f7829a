"""Every word, number and mark of a typed move is used, or the line is refused."""

import pytest

from kibitz.engine.follow.typed_moves import read_entry
from tests.cext.white_castle.tables import table
from tests.support import play, played

BOUNTIES = "*B1 *B5 *B7"


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("purple mum \N{BUTTERFLY}", "the mark '\N{BUTTERFLY}'"),
        ("purple mum*", "the mark '*'"),
        ("purple mum?", "the mark '?'"),
        ("purple mum +1", "'1' fits nothing"),
    ],
)
def test_a_mark_on_a_card_is_refused_by_name(line, complaint):
    reading = read_entry(played("floriferous", BOUNTIES), line)
    assert (reading.moves, complaint in reading.complaint) == ([], True), reading


def test_face_down_does_not_swallow_the_card_after_it():
    assert read_entry(played("floriferous", BOUNTIES), "F02, face down purple mum").moves == ["*F02", "*F29"]


def test_a_number_must_count_what_the_description_counts():
    # The black dice are 1 and 6, and the 6 gains 5 coins at the well.
    assert read_entry(table(), "black 6 well, gain 5 coins").moves == ["right-black:well"]
    assert read_entry(table(), "black 5 well").moves == []
    start = played("white-castle", "")
    assert read_entry(start, "1 step 2 pearl warrior").moves == ["*S15"]
    assert read_entry(start, "2 steps 1 pearl warrior").moves == []


def test_a_payment_must_be_the_one_that_is_due():
    state = table(p1={"coins": 9})
    assert read_entry(state, "white 3 domain, pay 3 coins").complaint == ""
    assert "7" in read_entry(state, "white 3 domain, pay 7 coins").complaint


def test_an_error_is_about_the_decision_that_is_asked():
    reading = read_entry(table(p1={"coins": 2, "food": 1}), "black 6 outside left, gardener to black stone")
    assert reading.moves == ["right-black:o-left"]
    assert "(the action: courtier or gardener): you cannot pay 3 food" in reading.complaint


def test_naming_an_action_that_is_impossible_does_not_skip_it():
    state = table(p1={"coins": 2})
    reading = read_entry(play(state.copy(), "right-black:o-left"), "gardener")
    assert (reading.moves, "courtier or gardener" in reading.complaint) == ([], True)
    assert read_entry(state, "black 6 outside left, skip gardener").moves[1:] == ["skip"]
    assert read_entry(state, "black 6 outside left, coral 5 well").moves[1:] == ["skip", "right-coral:well"]


def test_one_phrase_is_not_cut_into_two_turns():
    # The first column holds a white daisy, an orange poppy and the desire for the same colour.
    state = played(
        "floriferous", f"{BOUNTIES} *F02 *F29 *A3 *F35 *F12 *F22 *S2 *F09 *D17 *D09 *D01 *D08 *D04"
    )
    assert read_entry(state, "orange daisy").moves == []
    assert read_entry(state, "orange, daisy").moves == ["r2", "r1"]


def test_a_row_can_be_typed_as_the_terminal_shows_it():
    rows = "white daisy butterfly, face down, purple mum, face down, arrange: mum pink beetle"
    assert read_entry(played("floriferous", BOUNTIES), rows).moves == ["*F02", "*F29", "*A3"]
    state = played("floriferous", f"{BOUNTIES} *F02 *F29 *A3 *F35 *F12 *F22 *S2 *F09")
    assert read_entry(state, "same colour, 2 per pink, 3 per bee").moves == ["*D17", "*D09", "*D11"]
    assert read_entry(state, "2 per bee").moves == []
