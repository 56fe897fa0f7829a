"""The stand-in deck, and decks that people save."""

import csv
import io
from collections import Counter

import pytest

from kibitz.engine import KibitzError, load
from tests.cext.coney.tables import HEADER, deck_spec

BUILT_IN = load("coney").ruleset
ROWS = list(csv.reader(io.StringIO(BUILT_IN.cards)))[2:]


def saved(rows, delimiter=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **options).writerows(rows)
    return text.getvalue()


def test_the_stand_in_deck_has_its_stated_make_up():
    cards = BUILT_IN.deck.cards

    def tally(field):
        return Counter(getattr(card, field) for card in cards)

    assert len({card[1:] for card in cards}) == 72
    assert tally("colour") == {"white": 14, "black": 13, "brown": 13, "grey": 13, "orange": 13, "wild": 6}
    assert (tally("sex"), tally("vp")) == ({"m": 18, "f": 48, "": 6}, {0: 6, 1: 22, 2: 34, 3: 10})
    assert tally("when") == {"now": 15, "growth": 26, "end": 31}
    assert tally("logo") == {"lone": 8, "norah": 8, "barn": 8, "": 48}
    assert Counter(len(card.cost) for card in cards) == {1: 8, 2: 37, 3: 27}
    assert Counter("".join(card.cost for card in cards)) == {"H": 54, "C": 52, "P": 52, "A": 5}
    assert "stand-in" in load("coney").stand_in


