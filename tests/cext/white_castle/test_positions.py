"""Positions that people type."""

import random
import re
import tomllib

import pytest

from kibitz.bots import make_bot
from kibitz.cext.errors import PositionError
from kibitz.cext.white_castle.cards.vocabulary import ROOMS
from kibitz.engine import from_fen, load
from tests.cext.causes import assert_plain_words
from tests.cext.white_castle.tables import fields, merged, options, resolving, side, table
from tests.support import ROOT, play, played, random_game, random_move

pytestmark = pytest.mark.checked
PAGE = ROOT / "docs" / "rules" / "white-castle.md"
SET_UP = (
    "*S2 *S15 *S7 *D3 *D4 *M1 *white-black-white *coral-coral-black *black-white-coral *coral-black "
    "*white-coral *well-food1 *well-coin1 *G3 *G8 *G4 *G10 *G5 *G7 *Y6-blue *Y2-gold *Y3-blue *Y8-gold *245"
)


def test_the_position_on_the_rules_page_gets_a_move():
    typed = tomllib.loads(
        re.search(r"```toml\n(game = .*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]
    )
    state = load(typed.pop("game")).from_dict(typed)
    position = state.to_dict()
    assert (state.actor, position["s-left"]["card"], position["p2"]["card"]) == (0, "S2", "A2")
    assert (position["steward-deck"], position["diplomat-deck"]) == (4, 6)
    assert make_bot("greedy").choose(state.view(0)) in options(state)


def test_pieces_go_by_what_is_printed_in_any_case():
    typed = {
        "s-left": {"card": "Courtier, TIME1, iron2", "tiles": ["White", "BLACK", "white"]},
        "s-middle": {"card": "time pearl"},
        "daimyo": "lantern iron2",
        "coral": {"plant": "courtier", "stone": "g8"},
        "yards": ["Y6", "y2-gold", "GARDENER", "vp"],
        "p1": {"card": "courtier", "lantern": ["r5"]},
    }
    assert table(**typed).key == table().key


def test_forgotten_cards_are_unseen_but_not_in_the_deck():
    # WC-54
    player = {
        "card": "S12",
        "courtiers": [1, 2, 1, 0],
        "pearl": 2,
        "lantern": ["iron1", "time1", "coin1", "S4"],
    }
    state = resolving("climb", p1=player)
    assert state.to_dict()["steward-deck"] == 9 - 3 - 3
    assert options(play(state, "climb:s-left box:s-left-3")) == {"*S5", "*S9", "*S10", "*S13"}
    assert side(state)["lantern"] == ["iron1", "coin3", "time1"]


def test_all_causes_are_given_at_once():
    with pytest.raises(PositionError) as refusal:
        table(
            s_middle={"card": "S2"}, p1={"food": 8, "warriors": [3, 3, 0]}, black={"dice": [6, 7]}, daimyo=""
        )
    assert {".".join(cause.place): cause for cause in refusal.value.causes} == {
        "s-middle.card": "the steward S2 (courtier for 1 seal / 1 step / 2 iron) is there 2 times, "
        "but the game has 1",
        "black.dice.1": "a die on the black bridge cannot be 7; valid here: 1 to 6",
        "daimyo": "the daimyo card is missing",
        "p1.warriors": "p1 has 6 warriors, but a player has 5",
        "p1.food": "p1's food cannot be 8; valid here: 0 to 7",
    }


def test_dice_may_come_in_any_order():
    assert table(black={"dice": [6, 1, 4]}).key == table().key
    assert table(black={"dice": [6, 1]}).to_dict()["black"]["dice"] == [1, 6]
    set_up = played("white-castle", SET_UP).to_dict()
    typed = merged(set_up, {"coral": {"dice": [5, 2, 4]}})
    assert load("white-castle").from_dict(typed).to_dict() == set_up


def test_the_places_of_a_full_daimyo_card_go_without_saying():
    assert table(p1={"courtiers": [0, 0, 0, 3]}).to_dict()["daimyo-taken"] == ["left", "middle", "right"]


BEGUN = {"coral": {"dice": [2, 4]}}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"s_left": {"card": "S1"}}, "S1 .* is left out with 1 or 2 players"),
        ({"s_left": {"card": "courtier"}}, "fits 3, such as S2"),
        ({"s_left": {"card": "D2"}}, "left steward room cannot be 'D2': there is no such steward"),
        ({"d_left": {"tiles": ["black", "black"]}}, "at least two colours"),
        ({"s_left": {"tiles": ["coral", "coral", "black"]}}, "7 die tiles are coral"),
        ({"black": {"plant": "G3"}}, "G3 .* is there 2 times"),
        ({"coral": {"dice": [4]}}, "lies on one of its ends"),
        ({"coral": {"dice": [1, 2, 3, 4]}}, "has 4 dice, but the game has 3"),
        ({"coral": {"dice": []}, "black": {"dice": []}}, "must be 'gardens'"),
        ({"o_left": [5]}, "holds 1 die, but the bridges lack 0"),
        (BEGUN | {"o_left": [5, 6]}, "left outside space has 2 dice, but holds 1"),
        (BEGUN | {"p2": {"dice": ["coral"]}}, "p2's domain holds 1 die, but p2 has taken 0"),
        ({"mover": "p2"}, "it is the turn of p1"),
        ({"order": ["p1", "p1"]}, "turn order: p1 is there twice"),
        ({"track_order": ["p1", "p2"], "p2": {"track": 3}}, "must start with the furthest"),
        ({"p3": {"card": "A3"}}, "has no third player"),
        ({"p1": {"courtiers": [0, 0, 0, 1]}}, "1 of the daimyo card's places"),
        ({"p1": {"lantern": ["iron1", "vp2"]}}, "p1's lantern gives 3"),
        ({"p1": {"lantern": ["R5", "R6"]}}, "only one start resource card"),
        ({"p1": {"lantern": ["R5"]}, "p2": {"lantern": ["R5"]}}, "R5 .* is there 2 times"),
        ({"p1": {"lantern": ["a decree for 1 iron"]}}, "no decree gives that"),
        ({"stage": "draft", "p1": {"card": "", "lantern": [], "coins": 3}}, "nothing before taking a pair"),
        ({"stage": "draft", "p2": {"warriors": [1, 0, 0]}}, "none is placed before the start draft"),
        ({"gone": ["S" * 501]}, "at most 500 characters"),
        ({"steward_deck": 7}, "valid here: 0 to 6"),
        ({"gone": ["S2"]}, "S2 .* is there 2 times"),
        ({"stage": "gardens"}, "order is missing"),
        ({"stage": "over"}, "over only after round 3"),
        ({"stage": "setup"}, "in the set-up, p1 has nothing yet"),
        (BEGUN | {"pending": ["vp1"] * 8}, "8 effects are still to be resolved"),
        (BEGUN | {"pending": ["rival:gate"]}, "cannot be part of this turn"),
        (
            BEGUN | {"pending": ["light", "refill:s-left"], "s_left": {"card": ""}},
            "only gains can come before",
        ),
    ],
)
def test_an_impossible_position_is_refused(changes, cause):
    with pytest.raises(PositionError, match=cause) as refusal:
        load("white-castle").from_dict(fields(**changes))
    assert_plain_words(refusal.value)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"round": 0}, "it is round 1"),
        ({"mover": "nobody"}, "nobody's turn"),
        ({"track_order": ["p2", "p1"]}, "markers lie in turn order"),
        ({"daimyo_taken": ["left"]}, "no courtier stands"),
        ({"steward_deck": 99}, "the steward deck holds every"),
        ({"solo_deck": ["X1"]}, "not yet shuffled"),
        ({"solo_turned": 3}, "turned over no card"),
        ({"rows_used": ["coral"]}, "no domain row"),
        ({"rival": {}}, "only a solo game has a rival"),
        ({"coral": {"dice": [245]}}, "all 3 coral dice"),
        ({"well": ["food1", "coin1", "iron1"]}, "rewards of 2 tiles"),
        ({"daimyo": ""}, "got further than the daimyo card"),
        (
            {"s_right": {"tiles": ["white", "white", "black"]}, "d_left": {"tiles": ["white"] * 2}},
            "two colours",
        ),
    ],
)
def test_a_position_of_the_set_up_has_no_field_that_is_passed_over(changes, cause):
    with pytest.raises(PositionError, match=cause):
        load("white-castle").from_dict(merged(played("white-castle", SET_UP).to_dict(), changes))


