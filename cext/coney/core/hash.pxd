# The hash of a state. It reads only the seats and slots in use, two words for each product.
from libc.string cimport memcpy

from ...bits cimport mix, u64
from ...core cimport Slab
from .secrets cimport first_slot
from .state cimport Game
from .tables cimport Tables


cdef extern from *:
    """
    static inline uint64_t kb_folded_product(uint64_t a, uint64_t b) {
    #ifdef __SIZEOF_INT128__
        return a * b ^ (uint64_t)((unsigned __int128)a * b >> 64);
    #else
        uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
        uint64_t middle = a1 * b0 + (a0 * b0 >> 32);
        return a * b ^ (a1 * b1 + (middle >> 32) + ((a0 * b1 + (uint32_t)middle) >> 32));
    #endif
    }
    """
    u64 folded_product "kb_folded_product"(u64 a, u64 b) noexcept nogil  # the two halves of a * b, xored


cdef inline u64 hash_pairs(const Tables* t, const u64* words, int start, int end) noexcept nogil:
    """Covers the bytes from `start` to `end`, rounded outwards to multiples of 16."""
    cdef u64 total = 0
    cdef int i
    for i in range(start // 16, (end + 15) // 16):
        total += folded_product(words[2 * i] ^ t.salts[2 * i], words[2 * i + 1] ^ t.salts[2 * i + 1])
    return total


cdef inline u64 hash_game(const Tables* t, const Game* g) noexcept nogil:
    cdef const char* base = <const char*>g
    cdef Slab copy  # of the first 16 bytes alone, to clear what does not matter for the future
    cdef Game* first = <Game*>&copy
    memcpy(first, g, 16)
    first.head.turn = first.shuffles = 0
    cdef u64 total = hash_pairs(t, copy.words, 0, 16)
    total += hash_pairs(t, <const u64*>g, 16, <const char*>(&g.seats[0] + t.players) - base)
    cdef int end = <const char*>g.slots - base + first_slot(g, t.players)
    return mix(total + hash_pairs(t, <const u64*>g, <const char*>g.tags - base, end))
