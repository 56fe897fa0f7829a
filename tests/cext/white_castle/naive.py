"""A turn by the letter of the rules, with no pruning and no code in common with the core.

Each function maps one situation to the set of all that can follow. A refill takes the first unseen card.
"""

import re
import tomllib
from functools import cache
from itertools import permutations
from typing import NamedTuple

from kibitz.cext.white_castle.ruleset import WhiteCastle

DATA = tomllib.loads(WhiteCastle.cards_file.read_text())
CASTLE = DATA["stewards"] | DATA["diplomats"]
COLOURS = ("coral", "black", "white")
GOODS = ("food", "iron", "pearl")
ROOMS = ("s-left", "s-middle", "s-right", "d-left", "d-right")
GARDENS = [(colour, kind) for colour in COLOURS for kind in ("plant", "stone")]


class Mover(NamedTuple):
    food: int
    iron: int
    pearl: int
    coins: int
    seals: int
    points: int
    track: int
    card: str
    lantern: tuple
    courtiers: tuple
    warriors: tuple
    gardeners: frozenset
    rooms: tuple
    decks: tuple
    places: frozenset
    used: frozenset = frozenset()

    def add(self, **amounts):
        return self._replace(**{name: getattr(self, name) + amount for name, amount in amounts.items()})


def mover_of(position, name):
    side = position[name]
    lantern = [f"{gain[:-1]}1" for gain in side["lantern"] for _ in range(int(gain[-1]))]
    return Mover(
        *(side[key] for key in (*GOODS, "coins", "seals", "points", "track", "card")),
        tuple(sorted(lantern)),
        tuple(side["courtiers"]),
        tuple(side["warriors"]),
        frozenset(side["gardeners"]),
        tuple(position[room]["card"] for room in ROOMS),
        (position["steward-deck"], position["diplomat-deck"]),
        frozenset(position["daimyo-taken"]),
    )


def bumped(counts, index, amount=1):
    return tuple(count + amount * (i == index) for i, count in enumerate(counts))


def pay(me, name, amount):
    """The one way to pay, or none."""
    lacking = max(0, amount - getattr(me, name))
    seals = lacking * (2 if name in GOODS else 1)
    if seals > me.seals or (name == "seals" and lacking):
        return []
    return [me.add(seals=-seals).add(**{name: lacking - amount})]


def gain_good(me, good, amount=1):
    return me._replace(**{good: min(7, getattr(me, good) + amount)})


def gain_seals(me, amount):
    found = {me._replace(seals=min(5, me.seals + amount))}
    if me.seals + amount > 5:
        found |= gain_seals(me.add(seals=-1, coins=1), amount)
        for good in GOODS:
            found |= gain_seals(gain_good(me.add(seals=-2), good), amount)
    return found


def advance(me, steps):
    toll = {5: 1, 10: 2, 14: 3}.get(me.track, 0)
    if not steps or me.track == 20 or me.seals < toll:
        return {me}
    return advance(me.add(track=1, seals=-toll), steps - 1) | ({me} if toll else set())


