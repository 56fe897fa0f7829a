# Coupons and the final score (CO-30 to CO-32).
from libc.string cimport memset

from ...bits cimport popcount, u8
from .cardset cimport pop_bit, size_of
from .farm cimport stock_size
from .state cimport AT_END, CELLS, F_AT, F_COLOURS, F_IF, F_NONE, F_PER, F_SETS, F_STOCK, F_STORESET, Seat
from .tables cimport ANY, Ability, Card, Tables, is_store, works


cdef enum:
    RABBITS, COUPONS, LOGOS, STOCK, RESERVED, CATEGORIES


cdef struct Counts:
    # What an ability finds in its scope.
    u8 by_filter[3]  # the cards that match
    u8 colours  # a bit for each


cdef inline void count_in(const Tables* t, Counts* found, const Ability* ability, int card) noexcept nogil:
    cdef int matches = ability.matches[card]
    found.by_filter[0] += matches & 1
    found.by_filter[1] += matches >> 1 & 1
    found.by_filter[2] += matches >> 2
    found.colours |= t.cards[card].colour


cdef inline Counts count_scope(const Tables* t, const Seat* seat, const Ability* ability,
                               int spot) noexcept nogil:
    cdef Counts found
    cdef int cells = t.cells_in[ability.scope][spot] & seat.occupied
    memset(&found, 0, sizeof(found))
    while cells:
        count_in(t, &found, ability, seat.cells[pop_bit(&cells)])
    return found


cdef inline bint counts_cards(const Ability* coupon) noexcept nogil:
    return F_PER <= coupon.form <= F_COLOURS


cdef inline int counted_points(const Ability* coupon, const Counts* found) noexcept nogil:
    cdef int times = found.by_filter[0]
    if coupon.form == F_IF:
        times = times >= coupon.number
    elif coupon.form == F_NONE:
        times = times == 0
    elif coupon.form == F_SETS:
        times = min(times, <int>found.by_filter[1], <int>found.by_filter[coupon.filter_count - 1])
    elif coupon.form == F_COLOURS:
        times = popcount(found.colours)
    return coupon.value * times


cdef inline int stock_points(const Ability* coupon, const Seat* seat) noexcept nogil:
    cdef int held = stock_size(seat) if coupon.kind == ANY else <int>seat.stock[coupon.kind]
    return coupon.value * (held // coupon.number)


cdef inline int stored_points(const Ability* coupon, const u8* stored) noexcept nogil:
    if coupon.form == F_STORESET:
        return coupon.value * min(stored[0], stored[1], stored[2])
    return coupon.value * ((<int>stored[0] + stored[1] + stored[2]) // coupon.number)


cdef inline int ability_points(const Tables* t, const Seat* seat, const Ability* ability,
                               int cell) noexcept nogil:
    cdef Counts found
    if counts_cards(ability):
        found = count_scope(t, seat, ability, t.spot_of[cell])
        return counted_points(ability, &found)
    if is_store(ability):
        return stored_points(ability, seat.stored[cell])
    if ability.form == F_AT and seat.occupied & 0o700 and seat.occupied & 0o444:
        return ability.value * (ability.cells >> cell & 1)
    return stock_points(ability, seat) if ability.form == F_STOCK else 0


cdef inline int coupon_points(const Tables* t, const Seat* seat, int cell) noexcept nogil:
    # CO-41
    cdef const Card* card = &t.cards[seat.cells[cell]]
    cdef int second, first = ability_points(t, seat, &card.abilities[0], cell)
    if card.ability_count < 2:
        return first
    second = ability_points(t, seat, &card.abilities[1], cell)
    return max(first, second) if card.is_choice else first + second


cdef inline int logo_counts(const Tables* t, const Seat* seat) noexcept nogil:
    """Four bits for each store, from bit 4."""
    cdef int cell, counts = 0
    for cell in range(CELLS):
        counts += 1 << 4 * t.cards[seat.cells[cell]].logo
    return counts & ~15


cdef inline int logo_points(int logos) noexcept nogil:
    return 2 * max(0, min(logos, 5) - 2)  # CO-31


cdef inline int all_logo_points(int logos) noexcept nogil:
    """For counts as `logo_counts` gives them."""
    return logo_points(logos >> 4 & 15) + logo_points(logos >> 8 & 15) + logo_points(logos >> 12)


cdef inline int score(const Tables* t, const Seat* seat, int* parts) noexcept nogil:
    cdef int cell, logos = logo_counts(t, seat)
    parts[RABBITS] = parts[COUPONS] = 0
    for cell in range(CELLS):
        parts[RABBITS] += t.cards[seat.cells[cell]].vp
        if works(&t.cards[seat.cells[cell]], AT_END):
            parts[COUPONS] += coupon_points(t, seat, cell)
    parts[LOGOS] = all_logo_points(logos)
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
