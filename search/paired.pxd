# Short rollouts with common random numbers, which value the search's leaves where cards are hidden.
#
# The net plays every seat, the mover too, each from its own view. A tree of the mover's later turns would
# pick the best of many noisy values for the mover alone, and so promise more the longer it grew.
from libc.string cimport memcpy, memset

from ..cext.bits cimport u64
from ..cext.core cimport CHANCE, NOBODY, Core, Slab, actor_of, turn_of
from ..cext.rng cimport Rng, seeded
from .graph cimport Node
from .net cimport Net, Value, add_scaled, move_towards
from .params cimport Params, aim_of
from .replies cimport Replies, reply


cdef enum:
    PAIRED_FUTURES = 1024  # those whose luck is kept


cdef struct Luck:
    # How one future has turned out for the leaves that were played into it, against their values at the time.
    Value total
    float count


cdef inline int horizon_of(int draw, const Params* params) noexcept nogil:
    cdef int turns = params.horizon
    draw //= params.deepen
    while draw:
        turns, draw = turns + 1, draw // 4
    return turns


cdef inline int roll_out(Core core, Net net, const Replies* replies, const Params* params, const Slab* leaf,
                         int seat, int turn, u64 seed, int turns, Value* out) noexcept nogil:
    """Writes the mean of the seat's values at the ends of its next turns, and returns the decisions made.

    `turn` is the one at the root.
    """
    cdef Rng rng = seeded(seed)
    cdef Slab state, last  # right after the seat's last decision, which is where the net is asked
    cdef Value value
    cdef int actor, ended = 0, decisions = 0
    cdef bint moved = False
    memcpy(&state, leaf, core.size)
    core.determinize(&state, &rng)
    memset(out, 0, sizeof(Value))
    while ended < turns:
        actor = actor_of(&state)
        if actor == NOBODY:
            net.assess(core, &state, seat, &value)
            add_scaled(out, &value, (turns - ended) / <float>turns)
            break
        if actor == CHANCE:
            core.apply(&state, core.deal(&state, seed))
        elif actor != seat and moved:
            net.assess(core, &last, seat, &value)
            add_scaled(out, &value, 1 / <float>turns)
            ended, moved = ended + 1, False
        else:
            moved = actor == seat and turn_of(&state) != turn
            core.apply(&state, reply(replies, net, core, &state, aim_of(params)))
            decisions += 1
            if moved:
                memcpy(&last, &state, core.size)
    return decisions


cdef inline void count_rollout(Node* leaf, Luck* luck, int draw, const Value* result,
                               const Params* params) noexcept nogil:
    """Every leaf plays the futures in the same order, but not equally many. So each future's luck is
    estimated from all the leaves that have met it, and taken out of their means."""
    cdef int i
    cdef float share
    if draw < PAIRED_FUTURES:
        add_scaled(&luck[draw].total, result, 1)
        add_scaled(&luck[draw].total, &leaf.value, -1)
        luck[draw].count += 1
    leaf.samples += 1
    move_towards(&leaf.first, result, 1 / <float>leaf.samples)
    share = 1 / (leaf.samples + params.trust)
    cdef Value value = leaf.prior
    move_towards(&value, &leaf.first, leaf.samples * share)
    for i in range(min(<int>leaf.samples, <int>PAIRED_FUTURES)):
        add_scaled(&value, &luck[i].total, -share / (luck[i].count + params.unshared))
    leaf.value = value
