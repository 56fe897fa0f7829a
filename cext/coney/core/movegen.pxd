# The options of each decision (CO-34). With `at_table`, also those that only change the order, or do nothing.
from ...bits cimport u8, u32
from ...core cimport HIDDEN, Move
from .cardset cimport add, both, cards_of, either, from_card, pop, pop_bit, size_of, some
from .farm cimport OpenCells, cell_of, farm_cards, find_open_cells, legal_spots, playable, stock_size
from .secrets cimport may_hold
from .state cimport (ACTION, CARD, CELL, CELLS, CHOICE, DISCARD, DRAW, F_STORESET, F_SWAP, GAIN, HAND_SIZE,
                     HUTCH_CARD, LIMIT, MAX_PAID, M_CARD, M_DECK, M_DONE, M_GAIN_ONE, M_GAIN_TWO, M_GROWTH,
                     M_HUTCH, M_PAY, M_PLAY, M_RESTOCK, M_SKIP, M_SPOT, M_STORE, M_TRADE, PAY, PAY_SWAP,
                     RESERVE, STORE, SWAP, TRADE, TRADED, Cards, Game, Seat)
from .tables cimport ANY, Ability, Card, Payments, Tables, store_of


cdef inline int first_kind(int pair) noexcept nogil:
    return 0x211000 >> 4 * pair & 3


cdef inline int second_kind(int pair) noexcept nogil:
    return 0x221210 >> 4 * pair & 3


cdef inline u32 packed_stock(const Seat* seat) noexcept nogil:
    """The stock as `covers` takes it: a byte for each kind, with its top bit on."""
    cdef int kind
    cdef u32 packed = 0x808080
    for kind in range(3):
        packed |= min(<int>seat.stock[kind], <int>MAX_PAID) << 8 * kind
    return packed


cdef inline bint covers(const Tables* t, u32 stock, int payment) noexcept nogil:
    return (stock - t.paid[payment - M_PAY]) & 0x808080 == 0x808080


cdef inline int cheapest(const Tables* t, const Seat* seat, const Payments* payments) noexcept nogil:
    """The first payment that the stock covers, or 0."""
    cdef u32 stock = packed_stock(seat)
    cdef int i
    for i in range(payments.count):
        if covers(t, stock, payments.moves[i]):
            return payments.moves[i]
    return 0


cdef inline int exchange_in(const Tables* t, const Game* g, int cell) noexcept nogil:
    """Which ability of the mover's card in that cell is the exchange on offer."""
    cdef const Card* card = &t.cards[g.seats[g.mover].cells[cell]]
    return (card.abilities[0].form != F_SWAP) | (g.second_offers >> cell & 1)


cdef inline const Payments* payments_due(const Tables* t, const Game* g) noexcept nogil:
    if g.step == PAY_SWAP:
        return &t.prices[g.chosen][exchange_in(t, g, cell_of(&g.seats[g.mover], g.chosen))]
    return &t.costs[g.chosen]


cdef inline int storable_kinds(const Tables* t, const Seat* seat, int cell) noexcept nogil:
    # CO-26
    cdef const Ability* coupon = store_of(&t.cards[seat.cells[cell]])
    cdef const u8* stored = seat.stored[cell]
    cdef int kind, held, kinds = 0
    for kind in range(3):
        held = stored[kind] if coupon.form == F_STORESET else <int>stored[0] + stored[1] + stored[2]
        kinds |= ((seat.stock[kind] > 0) & (held < coupon.capacity) & (coupon.kind in (kind, ANY))) << kind
    return kinds


cdef inline int storable_cells(const Tables* t, const Seat* seat) noexcept nogil:
    cdef int cell, cells = 0
    for cell in range(CELLS):
        if t.cards[seat.cells[cell]].stores:
            cells |= (storable_kinds(t, seat, cell) != 0) << cell
    return cells


cdef inline bint can_grow(const Tables* t, const Seat* seat, Cards farm) noexcept nogil:
    return some(both(farm, t.growers)) or storable_cells(t, seat)  # CO-27


cdef inline bint can_build(const Seat* seat) noexcept nogil:
    return (stock_size(seat) >= 2) & ((seat.hand_size > 0) | some(seat.reserve))  # CO-15


cdef inline bint can_reserve(const Tables* t, const Game* g) noexcept nogil:
    return g.moved < 2 and size_of(g.seats[g.mover].reserve) < t.reserve_limit  # CO-8, OP-5


cdef inline bint may_stop(const Game* g) noexcept nogil:
    return g.action == TRADED or g.moved > 0  # CO-10


cdef inline Cards payable_swaps(const Tables* t, const Game* g, const Seat* seat) noexcept nogil:
    """The mover's unused exchanges that the stock of `seat` can pay."""
    cdef Cards cards = cards_of(0, 0)
    cdef int cell, cells = g.offers
    while cells:
        cell = pop_bit(&cells)
        if cheapest(t, seat, &t.prices[seat.cells[cell]][exchange_in(t, g, cell)]):
            add(&cards, seat.cells[cell])
    return cards


cdef inline Move* offer(Move* out, int move, bint legal) noexcept nogil:
    out[0] = move
    return out + (legal != 0)


cdef inline Move* offer_cards(Move* out, Cards cards) noexcept nogil:
    while some(cards):
        out = offer(out, M_CARD + pop(&cards), True)
    return out


cdef inline Move* offer_next_of(Move* out, Cards cards, int floor, int due) noexcept nogil:
    """The cards that leave `due` - 1 higher ones. A floor that was set out of order may not."""
    cdef int _
    if size_of(both(cards, from_card(floor))) >= due:
        cards = both(cards, from_card(floor))
    for _ in range(size_of(cards) - due + 1):
        out = offer(out, M_CARD + pop(&cards), True)
    return out


