import numpy as np
import pytest

from kibitz.search.net import ERROR_OUTPUT, Net
from kibitz.train.curvature import InputMoments
from kibitz.train.layers import random_layers, widened
from kibitz.train.learner import Learner
from kibitz.train.loss import backpropagate
from kibitz.train.selfplay import SAMPLE
from kibitz.train.sparse import Changes

pytestmark = pytest.mark.checked
INPUTS = 200


def walk(count, rng):
    """Samples of which most differ a little from the one before, as a matrix and as a batch."""
    dense = np.logical_xor.accumulate(
        rng.random((count, INPUTS)) < np.where(np.arange(count) % 8, 0.03, 0.5)[:, None]
    )
    batch = np.zeros(count, SAMPLE)
    batch["inputs"][:, :4] = np.packbits(np.pad(dense, [(0, 0), (0, 56)]), 1, "little").view(np.uint64)
    batch["sides"], batch["win"][:, 0], batch["error"] = 1, 1, -1
    return dense.astype(np.float32), batch


def test_sums_by_differences_are_the_product_of_the_matrices():
    (dense, batch), first = walk(50, np.random.default_rng(1)), random_layers(INPUTS, 128, seed=1)[0]
    assert Changes(batch, INPUTS).sums(first) == pytest.approx(dense @ first[:-1], abs=1e-5)


def test_the_first_layers_gradient_is_that_of_that_product():
    rng = np.random.default_rng(1)
    (dense, batch), at_sums = walk(50, rng), rng.normal(size=(50, 128)).astype(np.float32)
    gradient = np.ones((INPUTS + 1, 128), np.float32)
    Changes(batch, INPUTS).add_gradient(gradient, at_sums)
    assert gradient[:-1] == pytest.approx(1 + dense.T @ at_sums, abs=1e-4)


def test_a_gradient_divided_by_the_inputs_moments_is_the_least_squares_fit():
    rng = np.random.default_rng(1)
    dense, batch = walk(8192, rng)
    dense, weights = np.pad(dense, [(0, 0), (0, 1)], constant_values=1), rng.normal(size=(INPUTS + 1, 3))
    gradient = (dense.T @ (dense @ weights) / len(dense)).astype(np.float32)
    fit = InputMoments(batch["inputs"].copy(), INPUTS).divide(gradient)
    assert np.abs(fit - weights)[:-1].mean() < 0.1


def test_the_gradient_of_the_points_matches_finite_differences():
    rng, layers = np.random.default_rng(1), random_layers(INPUTS, 128, seed=1)
    _, batch = walk(30, rng)
    batch["points"][:, 0] = rng.uniform(0, 30, 30)
    found, slopes = backpropagate(layers, batch), [np.zeros_like(layer) for layer in layers]
    found.add_gradients(slopes)
    for layer, slope in zip(layers, slopes, strict=True):
        steepest = np.unravel_index(np.abs(slope).argmax(), slope.shape)
        layer[steepest] += 1e-3
        rise = (backpropagate(layers, batch).squared_error - found.squared_error) / 1e-3
        layer[steepest] -= 1e-3
        assert rise / 200 == pytest.approx(slope[steepest], rel=0.05)  # the loss is half, in tens of points


def test_the_error_head_learns_the_mean_error_of_each_kind_of_position():
    rng, learner = np.random.default_rng(1), Learner(random_layers(INPUTS, 128, seed=1))
    dense, batch = walk(8192, rng)
    batch["error"] = rng.exponential(np.where(dense[:, 0], 2, 0.5))
    for _ in range(20):
        learner.learn(batch, 0.003, batch=2048)
    net = Net(*learner.layers)
    errors = np.exp([net.outputs(np.flatnonzero(row))[0, ERROR_OUTPUT] for row in dense[:400]])
    assert [np.median(errors[dense[:400, 0] == on]) for on in (0, 1)] == pytest.approx([0.5, 2], rel=0.35)


def test_a_widened_net_starts_with_the_same_outputs():
    layers, active = random_layers(50, 128, seed=1), np.arange(40).reshape(4, 10)
    wide = widened(layers, 256, seed=2)
    assert wide[0].shape == (51, 256)
    assert (Net(*wide).outputs(active) == Net(*layers).outputs(active)).all()


def test_dead_units_are_revived_without_changing_the_outputs():
    rng, learner = np.random.default_rng(1), Learner(random_layers(INPUTS, 128, seed=1))
    (dense, batch), (first, second, _) = walk(1024, rng), learner.layers
    first[-1, :40] = second[-1, :10] = -20

    def run():
        hidden = np.maximum(dense @ first[:-1] + first[-1], 0)
        middle = np.maximum(hidden @ second[:-1] + second[-1], 0)
        return hidden[:, :40], middle[:, :10], middle @ learner.layers[2][:-1]

    *_, before = run()
    learner.revive(batch, rng)
    hidden, middle, after = run()
    assert np.r_[(hidden > 0).mean(0), (middle > 0).mean(0)] == pytest.approx(1 / 3, abs=0.05)
    assert after == pytest.approx(before, abs=0.01)
