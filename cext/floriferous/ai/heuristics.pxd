# Rough expectations: what a collection may come to, and what one more card would add to it.
# They are the evaluation of `greedy` and the raw material of the net's features. No rule depends on them.
from ...bits cimport lowest, popcount, u8, u64
from ..core.rules cimport crow_stones_left
from ..core.scoring cimport (bounty_score, count_levels, desire_points, improving_flowers, match_size,
                             sculpture_score, sculptures_of, tea_score)
from ..core.state cimport (BOUNTIES, DAYS, DESIRE, DIFFERENT, EMPTY, FACE_DOWN, FIRST_DESIRE, GARDEN,
                           HOARD_LIMIT, MAX_ARRANGEMENTS, MAX_COLUMNS, NO_BUG, OVER, PENALTY, EACH, SAME,
                           SET_UP, SYMBOLS, Demand, Desire, Garden, Levels, Setup, crow_stones_in, is_unknown)


cdef enum:
    MAX_PICKS = 21
    MAX_GOALS = BOUNTIES + MAX_ARRANGEMENTS

cdef enum:  # kinds of content
    NOTHING = 0
    UNKNOWN = 1
    CROW_STONES = 2
    ARRANGEMENT = 3
    SCULPTURE = 4
    PLAIN = 5  # a flower or a desire


cdef struct Estimates:
    u8 kinds[EMPTY + 3]  # of each content of a cell
    # Expected final points, by the picks still to come and the level reached.
    float desire[MAX_PICKS + 1][32][6]  # of a per-card desire, only those still to come
    float arrangement[MAX_PICKS + 1][4]  # by the match size
    float bounty[DAYS + 1][MAX_COLUMNS + 1][4]  # unclaimed; by day and by the picks left in it


cdef struct Goal:
    # An unclaimed bounty or an arrangement in the collection.
    const Demand* demand  # its symbols
    u64 flowers  # those that bring it a step nearer
    float gain  # what that step is worth
    int size  # the match size


cdef struct Gains:
    # Marginal gains: what one more card is worth to one seat, in points.
    u64 cards  # its garden cards
    Levels levels  # all that desires count in those cards
    int counters  # a bit for each of the levels that one of its desires scores
    int points  # its score if the game ended now
    float projected  # the points that its collection may come to
    int picks  # those that a card taken today has left to grow in
    int bounties  # how many of the goals, from the first, are bounties
    int goal_count  # how many of `goals` are in use
    Goal goals[MAX_GOALS]  # its open bounties, then its arrangements
    float symbol[SYMBOLS + 1]  # of one more flower with that symbol, through its desires
    float sculpture  # of one more sculpture
    float stone  # of one more stone
    float unseen[2]  # the mean over each pool
    float desire_surplus  # the mean, over the unseen desires, of what they are worth above a usual pick


cdef inline double advance_chance(const Desire* desire, int level) noexcept nogil:
    """How often a pick raises a desire's level, for a player who tries a little."""
    cdef double chance = 0.11 if desire.symbol >= 10 else 0.2  # half of the flowers have no bug
    if desire.kind == EACH:
        return chance
    if desire.kind == DIFFERENT:
        return 0.7 * chance * (5 - level)
    return chance * (3.5 if level == 0 else 1.7 if level == 1 else 1.2)


cdef inline void step_back(float* before, const float* after, int level, double chance) noexcept nogil:
    before[level] = after[level] + chance * (after[level + 1] - after[level])


cdef inline void step_match_back(float* before, const float* after) noexcept nogil:
    step_back(before, after, 0, 0.42)
    step_back(before, after, 1, 0.32)
    step_back(before, after, 2, 0.19)
    before[3] = after[3]


cdef inline void tabulate_desire(const Desire* desire, int index, Estimates* out) noexcept nogil:
    cdef int picks, level
    cdef float* before
    cdef float* after
    for level in range(6):
        out.desire[0][index][level] = desire.points[level]
    for picks in range(MAX_PICKS):
        before, after = out.desire[picks + 1][index], out.desire[picks][index]
        for level in range(6):
            before[level] = after[level] + advance_chance(desire, 0) * desire.each
            if desire.kind != EACH and level < 5:
                step_back(before, after, level, advance_chance(desire, level))


cdef inline int kind_of(const Setup* setup, int content) noexcept nogil:
    if content >= FACE_DOWN:
        return UNKNOWN if is_unknown(content) else NOTHING if content == EMPTY else CROW_STONES
    if content >= FIRST_DESIRE or setup.flowers >> content & 1:
        return PLAIN
    return SCULPTURE if setup.sculptures >> content & 1 else ARRANGEMENT


