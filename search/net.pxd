from ..cext.bits cimport u16
from ..cext.core cimport MAX_SIDES, Core, Move


cdef struct Value:
    float win[MAX_SIDES]  # each side's expected share of the win
    float points[MAX_SIDES]  # each side's expected final score


cdef struct Aim:
    # What points are worth, beside a whole win.
    float lead  # each point above the mean of the others
    float points  # each point of one's own


cdef class Net:
    cdef readonly int inputs
    cdef object arrays  # owns the memory of the layers
    cdef void* layers  # a kb_layers of kernels.h
    cdef void* kernel  # the kb_forward that suits this CPU

    cdef void forward(self, const u16* active, int count, float* out) noexcept nogil
    cdef void assess(self, Core core, const void* state, int seat, Value* out) noexcept nogil
    cdef Move best_move(self, Core core, const void* state, Aim aim) noexcept nogil


cdef inline float lead(const Value* value, int side, int sides) noexcept nogil:
    """A side's points above the mean of the others."""
    cdef float others = -value.points[side]
    cdef int other
    for other in range(sides):
        others += value.points[other]
    return value.points[side] - others / max(1, sides - 1)


cdef inline float worth(const Value* value, int side, int sides, Aim aim) noexcept nogil:
    """What a side maximizes: its share of the win, and what the aim gives for points.

    Alone at the table, a point is worth about as much as in a close game of two.
    """
    if sides == 1:
        return <float>0.04 * value.points[0]
    return value.win[side] + aim.lead * lead(value, side, sides) + aim.points * value.points[side]


cdef inline tuple prospects(const Value* value, int seat, Core core):
    """The last fields of a `Row`."""
    wins = tuple([min(1.0, max(0.0, value.win[side])) for side in range(core.players)])
    return value.points[seat], wins, lead(value, seat, core.sides)


cdef inline void add_scaled(Value* total, const Value* value, float weight) noexcept nogil:
    cdef Value copy = value[0]  # cannot overlap the total, so the loop becomes vector code
    cdef int i
    for i in range(2 * MAX_SIDES):
        (<float*>total)[i] += weight * (<float*>&copy)[i]


cdef inline void move_towards(Value* mean, const Value* value, float fraction) noexcept nogil:
    cdef Value change = value[0]
    add_scaled(&change, mean, -1)
    add_scaled(mean, &change, fraction)
