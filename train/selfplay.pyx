"""Self-play without a tree: each decision goes by the net's value after it, or at the end of its turn."""

cimport cython
from libc.math cimport logf
from libc.string cimport memcpy, memset

from ..cext.bits cimport u16, u64
from ..cext.core cimport CHANCE, MAX_ACTIVE, MAX_MOVES, MAX_SIDES, NOBODY, Core, Move, Slab, actor_of, turn_of
from ..cext.rng cimport Rng, below, seeded, uniform
from ..search.net cimport Aim, Net, Value, add_scaled, move_towards, worth

import numpy


cdef enum:
    MAX_DECISIONS = 2048  # samples from one game; later decisions are played but not kept


cdef struct Policy:
    Aim aim
    float noise  # the scale of the Gumbel noise on each move's worth
    float wild  # the share of decisions that are uniformly random
    float trace  # lambda of TD(lambda), from one turn to the next
    float inner_trace  # the same between the decisions of one turn
    int lookahead  # moves of a decision that are followed to the end of the turn
    int futures  # draws of each reveal whose values are averaged; the game goes on with one of them


cdef struct Option:
    Value value
    float worth  # of the value, to the mover
    bint goes_on  # the value is that of a position in which the mover's turn has more decisions


cdef struct Step:
    Value taken  # the net's value after the move that was made
    Value best  # the same for the move that it liked best
    Value missed  # summed over the futures that were drawn after the move and not played
    int misses  # how many those are
    int seat
    bint ends_turn


cdef inline float gumbel(Rng* rng) noexcept nogil:
    return -logf(-logf(1e-6 + 0.999998 * uniform(rng)))


