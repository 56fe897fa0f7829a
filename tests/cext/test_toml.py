import tomllib
from typing import Annotated

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Meta, Struct

from kibitz.cext.toml import MAX_LINE, MAX_NESTING, MAX_VALUES, Document
from kibitz.engine import KibitzError


class Part(Struct):
    size: int = 0
    words: list[str] = []


class Sample(Struct):
    count: int = 0
    rate: Annotated[float, Meta(gt=0)] = 1.0
    name: str = ""
    row: list[str] = []
    dice: list[int] = []
    my_part: Part | None = None
    parts: list[Part] = []
    options: dict[str, bool | int | float | str] = {}


def read(text):
    return Document(text).convert(Sample)


def refusal(text):
    with pytest.raises(KibitzError) as error:
        read(text)
    return str(error.value)


KEYS = st.text("ab-_. #é", min_size=1, max_size=3)
VALUES = st.recursive(
    st.booleans() | st.integers(-(2**63), 2**63) | st.text("ab \t\n\"'\\#,;[]{}=“”é", max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.dictionaries(KEYS, VALUES, max_size=3))
def test_strict_toml_means_what_it_always_does(fields):
    text = tomlkit.dumps(fields)
    assert Document(text).fields == tomllib.loads(text)


@pytest.mark.parametrize(
    "text",
    [
        'a = [ # the first\n  1, #\n  2,#x\n  "#", \'\\\',\n] # the end\nb = 3#c\nc = "d"#e',
        "f = 0x1F\ng = 1_000",
        'a = """\none "two"\n# three\\\n  four"""\nb = \'\'\'\n\'c\' \'\'\'\n"d.e" . f = true',
        '[[a]]\nb = 1\n[a.c]\nd = {e.f = [], g = {}}\n[[a]]\n[ h . "i" ] # j\nk = "the “best”, he said"',
    ],
)
def test_strict_toml_that_no_program_writes_means_what_it_always_does(text):
    assert Document(text).fields == tomllib.loads(text)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("COUNT = 3,  # three", {"count": 3}),
        ("count = 1e3", {"count": 1000}),
        ("count = 10.0", {"count": 10}),
        ("count = 07", {"count": 7}),
        ("count = −３", {"count": -3}),  # noqa: RUF001
        ("rate = 0,05", {"rate": 0.05}),
        ("rate = 2.125", {"rate": 2.125}),
        ("name\u00a0= “Zoë”", {"name": "Zoë"}),
        ("name = ‘Zoë’", {"name": "Zoë"}),  # noqa: RUF001
        ("name = Anna's uct#2  # hers", {"name": "Anna's uct#2"}),
        ("name = 1.50", {"name": "1.50"}),
        ('name = "m²  x"', {"name": "m²  x"}),
        ('name = "C:\\Users\\me\\new.csv"', {"name": "C:\\Users\\me\\new.csv"}),
        ("name = [seal1>warrior], time1", {"name": "[seal1>warrior], time1"}),
        ("row = a b, c;\td,,,", {"row": ["a b", "c", "d"]}),
        ("row = a\tb", {"row": ["a", "b"]}),
        ('row = "a, b", c # d', {"row": ["a, b", "c"]}),
        ('row = [\n  a b  # one\n  "c”\n]', {"row": ["a b", "c"]}),
        ("dice = 1 2, 3", {"dice": [1, 2, 3]}),
        ("dice = [1 2; 3]", {"dice": [1, 2, 3]}),
        ("my part = {size = 1,\n words = [a],}", {"my_part": Part(1, ["a"])}),
        ("```toml\n,,,\n[My Part]\nsize = 1\n```", {"my_part": Part(1)}),
        ("options = {a = 0.5, b = 2, c = true, d = e}", {"options": {"a": 0.5, "b": 2, "c": True, "d": "e"}}),
    ],
)
def test_toml_as_people_type_it(text, fields):
    assert read(text) == Sample(**fields)


