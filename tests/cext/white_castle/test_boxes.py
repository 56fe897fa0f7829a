"""Every box of every card and tile, resolved and compared with the component list."""

import re

import pytest

from tests.cext.white_castle.tables import holds, options, resolving, side
from tests.support import play

pytestmark = pytest.mark.checked
STEWARDS = """
    S1 [seal1>courtier] seal1+vp1 food1+lantern | S2 [seal1>courtier] time1 iron2
    S3 [seal1>courtier] lantern vp2 | S4 [seal1>warrior] coin1+well lantern
    S5 [seal1>warrior] food1+pearl1 iron1+lantern | S6 iron1+lantern [seal1>gardener] any2
    S7 time1 [seal1>gardener] food2 | S8 coin1+well [seal1>gardener] time1
    S9 coin1+well [seal1>courtier] food2 | S10 seal1+any1 [seal1>courtier] iron1+food1
    S11 any2 pearl1+lantern [seal1>warrior] | S12 pearl2 seal1+vp1 [seal1>gardener]
    S13 iron2 lantern [seal1>gardener] | S14 vp2 seal1+any1 [seal1>warrior] | S15 time1 pearl2 [seal1>warrior]
"""
DIPLOMATS = """
    D1 [courtier] any3 lower | D2 [courtier] time2 lower | D3 [courtier] vp2+well lower
    D4 [courtier] seal1+lantern lower | D5 [warrior] any3 lower | D6 [warrior] time2 lower
    D7 time2 [gardener] lower | D8 vp2+well [gardener] lower | D9 vp2+well [warrior] upper
    D10 coin2+lantern [warrior] upper | D11 time1+lantern [gardener] upper | D12 any3 [gardener] upper
"""
DAIMYOS = """
    M1 lantern iron2 seal2 | M2 lantern food2 vp2 | M3 well food2 time2 | M4 well vp2 seal2
    M5 light pearl2 vp2 | M6 light time2 seal2 | M7 lantern time2 coin3 | M8 light iron2 coin3
    M9 well pearl2 coin3 | M10 tile:coral tile:black tile:white
"""
GARDENS = """
    G1 5 9 coin4>tile:any | G2 4 7 coin3>gardener | G3 4 7 coin3>courtier | G4 4 7 coin3>warrior
    G5 3 5 coin4>domain | G6 1 1 any2 | G7 1 1 coin3 | G8 2 3 seal2 | G9 2 3 light | G10 3 5 well
    G11 3 5 coin4>principal | G12 2 3 lantern
"""
YARD_TILES = """
    Y1 courtier pearl3 | Y2 warrior time2 | Y3 gardener food3 | Y4 tile:coral well | Y5 tile:white seal2
    Y6 tile:black coin5 | Y7 tile:any light | Y8 domain vp2 | Y9 principal any2
"""
PLAYER = {"food": 2, "iron": 2, "pearl": 2, "coins": 9, "seals": 1, "lantern": ["vp1"]}
FIELDS = {"coin": "coins", "seal": "seals", "vp": "points", "time": "track", "any": "food"}
# For each action: a move that only it allows, and what that move costs and gives on the tests' table.
ACTIONS = {
    "courtier": ("audience", "coin-2"),
    "gardener": ("white-stone", "food-1 coin3"),
    "principal": ("white-stone", "food-1 coin3"),
    "warrior": ("yard1", "iron-1 vp2"),
    "domain": ("row:white", "pearl1"),
    "light": ("box:s-left-3", "iron2"),
    "tile:any": ("box:s-left-3", "iron2"),
    "tile:coral": ("box:s-right-3", "food2"),
    "tile:black": ("box:s-left-2", "time1"),
    "tile:white": ("box:s-left-3", "iron2"),
}


def listed(text):
    return [entry.split() for entry in re.split(r"[|\n]", text) if entry.strip()]


def check(state, effect, besides=""):
    """The state has just come to the effect. `besides` is what getting there cost and gave."""
    price, _, effect = effect.strip("[]").rpartition(">")
    if effect in ACTIONS:
        assert effect == "principal" or not (effect != "courtier" and "audience" in options(state))
        move, effect = ACTIONS[effect]
        state.play(move)
    elif "any" in effect:
        state.play("+".join(["food"] * int(effect[-1])))
    text = f"{besides} {price[:4]}-{price[4:]} {effect}".replace("lantern", "vp1").replace(
        "well", "seal1 food1 coin1"
    )
    expected = {key: amount for key, amount in PLAYER.items() if key != "lantern"}
    for kind, amount in re.findall(r"([a-z]+)(-?\d)", text):
        expected[FIELDS.get(kind, kind)] = expected.get(FIELDS.get(kind, kind), 0) + int(amount)
    assert holds(state) == {key: amount for key, amount in expected.items() if amount}


