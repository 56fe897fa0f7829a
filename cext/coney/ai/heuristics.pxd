# What a farm and a card are worth, for `evaluate` and `features`. All of it is public, or the seat's own.
from libc.string cimport memcpy, memset

from ...bits cimport popcount
from ..core.cardset cimport HUTCH, pop_bit
from ..core.compile cimport surplus
from ..core.farm cimport Survey, cell_of, fits, put, survey
from ..core.movegen cimport cheapest, payments_due
from ..core.scoring cimport (Census, census, census_points, count_in, coupon_points, logo_counts, logo_points,
                             looks_around, stock_points)
from ..core.state cimport CELL, HAND_SIZE, HUTCH_CARD, LIMIT, PAY, PAY_SWAP, RESTOCKING, Game, Seat
from ..core.tables cimport (ANY, AT, AT_END, CELLS, EACH, FARM, FROM_DECK, FROM_EITHER, IF_ENOUGH, IN_GROWTH,
                            IN_STOCK, LETTERS, NOW, STORES, STORES_SETS, SWAPS, Card, Tables)
from ..core.rules cimport spend, times_for


cdef struct Watcher:
    # A coupon that a new card in its scope may change.
    int card
    int spots
    int points
    Census found


cdef struct Projection:
    # A seat as it will be once the card that it has chosen is placed, paid for and has taken effect.
    Seat seat
    int gains  # resources of its choice that are still to come in this turn
    int cards  # and cards
    int growth[LETTERS]  # the plain gains of a Growth
    int swaps  # what its exchanges add to that
    int logos  # as `logo_counts` gives them
    int storage  # points that more stored resources could add
    int storing  # cards with room for them
    int wanted  # a bit for each kind that they take
    float hope  # points that cards in the empty cells may add to the coupons
    int watcher_count
    Watcher watchers[CELLS]
    Survey farm


cdef struct Prospect:
    # A card at its best spot.
    int spots  # how many are legal
    int spot
    int points  # that it adds at once
    int times  # that its effect works
    float hope  # points that its coupon may add later
    int lack  # resources that the stock is short of


cdef inline int resources_in(const Card* card) noexcept nogil:
    """What the card's effect gives, less what it takes."""
    cdef int letter, total = 0
    for letter in range(ANY + 1):
        total += <int>card.goods[letter] - card.price[letter]
    return total


cdef inline int cards_in(const Card* card) noexcept nogil:
    return <int>card.goods[FROM_DECK] + card.goods[FROM_EITHER]


cdef inline int cost_size(const Card* card) noexcept nogil:
    return <int>card.cost[0] + card.cost[1] + card.cost[2] + card.cost[ANY]


