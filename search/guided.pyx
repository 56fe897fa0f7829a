"""The search of `best`: a graph of positions, valued by the net instead of playouts.

Positions that different move orders reach are one node, and visits are kept on the edges. Whatever the seat
at the root cannot foresee is one sampled step: a run of chance events and, where cards are hidden, the other
seats' turns too, which the net plays from their own view of a fresh deal. Threads share the graph.
"""

cimport cython
from libc.math cimport sqrt, sqrtf
from libc.string cimport memcpy, memset

from ..cext.bits cimport mix, u32, u64
from ..cext.core cimport CHANCE, MAX_MOVES, NOBODY, Move, Slab, actor_of
from ..cext.rng cimport Rng, next64, seeded
from .graph cimport (FINISHED, SAMPLED, Edge, Node, Tuning, doubt_at, least_searched, most_promising,
                     value_choice, value_futures)
from .locks cimport fetch, publish
from .net cimport Net, Value, add_scaled, move_towards, prospects, worth
from .search cimport MAX_DEPTH, MAX_LINE, Search, allocate, enter, in_turn, leave

from .row import Row


cdef enum:
    MAX_FUTURES = 512  # edges of a sampled node
    PLAYOUT_TRUST = 64  # without room to grow, the net's value counts as this many playouts
    WORD = 8  # bytes in a unit of offset


