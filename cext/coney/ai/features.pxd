# The value net's inputs. A seat is described by its `Projection`, so that a position in the middle of a turn
# looks like the one that it leads to. Cards are a bag of traits: an input means "at least n cards like this".
from libc.string cimport memset

from ...bits cimport popcount, u8, u16
from ...core cimport one_hot, thermometer
from .heuristics cimport (Projection, Prospect, appraise, cards_in, cost_size, growth_cards, growth_resources,
                          look_ahead, resources_in, storage_of)
from ..core.cardset cimport HUTCH, Cards, both, from_card, has, pop, pop_bit, size_of, some
from ..core.compile cimport surplus
from ..core.farm cimport stock_size, survey
from ..core.movegen cimport payable_swaps, storable_cells
from ..core.scoring cimport coupon_points, total_score
from ..core.state cimport (ACTION, CARD, CELL, DISCARD, DRAW, DRAWING, GAIN, GROWING, HUTCH_CARD, LAST_ROUND,
                           LIMIT, OVER, PAY, PLAYING, REFILL, RESERVE, RESTOCKING, STORE, TRADE, TRADED, Game,
                           Seat)
from ..core.tables cimport ANY, CELLS, IN_GROWTH, NOW, STORES, STORES_SETS, Card, Tables


cdef enum:  # a card's traits
    T_POINTS = 0  # readiness (4) x points (10)
    T_ABILITY = 40  # placeable (2) x ability (18)
    T_COST = 76  # size (4) x the kinds that are missing (8)
    T_LOGO = 108  # the logos of its store in the farm (4)
    TRAITS = 112
    COPIES = 3

cdef enum:  # the block of every seat
    S_SIZE = 0  # 9
    S_STOCK = 9  # 8
    S_GROWTH = 17  # 8
    S_GROWTH_CARDS = 25  # 3
    S_HOPE = 28  # 8
    S_STORAGE = 36  # 6
    S_HAND = 42  # 7
    S_RESERVE = 49  # 5
    S_MEANS = 54  # size (10) x stock (5)
    S_LEAD = 104  # 10 ahead, 10 behind
    S_LOGOS = 124  # 6
    S_UNBOOKED = 130  # 14
    S_MOVING = 144  # 3
    SEAT_BLOCK = 147

cdef enum:
    PLAYERS = 0  # 3
    ROUND = 3  # 8
    STAGE = 11  # own size (10) x the largest other (10)
    ORDER = 111  # the largest farm (10) x whether the seat has had its turn in this round (2) x is last (2)
    LEAD = 151  # nearness of the end (3) x lead (25)
    STEP = 226  # phase (24) x time (3)
    OTHERS_STEP = 298  # 24
    DUE = 322  # gains (5), cards (5)
    KINDS = 332  # 3 x 6
    KINDS_GROWN = 350  # 3 x 3, and 3 for any
    WANTED = 362  # 8 x cards that can store now (3)
    GROWTH_TIME = 386  # growth (8) x time (3)
    STORAGE_TIME = 410  # storage (5) x time (3)
    HOPE_TIME = 425  # hope (6) x time (3)
    RESERVE_TIME = 443  # reserve (4) x stage (10)
    OPENINGS = 483  # how choosy (4) x copies (4)
    SHAPE = 499  # rows (3) x columns (3)
    READY = 508  # when it may place (4) x playable cards (4)
    BEST = 524  # when it may place (4) x the best one's worth (12)
    PAIR = 572  # when it may place (4) x the best affordable pair's worth (10)
    FINISH = 612  # when it may place (4) x can fill the farm (2) x lead then (7)
    AFTER_GROWTH = 668  # 4
    SPARE = 672  # the cheapest rabbit's points (6), at TRADE or not (2)
    OPEN_CHOICES = 684  # at DISCARD, RESERVE or LIMIT (3) x useless cards (3) x others (3) above the floor
    SWAPS_DUE = 711  # 3
    BAGS = 714  # hand, reserve, market
    SEATS = BAGS + 3 * TRAITS * COPIES
    FEATURE_COUNT = SEATS + 4 * SEAT_BLOCK

cdef enum:
    MAX_APPRAISED = 8  # of a hand or a reserve; with more, the inputs could pass MAX_ACTIVE


cdef struct Holding:
    # What the seat could do with its hand and reserve.
    int count  # playable cards
    u8 cards[2 * MAX_APPRAISED]
    int worth[2 * MAX_APPRAISED]
    int after_growth  # cards that a Growth would make playable
    int useless  # hand cards above the floor that have no legal cell


