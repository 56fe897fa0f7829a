# What each move does, and the order of the steps (CO-35).
from ...bits cimport u8, u32
from ...core cimport CHANCE, HIDDEN, MAX_MOVES, NOBODY, Move
from .cardset cimport add, has, pop_bit, remove, size_of
from .farm cimport cell_of, lift, lowest_card, put
from .movegen cimport exchange_in, first_kind, list_options, may_be_automatic, second_kind, storable_cells
from .scoring cimport count_scope
from .secrets cimport hide, is_masked, reshuffle, show, take
from .state cimport (ACTION, AT_GROWTH, AT_NOW, BURIED, CARD, CELL, CELLS, CHOICE, DEAL, DISCARD, DISCARDED,
                     DRAW, DRAWING, EMPTY, FACE_UP, F_EACH, F_SWAP, GAIN, GROWING, HAND_SIZE, HUTCH,
                     HUTCH_CARD, LAST_ROUND, LIMIT, MARKET_SIZE, MAX_CARDS, M_CARD, M_DECK, M_DONE,
                     M_GAIN_ONE, M_GAIN_TWO, M_GROWTH, M_HUTCH, M_PAY, M_RESTOCK, M_SKIP, M_SPOT, M_STORE,
                     M_TRADE, NO_ACTION, OVER, PAY, PAY_SWAP, PLAYING, REFILL, RESERVE, RESTOCKING, STORE,
                     SWAP, TRADE, TRADED, Game, Seat)
from .tables cimport ANY, FROM_DECK, FROM_EITHER, Ability, Card, Tables, works


cdef inline void ask(Game* g, int step) noexcept nogil:
    g.step, g.head.actor = step, g.mover


cdef inline void turn_up(const Tables* t, Game* g, int step) noexcept nogil:
    if g.deck_size == 0:
        reshuffle(t, g)
    g.step, g.head.actor = step, CHANCE


cdef inline void refill(const Tables* t, Game* g) noexcept nogil:
    # CO-5, CO-6
    if size_of(g.market) < MARKET_SIZE and g.deck_size + g.discards:
        turn_up(t, g, REFILL)
    else:
        ask(g, ACTION)


cdef inline bint is_last_round(const Tables* t, const Game* g) noexcept nogil:
    # CO-28, CO-29
    cdef int seat
    cdef bint last = g.round == LAST_ROUND
    for seat in range(t.players):
        last |= g.seats[seat].size == CELLS
    return last


cdef inline void end_turn(const Tables* t, Game* g) noexcept nogil:
    if g.seats[g.mover].hand_size > HAND_SIZE:  # CO-4
        ask(g, LIMIT)
        return
    g.action, g.moved, g.floor = NO_ACTION, 0, 0
    g.head.turn += 1
    g.mover += 1
    if g.mover == t.players:
        g.mover = 0
        if is_last_round(t, g):
            g.step, g.head.actor = OVER, NOBODY
            return
        g.round += 1
    refill(t, g)


cdef inline void ask_to_store(const Tables* t, Game* g) noexcept nogil:
    g.chosen = lowest_card(&g.seats[g.mover], g.offers)
    if g.offers:
        ask(g, STORE)
    else:
        end_turn(t, g)


cdef inline void end_exchanges(const Tables* t, Game* g) noexcept nogil:
    g.offers = g.second_offers = 0
    if g.action == GROWING:
        g.offers = storable_cells(t, &g.seats[g.mover])
        ask_to_store(t, g)
    elif g.moved < 2 and g.seats[g.mover].size < CELLS:
        ask(g, CARD)
    else:
        end_turn(t, g)


cdef inline void collect(const Tables* t, Game* g) noexcept nogil:
    """CO-17: asks for the next of the goods that are due, or goes on to the step `then`."""
    cdef int then = g.then, supply = g.deck_size + g.discards
    if g.from_deck and supply:
        turn_up(t, g, DRAWING)
        return
    g.from_deck, g.draws = 0, min(<int>g.draws, supply + size_of(g.market))  # CO-6
    if g.choices and not g.draws:
        g.chosen, g.floor = lowest_card(&g.seats[g.mover], g.choices), 0
        ask(g, CHOICE)
        return
    if g.draws or g.gains:
        ask(g, DRAW if g.draws else GAIN)
        return
    g.then = g.floor = 0
    if then == LIMIT:
        end_turn(t, g)
    elif then == RESERVE or g.offers:
        ask(g, then)
    else:
        end_exchanges(t, g)


cdef inline void grant(Game* g, const u8* goods, int times) noexcept nogil:
    """Named resources go to the stock at once: no choice in a batch depends on them."""
    cdef int kind
    for kind in range(3):
        g.seats[g.mover].stock[kind] += goods[kind] * times
    g.gains += goods[ANY] * times
    g.from_deck = min(g.from_deck + goods[FROM_DECK] * times, <int>MAX_CARDS)
    g.draws = min(g.draws + goods[FROM_EITHER] * times, <int>MAX_CARDS)


