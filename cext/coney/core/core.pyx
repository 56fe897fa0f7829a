"""Coney's compiled core. The .pxd files of core/ and ai/ hold the work."""

import itertools

from libc.string cimport memset

from ...bits cimport u16, u32, u64
from ...core cimport CHANCE, HIDDEN, Core, Move, Result, features_by_encoding, share_win
from ...rng cimport Rng, seeded
from ..ai.afterstate cimport quick_score
from ..ai.eval cimport evaluation
from ..ai.features cimport FEATURE_COUNT, encode_game
from ..ai.playout cimport roll_out
from ..ai.profile cimport Profile, compile_profile
from .audit cimport first_fault
from .cardset cimport cards_of, some
from .chance cimport any_card, list_deck, seeded_card
from .compile cimport compile_tables
from .farm cimport OpenCells, find_open_cells, legal_spots, playable
from .hash cimport hash_game
from .movegen cimport can_build, list_options, may_stop
from .rules cimport is_private_hutch, perform, settle, times_for
from .scoring cimport coupon_points, score, standing, total_score
from .secrets cimport fill_seats, is_masked, mask_seat, unseen_of
from .state cimport (AT_GROWTH, CARD, CELLS, DEAL, DRAWING, EMPTY, FACES, F_SWAP, HUTCH_CARD, MAX_CARDS,
                     REFILL, Cards, Game, Seat)
from .tables cimport LETTERS, MAX_RULES, Ability, Card, Tables


cdef inline bint is_stuck(const Tables* t, const Game* g) noexcept nogil:
    """Whether the mover has chosen Play with a hand that does not allow it."""
    cdef const Seat* seat = &g.seats[g.mover]
    return g.step == CARD and not (may_stop(g) or can_build(seat) or some(playable(t, seat, seat.hand)))


cdef Cards card_set(bits):
    return cards_of(bits & 0xFFFF_FFFF_FFFF_FFFF, bits >> 64)


cdef void load_ability(Ability* out, dict fields):
    out.when, out.form, out.scope = fields["when"], fields["form"], fields["scope"]
    out.value, out.number, out.capacity = fields["value"], fields["number"], fields["capacity"]
    out.kind, out.cells = fields["kind"], fields["cells"]
    out.price, out.goods, out.filter_count = fields["price"], fields["goods"], len(fields["filters"][:3])
    for i in range(out.filter_count):
        out.filters[i] = card_set(fields["filters"][i])


cdef void load_card(Card* out, dict fields):
    out.colour, out.vp, out.logo = fields["colour"], fields["vp"], fields["logo"]
    out.cost, out.reward, out.is_choice = fields["cost"], fields["reward"], fields["is_choice"]
    out.ability_count, out.rule_count = len(fields["abilities"][:2]), len(fields["rules"][:MAX_RULES])
    for i in range(out.ability_count):
        load_ability(&out.abilities[i], fields["abilities"][i])
    for i in range(out.rule_count):
        counted, out.rules[i].is_demand, out.rules[i].threshold = fields["rules"][i]
        out.rules[i].counted = card_set(counted)


profile_ids = itertools.count(1)


cdef class ConeyCore(Core):
    cdef Tables tables
    cdef Profile profile

    def __cinit__(self, int players, int reserve_limit, bint hutch_frees_neighbours, list cards):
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
            load_card(&self.tables.cards[i], cards[i])
        compile_tables(&self.tables)
        self.profile.id = next(profile_ids)
        compile_profile(&self.tables, &self.profile)

    @property
    def hutch_frees_neighbours(self):
        return self.tables.hutch_frees_neighbours

    cdef void reset(self, void* state) noexcept nogil:
        # CO-2
        cdef Game* g = <Game*>state
        cdef int seat, kind
        g.head.actor, g.step, g.round, g.chosen = CHANCE, DEAL, 1, EMPTY
        g.unseen, g.deck_size = self.tables.deck, self.tables.count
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
        return hash_game(&self.tables, <const Game*>state)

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
        return seeded_card(<const Game*>state, seed)

    cdef void categories(self, const void* state, int side, int* out) noexcept nogil:
        score(&self.tables, &(<const Game*>state).seats[side], out)

    cdef void scores(self, const void* state, int* out) noexcept nogil:
        cdef int seat
        for seat in range(self.players):
            out[seat] = quick_score(&self.tables, &self.profile, &(<const Game*>state).seats[seat], seat)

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
        roll_out(&self.tables, <Game*>state, &local)
        rng[0] = local

    cdef float evaluate(self, const void* state, int seat) noexcept nogil:
        return evaluation(&self.tables, &self.profile, <const Game*>state, seat)

    cdef int features(self, const void* state, int seat, u16* out) noexcept nogil:
        return features_by_encoding(self, state, seat, out)

    cdef void encode(self, const void* state, int seat, u64* inputs) noexcept nogil:
        encode_game(&self.tables, &self.profile, <const Game*>state, seat, inputs)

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
        """The gains of a Growth that need no choice and no exchange, by the letters of goods."""
        cdef Game game
        cdef const Ability* effect
        cdef int cell, i, letter
        self.load(data, &game)
        cdef const Seat* player = &game.seats[self.checked(seat)]
        goods = [0] * LETTERS
        for cell in range(CELLS):
            for i in range(0 if self.tables.cards[player.cells[cell]].is_choice else 2):
                effect = &self.tables.cards[player.cells[cell]].abilities[i]
                for letter in range(LETTERS if effect.when == AT_GROWTH and effect.form != F_SWAP else 0):
                    goods[letter] += effect.goods[letter] * times_for(&self.tables, player, effect, cell)
        return goods

    def spots(self, bytes data, int seat, int card):
        """A bit for each spot of the seat's farm where the card, or a hutch, may go."""
        cdef Game game
        cdef OpenCells farm
        self.load(data, &game)
        if not 0 <= card < FACES:
            raise ValueError("no such card")
        find_open_cells(&self.tables, &game.seats[self.checked(seat)], &farm)
        return legal_spots(&self.tables, &farm, card)

    def rollouts(self, int games, u64 seed):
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
