"""The search of `best`: a graph of positions, valued by the net instead of playouts.

Positions that different move orders reach are one node, and visits are kept on the edges. Whatever the seat
at the root cannot foresee is one sampled step: a run of chance events and, where cards are hidden, the other
seats' turns too, which the net plays from their own view of a fresh deal. Threads share the graph.
"""

cimport cython
from cpython.time cimport perf_counter
from libc.math cimport sqrt, sqrtf
from libc.string cimport memcpy, memset

from ..cext.bits cimport mix, u32, u64
from ..cext.core cimport CHANCE, MAX_MOVES, NOBODY, Move, Slab, actor_of
from ..cext.rng cimport Rng, next64, seeded
from .graph cimport (FINISHED, SAMPLED, Edge, Node, Tuning, count_draw, doubt_at, find_due, most_promising,
                     revalue_future, start_round, value_choice, value_futures)
from .locks cimport claim, fetch, publish
from .net cimport Net, Value, add_scaled, move_towards, prospects, worth
from .replies cimport Replies, reply
from .search cimport MAX_DEPTH, MAX_LINE, Search, allocate, enter, in_turn, leave, prefetch

from .row import Row


cdef enum:
    MAX_FUTURES = 512  # edges of a sampled node
    PLAYOUT_TRUST = 64  # without room to grow, the net's value counts as this many playouts
    RECOUNT = 64  # draws after which a node's value is summed afresh, or rounding errors would add up
    WORD = 8  # bytes in a unit of offset
    PATIENCE = 16  # one of several threads stays below an edge for one in this many of its visits so far


cdef struct Step:
    # An edge that a thread has taken and not yet backed up.
    Node* node
    int index  # of the edge, or -1 if there was none to take
    u32 child
    long long visits  # simulations that the thread makes below the edge
    long long until  # the number of the last of them
    bint valued  # the net ran, which ends a simulation


