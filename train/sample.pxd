from ..cext.bits cimport u64
from ..cext.core cimport MAX_SIDES
from ..cext.inputs cimport INPUT_WORDS
from ..search.net cimport Value


cdef struct Sample:
    # A position right after a decision. Sides are counted from the seat that made it.
    u64 inputs[INPUT_WORDS]  # a bit for each that is on
    int sides  # that the game has
    float scores[MAX_SIDES]  # so far
    Value target  # what the net should say
    float error  # how far the search moved the net's value, in usual errors; negative if it did not look
