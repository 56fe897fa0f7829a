import pickle

from kibitz.cext.errors import PositionError, alternatives, quoted


def test_a_quoted_word_is_short_and_cannot_steer_a_terminal():
    assert quoted("a\nb\x1b[2J").isprintable()
    assert len(quoted("x" * 1000)) <= 62


def test_few_alternatives_are_all_listed_and_of_many_the_nearest_comes_first():
    assert alternatives("x", ["roll", "hold"]) == "valid: roll, hold"
    assert alternatives("f7o", [f"F{number}" for number in range(40)]).startswith("nearest valid: F7, ")


def test_a_position_error_keeps_its_causes_between_processes():
    error = pickle.loads(pickle.dumps(PositionError(["one", "two"])))
    assert (error.causes, str(error)) == (["one", "two"], "impossible position: one; two")
