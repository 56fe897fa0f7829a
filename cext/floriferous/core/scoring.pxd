# Matching symbols, bounties and the final score (FL-16 to FL-30).
from ...bits cimport lowest, popcount, u64
from .state cimport (BOUNTIES, PAWN, DESIRE, GARDEN, NONE, SEATS, SPLIT, SYMBOLS, Demand, Desire, Garden,
                     Levels, Setup)


cdef inline int cover_bound(const Demand* demand, u64 cards, int subset) noexcept nogil:
    return 3 - popcount(subset) + popcount(cards & demand.showing[subset])


cdef inline int match_size(const Demand* demand, u64 cards) noexcept nogil:
    # FL-17: each symbol gains a flower of its own. By Hall's theorem the tightest subset decides.
    cdef int subset, size = 3
    for subset in range(1, 8):
        size = min(size, cover_bound(demand, cards, subset))
    return size


cdef inline u64 improving_flowers(const Demand* demand, u64 cards, int size) noexcept nogil:
    """The flowers that would raise a match of this size: they must loosen every tightest subset."""
    cdef u64 flowers = -<u64>(size < 3)
    cdef int subset
    for subset in range(1, 8):
        flowers &= demand.showing[subset] | -<u64>(cover_bound(demand, cards, subset) > size)
    return flowers


cdef inline void claim_bounties(const Setup* setup, Garden* garden) noexcept nogil:
    # FL-19, FL-21: each player claims each bounty once, whatever the others do.
    cdef int seat, slot, claims
    cdef const Demand* bounty
    for slot in range(BOUNTIES):
        bounty = &setup.bounties[garden.bounties[slot]]
        for seat in range(setup.players):
            claims = (garden.claimed[seat][slot] == 0) & (match_size(bounty, garden.held[seat][GARDEN]) == 3)
            garden.claimed[seat][slot] += claims * (garden.day + 1)


cdef inline int bounty_score(const Setup* setup, const Garden* garden, int seat) noexcept nogil:
    cdef int slot, points = 0
    for slot in range(BOUNTIES):
        points += setup.bounty_points[garden.claimed[seat][slot]]  # FL-20
    return points


cdef inline int arrangement_score(const Setup* setup, u64 cards) noexcept nogil:
    cdef u64 left = cards & setup.arrangements
    cdef int points = 0
    while left:
        points += setup.arrangement_points[match_size(&setup.demands[lowest(left)], cards)]  # FL-23
        left &= left - 1
    return points


cdef inline void count_levels(const Setup* setup, u64 cards, Levels* levels) noexcept nogil:
    cdef int attribute, value, count, largest, distinct
    for attribute in range(3):
        largest = distinct = 0
        for value in range(5):
            count = levels.of[5 * attribute + value] = popcount(cards & setup.showing[5 * attribute + value])
            largest = max(largest, count)
            distinct += count > 0
        levels.of[SYMBOLS + attribute], levels.of[SYMBOLS + 3 + attribute] = min(largest, 5), distinct


cdef inline int desire_points(const Desire* desire, const Levels* levels) noexcept nogil:
    # FL-24 to FL-26
    cdef int level = levels.of[desire.counter]
    return level * desire.each + desire.points[min(level, 5)]


cdef inline int desire_score(const Setup* setup, const u64* held) noexcept nogil:
    cdef Levels levels
    cdef u64 left = held[DESIRE]
    cdef int points = 0
    count_levels(setup, held[GARDEN], &levels)
    while left:
        points += desire_points(&setup.desires[lowest(left)], &levels)
        left &= left - 1
    return points


cdef inline int tie_rank(const Garden* garden, int seat, int count, int ties) noexcept nogil:
    """Orders seats by a count and then, if that is the rule, by the higher pawn."""
    return 8 * count - (ties == PAWN) * garden.pawn[seat]


cdef inline int tea_score(const Setup* setup, const Garden* garden, int seat) noexcept nogil:
    if setup.solo:
        return garden.tea * setup.tea_points  # FL-38
    cdef int other, rank, ahead = 0, level = 0
    cdef int mine = tie_rank(garden, seat, garden.stones[seat], setup.tea_ties)
    for other in range(setup.players):
        rank = tie_rank(garden, other, garden.stones[other], setup.tea_ties)
        ahead += rank > mine
        level += rank == mine
    if setup.tea_ties == NONE:
        ahead += level - 1
    return setup.tea_points * ((ahead == 0) & (garden.stones[seat] > 0))  # FL-28


cdef inline int sculptures_of(const Setup* setup, const Garden* garden, int seat) noexcept nogil:
    return popcount(garden.held[seat][GARDEN] & setup.sculptures)


cdef inline int sculpture_score(const Setup* setup, const Garden* garden, int seat, int count) noexcept nogil:
    """FL-29, for a seat with `count` sculptures."""
    cdef int other, rank, place, ahead = 0, level = 1, points = 0
    cdef int mine = tie_rank(garden, seat, count, setup.sculpture_ties)
    for other in range(setup.players):
        rank = tie_rank(garden, other, sculptures_of(setup, garden, other), setup.sculpture_ties)
        ahead += (other != seat) & (rank > mine)
        level += (other != seat) & (rank == mine)
    if setup.sculpture_ties != SPLIT:
        return setup.sculpture_points[ahead] * (count > 0)
    for place in range(ahead, min(ahead + level, <int>SEATS)):
        points += setup.sculpture_points[place]
    return points // level * (count > 0)


cdef inline void score_parts(const Setup* setup, const Garden* garden, int seat, int* out) noexcept nogil:
    # FL-22
    out[0] = bounty_score(setup, garden, seat)
    out[1] = arrangement_score(setup, garden.held[seat][GARDEN])
    out[2] = desire_score(setup, garden.held[seat])
    out[3] = garden.stones[seat] // 2  # FL-27
    out[4] = tea_score(setup, garden, seat)
    out[5] = sculpture_score(setup, garden, seat, sculptures_of(setup, garden, seat))


cdef inline int score(const Setup* setup, const Garden* garden, int seat) noexcept nogil:
    cdef int parts[6]
    score_parts(setup, garden, seat, parts)
    return parts[0] + parts[1] + parts[2] + parts[3] + parts[4] + parts[5]
