# The game interface. docs/adding-a-game.md walks through it.
from libc.string cimport memset

from .bits cimport i8, lowest, u8, u16, u32, u64
from .inputs cimport INPUT_WORDS, list_inputs, words_for
from .rng cimport Rng


cpdef enum:
    CHANCE = -1  # an actor
    NOBODY = -2  # the actor of a finished game; as an observer, someone who sees only what is public
    HIDDEN = 0xFFFF  # the move that an observer sees in place of a private one

cdef enum:
    MAX_SIDES = 4
    MAX_MOVES = 256  # decisions or chance outcomes in one position
    MAX_CATEGORIES = 8
    MAX_ACTIVE = 512  # net features that are on in one position
    STATE_WORDS = 64

# An index into the core's decision tokens or, at a chance event, into its outcome tokens.
ctypedef u16 Move


cdef struct Head:
    # The first field of every state, so that a search reads it without a call.
    i8 actor  # a seat, CHANCE or NOBODY
    u8 turn  # changes when a seat's turn ends, and only then; it may wrap


cdef struct Slab:
    u64 words[STATE_WORDS]  # room for a state of any game


cdef struct RolloutRoot:
    u64 words[4 * STATE_WORDS]  # room for a state and for what all playouts from it share


cdef struct Result:
    float points[MAX_SIDES]  # the final scores
    float win[MAX_SIDES]  # the shares of the win
    float utility[MAX_SIDES]  # what a plain search maximizes, from 0 to 1


cdef class Core:
    cdef readonly int players  # seats that decide
    cdef readonly int sides  # scores: the seats, then an automatic rival if there is one
    cdef readonly int size  # bytes in a state
    cdef readonly int feature_count  # inputs of a value net; 0 if the game gives no features
    cdef readonly bint has_secrets  # some seat knows what another does not
    cdef readonly bint has_policy  # it has `priors`, `prepare_rollouts` and `policy_rollout`
    cdef readonly bint for_points  # utility is the scaled score and not the share of the win

    # Rules.
    cdef void reset(self, void* state) noexcept nogil
    cdef int moves(self, const void* state, Move* out) noexcept nogil
    cdef int table_moves(self, const void* state, Move* out) noexcept nogil
    cdef void apply(self, void* state, Move move) noexcept nogil
    cdef u64 hash(self, const void* state) noexcept nogil
    cdef int audit(self, const void* state) noexcept nogil

    # Chance.
    cdef int outcomes(self, const void* state, Move* out, u32* weights) noexcept nogil
    cdef Move sample(self, const void* state, Rng* rng) noexcept nogil
    cdef Move deal(self, const void* state, u64 seed) noexcept nogil

    # Scores.
    cdef void categories(self, const void* state, int side, int* out) noexcept nogil
    cdef void scores(self, const void* state, int* out) noexcept nogil
    cdef void result(self, const void* state, Result* out) noexcept nogil

    # Help for the bots.
    cdef void playout(self, void* state, Rng* rng) noexcept nogil
    cdef float evaluate(self, const void* state, int seat) noexcept nogil
    cdef int features(self, const void* state, int seat, u16* out) noexcept nogil
    cdef void encode(self, const void* state, int seat, u64* inputs) noexcept nogil
    cdef void priors(self, const void* state, const Move* moves, int count, float* out) noexcept nogil
    cdef void prepare_rollouts(self, const void* state, RolloutRoot* out) noexcept nogil
    cdef void policy_rollout(self, const RolloutRoot* start, const Move* line, int length, Rng* rng,
                             Result* out) noexcept nogil

    # Secrets.
    cdef Move observed(self, const void* state, Move move, int observer) noexcept nogil
    cdef void mask(self, void* state, int observer) noexcept nogil
    cdef void determinize(self, void* state, Rng* rng) noexcept nogil
    cdef bint knows(self, const void* state, int seat) noexcept nogil
    cdef bint scorable(self, const void* state) noexcept nogil
    cdef int holding(self, const void* state, int seat) noexcept nogil

    cdef int load(self, bytes data, void* state) except -1
    cdef bytes dump(self, const void* state)


cdef inline int actor_of(const void* state) noexcept nogil:
    return (<const Head*>state).actor


cdef inline int turn_of(const void* state) noexcept nogil:
    return (<const Head*>state).turn


cdef inline void share_win(Result* out, const int* ranks, int sides) noexcept nogil:
    """Splits the win, and the utility with it, among the sides of the highest rank."""
    cdef int side, best = ranks[0], leaders = 0
    for side in range(1, sides):
        best = max(best, ranks[side])
    for side in range(sides):
        leaders += ranks[side] == best
    for side in range(sides):
        out.win[side] = (ranks[side] == best) / <float>leaders
        out.utility[side] = out.win[side]


cdef inline int features_by_encoding(Core core, const void* state, int seat, u16* out) noexcept nogil:
    """`features`, for a game that writes `encode`."""
    cdef u64 inputs[INPUT_WORDS]
    memset(inputs, 0, sizeof(inputs))
    core.encode(state, seat, inputs)
    return list_inputs(inputs, words_for(core.feature_count), out)


cdef inline u16* thermometer(u16* out, int first, int value, int length) noexcept nogil:
    """Turns on min(value, length) features from `first`, and returns the next free place."""
    cdef int i, count = max(0, min(value, length))
    for i in range(count):
        out[i] = first + i
    return out + count


cdef inline u16* one_hot(u16* out, int first, int value, int length) noexcept nogil:
    """Turns on one of `length` features from `first`, and returns the next free place."""
    out[0] = first + max(0, min(value, length - 1))
    return out + 1


cdef inline int list_bits(u64 bits, int first, Move* out) noexcept nogil:
    cdef int count = 0
    while bits:
        out[count] = first + lowest(bits)
        bits &= bits - 1
        count += 1
    return count


cdef inline int list_even_odds(u64 bits, int first, Move* out, u32* weights) noexcept nogil:
    cdef int i, count = list_bits(bits, first, out)
    for i in range(count):
        weights[i] = 1
    return count
