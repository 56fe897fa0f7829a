# The inputs that version 2 adds. They say what cards and farms are worth in the deck at hand, so that one
# net can play any deck. A number that must be fine has an input for its coarse part and one for the rest.
from libc.string cimport memset

from ...bits cimport popcount, u8, u16, u64
from ...inputs cimport set_input, set_level, set_one
from ..core.cardset cimport both, either, has, only, pop, pop_bit, remove, size_of, some, without
from ..core.farm cimport cell_of, stock_size
from ..core.movegen cimport exchange_in, payable_swaps, storable_cells
from ..core.scoring cimport stored_points
from ..core.secrets cimport first_slot, is_mark, known_hand, tagged
from ..core.state cimport (CELLS, DISCARD, DISCARDED, EMPTY, FACES, GROWING, HAND_SIZE, LAST_ROUND, LIMIT,
                           MARK, MAX_PAID, OVER, STORE, Cards, Game)
from ..core.tables cimport ANY, Ability, Tables, store_of
from .afterstate cimport Afterstate, growth_resources, lack_of, placing_of, points_of, seat_after
from .appraisal cimport WORTH_BITS, Farm, Placement, clipped, placement_of
from .profile cimport ROLES, UNIT, Profile, store_rate, store_room


cdef enum:  # the block of every seat, as the observer knows it
    W_EXPECTED = 0  # points that later cards add to its coupons (10)
    W_HAND = 10  # the worth of its best cards (14)
    W_MARKET = 24  # the worth of the market's best card to it (11)
    W_READY = 35  # the worth of the best card that it is known to be able to place (11)
    W_STUCK = 46  # reserved cards without a legal cell (2)
    W_TEMPO = 48  # empty cells (4) x what it can place in its next Play (5)
    W_PLAYABLE = 68  # the share of the unseen cards that it could place now (6)
    W_STORE_RATE = 74  # points that it can store in one Growth (5)
    W_STOCK_RATE = 79  # points that `stock` coupons give it for a resource (3)
    W_CLOSED = 82  # open cells that hardly a card fits (2)
    WORTH_BLOCK = 84

cdef enum:
    DECK_HUTCH = 0  # a hutch frees its neighbours (1)
    DECK_COST = 1  # 6
    DECK_POINTS = 7  # 8
    DECK_GROWTH = 15  # 6
    DECK_SPREAD = 21  # 5
    DECK_REWARD = 26  # 4
    TOP_CARDS = 30  # rank (3) x resources lacking (3) x worth (11)
    PAIR_LACK = 129  # resources lacking for the best two cards together (6)
    TRIPLE_LACK = 135  # and for the best three (8)
    HAND_FINE = 143  # 4
    EXPECTED_FINE = 147  # 3
    DRAW_WORTH = 150  # the mean of the unseen cards (12)
    DRAW_GOOD = 162  # the share of them that is good for this farm (6)
    DRAW_FITS = 168  # the share with a legal cell (8)
    MARKET_SECOND = 176  # its second card against a draw (6)
    CELL_ROLES = 182  # cell (9) x role (6)
    TIGHTEST = 236  # at most three cells are empty (2) x the share of the deck that fits the worst (6)
    BEST_TRADE = 248  # 8
    STOCK_DEMAND = 256  # the stock, each kind weighted by the deck's demand for it (8)
    GROWTH_DEMAND = 264  # the same for a Growth (8)
    FORECAST = 272  # the end is near (2) x the lead in the forecast (25)
    FORECAST_FINE = 322  # 3
    FAR_LEAD = 325  # a lead or a deficit beyond 12 points (2 x 3)
    CLOSING = 331  # others move after it (2) x the lead if it fills its farm in one Play (13)
    CHOICES_DUE = 357  # 3
    OFFERS_DUE = 360  # the worth of the exchanges and stores still to come in this turn (5)
    WORTH_SEATS = 365
    WORTH_INPUTS = WORTH_SEATS + 4 * WORTH_BLOCK


cdef struct Horizon:
    # What is left of the game, for all seats.
    Cards unseen  # the cards that a draw may give, for all that the observer knows
    float per_card  # 1 / their number
    int cells  # that the largest farm lacks
    bint last_round  # CO-28, CO-29


