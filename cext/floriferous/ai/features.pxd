# The value net's inputs: the stage, the leads and the lie of the garden, then a block for each seat,
# starting with the one whose view it is. Cards appear as what they are worth, never by id.
from ...bits cimport bit, lowest, popcount, u64
from ...inputs cimport set_group, set_level, set_one
from .eval cimport Forecast, make_forecast
from .heuristics cimport PLAIN, Goal, Estimates, Gains, picks_today, stone_lead
from ..core.rules cimport crow_stones_left
from ..core.scoring cimport match_size
from ..core.state cimport DESIRE, GARDEN, MAX_ROWS, SEATS, SYMBOLS, Garden, Setup, pawns_above, top_cell


cdef enum:
    GRADES = 9  # of a card's worth
    DIGITS = 16  # see `two_digits`
    NEAR = 2  # columns that are given cell by cell

cdef enum:  # where each shared group starts
    F_PLAYERS = 0
    F_PHASE = F_PLAYERS + 8
    F_STAGE = F_PHASE + 8
    F_SCULPTURES_UNSEEN = F_STAGE + 3 * 8
    F_SCORE_LEAD = F_SCULPTURES_UNSEEN + 3 * 4
    F_PROJECTED_LEAD = F_SCORE_LEAD + 2 * 8
    F_TONIGHT_LEAD = F_PROJECTED_LEAD + 2 * 8
    F_FINAL_LEAD = F_TONIGHT_LEAD + 2 * 14
    F_MINIMAX_LEAD = F_FINAL_LEAD + 2 * 21
    F_INITIATIVE = F_MINIMAX_LEAD + 2 * 14
    F_KIND = F_INITIATIVE + 6
    F_HOARD = F_KIND + NEAR * MAX_ROWS * 6
    F_TEA = F_HOARD + 3 * 9
    F_CAN_PAY = F_TEA + 3
    F_CROW_DECK = F_CAN_PAY + 8
    F_SEATS = F_CROW_DECK + 3 * 8

cdef enum:  # where each group starts in a seat's block
    S_PLACE = 0
    S_PENDING = S_PLACE + 2 * SEATS
    S_GROWTH = S_PENDING + 6
    S_TODAY = S_GROWTH + 12
    S_FINE = S_TODAY + 12
    S_BEHIND = S_FINE + 6
    S_STONES = S_BEHIND + 15
    S_SCULPTURES = S_STONES + 3 * 7 + 1
    S_FLOWERS = S_SCULPTURES + 3 * 9
    S_BLIND = S_FLOWERS + 2 * 12
    S_UNSEEN_CARD = S_BLIND + 3 * 4
    S_UNSEEN_DESIRE = S_UNSEEN_CARD + 2 * DIGITS
    S_SURPLUS = S_UNSEEN_DESIRE + 2 * DIGITS
    S_GOAL_ODDS = S_SURPLUS + 2 * DIGITS
    S_SCULPTURES_TONIGHT = S_GOAL_ODDS + 2 * DIGITS
    S_STONES_TONIGHT = S_SCULPTURES_TONIGHT + 3 * 9
    S_SET_DESIRES = S_STONES_TONIGHT + 3 * 7
    S_BOUNTIES = S_SET_DESIRES + 6 * 6
    S_ARRANGEMENTS = S_BOUNTIES + 3 * 8 * 2
    S_NEAR = S_ARRANGEMENTS + 3 * 8
    S_FAR = S_NEAR + NEAR * MAX_ROWS * GRADES
    S_SIZE = S_FAR + 3 * 2 * GRADES
    FEATURE_COUNT = F_SEATS + SEATS * S_SIZE


