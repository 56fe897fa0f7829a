"""Self-play with the search of `best`. It gives samples of two kinds.

Every position in the search below a move that was not played learns its searched value, as in TreeStrap
(Veness and others, 2009). The positions of the game itself learn their lambda-return, which ties the values
to results.
"""

cimport cython
from libc.math cimport INFINITY, fabsf, logf
from libc.string cimport memcpy, memset

from ..cext.bits cimport u64
from ..cext.core cimport CHANCE, MAX_SIDES, NOBODY, Core, Move, Slab, actor_of, turn_of
from ..cext.inputs cimport INPUT_WORDS
from ..cext.rng cimport Rng, below, next64, seeded, uniform
from ..search.graph cimport ROLLED_OUT, SAMPLED, Edge, Node, discount_luck, merit
from ..search.guided cimport Guided
from ..search.net cimport Net, Value, add_scaled, move_towards, usual_error, worth
from ..search.params cimport aim_of
from ..search.table cimport child_of, edges_of
from .sample cimport Sample

import numpy

SAMPLE = numpy.dtype([
    ("inputs", numpy.uint64, INPUT_WORDS), ("sides", numpy.int32),
    ("scores", numpy.float32, MAX_SIDES), ("win", numpy.float32, MAX_SIDES),
    ("points", numpy.float32, MAX_SIDES), ("error", numpy.float32),
])
assert SAMPLE.itemsize == sizeof(Sample)


cdef enum:
    MAX_DECISIONS = 2048  # samples from the moves of one game; later decisions are played but not kept
    MAX_FROM_SEARCH = 8192  # samples from its searches
    MEMORY = 4 << 20  # bytes for the search


cdef struct Policy:
    float noise  # the scale of the Gumbel noise on each move's worth
    float wild  # the share of decisions that are uniformly random
    float trace  # lambda of TD(lambda), from one turn to the next
    float inner_trace  # the same between the decisions of one turn
    int lookahead  # simulations for each move of a decision
    float searched  # the share of the decisions that get them: KataGo's playout cap randomization
    int futures  # draws of each reveal whose values are averaged; the game goes on with one of them


cdef struct Decision:
    Value taken  # the searched value of the move that was made
    Value best  # the same for the best move
    Value luck  # of the reveal that followed, against the mean of all the futures that were drawn
    Sample* sample  # the position after it
    int seat
    bint ends_turn


cdef inline float gumbel(Rng* rng) noexcept nogil:
    return -logf(-logf(1e-6 + 0.999998 * uniform(rng)))


