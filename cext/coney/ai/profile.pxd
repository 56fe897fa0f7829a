# Statistics of a deck, computed once, by which the bots judge cards and farms in any deck alike.
# *Worth* is an estimate in UNITs of what something adds to the final score.
from libc.string cimport memset
from libc.math cimport powf, sqrtf

from ...bits cimport i16, lowest, popcount, u8, u64
from ..core.cardset cimport add, both, has, size_of, some
from ..core.scoring cimport Counts, counted_points, counts_cards
from ..core.state cimport (AT_END, AT_GROWTH, AT_NOW, CELLS, EMPTY, FACES, FARM, F_COLOURS, F_EACH, F_IF,
                           F_NONE, F_PER, F_SETS, F_STOCK, F_STORESET, HUTCH, Cards)
from ..core.tables cimport (ANY, CARROT, FROM_DECK, FROM_EITHER, HAY, PELLET, Ability, Card, Tables, is_store,
                            works)


cdef enum:
    UNIT = 16  # to a point

cdef enum:  # what a card in a farm is still good for
    R_HUTCH, R_SPENT, R_GROWTH, R_COUNTING, R_STORING, R_OTHER_COUPON, ROLES


cdef struct AbilityProfile:
    float odds[3]  # that a card which its owner places in its scope matches each filter
    float potential  # points for each empty cell in its scope, by a flat estimate that ignores the odds
    float goods  # resources that one use gives, less its price; a card counts as half of one
    int resources  # that one use gives, less its price
    int cards  # that one use gives


cdef struct Profile:
    u64 id  # no other profile of this process has it, and it is not 0
    AbilityProfile abilities[FACES][2]  # as in each card
    u8 cost_size[FACES]  # resources in each card's cost
    u8 role[FACES]  # by card
    Cards scoring_stock  # cards with a `stock` coupon
    Cards costing_at_most[7]  # by the number of resources
    Cards of_logo[4]  # by store, from 1
    Cards of_colour[8]  # by the colour's bit
    int colour_count  # colours in the deck

    float resource  # the worth of one, in points
    float demand[3]  # each kind's share of the named resources in all costs, times 3
    float mean_cost  # resources for a card
    float mean_points  # that a card scores in a full farm
    float mean_growth  # resources that a card adds to a Growth
    float mean_reward  # resources for a traded card
    float spread  # the standard deviation of the cards' worth, in points

    i16 worth[CELLS][FACES]  # of placing a card, by the farm's size, whatever cards the farm has
    i16 synergy[FACES][FACES]  # what the first card, in the farm, adds to the worth of the second
    int good[CELLS]  # the worth of a card that is half a standard deviation above the mean, by size


cdef inline float goods_of(const u8* goods) noexcept nogil:
    return goods[HAY] + goods[CARROT] + goods[PELLET] + goods[ANY] + <float>0.5 * (
        goods[FROM_DECK] + goods[FROM_EITHER])


cdef inline float store_rate(const Ability* coupon) noexcept nogil:
    """Points for each resource that is stored, or that is kept for a `stock` coupon."""
    return coupon.value / <float>(3 if coupon.form == F_STORESET else coupon.number)


cdef inline int store_room(const Ability* coupon) noexcept nogil:
    return coupon.capacity * (3 if coupon.form == F_STORESET else 1)


cdef inline float expected_gain(const Profile* p, const Ability* coupon, const float* odds,
                                const Counts* found, float cells) noexcept nogil:
    """The points that a counting coupon gains, on average, when `cells` more cards enter its scope."""
    cdef int i, missing, total = 0, now = CELLS
    cdef float sets = CELLS, rare = 1 - odds[0]
    if coupon.form == F_PER:
        return coupon.value * odds[0] * cells
    if coupon.form == F_IF:
        missing = coupon.number - found.by_filter[0]
        if missing <= 0 or missing > cells + <float>0.5 or odds[0] == 0:
            return 0
        return coupon.value * max(<float>0.03, min(<float>0.95, <float>0.45 * (
            cells * odds[0] - missing) + <float>0.7))
    if coupon.form == F_NONE:
        rare = odds[0] * odds[0] * odds[0]  # the owner avoids such cards
        return 0 if found.by_filter[0] else -coupon.value * min(<float>1, <float>0.25 * rare * cells)
    if coupon.form == F_COLOURS:
        missing = p.colour_count - popcount(found.colours)
        return coupon.value * missing * cells / max(<float>1, missing + <float>0.6 * cells)
    for i in range(coupon.filter_count):
        total, now = total + found.by_filter[i], min(now, <int>found.by_filter[i])
        sets = min(sets, found.by_filter[i] + <float>0.7 * cells * odds[i])
    sets = min(sets, <float>0.85 * (total + cells) / coupon.filter_count)
    return coupon.value * max(<float>0, sets - now)