cdef struct Estimate:
    # Of one seat. A *rated card* is 256 x its worth + the card, or + EMPTY for one that is not known yet.
    int cells  # that it can still hope to fill
    int fill  # their share of its empty cells, in 256ths
    int draw  # the mean worth of the unseen cards
    int top[4]  # its best rated cards
    int market[4]  # the market's, rated for it
    int hand  # the worth of `top`, each less likely to be placed than the one before
    int expected  # the worth of what later cards add to its coupons
    int forecast  # its final score in UNITs, up to what all seats may expect alike


cdef inline void one_hot_if(u64* out, bint wanted, int first, int value, int length) noexcept nogil:
    set_input(out, first + max(0, min(value, length - 1)), wanted)


cdef inline void one_hot(u64* out, int first, int value, int length) noexcept nogil:
    one_hot_if(out, True, first, value, length)


cdef inline int worth_class(int worth) noexcept nogil:
    """Steps of two thirds of a point up to 5 points, and of two points above. About 0 to 10."""
    return min(3 * worth, worth + 10 * UNIT) // (2 * UNIT) - 1


cdef inline void keep_best(int* top, int rated) noexcept nogil:
    cdef int i
    for i in range(4):
        top[i], rated = max(top[i], rated), min(top[i], rated)


cdef inline int rate(const Tables* t, const Profile* p, const Afterstate* after, const Estimate* e,
                     int face, bint reserved) noexcept nogil:
    cdef const Placement* placement = placement_of(t, p, after.farm, face)
    cdef int worth = placement.worth + (placement.expected * e.fill >> 8)
    worth += placement.per_growth * max(0, e.cells - 1) >> 1
    worth += UNIT * (points_of(t, &after.seat, face, placement) - placement.points)
    worth += 2 * UNIT * reserved
    worth = worth * (3 + 5 * (placement.spots > 0)) >> 3  # without a cell, one may open for it later
    return max(0, min(worth, 100 * UNIT)) << 8 | face


cdef inline Cards within_means(const Tables* t, const Profile* p, const Afterstate* after) noexcept nogil:
    """The affordable cards. With resources of its choice still to come, a few more than are."""
    cdef const u16* stock = after.seat.stock
    cdef int gains = after.gains, most = MAX_PAID
    return both(
        t.affordable[min(stock[0] + gains, most)][min(stock[1] + gains, most)][min(stock[2] + gains, most)],
        p.costing_at_most[min(stock_size(&after.seat) + gains, 6)],
    )


cdef inline int rate_cards(const Tables* t, const Profile* p, const Game* g, int seat,
                           const Afterstate* after, Cards hand, Cards ready_cards,
                           Estimate* e) noexcept nogil:
    """Fills in `market`, `top` and `hand`, with the cards that are due. Returns the best playable card."""
    cdef Cards cards = g.market
    cdef int market[4]
    cdef int top[4]
    cdef int i, _, rated, total = 0, ready = -1, draw = e.draw << 8 | EMPTY
    cdef int unknown = after.seat.hand_size - size_of(hand), due = after.cards
    cdef int floor = g.floor if seat == g.mover and g.step == DISCARD else FACES
    for i in range(4):
        market[i], top[i] = EMPTY, (5 * e.draw >> 3) << 8 | EMPTY  # a later Restock fills the hand
    while some(cards):
        keep_best(market, rate(t, p, after, e, pop(&cards), False))
    cards = either(hand, after.seat.reserve)
    while some(cards):
        i = pop(&cards)
        rated = rate(t, p, after, e, i, not has(hand, i))
        ready = max(ready, rated | (has(ready_cards, i) - 1))
        if i >= floor and rated < draw and has(hand, i):  # it may still be discarded
            due += 1
        else:
            keep_best(top, rated)
    if seat == g.mover:
        unknown, due = unknown + g.from_deck, due - g.from_deck
    for _ in range(min(unknown, 4)):
        keep_best(top, draw)
    for i in range(min(due, 4)):
        keep_best(top, max(draw, market[i]))
    for i in range(4):
        e.top[i], e.market[i] = top[i], market[i]
        total += (top[i] >> 8) * (0x3468 >> 4 * i & 15) * (i < e.cells)
    e.hand = total >> 3
    return ready


cdef inline int tempo_of(const Profile* p, const Afterstate* after, int known, float likely) noexcept nogil:
    """What a Play could place: 0 nothing, 1 a hutch, 2 probably a rabbit, 3 surely one, 4 probably two."""
    cdef int means = stock_size(&after.seat) + after.gains
    if known + likely >= <float>1.7 and means >= 2 * p.mean_cost - 1:
        return 4
    if known or likely >= <float>0.5:
        return 2 + (known > 0)
    return means >= 2 and (after.seat.hand_size + after.cards > 0 or some(after.seat.reserve))


