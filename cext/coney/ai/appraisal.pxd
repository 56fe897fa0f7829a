# What follows from the cards of a farm alone, whatever its owner holds or has stored: its points, its
# Growth, and what each card would add at its best spot.
#
# Most positions of a search share their farms with their neighbours, so each thread keeps these results in
# a hash table, as a chess engine does for pawn structures.
from libc.string cimport memcpy, memset

from ...bits cimport i16, mix, popcount, u8, u64
from ..core.cardset cimport (both, cards_of, either, from_card, has, pop, pop_bit, size_of, some, with_bit,
                             without)
from ..core.farm cimport OpenCells, all_that_fit, find_open_cells
from ..core.rules cimport times_for
from ..core.scoring cimport (Counts, ability_points, all_logo_points, count_in, count_scope, counted_points,
                             counts_cards, coupon_points, logo_counts, logo_points)
from ..core.state cimport (AT_END, AT_GROWTH, AT_NOW, CELLS, FACES, FARM, F_AT, F_COLOURS, F_EACH, F_IF,
                           F_NONE, F_STOCK, F_STORESET, F_SWAP, HUTCH, Cards, Seat)
from ..core.tables cimport LETTERS, Ability, Card, Tables, store_of, works
from .profile cimport (UNIT, AbilityProfile, Profile, expected_gain, goods_of, placing_points, store_rate,
                       typical_points)


cdef extern from *:
    """
    #ifdef _MSC_VER
    static __declspec(thread) uint64_t kb_farm_table[1 << 17];
    #else
    static _Thread_local uint64_t kb_farm_table[1 << 17];
    #endif
    """
    u64 farm_table "kb_farm_table"[1 << 17]

cdef enum:
    WORTH_BITS = 5  # of a card's worth in half points


cdef struct CouponChange:
    # How a new card may change a counting coupon in the farm.
    int spots  # the coupon's scope
    int points  # that it gains there, or loses
    Cards cards  # that change it, perhaps with HUTCH


cdef struct Placement:
    # A card at its best spot.
    float potential  # points that its coupon may add later, by the flat estimate
    float goods_now  # what it gives at once, as in AbilityProfile
    float goods_grown  # and in each Growth
    i16 points  # that it adds at once, without a `stock` coupon's
    i16 worth  # of its points, of what it gives at once and of the cell, less its cost
    i16 expected  # the worth of what later cards add to its coupon
    i16 per_growth  # the worth of its effects in each Growth
    u8 spots  # how many are legal
    u8 spot  # the best
    u8 scores_stock  # it has a legal spot and a `stock` coupon
    u8 kind  # what its first ability does there, as one of 18 classes


cdef struct Farm:
    u64 key[2]  # the cells, and the id of the profile
    int points  # of the rabbits, the logos, and the coupons outside `varying`
    int varying  # the cells whose coupons depend on the stock or on stored resources
    int storing  # the cells with a storing coupon
    int logos  # as `logo_counts` gives them
    int growth[LETTERS]  # the plain gains of a Growth, by letter
    int swaps  # what its exchanges add to that
    float potential  # points that cards in the empty cells may add to the coupons, by the flat estimate
    int expected  # the worth of the same, by the deck's frequencies
    float stock_rate  # points that its `stock` coupons give for a resource
    int best_trade  # the worth of trading the rabbit for which that pays best
    u8 by_share[4]  # open cells whose neighbours allow none of the deck, up to 50%, up to 70%, or more
    u8 tightest  # the fewest cards that fit any one open cell
    u8 closed  # open cells that at most a tenth of the deck fits
    Cards placeable  # the cards with a legal cell
    Cards worth_bits[WORTH_BITS]  # a rough worth of every card in half points, bit by bit
    Cards good  # the cards whose rough worth is well above the deck's mean
    u8 appraised[FACES]  # whether a card's entry in `placements` is filled in
    Seat seat  # the farm, without any resources
    int open_count  # open cells
    u8 open_spots[12]  # where they are
    Cards fitting[12]  # the cards that may go to each
    int coupon_count  # of the coupons
    CouponChange coupons[2 * CELLS]  # in the order of their cells
    Placement placements[FACES]  # by card


