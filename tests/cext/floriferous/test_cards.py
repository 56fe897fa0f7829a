"""The built-in cards, and files that replace them."""

from collections import Counter

import pytest

from kibitz.cext.floriferous.ruleset import Floriferous
from kibitz.cext.spec import escape
from kibitz.engine import KibitzError, load
from tests.cext.floriferous.naive import CARDS
from tests.cext.floriferous.tables import X8
from tests.support import played

TEXT = Floriferous.cards_file.read_text()


@pytest.fixture
def edited(tmp_path):
    def spec(old, new, encoding="utf-8"):
        assert old in TEXT
        path = tmp_path / "cards.toml"
        path.write_text(TEXT.replace(old, new), encoding=encoding)
        return f"floriferous:cards={escape(str(path))}"

    return spec


def test_the_flowers_differ_and_their_bugs_form_a_latin_square():
    flowers = CARDS["flowers"].values()
    assert len({tuple(flower.values()) for flower in flowers}) == 50
    for attribute in ("type", "colour"):
        assert list(Counter(flower[attribute] for flower in flowers).values()) == [10] * 5
        assert len({(flower[attribute], flower["bug"]) for flower in flowers if "bug" in flower}) == 25


def test_each_symbol_is_on_one_arrangement():
    assert len({symbol for card in CARDS["arrangements"].values() for symbol in card["symbols"]}) == 15


def test_a_card_file_changes_the_scores_and_the_digest(edited):
    spec = edited('each = "daisy", points = 2', 'each = "Daisy", points = 4')
    assert played(spec, X8).scores == [43 + 6, 22]
    assert load(spec).ruleset.cards_digest != load("floriferous").ruleset.cards_digest


def test_saving_the_file_another_way_keeps_the_digest(edited):
    spec = edited("\n", "\r\n", "utf-16")
    assert load(spec).ruleset.cards_digest == load("floriferous").ruleset.cards_digest


@pytest.mark.checked
@pytest.mark.parametrize("options", ["players=1,columns=7", "players=4"])
def test_the_largest_decks_play(edited, options):
    extra = "".join(f'X{n} = {{ symbols = ["bee", "bee", "bee"] }}\n' for n in range(3))
    spec = edited("[arrangements]\n", f'X = {{ type = "mum", colour = "pink" }}\n[arrangements]\n{extra}')
    assert min(load(f"{spec},{options}").ruleset.core.soak(200, 1)) > 0


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('F01 = { type = "daisy"', 'F01 = { type = "rose"', "'F01': `type` cannot be 'rose'; valid: daisy"),
        ("F01 = { type", "F01 = { kind", "flowers.F01.kind is not a field"),
        ('["daisy", "white", "bee"]', '["daisy"]', "A1.symbols has 1 entry, and takes 3"),
        ('each = "daisy", points = 2', 'each = "daisy", points = 999', "D01.points cannot be '999'"),
        ('each = "daisy", points = 2', 'same = "type", points = 2', "'D01': with `same`, `points` is a list"),
        ('each = "daisy", ', "", "'D01': a desire has one of"),
        ("C1 = { row = 1", "C1 = { row = 4", "C1.row cannot be '4'"),
        ('"S5"', '"f01"', "'f01': the id is used twice"),
        ('"S5"', '"daisy"', "another meaning"),
        ('"S5"', '"S 5"', "letters, digits"),
        ('"S5"', '"S5", "S6", "S7", "S8", "S9", "S10"', "65 garden cards"),
        ("\nD1", "\n#D1", "11 desires for this game, which needs 15"),
        ("format = 1", "format = 2", "has format 2"),
        ("[points]", "[points", "the bracket is not closed"),
    ],
)
def test_a_bad_card_file_is_refused_with_the_card_and_the_field(edited, old, new, cause):
    with pytest.raises(KibitzError, match=cause):
        load(edited(old, new))


def test_each_faulty_card_gets_a_line_that_names_its_line(edited):
    with pytest.raises(KibitzError) as refusal:
        load(edited('each = "b', 'each = "\N{BUTTERFLY} b'))
    numbers = [TEXT[: TEXT.index(f"{card} =")].count("\n") + 1 for card in ("D11", "D12", "D13")]
    assert [line.split(": ")[1] for line in str(refusal.value).splitlines()] == [f"line {n}" for n in numbers]


def test_the_catalogue_has_every_card_in_parts_and_in_words():
    cards = load("floriferous:five-bugs=7").ruleset.catalogue()["cards"]
    assert len(cards) == 60 + 21 + 9 + 9
    assert [cards["F06"][key] for key in ("type", "colour", "bug")] == ["daisy", "orange", "bee"]
    assert cards["F06"]["text"] == "orange daisy with a bee"
    assert cards["D21"]["points"] == [0, 1, 2, 4, 7]