cdef inline Move* offer_actions(const Tables* t, const Game* g, Move* out, bint at_table) noexcept nogil:
    cdef const Seat* seat = &g.seats[g.mover]
    cdef Cards farm = farm_cards(seat)
    out = offer(out, M_RESTOCK, True)
    out = offer(out, M_PLAY, can_build(seat) or some(playable(t, seat, may_hold(g, g.mover))))
    out = offer(out, M_TRADE, some(both(farm, t.tradable)))
    return offer(out, M_GROWTH, at_table or can_grow(t, seat, farm))


cdef inline Move* offer_draws(const Game* g, Move* out, bint at_table) noexcept nogil:
    cdef bint supplied = g.deck_size + g.discards > 0
    if at_table:
        return offer_cards(offer(out, M_DECK, supplied), g.market)
    cdef bint in_market = g.floor > 0 and size_of(both(g.market, from_card(g.floor))) >= g.draws
    return offer_next_of(offer(out, M_DECK, supplied and not in_market), g.market, g.floor, g.draws)


cdef inline Move* offer_gains(const Game* g, Move* out, bint at_table) noexcept nogil:
    cdef int i, floor = 0 if at_table else g.floor
    for i in range(6):
        out = offer(out, M_GAIN_TWO + i, (g.gains > 1) & (first_kind(i) >= floor))
    for i in range(3):
        out = offer(out, M_GAIN_ONE + i, ((g.gains == 1) | at_table) & (i >= floor))
    return out


cdef inline Move* offer_trades(const Tables* t, const Game* g, Move* out, bint at_table) noexcept nogil:
    cdef Cards rabbits = both(farm_cards(&g.seats[g.mover]), t.tradable)
    return offer(offer_cards(out, both(rabbits, from_card(0 if at_table else g.floor))), M_DONE, may_stop(g))


cdef inline Move* offer_spots(const Tables* t, const Game* g, Move* out) noexcept nogil:
    cdef OpenCells farm
    find_open_cells(t, &g.seats[g.mover], &farm)
    cdef int spots = legal_spots(t, &farm, g.chosen)
    while spots:
        out = offer(out, M_SPOT + pop_bit(&spots), True)
    return out


cdef inline Move* offer_payments(const Tables* t, const Game* g, Move* out) noexcept nogil:
    cdef const Payments* payments = payments_due(t, g)
    cdef u32 stock = packed_stock(&g.seats[g.mover])
    cdef int i
    for i in range(payments.count):
        out = offer(out, payments.moves[i], covers(t, stock, payments.moves[i]))
    return out


cdef inline Move* offer_stores(const Tables* t, const Game* g, Move* out) noexcept nogil:
    cdef const Seat* seat = &g.seats[g.mover]
    cdef int kinds = storable_kinds(t, seat, cell_of(seat, g.chosen))
    while kinds:
        out = offer(out, M_STORE + pop_bit(&kinds), True)
    return offer(out, M_SKIP, True)


cdef inline Move* offer_from_hand(const Tables* t, const Game* g, Move* out, bint at_table) noexcept nogil:
    """The decisions whose options depend on the hand."""
    cdef const Seat* seat = &g.seats[g.mover]
    cdef Cards hand = may_hold(g, g.mover)
    cdef int floor = 0 if at_table else g.floor
    if g.step == CARD:
        out = offer_cards(out, playable(t, seat, hand))
        out = offer(out, M_HUTCH, g.moved == 0 and can_build(seat))
        return offer(out, M_DONE, may_stop(g))
    if g.step == HUTCH_CARD:
        return offer(offer_cards(out, either(hand, seat.reserve)), HIDDEN, at_table and seat.hand_size > 0)
    if g.step == LIMIT:
        return offer_next_of(out, hand, floor, 1 if at_table else seat.hand_size - HAND_SIZE)
    if g.step == DISCARD or can_reserve(t, g):
        out = offer_cards(out, both(hand, from_card(floor)))
    return offer(out, M_DONE, True)


cdef inline int list_options(const Tables* t, const Game* g, Move* out, bint at_table) noexcept nogil:
    cdef const Seat* seat = &g.seats[g.mover]
    cdef Move* end
    if g.step == ACTION:
        end = offer_actions(t, g, out, at_table)
    elif g.step == DRAW:
        end = offer_draws(g, out, at_table)
    elif g.step == GAIN:
        end = offer_gains(g, out, at_table)
    elif g.step == TRADE:
        end = offer_trades(t, g, out, at_table)
    elif g.step == CELL:
        end = offer_spots(t, g, out)
    elif g.step in (PAY, PAY_SWAP):
        end = offer_payments(t, g, out)
    elif g.step == SWAP:
        end = offer(offer_cards(out, payable_swaps(t, g, seat)), M_DONE, True)
    elif g.step == STORE:
        end = offer_stores(t, g, out)
    elif g.step == CHOICE:
        end = offer(offer(out, M_CARD + t.count, True), M_CARD + t.count + 1, True)
    else:
        end = offer_from_hand(t, g, out, at_table)
    return end - out


cdef inline bint may_be_automatic(const Tables* t, const Game* g) noexcept nogil:
    """CO-33: whether everyone can tell the options, and there may be just one."""
    if g.step in (DISCARD, RESERVE, CARD, HUTCH_CARD):
        return g.seats[g.mover].hand_size == 0 or (g.step == RESERVE and not can_reserve(t, g))
    return g.step in (DRAW, TRADE, CELL, PAY, SWAP, PAY_SWAP)