@cython.final
cdef class SelfPlay:
    """Plays games until it has the samples that are asked for. Use one object for each thread."""

    cdef Core core
    cdef Net net
    cdef Policy policy
    cdef Rng rng
    cdef Step steps[MAX_DECISIONS]
    cdef int* active  # the samples' features, one after another
    cdef int* starts  # where each sample's features begin, and where the last one's end
    cdef float* scores  # [sample][side]: the score so far, relative to the mover like all that follows
    cdef Value* targets
    cdef int count  # of samples

    def __cinit__(self, Core core not None, Net net not None, policy, u64 seed):
        if net.inputs != core.feature_count:
            raise ValueError("the net does not fit this game")
        self.core, self.net, self.policy, self.rng = core, net, policy, seeded(seed)

    def play(self, int samples):
        """Features, their starts, scores so far and targets; the games played, and their mean score."""
        cdef Slab start
        cdef int games = 0, room = max(0, min(samples, 1 << 21)) + MAX_DECISIONS
        cdef double points = 0
        active = numpy.empty(room * MAX_ACTIVE, numpy.int32)
        starts = numpy.zeros(room + 1, numpy.int32)
        scores = numpy.zeros((room, MAX_SIDES), numpy.float32)
        targets = numpy.zeros((room, 2, MAX_SIDES), numpy.float32)
        self.active, self.starts = <int*><size_t>active.ctypes.data, <int*><size_t>starts.ctypes.data
        self.scores, self.targets = <float*><size_t>scores.ctypes.data, <Value*><size_t>targets.ctypes.data
        self.count = 0
        self.core.load(self.core.start(), &start)
        with nogil:
            while self.count + MAX_DECISIONS <= room:
                points += self.play_game(start)
                games += 1
        count = self.count
        arrays = active[:starts[count]], starts[:count + 1], scores[:count], targets[:count]
        return (*arrays, games, points / games)

    cdef double play_game(self, Slab state) noexcept nogil:
        cdef Step spare
        cdef Value ending
        cdef int seat, length = 0
        cdef double points = 0
        while actor_of(&state) != NOBODY:
            if actor_of(&state) == CHANCE:
                if 0 < length < MAX_DECISIONS:
                    self.draw_others(&state, self.steps + length - 1)
                self.reveal(&state)
            elif length == MAX_DECISIONS:
                self.decide(&state, &spare)
            else:
                self.decide(&state, self.steps + length)
                if actor_of(&state) != NOBODY:
                    self.keep(&state, self.steps[length].seat)
                    length += 1
        self.net.assess(self.core, &state, 0, &ending)
        self.label(length, ending)
        for seat in range(self.core.players):
            points += ending.points[seat]
        return points / self.core.players

    cdef inline void reveal(self, Slab* state) noexcept nogil:
        while actor_of(state) == CHANCE:
            self.core.apply(state, self.core.sample(state, &self.rng))

    cdef void draw_others(self, const Slab* state, Step* step) noexcept nogil:
        cdef Slab other
        cdef Step after
        while step.misses + 1 < self.policy.futures:
            memcpy(&other, state, self.core.size)
            self.reveal(&other)
            if actor_of(&other) == NOBODY:
                self.net.assess(self.core, &other, 0, &after.best)
            else:
                self.decide(&other, &after)
            add_scaled(&step.missed, &after.best, 1)
            step.misses += 1

    cdef void decide(self, Slab* state, Step* step) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef Option options[MAX_MOVES]
        cdef int i, best = 0, chosen = 0, count = self.core.moves(state, moves), turn = turn_of(state)
        cdef float noisy, highest = -1e30
        memset(step, 0, sizeof(Step))
        step.seat = actor_of(state)
        for i in range(count):
            self.weigh(state, moves[i], options + i)
        if count > 1:
            self.look_ahead(state, moves, options, count)
        for i in range(count):
            best = i if options[i].worth > options[best].worth else best
        for i in range(count):
            if options[i].worth + 12 * self.policy.noise >= options[best].worth:  # the noise is seldom larger
                noisy = options[i].worth + self.policy.noise * gumbel(&self.rng)
                if noisy > highest:
                    chosen, highest = i, noisy
        if uniform(&self.rng) < self.policy.wild:
            chosen = below(&self.rng, count)
        step.best, step.taken = options[best].value, options[chosen].value
        self.core.apply(state, moves[chosen])
        step.ends_turn = turn_of(state) != turn

    cdef inline void weigh(self, const Slab* state, Move move, Option* out) noexcept nogil:
        cdef Slab child
        cdef int seat = actor_of(state)
        memcpy(&child, state, self.core.size)
        self.core.apply(&child, move)
        self.net.assess(self.core, &child, seat, &out.value)
        out.worth = worth(&out.value, seat, self.core.sides, self.policy.aim)
        out.goes_on = actor_of(&child) == seat and turn_of(&child) == turn_of(state)

    cdef void look_ahead(self, const Slab* state, const Move* moves, Option* options,
                         int count) noexcept nogil:
        """Values the likeliest moves that leave the turn open by where the net would take the turn."""
        cdef Slab line
        cdef Move move
        cdef int i, pick, _tries
        for _tries in range(self.policy.lookahead):
            pick = -1
            for i in range(count):
                if options[i].goes_on and (pick < 0 or options[i].worth > options[pick].worth):
                    pick = i
            if pick < 0:
                return
            memcpy(&line, state, self.core.size)
            move = moves[pick]
            while options[pick].goes_on:
                self.core.apply(&line, move)
                move = self.best_option(&line, options + pick)

    cdef Move best_option(self, const Slab* state, Option* out) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef Option option
        cdef int i, best = 0
        for i in range(self.core.moves(state, moves)):
            self.weigh(state, moves[i], &option)
            if i == 0 or option.worth > out.worth:
                best, out[0] = i, option
        return moves[best]

    cdef void keep(self, const Slab* state, int seat) noexcept nogil:
        cdef u16 features[MAX_ACTIVE]
        cdef int scores[MAX_SIDES]
        cdef int i, start = self.starts[self.count], count = self.core.features(state, seat, features)
        for i in range(count):
            self.active[start + i] = features[i]
        self.core.scores(state, scores)
        for i in range(self.core.sides):
            self.scores[MAX_SIDES * self.count + i] = scores[(seat + i) % self.core.sides]
        self.count += 1
        self.starts[self.count] = start + count

    cdef void label(self, int length, Value ending) noexcept nogil:
        """Gives the game's samples their lambda-returns, from the last to the first.

        A return builds on the best move's value, and adds only the surprise after the move that was made. So
        the net learns the value of playing well, although the games hold moves made just to explore.
        After a reveal it builds on the mean over all the futures that were drawn, which takes out most luck.
        With secrets, each seat builds on its own later values alone: the others' know nothing of its hand.
        """
        cdef Step* step
        cdef Value* out
        cdef Value returns[MAX_SIDES]
        cdef Value following = ending
        cdef float trace
        cdef int i, seat, side, sides = self.core.sides
        for seat in range(sides):
            returns[seat] = ending
        for i in range(length - 1, -1, -1):
            step, out = self.steps + i, self.targets + self.count - length + i
            trace = self.policy.trace if step.ends_turn else self.policy.inner_trace
            for seat in range(sides):
                add_scaled(returns + seat, &step.missed, 1 / <float>(step.misses + 1))
                add_scaled(returns + seat, &following, -step.misses / <float>(step.misses + 1))
            for side in range(sides):
                out.win[side] = returns[step.seat].win[(step.seat + side) % sides]
                out.points[side] = returns[step.seat].points[(step.seat + side) % sides]
            for seat in range(sides):
                if seat == step.seat or not self.core.has_secrets:
                    move_towards(returns + seat, &step.taken, 1 - trace)
                add_scaled(returns + seat, &step.best, 1)
                add_scaled(returns + seat, &step.taken, -1)
            following = step.best
