# Chance events: the set-up, the dice, the refills and the rival's steps (WC-53 to WC-55).
from libc.string cimport memcpy, memset

from ...bits cimport bit, lowest, popcount, u8, u32, u64
from ...core cimport Move, list_even_odds
from ...rng cimport Rng, below, event_rng, random_bit
from .rules cimport begin_turn
from .state cimport *
from .rival cimport rival_acts, search, solo_pool
from .tiles cimport Layouts, can_lie, deals_with, note_colours, set_tiles, spare_of_commonest


cdef struct Throws:
    # Every throw of one colour's dice, so that one draw gives a sorted roll with its probability.
    int count  # 6 to the power of the number of dice
    u8 rolls[7776]  # each sorted roll as often as the dice give it


cdef inline void list_throws(const Tables* t, Throws* throws) noexcept nogil:
    cdef int roll, _
    throws.count = 0
    for roll in range(t.roll_count):
        for _ in range(t.roll_weights[roll]):
            throws.rolls[throws.count] = roll
            throws.count += 1


cdef inline bint is_roll(const Castle* s) noexcept nogil:
    return s.stage == ROLLING or s.stage == SETUP and SET_DICE <= s.step < SET_PAIRS


cdef inline u64 play_pool(const Castle* s, const Tables* t, int* base) noexcept nogil:
    """The equally likely pieces of the event on top of the stack."""
    cdef Op op = s.stack[s.depth - 1]
    if op.kind == REFILL:
        base[0] = t.card_base
        return s.unseen & t.floors[op.arg >= 3]
    if op.kind <= SEARCH:
        base[0] = t.solo_base
        return solo_pool(s)
    base[0] = t.rival_acts
    return 1


cdef inline Move random_outcome(const Castle* s, const Tables* t, const Throws* throws,
                                Rng* rng) noexcept nogil:
    """Of a roll, or of any event after the set-up."""
    cdef int base = 0
    if is_roll(s):
        return t.roll_base + throws.rolls[below(rng, throws.count)]
    cdef u64 pool = play_pool(s, t, &base)
    return base + random_bit(pool, rng)


cdef inline u64 setup_pool(const Castle* s, const Tables* t, bint entered, int* base) noexcept nogil:
    """The equally likely pieces of a set-up step. More may be entered than dealt (OP-2, OP-12)."""
    cdef u64 pool
    cdef int i, step = s.step
    if step < SET_DAIMYO:  # WC-2
        base[0] = t.card_base
        return s.unseen & t.floors[step >= 3]
    if step == SET_DAIMYO:
        base[0] = t.daimyo_base
        return t.daimyo_pool[entered]
    if step < SET_GARDENS:
        base[0] = t.well_base
        return 62 & ~bit(s.well[0]) if spare_of_commonest(s.tiles) == 2 and not entered else 62
    if step < SET_YARDS:  # WC-6
        base[0], pool = t.garden_base, t.garden_pool[entered][(step - SET_GARDENS) & 1]
        for i in range(6):
            pool &= ~bit(s.gardens[i])
    elif step < SET_DICE:  # WC-7
        base[0], pool = t.face_base, t.face_pool[entered][(step - SET_YARDS) & 1]
        for i in range(step - SET_YARDS):
            pool &= ~bit(s.yards[i]) if entered else ~(<u64>6 << ((s.yards[i] - 1) & 62))
    else:
        base[0], pool = t.start_base, t.start_cards
        for i in range(5):
            pool &= ~bit(s.offers[i][0])
    return pool


cdef inline int tile_outcomes(const Castle* s, const Tables* t, const Layouts* layouts, bint entered,
                              Move* out, u32* weights) noexcept nogil:
    """After rooms that WC-5 cannot give, all that can lie there is equally likely."""
    cdef u8 tiles[13]
    cdef int pattern, count = 0, room = s.step - SET_TILES
    cdef bint anything = entered or room > 0 and not deals_with(layouts, s.tiles, room)
    memcpy(tiles, s.tiles, 13)
    for pattern in range(0 if room < 3 else 27, 27 if room < 3 else 36):
        set_tiles(tiles, room, pattern)
        out[count] = t.tiles_base + pattern
        weights[count] = can_lie(tiles, room) if anything else deals_with(layouts, tiles, room + 1)
        count += weights[count] > 0
    return count


cdef inline int action_card_outcomes(const Castle* s, const Tables* t, Move* out,
                                     u32* weights) noexcept nogil:
    cdef u64 pool = t.action_cards
    cdef int i, card, count = 0
    while pool:
        card = lowest(pool)
        pool &= pool - 1
        out[count], weights[count] = t.card_base + card, t.cards[card].copies
        for i in range(5):
            weights[count] -= s.offers[i][1] == card
        count += weights[count] > 0
    return count