@cython.final
cdef class Guided(Search):
    cdef Net net
    cdef Tuning tuning
    cdef u32* table  # node offsets by key; it lies at the start of the arena
    cdef u64 slots
    cdef Node* top
    cdef u64 futures  # the seed of the sampled futures

    def __cinit__(self, ruleset, memory, Net net not None, tuning):
        if net.inputs != self.core.feature_count:
            raise ValueError("the net does not fit this game")
        self.net, self.tuning = net, tuning
        self.table, self.slots = <u32*>self.arena, 1024
        while self.slots * 1024 < self.capacity:
            self.slots *= 2

    cdef inline Node* node_at(self, u32 offset) noexcept nogil:
        return <Node*>(self.arena + <size_t>offset * WORD)

    cdef inline Edge* edges_of(self, const Node* node) noexcept nogil:
        return <Edge*>(self.arena + <size_t>node.edges * WORD)

    cdef inline float doubt(self, const Node* node) noexcept nogil:
        return doubt_at(node, self.core.sides, &self.tuning)

    cdef inline u32 reserve(self, size_t size) noexcept nogil:
        return allocate(self, size // WORD, WORD)

    cdef void clear(self) noexcept nogil:
        self.used = self.slots * sizeof(u32)
        memset(self.table, 0, self.used)
        self.futures, self.top = next64(&self.rng), NULL

    cdef bint follow(self, const Slab* state, Move move) noexcept nogil:
        return True  # `settle` finds the root by its key

    cdef void settle(self) noexcept nogil:
        cdef u32 offset = self.find(self.core.hash(&self.root))
        if offset == 0:
            self.clear()
            offset = self.new_choice(&self.root, self.root_moves, self.root_count, NULL, 0, &self.rng)
        self.top = self.node_at(offset)

    cdef inline u32 find(self, u64 key) noexcept nogil:
        cdef u32 offset = fetch(self.table + (key & (self.slots - 1)))
        return offset if offset and self.node_at(offset).key == key else 0

    cdef u32 new_node(self, const Slab* state, int chooser, int room, int level) noexcept nogil:
        cdef size_t size = sizeof(Node) + self.core.size
        cdef u32 offset = self.reserve(size + room * sizeof(Edge))
        cdef Node* node = self.node_at(offset)
        if offset:
            memset(node, 0, sizeof(Node))
            memcpy(node + 1, state, self.core.size)
            node.key, node.chooser, node.level = self.core.hash(state), chooser, level
            node.edges, node.room = offset + size // WORD, room
        return offset

    cdef u32 new_choice(self, const Slab* state, const Move* moves, int count, const Value* prior, int level,
                        Rng* rng) noexcept nogil:
        """A node for a decision, with the net's value of every move. 0 if there is no room."""
        cdef Slab world, child
        cdef int i, best = 0, seat = actor_of(state)
        cdef u32 offset = self.new_node(state, seat, count, level)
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
        cdef u32 offset = self.find(self.core.hash(state))
        cdef Node* node
        if offset:
            return offset
        if self.is_choice(state):
            valued[0] = True
            return self.new_choice(state, moves, self.core.moves(state, moves), prior, level, rng)
        offset = self.new_node(state, SAMPLED, 2, level)
        if offset:
            node = self.node_at(offset)
            node.value = node.prior = prior[0]
            publish(self.table + (node.key & (self.slots - 1)), offset)
        return offset

    cdef inline Move net_move(self, const Slab* state) noexcept nogil:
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

    cdef int step_choice(self, Node* node, Rng* rng, bint* stop) noexcept nogil:
        """Picks an edge and makes sure of its child. Returns the edge's index."""
        cdef Slab state
        cdef Value ending
        cdef Edge* edges = self.edges_of(node)
        enter(self, &node.lock)
        cdef float width = self.doubt(node) * (self.breadth if node == self.top else 1)
        cdef int index = most_promising(node, edges, width)
        cdef Edge* edge = edges + index
        cdef Value prior = edge.value
        edge.visits += 1
        edge.busy += 1
        leave(self, &node.lock)
        if fetch(&edge.child) == 0:
            memcpy(&state, node + 1, self.core.size)
            self.core.apply(&state, edge.move)
            publish(&edge.child, self.reach(&state, &prior, node.level, rng, stop))
            if fetch(&edge.child) == 0:  # the arena is full, so learn from a playout instead
                self.play_on(&state, next64(rng), True)
                self.net.assess(self.core, &state, self.seat, &ending)
                enter(self, &node.lock)
                move_towards(&edge.value, &ending, 1 / <float>(PLAYOUT_TRUST + <long long>edge.visits))
                leave(self, &node.lock)
        return index

    cdef int step_futures(self, Node* node, Rng* rng, bint* stop) noexcept nogil:
        """Picks a future, or draws a new one. Returns its edge's index, or -1 if there is none."""
        cdef Slab state
        cdef Value first
        cdef u32 offset = FINISHED
        cdef int index
        enter(self, &node.lock)
        cdef u64 draw = node.samples + node.drawing
        if node.count >= min(<float>MAX_FUTURES, 1 + self.tuning.widen * sqrtf(<long long>node.visits)):
            index = least_searched(node, self.edges_of(node))
            self.edges_of(node)[index].visits += 1
            leave(self, &node.lock)
            return index
        node.drawing += 1
        leave(self, &node.lock)
        memcpy(&state, node + 1, self.core.size)
        self.play_on(&state, mix(self.futures + (<u64>node.level << 48) + draw), False)
        if actor_of(&state) == NOBODY:
            self.net.assess(self.core, &state, self.seat, &first)
        else:
            self.core.mask(&state, self.seat)
            offset = self.reach(&state, NULL, node.level + 1, rng, stop)
            if offset:
                first = self.node_at(offset).first
        enter(self, &node.lock)
        node.drawing -= 1
        index = self.add_future(node, offset, &first) if offset else -1
        leave(self, &node.lock)
        return index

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
        node.samples += 1
        edges[index].visits += 1
        edges[index].weight += 1
        if child == FINISHED or edges[index].weight == 1:  # endings share one edge, which holds their mean
            move_towards(&edges[index].value, first, 1 / edges[index].weight)
        move_towards(&node.first, first, 1 / <float><long long>node.samples)
        return index

    cdef void descend(self, Rng* rng) noexcept nogil:
        cdef Node* path[MAX_DEPTH]
        cdef int taken[MAX_DEPTH]
        cdef Node* node = self.top
        cdef Edge* edge
        cdef Value value
        cdef int index, depth = 0
        cdef u32 child
        cdef bint stop = False, has_value = False
        while not stop and depth < MAX_DEPTH:
            if node.chooser == SAMPLED:
                index = self.step_futures(node, rng, &stop)
            else:
                index = self.step_choice(node, rng, &stop)
            if index < 0:
                break
            path[depth], taken[depth] = node, index
            depth += 1
            enter(self, &node.lock)
            child = self.edges_of(node)[index].child
            leave(self, &node.lock)
            node = self.node_at(child) if child > FINISHED else NULL
            stop |= node == NULL
        if node != NULL:
            enter(self, &node.lock)
            value, has_value = node.value, True
            leave(self, &node.lock)
        if depth > self.seldepth:
            self.seldepth = depth
        while depth:
            depth -= 1
            node = path[depth]
            enter(self, &node.lock)
            edge = self.edges_of(node) + taken[depth]
            if has_value:
                edge.value = value
            node.visits += 1
            if node.chooser == SAMPLED:
                value_futures(node, self.edges_of(node), self.tuning.trust)
            else:
                edge.busy -= 1
                edge.weight = worth(&edge.value, node.chooser, self.core.sides, self.tuning.aim)
                value_choice(node, self.edges_of(node), self.tuning.softness * self.doubt(node))
            value, has_value = node.value, True
            leave(self, &node.lock)

    cdef void simulate(self, long long count, Rng* rng) noexcept nogil:
        cdef long long _done
        for _done in range(count):
            self.descend(rng)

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
