"""Plans one turn, up to its end or its first reveal, on the game's hand-written evaluation."""

cimport cython
from libc.math cimport INFINITY
from libc.string cimport memcpy

from ..cext.bits cimport u64
from ..cext.core cimport MAX_MOVES, MAX_SIDES, Move, Slab
from .search cimport MAX_LINE, Search, in_turn


cdef enum:
    MAX_POSITIONS = 100_000  # for each first move; beyond that, the rest of the turn is left to `evaluate`


cdef struct Entry:
    u64 key  # the position's hash, salted for this plan
    float value  # of the best way to finish the turn
    Move move  # the first step of that way


@cython.final
cdef class Greedy(Search):
    cdef u64 salt  # a new one empties the table
    cdef int positions

    cdef void settle(self) noexcept nogil:
        self.core.determinize(&self.root, &self.rng)

    cdef Entry solve(self, const Slab* state, int depth) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef Slab child
        cdef Entry best
        cdef float value
        cdef int i
        best.key = self.core.hash(state) + self.salt
        cdef Entry* entry = <Entry*>self.arena + best.key % (self.capacity // sizeof(Entry))
        if entry.key == best.key:
            return entry[0]
        best.value = -INFINITY
        for i in range(self.core.moves(state, moves)):
            memcpy(&child, state, self.core.size)
            self.core.apply(&child, moves[i])
            value = self.value(&child, depth + 1)
            if value > best.value or i == 0:
                best.value, best.move = value, moves[i]
        entry[0] = best
        return best

    cdef float value(self, const Slab* state, int depth) noexcept nogil:
        self.positions += 1
        if in_turn(self, state) and depth < MAX_LINE and self.positions < MAX_POSITIONS:
            return self.solve(state, depth).value
        return self.core.evaluate(state, self.seat)

    def plans(self):
        """For each root move: the best turn that starts with it, its evaluation, and the score after it."""
        cdef Move line[MAX_LINE]
        cdef int scores[MAX_SIDES]
        cdef Slab state
        cdef float value
        cdef int i, length
        self.salt += 0x9E3779B97F4A7C15ULL
        plans = []
        for i in range(self.root_count):
            with nogil:
                state, line[0], length, self.positions = self.root, self.root_moves[i], 1, 0
                self.core.apply(&state, line[0])
                value = self.value(&state, 1)
                while in_turn(self, &state) and length < MAX_LINE:
                    line[length] = self.solve(&state, length).move
                    self.core.apply(&state, line[length])
                    length += 1
                self.core.scores(&state, scores)
            plans.append((self.spell(line, length)[0], value, scores[self.seat]))
        return plans
