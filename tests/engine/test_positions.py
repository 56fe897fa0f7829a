import pytest

from kibitz.cext.errors import PositionError
from kibitz.engine import KibitzError, load
from kibitz.engine.follow.corrections import correct, facts
from kibitz.engine.formats.positions import (
    format_position,
    parse_game,
    parse_position,
    read_game,
    read_position,
    template,
)
from tests.support import FIXTURES, SPECS, played, random_game

SAMPLE = FIXTURES / "floriferous-day2.toml"


@pytest.mark.parametrize("spec", SPECS)
def test_position_to_file_to_position_keeps_the_view_and_the_legal_moves(spec):
    for count, state in enumerate(random_game(spec, 5)):
        if count % 37 == 0 or state.is_over:
            view = state.view(state.actor)
            again = parse_position(format_position(view)).view(state.actor)
            assert (again.to_dict(), again.key) == (view.to_dict(), view.key)
            assert again.legal_moves() == view.legal_moves()


@pytest.mark.parametrize("spec", SPECS)
def test_a_template_is_a_position_with_a_move_to_make(spec):
    state = parse_position(template(load(spec)))
    assert (state.ruleset.spec, state.actor) == (load(spec).spec, 0)
    assert state.legal_moves()


def test_the_sample_position_is_day_2_of_example_x8():
    record = read_game(SAMPLE.with_name("floriferous-x8.kbz"))
    typed, recorded = read_position(SAMPLE), played("floriferous", record.moves[:41])
    assert typed.score_sheet() == recorded.score_sheet()
    assert list(map(typed.describe, typed.legal_moves())) == list(
        map(recorded.describe, recorded.legal_moves())
    )


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-16"),
        lambda text: text.upper().encode(),
        lambda text: f"```toml\n{text}```".encode(),
        lambda text: text.replace(" = ", "\t=\t").encode(),
        lambda text: text.replace('["', "[“").replace('"]', "”]").encode("cp1252"),
        lambda text: text.replace('"', "").encode(),
        lambda text: text.replace('= ["', "= ").replace('", "', ", ").replace('"]', ",").encode(),
    ],
    ids=["bom", "utf-16", "capitals", "fenced", "tabs", "curly quotes", "no quotes", "no brackets"],
)
def test_a_position_reads_as_people_save_it(tmp_path, retyped):
    (tmp_path / "a.txt").write_bytes(retyped(SAMPLE.read_text()))
    assert read_game(tmp_path / "a.txt").start == read_position(SAMPLE).fen()


def test_every_wrong_field_is_reported_with_its_line():
    with pytest.raises(PositionError) as error:
        parse_position('game = "pig"\nmovr = "p2"\npot = -1\nrolling = "maybe"')
    assert error.value.causes == [
        "line 2: movr is not a field; valid: banked, mover, pot, rolling, decisions, turns, rolls",
        "line 3: pot cannot be '-1'; valid: whole numbers from 0 to 10000",
        "line 4: rolling cannot be 'maybe'; valid: true, false",
        "banked is missing (Points of p1 and p2)",
    ]


def test_an_impossible_position_gives_all_its_causes():
    text = (
        SAMPLE.read_text().replace("orange daisy", "ornage daisy").replace("white tulip bee", "yellow lily")
    )
    with pytest.raises(PositionError) as error:
        parse_position(text)
    line = next(number for number, line in enumerate(text.splitlines(), 1) if "ornage" in line)
    misspelt = next(cause for cause in error.value.causes if "ornage" in cause)
    assert misspelt.startswith(f"line {line}: ")
    assert "nearest valid: orange daisy" in misspelt
    assert any("yellow lily" in cause for cause in error.value.causes if cause is not misspelt)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('format = 3\ngame = "pig"', "line 1: the position file has format 3"),
        ("banked = [0, 0]", "the game is not named"),
        ('game = "floriferous"\ncards-digest = "12"', "line 2: the file was made with other cards"),
        ('game = "pig"\nbanked [1, 2]', "line 2: cannot read 'banked [1, 2]'"),
        ('game = "pig"\npot = 1\npot = 2\n', "line 3: cannot read 'pot = 2': it is given twice"),
        ('game = "pig"\nbanked = [1,', "a bracket is not closed"),
        ('game = "pig"\nbanked = ' + "[" * 5000, "nested more than 20 deep"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_says_why(text, cause):
    with pytest.raises(KibitzError) as error:
        parse_position(text)
    assert cause in str(error.value)


def test_facts_are_corrected_by_name_by_place_and_by_a_cards_face():
    changes = "P1.stones += 1; garden.row1.1 = pink mum; discards += S3, white poppy; discards -= sculpture"
    before, after = facts(read_position(SAMPLE)), facts(correct(read_position(SAMPLE), changes))
    assert {name: value for name, value in after.items() if value != before[name]} == {
        "p1.stones": before["p1.stones"] + 1,
        "garden.row1": ["F27", *before["garden.row1"][1:]],
        "discards": sorted([*before["discards"], "F31"]),
    }


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ("p1.stnoes = 1", "there is no field 'p1.stnoes'; nearest valid: p1.stones"),
        ("p1 = 3", "'p1' has several fields"),
        ("garden.row1.9 = F01", "names no entry"),
        ("day += many", "whole number"),
        ("discards -= F01", "is not one entry of that list"),
        ("discards += F13", "impossible position"),
        ("nonsense", "write FIELD = VALUE"),
    ],
)
def test_a_correction_that_cannot_be_made_says_why(changes, cause):
    with pytest.raises(KibitzError) as error:
        correct(read_position(SAMPLE), changes)
    assert cause in str(error.value)


def test_a_game_may_go_by_its_title():
    state = played("connect-four", "4 4")
    text = format_position(state).replace('"connect-four"', '"Connect four"')
    assert "Connect four" in text and parse_position(text).key == state.key


@pytest.mark.parametrize(
    ("typed", "strict"),
    [
        (
            'row1 = R01, R28, R60\nrow2 = R41, "", R51',
            'row1 = ["R01", "R28", "R60"]\nrow2 = ["R41", ".", "R51"]',
        ),
        ("row1 = R51, #, R60", 'row1 = ["R51", "hutch", "R60"]'),
    ],
)
def test_a_gap_and_a_hutch_keep_their_place_in_a_row_without_brackets(typed, strict):
    table = 'game = "coney"\nmarket = R26, R37, R58\n[p1]\n'
    assert parse_position(table + typed).fen() == parse_position(table + strict).fen()


@pytest.mark.parametrize("keys", [("game", "Game"), ("cards-digest", "cards_digest"), ("format", "FORMAT")])
def test_a_key_of_the_header_is_given_once(keys):
    with pytest.raises(KibitzError, match=f"line 2: {keys[0]} is given twice"):
        parse_position(f"{keys[0]} = 1\n{keys[1]} = 2\nbanked = [0, 0]")


def test_a_seed_in_a_position_is_said_to_have_no_effect():
    assert "seed" in parse_game("game = pig:seed=3\nbanked = 0 0").notice
