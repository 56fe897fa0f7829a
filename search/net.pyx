"""The value net at play.

Its outputs are relative to the seat that it sees the game from: four sides' points still to come, four
offsets, and a sharpness. A side's win logit is its offset plus the sharpness times its expected final score,
so that what is learned about points carries over to winning.
"""

from libc.math cimport expf
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from ..cext.bits cimport i16
from ..cext.core cimport MAX_ACTIVE, MAX_MOVES, NOBODY, Result, Slab, actor_of

import numpy


cdef extern from "kernels.h":
    enum:
        KB_BLOCK, KB_MAX_WIDTH, KB_MIDDLE, KB_OUTPUTS, KB_ONE

    ctypedef struct kb_layers:
        int inputs, width
        const i16* first
        const i16* second
        const float* second_bias
        const float* third

    ctypedef void (*kb_forward)(const kb_layers* net, const u16* active, int count, float* out) noexcept nogil
    void kb_forward_portable(const kb_layers* net, const u16* active, int count, float* out) noexcept nogil
    kb_forward kb_fastest()


cdef enum:
    UNIT = 10  # points in one unit of output

BLOCK, MAX_WIDTH, MIDDLE, OUTPUTS, POINTS_UNIT = KB_BLOCK, KB_MAX_WIDTH, KB_MIDDLE, KB_OUTPUTS, UNIT
MAX_WEIGHT = 31  # what fixed point can hold


def aligned(array, dtype):
    """A copy that starts on a cache line."""
    size = array.size * numpy.dtype(dtype).itemsize
    room = numpy.empty(size + 64, numpy.uint8)
    copy = room[-room.ctypes.data % 64:][:size].view(dtype).reshape(array.shape)
    copy[...] = array
    return copy


def check_layers(first, second, third):
    """Each layer is a matrix from its inputs to its outputs, with the bias as one more row."""
    width = first.shape[1] if first.ndim == 2 else 0
    shapes_fit = second.shape == (width + 1, MIDDLE) and third.shape == (MIDDLE + 1, OUTPUTS)
    if not (shapes_fit and 0 < width <= MAX_WIDTH and width % BLOCK == 0 and 1 < len(first) <= 0x10000):
        raise ValueError("the layers have shapes that do not fit")
    if not all([(abs(layer) <= MAX_WEIGHT).all() for layer in (first, second, third)]):
        raise ValueError(f"a weight is not a number from -{MAX_WEIGHT} to {MAX_WEIGHT}")


cdef class Net:
    def __cinit__(self, first, second, third, bint portable=False):
        check_layers(first, second, third)
        pairs = second[:-1].reshape(-1, 2, MIDDLE).transpose(0, 2, 1)
        fixed = [aligned(numpy.rint(layer * <int>KB_ONE), numpy.int16) for layer in (first, pairs)]
        self.arrays = [*fixed, aligned(second[-1], numpy.float32), aligned(third, numpy.float32)]
        cdef size_t addresses[4]
        addresses[:] = [array.ctypes.data for array in self.arrays]
        cdef kb_layers* layers = <kb_layers*>malloc(sizeof(kb_layers))
        if layers == NULL:
            raise MemoryError
        self.layers, self.inputs = layers, len(first) - 1
        layers.inputs, layers.width = self.inputs, first.shape[1]
        layers.first, layers.second = <const i16*>addresses[0], <const i16*>addresses[1]
        layers.second_bias, layers.third = <const float*>addresses[2], <const float*>addresses[3]
        self.kernel = <void*>kb_forward_portable if portable else <void*>kb_fastest()

    def __dealloc__(self):
        free(self.layers)

    @property
    def uses_simd(self):
        return self.kernel != <void*>kb_forward_portable

    cdef void forward(self, const u16* active, int count, float* out) noexcept nogil:
        (<kb_forward>self.kernel)(<const kb_layers*>self.layers, active, count, out)

    cdef void assess(self, Core core, const void* state, int seat, Value* out) noexcept nogil:
        """The value of the position right after a decision of the seat."""
        cdef u16 active[MAX_ACTIVE]
        cdef float outputs[KB_OUTPUTS]
        cdef int scores[MAX_SIDES]
        cdef Result result
        cdef int offset, side
        cdef float sharpness, highest = -1e30, total = 0
        memset(out, 0, sizeof(Value))
        if actor_of(state) == NOBODY:
            core.result(state, &result)
            for side in range(core.sides):
                out.win[side], out.points[side] = result.win[side], result.points[side]
            return
        self.forward(active, core.features(state, seat, active), outputs)
        core.scores(state, scores)
        sharpness = expf(min(outputs[2 * MAX_SIDES], <float>4)) / <int>UNIT
        side = seat
        for offset in range(core.sides):
            out.points[side] = scores[side] + <int>UNIT * outputs[offset]
            out.win[side] = outputs[MAX_SIDES + offset] + sharpness * out.points[side]
            highest = max(highest, out.win[side])
            side = side + 1 if side + 1 < core.sides else 0
        for side in range(core.sides):
            out.win[side] = 1 if out.win[side] == highest else expf(out.win[side] - highest)
            total += out.win[side]
        for side in range(core.sides):
            out.win[side] /= total

    cdef Move best_move(self, Core core, const void* state, Aim aim) noexcept nogil:
        """The actor's move with the best value right after it."""
        cdef Move moves[MAX_MOVES]
        cdef Slab child
        cdef Value value
        cdef int i, best = 0, seat = actor_of(state), count = core.moves(state, moves)
        cdef float score, highest = -1e30
        for i in range(count if count > 1 else 0):
            memcpy(&child, state, core.size)
            core.apply(&child, moves[i])
            self.assess(core, &child, seat, &value)
            score = worth(&value, seat, core.sides, aim)
            if score > highest:
                best, highest = i, score
        return moves[best]

    def outputs(self, features):
        """The raw outputs for each row of a matrix of input numbers."""
        features = numpy.atleast_2d(features)
        if features.size and not 0 <= features.min() <= features.max() < self.inputs:
            raise ValueError("the net has no such input")
        active = numpy.ascontiguousarray(features, numpy.uint16)
        answer = numpy.empty((len(features), OUTPUTS), numpy.float32)
        cdef const u16* rows = <const u16*><size_t>active.ctypes.data
        cdef float* out = <float*><size_t>answer.ctypes.data
        cdef Py_ssize_t row, count = len(features), length = features.shape[1]
        for row in range(count):
            self.forward(rows + row * length, length, out + row * KB_OUTPUTS)
        return answer
