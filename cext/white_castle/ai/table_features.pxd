# The inputs that version 2 appends: the parts of the table that the others leave out.
from ...bits cimport bit, u64
from ..core.scoring cimport in_castle
from ..core.state cimport *
from .encoding cimport GROUPS, Cursor, hot, mark, several


cdef enum:
    ROOM_FEATURES = 15 * GROUPS + 10 * GROUPS
    DICE_FEATURES = 3 * 12 + 7 * 6
    RIVAL_FEATURES = 3 * (6 * GROUPS + 27)  # for the three other sides
    ENGINE_FEATURES = 2 * 216  # for the seat and the side after it
    DRAFT_FEATURES = 4 * 8 + 8 * 6
    SOLO_FEATURES = 2 * 50
    TABLE_FEATURES = (ROOM_FEATURES + DICE_FEATURES + RIVAL_FEATURES + ENGINE_FEATURES + DRAFT_FEATURES
                      + SOLO_FEATURES)


cdef inline bint row_is_open(const Castle* s, const Player* player, int row) noexcept nogil:
    return not player.rows >> row & 1 and dice_on(&s.bridges[row]) and player.placed < 3 * s.round + 3


cdef inline void room_features(Cursor* at, const Castle* s, const Tables* t) noexcept nogil:
    """What each colour of die gets in each room, and at what price the dice on the bridges reach it."""
    cdef u64 by_price[10]  # the high die's difference in four steps, for one box or two; then the low die's
    cdef u64 gets[3]
    cdef int room, i, colour, effect, covered, high, low, boxes
    cdef bint placing = s.stage == TURNS or s.stage == DRAFTING
    for i in range(10):
        by_price[i] = 0
    for room in range(5):
        gets[0] = gets[1] = gets[2] = boxes = 0
        for i in range(box_count(room) if s.rooms[room] else 0):
            colour, effect = s.tiles[first_box(room) + i] - 1, t.cards[s.rooms[room]].boxes[i]
            gets[colour] |= bit(t.groups[effect]) | bit(t.effects[effect].kind) & 255
            boxes += 1 << 2 * colour
        covered = covered_value(s, room)
        for colour in range(3):
            several(at, gets[colour], GROUPS)
            low = s.bridges[colour].ends[0]
            high = max(low, <int>s.bridges[colour].ends[1])
            if placing and high and not is_full(s, t, room):
                i = (high >= covered - 2) + (high >= covered) + (high >= covered + 2)
                by_price[i + 4 * (boxes >> 2 * colour + 1 & 1)] |= gets[colour]
                if low and low >= covered - 2:
                    by_price[8 + (low >= covered)] |= gets[colour]
    for i in range(10):
        several(at, by_price[i], GROUPS)


cdef inline void dice_features(Cursor* at, const Castle* s, const Tables* t) noexcept nogil:
    """The middle dice that come to the ends next, and the dice that others may cover."""
    cdef const Bridge* bridge
    cdef int i
    for i in range(3):
        bridge = &s.bridges[i]
        mark(at, bridge.between, bridge.middle[0] - 1, 6)
        mark(at, bridge.between > 1, bridge.middle[max(1, bridge.between) - 1] - 1, 6)
    for i in range(THE_WELL):
        mark(at, s.dice[i][0] and not is_full(s, t, i), s.dice[i][0] - 1, 6)


cdef inline void rival_features(Cursor* at, const Castle* s, const Tables* t, int seat,
                                int side) noexcept nogil:
    """Another side's domain rows, and the race against it for the next round's first turn."""
    cdef const Player* player = &s.players[side]
    cdef int row, gap = max(-4, min(<int>s.players[seat].space - <int>player.space, 4))
    for row in range(3):
        mark(at, player.card, 2 * t.groups[t.cards[player.card].rows[row]] + row_is_open(s, player, row),
             2 * GROUPS)
    mark(at, s.round < 2, 9 * min(2, 3 * s.round + 3 - <int>player.placed) + gap + 4, 27)


cdef inline void engine_features(Cursor* at, const Castle* s, const Player* player) noexcept nogil:
    """Products that a single layer learns slowly: the lantern and the turns left, courtiers and warriors."""
    cdef int turns = 9 - player.placed, shine = player.lantern[COIN] + player.lantern[TIME]
    shine += 2 * (player.lantern[FOOD] + player.lantern[IRON] + player.lantern[PEARL] + player.lantern[SEAL]
                  + player.lantern[VP])
    mark(at, turns, 12 * (turns - 1) + max(0, min(shine - 2, 11)), 108)
    hot(at, 36 * s.round + 6 * in_castle(player) + player.home[2], 108)


cdef inline void draft_features(Cursor* at, const Castle* s, const Tables* t) noexcept nogil:
    """Each action on offer with its lantern gains, and the amounts in which each gain is on offer."""
    cdef u64 pairs = 0, amounts = 0
    cdef const Start* start
    cdef int i, kind, action
    for i in range(5 if s.stage == DRAFTING else 0):
        if s.offers[i][0]:
            start = &t.starts[s.offers[i][0]]
            action = max(0, min(t.groups[t.cards[s.offers[i][1]].rows[0]] - 10, 3))
            for kind in range(8):
                pairs |= <u64>(start.lantern[kind] > 0) << 8 * action + kind
                amounts |= bit(6 * kind + min(5, start.gain[kind])) if start.gain[kind] else 0
    several(at, pairs, 32)
    several(at, amounts, 48)


cdef inline void solo_features(Cursor* at, const Castle* s, const Tables* t) noexcept nogil:
    """The top two cards of the rival's deck, as far as they are known."""
    cdef const SoloCard* card
    cdef u64 actions
    cdef int i, j, known
    for i in range(s.turned, s.turned + 2):
        known = s.solo[i] if i < 9 else 0
        card, actions = &t.solo[known], 0
        for j in range(2 if known else 0):
            if RIVAL_COIN <= card.actions[j].kind <= RIVAL_CASH:
                actions |= bit(4 * (card.actions[j].kind - RIVAL_COIN) + (card.actions[j].arg & 3))
        mark(at, known, 3 * card.colour + card.position, 9)
        mark(at, known, card.space, 9)
        several(at, actions, 32)


cdef inline void table_features(Cursor* at, const Castle* s, const Tables* t, int seat) noexcept nogil:
    cdef int i, first
    room_features(at, s, t)
    dice_features(at, s, t)
    first = at.first
    for i in range(1, t.sides):
        rival_features(at, s, t, seat, (seat + i) % t.sides)
    at.first = first + RIVAL_FEATURES
    for i in range(2):
        engine_features(at, s, &s.players[(seat + i) % t.sides])
    draft_features(at, s, t)
    if t.players == 1:
        solo_features(at, s, t)