class Rules:
    def __init__(self, position, players):
        self.position, self.players = position, players
        held = [position[f"p{seat + 1}"]["card"] for seat in range(players)]
        seen = {*position["gone"], *held, *(position[room]["card"] for room in ROOMS)}
        self.unseen = [
            [
                name
                for name, card in DATA[deck].items()
                if name not in seen and (players > 2 or "diamond" not in card)
            ]
            for deck in ("stewards", "diplomats")
        ]
        self.sizes = position["steward-deck"], position["diplomat-deck"]
        self.resolve = cache(self._resolve)

    def in_order(self, found, effects):
        for effect in effects:
            found = {after for me in found for after in self.resolve(me, effect)}
        return found

    def any_order(self, me, effects):
        return set().union(*(self.in_order({me}, order) for order in set(permutations(effects))))

    def one_of(self, me, effects):
        return set().union(*(self.resolve(me, effect) for effect in effects))

    def gains(self, me, gains):
        """Only seals and steps bear on each other."""
        touchy = [gain for gain in gains if gain.startswith(("seal", "time"))]
        plain = self.in_order({me}, [gain for gain in gains if gain not in touchy])
        return {after for me in plain for after in self.any_order(me, touchy)}

    def _resolve(self, me, effect):
        effect = effect.strip("[]")
        if ">" in effect:
            price, rest = effect.split(">")
            return {me} | self.in_order(pay(me, price[:4] + "s", int(price[4:])), [rest])
        if "+" in effect:
            return self.in_order({me}, effect.split("+"))
        if gain := re.fullmatch(r"([a-z]+)(\d)", effect):
            return self.gain(me, gain[1], int(gain[2]))
        name, *arguments = effect.split(":")
        return getattr(self, name)(me, *arguments)

    def gain(self, me, kind, amount):
        if kind == "any":
            return self.in_order({gain_good(me, good) for good in GOODS}, ["any1"] * (amount - 1))
        if kind in ("seal", "time"):
            return gain_seals(me, amount) if kind == "seal" else advance(me, amount)
        if kind in GOODS:
            return {gain_good(me, kind, amount)}
        return {me.add(coins=amount) if kind == "coin" else me.add(points=amount)}

    def lantern(self, me):
        return self.gains(me, me.lantern)

    def well(self, me):
        return self.gains(me, ["seal1", *self.position["well"]])

    def boxes(self, me):
        for room, card in zip(ROOMS, me.rooms, strict=True):
            for box, tile in zip(CASTLE[card]["boxes"], self.position[room]["tiles"], strict=True):
                yield room, box, tile

    def light(self, me):
        return self.one_of(me, [box for _, box, _ in self.boxes(me) if "[" not in box])

    def tile(self, me, colour):
        return self.one_of(me, [box for _, box, tile in self.boxes(me) if colour in (tile, "any")])

    def domain(self, me):
        return {me} | self.one_of(me, [f"row:{colour}" for colour in COLOURS if colour not in me.used])

    def row(self, me, colour):
        row = COLOURS.index(colour)
        gone = (sum(me.courtiers), len(me.gardeners), sum(me.warriors))[row]
        rewards = DATA["domain"][colour][: gone + 1]
        rewards = [gain for reward in rewards for gain in (me.lantern if reward == "lantern" else [reward])]
        if me.card in DATA["diplomats"]:
            card = CASTLE[me.card]
            box = card["boxes"][row == 2 or (row == 1 and card["black"] == "lower")]
        else:
            box = (
                CASTLE[me.card]["boxes"][row] if me.card in CASTLE else DATA["start-actions"][me.card]["box"]
            )
        return self.in_order(self.gains(me._replace(used=me.used | {colour}), rewards), [box])

    def principal(self, me):
        return self.one_of(me, ["courtier", "gardener", "warrior"])

    def warrior(self, me):
        faces = [DATA["yard-tiles"][face[:2]][face[3:]] for face in self.position["yards"]]
        found = {me}
        for yard, (cost, effects) in enumerate([(5, faces[:2]), (3, faces[2:3]), (1, faces[3:])]):
            for paid in pay(me, "iron", cost) if sum(me.warriors) < 5 else []:
                found |= self.any_order(paid._replace(warriors=bumped(me.warriors, yard)), effects)
        return found

    def gardener(self, me):
        found = {me}
        for colour, kind in GARDENS:
            card, name = DATA["gardens"][self.position[colour][kind]], f"{colour}-{kind}"
            for paid in pay(me, "food", card["food"]) if len(me.gardeners) < 5 else []:
                if name not in me.gardeners:
                    found |= self.resolve(paid._replace(gardeners=me.gardeners | {name}), card["effect"])
        return found

    def courtier(self, me):
        return self.any_order(me, ["audience", "climb"])

    def audience(self, me):
        paid = pay(me, "coins", 2) if sum(me.courtiers) < 5 else []
        return {me, *(each._replace(courtiers=bumped(me.courtiers, 0)) for each in paid)}

    def climb(self, me):
        found = {me}
        for start, floor in [(0, 1), (1, 2), (2, 3), (0, 2), (1, 3)]:
            for paid in pay(me, "pearl", 2 if floor - start == 1 else 5) if me.courtiers[start] else []:
                risen = paid._replace(courtiers=bumped(bumped(me.courtiers, start, -1), floor))
                steps = {
                    1: ["enter:0", "enter:1", "enter:2"],
                    2: ["enter:3", "enter:4"],
                    3: ["lantern+daimyo"],
                }
                found |= self.one_of(risen, steps[floor])
        return found

    def enter(self, me, number):
        room = int(number)
        card, deck = me.rooms[room], int(room >= 3)
        if me.decks[deck]:
            back = {"A": "time1", "S": "coin1", "D": "vp1"}[me.card[0]]
            drawn = self.unseen[deck][self.sizes[deck] - me.decks[deck]]
            rooms = (*me.rooms[:room], drawn, *me.rooms[room + 1 :])
            lantern = tuple(sorted([*me.lantern, back]))
            me = me._replace(card=card, lantern=lantern, rooms=rooms, decks=bumped(me.decks, deck, -1))
        return self.one_of(me, [box for box in CASTLE[card]["boxes"] if "[" not in box])

    def daimyo(self, me):
        places = zip(
            ("left", "middle", "right"), DATA["daimyos"][self.position["daimyo"]]["places"], strict=True
        )
        found = [
            self.resolve(me._replace(places=me.places | {at}), effect)
            for at, effect in places
            if at not in me.places
        ]
        return set().union(*found) or {me}

    def placements(self, name):
        """The token of each legal placement, with all the ways in which its turn can end."""
        me, position = mover_of(self.position, name), self.position
        for colour in COLOURS:
            dice = position[colour]["dice"] or [0]
            for end, value in [("left", dice[0]), ("right", dice[-1])]:
                for space, covered, effects in self.spaces(me, name, colour) if value else []:
                    if paid := pay(me, "coins", covered - value):
                        lit = self.in_order(paid, ["lantern"] * (end == "left"))
                        ends = [self.any_order(each, order) for each in lit for order in effects]
                        yield f"{end}-{colour}:{space}", set().union(*ends)

    def spaces(self, me, name, colour):
        """Each with the value to cover, and the groups of effects from which one is chosen."""
        capacity = 1 if self.players < 3 else 2
        for room in ROOMS:
            dice = self.position[room]["dice"]
            boxes = [box for at, box, tile in self.boxes(me) if (at, tile) == (room, colour)]
            if boxes and len(dice) < capacity:
                yield room, dice[-1] if dice else 3 + (room[0] == "d"), [boxes]
        for space, other in [("o-left", "gardener"), ("o-right", "warrior")]:
            dice = self.position[space]
            if len(dice) < capacity:
                yield space, dice[-1] if dice else 5, [["courtier"], [other]]
        yield "well", 1, [["well"]]
        if colour not in self.position[name]["dice"]:
            yield "domain", 6, [[f"row:{colour}"]]

    def garden_step(self, name):
        me, position = mover_of(self.position, name), self.position
        due = [
            DATA["gardens"][position[colour][kind]]["effect"]
            for colour, kind in GARDENS
            if f"{colour}-{kind}" in me.gardeners and position[colour]["dice"]
        ]
        orders = [order for size in range(len(due) + 1) for order in permutations(due, size)]
        return set().union(*(self.in_order({me}, order) for order in orders))
