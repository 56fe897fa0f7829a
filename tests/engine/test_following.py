import pytest

from kibitz.engine import KibitzError, load
from kibitz.engine.analysis.move_log import move_log
from kibitz.engine.follow.game import Following
from kibitz.engine.follow.matching import Menu
from kibitz.engine.follow.typed_moves import Reading, read_entry
from kibitz.engine.formats.record import Record
from tests.support import SPECS, played, random_game

BOUNTIES = "*B1 *B5 *B7"
DEALT = f"{BOUNTIES} *F02 *F29 *A3 *F35 *F12 *F22 *S2 *F09 *D17 *D09 *D01 *D08 *D04"


@pytest.mark.parametrize(
    ("before", "line", "moves"),
    [
        ("", "tulip tulip daisy, B5; lily poppy moth", BOUNTIES),
        (BOUNTIES, "orange daisy", "*F05"),
        (BOUNTIES, "ORANGE daisy with a bee", "*F06"),
        (BOUNTIES, "oragne dasiy", "*F05"),
        (BOUNTIES, "whi dai butt, pur mum", "*F02 *F29"),
        (BOUNTIES, "white daisy butterfly purple mum mum arrangement", "*F02 *F29 *A3"),
        (BOUNTIES, "f02, ?, f29, face down, a3", "*F02 *F29 *A3"),
        (BOUNTIES, "sculpture, sculpture", "*S1 *S2"),
        (DEALT, "poppy, same color", "r2 r3"),
        (DEALT, "row 2 then 3", "r2 r3"),
        (DEALT, "r1 r2 face down, yellow poppy bee", "r1 r2 r1 *F34"),
    ],
)
def test_words_are_matched_loosely(before, line, moves):
    reading = read_entry(played("floriferous", before), line)
    assert (reading.moves, reading.complaint) == (moves.split(), "")


@pytest.mark.parametrize(
    ("before", "line", "understood", "complaint"),
    [
        (BOUNTIES, "daisy", "", "'daisy' fits several, so add a word"),
        (BOUNTIES, "pink mum, green mum, pink lily", "*F27", "'green' fits nothing"),
        (BOUNTIES, "F01 F01", "*F01", "has already come up"),
        (f"{BOUNTIES} *F05", "orange daisy", "", "has already come up"),
        (f"{BOUNTIES} *F06", "orange daisy bee", "", "has already come up"),
        (BOUNTIES, "orange daisy moth", "", "nearest valid"),
        (DEALT, "bee", "", "'bee' fits nothing"),
    ],
)
def test_what_is_unclear_is_never_guessed(before, line, understood, complaint):
    reading = read_entry(played("floriferous", before), line)
    assert reading.moves == understood.split()
    assert complaint in reading.complaint


@pytest.mark.parametrize("spec", {spec.partition(":")[0]: spec for spec in reversed(SPECS)}.values())
def test_a_moves_description_means_that_move(spec):
    for count, state in enumerate(random_game(spec, 7)):
        if count % 5 == 0 and not state.is_over:
            menu = Menu.of(state)
            for each in [each for each in menu.choices if "?" not in each.token][:6]:
                assert [meant.text for meant in menu.match(each.text).choices] == [each.text]


def test_completion_offers_the_cards_that_fit_so_far():
    menu = Menu.of(played("floriferous", BOUNTIES))
    assert [each.token for each in menu.completing("orange da")] == ["*F05", "*F06"]


def enter(game, line):
    reading = game.read(line)
    assert not reading.complaint
    game.play(reading.moves)


def test_cards_that_only_another_seat_sees_enter_themselves():
    first, second = Following(Record("leduc"), me=0), Following(Record("leduc"), me=1)
    enter(first, "Ks raise")
    enter(second, "Ks raise")
    assert (first.record.moves, second.record.moves) == (["*Ks", "*?", "raise"], ["*?", "*Ks", "raise"])


