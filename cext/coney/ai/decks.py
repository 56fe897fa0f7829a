"""Makes up decks, so that a net can learn to play any deck and be measured on ones that it has never seen.

A seed first draws the deck's *style*: how many colours, how dear the cards, how strict their rules, which
abilities are common. It then draws 72 cards in that style, and prices each by an estimate of its strength.
The styles scatter around what reviews say of the printed deck (docs/rules/coney-cards.md).
"""

import csv
import io
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import accumulate
from random import Random
from typing import NamedTuple

from ..cards.sheet import COLUMNS, FORMAT
from ..cards.vocabulary import LOGOS

SIZE = 72
CARDS_IN_SCOPE = {"adj": 3.0, "diag": 2.0, "around": 4.8, "row": 2.0, "col": 2.0, "line": 4.0, "farm": 8.0}
GROWTHS = 2.3  # that use an average growth card
POINTS_PER_RESOURCE = 0.65

# How common each option is over all decks.
TIMES = {"now": 24, "growth": 34, "end": 42}
RULES = {"no": 35, "max": 25, "min": 25, "only": 6, "count": 9}
RULE_TERMS = {"colour": 45, "colours": 18, "sex": 25, "same": 7, "vp": 2, "time": 2, "both": 2, "odd": 1}
TERMS = {"colour": 40, "colours": 7, "sex": 15, "same": 9, "vp": 8, "time": 7, "both": 3, "odd": 7, "any": 4}
EFFECTS = {"gain": 66, "each": 17, "swap": 17}
COUPONS = {
    "per": 42,
    "if": 8,
    "none": 5,
    "sets": 6,
    "colours": 6,
    "at": 5,
    "store": 19,
    "storeset": 5,
    "stock": 4,
}
SCOPES = {"adj": 36, "diag": 6, "around": 6, "row": 8, "col": 8, "line": 18, "farm": 18}
GOODS = {"named": 62, "A": 14, "D": 15, "M": 9}
JOINTS = {"and": 40, "or": 45, "later": 15}


class Ability(NamedTuple):
    text: str
    points: float  # an estimate of what it is worth


@dataclass
class Rabbit:
    colour: str
    sex: str
    vp: int
    when: str
    logo: str = ""

    def terms(self) -> set[str]:
        sex = {"m": "male", "f": "female"}.get(self.sex, "")
        return {"any", self.colour, sex, f"vp{self.vp}", self.when, self.logo, self.logo and "logo"}


def generate_deck(seed: int, basic: bool = False) -> str:
    """The text of a card file. With `basic` it has no second ability, no `same` and no `red`."""
    text = io.StringIO()
    text.write(f"# Coney: made-up deck {seed}{' (basic)' * basic}. These are not the printed cards.\n")
    text.write(f"# format: {FORMAT}\n")
    csv.writer(text, lineterminator="\n").writerows([COLUMNS, *_Designer(Random(seed), basic).rows()])
    return text.getvalue()


