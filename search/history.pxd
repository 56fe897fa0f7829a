# The history heuristic. The positions in which one turn starts are much alike, so a move that has been far
# behind in all of them is unlikely to lead in the next, and the net need not value it at once. Inside a turn
# positions differ too much for this.
from ..cext.core cimport Move
from .graph cimport PUT_OFF, Edge


cdef enum:
    WIDE = 10  # moves, from which a decision is worth the bookkeeping
    TURNS = 8
    MOVES = 128


cdef struct Record:
    float gap  # to the best move, in usual errors: near the smallest so far
    short turn  # to which the record belongs
    short count  # of gaps seen, up to 2


cdef struct History:
    Record records[TURNS][MOVES]  # threads may mix their writes: a record only guides the order of work


cdef inline bint can_wait(const History* history, int turn, Move move, float cutoff) noexcept nogil:
    cdef const Record* record = &history.records[turn % TURNS][move % MOVES]
    return record.turn == turn and record.count == 2 and record.gap > cutoff


cdef inline void note_gaps(History* history, int turn, const Edge* edges, int count, float highest,
                           float unit) noexcept nogil:
    cdef Record* record
    cdef float gap
    cdef int i
    for i in range(count):
        record = &history.records[turn % TURNS][edges[i].move % MOVES]
        gap = (highest - edges[i].weight) / unit
        if edges[i].weight == PUT_OFF:
            record.gap *= <float>0.98  # so that it is looked at again from time to time
        elif record.turn != turn or record.count == 0:
            record[0] = Record(gap, turn, 1)
        else:
            record[0] = Record(min(gap, record.gap + <float>0.2 * (gap - record.gap)), turn, 2)