cdef inline int ability_trait(const Card* card, const Prospect* prospect) noexcept nogil:
    cdef int resources = max(0, resources_in(card) * prospect.times), cards = cards_in(card) * prospect.times
    if card.when == NOW:
        return min(resources, 3) if cards == 0 else 4 + (resources > 0)
    if card.when == IN_GROWTH:
        return 6 + min(resources, 3) if cards == 0 else 10 + (resources > 0)
    if card.ability in (STORES, STORES_SETS):
        return 12 + (storage_of(card) > 6)
    return 14 + min(3, <int>(prospect.hope * <float>0.7 + <float>0.5))


cdef inline u16* add_to_bag(u16* out, int first, u8* bag, int trait) noexcept nogil:
    out[0] = first + trait * COPIES + bag[trait]
    bag[trait] += 1
    return out + (bag[trait] <= COPIES)


cdef inline u16* card_traits(const Tables* t, const Projection* view, int face, const Prospect* prospect,
                             u16* out, int first, u8* bag) noexcept nogil:
    cdef const Card* card = &t.cards[face]
    cdef int kind, missing = 0, placeable = prospect.spots > 0
    cdef int readiness = max(0, min(prospect.lack - view.gains, 2)) if placeable else 3
    out = add_to_bag(out, first, bag, T_POINTS + 10 * readiness + max(0, min(prospect.points, 9)))
    out = add_to_bag(out, first, bag, T_ABILITY + 18 * placeable + ability_trait(card, prospect))
    if placeable:
        for kind in range(3):
            missing |= (card.cost[kind] > view.seat.stock[kind]) << kind
        out = add_to_bag(out, first, bag, T_COST + 8 * max(0, min(cost_size(card) - 1, 3)) + missing)
        if card.logo:
            out = add_to_bag(out, first, bag, T_LOGO + min(view.logos >> 4 * card.logo & 15, 3))
    return out


cdef inline bint grows_into(const Projection* view, const Card* card) noexcept nogil:
    cdef const u16* stock = view.seat.stock
    cdef int left = surplus(
        card.cost, stock[0] + view.growth[0], stock[1] + view.growth[1], stock[2] + view.growth[2]
    )
    return left + 2 * (view.growth[ANY] + view.gains) + view.swaps >= 0


cdef inline u16* bag_of(const Tables* t, const Game* g, const Projection* view, Cards cards, int group,
                        Holding* holding, u16* out) noexcept nogil:
    cdef u8 bag[TRAITS]
    cdef Prospect prospect
    cdef int face, _
    memset(bag, 0, sizeof(bag))
    for _ in range(min(size_of(cards), <int>MAX_APPRAISED)):
        face = pop(&cards)
        prospect = appraise(t, view, face)
        out = card_traits(t, view, face, &prospect, out, BAGS + group * TRAITS * COPIES, bag)
        if group == 2:
            continue
        if prospect.spots == 0:
            holding.useless += group == 0 and face >= g.floor
        elif prospect.lack <= view.gains:
            holding.cards[holding.count] = face
            holding.worth[holding.count] = max(0, prospect.points + 2 * group)
            holding.count += 1
        else:
            holding.after_growth += grows_into(view, &t.cards[face])
    return out


cdef inline int best_pair(const Tables* t, const Projection* view, const Holding* holding) noexcept nogil:
    """The worth of the best two cards that the stock pays for together, or -1."""
    cdef const u16* stock = view.seat.stock
    cdef u8 cost[4]
    cdef int i, j, kind, best = -1
    for i in range(holding.count):
        for j in range(i):
            for kind in range(4):
                cost[kind] = t.cards[holding.cards[i]].cost[kind] + t.cards[holding.cards[j]].cost[kind]
            if surplus(cost, stock[0], stock[1], stock[2]) + 2 * view.gains >= 0:
                best = max(best, holding.worth[i] + holding.worth[j])
    return best


cdef inline int phase_of(const Game* g) noexcept nogil:
    """The step, told apart by what is left of the turn. Below 24."""
    if g.step in (DRAW, DRAWING, GAIN):
        if g.action == RESTOCKING:
            return 18 if g.then == RESERVE else 19
        return 20 if g.action == GROWING else 21 + (g.moved > 1)
    if g.step == CARD:
        return CARD if g.moved == 0 and g.action == PLAYING else GAIN if g.moved == 0 else DRAW
    if g.step in (CELL, PAY) and g.chosen == HUTCH:
        return DRAWING
    if g.step in (CELL, PAY):
        return PAY if g.moved + (g.step == CELL) > 1 else CELL
    return 23 if g.step == TRADE and g.action == TRADED else ACTION if g.step == REFILL else g.step


