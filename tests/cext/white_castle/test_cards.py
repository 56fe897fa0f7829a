"""Card files."""

import pytest

from kibitz.cext.white_castle.ruleset import WhiteCastle
from kibitz.engine import KibitzError, from_fen, load
from tests.cext.white_castle.tables import holds, options, resolving, side, table
from tests.support import play

pytestmark = pytest.mark.checked
TEXT = WhiteCastle.cards_file.read_text()
S2 = '"[seal1>courtier]", "time1", "iron2"'


@pytest.fixture
def changed(tmp_path):
    def write(*pairs, encoding="utf-8"):
        text = TEXT
        for old, new in pairs:
            assert old in text
            text = text.replace(old, new)
        (tmp_path / "cards.toml").write_text(text, encoding=encoding)
        return f"cards={tmp_path / 'cards.toml'}"

    return write


def test_a_file_replaces_the_solo_deck(changed):
    cards = changed(('["gate", "coin4"]', '["vp9", "Coin 2"]'), ("stand-in = true", "stand-in = false"))
    state = play(table(1, cards, order=["rival", "p1"]), "*X1 *rival *rival")
    assert holds(state, "rival") == {"points": 9, "coins": 2}
    assert not state.ruleset.stand_in
    assert state.ruleset.cards_digest != load("white-castle").ruleset.cards_digest


def test_saving_a_file_in_another_way_keeps_its_digest(changed):
    cards = changed(("\n", "\r\n\r\n"), ("= 1\r", '= "1"\r'), (" = ", "\xa0= "), encoding="utf-16")
    assert load(f"white-castle:{cards}").ruleset.cards_digest == load("white-castle").ruleset.cards_digest


def test_effects_may_be_given_in_the_words_of_the_boards(changed):
    cards = changed(
        (S2, '"*courtier (1 seal)", "1 step", "2 Iron"'),
        ('"[seal1>warrior]", "coin1+well"', '"[warrior for 1 seal]", "1 coin + well"'),
        ("coin4>tile:any", "any box for 4 coins"),
        ("any2+coin4+seal2", "2 resources, 4 coins, 2 seals"),
        ('"yard3", "up1"', '"a warrior to the 3-iron yard", "climb 1 level"'),
        ('"gate", "up2"', '"a courtier to the gate", "its lowest courtier up by 2"'),
        ('"garden:any", "vp3"', '"send a gardener to any garden", "gain 3 points"'),
    )
    assert load(f"white-castle:{cards}").ruleset.cards_digest == load("white-castle").ruleset.cards_digest


def test_each_faulty_card_gets_a_line_that_names_its_line(changed):
    with pytest.raises(KibitzError) as refusal:
        load(f"white-castle:{changed(('pearl3', 'pearl30'), ('coin4>domain', 'coin4>domian'))}")
    numbers = [TEXT[: TEXT.index(word)].count("\n") + 1 for word in ("G5 =", "Y1 =")]
    assert [line.split(": ")[1:4] for line in str(refusal.value).splitlines()] == [
        [f"line {numbers[0]}", "card G5", "effect"],
        [f"line {numbers[1]}", "card Y1", "gold"],
    ]


