"""A tree search whose playouts follow the rollout policy, and which tries its favourites first (PUCT).

A node stands for a sequence of decisions, whatever single cards were revealed between them. The tree ends
where several chance events follow each other, as in a new deal. The n-th playouts of all root moves get the
same cards, so that luck blurs their differences less. Threads share the tree.
"""

cimport cython
from libc.math cimport expf, sqrtf
from libc.string cimport memcpy, memset

from ..cext.bits cimport u32, u64
from ..cext.core cimport CHANCE, MAX_MOVES, MAX_SIDES, Move, Result, Slab, RolloutRoot, actor_of
from ..cext.rng cimport Rng, next64, seeded
from .locks cimport claim, fetch
from .net cimport Aim, Value, worth
from .search cimport MAX_LINE, Search, Tally, add_tally, allocate, enter, leave, tally

from .row import Estimate


cdef enum:
    LEAF = 1  # the child of an edge at which the tree ends
    RIPE = 4  # an edge gets a node after this many visits
    PROBES = 16  # playouts behind the spread of the scores


cdef struct Tuning:
    float explore  # scales the bonus of a liked move with few visits
    float root_explore
    float temperature  # a move that is liked this many points less has 1/e of the prior
    float floor  # added to each prior, where the favourite's is 1
    float blur  # the win is shared as if scores were uncertain by this part of their spread, to damp noise
    float fade  # that also bends the values, so it shrinks with the root of the playouts, counted in these
    Aim aim


cdef struct Edge:
    double visits  # with those that are under way
    double total  # worth to the chooser, summed over them; one that is under way counts as 0
    float prior
    u32 child  # index of its node, LEAF, or 0
    Move move


cdef struct Node:
    # Its edges follow it in memory, and it is as large as one of them.
    double visits, total  # the sums over its edges
    int count  # of edges
    int chooser
    char lock


cdef inline Edge* edges_of(Node* node) noexcept nogil:
    return <Edge*>(node + 1)