cdef inline int times_for(const Tables* t, const Seat* seat, const Ability* effect, int cell) noexcept nogil:
    return count_scope(t, seat, effect, t.spot_of[cell]).by_filter[0] if effect.form == F_EACH else 1


cdef inline void use_effect(const Tables* t, Game* g, int cell, int index) noexcept nogil:
    cdef const Seat* seat = &g.seats[g.mover]
    cdef const Ability* effects = t.cards[seat.cells[cell]].abilities
    if effects[index].form == F_SWAP:
        g.offers |= 1 << cell
        g.second_offers |= (index == 1 and effects[0].form == F_SWAP) << cell
    else:
        grant(g, effects[index].goods, times_for(t, seat, &effects[index], cell))


cdef inline void trigger(const Tables* t, Game* g, int cell, int when) noexcept nogil:
    """CO-41. The card in the cell works at that time."""
    cdef const Card* card = &t.cards[g.seats[g.mover].cells[cell]]
    cdef int index
    if card.is_choice:
        g.choices |= 1 << cell
        return
    for index in range(card.ability_count):
        if card.abilities[index].when == when:
            use_effect(t, g, cell, index)


cdef inline void discard(Game* g, int card) noexcept nogil:
    g.tags[card], g.floor = DISCARDED, card + 1
    g.discards += 1


cdef inline void choose_action(const Tables* t, Game* g, int move) noexcept nogil:
    cdef int cell, cells = 0
    if move == M_RESTOCK:
        g.action, g.step = RESTOCKING, DISCARD
    elif move == M_GROWTH:  # CO-25
        g.action, g.then = GROWING, SWAP
        for cell in range(CELLS):
            cells |= works(&t.cards[g.seats[g.mover].cells[cell]], AT_GROWTH) << cell
        while cells:
            trigger(t, g, pop_bit(&cells), AT_GROWTH)
        collect(t, g)
    else:
        g.action, g.step = PLAYING, TRADE if move == M_TRADE else CARD


cdef inline void draw_up(const Tables* t, Game* g, int then) noexcept nogil:
    g.draws, g.then, g.floor = max(0, HAND_SIZE - g.seats[g.mover].hand_size), then, 0
    collect(t, g)


cdef inline void choose_discard(const Tables* t, Game* g, int move) noexcept nogil:
    # CO-7
    if move == M_DONE:
        draw_up(t, g, RESERVE)
    else:
        show(g, move - M_CARD)
        discard(g, move - M_CARD)


cdef inline void choose_reserve(const Tables* t, Game* g, int move) noexcept nogil:
    # CO-8, CO-9
    if move == M_DONE:
        g.gains, g.moved = 2, 0
        draw_up(t, g, LIMIT)
    else:
        show(g, move - M_CARD)
        add(&g.seats[g.mover].reserve, move - M_CARD)
        g.floor = move - M_CARD + 1
        g.moved += 1


cdef inline void choose_draw(const Tables* t, Game* g, int move) noexcept nogil:
    g.draws -= 1
    g.floor = 0
    if move == M_DECK:
        g.from_deck = 1
    else:
        remove(&g.market, move - M_CARD)
        take(g, move - M_CARD, True)
        g.floor = move - M_CARD + 1 if g.draws else 0
    collect(t, g)


cdef inline void choose_gain(const Tables* t, Game* g, int move) noexcept nogil:
    cdef Seat* seat = &g.seats[g.mover]
    g.floor = move - M_GAIN_ONE
    if move >= M_GAIN_TWO:
        seat.stock[first_kind(move - M_GAIN_TWO)] += 1
        g.gains -= 1
        g.floor = second_kind(move - M_GAIN_TWO)
    seat.stock[g.floor] += 1
    g.gains -= 1
    collect(t, g)


cdef inline void choose_trade(const Tables* t, Game* g, int move) noexcept nogil:
    # CO-11, OP-6
    cdef Seat* seat = &g.seats[g.mover]
    if move == M_DONE:
        g.floor, g.then = 0, SWAP
        collect(t, g)
    else:
        lift(seat, cell_of(seat, move - M_CARD))
        discard(g, move - M_CARD)
        grant(g, t.cards[move - M_CARD].reward, 1)
        g.action = TRADED


cdef inline void bring_out(Game* g, int card) noexcept nogil:
    if has(g.seats[g.mover].reserve, card):
        remove(&g.seats[g.mover].reserve, card)
    else:
        show(g, card)


cdef inline void choose_card(const Tables* t, Game* g, int move) noexcept nogil:
    # CO-12
    if move == M_DONE:
        end_turn(t, g)
    elif move == M_HUTCH:
        g.step = HUTCH_CARD
    else:
        bring_out(g, move - M_CARD)
        g.chosen, g.step = move - M_CARD, CELL


cdef inline bint is_private_hutch(const Game* g, int move) noexcept nogil:
    """CO-36. A card that is named for a masked seat is one that was seen."""
    return move == HIDDEN or not (is_masked(g, g.mover) or has(g.seats[g.mover].reserve, move - M_CARD))


