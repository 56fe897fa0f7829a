# The rollout policy for two to four seats: a card's score is a weighted sum.
# The weights are in weights.toml. Here they become tables of whole numbers, one for each column.
from ....bits cimport bit, i16, popcount, u8, u16, u64
from ..heuristics cimport Estimates
from ...core.state cimport (DAYS, DESIRE, GARDEN, MAX_COLUMNS, NO_BUG, EACH, SAME, SYMBOLS, Demand, Desire,
                            Setup)


cdef enum:
    POINT = 32  # in the tables
    NO_SYMBOL = SYMBOLS + 6  # an index beyond Levels.of, for what a card does not show
    SPARE_SYMBOL = NO_SYMBOL + 1  # an index that is written and never read


cdef struct Weights:
    # For one day, in points. A pair is for its last column and then for its first.
    float flower[2]  # for any flower
    float bug[2]  # on top of `flower`
    float repeat  # for each held flower that shares a symbol with this one
    float desire_ahead  # for each point that a face-up desire in a later column pays for the flower
    float desire_unseen  # the same for an unseen desire
    float set_step[2]  # scales a step towards a held desire for the same symbol, and for different ones
    float bounty_step[3][2]  # scales a step towards a bounty, by the match size
    float arrangement_step[3]  # scales a step towards a held arrangement, by the match size
    float desire[2]  # for any desire
    float desire_growth[3]  # scales what a desire may still gain, by its kind
    float flower_ahead  # for each point that the desire pays for face-up flowers in later columns
    float arrangement[2]  # for any arrangement
    float arrangement_scale  # scales what the arrangement may come to
    float sculpture[7]  # by the standing in sculptures, when the first place pays 5
    float unknown[2]  # for a face-down card
    float unknown_scale  # of what the held desires pay for an average flower
    float stone[6]  # by the lead in stones, from -3 to 2
    float per_row  # a lower row picks later in the next column
    float overtake  # for each pawn in this column that the move gets above
    float denial  # scales what the next seat loses if its best card is taken


cdef struct Stage:
    # The weights in one column, in units of 1 / POINT.
    i16 card[64]  # what a garden card scores, whatever the seat holds
    i16 desire[32][6]  # by level; without what a per-card desire pays for the flowers held
    i16 set_step[32][6]  # a step towards a held set desire, by level
    int steps[2][3]  # towards a bounty and an arrangement, by the match size
    int arrangement[4]  # by the match size
    int sculpture[7]  # by the standing in sculptures
    int stone[6]  # by the lead in stones
    int repeat, desire_ahead, desire_unseen, flower_ahead  # as in Weights
    int unknown, unknown_scale, per_row, overtake, denial  # as in Weights


cdef struct Stages:
    Stage at[DAYS][MAX_COLUMNS]  # by Garden.day and Garden.step


cdef struct Pattern:
    # The symbols of a bounty or an arrangement.
    u8 symbols[3]  # in printed order
    u8 once[3]  # the same, with SPARE_SYMBOL for one that is repeated


cdef struct Faces:
    # The cards in play, in the form that the rollout policy reads.
    u8 symbols[64][3]  # by garden card: its type, colour and bug, or NO_SYMBOL
    u16 shows[64]  # a bit for each symbol
    u8 pays[64]  # what the per-card desires that suit a flower pay for it, on average
    u8 frequency[SYMBOLS]  # of a symbol among 64 garden cards
    u64 paying[64]  # those desires
    Pattern arrangements[64]  # by garden card
    Pattern bounties[16]  # by bounty card


cdef inline Pattern pattern_of(const Setup* setup, const Demand* demand) noexcept nogil:
    cdef Pattern pattern
    cdef int i, symbol, seen = 0
    for i in range(3):
        symbol = 0
        while symbol < SYMBOLS - 1 and setup.showing[symbol] != demand.showing[1 << i]:
            symbol += 1
        pattern.symbols[i], pattern.once[i] = symbol, <int>SPARE_SYMBOL if seen >> symbol & 1 else symbol
        seen |= 1 << symbol
    return pattern


