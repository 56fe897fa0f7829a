"""Pig: roll to add to the pot, lose it on a 1, or hold to bank it. Holding at the target wins."""

from ...bits cimport bit, hash_words, u16, u32, u64
from ...core cimport CHANCE, NOBODY, Core, Head, Move, Result, one_hot, thermometer
from ...rng cimport Rng, below, event_rng, next64


cdef enum:
    ROLL = 0
    HOLD = 1

cpdef enum:
    MAX_DECISIONS = 1000


cdef struct PigState:
    Head head  # the actor and the turn
    u16 turns  # finished turns: it names the dice of a seeded game
    u16 rolls  # in this turn, for the same purpose
    u16 mover  # whose turn it is
    u16 banked[2]  # by seat
    u16 pot  # this turn's total
    u16 decisions  # the game is drawn at MAX_DECISIONS


cdef class PigCore(Core):
    cdef int target

    def __cinit__(self, int target):
        self.players = self.sides = 2
        self.size = sizeof(PigState)
        self.feature_count = 3 * 25 + 4
        self.target = target

    cdef int moves(self, const void* state, Move* out) noexcept nogil:
        out[0], out[1] = ROLL, HOLD
        return 2

    cdef void apply(self, void* state, Move move) noexcept nogil:
        cdef PigState* s = <PigState*>state
        if s.head.actor == CHANCE:
            s.rolls += 1
            s.pot = s.pot + move + 1 if move else 0
            if move:
                s.head.actor = s.mover if s.decisions < MAX_DECISIONS else NOBODY
                return
        else:
            s.decisions += 1
            if move == ROLL:
                s.head.actor = CHANCE
                return
        s.banked[s.mover] += s.pot
        cdef bint over = s.banked[s.mover] >= self.target or s.decisions == MAX_DECISIONS
        s.pot, s.rolls, s.mover = 0, 0, 1 - s.mover
        s.turns += 1
        s.head.turn += 1
        s.head.actor = NOBODY if over else s.mover

    cdef u64 hash(self, const void* state) noexcept nogil:
        cdef PigState s = (<const PigState*>state)[0]
        s.head.turn = s.turns = s.rolls = 0
        return hash_words(&s, 2)

    cdef int outcomes(self, const void* state, Move* out, u32* weights) noexcept nogil:
        cdef int face
        for face in range(6):
            out[face], weights[face] = face, 1
        return 6

    cdef Move sample(self, const void* state, Rng* rng) noexcept nogil:
        return below(rng, 6)

    cdef Move deal(self, const void* state, u64 seed) noexcept nogil:
        cdef Rng rng = event_rng(seed, (<const PigState*>state).turns, (<const PigState*>state).rolls)
        return below(&rng, 6)

    cdef void categories(self, const void* state, int side, int* out) noexcept nogil:
        out[0] = (<const PigState*>state).banked[side]

    cdef void result(self, const void* state, Result* out) noexcept nogil:
        cdef const u16* banked = (<const PigState*>state).banked
        cdef int seat, lead
        for seat in range(2):
            lead = (banked[seat] >= self.target) - (banked[1 - seat] >= self.target)
            out.points[seat] = banked[seat]
            out.win[seat] = out.utility[seat] = <float>0.5 * (1 + lead)

    cdef void playout(self, void* state, Rng* rng) noexcept nogil:
        cdef PigState* s = <PigState*>state
        if s.head.actor == CHANCE:
            self.apply(state, below(rng, 6))
        if s.head.actor == NOBODY:
            return
        # Masks stand in for branches, which the CPU could not predict. A step is one of 12 cases: a face
        # and whether to hold. One 64-bit number yields 10 of them, with a bias under 2^-24.
        cdef int mover = s.mover, mine = s.banked[mover], theirs = s.banked[1 - mover]
        cdef int pot = s.pot, left = MAX_DECISIONS - s.decisions, draws = 0, step, ends, swap
        cdef u64 random = 0
        while left and theirs < self.target:
            if draws == 0:
                random, draws = next64(rng) >> 4, 10
            random, draws, left = (random & (bit(60) - 1)) * 12, draws - 1, left - 1
            step = random >> 60  # 0 to 5: hold; 6: roll a 1; 7 to 11: roll 2 to 6
            mine += pot & -<int>(step < 6)
            ends = -<int>(step < 7)
            pot = (pot + step - 5) & ~ends
            swap = (mine ^ theirs) & ends
            mine, theirs, mover = mine ^ swap, theirs ^ swap, mover ^ (ends & 1)
        s.banked[mover], s.banked[1 - mover], s.head.actor = mine, theirs, NOBODY

    cdef float evaluate(self, const void* state, int seat) noexcept nogil:
        cdef const PigState* s = <const PigState*>state
        if s.head.actor == CHANCE:
            return s.banked[seat] + (5 * s.pot + 20) / 6.0  # the pot that one more roll expects
        return s.banked[seat] + 100 * (s.banked[seat] >= self.target)

    cdef int features(self, const void* state, int seat, u16* out) noexcept nogil:
        cdef const PigState* s = <const PigState*>state
        cdef u16* end = thermometer(out, 0, s.banked[seat] * 25 // self.target, 25)
        end = thermometer(end, 25, s.banked[1 - seat] * 25 // self.target, 25)
        end = thermometer(end, 50, s.pot * 25 // self.target, 25)
        return one_hot(end, 75, 2 * (s.mover == seat) + (s.head.actor == CHANCE), 4) - out

    def unpack(self, bytes data):
        cdef PigState s
        self.load(data, &s)
        return s

    def pack(self, fields):
        cdef PigState s = fields
        return self.dump(&s)
