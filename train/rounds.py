"""One round of self-play. It needs nothing but its arguments, so any thread or machine can play it."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from typing import Any, NamedTuple

import msgspec
import numpy as np

from ..bots.tuning import search_params
from ..cext.registry import ruleset_class
from ..cext.ruleset import Ruleset
from ..search.net import Net
from .layers import Floats
from .loss import Samples
from .selfplay import SAMPLE, SelfPlay

ROUND_SAMPLES = 49_152
DECK_SAMPLES = 2048  # from each generated deck


class Recipe(msgspec.Struct, frozen=True, kw_only=True):
    """All that a run may not change when it goes on. docs/training.md explains the fields."""

    specs: tuple[str, ...]  # they share each round equally
    seed: int = 1
    start: str | None = None  # weights to begin with
    width: int = 128
    rate: float = 0.002
    trace: float = 0.7
    inner_trace: float = 0.9
    noise: float = 0.02
    wild: float = 0.01
    lead: float = 0.03
    points: float = 0
    lookahead: int = 3
    searched: float = 1
    horizon: int = 0
    futures: int = 1
    generated: float = 0


class Rules(NamedTuple):
    """A ruleset in a form that can travel: a worker need not have the card file."""

    game: str
    options: dict[str, str]
    cards: str

    @classmethod
    def of(cls, ruleset: Ruleset[Any]) -> "Rules":
        return cls(ruleset.name, dict(ruleset.options), ruleset.cards)

    def build(self) -> Ruleset[Any]:
        return ruleset_class(self.game)(self.options, self.cards)


class Round(NamedTuple):
    samples: Samples
    games: int
    mean_score: float
    remote_seconds: float = 0  # of CPU time, where another process played it


# Takes the arguments of `play_round`, and returns a function that waits for its result.
Starter = Callable[..., Callable[[], Round]]


def on_threads(pool: Executor) -> Starter:
    return lambda *arguments: pool.submit(play_round, *arguments).result


def play_round(
    recipe: Recipe, rules: Sequence[Rules], layers: list[Floats], number: int, left: float
) -> Round:
    """Exploration shrinks with `left`, as the learning rate does."""
    first, second, third = layers
    net, rng = Net(first, second, third), np.random.default_rng([recipe.seed, number, 1])
    changes = {name: getattr(recipe, name) for name in ("lead", "points", "horizon")}
    params = search_params(rules[0].game, changes)
    policy = msgspec.structs.asdict(recipe) | {"noise": recipe.noise * (0.3 + 0.7 * left)}
    parts = [
        SelfPlay(ruleset, net, params, policy, int(rng.integers(2**63))).play(samples)
        for each in rules
        for ruleset, samples in _shares(each, ROUND_SAMPLES // len(rules), recipe.generated, rng)
    ]
    samples, games, scores = zip(*parts, strict=True)
    joined = np.concatenate([part.view((np.void, SAMPLE.itemsize)) for part in samples]).view(SAMPLE)
    _scale_errors(joined)
    return Round(joined, sum(games), float(np.average(scores, weights=games)))


def _scale_errors(samples: Samples) -> None:
    """Makes their mean 1, which the search's parameters and the margins expect of any net.

    A longer search moves values further, so the scale would otherwise depend on the recipe.
    """
    errors = samples["error"]
    known = errors >= 0
    if total := errors[known].sum():
        errors[known] *= known.sum() / total


def _shares(
    rules: Rules, samples: int, generated: float, rng: np.random.Generator
) -> Iterator[tuple[Ruleset[Any], int]]:
    """The rulesets that play, each with its number of samples."""
    ruleset, decks = rules.build(), round(generated * samples / DECK_SAMPLES)
    if samples > decks * DECK_SAMPLES:
        yield ruleset, samples - decks * DECK_SAMPLES
    # Training takes its decks from large seeds, so the small ones are fresh for any test.
    for seed in rng.integers(2**32, 2**63, size=decks):
        yield rules._replace(cards=ruleset.generated_cards(int(seed)) or "").build(), DECK_SAMPLES
