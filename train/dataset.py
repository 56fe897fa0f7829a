"""Games of self-play as NumPy arrays, for other people's learners. docs/python.md describes the file."""

import io
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from random import Random
from threading import Event
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..bots.analysis import Analysis
from ..bots.base import Request
from ..bots.factory import is_program, make_bot
from ..bots.uct import UctBot
from ..cext.errors import KibitzError, quoted
from ..cext.ruleset import Ruleset
from ..cext.state import State
from ..cext.storage import Kind
from ..engine.adapters.numbering import action_of, legal_actions, rewards

FORMAT = 1
MOST_BYTES = 1 << 30  # of a file's arrays, since whoever loads them holds them in memory
# A zip file starts with 30 bytes and the name of its first member.
KIND = Kind(
    "a file of self-play",
    lambda start: start.startswith("PK") and start.startswith("kibitz_selfplay_format.npy", 30),
    is_text=False,
)

Arrays = dict[str, NDArray[Any]]


def play_games(
    ruleset: Ruleset[Any], bot: str, seeds: range, random_share: float, jobs: int
) -> Generator[Arrays, None, None]:
    """One game for each seed, in their order. Closing the generator stops the searches."""
    if is_program(bot) or not isinstance(make_bot(bot), UctBot):
        raise KibitzError(f"{quoted(bot)} reports no search; valid: best, uct, level1 to level8")
    stop, pool, size = Event(), ThreadPoolExecutor(jobs), 0
    try:
        started = (pool.submit(_play, ruleset, bot, seed % 2**64, random_share, stop) for seed in seeds)
        playing = deque(islice(started, 2 * jobs))
        while playing:
            game = playing.popleft().result()
            playing.extend(islice(started, 1))
            size = size or sum(array.nbytes for array in game.values())  # of the first game
            if size * len(seeds) > MOST_BYTES:
                raise KibitzError(
                    f"a file holds about {MOST_BYTES >> 20:,} MB of arrays, which is {MOST_BYTES // size:,} "
                    "such games: write several files, each with its own --seed"
                )
            yield game
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _play(ruleset: Ruleset[Any], spec: str, seed: int, random_share: float, stop: Event) -> Arrays:
    state, rng = State(ruleset, None, seed), Random(seed)
    rows: list[Arrays] = []
    with closing(make_bot(spec, rng.getrandbits(64))) as bot:
        has_net = bool(bot._files(ruleset))
        while not state.is_over and not stop.is_set():
            view = state.view(state.actor)
            answer = bot._ask(Request(view, stop=stop))
            move = rng.choice(view.legal_moves()) if rng.random() < random_share else answer.move
            rows.append(
                _searched(state, answer, has_net)
                | {
                    "observations": view.observation().astype(np.uint8),
                    "actions": np.array(action_of(state, move), np.int32),
                    "seats": np.array(state.actor, np.int8),
                }
            )
            state.play(move)
    if not state.is_over:
        return {}
    return {name: np.stack([row[name] for row in rows]) for name in rows[0]} | {
        "seeds": np.array([seed], np.uint64),
        "rewards": np.array([rewards(state)], np.float32),
        "scores": np.array([state.scores], np.float32),
    }


def _searched(state: State, answer: Analysis, has_net: bool) -> Arrays:
    core, actions = state.ruleset.core, len(state.ruleset.decisions)
    masks, visits = np.zeros(actions, bool), np.zeros(actions, np.int64)
    values = np.full(actions, np.nan, np.float32)
    masks[legal_actions(state)] = True
    for each in answer.candidates:
        action = action_of(state, each.move)
        visits[action] = each.visits
        if each.visits or has_net or answer.exact:  # in the unit of `rewards`
            win = None if core.for_points else each.win
            values[action] = each.points if win is None else (core.sides * win - 1) / (core.sides - 1)
    return {"masks": masks, "visits": visits, "values": values, "exact": np.array(answer.exact)}


def to_npz(ruleset: Ruleset[Any], bot: str, games: Sequence[Arrays]) -> bytes:
    arrays: dict[str, Any] = {
        "kibitz_selfplay_format": FORMAT,
        "game": ruleset.spec,
        "bot": bot,
        "cards_digest": ruleset.cards_digest,
        "features_version": ruleset.features_version,
        "tokens": list(ruleset.decisions),
        "games": np.repeat(np.arange(len(games), dtype=np.int32), [len(game["seats"]) for game in games]),
        **{name: np.concatenate([game[name] for game in games]) for name in games[0]},
    }
    file = io.BytesIO()
    np.savez_compressed(file, **arrays)
    return file.getvalue()
