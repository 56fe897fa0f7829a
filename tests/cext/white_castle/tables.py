"""Positions for the tests: one fixed table, changed where a test says so."""

from kibitz.engine import load


def merged(base, changes):
    result = dict(base)
    for key, value in changes.items():
        key = key.replace("_", "-")
        result[key] = merged(base.get(key) or {}, value) if isinstance(value, dict) else value
    return result


def fields(players=2, **changes):
    middle = [4] * max(1, players - 1)
    base = {
        "daimyo": "M1",
        "well": ["food1", "coin1"],
        "yards": ["tile:black", "time2", "gardener", "vp2"],
        "coral": {"dice": [2, *middle, 5], "plant": "G3", "stone": "G8"},
        "black": {"dice": [1, *middle, 6], "plant": "G4", "stone": "G10"},
        "white": {"dice": [3, *middle, 5], "plant": "G5", "stone": "G7"},
        "s-left": {"card": "S2", "tiles": ["white", "black", "white"]},
        "s-middle": {"card": "S15", "tiles": ["coral", "coral", "black"]},
        "s-right": {"card": "S7", "tiles": ["black", "white", "coral"]},
        "d-left": {"card": "D3", "tiles": ["coral", "black"]},
        "d-right": {"card": "D4", "tiles": ["white", "coral"]},
    }
    for seat, card in enumerate(["A1", "A2", "A3", "A3"][:players], 1):
        base[f"p{seat}"] = {"card": card, "lantern": ["iron1"]}
    if players == 1:
        base |= {"rival": {}, "solo-deck": ["X4"]}
    if changes.get("round", 1) > 1:
        base["order"] = [name for name in ("p1", "p2", "p3", "p4", "rival") if name in base]
    return merged(base, changes)


def table(players=2, options="", **changes):
    """The first turn of a round, unless the changes take dice off the bridges."""
    return load(f"white-castle:players={players},{options}").from_dict(fields(players, **changes))


def resolving(*pending, **changes):
    """The middle of p1's first turn, with these effects pending."""
    return table(**merged({"coral": {"dice": [2, 4]}, "pending": list(pending)}, changes))


def last_turn(**changes):
    """p2 has the round's last turn, with coral 2 and 5, black 6 and white 5 left."""
    dice = {"coral": {"dice": [2, 5]}, "black": {"dice": [0, 6]}, "white": {"dice": [0, 5]}}
    return table(**merged(dice, changes))


def side(state, name="p1"):
    return state.to_dict()[name]


def holds(state, name="p1"):
    """The holdings that are not zero."""
    found = side(state, name)
    return {
        key: found[key]
        for key in ("food", "iron", "pearl", "coins", "seals", "points", "track")
        if found[key]
    }


def options(state):
    return set(state.legal_moves())
