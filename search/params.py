"""Every parameter of `best`. A game's `ai/tuning.toml` changes the defaults, and so can a bot's spec."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta


def _from(least: float, most: float) -> Any:
    return Meta(ge=least, le=most)


class SearchParams(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """The *worth* of a position is what a seat maximizes: its share of the win, and a little for points.

    A move's *error* is how far the net expects a search to move that worth.
    """

    # The worth of a point of lead over the others' mean, which keeps play sensible in a decided game.
    lead: Annotated[float, _from(0, 1)] = 0.006
    # The worth of a point of one's own.
    points: Annotated[float, _from(0, 1)] = 0.0
    # With 0 the win chances are reported as the search has them, without the game's calibration.
    calibrate: Annotated[int, _from(0, 1)] = 1
    # Exploration at the root is multiplied by this when the runners-up are wanted too.
    breadth: Annotated[float, _from(1, 100)] = 2.5

    # The guided search.

    # The exploration bonus of a move without visits, in errors.
    explore: Annotated[float, _from(0, 100)] = 1.0
    # The share of a node's visits that is spread evenly over its moves, however bad they look.
    coverage: Annotated[float, _from(0, 1)] = 0.1
    # How far behind the best, in errors, a move still counts in its node's value.
    softness: Annotated[float, _from(0.001, 100)] = 0.25
    # The net's own value of a decision counts as this many visits to it.
    anchor: Annotated[float, _from(0, 1e6)] = 1.0
    # Usual errors that are taken off a move without visits when the move to play is chosen.
    caution: Annotated[float, _from(0, 100)] = 1.0
    # A new node does not value a move that has been this many errors behind the best in all like positions so
    # far: the history heuristic. With 0 it values all moves.
    cutoff: Annotated[float, _from(0, 100)] = 0
    # A node values the moves that it has put off once it has this many visits.
    ripe: Annotated[int, _from(0, 50)] = 3
    # The net's value before a reveal counts as this many sampled futures.
    trust: Annotated[float, _from(0.001, 1e6)] = 8.0
    # Progressive widening: a reveal gets this many futures for each square root of its visits.
    widen: Annotated[float, _from(0, 100)] = 2.0

    # The guided search where cards are hidden.

    # A rollout lasts for this many further turns of the mover. With 0 there are no rollouts.
    horizon: Annotated[int, _from(0, 100)] = 1
    # The horizon grows by a turn after this many futures, and again whenever their number has quadrupled.
    deepen: Annotated[int, _from(1, 1_000_000)] = 64
    # The variance of a rollout's own noise, as a multiple of the luck that all moves share in its future.
    unshared: Annotated[float, _from(0.001, 1e6)] = 0.5

    # PUCT, in a game with a rollout policy.

    # Scales the bonus of a move with a high prior and few visits.
    puct: Annotated[float, _from(0, 100)] = 0.5
    # The same at the root.
    root_puct: Annotated[float, _from(0, 100)] = 1.5
    # A move that the policy scores this many points lower has 1/e of the prior.
    temperature: Annotated[float, _from(0.01, 100)] = 1.4
    # Added to each prior, where the favourite's is 1.
    floor: Annotated[float, _from(0, 100)] = 0.03
    # A rollout's win is shared as if the scores were uncertain by this part of their spread, to damp noise.
    blur: Annotated[float, _from(0, 100)] = 0.4
    # That also bends the values, so it shrinks with the root of the rollouts, counted in this unit.
    fade: Annotated[float, _from(1, 1e9)] = 2000
    # One leaf in this many is valued by the net and not by a rollout. The two err in different ways.
    net_every: Annotated[int, _from(1, 1000)] = 6
    # The net's value of a root move counts as this many leaves.
    root_trust: Annotated[float, _from(0.001, 1e6)] = 60


KEYS = SearchParams.__struct_encode_fields__
