"""Floriferous behind the game interface. The .pxd files of core/ and ai/ hold the work."""

from ...bits cimport u16, u32, u64
from ...core cimport Core, Move, Result, RolloutRoot, features_by_encoding, list_even_odds, share_win
from ...rng cimport Rng, seeded
from ..ai.eval cimport static_eval
from ..ai.features cimport FEATURE_COUNT, encode_garden
from ..ai.heuristics cimport Estimates, tabulate_estimates
from ..ai.playout cimport Placings, play_out
from ..ai.policy.rollout cimport Policy, Prefix, Rollout, begin_rollout, finish_rollout, score_moves
from ..ai.policy.tables cimport Faces, Stages, Weights, tabulate_faces, tabulate_stages
from .audit cimport broken_invariant
from .chance cimport candidates, random_outcome, seeded_outcome, source_of
from .hash cimport hash_garden
from .movegen cimport list_moves, list_penalties
from .rules cimport call_next_deal, call_next_picker, make_move, set_up
from .scoring cimport count_levels, desire_points, match_size, score, score_parts, tie_rank
from .state cimport DAYS, DEAL, MAX_CELLS, PENALTY, PICK, SEATS, SET_UP, Garden, Levels, Setup

from itertools import permutations


cdef class FloriferousCore(Core):
    cdef Setup setup
    cdef Placings placings
    cdef Estimates estimates
    cdef Faces faces
    cdef Stages stages
    cdef Policy policy

    def __cinit__(self, setup, weights):
        self.setup = setup
        self.players = self.sides = self.setup.players
        self.size = sizeof(Garden)
        self.feature_count = FEATURE_COUNT
        self.for_points = self.setup.solo
        tabulate_estimates(&self.setup, &self.estimates)
        if weights is not None:
            assert sizeof(Rollout) <= sizeof(RolloutRoot)
            tabulate_faces(&self.setup, &self.faces)
            self.tabulate(weights, &self.stages)
            self.policy, self.has_policy = Policy(&self.faces, &self.stages, NULL), True
        for rows in permutations(range(self.setup.rows), self.players):
            for seat, row in enumerate(rows):
                self.placings.rows[self.placings.count][seat] = row
            self.placings.count += 1

    cdef void reset(self, void* state) noexcept nogil:
        set_up(&self.setup, <Garden*>state)

    cdef int moves(self, const void* state, Move* out) noexcept nogil:
        return list_moves(&self.setup, <const Garden*>state, out)

    cdef int table_moves(self, const void* state, Move* out) noexcept nogil:
        if (<const Garden*>state).phase == PENALTY:
            return list_penalties(<const Garden*>state, True, out)
        return Core.table_moves(self, state, out)

    cdef void apply(self, void* state, Move move) noexcept nogil:
        make_move(&self.setup, <Garden*>state, move)

    cdef u64 hash(self, const void* state) noexcept nogil:
        return hash_garden(&self.setup, <const Garden*>state)

    cdef int audit(self, const void* state) noexcept nogil:
        return broken_invariant(&self.setup, <const Garden*>state)

    cdef int outcomes(self, const void* state, Move* out, u32* weights) noexcept nogil:
        cdef int source = source_of(&self.setup, <const Garden*>state)
        cdef u64 cards = candidates(&self.setup, <const Garden*>state, source)
        return list_even_odds(cards, self.setup.first_outcome[source], out, weights)

    cdef Move sample(self, const void* state, Rng* rng) noexcept nogil:
        return random_outcome(&self.setup, <const Garden*>state, rng)

    cdef Move deal(self, const void* state, u64 seed) noexcept nogil:
        return seeded_outcome(&self.setup, <const Garden*>state, seed)

    cdef void categories(self, const void* state, int side, int* out) noexcept nogil:
        score_parts(&self.setup, <const Garden*>state, side, out)

    cdef void scores(self, const void* state, int* out) noexcept nogil:
        cdef int seat
        for seat in range(self.players):
            out[seat] = score(&self.setup, <const Garden*>state, seat)

    cdef void result(self, const void* state, Result* out) noexcept nogil:
        cdef int ranks[SEATS]
        cdef int seat, points
        for seat in range(self.players):
            points = score(&self.setup, <const Garden*>state, seat)
            out.points[seat] = points
            ranks[seat] = tie_rank(<const Garden*>state, seat, points, self.setup.win_ties)  # FL-30
        share_win(out, ranks, self.players)
        if self.setup.solo:  # the scale is beyond any score seen in play
            out.utility[0] = min(1.0, out.points[0] / (20 * self.setup.columns - 20))

    cdef void playout(self, void* state, Rng* rng) noexcept nogil:
        play_out(&self.setup, &self.placings, <Garden*>state, rng)

    cdef float evaluate(self, const void* state, int seat) noexcept nogil:
        return static_eval(&self.setup, &self.estimates, <const Garden*>state, seat)

    cdef int features(self, const void* state, int seat, u16* out) noexcept nogil:
        return features_by_encoding(self, state, seat, out)

    cdef void encode(self, const void* state, int seat, u64* inputs) noexcept nogil:
        encode_garden(&self.setup, &self.estimates, <const Garden*>state, seat, inputs)

    cdef void priors(self, const void* state, const Move* moves, int count, float* out) noexcept nogil:
        score_moves(&self.setup, self.policy, <const Garden*>state, moves, count, out)

    cdef void prepare_rollouts(self, const void* state, RolloutRoot* out) noexcept nogil:
        begin_rollout(&self.setup, &self.faces, <const Garden*>state, <Rollout*>out)

    cdef void policy_rollout(self, const RolloutRoot* start, const Move* line, int length, Rng* rng,
                             Result* out) noexcept nogil:
        cdef Rollout rollout = (<const Rollout*>start)[0]
        cdef Prefix prefix
        prefix.rows, prefix.left = line, length
        finish_rollout(&self.setup, self.policy, &rollout, prefix, rng)
        self.result(&rollout.garden, out)

    cdef int tabulate(self, weights, Stages* out) except -1:
        cdef Weights by_day[DAYS]
        by_day = weights
        tabulate_stages(&self.setup, &self.estimates, by_day, out)
        return 0

    def unpack(self, bytes data):
        cdef Garden garden
        self.load(data, &garden)
        return garden

    def pack(self, fields):
        """The state with these checked fields. Who picks next, or which cell is dealt next, follows."""
        cdef Garden garden = fields
        if garden.phase == DEAL:
            call_next_deal(&self.setup, &garden, 0)
        elif garden.phase == PICK:
            call_next_picker(&self.setup, &garden)
        return self.dump(&garden)

    def score_parts(self, bytes data, unsigned int seat):
        cdef Garden garden
        cdef int parts[6]
        self.load(data, &garden)
        score_parts(&self.setup, &garden, seat % self.players, parts)
        return parts

    def bounty_match(self, unsigned int bounty, u64 cards):
        return match_size(&self.setup.bounties[bounty % 16], cards)

    def arrangement_match(self, unsigned int card, u64 cards):
        return match_size(&self.setup.demands[card % 64], cards)

    def desire_points(self, unsigned int desire, u64 cards):
        cdef Levels levels
        count_levels(&self.setup, cards, &levels)
        return desire_points(&self.setup.desires[desire % 32], &levels)

    def mean_playout(self, bytes data, int games, u64 seed):
        """Each seat's mean score over playouts from a position."""
        cdef Garden start, garden
        cdef Result result
        cdef Rng rng = seeded(seed)
        cdef double totals[SEATS]
        cdef int seat
        self.load(data, &start)
        totals = [0, 0, 0, 0]
        for _ in range(games):
            garden = start
            self.playout(&garden, &rng)
            self.result(&garden, &result)
            for seat in range(self.players):
                totals[seat] += result.points[seat]
        return [totals[seat] / games for seat in range(self.players)]

    def rollout_ending(self, bytes data, list rows, u64 seed):
        """The fields at the end of a rollout, from a pick and with these rows first."""
        cdef Garden garden
        cdef Rollout rollout
        cdef Move line[MAX_CELLS]
        cdef Move open_rows[MAX_CELLS]
        cdef Prefix prefix = Prefix(&line[0], min(len(rows), MAX_CELLS))
        cdef Rng rng = seeded(seed)
        self.load(data, &garden)
        if not self.has_policy or garden.phase != PICK:
            raise ValueError("the rollout policy is for a pick among two to four players")
        begin_rollout(&self.setup, &self.faces, &garden, &rollout)
        for i in range(prefix.left):
            count = self.moves(&garden, open_rows) if garden.phase == PICK else 0
            if rows[i] not in [open_rows[j] for j in range(count)]:
                raise ValueError("the rows must be legal picks that reveal nothing")
            line[i] = rows[i]
            self.apply(&garden, line[i])
        finish_rollout(&self.setup, self.policy, &rollout, prefix, &rng)
        return rollout.garden

    def policy_lead(self, first, others, int games, u64 seed):
        """The mean lead of seat 0 with the weights `first` over seats with the weights `others`."""
        cdef Stages stages[2]
        cdef Rollout start, rollout
        cdef Garden garden
        cdef Rng rng = seeded(seed)
        cdef int game, seat
        cdef double total = 0, weight
        if not self.has_policy:
            raise ValueError("the rollout policy is for two to four players")
        self.tabulate(first, stages)
        self.tabulate(others, stages + 1)
        cdef Policy policy = Policy(&self.faces, &stages[1], &stages[0])
        for game in range(games):
            if game % (4 * self.players) == 0:  # new bounties
                self.load(self.start(), &garden)
                while garden.phase == SET_UP:
                    self.apply(&garden, self.sample(&garden, &rng))
                begin_rollout(&self.setup, &self.faces, &garden, &start)
            rollout = start
            for seat in range(self.players):
                rollout.garden.pawn[seat] = (seat + game) % self.players
            finish_rollout(&self.setup, policy, &rollout, Prefix(NULL, 0), &rng)
            for seat in range(self.players):
                weight = 1 if seat == 0 else -1.0 / (self.players - 1)
                total += weight * score(&self.setup, &rollout.garden, seat)
        return total / games
