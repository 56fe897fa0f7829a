# The course of a game: deals, picks, the ends of days, and the crow.
from ...bits cimport bit, popcount, u64
from ...core cimport CHANCE, NOBODY
from .scoring cimport claim_bounties
from .state cimport (BOUNTIES, CROW, DAYS, DEAL, DESIRE, EMPTY, FACE_DOWN, FIRST_DESIRE, FIRST_DISCARD,
                     GARDEN, HOARD_LIMIT, KEEP, MAX_CELLS, OVER, PENALTY, PICK, REVEAL, SET_UP, SPEND_TEA,
                     TEA, UNDEALT, Garden, Setup, crow_stones_in, deck_of_row, top_cell)


cdef inline u64 all_crow_actions(const Setup* setup) noexcept nogil:
    return bit(setup.first_outcome[4] - setup.first_outcome[3]) - 1


cdef inline void lay_out_garden(const Setup* setup, Garden* garden) noexcept nogil:
    # FL-3 to FL-5. The pawns keep their rows (FL-14).
    cdef int cell
    for cell in range(setup.rows * setup.columns):
        garden.cells[cell] = FACE_DOWN if setup.face_down_cells >> cell & 1 else UNDEALT
    garden.stone_cells = setup.stone_cells
    garden.step, garden.waiting = 0, bit(setup.players) - 1


cdef inline void set_up(const Setup* setup, Garden* garden) noexcept nogil:
    cdef int seat, cell
    garden.head.actor, garden.phase = CHANCE, SET_UP
    garden.pool[GARDEN], garden.pool[DESIRE] = setup.decks[GARDEN], setup.decks[DESIRE]  # FL-1
    for seat in range(setup.players):
        garden.pawn[seat] = seat  # FL-6
    for cell in range(MAX_CELLS):
        garden.cells[cell] = EMPTY
    lay_out_garden(setup, garden)
    if setup.solo:  # FL-32
        garden.crow_deck, garden.tea = all_crow_actions(setup), 1
        garden.desire_deck = popcount(setup.decks[DESIRE])


cdef inline void call_next_picker(const Setup* setup, Garden* garden) noexcept nogil:
    # FL-8: the highest pawn still in the previous column.
    cdef int seat, first = 255
    for seat in range(setup.players):
        first = min(first, 128 * (~garden.waiting >> seat & 1) + 4 * garden.pawn[seat] + seat)
    garden.head.actor, garden.phase = first & 3, PICK


cdef inline void restock_desires(const Setup* setup, Garden* garden) noexcept nogil:
    # FL-34: an empty desire deck is made anew from its discards.
    cdef int column, content, face_down = 0
    if garden.desire_deck:
        return
    garden.pool[DESIRE] = setup.decks[DESIRE] & ~garden.held[0][DESIRE]
    for column in range(setup.columns):
        content = garden.cells[(column + 1) * setup.rows - 1]
        face_down += content == FACE_DOWN
        if content < FACE_DOWN:
            garden.pool[DESIRE] &= ~bit(content - FIRST_DESIRE)
    garden.desire_deck = popcount(garden.pool[DESIRE]) - face_down


cdef inline void call_next_deal(const Setup* setup, Garden* garden, int first_row) noexcept nogil:
    """Face-up cards come row by row, each from the left. When all lie there, the day begins."""
    cdef int row, column
    for row in range(first_row, setup.rows):
        for column in range(setup.columns):
            if garden.cells[column * setup.rows + row] == UNDEALT:
                garden.head.actor, garden.phase, garden.cursor = CHANCE, DEAL, column * setup.rows + row
                if setup.solo and deck_of_row(setup, row) == DESIRE:
                    restock_desires(setup, garden)
                return
    garden.cursor = 0
    call_next_picker(setup, garden)


cdef inline void start_next_day(const Setup* setup, Garden* garden) noexcept nogil:
    # FL-13: leftover cards are in no pool and no collection, so a new garden just covers them.
    if garden.day == DAYS - 1:
        garden.head.actor, garden.phase = NOBODY, OVER
        return
    garden.day += 1
    lay_out_garden(setup, garden)
    call_next_deal(setup, garden, 0)


cdef inline int crow_stones_left(const Setup* setup, const Garden* garden) noexcept nogil:
    cdef int cell, stones = 0
    for cell in range(setup.rows * setup.columns):
        stones += crow_stones_in(garden.cells[cell])
    return stones


cdef inline void end_day(const Setup* setup, Garden* garden) noexcept nogil:
    cdef int cell
    claim_bounties(setup, garden)
    if setup.solo:  # FL-36
        garden.hoard += crow_stones_left(setup, garden)
        for cell in range(setup.rows * setup.columns):
            garden.cells[cell] = min(garden.cells[cell], <int>EMPTY)
    if garden.hoard >= HOARD_LIMIT:
        garden.head.actor, garden.phase = 0, PENALTY
    else:
        start_next_day(setup, garden)


