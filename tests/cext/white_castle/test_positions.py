"""Positions that people type."""

import random
import re
import tomllib

import pytest

from kibitz.bots import make_bot
from kibitz.cext.errors import PositionError
from kibitz.engine import from_fen, load
from tests.cext.white_castle.tables import fields, merged, options, resolving, side, table
from tests.support import ROOT, play, random_game, random_move

pytestmark = pytest.mark.checked
PAGE = ROOT / "docs" / "rules" / "white-castle.md"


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
            s_middle={"card": "S2"}, p1={"food": 8, "warriors": [3, 3, 0]}, black={"dice": [6, 1]}, daimyo=""
        )
    assert sorted(refusal.value.causes) == [
        "S2 appears 2 times, but the game has 1",
        "black.dice must ascend from the left",
        "daimyo is missing",
        "p1 has 6 warriors, but a player has 5",
        "p1.food is '8', but must be 0 to 7",
    ]


BEGUN = {"coral": {"dice": [2, 4]}}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"s_left": {"card": "S1"}}, "S1 is left out with 1 or 2 players"),
        ({"s_left": {"card": "courtier"}}, "fits 3 pieces"),
        ({"s_left": {"card": "D2"}}, "s-left.card cannot be 'D2'"),
        ({"d_left": {"tiles": ["black", "black"]}}, "at least two colours"),
        ({"s_left": {"tiles": ["coral", "coral", "black"]}}, "7 die tiles are coral"),
        ({"black": {"plant": "G3"}}, "G3 appears 2 times"),
        ({"coral": {"dice": [4]}}, "which end the last die is on"),
        ({"coral": {"dice": [1, 2, 3, 4]}}, "has 4 dice, but the game has 3"),
        ({"coral": {"dice": []}, "black": {"dice": []}}, 'write stage = "gardens"'),
        ({"o_left": [5]}, "1 dice lie on the board, but 0 have left"),
        (BEGUN | {"o_left": [5, 6]}, "o-left has 2 dice, but holds 1"),
        (BEGUN | {"p2": {"dice": ["coral"]}}, "p2 has 1 dice on its domain, but has taken 0"),
        ({"mover": "p2"}, "it is the turn of p1"),
        ({"order": ["p1", "p1"]}, "order names something twice"),
        ({"track_order": ["p1", "p2"], "p2": {"track": 3}}, "must start with the furthest"),
        ({"p3": {"card": "A3"}}, "there is no p3"),
        ({"p1": {"courtiers": [0, 0, 0, 1]}}, "daimyo-taken must name 1"),
        ({"p1": {"lantern": ["iron1", "vp2"]}}, "p1.lantern gives 3"),
        ({"steward_deck": 7}, "must be 0 to 6"),
        ({"gone": ["S2"]}, "S2 appears 2 times"),
        ({"stage": "gardens"}, "order is missing"),
        ({"stage": "over"}, "over only after round 3"),
        ({"stage": "setup"}, "p1 cannot change during the set-up"),
        (BEGUN | {"pending": ["vp1"] * 8}, "8 effects are pending"),
        (BEGUN | {"pending": ["rival:gate"]}, "cannot be part of this turn"),
        (
            BEGUN | {"pending": ["light", "refill:s-left"], "s_left": {"card": ""}},
            "only gains can come before",
        ),
    ],
)
def test_an_impossible_position_is_refused(changes, cause):
    with pytest.raises(PositionError, match=cause):
        load("white-castle").from_dict(fields(**changes))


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
        except PositionError:
            continue
        accepted += 1
        assert from_fen(state.fen()).key == state.key
        state.view(0).observation()
        while not state.is_over:
            assert state._audit() == 0
            state.play(state._dealt(1) if state.is_chance else random_move(state, rng))
    assert 40 < accepted < 360
