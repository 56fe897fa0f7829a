"""Positions as people type them."""

import copy
import random
import re
import tomllib

import pytest

from kibitz.cext.errors import PositionError
from kibitz.engine import from_fen, load
from tests.cext.causes import assert_plain_words
from tests.cext.floriferous.tables import X8, dealt
from tests.support import ROOT, SPECS, play, played, random_game, random_move

pytestmark = pytest.mark.checked
RULES = (ROOT / "docs/rules/floriferous.md").read_text(encoding="utf-8")
TYPED = tomllib.loads(re.search(r"```toml\n(day = .*?)```", RULES, re.S)[1])  # X8 on day 2


def typed(**changes):
    table = copy.deepcopy(TYPED)
    for path, value in changes.items():
        *parents, last = (int(part) if part.isdigit() else part for part in path.split("__"))
        holder = table
        for parent in parents:
            holder = holder[parent]
        holder[last] = value
    return load("floriferous").from_dict(table)


def test_the_position_in_the_docs_is_the_game_x8_on_its_second_day():
    state = played("floriferous", X8[:45])
    entered = typed(discards=["F02", "purple mum", "Poppies"], p1__cards__3="S2")
    assert (entered.fen(), entered.key) == (state.fen(), state.key)


def test_what_is_left_out_is_unseen():
    def pool(state):
        return set(play(state, "r1 r1").legal_moves())

    assert pool(typed()) - pool(typed(discards=["F02"])) == {"*F02"}


def test_a_face_down_card_that_someone_saw_can_be_entered():
    # O-6
    assert "*F45" not in play(typed(discards=["orange tulip"]), "r1 r1").legal_moves()
    assert play(typed(garden__row1__1="F14"), "r1").describe("r1") == "take the yellow lily with a ladybug"


def test_four_players_can_enter_a_face_down_card_that_they_left_behind_today():
    # O-6: their deck has no card to spare.
    table = play(dealt("floriferous:players=4"), "r2 r3 r4 r5  r2 r3 r4 r5").to_dict()
    state = load("floriferous:players=4").from_dict(table | {"discards": ["F50"]})
    assert state._audit() == 0
    assert "*F50" not in play(state, "r2 r3 r4 r5  r1").legal_moves()


def test_a_stone_may_lie_on_any_card():
    # O-1
    state = typed(garden__desires__2="beetle *")
    assert state.describe("r3") == "take the beetle desire (3 each), and its stone"
    assert play(state, "r3").to_dict()["p2"]["stones"] == 3


def test_a_seeded_game_goes_on_when_a_position_has_moved_its_cards():
    for seed in range(20):
        state, rng = load(f"floriferous:seed={seed}").from_dict(TYPED), random.Random(seed)
        while not state.is_over:
            state.play(random_move(state, rng))
            assert state._audit() == 0


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (
            {"garden__row1__0": "F09"},
            r"purple daisy \(F09\) is there twice: in row 1, column 1 and in p1's collection",
        ),
        ({"garden__row1__0": "yelow lily"}, "'yelow lily' is not a garden card; .*valid: yellow lily"),
        ({"garden__row1__0": "D02"}, "'D02' is not a garden card"),
        ({"garden__row1__0": "-"}, "column 1 lacks 1 card after 0 picks"),
        ({"garden__row1__0": "crow1"}, "only the crow"),
        ({"garden__row1__4": "-*"}, "a stone lies on a card"),
        ({"garden__row2": ["F05"]}, "row 2 of the garden has 1 place and needs 5"),
        ({"p2__cards": ["F22"]}, "p2 has 1 card after 7 turns"),
        ({"p2__stones": 9}, "p2's stones cannot be 9"),
        ({"p2__row": 3}, "p2's pawn stands in row 3, column 4, so that card is taken"),
        ({"p2__row": 4}, "row of p2's pawn cannot be 4"),
        ({"p2__claims": {"B1": 1}}, "p2 claims the bounty of tulip, tulip, daisy .* without the flowers"),
        ({"p1__claims": {"B5": 2}}, "a day that is over"),
        ({"p1__claims": {"B2": 1}}, "not a bounty of this game"),
        ({"p3": {}}, "has no third player"),
        ({"crow": {}}, "only the solo game"),
        ({"phase": "over"}, "the phase is over only when"),
        ({"bounties": ["B1", "B5"]}, "number of bounties"),
        ({"discards": ["D02", "D03", "D04", "D05", "D06", "D07", "D10", "D13"]}, "need 5 more desires"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(changes, cause):
    with pytest.raises(PositionError, match=cause) as refusal:
        typed(**changes)
    assert_plain_words(refusal.value)


def test_all_causes_come_at_once():
    with pytest.raises(PositionError) as refusal:
        typed(garden__row1__0="weed", p2__stones=-1, p2__cards=["F22"])
    places = [".".join(cause.place) for cause in refusal.value.causes]
    assert places == ["garden.row1.0", "p2.stones", "p2.cards"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"garden__row1__0": "yellow lily +1"}, "'1' does not fit the yellow lily"),
        ({"garden__row1__0": "yellow lily \N{BUTTERFLY}"}, "'\N{BUTTERFLY}' is on no card"),
        ({"garden__row1__0": "yellow lily?"}, r"'\?' is on no card"),
        ({"garden__row1__0": "plain yellow lily ladybug"}, "'plain' does not fit"),
        ({"garden__row1__0": "F13 pink lily"}, "is not a garden card"),
        ({"garden__desires__1": "2 per ladybug"}, r"'2' does not fit the ladybug desire \(3 each\)"),
        ({"garden__desires__0": "same bug 2/3/7/10"}, "'2/3/7/10' does not fit"),
        ({"p1__cards__0": "orange poppy*"}, r"'\*' is on no card"),
        ({"p1__cards__2": "daisy flower"}, "'flower' does not fit"),
        ({"p1__cards__2": "2 daisies"}, "'2 daisies' is not"),
        ({"p1__cards__3": "2 sculpture"}, "'2 sculpture' is not"),
        ({"p1__cards__2": "2 per daisy (6)"}, "scores 2 points, and not 6"),
        ({"p1__cards__7": "daisy white bee (3 of 3)"}, "has 2 of 3, and not 3"),
        ({"garden__row1__3": "♟ p2"}, "does not fit p2's row"),
    ],
)
def test_no_word_number_or_mark_is_passed_over(changes, cause):
    with pytest.raises(PositionError, match=cause):
        typed(**changes)