cdef inline void choose_hutch_card(Game* g, int move) noexcept nogil:
    # CO-15, OP-9
    if is_private_hutch(g, move):
        hide(g, move if move == HIDDEN else move - M_CARD)
    else:
        bring_out(g, move - M_CARD)
        g.tags[move - M_CARD] = BURIED
    g.chosen, g.step = HUTCH, CELL


cdef inline void choose_cell(Game* g, int move) noexcept nogil:
    put(&g.seats[g.mover], move - M_SPOT, g.chosen)
    g.step = PAY
    g.moved += 1


cdef inline void spend(const Tables* t, Seat* seat, int payment) noexcept nogil:
    cdef u32 paid = t.paid[payment - M_PAY]
    cdef int kind
    for kind in range(3):
        seat.stock[kind] -= paid >> 8 * kind & 255


cdef inline void choose_payment(const Tables* t, Game* g, int move) noexcept nogil:
    cdef Seat* seat = &g.seats[g.mover]
    cdef int cell, card = g.chosen
    spend(t, seat, move)
    g.chosen = EMPTY
    if card == HUTCH:
        end_turn(t, g)
        return
    if g.step == PAY_SWAP:
        cell = cell_of(seat, card)
        grant(g, t.cards[card].abilities[exchange_in(t, g, cell)].goods, 1)
        g.second_offers &= ~(1 << cell)
    elif works(&t.cards[card], AT_NOW):  # CO-14
        trigger(t, g, cell_of(seat, card), AT_NOW)
    g.then = SWAP
    collect(t, g)


cdef inline void choose_effect(const Tables* t, Game* g, int move) noexcept nogil:
    # CO-41
    cdef int cell = cell_of(&g.seats[g.mover], g.chosen)
    g.chosen = EMPTY
    g.choices &= ~(1 << cell)
    use_effect(t, g, cell, move - M_CARD - t.count)
    collect(t, g)


cdef inline void choose_swap(const Tables* t, Game* g, int move) noexcept nogil:
    if move == M_DONE:
        end_exchanges(t, g)
    else:
        g.chosen, g.step = move - M_CARD, PAY_SWAP
        g.offers &= ~(1 << cell_of(&g.seats[g.mover], g.chosen))


cdef inline void choose_store(const Tables* t, Game* g, int move) noexcept nogil:
    # CO-26
    cdef Seat* seat = &g.seats[g.mover]
    cdef int cell = cell_of(seat, g.chosen)
    if move != M_SKIP:
        seat.stock[move - M_STORE] -= 1
        seat.stored[cell][move - M_STORE] += 1
    g.offers &= ~(1 << cell) & storable_cells(t, seat)
    ask_to_store(t, g)


cdef inline void choose_excess(const Tables* t, Game* g, int move) noexcept nogil:
    show(g, move - M_CARD)
    discard(g, move - M_CARD)
    end_turn(t, g)


cdef inline void reveal(const Tables* t, Game* g, int card) noexcept nogil:
    # CO-2, CO-37
    g.deck_size -= 1
    if card != HIDDEN:
        remove(&g.unseen, card)
    if g.step == REFILL:
        add(&g.market, card)
        g.tags[card] = FACE_UP
        refill(t, g)
        return
    take(g, card, False)
    if g.step == DRAWING:
        g.from_deck -= 1
        collect(t, g)
    elif g.seats[g.mover].hand_size == HAND_SIZE:
        g.mover = (g.mover + 1) % t.players
        g.step = DEAL if g.mover else REFILL


cdef inline void perform(const Tables* t, Game* g, int move) noexcept nogil:
    """Makes a move, and stops at the next decision even if that has one option."""
    cdef int step = g.step
    if step == ACTION:
        choose_action(t, g, move)
    elif step == DISCARD:
        choose_discard(t, g, move)
    elif step == DRAW:
        choose_draw(t, g, move)
    elif step == RESERVE:
        choose_reserve(t, g, move)
    elif step == GAIN:
        choose_gain(t, g, move)
    elif step == TRADE:
        choose_trade(t, g, move)
    elif step == CARD:
        choose_card(t, g, move)
    elif step == HUTCH_CARD:
        choose_hutch_card(g, move)
    elif step == CELL:
        choose_cell(g, move)
    elif step in (PAY, PAY_SWAP):
        choose_payment(t, g, move)
    elif step == SWAP:
        choose_swap(t, g, move)
    elif step == STORE:
        choose_store(t, g, move)
    elif step == LIMIT:
        choose_excess(t, g, move)
    elif step == CHOICE:
        choose_effect(t, g, move)
    else:
        reveal(t, g, move)


cdef inline void settle(const Tables* t, Game* g) noexcept nogil:
    """CO-33: makes the automatic decisions. One that may be entered in another order is not automatic."""
    cdef Move options[MAX_MOVES]
    while may_be_automatic(t, g) and list_options(t, g, options, True) == 1:
        perform(t, g, options[0])
