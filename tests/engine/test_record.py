import pytest

from kibitz.engine import KibitzError, load
from kibitz.engine.formats.record import Record
from tests.support import SPECS, played, random_game, random_position


@pytest.mark.parametrize("spec", SPECS)
def test_a_game_survives_its_record(spec):
    *_, state = random_game(spec, 1)
    again = Record.parse(Record.from_state(state).format()).replay()
    assert (again.history, again.fen()) == (state.history, state.fen())


@pytest.mark.parametrize("spec", SPECS)
def test_a_masked_record_gives_the_seats_view(spec):
    state = random_position(spec, 2)
    view = state.view(state.actor)
    again = Record.parse(Record.from_state(view).format()).replay()
    assert again.view(state.actor).fen() == view.fen()


def test_a_record_may_start_in_the_middle():
    state = load("pig").from_dict({"banked": [30, 40]})
    for move in ("roll", "*5", "hold"):
        state.play(move)
    assert Record.parse(Record.from_state(state).format()).replay().scores == [35, 40]


def test_a_correction_keeps_the_moves_before_it():
    text = "game: pig\nroll *5 hold\nset: pig banked=[6,0] mover=p2\nroll *2 hold\n"
    record = Record.parse(Record.parse(text).format())
    assert record.moves == ["roll", "*5", "hold", "roll", "*2", "hold"]
    assert record.replay().scores == [6, 2]
    assert [step.after.scores[0] for step in record.steps()][2:] == [5, 6, 6, 6]


def test_a_seed_fills_in_chance_and_is_not_saved():
    record = Record.parse("game: pig:seed=3\nroll roll")
    assert record.moves == played("pig:seed=3", "roll roll").history
    assert "seed" not in record.format()


@pytest.mark.parametrize("name", ["Zoë", "Anna #1", '"Doc"', "ugi:engine --fast", "<b>x</b>"])
def test_a_name_is_kept(name):
    assert Record.parse(Record("pig", names={1: name}).format()).seat_names() == ["p1", name]


def test_a_name_cannot_add_lines_or_command_the_terminal():
    assert Record.parse(Record("pig", names={0: "A\nroll\x1b[2J"}).format()).names == {0: "A roll [2J"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_record_reads_as_people_save_it(tmp_path, encoding):
    text = "\r\nGAME : Pig: target = 10\r\nP1:\tZoë # me\r\n\r\nROLL,\t*5, Hold,,\r\n"
    (tmp_path / "a.kbz").write_bytes(text.encode(encoding))
    assert Record.read(tmp_path / "a.kbz") == Record("pig:target=10", ["roll", "*5", "hold"], {0: "Zoë"})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("game: pig\n\nroll *5 hodl", "line 3: 'hodl' is not a move of Pig; valid: roll, hold"),
        ("game: pig\nroll hold", "line 2: 'hold' cannot be played: a chance outcome is due"),
        ("gmae: pig", "line 1: a record has no key 'gmae'; valid: format, game"),
        ("roll", "the game is not named"),
        ("game: pgi", "line 1: unknown game 'pgi'"),
        ("game: pig\ngame: pig", "line 2: 'game' is given twice"),
        ("novelty: 1\nformat: 3\ngame: pig", "line 2: the record has format 3"),
        ("game: pig\nrules: 99", "line 2: the file was made with version 99 of the rules"),
        ("game: pig\ncards: 12ab", "line 2: the file was made with other cards"),
        ("game: pig\np3: Cy", "line 2: there is no seat p3"),
        ("game: pig\nfen: connect-four", "line 2: the position is of connect-four"),
    ],
)
def test_an_error_names_the_line_and_the_cause(text, cause):
    with pytest.raises(KibitzError) as error:
        Record.parse(text)
    assert cause in str(error.value)


@pytest.mark.parametrize("title", ["The White Castle", "white castle"])
def test_a_game_may_go_by_its_title(title):
    assert Record.parse(f"game: {title}: players = 3").start == "white-castle:players=3"


@pytest.mark.parametrize(
    "moves",
    [
        "roll *4\np1: hold\np2: roll",
        "p1: roll *4 hold\np2: roll",
        "p1: Ann\nroll *4\np1: hold\nroll",
        "p1: Ann\np1: roll\n*4 hold roll",
    ],
)
def test_moves_may_follow_their_seat(moves):
    record = Record.parse("game: pig\n" + moves)
    assert record.moves == ["roll", "*4", "hold", "roll"]
    assert record.names == ({0: "Ann"} if "Ann" in moves else {})


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("roll *4\np2: hold", "line 3: 'hold' is given to p2, but p1 decides"),
        ("p1: roll", "line 2: 'roll' could be a name or a move"),
        ("p1: roll *4 hodl", "line 2: 'hodl' is not a move"),
        ("p1: Ann\np1: Bo", "line 3: 'p1' is given twice"),
        ("p1: " + "x" * 201, "line 2: the name of p1 is longer than 200 characters"),
        ("```roll", "line 2: '```roll' is not a move"),
        ("fen: pig banked=[10.000,0]", "line 2: the number '10.000' in the FEN is ambiguous"),
        ("fen: pig banked=[nan,0] pot=inf", "banked cannot be 'nan'.*\nline 2: .*pot cannot be 'inf'"),
        ("fen: pig banked=[1, 2]", "line 2: the FEN's list '.1,' is not closed"),
        ("date: today\nplace: here", "line 2: a record has no key 'date'.*\nline 3: a record has no key"),
    ],
    ids=range(10),
)
def test_a_line_that_could_be_misread_is_refused(lines, cause):
    with pytest.raises(KibitzError, match=cause):
        Record.parse("game: pig\n" + lines)


def test_a_header_below_the_moves_is_taken_with_a_word_about_it():
    record = Record.parse("game: pig\nroll *4\np1: hodl\nfen: pig banked=[9,0]")
    assert (record.names, record.replay().scores[0]) == ({0: "hodl"}, 9)
    assert "Line 3: 'hodl' is read as a name. Line 4: `fen` is the position before" in record.notice


def test_a_name_that_is_a_move_survives_its_record_also_one_of_the_release():
    record = Record("pig", names={0: "Hold", 1: "roll hold"})
    assert Record.parse(record.format()) == record
    assert Record.parse("format: 1\ngame: pig\nrules: 1\np1: Hold\np2: roll hold\n") == record