cdef inline void tabulate_estimates(const Setup* setup, Estimates* out) noexcept nogil:
    """Fills zeroed tables."""
    cdef int index, picks, size, day
    for index in range(EMPTY + 3):
        out.kinds[index] = kind_of(setup, index)
    for index in range(popcount(setup.decks[DESIRE])):
        tabulate_desire(&setup.desires[index], index, out)
    for size in range(4):
        out.arrangement[0][size] = setup.arrangement_points[size]
    for picks in range(MAX_PICKS):
        step_match_back(out.arrangement[picks + 1], out.arrangement[picks])
    for day in range(DAYS - 1, -1, -1):
        for size in range(3):
            out.bounty[day][0][size] = out.bounty[day + 1][setup.columns][size]
        out.bounty[day][0][3] = setup.bounty_points[day + 1]
        for picks in range(setup.columns):
            step_match_back(out.bounty[day][picks + 1], out.bounty[day][picks])


cdef inline int picks_today(const Setup* setup, const Garden* garden, int seat) noexcept nogil:
    return setup.columns - 1 - garden.step + (garden.waiting >> seat & 1)


cdef inline int picks_after_today(const Setup* setup, const Garden* garden) noexcept nogil:
    return (DAYS - 1 - garden.day) * setup.columns


cdef inline int halfway(int today) noexcept nogil:
    """The picks left today after a card ahead is taken, on average."""
    return max(0, today - 1) // 2


cdef inline float desire_estimate(
    const Setup* setup, const Estimates* estimates, int index, const Levels* levels, int picks
) noexcept nogil:
    cdef const Desire* desire = &setup.desires[index]
    cdef int level = levels.of[desire.counter]
    return level * desire.each + estimates.desire[picks][index][min(level, 5)]


cdef inline bint is_open(const Garden* garden, int seat, int slot) noexcept nogil:
    """Whether the bounty is on the table and the seat has yet to claim it."""
    return not garden.claimed[seat][slot] and (garden.phase != SET_UP or slot < garden.cursor)


cdef inline float crow_threat(const Setup* setup, const Garden* garden) noexcept nogil:
    cdef int hoard = garden.hoard + crow_stones_left(setup, garden)
    if garden.phase == OVER:
        return 0
    if hoard >= HOARD_LIMIT:
        return 1.5 + 0.5 * (garden.phase == PENALTY)
    return 0.3 * hoard


cdef inline int add_goal(Gains* gains, const Demand* demand, const float* by_size) noexcept nogil:
    cdef Goal* goal = &gains.goals[gains.goal_count]
    goal.demand, goal.size = demand, match_size(demand, gains.cards)
    goal.flowers = improving_flowers(demand, gains.cards, goal.size)
    goal.gain = by_size[min(3, goal.size + 1)] - by_size[goal.size]
    gains.goal_count += 1
    return goal.size


cdef inline void add_desire(
    const Setup* setup, const Estimates* estimates, Gains* gains, int index
) noexcept nogil:
    cdef const Desire* desire = &setup.desires[index]
    gains.counters |= 1 << desire.counter
    if desire.kind == EACH:
        gains.symbol[desire.symbol] += desire.each
        return
    cdef int symbol, level = gains.levels.of[desire.counter]
    cdef int needed = level if desire.kind == SAME else 0
    cdef const float* by_level = estimates.desire[gains.picks][index]
    cdef float gain = by_level[min(5, level + 1)] - by_level[level]
    for symbol in range(desire.symbol, desire.symbol + 5):
        gains.symbol[symbol] += gain * (gains.levels.of[symbol] == needed)


cdef inline float arrangement_worth(
    const Setup* setup, const Estimates* estimates, const Gains* gains, int card
) noexcept nogil:
    return estimates.arrangement[gains.picks][match_size(&setup.demands[card], gains.cards)]


cdef inline void weigh_unseen(
    const Setup* setup, const Estimates* estimates, const Garden* garden, Gains* gains
) noexcept nogil:
    cdef u64 pool = garden.pool[GARDEN], left = pool & setup.arrangements
    cdef float total = gains.sculpture * popcount(pool & setup.sculptures)
    cdef int i
    for i in range(SYMBOLS):
        total += gains.symbol[i] * popcount(pool & setup.showing[i])
    for i in range(gains.goal_count):
        total += gains.goals[i].gain * popcount(pool & gains.goals[i].flowers)
    while left:
        total += arrangement_worth(setup, estimates, gains, lowest(left))
        left &= left - 1
    gains.unseen[GARDEN] = total / max(1, popcount(pool))
    gains.unseen[DESIRE] = gains.desire_surplus = 0


