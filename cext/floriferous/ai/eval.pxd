# A cheap guess at the rest of the day, from what each card ahead is worth to each seat.
from ...bits cimport bit, popcount, u64
from .heuristics cimport (Estimates, Gains, find_gains, picks_after_today, picks_today, stone_lead,
                          weigh_unseen_desires, worth_of)
from ..core.rules cimport collect
from ..core.state cimport (DAYS, EMPTY, FACE_DOWN, FIRST_DESIRE, GARDEN, MAX_COLUMNS, MAX_ROWS, NO_BUG,
                           REVEAL, SEATS, Garden, Setup, crow_stones_in, deck_of_row, is_unknown, pawns_above,
                           top_cell)


cdef struct Forecast:
    Gains gains[SEATS]  # by seat, as the collections stand
    Gains tomorrow[SEATS]  # after the picks predicted
    int columns  # still to be played today, with the current one
    int open_rows[MAX_COLUMNS]  # by distance, a bit for each cell that can be picked
    float worth[MAX_COLUMNS][SEATS][MAX_ROWS]  # by distance; with the cell's stone
    u64 in_sight[2]  # the face-up garden cards ahead: for a seat that has picked here, and one that waits
    float pending[SEATS]  # the mean worth of a card that is being revealed
    float now[SEATS]  # the projected score as it stands
    float tonight[SEATS]  # the projected score after the picks predicted
    int blind[SEATS]  # face-down cards among those picks, with one that is being revealed
    int stone_lead[SEATS]  # after those picks
    float initiative[MAX_COLUMNS + 1][2]  # two players: seat 0's net gain from a distance, by who is first
    float minimax  # two players: seat 0's net gain in the rest of the day


cdef inline float flower_potential(
    const Setup* setup, const Garden* garden, int content, int row, int columns_after
) noexcept nogil:
    """What a card may earn from desires that are not held yet. A flower with a bug suits more of them."""
    cdef float potential = <float>0.17 * (columns_after + picks_after_today(setup, garden))
    if is_unknown(content):
        return potential if deck_of_row(setup, row) == GARDEN else 0
    if content >= FIRST_DESIRE or not setup.flowers >> content & 1:
        return 0
    return potential if setup.symbols[content][2] == NO_BUG else <float>1.4 * potential


cdef inline void weigh_garden(
    const Setup* setup, const Estimates* estimates, const Garden* garden, Forecast* forecast
) noexcept nogil:
    cdef int distance, row, seat, cell, content
    cdef const Gains* gains
    cdef float potential
    forecast.columns = setup.columns - garden.step if garden.waiting else 0
    if garden.phase == REVEAL:
        forecast.columns = setup.columns - garden.step
    forecast.in_sight[0] = forecast.in_sight[1] = 0
    for distance in range(forecast.columns):
        forecast.open_rows[distance] = 0
        for row in range(setup.rows):
            cell = top_cell(setup, garden, garden.step + distance) + row
            content = EMPTY if garden.phase == REVEAL and cell == garden.cursor else garden.cells[cell]
            forecast.open_rows[distance] |= (content != EMPTY) << row
            if content < FIRST_DESIRE:
                forecast.in_sight[distance == 0] |= bit(content)
            potential = flower_potential(setup, garden, content, row, forecast.columns - 1 - distance)
            for seat in range(setup.players):
                gains = &forecast.gains[seat]
                forecast.worth[distance][seat][row] = (
                    worth_of(setup, estimates, gains, content, deck_of_row(setup, row))
                    + gains.stone * <int>(garden.stone_cells >> cell & 1) + potential
                )
    forecast.in_sight[1] |= forecast.in_sight[0]


cdef inline float reply_value(
    const Forecast* forecast, int distance, int seat, int taken, int row
) noexcept nogil:
    """Two players: the net gain of the seat that picks second, if it answers row `taken` with `row`."""
    cdef int first = seat if row < taken else 1 - seat
    return forecast.worth[distance][seat][row] + (1 - 2 * seat) * forecast.initiative[distance + 1][first]


cdef inline float lead_value(const Forecast* forecast, int distance, int seat, int row) noexcept nogil:
    """Two players: the net gain of the seat that picks first, against the best reply."""
    return forecast.worth[distance][seat][row] - max(
        reply_value(forecast, distance, 1 - seat, row, row == 0),
        reply_value(forecast, distance, 1 - seat, row, 2 - (row == 2)),
    )


cdef inline void solve_minimax(const Garden* garden, Forecast* forecast) noexcept nogil:
    """Minimax over the columns as if worths added up. Only who picks first links one to the next."""
    cdef int distance, seat, row
    cdef float best, overnight = 0.5 if garden.day < 2 else 0
    forecast.initiative[forecast.columns][0] = overnight
    forecast.initiative[forecast.columns][1] = -overnight
    for distance in range(forecast.columns - 1, -1, -1):
        for seat in range(2):
            best = lead_value(forecast, distance, seat, 0)
            for row in range(1, 3):
                best = max(best, lead_value(forecast, distance, seat, row))
            forecast.initiative[distance][seat] = (1 - 2 * seat) * best
    distance = garden.waiting != 3 and forecast.columns > 0
    forecast.minimax = forecast.initiative[distance][garden.pawn[1] < garden.pawn[0]]
    if garden.waiting == 1 or garden.waiting == 2:
        seat = garden.waiting >> 1
        row = garden.pawn[1 - seat]
        forecast.minimax = (1 - 2 * seat) * max(reply_value(forecast, 0, seat, row, row == 0),
                                                reply_value(forecast, 0, seat, row, 2 - (row == 2)))


