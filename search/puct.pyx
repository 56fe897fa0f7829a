"""PUCT, the search of `best` in a game with a rollout policy. The policy gives the priors and plays out most
leaves, and the net values the others.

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
from .net cimport Net, Value, move_towards, prospects, usual_error, worth
from .params cimport Params, aim_of, compiled
from .search cimport MAX_LINE, Search, Tally, allocate, enter, leave, tally

from .row import Row


cdef enum:
    LEAF = 1  # the child of an edge at which the tree ends
    RIPE = 4  # an edge gets a node after this many visits
    PROBES = 16  # playouts behind the spread of the scores
    LEAVES_PER_NODE = 16  # in one simulation, which then costs about as much as one of the guided search


cdef struct RootMove:
    Value prior  # the net's value after the move
    double wins[MAX_SIDES]  # summed over its leaves
    double points[MAX_SIDES]  # summed over the leaves that the net valued: the policy scores less than `best`
    double squares  # of the mover's win, summed over its leaves
    double leaves, by_net
    float error  # of the prior


cdef struct Edge:
    double visits  # with those that are under way
    double total  # worth to the chooser, summed over them; one that is under way counts as 0
    float prior  # from the policy
    u32 child  # index of its node, LEAF, or 0
    Move move  # a decision


cdef struct Node:
    # Its edges follow it in memory, and it is as large as one of them.
    double visits, total  # the sums over its edges
    int count  # of edges
    int chooser  # a seat
    char lock  # for the node and its edges


cdef inline Edge* edges_of(Node* node) noexcept nogil:
    return <Edge*>(node + 1)


@cython.final
cdef class Puct(Search):
    """It keeps no tree between moves."""

    cdef Net net
    cdef Params params
    cdef RolloutRoot start  # of the root
    cdef Node* top
    cdef u64 futures  # the seed of the playouts
    cdef float blur  # in points, at first
    cdef RootMove results[MAX_MOVES]  # by the root's edge

    def __cinit__(self, ruleset, memory, Net net not None, params):
        if not self.core.has_policy or self.core.has_secrets:
            raise ValueError("this game has no rollout policy to search with")
        if net.inputs != self.core.feature_count:
            raise ValueError("the net does not fit this game")
        assert sizeof(Edge) == sizeof(Node)
        self.net, self.params = net, compiled(params)

    cdef void settle(self) noexcept nogil:
        cdef RootMove* result
        cdef int i
        self.used, self.futures = (LEAF + 1) * sizeof(Node), next64(&self.rng)
        self.core.prepare_rollouts(&self.root, &self.start)
        self.top = <Node*>self.arena + self.new_node(&self.root, self.root_moves, self.root_count)
        for i in range(self.root_count):
            edges_of(self.top)[i].prior += (self.breadth - 1) / self.root_count
            result = <RootMove*>memset(self.results + i, 0, sizeof(RootMove))
            result.error = self.net.assess_move(self.core, &self.root, self.root_moves[i], &result.prior)
        self.blur = self.params.blur * self.spread()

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
            priors[i] = expf((priors[i] - best) / self.params.temperature) + self.params.floor
            total += priors[i]
        for i in range(count):
            edges_of(node)[i].move, edges_of(node)[i].prior = moves[i], priors[i] / total
        return index

    cdef void replay(self, const Move* line, int length, Rng* rng, Slab* state) noexcept nogil:
        cdef int i
        memcpy(state, &self.root, self.core.size)
        for i in range(length):
            self.core.apply(state, line[i])
            if actor_of(state) == CHANCE:
                self.core.apply(state, self.core.sample(state, rng))

    cdef u32 node_after(self, const Move* line, int length, Rng* rng) noexcept nogil:
        cdef Slab state
        cdef Move moves[MAX_MOVES]
        self.replay(line, length, rng, &state)
        if actor_of(&state) < 0 or length == MAX_LINE:
            return LEAF
        return self.new_node(&state, moves, self.core.moves(&state, moves))

    cdef inline Edge* choose(self, Node* node, u64* visits) noexcept nogil:
        """Counts a visit to the most promising edge, and writes how many it now has."""
        cdef Edge* edges = edges_of(node)
        cdef int i, best = 0
        cdef float bound, highest = -1e30
        cdef float width = self.params.root_puct if node == self.top else self.params.puct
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

    cdef inline void roll_out(self, const Move* line, int length, Rng* rng, Value* out,
                              Value* exact) noexcept nogil:
        """`out` has the blurred win, by which moves are chosen, and `exact` the true one."""
        cdef Result result
        cdef int side, sides = self.core.sides
        cdef float best = -1e30, total = 0
        cdef float blur = max(<float>0.1, self.blur / sqrtf(1 + self.top.visits / self.params.fade))
        self.core.policy_rollout(&self.start, line, length, rng, &result)
        for side in range(sides):
            best = max(best, result.points[side])
        for side in range(sides):
            out.points[side] = exact.points[side] = result.points[side]
            exact.win[side] = result.win[side]
            # A tie that a rule decides is worth a part of a point.
            out.win[side] = expf((result.points[side] + <float>0.3 * result.win[side] - best) / blur)
            total += out.win[side]
        for side in range(sides):
            out.win[side] /= total

    cdef inline void ask_net(self, const Move* line, int length, Rng* rng, Value* out) noexcept nogil:
        cdef Slab state
        self.replay(line, length - 1, rng, &state)
        self.net.assess_move(self.core, &state, line[length - 1], out)

    cdef inline void count(self, RootMove* result, const Value* value, bint by_net) noexcept nogil:
        cdef int side
        for side in range(self.core.sides):
            result.wins[side] += value.win[side]
            result.points[side] += by_net * value.points[side]
        result.squares += value.win[self.seat] * value.win[self.seat]
        result.leaves += 1
        result.by_net += by_net

    cdef inline int descend(self, Rng* rng) noexcept nogil:
        """Values one leaf, and returns the length of its line."""
        cdef Value value, exact
        cdef Move line[MAX_LINE]
        cdef Node* path[MAX_LINE]
        cdef Edge* taken[MAX_LINE]
        cdef u64 visits[MAX_LINE]
        cdef Node* node = self.top
        cdef int i, depth = 0
        cdef u32 child = 0
        cdef float gain
        while child != LEAF:
            path[depth], taken[depth] = node, self.choose(node, visits + depth)
            line[depth], child = taken[depth].move, fetch(&taken[depth].child)
            if child == 0 and visits[depth] > RIPE:
                child = claim(&taken[depth].child, self.node_after(line, depth + 1, rng))
            child = max(child, <u32>LEAF)
            node = <Node*>self.arena + child
            depth += 1
        cdef Rng future = seeded(self.futures + visits[0])
        cdef bint by_net = visits[0] % self.params.net_every == 0
        if by_net:
            self.ask_net(line, depth, &future, &value)
        else:
            self.roll_out(line, depth, &future, &value, &exact)
        cdef const Value* reported = &value if by_net else &exact
        for i in range(depth):
            gain = worth(&value, path[i].chooser, self.core.sides, aim_of(&self.params))
            enter(self, &path[i].lock)
            taken[i].total += gain
            path[i].total += gain
            if i == 0:
                self.count(self.results + (taken[0] - edges_of(self.top)), reported, by_net)
            leave(self, &path[i].lock)
        return depth

    cdef void simulate(self, long long count, Rng* rng) noexcept nogil:
        cdef long long _done
        cdef int deepest = 0
        for _done in range(LEAVES_PER_NODE * count):
            deepest = max(deepest, self.descend(rng))
        enter(self, &self.lock)
        self.seldepth = max(self.seldepth, deepest)
        leave(self, &self.lock)

    cdef tuple main_line(self, Edge* edge):
        """The tokens along the most visited edges."""
        cdef Move line[MAX_LINE]
        cdef Node* node
        cdef int i, length = 1
        line[0] = edge.move
        while edge.child > LEAF and length < MAX_LINE:
            node = <Node*>self.arena + edge.child
            edge = edges_of(node)
            for i in range(node.count):
                edge = edges_of(node) + i if edges_of(node)[i].visits > edge.visits else edge
            line[length] = edge.move
            length += 1
        return self.spell(line, length)

    cdef tuple row(self, int index, long long visits):
        """The merit of a root move, and its row."""
        cdef Edge* edge = edges_of(self.top) + index
        cdef const RootMove* result = self.results + index
        cdef Value mean = result.prior, value = result.prior
        cdef double leaves = result.leaves, trust = self.params.root_trust
        cdef int side
        for side in range(self.core.sides):
            mean.win[side] = result.wins[side] / max(1.0, leaves)
            mean.points[side] = result.points[side] / result.by_net if result.by_net else mean.points[side]
        move_towards(&value, &mean, leaves / (leaves + trust))
        merit = trust * worth(&result.prior, self.seat, self.core.sides, aim_of(&self.params)) + edge.total
        variance = max(0.0, result.squares - leaves * mean.win[self.seat] ** 2) / (leaves + trust) ** 2
        bias = 0.5 * result.error * usual_error(&value, self.seat, self.core.sides) / (1 + leaves) ** 0.125
        figures = visits, value.win[self.seat], (variance + bias * bias) ** 0.5
        row = Row(*self.main_line(edge), *figures, *prospects(&value, self.seat, self.core))
        return merit / (leaves + trust) - self.params.caution * 0.3 / (leaves + trust) ** 0.5, row

    def rows(self, top=1):
        """One for each root move, best first. Their visits are simulations, so they are rounded to add up."""
        cdef long long leaves = 0, before
        cdef int i
        found = []
        for i in range(self.root_count if self.root_length >= 0 else 0):
            before, leaves = leaves, leaves + <long long>self.results[i].leaves
            found.append(self.row(i, leaves // LEAVES_PER_NODE - before // LEAVES_PER_NODE))
        return [row for _, row in sorted(found, key=lambda entry: -entry[0])]
