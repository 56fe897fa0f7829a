# The value net's inputs. Effects appear by their group (see vocabulary.py), never by their card.
from ...bits cimport bit, lowest, popcount, u64
from ...core cimport CHANCE
from ..core.holdings cimport funds, pay_price, spendable
from ..core.state cimport *
from ..core.movegen cimport action_options, box_effect, open_boxes
from .encoding cimport GROUPS, Cursor, hot, level, mark, several
from .table_features cimport TABLE_FEATURES, row_is_open, table_features
from .eval cimport Pending, best_points, survey
from ..core.scoring cimport in_castle, score, warrior_value


cdef enum:
    GAME_FEATURES = 80
    BOARD_FEATURES = 454
    PENDING_FEATURES = 260  # once for the seat, once for any other mover
    SIDE_FEATURES = 281  # for each side
    DETAIL_FEATURES = 333  # for the seat and the side after it
    FIRST_VERSION = (GAME_FEATURES + BOARD_FEATURES + 2 * PENDING_FEATURES + 4 * SIDE_FEATURES
                     + 2 * DETAIL_FEATURES)
    FEATURES = FIRST_VERSION + TABLE_FEATURES


cdef inline int coin_bucket(int coins) noexcept nogil:
    return coins if coins < 10 else 10 + (coins - 10) // 3


