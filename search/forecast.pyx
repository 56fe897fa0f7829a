"""Plays a position to the end many times, to see where a seat's points come from."""

from libc.string cimport memset

from ..cext.bits cimport mix, u64
from ..cext.core cimport CHANCE, MAX_CATEGORIES, MAX_MOVES, NOBODY, Core, Move, Slab, actor_of
from ..cext.rng cimport Rng, below, seeded
from ..cext.state cimport View
from .net cimport Net


def category_totals(View view not None, Net net, float margin, u64 seed, int first, int count):
    """The seat's final points by category, summed over the futures with these numbers.

    The net plays all seats; without one they play at random.
    """
    cdef Core core = view.core
    cdef Slab state
    cdef Rng rng
    cdef Move moves[MAX_MOVES]
    cdef int parts[MAX_CATEGORIES]
    cdef double totals[MAX_CATEGORIES]
    cdef int number, i
    cdef u64 future
    if view.observer < 0 or (net is not None and net.inputs != core.feature_count):
        raise ValueError("the view or the net does not fit")
    memset(totals, 0, sizeof(totals))
    with nogil:
        for number in range(first, first + count):
            state, future = view.data, mix(mix(seed) + number)
            rng = seeded(future)
            core.determinize(&state, &rng)
            while actor_of(&state) != NOBODY:
                if actor_of(&state) == CHANCE:
                    core.apply(&state, core.deal(&state, future))
                elif net is None:
                    core.apply(&state, moves[below(&rng, core.moves(&state, moves))])
                else:
                    core.apply(&state, net.best_move(core, &state, margin))
            memset(parts, 0, sizeof(parts))
            core.categories(&state, view.observer, parts)
            for i in range(MAX_CATEGORIES):
                totals[i] += parts[i]
    return totals