def test_undo_takes_back_entries_and_corrections_and_then_the_files_moves():
    game = Following(Record("pig", ["roll", "*4"]), me=0)
    enter(game, "hold roll 3")
    game.correct("banked.1 = 5")
    enter(game, "hold")
    assert Record.parse(game.record.format()).replay().scores == [5, 3]
    histories = []
    for _ in range(5):
        game.undo()
        histories.append((len(game.record.moves), game.state.scores[0]))
    assert histories == [(5, 5), (5, 4), (2, 0), (1, 0), (0, 0)]
    with pytest.raises(KibitzError, match="nothing to undo"):
        game.undo()


def test_a_refused_correction_changes_nothing():
    game = Following(Record("pig", ["hold"]), me=0)
    with pytest.raises(KibitzError):
        game.correct("pot = 3; banked = 500, 500")
    assert (game.record, game.state.to_dict()["pot"]) == (Record("pig", ["hold"]), 0)


def test_a_leftover_card_that_someone_saw_leaves_the_unseen_pool():
    game = Following(Record("floriferous:players=2", f"{DEALT} r2 r3 r2 r3".split()), me=0)
    game.correct("garden.row1.2 = orange tulip")
    enter(game, "r3 r2 face down")
    assert "*F45" not in game.state.legal_moves()
    assert "*F46" in game.state.legal_moves()


def test_a_move_log_tells_turns_and_keeps_secrets():
    turns = move_log(played("pig", "roll *4 hold roll *1").view(0))
    assert [(turn.seat, turn.text) for turn in turns] == [
        (0, "roll the die; roll a 4; hold and bank 4"),
        (1, "roll the die; roll a 1 and lose the pot"),
    ]
    one, other = (move_log(played("leduc", f"*Ks *{card} raise").view(0)) for card in ("Js", "Qh"))
    assert one == other
    assert move_log(load("pig").start().view(0)) == []


CONEY = "*R01 *R02 *R15 *R28 *? *? *? *? *R10 *R20 *R30"


@pytest.mark.parametrize(
    ("line", "moves"),
    [
        ("restock, discard R02, take R20, gain 2 hay", "restock R02 done R20 done gain-hh"),
        ("discard R28 R02, R30, R10, hay and carrot", "restock R28 R02 done R30 R10 done gain-hc"),
        ("restock, gain 2 pellets, reserve R01, take R20", "restock done R01 done R20 gain-pp"),
        ("place R01, pay hay, R15 right of R01, pay C", "play R01 pay-h R15 r1c2"),
    ],
)
def test_a_turn_fits_on_a_line_in_any_order_and_without_what_goes_without_saying(line, moves):
    assert read_entry(played("coney", CONEY), line).moves == moves.split()


def test_a_line_with_two_meanings_is_refused():
    assert read_entry(played("coney", CONEY), "R01") == Reading(
        [], "that could mean 'restock R01' or 'play R01', so say more"
    )


def test_the_white_castles_set_up_and_turns_are_read_from_what_is_printed():
    game = Following(Record("white-castle:players=2"), me=0)
    for line in (
        "warrior food pearl iron lantern, courtier time1 iron2, 1 step / 2 pearl / warrior",
        "coins lantern warrior, warrior 3 resources, lantern steps coins",
        "black white black, coral black black, white white red, white coral, black coral, pearl, any1",
        "warrior, well, courtier, light box, any box, seals, domain, 3 pearl, warrior, 2 seals",
        "3 1 2, 1, 2, 5, 631",
        "R4 warrior, R5 warrior, R2 gardener, pair 1, pair 2, food iron pearl",
        "coral 1 to my domain, lantern, warrior to the 1-iron yard",
        "black 5 domain, yard1, white 1 right steward room",
    ):
        enter(game, line)
    assert " ".join(game.record.moves) == (
        "*S5 *S2 *S15 *D10 *D5 *M7 *black-white-black *coral-black-black *white-white-coral *white-coral "
        "*black-coral *well-pearl1 *well-any1 *G4 *G10 *G3 *G9 *G1 *G8 *Y8-blue *Y1-gold *Y2-blue *Y5-gold "
        "*123 *125 *136 *R4 *A2 *R5 *A2 *R2 *A3 pair1 pair2 food iron pearl "
        "left-coral:domain yard1 right-black:domain yard1 left-white:s-right"
    )
