# The invariants. They are strong enough that a state which holds them can be played to its end.
from libc.string cimport memset

from ...bits cimport popcount, u8
from ...core cimport CHANCE, MAX_MOVES, NOBODY, Move
from .cardset cimport has, pop, size_of, some
from .farm cimport cell_of, farm_cards, lowest_card
from .movegen cimport can_build, cheapest, exchange_in, list_options, may_stop, payments_due, storable_cells
from .rules cimport is_last_round
from .secrets cimport first_slot, is_mark, is_masked, slot_for
from .state cimport (ACTION, AT_END, BAD_ACTION, BAD_CARDS, BAD_CHOICE, BAD_FARM, BAD_GOODS, BAD_SLOTS,
                     BAD_STEP, CARD, CELL, CELLS, CHOICE, DEAL, DISCARD, DISCARDED, DRAW, DRAWING, EMPTY,
                     FACES, FACE_UP, F_SWAP, GAIN, GROWING, HAND_SIZE, HUTCH, HUTCH_CARD, KNOWN, LAST_ROUND,
                     LIMIT, MARK, MARKET_SIZE, MAX_CARDS, MAX_SLOTS, NO_ACTION, OVER, PAY, PAY_SWAP, PLAYING,
                     POOL, REFILL, RESERVE, RESTOCKING, SOUND, STORE, SWAP, TRADE, TRADED, Cards, Game, Seat)
from .tables cimport Card, Tables


cdef inline bint farm_holds(const Game* g, int index) noexcept nogil:
    cdef const Seat* seat = &g.seats[index]
    cdef bint moving = index == g.mover and g.action != NO_ACTION
    cdef int cell, occupied = 0, hutches = moving and g.step == CELL and g.chosen == HUTCH
    for cell in range(CELLS):
        occupied |= (seat.cells[cell] != EMPTY) << cell
        hutches += seat.cells[cell] == HUTCH
    if occupied != seat.occupied or popcount(occupied) != seat.size:
        return False
    if seat.secrets > min(hutches, <int>CELLS) or (seat.hand_size > HAND_SIZE and not moving):
        return False
    if seat.size == CELLS and g.step != OVER and index >= g.mover and not (moving and g.moved):
        return False
    return occupied == 0 or (occupied & 0o007 != 0 and occupied & 0o111 != 0)


cdef inline bint use_slot(const Tables* t, const Game* g, u8* free, int card) noexcept nogil:
    if card >= t.count or (g.tags[card] > g.newest and g.tags[card] != KNOWN) or not free[slot_for(g, card)]:
        return False
    free[slot_for(g, card)] -= 1
    return True


cdef inline bint slots_hold(const Tables* t, const Game* g, int seat) noexcept nogil:
    """Whether each hutch has an older slot, and the other slots are those of the hand."""
    cdef u8 free[256]
    cdef Cards hand = g.seats[seat].hand
    cdef int at, entry, spare = 0
    memset(free, 0, sizeof(free))
    for at in range(first_slot(g, seat), first_slot(g, seat + 1)):
        entry = g.slots[at]
        spare += -1 if is_mark(entry) else 1
        if spare < 0 or (is_mark(entry) and is_masked(g, seat) != (entry == MARK + EMPTY)):
            return False
        if not is_mark(entry):
            free[entry] += 1
        elif not is_masked(g, seat) and not use_slot(t, g, free, entry - MARK):
            return False
    if spare != g.seats[seat].hand_size or size_of(hand) != (0 if is_masked(g, seat) else spare):
        return False
    while some(hand):
        if not use_slot(t, g, free, pop(&hand)):
            return False
    return True


cdef inline void count_cards(u8* places, Cards cards) noexcept nogil:
    while some(cards):
        places[pop(&cards)] += 1


cdef inline bint cards_hold(const Tables* t, const Game* g) noexcept nogil:
    """Whether every card is in one place, which its tag fits, and each pool fills its slots and the deck."""
    cdef u8 shown[FACES]
    cdef u8 concealed[FACES]
    cdef int pools[256]
    cdef int seat, at, entry, card, tag, discards = 0
    memset(shown, 0, sizeof(shown))
    memset(concealed, 0, sizeof(concealed))
    memset(pools, 0, sizeof(pools))
    count_cards(shown, g.market)
    count_cards(concealed, g.unseen)
    shown[g.chosen] += g.step == CELL
    pools[g.newest] = g.deck_size
    for seat in range(t.players):
        count_cards(shown, g.seats[seat].reserve)
        count_cards(concealed, g.seats[seat].hand)
        for at in range(CELLS):
            shown[g.seats[seat].cells[at]] += 1
        for at in range(first_slot(g, seat), first_slot(g, seat + 1)):
            entry = g.slots[at]
            if is_mark(entry):
                concealed[entry - MARK] += 1
            elif is_masked(g, seat) and entry >= POOL:
                pools[entry - POOL] += 1
            elif is_masked(g, seat):
                concealed[entry] += 1 if entry < t.count and g.tags[entry] == KNOWN else 2
    for card in range(t.count):
        tag = g.tags[card]
        discards += tag == DISCARDED
        pools[tag] -= has(g.unseen, card)
        if shown[card] != (tag == FACE_UP) or concealed[card] != (tag <= KNOWN) or g.newest < tag < KNOWN:
            return False
    for tag in range(256):
        if pools[tag]:
            return False
    return discards == g.discards and size_of(g.market) <= MARKET_SIZE and g.newest <= MAX_CARDS


