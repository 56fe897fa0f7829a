# The legal decisions: a pick, the cup of tea, or the crow's penalty.
from ...core cimport Move, list_bits
from .state cimport (EMPTY, FACE_CROW, FIRST_DISCARD, GARDEN, HOARD_LIMIT, KEEP, PENALTY, PICK, SPEND_TEA,
                     Garden, Setup, top_cell)


cdef inline int list_penalties(const Garden* garden, bint any_payment, Move* out) noexcept nogil:
    """A search need only pay what just averts the discard; at the table any payment is legal."""
    cdef int paid, count = 0
    for paid in range(1, min(garden.stones[0], garden.hoard) + 1):
        if any_payment or garden.hoard - paid == HOARD_LIMIT - 1:
            out[count] = KEEP + paid
            count += 1
    if garden.held[0][GARDEN]:
        return count + list_bits(garden.held[0][GARDEN], FIRST_DISCARD, out + count)
    out[count] = KEEP
    return count + 1


cdef inline int list_moves(const Setup* setup, const Garden* garden, Move* out) noexcept nogil:
    cdef int row, count = 0, top = top_cell(setup, garden, garden.step)
    if garden.phase == PICK:
        for row in range(setup.rows):
            out[count] = row
            count += garden.cells[top + row] != EMPTY
        return count
    if garden.phase == PENALTY:
        return list_penalties(garden, False, out)
    out[0], out[1] = FACE_CROW, SPEND_TEA
    return 2
