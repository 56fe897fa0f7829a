"""Kibitz's games and bots in OpenSpiel. Importing this registers the game `kibitz(spec=...)`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import quote, unquote

import numpy as np

from ..bots import make_bot
from ..cext import game as games
from ..cext.core import HIDDEN
from ..cext.errors import KibitzError
from ..cext.ruleset import Ruleset
from .adapters.extras import needs_extra
from .adapters.numbering import action_of, legal_actions, reward_bounds, rewards, token_of

with needs_extra("openspiel"):
    import pyspiel

__all__ = ["bot", "load"]

DEFAULT_SPEC = "floriferous"
LONGEST_GAME = 10_000  # decisions; a loose bound
Type, Private = pyspiel.GameType, pyspiel.PrivateInfoType


def load(spec: str) -> SpielGame:
    """The `pyspiel.Game` for a game spec without a seed."""
    return SpielGame({"spec": _quoted(games.load(spec).spec)})


def bot(spec: str = "best", seed: int | None = None) -> SpielBot:
    """The `pyspiel.Bot` for a bot spec. It plays any seat of a game from `load`."""
    return SpielBot(spec, seed)


def _quoted(spec: str) -> str:
    """OpenSpiel's game strings have a use of their own for `=` and `,`."""
    return quote(spec, safe=":")


def _game_type(ruleset: Ruleset[Any] | None) -> Any:
    """The type of one game or, for OpenSpiel's registry, one that covers them all."""
    has_chance = ruleset is None or bool(ruleset.outcomes)
    has_secrets = ruleset is None or ruleset.core.has_secrets
    return Type(
        short_name="kibitz",
        long_name=ruleset.title if ruleset else "Kibitz",
        dynamics=Type.Dynamics.SEQUENTIAL,
        chance_mode=Type.ChanceMode.EXPLICIT_STOCHASTIC if has_chance else Type.ChanceMode.DETERMINISTIC,
        information=Type.Information.IMPERFECT_INFORMATION
        if has_secrets
        else Type.Information.PERFECT_INFORMATION,
        utility=Type.Utility.ZERO_SUM if ruleset and _is_zero_sum(ruleset) else Type.Utility.GENERAL_SUM,
        reward_model=Type.RewardModel.TERMINAL,
        min_num_players=1,
        max_num_players=4,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"spec": DEFAULT_SPEC},
    )


def _is_zero_sum(ruleset: Ruleset[Any]) -> bool:
    core = ruleset.core
    return sum(ruleset.score_bounds) == 0 if core.for_points else core.sides == core.players


class SpielGame(pyspiel.Game):
    def __init__(self, params: Mapping[str, str] | None = None) -> None:
        spec = (params or {}).get("spec", DEFAULT_SPEC)
        self.kibitz = games.load(spec if "=" in spec else unquote(spec))
        if self.kibitz.seed is not None:
            raise KibitzError("OpenSpiel plays chance itself: leave the seed out of the spec")
        ruleset = self.kibitz.ruleset
        least, most = reward_bounds(ruleset)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(ruleset.decisions),
            max_chance_outcomes=len(ruleset.outcomes),
            num_players=self.kibitz.players,
            min_utility=least,
            max_utility=most,
            utility_sum=0.0 if _is_zero_sum(ruleset) else None,
            max_game_length=LONGEST_GAME,
        )
        super().__init__(_game_type(ruleset), info, {"spec": _quoted(self.kibitz.spec)})

    def new_initial_state(self, position: str | Mapping[str, Any] | None = None) -> SpielState:
        """`position` is a FEN, as `str(state)` gives it, or the fields of `to_dict()`."""
        state = SpielState(self)
        if position is not None:
            start = games.from_fen(position) if isinstance(position, str) else self.kibitz.from_dict(position)
            if start.ruleset.spec != self.kibitz.spec:
                raise KibitzError(f"the position is of {start.ruleset.spec}, not of {self.kibitz.spec}")
            if start._seed is not None:
                raise KibitzError("OpenSpiel plays chance itself: leave the seed out of the FEN")
            if not all(map(start._knows, range(start.players))):
                raise KibitzError("OpenSpiel needs a position in which no card is masked")
            state.kibitz = start
        return state

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        if params:
            raise KibitzError(f"the observer takes no parameters, not {params}")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        return Observer(self.kibitz.ruleset.core.feature_count, kind)

    def __reduce__(self) -> tuple[Any, ...]:
        return load, (self.kibitz.spec,)