cdef inline void profile_ability(const Tables* t, const Ability* ability, AbilityProfile* out) noexcept nogil:
    cdef int i
    cdef float flat = min(0.9, 0.2 + size_of(ability.filters[0]) / <float>t.count)
    for i in range(ability.filter_count):
        # The owner picks among a few cards, and so does better than their share of the deck.
        out.odds[i] = 1 - powf(1 - size_of(both(ability.filters[i], t.deck)) / <float>t.count, 2.5)
        if has(ability.filters[i], HUTCH):
            out.odds[i] = max(out.odds[i], <float>0.25)
    if ability.form == F_PER:
        out.potential = ability.value * flat
    elif ability.form in (F_IF, F_SETS):
        out.potential = ability.value * flat / max(2, ability.number)
    elif ability.form == F_COLOURS:
        out.potential = ability.value * (0.4 if ability.scope == FARM else 0.7)
    for i in range(ANY + 1):
        out.resources += <int>ability.goods[i] - ability.price[i]
    out.cards = <int>ability.goods[FROM_DECK] + ability.goods[FROM_EITHER]
    out.goods = out.resources + <float>0.5 * out.cards


cdef inline float scope_size(int scope) noexcept nogil:
    """The other cells that a well-placed card sees in a full farm."""
    return 0x8422523 >> 4 * scope & 15


cdef inline float typical_points(const Profile* p, const Ability* coupon, const AbilityProfile* about,
                                 int size) noexcept nogil:
    """What a coupon scores if it is placed in a farm of that size, apart from the cards that are there."""
    cdef Counts nothing
    cdef float growths = <float>0.5 * (CELLS - size), cells = scope_size(coupon.scope) * (8 - size) / 8
    memset(&nothing, 0, sizeof(nothing))
    if counts_cards(coupon):
        return counted_points(coupon, &nothing) + expected_gain(p, coupon, about.odds, &nothing, 0.85 * cells)
    if is_store(coupon):
        return min(growths, store_room(coupon)) * max(0, store_rate(coupon) - 0.4)
    if coupon.form == F_STOCK:
        return store_rate(coupon) * (3 if coupon.kind == ANY else 2)
    return 0.6 * coupon.value


cdef inline float effect_points(const Profile* p, const Ability* effect, const AbilityProfile* about,
                                int size) noexcept nogil:
    """The worth in points of an effect that works once at a time, if placed in a farm of that size."""
    return max(0, about.goods) * p.resource * (1 if effect.when == AT_NOW else 0.3 * (CELLS - 1 - size))


cdef inline float ability_worth(const Profile* p, const Ability* ability, const AbilityProfile* about,
                                int size) noexcept nogil:
    """In points, apart from the cards in the farm."""
    cdef float times = 1
    if ability.when == AT_END:
        return typical_points(p, ability, about, size)
    if ability.form == F_EACH:
        times = about.odds[0] * scope_size(ability.scope) * (8 - size) / 16 * (ability.when == AT_GROWTH)
    return times * effect_points(p, ability, about, size)


cdef inline float points_for_match(const Tables* t, const Profile* p, const Ability* ability,
                                   const AbilityProfile* about, int other) noexcept nogil:
    """What a card in the farm adds to an ability that is placed at a good spot."""
    cdef float seen = min(1, scope_size(ability.scope) / 6)
    if ability.form == F_COLOURS:
        return 0.6 * seen * ability.value * (t.cards[other].colour != 0)
    if not ability.matches[other]:
        return 0
    if ability.form == F_EACH:
        return seen * effect_points(p, ability, about, 4)
    if ability.form == F_NONE:
        return -0.5 * seen * seen * seen * ability.value
    if ability.form == F_IF:
        return 0.7 * seen * ability.value / (ability.number + 0.5)
    return seen * ability.value * (1 if ability.form == F_PER else 0.7 / ability.filter_count)


cdef inline float joined(const Card* card, float first, float second) noexcept nogil:
    return max(first, second) if card.is_choice else first + second


