# Gaining, paying and moving on the track.
from ...bits cimport u8
from .state cimport (ANY, COIN, LANTERN, MAX_GOODS, MAX_SEALS, ROW, SEAL, TIME, VP, WELL, Castle, Op, Player,
                     Purse, Tables, push)


cdef struct Preview:
    # What an effect would give.
    int gains[8]  # by kind of gain
    int lanterns  # how often the lantern is among the gains
    Op tail  # the action or price in which it ends; of kind 0 if there is none


cdef inline int spendable(const Purse* purse, int good) noexcept nogil:
    # WC-12.
    return purse.goods[good] + purse.seals // 2


cdef inline int funds(const Purse* purse) noexcept nogil:
    return purse.coins + purse.seals


cdef inline void pay_coins(Purse* purse, int amount) noexcept nogil:
    """Seals make up what is short (OP-4). A negative amount is a gain."""
    cdef int lacking = max(0, amount - <int>purse.coins)
    purse.seals -= lacking
    purse.coins += lacking - amount


cdef inline void pay_goods(Purse* purse, int good, int amount) noexcept nogil:
    cdef int lacking = max(0, amount - <int>purse.goods[good])
    purse.seals -= 2 * lacking
    purse.goods[good] += lacking - amount


cdef inline bint pay_price(Purse* purse, int price) noexcept nogil:
    """Pays, if the purse allows it."""
    if purse.seals < price >> 4 or funds(purse) < (price >> 4) + (price & 15):
        return False
    purse.seals -= price >> 4
    pay_coins(purse, price & 15)
    return True


cdef inline void gain_goods(Purse* purse, int good, int amount) noexcept nogil:
    # WC-11.
    purse.goods[good] = min(<int>MAX_GOODS, purse.goods[good] + amount)


cdef inline void grant(Castle* s, Player* player, const u8* gains) noexcept nogil:
    """Gives gains that may be taken in any order. Those that can need a decision go on the stack."""
    cdef int good
    for good in range(3):
        gain_goods(&player.purse, good, gains[good])
    player.purse.coins += gains[COIN]
    player.points += gains[VP]
    if gains[ANY]:
        push(s, ANY, gains[ANY])
    # Seals come before the steps, to pay a toll, unless a toll would make room for them.
    if player.purse.seals + gains[SEAL] <= MAX_SEALS:
        player.purse.seals += gains[SEAL]
    else:
        push(s, SEAL, gains[SEAL] - max(0, 3 - <int>player.purse.seals))
        player.purse.seals = max(3, player.purse.seals)
    if gains[TIME]:
        push(s, TIME, gains[TIME])


cdef inline void well_gains(const Castle* s, const Tables* t, u8* gains) noexcept nogil:
    # WC-23.
    cdef int kind
    for kind in range(8):
        gains[kind] = t.rewards[s.well[0]][kind] + t.rewards[s.well[1]][kind]
    gains[SEAL] += 1


cdef inline void row_gains(const Tables* t, const Player* player, int row, u8* gains) noexcept nogil:
    # WC-25.
    cdef int kind, gone = 5 - player.home[row]
    cdef bint lit = gone >= t.row_lantern[row]
    for kind in range(8):
        gains[kind] = t.row_gains[row][gone][kind] + lit * player.lantern[kind]


cdef inline void move_marker(Castle* s, int side, int space) noexcept nogil:
    # WC-38: a marker that moves goes on top, and one that does not keeps its place.
    cdef int rank = 0
    if space == s.players[side].space:
        return
    s.players[side].space = space
    while s.ranks[rank] != side:
        rank += 1
    while rank and s.players[s.ranks[rank - 1]].space <= space:
        s.ranks[rank] = s.ranks[rank - 1]
        rank -= 1
    s.ranks[rank] = side


cdef inline void clear_preview(Preview* seen) noexcept nogil:
    cdef int kind
    for kind in range(8):
        seen.gains[kind] = 0
    seen.lanterns = seen.tail.kind = 0


cdef inline void add_gains(Preview* seen, const u8* gains) noexcept nogil:
    cdef int kind
    for kind in range(8):
        seen.gains[kind] += gains[kind]


cdef inline void preview(const Castle* s, const Tables* t, Op op, Preview* seen) noexcept nogil:
    """Adds the mover's gains from an effect other than BOTH, and sets the tail."""
    cdef const Player* player = &s.players[s.mover]
    cdef u8 gains[8]
    seen.tail.kind = 0
    while True:
        if op.kind <= ANY:
            seen.gains[op.kind] += op.arg
        elif op.kind == LANTERN:
            add_gains(seen, player.lantern)
            seen.lanterns += 1
        elif op.kind == WELL:
            well_gains(s, t, gains)
            add_gains(seen, gains)
        elif op.kind == ROW:
            row_gains(t, player, op.arg, gains)
            add_gains(seen, gains)
            op.next = t.cards[player.card].rows[op.arg]
        else:
            seen.tail = op
            return
        if not op.next:
            return
        op = t.effects[op.next]


cdef inline Preview preview_of(const Castle* s, const Tables* t, int effect) noexcept nogil:
    cdef Preview seen
    clear_preview(&seen)
    preview(s, t, t.effects[effect], &seen)
    return seen
