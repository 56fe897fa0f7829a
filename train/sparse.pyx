"""The sums and the gradient of the net's first layer, whose inputs are sparse.

Arrays are contiguous: float32, or of the type `selfplay.SAMPLE`.
"""

from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy

from ..cext.bits cimport popcount, u16, u64
from ..cext.inputs cimport INPUT_WORDS, list_changes, words_for
from .sample cimport Sample

import numpy


cdef extern from "sparse.h":
    void add_rows "kb_add_rows"(const float* matrix, size_t width, const u16* rows, int count, float sign,
                                float* sums) noexcept nogil


cdef struct Change:
    u16* rows[2]  # the inputs that are turned on, and those that are turned off
    int counts[2]  # of each
    bint follows  # the change is from the sample before, and not from no inputs at all


cdef u64 NO_INPUTS[INPUT_WORDS]


cdef inline void* data_of(array) except NULL:
    assert array.flags.c_contiguous
    return <void*><size_t>array.ctypes.data


cdef class Changes:
    """The inputs of a batch, each sample as its difference from the one before, where that is shorter."""

    cdef Change* changes
    cdef u16* lists  # the memory of their rows
    cdef size_t count, inputs, total  # of samples, of the net's inputs, and of all rows in the lists

    def __cinit__(self, batch, int inputs):
        cdef const Sample* samples = <const Sample*>data_of(batch)
        cdef const u64* before
        cdef Change* change
        cdef size_t i
        cdef int word, words = words_for(inputs), on, differing, off
        self.count, self.inputs = len(batch), inputs
        self.changes = <Change*>calloc(self.count, sizeof(Change))
        self.lists = <u16*>malloc(self.count * 64 * words * sizeof(u16))
        if self.changes == NULL or self.lists == NULL:
            raise MemoryError
        for i in range(self.count):
            change, on, differing, off = self.changes + i, 0, 0, 0
            for word in range(words if i else 0):
                on += popcount(samples[i].inputs[word])
                differing += popcount(samples[i].inputs[word] ^ samples[i - 1].inputs[word])
                off += popcount(~samples[i].inputs[word] & samples[i - 1].inputs[word])
            change.follows = differing < on
            change.rows[1] = self.lists + self.total
            change.rows[0] = change.rows[1] + off * change.follows
            before = &samples[i - 1].inputs[0] if change.follows else &NO_INPUTS[0]
            list_changes(before, samples[i].inputs, words, change.rows[0], change.rows[1], change.counts)
            self.total += change.counts[0] + change.counts[1]

    def __dealloc__(self):
        free(self.changes)
        free(self.lists)

    def sums(self, layer):
        """[sample][unit]: the sum of the rows of the inputs that are on, without the bias."""
        sums = numpy.zeros((self.count, layer.shape[1]), numpy.float32)
        cdef const float* matrix = <const float*>data_of(layer)
        cdef float* out = <float*>data_of(sums)
        cdef const Change* change
        cdef size_t i, width = layer.shape[1]
        with nogil:
            for i in range(self.count):
                change = self.changes + i
                if change.follows:
                    memcpy(out, out - width, width * sizeof(float))
                add_rows(matrix, width, change.rows[0], change.counts[0], 1, out)
                add_rows(matrix, width, change.rows[1], change.counts[1], -1, out)
                out += width
        return sums

    def add_gradient(self, gradient, at_sums):
        """Adds the gradient of the first layer, without that of its bias. `at_sums` is the one at `sums`."""
        # A change reaches all the samples that follow from it, so its gradient is the sum of theirs.
        at_changes, ends = at_sums.copy(), numpy.zeros(2 * self.inputs + 1, numpy.intc)
        samples = numpy.empty(self.total + 1, numpy.uint16)
        cdef float* above = <float*>data_of(at_changes)
        cdef float* slope = <float*>data_of(gradient)
        cdef int* end = <int*>data_of(ends)
        cdef u16* changing = <u16*>data_of(samples)
        cdef size_t i, width = gradient.shape[1]
        cdef u16 later
        cdef Py_ssize_t sample
        cdef int start = 0
        with nogil:
            for sample in range(<Py_ssize_t>self.count - 1, 0, -1):
                later = sample
                add_rows(above, width, &later, self.changes[later].follows, 1, above + (later - 1) * width)
            self.sort_by_input(end, changing)
            for i in range(self.inputs):
                if end[2 * i] > start:
                    add_rows(above, width, changing + start, end[2 * i] - start, 1, slope)
                    add_rows(above, width, changing + end[2 * i], end[2 * i + 1] - end[2 * i], -1, slope)
                start, slope = end[2 * i + 1], slope + width

    cdef void sort_by_input(self, int* ends, u16* out) noexcept nogil:
        """A counting sort. Group 2i has the samples that turn input i on, and 2i + 1 those that end it."""
        cdef size_t i, group
        cdef int off, j
        for i in range(self.count):
            for off in range(2):
                for j in range(self.changes[i].counts[off]):
                    ends[2 * self.changes[i].rows[off][j] + off + 1] += 1
        for group in range(2 * self.inputs):
            ends[group + 1] += ends[group]
        for i in range(self.count):
            for off in range(2):
                for j in range(self.changes[i].counts[off]):
                    group = 2 * self.changes[i].rows[off][j] + off
                    out[ends[group]] = i
                    ends[group] += 1
