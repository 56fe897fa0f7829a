# What `greedy` maximizes: the score, and what the farm, the stock and the cards promise while there is time.
from ..core.cardset cimport both, either, has, pop, some
from ..core.farm cimport stock_size
from ..core.movegen cimport storable_cells
from ..core.rules cimport is_last_round
from ..core.state cimport CELLS, GROWING, HAND_SIZE, LAST_ROUND, OVER, PLAYING, STORE, TRADED, Cards, Game
from ..core.tables cimport Card, Tables, store_of
from .afterstate cimport Afterstate, find_afterstate, growth_cards, growth_resources, lack_of, points_of
from .appraisal cimport Placement, placement_of, storage_of
from .profile cimport Profile


cdef inline float promise(const Card* card, const Placement* placement, int points,
                          float time) noexcept nogil:
    """What placing the card would add to the evaluation, before its cost."""
    cdef float worth = points + 0.7 * placement.potential
    if card.stores:
        worth += 0.5 * time * storage_of(store_of(card))
    return worth + (0.5 * placement.goods_now + placement.goods_grown * (1.2 * time))


cdef inline float stock_worth(const Afterstate* after) noexcept nogil:
    """The first few of each kind buy cards. A hoard does not, or a player would restock for ever."""
    cdef int kind, useful = after.gains
    for kind in range(3):
        useful += min(<int>after.seat.stock[kind], 3)
    return 0.4 * min(useful, 7) + 0.1 * min(stock_size(&after.seat) + after.gains, 12)


cdef inline float cards_worth(const Tables* t, const Profile* p, const Afterstate* after, float time,
                              bint placing) noexcept nogil:
    """The hand and the reserve. With `placing`, one more of them may be placed in this turn."""
    cdef Cards cards = both(either(after.seat.hand, after.seat.reserve), after.farm.placeable)
    cdef int face, points, held = after.seat.hand_size
    cdef float worth, hand = 0, reserve = 0, next_card = 0
    cdef const Placement* placement
    cdef bint payable
    while some(cards):
        face = pop(&cards)
        placement = placement_of(t, p, after.farm, face)
        points = points_of(t, &after.seat, face, placement)
        worth = max(0, 2.5 + promise(&t.cards[face], placement, points, time) - 0.5 * p.cost_size[face])
        payable = lack_of(t.cards[face].cost, &after.seat) <= after.gains
        if placing and payable:
            next_card = max(next_card, 0.7 * worth)
        worth *= 0.2 if payable else 0.15
        if has(after.seat.reserve, face):
            reserve += worth + time
        else:
            hand += worth
    hand += 0.6 * after.cards
    return hand * HAND_SIZE / max(<int>HAND_SIZE, held + after.cards) + reserve + next_card


cdef inline float evaluation(const Tables* t, const Profile* p, const Game* g, int seat) noexcept nogil:
    cdef Afterstate after
    find_afterstate(t, p, g, seat, &after)
    cdef int other, size = after.seat.size, ahead = size
    for other in range(t.players):
        ahead = max(ahead, <int>g.seats[other].size)
    cdef bint moving = seat == g.mover
    cdef bint placing = moving and g.action in (PLAYING, TRADED) and g.moved < 2
    cdef float time = min(CELLS - ahead, LAST_ROUND - g.round, 6) / 6.0
    cdef float value = after.points - stock_size(&after.seat) // 3
    if moving and g.action == GROWING and g.step != STORE and storable_cells(t, &after.seat):
        value += after.storing
    if g.step == OVER or is_last_round(t, g):
        value += (stock_size(&after.seat) + after.gains) // 3 + 0.01 * stock_size(&after.seat)
        value += 2.5 * size + 6 * (size == CELLS)
        return value + (cards_worth(t, p, &after, 0, True) if placing else 0)
    value += 2.5 * size + 0.7 * after.farm.potential + 0.5 * time * after.storage + stock_worth(&after)
    value += 1.2 * time * (min(growth_resources(after.farm), 7) + 0.5 * min(growth_cards(after.farm), 2))
    return value + cards_worth(t, p, &after, time, placing)
