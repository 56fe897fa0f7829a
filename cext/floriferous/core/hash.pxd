# What makes two positions the same.
from ...bits cimport bit, mix, salted, u64
from .rules cimport crow_stones_left
from .scoring cimport bounty_score, sculptures_of
from .state cimport (BOUNTIES, PAWN, DAYS, DESIRE, FACE_DOWN, FIRST_DESIRE, GARDEN, OVER, PICK, REVEAL,
                     Garden, Setup, pawns_above, top_cell)


cdef inline u64 hash_seat(const Setup* setup, const Garden* garden, int seat) noexcept nogil:
    """Sculptures count only by number, claims by their points, and a pawn by its place in the order."""
    cdef u64 word = garden.held[seat][DESIRE] | <u64>garden.stones[seat] << 32
    cdef int slot, place = pawns_above(setup, garden, seat)
    if garden.waiting and not garden.waiting >> seat & 1:
        place = garden.pawn[seat]  # others may yet stop above it or below it
    if garden.phase == OVER and <int>PAWN not in (setup.sculpture_ties, setup.tea_ties, setup.win_ties):
        place = 0
    for slot in range(BOUNTIES):
        word |= <u64>(garden.claimed[seat][slot] > 0) << 40 + slot
    word |= <u64>place << 43 | <u64>sculptures_of(setup, garden, seat) << 46
    word |= <u64>bounty_score(setup, garden, seat) << 54
    return salted(word, 2 * seat) + salted(garden.held[seat][GARDEN] & ~setup.sculptures, 2 * seat + 1)


cdef inline u64 hash_crow(const Setup* setup, const Garden* garden) noexcept nogil:
    cdef u64 word = garden.crow_deck | <u64>garden.desire_deck << 16 | <u64>garden.tea << 24
    cdef u64 behind = 0
    cdef int step
    word |= <u64>(garden.hoard + crow_stones_left(setup, garden)) << 32
    if garden.desire_deck < setup.columns:  # desires left behind today would miss a reshuffle
        for step in range(garden.step):
            behind = behind << 8 | garden.cells[top_cell(setup, garden, step) + setup.rows - 1]
    return salted(word, 19) + salted(behind, 20)


cdef inline u64 hash_garden(const Setup* setup, const Garden* garden) noexcept nogil:
    """Leaves out the cards left behind, and a pool from which nothing more can be drawn."""
    cdef u64 word, total = 0
    cdef int seat, step, row, top, content
    cdef bint draws = garden.day < DAYS - 1 or garden.phase != PICK or setup.solo
    for step in range(garden.step, setup.columns if garden.phase != OVER else 0):
        top = top_cell(setup, garden, step)
        word = garden.stone_cells >> top & (bit(setup.rows) - 1)
        for row in range(setup.rows):
            content = garden.cells[top + row]
            draws |= content == FACE_DOWN
            if content < FIRST_DESIRE and setup.sculptures >> content & 1:
                content = 255
            word = word << 8 | content
        total += salted(word, 8 + step)
    if draws and garden.phase != OVER:
        total += salted(garden.pool[GARDEN], 16)
        if garden.day < DAYS - 1 or garden.phase != REVEAL and garden.phase != PICK or setup.solo:
            total += salted(garden.pool[DESIRE], 17)
    if setup.solo:
        total += hash_crow(setup, garden)
    for seat in range(setup.players):
        total += hash_seat(setup, garden, seat)
    word = garden.phase | garden.day << 4 | garden.step << 8 | garden.waiting << 12 | garden.cursor << 16
    word |= garden.mover << 24
    for row in range(BOUNTIES):
        word |= <u64>garden.bounties[row] << 32 + 8 * row
    return mix(total + salted(word, 18))
