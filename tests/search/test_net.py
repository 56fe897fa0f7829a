import numpy as np
import pytest

from kibitz.search.net import MAX_WEIGHT, Net
from kibitz.train.learner import random_layers

pytestmark = pytest.mark.checked
ACTIVE = np.random.default_rng(1).permuted(np.tile(np.arange(700), (50, 1)), axis=1)[:, :60]


@pytest.mark.parametrize("width", [128, 384])
def test_fixed_point_agrees_with_floating_point(width):
    first, second, third = layers = random_layers(700, width, seed=1)
    third *= 20
    hidden = np.maximum(first[ACTIVE].sum(1) + first[-1], 0)
    expected = np.maximum(hidden @ second[:-1] + second[-1], 0) @ third[:-1] + third[-1]
    assert expected.std() > 0.3
    assert Net(*layers).outputs(ACTIVE) == pytest.approx(expected, abs=0.03)


@pytest.mark.parametrize("width", [128, 256])
@pytest.mark.parametrize("scale", [1, 1000], ids=["ordinary", "overflowing"])
def test_the_portable_path_agrees_with_simd(width, scale):
    layers = [np.clip(layer * scale, -MAX_WEIGHT, MAX_WEIGHT) for layer in random_layers(700, width, seed=2)]
    fastest, portable = Net(*layers), Net(*layers, portable=True)
    assert not portable.uses_simd
    if not fastest.uses_simd:
        pytest.skip("this CPU has no AVX2")
    assert (fastest.outputs(ACTIVE) == portable.outputs(ACTIVE)).all()


def test_an_input_that_the_net_lacks_is_refused():
    with pytest.raises(ValueError, match="no such input"):
        Net(*random_layers(10, 128, seed=1)).outputs([[10]])
