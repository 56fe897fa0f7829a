import numpy as np
import pytest

from kibitz.search.net import ERROR_OUTPUT, Net
from kibitz.train.layers import random_layers, widened
from kibitz.train.learner import Learner, gradients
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


def test_the_first_layers_step_has_the_gradient_of_that_product():
    rng = np.random.default_rng(1)
    (dense, batch), at_sums = walk(50, rng), rng.normal(size=(50, 128)).astype(np.float32)
    layer, means, squares = np.zeros((3, INPUTS + 1, 128), np.float32)
    Changes(batch, INPUTS).step(layer, means, squares, at_sums, 0.9, 0.99, 0.1)
    assert means[:-1] == pytest.approx(dense.T @ at_sums, abs=1e-4)
    assert (layer * means <= 0).all()


def test_the_gradient_of_the_points_matches_finite_differences():
    rng, layers = np.random.default_rng(1), random_layers(INPUTS, 128, seed=1)
    dense, batch = walk(30, rng)
    batch["points"][:, 0] = rng.uniform(0, 30, 30)
    found = gradients(layers, batch, Changes(batch, INPUTS))
    for layer, slope in zip(layers, [dense.T @ found.at_sums, found.second, found.third], strict=True):
        steepest = np.unravel_index(np.abs(slope).argmax(), slope.shape)
        layer[steepest] += 1e-3
        rise = (gradients(layers, batch, Changes(batch, INPUTS)).squared_error - found.squared_error) / 1e-3
        layer[steepest] -= 1e-3
        assert rise / 200 == pytest.approx(slope[steepest], rel=0.05)  # the loss is half, in tens of points


def test_the_error_head_learns_the_mean_error_of_each_kind_of_position():
    rng, learner = np.random.default_rng(1), Learner(random_layers(INPUTS, 128, seed=1))
    dense, batch = walk(8192, rng)
    batch["error"] = rng.exponential(np.where(dense[:, 0], 2, 0.5))
    for _ in range(40):
        learner.learn(batch, 0.003, rng)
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
    learner.learn(batch, 0, rng)
    first[-1, :40] = second[-1, :10] = -20

    def run():
        hidden = np.maximum(dense @ first[:-1] + first[-1], 0)
        middle = np.maximum(hidden @ second[:-1] + second[-1], 0)
        return hidden[:, :40], middle[:, :10], middle @ learner.layers[2][:-1]

    *_, before = run()
    learner.revive(rng)
    hidden, middle, after = run()
    assert np.r_[(hidden > 0).mean(0), (middle > 0).mean(0)] == pytest.approx(1 / 3, abs=0.05)
    assert after == pytest.approx(before, abs=0.01)
