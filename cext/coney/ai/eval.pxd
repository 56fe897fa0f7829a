# What `greedy` maximizes: the score, and what the farm, the stock and the cards promise while there is time.
from .heuristics cimport (Projection, Prospect, appraise, cards_in, cost_size, growth_cards, growth_resources,
                          largest_farm, look_ahead, resources_in, storage_of)
from ..core.cardset cimport Cards, either, has, pop, some
from ..core.farm cimport stock_size, survey
from ..core.movegen cimport storable_cells
from ..core.scoring cimport total_score
from ..core.state cimport GROWING, HAND_SIZE, LAST_ROUND, OVER, PLAYING, STORE, TRADED, Game
from ..core.tables cimport CELLS, IN_GROWTH, NOW, STORES, STORES_SETS, Card, Tables
from ..core.rules cimport is_last_round


cdef inline float promise(const Card* card, const Prospect* prospect, float time) noexcept nogil:
    """What placing the card would add to the evaluation, before its cost."""
    cdef float worth = prospect.points + 0.7 * prospect.hope
    cdef float goods = prospect.times * (resources_in(card) + 0.5 * cards_in(card))
    if card.ability in (STORES, STORES_SETS):
        worth += 0.5 * time * storage_of(card)
    return worth + goods * (0.5 if card.when == NOW else 1.2 * time if card.when == IN_GROWTH else 0)


cdef inline float stock_worth(const Projection* view) noexcept nogil:
    """The first few of each kind buy cards. A hoard does not, or a player would restock for ever."""
    cdef int kind, useful = view.gains
    for kind in range(3):
        useful += min(<int>view.seat.stock[kind], 3)
    return 0.4 * min(useful, 7) + 0.1 * min(stock_size(&view.seat) + view.gains, 12)


cdef inline float cards_worth(
    const Tables* t, const Projection* view, float time, bint placing
) noexcept nogil:
    """The hand and the reserve. With `placing`, one more of them may be placed in this turn."""
    cdef Cards cards = either(view.seat.hand, view.seat.reserve)
    cdef int face, held = view.seat.hand_size
    cdef float worth, hand = 0, reserve = 0, next_card = 0
    cdef Prospect prospect
    while some(cards):
        face = pop(&cards)
        prospect = appraise(t, view, face)
        worth = max(0, 2.5 + promise(&t.cards[face], &prospect, time) - 0.5 * cost_size(&t.cards[face]))
        if prospect.spots == 0:
            continue
        if placing and prospect.lack <= view.gains:
            next_card = max(next_card, 0.7 * worth)
        worth *= 0.2 if prospect.lack <= view.gains else 0.15
        if has(view.seat.reserve, face):
            reserve += worth + time
        else:
            hand += worth
    hand += 0.6 * view.cards
    return hand * HAND_SIZE / max(<int>HAND_SIZE, held + view.cards) + reserve + next_card


cdef inline float evaluation(const Tables* t, const Game* g, int seat) noexcept nogil:
    cdef Projection view
    look_ahead(t, g, seat, &view)
    survey(t, &view.seat, &view.farm)
    cdef int size = view.seat.size, ahead = max(size, largest_farm(t, g, seat))
    cdef bint moving = seat == g.mover
    cdef bint placing = moving and g.action in (PLAYING, TRADED) and g.moved < 2
    cdef float time = min(CELLS - ahead, LAST_ROUND - g.round, 6) / 6.0
    cdef float value = total_score(t, &view.seat) - stock_size(&view.seat) // 3
    if moving and g.action == GROWING and g.step != STORE and storable_cells(t, &view.seat):
        value += view.storing
    if g.step == OVER or is_last_round(t, g):
        value += (stock_size(&view.seat) + view.gains) // 3 + 0.01 * stock_size(&view.seat)
        return value + 2.5 * size + (cards_worth(t, &view, 0, True) if placing else 0) + 6 * (size == CELLS)
    value += 2.5 * size + 0.7 * view.hope + 0.5 * time * view.storage + stock_worth(&view)
    value += 1.2 * time * (min(growth_resources(&view), 7) + 0.5 * min(growth_cards(&view), 2))
    return value + cards_worth(t, &view, time, placing)
