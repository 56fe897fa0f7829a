"""Trains a small bot by self-play, and enters it in a match against `random`:

python examples/learning_bot.py floriferous --seconds 60

The policy is linear in the observation, and learns by REINFORCE with RMSProp. Afterwards the spec
python:examples/learning_bot.py:Learned:weights=policy.npy names it in any match of that game.
"""

import argparse
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import quote

import numpy as np

from kibitz.engine.batch import Batch

GAMES, RATE = 256, 0.01  # for each update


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


def self_play(batch, weights, rng):
    """Plays one game in each environment, and returns the policy gradient."""
    step, playing = batch.reset(), np.ones(batch.size, bool)
    rewards, decisions = np.zeros_like(step.rewards), []
    while playing.any():
        logits = np.where(step.masks, step.observations @ weights, -np.inf)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        odds /= odds.sum(axis=1, keepdims=True)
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


def train(spec, seconds):
    batch, rng = Batch(spec, GAMES), np.random.default_rng(1)
    batch.reset(seed=10**6)  # later resets go on from this seed
    weights = np.zeros((batch.features, len(batch.tokens)), np.float32)
    squares, games, started = np.ones_like(weights), 0, time.process_time()
    while time.process_time() - started < seconds:
        gradient = self_play(batch, weights, rng)
        squares += 0.1 * (gradient**2 - squares)
        weights += RATE * gradient / np.sqrt(squares + 1e-6)
        games += GAMES
    print(f"Learned from {games:,} games.", file=sys.stderr)
    return weights, batch.game.players


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game")
    parser.add_argument("--seconds", type=int, default=60, help="CPU time to train for")
    parser.add_argument("--weights", type=Path, default=Path("policy.npy"), help="a new file to save them in")
    options, for_match = parser.parse_known_args()
    if options.weights.exists():
        parser.error(f"{options.weights} exists: delete it, or name another file with --weights")
    weights, players = train(options.game, options.seconds)
    with options.weights.open("xb") as file:
        np.save(file, weights)
    bots = [
        f"python:{__file__}:Learned:weights={quote(str(options.weights))}",
        *["random"] * max(1, players - 1),
    ]
    sys.exit(subprocess.call([sys.executable, "-m", "kibitz.ui", "match", options.game, *bots, *for_match]))


if __name__ == "__main__":
    main()
