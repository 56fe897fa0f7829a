# Sets of cards. A card is its row in the deck, so ascending order is the order of the bits.
from ...bits cimport lowest, mix, nth_bit, popcount, u16, u64


cdef enum:
    MAX_CARDS = 78
    HUTCH = 78  # in a cell; in the card tables, a card without any property
    EMPTY = 79  # in a cell, or where no card is chosen; also a card without any property
    FACES = 80


cdef packed struct Cards:
    u64 low  # cards 0 to 63
    u16 high  # the others. Packed, because a state has no room for the padding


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
    return some(both(cards, only(card)))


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


cdef inline int top_card(Cards cards, u64 order) noexcept nogil:
    """The first of these cards in the shuffle that `order` names. No branch depends on the shuffle."""
    cdef u64 card, rank, best = 0, top = 0, bits = cards.low
    cdef int base
    for base in range(0, 128, 64):
        while bits:
            card = base + lowest(bits)
            rank = mix(order + card * 0x9E3779B97F4A7C15ULL)
            top ^= (top ^ card) & -<u64>(rank >= best)
            best = max(best, rank)
            bits &= bits - 1
        bits = cards.high
    return <int>top


cdef inline int pop_bit(int* bits) noexcept nogil:
    """Takes the lowest cell out of a set of cells that is not empty."""
    cdef int index = lowest(bits[0])
    bits[0] &= bits[0] - 1
    return index