cdef inline int placing_of(const Game* g, int seat) noexcept nogil:
    """When the seat may place: 0 in a later turn, 1 if it chooses to, 2 twice now, 3 once more now."""
    if seat != g.mover or g.step == LIMIT or g.step == OVER or g.action in (RESTOCKING, GROWING):
        return 0
    if g.step == HUTCH_CARD or g.chosen == HUTCH:
        return 0
    return (2 + g.moved + (g.step == CELL)) & 3 if g.action else 1


cdef inline u16* holding_features(const Tables* t, const Game* g, int seat, const Projection* view, int lead,
                                  u16* out) noexcept nogil:
    cdef Holding holding
    cdef int i, best = -1, placing = placing_of(g, seat), empty = CELLS - view.seat.size
    holding.count = holding.after_growth = holding.useless = 0
    out = bag_of(t, g, view, view.seat.hand, 0, &holding, out)
    out = bag_of(t, g, view, view.seat.reserve, 1, &holding, out)
    out = bag_of(t, g, view, g.market, 2, &holding, out)
    for i in range(holding.count):
        best = max(best, holding.worth[i])
    cdef int pair = best_pair(t, view, &holding) if empty > 1 and placing != 3 else -1
    out = one_hot(out, READY + 4 * placing, holding.count, 4)
    out = one_hot(out, BEST + 12 * placing, best + 1, 12)
    out = one_hot(out, PAIR + 10 * placing, (pair + 2) >> 1, 10)
    out = thermometer(out, AFTER_GROWTH, holding.after_growth, 4)
    if empty <= 2:
        i = (empty == 1 and best >= 0) or pair >= 0
        out = one_hot(out, FINISH + 14 * placing + 7 * i, (lead + max(0, best, pair) + 10) // 3, 7)
    if seat == g.mover and g.step in (DISCARD, RESERVE, LIMIT):
        i = size_of(both(view.seat.hand, from_card(g.floor))) - holding.useless
        best = 0 if g.step == DISCARD else 1 if g.step == RESERVE else 2
        out = one_hot(out, OPEN_CHOICES + 9 * best + 3 * min(holding.useless, 2), i, 3)
    return out


cdef inline int spare_points(const Tables* t, const Seat* seat) noexcept nogil:
    """The points of the rabbit that would be missed least in a trade."""
    cdef int cell, least = 9, cells = seat.occupied
    while cells:
        cell = pop_bit(&cells)
        if has(t.tradable, seat.cells[cell]):
            least = min(least, t.cards[seat.cells[cell]].vp + coupon_points(t, seat, cell))
    return least


cdef inline u16* farm_features(const Tables* t, const Projection* view, int time, u16* out) noexcept nogil:
    cdef const Seat* seat = &view.seat
    cdef int i, share, occupied = seat.occupied
    cdef u8 choosy[4]
    for i in range(3):
        out = thermometer(out, KINDS + 6 * i, seat.stock[i], 6)
        out = thermometer(out, KINDS_GROWN + 3 * i, view.growth[i], 3)
    out = thermometer(out, KINDS_GROWN + 9, view.growth[ANY] + view.swaps, 3)
    out = one_hot(out, GROWTH_TIME + 8 * time, growth_resources(view), 8)
    out = one_hot(out, HOPE_TIME + 6 * time, <int>(view.hope * <float>0.6 + <float>0.7), 6)
    if view.storing:
        out = one_hot(out, WANTED + 3 * view.wanted, popcount(storable_cells(t, seat)), 3)
        out = one_hot(out, STORAGE_TIME + 5 * time, view.storage // 3, 5)
    memset(choosy, 0, sizeof(choosy))
    for i in range(view.farm.count):
        share = 10 * size_of(view.farm.openings[i].welcome)
        choosy[(share > 0) + (share > 5 * t.count) + (share > 7 * t.count)] += 1
    for i in range(4):
        out = thermometer(out, OPENINGS + 4 * i, choosy[i], 4)
    i = 2 if occupied & 0o700 else occupied & 0o070 != 0
    return one_hot(out, SHAPE + 3 * i, 2 if occupied & 0o444 else occupied & 0o222 != 0, 3)


cdef inline u16* seat_features(const Tables* t, const Game* g, int seat, const Projection* view, int points,
                               int first, u16* out) noexcept nogil:
    cdef int stock = stock_size(&view.seat) + view.gains, logos = view.logos
    out = thermometer(out, first + S_SIZE, view.seat.size, 9)
    out = thermometer(out, first + S_STOCK, stock if stock < 4 else stock // 2 + 2, 8)
    out = thermometer(out, first + S_GROWTH, growth_resources(view), 8)
    out = thermometer(out, first + S_GROWTH_CARDS, growth_cards(view), 3)
    out = thermometer(out, first + S_HOPE, <int>(view.hope * <float>0.7 + <float>0.5), 8)
    out = thermometer(out, first + S_STORAGE, (view.storage + 1) // 2, 6)
    out = one_hot(out, first + S_HAND, view.seat.hand_size + view.cards, 7)
    out = thermometer(out, first + S_RESERVE, size_of(view.seat.reserve), 5)
    out = one_hot(out, first + S_MEANS + 5 * view.seat.size, stock // 2, 5)
    out = one_hot(out, first + S_LOGOS, max(logos >> 4 & 15, logos >> 8 & 15, logos >> 12), 6)
    if seat == g.mover and g.step != OVER:
        out = one_hot(out, first + S_MOVING, 0 if not g.action else 1 + (placing_of(g, seat) > 0), 3)
        if HUTCH_CARD <= g.step < STORE:  # the projection's points that the score does not hold yet
            out = one_hot(out, first + S_UNBOOKED, points - total_score(t, &g.seats[seat]) + 2, 14)
    return out


cdef inline u16* turn_features(const Tables* t, const Game* g, int seat, const Projection* view, int time,
                               u16* out) noexcept nogil:
    if seat != g.mover:
        return one_hot(out, OTHERS_STEP, phase_of(g), 24)
    out = one_hot(out, STEP + 24 * time, phase_of(g), 24)
    out = thermometer(out, DUE, view.gains, 5)
    out = thermometer(out, DUE + 5, view.cards, 5)
    if g.step == TRADE:
        out = one_hot(out, SPARE + 6 * (g.action == TRADED), spare_points(t, &view.seat), 6)
    if g.offers and g.step != STORE:
        out = thermometer(out, SWAPS_DUE, size_of(payable_swaps(t, &view.seat, g.offers)), 3)
    return out


cdef inline int list_features(const Tables* t, const Game* g, int seat, u16* start) noexcept nogil:
    cdef Projection view, rival
    cdef int i, other, first, theirs, best = -1000, largest = 0
    look_ahead(t, g, seat, &view)
    survey(t, &view.seat, &view.farm)
    cdef int points = total_score(t, &view.seat), size = view.seat.size
    cdef u16* out = seat_features(t, g, seat, &view, points, SEATS, start)
    for i in range(1, t.players):
        other, first = (seat + i) % t.players, SEATS + i * SEAT_BLOCK
        look_ahead(t, g, other, &rival)
        theirs = total_score(t, &rival.seat)
        best, largest = max(best, theirs), max(largest, <int>rival.seat.size)
        out = seat_features(t, g, other, &rival, theirs, first, out)
        out = thermometer(out, first + S_LEAD + 10 * (theirs > points), (abs(points - theirs) + 1) // 2, 10)
    cdef int ahead = max(size, largest, CELLS - 2 * (LAST_ROUND - g.round))
    cdef int time = (ahead >= 4) + (ahead >= 7), lead = points - best
    out = one_hot(out, PLAYERS, t.players - 2, 3)
    out = one_hot(out, ROUND, g.round // 3 if g.round < 18 else 6 + (g.round > LAST_ROUND - 4), 8)
    out = one_hot(out, STAGE + 10 * size, largest, 10)
    out = one_hot(out, ORDER + 4 * ahead, 2 * (seat < g.mover or g.step == OVER) + (seat == t.players - 1), 4)
    out = one_hot(out, LEAD + 25 * ((ahead >= 7) + (ahead == CELLS)), lead + 12, 25)
    if some(view.seat.reserve):
        out = one_hot(out, RESERVE_TIME + 4 * ahead, size_of(view.seat.reserve) - 1, 4)
    out = turn_features(t, g, seat, &view, time, out)
    out = farm_features(t, &view, time, out)
    return holding_features(t, g, seat, &view, lead, out) - start