cdef inline int storage_of(const Card* card) noexcept nogil:
    """The points of a storing card after as many Growths as a game has time for."""
    if card.ability == STORES_SETS:
        return card.value * min(<int>card.capacity, 2)
    return card.value * (min(<int>card.capacity, 6) // card.number)


cdef inline float hope_at(const Tables* t, const Seat* seat, int card, int spot, int empty) noexcept nogil:
    cdef int scope = t.cards[card].scope
    cdef int spots = popcount(t.spots_in[scope][spot] & t.room[seat.occupied] & ~(1 << spot))
    cdef int most = (0x9422844 >> 4 * scope & 15) - popcount(t.cells_in[scope][spot] & seat.occupied)
    return t.hope[card] * min(spots, most, empty)


cdef inline void study_coupon(const Tables* t, Projection* view, int cell) noexcept nogil:
    cdef const Seat* seat = &view.seat
    cdef int face = seat.cells[cell], spot = t.spot_of[cell], left
    cdef const Card* card = &t.cards[face]
    cdef Watcher* watcher = &view.watchers[view.watcher_count]
    if looks_around(card):
        watcher.card, watcher.spots = face, t.spots_in[card.scope][spot]
        watcher.found = census(t, seat, face, spot)
        watcher.points = census_points(card, &watcher.found)
        view.watcher_count += 1
        if card.ability != IF_ENOUGH or watcher.points == 0:
            view.hope += hope_at(t, seat, face, spot, CELLS - seat.size)
    elif card.ability in (STORES, STORES_SETS):
        left = storage_of(card) - coupon_points(t, seat, cell)
        if left > 0:
            view.storage += left
            view.storing += 1
            view.wanted |= 7 if card.kind == ANY else 1 << card.kind
    elif card.ability == AT and card.cells >> cell & 1:
        view.hope += <float>0.7 * (card.value - coupon_points(t, seat, cell))


cdef inline void appraise_farm(const Tables* t, Projection* view) noexcept nogil:
    cdef int cell, letter, times, cells = view.seat.occupied
    cdef const Card* card
    memset(view.growth, 0, sizeof(view.growth))
    view.swaps = view.storage = view.storing = view.wanted = view.watcher_count = 0
    view.hope, view.logos = 0, logo_counts(t, &view.seat)
    while cells:
        cell = pop_bit(&cells)
        card = &t.cards[view.seat.cells[cell]]
        if card.when == AT_END:
            study_coupon(t, view, cell)
        elif card.when == IN_GROWTH and card.ability == SWAPS:
            view.swaps += max(0, resources_in(card) + cards_in(card))
        elif card.when == IN_GROWTH:
            times = times_for(t, &view.seat, cell)
            for letter in range(LETTERS):
                view.growth[letter] += card.goods[letter] * times


cdef inline int lack_of(const Card* card, const Seat* seat) noexcept nogil:
    """A named resource that is missing makes up for two others."""
    cdef int kind, missing = 0, short_by = -surplus(card.cost, seat.stock[0], seat.stock[1], seat.stock[2])
    for kind in range(3):
        missing += max(0, <int>card.cost[kind] - <int>seat.stock[kind])
    return max(0, (short_by + 1) >> 1, short_by - missing)


cdef inline void own_ability(const Tables* t, const Seat* seat, int face, Prospect* here) noexcept nogil:
    cdef const Card* card = &t.cards[face]
    cdef Census found
    if looks_around(card) or card.ability == EACH:
        found = census(t, seat, face, here.spot)
        if card.scope == FARM:
            count_in(t, &found, face, face)
        if card.ability == EACH:
            here.times = found.counts[0]
        else:
            here.points += census_points(card, &found)
            here.hope = hope_at(t, seat, face, here.spot, CELLS - 1 - seat.size)
    elif card.ability == AT:
        here.hope = <float>0.5 * card.value
    elif card.ability == IN_STOCK:
        here.points += stock_points(card, seat)


cdef inline Prospect appraise(const Tables* t, const Projection* view, int face) noexcept nogil:
    cdef const Card* card = &t.cards[face]
    cdef int changes[CELLS]
    cdef int i, w, spots = 0, logos = view.logos >> 4 * card.logo & 15
    cdef int printed = card.vp + logo_points(logos + 1) - logo_points(logos)
    cdef Prospect best, here
    cdef Census found
    for w in range(view.watcher_count):
        found = view.watchers[w].found
        count_in(t, &found, view.watchers[w].card, face)
        changes[w] = census_points(&t.cards[view.watchers[w].card], &found) - view.watchers[w].points
    best.spot, best.points, best.times, best.hope = 0, printed, 1, 2 * t.hope[face]
    for i in range(view.farm.count):
        if face != HUTCH and not fits(t, &view.farm, i, face):
            continue
        here.spot, here.points, here.times, here.hope = view.farm.openings[i].spot, printed, 1, 0
        for w in range(view.watcher_count):
            here.points += changes[w] & -(view.watchers[w].spots >> here.spot & 1)
        own_ability(t, &view.seat, face, &here)
        if spots == 0 or here.points + here.times + here.hope > best.points + best.times + best.hope:
            best = here
        spots += 1
    best.spots, best.lack = spots, lack_of(card, &view.seat)
    return best


cdef inline void expect(Projection* view, const Card* card, int times) noexcept nogil:
    cdef int kind
    for kind in range(3):
        view.seat.stock[kind] += card.goods[kind] * times
    view.gains += card.goods[ANY] * times
    view.cards += cards_in(card) * times


cdef inline void finish_placing(const Tables* t, const Game* g, Projection* view) noexcept nogil:
    cdef int face = HUTCH if g.step == HUTCH_CARD else g.chosen
    cdef const Card* card = &t.cards[face]
    if g.step in (HUTCH_CARD, CELL):
        appraise_farm(t, view)
        survey(t, &view.seat, &view.farm)
        put(&view.seat, appraise(t, view, face).spot, face)
    spend(t, &view.seat, cheapest(t, &view.seat, &t.costs[face]))
    if card.when == NOW and card.ability != SWAPS:
        expect(view, card, times_for(t, &view.seat, cell_of(&view.seat, face)))


cdef inline void look_ahead(const Tables* t, const Game* g, int seat, Projection* view) noexcept nogil:
    """Fills in all but `farm`, which only `appraise` needs."""
    memcpy(&view.seat, &g.seats[seat], sizeof(Seat))
    view.gains = view.cards = 0
    if seat == g.mover:
        view.gains, view.cards = g.gains, <int>g.from_deck + g.draws
        if g.action == RESTOCKING and g.then != LIMIT and g.step != LIMIT:
            view.gains, view.cards = 2, max(0, HAND_SIZE - view.seat.hand_size)
        elif g.step in (HUTCH_CARD, CELL, PAY):
            finish_placing(t, g, view)
        elif g.step == PAY_SWAP:
            spend(t, &view.seat, cheapest(t, &view.seat, payments_due(t, g)))
            expect(view, &t.cards[g.chosen], 1)
    appraise_farm(t, view)


cdef inline int growth_resources(const Projection* view) noexcept nogil:
    return view.growth[0] + view.growth[1] + view.growth[2] + view.growth[ANY] + view.swaps


cdef inline int growth_cards(const Projection* view) noexcept nogil:
    return view.growth[FROM_DECK] + view.growth[FROM_EITHER]


cdef inline int largest_farm(const Tables* t, const Game* g, int but) noexcept nogil:
    cdef int seat, size = 0
    for seat in range(t.players):
        if seat != but:
            size = max(size, <int>g.seats[seat].size)
    return size
