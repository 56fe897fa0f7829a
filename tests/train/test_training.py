import csv
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from kibitz.bots import make_bot
from kibitz.bots.weights import read_weights, shipped
from kibitz.engine import KibitzError, load
from kibitz.search.net import ERROR_OUTPUT, Net
from kibitz.search.params import SearchParams
from kibitz.train import rounds
from kibitz.train.layers import array_of
from kibitz.train.selfplay import SelfPlay
from kibitz.train.trainer import Trainer, read_checkpoint
from kibitz.ui.cli import run
from tests.support import FIXTURES

SOLO = "floriferous:players=1"
POLICY = {"noise": 0, "wild": 0, "lookahead": 0, "searched": 1, "futures": 1, "trace": 1, "inner_trace": 1}


def train(trainer, games, jobs=1):
    with ThreadPoolExecutor(jobs) as pool:
        return list(trainer.run(None, games, rounds.on_threads(pool), jobs))


def self_play(spec, samples, **policy):
    ruleset = load(spec).ruleset
    return SelfPlay(ruleset, shipped(ruleset).net(ruleset), SearchParams(), POLICY | policy, 1).play(samples)


@pytest.fixture
def small_rounds(monkeypatch):
    monkeypatch.setattr(rounds, "ROUND_SAMPLES", 4096)


@pytest.fixture(scope="module")
def short_run(tmp_path_factory):
    """A folder with a short run, and the weights from before it."""
    folder = tmp_path_factory.mktemp("run")
    trainer = Trainer(folder, [SOLO], {"lookahead": 0, "rate": 0.004})
    trainer.save()
    start = shutil.copy(trainer.weights_path, folder / "start.msgpack")
    train(trainer, 12_000, jobs=2)
    return folder, start


def mean_score(weights, deals=150):
    bot, total = make_bot(f"best:nodes=1,weights={weights}", seed=1), 0
    for deal in range(deals):
        state = load(f"{SOLO},seed={deal}").start()
        while not state.is_over:
            state.play(bot.choose(state.view(0)))
        total += state.scores[0]
    return total / deals


def test_a_short_run_improves_on_its_start(short_run):
    folder, start = short_run
    assert mean_score(folder / "weights.msgpack") > mean_score(start) + 2


def test_weights_say_how_they_were_made(short_run):
    (stage,) = read_weights(short_run[0] / "weights.msgpack").stages
    assert stage.command.startswith(f"kibitz train {SOLO} --games 12000 ")
    assert (" --rate 0.004 --searched 1 --seed 1 " in stage.command, stage.seed) == (True, 1)
    assert stage.games >= 12_000
    assert stage.cpu_seconds > 0


def test_another_recipe_is_refused_in_a_used_folder(short_run):
    with pytest.raises(KibitzError, match="other specs, seed"):
        Trainer(short_run[0], ["pig"], {"seed": 2})


