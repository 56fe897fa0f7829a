import random

import msgpack
import numpy as np
import pytest

from kibitz.bots import checksummed
from kibitz.bots.weights import KIND, Matrix, read_weights, shipped, write_weights
from kibitz.engine import KibitzError, load
from tests.support import FIXTURES, analyse, played

PIG = FIXTURES / "pig-weights-1.msgpack"
POSITIONS = np.random.default_rng(1).permuted(np.tile(np.arange(79), (20, 1)), axis=1)[:, :30]


@pytest.fixture
def saved(tmp_path):
    write_weights(tmp_path / "net", read_weights(PIG))
    return tmp_path / "net"


def test_a_net_is_saved_in_less_room_and_plays_the_same(saved):
    assert saved.stat().st_size < 0.7 * PIG.stat().st_size
    assert (read_weights(saved).net().outputs(POSITIONS) == read_weights(PIG).net().outputs(POSITIONS)).all()


def test_any_changed_bit_is_noticed(saved):
    data, rng = saved.read_bytes(), random.Random(1)
    for place in [*range(70), *rng.sample(range(len(data)), 50)]:
        saved.write_bytes(data[:place] + bytes([data[place] ^ 1 << rng.randrange(7)]) + data[place + 1 :])
        with pytest.raises(KibitzError, match=r"damaged|format"):
            read_weights(saved)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda fields: fields.update(format=3), "format 3"),
        (lambda fields: fields.update(kind="other"), "not a kibitz-weights file"),
        (lambda fields: fields["layers"][1].update(columns=16), "shapes"),
        (lambda fields: fields["layers"][2].update(values=b"\xff" * 33 * 16 * 4), "not a number"),
    ],
)
def test_bad_weights_are_refused_with_the_cause(tmp_path, change, cause):
    fields = msgpack.unpackb(PIG.read_bytes())
    change(fields)
    (tmp_path / "bad").write_bytes(msgpack.packb(fields))
    with pytest.raises(KibitzError, match=cause):
        read_weights(tmp_path / "bad")


def test_weights_for_another_game_are_refused():
    with pytest.raises(KibitzError, match="for pig, not for leduc"):
        analyse(f"best:nodes=1,weights={PIG}", played("leduc", "*Ks *Qh"))


def test_a_net_is_refused_for_a_number_of_players_that_it_never_learned():
    path = shipped(load("floriferous").ruleset).path
    with pytest.raises(KibitzError, match="has not learned to play with 4 players, only with 2; teach it"):
        analyse(f"best:nodes=1,weights={path}", load("floriferous:players=4,seed=1").start())


def test_weights_with_inputs_from_a_later_version_are_refused(tmp_path):
    weights = read_weights(PIG)
    weights.features_version, weights.layers = 2, (weights.layers[0].with_inputs(90), *weights.layers[1:])
    checksummed.write(tmp_path / "net", KIND, weights)
    with pytest.raises(KibitzError, match="has 90 inputs of version 2, and pig gives 79 of version 1"):
        analyse(f"best:nodes=1,weights={tmp_path / 'net'}", played("pig", ""))


def test_appended_inputs_get_rows_of_zeros_before_the_bias():
    grown = Matrix(2, np.arange(6, dtype="f").tobytes()).with_inputs(4)
    assert np.frombuffer(grown.values, "f").tolist() == [0, 1, 2, 3, 0, 0, 0, 0, 4, 5]


@pytest.mark.parametrize("name", ["white-castle", "coney"])
def test_a_net_of_the_release_gives_the_values_that_it_gave_there(name, tmp_path):
    """The release gave these for a net of random weights, which is too large to keep and is made again."""
    fixture = msgpack.unpackb((FIXTURES / "format-1" / "net-values.msgpack").read_bytes())[name]
    rng, shapes = random.Random(1), [(fixture["inputs"] + 1, 128), (129, 32), (33, 16)]
    layers = [
        np.frombuffer(rng.randbytes(rows * columns), "b") / np.float32(1024) for rows, columns in shapes
    ]
    matrices = [
        {"columns": shape[1], "values": each.tobytes()} for shape, each in zip(shapes, layers, strict=True)
    ]
    (tmp_path / "net").write_bytes(msgpack.packb(fixture["fields"] | {"layers": matrices}))
    state = load(fixture["spec"]).start()
    for move, points in fixture["moves"]:
        found = analyse(f"best:nodes=1,weights={tmp_path / 'net'},horizon=0", state).candidates
        assert {
            each.move: each.points for each in found if each.move in points and not each.visits
        }.items() <= points.items()
        assert len(points) < 3 or any(each.points == points.get(each.move) for each in found)
        state.play(move)