cdef inline void game_features(Cursor* at, const Castle* s, const Tables* t, int seat) noexcept nogil:
    cdef int parts[7]
    cdef int side, best = 0
    for side in range(t.sides):
        if side != seat:
            best = max(best, score(s, t, side, parts))
    cdef int lead = score(s, t, seat, parts) - best
    hot(at, t.players - 1, 4)
    hot(at, 0 if s.stage < ROLLING else 16 if s.stage == OVER else 1 + 5 * s.round + (
        0 if s.stage == ROLLING else 4 if s.stage == GARDENING else 1 + s.step // t.sides), 17)
    hot(at, 2 * ((s.mover - seat + t.sides) % t.sides) + (s.head.actor == CHANCE), 8)
    level(at, (lead + 4) // 5, 8)
    level(at, (4 - lead) // 5, 8)
    mark(at, -15 <= lead <= 15, lead + 15, 31)
    several(at, (s.decks[0] == 0) | (s.decks[1] == 0) << 1 | (s.decks[0] == 1) << 2, 4)


cdef inline void board_features(Cursor* at, const Castle* s, const Tables* t, const Player* player,
                                const Purse* purse) noexcept nogil:
    cdef u64 beside[3]
    cdef u64 members = 0, actions = 0
    cdef int i, room, value, free = 0
    cdef bint placing = s.stage == TURNS or s.stage == DRAFTING
    for i in range(6):
        value = s.bridges[i >> 1].ends[i & 1]
        mark(at, placing and value, value - 1, 6)
    for i in range(3):
        mark(at, placing, dice_on(&s.bridges[i]), 6)
        beside[i] = 0
    for i in range(THE_WELL):
        free |= (not is_full(s, t, i)) << i
        mark(at, placing and s.dice[i][0], (s.dice[i][0] + 1) // 2 if free >> i else 0, 4)
    for room in range(5):
        if s.rooms[room] and s.tiles[12]:
            actions |= bit(3 * (room >= 3) + t.cards[s.rooms[room]].action)
            if free >> room & 1 or not placing:
                for i in range(box_count(room)):
                    value = t.groups[t.cards[s.rooms[room]].boxes[i]]
                    beside[s.tiles[first_box(room) + i] - 1] |= bit(value)
    for i in range(3):
        several(at, beside[i], GROUPS)
    several(at, actions, 6)
    several(at, bit(s.well[0]) | bit(s.well[1]), 6)
    for i in range(4):
        value = spendable(purse, IRON) >= yard_cost(max(0, i - 1))
        mark(at, player.home[2], 2 * t.groups[t.faces[s.yards[i]]] + value, 2 * GROUPS)
    for i in range(6):
        if not player.gardens >> i & 1 and player.home[1]:
            value = spendable(purse, FOOD) >= t.gardens[s.gardens[i]].food
            members |= bit(2 * t.groups[t.gardens[s.gardens[i]].effect] + value)
    several(at, members, 2 * GROUPS)
    members = 0
    for i in range(3):
        if not s.places >> i & 1 and player.courtiers[1] + player.courtiers[2]:
            members |= bit(t.groups[t.daimyos[s.daimyo][i]])
    several(at, members, GROUPS)
    # The domain card's box for each row, and whether a die can still go there.
    for i in range(3):
        hot(at, 2 * t.groups[t.cards[player.card].rows[i]] + row_is_open(s, player, i), 2 * GROUPS)


cdef inline void side_features(Cursor* at, const Castle* s, const Tables* t, int side,
                               const Purse* purse) noexcept nogil:
    cdef const Player* player = &s.players[side]
    cdef int i, rank = 0, place = 0, turns = 9 - player.placed
    for i in range(t.sides):
        rank += i * (s.ranks[i] == side)
        place += i * (s.order[i] == side)
    hot(at, turns, 10)
    hot(at, 4 * rank + place, 16)
    for i in range(3):
        hot(at, 8 * (turns == 0) + purse.goods[i], 16)
        mark(at, player.home[i] < 5, player.home[i], 5)
    hot(at, coin_bucket(purse.coins), 15)
    hot(at, 6 * (turns == 0) + purse.seals, 12)
    for i in range(4):
        mark(at, player.courtiers[i], player.courtiers[i] - 1, 4)
    hot(at, 6 * warrior_value(player) + in_castle(player), 66)
    mark(at, warrior_value(player), 3 * ((warrior_value(player) - 1) // 2) + s.round, 15)
    hot(at, player.space, 21)
    several(at, (player.lantern[FOOD] > 0) | (player.lantern[IRON] > 0) << 1
            | (player.lantern[PEARL] > 0) << 2 | (player.lantern[SEAL] > 0) << 3
            | (player.lantern[TIME] > 0) << 4, 5)
    mark(at, player.lantern[COIN] and turns, 3 * min(3, player.lantern[COIN] - 1) + (turns - 1) // 3, 12)
    mark(at, player.lantern[VP] and turns, 3 * min(4, player.lantern[VP] - 1) + (turns - 1) // 3, 15)
    mark(at, player.gardens and s.round < 2, 2 * (popcount(player.gardens) - 1) + s.round, 10)
    mark(at, turns <= 1, funds(purse) % 5, 5)


cdef inline void note_way(int* best, int action, int coins) noexcept nogil:
    best[action] = max(best[action], coins)


cdef inline void access_features(Cursor* at, const Castle* s, const Tables* t, const Player* player,
                                 const Purse* purse) noexcept nogil:
    """For each principal action: the best coin difference at which a die reaches it, and what it scores."""
    cdef int best[16]  # by the bits of an action
    cdef int highest[3]
    cdef int i, room, box, parts, high = 0, lit = 0
    cdef Op op
    best[AUDIENCE | CLIMB] = best[GARDENER] = best[WARRIOR] = best[15] = -99
    cdef bint placing = s.stage <= TURNS and s.stage >= DRAFTING and player.placed < 3 * s.round + 3
    for i in range(3):
        highest[i] = max(s.bridges[i].ends[0], s.bridges[i].ends[1]) * placing
        high, lit = max(high, highest[i]), max(lit, <int>s.bridges[i].ends[0])
        op = t.effects[t.cards[player.card].rows[i]]
        if highest[i] and op.kind == ACT and not player.rows >> i & 1 and purse.seals >= op.price >> 4:
            note_way(best, op.arg, highest[i] - 6)
        mark(at, highest[i] and not player.rows >> i & 1 and highest[i] + funds(purse) >= 6,
             2 * player.home[i] + (highest[i] >= 5), 12)
    for room in range(5):
        if high and s.rooms[room] and not is_full(s, t, room):
            box = lowest(~t.cards[s.rooms[room]].light)
            op = t.effects[t.cards[s.rooms[room]].boxes[box]]
            i = highest[s.tiles[first_box(room) + box] - 1]
            if i and op.kind == ACT and purse.seals >= op.price >> 4:
                note_way(best, op.arg, i - covered_value(s, room))
    for room in range(OUTSIDE_LEFT, THE_WELL):
        if high and not is_full(s, t, room):
            note_way(best, AUDIENCE | CLIMB, high - covered_value(s, room))
            note_way(best, GARDENER if room == OUTSIDE_LEFT else WARRIOR, high - covered_value(s, room))
    mark(at, placing, lit, 7)
    for i in range(3):
        parts = 3 if i == 0 else 2 << i
        box = achievable(s, t, player, purse, parts)
        hot(at, 3 * box + (0 if best[parts] + funds(purse) < 0 else 1 if best[parts] < 0 else 2), 24)


cdef inline int achievable(const Castle* s, const Tables* t, const Player* player, const Purse* purse,
                           int parts) noexcept nogil:
    """How much one kind of principal action could do with this purse, from 0 to 7."""
    cdef u64 found = action_options(s, t, player, purse, parts)
    cdef int pearls = spendable(purse, PEARL), audience = found >> TO_GATE & 1
    if parts == WARRIOR:
        return popcount(found)
    if parts == GARDENER:
        return min(7, (best_points(s, t, player, found) + 1) // 2)
    if parts & CLIMB and pearls >= 5 and (audience or found >> LEAP_TO):
        return 6 + audience
    if parts & CLIMB and pearls >= 2 and (audience or found >> CLIMB_TO):
        return 2 + audience + 2 * (audience or found >> CLIMB_TO & 1)
    return audience


cdef inline void detail_features(Cursor* at, const Castle* s, const Tables* t, const Player* player,
                                 const Purse* purse) noexcept nogil:
    cdef u64 gardens[3]  # by how safe the bridge's last die is
    cdef int i, dice, stop = next_stop(player.space), turns = 9 - player.placed
    access_features(at, s, t, player, purse)
    for i in range(3):
        gardens[i] = 0
    for i in range(6):
        if player.gardens >> i & 1 and s.round < 2:
            dice = min(2, dice_on(&s.bridges[i >> 1])) if s.stage != ROLLING else 2
            if s.stage == GARDENING and dice:
                dice = 2 * waits_for_gardens(s, t, player)
            gardens[dice] |= bit(2 * t.groups[t.gardens[s.gardens[i]].effect] + s.round)
    for i in range(3):
        several(at, gardens[i], 2 * GROUPS)
    mark(at, stop < LAST_SPACE, 2 * (stop - player.space) + (purse.seals >= toll_after(stop)), 12)
    for i in range(3):
        mark(at, turns, 3 * min(7, spendable(purse, i)) + (turns > 1) + (turns > 4), 24)
    mark(at, turns, 2 * min(12, coin_bucket(funds(purse))) + (turns > 2), 26)


cdef inline bint waits_for_gardens(const Castle* s, const Tables* t, const Player* player) noexcept nogil:
    cdef int i
    for i in range(s.step + 1, t.sides):
        if &s.players[s.order[i]] == player:
            return True
    return False


cdef inline u64 reach_of(const Castle* s, const Tables* t, Purse purse, Op op) noexcept nogil:
    """A bit for how much each kind of principal action in the effect could do, with or without a price."""
    cdef u64 reach = 0
    cdef int row, parts
    if op.kind == ACT and pay_price(&purse, op.price):
        for row in range(3):
            parts = op.arg & (3 if row == 0 else 2 << row)
            if parts:
                reach |= bit(8 * row + achievable(s, t, &s.players[s.mover], &purse, parts))
    return reach << 24 * (op.price > 0)


cdef inline u64 reach_of_rows(const Castle* s, const Tables* t, Purse purse) noexcept nogil:
    cdef u64 reach = 0
    cdef int row
    for row in range(3):
        if not s.rows_used >> row & 1:
            reach |= reach_of(s, t, purse, t.effects[t.cards[s.players[s.mover].card].rows[row]])
    return reach


cdef inline void pending_features(Cursor start, const Castle* s, const Tables* t,
                                  const Pending* pending) noexcept nogil:
    """The decision that is due, the gains and actions that wait, and what each action could achieve."""
    cdef Cursor* at = &start  # a copy, so that the caller's stays in registers
    cdef const Player* player = &s.players[s.mover]
    cdef Op op = s.stack[s.depth - 1]
    cdef Purse purse
    cdef u64 reach[2]  # of the action on top, and of those that wait
    cdef u64 others = 0, offered = 0, found
    cdef int i, waits, boxes, points = 0, live = 0
    hot(at, op.kind, 24)
    mark(at, op.price, op.price < 16, 2)
    mark(at, op.kind == TIME, 2 * toll_after(player.space) + (op.arg > 1) - 2, 6)
    for i in range(8):
        level(at, pending.seen.gains[i], 4)
    for i in range(3):
        mark(at, player.purse.goods[i] + pending.seen.gains[i] > MAX_GOODS, op.kind == BOTH, 2)
    reach[0] = reach[1] = 0
    for i in range(pending.count):
        op = pending.actions[i]
        waits = i > 0 or op.kind != s.stack[s.depth - 1].kind
        purse = pending.purse if waits else player.purse
        if not pay_price(&purse, op.price):
            continue
        if op.kind != ACT:
            others |= bit(2 * (op.kind - PAY) + waits)
            live += 1
            if op.kind == DOMAIN:
                reach[1] |= reach_of_rows(s, t, purse)
            boxes = open_boxes(s, t, op) if op.kind == BOX or op.kind == ARRIVE else 0
            while boxes:
                offered |= bit(t.groups[box_effect(s, t, lowest(boxes))] + GROUPS * (op.kind == ARRIVE))
                reach[1] |= reach_of(s, t, purse, t.effects[box_effect(s, t, lowest(boxes))])
                boxes &= boxes - 1
            continue
        found = action_options(s, t, player, &purse, op.arg)
        points += best_points(s, t, player, found)
        live += found != 0
        reach[waits] |= reach_of(s, t, pending.purse if waits else player.purse, op)
    several(at, reach[0], 48)
    several(at, reach[1], 48)
    several(at, others, 16)
    several(at, offered, 2 * GROUPS)
    level(at, (points + 1) // 2, 10)
    level(at, live, 4)
    mark(at, live or pending.seen.gains[ANY], 9 - player.placed, 10)
    for i in range(3):  # what `domain` could resolve
        mark(at, others >> 2 * (DOMAIN - PAY) & 3 and not s.rows_used >> i & 1, player.home[i], 6)


cdef inline void encode_castle(const Castle* s, const Tables* t, int seat, u64* inputs) noexcept nogil:
    """A mover's holdings include the plain gains that are pending, so that options compare alike."""
    cdef Cursor at
    cdef Pending pending
    cdef Purse purses[4]
    cdef int i, side, first = GAME_FEATURES + BOARD_FEATURES
    at.inputs, at.first = inputs, 0
    game_features(&at, s, t, seat)
    if s.stage == SETUP:
        return
    for side in range(t.sides):
        purses[side] = s.players[side].purse
    if s.depth and s.stack[s.depth - 1].kind != DIE:
        survey(s, t, &pending)
        purses[s.mover] = pending.purse
        at.first = first + PENDING_FEATURES * (s.mover != seat)
        pending_features(at, s, t, &pending)
    at.first = GAME_FEATURES
    board_features(&at, s, t, &s.players[seat], &purses[seat])
    first += 2 * PENDING_FEATURES
    for i in range(t.sides):
        side = (seat + i) % t.sides
        at.first = first + i * SIDE_FEATURES
        side_features(&at, s, t, side, &purses[side])
        if i < min(2, t.players):
            at.first = first + 4 * SIDE_FEATURES + i * DETAIL_FEATURES
            detail_features(&at, s, t, &s.players[side], &purses[side])
    at.first = FIRST_VERSION
    table_features(&at, s, t, seat)
