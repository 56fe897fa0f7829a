# The value net's inputs. Those of version 1 are here, and must stay as they are for the weights that users
# have trained. Cards are a bag of traits: an input means "at least n cards like this".
from libc.string cimport memset

from ...bits cimport popcount, u8, u16, u64
from ...inputs cimport set_level
from ..core.cardset cimport both, from_card, has, pop, pop_bit, size_of, some
from ..core.compile cimport surplus
from ..core.farm cimport stock_size
from ..core.movegen cimport payable_swaps, storable_cells
from ..core.scoring cimport coupon_points
from ..core.state cimport (ACTION, CARD, CELL, CELLS, CHOICE, DEAL, DISCARD, DRAW, DRAWING, GAIN, GROWING,
                           HUTCH, HUTCH_CARD, LAST_ROUND, LIMIT, OVER, PAY, PLAYING, REFILL, RESERVE,
                           RESTOCKING, STORE, TRADE, TRADED, Cards, Game, Seat)
from ..core.tables cimport ANY, Card, Tables
from .afterstate cimport (Afterstate, find_afterstate, growth_cards, growth_resources, lack_of, placing_of,
                          points_of, seat_after)
from .appraisal cimport Placement, placement_of
from .profile cimport Profile
from .worth_features cimport WORTH_INPUTS, one_hot, one_hot_if, worth_features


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
    S_POTENTIAL = 28  # 8
    S_STORAGE = 36  # 6
    S_HAND = 42  # 7
    S_RESERVE = 49  # 5
    S_MEANS = 54  # size (10) x stock (5)
    S_LEAD = 104  # 10 ahead, 10 behind
    S_LOGOS = 124  # 6
    S_UNBOOKED = 130  # the afterstate's points that the score does not hold yet (14)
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
    POTENTIAL_TIME = 425  # potential (6) x time (3)
    RESERVE_TIME = 443  # reserve (4) x stage (10)
    OPENINGS = 483  # the share of the deck that the neighbours allow (4) x copies (4)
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
    VERSION_1_COUNT = SEATS + 4 * SEAT_BLOCK
    FEATURE_COUNT = VERSION_1_COUNT + WORTH_INPUTS

cdef enum:
    MAX_APPRAISED = 8  # of a hand or a reserve; with more, version 1 could pass MAX_ACTIVE

cdef enum:  # phases of a turn that are no step's number
    DEALING = 14
    BUILDING = 15
    FINISHED = 17


cdef struct Playable:
    # What the seat could do with its hand and reserve.
    int count  # playable cards
    u8 cards[2 * MAX_APPRAISED]  # which they are
    int worth[2 * MAX_APPRAISED]  # the points that each adds
    int after_growth  # cards that a Growth would make playable
    int useless  # hand cards above the floor that have no legal cell


cdef inline void add_to_bag(u64* out, int first, u8* bag, int trait) noexcept nogil:
    cdef int copies = bag[trait]
    bag[trait] = copies + 1
    one_hot_if(out, copies < COPIES, first + trait * COPIES, copies, COPIES)


cdef inline bint grows_into(const Afterstate* after, const Card* card) noexcept nogil:
    cdef const u16* stock = after.seat.stock
    cdef const int* growth = after.farm.growth
    cdef int left = surplus(card.cost, stock[0] + growth[0], stock[1] + growth[1], stock[2] + growth[2])
    return left + 2 * (growth[ANY] + after.gains) + after.farm.swaps >= 0


cdef inline void bag_of(const Tables* t, const Profile* p, const Game* g, const Afterstate* after,
                        Cards cards, int group, Playable* usable, u64* out) noexcept nogil:
    """The traits of the hand (group 0), the reserve (1) or the market (2)."""
    cdef u8 bag[TRAITS]
    cdef const Card* card
    cdef const Placement* placement
    cdef int face, kind, points, lack, missing, _, first = BAGS + group * TRAITS * COPIES
    memset(bag, 0, 64)  # in two parts, for which GCC writes plain stores and not a slow string instruction
    memset(bag + 64, 0, TRAITS - 64)
    for _ in range(min(size_of(cards), <int>MAX_APPRAISED)):
        face = pop(&cards)
        card, placement = &t.cards[face], placement_of(t, p, after.farm, face)
        points = points_of(t, &after.seat, face, placement)
        if placement.spots == 0:
            add_to_bag(out, first, bag, T_POINTS + 30 + max(0, min(points, 9)))
            add_to_bag(out, first, bag, T_ABILITY + placement.kind)
            usable.useless += (group == 0) & (face >= g.floor)
            continue
        lack, missing = lack_of(card.cost, &after.seat) - after.gains, 0
        for kind in range(3):
            missing |= (card.cost[kind] > after.seat.stock[kind]) << kind
        add_to_bag(out, first, bag, T_POINTS + 10 * max(0, min(lack, 2)) + max(0, min(points, 9)))
        add_to_bag(out, first, bag, T_ABILITY + 18 + placement.kind)
        add_to_bag(out, first, bag, T_COST + 8 * max(0, min(p.cost_size[face] - 1, 3)) + missing)
        if card.logo:
            add_to_bag(out, first, bag, T_LOGO + min(after.farm.logos >> 4 * card.logo & 15, 3))
        if group < 2:
            usable.cards[usable.count], usable.worth[usable.count] = face, max(0, points + 2 * group)
            usable.count += lack <= 0
            usable.after_growth += (lack > 0) & grows_into(after, card)


