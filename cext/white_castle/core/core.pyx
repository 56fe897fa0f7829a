"""The White Castle. A turn is a stack of pending effects, which one interpreter works off (rules.pxd)."""

from ...bits cimport hash_words, mix, u16, u32, u64
from ...core cimport CHANCE, MAX_MOVES, Core, Move, Result, features_by_encoding, list_bits, share_win
from ...rng cimport Rng
from ..ai.eval cimport static_eval
from ..ai.features cimport FEATURES, encode_castle
from ..ai.playout cimport play_out
from .actions cimport choose
from .audit cimport audit_castle
from .chance cimport (Throws, gather_decks, is_roll, list_outcomes, list_throws, random_outcome, reveal,
                      rng_of_event)
from .movegen cimport bank_of, exchange_options, options, pointless_options
from .rival cimport rival_acts
from .rules cimport begin_turn, settle
from .scoring cimport score
from .state cimport DRAFTING, GARDENING, PLAIN_MOVES, SETUP, THE_WELL, TURNS, Castle, Tables, is_full
from .tiles cimport Layouts, count_layouts, note_colours


cdef enum:
    BOARD_WORDS = 15  # of a state, before the players
    PLAYER_WORDS = 4

cdef Layouts layouts
count_layouts(&layouts)


cdef class CastleCore(Core):
    cdef Tables tables
    cdef Throws throws

    def __cinit__(self, tables):
        self.tables = tables
        self.players, self.sides = self.tables.players, self.tables.sides
        self.size = sizeof(Castle)
        self.feature_count = FEATURES
        list_throws(&self.tables, &self.throws)

    cdef void reset(self, void* state) noexcept nogil:
        cdef Castle* s = <Castle*>state
        cdef int side
        s.head.actor = CHANCE
        gather_decks(s, &self.tables)
        for side in range(self.sides):  # WC-9
            s.order[side] = s.ranks[side] = side
            s.players[side].home[0] = s.players[side].home[1] = s.players[side].home[2] = 5
        if self.players == 1:  # WC-45
            s.players[1].points, s.players[1].space = self.tables.rival_points, self.tables.rival_space
            if self.tables.rival_space:
                s.order[0] = s.ranks[0] = 1
                s.order[1] = s.ranks[1] = 0

    cdef int moves(self, const void* state, Move* out) noexcept nogil:
        cdef const Castle* s = <const Castle*>state
        return list_bits(options(s, &self.tables), bank_of(s.stack[s.depth - 1].kind), out)

    cdef int table_moves(self, const void* state, Move* out) noexcept nogil:
        cdef const Castle* s = <const Castle*>state
        cdef u32 weights[MAX_MOVES]
        if s.head.actor == CHANCE:
            return list_outcomes(s, &self.tables, &layouts, True, out, weights)
        cdef int bank = bank_of(s.stack[s.depth - 1].kind)
        cdef u64 found = options(s, &self.tables) | pointless_options(s, &self.tables)
        cdef u64 exchanges = exchange_options(&s.players[s.head.actor].purse)
        if bank == PLAIN_MOVES:
            return list_bits(found | exchanges, bank, out)
        cdef int count = list_bits(found, bank, out)
        return count + list_bits(exchanges, PLAIN_MOVES, out + count)

    cdef void apply(self, void* state, Move move) noexcept nogil:
        cdef Castle* s = <Castle*>state
        if s.head.actor == CHANCE:
            reveal(s, &self.tables, move)
        else:
            choose(s, &self.tables, move)
        settle(s, &self.tables)

    cdef u64 hash(self, const void* state) noexcept nogil:
        cdef Castle s = (<const Castle*>state)[0]
        cdef int space
        s.head.turn = s.redeals = 0
        for space in range(THE_WELL):
            if is_full(&s, &self.tables, space):  # no die will cover these
                s.dice[space][0] = s.dice[space][1] = 1
        cdef u64 pending = hash_words(s.stack, (s.depth + 1) // 2)
        return mix(hash_words(&s, BOARD_WORDS + PLAYER_WORDS * self.sides) + 3 * pending)

    cdef int audit(self, const void* state) noexcept nogil:
        return audit_castle(<const Castle*>state, &self.tables)

    cdef int outcomes(self, const void* state, Move* out, u32* weights) noexcept nogil:
        return list_outcomes(<const Castle*>state, &self.tables, &layouts, False, out, weights)

    cdef Move sample(self, const void* state, Rng* rng) noexcept nogil:
        cdef const Castle* s = <const Castle*>state
        if s.stage == SETUP and not is_roll(s):
            return Core.sample(self, state, rng)
        return random_outcome(s, &self.tables, &self.throws, rng)

    cdef Move deal(self, const void* state, u64 seed) noexcept nogil:
        cdef Rng rng = rng_of_event(<const Castle*>state, seed)
        return self.sample(state, &rng)

    cdef void categories(self, const void* state, int side, int* out) noexcept nogil:
        score(<const Castle*>state, &self.tables, side, out)

    cdef void scores(self, const void* state, int* out) noexcept nogil:
        cdef int parts[7]
        cdef int side
        for side in range(self.sides):
            out[side] = score(<const Castle*>state, &self.tables, side, parts)

    cdef void result(self, const void* state, Result* out) noexcept nogil:
        cdef const Castle* s = <const Castle*>state
        cdef int ranks[4]
        cdef int place, side
        CastleCore.scores(self, state, ranks)
        for place in range(self.sides):  # WC-43
            side = s.order[place]
            out.points[side] = ranks[side]
            ranks[side] = 4 * ranks[side] - place
        share_win(out, ranks, self.sides)

    cdef void playout(self, void* state, Rng* rng) noexcept nogil:
        cdef Castle* s = <Castle*>state
        while s.stage == SETUP:
            self.apply(state, self.sample(state, rng))
        play_out(s, &self.tables, &self.throws, rng)

    cdef float evaluate(self, const void* state, int seat) noexcept nogil:
        return static_eval(<const Castle*>state, &self.tables, seat)

    cdef int features(self, const void* state, int seat, u16* out) noexcept nogil:
        return features_by_encoding(self, state, seat, out)

    cdef void encode(self, const void* state, int seat, u64* inputs) noexcept nogil:
        encode_castle(<const Castle*>state, &self.tables, seat, inputs)

    def unpack(self, bytes data):
        cdef Castle s
        self.load(data, &s)
        return s

    def pack(self, fields):
        """The state of checked fields, run on to its next decision. An empty stack starts the turn."""
        cdef Castle s = fields
        note_colours(&s)
        if not s.depth and s.stage in (DRAFTING, TURNS, GARDENING):
            begin_turn(&s, &self.tables)
        settle(&s, &self.tables)
        s.head.turn = 0
        return self.dump(&s)

    def after_rival(self, bytes data):
        """The fields just after the rival's action, which must be due, and before anything that follows."""
        cdef Castle s
        self.load(data, &s)
        rival_acts(&s, &self.tables)
        return s
