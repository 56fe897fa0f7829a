# The solo rival (WC-44 to WC-52). It is side 1, and each of its steps is a chance event.
from libc.string cimport memcpy

from ...bits cimport lowest, popcount, u8, u64
from .actions cimport send_courtier, send_gardener, send_warrior, take_end
from .rules cimport active_gardens
from .holdings cimport move_marker
from .state cimport *


cdef inline int shown_next(const Castle* s) noexcept nogil:
    """The place in `solo` of the card whose bridge side comes to light."""
    return s.turned + 1 if s.stack[s.depth - 1].kind == SEARCH else 0


cdef inline u64 solo_pool(const Castle* s) noexcept nogil:
    # WC-55.
    cdef u64 pool = 0x3FE
    cdef int i
    if s.solo[shown_next(s)]:
        return 1 << s.solo[shown_next(s)]
    for i in range(9):
        pool &= ~(1 << s.solo[i])
    return pool


cdef inline int take_named_die(Castle* s, const SoloCard* card) noexcept nogil:
    """The value of the die, or 0 if there is none. A solo bridge has one middle die at most."""
    cdef Bridge* bridge = &s.bridges[card.colour]
    cdef int value = bridge.middle[0]
    if card.position < 2:
        return take_end(bridge, card.position)
    bridge.middle[0] = bridge.between = 0
    return value


cdef inline void search(Castle* s, const Tables* t, int shown) noexcept nogil:
    # WC-47 to WC-49.
    cdef const SoloCard* card = &t.solo[shown]
    cdef u8 deck[9]
    s.turned += 1
    s.solo[s.turned] = shown
    cdef int i, value = take_named_die(s, card)
    if not value:
        return
    cdef int space = THE_WELL if is_full(s, t, card.space) else card.space
    if space != THE_WELL:
        s.dice[space][0] = value
    s.players[1].purse.coins += max(0, value - printed_value(space))
    s.players[1].placed += 1
    pop(s)
    for i in range(min(2, s.turned)):
        card = &t.solo[s.solo[s.turned - 1 - i]]
        push_op(s, card.actions[1])
        push_op(s, card.actions[0])
    for i in range(9):
        deck[i] = s.solo[(i + s.turned) % 9]
    memcpy(s.solo, deck, 9)
    s.turned = 0


cdef inline bint raise_courtier(Castle* s, Player* rival, int levels) noexcept nogil:
    cdef int level = 0
    while level < 3 and not rival.courtiers[level]:
        level += 1
    if level + levels > 3:  # OP-11
        return False
    rival.courtiers[level] -= 1
    rival.courtiers[level + levels] += 1
    if level + levels < 3:
        push(s, DISCARD, level + levels - 1)
    else:
        s.places = (s.places | s.places + 1) & 7
    return True


cdef inline int poorest_gardens(const Castle* s, const Tables* t, int allowed) noexcept nogil:
    cdef int i, points, fewest = 256, found = 0
    for i in range(6):
        points = t.gardens[s.gardens[i]].points
        if allowed >> i & 1 and points <= fewest:
            found = (found if points == fewest else 0) | 1 << i
            fewest = points
    return found


cdef inline bint perform(Castle* s, const Tables* t, Op op) noexcept nogil:
    """WC-49. False if the rival cannot."""
    cdef Player* rival = &s.players[1]
    cdef int found
    if op.kind == RIVAL_COIN:
        rival.purse.coins += op.arg
    elif op.kind == RIVAL_VP:
        rival.points += op.arg
    elif op.kind == RIVAL_TIME and rival.space < LAST_SPACE:
        move_marker(s, 1, min(<int>LAST_SPACE, rival.space + op.arg))
    elif op.kind == RIVAL_GATE and rival.home[0]:
        send_courtier(rival)
    elif op.kind == RIVAL_UP:
        return raise_courtier(s, rival, op.arg)
    elif op.kind == RIVAL_YARD and rival.home[2]:
        send_warrior(rival, op.arg)
    elif op.kind == RIVAL_GARDEN and rival.home[1] and op.arg & ~rival.gardens:
        found = poorest_gardens(s, t, op.arg & ~rival.gardens)
        if found & (found - 1):
            push(s, TIE, found)
        else:
            send_gardener(rival, lowest(found))
    else:
        return False
    return True


cdef inline void rival_acts(Castle* s, const Tables* t) noexcept nogil:
    cdef Player* rival = &s.players[1]
    cdef Op op = pop(s)
    cdef int size = 3 if s.order[0] == 1 else 5
    cdef int gardeners = popcount(rival.gardens & active_gardens(s))
    if op.kind == RIVAL_CASH:  # WC-51
        rival.points += (s.round + 1) * (rival.purse.coins // size + gardeners)
        rival.purse.coins %= size
    elif not perform(s, t, op):  # WC-50
        rival.points += s.round + 1