cdef inline void weigh_unseen_desires(
    const Setup* setup, const Estimates* estimates, const Garden* garden, Gains* gains
) noexcept nogil:
    cdef u64 left = garden.pool[DESIRE]
    cdef float worth, share = 1 / <float>max(1, popcount(left))
    while left:
        worth = desire_estimate(setup, estimates, lowest(left), &gains.levels, gains.picks)
        gains.unseen[DESIRE] += share * worth
        gains.desire_surplus += share * max(<float>0, worth - <float>4.5)
        left &= left - 1


cdef inline int stone_lead(const Setup* setup, const Garden* garden, int seat) noexcept nogil:
    cdef int other, most = 0
    for other in range(setup.players):
        most = max(most, garden.stones[other] * (other != seat))
    return garden.stones[seat] - most


cdef inline void find_goals(
    const Setup* setup, const Estimates* estimates, const Garden* garden, int seat, int today, Gains* gains
) noexcept nogil:
    cdef int slot, size, picks = today + picks_after_today(setup, garden)
    cdef const float* by_size = estimates.bounty[garden.day][halfway(today)]
    cdef u64 left = gains.cards & setup.arrangements
    gains.goal_count = 0
    for slot in range(BOUNTIES):
        if is_open(garden, seat, slot):
            size = add_goal(gains, &setup.bounties[garden.bounties[slot]], by_size)
            gains.projected += estimates.bounty[garden.day][today][size]
    gains.bounties = gains.goal_count
    while left:
        size = add_goal(gains, &setup.demands[lowest(left)], estimates.arrangement[gains.picks])
        gains.points += setup.arrangement_points[size]
        gains.projected += estimates.arrangement[picks][size]
        left &= left - 1


cdef inline void find_gains(
    const Setup* setup, const Estimates* estimates, const Garden* garden, int seat, Gains* gains
) noexcept nogil:
    """The score and the projected score come out of the same counts, which saves making them three times."""
    cdef int i, today = picks_today(setup, garden, seat), later = picks_after_today(setup, garden)
    cdef int count = sculptures_of(setup, garden, seat), lead = stone_lead(setup, garden, seat)
    cdef int sculptures = sculpture_score(setup, garden, seat, count), stones = garden.stones[seat]
    cdef u64 left = garden.held[seat][DESIRE]
    gains.cards, gains.picks = garden.held[seat][GARDEN], halfway(today) + later
    gains.points = bounty_score(setup, garden, seat) + tea_score(setup, garden, seat)
    gains.points += sculptures + stones // 2
    gains.projected = gains.points + <float>0.5 * (stones & (today + later > 0))
    if setup.solo:
        gains.projected -= crow_threat(setup, garden)
    count_levels(setup, gains.cards, &gains.levels)
    find_goals(setup, estimates, garden, seat, today, gains)
    gains.counters = 0
    for i in range(NO_BUG + 1):
        gains.symbol[i] = 0
    while left:
        add_desire(setup, estimates, gains, lowest(left))
        gains.points += desire_points(&setup.desires[lowest(left)], &gains.levels)
        gains.projected += desire_estimate(setup, estimates, lowest(left), &gains.levels, today + later)
        left &= left - 1
    # Passing a rival also costs the rival points, and an early lead may not last.
    i = sculpture_score(setup, garden, seat, count + 1) - sculptures
    gains.sculpture = <float>0.7 * i + <float>1.2 if gains.picks else i
    gains.stone = 0.5 if setup.solo else <float>0.6 + <float>0.5 * (<unsigned>(lead + 2) <= 3)
    weigh_unseen(setup, estimates, garden, gains)
    if setup.solo:  # only the crow deals a desire face down
        weigh_unseen_desires(setup, estimates, garden, gains)


cdef inline float worth_of(
    const Setup* setup, const Estimates* estimates, const Gains* gains, int content, int deck
) noexcept nogil:
    """What a cell's content adds to the seat's projected score."""
    if content >= FACE_DOWN:
        return gains.unseen[deck] if is_unknown(content) else gains.stone * crow_stones_in(content)
    if deck == DESIRE:
        return desire_estimate(setup, estimates, content - FIRST_DESIRE, &gains.levels, gains.picks)
    if not setup.flowers >> content & 1:
        if setup.sculptures >> content & 1:
            return gains.sculpture
        return arrangement_worth(setup, estimates, gains, content)
    cdef float worth = 0
    cdef int i
    for i in range(3):
        worth += gains.symbol[setup.symbols[content][i]]
    for i in range(gains.goal_count):
        worth += gains.goals[i].gain * <int>(gains.goals[i].flowers >> content & 1)
    return worth