@pytest.mark.parametrize("form", ["row = {}", "row = [{}]", 'row = "{}"'])
@pytest.mark.parametrize(
    ("typed", "row"),
    [
        ("a, '', b", ["a", "", "b"]),
        ("a, , b", ["a", "", "b"]),
        (", a", ["", "a"]),
        ("a, ''", ["a", ""]),
        ("a, #, b", ["a", "#", "b"]),
        ("a,#,b", ["a", "#", "b"]),
        ("#, a", ["#", "a"]),
        ("a, #", ["a", "#"]),
        ("'a', #", ["a", "#"]),
    ],
)
def test_a_gap_and_a_lone_hash_are_entries_of_a_list(form, typed, row):
    assert read(form.format(typed)).row == row


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("count = 10.000", "count cannot be '10.000', which is ambiguous; if you mean 10000, write that"),
        ("count = 10,000", "ambiguous"),
        ('count = "10 000"', "ambiguous"),
        ("rate = 1.500", "ambiguous"),
        ("rate = 1,125", "ambiguous"),
        ("options = {a = 10.000}", "ambiguous"),
        ("count = 2.5", "count cannot be '2.5'; valid: whole numbers"),
        ("count = 2²", "count cannot be '2²'"),
        ("count = true", "count cannot be 'true'"),
        ("count = 3 coins", "count cannot be '3 coins'"),
        ("count = " + "9" * 5000, "count cannot be '999"),
        ("rate = nan", "rate cannot be 'nan'; valid: numbers above 0"),
        ('rate = "inf"', "rate cannot be 'inf'"),
        ("rate = 1e999", "rate cannot be '1e999'"),
        ("options = {a = -inf}", "options.a cannot be '-inf'"),
        ("options = {a = 1, A = 2}", "options.A is given twice"),
        ('name = "a" count = 3', "name takes one value"),
        ("row = {a = 1}", "row takes a list, and not a table"),
        ("row = [[a], b]", "row takes one value"),
        ("row = a\t\tb", "two tabs in a row"),
        ("count = 1\ncount = 2", "line 2: cannot read 'count = 2': it is given twice"),
        ("count = 1\nCount = 2", "line 2: count is given twice"),
        ("[my-part]\n[My_Part]", "line 2: my_part is given twice"),
        ("count =  # none", "it has no value"),
        ("count: 3", "write key = value"),
        ('name = "a', "a quotation mark is not closed"),
        ("row = [a,\ncount = 3", "line 1: cannot read 'row = [a,': a bracket is not closed"),
        ("[my-part] size = 1", "a line holds one key and its value"),
        ('"a\\u001b" = 1', "'a\\x1b' is not a field"),
        ("[[parts]]\n[[parts]]\nsize = x", "line 3: parts.2.size cannot be 'x'"),
        ("dice = [\n1,\nx]", "line 3: dice cannot be 'x'"),
    ],
    ids=lambda text: text[:30],
)
def test_what_is_not_used_is_refused_by_name(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize("text", ["count 1\n\nrate 2\nname = a", "count = x\n\nrat = 2\nname = a"])
def test_several_mistakes_get_a_line_each(text):
    assert [line[:7] for line in refusal(text).splitlines()] == ["line 1:", "line 3:"]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("a." * 12_000 + "a = 1", f"nested more than {MAX_NESTING} deep"),
        ("[" + "a." * 12_000 + "a]", f"nested more than {MAX_NESTING} deep"),
        ("a = " + "[" * 12_000, f"nested more than {MAX_NESTING} deep"),
        ("a = " + "{a=" * 12_000, f"nested more than {MAX_NESTING} deep"),
        ("a = " + "x" * MAX_LINE, f"line 1 is longer than {MAX_LINE:,} characters"),
        ("a = [" + "1,\n" * MAX_VALUES, f"more than {MAX_VALUES:,} keys and values"),
    ],
    ids=range(6),
)
def test_a_file_past_a_limit_is_told_the_limit(text, limit):
    assert limit in refusal(text)
