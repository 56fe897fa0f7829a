import numpy as np
import pytest

from kibitz.search.net import MAX_WEIGHT, VECTOR_BITS, Net
from kibitz.train.layers import random_layers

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


@pytest.mark.parametrize("width", [128, 256, 384, 512])
@pytest.mark.parametrize("scale", [1, 1000], ids=["ordinary", "overflowing"])
@pytest.mark.parametrize("bits", VECTOR_BITS[:-1])
def test_every_vector_path_agrees_with_the_portable_one(width, scale, bits):
    layers = [np.clip(layer * scale, -MAX_WEIGHT, MAX_WEIGHT) for layer in random_layers(700, width, seed=2)]
    assert (Net(*layers, bits).outputs(ACTIVE) == Net(*layers, 0).outputs(ACTIVE)).all()


def test_a_position_has_one_value_whichever_positions_and_nets_came_before():
    layers, other = random_layers(700, 128, seed=1), Net(*random_layers(700, 256, seed=2))
    net, alone = Net(*layers), [Net(*layers).outputs(row)[0].tolist() for row in ACTIVE]
    assert net.outputs(ACTIVE).tolist() == alone
    other.outputs(ACTIVE)
    assert net.outputs(ACTIVE[::-1]).tolist() == alone[::-1]


def test_an_input_that_the_net_lacks_is_refused():
    with pytest.raises(ValueError, match="no such input"):
        Net(*random_layers(10, 128, seed=1)).outputs([[10]])
