# The effect interpreter, and the order of turns and rounds.
from libc.string cimport memcpy, memset

from ...bits cimport lowest, u8, u64
from ...core cimport CHANCE, NOBODY
from .actions cimport choose
from .holdings cimport gain_goods, grant, move_marker, row_gains, well_gains
from .state cimport *
from .movegen cimport bank_of, lapses, options


cdef inline int active_gardens(const Castle* s) noexcept nogil:
    # WC-40.
    cdef int colour, active = 0
    if s.round < 2:
        for colour in range(3):
            active |= 3 * (dice_on(&s.bridges[colour]) > 0) << 2 * colour
    return active


cdef inline void begin_turn(Castle* s, const Tables* t) noexcept nogil:
    """Puts the turn that `stage` and `step` name on the empty stack."""
    if s.stage == DRAFTING:  # WC-10
        s.mover = t.players - 1 - s.step
        push(s, DRAFT, 0)
        return
    s.mover = s.order[s.step % t.sides]
    if s.stage == TURNS:  # WC-15
        push(s, DIE if s.mover < t.players else SEARCH, 0)
        if t.players == 1 and not s.solo[0]:
            push(s, SHUFFLE, 0)
    elif s.mover < t.players:  # OP-9
        push(s, GARDENS, s.players[s.mover].gardens & active_gardens(s))
    else:
        push(s, RIVAL_CASH, 0)


cdef inline void collect_dice(Castle* s) noexcept nogil:
    # WC-41, WC-51.
    cdef int side
    memset(s.bridges, 0, sizeof(s.bridges))
    memset(s.dice, 0, sizeof(s.dice))
    memset(s.solo, 0, sizeof(s.solo))
    for side in range(4):
        s.players[side].rows = 0


cdef inline void end_turn(Castle* s, const Tables* t) noexcept nogil:
    s.head.turn += 1
    s.step += 1
    s.rows_used = 0
    if s.stage == DRAFTING and s.step == t.players:
        memset(s.offers, 0, sizeof(s.offers))
        s.stage, s.step = TURNS, 0
    elif s.stage == TURNS and s.step == 3 * t.sides:  # WC-39
        memcpy(s.order, s.ranks, 4)
        s.stage, s.step = GARDENING, 0
    elif s.stage == GARDENING and s.step == t.sides:
        s.step = s.mover = 0
        if s.round == 2:
            s.stage = OVER
        else:
            collect_dice(s)
            s.stage = ROLLING
            s.round += 1
        return
    begin_turn(s, t)


cdef inline bint resolve_gain(Castle* s, const Tables* t) noexcept nogil:
    """Takes the gain on top of the stack as far as it needs no decision, and tells if that is all of it."""
    cdef Player* player = &s.players[s.mover]
    cdef Op op = pop(s)
    cdef u8 gains[8]
    cdef int taken = op.arg
    if op.next:
        push_op(s, t.effects[op.next])
    if op.kind <= PEARL:
        gain_goods(&player.purse, op.kind, op.arg)
    elif op.kind == COIN:
        player.purse.coins += op.arg
    elif op.kind == VP:
        player.points += op.arg
    elif op.kind == SEAL:
        taken = min(taken, MAX_SEALS - player.purse.seals)
        player.purse.seals += taken
    elif op.kind == TIME:  # WC-36
        taken = min(taken, next_stop(player.space) - player.space)
        move_marker(s, s.mover, player.space + taken)
    elif op.kind == ANY:
        taken = 0
    elif op.kind == LANTERN:  # WC-35
        grant(s, player, player.lantern)
    elif op.kind == WELL:
        well_gains(s, t, gains)
        grant(s, player, gains)
    else:  # WC-24
        push_op(s, t.effects[t.cards[player.card].rows[op.arg]])
        row_gains(t, player, op.arg, gains)
        grant(s, player, gains)
    if taken < op.arg:
        push(s, op.kind, op.arg - taken)
    return taken == op.arg


cdef inline void await_refill(Castle* s, const Tables* t) noexcept nogil:
    """The turn counts as ended if nothing follows the refill; no new card can pay for an audience."""
    cdef Op refill = pop(s)
    while s.depth and top(s).kind == ACT and top(s).arg == AUDIENCE:
        if not lapses(s, t, s.players[s.mover].purse, top(s)[0]):
            break
        pop(s)
    push_op(s, refill)
    s.head.turn += s.depth == 1


cdef inline u64 settle(Castle* s, const Tables* t) noexcept nogil:
    """Runs on to the next chance event, the end, or a decision with several options, which it returns."""
    cdef u64 found
    cdef int kind
    while True:
        if not s.depth:
            if s.stage == OVER or s.stage == SETUP or s.stage == ROLLING:
                s.head.actor = NOBODY if s.stage == OVER else CHANCE
                return 0
            end_turn(s, t)
            continue
        kind = top(s).kind
        if kind <= WELL or kind == ROW:
            if resolve_gain(s, t):
                continue
        elif kind == REFILL or SHUFFLE <= kind <= RIVAL_CASH:
            if kind == REFILL:
                await_refill(s, t)
            s.head.actor = CHANCE
            return 0
        found = options(s, t)
        if found & (found - 1):
            s.head.actor = s.mover if t.players > 1 else 0
            return found
        if found:
            choose(s, t, bank_of(kind) + lowest(found))
        else:
            pop(s)
