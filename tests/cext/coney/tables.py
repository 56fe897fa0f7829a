"""Positions and decks for the tests."""

import csv
import random

from kibitz.engine import load

HEADER = ["Id", "Colour", "Sex", "VP", "Cost", "Rules", "Trade", "When", "Ability", "Logo"]
COLOURS = ["white", "black", "brown", "grey", "orange", "other", "red"]
TERMS = [
    *COLOURS,
    "same",
    "same",
    "male",
    "female",
    "wild",
    "any",
    "vp1",
    "vp2",
    "vp3",
    "now",
    "growth",
    "end",
]
TERMS += ["logo", "lone", "norah", "barn"]
SCOPES = ["adj", "diag", "around", "row", "col", "line", "farm"]
TWO_ABILITIES = [
    "Both|white|f|1|-|-|H|growth|gain(H) and each(C,adj,same)|lone",
    "Pick|white|f|1|-|-|H|growth|gain(PP) or gain(D)|-",
    "Swaps|black|f|1|-|-|H|growth|swap(H,CC) or swap(C,PPP)|-",
    "Once|black|f|1|-|-|H|now|gain(HH) OR gain(A)|-",
    "Later|red|m|2|-|-|H|now + end|gain(C) + per(2,adj,same)|-",
    "Better|red|f|0|-|-|H|end|per(1,farm,any) or per(4,adj,male)|-",
    "Clan|red|f|1|-|only(same)|H|growth, end|gain(P) store(3,1,P,2)|barn",
    "Joker|wild|-|0|-|-|H|-|-|-",
]


def player(farm="", hand="", stock=(0, 0, 0), reserve="", **more):
    """A seat as the rules' examples write it."""
    rows = {f"row{number}": row.split() for number, row in enumerate(farm.split("/"), 1)}
    resources = dict(zip(("hay", "carrots", "pellets"), stock, strict=True))
    return rows | resources | {"hand": hand.split(), "reserve": reserve.split()} | more


def table(*seat, spec="coney", market="R63 R65 R66", top=None, **fields):
    """p1 is to move, and p2 has nothing."""
    position = {"market": market.split(), "p1": player(*seat, **fields), "p2": player()}
    return load(spec).from_dict(position | (top or {}))


def seat(state, name="p1"):
    return state.to_dict()[name]


def stock(state, name="p1"):
    return tuple(seat(state, name)[kind] for kind in ("hay", "carrots", "pellets"))


def farm(state, name="p1"):
    return " / ".join(" ".join(row) for number in "123" if (row := seat(state, name)[f"row{number}"]))


def step(state):
    return (state.to_dict()["turn"] or {"step": "action"})["step"]


def cells(state, card):
    """Where p1 may put a card, or "hutch"."""
    ruleset = state.ruleset
    spots = ruleset.core.spots(state._data, 0, 78 if card == "hutch" else ruleset.deck.find(card))
    return {divmod(spot, 5) for spot in range(25) if spots >> spot & 1}


def deck_spec(path, rows, options="", size=24):
    """A game whose deck is these rows, filled up with plain cards X1, X2 and so on."""
    plain = [[f"X{n}", "white", "f", 1, "H", "-", "H", "-", "-", "-"] for n in range(1, size - len(rows) + 1)]
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([HEADER, *(row.split("|") for row in rows), *plain])
    return f"coney:{options}cards={path}"


def random_rows(seed, size):
    """Cards that use all of the vocabulary."""
    rng = random.Random(seed)
    pick, between = rng.choice, rng.randint

    def letters(valid, least, most):
        return "".join(rng.choices(valid, k=between(least, pick([most, 2, 2])))) or "-"

    def some(extra=("hutch",) * 3):
        parts = (rng.choices([*TERMS, *extra], k=pick([1, 1, 2])) for _ in range(between(1, 3)))
        return "/".join(map("&".join, parts))

    def rule():
        name = pick(
            ["no(", f"max({between(0, 4)},", f"max({between(1, 2)},", "only(", f"min({between(1, 2)},"]
        )
        return f"{name}{some(())})"

    def effect():
        goods = letters("HCPADM", 1, 6)
        return pick(
            [
                f"gain({goods})",
                f"each({goods},{pick(SCOPES)},{some()})",
                f"swap({letters('HCPA', 1, 3)},{goods})",
            ]
        )

    def coupon():
        v, n, k, scope, kind = between(1, 4), between(0, 3), between(1, 2), pick(SCOPES), pick("HCPA")
        counting = [
            f"per({v},{scope},{some()})",
            f"if({v},{n + 1},{scope},{some()})",
            f"colours({v},{scope})",
        ]
        counting += [f"none({v},{scope},{some()})", f"at({v},{pick(['centre', 'edge', 'corner'])})"]
        sets = [f"sets({v},{scope},{','.join(some(['any'] * 9) for _ in range(between(2, 3)))})"]
        return pick(
            [*counting, *sets, f"store({v},{k},{kind},{n})", f"storeset({v},{n})", f"stock({v},{k},{kind})"]
        )

    def card(number):
        colour = COLOURS[number] if number < len(COLOURS) else pick([*COLOURS, "wild"])
        when = pick(["now", "growth", "growth", "end", "end", "end", "-"])
        looks = f"{colour}|-|0" if colour == "wild" else f"{colour}|{pick('mf')}|{between(0, 4)}"
        rules = " ".join(rule() for _ in range(pick([0, 0, 1, 1, 2, 4]))) or "-"
        later, joint = pick([when, when, "now", "growth", "end"]), pick(["and", "or"])
        ability, second = ({"-": str, "end": coupon}.get(time, effect)() for time in (when, later))
        if when != "-" and rng.random() < 0.5 and not ability[:4] == second[:4] == "stor":
            joint = "and" if later != when else "or" if ability[:4] == second[:4] == "swap" else joint
            ability = f"{ability} {joint} {second}"
        else:
            later = when
        logo = pick(["lone", "lone", "lone", "norah", "barn", "-"]) if when == "growth" else "-"
        cost, trade = letters("HCPA", 0, 6), letters("HCPADM", 0, 6)
        times = when if later == when else f"{when} and {later}"
        row = f"K{number}|{looks}|{cost}|{rules}|{trade}|{times}|{ability}|{logo}"
        return row.replace("same", "any") if colour == "wild" else row

    return [card(number) for number in range(size)]