FORMS = {
    "semicolons": saved(ROWS, ";").encode("utf-8-sig"),
    "tabs in UTF-16": saved(ROWS, "\t").encode("utf-16"),
    "a title in Windows-1252": saved([["Kaninchen für Zoë", ""], [], *ROWS], ";").encode("cp1252"),
    "dashes": saved([["–" if cell == "-" else cell for cell in row] for row in ROWS]).encode("cp1252"),
    "blank for none": saved([["" if cell == "-" else cell for cell in row] for row in ROWS]).encode(),
    "other columns": saved([["note", *reversed(row)] for row in ROWS], quoting=csv.QUOTE_ALL).encode(),
    "any case": saved([[row[0], *map(str.swapcase, row[1:])] for row in ROWS]).encode(),
    "spaces": saved([[f" {cell.replace(',', ' , ')}\xa0" for cell in row] for row in ROWS]).encode(),
    "empty rows": saved([each for row in ROWS for each in (row, [""] * 10, [])]).encode(),
    "a sum below": saved([*ROWS, ["Total", "", "", "120"]]).encode(),
    "no quotes": "\r".join(map(",".join, ROWS)).encode(),
    "comments and notes": saved(
        [*ROWS[:5], ["#R99", *ROWS[5][1:]], ["White rabbits (14)"], *ROWS[5:]]
    ).encode(),
    "a note of two lines": saved([[*ROWS[0], "Notes"], [*ROWS[1], "nice,\nbut dear"], *ROWS[2:]]).encode(),
    "no last dash": saved([row[:-1] if row[-1] == "-" else row for row in ROWS]).encode(),
    "a million empty rows": (saved(ROWS) + ",,,,\n" * 1_000_000).encode(),
    "a separator line": ("sep=;\n" + saved(ROWS, ";")).encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_deck_reads_the_same_however_it_is_saved(tmp_path, form):
    (tmp_path / "deck.csv").write_bytes(FORMS[form])
    game = load(f"coney:cards={tmp_path / 'deck.csv'}")
    assert (game.ruleset.cards_digest, game.stand_in) == (BUILT_IN.cards_digest, BUILT_IN.stand_in)


def test_another_deck_has_another_digest_and_is_no_stand_in(tmp_path):
    game = load(deck_spec(tmp_path / "deck.csv", []))
    assert (game.ruleset.cards_digest != BUILT_IN.cards_digest, game.stand_in) == (True, "")


@pytest.mark.parametrize(
    ("changes", "column", "valid"),
    [
        ({"Id": "deck"}, "Id", "keyword"),
        ({"Id": "a b"}, "Id", "letters, digits"),
        ({"Colour": "pink"}, "Colour", "white, black, brown, grey, orange, other, red, wild"),
        ({"Sex": "-"}, "Sex", "m, f"),
        ({"Colour": "wild", "Sex": "-"}, "VP", "valid: 0"),
        ({"VP": "1.5"}, "VP", "0 to 9"),
        ({"Cost": "HD"}, "Cost", "H, C, P, A"),
        ({"Trade": "HHHHHHH"}, "Trade", "0 to 6"),
        ({"Rules": "no(hutch)"}, "Rules", "female, wild"),
        ({"Rules": "max(male)"}, "Rules", "max(n,F)"),
        ({"Rules": "no(male) " * 5}, "Rules", "up to 4"),
        ({"When": "-"}, "When", "now, growth, end"),
        ({"Ability": "per(1,adj,any)"}, "Ability", "gain, each, swap"),
        ({"Ability": "each(H,near,any)"}, "Ability", "adj, diag"),
        ({"When": "end", "Ability": "store(2,0,H,3)"}, "Ability", "1 to 20"),
        ({"When": "now"}, "Logo", "only a growth card"),
    ],
)
def test_a_mistake_is_named_with_its_row_its_column_and_what_is_valid(tmp_path, changes, column, valid):
    row = dict(zip(HEADER, ROWS[1], strict=True)) | changes
    with pytest.raises(KibitzError, match=rf"deck.csv: row 2.*, column {column}: ") as refusal:
        load(deck_spec(tmp_path / "deck.csv", ["|".join(row.values())]))
    assert valid in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no row is a header"),
        (saved(ROWS[1:]), "no row is a header"),
        (saved([row[:-1] for row in ROWS]), "the column Logo is missing"),
        (saved(ROWS[:10]), "it has 9 cards"),
        (saved(ROWS + [[f"N{n}", *ROWS[1][1:]] for n in range(7)]), "it has 79 cards"),
        (saved([["title"], *ROWS, ["r01", *ROWS[1][1:]]]), "row 75, column Id: row 3 has this id too"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_deck_is_refused(tmp_path, text, cause):
    (tmp_path / "deck.csv").write_text(text)
    with pytest.raises(KibitzError, match=cause):
        load(f"coney:cards={tmp_path / 'deck.csv'}")


LINES = saved(ROWS).splitlines()


def with_row_6(*lines):
    return "\n".join([*LINES[:5], *lines, *LINES[6:]])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (with_row_6(LINES[5].replace("R05", "#REF!")), "row 6, column Id: '#REF!' is not valid"),
        (with_row_6(LINES[5].replace("R05", "#N/A")), "row 6, column Id: '#N/A' is not valid"),
        (with_row_6(LINES[5] + "," + LINES[1]), "row 6: 'white' is in no column"),
        (with_row_6(LINES[5] + LINES[1]), "row 6: 'white' is in no column"),
        (with_row_6(LINES[5].replace(",norah", ",,norah")), "row 6: 'norah' is in no column"),
        (with_row_6(" ".join(ROWS[2])), "row 6: 'R02 white f 1 .* is in one cell"),
        (with_row_6(";".join(ROWS[5])), "row 6: it ends after 3 cells.* check its separators"),
        (with_row_6('"' + LINES[5]), "row 6: it ends after 4 cells.* quotation marks"),
        (with_row_6('"' + LINES[2], LINES[5]), "row 6: a quotation mark is not closed"),
        (with_row_6('# the 5" box,"see', LINES[5]), "row 6: a quotation mark is not closed"),
        (with_row_6("R05,white,m,2"), "row 6: it ends after 4 cells, without Cost, Rules"),
        (with_row_6(LINES[5].replace("HCP", "H" * 2000)), "row 6: a cell is longer than the limit of 1,000"),
        (with_row_6("x" * 200_000), "row 6: a cell is longer than the limit of 131,072"),
        (with_row_6(*["# " + "x" * 998] * 1000), "more than 1,000,000 characters"),
        (with_row_6(*[LINES[1].replace("R01", f"N{n}") for n in range(999)]), "it has over 156 cards"),
        ("\n".join([LINES[1], LINES[0], *LINES[2:]]), "row 1: this card stands above the header"),
        (saved([[*ROWS[0], "Rules 2"], [*ROWS[1], "no(grey)"], *ROWS[2:]]), "row 2: .* under 'Rules 2'"),
        ("# format: 2\n" + saved(ROWS), "the deck has format 2"),
        ("Format;2\n" + saved(ROWS, ";"), "the deck has format 2"),
    ],
    ids=range(19),
)
def test_no_row_and_no_cell_is_dropped_without_a_word(tmp_path, text, cause):
    (tmp_path / "deck.csv").write_text(text)
    with pytest.raises(KibitzError, match=f"deck.csv: .*{cause}"):
        load(f"coney:cards={tmp_path / 'deck.csv'}")


def test_each_mistake_has_a_line(tmp_path):
    (tmp_path / "deck.csv").write_text(with_row_6("R05,white,m,2", LINES[5].replace("white,m", "pink,x")))
    with pytest.raises(KibitzError) as refusal:
        load(f"coney:cards={tmp_path / 'deck.csv'}")
    places = [line.split(": ")[1] for line in str(refusal.value).splitlines()]
    assert places == ["row 6", "row 7 (card 'R05'), column Colour", "row 7 (card 'R05'), column Sex"]
