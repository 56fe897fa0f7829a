"""The names of cards and tiles in a position: all that a board prints is accepted, and nothing is dropped."""

import re

import pytest

from kibitz.cext.checks import Field
from kibitz.cext.errors import PositionError
from kibitz.cext.white_castle.parse.lookup import Lookup
from kibitz.cext.white_castle.render import brief
from kibitz.cext.white_castle.words import step_words
from kibitz.engine import load
from tests.cext.white_castle.tables import resolving, side, table
from tests.support import ROOT, random_game

RULESET = load("white-castle:players=4").ruleset
PIECES, CARDS = RULESET.pieces, RULESET.catalogue()["cards"]
FAMILIES = (
    PIECES.cards,
    PIECES.daimyos,
    PIECES.gardens,
    PIECES.faces,
    PIECES.starts,
    PIECES.solo,
    PIECES.rewards,
)
SCRIPT = (ROOT / "ui/web/static/boards/white-castle/effects.js").read_text(encoding="utf-8")
WEB_ACTIONS = dict(re.findall(r'(?m)^  "?([a-z:]+)"?: \["([^"]+)", "', SCRIPT))
WEB_NOUNS = dict(re.findall(r'(\w+): "(\w+)"', re.search(r"const NOUNS = \{(.*?)\}", SCRIPT)[1]))


def web_words(effect):
    """As `words` in effects.js, from its own tables."""

    def part(word):
        name, amount = re.fullmatch(r"(\D+)(\d*)", word).groups()
        if not amount:
            return WEB_ACTIONS[name]
        return (
            f"{amount} {WEB_NOUNS[name]}{'s' * (amount != '1')}" if name in WEB_NOUNS else f"{amount} {name}"
        )

    price, _, rest = effect.strip("[]").rpartition(">")
    return " + ".join(map(part, rest.split("+"))) + (f" for {part(price)}" if price else "")


def printed_forms(piece):
    yield from (piece.id, piece.printed, piece.text, brief(piece.text), piece.text.upper())
    yield from (f"{piece.id} {piece.text}", f"{piece.id} ({piece.text})")
    card = CARDS.get(piece.id, {})
    if piece.kind != "solo":
        yield ", ".join(web_words(effect).capitalize() + "." for effect in piece.printed.split(" / "))
    if "boxes" in card:
        yield ", ".join(card["boxes"])
        boxes = zip(card["boxes"], piece.text.split(" / "), strict=True)
        yield " ".join("*" * box.startswith("[") + brief(words) for box, words in boxes)
    if "places" in card:
        yield "left: {}  middle: {}  right: {}".format(*piece.text.split(" / "))
    if "food" in card:
        yield f"{piece.kind} {brief(piece.text)}"
        yield brief(piece.text).partition(": ")[2]
        yield f"costs {card['food']} food and scores {card['points']} points. {web_words(card['effect'])}."


def found(text, family, kind):
    lookup = Lookup(PIECES)
    return family[lookup.piece(Field("card", "the card"), text, family, kind)].id or lookup.causes


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family[1].kind)
def test_every_piece_is_found_by_every_way_in_which_it_is_printed(family):
    for piece in family[1:]:
        for text in printed_forms(piece):
            assert found(text, family, piece.kind) == piece.id, text


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family[1].kind)
def test_no_number_or_mark_is_passed_over(family):
    for piece in family[1:]:
        wrong = [
            piece.text[: n.start()] + "87" + piece.text[n.end() :] for n in re.finditer(r"\d+", piece.text)
        ]
        for text in (*wrong, f"{piece.text}, 2", f"{piece.text} \N{BUTTERFLY}", f"{piece.id} dragon"):
            assert isinstance(found(text, family, piece.kind), list), text


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("a warrior to the 3-iron yard, then its lowest courtier up by 1", "X1"),
        ("send a warrior to the 3-iron yard, then climb 1 level", "X1"),
        ("send a courtier, then gain 4 coins", "X4"),
        ("Its actions: a gardener to any garden, then 3 points.", "X8"),
        ("Its bridge side: the right black die, to the right steward space.", "X6"),
        ("a courtier to the gate, then its lowest courtier up by 2", "X7"),
    ],
)
def test_a_solo_card_is_found_by_either_side(text, card):
    assert found(text, PIECES.solo, "solo") == card


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("coin 5", "cannot be 'coin 5': there is no such stone garden"),
        ("5 coins", "there is no such stone garden"),
        ("well 2", "the number 2 counts nothing"),
        ("-3 coins", "the mark '-'"),
        ("3 coins?", "the mark '\\?'"),
        ("golden well", "no stone garden shows 'golden'"),
        ("G7 2 seals", "not what is on G7"),
    ],
)
def test_a_refusal_names_what_does_not_fit(text, cause):
    with pytest.raises(PositionError, match=cause):
        table(white={"stone": text})


def test_a_price_is_not_taken_for_a_gain():
    assert found("courtier, 1 seal", PIECES.cards, "diplomat") == "D4"
    assert isinstance(found("courtier for 1 seal", PIECES.cards, "diplomat"), list)


def test_whatever_a_refusal_suggests_is_accepted():
    for family in FAMILIES:
        [cause] = found("dragon", family, family[1].kind)
        for text in re.split(r"(?<=\)); |; (?=1 \w+(?:;|$))", cause.partition("valid: ")[2]):
            assert isinstance(found(text, family, family[1].kind), str), text


def test_lanterns_and_places_go_by_their_words():
    player = {"lantern": ["1 iron", "a decree for 1 seal"], "gardeners": ["the Red plant garden"]}
    assert table(p1=player).key == table(p1={"lantern": ["iron1", "E2"], "gardeners": ["coral-plant"]}).key
    assert side(table(p1={"lantern": ["lantern: 1 iron + 1 point"]}))["lantern"] == ["iron1", "vp1"]
    assert resolving("Warrior for 1 seal", "2 iron").key == resolving("seal1>warrior", "iron2").key


def test_the_pending_effects_and_start_pairs_of_a_game_go_by_their_words():
    game, pending = load("white-castle:players=4"), 0
    for state in random_game(game.spec, 3):
        position, board = state.to_dict(), RULESET._board(state._data)
        if position["pending"]:
            pending += 1
            position["pending"] = [step_words(PIECES.effects, op) for op in board.stack]
        for i, pair in enumerate(position["offers"]):
            start, _, action = pair.partition("+")
            if action:
                position["offers"][i] = f"{CARDS[action]['text']}: {brief(CARDS[start]['text'])}"
        assert game.from_dict(position).key == state.key
    assert pending > 20


def test_the_names_on_the_rules_page_mean_one_steward():
    page = (ROOT / "docs/rules/white-castle.md").read_text(encoding="utf-8")
    names = re.search(r"name the steward S15:\s+```text\n(.*?)```", page, re.DOTALL)[1].splitlines()
    assert [found(name, PIECES.cards, "steward") for name in names] == ["S15"] * 5