cdef inline int clipped(float points) noexcept nogil:
    """As a worth that fits 16 bits."""
    return <int>(UNIT * min(points, <float>1000))


cdef inline int cells_to_come(const Tables* t, const Seat* seat, int scope, int spot,
                              int empty) noexcept nogil:
    """How many more cards can enter a scope."""
    cdef int spots = popcount(t.spots_in[scope][spot] & t.room[seat.occupied] & ~(1 << spot))
    cdef int most = (0x9422844 >> 4 * scope & 15) - popcount(t.cells_in[scope][spot] & seat.occupied)
    return min(spots, most, empty)


cdef inline bint may_end_at(const Seat* seat, int spot, int cells) noexcept nogil:
    """Whether the farm can grow so that a card on this spot ends in one of these cells."""
    cdef int down, right, row = spot // 5, column = spot % 5, top = min(row, 1), left = min(column, 1)
    cdef int bottom = max(row, 1 + (seat.occupied >= 0o010) + (seat.occupied >= 0o100))
    cdef int far = max(column, 3 if seat.occupied & 0o444 else 1 + (seat.occupied & 0o222 != 0))
    for down in range(3 - bottom + top):
        for right in range(3 - far + left):
            if cells >> 3 * (row - top + down) + column - left + right & 1:
                return True
    return False


cdef inline int better_ability(const Tables* t, const Profile* p, const Seat* seat, int cell) noexcept nogil:
    """Which half of a choice gives more in that cell."""
    cdef const Ability* abilities = t.cards[seat.cells[cell]].abilities
    cdef float gives[2]
    cdef int i
    for i in range(2):
        gives[i] = ability_points(t, seat, &abilities[i], cell)
        gives[i] += p.abilities[seat.cells[cell]][i].goods * times_for(t, seat, &abilities[i], cell)
    return gives[1] > gives[0]


cdef inline int used_abilities(const Tables* t, const Profile* p, const Seat* seat, int cell) noexcept nogil:
    """A bit for each ability of the card in that cell, but for the worse half of a choice."""
    cdef const Card* card = &t.cards[seat.cells[cell]]
    return 1 << better_ability(t, p, seat, cell) if card.is_choice else (1 << card.ability_count) - 1


cdef inline Cards changing(const Profile* p, const Ability* coupon, const Counts* found) noexcept nogil:
    """The cards that would change a counting coupon by its value, in its scope."""
    cdef Cards cards = cards_of(0, 0)
    cdef int i, points = counted_points(coupon, found)
    if coupon.form == F_COLOURS:
        for i in range(8):
            cards = cards if found.colours >> i & 1 else either(cards, p.of_colour[i])
        return cards
    if coupon.form == F_NONE:
        return coupon.filters[0] if points else cards
    if coupon.form == F_IF:
        return coupon.filters[0] if found.by_filter[0] + 1 == coupon.number else cards
    cards = from_card(0)
    for i in range(coupon.filter_count):
        if coupon.value * found.by_filter[i] == points:  # a set needs one more of each of the scarcest
            cards = both(cards, coupon.filters[i])
    return cards


cdef inline void study_coupon(const Tables* t, const Profile* p, Farm* farm, int cell,
                              int index) noexcept nogil:
    cdef const Seat* seat = &farm.seat
    cdef const Ability* coupon = &t.cards[seat.cells[cell]].abilities[index]
    cdef const AbilityProfile* about = &p.abilities[seat.cells[cell]][index]
    cdef CouponChange* change = &farm.coupons[farm.coupon_count]
    cdef Counts found
    cdef int cells, missing, spot = t.spot_of[cell]
    if counts_cards(coupon):
        found = count_scope(t, seat, coupon, spot)
        change.spots, change.cards = t.spots_in[coupon.scope][spot], changing(p, coupon, &found)
        change.points = -<int>coupon.value if coupon.form == F_NONE else <int>coupon.value
        farm.coupon_count += 1
        cells = cells_to_come(t, seat, coupon.scope, spot, CELLS - seat.size)
        if coupon.form != F_IF or found.by_filter[0] < coupon.number:
            farm.potential += about.potential * cells
        farm.expected += clipped(expected_gain(p, coupon, about.odds, &found, <float>0.85 * cells))
    elif coupon.form == F_AT:
        missing = coupon.value - ability_points(t, seat, coupon, cell)
        if coupon.cells >> cell & 1:
            farm.potential += <float>0.7 * missing
        farm.expected += 3 * UNIT // 4 * missing * may_end_at(seat, spot, coupon.cells)


