# What the pending effects and the turns that are left are good for: `greedy`'s evaluation.
from ...bits cimport bit, lowest, u64
from ..core.rules cimport active_gardens
from ..core.holdings cimport Preview, clear_preview, gain_goods, pay_price, preview
from ..core.state cimport *
from ..core.movegen cimport action_options
from ..core.scoring cimport in_castle, score, warrior_value


cdef struct Pending:
    Preview seen  # the plain gains on the stack
    Op actions[6]  # the first of the other effects, from the top down
    int count  # how many of `actions` are in use
    Purse purse  # the mover's, with those gains


cdef inline void note(const Castle* s, const Tables* t, Op op, Pending* pending) noexcept nogil:
    preview(s, t, op, &pending.seen)
    if PAY <= pending.seen.tail.kind <= DAIMYO and pending.count < 6:
        pending.actions[pending.count] = pending.seen.tail
        pending.count += 1


cdef inline void survey(const Castle* s, const Tables* t, Pending* pending) noexcept nogil:
    cdef int i, garden
    cdef Op op
    clear_preview(&pending.seen)
    pending.count = 0
    for i in range(s.depth - 1, -1, -1):
        op = s.stack[i]
        if op.kind == BOTH:
            note(s, t, t.effects[op.arg], pending)
            note(s, t, t.effects[op.next], pending)
        elif op.kind == GARDENS:
            for garden in range(6):
                if op.arg >> garden & 1:
                    note(s, t, t.effects[t.gardens[s.gardens[garden]].effect], pending)
        elif op.kind <= DAIMYO:
            note(s, t, op, pending)
    pending.purse = s.players[s.mover].purse
    for i in range(3):
        gain_goods(&pending.purse, i, pending.seen.gains[i])
    pending.purse.coins += pending.seen.gains[COIN]
    pending.purse.seals = min(<int>MAX_SEALS, pending.purse.seals + pending.seen.gains[SEAL])


cdef inline int best_points(const Castle* s, const Tables* t, const Player* player, u64 found) noexcept nogil:
    """The most points that one of these options of a principal action scores by itself."""
    cdef int best = 0, entering = warrior_value(player)
    cdef u64 gardens = found >> TO_GARDEN & 63
    while gardens:
        best = max(best, <int>t.gardens[s.gardens[lowest(gardens)]].points)
        gardens &= gardens - 1
    if found >> TO_YARD & 7:
        best = max(best, in_castle(player) * (2 if found & bit(TO_YARD) else 1))
    best = max(best, <int>(found >> TO_GATE & 1), <int>(found >> CLIMB_TO & 1) * (2 + entering))
    best = max(best, <int>(found >> CLIMB_TO + 3 & 1) * 3, <int>(found >> CLIMB_TO + 5 & 1) * 4)
    return max(best, <int>(found >> LEAP_TO & 1) * (5 + entering), <int>(found >> LEAP_TO + 2 & 1) * 7)


cdef inline float static_eval(const Castle* s, const Tables* t, int seat) noexcept nogil:
    """The score so far, and a fair price for what the turns that are left can still turn into points."""
    cdef const Player* player = &s.players[seat]
    cdef Purse purse = player.purse, paid
    cdef Pending pending
    cdef int parts[7]
    cdef int i, turns = 9 - player.placed
    cdef float total = score(s, t, seat, parts), use = min(1.0, 0.3 * turns), later = turns / 9.0
    if s.depth and s.mover == seat:
        survey(s, t, &pending)
        purse = pending.purse
        total += pending.seen.gains[VP] + use * (pending.seen.gains[ANY] + 0.5 * pending.seen.gains[TIME])
        for i in range(pending.count):
            paid = purse
            if pay_price(&paid, pending.actions[i].price):
                total += 1.5 if pending.actions[i].kind != ACT else 0.5 * best_points(
                    s, t, player, action_options(s, t, player, &paid, pending.actions[i].arg))
    # A resource buys about two points, but it takes an action too, and a hoard waits long for one.
    cdef float stock = 0.35 * min(purse.coins, 8) + 0.1 * max(0, purse.coins - 8) + 0.8 * purse.seals
    for i in range(3):
        if player.home[(i + 1) % 3] or i == PEARL:
            stock += 0.9 * min(purse.goods[i], 5) + 0.4 * max(0, purse.goods[i] - 5)
    total += use * (stock - parts[1] - parts[2])
    # The lantern pays in about every second turn, and a figure that has left uncovers a reward.
    cdef float lantern = 0.35 * player.lantern[COIN] + player.lantern[VP] + 0.6 * player.lantern[TIME]
    lantern += 0.9 * (player.lantern[FOOD] + player.lantern[IRON] + player.lantern[PEARL])
    lantern += 0.8 * player.lantern[SEAL]
    total += 0.5 * turns * lantern + 1.2 * later * (15 - player.home[0] - player.home[1] - player.home[2])
    # Warriors and courtiers multiply with those that are still to come.
    total += later * (3 * warrior_value(player) + 3 * in_castle(player)) + 2 * use * player.courtiers[0]
    total += 0.4 * use * (player.space - (0 if player.space < 6 else 6 if player.space < 11 else 11))
    cdef int steps = 2 - s.round - (s.stage == GARDENING and s.round < 2)
    for i in range(6):
        if player.gardens >> i & 1 and steps:
            total += 1.2 * (steps - (s.stage == TURNS and not active_gardens(s) >> i & 1))
    return total
