# The final score (WC-42, WC-52).
from ...bits cimport lowest
from .holdings cimport funds
from .state cimport *


cdef inline int goods_points(int amount) noexcept nogil:
    return (amount >= 3) + (amount >= 7)


cdef inline int track_points(int space) noexcept nogil:
    # WC-36.
    return space - 5 if space >= 15 else 3 * (space >= 6) + 3 * (space >= 11)


cdef inline int warrior_value(const Player* player) noexcept nogil:
    return 2 * player.warriors[0] + player.warriors[1] + player.warriors[2]


cdef inline int in_castle(const Player* player) noexcept nogil:
    return player.courtiers[1] + player.courtiers[2] + player.courtiers[3]


cdef inline void purse_points(const Purse* purse, int* out) noexcept nogil:
    """Points for coins and for resources, after the best last exchange (OP-4)."""
    cdef int good, bought, coins, one_short = 0, two_short = 0, plain = 0
    for good in range(3):
        plain += goods_points(purse.goods[good])
        one_short += purse.goods[good] == 2 or purse.goods[good] == 6
        two_short += purse.goods[good] == 1 or purse.goods[good] == 5
    out[0], out[1] = funds(purse) // 5, plain
    for bought in range(1, purse.seals // 2 + 1):
        coins = (funds(purse) - 2 * bought) // 5
        good = plain + max(min(bought, one_short), <int>(bought == 2 and two_short > 0))
        if coins + good > out[0] + out[1]:
            out[0], out[1] = coins, good


cdef inline int score(const Castle* s, const Tables* t, int side, int* out) noexcept nogil:
    """Fills in the seven categories, and returns their sum."""
    cdef const Player* player = &s.players[side]
    cdef int gardens = player.gardens
    out[0], out[1], out[2], out[6] = player.points, 0, 0, 0
    if side < t.players:
        purse_points(&player.purse, out + 1)
    out[3] = track_points(player.space)
    out[4] = player.courtiers[0] + 3 * player.courtiers[1] + 6 * player.courtiers[2]
    out[4] += 10 * player.courtiers[3]
    out[5] = warrior_value(player) * in_castle(player)
    while gardens:
        out[6] += t.gardens[s.gardens[lowest(gardens)]].points
        gardens &= gardens - 1
    return out[0] + out[1] + out[2] + out[3] + out[4] + out[5] + out[6]
