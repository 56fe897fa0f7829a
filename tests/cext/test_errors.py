import pickle

from kibitz.cext.errors import Cause, PositionError, alternatives, quoted


def test_a_quoted_word_is_short_and_cannot_steer_a_terminal():
    assert quoted("a\nb\x1b[2J").isprintable()
    assert len(quoted("x" * 1000)) <= 62


def test_few_alternatives_are_all_listed_and_of_many_the_nearest_comes_first():
    assert alternatives("x", ["roll", "hold"]) == "valid: roll, hold"
    assert alternatives("f7o", [f"F{number}" for number in range(40)]).startswith("nearest valid: F7, ")


def test_a_position_error_keeps_its_causes_between_processes():
    error = pickle.loads(pickle.dumps(PositionError(["one", "two"])))
    assert (error.causes, str(error)) == (
        ["one", "two"],
        "impossible position: one\nimpossible position: two",
    )


def test_a_cause_keeps_its_place_between_processes():
    causes = [Cause("one", "p2.stones"), Cause("two", ("garden", "row1", 0)), "three"]
    error = pickle.loads(pickle.dumps(PositionError(causes)))
    assert [cause.place for cause in error.causes] == [("p2", "stones"), ("garden", "row1", "0"), ()]


def test_a_cause_takes_the_players_names_but_not_inside_a_quoted_word():
    cause = Cause("p2's card 'p1' is p1's, and p3 has none")
    assert cause.named(["p2", r"Zo\1"]) == r"Zo\1's card 'p1' is p2's, and p3 has none"