@cython.final
cdef class Guided(Search):
    cdef Net net
    cdef Tuning tuning
    cdef u32* table  # node offsets by key; it lies at the start of the arena
    cdef u64 slots
    cdef Replies replies  # next in the arena, if cards are hidden
    cdef Node* top
    cdef u64 futures  # the seed of the sampled futures

    def __cinit__(self, ruleset, memory, Net net not None, tuning):
        if net.inputs != self.core.feature_count:
            raise ValueError("the net does not fit this game")
        self.net, self.tuning = net, tuning
        self.table, self.slots = <u32*>self.arena, 1024
        while self.slots * 1024 < self.capacity:
            self.slots *= 2
        if self.core.has_secrets:
            self.replies = Replies(<u64*>(self.table + self.slots), self.slots // 2)

    cdef inline Node* node_at(self, u32 offset) noexcept nogil:
        return <Node*>(self.arena + <size_t>offset * WORD)

    cdef inline Edge* edges_of(self, const Node* node) noexcept nogil:
        return <Edge*>(self.arena + <size_t>node.edges * WORD)

    cdef inline float doubt(self, const Node* node) noexcept nogil:
        return doubt_at(node, self.core.sides, &self.tuning)

    cdef inline u32 reserve(self, size_t size) noexcept nogil:
        return allocate(self, size // WORD, WORD)

    cdef void clear(self) noexcept nogil:
        self.used = self.slots * sizeof(u32) + self.replies.slots * sizeof(u64)
        memset(self.arena, 0, self.used)
        self.futures, self.top = next64(&self.rng), NULL

    cdef bint follow(self, const Slab* state, Move move) noexcept nogil:
        return True  # `settle` finds the root by its key

    cdef void settle(self) noexcept nogil:
        cdef u64 key = self.core.hash(&self.root)
        cdef u32 offset = self.find(key)
        if offset == 0:
            self.clear()
            offset = self.new_choice(&self.root, key, self.root_moves, self.root_count, NULL, 0, &self.rng)
        self.top = self.node_at(offset)

    cdef inline u32 find(self, u64 key) noexcept nogil:
        cdef u32 offset = fetch(self.table + (key & (self.slots - 1)))
        return offset if offset and self.node_at(offset).key == key else 0

    cdef u32 new_node(self, const Slab* state, u64 key, int chooser, int room, int level) noexcept nogil:
        cdef size_t size = sizeof(Node) + self.core.size
        cdef u32 offset = self.reserve(size + room * sizeof(Edge))
        cdef Node* node = self.node_at(offset)
        if offset:
            memset(node, 0, sizeof(Node))
            memcpy(node + 1, state, self.core.size)
            node.key, node.chooser, node.level = key, chooser, level
            node.edges, node.room = offset + size // WORD, room
        return offset

    cdef u32 new_choice(self, const Slab* state, u64 key, const Move* moves, int count, const Value* prior,
                        int level, Rng* rng) noexcept nogil:
        """A node for a decision, with the net's value of every move. 0 if there is no room."""
        cdef Slab world, child
        cdef int i, best = 0, seat = actor_of(state)
        cdef u32 offset = self.new_node(state, key, seat, count, level)
        if offset == 0:
            return 0
        cdef Node* node = self.node_at(offset)
        cdef Edge* edges = self.edges_of(node)
        memset(edges, 0, count * sizeof(Edge))
        for i in range(count):
            memcpy(&child, state, self.core.size)
            self.core.apply(&child, moves[i])
            if self.core.has_secrets and not self.core.scorable(&child):
                memcpy(&world, state, self.core.size)
                self.core.determinize(&world, rng)
                self.core.apply(&world, moves[i])
                self.net.assess(self.core, &world, seat, &edges[i].value)
            else:
                self.net.assess(self.core, &child, seat, &edges[i].value)
                edges[i].child = FINISHED if actor_of(&child) == NOBODY else 0
            edges[i].move = moves[i]
            edges[i].weight = worth(&edges[i].value, seat, self.core.sides, self.tuning.aim)
            best = i if edges[i].weight > edges[best].weight else best
        node.count = count
        node.value = node.first = edges[best].value
        node.prior = node.value if prior == NULL else prior[0]
        move_towards(&node.value, &node.prior, 1 / <float>3)
        publish(self.table + (node.key & (self.slots - 1)), offset)
        return offset

    cdef inline bint is_choice(self, const Slab* state) noexcept nogil:
        return actor_of(state) == self.seat or (actor_of(state) >= 0 and not self.core.has_secrets)

    cdef u32 reach(self, const Slab* state, const Value* prior, int level, Rng* rng,
                   bint* valued) noexcept nogil:
        """The node of a position, made if need be; 0 if there is no room. `valued` is set if the net ran."""
        cdef Move moves[MAX_MOVES]
        cdef u64 key = self.core.hash(state)
        cdef u32 offset = self.find(key)
        cdef Node* node
        if offset:
            return offset
        if self.is_choice(state):
            valued[0] = True
            return self.new_choice(state, key, moves, self.core.moves(state, moves), prior, level, rng)
        offset = self.new_node(state, key, SAMPLED, 2, level)
        if offset:
            node = self.node_at(offset)
            node.value = node.prior = prior[0]
            publish(self.table + (node.key & (self.slots - 1)), offset)
        return offset

    cdef inline Move net_move(self, const Slab* state) noexcept nogil:
        if self.core.has_secrets:
            return reply(&self.replies, self.net, self.core, state, self.tuning.aim)
        return self.net.best_move(self.core, state, self.tuning.aim)

    cdef void play_on(self, Slab* state, u64 seed, bint to_the_end) noexcept nogil:
        """Plays the future that the seed names, up to the next choice in the graph or to the end."""
        cdef Rng rng = seeded(seed)
        self.core.determinize(state, &rng)
        while actor_of(state) != NOBODY and (to_the_end or not self.is_choice(state)):
            if actor_of(state) == CHANCE:
                self.core.apply(state, self.core.deal(state, seed))
            else:
                self.core.apply(state, self.net_move(state))

    cdef inline void take(self, Step* step, int index, long long most) noexcept nogil:
        """Counts the visits to an edge ahead. The caller holds the node's lock."""
        cdef Edge* edge = self.edges_of(step.node) + index
        cdef size_t line
        step.index, step.child, step.visits = index, fetch(&edge.child), 1
        if step.child > FINISHED:
            step.visits = min(most, 1 + <long long>(edge.visits // PATIENCE))
            for line in range(3):
                prefetch(<char*>self.node_at(step.child) + 64 * line)
                prefetch(<char*>(self.node_at(step.child) + 1) + self.core.size + 64 * line)
        edge.visits += step.visits

    cdef void step_choice(self, Step* step, long long most, Rng* rng) noexcept nogil:
        """Takes an edge for at most so many visits, and makes sure of its child."""
        cdef Slab state
        cdef Value ending
        cdef Node* node = step.node
        cdef Edge* edges = self.edges_of(node)
        enter(self, &node.lock)
        cdef float width = self.doubt(node) * (self.breadth if node == self.top else 1)
        self.take(step, most_promising(node, edges, width), most)
        cdef Edge* edge = edges + step.index
        cdef Value prior = edge.value
        edge.busy += 1
        leave(self, &node.lock)
        if step.child:
            return
        memcpy(&state, node + 1, self.core.size)
        self.core.apply(&state, edge.move)
        step.child = self.reach(&state, &prior, node.level, rng, &step.valued)
        if step.child:
            step.child = claim(&edge.child, step.child)
        else:  # the arena is full, so learn from a playout instead
            self.play_on(&state, next64(rng), True)
            self.net.assess(self.core, &state, self.seat, &ending)
            enter(self, &node.lock)
            move_towards(&edge.value, &ending, 1 / <float>(PLAYOUT_TRUST + <long long>edge.visits))
            leave(self, &node.lock)

    cdef void step_futures(self, Step* step, long long most, Rng* rng) noexcept nogil:
        """Takes a future for at most so many visits, or draws a new one."""
        cdef Slab state
        cdef Value first
        cdef Node* node = step.node
        enter(self, &node.lock)
        cdef u64 draw = node.samples + node.drawing
        if node.count >= min(<float>MAX_FUTURES, 1 + self.tuning.widen * sqrtf(<long long>node.visits)):
            if not find_due(node, self.edges_of(node)):
                start_round(node, self.edges_of(node))
                value_futures(node, self.edges_of(node), self.tuning.trust)
            self.take(step, node.cursor, most)
            leave(self, &node.lock)
            return
        node.drawing += 1
        leave(self, &node.lock)
        memcpy(&state, node + 1, self.core.size)
        self.play_on(&state, mix(self.futures + (<u64>node.level << 48) + draw), False)
        step.child, step.visits = FINISHED, 1
        if actor_of(&state) == NOBODY:
            self.net.assess(self.core, &state, self.seat, &first)
        else:
            self.core.mask(&state, self.seat)
            step.child = self.reach(&state, NULL, node.level + 1, rng, &step.valued)
            if step.child:
                first = self.node_at(step.child).first
        enter(self, &node.lock)
        node.drawing -= 1
        step.index = self.add_future(node, step.child, &first) if step.child else -1
        leave(self, &node.lock)

    cdef int add_future(self, Node* node, u32 child, const Value* first) noexcept nogil:
        cdef Edge* edges = self.edges_of(node)
        cdef int index = 0
        cdef u32 larger
        while index < node.count and edges[index].child != child:
            index += 1
        if index == node.room:
            larger = self.reserve(2 * node.room * sizeof(Edge))
            if larger == 0:
                return -1
            node.edges, node.room = larger, 2 * node.room
            edges = <Edge*>memcpy(self.edges_of(node), edges, node.count * sizeof(Edge))
        if index == node.count:
            memset(edges + index, 0, sizeof(Edge))
            edges[index].child = child
            node.count += 1
        count_draw(node, edges + index, first, self.tuning.trust)
        if node.samples % RECOUNT == 0:
            value_futures(node, edges, self.tuning.trust)
        return index

    cdef inline Node* below(self, const Step* step) noexcept nogil:
        return self.node_at(step.child) if step.child > FINISHED else NULL

    cdef inline int descend(self, Step* path, int depth, long long now, long long last,
                            Rng* rng) noexcept nogil:
        """Extends the path for simulation number `now`, and returns its length."""
        cdef Node* node = self.below(path + depth - 1) if depth else self.top
        cdef Step* step
        cdef long long most
        while node != NULL and depth < MAX_DEPTH:
            step, most = path + depth, (path[depth - 1].until if depth else last) - now + 1
            step.node, step.valued = node, False
            if node.chooser == SAMPLED:
                self.step_futures(step, most, rng)
            else:
                self.step_choice(step, most, rng)
            if step.index < 0:
                break
            step.until = now + step.visits - 1
            depth += 1
            node = NULL if step.valued else self.below(step)
        return depth

    cdef inline int back_up(self, const Step* path, int depth, long long now) noexcept nogil:
        """Passes values up along the steps that end with this simulation, and returns how many stay."""
        cdef Node* node = self.below(path + depth - 1)
        cdef Edge* edge
        cdef Value value
        cdef bint has_value = node != NULL
        if has_value:
            enter(self, &node.lock)
            value = node.value
            leave(self, &node.lock)
        while depth and path[depth - 1].until == now:
            depth -= 1
            node = path[depth].node
            enter(self, &node.lock)
            edge = self.edges_of(node) + path[depth].index
            node.visits += path[depth].visits
            if node.chooser != SAMPLED:
                if has_value:
                    edge.value = value
                edge.busy -= 1
                edge.weight = worth(&edge.value, node.chooser, self.core.sides, self.tuning.aim)
                value_choice(node, self.edges_of(node), self.tuning.softness * self.doubt(node))
            elif has_value:
                revalue_future(node, edge, &value)
            value, has_value = node.value, True
            leave(self, &node.lock)
        return depth

    cdef void cut_short(self, Step* path, int depth, long long now) noexcept nogil:
        """Ends every step with this simulation, and takes back the visits that were counted ahead."""
        cdef Step* step
        cdef int i
        for i in range(depth):
            step = path + i
            enter(self, &step.node.lock)
            self.edges_of(step.node)[step.index].visits -= step.until - now
            leave(self, &step.node.lock)
            step.visits, step.until = step.visits - (step.until - now), now

    cdef long long simulate_for(self, double seconds, long long count, Rng* rng) noexcept nogil:
        # A simulation may find a known position or play out long turns, a thousand times the work.
        cdef double deadline = perf_counter() + seconds
        cdef Step path[MAX_DEPTH]
        cdef long long now
        cdef int depth = 0
        for now in range(count):
            # A thread alone starts each simulation at the root, so its result does not depend on the slices.
            depth = self.descend(path, depth, now, count - 1 if self.shared else now, rng)
            if depth > self.seldepth:
                self.seldepth = depth
            if perf_counter() >= deadline:
                self.cut_short(path, depth, now)
                self.back_up(path, depth, now)
                return now + 1
            depth = self.back_up(path, depth, now)
        return count

    cdef float merit(self, const Node* node, const Edge* edge) noexcept nogil:
        """A value less its doubt: of two moves that look alike, the better searched is the safer."""
        if edge.child == FINISHED:
            return edge.weight
        return edge.weight - self.doubt(node) / sqrtf(<long long>edge.visits + 1)

    cdef Edge* best_edge(self, const Node* node, const Edge* but) noexcept nogil:
        cdef Edge* best = NULL
        cdef Edge* edge
        cdef int i
        for i in range(node.count):
            edge = self.edges_of(node) + i
            if edge != but and (best == NULL or self.merit(node, edge) > self.merit(node, best)):
                best = edge
        return best

    cdef tuple row(self, Move* line, int length, const Edge* edge, const Value* value, float merit):
        """Continues a line with an edge, along the best edges, and then by the net to the end of the turn."""
        cdef Slab state = self.root
        cdef int i
        cdef u64 visits = edge.visits, ending = 0
        for i in range(length):
            self.core.apply(&state, line[i])
        while length < MAX_LINE and (edge != NULL or in_turn(self, &state)):
            line[length] = edge.move if edge != NULL else self.net_move(&state)
            self.core.apply(&state, line[length])
            length += 1
            if ending == 0 and not in_turn(self, &state):
                ending = self.core.hash(&state)
            if edge != NULL:
                edge = self.best_edge(self.node_at(edge.child), NULL) if self.leads_to_choice(edge) else NULL
        win, rest = min(1.0, max(0.0, value.win[self.seat])), prospects(value, self.seat, self.core)
        # The net's own error does not average out, so this shrinks slowly.
        error = (1.0 if self.core.sides == 1 else 0.08 * sqrt(win * (1 - win))) / (1 + visits) ** 0.125
        return -merit, ending, Row(*self.spell(line, length), visits, win, error, *rest)

    cdef inline bint leads_to_choice(self, const Edge* edge) noexcept nogil:
        return edge.child > FINISHED and self.node_at(edge.child).chooser != SAMPLED

    def rows(self, int variants=0):
        """The best turn for each root move, best first. The first `variants` of them also give the turns
        that differ from them at a later step."""
        cdef Move line[MAX_LINE]
        cdef Edge* edge
        cdef int i
        if self.root_length < 0:
            return []
        ranked = []
        for i in range(self.top.count):
            edge = self.edges_of(self.top) + i
            ranked.append((*self.row(line, 0, edge, &edge.value, self.merit(self.top, edge)), i))
        ranked.sort(key=lambda entry: entry[0])
        endings = {entry[1] for entry in ranked}
        for entry in ranked[:variants]:
            for variant in self.variants(self.edges_of(self.top) + <int>entry[3]):
                if variant[1] not in endings:
                    endings.add(variant[1])
                    ranked.append(variant)
        return [entry[2] for entry in sorted(ranked, key=lambda entry: entry[0])]

    cdef list variants(self, const Edge* first):
        """At each later step of the best turn that starts with this edge, the turn with the second best."""
        cdef Move line[MAX_LINE]
        cdef const Edge* edge = first
        cdef const Edge* other
        cdef Node* node
        cdef Value value
        cdef int length = 0
        found = []
        while length + 1 < MAX_LINE and self.leads_to_choice(edge):
            node = self.node_at(edge.child)
            if node.chooser != self.seat or not in_turn(self, <const Slab*>(node + 1)):
                break
            line[length] = edge.move
            length += 1
            edge = self.best_edge(node, NULL)
            other = self.best_edge(node, edge)
            if other != NULL:
                value = first.value
                add_scaled(&value, &other.value, 1)
                add_scaled(&value, &edge.value, -1)
                merit = self.merit(self.top, first) + self.merit(node, other) - self.merit(node, edge)
                found.append(self.row(line, length, other, &value, merit))
        return found