cdef inline int grade(float worth) noexcept nogil:
    """Steps of one point at first, then wider ones."""
    cdef int points = <int>(worth + <float>0.5)
    return max(0, min(min(points, (points + 5) // 2), <int>GRADES - 1))


cdef inline void balance(u64* out, int first, float value, int length) noexcept nogil:
    """Two thermometers of that length, one for each sign."""
    cdef int steps = <int>((value if value > 0 else -value) + <float>0.5)
    set_level(out, first + length * (value < 0), steps, length)


cdef inline void two_digits(u64* out, int first, float value) noexcept nogil:
    """A number from 0 to 12 in steps of a quarter, with only two inputs on."""
    cdef int quarters = max(0, min(<int>(4 * value), 47))
    set_group(out, first, 1 << quarters // 4 | 1 << 12 + quarters % 4, DIGITS)


cdef inline float lead_of(const Setup* setup, const float* values, int seat) noexcept nogil:
    cdef float best = -1e9
    cdef int other
    for other in range(setup.players):
        if other != seat:
            best = max(best, values[other])
    return values[seat] - best


cdef inline int row_slot(const Setup* setup, int row) noexcept nogil:
    """The desire row has the same place for every player count."""
    return MAX_ROWS - 1 if row == setup.rows - 1 else row


cdef inline void add_leads(
    const Setup* setup, const Garden* garden, const Forecast* forecast, const float* scores, int seat,
    u64* out
) noexcept nogil:
    cdef float lead = lead_of(setup, forecast.now, seat), tonight = lead_of(setup, forecast.tonight, seat)
    balance(out, F_SCORE_LEAD, lead_of(setup, scores, seat) / 3, 8)
    balance(out, F_PROJECTED_LEAD, lead / 3, 8)
    balance(out, F_TONIGHT_LEAD, tonight / <float>1.5, 14)
    if garden.day == 2:
        set_one(out, F_FINAL_LEAD + 21 * (forecast.columns <= 2), True, <int>(tonight + <float>10.5), 21)
    if setup.players == 2:
        balance(out, F_MINIMAX_LEAD, (lead + (1 - 2 * seat) * forecast.minimax) / <float>1.5, 14)
        if forecast.columns > 1:
            lead = forecast.initiative[1][0] - forecast.initiative[1][1]
            set_one(out, F_INITIATIVE, True, <int>lead, 6)


cdef inline void add_kinds(
    const Setup* setup, const Estimates* estimates, const Garden* garden, const Forecast* forecast, u64* out
) noexcept nogil:
    """What worth alone does not tell about the near cells: a gamble, a contested card, a stone."""
    cdef int distance, row, cell, content, kind, first
    for distance in range(min(forecast.columns, <int>NEAR)):
        for row in range(setup.rows):
            cell = top_cell(setup, garden, garden.step + distance) + row
            content, first = garden.cells[cell], F_KIND + 6 * (distance * MAX_ROWS + row_slot(setup, row))
            kind = estimates.kinds[content] * (forecast.open_rows[distance] >> row & 1)
            set_group(out, first, (kind != PLAIN) << kind | (garden.stone_cells >> cell & 1) << 5, 6)


cdef inline void add_crow(const Setup* setup, const Garden* garden, u64* out) noexcept nogil:
    cdef int by_row[3]
    cdef int row, action, hoard = garden.hoard + crow_stones_left(setup, garden)
    cdef u64 left = garden.crow_deck
    set_level(out, F_HOARD + 9 * garden.day, hoard, 9)
    set_level(out, F_TEA + garden.day, garden.tea, 1)
    set_one(out, F_CAN_PAY, True, garden.stones[0] - hoard + 6, 8)
    by_row[0] = by_row[1] = by_row[2] = 0
    while left:
        action = lowest(left)
        by_row[setup.crow_row[action]] |= 1 << setup.crow_stones[action]
        left &= left - 1
    for row in range(3):
        set_one(out, F_CROW_DECK + 8 * row, True, by_row[row], 8)


cdef inline int goal_class(const Goal* goal, u64 cards, u64 in_sight) noexcept nogil:
    """0 to 7: the match size, and whether today's face-up cards can raise it or complete it."""
    if goal.size == 3:
        return 7
    if goal.size == 2:
        return 4 + min(2, popcount(goal.flowers & in_sight))
    return 2 * goal.size + (match_size(goal.demand, cards | in_sight) == 3)


cdef inline void add_goals(
    const Garden* garden, const Gains* gains, u64 in_sight, int base, u64* out
) noexcept nogil:
    cdef u64 first, bounties = 0, arrangements = 0
    cdef int i
    for i in range(gains.bounties):  # each class has an input for its first bounty and one for its second
        first = bit(2 * goal_class(&gains.goals[i], gains.cards, in_sight))
        bounties |= first | (bounties & first) << 1
    for i in range(gains.bounties, gains.goal_count):
        arrangements |= bit(goal_class(&gains.goals[i], gains.cards, in_sight))
    set_group(out, base + S_BOUNTIES + 16 * garden.day, bounties, 16)
    set_group(out, base + S_ARRANGEMENTS + 8 * garden.day, arrangements, 8)


cdef inline int sculpture_class(const Setup* setup, const Gains* gains, int seat) noexcept nogil:
    """0 to 8: the seat's sculptures beside the most that another has. `gains` has an entry for each seat."""
    cdef int other, most = 0, mine = popcount(gains[seat].cards & setup.sculptures)
    for other in range(setup.players):
        most = max(most, popcount(gains[other].cards & setup.sculptures) * (other != seat))
    return min(most, 2) if mine == 0 else 3 + max(0, min(mine - most + 2, 4)) + (most == 0 and mine > 1)


cdef inline void add_tomorrow(
    const Setup* setup, const Garden* garden, const Forecast* forecast, int seat, int base, u64* out
) noexcept nogil:
    """How well the collection that is predicted for tonight suits the cards that may still come."""
    cdef const Gains* gains = &forecast.tomorrow[seat]
    cdef int i, day = garden.day
    cdef u64 pool = garden.pool[GARDEN]
    cdef float odds = 0  # that an unseen card brings a goal nearer
    set_one(out, base + S_BLIND + 4 * day, True, forecast.blind[seat], 4)
    if not setup.solo:
        i = sculpture_class(setup, forecast.tomorrow, seat)
        set_one(out, base + S_SCULPTURES_TONIGHT + 9 * day, True, i, 9)
        set_one(out, base + S_STONES_TONIGHT + 7 * day, True, forecast.stone_lead[seat] + 3, 7)
    if day == 2:
        return
    for i in range(gains.goal_count):
        odds += popcount(gains.goals[i].flowers & pool) * (<float>0.4 if gains.goals[i].size < 2 else 1)
    set_one(out, base + S_FLOWERS + 12 * day, True, popcount(gains.cards & setup.flowers), 12)
    two_digits(out, base + S_UNSEEN_CARD + DIGITS * day, 3 * gains.unseen[GARDEN])
    two_digits(out, base + S_UNSEEN_DESIRE + DIGITS * day, 2 * gains.unseen[DESIRE] - 3)
    two_digits(out, base + S_SURPLUS + DIGITS * day, 4 * gains.desire_surplus)
    two_digits(out, base + S_GOAL_ODDS + DIGITS * day, 10 * odds / max(1, popcount(pool)))


cdef inline void add_collection(
    const Setup* setup, const Garden* garden, const Forecast* forecast, int seat, int base, u64* out
) noexcept nogil:
    cdef const Gains* gains = &forecast.tomorrow[seat]
    cdef int kind, day = garden.day
    cdef u64 desires = 0
    if not setup.solo:
        set_one(out, base + S_SCULPTURES + 9 * day, True, sculpture_class(setup, forecast.gains, seat), 9)
        set_one(out, base + S_STONES + 7 * day, True, stone_lead(setup, garden, seat) + 3, 7)
    set_level(out, base + S_STONES + 21, garden.stones[seat] & 1, 1)
    for kind in range(6):
        desires |= <u64>(gains.counters >> SYMBOLS + kind & 1) << 6 * kind + gains.levels.of[SYMBOLS + kind]
    set_group(out, base + S_SET_DESIRES, desires, 6 * 6)


cdef inline void add_worths(
    const Setup* setup, const Forecast* forecast, int seat, bint waits, int base, u64* out
) noexcept nogil:
    """Near cells one by one; of a far column, the best worth and the next best."""
    cdef int distance, row, first
    cdef float best, second
    cdef const float* worth
    cdef u64 column
    for distance in range(not waits, min(forecast.columns, NEAR + 3)):
        worth = forecast.worth[distance][seat]
        if distance < NEAR:
            column = 0
            for row in range(setup.rows):
                first = GRADES * row_slot(setup, row)
                column |= <u64>(forecast.open_rows[distance] >> row & 1) << first + grade(worth[row])
            set_group(out, base + S_NEAR + GRADES * MAX_ROWS * distance, column, GRADES * MAX_ROWS)
            continue
        best = second = 0
        for row in range(setup.rows):
            second = max(second, min(best, worth[row]))
            best = max(best, worth[row])
        first = base + S_FAR + 2 * GRADES * (distance - NEAR)
        set_group(out, first, bit(grade(best)) | bit(GRADES + grade(second)), 2 * GRADES)


cdef inline void add_seat(
    const Setup* setup, const Garden* garden, const Forecast* forecast, float points, int seat, int base,
    u64* out
) noexcept nogil:
    cdef int waits = garden.waiting >> seat & 1
    cdef float to_come = forecast.tonight[seat] - points
    set_one(out, base + S_PLACE + SEATS * waits, True, pawns_above(setup, garden, seat), SEATS)
    cdef int pending = <int>(forecast.pending[seat] * <float>1.5 + <float>0.9)
    set_level(out, base + S_PENDING, pending, 6)
    set_level(out, base + S_GROWTH, <int>((forecast.now[seat] - points) / 3), 12)
    # The points predicted, in steps of three, and the rest in halves.
    set_level(out, base + S_TODAY, <int>(to_come / 3), 12)
    set_one(out, base + S_FINE, True, <int>(max(to_come, 0) * 2) % 6, 6)
    if setup.players > 2:
        set_one(out, base + S_BEHIND, True, <int>(lead_of(setup, forecast.tonight, seat) / 2 + 10), 15)
    add_collection(setup, garden, forecast, seat, base, out)
    add_tomorrow(setup, garden, forecast, seat, base, out)
    add_goals(garden, &forecast.gains[seat], forecast.in_sight[waits], base, out)
    add_worths(setup, forecast, seat, waits, base, out)


cdef inline void encode_garden(
    const Setup* setup, const Estimates* estimates, const Garden* garden, int seat, u64* out
) noexcept nogil:
    cdef Forecast forecast
    cdef float scores[SEATS]
    cdef int i, other, unseen
    make_forecast(setup, estimates, garden, &forecast)
    for other in range(setup.players):
        scores[other] = forecast.gains[other].points
    set_one(out, F_PLAYERS, True, setup.players - 1 + 4 * (setup.columns > 5), 8)
    set_one(out, F_PHASE, True, garden.phase, 8)
    set_one(out, F_STAGE + 8 * garden.day, True, picks_today(setup, garden, seat), 8)
    add_kinds(setup, estimates, garden, &forecast, out)
    if setup.solo:
        add_crow(setup, garden, out)
    else:
        unseen = popcount(garden.pool[GARDEN] & setup.sculptures)
        set_one(out, F_SCULPTURES_UNSEEN + 4 * garden.day, True, unseen, 4)
        add_leads(setup, garden, &forecast, scores, seat, out)
    for i in range(setup.players):
        other = seat + i - setup.players * (seat + i >= setup.players)
        add_seat(setup, garden, &forecast, scores[other], other, F_SEATS + i * S_SIZE, out)
