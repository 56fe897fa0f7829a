"""The solo rival."""

import io

import pytest
from rich.console import Console

from kibitz.engine import load
from tests.cext.white_castle.tables import holds, last_turn, options, resolving, side, table
from tests.support import play

pytestmark = pytest.mark.checked


def rival_to_move(deck, **changes):
    return table(1, order=["rival", "p1"], solo_deck=deck, **changes)


def performing(action, **changes):
    """The rival is about to perform one action, in round 2."""
    return resolving(f"rival:{action}", players=1, round=2, order=["rival", "p1"], **changes)


@pytest.mark.parametrize(
    ("level", "start", "first"),
    [
        ("easy", {}, "p1"),
        ("medium", {"points": 3, "track": 1}, "rival"),
        ("hard", {"points": 8, "track": 3}, "rival"),
    ],
)
def test_the_level_sets_the_start(level, start, first):
    # WC-45
    state = load(f"white-castle:players=1,rival={level}").start()
    assert (holds(state, "rival"), state.to_dict()["order"][0]) == (start, first)


def test_the_rival_pays_nothing_and_gains_no_effects():
    # WC-46, WC-48: a left coral 2 goes on a room with no coral tile, and the marker passes a tree.
    state = play(rival_to_move(["X6"], rival={"track": 5}), "*X1 *rival *rival")
    assert (holds(state, "rival"), side(state, "rival")["warriors"]) == ({"track": 6}, [1, 0, 0])
    assert state.to_dict()["s-left"]["dice"] == [2]
    assert not any(move.endswith("s-left") for move in options(state))


def test_the_rival_takes_a_middle_die():
    # WC-47, WC-48
    state = play(rival_to_move(["X9"], white={"dice": [1, 5, 6]}), "*X8")
    assert (state.to_dict()["white"]["dice"], holds(state, "rival")) == ([1, 6], {"coins": 2})


def test_turned_cards_go_under_the_deck_in_known_order():
    # WC-49, WC-55, OP-11
    state = play(rival_to_move(["X1"], coral={"dice": [2, 5]}, black={"dice": [1, 6]}), "*X2 *X5")
    assert options(state) == {f"*X{number}" for number in (3, 4, 6, 7, 8, 9)}
    position = play(state, "*X7").to_dict()
    assert position["solo-deck"] == ["X7", *["?"] * 5, "X1", "X2", "X5"]
    assert position["pending"] == ["rival:gate", "rival:up1", "rival:garden:stone", "rival:time2"]
    assert options(rival_to_move(["X1", "X5"])) == {"*X5"}


@pytest.mark.parametrize(
    ("card", "die", "space", "actions"),
    [
        ("X1", ("coral", [4, 5]), "s-left", "yard3 up1"),
        ("X2", ("coral", [2, 5]), "d-left", "gate up1"),
        ("X3", ("coral", [2, 4]), "o-left", "garden:plant coin3"),
        ("X4", ("black", [4, 6]), "o-right", "gate coin4"),
        ("X5", ("black", [1, 6]), "d-right", "garden:stone time2"),
        ("X6", ("black", [1, 4]), "s-right", "yard5 time1"),
        ("X7", ("white", [4, 5]), "", "gate up2"),
        ("X8", ("white", [3, 5]), "s-middle", "garden:any vp3"),
        ("X9", ("white", [3, 4]), "d-left", "coin4 time2"),
    ],
)
def test_each_solo_card_names_a_die_a_space_and_two_actions(card, die, space, actions):
    other = "X2" if card == "X1" else "X1"
    position = play(rival_to_move([other]), f"*{card}").to_dict()
    assert position[die[0]]["dice"] == die[1]
    rooms = [
        room for room in ("s-left", "s-middle", "s-right", "d-left", "d-right") if position[room]["dice"]
    ]
    assert "".join(rooms + [name for name in ("o-left", "o-right") if position[name]]) == space
    pending = play(rival_to_move([card]), f"*{other}").to_dict()["pending"]
    assert pending == [f"rival:{action}" for action in actions.split()]


@pytest.mark.parametrize(
    ("action", "field", "value"),
    [
        ("coin3", "coins", 3),
        ("vp3", "points", 3),
        ("time2", "track", 2),
        ("gate", "courtiers", [1, 0, 0, 0]),
        ("yard1", "warriors", [0, 0, 1]),
        ("yard3", "warriors", [0, 1, 0]),
        ("garden:plant", "gardeners", ["white-plant"]),
        ("garden:stone", "gardeners", ["white-stone"]),
        ("garden:any", "gardeners", ["white-stone"]),
    ],
)
def test_the_rival_performs_its_actions(action, field, value):
    # WC-49
    assert side(play(performing(action), "*rival"), "rival")[field] == value


