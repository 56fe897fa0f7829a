# What each seat's collection makes it look for, and so how it scores the cards of a column.
#
# All seats are weighed at once: a `Lanes` holds a number for each, 16 bits apart. Sums and multiples work
# lane by lane, also with negative terms, as long as every lane of the result is from 0 to 65535.
from ....bits cimport lowest, popcount, u8, u64
from .tables cimport NO_SYMBOL, POINT, SPARE_SYMBOL, Faces, Stage, Pattern
from ..heuristics cimport MAX_GOALS
from ...core.scoring cimport match_size, sculptures_of
from ...core.state cimport (BOUNTIES, DESIRE, FACE_DOWN, FIRST_DESIRE, GARDEN, EACH, SAME, SEATS, SYMBOLS,
                            Desire, Garden, Setup, top_cell)

ctypedef u64 Lanes


cdef extern from *:
    const Lanes ONES "0x0001000100010001ULL"


cdef enum:
    NEUTRAL = 16384  # the lane of a card that scores 0 points


cdef struct Goal:
    # A bounty, or an arrangement that someone holds.
    Lanes owners  # 1 for each seat that it scores for
    Lanes covered  # a bit for each subset of its symbols that the seat's flowers can cover together (FL-17)
    Pattern pattern  # its symbols


cdef struct Accumulator:
    Lanes levels[NO_SYMBOL + 1]  # like Levels.of, but without a cap
    Lanes each[SYMBOLS]  # what the per-card desires pay for a symbol, in points
    Lanes per_unseen  # the same for 64 unseen cards
    u64 sets  # the set desires that are held
    u8 holder[32]  # of each of those
    int goal_count  # how many of `goals` are in use
    Goal goals[MAX_GOALS]  # the bounties come first


cdef inline Lanes in_lane(long long value, int seat) noexcept nogil:
    return <Lanes>value << 16 * seat


cdef inline int lane(Lanes lanes, int seat) noexcept nogil:
    return lanes >> 16 * seat & 0xFFFF


cdef inline Lanes is_zero(Lanes lanes) noexcept nogil:
    """For lanes below 32768."""
    return ~(lanes + 0x7FFF * ONES) >> 15 & ONES


cdef inline Lanes cover(Lanes covered, const Pattern* pattern, Lanes shown) noexcept nogil:
    """After one more card for each seat, with these bits of symbols."""
    return (
        covered
        | (covered & (shown >> pattern.symbols[0] & ONES) * 0x55) << 1
        | (covered & (shown >> pattern.symbols[1] & ONES) * 0x33) << 2
        | (covered & (shown >> pattern.symbols[2] & ONES) * 0x0F) << 4
    )


cdef inline void track_goal(Accumulator* sums, Pattern pattern, Lanes owners) noexcept nogil:
    cdef Goal* goal = &sums.goals[sums.goal_count]
    goal.pattern, goal.owners, goal.covered = pattern, owners, ONES
    sums.goal_count += 1


cdef inline void note_arrangement(
    const Faces* faces, Accumulator* sums, int seat, int card, u64 held
) noexcept nogil:
    cdef Goal* goal = &sums.goals[sums.goal_count]
    track_goal(sums, faces.arrangements[card], in_lane(1, seat))
    while held:
        goal.covered = cover(goal.covered, &goal.pattern, in_lane(faces.shows[lowest(held)], seat))
        held &= held - 1


cdef inline void note_desire(
    const Setup* setup, const Faces* faces, Accumulator* sums, int seat, int index
) noexcept nogil:
    cdef const Desire* desire = &setup.desires[index]
    sums.sets |= <u64>(desire.kind != EACH) << index
    sums.holder[index] = seat
    sums.each[desire.symbol] += in_lane(desire.each, seat)
    sums.per_unseen += in_lane(desire.each * faces.frequency[desire.symbol], seat)


cdef inline void count_symbols(const Faces* faces, Accumulator* sums, int seat, int card) noexcept nogil:
    cdef int i, symbol
    cdef Lanes count, one
    for i in range(3):
        symbol = faces.symbols[card][i]
        count, one = sums.levels[symbol], in_lane(symbol != NO_SYMBOL, seat)
        sums.levels[symbol] = count + one
        sums.levels[SYMBOLS + i] += one & is_zero(count ^ sums.levels[SYMBOLS + i])
        sums.levels[SYMBOLS + 3 + i] += one & is_zero(count)


cdef inline void cover_goals(Accumulator* sums, Lanes shown) noexcept nogil:
    cdef int i
    for i in range(sums.goal_count):
        sums.goals[i].covered = cover(sums.goals[i].covered, &sums.goals[i].pattern, shown)


cdef inline void refresh(
    const Setup* setup, const Faces* faces, const Garden* garden, Accumulator* sums
) noexcept nogil:
    """Fills a zeroed struct."""
    cdef int i, seat
    cdef u64 left
    for i in range(BOUNTIES):
        track_goal(sums, faces.bounties[garden.bounties[i]], ONES)
    for seat in range(setup.players):
        left = garden.held[seat][GARDEN] & setup.arrangements
        while left:
            track_goal(sums, faces.arrangements[lowest(left)], in_lane(1, seat))
            left &= left - 1
        left = garden.held[seat][GARDEN] & setup.flowers
        while left:
            count_symbols(faces, sums, seat, lowest(left))
            cover_goals(sums, in_lane(faces.shows[lowest(left)], seat))
            left &= left - 1
        left = garden.held[seat][DESIRE]
        while left:
            note_desire(setup, faces, sums, seat, lowest(left))
            left &= left - 1