cdef inline int predict_row(
    const Setup* setup, const Forecast* forecast, const Garden* future, int distance, int seat, int open_rows
) noexcept nogil:
    cdef int row, choice = 0
    cdef float value, best = -1e9
    cdef float per_row = 0.3 if not setup.solo and (future.day < 2 or distance + 1 < forecast.columns) else 0
    for row in range(setup.rows):
        if setup.players != 2:
            value = forecast.worth[distance][seat][row] - per_row * row
        elif open_rows == 7:
            value = lead_value(forecast, distance, seat, row)
        else:
            value = reply_value(forecast, distance, seat, future.pawn[1 - seat], row)
        value -= <float>2e9 * (~open_rows >> row & 1)
        choice = row if value > best else choice
        best = max(best, value)
    return choice


cdef inline void predict_picks(
    const Setup* setup, const Estimates* estimates, const Garden* garden, Forecast* forecast
) noexcept nogil:
    """Hands out the cards ahead and scores the collections, which shows what cards are worth together."""
    cdef Garden future = garden[0]
    cdef int queue[SEATS]
    cdef int distance, seat, place, count, row, cell, content, open_rows
    for seat in range(setup.players):
        forecast.tonight[seat] = forecast.pending[seat]
        forecast.blind[seat] = garden.phase == REVEAL and garden.mover == seat
    for distance in range(forecast.columns):
        count, open_rows = 0, forecast.open_rows[distance]
        for seat in range(setup.players):
            if future.waiting >> seat & 1:
                queue[pawns_above(setup, &future, seat)] = seat
                count += 1
        for place in range(count):
            seat = queue[place]
            row = future.pawn[seat] = predict_row(setup, forecast, &future, distance, seat, open_rows)
            open_rows &= ~(1 << row)
            cell = top_cell(setup, garden, garden.step + distance) + row
            content, future.cells[cell] = garden.cells[cell], EMPTY
            future.stones[seat] += (garden.stone_cells >> cell & 1) + crow_stones_in(content)
            if content < FACE_DOWN:
                collect(&future, seat, content)
            elif is_unknown(content):
                forecast.tonight[seat] += forecast.gains[seat].unseen[deck_of_row(setup, row)]
                forecast.blind[seat] += deck_of_row(setup, row) == GARDEN
        future.waiting = bit(setup.players) - 1
    future.step, future.waiting = setup.columns - 1, 0
    for seat in range(setup.players):
        find_gains(setup, estimates, &future, seat, &forecast.tomorrow[seat])
        forecast.tonight[seat] += forecast.tomorrow[seat].projected
        forecast.stone_lead[seat] = stone_lead(setup, &future, seat)
        if garden.day < DAYS - 1 and not setup.solo:
            weigh_unseen_desires(setup, estimates, &future, &forecast.tomorrow[seat])


cdef inline float pending_worth(
    const Setup* setup, const Garden* garden, const Gains* gains, int seat
) noexcept nogil:
    if garden.phase != REVEAL or garden.mover != seat:
        return 0
    return gains.unseen[deck_of_row(setup, garden.cursor % setup.rows)]


cdef inline float static_eval(
    const Setup* setup, const Estimates* estimates, const Garden* garden, int seat
) noexcept nogil:
    """The projected score, and a quarter point for each flower and later pick, which may bring its desire."""
    cdef Gains gains
    find_gains(setup, estimates, garden, seat, &gains)
    cdef int flowers = popcount(gains.cards & setup.flowers)
    cdef int picks = picks_today(setup, garden, seat) + picks_after_today(setup, garden)
    if garden.phase == REVEAL and garden.mover == seat:
        flowers += 1 - deck_of_row(setup, garden.cursor % setup.rows)
    return gains.projected + pending_worth(setup, garden, &gains, seat) + <float>0.25 * flowers * picks


cdef inline void make_forecast(
    const Setup* setup, const Estimates* estimates, const Garden* garden, Forecast* forecast
) noexcept nogil:
    cdef int seat
    for seat in range(setup.players):
        find_gains(setup, estimates, garden, seat, &forecast.gains[seat])
        forecast.pending[seat] = pending_worth(setup, garden, &forecast.gains[seat], seat)
        forecast.now[seat] = forecast.pending[seat] + forecast.gains[seat].projected
    weigh_garden(setup, estimates, garden, forecast)
    if setup.players == 2:
        solve_minimax(garden, forecast)
    predict_picks(setup, estimates, garden, forecast)
