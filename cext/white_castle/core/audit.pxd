# The invariants.
from ...bits cimport bit, popcount, u64
from .state cimport *
from .scoring cimport in_castle


cdef inline int audit_player(const Castle* s, const Player* player) noexcept nogil:
    cdef const Purse* purse = &player.purse
    if max(purse.goods[0], purse.goods[1], purse.goods[2]) > MAX_GOODS or purse.seals > MAX_SEALS:
        return 1
    if purse.coins > 60000 or player.space > LAST_SPACE:  # a debt would wrap round
        return 2
    if (player.home[0] + player.courtiers[0] + in_castle(player) != 5
            or player.home[1] + popcount(player.gardens) != 5
            or player.home[2] + player.warriors[0] + player.warriors[1] + player.warriors[2] != 5):
        return 3
    if not 3 * s.round <= player.placed <= 3 * s.round + 3 or s.stage == OVER and player.placed != 9:
        return 4
    return 0


cdef inline int audit_cards(const Castle* s, const Tables* t) noexcept nogil:
    cdef u64 found = s.unseen
    cdef int i, card
    for i in range(5 + t.players):
        card = s.rooms[i] if i < 5 else s.players[i - 5].card
        if found & bit(card):
            return 5
        found |= bit(card) & (t.floors[0] | t.floors[1])
    for i in range(2):
        if s.decks[i] > popcount(s.unseen & t.floors[i]):
            return 6
    return 0


cdef inline int audit_castle(const Castle* s, const Tables* t) noexcept nogil:
    cdef int i, broken, dice = 0, ranked = 0
    for i in range(t.sides):
        broken = audit_player(s, &s.players[i])
        if broken:
            return broken
        dice += s.players[i].placed - 3 * s.round
        ranked |= 1 << s.ranks[i]
        if i and s.players[s.ranks[i]].space > s.players[s.ranks[i - 1]].space:
            return 7
    if ranked != (1 << t.sides) - 1:
        return 7
    for i in range(3):
        dice += dice_on(&s.bridges[i])
    if s.stage != SETUP and s.stage != ROLLING and dice != 3 * t.sides + 3:
        return 8
    return 9 if s.depth > STACK else audit_cards(s, t)