cdef inline void study_card(const Tables* t, const Profile* p, Farm* farm, int cell) noexcept nogil:
    cdef int face = farm.seat.cells[cell], used = used_abilities(t, p, &farm.seat, cell)
    cdef const Card* card = &t.cards[face]
    cdef const Ability* ability
    cdef int index, letter, times, points = card.vp
    cdef float grown = 0
    if card.stores or has(p.scoring_stock, face):
        farm.varying |= 1 << cell
        farm.storing |= card.stores << cell
    elif works(card, AT_END):
        points += coupon_points(t, &farm.seat, cell)
    farm.points += points
    while used:
        index = pop_bit(&used)
        ability = &card.abilities[index]
        if ability.form == F_STOCK:
            farm.stock_rate += store_rate(ability)
        elif ability.when == AT_END:
            study_coupon(t, p, farm, cell, index)
        elif ability.when == AT_GROWTH:
            times = times_for(t, &farm.seat, ability, cell)
            grown += times * p.abilities[face][index].goods
            if ability.form == F_SWAP:
                farm.swaps += max(0, p.abilities[face][index].resources + p.abilities[face][index].cards)
                continue
            for letter in range(LETTERS):
                farm.growth[letter] += ability.goods[letter] * times
    if has(t.tradable, face) and not farm.varying >> cell & 1:
        grown *= <float>0.3 * (CELLS - farm.seat.size)
        points = clipped((goods_of(card.reward) - grown) * p.resource) - UNIT * points
        farm.best_trade = max(farm.best_trade, points)


cdef inline void study_open_cells(const Tables* t, Farm* farm) noexcept nogil:
    cdef OpenCells found
    cdef int i, share
    find_open_cells(t, &farm.seat, &found)
    farm.open_count, farm.tightest = found.count, t.count
    for i in range(found.count):
        farm.open_spots[i], farm.fitting[i] = found.cells[i].spot, all_that_fit(t, &found.cells[i])
        farm.placeable = either(farm.placeable, farm.fitting[i])
        farm.tightest = min(<int>farm.tightest, size_of(farm.fitting[i]))
        farm.closed += 10 * size_of(farm.fitting[i]) <= t.count
        share = 10 * size_of(found.cells[i].allowed)
        farm.by_share[(share > 0) + (share > 5 * t.count) + (share > 7 * t.count)] += 1


cdef inline void add_to_each(i16* worth, Cards cards, int amount) noexcept nogil:
    while some(cards):
        worth[pop(&cards)] += amount


cdef inline void rate_deck(const Tables* t, const Profile* p, Farm* farm) noexcept nogil:
    """A rough worth of every card at once, for the cards that may be drawn."""
    cdef i16 worth[FACES]
    cdef u8 halves[FACES]
    cdef Cards cards
    cdef const i16* row
    cdef int i, j, card, size = min(<int>farm.seat.size, CELLS - 1), cells = farm.seat.occupied
    cdef i16 good = p.good[size]
    memcpy(worth, p.worth[size], sizeof(worth))
    while cells:
        row = p.synergy[farm.seat.cells[pop_bit(&cells)]]
        for card in range(FACES):
            worth[card] += row[card]
    for i in range(farm.coupon_count):
        cards = cards_of(0, 0)
        for j in range(farm.open_count):
            if farm.coupons[i].spots >> farm.open_spots[j] & 1:
                cards = either(cards, farm.fitting[j])
        add_to_each(worth, both(cards, farm.coupons[i].cards), UNIT * max(0, farm.coupons[i].points))
    for i in range(1, 4):
        if 2 <= (farm.logos >> 4 * i & 15) < 5:
            add_to_each(worth, p.of_logo[i], 2 * UNIT)
    cards = without(t.deck, farm.placeable)
    while some(cards):  # a cell may open for it later
        card = pop(&cards)
        worth[card] = 3 * worth[card] >> 3
    for card in range(FACES):
        halves[card] = max(<i16>0, min(<i16>(worth[card] >> 3), <i16>31)) | (worth[card] >= good) << 7
    for i in range(WORTH_BITS):
        farm.worth_bits[i] = with_bit(halves, i)
    farm.good = with_bit(halves, 7)


