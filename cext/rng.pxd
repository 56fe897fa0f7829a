# SplitMix64. A generator is passed by pointer and is never part of a state.
from .bits cimport mix, nth_bit, popcount, u32, u64


cdef struct Rng:
    u64 counter  # advances by a fixed odd step; the output is its mix


cdef inline Rng seeded(u64 seed) noexcept nogil:
    cdef Rng rng
    rng.counter = mix(seed + 0x632BE59BD9B4E019ULL)
    return rng


cdef inline Rng event_rng(u64 seed, int stream, int slot) noexcept nogil:
    """The generator of one named chance event: it depends on nothing that happened before."""
    return seeded(mix(seed) + (<u64>stream << 32) + <u64>slot)


cdef inline u64 next64(Rng* rng) noexcept nogil:
    rng.counter += 0x9E3779B97F4A7C15ULL
    return mix(rng.counter)


cdef inline int below(Rng* rng, u32 count) noexcept nogil:
    """Uniform over 0 to count - 1, with a bias under count / 2^32."""
    return <int>(((next64(rng) >> 32) * count) >> 32)


cdef inline double uniform(Rng* rng) noexcept nogil:
    """Uniform over [0, 1)."""
    return (next64(rng) >> 11) * (1.0 / 9007199254740992.0)


cdef inline int random_bit(u64 bits, Rng* rng) noexcept nogil:
    return nth_bit(bits, below(rng, popcount(bits)))
