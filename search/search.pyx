"""What the tree searches share: the root, the capped arena, and keeping a subtree between moves."""

from libc.math cimport INFINITY, sqrt
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from ..cext.core cimport CHANCE, NOBODY, actor_of, turn_of
from ..cext.rng cimport below, next64, seeded
from ..cext.state cimport View, event_move

from ..cext.errors import KibitzError
from .row import Row

MIN_BYTES = 1 << 18  # room for the root and its children
MAX_BYTES = 1 << 35  # nodes have 32-bit indices


cdef class Search:
    """Call `prepare`, then `run` as often as time allows, then `rows`. The caller keeps these apart."""

    def __cinit__(self, ruleset, size_t memory, *args):
        self.core = <Core?>ruleset.core
        self.tokens = ruleset.decisions
        self.root_length, self.breadth = -1, 1
        self.capacity = min(max(int(memory), MIN_BYTES), MAX_BYTES)
        self.block = <char*>calloc(self.capacity + 64, 1)  # pages cost nothing until they are touched
        self.tallies = <Tally*>calloc(len(self.tokens), sizeof(Tally))
        if self.block == NULL or self.tallies == NULL:
            raise KibitzError(f"cannot reserve {memory >> 20} MB for the search: lower Hash")
        self.arena = self.block + (-<size_t>self.block & 63)

    def __dealloc__(self):
        free(self.block)
        free(self.tallies)

    cdef void clear(self) noexcept nogil:
        """Starts an empty tree."""

    cdef bint follow(self, const Slab* state, Move move) noexcept nogil:
        """Moves the tree's root along a move made in `state`. False if the tree does not reach there."""
        return False

    cdef void settle(self) noexcept nogil:
        """Readies the tree's root for the position and moves that `prepare` has set."""

    cdef void simulate(self, long long count, Rng* rng) noexcept nogil:
        pass

    cdef long long simulate_for(self, double seconds, long long count, Rng* rng) noexcept nogil:
        """Returns the simulations made. Only a search whose simulations vary widely in cost needs a clock."""
        self.simulate(count, rng)
        return count

    def prepare(self, View view not None, moves, u64 seed):
        """Sets the root. What earlier searches found below it is kept, unless memory is running out."""
        cdef int i
        if view.core is not self.core or view.seat is None or view.actor != view.seat or not moves:
            raise ValueError("the view does not fit this search")
        codes = list(dict.fromkeys([view.find(move) for move in moves]))
        cdef bint restricted = list(moves) != view.legal_moves()
        self.rng = seeded(seed)
        if restricted or self.restricted or 4 * self.used > 3 * self.capacity:
            self.clear()
        elif not self.follow_history(view.events, &view.data):
            self.clear()
        self.root, self.seat, self.root_length = view.data, view.observer, len(view.events)
        self.root_count, self.restricted, self.seldepth = len(codes), restricted, 1
        for i in range(self.root_count):
            self.root_moves[i] = codes[i]
            memset(&self.tallies[self.root_moves[i]], 0, sizeof(Tally))
        self.settle()

    def run(self, long long count, double seconds=INFINITY):
        """Makes that many simulations, or perhaps fewer once the time is up, and returns their number.

        It runs without the GIL. If `shared`, threads may call it side by side.
        """
        if self.root_length < 0:
            raise ValueError("the search has no root")
        cdef Rng rng = seeded(next64(&self.rng)) if self.shared else self.rng
        with nogil:
            count = self.simulate_for(seconds, count, &rng)
        if not self.shared:
            self.rng = rng
        return count

    def forget(self):
        """Drops the tree and keeps its memory."""
        self.root_length = -1

    @property
    def hashfull(self):
        return round(1000.0 * self.used / self.capacity)

    cdef bint follow_history(self, list events, const Slab* goal) except -1:
        # The moves are replayed and checked: a tree must never be used for another position than its own.
        cdef Slab state = self.root
        cdef Move move
        if not 0 <= self.root_length <= len(events):
            return False
        for event in events[self.root_length:]:
            move = event_move(event)
            if not self.can_make(&state, move) or not self.follow(&state, move):
                return False
            self.core.apply(&state, move)
        return self.core.hash(&state) == self.core.hash(goal)

    cdef bint can_make(self, const Slab* state, Move move) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef int i
        if actor_of(state) != NOBODY:
            for i in range(self.core.table_moves(state, moves)):
                if moves[i] == move:
                    return True
        return False

    cdef tuple spell(self, const Move* line, int length):
        """A line's tokens: those of the mover's turn, and all up to the first reveal or secret."""
        cdef Slab state = self.root
        cdef int i, own = 0
        tokens = []
        for i in range(length):
            if actor_of(&state) == CHANCE or not self.can_make(&state, line[i]):
                break
            if not self.core.knows(&state, actor_of(&state)):
                break
            if own == i and in_turn(self, &state):
                own += 1
            tokens.append(self.tokens[line[i]])
            self.core.apply(&state, line[i])
        return tuple(tokens[:own]), tuple(tokens)

    cdef object playout_row(self, const Move* line, int length, u64 visits, double utility):
        """The row of a root move that playouts have valued. `utility` is summed over `visits`."""
        cdef Tally total = self.tallies[line[0]]
        cdef double count = max(total.count, <u64>1), points = total.points / count, win, variance
        win = total.wins[self.seat] / count if self.core.for_points else utility / max(visits, <u64>1)
        if self.core.sides == 1 and self.core.for_points:
            variance = max(0.0, total.points_squared / count - points * points) / count
        else:
            variance = (win * (1 - win) + 1.0 / (visits + 1)) / (visits + 4)
        wins = tuple([total.wins[seat] / count for seat in range(self.core.players if total.count else 0)])
        return Row(*self.spell(line, length), visits, win, sqrt(variance), points, wins)


def choices_left(View view not None, u64 seed):
    """For sharing out time: the mover's mean number of choices left in this turn, and its turns left."""
    cdef Core core = view.core
    cdef Rng rng = seeded(seed)
    cdef Slab state
    cdef Move moves[MAX_MOVES]
    cdef int trial, count, last, choices = 0, turns = 0, trials = 12
    for trial in range(trials):
        state, last = view.data, -1
        core.determinize(&state, &rng)
        # Only the first trial goes on to the end of the game.
        while actor_of(&state) != NOBODY and (trial == 0 or turn_of(&state) == turn_of(&view.data)):
            if actor_of(&state) == CHANCE:
                core.apply(&state, core.sample(&state, &rng))
                continue
            count = core.moves(&state, moves)
            if actor_of(&state) == view.observer:
                choices += count > 1 and turn_of(&state) == turn_of(&view.data)
                turns += trial == 0 and turn_of(&state) != last
                last = turn_of(&state)
            core.apply(&state, moves[below(&rng, count)])
    return max(1.0, choices / <double>trials), max(1, turns)
