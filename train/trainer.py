"""A training run: rounds of self-play and learning, with a checkpoint from which it goes on."""

import math
import shlex
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np

from ..bots import checksummed
from ..bots.tuning import tuning
from ..bots.weights import Stage, Weights, read_weights, shipped, write_weights
from ..cext.errors import KibitzError
from ..cext.files import read_bytes
from ..cext.game import load
from ..cext.migration import from_format_1
from ..cext.ruleset import Ruleset
from ..cext.storage import write_atomically
from .layers import array_of, for_more_sides, matrices_of, random_layers, widened
from .learner import BATCH, PART, Learner
from .rounds import Recipe, Round, Rules, Starter

KIND = "kibitz-checkpoint"
CHECKPOINT_SECONDS = 20
REVIVE_ROUNDS = 50
SHIPPED_NET = "best"  # in place of a weights file
TRAINED_RATE = 0.0007  # the first learning rate of a run that starts from weights


class Point(NamedTuple):
    """One round on the learning curve."""

    seconds: float
    cpu_seconds: float
    games: int
    mean_score: float  # in self-play, exploring moves included
    points_error: float  # root mean square, against the targets
    win_loss: float  # cross-entropy, against the same


class Checkpoint(msgspec.Struct, kw_only=True):
    recipe: Recipe
    weights: Weights
    curve: list[Point]


