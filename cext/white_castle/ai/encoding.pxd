# Turns numbers and sets into inputs of the net. Each function takes the next `length` of them.
from ...bits cimport u64
from ...inputs cimport set_group, set_level, set_one


cdef enum:
    GROUPS = 18  # of effects; see cards/vocabulary.py


cdef struct Cursor:
    u64* inputs  # all of them, as bits
    int first  # of the next group


cdef inline void mark(Cursor* at, bint on, int value, int length) noexcept nogil:
    """One-hot, or nothing at all."""
    set_one(at.inputs, at.first, on, value, length)
    at.first += length


cdef inline void hot(Cursor* at, int value, int length) noexcept nogil:
    mark(at, True, value, length)


cdef inline void level(Cursor* at, int value, int length) noexcept nogil:
    set_level(at.inputs, at.first, value, length)
    at.first += length


cdef inline void several(Cursor* at, u64 members, int length) noexcept nogil:
    set_group(at.inputs, at.first, members, length)
    at.first += length
