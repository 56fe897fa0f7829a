# The rollout policy. docs/rules/coney-cards.md defines it.
from ...core cimport MAX_MOVES, Move
from ...rng cimport Rng, below, random_bit
from ..core.cardset cimport both, either, from_card, nth_card, remove, size_of, some
from ..core.chance cimport any_card
from ..core.farm cimport OpenCells, affordable, farm_cards, find_open_cells, legal_spots
from ..core.movegen cimport (can_build, can_grow, can_reserve, list_options, may_stop, offer_draws,
                             offer_gains, offer_payments, payable_swaps)
from ..core.rules cimport (choose_action, choose_card, choose_cell, choose_discard, choose_draw, choose_gain,
                           choose_payment, choose_reserve, choose_swap, choose_trade, perform, reveal)
from ..core.state cimport (ACTION, CARD, DEAL, DISCARD, DRAW, EMPTY, GAIN, M_CARD, M_DONE, M_GROWTH, M_HUTCH,
                           M_PAY, M_PLAY, M_RESTOCK, M_SPOT, M_TRADE, OVER, PAY, PAY_SWAP, RESERVE, STORE,
                           SWAP, TRADE, Cards, Game, Seat)
from ..core.tables cimport Tables


cdef inline int card_or_done(Cards cards, Rng* rng) noexcept nogil:
    cdef int count = size_of(cards), pick = below(rng, count + 1)
    return M_DONE if pick == count else M_CARD + nth_card(cards, pick)


cdef inline int any_rabbit(const Tables* t, const Seat* seat, Rng* rng, int* spots) noexcept nogil:
    """One of the playable rabbits and its legal spots, or EMPTY. Trying them at random spares the rest."""
    cdef Cards cards = both(either(seat.hand, seat.reserve), affordable(t, seat))
    cdef OpenCells farm
    cdef int card
    if some(cards):
        find_open_cells(t, seat, &farm)
    while some(cards):
        card = any_card(cards, rng)
        spots[0] = legal_spots(t, &farm, card)
        if spots[0]:
            return card
        remove(&cards, card)
    return EMPTY


cdef inline void place(const Tables* t, Game* g, Rng* rng, int card, int spots) noexcept nogil:
    if card == EMPTY:
        choose_card(t, g, M_DONE if may_stop(g) else M_HUTCH)
    else:
        choose_card(t, g, M_CARD + card)
        choose_cell(g, M_SPOT + random_bit(spots, rng))


cdef inline void act(const Tables* t, Game* g, Rng* rng) noexcept nogil:
    # The weights are in fifths.
    cdef const Seat* seat = &g.seats[g.mover]
    cdef Cards farm = farm_cards(seat)
    cdef int spots = 0, card = any_rabbit(t, seat, rng, &spots)
    cdef int play = 60 if card != EMPTY else 5 * can_build(seat)
    cdef int restock = play + 15, growth = restock + 15 * (can_grow(t, seat, farm) != 0)
    cdef int pick = below(rng, growth + some(both(farm, t.tradable)))
    if pick < play:
        choose_action(t, g, M_PLAY)
        place(t, g, rng, card, spots)
    else:
        choose_action(t, g, M_RESTOCK if pick < restock else M_GROWTH if pick < growth else M_TRADE)


cdef inline int paid_size(const Tables* t, int payment) noexcept nogil:
    return t.paid[payment - M_PAY] * 0x010101 >> 16 & 255


cdef inline int cheap_payment(const Tables* t, const Game* g, Rng* rng, Move* options) noexcept nogil:
    cdef int ties = 1, count = offer_payments(t, g, options) - options
    while ties < count and paid_size(t, options[ties]) == paid_size(t, options[0]):
        ties += 1
    return options[below(rng, ties)]


cdef inline void roll_out(const Tables* t, Game* g, Rng* rng) noexcept nogil:
    cdef Move options[MAX_MOVES]
    cdef Seat* seat
    cdef Cards cards
    cdef int step, card, spots = 0
    g.in_rollout = True
    while g.step != OVER:
        step, seat = g.step, &g.seats[g.mover]
        if step >= DEAL:
            reveal(t, g, any_card(g.unseen, rng))
        elif step == ACTION:
            act(t, g, rng)
        elif step == DISCARD:
            choose_discard(t, g, card_or_done(both(seat.hand, from_card(g.floor)), rng))
        elif step == DRAW:
            choose_draw(t, g, options[below(rng, offer_draws(g, options, False) - options)])
        elif step == RESERVE and can_reserve(t, g) and below(rng, 5) == 0:
            choose_reserve(t, g, card_or_done(both(seat.hand, from_card(g.floor)), rng))
        elif step == RESERVE:
            choose_reserve(t, g, M_DONE)
        elif step == GAIN:
            choose_gain(t, g, options[below(rng, offer_gains(g, options, False) - options)])
        elif step == CARD:
            card = any_rabbit(t, seat, rng, &spots)
            place(t, g, rng, card, spots)
        elif step in (PAY, PAY_SWAP):
            choose_payment(t, g, cheap_payment(t, g, rng, options))
        elif step == TRADE and may_stop(g):
            choose_trade(t, g, M_DONE)
        elif step == SWAP:
            cards = payable_swaps(t, g, seat)
            choose_swap(t, g, M_CARD + any_card(cards, rng) if some(cards) else M_DONE)
        else:  # uniformly, but never the `skip` that ends the options of STORE
            perform(t, g, options[below(rng, list_options(t, g, options, False) - (step == STORE))])
