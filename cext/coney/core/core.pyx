"""Coney's compiled core. The .pxd files of core/ and ai/ hold the work."""

from libc.string cimport memcpy, memset

from ...bits cimport hash_words, u16, u32, u64
from ...core cimport CHANCE, HIDDEN, Core, Move, Result, Slab, share_win
from ...rng cimport Rng, event_rng, next64, seeded
from ..ai.heuristics cimport Projection, appraise_farm
from .audit cimport first_fault
from .cardset cimport EMPTY, FACES, MAX_CARDS, Cards, from_card, pop, some, top_card, without
from .compile cimport compile_tables
from ..ai.eval cimport evaluation
from .farm cimport Survey, legal_spots, playable, survey
from ..ai.features cimport FEATURE_COUNT, list_features
from ..ai.playout cimport any_card, play_lightly
from .movegen cimport can_build, list_options, may_stop
from .scoring cimport coupon_points, score, standing, total_score
from .secrets cimport fill_seats, is_masked, mask_seat, unseen_of
from .state cimport CARD, DEAL, DRAWING, HUTCH_CARD, REFILL, Game, Seat
from .tables cimport CELLS, Card, Tables
from .rules cimport is_private_hutch, perform, settle


cdef inline bint is_stuck(const Tables* t, const Game* g) noexcept nogil:
    """Whether the mover has chosen Play with a hand that does not allow it."""
    cdef const Seat* seat = &g.seats[g.mover]
    return g.step == CARD and not (may_stop(g) or can_build(seat) or some(playable(t, seat, seat.hand)))


cdef inline int list_deck(const Game* g, Move* out) noexcept nogil:
    cdef Cards deck = unseen_of(g, g.newest)
    cdef int count = 0
    while some(deck):
        out[count] = pop(&deck)
        count += 1
    return count


