# What each decision does.
from ...bits cimport bit, u8
from .holdings cimport gain_goods, grant, move_marker, pay_coins, pay_goods, pay_price
from .state cimport *
from .movegen cimport box_effect


cdef inline int take_end(Bridge* bridge, int end) noexcept nogil:
    # WC-17.
    cdef int value = bridge.ends[end]
    if not bridge.between:
        bridge.ends[end] = 0
        return value
    bridge.between -= 1
    if end:
        bridge.ends[1] = bridge.middle[bridge.between]
    else:
        bridge.ends[0] = bridge.middle[0]
        bridge.middle[0] = bridge.middle[1]
        bridge.middle[1] = bridge.middle[2]
    bridge.middle[bridge.between] = 0
    return value


cdef inline void push_effects(Castle* s, const Tables* t, int first, int second) noexcept nogil:
    if second:
        push(s, BOTH, first)
        top(s).next = second
    else:
        push_op(s, t.effects[first])


cdef inline void push_room(Castle* s, const Tables* t, int room, int colour) noexcept nogil:
    # WC-21. OP-6: the boxes are those of the card that lies there now.
    cdef int i, first = 0, second = 0
    for i in range(box_count(room)):
        if s.tiles[first_box(room) + i] == colour + 1:
            if first:
                second = t.cards[s.rooms[room]].boxes[i]
            else:
                first = t.cards[s.rooms[room]].boxes[i]
    push_effects(s, t, first, second)


cdef inline void push_row(Castle* s, int row) noexcept nogil:
    s.rows_used |= 1 << row
    push(s, ROW, row)


cdef inline void place_die(Castle* s, const Tables* t, Player* player, int move) noexcept nogil:
    # WC-20.
    cdef int space = move % SPACES, end = move // SPACES & 1, colour = move // (2 * SPACES)
    cdef int value = take_end(&s.bridges[colour], end)
    pay_coins(&player.purse, covered_value(s, space) - value)
    player.placed += 1
    if space < THE_WELL:
        s.dice[space][s.dice[space][0] > 0] = value
    if space < OUTSIDE_LEFT:
        push_room(s, t, space, colour)
    elif space < THE_WELL:  # WC-22
        push(s, ACT, AUDIENCE | CLIMB | (GARDENER if space == OUTSIDE_LEFT else WARRIOR))
    elif space == THE_WELL:
        push(s, WELL, 0)
    else:
        player.rows |= 1 << colour
        push_row(s, colour)
    if end == 0:
        grant(s, player, player.lantern)


cdef inline void add_to_lantern(Player* player, const u8* side) noexcept nogil:
    cdef int kind
    for kind in range(8):
        player.lantern[kind] += side[kind]


cdef inline void climb(Castle* s, const Tables* t, Player* player, int room, int levels) noexcept nogil:
    """WC-29 to WC-31. Room 5 is floor 3."""
    cdef int floor = 1 + (room >= 3) + (room == 5)
    pay_goods(&player.purse, PEARL, 2 if levels == 1 else 5)
    player.courtiers[floor - levels] -= 1
    player.courtiers[floor] += 1
    if floor == 3:
        push(s, DAIMYO, 0)
        grant(s, player, player.lantern)
        return
    if s.decks[floor - 1]:
        add_to_lantern(player, t.cards[player.card].lantern)
        player.card = s.rooms[room]
        s.rooms[room] = 0
        push(s, REFILL, room)
    push(s, ARRIVE, room)


cdef inline void send_warrior(Player* player, int yard) noexcept nogil:
    player.home[2] -= 1
    player.warriors[yard] += 1


cdef inline void send_gardener(Player* player, int garden) noexcept nogil:
    player.home[1] -= 1
    player.gardens |= 1 << garden


cdef inline void send_courtier(Player* player) noexcept nogil:
    player.home[0] -= 1
    player.courtiers[0] += 1