cdef inline void study_farm(const Tables* t, const Profile* p, const Seat* seat, Farm* farm) noexcept nogil:
    cdef int cells = seat.occupied
    memset(farm, 0, <char*>farm.open_spots - <char*>farm)
    memcpy(farm.seat.cells, seat.cells, CELLS + 1)
    farm.seat.occupied, farm.seat.size, farm.coupon_count = seat.occupied, seat.size, 0
    farm.logos, farm.best_trade = logo_counts(t, seat), -100 * UNIT
    farm.points = all_logo_points(farm.logos)
    while cells:
        study_card(t, p, farm, pop_bit(&cells))
    study_open_cells(t, farm)
    rate_deck(t, p, farm)


cdef inline bint find_entry(const Profile* p, const Seat* seat, int owner, Farm** entry) noexcept nogil:
    """Finds the farm's place in this thread's table, and tells whether the farm is there."""
    cdef u64 first, second = p.id << 8 | seat.cells[8], entries = sizeof(farm_table) // sizeof(Farm) // 4
    memcpy(&first, seat.cells, 8)
    cdef u64 index = (mix(first + second * 0x9E3779B97F4A7C15ULL) >> 32) * entries >> 32
    entry[0] = <Farm*>farm_table + owner * entries + index
    return entry[0].key[0] == first and entry[0].key[1] == second


cdef inline Farm* look_up_farm(const Tables* t, const Profile* p, const Seat* seat, int owner) noexcept nogil:
    """Valid until this thread looks up another farm of the same owner."""
    cdef Farm* farm
    if not find_entry(p, seat, owner, &farm):
        study_farm(t, p, seat, farm)
        memcpy(farm.key, seat.cells, 8)
        farm.key[1] = p.id << 8 | seat.cells[8]
    return farm


