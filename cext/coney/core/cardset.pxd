# Sets of cards. A card is its row in the deck, so ascending order is the order of the bits.
from libc.string cimport memcpy

from ...bits cimport lowest, nth_bit, popcount, u8, u16, u64
from .state cimport FACES, Cards


cdef inline Cards cards_of(u64 low, u64 high) noexcept nogil:
    cdef Cards cards
    cards.low, cards.high = low, <u16>high
    return cards


cdef inline Cards only(int card) noexcept nogil:
    return cards_of(<u64>(card < 64) << (card & 63), (card >> 6) << (card & 15))


cdef inline Cards from_card(int card) noexcept nogil:
    """This card and all higher ones."""
    return cards_of(-<u64>(card < 64) << (card & 63), 0xFFFF << max(card - 64, 0))


cdef inline Cards both(Cards a, Cards b) noexcept nogil:
    return cards_of(a.low & b.low, a.high & b.high)


cdef inline Cards either(Cards a, Cards b) noexcept nogil:
    return cards_of(a.low | b.low, a.high | b.high)


cdef inline Cards without(Cards a, Cards b) noexcept nogil:
    return cards_of(a.low & ~b.low, a.high & ~b.high)


cdef inline bint some(Cards cards) noexcept nogil:
    return (cards.low | cards.high) != 0


cdef inline bint has(Cards cards, int card) noexcept nogil:
    return (cards.low if card < 64 else <u64>cards.high) >> (card & 63) & 1


cdef inline int size_of(Cards cards) noexcept nogil:
    return popcount(cards.low) + popcount(cards.high)


cdef inline void add(Cards* cards, int card) noexcept nogil:
    cards[0] = either(cards[0], only(card))


cdef inline void remove(Cards* cards, int card) noexcept nogil:
    cards[0] = without(cards[0], only(card))


cdef inline int pop(Cards* cards) noexcept nogil:
    """Takes the lowest card out of a set that is not empty."""
    cdef u64 low = cards.low, high = cards.high, in_high = low == 0
    cards[0] = cards_of(low & (low - 1), high & (high - in_high))
    return lowest(low | (high & -in_high)) + 64 * <int>in_high


cdef inline int nth_card(Cards cards, int n) noexcept nogil:
    cdef int lows = popcount(cards.low), in_high = -<int>(n >= lows)
    cdef u64 word = cards.low ^ ((cards.low ^ cards.high) & <u64><long long>in_high)
    return nth_bit(word, n - (lows & in_high)) + (64 & in_high)


cdef inline Cards with_bit(const u8* values, int bit) noexcept nogil:
    """The cards whose value, of FACES values, has this bit. One product gathers the bits of eight bytes."""
    cdef u64 eight
    cdef u64 words[2]
    cdef int group
    words[0] = words[1] = 0
    for group in range(FACES // 8):
        memcpy(&eight, values + 8 * group, 8)
        eight = (eight >> bit & 0x0101010101010101ULL) * 0x0102040810204080ULL >> 56
        words[group >> 3] |= eight << 8 * (group & 7)
    return cards_of(words[0], words[1])


cdef inline int pop_bit(int* bits) noexcept nogil:
    """Takes the lowest cell out of a set of cells that is not empty."""
    cdef int index = lowest(bits[0])
    bits[0] &= bits[0] - 1
    return index
