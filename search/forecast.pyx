"""Plays a position to the end, to see where the points come from."""

from ..cext.bits cimport u64
from ..cext.core cimport CHANCE, MAX_MOVES, NOBODY, Core, Move, Slab, actor_of
from ..cext.rng cimport Rng, below, seeded
from ..cext.state cimport State
from .net cimport Aim, Net


def play_out(State world not None, Net net, Aim aim, u64 seed):
    """The data of the finished game. The world's own seed deals, and `seed` is for the players' choices.

    The net plays all seats; without one they play at random.
    """
    cdef Core core = world.core
    cdef Slab state = world.data
    cdef Rng rng = seeded(seed)
    cdef Move moves[MAX_MOVES]
    if not world.has_seed or (net is not None and net.inputs != core.feature_count):
        raise ValueError("the world has no seed, or the net does not fit")
    with nogil:
        while actor_of(&state) != NOBODY:
            if actor_of(&state) == CHANCE:
                core.apply(&state, core.deal(&state, world.dealer_seed))
            elif net is None:
                core.apply(&state, moves[below(&rng, core.moves(&state, moves))])
            else:
                core.apply(&state, net.best_move(core, &state, aim))
    return core.dump(&state)