class SpielState(pyspiel.State):
    _past_player: int | None = None  # set while an action only goes into OpenSpiel's history

    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self.kibitz = game.kibitz.start()

    def current_player(self) -> int:
        actor = self.kibitz.actor if self._past_player is None else self._past_player
        if actor is None:
            return int(pyspiel.PlayerId.CHANCE if self.kibitz.is_chance else pyspiel.PlayerId.TERMINAL)
        return actor

    def is_terminal(self) -> bool:
        return self.kibitz.is_over

    def returns(self) -> list[float]:
        return rewards(self.kibitz)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return sorted((action_of(self.kibitz, token), odds) for token, odds in self.kibitz.chance_outcomes())

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> SpielState:
        """A state that the player cannot tell from this one. Its history is the player's masked one."""
        view, world = self.kibitz.view(player), SpielState(self.get_game())
        for actor, token in zip(view._actors, view.history, strict=True):
            world._past_player = int(pyspiel.PlayerId.CHANCE) if actor is None else actor
            world.apply_action(action_of(self.kibitz, token))
        world._past_player = None
        world.kibitz = view.sample(int(sampler() * 2**53))
        world.kibitz._set_seed(None)
        return world

    def _legal_actions(self, player: int) -> list[int]:
        return legal_actions(self.kibitz)

    def _apply_action(self, action: int) -> None:
        if self._past_player is None:
            self.kibitz.play(token_of(self.kibitz, action, self.kibitz.is_chance))

    def _action_to_string(self, player: int, action: int) -> str:
        is_chance = player == pyspiel.PlayerId.CHANCE
        return "*" * is_chance + "?" if action == HIDDEN else token_of(self.kibitz, action, is_chance)

    def __str__(self) -> str:
        return self.kibitz.fen()


class Observer:
    """Shows a view: as its FEN, with the masked history for perfect recall, or else also as net inputs."""

    def __init__(self, size: int, kind: Any) -> None:
        self.has_public, self.private, self.has_recall = (
            kind.public_info,
            kind.private_info,
            kind.perfect_recall,
        )
        has_tensor = self.has_public and self.private == Private.SINGLE_PLAYER and not self.has_recall
        self.tensor = np.zeros(size, np.float32) if has_tensor else None
        self.dict = {} if self.tensor is None else {"observation": self.tensor}

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = state.kibitz.view(player).observation()

    def string_from(self, state: SpielState, player: int) -> str:
        whole, seat = state.kibitz, player if self.private == Private.SINGLE_PLAYER else None
        seen = whole if self.private == Private.ALL_PLAYERS else whole.view(seat)
        fields, history = seen.fen().split(), seen.history if self.has_recall else []
        if not self.has_public:
            public = whole.view(None)
            known = set(public.fen().split())
            fields = [field for field in fields if field not in known]
            history = [token for token, shown in zip(history, public.history, strict=False) if token != shown]
        words = [*fields, "after", *history] if self.has_recall else fields
        return " ".join(words if seat is None else [f"p{seat + 1}:", *words])


class SpielBot(pyspiel.Bot):
    def __init__(self, spec: str, seed: int | None) -> None:
        super().__init__()
        self.kibitz = make_bot(spec, seed=seed)

    def __reduce__(self) -> tuple[Any, ...]:
        return SpielBot, (self.kibitz._spec, self.kibitz._seed)

    def step(self, state: SpielState) -> int:
        if not isinstance(state, SpielState):
            raise KibitzError("a Kibitz bot plays only the games of kibitz.engine.openspiel.load")
        position = state.kibitz
        return action_of(position, self.kibitz.choose(position.view(position.actor)))

    def restart(self) -> None:
        self.kibitz.new_game(self.kibitz._seed + 1)

    def restart_at(self, state: SpielState) -> None:
        self.restart()

    def inform_action(self, state: SpielState, player: int, action: int) -> None:
        """A view holds the whole history, so there is nothing to note."""

    def provides_policy(self) -> bool:
        return True

    def get_policy(self, state: SpielState) -> list[tuple[int, float]]:
        return [(self.step(state), 1.0)]

    def step_with_policy(self, state: SpielState) -> tuple[list[tuple[int, float]], int]:
        action = self.step(state)
        return [(action, 1.0)], action


pyspiel.register_game(_game_type(None), SpielGame)