class Trainer:
    """`given` has the fields of the recipe that were chosen. A run that goes on keeps the others."""

    def __init__(self, folder: Path, specs: Sequence[str], given: Mapping[str, Any]) -> None:
        self.folder, self.weights_path = folder, folder / "weights.msgpack"
        self._checkpoint_path = folder / "checkpoint.msgpack"
        self.curve: list[Point] = []
        if self._checkpoint_path.exists():
            self._resume(specs, given)
        elif self.weights_path.exists():
            raise KibitzError(f"{self.weights_path} exists and has no checkpoint: use another folder")
        else:
            self._begin([load(spec).ruleset for spec in specs], given)

    def _begin(self, rulesets: list[Ruleset[Any]], given: Mapping[str, Any]) -> None:
        first = rulesets[0]
        defaults = tuning(first.name).train | ({"rate": TRAINED_RATE} if given.get("start") else {})
        recipe = self.recipe = Recipe(specs=tuple(each.spec for each in rulesets), **{**defaults, **given})
        if first.core.feature_count == 0:
            raise KibitzError(f"{first.name} supplies no features, so there is nothing to learn from")
        if any(ruleset.name != first.name for ruleset in rulesets):
            raise KibitzError("one net serves one game: the specs may differ only in their options")
        if recipe.generated and first.generated_cards(0) is None:
            raise KibitzError(f"{first.name} cannot generate cards")
        if recipe.start is None:
            layers, stages, seen = random_layers(first.core.feature_count, recipe.width, recipe.seed), [], []
        else:
            earlier = _starting_weights(recipe.start, first)
            layers, stages, seen = list(map(array_of, earlier.layers)), earlier.stages, earlier.cards_digests
            players = max(earlier.player_counts, default=1)
            layers = for_more_sides(layers, players) if players > 1 else layers
        self._rules = list(map(Rules.of, rulesets))
        self._learner = Learner(widened(layers, recipe.width, recipe.seed))
        self._weights = Weights(
            game=first.name,
            specs=sorted(set(recipe.specs)),
            cards_digests=sorted({*seen, *(ruleset.cards_digest for ruleset in rulesets)}),
            features_version=first.features_version,
            stages=[*stages, Stage("", recipe.seed, 0, 0)],
            layers=matrices_of(self._learner.layers),
        )

    def _resume(self, specs: Sequence[str], given: Mapping[str, Any]) -> None:
        path = self._checkpoint_path
        saved = read_checkpoint(path)
        changed = [name for name, value in given.items() if getattr(saved.recipe, name) != value]
        # A run of an earlier release goes on under the rules that it began with.
        if saved.recipe.specs not in (_canonical(specs), _canonical(list(map(from_format_1, specs)))):
            changed.insert(0, "specs")
        rulesets = [] if changed else [load(spec).ruleset for spec in saved.recipe.specs]
        if any(ruleset.cards_digest not in saved.weights.cards_digests for ruleset in rulesets):
            changed.append("cards")
        if changed:
            raise KibitzError(
                f"{self.folder} holds a run with other {', '.join(changed)}: use another folder"
            )
        self.recipe, self.curve, self._rules = saved.recipe, saved.curve, list(map(Rules.of, rulesets))
        self._weights = saved.weights.for_inputs_of(rulesets[0], path)
        self._learner = Learner(list(map(array_of, self._weights.layers)))

    @property
    def latest(self) -> Point:
        return self.curve[-1] if self.curve else Point(0, 0, 0, 0, 0, 0)

    def progress(self, seconds: float | None, games: int | None) -> float:
        """From 0 to 1, by the nearer of the two limits."""
        by_time = self.latest.seconds / seconds if seconds else 0
        return min(1, max(by_time, self.latest.games / games if games else 0))

    def run(self, seconds: float | None, games: int | None, start: Starter, jobs: int) -> Iterator[Point]:
        """Trains until a limit, which counts earlier runs in this folder too. Yields after every round."""
        self._weights.stages[-1].command = self._command(seconds, games, jobs)
        before, started, cpu_started = self.latest, time.monotonic(), time.process_time()
        saved = started
        # With several jobs, later rounds are played while one is learned.
        playing: deque[Callable[[], Round]] = deque()
        while (done := self.progress(seconds, games)) < 1:
            left = 0.02 + 0.98 * (1 + math.cos(math.pi * done)) / 2
            while len(playing) < jobs:
                layers, number = (
                    [each.copy() for each in self._learner.layers],
                    len(self.curve) + len(playing),
                )
                playing.append(start(self.recipe, self._rules, layers, number, left))
            try:
                played = playing.popleft()()
            except BaseException:  # a lost cluster, or Ctrl-C: all rounds so far are learned in full
                if self.curve:
                    self.save()
                raise
            cpu_started -= played.remote_seconds
            # A new net has far to go, and needs many steps more than exact ones.
            batch = BATCH if self.recipe.start else min(BATCH, PART * (1 + len(self.curve) // 2))
            losses = self._learner.learn(played.samples, self.recipe.rate * left, batch)
            if done < 0.5 and len(self.curve) % REVIVE_ROUNDS == 2:  # later, they would have no time to learn
                rng = np.random.default_rng([self.recipe.seed, len(self.curve)])
                self._learner.revive(played.samples, rng)
            now, cpu = time.monotonic(), time.process_time()
            times = before.seconds + now - started, before.cpu_seconds + cpu - cpu_started
            self.curve.append(Point(*times, self.latest.games + played.games, played.mean_score, *losses))
            if now - saved > CHECKPOINT_SECONDS or len(self.curve) == 1:
                self.save()
                saved = now
            yield self.latest
        self.save()

    def _command(self, seconds: float | None, games: int | None, jobs: int) -> str:
        """The command that repeats this run."""
        recipe = msgspec.structs.asdict(self.recipe)
        first, *others = recipe.pop("specs")
        del recipe["inner_trace"], recipe["wild"]
        recipe["from"] = recipe.pop("start")
        options = [
            *(("also", spec) for spec in others),
            ("minutes", seconds and seconds / 60),
            ("games", games),
        ]
        options += [*sorted(recipe.items()), ("jobs", jobs), ("out", self.folder)]
        words = [word for name, value in options if value is not None for word in (f"--{name}", str(value))]
        return shlex.join(["kibitz", "train", first, *words])

    def save(self) -> None:
        stage = self._weights.stages[-1]
        stage.cpu_seconds, stage.games = round(self.latest.cpu_seconds, 1), self.latest.games
        self._weights.layers = matrices_of(self._learner.layers)
        checkpoint = Checkpoint(recipe=self.recipe, weights=self._weights, curve=self.curve)
        checksummed.write(self._checkpoint_path, KIND, checkpoint)
        write_weights(self.weights_path, self._weights)
        rows = [Point._fields, *([str(round(value, 4)) for value in point] for point in self.curve)]
        write_atomically(self.folder / "curve.csv", "".join(",".join(row) + "\n" for row in rows))


def read_checkpoint(path: Path) -> Checkpoint:
    saved, version = checksummed.unpack(read_bytes(path, 1 << 30), path, KIND, Checkpoint)
    saved.weights.check(path)
    if not saved.weights.stages or not saved.recipe.specs:
        raise KibitzError(f"{path} is damaged: its parts do not fit together")
    if version == 1:
        specs = _canonical(list(map(from_format_1, saved.recipe.specs)))
        saved.recipe = msgspec.structs.replace(saved.recipe, specs=specs)
        saved.weights = saved.weights.from_format_1()
    return saved


def _canonical(specs: Sequence[str]) -> tuple[str, ...]:
    return tuple(load(spec).ruleset.spec for spec in specs)


def _starting_weights(start: str, ruleset: Ruleset[Any]) -> Weights:
    if start != SHIPPED_NET:
        return read_weights(Path(start)).for_inputs_of(ruleset, start)
    if (found := shipped(ruleset)) is None:
        raise KibitzError(f"no net ships for {ruleset.spec}: leave out --from")
    return found.weights.for_inputs_of(ruleset, found.path)
