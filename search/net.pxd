from ..cext.bits cimport u64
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
    cdef char* block  # the memory of the layers
    cdef void* layers  # a kb_layers of kernels.h
    cdef void* kernel  # the kb_forward that suits this CPU
    cdef int vector_bits  # of that kernel
    cdef u64 serial  # tells a thread's accumulator which net it holds

    cdef int store(self, int width, const float* first, const float* second, const float* third) except -1
    cdef void forward(self, const u64* inputs, float* out) noexcept nogil
    cdef float assess(self, Core core, const void* state, int seat, Value* out) noexcept nogil
    cdef float assess_move(self, Core core, const void* state, Move move, Value* out) noexcept nogil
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


cdef inline float usual_error(const Value* value, int side, int sides) noexcept nogil:
    """The unit of the net's error, in worth. In a decided game the win chance hardly moves."""
    cdef float win = value.win[side]
    if sides == 1:
        return 0.08
    return <float>0.08 * (<float>0.15 + <float>3.4 * max(<float>0, win * (1 - win)))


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
