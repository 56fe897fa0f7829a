"""What people read."""

import io
import json

import pytest
from rich.console import Console

from kibitz.engine import KibitzError, load
from tests.cext.coney.tables import player, table
from tests.support import play


def test_a_move_says_what_it_costs_and_gives():
    state = table("R04 R01 R28", "R21", (0, 3, 1))
    assert state.describe("growth") == "use Growth to gain 1 hay, 1 carrot, 1 pellet and 1 deck card"
    assert (
        play(state, "trade").describe("R04")
        == "trade R04 (white male, 2 VP, HC) for 1 pellet and 1 deck card"
    )
    placing = "place R21 (black female, 3 VP, CCP) to gain 1 resource and 1 card of choice"
    assert play(state, "R01 done").describe("R21") == placing
    assert play(state, "R21").describe("r1c2") == "put R21 right of R04 and left of R28 (row 1, column 2)"
    assert play(state, "r1c2").describe("pay-ccp") == "pay 2 carrots and 1 pellet"


@pytest.mark.parametrize(
    ("moves", "refused", "reason"),
    [
        ("play", "R18", "placement rules leave no cell"),
        ("play", "R29", "cannot pay 2 hay and 1 carrot"),
        ("play", "R01", "not in the hand of p1"),
        ("play", "done", "Play needs a trade or a card"),
        ("play R15", "r1c0", "R02 has the rule for neighbours: no black"),
        ("play R15", "r1c1", "taken"),
        ("play R15", "r0c0", "share a side"),
        ("play R15 r1c3", "pay-p", "R15 costs 1 carrot"),
        ("play R15 r1c3", "pay-hh", "the stock is 0 hay, 1 carrot and 2 pellets"),
        ("trade", "R15", "not in the farm"),
        ("restock done", "R15", "not in the market"),
    ],
)
def test_a_refusal_gives_the_reason(moves, refused, reason):
    state = play(table("R02 R04", "R15 R18 R29", (0, 1, 2)), moves)
    with pytest.raises(KibitzError, match=reason):
        state.play(refused)


def test_the_picture_shows_a_seats_view_and_no_more():
    state = table("R11 #", "R15", stored={"R11": "CC"}, top={"p2": player("", "R33", reserve="R34")})
    console = Console(file=io.StringIO(), width=80)
    console.print(state.ruleset.render(state.view(0)._data, ["Ann", "Bob"]))
    picture = console.file.getvalue()
    assert all(
        word in picture for word in ("R11 white f 2VP +4", "CC", "hutch", "R15", "R34", "Ann to choose")
    )
    assert "R33" not in picture


def test_the_catalogue_has_all_that_is_printed():
    card = json.loads(json.dumps(load("coney").ruleset.catalogue()))["cards"]["R05"]
    assert card["text"] == (
        "white male, 2 VP, costs HCP; growth: gain 1 carrot per female beside it, Norah's; "
        "neighbours: no male, no grey; trades for 2 resources"
    )
    assert (card["ability"]["scope"], card["rules"][1]["filters"]) == ("adj", [[["grey"]]])
