# The floating grid and the placement rules (CO-18 to CO-24).
from libc.string cimport memcpy, memmove, memset

from ...bits cimport u8, u16
from .cardset cimport both, either, from_card, only, pop, pop_bit, some, with_bit, without
from .state cimport CELLS, EMPTY, FACES, HUTCH, MAX_PAID, Cards, Seat
from .tables cimport FLAGS, Tables


cdef struct OpenCell:
    Cards allowed  # the rabbits that its neighbours' rules allow
    u8 neighbours[4]  # cards, HUTCH or EMPTY
    u8 spot  # where it is
    u16 checked  # FLAGS, or 0 where no placement rule applies (CO-16, CO-22)


cdef struct OpenCells:
    int count  # of the cells
    OpenCell cells[12]  # in the order of their spots


cdef inline Cards affordable(const Tables* t, const Seat* seat) noexcept nogil:
    return t.affordable[min(<int>seat.stock[0], <int>MAX_PAID)][min(<int>seat.stock[1], <int>MAX_PAID)][
        min(<int>seat.stock[2], <int>MAX_PAID)]


cdef inline int stock_size(const Seat* seat) noexcept nogil:
    return <int>seat.stock[0] + seat.stock[1] + seat.stock[2]


cdef inline Cards farm_cards(const Seat* seat) noexcept nogil:
    """The rabbits, and HUTCH and EMPTY if the farm has them."""
    cdef Cards cards = only(seat.cells[0])
    cdef int cell
    for cell in range(1, CELLS):
        cards = either(cards, only(seat.cells[cell]))
    return cards


cdef inline int cell_of(const Seat* seat, int card) noexcept nogil:
    cdef int cell, found = 0
    for cell in range(CELLS):
        found |= cell & -<int>(seat.cells[cell] == card)
    return found


cdef inline int lowest_card(const Seat* seat, int cells) noexcept nogil:
    """Of the cards in these cells, or EMPTY."""
    cdef int card = EMPTY
    while cells:
        card = min(card, <int>seat.cells[pop_bit(&cells)])
    return card


cdef inline Cards allowed_by(const Tables* t, const Seat* seat, int cell) noexcept nogil:
    """CO-21, CO-22: a new neighbour must not count towards a full limit, and must towards an unmet demand."""
    cdef int card = seat.cells[cell], tally = t.bias[card], side
    for side in range(4):
        tally += t.counts[seat.cells[t.beside[t.spot_of[cell]][side]]][card]
    cdef int binding = ((tally + 0x1111) & t.limits[card]) | (~tally & t.demands[card])
    cdef int broken = (tally & t.limits[card]) != 0
    return t.allowed[card][((binding >> 3) * 0x1248 >> 12 & 15) + 16 * broken]


cdef inline void find_open_cells(const Tables* t, const Seat* seat, OpenCells* out) noexcept nogil:
    cdef Cards by_cell[CELLS + 1]
    cdef int cell, side, cells = seat.occupied, spots = t.open_spots[seat.occupied]
    cdef OpenCell* open_cell = out.cells
    cdef Cards allowed
    cdef bint free
    for cell in range(CELLS + 1):
        by_cell[cell] = from_card(0)
    while cells:
        cell = pop_bit(&cells)
        by_cell[cell] = allowed_by(t, seat, cell)
    while spots:
        open_cell.spot, allowed, free = pop_bit(&spots), from_card(0), seat.occupied == 0
        for side in range(4):
            cell = t.beside[open_cell.spot][side]
            open_cell.neighbours[side] = seat.cells[cell]
            allowed = both(allowed, by_cell[cell])
            free |= t.hutch_frees_neighbours & (seat.cells[cell] == HUTCH)
        open_cell.allowed = t.deck if free else allowed
        open_cell.checked = 0 if free else FLAGS
        open_cell += 1
    out.count = open_cell - out.cells


cdef inline bint fits(const Tables* t, const OpenCells* farm, int index, int card) noexcept nogil:
    """CO-20: the double check."""
    cdef const OpenCell* open_cell = &farm.cells[index]
    cdef int side, tally = t.bias[card]
    for side in range(4):
        tally += t.counts[open_cell.neighbours[side]][card]
    return ((tally ^ t.demands[card]) & open_cell.checked == 0) & some(both(open_cell.allowed, only(card)))


cdef inline Cards all_that_fit(const Tables* t, const OpenCell* open_cell) noexcept nogil:
    """`fits` for the whole deck, in a loop that compiles to vector code."""
    cdef const u8* beside = open_cell.neighbours
    cdef u8 flags[FACES]
    cdef u16 tally
    cdef int card
    for card in range(FACES):
        tally = t.bias[card] + t.counts[beside[0]][card] + t.counts[beside[1]][card]
        tally += t.counts[beside[2]][card] + t.counts[beside[3]][card]
        flags[card] = <u16>((tally ^ t.demands[card]) & open_cell.checked) == 0
    return both(with_bit(flags, 0), both(open_cell.allowed, t.deck))


cdef inline int legal_spots(const Tables* t, const OpenCells* farm, int card) noexcept nogil:
    cdef int i, spots = 0
    for i in range(farm.count):
        spots |= (fits(t, farm, i, card) | (card == HUTCH)) << farm.cells[i].spot  # CO-16
    return spots


cdef inline Cards playable(const Tables* t, const Seat* seat, Cards hand) noexcept nogil:
    """The cards of the hand and the reserve that are affordable and have a legal cell."""
    cdef Cards cards = both(either(hand, seat.reserve), affordable(t, seat)), left = cards
    cdef OpenCells farm
    cdef int card
    if some(cards):
        find_open_cells(t, seat, &farm)
    while some(left):
        card = pop(&left)
        if not legal_spots(t, &farm, card):
            cards = without(cards, only(card))
    return cards


cdef inline void shift(Seat* seat, int by) noexcept nogil:
    """Moves every card `by` cells on. The cells that drop off either end are empty."""
    cdef u8 cells[3 * CELLS]
    cdef u8 stored[9 * CELLS]
    memset(cells, EMPTY, sizeof(cells))
    memset(stored, 0, sizeof(stored))
    memmove(&cells[CELLS], seat.cells, CELLS)
    memmove(&stored[3 * CELLS], seat.stored, 3 * CELLS)
    memcpy(seat.cells, &cells[CELLS - by], CELLS)
    memcpy(seat.stored, &stored[3 * (CELLS - by)], 3 * CELLS)
    seat.occupied = (<int>seat.occupied << CELLS) >> (CELLS - by)


cdef inline int put(Seat* seat, int spot, int card) noexcept nogil:
    """Puts a card on an open spot, renumbers (CO-19), and returns the card's cell."""
    cdef int row = spot // 5 - 1, column = spot % 5 - 1
    cdef int by = 3 * (row < 0) + (column < 0), cell = 3 * row + column + by
    if by:
        shift(seat, by)
    seat.cells[cell] = card
    seat.occupied |= 1 << cell
    seat.size += 1
    return cell


cdef inline void lift(Seat* seat, int cell) noexcept nogil:
    """Empties a cell, with what is stored there (CO-11), and renumbers."""
    seat.cells[cell] = EMPTY
    memset(seat.stored[cell], 0, 3)
    seat.occupied &= ~(1 << cell)
    seat.size -= 1
    while seat.occupied and not seat.occupied & 0o007:
        shift(seat, -3)
    while seat.occupied and not seat.occupied & 0o111:
        shift(seat, -1)