def test_the_human_breaks_a_tie_of_gardens():
    # WC-49
    state = play(performing("garden:plant", rival={"gardeners": ["G5"]}), "*rival")
    assert (state.actor, options(state)) == (0, {"coral-plant", "black-plant"})
    assert side(play(state, "black-plant"), "rival")["gardeners"] == ["black-plant", "white-plant"]
    assert side(state)["gardeners"] == []


def test_the_rivals_lowest_courtier_climbs_and_a_card_is_discarded():
    # WC-49, OP-11
    state = play(performing("up2", rival={"courtiers": [1, 1, 0, 0]}), "*rival")
    assert (side(state, "rival")["courtiers"], options(state)) == (
        [0, 1, 1, 0],
        {"discard:d-left", "discard:d-right"},
    )
    position = play(state, "discard:d-left *D7").to_dict()
    assert (position["d-left"]["card"], position["gone"], position["diplomat-deck"]) == ("D7", ["D3"], 6)
    state = play(performing("up1", rival={"courtiers": [1, 0, 0, 0]}, steward_deck=0), "*rival")
    assert "left-coral:well" in options(state)
    state = play(performing("up1", rival={"courtiers": [0, 0, 1, 1]}, daimyo_taken=["middle"]), "*rival")
    assert state.to_dict()["daimyo-taken"] == ["left", "middle"]


@pytest.mark.parametrize(
    ("action", "rival"),
    [
        ("gate", {"courtiers": [5, 0, 0, 0]}),
        ("up1", {}),
        ("up2", {"courtiers": [0, 0, 1, 0]}),
        ("yard5", {"warriors": [1, 2, 2]}),
        ("garden:stone", {"gardeners": ["G7", "G8", "G10"]}),
        ("garden:any", {"gardeners": ["G3", "G4", "G7", "G8", "G10"]}),
        ("time1", {"track": 20}),
    ],
)
def test_an_impossible_action_scores_the_round_number(action, rival):
    # WC-50, OP-11
    state = performing(action, rival=rival)
    before = side(state, "rival")
    assert "2 points, as it cannot" in state.describe("*rival")
    assert side(play(state, "*rival"), "rival") == before | {"points": 2}


def test_the_rival_scores_coins_and_active_gardens_and_the_deck_is_shuffled():
    # WC-51
    rival = {"coins": 7, "track": 1, "gardeners": ["G3", "G8", "G7"]}
    state = last_turn(players=1, round=2, order=["rival", "p1"], rival=rival)
    play(state, "right-white:well *rival *123 *123 *123")
    assert holds(state, "rival") == {"coins": 1, "points": 2 * 2 + 2 * 2, "track": 1}
    assert len(options(state)) == 9


def test_the_rivals_coins_score_nothing():
    # WC-52
    state = table(1, rival={"coins": 20, "courtiers": [0, 1, 0, 0], "warriors": [1, 0, 0]})
    assert sum(state.score_sheet()[1].values()) == 3 + 2


def test_the_deck_is_called_a_stand_in_wherever_it_shows():
    # OP-10
    state, console = rival_to_move(["X1"]), Console(file=io.StringIO(), width=80)
    ruleset = state.ruleset
    console.print(ruleset.render(state._data, ["Ann"]))
    texts = [ruleset.stand_in, ruleset.prompt(state._data), state.describe("*X2"), console.file.getvalue()]
    assert all("stand-in" in text for text in texts)
    assert not load("white-castle").stand_in


@pytest.mark.parametrize("card", [f"X{number}" for number in range(1, 10)])
def test_the_picture_gives_the_rivals_next_actions_in_words(card):
    state, console = rival_to_move([card]), Console(file=io.StringIO(), width=80)
    console.print(state.ruleset.render(state._data, ["Ann"]))
    actions = console.file.getvalue().split(f"shows {card}, whose actions are\n")[1].splitlines()[0].strip()
    assert [action.split()[0] in ("send", "climb", "gain") for action in actions.split(", then ")] == [
        True
    ] * 2
    assert card != "X1" or actions == "send a warrior to the 3-iron yard, then climb 1 level"
