"""The value net at play.

Its outputs are relative to the seat that it sees the game from: four sides' points still to come, four
offsets, a sharpness, and the logarithm of its own error. A side's win logit is its offset plus the sharpness
times its expected final score, so that what is learned about points carries over to winning. The error is how
far a search is expected to move the position's worth, as a multiple of `usual_error`.

As in NNUE, each thread keeps the first layer's sums for its last position, and adds only what has changed.
"""

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.math cimport expf, fabsf, rintf
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from ..cext.bits cimport i16, u16
from ..cext.core cimport MAX_ACTIVE, MAX_MOVES, NOBODY, Result, Slab, actor_of
from ..cext.inputs cimport INPUT_WORDS, MAX_INPUTS, list_changes, set_input, words_for
from ..cext.rng cimport Rng, seeded


cdef extern from "kernels.h":
    enum:
        KB_BLOCK, KB_MAX_WIDTH, KB_MIDDLE, KB_OUTPUTS, KB_ONE

    ctypedef struct kb_layers:
        int inputs, width
        i16* first
        i16* second
        float* second_bias
        float* third

    ctypedef struct kb_change:
        const u16* added
        const u16* removed
        int additions, removals

    ctypedef void (*kb_forward)(const kb_layers*, const kb_change*, i16* sums, float* out) noexcept nogil
    kb_forward kb_path(int bits)


cdef extern from "changes.h":
    enum:
        KB_SLACK

    void kb_list_changes_512(const u64*, const u64*, int, u16*, u16*, int*) noexcept nogil


cdef enum:
    UNIT = 10  # points in one unit of output
    LARGEST = 31  # the weight that fixed point can hold
    SHARPNESS = 2 * MAX_SIDES  # outputs
    ERROR = SHARPNESS + 1


cdef struct Accumulator:
    i16 sums[KB_MAX_WIDTH]  # of the first layer
    u64 inputs[INPUT_WORDS]  # that are on
    u64 serial  # of the net


cdef extern from *:
    """
    #ifdef _MSC_VER
    static __declspec(thread) __declspec(align(64))
    #else
    static __thread __attribute__((aligned(64)))
    #endif
    char kb_thread_memory[2048];
    /* Through a volatile, or GCC would ask the loader for this address again at every use. */
    static CYTHON_INLINE void* kb_own_memory(void) {
        void* volatile address = kb_thread_memory;
        return address;
    }
    """
    void* thread_memory "kb_own_memory"() noexcept nogil


assert sizeof(Accumulator) <= 2048

BLOCK, MAX_WIDTH, MIDDLE, OUTPUTS, POINTS_UNIT = KB_BLOCK, KB_MAX_WIDTH, KB_MIDDLE, KB_OUTPUTS, UNIT
MAX_WEIGHT, SHARPNESS_OUTPUT, ERROR_OUTPUT = LARGEST, SHARPNESS, ERROR
VECTOR_BITS = tuple([bits for bits in (512, 256, 128, 0) if kb_path(bits) != NULL])  # the fastest first

cdef u64 nets_made = 0


cdef inline i16 fixed(float weight) noexcept nogil:
    return <i16>rintf(weight * <int>KB_ONE)


def to_fixed_point(bytes floats not None):
    """Float32 weights as the 16-bit numbers with which the net plays."""
    cdef Py_ssize_t i, count = len(floats) // 4
    cdef bytes out = PyBytes_FromStringAndSize(NULL, 2 * count)
    for i in range(count):
        (<i16*><char*>out)[i] = fixed((<const float*><char*>floats)[i])
    return out


def from_fixed_point(bytes numbers not None):
    cdef Py_ssize_t i, count = len(numbers) // 2
    cdef bytes out = PyBytes_FromStringAndSize(NULL, 4 * count)
    for i in range(count):
        (<float*><char*>out)[i] = (<const i16*><char*>numbers)[i] / <float><int>KB_ONE
    return out


cdef const float* checked_weights(bytes layer) except NULL:
    cdef const float* weights = <const float*><char*>layer
    cdef Py_ssize_t i, within = 0, count = len(layer) // 4
    for i in range(count):
        within += fabsf(weights[i]) <= <int>LARGEST
    if within < count:
        raise ValueError(f"a weight is not a number from -{MAX_WEIGHT} to {MAX_WEIGHT}")
    return weights


