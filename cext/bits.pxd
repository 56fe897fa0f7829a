# Integer types, bit tricks and hashing. All inline, because calls between extension modules are not.
from libc.stdint cimport uint64_t


cdef extern from "<stdint.h>":
    # Declared wider than they are, so that Cython converts arrays of them to lists and not to strings.
    ctypedef unsigned short u8 "uint8_t"
    ctypedef short i8 "int8_t"
    ctypedef unsigned short u16 "uint16_t"
    ctypedef short i16 "int16_t"
    ctypedef unsigned int u32 "uint32_t"

ctypedef uint64_t u64


cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static __inline int kb_lowest(unsigned __int64 x) { unsigned long i; _BitScanForward64(&i, x); return i; }
    #ifdef _M_ARM64
    #define kb_popcount(x) ((int)_CountOneBits64(x))
    #else
    #define kb_popcount(x) ((int)__popcnt64(x))
    #endif
    #else
    #define kb_lowest(x) __builtin_ctzll(x)
    #define kb_popcount(x) __builtin_popcountll(x)
    #endif
    """
    int popcount "kb_popcount"(u64 x) noexcept nogil
    int lowest "kb_lowest"(u64 x) noexcept nogil  # index of the lowest set bit; x is not 0


cdef inline u64 bit(int index) noexcept nogil:
    return (<u64>1) << index


cdef inline int nth_bit(u64 x, int n) noexcept nogil:
    """Index of the set bit that has n set bits below it. x has more than n set bits."""
    cdef int base = 0, width = 32, count, above
    while width >= 4:
        count = popcount(x & (bit(width) - 1))
        above = -<int>(n >= count)  # all ones if the bit is in the upper part
        base += width & above
        x >>= width & above
        n -= count & above
        width >>= 1
    x &= x - (n > 0)
    x &= x - (n > 1)
    x &= x - (n > 2)
    return base + lowest(x)


cdef inline u64 mix(u64 x) noexcept nogil:
    """SplitMix64's finalizer: a bijection in which every input bit reaches every output bit."""
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9ULL
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBULL
    return x ^ (x >> 31)


cdef inline u64 salted(u64 word, int place) noexcept nogil:
    return mix(word + <u64>(place + 1) * 0x9E3779B97F4A7C15ULL)


cdef inline u64 hash_words(const void* data, int count) noexcept nogil:
    """Hashes `count` aligned 64-bit words. The words are mixed independently, so the CPU overlaps them."""
    cdef u64 total = 0
    cdef int i
    for i in range(count):
        total += salted((<const u64*>data)[i], i)
    return mix(total)
