# Fills the derived parts of `Tables` from its cards.
from ...bits cimport mix, u8, u32
from .cardset cimport add, both, from_card, has, without
from .state cimport (ADJ, AROUND, AT_GROWTH, CELLS, COL, DIAG, EMPTY, FACES, FARM, F_SWAP, HUTCH, LINE,
                     MAX_PAID, M_PAY, ROW, SPOTS, Cards)
from .tables cimport ANY, LETTERS, OUTSIDE, PAYMENTS, SCOPES, Ability, Card, Payments, Tables, is_store, works


cdef inline bint in_scope(int scope, int spot, int other) noexcept nogil:
    cdef int rows = abs(spot // 5 - other // 5), columns = abs(spot % 5 - other % 5)
    if scope == FARM or spot == other:
        return scope == FARM
    if scope == ADJ:
        return rows + columns == 1
    if scope == DIAG:
        return rows == 1 and columns == 1
    if scope == AROUND:
        return rows <= 1 and columns <= 1
    return (rows == 0 and scope in (ROW, LINE)) or (columns == 0 and scope in (COL, LINE))


cdef inline void compile_scopes(Tables* t) noexcept nogil:
    cdef int scope, spot, other, cell, count
    for cell in range(CELLS):
        t.spot_of[cell] = 5 * (cell // 3 + 1) + cell % 3 + 1
    for spot in range(SPOTS):
        for scope in range(SCOPES):
            for other in range(SPOTS):
                t.spots_in[scope][spot] |= in_scope(scope, spot, other) << other
            for cell in range(CELLS):
                t.cells_in[scope][spot] |= in_scope(scope, spot, t.spot_of[cell]) << cell
        for count in range(4):
            t.beside[spot][count] = OUTSIDE
        count = 0
        for cell in range(CELLS):
            if t.cells_in[<int>ADJ][spot] >> cell & 1:
                t.beside[spot][count] = cell
                count += 1


cdef inline void compile_open_spots(Tables* t) noexcept nogil:
    # CO-18, CO-19: a spot has room if it is empty and within two rows and columns of every card.
    cdef int occupied, spot, cell, other
    cdef u32 near[CELLS]
    cdef u32 touching
    for cell in range(CELLS):
        other, near[cell] = t.spot_of[cell], 0
        for spot in range(SPOTS):
            if spot != other and abs(spot // 5 - other // 5) < 3 and abs(spot % 5 - other % 5) < 3:
                near[cell] |= 1 << spot
    for occupied in range(512):
        t.room[occupied], touching = (1 << SPOTS) - 1, 0
        for cell in range(CELLS):
            if occupied >> cell & 1:
                t.room[occupied] &= near[cell]
                touching |= t.spots_in[<int>ADJ][t.spot_of[cell]]
        t.open_spots[occupied] = t.room[occupied] & touching
    t.open_spots[0] = 1 << t.spot_of[0]


cdef inline int surplus(const u8* cost, int hay, int carrots, int pellets) noexcept nogil:
    """CO-13: s - 2d - a. A payment is legal at 0, and a stock can afford the cost from 0 up."""
    cdef int h = hay - cost[0], c = carrots - cost[1], p = pellets - cost[2]
    return h + c + p + min(h, 0) + min(c, 0) + min(p, 0) - cost[ANY]


cdef inline void list_payments(const Tables* t, const u8* cost, bint exact, Payments* out) noexcept nogil:
    cdef int i, hay, carrots, pellets
    for i in range(PAYMENTS):
        hay, carrots, pellets = t.paid[i] & 255, t.paid[i] >> 8 & 255, t.paid[i] >> 16
        if surplus(cost, hay, carrots, pellets) == 0:
            if not exact or (hay >= cost[0] and carrots >= cost[1] and pellets >= cost[2]):
                out.moves[out.count] = M_PAY + i
                out.count += 1


cdef inline void compile_payments(Tables* t) noexcept nogil:
    cdef int total, hay, carrots, pellets, card, i, count = 0
    for total in range(MAX_PAID + 1):
        for hay in range(total, -1, -1):
            for carrots in range(total - hay, -1, -1):
                t.paid[count] = hay | carrots << 8 | (total - hay - carrots) << 16
                count += 1
    for card in range(FACES):
        list_payments(t, t.cards[card].cost, False, &t.costs[card])
        for i in range(2):
            if t.cards[card].abilities[i].form == F_SWAP:
                list_payments(t, t.cards[card].abilities[i].price, True, &t.prices[card][i])
    for hay in range(MAX_PAID + 1):
        for carrots in range(MAX_PAID + 1):
            for pellets in range(MAX_PAID + 1):
                for card in range(t.count):
                    if surplus(t.cards[card].cost, hay, carrots, pellets) >= 0:
                        add(&t.affordable[hay][carrots][pellets], card)


cdef inline void compile_rules(Tables* t, int face) noexcept nogil:
    cdef Card* card = &t.cards[face]
    cdef int i, other, binding
    cdef Cards allowed
    for i in range(card.rule_count):
        t.bias[face] |= (8 - card.rules[i].threshold) << 4 * i
        if card.rules[i].is_demand:
            t.demands[face] |= 8 << 4 * i
        else:
            t.limits[face] |= 8 << 4 * i
        for other in range(t.count):
            t.counts[other][face] |= has(card.rules[i].counted, other) << 4 * i
    for binding in range(16):
        allowed = t.deck
        for i in range(card.rule_count):
            if binding >> i & 1 and card.rules[i].is_demand:
                allowed = both(allowed, card.rules[i].counted)
            elif binding >> i & 1:
                allowed = without(allowed, card.rules[i].counted)
        t.allowed[face][binding] = allowed
        if t.hutch_frees_neighbours:  # CO-21
            t.allowed[face][binding + 16] = allowed


cdef inline void compile_abilities(Tables* t, int face) noexcept nogil:
    cdef Card* card = &t.cards[face]
    cdef Ability* ability
    cdef int index, i, other
    for index in range(card.ability_count):
        ability = &card.abilities[index]
        card.times |= 1 << ability.when
        card.stores |= is_store(ability)
        for i in range(ability.filter_count):
            for other in range(EMPTY):
                ability.matches[other] |= has(ability.filters[i], other) << i
    if works(card, AT_GROWTH):
        add(&t.growers, face)
    for i in range(LETTERS):
        if card.reward[i]:
            add(&t.tradable, face)


cdef inline void compile_tables(Tables* t) noexcept nogil:
    cdef int i
    t.cards[HUTCH].cost[ANY] = 2  # CO-15
    t.deck = without(from_card(0), from_card(t.count))
    compile_scopes(t)
    compile_open_spots(t)
    compile_payments(t)
    for i in range(FACES):
        compile_rules(t, i)
        compile_abilities(t, i)
    for i in range(64):
        t.salts[i] = mix(i + 1)
