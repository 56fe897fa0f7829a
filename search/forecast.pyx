"""Plays a position to the end, to see where a seat's points come from."""

from libc.string cimport memset

from ..cext.bits cimport mix, u64
from ..cext.core cimport CHANCE, MAX_CATEGORIES, MAX_MOVES, NOBODY, Core, Move, Slab, actor_of
from ..cext.rng cimport Rng, below, seeded
from ..cext.state cimport View
from .net cimport Aim, Net


def final_points(View view not None, Net net, Aim aim, u64 seed, u64 number):
    """The seat's points by category at the end of one future.

    The net plays all seats; without one they play at random.
    """
    cdef Core core = view.core
    cdef Slab state = view.data
    cdef u64 future = mix(mix(seed) + number)
    cdef Rng rng = seeded(future)
    cdef Move moves[MAX_MOVES]
    cdef int parts[MAX_CATEGORIES]
    if view.observer < 0 or (net is not None and net.inputs != core.feature_count):
        raise ValueError("the view or the net does not fit")
    with nogil:
        core.determinize(&state, &rng)
        while actor_of(&state) != NOBODY:
            if actor_of(&state) == CHANCE:
                core.apply(&state, core.deal(&state, future))
            elif net is None:
                core.apply(&state, moves[below(&rng, core.moves(&state, moves))])
            else:
                core.apply(&state, net.best_move(core, &state, aim))
    memset(parts, 0, sizeof(parts))
    core.categories(&state, view.observer, parts)
    return parts
