"""Plays a position to the end, to see where the points come from."""

from libc.math cimport logf

from ..cext.bits cimport mix, u64
from ..cext.core cimport CHANCE, MAX_MOVES, NOBODY, Core, Move, Slab, actor_of, turn_of
from ..cext.state cimport State
from .net cimport Aim, Net, Value, worth


cdef inline float gumbel(u64 key) noexcept nogil:
    return -logf(-logf(((mix(key) >> 41) + <float>0.5) / (1 << 23)))


cdef Move softmax_move(Core core, Net net, const Slab* state, Aim aim, float temperature,
                       u64 seed) noexcept nogil:
    """The noise belongs to the turn and the move, so games that share a seed choose alike where they can."""
    cdef Move moves[MAX_MOVES]
    cdef Value value
    cdef int i, best = 0, count = core.moves(state, moves)
    cdef float score, highest = -1e30
    for i in range(count if count > 1 else 0):
        net.assess_move(core, state, moves[i], &value)
        score = worth(&value, actor_of(state), core.sides, aim)
        score += temperature * gumbel(seed + (turn_of(state) << 16) + moves[i])
        if score > highest:
            best, highest = i, score
    return moves[best]


def play_out(State world not None, Net net, Aim aim, float temperature, u64 seed):
    """The data of the finished game. The world's own seed deals, and `seed` is for the players' choices.

    The net plays all seats: a move that is worth `temperature` less is 1/e as likely. Without a net they play
    at random.
    """
    cdef Core core = world.core
    cdef Slab state = world.data
    cdef Move moves[MAX_MOVES]
    if not world.has_seed or (net is not None and net.inputs != core.feature_count):
        raise ValueError("the world has no seed, or the net does not fit")
    with nogil:
        while actor_of(&state) != NOBODY:
            if actor_of(&state) == CHANCE:
                core.apply(&state, core.deal(&state, world.dealer_seed))
            elif net is None:
                seed = mix(seed + 1)
                core.apply(&state, moves[seed % core.moves(&state, moves)])
            else:
                core.apply(&state, softmax_move(core, net, &state, aim, temperature, seed))
    return core.dump(&state)