def test_five_rooms_that_name_one_action_are_refused():
    # WC-3
    rooms = dict(zip(ROOMS, ["S1", "S2", "S3", "D1", "D2"], strict=True))
    with pytest.raises(PositionError, match="dealt again"):
        load("white-castle:players=3").from_dict(
            {"stage": "setup"} | {k: {"card": v} for k, v in rooms.items()}
        )


def leaves(position, path=()):
    for key, value in position.items():
        yield from leaves(value, (*path, key)) if isinstance(value, dict) else [((*path, key), value)]


@pytest.mark.parametrize("players", [1, 2, 4])
def test_a_patchwork_of_positions_is_refused_or_can_be_played_out(players):
    spec, rng, accepted = f"white-castle:players={players}", random.Random(players), 0
    positions = [state.to_dict() for seed in range(3) for state in random_game(spec, seed)]
    for _ in range(400):
        position, parts = rng.choice(positions), list(leaves(rng.choice(positions)))
        turn = [part for part in parts if part[0][0] in ("pending", "stage", "mover", "solo-deck")]
        for path, value in [*rng.sample(parts, 2), *rng.sample(turn, rng.randrange(2))]:
            if isinstance(value, int) and rng.randrange(4) == 0:
                value = rng.choice([-1, 7, 256, 2**70])
            position = merged(position, {path[0]: value if len(path) == 1 else {path[1]: value}})
        try:
            state = load(spec).from_dict(position)
        except PositionError as error:
            assert_plain_words(error)
            continue
        accepted += 1
        assert from_fen(state.fen()).key == state.key
        state.view(0).observation()
        while not state.is_over:
            assert state._audit() == 0
            state.play(state._dealt(1) if state.is_chance else random_move(state, rng))
    assert 40 < accepted < 360
