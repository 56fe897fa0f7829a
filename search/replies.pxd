# The net's moves, remembered by what the mover sees. Where cards are hidden, many futures differ only in
# cards that another seat cannot see, so it answers them all alike.
from libc.string cimport memcpy

from ..cext.bits cimport u64
from ..cext.core cimport MAX_MOVES, Core, Move, Slab, actor_of
from .locks cimport get_word, put_word
from .net cimport Aim, Net


cdef struct Replies:
    u64* entries  # the high 48 bits of a view's key, and the move. Threads read and write each as a whole
    u64 slots  # a power of two


cdef inline Move reply(const Replies* known, Net net, Core core, const Slab* state, Aim aim) noexcept nogil:
    cdef Move moves[MAX_MOVES]
    cdef Slab view
    cdef int i, count = core.moves(state, moves)
    if count == 1:
        return moves[0]
    memcpy(&view, state, core.size)
    core.mask(&view, actor_of(state))
    cdef u64 key = core.hash(&view)
    cdef u64* slot = known.entries + (key & (known.slots - 1))
    cdef u64 entry = get_word(slot)
    key = key >> 16 << 16
    for i in range(count):
        if entry == key | moves[i]:
            return moves[i]
    cdef Move move = net.best_move(core, state, aim)
    put_word(slot, key | move)
    return move