cdef inline int list_outcomes(const Castle* s, const Tables* t, const Layouts* layouts, bint entered,
                              Move* out, u32* weights) noexcept nogil:
    cdef int i, base = 0
    if is_roll(s):
        for i in range(t.roll_count):
            out[i], weights[i] = t.roll_base + i, t.roll_weights[i]
        return t.roll_count
    if s.stage == SETUP and SET_TILES <= s.step < SET_WELL:
        return tile_outcomes(s, t, layouts, entered, out, weights)
    if s.stage == SETUP and s.step > SET_PAIRS and (s.step - SET_PAIRS) & 1:
        return action_card_outcomes(s, t, out, weights)
    cdef u64 pool = setup_pool(s, t, entered, &base) if s.stage == SETUP else play_pool(s, t, &base)
    return list_even_odds(pool, base, out, weights)


cdef inline Rng rng_of_event(const Castle* s, u64 seed) noexcept nogil:
    """A deck's n-th card and a round's dice depend on no move."""
    cdef int i, known = 0
    if s.stage == SETUP:
        return event_rng(seed, 0, 64 * s.redeals + s.step)
    if s.stage == ROLLING:
        return event_rng(seed, 1, 3 * s.round + s.step)
    cdef Op op = s.stack[s.depth - 1]
    if op.kind == REFILL:
        return event_rng(seed, 2 + (op.arg >= 3), s.decks[op.arg >= 3])
    for i in range(9):
        known += s.solo[i] > 0
    return event_rng(seed, 4 + s.round, known)


cdef inline void lay_dice(Bridge* bridge, const Tables* t, int roll) noexcept nogil:
    # WC-8.
    cdef int i
    bridge.ends[0], bridge.ends[1], bridge.between = t.rolls[roll][0], t.rolls[roll][t.sides], t.sides - 1
    for i in range(t.sides - 1):
        bridge.middle[i] = t.rolls[roll][i + 1]


cdef inline void fill_room(Castle* s, int room, int card) noexcept nogil:
    s.rooms[room] = card
    s.unseen &= ~bit(card)
    s.decks[room >= 3] -= 1


cdef inline void gather_decks(Castle* s, const Tables* t) noexcept nogil:
    memset(s.rooms, 0, 5)
    s.unseen = t.floors[0] | t.floors[1]
    s.decks[0], s.decks[1] = popcount(t.floors[0]), popcount(t.floors[1])


cdef inline bint rooms_are_alike(const Castle* s, const Tables* t) noexcept nogil:
    # WC-3.
    cdef int room
    for room in range(1, 5):
        if t.cards[s.rooms[room]].action != t.cards[s.rooms[0]].action:
            return False
    return True


cdef inline void set_up(Castle* s, const Tables* t, int outcome) noexcept nogil:
    cdef int step = s.step
    s.step += 1
    if step < SET_DAIMYO:
        fill_room(s, step, outcome - t.card_base)
        if step == 4 and rooms_are_alike(s, t):
            gather_decks(s, t)
            s.step = 0
            s.redeals += 1
        elif step == 4:
            s.redeals = 0
    elif step == SET_DAIMYO:
        s.daimyo = outcome - t.daimyo_base
    elif step < SET_WELL:
        set_tiles(s.tiles, step - SET_TILES, outcome - t.tiles_base)
        note_colours(s)
    elif step < SET_GARDENS:
        s.well[step - SET_WELL] = outcome - t.well_base
    elif step < SET_YARDS:
        s.gardens[step - SET_GARDENS] = outcome - t.garden_base
    elif step < SET_DICE:
        s.yards[step - SET_YARDS] = outcome - t.face_base
    elif step < SET_PAIRS:
        lay_dice(&s.bridges[step - SET_DICE], t, outcome - t.roll_base)
    else:
        step -= SET_PAIRS
        s.offers[step >> 1][step & 1] = outcome - (t.card_base if step & 1 else t.start_base)
        if step == (1 if t.players == 1 else 2 * t.players + 1):  # WC-10, WC-44
            s.stage, s.step = DRAFTING, 0
            begin_turn(s, t)


cdef inline void reveal(Castle* s, const Tables* t, int outcome) noexcept nogil:
    if s.stage == SETUP:
        set_up(s, t, outcome)
    elif s.stage == ROLLING:
        lay_dice(&s.bridges[s.step], t, outcome - t.roll_base)
        s.step += 1
        if s.step == 3:
            s.stage, s.step = TURNS, 0
            begin_turn(s, t)
    elif top(s).kind == REFILL:
        s.head.turn -= s.depth == 1  # `await_refill` has counted the end of this turn
        fill_room(s, pop(s).arg, outcome - t.card_base)
    elif top(s).kind == SHUFFLE:
        pop(s)
        s.solo[0] = outcome - t.solo_base
    elif top(s).kind == SEARCH:
        search(s, t, outcome - t.solo_base)
    else:
        rival_acts(s, t)