cdef inline void act(Castle* s, const Tables* t, Player* player, int parts, int move) noexcept nogil:
    cdef const Garden* garden
    cdef int yard = move - TO_YARD
    if move < TO_GARDEN:  # WC-26
        pay_goods(&player.purse, IRON, yard_cost(yard))
        send_warrior(player, yard)
        if yard:
            push_op(s, t.effects[t.faces[s.yards[yard + 1]]])
        else:
            push_effects(s, t, t.faces[s.yards[0]], t.faces[s.yards[1]])
    elif move < TO_GATE:  # WC-27
        garden = &t.gardens[s.gardens[move - TO_GARDEN]]
        pay_goods(&player.purse, FOOD, garden.food)
        send_gardener(player, move - TO_GARDEN)
        push_op(s, t.effects[garden.effect])
    elif move == TO_GATE:  # WC-28
        pay_coins(&player.purse, 2)
        send_courtier(player)
        if parts & CLIMB:
            push(s, ACT, CLIMB)
    else:
        if parts & AUDIENCE and player.home[0]:
            push(s, ACT, AUDIENCE)
        if move < LEAP_TO:
            climb(s, t, player, move - CLIMB_TO, 1)
        else:
            climb(s, t, player, move - LEAP_TO + 3, 2)


cdef inline void take_pair(Castle* s, const Tables* t, Player* player, int pair) noexcept nogil:
    # WC-10.
    cdef const Start* start = &t.starts[s.offers[pair][0]]
    player.card = s.offers[pair][1]
    s.offers[pair][0] = s.offers[pair][1] = 0
    add_to_lantern(player, start.lantern)
    grant(s, player, start.gain)


cdef inline void exchange(Purse* purse, int wanted) noexcept nogil:
    # WC-12.
    if wanted == COIN:
        purse.seals -= 1
        purse.coins += 1
    else:
        purse.seals -= 2
        gain_goods(purse, wanted, 1)


cdef inline void pick_goods(Castle* s, const Tables* t, Player* player, int amount, int pick) noexcept nogil:
    cdef int good
    for good in range(3):
        gain_goods(&player.purse, good, t.picks[pick][good])
        amount -= t.picks[pick][good]
    if amount:
        push(s, ANY, amount)


cdef inline void accept(Castle* s, const Tables* t, Player* player, Op op) noexcept nogil:
    """Pays a toll, or goes on after a price that has been paid."""
    if op.kind == TIME:
        player.purse.seals -= toll_after(player.space)
        move_marker(s, s.mover, player.space + 1)
        push(s, TIME, op.arg - 1)
    elif op.kind == PAY:
        push_op(s, t.effects[op.next])
    else:
        push(s, op.kind, op.arg)


cdef inline void choose(Castle* s, const Tables* t, int move) noexcept nogil:
    """Makes a decision about the effect on top of the stack."""
    cdef Player* player = &s.players[s.mover]
    cdef int plain = move - PLAIN_MOVES
    if EXCHANGE <= plain < FIRST:
        exchange(&s.players[s.mover if t.players > 1 else 0].purse, plain - EXCHANGE)
        return
    cdef Op op = pop(s)
    if move < PICK_MOVES:
        place_die(s, t, player, move)
        return
    if plain == SKIP:
        return
    pay_price(&player.purse, op.price)
    if plain < 0:
        pick_goods(s, t, player, op.arg, move - PICK_MOVES)
    elif plain == ACCEPT:
        accept(s, t, player, op)
    elif op.kind == ACT:
        act(s, t, player, op.arg, plain)
    elif op.kind == BOTH:
        push_op(s, t.effects[op.next if plain == FIRST else op.arg])
        push_op(s, t.effects[op.arg if plain == FIRST else op.next])
    elif op.kind == BOX or op.kind == ARRIVE:
        push_op(s, t.effects[box_effect(s, t, plain - USE_BOX)])
    elif op.kind == DOMAIN:
        push_row(s, plain - USE_ROW)
    elif op.kind == DAIMYO:
        s.places |= 1 << plain - USE_PLACE
        push_op(s, t.effects[t.daimyos[s.daimyo][plain - USE_PLACE]])
    elif op.kind == GARDENS:
        if op.arg != bit(plain - TO_GARDEN):
            push(s, GARDENS, op.arg ^ bit(plain - TO_GARDEN))
        push_op(s, t.effects[t.gardens[s.gardens[plain - TO_GARDEN]].effect])
    elif op.kind == DRAFT:
        take_pair(s, t, player, plain - TAKE_PAIR)
    elif op.kind == DISCARD:
        s.rooms[plain - DISCARD_ROOM] = 0
        push(s, REFILL, plain - DISCARD_ROOM)
    else:
        send_gardener(player, plain - TO_GARDEN)