def test_the_terminal_board_can_be_copied():
    copied = typed(
        garden={
            "row1": ["yellow lily", "face down", "purple lily", "·", "Taken"],
            "row2": ["orange daisy ●", "white tulip bee", "♟ p1", "♟ p2", "·"],
            "desires": ["same bug", "3 per ladybug", "beetle +3", "different types", "3 per bee"],
        },
        p1__cards__2="2 per daisy (2)",
        p1__cards__7="daisy white bee (2 of 3)",
        p2__row=None,
    )
    assert copied.fen() == typed().fen()


@pytest.mark.parametrize("options", ["", "five-bugs=7"])
def test_every_card_is_found_by_every_way_in_which_it_is_printed(options):
    ruleset = load(f"floriferous:{options}").ruleset
    catalogue, index = ruleset.catalogue()["cards"], ruleset._card_index
    for deck in ruleset.variant.cards.decks:
        for card in deck:
            text = catalogue[card.id]["text"]
            face = f"arrange: {card.face}" if card.kind == "arrangement" else card.face
            forms = [card.id, face.upper(), text, f"the {text} ({card.id})", f"{card.id} {text}"]
            forms += [f"r{card.row} {'●' * card.stones or 'card'}"] * (card.kind == "crow")
            for form in forms:
                assert card in index.find(form, deck), form
                assert not index.find(f"{form} 87", deck) + index.find(f"{form} \N{BUTTERFLY}", deck), form


@pytest.mark.parametrize("spec", ["floriferous:players=1", "floriferous:players=4"])
def test_a_cell_goes_by_the_words_of_the_pick_that_takes_it(spec):
    for state in random_game(spec, 5):
        position = state.to_dict()
        if position["phase"] == "pick":
            rows = [row for row in position["garden"].values() if row]
            for move in state.legal_moves():
                words = re.sub(r"^take | \(row \d\)$", "", state.describe(move))
                if "sculpture" not in words:  # all five look alike
                    rows[int(move[1]) - 1][position["column"] - 1] = words
            assert load(spec).from_dict(position).key == state.key


def test_the_crow_cannot_have_acted_before_its_turn():
    position = dealt("floriferous:players=1").to_dict()
    for change in ({"drawn": ["C1"]}, {"tea": False}):
        with pytest.raises(PositionError, match="the crow has had 0 turns"):
            load("floriferous:players=1").from_dict(position | {"crow": position["crow"] | change})


def mutate(table, rng):
    parts = [table, *(part for part in table.values() if isinstance(part, dict))]
    part = rng.choice(parts)
    key = rng.choice(list(part))
    names = ["-", "?", ".", "crow1", "crow2", "?*", "C7", "sculpture", f"F{rng.randint(1, 50):02}"]
    name = rng.choice([*names, f"D{rng.randint(1, 21):02}", f"B{rng.randint(1, 9)}"])
    value = part[key]
    if isinstance(value, bool):
        part[key] = rng.choice([not value, None]) if key == "moved" else not value
    elif isinstance(value, int):
        part[key] = value + rng.choice([-2, -1, 1, 2, 30, 256])
    elif isinstance(value, str):
        part[key] = rng.choice(["set-up", "deal", "pick", "reveal", "tea", "crow", "penalty", "over"])
    elif isinstance(value, list):
        place = rng.randrange(len(value) + 1)
        value[place : place + rng.choice([0, 1, 1, 1])] = rng.choice([[], [name], [name], [name]])


@pytest.mark.parametrize("spec", [spec for spec in SPECS if spec.startswith("floriferous")])
def test_whatever_is_accepted_can_be_played_to_the_end(spec):
    rng, accepted = random.Random(spec), 0
    states = [state.copy() for seed in range(2) for state in random_game(spec, seed)]
    for _ in range(150):
        table = rng.choice(states).to_dict()
        for _ in range(rng.randint(1, 3)):
            mutate(table, rng)
        try:
            state = load(spec).from_dict(table)
        except PositionError as error:
            assert_plain_words(error)
            continue
        accepted += 1
        assert from_fen(state.fen()).key == state.key
        state.ruleset.core.mean_playout(state._data, 5, 1)
        state.view(0).observation()
        while not state.is_over:
            assert state._audit() == 0, table
            state.play(rng.choice(state._table_moves()))
        assert from_fen(state.fen()).scores == state.scores, table
    assert 15 < accepted < 135
