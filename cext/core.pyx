"""The game interface and its defaults.

A state is one C struct without pointers that starts with a `Head`. Nothing here checks its arguments:
`State` and each game's `from_position` do that, once.
"""

from libc.string cimport memcpy, memset

from .bits cimport hash_words
from .inputs cimport INPUT_WORDS, set_input
from .rng cimport below, event_rng, seeded


cdef class Core:
    cdef void reset(self, void* state) noexcept nogil:
        """Writes the start of a game, before any chance event, into zeroed memory."""

    cdef int moves(self, const void* state, Move* out) noexcept nogil:
        """Lists the actor's decisions, at least one. The order depends only on what the actor sees."""
        return 0

    cdef int table_moves(self, const void* state, Move* out) noexcept nogil:
        """Lists all that may be entered at a decision or a chance event.

        That is `moves` or `outcomes`, and also what is legal but pointless, HIDDEN where the move is
        private, and, where the actor's cards are masked, every move that some deal allows.
        """
        cdef u32 weights[MAX_MOVES]
        if actor_of(state) == CHANCE:
            return self.outcomes(state, out, weights)
        return self.moves(state, out)

    cdef void apply(self, void* state, Move move) noexcept nogil:
        """Makes one of `table_moves`, and goes on to the next decision or chance event."""

    cdef u64 hash(self, const void* state) noexcept nogil:
        """Covers exactly what matters for the future."""
        return hash_words(state, self.size // 8)

    cdef int audit(self, const void* state) noexcept nogil:
        """0 if the game's invariants hold, or else the game's number for the one that is broken."""
        return 0

    cdef int outcomes(self, const void* state, Move* out, u32* weights) noexcept nogil:
        """Lists the outcomes of the chance event, each with a positive weight."""
        return 0

    cdef Move sample(self, const void* state, Rng* rng) noexcept nogil:
        """Draws one of `outcomes` by its weight."""
        cdef Move moves[MAX_MOVES]
        cdef u32 weights[MAX_MOVES]
        cdef int i, total = 0, count = self.outcomes(state, moves, weights)
        for i in range(count):
            total += weights[i]
        total = below(rng, total)
        i = 0
        while total >= <int>weights[i]:
            total -= weights[i]
            i += 1
        return moves[i]

    cdef Move deal(self, const void* state, u64 seed) noexcept nogil:
        """The outcome in the deal that `seed` names. A game overrides this so that moves do not change it."""
        cdef Rng rng = event_rng(seed ^ self.hash(state), 0, 0)
        return self.sample(state, &rng)

    cdef void categories(self, const void* state, int side, int* out) noexcept nogil:
        """One side's points in each scoring category, if the game ended now."""

    cdef void scores(self, const void* state, int* out) noexcept nogil:
        """Every side's score, if the game ended now."""
        cdef int parts[MAX_CATEGORIES]
        cdef int side, i
        for side in range(self.sides):
            memset(parts, 0, sizeof(parts))
            self.categories(state, side, parts)
            out[side] = 0
            for i in range(MAX_CATEGORIES):
                out[side] += parts[i]

    cdef void result(self, const void* state, Result* out) noexcept nogil:
        """How a finished game ended. By default the highest scores share the win."""
        cdef int scores[MAX_SIDES]
        cdef int side
        self.scores(state, scores)
        for side in range(self.sides):
            out.points[side] = scores[side]
        share_win(out, scores, self.sides)

    cdef void playout(self, void* state, Rng* rng) noexcept nogil:
        """Plays to the end, by default uniformly at random. Only what `result` reads need be right after."""
        cdef Move moves[MAX_MOVES]
        while actor_of(state) != NOBODY:
            if actor_of(state) == CHANCE:
                self.apply(state, self.sample(state, rng))
            else:
                self.apply(state, moves[below(rng, self.moves(state, moves))])

    cdef float evaluate(self, const void* state, int seat) noexcept nogil:
        """What `greedy` maximizes, in points, from the seat's view alone.

        It is asked where the seat's turn ends and at a chance event inside the turn, so it must give some
        credit for effects that are still pending.
        """
        cdef int scores[MAX_SIDES]
        self.scores(state, scores)
        return scores[seat]

    cdef int features(self, const void* state, int seat, u16* out) noexcept nogil:
        """Lists the net inputs that are on, each once, relative to the seat and from its view alone."""
        return 0

    cdef void encode(self, const void* state, int seat, u64* inputs) noexcept nogil:
        """Sets the same inputs as bits of zeroed memory (inputs.pxd), which is how the net reads them."""
        cdef u16 active[MAX_ACTIVE]
        cdef int i
        for i in range(self.features(state, seat, active)):
            set_input(inputs, active[i], True)

    cdef void priors(self, const void* state, const Move* moves, int count, float* out) noexcept nogil:
        """How the rollout policy scores each of these decisions, in points."""

    cdef void prepare_rollouts(self, const void* state, RolloutRoot* out) noexcept nogil:
        """Readies a decision for many calls of `policy_rollout`."""

    cdef void policy_rollout(self, const RolloutRoot* start, const Move* line, int length, Rng* rng,
                             Result* out) noexcept nogil:
        """Makes the decisions of the line, and then lets the rollout policy play every seat to the end.

        A line may pass single chance events, so these must change neither who moves next nor their moves.
        The same random numbers should give the same cards after every line.
        """

    cdef Move observed(self, const void* state, Move move, int observer) noexcept nogil:
        """The move, or HIDDEN if the observer does not see it. `state` is the position before the move."""
        return move

    cdef void mask(self, void* state, int observer) noexcept nogil:
        """Erases what the observer cannot know, leaving what a replay of its masked history gives."""

    cdef void determinize(self, void* state, Rng* rng) noexcept nogil:
        """Fills in all that is masked, uniformly over the deals that fit."""

    cdef bint knows(self, const void* state, int seat) noexcept nogil:
        """Whether the state holds all that the seat knows, as `moves` needs for the actor."""
        return True

    cdef bint scorable(self, const void* state) noexcept nogil:
        """Whether the scores follow from what is not masked."""
        return True

    cdef int holding(self, const void* state, int seat) noexcept nogil:
        """A small number for the kind of secret that the seat holds. ISMCTS grows one tree for each."""
        return 0

    cdef int load(self, bytes data, void* state) except -1:
        if data is None or len(data) != self.size:
            raise ValueError("these bytes are not a state of this game")
        memcpy(state, <const char*>data, self.size)
        return 0

    cdef bytes dump(self, const void* state):
        return (<const char*>state)[:self.size]

    def start(self):
        """The bytes of the state before the first chance event."""
        cdef Slab state
        memset(&state, 0, sizeof(state))
        self.reset(&state)
        return self.dump(&state)

    def perft(self, bytes data, int depth):
        """Counts the move sequences of that length. Chance outcomes count as moves."""
        cdef Slab state
        cdef u64 count
        self.load(data, &state)
        with nogil:
            count = count_sequences(self, &state, depth)
        return count

    def soak(self, int games, u64 seed):
        """Plays random games, auditing every position, and returns each side's mean score."""
        cdef Slab state
        cdef Move moves[MAX_MOVES]
        cdef int scores[MAX_SIDES]
        cdef Rng rng = seeded(seed)
        cdef int game, side, broken
        start, totals = self.start(), [0] * self.sides
        for game in range(games):
            self.load(start, &state)
            while actor_of(&state) != NOBODY:
                if actor_of(&state) == CHANCE:
                    self.apply(&state, self.sample(&state, &rng))
                else:
                    self.apply(&state, moves[below(&rng, self.moves(&state, moves))])
                broken = self.audit(&state)
                if broken:
                    raise AssertionError(f"invariant {broken} is broken in game {game} of seed {seed}")
            self.scores(&state, scores)
            for side in range(self.sides):
                totals[side] += scores[side]
        return [total / games for total in totals]

    def repeat(self, str operation, list positions, int times):
        """For benchmarks: does `copy`, `hash`, `move` (list, copy, make) or `features` in each."""
        cdef Slab state, child
        cdef Move moves[MAX_MOVES]
        cdef u64 inputs[INPUT_WORDS]
        cdef int i, kind = ["copy", "hash", "move", "features"].index(operation)
        for data in positions:
            self.load(data, &state)
            for i in range(times if actor_of(&state) >= 0 else 0):
                if kind == 1:
                    self.hash(&state)
                elif kind == 3:
                    memset(inputs, 0, sizeof(inputs))
                    self.encode(&state, actor_of(&state), inputs)
                else:
                    memcpy(&child, &state, self.size)
                    if kind == 2:
                        self.apply(&child, moves[i % self.moves(&child, moves)])
                    else:
                        self.knows(&child, 0)  # the compiler must not drop the copy


cdef u64 count_sequences(Core core, const Slab* state, int depth) noexcept nogil:
    cdef Move moves[MAX_MOVES]
    cdef u32 weights[MAX_MOVES]
    cdef Slab child
    cdef u64 total = 0
    cdef int i, count = 0
    if depth <= 0:
        return 1
    if actor_of(state) == CHANCE:
        count = core.outcomes(state, moves, weights)
    elif actor_of(state) != NOBODY:
        count = core.moves(state, moves)
    if depth == 1:
        return count
    for i in range(count):
        memcpy(&child, state, core.size)
        core.apply(&child, moves[i])
        total += count_sequences(core, &child, depth - 1)
    return total
