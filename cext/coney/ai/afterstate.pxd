# A seat as it will be once the card that it has chosen is placed, paid for and has taken effect, so that a
# position in the middle of a turn looks like the one that it leads to. All of it is public, but the hand.
from libc.string cimport memcpy

from ...bits cimport u8
from ..core.cardset cimport pop_bit, size_of
from ..core.farm cimport cell_of, put, stock_size
from ..core.movegen cimport cheapest, exchange_in, payments_due
from ..core.rules cimport spend, times_for
from ..core.scoring cimport coupon_points, stock_points, stored_points, total_score
from ..core.state cimport (AT_GROWTH, AT_NOW, CELL, F_STOCK, F_SWAP, GROWING, HAND_SIZE, HUTCH, HUTCH_CARD,
                           LIMIT, OVER, PAY, PAY_SWAP, RESTOCKING, Game, Seat)
from ..core.tables cimport ANY, CARROT, FROM_DECK, FROM_EITHER, HAY, PELLET, Ability, Tables, store_of, works
from .appraisal cimport Farm, Placement, find_entry, look_up_farm, placement_of, storage_of, used_abilities
from .profile cimport Profile


cdef struct Afterstate:
    Seat seat  # afterwards
    Farm* farm  # what follows from its farm
    int points  # its score
    int booked  # its score as it stands
    int gains  # resources of its choice that are still to come in this turn
    int cards  # and cards
    int storage  # points that more stored resources could add
    int storing  # cards with room for them
    int wanted  # a bit for each kind that they take


cdef inline int score_with(const Tables* t, const Farm* farm, const Seat* seat) noexcept nogil:
    cdef int cells = farm.varying, points = farm.points + stock_size(seat) // 3 - 2 * size_of(seat.reserve)
    while cells:
        points += coupon_points(t, seat, pop_bit(&cells))
    return points


cdef inline int quick_score(const Tables* t, const Profile* p, const Seat* seat, int owner) noexcept nogil:
    """`total_score`, from the table of farms where that has it."""
    cdef Farm* farm
    return score_with(t, farm, seat) if find_entry(p, seat, owner, &farm) else total_score(t, seat)


cdef inline int lack_of(const u8* cost, const Seat* seat) noexcept nogil:
    """The resources that the stock is short of. A named one that is missing makes up for two others."""
    cdef int h = <int>cost[HAY] - <int>seat.stock[HAY], c = <int>cost[CARROT] - <int>seat.stock[CARROT]
    cdef int p = <int>cost[PELLET] - <int>seat.stock[PELLET], net = h + c + p + cost[ANY]
    return max(0, net, (net + max(h, 0) + max(c, 0) + max(p, 0) + 1) >> 1)


cdef inline int points_of(const Tables* t, const Seat* seat, int face,
                          const Placement* placement) noexcept nogil:
    """What placing the card adds to the score."""
    cdef int i, points = placement.points
    if placement.scores_stock:
        for i in range(2):
            if t.cards[face].abilities[i].form == F_STOCK:
                points += stock_points(&t.cards[face].abilities[i], seat)
    return points


cdef inline void expect(Afterstate* after, const Ability* effect, int times) noexcept nogil:
    cdef int kind
    for kind in range(3):
        after.seat.stock[kind] += effect.goods[kind] * times
    after.gains += effect.goods[ANY] * times
    after.cards += (effect.goods[FROM_DECK] + effect.goods[FROM_EITHER]) * times


cdef inline void expect_effects(const Tables* t, const Profile* p, Afterstate* after, int cell,
                                int when) noexcept nogil:
    cdef const Ability* effect
    cdef int used = used_abilities(t, p, &after.seat, cell)
    while used:
        effect = &t.cards[after.seat.cells[cell]].abilities[pop_bit(&used)]
        if effect.when == when and effect.form != F_SWAP:
            expect(after, effect, times_for(t, &after.seat, effect, cell))


cdef inline void finish_placing(const Tables* t, const Profile* p, const Game* g,
                                Afterstate* after) noexcept nogil:
    cdef int face = HUTCH if g.step == HUTCH_CARD else g.chosen
    if g.step != PAY:
        put(&after.seat, placement_of(t, p, after.farm, face).spot, face)
        after.farm = look_up_farm(t, p, &after.seat, g.mover)
    spend(t, &after.seat, cheapest(t, &after.seat, &t.costs[face]))
    if works(&t.cards[face], AT_NOW):
        expect_effects(t, p, after, cell_of(&after.seat, face), AT_NOW)


cdef inline void finish_step(const Tables* t, const Profile* p, const Game* g,
                             Afterstate* after) noexcept nogil:
    cdef int cells = g.choices
    after.gains, after.cards = g.gains, <int>g.from_deck + g.draws
    while cells:
        expect_effects(t, p, after, pop_bit(&cells), AT_GROWTH if g.action == GROWING else AT_NOW)
    if g.action == RESTOCKING and g.then != LIMIT and g.step != LIMIT:
        after.gains, after.cards = 2, max(0, HAND_SIZE - after.seat.hand_size)
        return
    if g.step in (HUTCH_CARD, CELL, PAY):
        finish_placing(t, p, g, after)
    elif g.step == PAY_SWAP:
        spend(t, &after.seat, cheapest(t, &after.seat, payments_due(t, g)))
        expect(after, &t.cards[g.chosen].abilities[exchange_in(t, g, cell_of(&after.seat, g.chosen))], 1)
    after.points = score_with(t, after.farm, &after.seat)


cdef inline void find_afterstate(const Tables* t, const Profile* p, const Game* g, int seat,
                                 Afterstate* after) noexcept nogil:
    cdef const Ability* coupon
    cdef int cell, left
    memcpy(&after.seat, &g.seats[seat], sizeof(Seat))
    after.farm = look_up_farm(t, p, &g.seats[seat], seat)
    after.points = after.booked = score_with(t, after.farm, &g.seats[seat])
    after.gains = after.cards = after.storage = after.storing = after.wanted = 0
    if seat == g.mover and g.action:
        finish_step(t, p, g, after)
    cdef int cells = after.farm.storing
    while cells:
        cell = pop_bit(&cells)
        coupon = store_of(&t.cards[after.seat.cells[cell]])
        left = storage_of(coupon) - stored_points(coupon, after.seat.stored[cell])
        if left > 0:
            after.storage += left
            after.storing += 1
            after.wanted |= 7 if coupon.kind == ANY else 1 << coupon.kind


cdef inline int growth_resources(const Farm* farm) noexcept nogil:
    return farm.growth[HAY] + farm.growth[CARROT] + farm.growth[PELLET] + farm.growth[ANY] + farm.swaps


cdef inline int growth_cards(const Farm* farm) noexcept nogil:
    return farm.growth[FROM_DECK] + farm.growth[FROM_EITHER]


cdef inline int placing_of(const Game* g, int seat) noexcept nogil:
    """When the seat may place: 0 in a later turn, 1 if it chooses to, 2 twice now, 3 once more now."""
    if seat != g.mover or g.step == LIMIT or g.step == OVER or g.action in (RESTOCKING, GROWING):
        return 0
    if g.step == HUTCH_CARD or g.chosen == HUTCH:
        return 0
    return (2 + g.moved + (g.step == CELL)) & 3 if g.action else 1


cdef inline int seat_after(const Tables* t, int seat, int steps) noexcept nogil:
    return seat + steps - t.players * (seat + steps >= t.players)