cdef inline float storing_points(const Tables* t, const Afterstate* after, int growths,
                                 float* per_growth) noexcept nogil:
    """The points that so many more Growths add to the storing coupons, beyond the resources' own."""
    cdef const Ability* coupon
    cdef const u8* stored
    cdef int cell, held, more, cells = after.farm.storing
    cdef float each, total = 0
    while cells:
        cell = pop_bit(&cells)
        coupon, stored = store_of(&t.cards[after.seat.cells[cell]]), after.seat.stored[cell]
        held, each = <int>stored[0] + stored[1] + stored[2], store_rate(coupon)
        more = min(growths, store_room(coupon) - held)
        if more > 0:
            per_growth[0] += each
            total += max(<float>0, (held + more) * each - stored_points(coupon, stored) - <float>0.4 * more)
    return total


cdef inline void estimate_seat(const Tables* t, const Profile* p, const Game* g, int seat,
                               const Afterstate* after, Cards hand, const Horizon* horizon, Estimate* e,
                               int first, u64* out) noexcept nogil:
    """Fills in the estimate from the part of the hand that is known, and lists the seat's block."""
    cdef const Farm* farm = after.farm
    cdef int i, halves = 0, empty = CELLS - after.seat.size
    cdef bint finished = g.step == OVER or (horizon.last_round and seat < g.mover)
    cdef Cards ready_cards = both(farm.placeable, within_means(t, p, after))
    cdef float per_growth = 0, share = size_of(both(ready_cards, horizon.unseen)) * horizon.per_card
    e.cells = 0 if finished else min(empty, horizon.cells + 1 + horizon.last_round)
    e.fill = 256 * e.cells // max(1, empty)
    for i in range(WORTH_BITS):
        halves += size_of(both(farm.worth_bits[i], horizon.unseen)) << i
    e.draw = <int>(halves * horizon.per_card * (UNIT // 2)) + UNIT // 4
    e.expected = farm.expected * e.fill >> 8
    cdef int ready = rate_cards(t, p, g, seat, after, hand, ready_cards, e)
    cdef int known = size_of(both(ready_cards, either(hand, after.seat.reserve)))
    cdef float likely = <float>1.3 * share * (after.seat.hand_size + after.cards - size_of(hand))
    cdef float later = storing_points(t, after, (e.cells + 1) >> 1, &per_growth)
    cdef int means = min(stock_size(&after.seat) + after.gains, 3 * e.cells)
    later += p.resource * (<float>0.3 * horizon.cells * min(growth_resources(farm), 6) + 2 * after.seat.size)
    later += (p.resource - <float>0.33) * min(means, 8) + <float>0.33 * after.gains
    e.forecast = UNIT * after.points + e.expected + (3 * e.hand >> 3) + clipped(later)
    if finished:
        return
    one_hot(out, first + W_EXPECTED, (e.expected + UNIT) // UNIT, 10)
    one_hot(out, first + W_HAND, e.hand // (3 * UNIT // 2), 14)
    one_hot(out, first + W_MARKET, worth_class(e.market[0] >> 8), 11)
    one_hot_if(out, ready >= 0, first + W_READY, worth_class(ready >> 8), 11)
    set_level(out, first + W_STUCK, size_of(without(after.seat.reserve, farm.placeable)), 2)
    i = first + W_TEMPO + 5 * max(0, min(empty, 4) - 1)
    one_hot_if(out, empty > 0, i, tempo_of(p, after, known, likely), 5)
    one_hot(out, first + W_PLAYABLE, <int>(6 * share + <float>0.6), 6)
    one_hot_if(out, per_growth > 0, first + W_STORE_RATE, <int>(<float>0.7 * per_growth), 5)
    one_hot_if(out, farm.stock_rate > 0, first + W_STOCK_RATE, <int>(<float>1.5 * farm.stock_rate), 3)
    set_level(out, first + W_CLOSED, farm.closed, 2)


cdef inline void deck_features(const Tables* t, const Profile* p, int first, u64* out) noexcept nogil:
    set_level(out, first + DECK_HUTCH, t.hutch_frees_neighbours, 1)
    one_hot(out, first + DECK_COST, <int>(3 * p.mean_cost) - 4, 6)
    one_hot(out, first + DECK_POINTS, <int>(<float>2.5 * p.mean_points) - 5, 8)
    one_hot(out, first + DECK_GROWTH, <int>(8 * p.mean_growth) - 1, 6)
    one_hot(out, first + DECK_SPREAD, <int>(3 * p.spread) - 2, 5)
    one_hot(out, first + DECK_REWARD, <int>(<float>2.5 * p.mean_reward) - 2, 4)


cdef inline void top_card_features(const Tables* t, const Afterstate* after, const Estimate* e, int first,
                                   u64* out) noexcept nogil:
    """The best three cards, and how far the stock is from paying for each and for them together."""
    cdef u8 total[4]
    cdef int rank, kind, face, lack
    memset(total, 0, sizeof(total))
    for rank in range(min(3, e.cells)):
        face = e.top[rank] & 255
        if face == EMPTY:
            break
        for kind in range(4):
            total[kind] += t.cards[face].cost[kind]
        lack = max(0, min(lack_of(t.cards[face].cost, &after.seat) - after.gains, 2))
        one_hot(out, first + TOP_CARDS + 11 * (3 * rank + lack), worth_class(e.top[rank] >> 8), 11)
        lack = lack_of(total, &after.seat) - after.gains
        if rank:
            one_hot(out, first + (PAIR_LACK if rank == 1 else TRIPLE_LACK), lack, 4 + 2 * rank)
    one_hot(out, first + HAND_FINE, e.hand % (3 * UNIT // 2) // (3 * UNIT // 8), 4)


cdef inline void own_farm_features(const Tables* t, const Profile* p, const Afterstate* after,
                                   const Horizon* horizon, const Estimate* e, int first,
                                   u64* out) noexcept nogil:
    cdef const Farm* farm = after.farm
    cdef float stock = <float>1.3 * after.gains, grown = <float>1.3 * (farm.growth[ANY] + farm.swaps)
    cdef float good = size_of(both(farm.good, horizon.unseen)) * horizon.per_card
    cdef float fitting = size_of(both(farm.placeable, horizon.unseen)) * horizon.per_card
    cdef int i, face
    for i in range(CELLS):
        face = after.seat.cells[i]
        set_one(out, first + CELL_ROLES + ROLES * i, face != EMPTY, p.role[face], ROLES)
    for i in range(3):
        stock += p.demand[i] * min(<int>after.seat.stock[i], 4)
        grown += p.demand[i] * min(farm.growth[i], 3)
    one_hot(out, first + STOCK_DEMAND, <int>stock, 8)
    one_hot_if(out, grown > 0, first + GROWTH_DEMAND, <int>grown, 8)
    one_hot(out, first + EXPECTED_FINE, 3 * (e.expected & UNIT - 1) // UNIT, 3)
    one_hot(out, first + DRAW_WORTH, e.draw // (UNIT // 2) - 1, 12)
    one_hot(out, first + DRAW_GOOD, <int>(10 * good), 6)
    one_hot(out, first + DRAW_FITS, <int>(<float>7.9 * fitting * fitting), 8)
    one_hot(out, first + MARKET_SECOND, ((e.market[1] >> 8) - e.draw + 3 * UNIT) // UNIT, 6)
    i = first + TIGHTEST + 6 * (after.seat.size >= 6)
    one_hot(out, i, (8 * farm.tightest + t.count - 1) // t.count, 6)
    i = (farm.best_trade + 2 * UNIT) // (UNIT // 2)
    one_hot_if(out, farm.best_trade >= -2 * UNIT, first + BEST_TRADE, i, 8)


cdef inline float offers_points(const Tables* t, const Profile* p, const Game* g,
                                const Afterstate* after) noexcept nogil:
    """The worth in points of the exchanges and stores that the mover can still make in this turn."""
    cdef Cards cards
    cdef int face, cells = g.offers
    cdef float points = 0
    if g.step != STORE:
        cards = payable_swaps(t, g, &after.seat)
        while some(cards):
            face = pop(&cards)
            points += max(0, p.abilities[face][exchange_in(t, g, cell_of(&after.seat, face))].goods)
        points *= p.resource
        cells = storable_cells(t, &after.seat) if g.action == GROWING and g.step != LIMIT else 0
    while cells:
        points += max(0, store_rate(store_of(&t.cards[after.seat.cells[pop_bit(&cells)]])) - p.resource)
    return points


cdef inline int closing_points(const Tables* t, const Profile* p, const Afterstate* after) noexcept nogil:
    """The most points that one Play adds if it fills the last one or two cells, or -1 if it cannot."""
    cdef Cards cards = both(either(after.seat.hand, after.seat.reserve), after.farm.placeable), others
    cdef u8 cost[4]
    cdef int first, second, kind, points, means = stock_size(&after.seat) + after.gains, best = -1
    cdef bint one_cell = after.seat.size == CELLS - 1
    if one_cell and means >= 2 and (after.seat.hand_size or some(after.seat.reserve)):
        best = 2 * some(after.seat.reserve)  # a hutch
    cards = both(cards, within_means(t, p, after))
    while some(cards):
        first = pop(&cards)
        others = only(EMPTY) if one_cell else cards
        while some(others):
            second = pop(&others)
            for kind in range(4):
                cost[kind] = t.cards[first].cost[kind] + t.cards[second].cost[kind]
            if lack_of(cost, &after.seat) > after.gains:
                continue
            points = placement_of(t, p, after.farm, first).points + 2 * has(after.seat.reserve, first)
            if not one_cell:
                points += placement_of(t, p, after.farm, second).points + 2 * has(after.seat.reserve, second)
            points -= means // 3 - (means - p.cost_size[first] - p.cost_size[second]) // 3
            best = max(best, points, 0)
    return best


cdef inline Cards unseen_by(const Tables* t, const Game* g, int seat) noexcept nogil:
    """The cards of the deck's pool that the seat does not hold, and the discards if these come soon."""
    cdef Cards cards = without(tagged(g, g.newest), g.seats[seat].hand)
    cdef int at
    if g.seats[seat].secrets:
        for at in range(first_slot(g, seat), first_slot(g, seat + 1)):
            if is_mark(g.slots[at]):
                remove(&cards, g.slots[at] - MARK)
    if g.deck_size < HAND_SIZE:
        cards = either(cards, tagged(g, DISCARDED))
    return both(cards, t.deck)


cdef inline void worth_features(const Tables* t, const Profile* p, const Game* g, int seat,
                                const Afterstate* seats, int first, u64* out) noexcept nogil:
    """`seats` starts with the seat's own afterstate."""
    cdef const Afterstate* after = &seats[0]
    cdef Horizon horizon
    cdef Estimate own, rival
    cdef int i, other, largest = 0, points = -1000, forecast = -1000 * UNIT
    cdef float pending
    for i in range(t.players):
        largest = max(largest, <int>seats[i].seat.size)
    horizon.unseen = unseen_by(t, g, seat)
    horizon.per_card = <float>1 / max(1, size_of(horizon.unseen))
    horizon.cells = min(CELLS - largest, LAST_ROUND - g.round)
    horizon.last_round = horizon.cells == 0
    estimate_seat(t, p, g, seat, after, after.seat.hand, &horizon, &own, first + WORTH_SEATS, out)
    for i in range(1, t.players):
        other = seat_after(t, seat, i)
        estimate_seat(t, p, g, other, &seats[i], known_hand(g, other), &horizon, &rival,
                      first + WORTH_SEATS + i * WORTH_BLOCK, out)
        points, forecast = max(points, seats[i].points), max(forecast, rival.forecast)
    deck_features(t, p, first, out)
    if own.cells:
        top_card_features(t, after, &own, first, out)
        own_farm_features(t, p, after, &horizon, &own, first, out)
    if seat == g.mover and (g.offers or g.action == GROWING):
        pending = offers_points(t, p, g, after)
        own.forecast += clipped(<float>0.5 * pending)
        one_hot_if(out, pending > 0, first + OFFERS_DUE, <int>pending, 5)
    set_level(out, first + CHOICES_DUE, popcount(g.choices) * (seat == g.mover), 3)
    i = max(0, min(own.forecast - forecast + 25 * UNIT // 2, 25 * UNIT - 1))
    one_hot(out, first + FORECAST + 25 * (horizon.cells <= 2), i // UNIT, 25)
    one_hot(out, first + FORECAST_FINE, 3 * (i % UNIT) // UNIT, 3)
    points = after.points - points
    set_level(out, first + FAR_LEAD + 3 * (points < 0), (abs(points) - 9) // 4, 3)
    if own.cells and after.seat.size >= CELLS - 2 + (placing_of(g, seat) == 3):
        i = closing_points(t, p, after)
        one_hot_if(out, i >= 0, first + CLOSING + 13 * (seat < t.players - 1), points + i + 4, 13)
