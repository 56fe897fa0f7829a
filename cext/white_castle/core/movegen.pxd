# The options of the decision on top of the stack, as a set of moves within one bank.
from ...bits cimport bit, lowest, u64
from .holdings cimport Preview, funds, pay_price, preview_of, spendable
from .state cimport *


cdef inline int bank_of(int kind) noexcept nogil:
    return DIE_MOVES if kind == DIE else PICK_MOVES if kind == ANY else PLAIN_MOVES


cdef inline u64 die_options(const Castle* s, const Tables* t, const Player* player) noexcept nogil:
    # WC-16, WC-18, WC-19.
    cdef int within[7]  # the free spaces that cover at most this value
    cdef int space, value, end, allowed, money = funds(&player.purse)
    cdef u64 found = 0
    for value in range(7):
        within[value] = 0
    within[printed_value(THE_WELL)], within[printed_value(OWN_ROW)] = 1 << THE_WELL, 1 << OWN_ROW
    for space in range(THE_WELL):
        within[covered_value(s, space)] |= (not is_full(s, t, space)) << space
    for value in range(2, 7):
        within[value] |= within[value - 1]
    for end in range(6):
        value = s.bridges[end >> 1].ends[end & 1]
        allowed = s.accepts[end >> 1] | 7 << OUTSIDE_LEFT | (~player.rows >> (end >> 1) & 1) << OWN_ROW
        found |= <u64>(within[min(6, value + money) if value else 0] & allowed) << SPACES * end
    return found


cdef inline u64 action_options(const Castle* s, const Tables* t, const Player* player, const Purse* purse,
                               int parts) noexcept nogil:
    """What a principal action can do with this purse, its price already paid."""
    cdef u64 found = 0
    cdef int i, stock
    if parts & AUDIENCE and player.home[0] and funds(purse) >= 2:  # WC-28
        found |= bit(TO_GATE)
    stock = spendable(purse, PEARL)
    if parts & CLIMB and stock >= 2:  # WC-29
        found |= <u64>(7 * (player.courtiers[0] > 0) | 24 * (player.courtiers[1] > 0)
                       | 32 * (player.courtiers[2] > 0)) << CLIMB_TO
        if stock >= 5:
            found |= <u64>(3 * (player.courtiers[0] > 0) | 4 * (player.courtiers[1] > 0)) << LEAP_TO
    if parts & GARDENER and player.home[1]:  # WC-27
        stock = spendable(purse, FOOD)
        for i in range(6):
            found |= <u64>(t.gardens[s.gardens[i]].food <= stock) << TO_GARDEN + i
        found &= ~(<u64>player.gardens << TO_GARDEN)
    if parts & WARRIOR and player.home[2]:  # WC-26
        stock = spendable(purse, IRON)
        found |= <u64>((stock >= 5) | (stock >= 3) << 1 | (stock >= 1) << 2) << TO_YARD
    return found


cdef inline bint lapses(const Castle* s, const Tables* t, Purse purse, Op op) noexcept nogil:
    """Whether the mover could do nothing with this effect now (WC-13)."""
    if not pay_price(&purse, op.price):
        return True
    if op.kind == ACT:
        return not action_options(s, t, &s.players[s.mover], &purse, op.arg)
    return op.kind == DOMAIN and s.rows_used == 7


cdef inline int card_beside(const Castle* s, int room) noexcept nogil:
    """The room's card; until the refill, that is the one that the mover has just taken."""
    return s.rooms[room] if s.rooms[room] else s.players[s.mover].card


cdef inline int box_effect(const Castle* s, const Tables* t, int box) noexcept nogil:
    return t.cards[card_beside(s, room_of(box))].boxes[box - first_box(room_of(box))]


cdef inline int open_boxes(const Castle* s, const Tables* t, Op op) noexcept nogil:
    # WC-30, WC-33, WC-34.
    cdef int i, boxes = 0
    if op.kind == ARRIVE:
        return t.cards[card_beside(s, op.arg)].light << first_box(op.arg)
    if op.arg == LIGHT:
        for i in range(5):
            boxes |= t.cards[s.rooms[i]].light << first_box(i)
    else:
        for i in range(13):
            boxes |= (op.arg == ANY_TILE or s.tiles[i] == op.arg + 1) << i
    return boxes


cdef inline u64 box_options(const Castle* s, const Tables* t, const Purse* purse, Op op) noexcept nogil:
    """One box for each different effect. All that would lapse count as one, or after a price as none."""
    cdef u64 listed[4]
    cdef u64 found = 0
    cdef int box, effect, boxes = open_boxes(s, t, op)
    listed[0], listed[1], listed[2], listed[3] = op.price > 0, 0, 0, 0
    while boxes:
        box = lowest(boxes)
        boxes &= boxes - 1
        effect = box_effect(s, t, box)
        if lapses(s, t, purse[0], t.effects[effect]):
            effect = 0
        if not listed[effect >> 6] & bit(effect & 63):
            listed[effect >> 6] |= bit(effect & 63)
            found |= bit(USE_BOX + box)
    return found


cdef inline u64 pick_options(const Tables* t, const Purse* purse, int amount) noexcept nogil:
    """Up to three resources at a time, and none that would be lost."""
    cdef int i, size = min(amount, 3, 3 * MAX_GOODS - purse.goods[0] - purse.goods[1] - purse.goods[2])
    cdef u64 found = 0
    for i in range(picks_up_to(size - 1), picks_up_to(size)):
        found |= <u64>(purse.goods[0] + t.picks[i][0] <= MAX_GOODS
                       and purse.goods[1] + t.picks[i][1] <= MAX_GOODS
                       and purse.goods[2] + t.picks[i][2] <= MAX_GOODS) << i
    return found


