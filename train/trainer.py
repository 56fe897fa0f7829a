"""A training run: rounds of self-play and learning, with a checkpoint from which it goes on."""

import math
import re
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from scipy.sparse import csr_array, vstack

from ..bots.weights import Matrix, Stage, Weights, net_of, read_weights, unpack_versioned, write_packed
from ..cext.errors import KibitzError
from ..cext.files import read_bytes
from ..cext.game import load
from ..cext.storage import write_atomically
from ..search.net import Net
from .learner import SIDES, Learner, Samples, for_more_sides, random_layers, widened
from .selfplay import SelfPlay

KIND = "kibitz-checkpoint"
FORMAT = 1
CHECKPOINT_SECONDS = 20
ROUND_SAMPLES = 49_152
BATCH = 1024


class Recipe(msgspec.Struct, frozen=True, kw_only=True):
    """All that a run may not change when it goes on."""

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
    futures: int = 1


class Point(NamedTuple):
    """One round on the learning curve."""

    seconds: float
    cpu_seconds: float
    games: int
    mean_score: float  # in self-play, exploring moves included
    points_error: float  # root mean square, against the round's targets
    win_loss: float  # cross-entropy, against the same


class Checkpoint(msgspec.Struct, kw_only=True):
    kind: str = KIND
    format: int = FORMAT
    recipe: Recipe
    weights: Weights
    means: list[Matrix]
    squares: list[Matrix]
    steps: int
    curve: list[Point]


class Round(NamedTuple):
    samples: Samples
    games: int
    mean_score: float