cdef inline int best_pair(const Tables* t, const Afterstate* after, const Playable* usable) noexcept nogil:
    """The worth of the best two cards that the stock pays for together, or -1."""
    cdef const u16* stock = after.seat.stock
    cdef u8 cost[4]
    cdef int i, j, kind, best = -1
    for i in range(usable.count):
        for j in range(i):
            for kind in range(4):
                cost[kind] = t.cards[usable.cards[i]].cost[kind] + t.cards[usable.cards[j]].cost[kind]
            if surplus(cost, stock[0], stock[1], stock[2]) + 2 * after.gains >= 0:
                best = max(best, usable.worth[i] + usable.worth[j])
    return best


cdef inline int phase_of(const Game* g) noexcept nogil:
    """The step, told apart by what is left of the turn. Below 24."""
    if g.step in (DRAW, DRAWING, CHOICE, GAIN):
        if g.action == RESTOCKING:
            return 18 if g.then == RESERVE else 19
        return 20 if g.action == GROWING else 21 + (g.moved > 1)
    if g.step == CARD:
        return CARD if g.moved == 0 and g.action == PLAYING else GAIN if g.moved == 0 else DRAW
    if g.step in (CELL, PAY) and g.chosen == HUTCH:
        return BUILDING
    if g.step in (CELL, PAY):
        return PAY if g.moved + (g.step == CELL) > 1 else CELL
    if g.step >= DEAL:
        return DEALING if g.step == DEAL else ACTION if g.step == REFILL else FINISHED
    return 23 if g.step == TRADE and g.action == TRADED else g.step