cdef inline void weigh_goal(const Goal* goal, const int* steps, Lanes* symbols) noexcept nogil:
    """A symbol brings a goal nearer if one of the largest subsets that can be covered lacks it."""
    cdef const u8* at = goal.pattern.once
    cdef Lanes bits = goal.covered
    cdef Lanes one = bits >> 1 | bits >> 2 | bits >> 4, two = bits >> 3 | bits >> 5 | bits >> 6
    cdef Lanes first = (goal.owners & ~one) * steps[0]
    one, two = goal.owners & ~two, goal.owners & ~(bits >> 7)
    symbols[at[0]] += first + (one & (bits >> 2 | bits >> 4)) * steps[1] + (two & bits >> 6) * steps[2]
    symbols[at[1]] += first + (one & (bits >> 1 | bits >> 4)) * steps[1] + (two & bits >> 5) * steps[2]
    symbols[at[2]] += first + (one & (bits >> 1 | bits >> 2)) * steps[1] + (two & bits >> 3) * steps[2]


cdef inline void weigh_symbols(
    const Setup* setup, const Stage* stage, const Accumulator* sums, Lanes* symbols
) noexcept nogil:
    cdef const Desire* desire
    cdef int i, seat, step
    cdef u64 left = sums.sets
    cdef Lanes needed
    for i in range(SYMBOLS):
        symbols[i] = POINT * sums.each[i] + sums.levels[i] * stage.repeat
    symbols[NO_SYMBOL] = symbols[SPARE_SYMBOL] = 0
    for i in range(sums.goal_count):
        weigh_goal(&sums.goals[i], stage.steps[i >= BOUNTIES], symbols)
    while left:
        desire, seat = &setup.desires[lowest(left)], sums.holder[lowest(left)]
        step = stage.set_step[lowest(left)][min(5, lane(sums.levels[desire.counter], seat))]
        needed = sums.levels[desire.counter] * (desire.kind == SAME)
        for i in range(desire.symbol, desire.symbol + 5):
            symbols[i] += (is_zero(sums.levels[i] ^ needed) & in_lane(1, seat)) * step
        left &= left - 1


cdef inline Lanes score_desire(
    const Setup* setup, const Stage* stage, const Accumulator* sums, u64 ahead, int index, int players
) noexcept nogil:
    cdef const Desire* desire = &setup.desires[index]
    cdef Lanes levels = sums.levels[desire.counter]
    cdef int seat, flowers = popcount(ahead & setup.showing[desire.symbol])
    cdef Lanes score = (POINT * levels + ONES * stage.flower_ahead * flowers) * desire.each
    for seat in range(players):
        score += in_lane(stage.desire[index][min(5, lane(levels, seat))], seat)
    return score


cdef inline int most_of_others(const int* counts, int seat, int players) noexcept nogil:
    cdef int other, most = 0
    for other in range(players):
        most = max(most, counts[other] * (other != seat))
    return most


cdef inline Lanes score_stone(const Stage* stage, const Garden* garden, int players) noexcept nogil:
    cdef int stones[SEATS]
    cdef int seat, lead
    cdef Lanes score = 0
    for seat in range(players):
        stones[seat] = garden.stones[seat]
    for seat in range(players):
        lead = stones[seat] - most_of_others(stones, seat, players)
        score += in_lane(stage.stone[max(0, min(lead + 3, 5))], seat)
    return score


cdef inline Lanes score_other(
    const Setup* setup, const Stage* stage, const Accumulator* sums, const Garden* garden, int content,
    int players
) noexcept nogil:
    """For a face-down card, an arrangement or a sculpture."""
    cdef int counts[SEATS]
    cdef int seat, most, size
    cdef Lanes score = 0
    if content >= FACE_DOWN:
        return ONES * stage.unknown + (sums.per_unseen >> 3 & 0x1FFF * ONES) * (stage.unknown_scale // 8)
    if setup.arrangements >> content & 1:
        for seat in range(players):
            size = match_size(&setup.demands[content], garden.held[seat][GARDEN])
            score += in_lane(stage.arrangement[size], seat)
        return score
    for seat in range(players):
        counts[seat] = sculptures_of(setup, garden, seat)
    for seat in range(players):
        most = most_of_others(counts, seat, players)
        size = min(most, 2) if counts[seat] == 0 else 3 + max(0, min(counts[seat] - most + 1, 3))
        score += in_lane(stage.sculpture[size], seat)
    return score


cdef inline void score_column(
    const Setup* setup, const Faces* faces, const Stage* stage, const Accumulator* sums, const Garden* garden,
    const u64* ahead, int players, Lanes* out
) noexcept nogil:
    """By row. `ahead` has, by deck, the face-up cards in today's later columns."""
    cdef Lanes symbols[SPARE_SYMBOL + 1]
    cdef Lanes score, stone = score_stone(stage, garden, players)
    cdef const u8* shown
    cdef int row, content, potential, top = top_cell(setup, garden, garden.step)
    weigh_symbols(setup, stage, sums, symbols)
    for row in range(players + 1):
        content = garden.cells[top + row]
        if content < FIRST_DESIRE and setup.flowers >> content & 1:
            shown = faces.symbols[content]
            potential = stage.desire_ahead * popcount(faces.paying[content] & ahead[DESIRE])
            potential += stage.desire_unseen * popcount(faces.paying[content] & garden.pool[DESIRE])
            score = ONES * (stage.card[content] + potential * faces.pays[content])
            score += symbols[shown[0]] + symbols[shown[1]] + symbols[shown[2]]
        elif FIRST_DESIRE <= content < FACE_DOWN:
            score = score_desire(setup, stage, sums, ahead[GARDEN], content - FIRST_DESIRE, players)
        else:
            score = score_other(setup, stage, sums, garden, content, players)
        score += stone * (garden.stone_cells >> top + row & 1)
        out[row] = score + ONES * (NEUTRAL - row * stage.per_row)