cdef inline int role_of(const Card* card) noexcept nogil:
    if card.stores:
        return R_STORING
    if works(card, AT_GROWTH):
        return R_GROWTH
    if counts_cards(&card.abilities[0]) or counts_cards(&card.abilities[1]):
        return R_COUNTING
    return R_OTHER_COUPON if works(card, AT_END) else R_SPENT


cdef inline void sort_card(const Tables* t, Profile* p, int face) noexcept nogil:
    cdef const Card* card = &t.cards[face]
    cdef int i
    p.role[face] = role_of(card)
    for i in range(p.cost_size[face], 7):
        add(&p.costing_at_most[i], face)
    add(&p.of_logo[card.logo], face)
    if card.colour:
        p.colour_count += not some(p.of_colour[lowest(card.colour)])
        add(&p.of_colour[lowest(card.colour)], face)
    for i in range(card.ability_count):
        profile_ability(t, &card.abilities[i], &p.abilities[face][i])
        if card.abilities[i].form == F_STOCK:
            add(&p.scoring_stock, face)


cdef inline void find_means(const Tables* t, Profile* p) noexcept nogil:
    cdef const Card* card
    cdef const Ability* ability
    cdef float points[2]
    cdef float growth[2]
    cdef int face, i
    for face in range(t.count):
        card = &t.cards[face]
        for i in range(2):
            ability = &card.abilities[i]
            points[i] = typical_points(p, ability, &p.abilities[face][i], 0) if ability.when == AT_END else 0
            growth[i] = p.abilities[face][i].goods * (ability.when == AT_GROWTH)
            if ability.form == F_EACH:
                growth[i] *= 0.6 * p.abilities[face][i].odds[0] * scope_size(ability.scope)
        p.mean_points += (card.vp + joined(card, points[0], points[1])) / t.count
        p.mean_growth += joined(card, growth[0], growth[1]) / t.count
        p.mean_cost += p.cost_size[face] / <float>t.count
        p.mean_reward += goods_of(card.reward) / t.count
        for i in range(3):
            p.demand[i] += card.cost[i]
    cdef float named = p.demand[0] + p.demand[1] + p.demand[2]
    for i in range(3):
        p.demand[i] = 3 * (p.demand[i] + 1) / (named + 3)
    # A card takes its cost and about one turn, and a turn could have restocked two resources.
    p.resource = max(0.34, min(3, p.mean_points / (p.mean_cost + 2.2)))


cdef inline float placing_points(const Profile* p, int face) noexcept nogil:
    """The worth in points of filling a cell, less that of the card's cost."""
    return (2 - p.cost_size[face]) * p.resource


cdef inline void find_worth(const Tables* t, Profile* p, int size) noexcept nogil:
    cdef const Card* card
    cdef float parts[2]
    cdef float points, mean = 0, square = 0
    cdef int face, other, i
    for face in range(t.count):
        card = &t.cards[face]
        for i in range(2):
            parts[i] = ability_worth(p, &card.abilities[i], &p.abilities[face][i], size)
        points = min(100, card.vp + placing_points(p, face) + joined(card, parts[0], parts[1]))
        p.worth[size][face] = <int>(UNIT * points)
        for other in range(t.count):
            points += p.synergy[other][face] * size / <float>(UNIT * t.count)
        mean, square = mean + points / t.count, square + points * points / t.count
    p.spread = sqrtf(max(0, square - mean * mean))
    p.good[size] = <int>(UNIT * (mean + 0.5 * p.spread))


cdef inline void compile_profile(const Tables* t, Profile* p) noexcept nogil:
    cdef const Card* card
    cdef float parts[2]
    cdef int face, other, i
    for face in range(FACES):
        card = &t.cards[face]
        p.cost_size[face] = card.cost[HAY] + card.cost[CARROT] + card.cost[PELLET] + card.cost[ANY]
    for face in range(t.count):
        sort_card(t, p, face)
    find_means(t, p)
    for face in range(t.count):
        card = &t.cards[face]
        for other in range(EMPTY):
            for i in range(2):
                parts[i] = points_for_match(t, p, &card.abilities[i], &p.abilities[face][i], other)
            p.synergy[other][face] = <int>(UNIT * min(100, joined(card, parts[0], parts[1])))
    for i in range(CELLS):
        find_worth(t, p, (i + 4) % CELLS)  # a farm of three cards comes last, and sets the spread