@cython.final
cdef class Rollouts(Search):
    """It keeps no tree between moves, and gives `estimates` instead of rows."""

    cdef Tuning tuning
    cdef RolloutRoot start  # of the root
    cdef Node* top
    cdef u64 futures  # the seed of the playouts
    cdef float blur  # in points, at first

    def __cinit__(self, ruleset, memory, tuning):
        if not self.core.has_policy or self.core.has_secrets:
            raise ValueError("this game has no rollout policy to search with")
        assert sizeof(Edge) == sizeof(Node)
        self.tuning = tuning

    cdef void settle(self) noexcept nogil:
        cdef int i
        self.used, self.futures = (LEAF + 1) * sizeof(Node), next64(&self.rng)
        self.core.prepare_rollouts(&self.root, &self.start)
        self.top = <Node*>self.arena + self.new_node(&self.root, self.root_moves, self.root_count)
        for i in range(self.root_count):  # breadth is for the moves that are liked least
            edges_of(self.top)[i].prior += (self.breadth - 1) / self.root_count
        self.blur = self.tuning.blur * self.spread()

    cdef float spread(self) noexcept nogil:
        """The standard deviation of the mover's final score."""
        cdef Result result
        cdef Tally total
        cdef int _probe
        memset(&total, 0, sizeof(Tally))
        for _probe in range(PROBES):
            self.core.policy_rollout(&self.start, NULL, 0, &self.rng, &result)
            tally(&total, &result, self.seat, self.core.sides)
        return sqrtf(max(0.0, total.points_squared - total.points * total.points / PROBES) / PROBES)

    cdef u32 new_node(self, const Slab* state, const Move* moves, int count) noexcept nogil:
        cdef float priors[MAX_MOVES]
        cdef float best = -1e30, total = 0
        cdef int i
        cdef u32 index = allocate(self, 1 + count, sizeof(Node))
        if index == 0:
            return LEAF
        cdef Node* node = <Node*>self.arena + index
        memset(node, 0, (1 + count) * sizeof(Node))
        node.count, node.chooser = count, actor_of(state)
        self.core.priors(state, moves, count, priors)
        for i in range(count):
            best = max(best, priors[i])
        for i in range(count):
            priors[i] = expf((priors[i] - best) / self.tuning.temperature) + self.tuning.floor
            total += priors[i]
        for i in range(count):
            edges_of(node)[i].move, edges_of(node)[i].prior = moves[i], priors[i] / total
        return index

    cdef u32 node_after(self, const Move* line, int length, Rng* rng) noexcept nogil:
        cdef Slab state
        cdef Move moves[MAX_MOVES]
        cdef int i
        memcpy(&state, &self.root, self.core.size)
        for i in range(length):
            self.core.apply(&state, line[i])
            if actor_of(&state) == CHANCE:
                self.core.apply(&state, self.core.sample(&state, rng))
        if actor_of(&state) < 0 or length == MAX_LINE:
            return LEAF
        return self.new_node(&state, moves, self.core.moves(&state, moves))

    cdef inline Edge* choose(self, Node* node, u64* visits) noexcept nogil:
        """Counts a visit to the most promising edge, and writes how many it now has."""
        cdef Edge* edges = edges_of(node)
        cdef int i, best = 0
        cdef float bound, highest = -1e30
        cdef float width = self.tuning.root_explore if node == self.top else self.tuning.explore
        enter(self, &node.lock)
        cdef double mean = node.total / max(1.0, node.visits)
        node.visits += 1
        width *= sqrtf(node.visits)
        for i in range(node.count):
            bound = edges[i].total - mean * edges[i].visits
            bound = (bound + width * edges[i].prior) / (<float>edges[i].visits + 1)
            best = i if bound > highest else best
            highest = max(highest, bound)
        edges[best].visits += 1
        visits[0] = <long long>edges[best].visits
        leave(self, &node.lock)
        return edges + best

    cdef inline void weigh(self, const Result* result, float visits, float* worths) noexcept nogil:
        cdef Value value
        cdef int side, sides = self.core.sides
        cdef float best = -1e30, total = 0
        cdef float blur = max(<float>0.1, self.blur / sqrtf(1 + visits / self.tuning.fade))
        for side in range(sides):
            best = max(best, result.points[side])
        for side in range(sides):
            value.points[side] = result.points[side]
            value.win[side] = expf((result.points[side] - best) / blur)
            total += value.win[side]
        for side in range(sides):
            value.win[side] /= total
            worths[side] = worth(&value, side, sides, self.tuning.aim)

    cdef inline int descend(self, Tally* tallies, Rng* rng) noexcept nogil:
        """Returns the length of its line. `tallies` are by the root's edge."""
        cdef Result result
        cdef Move line[MAX_LINE]
        cdef Node* path[MAX_LINE]
        cdef Edge* taken[MAX_LINE]
        cdef u64 visits[MAX_LINE]
        cdef float worths[MAX_SIDES]
        cdef Node* node = self.top
        cdef int i, depth = 0
        cdef u32 child = 0
        while child != LEAF:
            path[depth], taken[depth] = node, self.choose(node, visits + depth)
            line[depth], child = taken[depth].move, fetch(&taken[depth].child)
            if child == 0 and visits[depth] > RIPE:
                child = claim(&taken[depth].child, self.node_after(line, depth + 1, rng))
            child = max(child, <u32>LEAF)
            node = <Node*>self.arena + child
            depth += 1
        cdef Rng future = seeded(self.futures + visits[0])
        self.core.policy_rollout(&self.start, line, depth, &future, &result)
        self.weigh(&result, self.top.visits, worths)
        tally(tallies + (taken[0] - edges_of(self.top)), &result, self.seat, self.core.sides)
        for i in range(depth):
            enter(self, &path[i].lock)
            taken[i].total += worths[path[i].chooser]
            path[i].total += worths[path[i].chooser]
            leave(self, &path[i].lock)
        return depth

    cdef void simulate(self, long long count, Rng* rng) noexcept nogil:
        cdef Tally tallies[MAX_MOVES]
        cdef long long _done
        cdef int i, deepest = 0
        memset(tallies, 0, self.root_count * sizeof(Tally))
        for _done in range(count):
            deepest = max(deepest, self.descend(tallies, rng))
        enter(self, &self.lock)
        self.seldepth = max(self.seldepth, deepest)
        for i in range(self.root_count):
            add_tally(self.tallies + self.root_moves[i], tallies + i)
        leave(self, &self.lock)

    def estimates(self):
        """By the token of each root move that has been tried."""
        cdef Tally total
        cdef int i
        found = {}
        for i in range(self.root_count if self.root_length >= 0 else 0):
            total = self.tallies[self.root_moves[i]]
            if total.count:
                wins = tuple([total.wins[seat] / total.count for seat in range(self.core.players)])
                mean = edges_of(self.top)[i].total / total.count
                found[self.tokens[self.root_moves[i]]] = Estimate(total.count, mean, wins)
        return found