cdef inline bint action_holds(const Game* g) noexcept nogil:
    cdef bint playing = g.action in (PLAYING, TRADED)
    cdef int step = g.then if g.step in (DRAW, DRAWING, CHOICE, GAIN) else g.step
    if g.floor and g.step not in (DISCARD, DRAW, RESERVE, GAIN, TRADE, LIMIT):
        return False
    if g.step in (ACTION, DEAL, REFILL, OVER):
        return g.action == NO_ACTION and g.moved == 0
    if step in (DISCARD, RESERVE) or g.then == LIMIT:
        return g.action == RESTOCKING and g.moved <= (2 if g.step == RESERVE else 0)
    if step in (TRADE, HUTCH_CARD):
        return playing and g.moved == 0
    if step in (CARD, CELL):
        return playing and g.moved < (1 if g.chosen == HUTCH else 2)
    if step == PAY:
        return playing and 1 <= g.moved <= (1 if g.chosen == HUTCH else 2)
    if step == LIMIT:
        return g.action != NO_ACTION and g.moved <= 2
    if g.action == GROWING:
        return g.moved == 0
    return step != STORE and playing and may_stop(g) and g.moved <= 2


cdef inline bint goods_hold(const Game* g) noexcept nogil:
    cdef int supply = g.deck_size + g.discards
    if g.choices and (g.then != SWAP or g.step not in (DRAW, DRAWING, CHOICE)):
        return False
    if g.step not in (DRAW, DRAWING, CHOICE, GAIN):
        return g.then == 0 and (g.step == TRADE or not (g.gains or g.draws or g.from_deck))
    if g.then not in (RESERVE, SWAP, LIMIT):
        return False
    if g.step == DRAWING:
        return g.from_deck > 0 and g.deck_size > 0
    if g.step == DRAW:
        return g.from_deck == 0 and 0 < g.draws <= supply + size_of(g.market)
    if g.step == CHOICE:
        return g.from_deck == 0 and g.draws == 0 and g.choices != 0
    return g.from_deck == 0 and g.draws == 0 and g.gains > 0 and g.floor < 3


cdef inline bint effects_hold(const Tables* t, const Game* g) noexcept nogil:
    """Whether the cards with an exchange on offer, or a choice to make, have one."""
    cdef const Seat* seat = &g.seats[g.mover]
    cdef const Card* card
    cdef int cell, exchanges = 0 if g.step == STORE else g.offers
    if g.step == PAY_SWAP:
        exchanges |= 1 << cell_of(seat, g.chosen)
    if g.second_offers & ~exchanges or g.choices & exchanges:
        return False
    for cell in range(CELLS):
        card = &t.cards[seat.cells[cell]]
        if exchanges >> cell & 1 and card.abilities[exchange_in(t, g, cell)].form != F_SWAP:
            return False
        if g.second_offers >> cell & 1 and card.abilities[0].form != F_SWAP:
            return False
        if g.choices >> cell & 1 and not (card.is_choice and card.abilities[0].when != AT_END):
            return False
    return True


cdef inline bint choice_holds(const Tables* t, const Game* g) noexcept nogil:
    cdef const Seat* seat = &g.seats[g.mover]
    if (g.chosen != EMPTY) != (g.step in (CELL, PAY, PAY_SWAP, STORE, CHOICE)):
        return False
    if g.step in (PAY, PAY_SWAP, STORE) and not has(farm_cards(seat), g.chosen):
        return False
    if not effects_hold(t, g):
        return False
    if g.step == STORE:
        return g.offers & ~storable_cells(t, seat) == 0 and g.offers >> cell_of(seat, g.chosen) & 1
    if g.offers and g.step not in (SWAP, PAY_SWAP) and g.then != SWAP:
        return False
    if g.step == CHOICE:
        return g.chosen == lowest_card(seat, g.choices)
    return g.chosen == EMPTY or cheapest(t, seat, payments_due(t, g)) != 0


cdef inline bint deal_holds(const Tables* t, const Game* g) noexcept nogil:
    cdef int seat, dealt = 0
    for seat in range(t.players):
        dealt += g.seats[seat].hand_size
        if seat != g.mover and g.seats[seat].hand_size != HAND_SIZE * (seat < g.mover):
            return False
        if g.seats[seat].size:
            return False
    return g.round == 1 and g.seats[g.mover].hand_size < HAND_SIZE and g.deck_size == t.count - dealt


cdef inline bint step_holds(const Tables* t, const Game* g) noexcept nogil:
    cdef Move options[MAX_MOVES]
    cdef const Seat* seat = &g.seats[g.mover]
    if g.head.actor != (NOBODY if g.step == OVER else CHANCE if g.step >= DEAL else <int>g.mover):
        return False
    if g.step == OVER:
        return g.mover == 0 and is_last_round(t, g)
    if g.step == DEAL:
        return deal_holds(t, g)
    if g.step == REFILL:
        return g.deck_size > 0 and size_of(g.market) < MARKET_SIZE
    if g.step == LIMIT and seat.hand_size <= HAND_SIZE:
        return False
    if g.step in (TRADE, CARD, HUTCH_CARD, CELL) and seat.size == CELLS:
        return False
    if g.step == HUTCH_CARD and not can_build(seat):
        return False
    return g.step == DRAWING or list_options(t, g, options, is_masked(g, g.mover)) > 0


cdef inline int first_fault(const Tables* t, const Game* g) noexcept nogil:
    cdef int seat
    if first_slot(g, t.players) > MAX_SLOTS:
        return BAD_SLOTS
    for seat in range(t.players):
        if not farm_holds(g, seat):
            return BAD_FARM
        if not slots_hold(t, g, seat):
            return BAD_SLOTS
    if not cards_hold(t, g):
        return BAD_CARDS
    if not action_holds(g) or not 1 <= g.round <= LAST_ROUND:
        return BAD_ACTION
    if not goods_hold(g):
        return BAD_GOODS
    if not choice_holds(t, g):
        return BAD_CHOICE
    return SOUND if step_holds(t, g) else BAD_STEP