class Trainer:
    def __init__(self, recipe: Recipe, folder: Path, command: str) -> None:
        self.recipe, self.folder = recipe, folder
        self.weights_path = folder / "weights.msgpack"
        self._checkpoint_path = folder / "checkpoint.msgpack"
        self._rulesets = [load(spec).ruleset for spec in recipe.specs]
        self.curve: list[Point] = []
        if self._checkpoint_path.exists():
            self._resume()
        elif self.weights_path.exists():
            raise KibitzError(f"{self.weights_path} exists and has no checkpoint: use another folder")
        else:
            self._begin()
        for ruleset in self._rulesets:
            self._weights.check_fits(ruleset, Path(recipe.start or self._checkpoint_path))
        self._weights.stages[-1].command = command

    def _begin(self) -> None:
        first = self._rulesets[0]
        if first.core.feature_count == 0:
            raise KibitzError(f"{first.name} supplies no features, so there is nothing to learn from")
        if any(ruleset.name != first.name for ruleset in self._rulesets):
            raise KibitzError("one net serves one game: the specs may differ only in their options")
        if self.recipe.start is None:
            layers, stages, seen = (
                random_layers(first.core.feature_count, self.recipe.width, self.recipe.seed),
                [],
                [],
            )
        else:
            earlier = read_weights(Path(self.recipe.start))
            earlier.check_fits(first, Path(self.recipe.start))
            layers, stages, seen = earlier.arrays(), earlier.stages, earlier.cards_digests
            players = max(map(int, re.findall(r"[:,]players=(\d)", " ".join(earlier.specs))), default=1)
            layers = for_more_sides(layers, players) if players > 1 else layers
        self._learner = Learner(widened(layers, self.recipe.width, self.recipe.seed))
        self._weights = Weights(
            game=first.name,
            specs=sorted({ruleset.spec for ruleset in self._rulesets}),
            cards_digests=sorted({*seen, *(ruleset.cards_digest for ruleset in self._rulesets)}),
            features_version=first.features_version,
            stages=[*stages, Stage("", self.recipe.seed, 0, 0)],
            layers=self._matrices(),
        )

    def _resume(self) -> None:
        path = self._checkpoint_path
        fields = unpack_versioned(read_bytes(path, 1 << 30), path, KIND, FORMAT)
        try:
            saved = msgspec.convert(fields, Checkpoint)
            net_of(saved.weights)
            learner = self._learner = Learner(saved.weights.arrays())
            for arrays, matrices in ((learner.means, saved.means), (learner.squares, saved.squares)):
                for array, matrix in zip(arrays, matrices, strict=True):
                    array[...] = matrix.array()
        except (ValueError, msgspec.ValidationError) as error:
            raise KibitzError(f"{path} is damaged: {error}") from None
        changed = [
            name
            for name in Recipe.__struct_fields__
            if getattr(saved.recipe, name) != getattr(self.recipe, name)
        ]
        if any(ruleset.cards_digest not in saved.weights.cards_digests for ruleset in self._rulesets):
            changed.append("cards")
        if changed:
            raise KibitzError(
                f"{self.folder} holds a run with other {', '.join(changed)}: use another folder"
            )
        self._weights, self.curve, learner.steps = saved.weights, saved.curve, saved.steps

    def _matrices(self) -> tuple[Matrix, Matrix, Matrix]:
        first, second, third = map(Matrix.of, self._learner.layers)
        return first, second, third

    @property
    def latest(self) -> Point:
        return self.curve[-1] if self.curve else Point(0, 0, 0, 0, 0, 0)

    def progress(self, seconds: float | None, games: int | None) -> float:
        """From 0 to 1, by the nearer of the two limits."""
        by_time = self.latest.seconds / seconds if seconds else 0
        return min(1, max(by_time, self.latest.games / games if games else 0))

    def run(self, seconds: float | None, games: int | None, jobs: int) -> Iterator[Point]:
        """Trains until a limit, which counts earlier runs in this folder too. Yields after every round."""
        before, started, cpu_started = self.latest, time.monotonic(), time.process_time()
        saved = started
        # With several jobs, later rounds are played while this one is learned.
        with ThreadPoolExecutor(jobs) as pool:
            playing: deque[Future[Round]] = deque()
            while (done := self.progress(seconds, games)) < 1:
                left = 0.02 + 0.98 * (1 + math.cos(math.pi * done)) / 2
                while len(playing) < jobs:
                    first, second, third = self._learner.layers
                    number = len(self.curve) + len(playing)
                    playing.append(pool.submit(self._play, Net(first, second, third), number, left))
                played = playing.popleft().result()
                rng = np.random.default_rng([self.recipe.seed, len(self.curve)])
                losses = self._learner.learn(played.samples, self.recipe.rate * left, BATCH, rng)
                now, cpu = time.monotonic(), time.process_time()
                times = before.seconds + now - started, before.cpu_seconds + cpu - cpu_started
                self.curve.append(Point(*times, self.latest.games + played.games, played.mean_score, *losses))
                if now - saved > CHECKPOINT_SECONDS or len(self.curve) == 1:
                    self.save()
                    saved = now
                yield self.latest
        self.save()

    def _play(self, net: Net, number: int, left: float) -> Round:
        """Plays one round. Exploration shrinks with `left`, as the learning rate does."""
        recipe, rounds = self.recipe, []
        policy = {
            "aim": {"lead": recipe.lead, "points": recipe.points},
            "noise": recipe.noise * (0.3 + 0.7 * left),
            "wild": recipe.wild,
            "lookahead": recipe.lookahead,
            "futures": recipe.futures,
            "trace": recipe.trace,
            "inner_trace": recipe.inner_trace,
        }
        seeds = np.random.default_rng([recipe.seed, number, 1]).integers(2**63, size=len(self._rulesets))
        for ruleset, seed in zip(self._rulesets, seeds, strict=True):
            player = SelfPlay(ruleset.core, net, policy, int(seed))
            active, starts, scores, targets, games, mean = player.play(ROUND_SAMPLES // len(seeds))
            features = csr_array(
                (np.ones(len(active), np.float32), active, starts), (len(scores), net.inputs)
            )
            present = np.broadcast_to(np.arange(SIDES) < ruleset.core.sides, scores.shape).astype(np.float32)
            rounds.append(Round(Samples(features, scores, targets, present), games, mean))
        return _joined(rounds)

    def save(self) -> None:
        stage, learner = self._weights.stages[-1], self._learner
        stage.cpu_seconds, stage.games = round(self.latest.cpu_seconds, 1), self.latest.games
        self._weights.layers = self._matrices()
        checkpoint = Checkpoint(
            recipe=self.recipe,
            weights=self._weights,
            means=[Matrix.of(mean) for mean in learner.means],
            squares=[Matrix.of(square) for square in learner.squares],
            steps=learner.steps,
            curve=self.curve,
        )
        self.folder.mkdir(parents=True, exist_ok=True)
        write_packed(self._checkpoint_path, checkpoint)
        write_packed(self.weights_path, self._weights)
        rows = [Point._fields, *([str(round(value, 4)) for value in point] for point in self.curve)]
        write_atomically(self.folder / "curve.csv", "".join(",".join(row) + "\n" for row in rows))


def _joined(rounds: list[Round]) -> Round:
    if len(rounds) == 1:
        return rounds[0]
    features, *dense = zip(*(each.samples for each in rounds), strict=True)
    samples = Samples(vstack(features, format="csr"), *map(np.concatenate, dense))
    return Round(
        samples, sum(each.games for each in rounds), float(np.mean([each.mean_score for each in rounds]))
    )