@cython.final
cdef class SelfPlay:
    """Plays games until it has the samples that are asked for. Use one object for each thread."""

    cdef Core core
    cdef Net net
    cdef Guided search
    cdef Policy policy
    cdef Rng rng
    cdef Decision decisions[MAX_DECISIONS]
    cdef Sample* samples
    cdef int count  # of samples
    cdef int search_limit  # no sample from a search is kept beyond this count

    def __cinit__(self, ruleset, Net net not None, params, policy, u64 seed):
        self.search = Guided(ruleset, MEMORY, net, params)
        self.core, self.net, self.policy, self.rng = ruleset.core, net, policy, seeded(seed)
        self.search.rng = seeded(next64(&self.rng))

    def play(self, int wanted):
        """An array of at least that many samples, the games played, and their mean score."""
        cdef Slab start
        cdef int games = 0
        cdef double points = 0
        wanted = max(1, min(wanted, 1 << 21))
        samples = numpy.zeros(wanted + MAX_DECISIONS + MAX_FROM_SEARCH, SAMPLE)
        self.samples, self.count = <Sample*><size_t>samples.ctypes.data, 0
        self.core.load(self.core.start(), &start)
        with nogil:
            while self.count < wanted and games < wanted:
                points += self.play_game(start)
                games += 1
        return samples[:self.count], games, points / games

    cdef double play_game(self, Slab state) noexcept nogil:
        cdef Decision spare
        cdef Decision* decision
        cdef Value ending, regret
        cdef int seat, length = 0
        cdef float error
        cdef double points = 0
        self.search_limit = self.count + MAX_FROM_SEARCH
        self.search.clear()
        memset(&regret, 0, sizeof(Value))
        self.reveal(&state)
        while actor_of(&state) != NOBODY:
            decision = &self.decisions[length] if length < MAX_DECISIONS else &spare
            error = self.decide(&state, decision)
            if actor_of(&state) == NOBODY:
                regret = decision.best
                add_scaled(&regret, &decision.taken, -1)
            elif length < MAX_DECISIONS:
                decision.sample = self.keep(&state, decision.seat, error)
                length += 1
            if actor_of(&state) == CHANCE:
                self.reveal_and_weigh(&state, &decision.luck)
        self.net.assess(self.core, &state, 0, &ending)
        for seat in range(self.core.players):
            points += ending.points[seat]
        self.label(length, &ending, &regret)
        return points / self.core.players

    cdef inline void reveal(self, Slab* state) noexcept nogil:
        while actor_of(state) == CHANCE:
            self.core.apply(state, self.core.sample(state, &self.rng))

    cdef void reveal_and_weigh(self, Slab* state, Value* luck) noexcept nogil:
        """Draws the futures, and leaves the state in the last."""
        cdef Slab before
        cdef Value value
        cdef Move move
        cdef int _draw
        if self.policy.futures == 1:
            self.reveal(state)
            return
        memcpy(&before, state, self.core.size)
        for _draw in range(self.policy.futures):
            memcpy(state, &before, self.core.size)
            self.reveal(state)
            if actor_of(state) == NOBODY:
                self.net.assess(self.core, state, 0, &value)
            else:
                move = self.net.best_move(self.core, state, aim_of(&self.search.params))
                self.net.assess_move(self.core, state, move, &value)
            add_scaled(luck, &value, -1.0 / self.policy.futures)
        add_scaled(luck, &value, 1)

    cdef float decide(self, Slab* state, Decision* decision) noexcept nogil:
        """Makes a move, and returns the net's error about it."""
        cdef int i, chosen = 0, turn = turn_of(state)
        cdef float noisy, highest = -1e30
        self.search.set_root(state)
        cdef long long due = self.policy.lookahead * self.search.root_count
        if self.policy.searched < 1 and uniform(&self.rng) >= self.policy.searched:
            due = 0
        due -= <long long>self.search.top.visits
        while due > 0:
            due -= self.search.simulate_for(INFINITY, due, NULL)
        cdef Node* top = self.search.top
        cdef Edge* edges = edges_of(&self.search.table, top)
        cdef float caution = self.search.params.caution * self.search.unit(top)
        for i in range(top.count):
            noisy = merit(edges + i, caution) + self.policy.noise * gumbel(&self.rng)
            if noisy > highest:
                chosen, highest = i, noisy
        if uniform(&self.rng) < self.policy.wild:
            chosen = below(&self.rng, top.count)
        memset(decision, 0, sizeof(Decision))
        decision.seat, decision.taken = actor_of(state), edges[chosen].value
        decision.best = self.search.best_edge(top, NULL).value
        cdef Node* next_node = child_of(&self.search.table, top, edges + chosen)
        top.learned = True
        if next_node != NULL:
            next_node.learned = True
        self.learn_below(top, state)
        self.core.apply(state, edges[chosen].move)
        decision.ends_turn = turn_of(state) != turn
        if next_node == NULL:
            return -1
        if next_node.chooser == SAMPLED:
            self.learn_below(next_node, state)
        return self.error_of(next_node, decision.seat)

    cdef float error_of(self, const Node* node, int seat) noexcept nogil:
        cdef int sides = self.core.sides
        cdef float moved = worth(&node.value, seat, sides, aim_of(&self.search.params))
        moved -= worth(&node.prior, seat, sides, aim_of(&self.search.params))
        if node.chooser < 0 and node.samples == 0:
            return -1
        return fabsf(moved) / usual_error(&node.prior, seat, sides)

    cdef void learn_below(self, const Node* node, const Slab* state) noexcept nogil:
        """Keeps every position that was searched. A choice by their visits would keep the lucky ones."""
        cdef Slab after
        cdef Edge* edges = edges_of(&self.search.table, node)
        cdef Node* child
        cdef int i
        for i in range(node.count):
            child = child_of(&self.search.table, node, edges + i)
            if child == NULL or child.learned or self.count >= self.search_limit:
                continue
            memcpy(&after, state, self.core.size)
            if node.chooser != SAMPLED:
                self.core.apply(&after, edges[i].move)
                self.learn(child, &after, node.chooser)
            elif self.search.play_future(&after, node, edges[i].move) != child.key:
                continue
            child.learned = True
            self.learn_below(child, &after)

    cdef void learn(self, const Node* node, const Slab* state, int seat) noexcept nogil:
        """The search leans on the net's value before a reveal. The net must not learn that from itself."""
        cdef Value target = node.value
        if node.chooser < 0 and node.samples == 0:
            return
        if node.chooser == SAMPLED:
            discount_luck(node, &target, self.search.params.trust, -1)
        elif node.chooser == ROLLED_OUT:
            move_towards(&target, &node.prior, -self.search.params.trust / node.samples)
        self.set_target(self.keep(state, seat, self.error_of(node, seat)), seat, &target)

    cdef Sample* keep(self, const Slab* state, int seat, float error) noexcept nogil:
        cdef Sample* sample = self.samples + self.count
        cdef int scores[MAX_SIDES]
        cdef int i
        self.core.encode(state, seat, sample.inputs)
        sample.sides, sample.error = self.core.sides, error
        self.core.scores(state, scores)
        for i in range(self.core.sides):
            sample.scores[i] = scores[(seat + i) % self.core.sides]
        self.count += 1
        return sample

    cdef void set_target(self, Sample* sample, int seat, const Value* value) noexcept nogil:
        cdef int i
        for i in range(self.core.sides):
            sample.target.win[i] = value.win[(seat + i) % self.core.sides]
            sample.target.points[i] = value.points[(seat + i) % self.core.sides]

    cdef void label(self, int length, const Value* ending, const Value* regret) noexcept nogil:
        """Gives the game's positions their lambda-returns, from the last to the first.

        A return builds on the best move's value, and adds only the surprise after the move that was made. So
        the net learns the value of playing well, although the games hold moves made just to explore.
        With secrets, each seat builds on its own later values alone: the others' know nothing of its hand.
        `regret` is what the move that ended the game gave up, since that move has no position to learn.
        """
        cdef Decision* decision
        cdef Value returns[MAX_SIDES]
        cdef float trace
        cdef int i, seat, sides = self.core.sides
        for seat in range(sides):
            returns[seat] = ending[0]
            add_scaled(returns + seat, regret, 1)
        for i in range(length - 1, -1, -1):
            decision = self.decisions + i
            trace = self.policy.trace if decision.ends_turn else self.policy.inner_trace
            for seat in range(sides):
                add_scaled(returns + seat, &decision.luck, -1)
            self.set_target(decision.sample, decision.seat, returns + decision.seat)
            for seat in range(sides):
                if seat == decision.seat or not self.core.has_secrets:
                    move_towards(returns + seat, &decision.taken, 1 - trace)
                add_scaled(returns + seat, &decision.best, 1)
                add_scaled(returns + seat, &decision.taken, -1)
