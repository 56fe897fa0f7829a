# Coupons and the final score (CO-30 to CO-32).
from ...bits cimport popcount, u8
from .cardset cimport pop_bit, size_of
from .farm cimport stock_size
from .state cimport Seat
from .tables cimport (ANY, AT, AT_END, CELLS, COLOURS, IF_ENOUGH, IF_NONE, IN_STOCK, PER, SETS, STORES,
                      STORES_SETS, Card, Tables)


cdef enum:
    RABBITS, COUPONS, LOGOS, STOCK, RESERVED, CATEGORIES


cdef struct Census:
    # What an ability finds in its scope.
    int counts[3]  # by filter
    int colours  # a bit for each


cdef inline void count_in(const Tables* t, Census* found, int card, int other) noexcept nogil:
    cdef int matches = t.matches[card][other]
    found.counts[0] += matches & 1
    found.counts[1] += matches >> 1 & 1
    found.counts[2] += matches >> 2
    found.colours |= t.cards[other].colour


cdef inline Census census(const Tables* t, const Seat* seat, int card, int spot) noexcept nogil:
    cdef Census found
    cdef int cells = t.cells_in[t.cards[card].scope][spot] & seat.occupied
    found.counts[0] = found.counts[1] = found.counts[2] = found.colours = 0
    while cells:
        count_in(t, &found, card, seat.cells[pop_bit(&cells)])
    return found


cdef inline bint looks_around(const Card* card) noexcept nogil:
    return PER <= card.ability <= COLOURS


cdef inline int census_points(const Card* card, const Census* found) noexcept nogil:
    cdef int times = found.counts[0]
    if card.ability == IF_ENOUGH:
        times = times >= card.number
    elif card.ability == IF_NONE:
        times = times == 0
    elif card.ability == SETS:
        times = min(times, found.counts[1], found.counts[card.filter_count - 1])
    elif card.ability == COLOURS:
        times = popcount(found.colours)
    return card.value * times


cdef inline int stock_points(const Card* card, const Seat* seat) noexcept nogil:
    cdef int held = stock_size(seat) if card.kind == ANY else <int>seat.stock[card.kind]
    return card.value * (held // card.number)


cdef inline int coupon_points(const Tables* t, const Seat* seat, int cell) noexcept nogil:
    cdef const Card* card = &t.cards[seat.cells[cell]]
    cdef const u8* stored = seat.stored[cell]
    cdef Census found
    if looks_around(card):
        found = census(t, seat, seat.cells[cell], t.spot_of[cell])
        return census_points(card, &found)
    if card.ability == STORES:
        return card.value * ((<int>stored[0] + stored[1] + stored[2]) // card.number)
    if card.ability == STORES_SETS:
        return card.value * min(stored[0], stored[1], stored[2])
    if card.ability == AT and seat.occupied & 0o700 and seat.occupied & 0o444:
        return card.value * (card.cells >> cell & 1)
    return stock_points(card, seat) if card.ability == IN_STOCK else 0


cdef inline int logo_counts(const Tables* t, const Seat* seat) noexcept nogil:
    """Four bits for each store, from bit 4."""
    cdef int cell, counts = 0
    for cell in range(CELLS):
        counts += 1 << 4 * t.cards[seat.cells[cell]].logo
    return counts & ~15


cdef inline int logo_points(int logos) noexcept nogil:
    return 2 * max(0, min(logos, 5) - 2)  # CO-31


cdef inline int score(const Tables* t, const Seat* seat, int* parts) noexcept nogil:
    cdef int cell, logos = logo_counts(t, seat)
    parts[RABBITS] = parts[COUPONS] = 0
    for cell in range(CELLS):
        parts[RABBITS] += t.cards[seat.cells[cell]].vp
        if t.cards[seat.cells[cell]].when == AT_END:
            parts[COUPONS] += coupon_points(t, seat, cell)
    parts[LOGOS] = logo_points(logos >> 4 & 15) + logo_points(logos >> 8 & 15) + logo_points(logos >> 12)
    parts[STOCK] = stock_size(seat) // 3
    parts[RESERVED] = -2 * size_of(seat.reserve)
    return parts[RABBITS] + parts[COUPONS] + parts[LOGOS] + parts[STOCK] + parts[RESERVED]


cdef inline int total_score(const Tables* t, const Seat* seat) noexcept nogil:
    cdef int parts[CATEGORIES]
    return score(t, seat, parts)


cdef inline long long standing(const Tables* t, const Seat* seat, int points) noexcept nogil:
    """CO-32: the score, then the stock, then fewer logos."""
    cdef int logos = logo_counts(t, seat)
    logos = (logos >> 4 & 15) + (logos >> 8 & 15) + (logos >> 12)
    return (<long long>points * (1 << 18) + stock_size(seat)) * 16 - logos