cdef class Net:
    """Each layer is a buffer of float32: a matrix from its inputs to its outputs, and a row for the bias."""

    def __cinit__(self, first, second, third, int vector_bits=VECTOR_BITS[0]):
        global nets_made
        first, second, third = bytes(first), bytes(second), bytes(third)
        width = max(1, len(second) // (4 * MIDDLE) - 1)
        rows = len(first) // (4 * width)
        sizes = [4 * rows * width, 4 * (width + 1) * MIDDLE, 4 * (MIDDLE + 1) * OUTPUTS]
        sizes_fit = sizes == [len(first), len(second), len(third)]
        if not (sizes_fit and width <= MAX_WIDTH and width % BLOCK == 0 and 1 < rows <= MAX_INPUTS):
            raise ValueError("the layers have shapes that do not fit")
        self.kernel = <void*>kb_path(vector_bits)
        if self.kernel == NULL:
            raise ValueError(f"this processor has no vectors of {vector_bits} bits")
        nets_made += 1
        self.inputs, self.serial, self.vector_bits = rows - 1, nets_made, vector_bits
        self.store(width, checked_weights(first), checked_weights(second), checked_weights(third))

    cdef int store(self, int width, const float* first, const float* second, const float* third) except -1:
        cdef Py_ssize_t i, k, weights = (self.inputs + 1) * width
        cdef size_t floats = KB_MIDDLE + (KB_MIDDLE + 1) * KB_OUTPUTS
        self.block = <char*>malloc(sizeof(kb_layers) + 64 + 2 * (weights + width * KB_MIDDLE) + 4 * floats)
        if self.block == NULL:
            raise MemoryError
        cdef kb_layers* layers = <kb_layers*>self.block
        self.layers, layers.inputs, layers.width = layers, self.inputs, width
        layers.first = <i16*>(<size_t>(layers + 1) + 63 & ~<size_t>63)  # on a cache line
        layers.second = layers.first + weights
        layers.second_bias = <float*>(layers.second + width * KB_MIDDLE)
        layers.third = layers.second_bias + KB_MIDDLE
        for i in range(weights):
            layers.first[i] = fixed(first[i])
        for i in range(width):
            for k in range(KB_MIDDLE):
                layers.second[(i & ~1) * KB_MIDDLE + 2 * k + (i & 1)] = fixed(second[i * KB_MIDDLE + k])
        memcpy(layers.second_bias, second + width * KB_MIDDLE, 4 * KB_MIDDLE)
        memcpy(layers.third, third, 4 * (KB_MIDDLE + 1) * KB_OUTPUTS)
        return 0

    def __dealloc__(self):
        free(self.block)

    cdef void forward(self, const u64* inputs, float* out) noexcept nogil:
        cdef Accumulator* last = <Accumulator*>thread_memory()
        cdef const kb_layers* layers = <const kb_layers*>self.layers
        cdef u16 added[MAX_ACTIVE + KB_SLACK]
        cdef u16 removed[MAX_ACTIVE + KB_SLACK]
        cdef int counts[2]
        cdef int words = words_for(self.inputs)
        if last.serial != self.serial:
            memset(last.inputs, 0, sizeof(last.inputs))
            memcpy(last.sums, layers.first + self.inputs * layers.width, layers.width * sizeof(i16))
            last.serial = self.serial
        if self.vector_bits == 512:
            kb_list_changes_512(last.inputs, inputs, words, added, removed, counts)
        else:
            list_changes(last.inputs, inputs, words, added, removed, counts)
        memcpy(last.inputs, inputs, words * sizeof(u64))
        cdef kb_change change = kb_change(&added[0], &removed[0], counts[0], counts[1])
        (<kb_forward>self.kernel)(layers, &change, last.sums, out)

    cdef float assess(self, Core core, const void* state, int seat, Value* out) noexcept nogil:
        """Writes the value of the position right after a decision of the seat, and returns its error."""
        cdef u64 inputs[INPUT_WORDS]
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
            return 0
        memset(inputs, 0, (words_for(self.inputs) + 1) * sizeof(u64))
        core.encode(state, seat, inputs)
        self.forward(inputs, outputs)
        core.scores(state, scores)
        sharpness = expf(min(outputs[<int>SHARPNESS], <float>4)) / <int>UNIT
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
        return expf(max(<float>-3, min(outputs[<int>ERROR], <float>2)))

    cdef float assess_move(self, Core core, const void* state, Move move, Value* out) noexcept nogil:
        """The same after a move of the actor. The error is 0 only if the value is the game's true result."""
        cdef Slab child
        cdef Rng rng
        memcpy(&child, state, core.size)
        core.apply(&child, move)
        if not core.has_secrets or core.scorable(&child):
            return self.assess(core, &child, actor_of(state), out)
        rng = seeded(core.hash(state))  # the score depends on masked cards, so one deal stands in for them
        memcpy(&child, state, core.size)
        core.determinize(&child, &rng)
        core.apply(&child, move)
        return self.assess(core, &child, actor_of(state), out) or 1

    cdef Move best_move(self, Core core, const void* state, Aim aim) noexcept nogil:
        """The actor's move with the best value right after it."""
        cdef Move moves[MAX_MOVES]
        cdef Value value
        cdef int i, best = 0, count = core.moves(state, moves)
        cdef float score, highest = -1e30
        for i in range(count if count > 1 else 0):
            self.assess_move(core, state, moves[i], &value)
            score = worth(&value, actor_of(state), core.sides, aim)
            if score > highest:
                best, highest = i, score
        return moves[best]

    def outputs(self, positions):
        """The raw outputs for each row of a matrix that lists the active inputs."""
        import numpy

        positions = numpy.atleast_2d(positions)
        if positions.size and not 0 <= positions.min() <= positions.max() < self.inputs:
            raise ValueError("the net has no such input")
        if positions.shape[1] > MAX_ACTIVE:
            raise ValueError(f"a position has up to {MAX_ACTIVE} inputs on")
        active = numpy.ascontiguousarray(positions, numpy.uint16)
        answer = numpy.empty((len(positions), OUTPUTS), numpy.float32)
        cdef const u16* rows = <const u16*><size_t>active.ctypes.data
        cdef float* out = <float*><size_t>answer.ctypes.data
        cdef u64 inputs[INPUT_WORDS]
        cdef Py_ssize_t row, i, count = len(positions), length = positions.shape[1]
        for row in range(count):
            memset(inputs, 0, sizeof(inputs))
            for i in range(length):
                set_input(inputs, rows[row * length + i], True)
            self.forward(inputs, out + row * KB_OUTPUTS)
        return answer