cdef inline int picks_up_to(int size) noexcept nogil:
    return 0 if size <= 0 else 3 if size == 1 else 9 if size == 2 else 19


cdef inline u64 exchange_options(const Purse* purse) noexcept nogil:
    # WC-12.
    cdef u64 found = <u64>(purse.seals > 0) << COIN
    cdef int good
    for good in range(3):
        found |= <u64>(purse.seals > 1 and purse.goods[good] < MAX_GOODS) << good
    return found << EXCHANGE


cdef inline bint is_uncapped(const Preview* seen) noexcept nogil:
    """Only coins and points: nothing is gained by taking them later."""
    return not (seen.tail.kind or seen.lanterns or seen.gains[FOOD] or seen.gains[IRON] or seen.gains[PEARL]
                or seen.gains[SEAL] or seen.gains[TIME] or seen.gains[ANY])


cdef inline u64 order_options(const Castle* s, const Tables* t, Op op) noexcept nogil:
    """WC-14, but only one order where the other reaches nothing better."""
    cdef const Player* player = &s.players[s.mover]
    cdef Preview first = preview_of(s, t, op.arg), second = preview_of(s, t, op.next)
    if op.arg == op.next or is_uncapped(&first) or lapses(s, t, player.purse, t.effects[op.next]):
        return bit(FIRST)
    if is_uncapped(&second) or lapses(s, t, player.purse, t.effects[op.arg]):
        return bit(SECOND)
    if first.tail.kind or second.tail.kind:
        return bit(FIRST) | bit(SECOND)
    if (player.space + first.gains[TIME] + second.gains[TIME] > next_stop(player.space)
            and first.gains[TIME] + first.gains[SEAL] and second.gains[TIME] + second.gains[SEAL]):
        return bit(FIRST) | bit(SECOND)
    return bit(FIRST)


cdef inline u64 garden_options(const Castle* s, const Tables* t, int due) noexcept nogil:
    """WC-40. A garden that would lapse now stays due, as another may yet pay for it."""
    cdef int i, effect, live = 0
    cdef bint order_matters = False, moves_marker = False
    cdef Preview seen
    for i in range(6):
        effect = t.gardens[s.gardens[i]].effect
        if due >> i & 1 and not lapses(s, t, s.players[s.mover].purse, t.effects[effect]):
            seen = preview_of(s, t, effect)
            if is_uncapped(&seen):
                return bit(TO_GARDEN + i)
            order_matters |= seen.tail.kind != 0
            moves_marker |= seen.gains[TIME] != 0
            live |= 1 << i
    if moves_marker:  # the one gain that a player may rather do without
        return <u64>live << TO_GARDEN | bit(SKIP)
    return <u64>(live if order_matters or live != due else live & -live) << TO_GARDEN


cdef inline u64 options(const Castle* s, const Tables* t) noexcept nogil:
    """Empty if the effect lapses."""
    cdef Op op = s.stack[s.depth - 1]
    cdef const Player* player = &s.players[s.mover]
    cdef Purse purse = player.purse
    cdef u64 found = 0
    cdef int i
    if op.kind == DIE:
        return die_options(s, t, player)
    if op.price and not pay_price(&purse, op.price):
        return 0
    if op.kind == ACT:
        found = action_options(s, t, player, &purse, op.arg)
        return found | (found != 0)
    if op.kind == ANY:
        return pick_options(t, &purse, op.arg)
    if op.kind == BOTH:
        return order_options(s, t, op)
    if op.kind == SEAL:
        return exchange_options(&purse)
    if op.kind == TIME:
        return bit(SKIP) | bit(ACCEPT) if 0 < toll_after(player.space) <= purse.seals else 0
    if op.kind == PAY:
        return bit(SKIP) | bit(ACCEPT)
    if op.kind == DOMAIN:  # WC-32
        return <u64>(7 & ~s.rows_used) << USE_ROW | (s.rows_used != 7)
    if op.kind == BOX or op.kind == ARRIVE:
        found = box_options(s, t, &purse, op)
        return found | (found != 0 and op.price != 0)
    if op.kind == DAIMYO:
        return <u64>(7 & ~s.places) << USE_PLACE
    if op.kind == GARDENS:
        return garden_options(s, t, op.arg)
    if op.kind == DISCARD:
        return <u64>(24 if op.arg else 7) << DISCARD_ROOM if s.decks[op.arg] else 0
    if op.kind == TIE:
        return <u64>op.arg << TO_GARDEN
    for i in range(5):
        found |= <u64>(s.offers[i][0] > 0) << TAKE_PAIR + i
    return found


cdef inline u64 pointless_options(const Castle* s, const Tables* t) noexcept nogil:
    """What else is legal at the table, in the bank of the decision."""
    cdef Op op = s.stack[s.depth - 1]
    cdef u64 found = bit(ACCEPT) if op.price else 0
    if op.kind == ANY:
        return bit(picks_up_to(op.arg)) - 1
    if op.kind == SEAL:
        return bit(SKIP)
    if op.kind == BOX or op.kind == ARRIVE:
        return found | <u64>open_boxes(s, t, op) << USE_BOX
    if op.kind == GARDENS:
        return bit(SKIP) | <u64>op.arg << TO_GARDEN
    return found
