"""The pruned decisions reach only what the rules allow, and lose nothing that is worth having."""

import os
import random
from collections import defaultdict

import pytest

from kibitz.bots import make_bot
from kibitz.engine import load
from tests.cext.white_castle.naive import GOODS, Rules, mover_of

SEEDS = range(0, 2 * int(os.environ.get("KIBITZ_NAIVE_GAMES", "3")), 2)


def turn_ends(state, name, seen):
    """Every way in which the turn of `name` ends, when each refill is the first card of its deck."""
    position = state.to_dict()
    if position["mover"] != name or not position["pending"]:
        return {mover_of(position, name)}
    if state.key not in seen:
        seen[state.key] = set()
        for move in state.legal_moves()[: 1 if state.is_chance else None]:
            child = state.copy()
            child.play(move)
            seen[state.key] |= turn_ends(child, name, seen)
    return seen[state.key]


def is_as_good(ours, theirs):
    lacking = sum(2 * max(0, getattr(theirs, good) - getattr(ours, good)) for good in GOODS)
    return ours.points >= theirs.points and ours.seals - theirs.seals >= lacking + max(
        0, theirs.coins - ours.coins
    )


def compare(ours, allowed):
    allowed = {end._replace(used=frozenset()) for end in allowed}
    assert ours <= allowed
    alike = defaultdict(list)
    for end in ours:
        alike[end[6:]].append(end)
    for end in allowed - ours:
        assert any(is_as_good(kept, end) for kept in alike[end[6:]]), end


def positions(seed):
    """The starts of the turns of a greedy game, with other holdings so that caps and tolls matter."""
    rng, players = random.Random(seed), 2 + seed % 3
    spec = f"white-castle:players={players},extras=on"
    state, bot = load(f"{spec},seed={seed}").start(), make_bot("greedy", seed=seed)
    while not state.is_over:
        position = state.to_dict()
        if position["stage"] == "turns" and not position["pending"]:
            purse = {good: rng.choice([0, 1, 2, 3, 5, 7]) for good in GOODS}
            position[position["mover"]] |= purse | {"seals": rng.randrange(6), "coins": rng.randrange(7)}
            yield load(spec), position
        state.play(bot.choose(state.view(state.actor)))


def dice_left(position):
    return sum(bool(die) for colour in ("coral", "black", "white") for die in position[colour]["dice"])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_turn_ends_as_the_naive_rules_say(seed):
    for game, position in random.Random(seed).sample(list(positions(seed)), 4):
        state, name = game.from_dict(position), position["mover"]
        placements, seen = dict(Rules(position, game.players).placements(name)), {}
        assert set(state.legal_moves()) == set(placements)
        # After the round's last turn, the garden step would run on unasked.
        for move, allowed in placements.items() if dice_left(position) > 4 else []:
            child = state.copy()
            child.play(move)
            compare(turn_ends(child, name, seen), allowed)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_garden_step_ends_as_the_naive_rules_say(seed):
    rng = random.Random(seed)
    for game, position in positions(seed):
        if position["round"] < 3 and dice_left(position) == 4:
            name = position["mover"]
            position |= {"stage": "gardens", "o-left": [], "o-right": []}
            for colour in ("coral", "black", "white"):
                position[colour]["dice"] = [3, 0]
            gardens = [
                f"{colour}-{kind}" for colour in ("coral", "black", "white") for kind in ("plant", "stone")
            ]
            position[name]["gardeners"] = rng.sample(gardens, 3)
            compare(
                turn_ends(game.from_dict(position), name, {}), Rules(position, game.players).garden_step(name)
            )
