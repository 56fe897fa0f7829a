"""A slow scorer that follows the rules word for word and shares no code with the compiled one."""

import tomllib
from collections import Counter
from itertools import permutations

from kibitz.cext.floriferous.ruleset import Floriferous

CARDS = tomllib.loads(Floriferous.cards_file.read_text())


def flowers_in(ids):
    return [CARDS["flowers"][name] for name in ids if name in CARDS["flowers"]]


def match_size(symbols, ids):
    useful = [set(flower.values()) for flower in flowers_in(ids) if set(symbols) & set(flower.values())]
    trios = permutations([*useful, set(), set(), set()], 3)
    return max(sum(symbol in flower for symbol, flower in zip(symbols, trio, strict=True)) for trio in trios)


def desire_points(desire, ids):
    flowers = flowers_in(ids)
    if "each" in desire:
        return desire["points"] * sum(desire["each"] in flower.values() for flower in flowers)
    attribute = desire.get("same") or desire["different"]
    groups = Counter(flower[attribute] for flower in flowers if attribute in flower)
    level = max(groups.values(), default=0) if "same" in desire else len(groups)
    return [0, *desire["points"]][min(level, 5)]


def bounty_points(bounty, collections_by_day):
    for worth, ids in zip((5, 3, 2), collections_by_day, strict=True):
        if match_size(CARDS["bounties"][bounty]["symbols"], ids) == 3:
            return worth
    return 0


def score_sheet(bounties, evenings, collections, stones):
    """`evenings` has, for each seat, its cards at the end of each day."""
    sculptures = [sum(name in CARDS["sculptures"] for name in ids) for ids in collections]
    for seat, ids in enumerate(collections):
        arrangements = [CARDS["arrangements"][name] for name in ids if name in CARDS["arrangements"]]
        place = sum(count > sculptures[seat] for count in sculptures)
        yield {
            "bounties": sum(bounty_points(bounty, evenings[seat]) for bounty in bounties),
            "arrangements": sum([0, 1, 3, 5][match_size(card["symbols"], ids)] for card in arrangements),
            "desires": sum(desire_points(CARDS["desires"][d], ids) for d in ids if d in CARDS["desires"]),
            "stones": stones[seat] // 2,
            "tea": 2 if stones[seat] == max(stones) > 0 else 0,
            "sculptures": [5, 3, 1, 0][place] if sculptures[seat] else 0,
        }