def test_a_damaged_checkpoint_is_noticed_and_left_alone(short_run, tmp_path):
    data = bytearray((short_run[0] / "checkpoint.msgpack").read_bytes())
    data[len(data) // 2] ^= 1
    (tmp_path / "checkpoint.msgpack").write_bytes(data)
    with pytest.raises(KibitzError, match="its checksum does not match"):
        Trainer(tmp_path, [SOLO], {})
    assert (tmp_path / "checkpoint.msgpack").read_bytes() == data


def test_a_run_of_the_release_goes_on(tmp_path, small_rounds):
    path = shutil.copy(FIXTURES / "format-1" / "pig-checkpoint.msgpack", tmp_path / "checkpoint.msgpack")
    before = read_checkpoint(path)
    assert (before.curve[-1].games, before.recipe.lookahead) == (310, 3)
    assert run(["train", "pig", "--out", str(tmp_path), "--games", "311", "--jobs", "1"]) == 0
    after = read_checkpoint(path)
    assert (after.curve[:-1], after.recipe) == (before.curve, before.recipe)
    moved = array_of(after.weights.layers[0]) - array_of(before.weights.layers[0])
    assert 0 < np.abs(moved).mean() < 0.1 * np.abs(array_of(before.weights.layers[0])).mean()


def test_a_run_keeps_a_second_trainer_out_and_goes_on_after_a_kill(tmp_path, capsys):
    arguments = ["train", "pig", "--out", str(tmp_path), "--jobs", "1", "--games"]
    with subprocess.Popen([sys.executable, "-m", "kibitz.ui", *arguments, "100000000"]) as process:
        while not (tmp_path / "curve.csv").exists() and process.poll() is None:
            time.sleep(0.05)
        status = run([*arguments, "1"])
        process.send_signal(signal.SIGKILL)
    assert (status, "another trainer is running" in capsys.readouterr().err) == (2, True)
    before = (tmp_path / "curve.csv").read_text().splitlines()
    games = int(list(csv.DictReader(before))[-1]["games"])
    assert run([*arguments, str(games + 1)]) == 0
    after = (tmp_path / "curve.csv").read_text().splitlines()
    assert after[:-1] == before


def test_more_futures_take_luck_out_of_the_targets_and_keep_their_mean():
    one, many = (self_play(SOLO, 20_000, futures=futures)[0]["points"][:, 0] for futures in (1, 8))
    assert many.mean() == pytest.approx(one.mean(), abs=0.6)
    assert many.std() < 0.95 * one.std()


def test_a_wild_last_move_does_not_lower_the_targets_before_it():
    ruleset, policy = load(SOLO).ruleset, POLICY | {"wild": 1}
    net = shipped(ruleset).net(ruleset)
    games = [SelfPlay(ruleset, net, SearchParams(), policy, seed).play(1) for seed in range(30)]
    regrets = [samples["points"][-1, 0] - score for samples, _, score in games]
    assert min(regrets) > -1e-3
    assert max(regrets) >= 1


@pytest.mark.checked
@pytest.mark.parametrize("spec", ["white-castle", "coney:players=3", SOLO])
def test_the_search_adds_samples_of_moves_that_were_not_played(spec):
    (plain, games, _), (searched, fewer, _) = (self_play(spec, 1500, lookahead=each) for each in (0, 8))
    assert len(searched) / fewer > 1.3 * len(plain) / games
    assert (plain["error"] < 0).all()
    assert (searched["error"] > 0).mean() > 0.5
    assert searched["win"].sum(1) == pytest.approx(1, abs=0.01)


def test_only_the_given_share_of_the_decisions_is_searched():
    plays = [self_play("white-castle", 6000, lookahead=4, searched=share) for share in (0, 0.2, 1)]
    none, some, every = (len(samples) / games for samples, games, _ in plays)
    assert 1.5 * none < some < every / 1.5
    assert (plays[0][0] == self_play("white-castle", 6000, searched=0)[0]).all()


@pytest.mark.parametrize("game", ["coney", "white-castle"])
def test_self_play_does_not_shun_a_move_for_being_hard_to_judge(game):
    ruleset = load(game).ruleset
    first, second, third = map(array_of, shipped(ruleset).weights.layers)
    games = []
    for spread in (0, 1):
        third[:, ERROR_OUTPUT] = np.random.default_rng(1).normal(0, spread, len(third))
        games.append(SelfPlay(ruleset, Net(first, second, third), SearchParams(), POLICY, 1).play(500)[0])
    assert np.array_equal(*games)


def round_of(spec, lookahead):
    ruleset = load(spec).ruleset
    layers = list(map(array_of, shipped(ruleset).weights.for_inputs_of(ruleset, spec).layers))
    recipe = rounds.Recipe(specs=(spec,), lookahead=lookahead)
    return rounds.play_round(recipe, [rounds.Rules.of(ruleset)], layers, 0, 1).samples


@pytest.mark.parametrize("spec", ["white-castle", SOLO])
@pytest.mark.parametrize("lookahead", [1, 30])
def test_the_errors_that_a_net_learns_have_one_scale_whatever_the_search(small_rounds, spec, lookahead):
    errors = round_of(spec, lookahead)["error"]
    assert errors[errors >= 0].mean() == pytest.approx(1, abs=1e-3)
    assert errors[errors >= 0].std() > 0.3


def predicted_and_true_errors(spec, count):
    ruleset = load(spec).ruleset
    net = shipped(ruleset).net(ruleset)
    samples, _, _ = self_play(ruleset.spec, count, lookahead=3, searched=0.03)
    samples = samples[samples["error"] >= 0]
    inputs = np.unpackbits(samples["inputs"].copy().view(np.uint8), axis=1, bitorder="little")
    return np.exp([net.outputs(np.flatnonzero(row))[0, ERROR_OUTPUT] for row in inputs]), samples["error"]


def highest_over_lowest_quarter(predicted, errors):
    lowest, *_, highest = np.array_split(errors[np.argsort(predicted)], 4)
    return highest.mean() / lowest.mean()


@pytest.mark.parametrize(
    "spec",
    [
        "white-castle:players=1,rival=hard",
        *(f"{game}:players={players}" for game in ("white-castle", "coney") for players in (2, 3, 4)),
    ],
)
def test_a_shipped_net_tells_large_errors_from_small_ones(spec):
    predicted, errors = predicted_and_true_errors(spec, 30_000)
    assert predicted.mean() == pytest.approx(1, abs=0.15)
    assert highest_over_lowest_quarter(predicted, errors) > 1.5


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_general_coney_net_tells_its_errors_apart_on_an_unseen_deck(tmp_path, players):
    (tmp_path / "deck.csv").write_text(load("coney").ruleset.generated_cards(1), encoding="utf-8")
    spec = f"coney:players={players},cards={tmp_path / 'deck.csv'}"
    assert highest_over_lowest_quarter(*predicted_and_true_errors(spec, 30_000)) > 1.5


def test_a_net_for_two_players_starts_near_the_truth_with_four(tmp_path, small_rounds):
    start = str(shipped(load("floriferous").ruleset).path)
    (first,) = train(Trainer(tmp_path, ["floriferous:players=4"], {"start": start, "rate": 1e-6}), 1)
    assert first.points_error < 5


def test_from_best_starts_with_the_shipped_net(tmp_path):
    ruleset = load("coney:players=3").ruleset
    Trainer(tmp_path, [ruleset.spec], {"start": "best"}).save()
    start, best = read_weights(tmp_path / "weights.msgpack"), shipped(ruleset)
    assert start.stages[:-1] == best.weights.stages
    assert (start.net().outputs(range(0, 900, 9)) == best.net(ruleset).outputs(range(0, 900, 9))).all()


def test_generated_decks_get_their_share_of_a_round(tmp_path, small_rounds, monkeypatch):
    decks = []

    def spy(ruleset, *arguments):
        decks.append(ruleset.cards_digest)
        return SelfPlay(ruleset, *arguments)

    monkeypatch.setattr(rounds, "SelfPlay", spy)
    train(Trainer(tmp_path, ["coney"], {"generated": 0.5}), 1)
    assert [digest == load("coney").ruleset.cards_digest for digest in decks] == [True, False]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--rate nan", "nan"),
        ("--from best", "no net ships for pig"),
        ("--generated 1", "cannot generate cards"),
    ],
)
def test_a_run_that_cannot_work_is_refused(tmp_path, capsys, options, cause):
    assert run(["train", "pig", "--out", str(tmp_path), *options.split()]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "weights.msgpack").exists()