cdef class ConeyCore(Core):
    cdef Tables tables

    def __cinit__(self, int players, int reserve_limit, bint hutch_frees_neighbours, list cards):
        cdef Card card
        cdef int i
        if not 2 <= players <= 4 or not 4 * players + 3 <= len(cards) <= MAX_CARDS:
            raise ValueError("too few or too many players or cards")
        self.players = self.sides = self.tables.players = players
        self.size = sizeof(Game)
        self.feature_count = FEATURE_COUNT
        self.has_secrets = True
        self.tables.count, self.tables.reserve_limit = len(cards), reserve_limit
        self.tables.hutch_frees_neighbours = hutch_frees_neighbours
        for i in range(len(cards)):
            card = cards[i]
            self.tables.cards[i] = card
        compile_tables(&self.tables)

    @property
    def hutch_frees_neighbours(self):
        return self.tables.hutch_frees_neighbours

    cdef void reset(self, void* state) noexcept nogil:
        # CO-2
        cdef Game* g = <Game*>state
        cdef int seat, kind
        g.head.actor, g.step, g.round, g.chosen = CHANCE, DEAL, 1, EMPTY
        g.unseen, g.deck_size = without(from_card(0), from_card(self.tables.count)), self.tables.count
        for seat in range(self.players):
            memset(g.seats[seat].cells, EMPTY, CELLS + 1)
            for kind in range(3):
                g.seats[seat].stock[kind] = 1

    cdef int moves(self, const void* state, Move* out) noexcept nogil:
        return list_options(&self.tables, <const Game*>state, out, False)

    cdef int table_moves(self, const void* state, Move* out) noexcept nogil:
        cdef const Game* g = <const Game*>state
        if g.head.actor != CHANCE:
            return list_options(&self.tables, g, out, True)
        cdef int count = list_deck(g, out)
        out[count] = HIDDEN
        return count + (g.step != REFILL)

    cdef void apply(self, void* state, Move move) noexcept nogil:
        perform(&self.tables, <Game*>state, move)
        settle(&self.tables, <Game*>state)

    cdef u64 hash(self, const void* state) noexcept nogil:
        cdef Slab copy
        cdef Game* g = <Game*>&copy
        memcpy(g, state, sizeof(Game))
        g.head.turn = g.shuffles = 0
        return hash_words(&copy, sizeof(Game) // 8)

    cdef int audit(self, const void* state) noexcept nogil:
        return first_fault(&self.tables, <const Game*>state)

    cdef int outcomes(self, const void* state, Move* out, u32* weights) noexcept nogil:
        cdef int i, count = list_deck(<const Game*>state, out)
        for i in range(count):
            weights[i] = 1
        return count

    cdef Move sample(self, const void* state, Rng* rng) noexcept nogil:
        cdef const Game* g = <const Game*>state
        return any_card(unseen_of(g, g.newest), rng)

    cdef Move deal(self, const void* state, u64 seed) noexcept nogil:
        # Each seat, and the market, has an order of the deck to itself and gets the first card that is
        # left in it, so that one seat's draws hardly change another's.
        cdef const Game* g = <const Game*>state
        cdef Cards deck = unseen_of(g, g.newest)
        cdef Rng rng = event_rng(seed, 4 if g.step == REFILL else g.mover, g.shuffles)
        return top_card(deck, next64(&rng))

    cdef void categories(self, const void* state, int side, int* out) noexcept nogil:
        score(&self.tables, &(<const Game*>state).seats[side], out)

    cdef void scores(self, const void* state, int* out) noexcept nogil:
        cdef int seat
        for seat in range(self.players):
            out[seat] = total_score(&self.tables, &(<const Game*>state).seats[seat])

    cdef void result(self, const void* state, Result* out) noexcept nogil:
        cdef const Seat* seats = (<const Game*>state).seats
        cdef long long standings[4]
        cdef int ranks[4]
        cdef int seat, other, points
        for seat in range(self.players):
            points = total_score(&self.tables, &seats[seat])
            out.points[seat], standings[seat] = points, standing(&self.tables, &seats[seat], points)
        for seat in range(self.players):
            ranks[seat] = 0
            for other in range(self.players):
                ranks[seat] += standings[seat] > standings[other]
        share_win(out, ranks, self.players)

    cdef void playout(self, void* state, Rng* rng) noexcept nogil:
        cdef Rng local = rng[0]
        self.determinize(state, &local)
        play_lightly(&self.tables, <Game*>state, &local)
        rng[0] = local

    cdef float evaluate(self, const void* state, int seat) noexcept nogil:
        return evaluation(&self.tables, <const Game*>state, seat)

    cdef int features(self, const void* state, int seat, u16* out) noexcept nogil:
        return list_features(&self.tables, <const Game*>state, seat, out)

    cdef Move observed(self, const void* state, Move move, int observer) noexcept nogil:
        # CO-36, CO-37
        cdef const Game* g = <const Game*>state
        if observer == g.mover:
            return move
        if g.step == HUTCH_CARD:
            return HIDDEN if is_private_hutch(g, move) else move
        return HIDDEN if g.step in (DEAL, DRAWING) and not is_masked(g, g.mover) else move

    cdef void mask(self, void* state, int observer) noexcept nogil:
        cdef int seat
        for seat in range(self.players):
            if seat != observer:
                mask_seat(<Game*>state, seat)

    cdef void determinize(self, void* state, Rng* rng) noexcept nogil:
        cdef Game* g = <Game*>state
        cdef Game view
        if g.step != CARD or not is_masked(g, g.mover):
            fill_seats(&self.tables, g, rng)
            return
        view = g[0]
        fill_seats(&self.tables, g, rng)
        while is_stuck(&self.tables, g):  # some deal fits, or the Play would have been refused
            g[0] = view
            fill_seats(&self.tables, g, rng)

    cdef bint knows(self, const void* state, int seat) noexcept nogil:
        return not is_masked(<const Game*>state, seat)

    cdef int checked(self, int seat) except -1:
        if not 0 <= seat < self.players:
            raise ValueError("no such seat")
        return seat

    def unpack(self, bytes data):
        cdef Game game
        self.load(data, &game)
        return game

    def pack(self, fields):
        cdef Game game = fields
        return self.dump(&game)

    def fault(self, bytes data):
        """The first invariant that a state breaks, or 0. Its fields must be in range."""
        cdef Game game
        self.load(data, &game)
        return first_fault(&self.tables, &game)

    def settled(self, bytes data):
        """A sound state after its automatic decisions."""
        cdef Game game
        self.load(data, &game)
        settle(&self.tables, &game)
        return self.dump(&game)

    def coupons(self, bytes data, int seat):
        """The points of the coupon in each cell."""
        cdef Game game
        self.load(data, &game)
        cdef const Seat* player = &game.seats[self.checked(seat)]
        return [coupon_points(&self.tables, player, cell) for cell in range(CELLS)]

    def growth(self, bytes data, int seat):
        """The plain gains of a Growth, by the letters of goods."""
        cdef Game game
        cdef Projection view
        self.load(data, &game)
        view.seat = game.seats[self.checked(seat)]
        appraise_farm(&self.tables, &view)
        return view.growth

    def spots(self, bytes data, int seat, int card):
        """A bit for each spot of the seat's farm where the card, or a hutch, may go."""
        cdef Game game
        cdef Survey farm
        self.load(data, &game)
        if not 0 <= card < FACES:
            raise ValueError("no such card")
        survey(&self.tables, &game.seats[self.checked(seat)], &farm)
        return legal_spots(&self.tables, &farm, card)

    def light_games(self, int games, u64 seed):
        """Plays whole games by the playout. Gives each one's rounds, reshuffles, largest farm and scores."""
        cdef Game game
        cdef int scores[4]
        cdef Rng rng = seeded(seed)
        start, played = self.start(), []
        for _ in range(games):
            self.load(start, &game)
            self.playout(&game, &rng)
            self.scores(&game, scores)
            largest = max([game.seats[seat].size for seat in range(self.players)])
            played.append((game.round, game.shuffles, largest, [scores[i] for i in range(self.players)]))
        return played
