from libc.math cimport logf, sqrtf

from ..cext.bits cimport u32, u64
from ..cext.core cimport MAX_MOVES, MAX_SIDES, Core, Move, Result, Slab, actor_of, turn_of
from ..cext.rng cimport Rng
from .locks cimport lock, unlock


cdef extern from *:
    """
    #if defined(__GNUC__)
    #define kb_prefetch(address) __builtin_prefetch(address)
    #else
    #define kb_prefetch(address) ((void)0)
    #endif
    """
    void prefetch "kb_prefetch"(const void* address) noexcept nogil


cdef enum:
    MAX_DEPTH = 512  # moves in the tree part of one simulation; a longer line ends in a playout
    MAX_LINE = 96  # moves in a reported line


cdef struct Tally:
    # The playouts that began with one root move, with the mover's points.
    u64 count
    double wins[MAX_SIDES]
    double points, points_squared


cdef class Search:
    cdef Slab root
    cdef Core core
    cdef object tokens  # of the decisions
    cdef int seat  # the mover at the root
    cdef Move root_moves[MAX_MOVES]
    cdef int root_count
    cdef bint restricted  # the root moves are not the legal moves
    cdef Py_ssize_t root_length  # of the history at the root; -1 without a tree
    cdef Rng rng
    cdef Tally* tallies  # by move
    cdef char* block  # as allocated
    cdef char* arena  # inside it, at the start of a cache line
    cdef size_t capacity  # bytes
    cdef public bint shared  # several threads may be in `run`; set it before the first `prepare`
    cdef public float breadth  # above 1, the searches of `best` explore more at the root
    cdef char apart[64]  # keeps what threads write off the cache line of what they only read
    cdef char lock, arena_lock  # the first is for the tallies, and for what else a search names
    cdef size_t used  # bytes
    cdef readonly int seldepth
    cdef char further_apart[64]

    cdef void clear(self) noexcept nogil
    cdef bint follow(self, const Slab* state, Move move) noexcept nogil
    cdef void settle(self) noexcept nogil
    cdef void simulate(self, long long count, Rng* rng) noexcept nogil
    cdef long long simulate_for(self, double seconds, long long count, Rng* rng) noexcept nogil
    cdef bint can_make(self, const Slab* state, Move move) noexcept nogil
    cdef bint follow_history(self, list events, const Slab* goal) except -1
    cdef tuple spell(self, const Move* line, int length)
    cdef object playout_row(self, const Move* line, int length, u64 visits, double utility)


cdef inline bint in_turn(Search search, const Slab* state) noexcept nogil:
    """Whether the next decision belongs to the turn at the root."""
    return actor_of(state) == search.seat and turn_of(state) == turn_of(&search.root)


cdef inline void tally(Tally* total, const Result* result, int seat, int sides) noexcept nogil:
    cdef int side
    total.count += 1
    for side in range(sides):
        total.wins[side] += result.win[side]
    total.points += result.points[seat]
    total.points_squared += result.points[seat] * result.points[seat]


cdef inline void add_tally(Tally* total, const Tally* more) noexcept nogil:
    cdef int side
    total.count += more.count
    for side in range(MAX_SIDES):
        total.wins[side] += more.wins[side]
    total.points += more.points
    total.points_squared += more.points_squared


cdef inline void enter(Search search, char* flag) noexcept nogil:
    if search.shared:
        lock(flag)


cdef inline void leave(Search search, char* flag) noexcept nogil:
    if search.shared:
        unlock(flag)


cdef inline float ucb_width(u64 trials) noexcept nogil:
    """UCB1 with constant 0.7: a move's bonus is this, divided by the root of its visits."""
    return <float>0.7 * sqrtf(logf(<float><long long>trials))


cdef inline u32 allocate(Search search, size_t count, size_t size) noexcept nogil:
    """The index of `count` new nodes of that size, or 0 if the arena is full."""
    enter(search, &search.arena_lock)
    cdef size_t first = search.used
    cdef bint fits = first + count * size <= search.capacity
    if fits:
        search.used += count * size
    leave(search, &search.arena_lock)
    return first // size if fits else 0