cdef inline void tabulate_faces(const Setup* setup, Faces* out) noexcept nogil:
    """Fills zeroed tables."""
    cdef int card, i, symbol, total
    for symbol in range(SYMBOLS):
        out.frequency[symbol] = 64 * popcount(setup.showing[symbol]) // popcount(setup.decks[GARDEN])
    for i in range(16):
        out.bounties[i] = pattern_of(setup, &setup.bounties[i])
    for card in range(64):
        out.arrangements[card], total = pattern_of(setup, &setup.demands[card]), 0
        for i in range(3):
            symbol = setup.symbols[card][i] if setup.flowers >> card & 1 else <int>NO_BUG
            out.symbols[card][i] = <int>NO_SYMBOL if symbol == NO_BUG else symbol
            out.shows[card] |= (symbol != NO_BUG) << symbol
        for i in range(popcount(setup.decks[DESIRE])):
            if setup.desires[i].kind == EACH and out.shows[card] >> setup.desires[i].symbol & 1:
                out.paying[card] |= bit(i)
                total += setup.desires[i].each
        out.pays[card] = total // max(1, popcount(out.paying[card]))


cdef inline int whole(float points) noexcept nogil:
    return <int>max(<float>-20000, min(POINT * points, <float>20000))


cdef inline float between(const float* pair, float early) noexcept nogil:
    return pair[0] + early * (pair[1] - pair[0])


cdef inline void tabulate_desires(
    const Setup* setup, const Estimates* estimates, const Weights* weights, int picks, float early, Stage* out
) noexcept nogil:
    cdef const Desire* desire
    cdef const float* by_level
    cdef int index, level
    cdef float growth, step
    for index in range(popcount(setup.decks[DESIRE])):
        desire, by_level = &setup.desires[index], estimates.desire[picks][index]
        for level in range(6):
            growth = weights.desire_growth[desire.kind] * (by_level[level] - desire.points[level])
            out.desire[index][level] = whole(between(weights.desire, early) + desire.points[level] + growth)
            step = by_level[min(5, level + 1)] - by_level[level]
            out.set_step[index][level] = whole(weights.set_step[desire.kind != SAME] * step)


cdef inline void tabulate_stage(
    const Setup* setup, const Estimates* estimates, const Weights* weights, int day, int step, Stage* out
) noexcept nogil:
    cdef int i, today = setup.columns - 1 - step, picks = today + (DAYS - 1 - day) * setup.columns
    cdef float points, early = today / <float>(setup.columns - 1)
    cdef const float* bounty = estimates.bounty[day][today]
    cdef const float* arrangement = estimates.arrangement[picks]
    for i in range(64):
        points = between(weights.flower, early)
        points += between(weights.bug, early) * (setup.symbols[i][2] != NO_BUG)
        out.card[i] = whole(points) * (setup.flowers >> i & 1)
    tabulate_desires(setup, estimates, weights, picks, early, out)
    for i in range(3):
        out.steps[0][i] = whole(between(weights.bounty_step[i], early) * (bounty[i + 1] - bounty[i]))
        out.steps[1][i] = whole(weights.arrangement_step[i] * (arrangement[i + 1] - arrangement[i]))
    for i in range(4):
        points = weights.arrangement_scale * arrangement[i]
        out.arrangement[i] = whole(between(weights.arrangement, early) + points)
    for i in range(7):
        out.sculpture[i] = whole(weights.sculpture[i] * setup.sculpture_points[0] / 5)
    for i in range(6):
        out.stone[i] = whole(weights.stone[i])
    out.repeat, out.flower_ahead = whole(weights.repeat), whole(weights.flower_ahead)
    out.desire_ahead, out.desire_unseen = whole(weights.desire_ahead), whole(weights.desire_unseen)
    out.unknown, out.unknown_scale = whole(between(weights.unknown, early)), whole(weights.unknown_scale)
    out.per_row, out.overtake = whole(weights.per_row) * (picks > 0), whole(weights.overtake) * (picks > 0)
    out.denial = whole(weights.denial)


cdef inline void tabulate_stages(
    const Setup* setup, const Estimates* estimates, const Weights* by_day, Stages* out
) noexcept nogil:
    cdef int day, step
    for day in range(DAYS):
        for step in range(setup.columns):
            tabulate_stage(setup, estimates, by_day + day, day, step, &out.at[day][step])