cdef inline void end_pick(const Setup* setup, Garden* garden) noexcept nogil:
    if garden.waiting:
        call_next_picker(setup, garden)
    elif garden.step == setup.columns - 1:
        end_day(setup, garden)
    else:
        garden.step += 1
        garden.waiting = bit(setup.players) - 1
        if not setup.solo:
            call_next_picker(setup, garden)
        elif garden.tea:  # FL-38
            garden.head.actor, garden.phase = 0, TEA
        else:  # FL-33
            garden.head.actor, garden.phase = CHANCE, CROW


cdef inline void collect(Garden* garden, int seat, int card) noexcept nogil:
    garden.held[seat][card >> 6] |= bit(card & 63)  # FL-12


cdef inline bint solo_turn_goes_on(const Setup* setup, const Garden* garden) noexcept nogil:
    """Whether a decision on the tea or the penalty follows the pick just made."""
    if garden.step < setup.columns - 1:
        return garden.tea
    return garden.hoard + crow_stones_left(setup, garden) >= HOARD_LIMIT


cdef inline void pick(const Setup* setup, Garden* garden, int row) noexcept nogil:
    # FL-9
    cdef int seat = garden.head.actor, cell = top_cell(setup, garden, garden.step) + row
    cdef int content = garden.cells[cell]
    garden.pawn[seat] = row
    garden.waiting &= ~bit(seat)
    garden.stones[seat] += (garden.stone_cells >> cell & 1) + crow_stones_in(content)  # FL-10, FL-35
    garden.stone_cells &= ~bit(cell)
    if content != FACE_DOWN:
        garden.cells[cell] = EMPTY
    garden.head.turn += not (setup.solo and solo_turn_goes_on(setup, garden))
    if content == FACE_DOWN:  # FL-11
        garden.head.actor, garden.phase, garden.cursor, garden.mover = CHANCE, REVEAL, cell, seat
        return
    if content < FACE_DOWN:
        collect(garden, seat, content)
    end_pick(setup, garden)


cdef inline int draw(const Setup* setup, Garden* garden, int outcome) noexcept nogil:
    """Takes the card that an outcome names out of its pool."""
    cdef int deck = outcome >= setup.first_outcome[DESIRE]
    cdef int index = outcome - setup.first_outcome[deck]
    garden.pool[deck] &= ~bit(index)
    return 64 * deck + index


cdef inline void crow_acts(const Setup* setup, Garden* garden, int action) noexcept nogil:
    # FL-34
    cdef int row = setup.crow_row[action], cell = top_cell(setup, garden, garden.step) + row
    garden.stone_cells &= ~bit(cell)
    garden.cells[cell] = EMPTY + setup.crow_stones[action]
    if not setup.crow_stones[action]:
        if deck_of_row(setup, row) == DESIRE:
            restock_desires(setup, garden)
            garden.desire_deck -= 1
        garden.cells[cell] = FACE_DOWN
    garden.crow_deck &= ~bit(action)
    if not garden.crow_deck:  # FL-33
        garden.crow_deck = all_crow_actions(setup)
    call_next_picker(setup, garden)


cdef inline void settle_with_crow(const Setup* setup, Garden* garden, int move) noexcept nogil:
    # FL-37
    if move >= FIRST_DISCARD:
        garden.held[0][GARDEN] &= ~bit(move - FIRST_DISCARD)
        garden.hoard = 0
    elif move > KEEP:
        garden.stones[0] -= move - KEEP
        garden.hoard -= move - KEEP
        if garden.hoard >= HOARD_LIMIT:
            return
    garden.head.turn += 1
    start_next_day(setup, garden)


cdef inline void make_move(const Setup* setup, Garden* garden, int move) noexcept nogil:
    if garden.phase == PICK:
        pick(setup, garden, move)
    elif garden.phase == DEAL:
        garden.cells[garden.cursor] = draw(setup, garden, move)
        garden.desire_deck -= setup.solo and move >= setup.first_outcome[DESIRE]
        call_next_deal(setup, garden, garden.cursor % setup.rows)
    elif garden.phase == REVEAL:
        collect(garden, garden.mover, draw(setup, garden, move))
        garden.cells[garden.cursor] = EMPTY
        garden.cursor = garden.mover = 0
        end_pick(setup, garden)
    elif garden.phase == SET_UP:  # FL-2
        garden.bounties[garden.cursor] = move - setup.first_outcome[2]
        garden.cursor += 1
        if garden.cursor == BOUNTIES:
            call_next_deal(setup, garden, 0)
    elif garden.phase == CROW:
        crow_acts(setup, garden, move - setup.first_outcome[3])
    elif garden.phase == PENALTY:
        settle_with_crow(setup, garden, move)
    else:
        garden.head.turn += 1
        garden.head.actor, garden.phase = CHANCE, CROW
        if move == SPEND_TEA:
            garden.tea = 0
            call_next_picker(setup, garden)