cdef inline int storage_of(const Ability* coupon) noexcept nogil:
    """The points of a storing coupon after as many Growths as a game has time for."""
    if coupon.form == F_STORESET:
        return coupon.value * min(<int>coupon.capacity, 2)
    return coupon.value * (min(<int>coupon.capacity, 6) // coupon.number)


cdef struct Yield:
    # What one ability of a new card gives at a spot.
    int points  # at once
    int times  # that an effect works
    int cells  # that can still enter its scope
    float potential  # as in Placement
    Counts found  # in its scope


cdef inline bint has_scope(const Ability* ability) noexcept nogil:
    return counts_cards(ability) or ability.form == F_EACH


cdef inline void find_yield(const Tables* t, const Profile* p, const Seat* seat, int face, int index,
                            int spot, Yield* out) noexcept nogil:
    cdef const Ability* ability = &t.cards[face].abilities[index]
    out.points, out.times, out.cells, out.potential = 0, 1, 0, 0
    if has_scope(ability):
        out.found = count_scope(t, seat, ability, spot)
        if ability.scope == FARM:
            count_in(t, &out.found, ability, face)
        out.cells = cells_to_come(t, seat, ability.scope, spot, CELLS - 1 - seat.size)
        if ability.form == F_EACH:
            out.times = out.found.by_filter[0]
        else:
            out.points = counted_points(ability, &out.found)
            out.potential = p.abilities[face][index].potential * out.cells
    elif ability.form == F_AT:
        out.potential = <float>0.5 * ability.value


cdef inline int ability_kind(const Card* card, int when, int resources, int cards,
                             float potential) noexcept nogil:
    if when == AT_NOW:
        return min(resources, 3) if cards == 0 else 4 + (resources > 0)
    if when == AT_GROWTH:
        return 6 + min(resources, 3) if cards == 0 else 10 + (resources > 0)
    if card.stores:
        return 12 + (storage_of(store_of(card)) > 6)
    return 14 + min(3, <int>(potential * <float>0.7 + <float>0.5))


cdef inline void add_abilities(const Tables* t, const Profile* p, const Farm* farm, int face,
                               const Yield* yields, Placement* out) noexcept nogil:
    """Completes a placement from what each ability yields at its spot."""
    cdef const Card* card = &t.cards[face]
    cdef const Ability* ability
    cdef const AbilityProfile* about = p.abilities[face]
    cdef int i, resources = 0, cards = 0, used = (1 << card.ability_count) - 1
    cdef float expected = 0, later = 0
    cdef float gives[2]
    if card.is_choice:
        for i in range(2):
            gives[i] = yields[i].points + yields[i].potential + yields[i].times * about[i].goods
        used = 1 << (gives[1] > gives[0])
    while used:
        i = pop_bit(&used)
        ability = &card.abilities[i]
        out.points += yields[i].points
        out.potential += yields[i].potential
        if ability.when == card.abilities[0].when:
            resources += max(0, about[i].resources * yields[i].times)
            cards += about[i].cards * yields[i].times
        if ability.when == AT_NOW:
            out.goods_now += about[i].goods * yields[i].times
        elif ability.when == AT_GROWTH:
            out.goods_grown += about[i].goods * yields[i].times
            later += <float>0.4 * about[i].goods * about[i].odds[0] * yields[i].cells
        elif counts_cards(ability):
            expected += expected_gain(p, ability, about[i].odds, &yields[i].found,
                                      <float>0.85 * yields[i].cells)
        elif ability.form == F_AT:
            expected += <float>0.75 * ability.value * may_end_at(&farm.seat, out.spot, ability.cells)
        else:
            expected += typical_points(p, ability, &about[i], min(<int>farm.seat.size, CELLS - 1))
    out.kind = ability_kind(card, card.abilities[0].when, resources, cards, out.potential)
    out.worth = clipped(out.points + placing_points(p, face) + max(<float>0, out.goods_now) * p.resource)
    out.expected = clipped(expected)
    out.per_growth = clipped(<float>0.6 * max(<float>0, out.goods_grown + later) * p.resource)


cdef inline void find_placement(const Tables* t, const Profile* p, Farm* farm, int face) noexcept nogil:
    cdef const Card* card = &t.cards[face]
    cdef Placement* out = &farm.placements[face]
    cdef int changes[2 * CELLS]
    cdef Yield yields[2]
    cdef int i, j, spot, points, logos = farm.logos >> 4 * card.logo & 15
    cdef int printed = card.vp + logo_points(logos + 1) - logo_points(logos)
    cdef bint spot_matters = has_scope(&card.abilities[0]) or has_scope(&card.abilities[1])
    cdef float merit, highest = 0
    memset(out, 0, sizeof(Placement))
    out.points, out.spot = printed, t.spot_of[0]
    for j in range(farm.coupon_count):
        changes[j] = farm.coupons[j].points * has(farm.coupons[j].cards, face)
    for i in range(farm.open_count):
        if face != HUTCH and not has(farm.fitting[i], face):
            continue
        spot, points = farm.open_spots[i], printed
        for j in range(farm.coupon_count):
            points += changes[j] & -(farm.coupons[j].spots >> spot & 1)
        merit = points
        if spot_matters:
            find_yield(t, p, &farm.seat, face, 0, spot, &yields[0])
            merit = points + yields[0].points + yields[0].times + yields[0].potential
        if spot_matters and card.ability_count == 2:
            find_yield(t, p, &farm.seat, face, 1, spot, &yields[1])
            merit += yields[1].points + yields[1].times + yields[1].potential
        if out.spots == 0 or merit > highest:
            highest, out.spot, out.points = merit, spot, points
        out.spots += 1
    for j in range(card.ability_count):
        if out.spots:
            find_yield(t, p, &farm.seat, face, j, out.spot, &yields[j])
        else:
            memset(&yields[j], 0, sizeof(Yield))
            yields[j].times, yields[j].potential = 1, 2 * p.abilities[face][j].potential
    out.scores_stock = out.spots > 0 and has(p.scoring_stock, face)
    add_abilities(t, p, farm, face, yields, out)
    farm.appraised[face] = True


cdef inline const Placement* placement_of(const Tables* t, const Profile* p, Farm* farm,
                                          int face) noexcept nogil:
    if not farm.appraised[face]:
        find_placement(t, p, farm, face)
    return &farm.placements[face]
