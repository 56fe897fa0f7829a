"""Positions as people type them."""

import copy
import random
import re
import tomllib

import pytest

from kibitz.cext.errors import PositionError
from kibitz.engine import from_fen, load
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


def test_every_card_is_found_by_its_face_and_by_its_text():
    ruleset = load("floriferous").ruleset
    for deck in ruleset.variant.cards.decks:
        for card in deck:
            face = f"arrangement {card.face}" if card.kind == "arrangement" else card.face
            assert card in ruleset._card_index.find(face.upper(), deck)
            assert card in ruleset._card_index.find(card.text, deck)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"garden__row1__0": "F09"}, r"purple daisy \(F09\) is twice there: row 1, column 1 and p1.cards"),
        ({"garden__row1__0": "yelow lily"}, "'yelow lily' is not a garden card; nearest valid: yellow lily"),
        ({"garden__row1__0": "D02"}, "'D02' is not a garden card"),
        ({"garden__row1__0": "-"}, "column 1 lacks 1 card after 0 picks"),
        ({"garden__row1__0": "crow1"}, "only the crow"),
        ({"garden__row1__4": "-*"}, "a stone lies on a card"),
        ({"garden__row2": ["F05"]}, "row2 has 1 cells and needs 5"),
        ({"p2__cards": ["F22"]}, "p2 has 1 card after 7 turns"),
        ({"p2__stones": 9}, "p2.stones cannot be 9"),
        ({"p2__row": 4}, "p2.row cannot be 4"),
        ({"p2__claims": {"B1": 1}}, "p2 claims the bounty of tulip, tulip, daisy .* without the flowers"),
        ({"p1__claims": {"B5": 2}}, "a day that is over"),
        ({"p1__claims": {"B2": 1}}, "not a bounty of this game"),
        ({"p3": {}}, "there is no p3"),
        ({"crow": {}}, "only the solo game"),
        ({"phase": "over"}, "the phase is over only when"),
        ({"bounties": ["B1", "B5"]}, "number of bounties"),
        ({"discards": ["D02", "D03", "D04", "D05", "D06", "D07", "D10", "D13"]}, "need 5 more desires"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(changes, cause):
    with pytest.raises(PositionError, match=cause):
        typed(**changes)


def test_all_causes_come_at_once():
    with pytest.raises(PositionError) as refusal:
        typed(garden__row1__0="weed", p2__stones=-1, p2__cards=["F22"])
    assert len(refusal.value.causes) == 3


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
        except PositionError:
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