cdef inline void hand_features(const Tables* t, const Profile* p, const Game* g, int seat,
                               const Afterstate* after, int lead, u64* out) noexcept nogil:
    cdef Playable usable
    cdef int i, best = -1, placing = placing_of(g, seat), empty = CELLS - after.seat.size
    usable.count = usable.after_growth = usable.useless = 0
    bag_of(t, p, g, after, after.seat.hand, 0, &usable, out)
    bag_of(t, p, g, after, after.seat.reserve, 1, &usable, out)
    bag_of(t, p, g, after, g.market, 2, &usable, out)
    for i in range(usable.count):
        best = max(best, usable.worth[i])
    cdef int pair = best_pair(t, after, &usable) if empty > 1 and placing != 3 else -1
    one_hot(out, READY + 4 * placing, usable.count, 4)
    one_hot(out, BEST + 12 * placing, best + 1, 12)
    one_hot(out, PAIR + 10 * placing, (pair + 2) >> 1, 10)
    set_level(out, AFTER_GROWTH, usable.after_growth, 4)
    if empty <= 2:
        i = (empty == 1 and best >= 0) or pair >= 0
        one_hot(out, FINISH + 14 * placing + 7 * i, (lead + max(0, best, pair) + 10) // 3, 7)
    if seat == g.mover and g.step in (DISCARD, RESERVE, LIMIT):
        i = size_of(both(after.seat.hand, from_card(g.floor))) - usable.useless
        best = 0 if g.step == DISCARD else 1 if g.step == RESERVE else 2
        one_hot(out, OPEN_CHOICES + 9 * best + 3 * min(usable.useless, 2), i, 3)


cdef inline int spare_points(const Tables* t, const Seat* seat) noexcept nogil:
    """The points of the rabbit that would be missed least in a trade."""
    cdef int cell, least = 9, cells = seat.occupied
    while cells:
        cell = pop_bit(&cells)
        if has(t.tradable, seat.cells[cell]):
            least = min(least, t.cards[seat.cells[cell]].vp + coupon_points(t, seat, cell))
    return least


cdef inline void farm_features(const Tables* t, const Afterstate* after, int time, u64* out) noexcept nogil:
    cdef const Seat* seat = &after.seat
    cdef int i, occupied = seat.occupied
    for i in range(3):
        set_level(out, KINDS + 6 * i, seat.stock[i], 6)
        set_level(out, KINDS_GROWN + 3 * i, after.farm.growth[i], 3)
    set_level(out, KINDS_GROWN + 9, after.farm.growth[ANY] + after.farm.swaps, 3)
    one_hot(out, GROWTH_TIME + 8 * time, growth_resources(after.farm), 8)
    one_hot(out, POTENTIAL_TIME + 6 * time, <int>(after.farm.potential * <float>0.6 + <float>0.7), 6)
    if after.storing:
        one_hot(out, WANTED + 3 * after.wanted, popcount(storable_cells(t, seat)), 3)
        one_hot(out, STORAGE_TIME + 5 * time, after.storage // 3, 5)
    for i in range(4):
        set_level(out, OPENINGS + 4 * i, after.farm.by_share[i], 4)
    i = 2 if occupied & 0o700 else occupied & 0o070 != 0
    one_hot(out, SHAPE + 3 * i, 2 if occupied & 0o444 else occupied & 0o222 != 0, 3)


cdef inline void seat_features(const Tables* t, const Game* g, int seat, const Afterstate* after, int first,
                               u64* out) noexcept nogil:
    cdef int stock = stock_size(&after.seat) + after.gains, logos = after.farm.logos
    set_level(out, first + S_SIZE, after.seat.size, 9)
    set_level(out, first + S_STOCK, stock if stock < 4 else stock // 2 + 2, 8)
    set_level(out, first + S_GROWTH, growth_resources(after.farm), 8)
    set_level(out, first + S_GROWTH_CARDS, growth_cards(after.farm), 3)
    set_level(out, first + S_POTENTIAL, <int>(after.farm.potential * <float>0.7 + <float>0.5), 8)
    set_level(out, first + S_STORAGE, (after.storage + 1) // 2, 6)
    one_hot(out, first + S_HAND, after.seat.hand_size + after.cards, 7)
    set_level(out, first + S_RESERVE, size_of(after.seat.reserve), 5)
    one_hot(out, first + S_MEANS + 5 * after.seat.size, stock // 2, 5)
    one_hot(out, first + S_LOGOS, max(logos >> 4 & 15, logos >> 8 & 15, logos >> 12), 6)
    if seat == g.mover and g.step != OVER:
        one_hot(out, first + S_MOVING, 0 if not g.action else 1 + (placing_of(g, seat) > 0), 3)
        if HUTCH_CARD <= g.step < STORE:
            one_hot(out, first + S_UNBOOKED, after.points - after.booked + 2, 14)


cdef inline void turn_features(const Tables* t, const Game* g, int seat, const Afterstate* after, int time,
                               u64* out) noexcept nogil:
    if seat != g.mover:
        one_hot(out, OTHERS_STEP, phase_of(g), 24)
        return
    one_hot(out, STEP + 24 * time, phase_of(g), 24)
    set_level(out, DUE, after.gains, 5)
    set_level(out, DUE + 5, after.cards, 5)
    if g.step == TRADE:
        one_hot(out, SPARE + 6 * (g.action == TRADED), spare_points(t, &after.seat), 6)
    if g.offers and g.step != STORE:
        set_level(out, SWAPS_DUE, size_of(payable_swaps(t, g, &after.seat)), 3)


cdef inline void version_1_features(const Tables* t, const Profile* p, const Game* g, int seat,
                                    const Afterstate* seats, u64* out) noexcept nogil:
    cdef const Afterstate* after = &seats[0]
    cdef int i, first, gap, best = -1000, largest = 0, size = after.seat.size
    seat_features(t, g, seat, after, SEATS, out)
    for i in range(1, t.players):
        first, gap = SEATS + i * SEAT_BLOCK, seats[i].points - after.points
        best, largest = max(best, seats[i].points), max(largest, <int>seats[i].seat.size)
        seat_features(t, g, seat_after(t, seat, i), &seats[i], first, out)
        set_level(out, first + S_LEAD + 10 * (gap > 0), (abs(gap) + 1) // 2, 10)
    cdef int ahead = max(size, largest, CELLS - 2 * (LAST_ROUND - g.round))
    cdef int time = (ahead >= 4) + (ahead >= 7), lead = after.points - best
    one_hot(out, PLAYERS, t.players - 2, 3)
    one_hot(out, ROUND, g.round // 3 if g.round < 18 else 6 + (g.round > LAST_ROUND - 4), 8)
    one_hot(out, STAGE + 10 * size, largest, 10)
    one_hot(out, ORDER + 4 * ahead, 2 * (seat < g.mover or g.step == OVER) + (seat == t.players - 1), 4)
    one_hot(out, LEAD + 25 * ((ahead >= 7) + (ahead == CELLS)), lead + 12, 25)
    if some(after.seat.reserve):
        one_hot(out, RESERVE_TIME + 4 * ahead, size_of(after.seat.reserve) - 1, 4)
    turn_features(t, g, seat, after, time, out)
    farm_features(t, after, time, out)
    hand_features(t, p, g, seat, after, lead, out)


cdef inline void encode_game(const Tables* t, const Profile* p, const Game* g, int seat,
                             u64* out) noexcept nogil:
    cdef Afterstate seats[4]  # from the seat's own, in the order of play
    cdef int i
    for i in range(t.players):
        find_afterstate(t, p, g, seat_after(t, seat, i), &seats[i])
    version_1_features(t, p, g, seat, seats, out)
    worth_features(t, p, g, seat, seats, VERSION_1_COUNT, out)