class _Designer:
    def __init__(self, rng: Random, basic: bool) -> None:
        self.rng = rng
        between = rng.uniform
        self.colours = ["white", "black", "brown", "orange" if basic or rng.random() < 0.6 else "red"]
        extras = ["grey", "other"] if basic or "red" in self.colours else ["grey", "other", "red"]
        self.colours += extras[: rng.choices(range(4), (35, 48, 13, 4))[0]]
        self.wilds = rng.choice((6, 6, 6, 6, 6, 4, 8))
        self.male_share = rng.choice((18 / 66, 18 / 66, between(0.2, 0.5), 0.5))
        self.males_refuse_males = rng.choice((0, between(0.5, 1), between(0.7, 1)))
        self.females_limit_males = rng.choice((0, between(0.1, 0.6)))
        self.rules_per_card = between(0.4, 1.7)
        self.mean_cost = rng.triangular(1.5, 3.5, 2.2)
        self.fairness = between(0.15, 0.6)  # resources that a card costs more for each point of strength
        self.any_cost_share = rng.choice((0, 0.03, 0.03, between(0, 0.3)))
        self.goods = {"now": between(1.2, 2.8), "growth": between(1.0, 2.1), "trade": between(1.1, 2.9)}
        self.coupon_points = rng.triangular(1.8, 5.5, 2.8)
        self.logo_share = rng.choice((1, 1, between(0.4, 1)))
        self.plain_share = rng.choice((0, 0, 0, between(0, 0.2)))
        self.untradable_share = rng.choice((0, 0, 0, between(0, 0.3)))
        self.double_share = 0 if basic else rng.choice((0, between(0, 0.15), between(0.1, 0.4)))
        unused = {"same"} if basic or rng.random() < 0.3 else set()
        points = rng.choice(
            [{"1": 33, "2": 45, "3": 22}] * 4 + [{"0": 8, "1": 25, "2": 30, "3": 22, "4": 11, "5": 4}]
        )
        self.vp, self.time = self.mixture(points, 5), self.mixture(TIMES, 10)
        self.kind = self.mixture(dict.fromkeys("HCP", 1), rng.choice((100, 100, 8)))
        self.rule, self.rule_term = self.mixture(RULES, 2.5), self.mixture(RULE_TERMS, 1.5, unused)
        self.effect, self.coupon = self.mixture(EFFECTS, 2), self.mixture(COUPONS, 1.2)
        self.term, self.scope = self.mixture(TERMS, 1.2, unused), self.mixture(SCOPES, 1.2)
        self.good, self.joint = self.mixture(GOODS, 2.5), self.mixture(JOINTS, 1)
        self.rabbits = self.draw_rabbits()
        self.counts = Counter(term for rabbit in self.rabbits for term in rabbit.terms())

    def mixture(
        self, usual: Mapping[str, float], steadiness: float, unused: set[str] | None = None
    ) -> Callable[[], str]:
        """Draws from the options, with this deck's own odds. These stray less, the higher the steadiness."""
        options = [option for option in usual if option not in (unused or ())]
        totals = list(accumulate(usual[option] * self.rng.gammavariate(steadiness, 1) for option in options))
        return lambda: self.rng.choices(options, cum_weights=totals)[0]

    def rounded(self, number: float, least: int, most: int) -> int:
        """Up or down at random, so that the mean stays."""
        return max(least, min(most, int(number + self.rng.random())))

    def draw_rabbits(self) -> list[Rabbit]:
        rabbits, normal = [], SIZE - self.wilds
        males = {
            int((n + 0.5) * normal / count)
            for count in [round(self.male_share * normal)]
            for n in range(count)
        }
        for number in range(normal):
            colour = self.colours[number * len(self.colours) // normal]
            when = "" if self.rng.random() < self.plain_share else self.time()
            rabbits.append(Rabbit(colour, "m" if number in males else "f", int(self.vp()), when))
        times = ("end",) * 5 + ("now", "growth") * self.rng.randrange(2)
        rabbits += [Rabbit("wild", "", 0, self.rng.choice(times)) for _ in range(self.wilds)]
        growers = [each for each in rabbits if each.when == "growth" and self.rng.random() < self.logo_share]
        for number, rabbit in enumerate(self.rng.sample(growers, len(growers))):
            rabbit.logo = LOGOS[number % len(LOGOS)]
        return rabbits

    def draw_filter(self, kind: str, owner: Rabbit, in_rule: bool = False) -> tuple[str, float]:
        """A filter of that kind, and about the share of the deck that it matches."""
        pick = self.rng.choice
        if kind == "same" and owner.colour != "wild":
            return "same", self.counts[owner.colour] / SIZE
        if kind == "colours":
            terms = self.rng.sample(self.colours, pick((2, 2, 3)) if len(self.colours) > 4 else 2)
            return "/".join(terms), sum(self.counts[term] for term in terms) / SIZE
        if kind == "both":
            colour, sex = pick(self.colours), pick(("male", "female"))
            return f"{colour}&{sex}", self.counts[colour] * self.counts[sex] / SIZE**2
        options = {
            "sex": ["male", "female"],
            "vp": ["vp1", "vp2", "vp3"],
            "time": list(TIMES),
            "odd": ["wild", "logo", *LOGOS, *["hutch"] * (not in_rule)],
            "any": ["any"],
        }.get(kind, self.colours)
        term = pick([each for each in options if self.counts[each] or each == "hutch"] or self.colours)
        return term, 0.1 if term == "hutch" else self.counts[term] / SIZE

    def draw_rules(self, rabbit: Rabbit) -> list[str]:
        """No two rules name the same term, so that they cannot contradict each other."""
        rng, rules, named = self.rng, [], set[str]()
        if rng.random() < {"m": self.males_refuse_males, "f": self.females_limit_males}.get(rabbit.sex, 0):
            rules.append("no(male)" if rabbit.sex == "m" else "max(1,male)")
            named = {"male", "female"}
        wanted = self.rules_per_card * (0.3 if rabbit.colour == "wild" else 0.7 + 0.15 * rabbit.vp)
        for _ in range(self.rounded(wanted + rng.gauss(0, 0.3) - 0.6 * len(rules), 0, 3)):
            form = self.rule()
            text, share = self.draw_filter(self.rule_term(), rabbit, in_rule=True)
            if form == "count":
                text, rule = "any", rng.choice(("max(2,any)", "max(2,any)", "max(3,any)", "min(2,any)"))
            elif form == "only":
                text = text if share > 0.35 else "/".join(rng.sample(self.colours, len(self.colours) // 2))
                rule = f"only({text})"
            elif form == "min":
                rule = f"min({2 if share > 0.3 and rng.random() < 0.15 else 1},{text})"
            elif form == "max" or share > 0.6:
                rule = f"max({2 if share > 0.4 and rng.random() < 0.5 else 1},{text})"
            else:
                rule = f"no({text})"
            terms = set(text.replace("same", rabbit.colour).replace("&", "/").split("/"))
            terms |= {"a demand"} if rule.startswith(("min", "only")) else set()
            if not terms & named:
                rules.append(rule)
                named |= terms
        return rules

    def draw_goods(self, mean: float) -> tuple[str, float]:
        """Letters, and their worth in resources."""
        kinds = (self.good() for _ in range(self.rounded(mean + self.rng.gauss(0, 0.35), 1, 5)))
        letters = "".join(self.kind() if kind == "named" else kind for kind in kinds)
        worth = sum({"A": 1.25, "D": 0.5, "M": 0.7}.get(letter, 1) for letter in letters)
        return "".join(sorted(letters, key="HCPADM".index)), worth

    def draw_effect(self, rabbit: Rabbit, when: str, size: float) -> Ability:
        form, mean = self.effect(), size * self.goods[when]
        scale = POINTS_PER_RESOURCE * (GROWTHS if when == "growth" else 1)
        if form == "each":
            (text, share), scope = self.draw_filter(self.term(), rabbit), self.scope()
            scope = "adj" if share * CARDS_IN_SCOPE[scope] > 3.2 else scope
            times = _picked(share) * CARDS_IN_SCOPE[scope] * 0.5
            goods, worth = self.draw_goods(min(2.0, 0.6 * mean / max(0.5, times)))
            return Ability(f"each({goods},{scope},{text})", scale * worth * times)
        if form == "swap":
            price = self.rng.choice(("A", "AA", self.kind(), self.kind(), 2 * self.kind()))
            goods, worth = self.draw_goods(len(price) + max(1.0, mean))
            return Ability(f"swap({price},{goods})", scale * 0.8 * max(0.2, worth - len(price)))
        goods, worth = self.draw_goods(mean)
        return Ability(f"gain({goods})", scale * worth)

    def draw_coupon(self, rabbit: Rabbit, size: float) -> Ability:
        rng, form, scope = self.rng, self.coupon(), self.scope()
        text, share = self.draw_filter(self.term(), rabbit)
        cards, kind = CARDS_IN_SCOPE[scope], rng.choice((self.kind(), self.kind(), "A"))
        found, every, room = (
            _picked(share) * cards,
            rng.choice((1, 1, 1, 2, 2, 3)),
            rng.choice((0, 2, 3, 3, 4)),
        )
        if form == "sets":
            parts = rng.choice(
                [["male", "female"], *(rng.sample(self.colours, count) for count in (2, 2, 3))]
            )
            scope = scope if cards >= 3 else "farm"
            text, found = ",".join(parts), 0.55 * CARDS_IN_SCOPE[scope] / len(parts)
        needed = self.rounded(found + 0.3, 1, int(cards))
        # What follows the value, and how many times a good player scores it.
        arguments, times = {
            "per": (f"{scope},{text}", found),
            "if": (f"{needed},{scope},{text}", max(0.4, min(0.85, 0.65 * found / needed))),
            "none": (f"{scope if share * cards < 2.5 else 'adj'},{text}", 0.85),
            "sets": (f"{scope},{text}", found),
            "colours": (scope, min(0.75 * cards, 0.85 * len(self.colours))),
            "at": (rng.choice(("centre", "edge", "corner")), 0.85),
            "store": (f"{min(every, 2)},{kind},{room * min(every, 2)}", 2.0 / min(every, 2)),
            "storeset": (str(rng.choice((0, 1, 1, 2))), 0.5),
            "stock": (f"{every + 1 + (kind == 'A')},{kind}", 5.0 / (every + 1)),
        }[form]
        target = size * self.coupon_points * rng.uniform(0.75, 1.25) * (1.25 - 0.12 * rabbit.vp)
        value = self.rounded(target / times, 1, {"storeset": 10, "stock": 2, "per": 4}.get(form, 7))
        return Ability(f"{form}({value},{arguments})", value * times)

    def draw_ability(self, rabbit: Rabbit, when: str, size: float = 1) -> Ability:
        return self.draw_coupon(rabbit, size) if when == "end" else self.draw_effect(rabbit, when, size)

    def draw_abilities(self, rabbit: Rabbit) -> tuple[str, Ability]:
        """The columns When and Ability."""
        when = rabbit.when
        if not when:
            return "-", Ability("-", 0)
        if self.rng.random() >= self.double_share * (0.4 if when == "end" else 1):
            return when, self.draw_ability(rabbit, when)
        joint = self.joint()
        later = self.rng.choice([each for each in TIMES if each != when]) if joint == "later" else when
        first, second = (
            self.draw_ability(rabbit, each, 1 if joint == "or" else 0.6) for each in (when, later)
        )
        forms = {first.text[:4], second.text[:4]}
        if (
            first.text == second.text
            or forms == {"stor"}
            or (joint == "and" and forms in ({"swap"}, {"gain"}))
        ):
            return when, first
        if joint == "or":
            return when, Ability(f"{first.text} or {second.text}", 1.15 * max(first.points, second.points))
        both = Ability(f"{first.text} and {second.text}", first.points + second.points)
        return when if later == when else f"{when} and {later}", both

    def draw_cost(self, size: float) -> str:
        count = self.rounded(size, 0 if size < 0.4 else 1, 5)
        letters = ("A" if self.rng.random() < self.any_cost_share else self.kind() for _ in range(count))
        return "".join(sorted(letters, key="HCPA".index))

    def rows(self) -> list[list[str]]:
        drafts = [(rabbit, self.draw_rules(rabbit), *self.draw_abilities(rabbit)) for rabbit in self.rabbits]
        strengths = [
            rabbit.vp
            + ability.points
            + 0.5 * bool(rabbit.logo)
            + (rabbit.colour == "wild")
            - 0.4 * len(rules)
            for rabbit, rules, _, ability in drafts
        ]
        rows, mean = [], sum(strengths) / SIZE
        for number, ((rabbit, rules, when, ability), strength) in enumerate(
            zip(drafts, strengths, strict=True)
        ):
            cost = self.draw_cost(self.mean_cost + self.fairness * (strength - mean) + self.rng.gauss(0, 0.2))
            reward, _ = self.draw_goods(self.goods["trade"] * (0.5 + 0.5 * len(cost) / self.mean_cost))
            reward = "" if self.rng.random() < self.untradable_share else reward
            cells = [
                rabbit.colour,
                rabbit.sex,
                str(rabbit.vp),
                cost,
                " ".join(rules),
                reward,
                when,
                ability.text,
            ]
            rows.append([f"G{number + 1:02}", *(cell or "-" for cell in (*cells, rabbit.logo))])
        return rows


def _picked(share: float) -> float:
    """The share among the cards that a player picks for it."""
    return 1 - (1 - min(1.0, share)) * (1 - min(1.0, share))
