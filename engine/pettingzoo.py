"""Kibitz's games as PettingZoo environments."""

from __future__ import annotations

import io
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..cext.errors import KibitzError, alternatives, quoted
from ..cext.game import load
from ..cext.ruleset import seat_name
from ..cext.state import State
from .adapters.extras import needs_extra
from .adapters.numbering import legal_actions, rewards, token_of

with needs_extra("pettingzoo"):
    from pettingzoo import AECEnv  # isort: skip (the error should name this one)
    from gymnasium import spaces
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["env"]

RENDER_MODES = ["ansi", "human"]


def env(spec: str, render_mode: str | None = None) -> Any:
    """The AEC environment for a game spec. A seed in the spec is that of the first `reset`."""
    return OrderEnforcingWrapper(Environment(spec, render_mode))


class Environment(AECEnv):
    """The agents are the seats, `p1` to `p4`. Chance plays itself."""

    def __init__(self, spec: str, render_mode: str | None) -> None:
        super().__init__()
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise KibitzError(f"unknown render mode {quoted(render_mode)}; {alternatives('', RENDER_MODES)}")
        self.game, self.render_mode = load(spec), render_mode
        self.next_seed = Random().getrandbits(64) if self.game.seed is None else self.game.seed
        self.metadata = {"name": self.game.name, "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.possible_agents = [seat_name(seat) for seat in range(self.game.players)]
        self.tokens = self.game.ruleset.decisions  # by action
        self.action_spaces = {agent: spaces.Discrete(len(self.tokens)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}

    def _new_observation_space(self) -> spaces.Dict:
        features = spaces.Box(0, 1, (self.game.ruleset.core.feature_count,), np.float32)
        mask = spaces.Box(0, 1, (len(self.tokens),), np.int8)
        return spaces.Dict({"observation": features, "action_mask": mask})

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        seed = self.next_seed if seed is None else int(seed)
        self.next_seed = Random(seed).getrandbits(64)
        self.kibitz = State(self.game.ruleset, None, seed)
        self.agents = list(self.possible_agents)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._follow()

    def step(self, action: int | None) -> None:
        if self.kibitz.is_over:
            self._was_dead_step(action)
        elif action is None:
            raise KibitzError(f"{self.agent_selection} is to move, so the action cannot be None")
        else:
            self.kibitz.play(token_of(self.kibitz, action, is_chance=False))
            self._follow()

    def _follow(self) -> None:
        """Brings what PettingZoo reads up to date. The only rewards come at the end."""
        self.agent_selection = self.agents[self.kibitz.actor or 0]
        self.terminations = dict.fromkeys(self.agents, self.kibitz.is_over)
        self.rewards = dict(zip(self.agents, rewards(self.kibitz), strict=True))
        self._cumulative_rewards = dict(self.rewards)
        if self.kibitz.is_over:
            for agent, score in zip(self.agents, self.kibitz.scores, strict=True):
                self.infos[agent] = {"score": score}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat, mask = self.possible_agents.index(agent), np.zeros(len(self.tokens), np.int8)
        if seat == self.kibitz.actor:
            mask[legal_actions(self.kibitz)] = 1
        return {"observation": self.kibitz.view(seat).observation(), "action_mask": mask}

    def render(self) -> str | None:
        """The table as the agent to move sees it."""
        from rich.console import Console

        view, text = self.kibitz.view(self.kibitz.actor), io.StringIO()
        console = Console() if self.render_mode == "human" else Console(file=text, width=80)
        console.print(view.ruleset.render(view._data, self.possible_agents))
        return text.getvalue() or None

    def close(self) -> None:
        """It holds nothing that needs closing."""
