import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kibitz.cext.spec import format_spec, parse_options
from kibitz.engine import KibitzError, load


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("pig:", "pig"),
        ("pig:target=100", "pig"),
        (" PIG : Target = 020 , ", "pig:target=20"),
        ("pig:seed=0", "pig:seed=0"),
        ("pig:seed=18446744073709551615,target=%35", "pig:target=5,seed=18446744073709551615"),
    ],
)
def test_a_spec_has_one_canonical_form(typed, canonical):
    assert load(typed).spec == canonical


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("", "unknown game ''; valid: .*pig"),
        ("../pig", "unknown game '../pig'"),
        ("pig:goal=5", "no key 'goal'; valid: target, seed"),
        ("pig:cards=x", "no key 'cards'"),
        ("pig:target", "needs a value"),
        ("pig:target=1,TARGET=2", "given twice"),
        ("pig:target=0", "'0'; valid: whole numbers from 1 to 1000"),
        ("pig:target=1_0", "'1_0'"),
        ("pig:target=٣", "'٣'"),
        ("pig:seed=-1", "'-1'"),
        ("pig:seed=18446744073709551616", "seed cannot be"),
        pytest.param("pig:seed=" + "9" * 5000, r"9\.\.\.'", id="5000 digits"),
    ],
)
def test_a_mistake_is_named_with_what_is_valid(spec, message):
    with pytest.raises(KibitzError, match=message):
        load(spec)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*" ,=%:\\\né\t", "moves", "MOVES", "%20"]), min_size=1).map("".join))
def test_any_value_survives_a_spec_as_one_word_that_the_protocol_cannot_mistake(value):
    spec = format_spec("game", {"cards": value})
    assert spec.split() == [spec]
    assert "moves" not in spec.lower()
    assert parse_options(spec.partition(":")[2], "game", ["cards"]) == {"cards": value}
