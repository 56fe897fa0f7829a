import pytest

from kibitz.cext.fen import format_fields, parse_fields
from kibitz.engine import KibitzError, from_fen


def test_fields_are_flat_and_leave_out_what_is_unset():
    position = {"day": 2, "p1": {"hand": ["a b", "?"], "passed": True, "pawn": None}, "row": [], "p2": {}}
    assert list(format_fields(position)) == [
        "day=2",
        "p1.hand=[a%20b,?]",
        "p1.passed=true",
        "row=[]",
        "p2={}",
    ]


@pytest.mark.parametrize("text", ["a,b", "[x]", "{}", "k=v", "100%", "two words", "Moves", "é"])
def test_text_that_looks_like_syntax_survives(text):
    position = {"one": text, "table": {"list": [text, text], text: "key"}}
    assert parse_fields(" ".join(format_fields(position)).split()) == position


def test_a_key_may_hold_a_dot():
    position = {"cards": {"no.1": "x"}}
    assert parse_fields(list(format_fields(position))) == position


@pytest.mark.parametrize(
    ("fen", "message"),
    [
        (" ", "empty"),
        ("pig banked", "'banked' is not of the form key=value"),
        ("pig pot=1 pot=2", "'pot' is given twice"),
        ("pig pot=1 pot.x=2", "'pot' is given twice"),
        ("pig " + "a." * 20 + "b=1", "nested more than 8 deep"),
        ("pig pot=1", "banked is missing"),
        ("pig banked=[0,0] luck=1", "luck is not a field"),
        ("pig banked=[0,x]", "banked cannot be 'x'"),
        ("pig banked=[0,0] pot=99999999999999999999999", "pot"),
    ],
)
def test_a_bad_fen_is_refused_with_its_cause(fen, message):
    with pytest.raises(KibitzError, match=message):
        from_fen(fen)
