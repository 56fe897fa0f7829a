"""Trains a small bot by self-play, and enters it in a match against `random`:

python examples/learning_bot.py floriferous --seconds 60

The policy is linear in the observation, and learns by REINFORCE with RMSProp. With --data it imitates the
search in a file of `kibitz selfplay` instead:

kibitz selfplay floriferous --games 1000 --seed 1000000 --out games.npz
python examples/learning_bot.py floriferous --data games.npz --seconds 5

Afterwards the spec python:examples/learning_bot.py:Learned:weights=policy.npy names the bot in any match of
that game.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import quote
from zipfile import BadZipFile

import numpy as np

from kibitz.engine.batch import Batch

GAMES, DECISIONS, RATE = 256, 1024, 0.01  # for each update


class Learned:
    def __init__(self, weights: str):
        self.weights = np.load(weights)
        self.columns = None

    def new_game(self, seed):
        """It remembers nothing, so one object serves for all games."""

    def choose(self, view):
        if self.columns is None:
            tokens = Batch(view.fen().split()[0], 1).tokens
            self.columns = {token: action for action, token in enumerate(tokens)}
        logits = view.observation() @ self.weights
        return max(view.legal_moves(), key=lambda move: logits[self.columns[move]])


def policy(observations, masks, weights):
    """The logits, and the probability of each action."""
    logits = np.where(masks, observations @ weights, -np.inf)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return logits, odds / odds.sum(axis=1, keepdims=True)


def self_play(batch, weights, rng):
    """Plays one game in each environment, and returns the policy gradient."""
    step, playing = batch.reset(), np.ones(batch.size, bool)
    rewards, decisions = np.zeros_like(step.rewards), []
    while playing.any():
        logits, odds = policy(step.observations, step.masks, weights)
        actions = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)  # a sample of those odds
        slopes = -odds  # of the log-probability of the action, by logit
        slopes[np.arange(batch.size), actions] += 1
        games = np.flatnonzero(playing)
        decisions.append((games, step.seats[games], step.observations[games], slopes[games]))
        step = batch.step(actions)
        rewards[playing] += step.rewards[playing]
        playing &= ~step.done
    advantages = rewards - rewards.mean(axis=0)
    return sum(seen.T @ (slopes * advantages[games, seats, None]) for games, seats, seen, slopes in decisions)


def imitation(data, weights, rng):
    """The gradient that moves the policy towards the search's visits, in a sample of the decisions."""
    rows = rng.integers(len(data["actions"]), size=DECISIONS)
    seen, visits = data["observations"][rows], data["visits"][rows].astype(np.float32)
    visits[np.arange(DECISIONS), np.nanargmax(data["values"][rows], axis=1)] += (
        1  # a solved decision has none
    )
    _, odds = policy(seen, data["masks"][rows], weights)
    return seen.T @ (visits / visits.sum(axis=1, keepdims=True) - odds)


def read_data(path, batch):
    try:
        with np.load(path) as file:
            data = dict(file)
    except (OSError, ValueError, TypeError, EOFError, BadZipFile) as error:
        sys.exit(f"cannot read {path}: {error}")
    if data.get("kibitz_selfplay_format") != 1:
        sys.exit(f"{path} is not a file of `kibitz selfplay` in format 1")
    if (tuple(data["tokens"]), data["observations"].shape[1]) != (batch.tokens, batch.features):
        sys.exit(f"{path} holds games of {data['game']}, with other moves or observations")
    return data


def train(spec, seconds, path):
    batch, rng = Batch(spec, GAMES), np.random.default_rng(1)
    data = path and read_data(path, batch)
    batch.reset(seed=10**6)  # later resets go on from this seed
    weights = np.zeros((batch.features, len(batch.tokens)), np.float32)
    squares, updates, started = np.ones_like(weights), 0, time.process_time()
    while time.process_time() - started < seconds:
        gradient = imitation(data, weights, rng) if data else self_play(batch, weights, rng)
        squares += 0.1 * (gradient**2 - squares)
        weights += RATE * gradient / np.sqrt(squares + 1e-6)
        updates += 1
    games = len(data["seeds"]) if data else updates * GAMES
    print(f"Learned from {games:,} games.", file=sys.stderr)
    return weights, batch.game.players


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game")
    parser.add_argument("--seconds", type=int, default=60, help="CPU time to train for")
    parser.add_argument("--weights", type=Path, default=Path("policy.npy"), help="a new file to save them in")
    parser.add_argument("--data", type=Path, help="a file of `kibitz selfplay` to learn from")
    options, for_match = parser.parse_known_args()
    if options.weights.exists():
        parser.error(f"{options.weights} exists: delete it, or name another file with --weights")
    weights, players = train(options.game, options.seconds, options.data)
    with options.weights.open("xb") as file:
        np.save(file, weights)
    bots = [
        f"python:{__file__}:Learned:weights={quote(str(options.weights))}",
        *["random"] * max(1, players - 1),
    ]
    sys.exit(subprocess.call([sys.executable, "-m", "kibitz.ui", "match", options.game, *bots, *for_match]))


if __name__ == "__main__":
    main()
