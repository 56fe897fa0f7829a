cimport cython

from ..cext.bits cimport u32, u64
from ..cext.core cimport Move, Slab
from ..cext.rng cimport Rng
from .graph cimport Edge, Node
from .history cimport History
from .net cimport Net, Value
from .paired cimport Luck
from .params cimport Params
from .replies cimport Replies
from .search cimport Search
from .table cimport Table


cdef struct Step:
    # An edge that a thread has taken and not yet backed up.
    Slab state  # at the node
    Node* node
    Node* child  # NULL if there is none
    int index  # of the edge, or -1 if there was none to take
    long long visits  # simulations that the thread makes below the edge
    long long until  # the number of the last of them
    int decisions  # of a rollout from the node
    bint valued  # the net ran, which ends a simulation


@cython.final
cdef class Guided(Search):
    cdef Net net
    cdef Params params
    cdef Replies replies  # where cards are hidden
    cdef Luck* luck  # the same: by future
    cdef History history
    cdef Node* top
    cdef u64 futures  # the seed of the sampled futures
    cdef Table table
    cdef int overdrawn  # nodes by which the last slice went beyond its count
    cdef int running  # threads in a slice

    cdef void set_root(self, const Slab* state) noexcept nogil
    cdef void make_room(self) noexcept nogil
    cdef float unit(self, const Node* node) noexcept nogil
    cdef Edge* best_edge(self, const Node* node, const Edge* but) noexcept nogil
    cdef u32 new_choice(self, const Slab* state, Node* fields, const Move* moves, const Value* prior,
                        bint opens_turn) noexcept nogil
    cdef void value_move(self, const Slab* state, Edge* edge) noexcept nogil
    cdef void value_the_rest(self, const Slab* state, Node* node) noexcept nogil
    cdef u32 reach(self, const Slab* state, u64 key, const Value* prior, int level, bint opens_turn,
                   bint* valued) noexcept nogil
    cdef u64 seed_of(self, const Node* node, int draw) noexcept nogil
    cdef u64 play_future(self, Slab* state, const Node* node, int draw) noexcept nogil
    cdef u32 take(self, Step* step, int index, long long most) noexcept nogil
    cdef void link(self, Step* step, u32 child) noexcept nogil
    cdef void step_choice(self, Step* step, long long most, int known) noexcept nogil
    cdef void step_futures(self, Step* step, long long most) noexcept nogil
    cdef void draw_future(self, Step* step, int draw) noexcept nogil
    cdef int add_future(self, Node* node, u64 key, int draw, u32 child, const Value* first) noexcept nogil
    cdef void step_rollout(self, Step* step) noexcept nogil
    cdef int descend(self, Step* path, int depth, int known, long long now, long long last) noexcept nogil
    cdef int back_up(self, const Step* path, int depth, long long now) noexcept nogil
    cdef void cut_short(self, Step* path, int depth, long long now) noexcept nogil
