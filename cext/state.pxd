from .bits cimport u64
from .core cimport Core, Move, Slab


cdef class Position:
    cdef Slab data  # the game's struct
    cdef Core core
    cdef readonly object ruleset
    cdef bytes origin  # the struct where the history starts, or None for the start of the game
    cdef list events  # the history, packed by `pack_event`

    cdef int attach(self, object ruleset) except -1
    cdef int find(self, object token) except -1
    cdef str token(self, Move move, bint chance)


cdef class State(Position):
    cdef bint has_seed
    cdef u64 dealer_seed

    cdef int advance(self, Move move) except -1
    cdef int deal(self) except -1


cdef class View(Position):
    cdef int observer  # a seat, or NOBODY


cdef inline int pack_event(Move move, int actor, int hidden_from) noexcept:
    # Bit s of `hidden_from` is set if seat s did not see the move, and bit 4 if the public did not.
    return move | (actor + 1) << 16 | hidden_from << 20


cdef inline Move event_move(int event) noexcept:
    return event & 0xFFFF


cdef inline int event_actor(int event) noexcept:
    return (event >> 16 & 7) - 1