def with_three(*pending, **changes):
    return resolving(*pending, players=3, coral={"dice": [2, 4, 4]}, **changes)


@pytest.mark.parametrize("entry", listed(STEWARDS) + listed(DIPLOMATS), ids=lambda entry: entry[0])
def test_a_castle_card_in_a_room_and_on_a_domain(entry):
    card, *boxes = entry
    room, rows = "s-left", boxes
    if card[0] == "D":
        black = boxes.pop()
        room, rows = "d-left", [boxes[0], boxes[black == "lower"], boxes[1]]
    others = [name for name in ("S2", "S15", "S7", "S4", "D3", "D4", "D7") if name != card]
    names = [*others[:3], *[name for name in others if name[0] == "D"][:2]]
    rooms = {
        at: {"card": name}
        for at, name in zip(("s-left", "s-middle", "s-right", "d-left", "d-right"), names, strict=True)
    }
    for number, box in enumerate(boxes, 1):
        changes = rooms | {room: {"card": card}, "p1": PLAYER}
        check(play(with_three("tile:any", **changes), f"box:{room}-{number}"), box)
        assert (f"box:{room}-{number}" in with_three("light", **changes)._table_moves()) == ("[" not in box)
    for row, reward, box in zip(("coral", "black", "white"), ("food1", "iron1", "pearl1"), rows, strict=True):
        check(play(with_three("domain", p1=PLAYER | {"card": card}, **rooms), f"row:{row}"), box, reward)


@pytest.mark.parametrize(("card", "action"), [("A1", "courtier"), ("A2", "warrior"), ("A3", "gardener")])
def test_a_start_action_card_serves_every_row(card, action):
    for row, reward in [("coral", "food1"), ("black", "iron1"), ("white", "pearl1")]:
        check(play(resolving("domain", p1=PLAYER | {"card": card}), f"row:{row}"), action, reward)


@pytest.mark.parametrize("entry", listed(DAIMYOS), ids=lambda entry: entry[0])
def test_a_daimyo_card(entry):
    for place, effect in zip(("left", "middle", "right"), entry[1:], strict=True):
        state = resolving("climb", daimyo=entry[0], p1=PLAYER | {"courtiers": [0, 0, 1, 0]})
        check(play(state, f"climb:daimyo daimyo:{place}"), effect, "pearl-2 lantern")


@pytest.mark.parametrize("entry", listed(GARDENS), ids=lambda entry: entry[0])
def test_a_garden(entry):
    card, food, points, effect = entry
    kind = "plant" if ">" in effect else "stone"
    others = [
        name for name in (("G3", "G4", "G5") if kind == "plant" else ("G8", "G10", "G7")) if name != card
    ]
    gardens = {"coral": {kind: card}, "black": {kind: others[0]}, "white": {kind: others[-1]}}
    state = play(resolving("gardener", p1=PLAYER | {"food": 6}, **gardens), f"coral-{kind}")
    assert state.score_sheet()[0]["gardeners"] == int(points)
    check(state, effect, f"food4 food-{food}")


@pytest.mark.parametrize("entry", listed(YARD_TILES), ids=lambda entry: entry[0])
def test_a_yard_tile(entry):
    tile, blue, gold = entry
    spare = "Y2" if tile == "Y1" else "Y1"
    state = resolving("warrior", p1=PLAYER | {"iron": 5}, yards=[spare, spare, tile, "vp2"])
    check(play(state, "yard3"), blue, "pearl1" * (blue == "domain"))  # the warrior has uncovered a pearl
    state = resolving("warrior", p1=PLAYER, yards=[spare, spare, tile, tile])
    check(play(state, "yard1"), gold, "iron-1")
    assert side(state)["warriors"] == [0, 0, 1]


@pytest.mark.parametrize("reward", ["food1", "iron1", "pearl1", "any1", "coin1"])
def test_a_die_tile_at_the_well(reward):
    check(resolving("well", p1=PLAYER, well=[reward, "coin1"]), reward, "seal1 coin1")