def test_a_price_may_buy_plain_gains(changed):
    # WC-13
    cards = changed(('effect = "coin3" ', 'effect = "coin2>vp3+seal1" '))
    state = play(resolving("gardener", options=cards, p1={"food": 1, "coins": 2}), "white-stone")
    assert holds(play(state.copy(), "skip")) == {"coins": 2}
    assert holds(play(state, "pay")) == {"points": 3, "seals": 1}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (S2, S2.replace("iron2", "irn2"), "card S2: boxes: 'irn2' is no effect; nearest valid: iron1"),
        (S2, S2.replace("iron2", "iron12"), "card S2: boxes: 'iron12' gives more than 9"),
        (
            S2,
            S2.replace("iron2", "coin1+light"),
            "card S2: boxes: a light box has neither a price nor an action",
        ),
        (S2, S2.replace("time1", "[warrior]"), "card S2: boxes: exactly one box is dark"),
        (S2, S2.replace("seal1>courtier", "tile:any"), "card S2: boxes: the dark box names courtier"),
        (S2, S2.replace("seal1>", "food1>"), "card S2: boxes: the price 'food1'"),
        (S2, '"time1"', "S2.boxes has 1 entry, and takes 3"),
        (S2, S2.replace("iron2", "iron2!"), "card 'S2': boxes: the mark '!'"),
        (S2, S2.replace("iron2", "2 iron 3"), "card S2: boxes: '3' is no effect"),
        ('blue = "warrior"', 'blue = "warrior+vp1"', "card Y2: blue: .* an action only as the last"),
        ("food = 5,", "food = 8,", "G1.food cannot be '8'; valid: whole numbers from 0 to 7"),
        ("food = 5,", "fod = 5,", "G1.fod is not a field"),
        ('decree = "E1"', 'decree = "E7"', "card R1: decree: there is no decree 'E7'"),
        ('"yard5", "time1"', '"yard2", "time1"', "card X6: actions: 'yard2' is no action of the rival"),
        ('position = "middle"', 'position = "left"', "solo: the cards must name at least 7 different dice"),
        ("X9 =", "# X9 =", "solo: this game needs 9, and 8 can be dealt"),
        ("G2 =", "s2 =", "card 's2': the id is used twice"),
        ("G2 =", "rival =", "card 'rival': the id is a keyword"),
        ("G2 =", "123 =", "'123': it is given twice, or is the name of another chance outcome"),
        ("G2 =", '"a b" =', "an id has only letters"),
        ('steward = "coin1"', 'steward = "lantern"', "lantern: steward: 'lantern' is not a plain gain"),
        ('"iron1", "lantern"', '"lantern", "lantern"', "domain: black: a row has the lantern once at most"),
        ("format = 1", "format = 2", "the card file has format 2, and this Kibitz reads up to format 1"),
        ("[gardens]", "[gardens", "the bracket is not closed"),
    ],
)
def test_a_bad_file_is_refused_by_card_and_field(changed, old, new, message):
    with pytest.raises(KibitzError, match=message):
        load(f"white-castle:{changed((old, new))}")


def test_cards_that_could_never_be_dealt_are_refused(changed):
    with pytest.raises(KibitzError, match="could never be dealt"):
        load(f"white-castle:{changed(('courtier]', 'warrior]'), ('gardener]', 'warrior]'))}")


def test_the_deepest_chain_that_any_cards_allow_loses_nothing(changed):
    # WC-14: a room's other box, five gold tiles, four audiences, a refill, and four parts of a light box.
    cards = changed(
        ('blue = "principal", gold = "any2"', 'blue = "iron5+principal", gold = "vp1+pearl1"'),
        ('["lantern", "iron2", "seal2"]', '["pearl2+courtier", "pearl2+courtier", "pearl2+courtier"]'),
        (S2, '"[warrior]", "lantern+vp9", "iron2"'),
    )
    player = {"iron": 5, "pearl": 2, "seals": 5, "coins": 9, "track": 5, "courtiers": [1, 0, 3, 0]}
    state = table(2, cards, yards=["Y9", "Y9", "Y1", "Y1"], p1=player | {"lantern": ["seal1", "any1"]})
    play(state, "right-white:s-left first " + "yard5 first " * 5)
    play(state, "climb:daimyo seal-coin food daimyo:left climb:daimyo seal-coin food daimyo:middle")
    play(state, "climb:daimyo seal-coin food climb:s-left box:s-left-2")
    assert len(state.to_dict()["pending"]) == 15
    assert from_fen(state.fen()).key == state.key

    play(state, "pay food *S4")
    for _ in range(3):
        assert options(state) == {"skip", "audience"}
        state.play("skip")
    assert play(state, "audience").actor == 1
    assert holds(state) == {
        "food": 4,
        "iron": 7,
        "pearl": 5,
        "seals": 5,
        "coins": 12,
        "points": 14,
        "track": 6,
    }
    assert side(state)["courtiers"] == [1, 1, 0, 3]
