"""Exact endgames: expectimax with a transposition table, for games without secrets.

Every seat plays for its share of the win and, among equal shares, for its own points.
"""

cimport cython
from libc.string cimport memcpy, memset

from ..cext.bits cimport u32, u64
from ..cext.core cimport CHANCE, MAX_MOVES, MAX_SIDES, NOBODY, Move, Result, Slab, actor_of
from ..cext.rng cimport Rng, below
from .net cimport Value, prospects
from .search cimport MAX_LINE, Search, in_turn

from .row import Row


cdef enum:
    PROBES = 16  # random games behind an estimate of the tree's size
    MAX_PLIES = 160  # a longer ending is not solved: each ply takes stack


cdef struct Entry:
    u64 key  # the position's hash, salted for this table
    Value value
    Move move  # the best, at a decision


@cython.final
cdef class Exact(Search):
    """`run` counts positions. It takes up the work where it left off, through the table."""

    cdef u64 salt  # a new one empties the table
    cdef long long allowance  # positions left in this run
    cdef Value values[MAX_MOVES]  # of the root moves
    cdef int solved  # root moves

    def __cinit__(self, *args):
        if self.core.has_secrets:
            raise ValueError("a game with secrets has no exact value")

    def forget(self):
        Search.forget(self)
        self.salt += 0x9E3779B97F4A7C15ULL

    cdef void settle(self) noexcept nogil:
        self.solved = 0

    cdef inline bint is_better(self, const Value* value, const Value* other, int seat) noexcept nogil:
        cdef float gain = 0 if self.core.for_points else value.win[seat] - other.win[seat]
        return gain > 1e-6 or (gain > -1e-6 and value.points[seat] > other.points[seat])

    cdef bint solve(self, const Slab* state, int ply, Entry* out) noexcept nogil:
        """False if the allowance ran out first."""
        cdef Result result
        cdef int side
        self.allowance -= 1
        if actor_of(state) == NOBODY:
            memset(&out.value, 0, sizeof(Value))
            self.core.result(state, &result)
            for side in range(self.core.sides):
                out.value.win[side], out.value.points[side] = result.win[side], result.points[side]
            return True
        cdef u64 key = self.core.hash(state)
        cdef Entry* entry = <Entry*>self.arena + ((key >> 32) * (self.capacity // sizeof(Entry)) >> 32)
        if entry.key == key + self.salt:
            self.allowance += 1
            out[0] = entry[0]
            return True
        if self.allowance < 0 or ply > MAX_PLIES:
            return False
        if not (self.average(state, ply, out) if actor_of(state) == CHANCE else self.choose(state, ply, out)):
            return False
        out.key = key + self.salt
        entry[0] = out[0]
        return True

    cdef inline bint solve_after(self, const Slab* state, Move move, int ply, Entry* out) noexcept nogil:
        cdef Slab child
        memcpy(&child, state, self.core.size)
        self.core.apply(&child, move)
        return self.solve(&child, ply + 1, out)

    cdef bint choose(self, const Slab* state, int ply, Entry* out) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef Entry child
        cdef int i
        for i in range(self.core.moves(state, moves)):
            if not self.solve_after(state, moves[i], ply, &child):
                return False
            if i == 0 or self.is_better(&child.value, &out.value, actor_of(state)):
                out.value, out.move = child.value, moves[i]
        return True

    cdef bint average(self, const Slab* state, int ply, Entry* out) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef u32 weights[MAX_MOVES]
        cdef double sums[2 * MAX_SIDES]
        cdef double total = 0
        cdef Entry child
        cdef int i, j
        memset(sums, 0, sizeof(sums))
        for i in range(self.core.outcomes(state, moves, weights)):
            if not self.solve_after(state, moves[i], ply, &child):
                return False
            total += weights[i]
            for j in range(2 * MAX_SIDES):
                sums[j] += <double>weights[i] * (<float*>&child.value)[j]
        for j in range(2 * MAX_SIDES):
            (<float*>&out.value)[j] = sums[j] / total
        return True

    cdef void simulate(self, long long count, Rng* rng) noexcept nogil:
        """Tries at most so many positions."""
        cdef Entry entry
        self.allowance = count
        while self.solved < self.root_count:
            if not self.solve_after(&self.root, self.root_moves[self.solved], 0, &entry):
                break
            self.values[self.solved] = entry.value
            self.solved += 1

    @property
    def is_solved(self):
        return self.solved == self.root_count > 0

    def may_fit(self, double positions):
        """Whether the tree seems to have at most that many positions, by Knuth's random probes."""
        cdef Move moves[MAX_MOVES]
        cdef u32 weights[MAX_MOVES]
        cdef Slab state
        cdef double width, total = 0
        cdef int count, _probe
        for _probe in range(PROBES):
            state, width = self.root, 1
            while actor_of(&state) != NOBODY:
                if actor_of(&state) == CHANCE:
                    count = self.core.outcomes(&state, moves, weights)
                else:
                    count = self.core.moves(&state, moves)
                width *= count
                total += width
                if total > PROBES * positions:
                    return False
                self.core.apply(&state, moves[below(&self.rng, count)])
        return True

    def rows(self):
        """Once solved, one row for each root move, best first."""
        cdef int i, j
        order = []
        for i in range(self.solved):
            j = len(order)
            while j and self.is_better(self.values + i, self.values + <int>order[j - 1], self.seat):
                j -= 1
            order.insert(j, i)
        return [self.row(i) for i in order]

    cdef object row(self, int index):
        cdef Move line[MAX_LINE]
        cdef Slab state = self.root
        cdef Entry entry
        cdef int length = 0
        entry.move = self.root_moves[index]
        while length < MAX_LINE:
            line[length] = entry.move
            length += 1
            self.core.apply(&state, entry.move)
            self.allowance = 100_000 if in_turn(self, &state) else 1000  # for what the table has lost
            if actor_of(&state) < 0 or not self.solve(&state, length, &entry):
                break
        cdef Value* value = self.values + index
        rest = prospects(value, self.seat, self.core)
        return Row(*self.spell(line, length), 0, value.win[self.seat], 0.0, *rest)
